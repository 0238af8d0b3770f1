//! Which dialog is open, and what has been entered in it so far.

use std::path::PathBuf;

use bevy::prelude::*;

use crate::client::{AimChoice, CompendiumTopic};
use crate::content::{Advance, ItemId, PowerId, SiteId};
use crate::engine::commands::RestPlan;
use crate::engine::state::{Id, Seconds};

/// The dialog that is open. The game is paused while one is.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq)]
pub enum Dialog {
    #[default]
    None,
    Menu,
    Help,
    Settings,
    /// A creature's character sheet, open at a tab.
    Sheet(Id, SheetTab),
    /// The dialog in which a hero prepares spells, with those picked so far.
    Prepare(Id, Vec<PowerId>),
    /// The level that the DM is giving a hero, with the choices so far.
    LevelUp(Id, Box<Advance>),
    /// The compendium, open at a topic and an entry.
    Compendium(CompendiumTopic, usize),
    /// The aimed strike dialog.
    Aim(AimChoice),
    Rest(RestDialog),
    /// A dialog of a campaign's camp or town.
    Campaign(CampaignDialog),
    /// The save dialog, with the name typed so far.
    Save(String),
    /// The load dialog, with the path typed so far.
    Load(String),
    /// The confirmation before a save is deleted.
    Delete(PathBuf),
    /// The DM's dialog for changing the result in a journal entry, with the number typed so far, if any.
    Amend(usize, Option<String>),
    Rules,
    DmKeys,
    /// The standing answers to offers and reactions.
    Habits,
    /// The addresses for phones and TVs, and who has joined. The game goes on behind it.
    Invite,
}

impl Dialog {
    /// Whether the game waits while the dialog is open.
    pub fn pauses(&self) -> bool {
        !matches!(self, Dialog::None | Dialog::Invite)
    }
    /// Returns the dialog for a creature's character sheet, at its first tab.
    pub fn sheet(who: Id) -> Dialog {
        Dialog::Sheet(who, SheetTab::Stats)
    }
}

/// A tab of the character sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SheetTab {
    Stats,
    Wounds,
    Gear,
}

/// The state of the rest dialog, for a rest that is being planned or has been taken.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RestDialog {
    pub plan: RestPlan,
    /// The index of the first journal entry that the dialog shows.
    pub since: Option<usize>,
    /// When the rest began, once it has.
    pub began: Option<Seconds>,
}

impl RestDialog {
    pub fn new(plan: RestPlan) -> RestDialog {
        RestDialog { plan, since: None, began: None }
    }
}

/// A dialog of a campaign's camp or town.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CampaignDialog {
    /// The market, with the buyer and the item being looked at.
    Market(Id, Option<ItemId>),
    Healers,
    /// The town's people, with the index of the one being talked to.
    People(usize),
    /// A hero's level-up, with the choices so far.
    LevelUp(Id, Box<Advance>),
    /// The dialog for travelling to a neighbouring site.
    Road(SiteId),
}
