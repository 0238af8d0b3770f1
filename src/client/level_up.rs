//! One level of a hero's class: what it brings, and what it leaves to choose.

use std::sync::Arc;

use serde::Serialize;

use super::{Client, Entry};
use crate::content::{Ability, Advance, ClassDef, Content, Due, HeroDef, PowerDef, PowerId, Skill};
use crate::engine::character::levels;
use crate::engine::state::{Id, WorldExt};
use crate::engine::text::stat_blocks::price_in_words;

/// A spell that could be learnt.
#[derive(Clone, Debug, Serialize)]
pub struct SpellOption {
    pub id: PowerId,
    pub level: u8,
    pub name: String,
    pub text: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct LevelUpView {
    /// What the level brings with no choice.
    pub gains: Vec<Entry>,
    /// The points to add to ability scores.
    pub points: usize,
    /// The scores before those points, in the order of `Ability::ALL`.
    pub scores: [i32; 6],
    pub skill_count: usize,
    pub skill_options: Vec<Skill>,
    /// The skills that the hero has already. One with expertise is listed twice.
    pub known_skills: Vec<Skill>,
    pub expertise_count: usize,
    pub spell_count: usize,
    pub spell_options: Vec<SpellOption>,
}

fn gains(content: &Content, class: &ClassDef, level: u8) -> Vec<Entry> {
    let hit_points = format!("{} more, with the Constitution modifier on top.", class.hit_die / 2 + 1);
    let mut gains = Vec::from_iter((level > 1).then(|| Entry::new("Hit points", hit_points)));
    for gain in class.levels.iter().filter(|it| it.level == level) {
        gains.extend(gain.traits.iter().map(|it| Entry::new(&*it.name, &*it.text)));
        gains.extend(
            gain.powers
                .iter()
                .filter_map(|id| content.powers.get(id))
                .map(|it| Entry::new(&it.name, &it.text)),
        );
        let slots =
            gain.slots.iter().flatten().zip(1..).map(|(count, level)| format!("{count} of level {level}"));
        let slots = slots.collect::<Vec<_>>().join(", ");
        gains.extend((!slots.is_empty()).then(|| Entry::new("Spell slots", slots)));
    }
    gains
}

impl Client<'_> {
    /// What a build gains and has to choose at a level, under the rules in force.
    pub fn level_up(self, build: &HeroDef, level: u8) -> Option<LevelUpView> {
        let content = self.world().content();
        let (due, before) =
            (self.choices_due(build, level)?, build.sheet_before_choices(level, content).ok()?);
        let spell = |def: &Arc<PowerDef>| SpellOption {
            id: def.id.clone(),
            level: def.spell.unwrap_or(0),
            name: def.name.clone(),
            text: format!("{}.\n{}", price_in_words(def), def.text),
        };
        Some(LevelUpView {
            gains: gains(content, content.classes.get(&build.class)?, level),
            points: due.points,
            scores: Ability::ALL.map(|it| before.abilities.score(it)),
            skill_count: due.skills.0,
            skill_options: due.skills.1,
            known_skills: before.skills,
            expertise_count: due.expertise,
            spell_count: due.spells.0,
            spell_options: due.spells.1.iter().filter_map(|id| content.powers.get(id)).map(spell).collect(),
        })
    }

    /// The choices that a build has to make at a level.
    pub fn choices_due(self, build: &HeroDef, level: u8) -> Option<Due> {
        levels::due(self.world(), build, level).ok()
    }

    /// The first hero who has a level to gain, with the choices that the computer would make.
    pub fn next_to_level_up(self) -> Option<(Id, Advance)> {
        self.world().present().find_map(|who| {
            let (level, build) = levels::next_level(who)?;
            Some((who.id, levels::suggested(self.world(), build, level).choices()))
        })
    }

    /// The name of a hero who has a level to gain, and that level.
    pub fn next_level(self, id: Id) -> Option<(String, LevelUpView)> {
        let hero = self.hero(id)?;
        let (level, build) = levels::next_level(hero)?;
        Some((hero.name().to_string(), self.level_up(build, level)?))
    }
}
