//! The one vocabulary that conditions, traits and features are written in.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Ability, Armour, ConditionId, Dice, Harm, Outcome, PowerId, Skill, Tag};
use super::{CheckOrSave, Half, Is, Property};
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

    /// Whether it is bludgeoning, piercing or slashing.
    pub fn is_physical(self) -> bool {
        matches!(self, DamageKind::Bludgeoning | DamageKind::Piercing | DamageKind::Slashing)
    }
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
    WeaponAttacks,
    Checks,
    Saves,
    Check(Ability),
    Save(Ability),
    Skill(Skill),
    Initiative,
    Jumps,
    RangedAttacks,
    /// Attacks, checks and saves with this ability.
    Using(Ability),
    /// Perception, to find traps and doors or when the DM calls for it.
    Sight,
    /// Perception, to notice an ambush or one who hides.
    Hearing,
    /// Whatever is done with this hand.
    Hand(Half),
    /// The same, of the hand that an injury is to.
    ThatHand,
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
    Hide,
    /// Using an item, a lock or a trap.
    Handle,
}

/// One thing that a condition or trait does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
// With a plain tag, telling the variants apart is one instruction.
#[repr(u8)]
pub enum Effect {
    Advantage(Rolls),
    Disadvantage(Rolls),
    Bonus(Rolls, i8),
    BonusDice(Rolls, Dice),
    Fails(Rolls),
    /// Advantage on saves against this condition. With `poisoned`, against poison damage too.
    Resilient(ConditionId),
    /// Advantage on saves against spells and other magic.
    MagicResistance,
    /// It rolls a d20 that shows 1 again, once.
    RerollsOnes,
    /// On a check that it is trained in, the d20 counts as at least 10.
    Reliable,
    /// Half its proficiency bonus, rounded up, on untrained checks with this ability.
    HalfTrained(Ability),

    /// The condition ends once it has touched one of these rolls.
    SpentBy(Rolls),
    /// The condition ends when the creature takes damage.
    EndsOnDamage,
    /// The condition ends when the creature regains a hit point.
    EndsOnHealing,
    /// The condition ends when the creature attacks or casts a spell.
    EndsOnDeed,
    /// The condition ends when the creature can no longer act or move.
    NeedsFooting,

    /// Its attacks are critical hits from this face up.
    CriticalOn(u8),
    /// Advantage on attacks while an ally that can act is beside the target.
    PackTactics,
    ExtraDamage(Dice, When),
    /// Once on each of its own turns, on any weapon hit.
    ExtraDamageOf(Dice, DamageKind),
    /// Added to every weapon hit.
    WeaponDamage(i8),
    /// Added to hits with a melee weapon in one hand, while the other holds no weapon.
    Duellist(i8),
    /// Its weapon attacks are magical.
    MagicWeapons,
    /// Its weapon attacks roll half their dice at half its hit points or fewer.
    Dwindles,
    /// One more weapon attack on each of its turns, for no action.
    ExtraAttack,

    /// A hit from within 5 ft is a critical hit.
    Helpless,
    ArmourClass(i8),
    Resists(DamageKind),
    ResistsAll,
    /// It resists bludgeoning, piercing and slashing from attacks that are not magical.
    ResistsMundane,
    Immune(DamageKind),
    ImmuneToAll,
    ImmuneToMundane,
    Vulnerable(DamageKind),
    ImmuneTo(ConditionId),
    /// A Dexterity save for half damage takes none, and a failed one half.
    Evasion,
    /// Dealt to whoever hits it in melee from within 5 ft.
    Thorns(Dice, DamageKind),
    /// Brought on each enemy that starts a turn this near, and in line.
    Aura(Feet, Box<Harm>),
    /// The same, while it can act and the two see each other.
    Gaze(Feet, Box<Harm>),

    /// Taken as each of its turns starts.
    DamageEachTurn(Dice, DamageKind),
    /// Regained as each of its turns starts, unless it has taken one of these types since its last.
    Regenerates(u8, Vec<DamageKind>),
    /// At 0 hit points, a Constitution save against 5 + the damage leaves it at 1, unless the blow
    /// was radiant or a critical hit.
    Undying,
    /// The next drop to 0 hit points stops at 1, and ends the condition.
    CheatsDeath,
    /// It is making death saves. The condition ends when it is stabilised.
    Failing,
    NoHealing,
    HalfHitPoints,
    MaxHitPoints(i16),

    /// Its healing spells heal this much more, plus their level.
    BetterHealing(i8),
    /// A spell that heals another also heals it by this much, plus the spell's level.
    BlessedHealer(i8),
    /// Its evocations spare its allies.
    SculptsSpells,
    /// A save against its cantrips still takes half the damage.
    PotentCantrips,
    /// It adds its casting modifier to one damage roll of each evocation.
    Empowered,
    /// A short rest brings back slots worth half its level, once per long rest.
    RecoversSlots,
    /// The level that its cantrips grow by, in place of its own.
    CasterLevel(u8),
    NoSpells,
    /// It has this power too.
    Grants(PowerId),
    MoreUses(PowerId, u8),
    /// This power of its has one more outcome.
    Improves(PowerId, Outcome),

    Speed(Feet),
    HalfSpeed,
    DoubleSpeed,
    NoSpeed,
    /// It can only crawl.
    Crawls,
    /// Climbing costs it no extra movement.
    Climbs,
    /// Difficult terrain costs it no extra movement.
    Unhindered,
    /// Armour that is too heavy for it does not slow it.
    Unburdened,
    /// It passes through, and hides behind, any bigger creature.
    Nimble,
    /// A flying speed, by magic.
    Flies(Feet),
    Hovers,
    /// A fall does it no harm.
    FallsSoftly,
    /// It is in the air, and falls if this ends.
    Aloft,
    /// It clings to the condition's source, shares its space and moves with it.
    Rides,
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
    /// On its turn it has an action or a bonus action, and not both.
    OneOrOther,
    /// On its turn it makes one attack at most.
    OneAttack,
    AsBonusAction(Basic),

    Blind,
    Invisible,
    SeesInvisible,
    /// It is hiding: its enemies neither see it nor know where it is.
    Concealed,
    /// Bright light this far, and dim light as far again.
    Light(Feet),

    /// A penalty that shrinks by 1 with each rest.
    Fading(Rolls, u8),
    /// It changes a score, and the attacks and the armour class that follow from that.
    Score(Ability, i8),
    /// The injured arm or hand holds nothing, or the injured eye sees nothing.
    Useless,
    /// The injured part is gone.
    Lost,
    /// What the injured hand held is on the floor.
    Dropped,
    /// It holds one object, and nothing two-handed.
    OneHand,
    /// Hit points that it loses as each of its turns starts, down to 0.
    Bleeds(Dice),
    /// Hit points that it loses after each long rest, down to 1.
    Festers(Dice),
    /// A level of exhaustion, which nothing else lifts.
    Exhausts,
    /// To take its action in a fight, a Constitution save against this DC. A failure costs its reactions too.
    Labours(u8),
    NoDash,
    /// A Dash gives half its speed.
    HalfDash,
    /// After a Dash, this roll against this DC, or it falls prone.
    Stumbles(CheckOrSave, u8),
    /// Half its walking speed, and all of its flying speed.
    Lame,
    /// A bonus action costs its action.
    SlowBonusActions,
    /// An action costs its whole turn.
    SlowActions,
    DeathSaveDc(u8),
    /// The DC to stabilise it.
    FirstAidDc(u8),
    /// Added to the DC of its spells.
    SpellDc(i8),
    /// Added to its armour class while it wears no armour.
    UnarmouredClass(i8),
    /// The first effects if a trait or an item of its has the tag, and otherwise the second.
    IfTagged(Tag, Box<(Vec<Effect>, Vec<Effect>)>),
    /// A swarm or a mist.
    Diffuse,
    /// These effects, while something is true of its armour or its conditions.
    If(Is, Vec<Effect>),
    /// An effect on a roll, when something is true of the other creature in an attack, or else of the roller.
    OnRoll(Is, Box<Effect>),
    /// Dice that are taken off a roll.
    PenaltyDice(Rolls, Dice),
    /// Its hits are critical hits on one of whom this is true.
    CriticalAgainst(Is),
    /// Added to each weapon hit on one of whom this is true.
    DamageAgainst(Is, Dice),
    /// One of its weapons that is not magical becomes so, with this bonus to hit and to damage.
    EnchantsWeapon(i8),
    /// It resists bludgeoning, piercing and slashing that is not magical, a fall's too.
    ResistsNonmagical,
    /// A weapon with this property counts as magical against it.
    HurtBy(Property),
    /// This power does nothing to it.
    Blocks(PowerId),
    /// Without armour, its armour class is at least this plus its Dexterity modifier.
    BaseArmourClass(u8),
    /// Its maximum hit points are this much higher, and it gains as many when that begins.
    MoreHitPoints(i16),
    NoTemporaryHitPoints,
    /// It dies at 0 hit points only if it starts a turn there and does not regenerate.
    RegeneratesFromZero,
    /// Taken as each of its turns ends.
    DamageAtTurnEnd(Dice, DamageKind),
    /// Taken whenever it fails to save against this condition again.
    DamageOnFailedSave(Dice, DamageKind),
    /// Brought on those around it as it dies.
    OnDeath(Box<Harm>),
    /// This befalls it as each of its turns starts, from whoever gave it the condition.
    EachTurn(Box<Harm>),
    /// This befalls it for every 24 hours that it has the condition.
    EachDay(Box<Harm>),
    /// The ground this near it is difficult terrain for others.
    DifficultGround(Feet),
    /// It climbs at this speed.
    ClimbSpeed(Feet),
    /// A Dash that it takes as a bonus action has to carry it towards an enemy that it sees.
    Charges,
    /// It cannot see whoever gave it the condition.
    BlindToSource,
    /// Its source keeps it on one creature: giving it again ends the first.
    OneAtATime,
    /// Its source clings to it and does nothing else, draining these hit points a turn until it has had that many.
    Latched(Dice, u8),
    /// Those this near of whom something is true, itself included, have a condition.
    Radiates(Feet, Is, ConditionId),
    /// It saves against the condition again when one of whom this is true damages it. The user is the condition's source.
    SavesOnDamage(Is),
    /// The condition ends when its source dies.
    EndsWithSource,
    /// The condition ends when the creature lands.
    EndsOnLanding,
    /// The condition loses a step with each long rest.
    FadesWithSleep,
    /// One more action on each of its turns: one weapon attack, Dash, Disengage, Hide or an object.
    Hasted,
    /// It has no action, and keeps its bonus action.
    NoAction,
    /// Its action can only be Dash, Dodge or an escape.
    OnlyFlees,
    /// On a d20 of 11 or more, a spell that takes its action takes that of its next turn too.
    DelaysSpells,
    /// This many more reactions in a round, for opportunity attacks only.
    ExtraReactions(u8),
    /// No magic slows, paralyzes or restrains it, and 5 ft of movement gets it out of any other hold.
    Unfettered,
    SpeedAtMost(Feet),
    /// Its modifier with this ability adds as many feet to a running jump.
    LongerJump(Ability),
    NoBlindsight,
    /// Magical darkness does not stop its darkvision.
    SeesThroughDarkness,
    /// The creature can enter an enemy's space, and stop there.
    EntersSpaces,
    /// The creature can stop in anybody's space, and anybody can stop in its own, as with a swarm.
    SharesSpaces,
    /// Brought on another creature the first time in a turn that this one enters its space.
    OnEntering(Box<Harm>),
    /// The creature has this many heads, and an attack and a reaction for each. It loses one to the second number's
    /// damage in a turn, and grows two for it unless it is burnt. Each new head heals it by the third number.
    Heads(u8, u8, u8),
    /// A weapon that hits the creature, and is not magical, deals 1 less damage from then on.
    CorrodesWeapons,
    /// The creature's `Regenerates` does nothing.
    NoRegeneration,
    /// Only a spell of this level or higher cures the condition.
    CuredFromLevel(u8),
    /// Whoever plays the condition's source plays this creature too.
    Controlled,
    /// Means nothing to the base game; a house rule may look for it.
    Tag(Tag),
    /// A number for a house rule to look for.
    Rating(Tag, i8),
}

impl Effect {
    /// The same effect, `times` over. One that has no number stays as it is.
    pub fn times(&self, times: u8) -> Effect {
        let by = |number: i8| number.saturating_mul(times.min(127) as i8);
        let of = |dice: &Dice| Dice::default().and(dice, times.into());
        match *self {
            Effect::Bonus(rolls, value) => Effect::Bonus(rolls, by(value)),
            Effect::ArmourClass(value) => Effect::ArmourClass(by(value)),
            Effect::WeaponDamage(value) => Effect::WeaponDamage(by(value)),
            Effect::EnchantsWeapon(value) => Effect::EnchantsWeapon(by(value)),
            Effect::Score(ability, value) => Effect::Score(ability, by(value)),
            Effect::MaxHitPoints(value) => Effect::MaxHitPoints(value.saturating_mul(times.into())),
            Effect::MoreHitPoints(value) => Effect::MoreHitPoints(value.saturating_mul(times.into())),
            Effect::DamageEachTurn(ref dice, kind) => Effect::DamageEachTurn(of(dice), kind),
            Effect::DamageAtTurnEnd(ref dice, kind) => Effect::DamageAtTurnEnd(of(dice), kind),
            Effect::DamageOnFailedSave(ref dice, kind) => Effect::DamageOnFailedSave(of(dice), kind),
            Effect::ExtraDamageOf(ref dice, kind) => Effect::ExtraDamageOf(of(dice), kind),
            ref other => other.clone(),
        }
    }
}

/// Something that a creature always has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trait {
    /// What a later level's trait names to replace this one. Without it, the id is the name in kebab-case.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<Tag>,
    pub name: String,
    #[serde(default)]
    pub text: String,
    /// With none, the trait is shown as one that the game does not play.
    #[serde(default)]
    pub effects: Vec<Effect>,
}

impl Trait {
    /// A trait whose id comes from its name.
    pub fn new(name: impl Into<String>, text: impl Into<String>, effects: Vec<Effect>) -> Trait {
        Trait { id: None, name: name.into(), text: text.into(), effects }
    }

    /// What tells the trait from a creature's others.
    pub fn id(&self) -> Tag {
        self.id.clone().unwrap_or_else(|| self.name.clone().into())
    }
}
