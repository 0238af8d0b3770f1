//! What a button stands for. A page is sent only the button's number.

use super::choices::{Aimed, Dialog};
use super::invitation::Setting;
use crate::client::{ClickPlan, Selection};
use crate::engine::commands::{Command, RestPlan};
use crate::engine::state::{Id, Seat};

/// A change to the game.
#[derive(Clone)]
pub enum Deed {
    Plan(Box<ClickPlan>),
    Undo,
}

impl From<ClickPlan> for Deed {
    fn from(plan: ClickPlan) -> Deed {
        Deed::Plan(plan.into())
    }
}

impl From<Command> for Deed {
    fn from(command: Command) -> Deed {
        ClickPlan::single(command).into()
    }
}

impl Deed {
    /// Returns the deed's one command, if it is no more than that.
    pub fn command(&self) -> Option<&Command> {
        match self {
            Deed::Plan(plan) if plan.march.is_none() && plan.commands.len() == 1 => plan.commands.first(),
            _ => None,
        }
    }
}

/// Something that only the host may do. A player is named by its hero.
#[derive(Clone, Copy)]
pub enum Management {
    /// Gives a player another hero. If that one has a player, the two change places.
    Move(Id, Id),
    Remove(Id),
    Switch(Setting),
    /// Has the heroes roll real dice, or stops that.
    SwitchRealDice,
    /// Allows the proposal at an index, whoever has yet to agree, or refuses it.
    Decide(usize, bool),
}

#[derive(Clone)]
pub enum Intent {
    /// Picks a free hero, under the name that is typed.
    Take(Id),
    /// Comes back to the seat that another tab has open.
    Resume(String),
    Leave,
    Select(Selection),
    Aim(Option<Aimed>),
    Open(Option<Dialog>),
    /// Does something, or proposes it if it needs others to agree. The words say what it is.
    Do(String, Deed),
    /// Hears of a random dungeon, which is made only when this is pressed.
    Rumour,
    /// Answers with the dice that are typed.
    Dice,
    /// Proposes a rest, or changes the plan of the one that is proposed.
    PlanRest(RestPlan),
    /// Agrees to the proposal at an index, or turns it down.
    Reply(usize, bool),
    GoAlong(bool),
    /// Pauses the computer's move, or lets it go on.
    Pause,
    HandOver(Id, Seat),
    PutNotesAway,
    Manage(Management),
    /// Sends the text that is typed to a hero's player.
    SendNote(Id),
}
