//! Spells, features and the uses of items: all one kind of data.

use serde::{Deserialize, Serialize};

use super::Is;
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
    /// An attack hits its owner, or a power that it would block is aimed at its owner.
    Hit,
    /// A melee attack from one whom its owner sees hits, and the armour class that it adds would make that a miss.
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

/// Whom a power is meant for. An area leaves the others alone, and a power that picks creatures can pick any.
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
    /// As `ThroughUsersNextTurn`, and marked in the same way.
    LingeringForUser,
    /// As `UntilNextTurn`, and marked in the same way.
    LingeringUntilTurn,
    /// Until the victim's next turn starts.
    UntilNextTurn,
    /// Until the victim makes the save again, at the end of one of its turns.
    UntilSaved,
    /// Until a short rest or a long one.
    Rest,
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
    /// One who died within this many minutes live again, with 1 hit point.
    Revive(u16),
    /// Lifts a level of exhaustion, and whatever has drained the maximum hit points.
    Restore,
    /// Ends spells on the victim and zones round it: up to its own level, and higher ones with a check.
    Dispel,
    /// Kills a victim of this challenge or less.
    Destroy(Challenge),
    /// A creature appears in the square aimed at, and fights for the user for as long as the power `lasts`.
    Summon(CreatureId),
    /// The user makes its attack of this name.
    Strike(String),
    /// Gives back spent slots, of this many levels in all.
    RecoverSlots(u8),
    /// Sets off whatever a house rule in force knows by this name.
    Rule(Tag),
    /// These outcomes, for a victim of whom something is true.
    If(Is, Vec<Outcome>),
    /// The first outcomes if something is true of the user, and otherwise the second.
    IfUser(Is, Vec<Outcome>, Vec<Outcome>),
    /// These outcomes, for a victim that makes the save.
    OnSave(Vec<Outcome>),
    /// These outcomes, for one that fails it by this much or more.
    FailedBy(u8, Vec<Outcome>),
    /// Gives a condition with this many more steps. With no dice, that is the damage just taken.
    Stack(ConditionId, Option<Dice>, Duration),
    /// The user's next uses of a power in this turn, so many of them, cost nothing.
    Prepay(PowerId, u8),
    /// Lifts a level of exhaustion.
    Refresh,
    /// Lifts whatever has drained the maximum hit points.
    Undrain,
    /// Gives back one spent slot, of this level at most.
    RecoverSlot(u8),
    /// Kills, and leaves nothing to raise.
    Obliterate,
    /// One of some lists of outcomes, by a die. Each has the number of faces that bring it.
    OneOf(Vec<(u8, Vec<Outcome>)>),
    /// On its own turn, it spends its movement on the shortest way to the user.
    Approach,
    /// On its own turn, it spends its movement going straight in a random direction.
    Wander,
    /// It makes one melee attack on a random creature in its reach.
    LashOut,
    /// The victim is flung this far in a random direction. What stops it deals 1d6 for each 10 ft, and a creature that
    /// does so takes the same and falls prone, unless it makes a Dexterity save.
    Fling(Feet),
    /// The victim may fly up to half its flying speed at once.
    FlyHalfSpeed,
    /// The victim's armour, if it is not magical, gives 1 less armour class from then on.
    CorrodeArmour,
    /// So many creatures come to the user after so many rounds. They stay while the power `lasts` and the user lives.
    Call(CreatureId, Dice, Dice),
    /// The creatures that the user has summoned or called go away.
    Dismiss,
}

impl Outcome {
    /// The outcomes that it holds.
    pub fn inner(&self) -> impl Iterator<Item = &Outcome> {
        let [first, second]: [&[Outcome]; 2] = match self {
            Outcome::If(_, then) | Outcome::OnSave(then) | Outcome::FailedBy(_, then) => [then, &[]],
            Outcome::IfUser(_, then, otherwise) => [then, otherwise],
            _ => [&[], &[]],
        };
        let rows = if let Outcome::OneOf(rows) = self { &rows[..] } else { &[] };
        first.iter().chain(second).chain(rows.iter().flat_map(|it| &it.1))
    }
}

/// When a zone brings its power's outcomes on a creature in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Touch {
    /// As the zone appears.
    Cast,
    /// The first time in a turn that the creature moves into it.
    Enter,
    /// The same, on the creature's own turn only.
    EnterOnItsTurn,
    /// Each time that the creature moves into it.
    EveryEntry,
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
    /// It ends with its user's next turn, whatever its `minutes`.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub brief: bool,
    /// How high a wall is.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub height: Option<Feet>,
    /// The moments at which there is no save.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub no_save: Vec<Touch>,
    /// A condition that a creature has just while it is inside.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub inside: Option<ConditionId>,
    /// It does nothing to one who is only partly inside.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub whole: bool,
    /// Nobody sees through it.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub opaque: bool,
    /// It counts as dim light for those who look in it.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub hazy: bool,
    /// It gives three-quarters cover to those behind it.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub cover: bool,
    /// As a turn ends, a wall also reaches this far on the side that its user chooses.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub scorches: Feet,
    /// It moves this far away from its user as each of the user's turns starts.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub drifts: Feet,
    /// Fire burns its squares away in a round, and deals this to those who start a turn in them.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub burns: Option<Dice>,
    /// What it takes to break each 10 ft of a wall of `Stone`.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub panel: Option<super::ObjectDef>,
    /// The most square feet in a wall of `Stone`, which is as high as that allows. With none, it reaches the ceiling.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub square_feet: Option<u16>,
    /// The zone stays for good if it lasts all its `minutes`.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub permanent: bool,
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
    /// Whether its user has to see what it is aimed at. With neither, only a creature that is out of touch and not attacked.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub sight: Option<bool>,
    /// It takes only those who are willing, and so only allies.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub willing: bool,
    /// It affects only those of whom this is true.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub needs: Option<Is>,
    /// Against these its attack has advantage, and their save disadvantage.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub preys_on: Option<Is>,
    /// These take the most that its dice could deal.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub ravages: Option<Is>,
    /// Its user picks one of these by name, and its outcomes come before the rest.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub options: Vec<(String, Vec<Outcome>)>,
    /// Its user picks at most this many of those in its area.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub most: Option<u8>,
    /// Its targets are all this near to each other.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub together: Option<Feet>,
    /// It leaps this far from its first target to each other, which need not be in range or in sight.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub leaps: Option<Feet>,
    /// It is a thing that floats where it last struck, and moves this far with each use.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub floats: Option<Feet>,
    /// Its missiles all share one roll of the damage.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub one_roll: bool,
    /// Its area goes round corners.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub spreads: bool,
    /// It can be aimed at an object, or its area damages those in it.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub wrecks: bool,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub ignores_cover: bool,
    /// A miss with its attack still deals half the damage.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub half_on_miss: bool,
    /// Its damage cannot take the last hit point.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub spares: bool,
    /// Its save is one against poison.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub poison: bool,
    /// It is magic, though no spell and no magic item.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub magical: bool,
    /// It is a spell that takes no slot.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub innate: bool,
    /// It is no spell, and takes a slot of this level or higher.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub slot: Option<u8>,
    /// Its attack is made with an improvised weapon: by Dexterity from afar, or Strength, and with no proficiency.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub improvised: bool,
    /// It grows only with every so many slot levels.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub every: Option<u8>,
    /// Added to a sphere's radius for each slot level above its own.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub wider: Feet,
    /// The minutes for which its summons or its temporary hit points last. With none, a fight or until a long rest.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub lasts: Option<u16>,
    /// What it summons turns on its user's side if concentration is broken.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub unruly: bool,
    /// How far its attack can be made with disadvantage.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub long_range: Option<Feet>,
    /// Its wall can be a ring this wide instead.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub ring: Option<Feet>,
    /// The minutes that it takes to cast. In a fight that is an action on every turn, and concentration.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub casting_minutes: Option<u16>,
    /// What happens to its user afterwards.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub then: Vec<Outcome>,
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

    /// Every outcome that it could have, under any option.
    pub fn every_outcome(&self) -> impl Iterator<Item = &Outcome> {
        self.options.iter().flat_map(|it| &it.1).chain(&self.outcomes)
    }

    /// Whether it is a spell that an evoker's features work on.
    pub fn is_evocation(&self) -> bool {
        self.spell.is_some() && self.school.is_none_or(|school| school == School::Evocation)
    }
}
