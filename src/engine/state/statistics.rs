//! Counts of what has happened, for reports.

use std::collections::BTreeMap;

use bevy::prelude::Resource;

use super::Id;
use crate::content::{RuleId, Tag};

/// The [`Statistics`] key for the number of fights.
pub const FIGHTS: Tag = Tag::of("fights");

/// The [`Statistics`] key for the number of heroes buried.
pub const BURIED: crate::content::Tag = crate::content::Tag::of("buried");

/// Counts of what has happened in a game, by key, for reports.
#[derive(Resource, Clone, Debug, Default)]
pub struct Statistics(pub(in crate::engine) BTreeMap<Tag, u32>);

impl Statistics {
    /// The key for the total levels of the spells that heroes have paid for.
    pub const SPELL_LEVELS: Tag = Tag::of("spell-levels");
    /// The key for the heroes' uses of powers that a rest restores.
    pub const USES: Tag = Tag::of("uses");
    /// The key for the number of items that heroes have used up.
    pub const ITEMS: Tag = Tag::of("items");
    /// The key for the number of hit dice that heroes have spent.
    pub const HIT_DICE: Tag = Tag::of("hit-dice");

    /// Adds 1 to a count.
    pub fn add(&mut self, what: Tag) {
        self.add_count(what, 1);
    }

    /// Counts one application of a house rule. Needed only by a rule that writes nothing in the journal.
    pub fn count_rule(&mut self, rule: &RuleId) {
        self.add(rule.clone().into());
    }

    /// Adds `more` to a count.
    pub fn add_count(&mut self, what: Tag, more: u32) {
        let count = self.0.entry(what).or_default();
        *count = count.saturating_add(more);
    }

    /// Returns the count for a key.
    pub fn of(&self, what: &Tag) -> u32 {
        self.0.get(what).copied().unwrap_or(0)
    }
}

/// Whether a lone fight is to be followed by another. Only a game that is being measured has it.
#[derive(Resource)]
pub struct MoreFights(pub bool);

/// The damage that each creature has dealt to the other side. Only a game that is being measured keeps it.
#[derive(Resource, Default)]
pub struct DamageDealt(pub BTreeMap<Id, i64>);
