//! A game's only input: the commands that a player, the computer or a script sends, and why they may be
//! refused.

mod campaign_command;
mod command;
mod dm_command;
pub mod refusal;

pub use campaign_command::CampaignCommand;
pub use command::{Answer, Care, Command, Interaction, ItemAction, RestPlan, Target};
pub use dm_command::{Amendment, DmCommand, Stat};
pub use refusal::{Refusal, Verdict};
