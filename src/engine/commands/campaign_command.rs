//! The commands that a party gives between dungeons.

use serde::{Deserialize, Serialize};

use crate::content::{Advance, HeroDef, ItemId, Level, PowerId, Role, SiteId, Tag};
use crate::engine::state::Id;

/// A command that a party gives between dungeons.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CampaignCommand {
    /// Travels along the route to a neighbouring site.
    Travel(SiteId),
    /// Enters the dungeon that the party is camped at.
    Enter,
    Role(Id, Role),
    Buy(Id, ItemId),
    Sell {
        by: Id,
        item: Id,
    },
    Rations(u16),
    /// Pays for a spell to be cast on a hero.
    Heal(Id, PowerId),
    /// Buries a hero and recruits a replacement.
    Replace(Id, Box<HeroDef>),
    /// Levels up a hero with the given choices.
    Rise(Id, Box<Advance>),
    /// Has a hero prepare these spells. The game picks any more that there is room for.
    Prepare(Id, Vec<PowerId>),
    /// Adds a rumoured dungeon that is not part of the campaign's story.
    Rumour(Box<Level>),
    TakeJob(Tag),
    /// Collects the reward for a job that is done.
    FinishJob(Tag),
    /// Goes down to this floor of an endless campaign.
    Descend(Box<Level>),
}

impl CampaignCommand {
    /// Whether the command is one that a player gives several of in a row, from one form.
    pub fn is_one_of_many(&self) -> bool {
        matches!(self, Self::Buy(..) | Self::Sell { .. } | Self::Rations(_) | Self::Role(..))
    }
}
