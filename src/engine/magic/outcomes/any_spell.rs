//! Picking any spell at all to cast, as a wish allows.

use bevy::prelude::World;

use crate::content::PowerDef;
use crate::engine::events::message;
use crate::engine::questions::{Choice, ChoiceOption, ask};
use crate::engine::state::{Id, TurnBudget, WorldExt};

/// Has a creature pick a level and then a spell from any class's list, which it can cast once in this turn at no cost.
pub(super) fn prepay(world: &mut World, who: Id, highest: u8) {
    let levels: Vec<u8> = (1..=highest.min(9)).rev().collect();
    let options = levels.iter().map(|&it| ChoiceOption::number(it, format!("Level {it}"))).collect();
    let prompt = message!("spell-level", "Of which level is the spell that {who} picks?").about(who);
    let level =
        levels.get(ask::ask(world, Choice { who, prompt, options, suggested: 0, passive: 0 })).copied();
    let content = world.content().clone();
    let is_open = |def: &&PowerDef| {
        def.spell == level
            && def.offered_on().is_none()
            && content.classes.values().any(|it| it.choices.spells.contains(&def.id))
    };
    let spells: Vec<&PowerDef> = content.powers.values().map(|it| &**it).filter(is_open).collect();
    let options = ChoiceOption::numbered(spells.iter().map(|it| &it.name));
    let prompt = message!("any-spell", "Which spell does {who} pick?").about(who);
    if let Some(spell) =
        spells.get(ask::ask(world, Choice { who, prompt, options, suggested: 0, passive: 0 }))
    {
        world.edit(who, |budget: &mut TurnBudget| budget.prepaid = Some((spell.id.clone(), 1)));
    }
}
