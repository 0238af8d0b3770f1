//! The stored state that every creature has.

use super::budget::TurnBudget;
use super::conditions::Conditions;
use super::creature_parts::{Gear, Health, Identity, Offstage, Position, Sighting, Spent, StatBlock};
use super::id::Id;
use super::status::Status;

/// All the state of one creature, apart from the components that only some creatures have.
#[derive(Clone)]
pub struct CreatureState {
    pub id: Id,
    pub identity: Identity,
    pub stat_block: StatBlock,
    pub position: Position,
    pub health: Health,
    pub sighting: Sighting,
    pub budget: TurnBudget,
    pub conditions: Conditions,
    pub spent: Spent,
    pub gear: Gear,
    /// The creature that summoned this one.
    pub summoner: Option<Id>,
    /// The creature's waiting state, if it is off the board.
    pub offstage: Option<Offstage>,
    /// Whether the creature has been taken out of the game. The journal can still name it.
    pub is_removed: bool,
    /// The status derived from the other fields. A snapshot omits it, and restoring recomputes it.
    pub(in crate::engine) status: Status,
}

impl CreatureState {
    /// Creates a creature on the board, with no gear and no conditions.
    pub fn new(id: Id, identity: Identity, stat_block: StatBlock, position: Position) -> CreatureState {
        let health = Health { hp: stat_block.0.hp.into(), ..Health::default() };
        let (sighting, budget, conditions, spent, gear, summoner, offstage, is_removed, status) =
            Default::default();
        CreatureState {
            id,
            identity,
            stat_block,
            position,
            health,
            sighting,
            budget,
            conditions,
            spent,
            gear,
            summoner,
            offstage,
            is_removed,
            status,
        }
    }

    /// Returns a copy of the creature with an empty [`Status`].
    pub fn without_status(&self) -> CreatureState {
        CreatureState {
            identity: self.identity.clone(),
            stat_block: self.stat_block.clone(),
            budget: self.budget.clone(),
            conditions: self.conditions.clone(),
            spent: self.spent.clone(),
            gear: self.gear.clone(),
            status: Status::default(),
            ..*self
        }
    }

    /// Whether the creature is alive and on the board.
    pub fn is_present(&self) -> bool {
        !self.is_removed && self.offstage.is_none() && !self.status.is_dead
    }
}

/// A field of [`CreatureState`], which [`WorldExt::edit`](super::WorldExt::edit) finds by its type.
pub trait CreaturePart {
    /// Whether a change to this part can affect creatures' positions or visibility.
    const AFFECTS_SIGHT: bool;

    /// Returns this part of a creature's state.
    fn of(creature: &mut CreatureState) -> &mut Self;
}

macro_rules! creature_parts {
    ($($field:ident: $part:ty, affects_sight: $affects_sight:literal;)*) => {$(
        impl CreaturePart for $part {
            const AFFECTS_SIGHT: bool = $affects_sight;

            fn of(creature: &mut CreatureState) -> &mut Self {
                &mut creature.$field
            }
        }
    )*};
}

// A stat block, conditions and gear affect sight through the `Status`, which is set after each of them.
creature_parts! {
    identity: Identity, affects_sight: true;
    position: Position, affects_sight: true;
    health: Health, affects_sight: true;
    sighting: Sighting, affects_sight: true;
    stat_block: StatBlock, affects_sight: false;
    budget: TurnBudget, affects_sight: false;
    conditions: Conditions, affects_sight: false;
    spent: Spent, affects_sight: false;
    gear: Gear, affects_sight: false;
}
