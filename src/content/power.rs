//! Spells, features and the uses of items: all one kind of data.

use serde::{Deserialize, Serialize};

use super::{
    Ability, Challenge, ConditionId, CreatureId, CreatureKind, DamageKind, Dice, PowerId, RuleId, Tag,
};
use crate::grid::{Feet, Shape};

/// What using something takes out of a turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cost {
    #[default]
    Action,
    BonusAction,
    Reaction,
    Free,
    /// This many legendary actions, on another creature's turn.
    Legendary(u8),
}

/// The moment at which a power is offered, and what it does about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Trigger {
    /// An attack hits its owner, and the armour class that it adds would make that a miss.
    Hit,
    /// The same, of a melee attack.
    MeleeHit,
    /// An attacker that its owner sees has hit. It halves the damage.
    HalveDamage,
    /// Its owner fails a save, and rolls again.
    RerollSave,
    /// Its owner fails a save, and succeeds instead.
    PassSave,
    /// Its owner, or an ally in range, is about to land from a fall. The faller gets its outcomes.
    Fall,
    /// An enemy in range and in sight casts a spell. It stops one up to its own level, and a higher one
    /// with a check.
    Counter,
}

/// A spell's school.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum School {
    Abjuration,
    Conjuration,
    Divination,
    Enchantment,
    Evocation,
    Illusion,
    Necromancy,
    Transmutation,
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
    /// Until the victim's present turn ends or, on another's, its next.
    ThisTurn,
    /// Until the round ends.
    ThisRound,
    /// As `ThroughNextTurn`, and marked for a house rule to prolong.
    Lingering,
    /// The same, naming a save of its own.
    LingeringAt(Ability, u8),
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
    /// Inflicts an injury.
    Injure(Box<super::InjuryDef>),
    /// Ends a condition, and any that includes it.
    Cure(ConditionId),
    /// Straight away from the user.
    Push(Feet),
    Exhaust,
    Stabilise,
    ExtraAction,
    /// The user appears in the square aimed at.
    Teleport,
    /// Hit points that no healer's gift adds to.
    Raise(u16),
    /// Ends whatever this house rule has brought on from its tables.
    Lift(RuleId),
    /// Temporary hit points.
    Bolster(Dice),
    /// The victim's maximum falls by the necrotic damage that it has just taken, until a long rest.
    Drain,
    /// The user regains this many halves of the necrotic damage that the victim has just taken.
    Siphon(u8),
    /// Gives a condition until the victim escapes with an action, against this DC or else the power's.
    Hold(ConditionId, Option<u8>),
    /// Those in the area who died within this many minutes live again, with 1 hit point.
    Revive(u16),
    /// Lifts a level of exhaustion, and whatever has drained the maximum hit points.
    Restore,
    /// Ends spells on the victim and zones round it: up to its own level, and higher ones with a check.
    Dispel,
    /// Kills a victim of this challenge or less.
    Destroy(Challenge),
    /// A creature appears in the square aimed at, and fights for the user until the fight ends.
    Summon(CreatureId),
    /// The user makes its attack of this name.
    Strike(String),
    /// Gives back spent slots, of this many levels in all.
    RecoverSlots(u8),
    /// Sets off whatever a house rule in force knows by this name.
    Rule(Tag),
}

/// When a zone brings its power's outcomes on a creature in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Touch {
    /// As the zone appears.
    Cast,
    /// The first time in a turn that the creature moves into it.
    Enter,
    TurnStart,
    TurnEnd,
}

/// What a zone is made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stuff {
    #[default]
    Air,
    /// Nobody sees into it, out of it or through it.
    Fog,
    /// The same, and `Light` ends it.
    Darkness,
    Light,
    /// A wall, in each of its squares that is empty.
    Stone,
}

/// What a power leaves on its area.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ZoneDef {
    pub minutes: u16,
    pub on: Vec<Touch>,
    pub of: Stuff,
    /// It is difficult terrain.
    pub difficult: bool,
    /// It lies on the floor, and does nothing to anyone above that.
    pub low: bool,
}

/// A spell, a feature, or what an item does.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PowerDef {
    pub id: PowerId,
    pub name: String,
    pub text: String,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub cost: Cost,
    /// A spell's level, 0 for a cantrip. Features and items have none.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub spell: Option<u8>,
    /// How often it can be used between rests.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub uses: Option<(u8, Rest)>,
    /// The power whose uses it draws on, if not its own.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub shares: Option<PowerId>,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub range: Feet,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub aim: Aim,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub targets: Targets,
    /// With any kind listed, it affects no others.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub only: Vec<CreatureKind>,
    /// Kinds that it does not affect.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub never: Vec<CreatureKind>,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub resolve: Resolve,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub outcomes: Vec<Outcome>,
    /// Added to its first damage, healing or pool for each slot level above its own, or for a cantrip at
    /// 5th, 11th and 17th level. With none, each slot level adds a creature or a missile.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub higher: Option<Dice>,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub concentration: bool,
    /// It is a blast.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub explosive: bool,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub school: Option<School>,
    /// The spell has no somatic component.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub still: bool,
    /// In place of the DC that its user's casting ability gives.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub dc: Option<u8>,
    /// Its attack is a melee attack at any range.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub melee: bool,
    /// The user's casting modifier is added to its first damage.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub with_ability: bool,
    /// The flat part of its healing counts once for each of the user's levels.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub per_level: bool,
    /// It has one use, which comes back when a d6 shows this or more as the user's turn starts.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub recharge: Option<u8>,
    /// It is offered at this moment, and not used at will. A reaction with none has `Hit`.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub trigger: Option<Trigger>,
    /// What it leaves on its area. One that is a `Burst` moves with the user.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub zone: Option<ZoneDef>,
    /// Once it is used up, this much from a house rule's pool buys another use.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub fuel: Option<(Tag, u8)>,
}

impl PowerDef {
    /// The moment at which it is offered, if it is not used at will.
    pub fn offered_on(&self) -> Option<Trigger> {
        self.trigger.or((self.cost == Cost::Reaction).then_some(Trigger::Hit))
    }

    /// How often it can be used between rests.
    pub fn limit(&self) -> Option<(u8, Rest)> {
        self.uses.or(self.recharge.map(|_| (1, Rest::Short)))
    }

    /// Whether it is a spell that an evoker's features work on.
    pub fn is_evocation(&self) -> bool {
        self.spell.is_some() && self.school.is_none_or(|school| school == School::Evocation)
    }
}
