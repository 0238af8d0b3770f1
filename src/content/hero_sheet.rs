//! Works out a hero's stat block at a level, from its ancestry, its classes and its player's choices.

use std::sync::Arc;

use super::hero::{HIGHEST_LEVEL, HIGHEST_SCORE};
use super::{
    Ability, Advance, ClassDef, ClassId, Content, CreatureDef, DEFAULT_HERO_LEVEL, Effect, Fault, FeatureDef,
    HeroDef, Past, Pick, PowerId, Prerequisite, Tag, Trait, Uses,
};
use crate::content::AncestryDef;
use crate::grid::Feet;

/// The spell slots of a multiclass caster of each level.
const MULTICLASS_SLOTS: [&[u8]; 20] = [
    &[2],
    &[3],
    &[4, 2],
    &[4, 3],
    &[4, 3, 2],
    &[4, 3, 3],
    &[4, 3, 3, 1],
    &[4, 3, 3, 2],
    &[4, 3, 3, 3, 1],
    &[4, 3, 3, 3, 2],
    &[4, 3, 3, 3, 2, 1],
    &[4, 3, 3, 3, 2, 1],
    &[4, 3, 3, 3, 2, 1, 1],
    &[4, 3, 3, 3, 2, 1, 1],
    &[4, 3, 3, 3, 2, 1, 1, 1],
    &[4, 3, 3, 3, 2, 1, 1, 1],
    &[4, 3, 3, 3, 2, 1, 1, 1, 1],
    &[4, 3, 3, 3, 3, 1, 1, 1, 1],
    &[4, 3, 3, 3, 3, 2, 1, 1, 1],
    &[4, 3, 3, 3, 3, 2, 2, 1, 1],
];
/// The lowest score that meets a prerequisite.
const PREREQUISITE_SCORE: i32 = 13;

impl CreatureDef {
    /// Sets the creature's background, and adds the skills, feature and gear of a listed one.
    pub(super) fn take_up(&mut self, past: &Past, content: &Content) -> Result<(), Fault> {
        if let Some(id) = &past.id {
            let listed = content.find_background(id)?;
            let skills = listed.skills.iter().copied().filter(|it| !self.skills.contains(it)).collect();
            let (traits, gear) = (listed.feature.iter().cloned().collect(), listed.gear.clone());
            self.advance(&Advance { skills, traits, gear, ..Default::default() });
        }
        self.background = Some(past.clone());
        Ok(())
    }

    pub(super) fn advance(&mut self, advance: &Advance) {
        for &ability in &advance.abilities {
            let score = self.abilities.score_mut(ability);
            *score += u8::from(*score < HIGHEST_SCORE);
        }
        for new in &advance.traits {
            match self.traits.iter_mut().find(|old| old.id() == new.id()) {
                Some(old) => old.clone_from(new),
                None => self.traits.push(new.clone()),
            }
        }
        self.skills.extend(&advance.skills);
        self.languages.extend(
            advance.languages.iter().filter(|it| !self.languages.contains(it)).cloned().collect::<Vec<_>>(),
        );
        self.saves.extend(advance.saves.iter().filter(|it| !self.saves.contains(it)).collect::<Vec<_>>());
        if let Some((own, more)) = self.training.as_mut().zip(advance.training.as_ref()) {
            own.weapons.extend(more.weapons.iter().cloned());
            (own.armour, own.shields) = (own.armour.max(more.armour), own.shields || more.shields);
        }
        self.powers.retain(|id| !advance.powers.contains(id) && !advance.forgets.contains(id));
        self.powers.extend(advance.powers.iter().cloned());
        self.multiattack = self.multiattack.max(advance.attacks.unwrap_or(0));
        advance.slots.iter().for_each(|slots| self.slots.clone_from(slots));
        self.pact_slots = advance.pact_slots.or(self.pact_slots);
        // New gear goes at the index of the gear that it replaces, so that a new sword precedes the old javelins.
        let place = self.gear.iter().position(|id| advance.drops.contains(id)).unwrap_or(self.gear.len());
        self.gear.retain(|id| !advance.drops.contains(id));
        self.gear.splice(place..place, advance.gear.iter().cloned());
    }

    /// Whether the creature has the scores, the powers and the slots that a prerequisite asks for.
    pub fn meets(&self, needs: &Prerequisite) -> bool {
        needs.abilities.iter().all(|any| any.iter().any(|&it| self.abilities.score(it) >= PREREQUISITE_SCORE))
            && needs.powers.iter().all(|id| self.powers.contains(id))
            && (!needs.casting || !self.slots.is_empty() || self.pact_slots.is_some())
    }
}

/// A hero's levels in one class.
pub struct ClassLevels<'c> {
    pub def: &'c ClassDef,
    pub level: u8,
    /// The spells that the player has picked at those levels.
    pub learnt: Vec<PowerId>,
    /// The spells that the class and its features give, which are always prepared.
    pub granted: Vec<PowerId>,
    features: Vec<&'c FeatureDef>,
}

/// A hero's gains up to a level, before spells are prepared and gear is put on.
pub struct Career<'c> {
    pub sheet: CreatureDef,
    /// The hero's classes, in the order that it entered them.
    pub classes: Vec<ClassLevels<'c>>,
    /// The ids of the features that the hero has picked.
    pub features: Vec<Tag>,
    /// The spells that the hero casts without slots.
    pub innate: Vec<(PowerId, Uses)>,
    /// The choices that the last level brings.
    pub picks: Vec<Pick>,
    content: &'c Content,
}

/// Returns the entries of a list for a level. An entry that states no level is for the first.
fn at(levels: &[Advance], level: u8) -> impl Iterator<Item = &Advance> {
    levels.iter().filter(move |it| it.level.max(1) == level)
}

impl<'c> Career<'c> {
    /// Whether the hero can pick a feature, at a level of a class.
    pub fn can_pick(&self, def: &FeatureDef, class_level: u8) -> bool {
        !self.features.contains(&def.id)
            && def.needs.level <= class_level
            && def.needs.features.iter().all(|id| self.features.contains(id))
            && self.sheet.meets(&def.needs)
    }

    /// Returns the features of a group that the hero can pick, the best first.
    pub fn open_features(&self, group: &Tag, class_level: u8) -> Vec<&'c FeatureDef> {
        let in_group = self.content.features.values().filter(|it| it.rank_in(group).is_some());
        let mut open: Vec<&FeatureDef> =
            in_group.map(|it| &**it).filter(|it| self.can_pick(it, class_level)).collect();
        open.sort_by_key(|it| it.rank_in(group));
        open
    }

    /// Adds what the class at `place` or one of its features gives.
    fn gain(&mut self, place: usize, advance: &Advance) -> Result<(), Fault> {
        self.sheet.advance(advance);
        self.classes[place].granted.extend(advance.powers.iter().cloned());
        self.innate.extend(advance.innate.iter().cloned());
        self.picks.extend(advance.picks.iter().cloned());
        advance.features.iter().try_for_each(|id| self.add_feature(place, id))
    }

    /// Adds a feature that is picked in the class at `place`, with all that it gives up to that class's level.
    pub fn add_feature(&mut self, place: usize, id: &Tag) -> Result<(), Fault> {
        let def = self.content.find_feature(id)?;
        if !self.features.contains(id) {
            self.features.push(id.clone());
            self.classes[place].features.push(def);
            let level = self.classes[place].level;
            def.levels.iter().filter(|it| it.level <= level).try_for_each(|it| self.gain(place, it))?;
        }
        Ok(())
    }

    /// Adds a level of a class, without any choice. Returns the class's index in `classes`.
    fn add_level(&mut self, id: &ClassId) -> Result<usize, Fault> {
        let def = &**self.content.find_class(id)?;
        let place = self.classes.iter().position(|it| it.def.id == *id).unwrap_or(self.classes.len());
        if place == self.classes.len() {
            let (learnt, granted, features) = Default::default();
            self.classes.push(ClassLevels { def, level: 0, learnt, granted, features });
            if place > 0 {
                self.gain(place, &def.multiclass)?;
            }
        }
        self.classes[place].level += 1;
        let (level, features) = (self.classes[place].level, self.classes[place].features.clone());
        if level > def.top_level() {
            return Err(Fault::at_field(
                "level",
                format!("a {id} has a level from 1 to {}", def.top_level()),
            ));
        }
        let of_features = features.into_iter().flat_map(|it| at(&it.levels, level));
        at(&def.levels, level).chain(of_features).try_for_each(|it| self.gain(place, it))?;
        Ok(place)
    }

    /// Picks the best features for any choice of them that `chosen` leaves unmade.
    fn fill_features(&mut self, place: usize, chosen: &[&Tag]) -> Result<(), Fault> {
        let mut left = chosen.to_vec();
        for index in 0.. {
            let Some(pick) = self.picks.get(index).cloned() else { break };
            let Pick::Features(count, group) = pick else { continue };
            let is_in_group =
                |id: &&Tag| self.content.features.get(id).is_some_and(|it| it.rank_in(&group).is_some());
            for _ in 0..count {
                match left.iter().position(is_in_group) {
                    Some(made) => _ = left.remove(made),
                    None => {
                        let best = self
                            .open_features(&group, self.classes[place].level)
                            .first()
                            .map(|it| it.id.clone());
                        best.iter().try_for_each(|id| self.add_feature(place, id))?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Sets the spell slots of a hero who has several casting classes, and adds any pact slots.
    fn fit_slots(&mut self) {
        let casters: Vec<_> =
            self.classes.iter().filter(|it| !it.def.slots_at(it.level).is_empty()).collect();
        if casters.len() > 1 {
            let is_half = |class: &ClassDef| class.slots_at(HIGHEST_LEVEL).len() <= 5;
            let level: u8 = casters.iter().map(|it| it.level / (1 + u8::from(is_half(it.def)))).sum();
            self.sheet.slots = MULTICLASS_SLOTS[usize::from(level.clamp(1, HIGHEST_LEVEL)) - 1].into();
        }
        if let Some((count, level @ 1..=9)) = self.sheet.pact_slots {
            let (slots, level) = (&mut self.sheet.slots, usize::from(level));
            slots.resize(slots.len().max(level), 0);
            slots[level - 1] = slots[level - 1].saturating_add(count);
        }
    }

    /// Adds a trait for the spells that take no slot, and for those that use another class's ability.
    fn add_casting_trait(&mut self, ancestry: &AncestryDef) {
        let (first, content) = (&self.classes[0], self.content);
        let choices = ancestry
            .gains
            .picks
            .iter()
            .filter_map(|it| if let Pick::OtherSpells(it) = it { Some((it, it.ability?)) } else { None });
        let inborn = choices.flat_map(|(choice, ability)| {
            let is_listed = move |id: &PowerId| {
                choice
                    .lists
                    .iter()
                    .filter_map(|it| content.classes.get(it))
                    .any(|it| it.choices.spells.contains(id))
            };
            let own =
                first.learnt.iter().filter(move |id| is_listed(id) && !first.def.choices.spells.contains(id));
            own.take(choice.count.into()).map(move |id| Effect::CastsWith(id.clone(), ability))
        });
        let own = self.sheet.casting;
        let others = self.classes.iter().filter_map(|it| Some((it, it.def.casting.filter(|it| *it != own)?)));
        let with_others = others.flat_map(|(it, ability)| {
            it.learnt.iter().chain(&it.granted).map(move |id| Effect::CastsWith(id.clone(), ability))
        });
        let effects: Vec<Effect> = self
            .innate
            .iter()
            .map(|(id, uses)| Effect::Innate(id.clone(), *uses))
            .chain(inborn)
            .chain(with_others)
            .collect();
        if !effects.is_empty() {
            self.sheet.traits.push(Trait::new(
                "Other Casting",
                "Casts some spells with no slot, as rituals or with another ability.",
                effects,
            ));
        }
    }
}

impl HeroDef {
    /// Returns the class that the hero takes at a level.
    pub fn class_at(&self, level: u8) -> &ClassId {
        self.chosen_at(level).and_then(|it| it.class.as_ref()).filter(|_| level > 1).unwrap_or(&self.class)
    }

    /// Returns the hero's gains up to a level. `last` is the class of that level, if its choices are yet to be made.
    pub fn career<'c>(
        &self,
        level: u8,
        last: Option<&ClassId>,
        content: &'c Content,
    ) -> Result<Career<'c>, Fault> {
        let (class, ancestry) = (content.find_class(&self.class)?, content.find_ancestry(&self.ancestry)?);
        if !(1..=HIGHEST_LEVEL).contains(&level) {
            return Err(Fault::at_field(
                "level",
                format!("a {} has a level from 1 to {}", class.id, class.top_level()),
            ));
        }
        let mut training = class.training.clone();
        training.weapons.extend(ancestry.weapons.iter().cloned());
        let mut sheet = CreatureDef {
            id: self.id.clone(),
            name: self.name.clone(),
            emblem: self.emblem.clone(),
            size: ancestry.size,
            level,
            class: Some(class.id.clone()),
            hit_die: class.hit_die,
            speed: ancestry.speed.unwrap_or(Feet(30)),
            fly: ancestry.fly,
            darkvision: ancestry.darkvision,
            abilities: self.abilities,
            saves: class.saves.clone(),
            characteristics: self.characteristics.clone(),
            training: Some(training),
            alignment: self.alignment,
            ancestry: Some(ancestry.id.clone()),
            languages: ancestry.languages.iter().chain(&self.languages).cloned().collect(),
            ..Default::default()
        };
        sheet.advance(&ancestry.gains);
        self.background.iter().try_for_each(|past| sheet.take_up(past, content))?;
        let (innate, picks) = (ancestry.gains.innate.clone(), ancestry.gains.picks.clone());
        let mut career = Career { sheet, classes: Vec::new(), features: Vec::new(), innate, picks, content };
        for now in 1..=level {
            let (open, own) = (last.filter(|_| now == level), at(&self.levels, now));
            let own: Vec<&Advance> = own.filter(|_| open.is_none()).collect();
            career.picks.truncate(if now == 1 { usize::MAX } else { 0 });
            own.iter().for_each(|it| career.sheet.advance(it));
            let place = career.add_level(open.unwrap_or(self.class_at(now)))?;
            ancestry.gains.features.iter().try_for_each(|id| career.add_feature(place, id))?;
            at(&ancestry.levels, now).try_for_each(|it| career.gain(place, it))?;
            for advance in &own {
                career.classes[place].learnt.extend(advance.powers.iter().cloned());
                career.innate.extend(advance.innate.iter().cloned());
                let later = || {
                    self.levels
                        .iter()
                        .filter(|it| (now + 1..=level - u8::from(last.is_some())).contains(&it.level))
                };
                let mut kept =
                    advance.features.iter().filter(|id| later().all(|it| !it.gives_up.contains(id)));
                kept.try_for_each(|id| career.add_feature(place, id))?;
            }
            if open.is_none() {
                career.fill_features(place, &own.iter().flat_map(|it| &it.features).collect::<Vec<_>>())?;
            }
        }
        // A class that has slots comes before one that only has a DC for its features.
        let casters = career
            .classes
            .iter()
            .filter_map(|it| Some((it.def.highest_slot(it.level) == 0, it.def.casting?)));
        career.sheet.casting = casters.min_by_key(|it| it.0).map_or(Ability::Int, |it| it.1);
        career.sheet.about = format!("{} {}", ancestry.name, about(&career.classes));
        Ok(career)
    }

    /// Returns the hero's stat block at the level that it has unless another is asked for.
    pub fn at_usual_level(&self, content: &Content) -> Result<CreatureDef, Fault> {
        self.at_level(DEFAULT_HERO_LEVEL.min(content.find_class(&self.class)?.top_level()), content)
    }

    /// Returns the hero's stat block at a level. Hit points are the hit die's maximum at 1st level, and its average at each
    /// later one.
    pub fn at_level(&self, level: u8, content: &Content) -> Result<CreatureDef, Fault> {
        let mut career = self.career(level, None, content)?;
        self.prepare(&mut career, content);
        career.fit_slots();
        career.add_casting_trait(content.find_ancestry(&self.ancestry)?);
        let Career { sheet: mut def, classes, .. } = career;
        def.skills.sort_by_key(|&skill| skill as u8);
        def.powers.sort_by_key(|id| content.powers.get(id).map(|it| it.spell.unwrap_or(u8::MAX)));
        let each = def.abilities.modifier(Ability::Con)
            + i32::from(content.find_ancestry(&self.ancestry)?.toughness);
        let (first, usual) = (i32::from(def.hit_die), |die: i32| (die / 2 + 1 + each).max(1));
        let all: i32 = classes.iter().map(|it| i32::from(it.level) * usual(it.def.hit_die.into())).sum();
        def.hp = (all - usual(first) + (first + each).max(1)).try_into().unwrap_or(u16::MAX);
        if classes.len() > 1 {
            def.classes = classes.iter().map(|it| (it.def.id.clone(), it.level)).collect();
        }
        let gear: Vec<_> =
            def.gear.iter().map(|id| content.find_item(id).map(Arc::as_ref)).collect::<Result<_, _>>()?;
        def.outfit(&gear);
        Ok(def)
    }
}

/// Returns a hero's classes in words, such as "fighter (Champion)" or "fighter 3, rogue 2".
fn about(classes: &[ClassLevels]) -> String {
    match classes {
        [ClassLevels { def, .. }] if def.subclass.is_empty() => def.name.to_lowercase(),
        [ClassLevels { def, .. }] => format!("{} ({})", def.name.to_lowercase(), def.subclass),
        _ => classes
            .iter()
            .map(|it| format!("{} {}", it.def.name.to_lowercase(), it.level))
            .collect::<Vec<_>>()
            .join(", "),
    }
}
