//! The computer's move for a creature that a person plays: a DM's suggestion, or a player's hint.

use std::collections::BTreeSet;

use serde::Serialize;

use super::{ClickPlan, Client};
use crate::ai;
use crate::content::ShoveKind;
use crate::content::words::capitalised;
use crate::engine::commands::{Command, Target};
use crate::engine::plans::BoardMark;
use crate::engine::state::{Id, WorldExt};

/// What the computer would do with a creature that a person plays.
#[derive(Clone, Debug, Serialize)]
pub struct Suggestion {
    pub who: Id,
    pub is_hero: bool,
    pub summary: String,
    /// Why the computer would do it, in a sentence or two.
    pub reason: String,
    pub plan: ClickPlan,
}

/// Returns the creatures that a command is aimed at by name.
fn targets_of(command: &Command) -> &[Id] {
    match command {
        Command::Attack { target, .. }
        | Command::Shove { target, .. }
        | Command::Help { target, .. }
        | Command::Stabilise { target, .. } => std::slice::from_ref(target),
        Command::Use { target: Target::Creatures(all), .. } => all,
        _ => &[],
    }
}

impl Client<'_> {
    /// What the computer would do for the creature whose turn it is, if a person plays it.
    pub fn suggestion(self) -> Option<Suggestion> {
        let who = self.played(self.world().fight()?.current)?;
        let (mut plan, name) =
            (ClickPlan::of(who, ai::suggestion(self.world())), |id: &Id| who.other(*id).name());
        let targets = BTreeSet::from_iter(plan.commands.last().map_or(&[][..], targets_of).iter().copied());
        plan.preview.marks.extend(targets.iter().map(|&it| BoardMark::Caught(it)));
        let summary = match plan.commands.last() {
            Some(Command::Attack { target, with, .. }) => {
                format!("{} at {}", capitalised(&who.sheet.attacks[*with].name), name(target))
            }
            Some(Command::Shove { target, way: ShoveKind::Grapple, .. }) => {
                format!("Grapple {}", name(target))
            }
            Some(Command::Shove { target, .. }) => format!("Shove {}", name(target)),
            Some(Command::Use { power, .. })
                if !targets.is_empty()
                    && let Some(def) = self.world().content().powers.get(power) =>
            {
                format!("{} on {}", def.name, Vec::from_iter(targets.iter().map(|it| &**name(it))).join(", "))
            }
            Some(Command::Ready { .. }) => "Ready an attack".into(),
            Some(Command::EndTurn) if plan.commands.len() > 1 => "Lie down, out of the way of shots".into(),
            Some(Command::EndTurn) => "End the turn".into(),
            Some(Command::Dash { .. }) => "Dash".into(),
            Some(Command::Dodge { .. }) => "Dodge".into(),
            Some(Command::Stand { .. }) => "Stand".into(),
            _ => plan.preview.headline.clone(),
        };
        Some(Suggestion {
            who: who.id,
            is_hero: who.is_hero(),
            summary,
            reason: super::reasons::of(who, &plan),
            plan,
        })
    }
}
