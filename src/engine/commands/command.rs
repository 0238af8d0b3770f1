//! The one way in: mouse, keyboard, computer and script all send these.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::campaign_command::CampaignCommand;
use super::dm_command::{Amendment, DmCommand};
use crate::content::{PowerId, Rest, ShoveWay, Tag};
use crate::engine::state::{Id, Readied};
use crate::grid::{Feet, Square};

/// What a person says to a question.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Answer {
    /// Counting from 0.
    Option(usize),
    /// One for each die.
    Faces(Vec<u32>),
    Square(Square),
    /// The game is to roll these dice itself.
    Roll,
}

/// Something that somebody wants done.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Command {
    /// Goes through each square in turn. With a `height` it flies, and ends at that height.
    Move {
        by: Id,
        path: Vec<Square>,
        height: Option<Feet>,
    },
    Jump {
        by: Id,
        to: Square,
    },
    /// Climbs up or down to a neighbouring square, or as far that way as its movement goes.
    Climb {
        by: Id,
        to: Square,
    },
    Stand {
        by: Id,
    },
    DropProne {
        by: Id,
    },
    /// `with` counts from the first attack of the stat block.
    Attack {
        by: Id,
        target: Id,
        with: usize,
        #[serde(default)]
        declared: Vec<Tag>,
    },
    /// Attacks the web, the net or the conjured wall in a square.
    AttackObject {
        by: Id,
        at: Square,
        with: usize,
    },
    /// Tries to get out of a grapple, a net or a web.
    Escape {
        by: Id,
    },
    /// Ends its grapples.
    LetGo {
        by: Id,
    },
    Hide {
        by: Id,
    },
    /// Holds something until a trigger, which its player is asked for.
    Ready {
        by: Id,
        with: Readied,
    },
    Shove {
        by: Id,
        target: Id,
        way: ShoveWay,
    },
    Dash {
        by: Id,
    },
    Disengage {
        by: Id,
    },
    Dodge {
        by: Id,
    },
    /// Distracts an enemy, helps an ally's next check, or shakes a sleeper awake.
    Help {
        by: Id,
        target: Id,
    },
    Stabilise {
        by: Id,
        target: Id,
    },
    /// A spell, a feature or an item. With no `slot`, a spell takes the lowest that serves; with 0, it is cast from an item.
    Use {
        by: Id,
        power: PowerId,
        target: Target,
        slot: Option<u8>,
    },
    /// Deals with a door, a chest or a trap.
    Handle {
        by: Id,
        thing: Id,
        how: Interaction,
    },
    Search {
        by: Id,
    },
    /// An action that a house rule offers.
    Special {
        by: Id,
        action: Tag,
        #[serde(default)]
        target: Option<Id>,
    },
    /// Rolls a creature's initiative now, for its next fight.
    RollInitiative {
        by: Id,
    },
    /// Does something with an item.
    Item {
        by: Id,
        item: Id,
        deed: ItemAction,
    },
    /// A rest with the orders that the computer would give.
    Rest(Rest),
    RestBy(RestPlan),
    /// Something that a party does between dungeons.
    Campaign(CampaignCommand),
    EndTurn,
    /// Gives up the delve or, in a campaign, leaves the dungeon or the battlefield.
    Retreat,
    /// Answers the open question.
    Answer(Answer),
    Dm(DmCommand),
    /// Changes the result in an entry of the journal. Every later command is taken back.
    Amend {
        entry: usize,
        to: Amendment,
    },
}

impl Command {
    /// A move that stays on the ground, or at its height.
    pub fn walk(by: Id, path: Vec<Square>) -> Command {
        Command::Move { by, path, height: None }
    }

    /// An attack with nothing declared.
    pub fn attack(by: Id, target: Id, with: usize) -> Command {
        Command::Attack { by, target, with, declared: Vec::new() }
    }

    /// The same command, as the DM orders it although the rules refuse.
    pub fn overruled(self) -> Command {
        Command::Dm(DmCommand::Overrule(self.into()))
    }

    /// The creature that does it, if one does.
    pub fn actor(&self) -> Option<Id> {
        use Command::*;
        match *self {
            Move { by, .. }
            | Jump { by, .. }
            | Climb { by, .. }
            | Stand { by }
            | DropProne { by }
            | Attack { by, .. }
            | AttackObject { by, .. }
            | Shove { by, .. }
            | Dash { by }
            | Disengage { by }
            | Dodge { by }
            | Help { by, .. }
            | Stabilise { by, .. }
            | Use { by, .. }
            | Handle { by, .. }
            | Search { by }
            | Escape { by }
            | LetGo { by }
            | Hide { by }
            | Ready { by, .. }
            | Item { by, .. }
            | Special { by, .. } => Some(by),
            RollInitiative { .. }
            | Rest(_)
            | RestBy(_)
            | Campaign(_)
            | EndTurn
            | Retreat
            | Answer(_)
            | Dm(_)
            | Amend { .. } => None,
        }
    }
}

/// What a power is aimed at.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Target {
    #[default]
    Myself,
    Creatures(Vec<Id>),
    Square(Square),
    /// A square, round which a wall is cast as a ring.
    Ring(Square),
}

/// What is done to a door, a chest or a trap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Interaction {
    Open,
    Close,
    Pick,
    Force,
    Smash,
    Disarm,
}

/// What is done with an item.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ItemAction {
    Give(Id),
    Drop,
    /// From the floor, or from the dead.
    Take,
    Stow,
    Ready,
    /// Whatever a house rule offers.
    Special(Tag),
}

/// Who tends a patient.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Care {
    pub healer: Id,
    pub patient: Id,
    pub helper: Option<Id>,
}

/// The orders for a rest.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RestPlan {
    pub kind: Rest,
    /// The most that each hero spends. One who is not listed spends them while they would not be wasted.
    pub hit_dice: BTreeMap<Id, u8>,
    pub care: Vec<Care>,
}
