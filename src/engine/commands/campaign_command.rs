//! What a party does between dungeons.

use serde::{Deserialize, Serialize};

use crate::content::{Advance, HeroDef, ItemId, Level, PowerId, Role, SiteId};
use crate::engine::state::Id;

/// Something that a party does between dungeons.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CampaignCommand {
    /// Takes the route to a neighbouring place.
    Travel(SiteId),
    /// Goes into the dungeon that it is camped at.
    Enter,
    Role(Id, Role),
    Buy(Id, ItemId),
    Sell {
        by: Id,
        item: Id,
    },
    Rations(u16),
    /// Pays for a spell.
    Heal(Id, PowerId),
    /// Buries a hero, and takes on another.
    Replace(Id, Box<HeroDef>),
    /// Takes a hero up a level, with these choices.
    Rise(Id, Advance),
    /// Hears of a dungeon that is no part of the story.
    Rumour(Box<Level>),
}
