//! Commands, the only input to a game. The mouse, the keyboard, the computer and scripts all send them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::campaign_command::CampaignCommand;
use super::dm_command::{Amendment, DmCommand};
use crate::content::{PowerId, Rest, ShoveKind, Tag};
use crate::engine::state::{Id, Readied};
use crate::grid::{Feet, Square};

/// A person's answer to a question.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Answer {
    /// The index of the chosen option, from 0.
    Option(usize),
    /// The face rolled on each die.
    Faces(Vec<u32>),
    Square(Square),
    /// Asks the game to roll the dice itself.
    Roll,
    /// Gives a d20 roll advantage or, with `false`, disadvantage. The question is then asked again.
    Edge(bool),
    /// Adds dice to a d20 roll or to damage or, with `false`, takes them from a d20 roll. The question is then asked again.
    MoreDice(crate::content::Dice, bool),
}

/// A request to the game from a player, the computer, a script or the DM.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Command {
    /// Moves through each square of `path`. If `height` is set, the creature flies and ends at that height.
    Move {
        by: Id,
        path: Vec<Square>,
        height: Option<Feet>,
    },
    Jump {
        by: Id,
        to: Square,
    },
    /// Climbs up or down to a neighbouring square, or as far towards it as the creature's movement allows.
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
    /// Attacks a creature. `with` is the index of the attack in the stat block.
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
    /// Tries to escape a grapple, a net or a web.
    Escape {
        by: Id,
    },
    /// Releases every creature that this one is grappling.
    LetGo {
        by: Id,
    },
    Hide {
        by: Id,
    },
    /// Takes the Ready action. The creature's player is asked for the trigger.
    Ready {
        by: Id,
        with: Readied,
    },
    Shove {
        by: Id,
        target: Id,
        way: ShoveKind,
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
    /// Uses a spell, a feature or an item. A `slot` of `None` spends the lowest usable slot, and 0 casts from
    /// an item.
    Use {
        by: Id,
        power: PowerId,
        target: Target,
        slot: Option<u8>,
    },
    /// Interacts with a door, a chest or a trap.
    Handle {
        by: Id,
        thing: Id,
        how: Interaction,
    },
    Search {
        by: Id,
    },
    /// Takes an action that a house rule offers.
    Special {
        by: Id,
        action: Tag,
        #[serde(default)]
        target: Option<Id>,
    },
    /// Rolls a creature's initiative in advance, for its next fight.
    RollInitiative {
        by: Id,
    },
    /// Gives, drops, takes or otherwise handles an item.
    Item {
        by: Id,
        item: Id,
        deed: ItemAction,
    },
    /// Rests with the plan that the computer would choose.
    Rest(Rest),
    RestBy(RestPlan),
    /// A command that a party gives between dungeons.
    Campaign(CampaignCommand),
    EndTurn,
    /// Gives up the delve or, in a campaign, leaves the dungeon or the battlefield.
    Retreat,
    /// Answers the open question.
    Answer(Answer),
    Dm(DmCommand),
    /// Changes the result in a journal entry, and undoes every later command.
    Amend {
        entry: usize,
        to: Amendment,
    },
}

impl Command {
    /// Creates a move that stays on the ground, or at the creature's current height.
    pub fn walk(by: Id, path: Vec<Square>) -> Command {
        Command::Move { by, path, height: None }
    }

    /// Creates an attack with no declarations.
    pub fn attack(by: Id, target: Id, with: usize) -> Command {
        Command::Attack { by, target, with, declared: Vec::new() }
    }

    /// Wraps the command in a DM override, so that it runs although the rules refuse it.
    pub fn overruled(self) -> Command {
        Command::Dm(DmCommand::Overrule(self.into()))
    }

    /// Returns the creature that performs the command, if there is one.
    pub fn actor(&self) -> Option<Id> {
        match *self {
            Self::Move { by, .. }
            | Self::Jump { by, .. }
            | Self::Climb { by, .. }
            | Self::Stand { by }
            | Self::DropProne { by }
            | Self::Attack { by, .. }
            | Self::AttackObject { by, .. }
            | Self::Shove { by, .. }
            | Self::Dash { by }
            | Self::Disengage { by }
            | Self::Dodge { by }
            | Self::Help { by, .. }
            | Self::Stabilise { by, .. }
            | Self::Use { by, .. }
            | Self::Handle { by, .. }
            | Self::Search { by }
            | Self::Escape { by }
            | Self::LetGo { by }
            | Self::Hide { by }
            | Self::Ready { by, .. }
            | Self::Item { by, .. }
            | Self::Special { by, .. } => Some(by),
            Self::RollInitiative { .. }
            | Self::Rest(_)
            | Self::RestBy(_)
            | Self::Campaign(_)
            | Self::EndTurn
            | Self::Retreat
            | Self::Answer(_)
            | Self::Dm(_)
            | Self::Amend { .. } => None,
        }
    }
}

/// The target of a power.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Target {
    #[default]
    Myself,
    Creatures(Vec<Id>),
    Square(Square),
    /// The centre square of a wall that is cast as a ring.
    Ring(Square),
}

/// An interaction with a door, a chest or a trap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Interaction {
    Open,
    Close,
    Pick,
    Force,
    Smash,
    Disarm,
}

/// An action taken with an item.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ItemAction {
    Give(Id),
    Drop,
    /// Takes the item from the floor or from a dead creature.
    Take,
    Stow,
    Ready,
    /// Takes an item action that a house rule offers.
    Special(Tag),
}

/// An assignment of a healer, and perhaps a helper, to a patient during a rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Care {
    pub healer: Id,
    pub patient: Id,
    pub helper: Option<Id>,
}

/// The party's choices for a rest.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RestPlan {
    pub kind: Rest,
    /// The most hit dice that each hero spends. An unlisted hero spends them until one would be wasted.
    pub hit_dice: BTreeMap<Id, u8>,
    pub care: Vec<Care>,
}
