//! Counts of what has happened, for reports.

use std::collections::BTreeMap;

use bevy::prelude::Resource;

use crate::content::RuleId;
use crate::content::Tag;

/// How many fights there have been, in the [`Statistics`].
pub const FIGHTS: Tag = Tag::of("fights");

/// How many heroes have been buried, in the [`Statistics`].
pub const BURIED: crate::content::Tag = crate::content::Tag::of("buried");

/// How often things have happened, for reports.
#[derive(Resource, Clone, Debug, Default)]
pub struct Statistics(pub(in crate::engine) BTreeMap<Tag, u32>);

impl Statistics {
    /// The levels of the spells that heroes have paid for.
    pub const SPELL_LEVELS: Tag = Tag::of("spell-levels");
    /// The heroes' uses of whatever a rest gives back.
    pub const USES: Tag = Tag::of("uses");
    /// The items that heroes have used up.
    pub const ITEMS: Tag = Tag::of("items");
    /// The hit dice that heroes have spent.
    pub const HIT_DICE: Tag = Tag::of("hit-dice");

    /// Counts one more.
    pub fn add(&mut self, what: Tag) {
        self.add_up(what, 1);
    }

    /// Counts one firing of a house rule. Only a rule that leaves no mark in the journal has to.
    pub fn count_rule(&mut self, rule: &RuleId) {
        self.add(rule.clone().into());
    }

    /// Counts several more.
    pub fn add_up(&mut self, what: Tag, more: u32) {
        let count = self.0.entry(what).or_default();
        *count = count.saturating_add(more);
    }

    /// The count so far.
    pub fn of(&self, what: &Tag) -> u32 {
        self.0.get(what).copied().unwrap_or(0)
    }
}
