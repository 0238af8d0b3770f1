//! Panels and forms that more than one screen shows.

pub mod bestiary;
pub mod compendium;
pub mod draft_dialog;
pub mod edges;
pub mod file_picker;
pub mod forms;
pub mod hover_card;
pub mod importing;
pub mod item_card;
pub mod key_page;
pub mod level_up_form;
pub mod log;
pub mod pick;
pub mod recipe_form;
pub mod region_map;
pub mod rule_switches;

mod why_not;

pub mod summary;
