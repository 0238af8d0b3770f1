//! One level of a hero: what it brings, what it leaves to choose, and the spells that the hero prepares.

use std::sync::Arc;

use serde::Serialize;

use super::{Client, Entry};
use crate::content::{
    Ability, Advance, Chosen, ClassDef, ClassId, Content, HeroDef, OpenPick, PickKind, PowerId,
};
use crate::engine::character::levels;
use crate::engine::state::{HeroBuild, Id, WorldExt};
use crate::engine::text::stat_blocks::price_in_words;

/// One option of a choice.
#[derive(Clone, Debug, Serialize)]
pub struct OptionView {
    pub value: Chosen,
    pub name: String,
    pub text: String,
    /// A spell's level.
    pub level: Option<u8>,
}

/// A choice, with what is taken so far.
#[derive(Clone, Debug, Serialize)]
pub struct PickView {
    pub name: String,
    pub count: usize,
    pub kind: PickKind,
    pub options: Vec<OptionView>,
    pub taken: Vec<Chosen>,
}

/// One level of a hero.
#[derive(Clone, Debug, Serialize)]
pub struct LevelUpView {
    /// What the level brings with no choice.
    pub gains: Vec<Entry>,
    /// The classes that the level can be taken in, with their names. The hero's first is `None`.
    pub classes: Vec<(Option<ClassId>, String)>,
    /// The scores before the level's choices, in the order of `Ability::ALL`.
    pub scores: [i32; 6],
    pub picks: Vec<PickView>,
    /// The choices so far, with the computer's for the rest.
    pub completed: Advance,
}

fn gains(content: &Content, class: &ClassDef, level: u8, is_first: bool) -> Vec<Entry> {
    let hit_points = format!("{} more, with the Constitution modifier on top.", class.hit_die / 2 + 1);
    let mut gains = Vec::from_iter((!is_first).then(|| Entry::new("Hit points", hit_points)));
    for gain in class.levels.iter().filter(|it| it.level == level) {
        gains.extend(gain.traits.iter().map(|it| Entry::new(&*it.name, &*it.text)));
        gains.extend(
            gain.powers
                .iter()
                .filter_map(|id| content.powers.get(id))
                .map(|it| Entry::new(&it.name, &it.text)),
        );
        let slots = gain.slots.iter().flatten().copied().zip(1..).chain(gain.pact_slots);
        let slots =
            slots.map(|(count, level)| format!("{count} of level {level}")).collect::<Vec<_>>().join(", ");
        gains.extend((!slots.is_empty()).then(|| Entry::new("Spell slots", slots)));
    }
    // A feature and its power often share a name, and read better as one entry.
    let mut merged: Vec<Entry> = Vec::new();
    for gain in gains {
        match merged.iter_mut().find(|it| it.name == gain.name) {
            Some(same) => *same = Entry::new(gain.name, format!("{} {}", gain.text, same.text)),
            None => merged.push(gain),
        }
    }
    merged
}

fn option(content: &Content, value: Chosen) -> Option<OptionView> {
    let (name, text, level) = match &value {
        Chosen::Ability(ability) => (ability.name().into(), String::new(), None),
        Chosen::Skill(skill) => (skill.to_string(), format!("With {}.", skill.ability().name()), None),
        Chosen::Feature(id) | Chosen::GiveUp(id) => {
            content.features.get(id).map(|it| (it.name.clone(), it.text.clone(), None))?
        }
        Chosen::Power(id) | Chosen::Innate(id, _) | Chosen::Forget(id) => {
            let def = content.powers.get(id)?;
            let name = if def.story { format!("{} (story)", def.name) } else { def.name.clone() };
            (name, format!("{}.\n{}", price_in_words(def), def.text), def.spell)
        }
    };
    Some(OptionView { value, name, text, level })
}

fn pick_view(content: &Content, OpenPick { name, count, options, taken, kind }: OpenPick) -> PickView {
    let mut options: Vec<OptionView> = options.into_iter().filter_map(|it| option(content, it)).collect();
    options.sort_by(|a, b| (b.level, &a.name).cmp(&(a.level, &b.name)));
    PickView { name, count, kind, options, taken }
}

impl Client<'_> {
    /// What a build gains and has to choose at the level of `chosen`, under the rules in force.
    pub fn level_up(self, build: &HeroDef, chosen: &Advance) -> Option<LevelUpView> {
        let (world, content) = (self.world(), self.world().content());
        let id = chosen.class.as_ref().unwrap_or(&build.class);
        let (due, before) = (
            levels::due(world, build, chosen, false).ok()?,
            build.career(chosen.level, Some(id), content).ok()?,
        );
        let class = before.classes.iter().find(|it| it.def.id == *id)?;
        let named = |id: ClassId| {
            Some((Some(id.clone()).filter(|it| *it != build.class), content.classes.get(&id)?.name.clone()))
        };
        let mut classes: Vec<_> =
            levels::open_classes(world, build, chosen.level).into_iter().filter_map(named).collect();
        classes.sort_by_key(|it| it.0.is_some());
        Some(LevelUpView {
            gains: gains(content, class.def, class.level, chosen.level == 1),
            classes,
            scores: Ability::ALL.map(|it| before.sheet.abilities.score(it)),
            picks: due.picks.into_iter().map(|it| pick_view(content, it)).collect(),
            completed: self.completed(build, chosen),
        })
    }

    /// The content that the game is played with.
    pub fn definitions(self) -> Arc<Content> {
        self.world().content().clone()
    }

    /// The choices of `chosen` that are open to a build, with the computer's for the rest.
    pub fn completed(self, build: &HeroDef, chosen: &Advance) -> Advance {
        levels::completed(self.world(), build, chosen)
    }

    /// Whether every choice of `chosen`, and its class, is open to a build.
    pub fn are_open(self, build: &HeroDef, chosen: &Advance) -> bool {
        chosen
            .class
            .as_ref()
            .is_none_or(|id| levels::open_classes(self.world(), build, chosen.level).contains(id))
            && levels::due(self.world(), build, chosen, false).is_ok_and(|it| it.strays.is_empty())
    }

    /// The first hero who has a level to gain, with the choices that the computer would make.
    pub fn next_to_level_up(self) -> Option<(Id, Advance)> {
        self.world().present().find_map(|who| Some((who.id, self.suggested_level(who.id)?)))
    }

    /// The choices that the computer would make for a hero's next level, if it can gain one.
    pub fn suggested_level(self, id: Id) -> Option<Advance> {
        let (level, build) = levels::next_level(self.hero(id)?)?;
        Some(levels::suggested(self.world(), build, level).choices())
    }

    /// Whether heroes gain levels whenever the DM says, and not as they earn them.
    pub fn dm_gives_levels(self) -> bool {
        levels::are_the_dms(self.world())
    }

    /// The name of a hero who has a level to gain, and that level.
    pub fn next_level(self, id: Id, chosen: &Advance) -> Option<(String, LevelUpView)> {
        let hero = self.hero(id)?;
        Some((hero.name().to_string(), self.level_up(levels::next_level(hero)?.1, chosen)?))
    }

    /// The spells that a build can prepare at a level, for each of its classes, with those that it has.
    pub fn preparations(self, build: &HeroDef, level: u8) -> Vec<PickView> {
        let content = self.world().content();
        let allowed = |ids: Vec<PowerId>| {
            ids.into_iter().filter(|id| self.may_choose(id).is_ok()).map(Chosen::Power).collect()
        };
        let each = build.preparations(level, content).unwrap_or_default().into_iter().map(|it| OpenPick {
            name: format!("Prepared as a {}", it.class),
            count: it.most.min(it.options.len()),
            options: allowed(it.options),
            taken: allowed(it.prepared),
            kind: PickKind::Usual,
        });
        each.map(|it| pick_view(content, it)).collect()
    }

    /// Whether a hero in play has a class that prepares spells.
    pub fn prepares_spells(self, id: Id) -> bool {
        let prepares = |class: &ClassId| {
            self.world().content().classes.get(class).is_some_and(|it| it.choices.prepares.is_some())
        };
        let sheet = self
            .hero(id)
            .filter(|_| self.world().component::<HeroBuild>(id).is_some())
            .map(|it| it.unmodified_sheet());
        sheet.is_some_and(|it| {
            !it.slots.is_empty() && it.class.iter().chain(it.classes.iter().map(|it| &it.0)).any(prepares)
        })
    }

    /// The spells that a hero in play can prepare, with those that it has.
    pub fn hero_preparations(self, id: Id) -> Vec<PickView> {
        let hero = self.hero(id).zip(self.world().component::<HeroBuild>(id));
        hero.map(|(who, build)| self.preparations(&build.0, who.unmodified_sheet().level)).unwrap_or_default()
    }
}

impl PickView {
    /// Returns a list of spells with those taken that are among the `prepared` ones.
    pub fn with_prepared(&self, prepared: &[PowerId]) -> PickView {
        let own = prepared
            .iter()
            .cloned()
            .map(Chosen::Power)
            .filter(|it| self.options.iter().any(|own| own.value == *it));
        PickView { taken: own.take(self.count).collect(), ..self.clone() }
    }
}
