//! Powers: the one data format for spells, features and the uses of items.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::language::{Price, Requirement};
use super::{Ability, CreatureKind, Dice, Duration, Gold, Is, Outcome, PowerId, Tag, ZoneDef};
use crate::grid::{Feet, Shape};

/// The kind of action that using a power costs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Cost {
    #[default]
    Action,
    BonusAction,
    Reaction,
    Free,
    /// This many legendary actions, on another creature's turn.
    Legendary(u8),
}

/// The event on which a power is offered, and what the power does about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Trigger {
    /// An attack hits the owner, or a power that this one would block targets the owner.
    Hit,
    /// A melee attacker that the owner sees hits, and the power's armour class bonus would make that a miss.
    MeleeHit,
    /// A creature in range and in sight has damaged the owner. That creature gets the power's outcomes.
    Hurt,
    /// An attacker that the owner sees has hit. The power halves the damage.
    HalveDamage,
    /// The owner fails a saving throw, and rerolls it.
    RerollSave,
    /// The owner fails a saving throw, and succeeds instead.
    PassSave,
    /// The owner, or an ally in range, is about to land from a fall. The faller gets the power's outcomes.
    Fall,
    /// An enemy in range and in sight casts a spell. The power counters a spell of up to its own level, and a
    /// higher one with a check.
    Counter,
}

/// A spell's school.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub enum Rest {
    Short,
    Long,
}

/// The creatures that a power is meant for. An area spares the others, but a power that picks creatures can
/// pick any.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Targets {
    #[default]
    Enemies,
    Allies,
    /// Allies and enemies alike.
    Anyone,
}

/// The kind of target that a power takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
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

/// The roll that decides whether a power takes effect.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Resolve {
    #[default]
    Always,
    /// A spell attack: in melee at a range of 5 ft, and otherwise ranged.
    Attack,
    /// A saving throw that avoids the whole effect on a success.
    Save(Ability),
    /// A saving throw that halves the damage and avoids the rest on a success.
    SaveForHalf(Ability),
    /// A pool of hit points rolled on this many dice of this many sides, and spent on the weakest creatures
    /// first.
    HitPointPool(u8, u8),
}

/// The definition of a spell, a feature or an item's power.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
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
    /// The number of uses, and the rest that restores them.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub uses: Option<(u8, Rest)>,
    /// The power whose uses this one spends, if not its own.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub shares: Option<PowerId>,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub range: Feet,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub aim: Aim,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub targets: Targets,
    /// The only creature types that the power affects. Empty means no such limit.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub only: Vec<CreatureKind>,
    /// The creature types that the power does not affect.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub never: Vec<CreatureKind>,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub resolve: Resolve,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub outcomes: Vec<Outcome>,
    /// The dice added to the first damage, healing or pool for each slot level above the spell's own, or for
    /// a cantrip at 5th, 11th and 17th level. If `None`, each slot level adds a target or a missile.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub higher: Option<Dice>,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub concentration: bool,
    /// Whether the power counts as a blast for the `knockback` rule.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub explosive: bool,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub school: Option<School>,
    /// Whether the spell has no somatic component.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub still: bool,
    /// A fixed save DC, in place of the one from the user's spellcasting ability.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub dc: Option<u8>,
    /// Whether the power's attack is a melee attack at any range.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub melee: bool,
    /// Whether the user's spellcasting modifier is added to the power's first damage.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub with_ability: bool,
    /// Whether the flat part of the healing counts once for each of the user's levels.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub per_level: bool,
    /// The lowest d6 roll that recharges the power's single use at the start of the user's turn.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub recharge: Option<u8>,
    /// The event on which the power is offered, rather than used at will. A reaction defaults to `Hit`.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub trigger: Option<Trigger>,
    /// The zone that the power leaves on its area. The zone of a `Burst` moves with the user.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub zone: Option<ZoneDef>,
    /// The house rule's pool, and the amount from it, that buys another use once the power is used up.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub fuel: Option<(Tag, u8)>,
    /// Whether the user must see the target. By default, only a square or a creature that is neither touched
    /// nor attacked must be seen.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub sight: Option<bool>,
    /// Whether the power takes only willing targets, and so only allies.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub willing: bool,
    /// The predicate that a creature must meet to be affected.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub needs: Option<Is>,
    /// The predicate for targets that the power attacks with advantage, and that save with disadvantage.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub preys_on: Option<Is>,
    /// The predicate for targets that save with advantage.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub resisted_by: Option<Is>,
    /// Whether the user's allies make no saving throw, though the power is meant for enemies too.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub allies_submit: bool,
    /// Whether the power needs no clear line to its target.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub through_walls: bool,
    /// The other ways of using the power, which whoever has it has too.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub variants: Vec<PowerId>,
    /// The predicate for targets that take the power's maximum damage.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub ravages: Option<Is>,
    /// The named options that the user picks one of. The option's outcomes come before the others.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub options: Vec<(String, Vec<Outcome>)>,
    /// The most creatures in the area that the user can pick as targets.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub most: Option<u8>,
    /// The distance within which the targets must all be of each other.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub together: Option<Feet>,
    /// The distance that the power leaps from its first target to each other, which need not be in range or
    /// sight.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub leaps: Option<Feet>,
    /// The distance that a floating weapon moves with each use. Between uses it stays where it last attacked.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub floats: Option<Feet>,
    /// Whether the power's missiles all share one damage roll.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub one_roll: bool,
    /// Whether the power's area spreads round corners.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub spreads: bool,
    /// Whether the power can target an object, or damages the objects in its area.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub wrecks: bool,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub ignores_cover: bool,
    /// Whether a miss with the power's attack still deals half the damage.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub half_on_miss: bool,
    /// Whether the power's damage always leaves the target at least 1 hit point.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub spares: bool,
    /// Whether the power's saving throw is against poison.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub poison: bool,
    /// Whether the power is magical, though it is neither a spell nor from a magic item.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub magical: bool,
    /// Whether the power is a spell that takes no slot.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub innate: bool,
    /// The lowest level of spell slot that the power spends, if it takes one without being a spell.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub slot: Option<u8>,
    /// Whether the attack uses an improvised weapon: Dexterity at range or else Strength, with no
    /// proficiency.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub improvised: bool,
    /// The number of slot levels needed for each increase when upcast.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub every: Option<u8>,
    /// The radius added to a sphere, or the side added to a block, for each slot level above the spell's own.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub wider: Feet,
    /// The minutes that the power's summons or temporary hit points last. By default, summons last for the
    /// fight and temporary hit points until a long rest.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub lasts: Option<u16>,
    /// Whether the summoned creature turns hostile to the user's side if concentration is broken.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub unruly: bool,
    /// The long range, up to which the attack can be made with disadvantage.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub long_range: Option<Feet>,
    /// The width of the ring that the power's wall can be cast as instead.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub ring: Option<Feet>,
    /// The casting time in minutes. In a fight, casting takes an action on every turn, and concentration.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub casting_minutes: Option<u16>,
    /// The outcomes applied to the user afterwards.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub then: Vec<Outcome>,
    /// What the power costs besides its action and its slot, such as `Counter("ki", 1)`.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub costs: Vec<Price>,
    /// What must hold of the user, in the rule language.
    #[serde(rename = "if", skip_serializing_if = "super::is_usual")]
    pub requirements: Vec<Requirement>,
    /// The area powers that take effect with this one, at the same square and for no cost.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub also: Vec<PowerId>,
    /// Whether the party can aim the power only at a square that it has explored.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub explored: bool,
    /// Whether the power's `Revive` works on one that has left no body.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub needs_no_body: bool,
    /// Whether the spell can be cast as a ritual.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub ritual: bool,
    /// Whether the spell has no verbal component.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub silent: bool,
    /// The price of the spell's costly component, and whether each casting uses it up. In a campaign the party pays it.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub material: Option<(Gold, bool)>,
    /// Whether the power is only talk or story, so that a DM has to rule on it.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub story: bool,
    /// The power whose zone this one moves to its own area, and how far at most.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub moves_zone: Option<(PowerId, Feet)>,
}

impl PowerDef {
    /// Returns the event on which the power is offered, or `None` if it is used at will.
    pub fn offered_on(&self) -> Option<Trigger> {
        self.trigger.or((self.cost == Cost::Reaction).then_some(Trigger::Hit))
    }

    /// Whether the power is offered on a trigger and aimed at enemies, though no trigger has an enemy as its
    /// target.
    pub fn is_reaction_on_enemies(&self) -> bool {
        let harms = self.every_outcome().any(|it| matches!(it, Outcome::Damage(..)));
        let is_aimed = self.targets == Targets::Enemies && self.aim != Aim::Myself;
        self.offered_on().is_some_and(|it| it != Trigger::Hurt && (it != Trigger::Counter || harms))
            && is_aimed
    }

    /// Returns the number of uses and the rest that restores them, if the power is limited.
    pub fn limit(&self) -> Option<(u8, Rest)> {
        self.uses.or(self.recharge.map(|_| (1, Rest::Short)))
    }

    /// Returns every outcome that the power could have, under any option.
    pub fn every_outcome(&self) -> impl Iterator<Item = &Outcome> {
        self.options.iter().flat_map(|it| &it.1).chain(&self.outcomes)
    }

    /// Doubles how long the power's conditions, zone and summons last, to 24 hours at most.
    pub fn double_duration(&mut self) {
        let double = |minutes: &mut u16| *minutes = minutes.saturating_mul(2).min(24 * 60).max(*minutes);
        self.lasts.iter_mut().chain(self.zone.iter_mut().map(|it| &mut it.minutes)).for_each(double);
        for outcome in self.options.iter_mut().flat_map(|it| &mut it.1).chain(&mut self.outcomes) {
            if let Outcome::Apply(_, duration) | Outcome::Transform(.., duration) = outcome
                && let Duration::Minutes(minutes) | Duration::MinutesOrSave(minutes) = duration
            {
                double(minutes);
            }
        }
    }

    /// Whether the power is a spell that an evoker's features work on.
    pub fn is_evocation(&self) -> bool {
        self.spell.is_some() && self.school.is_none_or(|school| school == School::Evocation)
    }
}
