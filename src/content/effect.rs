//! The one vocabulary that conditions, traits and features are written in.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Ability, Armour, ConditionId, Dice, Skill, Tag};
use crate::grid::Feet;

/// One of the thirteen damage types.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum DamageKind {
    Acid,
    #[default]
    Bludgeoning,
    Cold,
    Fire,
    Force,
    Lightning,
    Necrotic,
    Piercing,
    Poison,
    Psychic,
    Radiant,
    Slashing,
    Thunder,
}

impl DamageKind {
    /// All thirteen.
    pub const ALL: [DamageKind; 13] = {
        use DamageKind::*;
        [
            Acid,
            Bludgeoning,
            Cold,
            Fire,
            Force,
            Lightning,
            Necrotic,
            Piercing,
            Poison,
            Psychic,
            Radiant,
            Slashing,
            Thunder,
        ]
    };
}

impl fmt::Display for DamageKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// Which d20 rolls an effect touches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rolls {
    Attacks,
    Checks,
    Saves,
    Check(Ability),
    Save(Ability),
    Skill(Skill),
    Initiative,
    Jumps,
    /// Others' attacks on this creature.
    AttacksAgainst,
    /// Others' attacks on it from within 5 ft.
    AttacksAgainstFromNear,
    /// Others' attacks on it from further off.
    AttacksAgainstFromAfar,
}

/// When a weapon hit brings extra damage, once per turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum When {
    /// With a finesse or ranged weapon, given advantage or an ally beside the target, and no
    /// disadvantage.
    Sneaking,
    /// An ally that can act is beside the target.
    AllyBeside,
    /// The target is surprised.
    Surprising,
}

/// The actions that a feature can turn into bonus actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Basic {
    Dash,
    Disengage,
    /// Using an item, a lock or a trap.
    Handle,
}

/// One thing that a condition or trait does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Effect {
    Advantage(Rolls),
    Disadvantage(Rolls),
    Bonus(Rolls, i8),
    BonusDice(Rolls, Dice),
    Fails(Rolls),
    /// The condition ends once it has touched one of these rolls.
    SpentBy(Rolls),
    /// The condition ends when the creature takes damage.
    EndsOnDamage,
    /// The condition ends when the creature can no longer act or move.
    NeedsFooting,
    /// A hit from within 5 ft is a critical hit.
    Helpless,
    /// Its attacks are critical hits from this face up.
    CriticalOn(u8),
    /// Advantage on attacks while an ally that can act is beside the target.
    PackTactics,
    ExtraDamage(Dice, When),
    ArmourClass(i8),
    Resists(DamageKind),
    ResistsAll,
    Immune(DamageKind),
    Vulnerable(DamageKind),
    ImmuneTo(ConditionId),
    /// Taken as each of its turns starts.
    DamageEachTurn(Dice, DamageKind),
    /// At 0 hit points, a Constitution save against 5 + the damage leaves it at 1, unless the blow
    /// was radiant or a critical hit.
    Undying,
    /// Its weapon attacks roll half their dice at half its hit points or fewer.
    Dwindles,
    NoHealing,
    HalfHitPoints,
    /// Its healing spells heal this much more, plus their level.
    BetterHealing(i8),
    /// Its area spells spare its allies.
    SculptsSpells,
    /// A short rest brings back slots worth half its level, once per long rest.
    RecoversSlots,
    Speed(Feet),
    HalfSpeed,
    NoSpeed,
    /// It can only crawl.
    Crawls,
    /// Climbing costs it no extra movement.
    Climbs,
    Hovers,
    /// It is in the air, and falls if this ends.
    Aloft,
    /// It cannot fly in this armour or heavier.
    NoFlightIn(Armour),
    /// Its movement provokes no opportunity attacks.
    Elusive,
    /// It cannot move closer to the condition's source.
    FearsSource,
    /// It cannot attack or harm the condition's source.
    SparesSource,
    NoActions,
    NoReactions,
    AsBonusAction(Basic),
    Blind,
    Invisible,
    /// Bright light this far, and dim light as far again.
    Light(Feet),
    /// A swarm or a mist.
    Diffuse,
    /// Means nothing to the base game; a house rule may look for it.
    Tag(Tag),
    /// A number for a house rule to look for.
    Rating(Tag, i8),
}

/// Something that a creature always has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trait {
    pub name: String,
    #[serde(default)]
    pub text: String,
    /// With none, the trait is shown as one that the game does not play.
    #[serde(default)]
    pub effects: Vec<Effect>,
}

/// A condition, an injury, or what a spell leaves on a creature.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ConditionDef {
    pub id: ConditionId,
    pub name: String,
    pub text: String,
    /// The icon on a token's badge. With none there is no badge.
    #[serde(default)]
    pub icon: Option<Tag>,
    /// Conditions that come with this one, and go with it.
    #[serde(default)]
    pub includes: Vec<ConditionId>,
    #[serde(default)]
    pub effects: Vec<Effect>,
    /// What having it is worth in hit points, to the computer's players. Below 0 it is harmful.
    #[serde(default)]
    pub worth: i8,
}
