//! Plans: rolls and actions that are about to happen, as data. Hooks modify them, previews show them and the
//! rules carry them out.

pub mod attack_plan;
pub mod d20_test;
mod damage;
mod jump_plan;
mod offer;
mod other_dice;
mod power_use;
mod preview;

pub use attack_plan::{AttackOccasion, AttackPlan, WeaponAttack};
pub use d20_test::{D20Kind, D20Test};
pub use damage::{Damage, DamageSource};
pub use jump_plan::JumpPlan;
pub use offer::{Declaration, DmAction, Offer, Pool};
pub use other_dice::OtherDice;
pub use power_use::PowerUse;
pub use preview::{BoardMark, Preview};
