//! The actions, declarations and resource pools that house rules offer a player.

use serde::Serialize;

use crate::content::{Cost, Tag};
use crate::engine::commands::{Command, Verdict};
use crate::engine::state::Id;

impl Command {
    /// Creates the command that takes an offered action.
    pub fn taking(by: Id, offer: &Offer) -> Command {
        Command::Special { by, action: offer.id.clone(), target: offer.target }
    }
}

/// An action that a rule offers. The action bar shows it and computer players evaluate it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offer {
    pub id: Tag,
    pub name: &'static str,
    pub text: &'static str,
    /// The preferred keyboard shortcut.
    pub key: Option<char>,
    pub verdict: Verdict,
    /// The action's target. A targeted action is offered once for each possible target.
    pub target: Option<Id>,
    /// The line that a preview shows for the action, such as its odds.
    pub odds: String,
    pub cost: Cost,
    /// The action's estimated value in hit points. The computer takes it only if this is above 0.
    pub worth: i32,
}

impl Offer {
    /// Creates an offer with no target and no cost, which the computer ignores.
    pub fn new(id: Tag, name: &'static str, text: &'static str, verdict: Verdict) -> Offer {
        Offer {
            id,
            name,
            text,
            key: None,
            verdict,
            target: None,
            odds: String::new(),
            cost: Cost::Free,
            worth: 0,
        }
    }
}

/// An option that an attacker may declare before the roll, such as a called shot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Declaration {
    pub id: Tag,
    pub name: &'static str,
    pub text: String,
    pub verdict: Verdict,
}

/// A resource that a creature has a number of and spends.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Pool {
    pub id: Tag,
    pub name: String,
    pub left: i32,
    pub most: Option<i32>,
    pub text: String,
}

/// A house rule's effect that the DM, or an `Outcome::Rule`, can trigger.
#[derive(Clone, Debug, Serialize)]
pub struct DmAction {
    pub id: Tag,
    pub name: &'static str,
    pub text: &'static str,
}
