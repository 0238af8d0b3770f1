//! What a player has picked on a phone and not yet done. It is no part of the game.

use crate::client::{AimChoice, Pointing, Selection};
use crate::content::{Advance, PowerId, SiteId};
use crate::engine::state::Id;

/// What a first tap has picked, for a second to carry out.
#[derive(Clone, PartialEq)]
pub enum Aimed {
    /// A point of the board, and what was there.
    Point([f32; 2], Pointing),
    /// An action that needs no target, by its name.
    Action(String),
    Hint,
    /// The end of a turn that has not been used.
    EndTurn,
}

/// A form that covers the page.
#[derive(Clone, PartialEq)]
pub enum Dialog {
    LevelUp(Box<Advance>),
    Prepare(Vec<PowerId>),
    AimedStrike(AimChoice),
    Road(SiteId),
    Market,
}

/// The identity of a turn, as the party knows it: the round, whose it is, and the name of the time between fights.
pub type TurnKey = (Option<u32>, Option<Id>, String);

#[derive(Clone)]
pub struct Choices {
    pub selection: Selection,
    pub aimed: Option<Aimed>,
    pub dialog: Option<Dialog>,
    /// Why the last press did nothing.
    pub notice: Option<String>,
    /// The turn that the choices were made in.
    pub turn: TurnKey,
}

impl Choices {
    pub fn new() -> Choices {
        let (creature, tool, declared, page, aimed, dialog, notice, turn) = Default::default();
        Choices {
            selection: Selection { creature, tool, declared, page, party_follows: false },
            aimed,
            dialog,
            notice,
            turn,
        }
    }

    /// Stops aiming.
    pub fn put_down(&mut self) {
        self.selection.put_down();
        self.aimed = None;
    }
}
