//! The sentence for each question's [`Prompt`].

use bevy::prelude::World;

use super::messages;
use crate::content::words::capitalised;
use crate::engine::questions::{Prompt, RollReason};
use crate::engine::state::{Id, WorldExt};

/// Returns the sentence that a question asks.
pub fn sentence(world: &World, prompt: &Prompt) -> String {
    let name = |id: &Id| world.find(*id).map_or("Something", |it| it.name());
    match prompt {
        Prompt::Rule { message, who, other } => messages::sentence(message)
            .replace("{who}", who.as_ref().map_or("", name))
            .replace("{other}", other.as_ref().map_or("", name)),
        Prompt::RealDice { roller, reason } => {
            let reason = match reason {
                RollReason::Named(label) => label.to_string(),
                RollReason::Damage(source) => format!("{source} damage"),
                RollReason::D20 { test, target, edge } => {
                    let on = target.map(|it| format!(" on {}", name(&it))).unwrap_or_default();
                    let edge = match edge {
                        ..0 => ", with disadvantage",
                        0 => "",
                        1.. => ", with advantage",
                    };
                    format!("{test}{on}{edge}")
                }
            };
            roller.map_or(capitalised(&reason), |it| format!("{}: {reason}", name(&it)))
        }
        Prompt::OpportunityAttack { attacker, target } => {
            format!("{} leaves {} an opening.", name(target), name(attacker))
        }
        Prompt::BlockPower { target, power, reaction } => {
            format!("{} is the target of {power}. {reaction} would stop it.", name(target))
        }
        Prompt::RaiseArmourClass { target, reaction, turns_the_hit: true } => {
            format!("{} is hit. {reaction} would turn the blow aside.", name(target))
        }
        Prompt::RaiseArmourClass { target, reaction, turns_the_hit: false } => {
            format!("{} is hit. {reaction} would not stop this blow, only later ones.", name(target))
        }
        Prompt::HalveDamage { target, damage } => format!("{} is hit for {damage}.", name(target)),
        Prompt::FailedSave { who, test } => format!("{} has failed a {test}.", name(who)),
        Prompt::Falling { who, height } => format!("{} is falling {height}.", name(who)),
        Prompt::Counter { caster, spell, level: 0 } => {
            format!("{} is casting {spell}, a cantrip.", name(caster))
        }
        Prompt::Counter { caster, spell, level } => {
            format!("{} is casting {spell}, at level {level}.", name(caster))
        }

        Prompt::ReadyTrigger { who, action } => {
            format!("{} readies {action}. What is the trigger?", name(who))
        }
        Prompt::PowerCost { who, power } => format!("What does {} spend on {power}?", name(who)),
        Prompt::ReleaseReadied { who } => format!("{} is ready. Act now?", name(who)),
        Prompt::ReadiedMove { who } => {
            format!("{} is ready to move. Where to? ", name(who))
        }
        Prompt::Slot { who, spell } => format!("Which slot does {} spend on {spell}?", name(who)),
        Prompt::PowerOption { who, power } => format!("{power}: which does {} choose?", name(who)),
        Prompt::PowerSquare { power } => format!("Where does {power} go?"),
        Prompt::PickTarget { power, is_left_out, number, count } => {
            let verb = if *is_left_out { "leave out" } else { "reach" };
            format!("Whom does {power} {verb}? ({number} of {count})")
        }
        Prompt::EnchantedWeapon { power } => format!("Which weapon does {power} go on?"),
        Prompt::BurningSide { wall } => format!("Which side of {wall} burns?"),
        Prompt::PushedByWall { wall, who } => format!("Where does {wall} push {}?", name(who)),
        Prompt::EscapeWall { wall, who } => format!("Where does {} go, before {wall} closes?", name(who)),
        Prompt::FlyTo { who } => format!("Where does {} fly?", name(who)),
        Prompt::ShareHealing { power, pool } => {
            format!("{power} has {pool} hit points to give. Who gets them?")
        }
        Prompt::HealingAmount { patient } => format!("How many go to {}?", name(patient)),
        Prompt::RollOrChooseRow { who, table } => format!("Which {table} does {} get?", name(who)),
        Prompt::ChooseRow { who, table } => format!("Choose {}'s {table}.", name(who)),
    }
}
