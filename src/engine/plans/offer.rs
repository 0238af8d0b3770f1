//! The actions, declarations and pools that the rules put before a player.

use serde::Serialize;

use crate::content::{Cost, Tag};
use crate::engine::commands::{Command, Verdict};
use crate::engine::state::Id;

impl Command {
    /// The command that takes up a rule's offer.
    pub fn taking(by: Id, offer: &Offer) -> Command {
        Command::Special { by, action: offer.id.clone(), target: offer.target }
    }
}

/// An action that a rule offers. The action bar shows it and the computer's players weigh it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offer {
    pub id: Tag,
    pub name: &'static str,
    pub text: &'static str,
    /// The letter that it would like as its key.
    pub key: Option<char>,
    pub verdict: Verdict,
    /// An action that is aimed at a creature is offered once for each.
    pub target: Option<Id>,
    /// What a preview says of it.
    pub odds: String,
    pub cost: Cost,
    /// What it is worth in hit points. The computer takes only what is worth more than 0.
    pub worth: i32,
}

impl Offer {
    /// One with no target, which costs nothing and which the computer passes over.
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

/// Something that an attacker may say before the roll, such as a called shot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Declaration {
    pub id: Tag,
    pub name: &'static str,
    pub text: String,
    pub verdict: Verdict,
}

/// Something that a creature has a number of, and spends.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Pool {
    pub id: Tag,
    pub name: String,
    pub left: i32,
    pub most: Option<i32>,
    pub text: String,
}

/// Something of a rule's that the DM, or an `Outcome::Rule`, can set off.
#[derive(Clone, Debug, Serialize)]
pub struct DmAction {
    pub id: Tag,
    pub name: &'static str,
    pub text: &'static str,
}
