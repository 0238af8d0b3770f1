//! Spells, features and the uses of items: all one kind of data.

use serde::{Deserialize, Serialize};

use super::{Ability, ConditionId, CreatureKind, DamageKind, Dice, PowerId};
use crate::grid::{Feet, Shape};

/// What using something takes out of a turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cost {
    #[default]
    Action,
    BonusAction,
    /// A power with this cost is offered when an attack hits its owner.
    Reaction,
    Free,
}

/// A short rest or a long one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Rest {
    Short,
    Long,
}

/// Whom a power is meant for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Targets {
    #[default]
    Enemies,
    Allies,
    /// Friend and foe alike.
    Anyone,
}

/// What a power is pointed at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Aim {
    #[default]
    Myself,
    /// Up to this many different creatures.
    Creatures(u8),
    /// This many missiles, at one creature or several.
    Missiles(u8),
    Area(Shape),
    /// An empty square that the user can see.
    Square,
}

/// The roll that decides whether a power takes hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Resolve {
    #[default]
    Always,
    /// A spell attack: in melee at a range of 5 ft, and otherwise ranged.
    Attack,
    /// A successful save avoids all of it.
    Save(Ability),
    /// A successful save halves the damage and avoids the rest.
    SaveForHalf(Ability),
    /// These dice are hit points, spent on the weakest creatures first.
    HitPointPool(u8, u8),
}

/// How long a condition lasts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Duration {
    /// Until something ends it.
    #[default]
    Lasting,
    Minutes(u16),
    /// This long, with a new save at the end of each of the victim's turns.
    MinutesOrSave(u16),
    /// Until the user's next turn starts.
    UsersNextTurn,
    /// Until the user's next turn ends.
    ThroughUsersNextTurn,
    /// Until the victim's next turn ends.
    ThroughNextTurn,
    LongRest,
}

/// One thing that a power, a trap or an event does to a creature.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    Damage(Dice, DamageKind),
    Heal(Dice),
    /// These dice and the user's spellcasting modifier.
    HealWithAbility(Dice),
    /// This many hit points, shared among the worst hurt, up to half their maximum.
    ShareHealing(u16),
    Apply(ConditionId, Duration),
    Cure(ConditionId),
    /// Straight away from the user.
    Push(Feet),
    Exhaust,
    Stabilise,
    ExtraAction,
    /// The user appears in the square aimed at.
    Teleport,
}

/// A spell, a feature, or what an item does.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PowerDef {
    pub id: PowerId,
    pub name: String,
    pub text: String,
    pub cost: Cost,
    /// A spell's level, 0 for a cantrip. Features and items have none.
    pub spell: Option<u8>,
    /// How often it can be used between rests.
    pub uses: Option<(u8, Rest)>,
    /// The power whose uses it draws on, if not its own.
    pub shares: Option<PowerId>,
    pub range: Feet,
    pub aim: Aim,
    pub targets: Targets,
    /// With any kind listed, it affects no others.
    pub only: Vec<CreatureKind>,
    /// Kinds that it does not affect.
    pub never: Vec<CreatureKind>,
    pub resolve: Resolve,
    pub outcomes: Vec<Outcome>,
    /// Added to its damage, healing or pool for each slot level above its own. With none, each
    /// level adds a creature or a missile.
    pub higher: Option<Dice>,
    pub concentration: bool,
    /// It is a blast.
    pub explosive: bool,
}
