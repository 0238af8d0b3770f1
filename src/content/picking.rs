//! The choices that are open to a hero at one level, and which of them are made.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use serde::Serialize;

use super::hero::{HIGHEST_LEVEL, HIGHEST_SCORE};
use super::hero_sheet::Career;
use super::language::english;
use super::words::capitalised;
use super::{
    Ability, Advance, ClassDef, ClassId, Content, Fault, FeatureDef, HeroDef, Pick, PowerId, Skill,
    SpellChoice, Tag, Uses, preparing,
};

/// One thing that a player can choose at a level.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub enum Chosen {
    Ability(Ability),
    Skill(Skill),
    Power(PowerId),
    Innate(PowerId, Uses),
    Feature(Tag),
    /// A known spell that is given up for another.
    Forget(PowerId),
    /// A feature that is given up for another.
    GiveUp(Tag),
}

impl Chosen {
    /// Returns the id that a house rule could forbid.
    fn id(&self) -> Option<&str> {
        match self {
            Chosen::Power(id) | Chosen::Innate(id, _) => Some(id.as_ref()),
            Chosen::Feature(id) => Some(id.as_ref()),
            _ => None,
        }
    }
}

/// A choice at a level, with what is taken so far.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct OpenPick {
    pub name: String,
    pub count: usize,
    /// What can be taken, the best first.
    pub options: Vec<Chosen>,
    pub taken: Vec<Chosen>,
    pub kind: PickKind,
}

/// How a choice is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum PickKind {
    /// Each option can be taken once.
    Usual,
    /// An option can be taken more than once.
    Points,
    /// As `Usual`, but the computer takes nothing.
    Optional,
}

/// The choices that a hero has at one level.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Due {
    pub picks: Vec<OpenPick>,
    /// What was chosen that no choice offers.
    pub strays: Vec<Chosen>,
}

/// What the rules in force change about a hero's choices.
#[derive(Clone, Copy)]
pub struct Limits<'l> {
    /// The spells that are added to the class's list.
    pub more_spells: &'l [PowerId],
    /// Whether a spell or a feature is allowed, by its id.
    pub allows: &'l dyn Fn(&str) -> bool,
}

impl Limits<'_> {
    /// The limits of the base game.
    pub const NONE: Limits<'static> = Limits { more_spells: &[], allows: &|_| true };
}

impl Advance {
    /// Returns everything in the entry that a player chooses.
    pub fn chosen(&self) -> Vec<Chosen> {
        (self.abilities.iter().copied().map(Chosen::Ability))
            .chain(self.skills.iter().copied().map(Chosen::Skill))
            .chain(self.powers.iter().cloned().map(Chosen::Power))
            .chain(self.innate.iter().map(|(id, uses)| Chosen::Innate(id.clone(), *uses)))
            .chain(self.features.iter().cloned().map(Chosen::Feature))
            .chain(self.forgets.iter().cloned().map(Chosen::Forget))
            .chain(self.gives_up.iter().cloned().map(Chosen::GiveUp))
            .collect()
    }

    /// Returns the entry with these choices in place of its own.
    pub fn with_chosen(&self, all: impl IntoIterator<Item = Chosen>) -> Advance {
        let (abilities, skills, powers, innate, features, forgets, gives_up) = Default::default();
        let mut advance =
            Advance { abilities, skills, powers, innate, features, forgets, gives_up, ..self.clone() };
        for chosen in all {
            match chosen {
                Chosen::Ability(it) => advance.abilities.push(it),
                Chosen::Skill(it) => advance.skills.push(it),
                Chosen::Power(id) => advance.powers.push(id),
                Chosen::Innate(id, uses) => advance.innate.push((id, uses)),
                Chosen::Feature(id) => advance.features.push(id),
                Chosen::Forget(id) => advance.forgets.push(id),
                Chosen::GiveUp(id) => advance.gives_up.push(id),
            }
        }
        advance
    }

    /// Returns a copy with only the level, the class and what a player chooses.
    pub fn choices(&self) -> Advance {
        Advance { level: self.level, class: self.class.clone(), ..Default::default() }
            .with_chosen(self.chosen())
    }
}

impl Due {
    /// Returns everything that is taken.
    pub fn taken(&self) -> impl Iterator<Item = Chosen> {
        self.picks.iter().flat_map(|it| it.taken.iter().cloned())
    }
}

/// Goes through a level's choices in order, since each can change what the next offers.
struct Picker<'c> {
    career: Career<'c>,
    class: &'c ClassDef,
    /// The index of the level's class in the career, and the hero's level in it.
    place: (usize, u8),
    content: &'c Content,
    limits: Limits<'c>,
    /// Whether the computer makes the choices that are left.
    fills: bool,
    due: Due,
}

impl Picker<'_> {
    fn is_open(&self, option: &Chosen) -> bool {
        let is_maxed = matches!(option, Chosen::Ability(it) if self.career.sheet.abilities.score(*it) >= HIGHEST_SCORE.into());
        !is_maxed && option.id().is_none_or(self.limits.allows)
    }

    /// Offers a choice, and takes what was chosen for it. Returns how many options are taken.
    fn offer(
        &mut self,
        name: &str,
        count: u8,
        mut options: Vec<Chosen>,
        kind: PickKind,
    ) -> Result<usize, Fault> {
        options.retain(|it| self.is_open(it));
        let count = if kind == PickKind::Points { count.into() } else { options.len().min(count.into()) };
        let mut taken = Vec::new();
        while taken.len() < count {
            let fits = |it: &Chosen| self.is_open(it) && (kind == PickKind::Points || !taken.contains(it));
            let own = self.due.strays.iter().position(|it| options.contains(it) && fits(it));
            let best = options.iter().find(|it| {
                self.fills && kind != PickKind::Optional && fits(it) && !self.due.strays.contains(it)
            });
            let best = best.cloned();
            let Some(next) = own.map(|place| self.due.strays.remove(place)).or(best) else { break };
            match &next {
                Chosen::Feature(id) => self.career.add_feature(self.place.0, id)?,
                Chosen::Power(id) => self.career.classes[self.place.0].learnt.push(id.clone()),
                Chosen::Innate(id, uses) => self.career.innate.push((id.clone(), *uses)),
                _ => {}
            }
            self.career.sheet.advance(&Advance::default().with_chosen([next.clone()]));
            taken.push(next);
        }
        let made = taken.len();
        self.due.picks.extend((count > 0 && !options.is_empty()).then(|| OpenPick {
            name: name.into(),
            count,
            options,
            taken,
            kind,
        }));
        Ok(made)
    }

    fn spells(&mut self, choice: &SpellChoice) -> Result<usize, Fault> {
        let (low, high) = choice.levels.unwrap_or((0, self.class.highest_slot(self.place.1)));
        let mut lists: Vec<&ClassDef> =
            self.content.classes.values().filter(|_| choice.lists.is_empty()).map(|it| &**it).collect();
        for id in &choice.lists {
            lists.push(self.content.find_class(id)?);
        }
        lists.sort_by_key(|it| it.id != self.class.id);
        let has_own_list = lists.iter().any(|it| it.id == self.class.id);
        let listed = lists
            .iter()
            .flat_map(|it| &it.choices.spells)
            .chain(self.limits.more_spells.iter().filter(|_| has_own_list));
        let (career, mut seen) = (&self.career, BTreeSet::new());
        let is_known = |id: &PowerId| {
            career.sheet.powers.contains(id) || self.due.taken().any(|it| it == Chosen::Forget(id.clone()))
        };
        let fits = |id: &&PowerId| {
            is_known(id) == choice.known
                && career.innate.iter().all(|it| it.0 != **id)
                && self.content.powers.get(id).is_some_and(|it| {
                    (low..=high).contains(&it.spell.unwrap_or(0)) && (it.ritual || !choice.rituals)
                })
        };
        let mut spells: Vec<PowerId> = listed.filter(|id| seen.insert(*id)).filter(fits).cloned().collect();
        preparing::spread(&mut spells, self.content);
        // Past 1st level, the spells of the highest level come first.
        let rank = |id: &PowerId| {
            self.content.powers.get(id).map(|it| (it.story, Reverse(it.spell.filter(|_| self.place.1 > 1))))
        };
        spells.sort_by_key(rank);
        let options = spells
            .into_iter()
            .map(|id| choice.uses.map_or(Chosen::Power(id.clone()), |uses| Chosen::Innate(id, uses)));
        self.offer(&choice.name, choice.count, options.collect(), PickKind::Usual)
    }

    fn own_spells(&mut self, name: &str, count: u8, levels: Option<(u8, u8)>) -> Result<usize, Fault> {
        self.spells(&SpellChoice {
            name: name.into(),
            count,
            lists: vec![self.class.id.clone()],
            levels,
            ..SpellChoice::default()
        })
    }

    /// Returns some abilities as options, in the order of their importance to the class.
    fn abilities(&self, among: &[Ability]) -> Vec<Chosen> {
        let mut among = among.to_vec();
        among.sort_by_key(|it| {
            self.class.choices.abilities.iter().position(|own| own == it).unwrap_or(usize::MAX)
        });
        among.into_iter().map(Chosen::Ability).collect()
    }

    fn features(&self, group: &Tag) -> Vec<Chosen> {
        self.career
            .open_features(group, self.place.1)
            .iter()
            .map(|it| Chosen::Feature(it.id.clone()))
            .collect()
    }

    fn pick(&mut self, pick: &Pick) -> Result<usize, Fault> {
        let times = |skill: &Skill| self.career.sheet.skills.iter().filter(|it| *it == skill).count();
        match pick {
            Pick::Features(count, group) => self.offer(
                &capitalised(&english::spaced(group.as_ref())),
                *count,
                self.features(group),
                PickKind::Usual,
            ),
            Pick::Skills(count, among) => {
                let any = [Skill::Perception, Skill::Stealth, Skill::Athletics].into_iter().chain(Skill::ALL);
                let mut open = Vec::new();
                among
                    .iter()
                    .copied()
                    .chain(any.filter(|_| among.is_empty()))
                    .filter(|it| times(it) == 0)
                    .map(Chosen::Skill)
                    .for_each(|it| open.extend((!open.contains(&it)).then_some(it)));
                self.offer("Skills", *count, open, PickKind::Usual)
            }
            Pick::Expertise(count) => {
                let single = self.career.sheet.skills.iter().rev().copied().filter(|it| times(it) == 1);
                self.offer("Expertise", *count, single.map(Chosen::Skill).collect(), PickKind::Usual)
            }
            Pick::Abilities(count, among) => {
                self.offer("Scores that rise by 1", *count, self.abilities(among), PickKind::Usual)
            }
            Pick::Cantrips(count) => self.own_spells("Cantrips", *count, Some((0, 0))),
            Pick::Spells(count) => {
                self.own_spells("Spells", *count, Some((1, self.class.highest_slot(self.place.1))))
            }
            Pick::OtherSpells(choice) => self.spells(choice),
        }
    }

    /// Offers the level's choices from index `first` on, with any that those bring. Returns the index after the last.
    fn pick_from(&mut self, first: usize) -> Result<usize, Fault> {
        let mut index = first;
        while let Some(pick) = self.career.picks.get(index).cloned() {
            self.pick(&pick)?;
            index += 1;
        }
        Ok(index)
    }

    /// Offers to give up a known spell for another, in a class that does not prepare them.
    fn swap(&mut self) -> Result<(), Fault> {
        let is_levelled = |id: &&PowerId| {
            self.content.powers.get(id).is_some_and(|it| it.spell > Some(0))
                && self.career.sheet.powers.contains(id)
        };
        let is_old = |id: &&PowerId| self.due.taken().all(|it| it != Chosen::Power(PowerId::clone(id)));
        let known = self.career.classes[self.place.0]
            .learnt
            .iter()
            .filter(is_levelled)
            .filter(is_old)
            .cloned()
            .map(Chosen::Forget);
        if self.offer("A spell to give up for another", 1, known.collect(), PickKind::Optional)? > 0 {
            self.own_spells("In its place", 1, Some((1, self.class.highest_slot(self.place.1))))?;
        }
        Ok(())
    }

    /// Offers to give up a feature of a group for another. One that has brought choices of its own is kept.
    fn swap_feature(&mut self, group: &Tag) -> Result<(), Fault> {
        let is_free = |id: &&Tag| {
            let def = self.content.features.get(id);
            def.is_some_and(|it| {
                it.rank_in(group).is_some() && it.levels.iter().all(|it| it.picks.is_empty())
            }) && self.due.taken().all(|it| it != Chosen::Feature(Tag::clone(id)))
        };
        let own = self.career.features.iter().filter(is_free).cloned().map(Chosen::GiveUp).collect();
        let name = format!("To give up for another: {}", english::spaced(group.as_ref()));
        if self.offer(&name, 1, own, PickKind::Optional)? > 0 {
            self.offer("In its place", 1, self.features(group), PickKind::Usual)?;
        }
        Ok(())
    }

    fn run(&mut self) -> Result<(), Fault> {
        let (choices, (place, level)) = (&self.class.choices, self.place);
        if (place, level) == (0, 1) {
            self.pick(&Pick::Skills(choices.skills.0, choices.skills.1.clone()))?;
        }
        if choices.improves.contains(&level)
            && self.offer(
                "A feat, in place of the points",
                1,
                self.features(&FeatureDef::FEATS),
                PickKind::Optional,
            )? == 0
        {
            self.offer("Points for the scores", 2, self.abilities(&Ability::ALL), PickKind::Points)?;
        }
        self.own_spells("Spells", if level == 1 { choices.learns.0 } else { choices.learns.1 }, None)?;
        // The class's own spells come first, since they can be a feature's prerequisite and a wider choice could take them.
        self.career.picks.sort_by_key(|it| !matches!(it, Pick::Cantrips(_) | Pick::Spells(_)));
        let made = self.pick_from(0)?;
        choices.swaps_features.iter().try_for_each(|group| self.swap_feature(group))?;
        self.pick_from(made)?;
        if choices.expertise.contains(&level) {
            self.pick(&Pick::Expertise(2))?;
        }
        if choices.swaps && level > 1 { self.swap() } else { Ok(()) }
    }
}

impl HeroDef {
    /// Returns the hero's own choices at a level, if any were made.
    pub fn chosen_at(&self, level: u8) -> Option<&Advance> {
        self.levels.iter().find(|it| it.level == level)
    }

    /// Records the choices for a level, replacing any earlier ones at that level.
    pub fn choose(&mut self, advance: Advance) {
        self.levels.retain(|it| it.level != advance.level);
        self.levels.insert(self.levels.partition_point(|it| it.level < advance.level), advance);
    }

    /// Returns the choices at the level of `chosen`, with those that it makes. With `fills`, the computer makes the rest.
    pub fn due(
        &self,
        chosen: &Advance,
        content: &Content,
        limits: Limits,
        fills: bool,
    ) -> Result<Due, Fault> {
        let id = chosen.class.as_ref().filter(|_| chosen.level > 1).unwrap_or(&self.class);
        let career = self.career(chosen.level, Some(id), content)?;
        let place = career.classes.iter().position(|it| it.def.id == *id).unwrap_or(0);
        let (class, place) = (career.classes[place].def, (place, career.classes[place].level));
        let due = Due { picks: Vec::new(), strays: chosen.chosen() };
        let mut picker = Picker { career, class, place, content, limits, fills, due };
        picker.run()?;
        // A hero that was written by hand keeps the spells that it was given, however many.
        if let Some(own) =
            self.chosen_at(chosen.level).filter(|it| self.prepared.is_none() && it.class == chosen.class)
        {
            let spare = own
                .powers
                .iter()
                .filter(|id| !picker.career.sheet.powers.contains(id))
                .cloned()
                .map(Chosen::Power);
            picker.offer("Other spells", u8::MAX, spare.collect(), PickKind::Optional)?;
        }
        Ok(picker.due)
    }

    /// Returns the classes that the hero could take a level in next, when it has `level` levels.
    pub fn open_classes(&self, level: u8, content: &Content) -> Vec<ClassId> {
        let Ok(Career { sheet, classes, .. }) = self.career(level, None, content) else { return Vec::new() };
        let may_leave =
            classes.iter().all(|it| it.def.prerequisite.as_ref().is_some_and(|needs| sheet.meets(needs)));
        let is_open = |def: &ClassDef| match classes.iter().find(|it| it.def.id == def.id) {
            Some(own) => own.level < def.top_level(),
            None => may_leave && def.prerequisite.as_ref().is_some_and(|needs| sheet.meets(needs)),
        };
        content
            .classes
            .values()
            .filter(|it| level < HIGHEST_LEVEL && is_open(it))
            .map(|it| it.id.clone())
            .collect()
    }

    /// Returns the choices that `chosen` makes and that are open, with the computer's for the rest.
    pub fn completed(&self, chosen: &Advance, content: &Content, limits: Limits) -> Result<Advance, Fault> {
        Ok(chosen.with_chosen(self.due(chosen, content, limits, true)?.taken()))
    }

    /// Returns an entry for a level that chooses nothing but the class of the level before, or the class's first kit.
    pub fn blank(&self, level: u8, content: &Content) -> Advance {
        let kit =
            content.classes.get(&self.class).and_then(|it| it.choices.kits.first()).filter(|_| level == 1);
        let class = Some(self.class_at(level.saturating_sub(1)).clone()).filter(|it| *it != self.class);
        Advance { level, class, gear: kit.map(|it| it.1.clone()).unwrap_or_default(), ..Default::default() }
    }

    /// Returns the hero with the computer's choices at each level up to `top` that has none.
    pub fn filled_to(&self, top: u8, content: &Content) -> Result<HeroDef, Fault> {
        (1..=top).filter(|&level| self.chosen_at(level).is_none()).try_fold(
            self.clone(),
            |mut hero, level| {
                hero.choose(hero.completed(&hero.blank(level, content), content, Limits::NONE)?);
                Ok(hero)
            },
        )
    }
}
