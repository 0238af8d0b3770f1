//! The one way into a game: what a player, the computer or a script can ask for, and why it may be refused.

mod campaign_command;
mod command;
mod dm_command;
pub mod refusal;

pub use campaign_command::CampaignCommand;
pub use command::{Answer, Care, Command, Interaction, ItemAction, RestPlan, Target};
pub use dm_command::{Amendment, DmCommand};
pub use refusal::{Refusal, Verdict};
