//! Which dialog is open, and what has been entered in it so far.

use std::path::PathBuf;

use bevy::prelude::*;

use crate::client::AimChoice;
use crate::content::{Advance, ItemId, SiteId};
use crate::engine::commands::RestPlan;
use crate::engine::state::{Id, Seconds};

/// The dialog that is open. The game waits meanwhile.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq)]
pub enum Dialog {
    #[default]
    None,
    Menu,
    Help,
    Settings,
    Sheet(Id, SheetTab),
    Aim(AimChoice),
    Rest(RestDialog),
    /// Some business in a campaign's camp or town.
    Campaign(CampaignDialog),
    /// With the name that has been typed.
    Save(String),
    /// With the path that has been typed.
    Load(String),
    /// Asks before a save is deleted.
    Delete(PathBuf),
    /// The DM changes the result in an entry of the journal, and may have typed a figure.
    Amend(usize, Option<String>),
    Rules,
    DmKeys,
    Habits,
}

impl Dialog {
    /// A creature's sheet, at its first page.
    pub fn sheet(who: Id) -> Dialog {
        Dialog::Sheet(who, SheetTab::Figures)
    }
}

/// A page of the sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SheetTab {
    Figures,
    Wounds,
    Gear,
}

/// A rest that is being planned, or has been taken.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RestDialog {
    pub plan: RestPlan,
    /// The entry of the journal from which the dialog shows what happens.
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
    /// The market for a buyer, with the item that is being looked at.
    Market(Id, Option<ItemId>),
    Healers,
    /// A hero's next level, with the choices so far.
    LevelUp(Id, Advance),
    /// Setting out for a neighbouring place.
    Road(SiteId),
}
