//! The effects that conditions, traits and features are all written in.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Ability, Armour, AttackDef, CheckOrSave, ConditionId, CounterId, CreatureKind, DamageKind, Dice, Half,
    Harm, Is, Outcome, PowerId, Property, Shaping, Skill, Tag, Uses,
};
use crate::grid::Feet;

/// The d20 rolls that an effect applies to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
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
    /// Attack rolls, checks and saving throws that use this ability.
    Using(Ability),
    /// Perception checks to find traps and doors, and those that the DM calls for.
    Sight,
    /// Perception checks to notice an ambush or a hidden creature.
    Hearing,
    /// Rolls for anything done with this hand.
    Hand(Half),
    /// Rolls for anything done with the injured hand.
    ThatHand,
    /// Saving throws against spells and other magic. Only effects such as `Advantage` can name them.
    SavesAgainstMagic,
    /// Saving throws to keep concentration after damage.
    Concentration,
    /// Attack rolls against the creature.
    AttacksAgainst,
    /// Attack rolls against the creature from within 5 ft.
    AttacksAgainstFromNear,
    /// Attack rolls against the creature from beyond 5 ft.
    AttacksAgainstFromAfar,
}

/// The circumstance in which a weapon hit deals extra damage, once per turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum When {
    /// Sneak Attack: a finesse or ranged weapon, advantage or an ally beside the target, and no disadvantage.
    Sneaking,
    /// An ally that can act is beside the target.
    AllyBeside,
    /// The target is surprised.
    Surprising,
}

/// The actions that a feature can turn into bonus actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Basic {
    Dash,
    Disengage,
    Hide,
    /// Using an item, or handling a lock or a trap.
    Handle,
}

/// Something that stops most creatures from moving through it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Barrier {
    /// Other creatures, of any size or side.
    Creatures,
    /// Shut doors, by their cracks. Only a Large or smaller creature fits.
    Doors,
    /// Walls, rock and shut doors.
    Walls,
}

/// A single effect of a condition, a trait or an item.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
// With a plain tag, telling the variants apart is one instruction.
#[repr(u8)]
pub enum Effect {
    Advantage(Rolls),
    Disadvantage(Rolls),
    Bonus(Rolls, i8),
    BonusDice(Rolls, Dice),
    Fails(Rolls),
    /// Advantage on saving throws against this condition. For `poisoned`, against poison damage too.
    Resilient(ConditionId),
    /// Advantage on saving throws against spells and other magic.
    MagicResistance,
    /// The creature rerolls a d20 that shows 1, once.
    RerollsOnes,
    /// The d20 counts as at least 10 on checks that the creature is proficient in.
    Reliable,
    /// The creature adds half its proficiency bonus, rounded up, to unproficient checks with this ability.
    HalfTrained(Ability),

    /// The condition ends once it has applied to one of these rolls.
    SpentBy(Rolls),
    /// The condition ends when the creature takes damage.
    EndsOnDamage,
    /// The condition ends when the creature regains a hit point.
    EndsOnHealing,
    /// The condition ends when the creature attacks or casts a spell.
    EndsOnDeed,
    /// The condition ends when the creature becomes unable to act or to move.
    NeedsFooting,

    /// The creature's attacks are critical hits on this d20 result or higher.
    CriticalOn(u8),
    /// Advantage on attacks while an ally that can act is beside the target.
    PackTactics,
    ExtraDamage(Dice, When),
    /// Extra damage on any weapon hit, once on each of the creature's own turns.
    ExtraDamageOf(Dice, DamageKind),
    /// A bonus to the damage of every weapon hit.
    WeaponDamage(i8),
    /// A damage bonus with a melee weapon in one hand, while the other hand holds no weapon.
    Duellist(i8),
    /// The creature's weapon attacks are magical.
    MagicWeapons,
    /// The creature's weapon attacks roll half their damage dice while it has half its hit points or fewer.
    Dwindles,
    /// The creature makes one more weapon attack on each of its turns, for no action.
    ExtraAttack,

    /// A hit on the creature from within 5 ft is a critical hit.
    Helpless,
    ArmourClass(i8),
    Resists(DamageKind),
    ResistsAll,
    /// Resistance to bludgeoning, piercing and slashing damage from nonmagical attacks.
    ResistsMundane,
    Immune(DamageKind),
    ImmuneToAll,
    ImmuneToMundane,
    Vulnerable(DamageKind),
    ImmuneTo(ConditionId),
    /// On a Dexterity saving throw for half damage, the creature takes none on a success and half on a
    /// failure.
    Evasion,
    /// Where a saving throw with this ability would halve damage, the halves of it that the creature takes on a
    /// success and on a failure.
    DamageOnSave(Ability, u8, u8),
    /// Damage dealt to an attacker that hits the creature in melee from within 5 ft.
    Thorns(Dice, DamageKind),
    /// Harm done to each enemy that starts its turn within this distance and with a clear line to the
    /// creature.
    Aura(Feet, Box<Harm>),
    /// An aura that works only while the creature can act, and it and the target see each other.
    Gaze(Feet, Box<Harm>),

    /// Damage that the creature takes at the start of each of its turns.
    DamageEachTurn(Dice, DamageKind),
    /// Hit points regained at the start of each turn, unless the creature took one of these damage types
    /// since its last.
    Regenerates(u8, Vec<DamageKind>),
    /// At 0 hit points, a Constitution saving throw against DC 5 + the damage leaves the creature at 1,
    /// unless the damage was radiant or from a critical hit.
    Undying,
    /// The next drop to 0 hit points stops at 1, and ends the condition.
    CheatsDeath,
    /// The creature is making death saving throws. The condition ends when the creature is stabilised.
    Failing,
    NoHealing,
    /// Nothing pushes, pulls or throws the creature.
    Immovable,
    /// Seeing a waiting monster, or being seen by one, starts no fight.
    Unnoticed,
    /// The creature's summoner can cast a touch spell through it from within 100 ft, for its reaction.
    DeliversTouch,
    /// Anybody can move into the creature's space, and stop there.
    Enterable,
    /// The creature leaves a tunnel in any rock that it moves through.
    Tunnels,
    /// The creature gains nothing from a rest.
    NoRest,
    /// A hero has none of its traits.
    NoFeatures,
    /// The creature has the mental scores, level, spells and features of the condition's source, and spends its slots.
    HostsSource,
    /// A condition that gives a form becomes permanent, and needs no concentration, once it has lasted its whole time.
    BecomesPermanent,
    /// This power can be aimed at the creature whatever seals it off, and then only ends the condition.
    EndedBy(PowerId),
    /// Nothing stabilises the creature.
    NoStabilising,
    /// This condition, and any that includes it, does nothing to the creature for now.
    Suppresses(ConditionId),
    /// The creature is of this type.
    Becomes(CreatureKind),
    /// The creature's high jump is at least this, with or without a run-up.
    HighJump(Feet),
    /// The creature's carrying capacity is this many pounds more.
    ExtraCapacity(u16),
    /// Difficult terrain costs the creature no extra movement, unless magic has made it.
    SureFooted,
    /// A zone that is `icy` is no difficult terrain for the creature.
    SureOnIce,
    /// Within this distance, the creature sees in darkness as in bright light. It needs darkvision that far too.
    SeesClearlyInDarkness(Feet),
    /// Each hit die that the creature spends in a rest heals it twice as much.
    DoubleHitDice,
    HalfHitPoints,
    MaxHitPoints(i16),

    /// The creature's healing spells restore this much more, plus the spell's level.
    BetterHealing(i8),
    /// When its spell heals another, the creature regains this many hit points plus the spell's level.
    BlessedHealer(i8),
    /// The creature's evocations spare its allies.
    SculptsSpells,
    /// A target that saves against the creature's cantrip still takes half the damage.
    PotentCantrips,
    /// The creature adds its spellcasting modifier to one damage roll of each evocation.
    Empowered,
    /// A short rest restores spell slots worth half the creature's level, once per long rest.
    RecoversSlots,
    /// The level that the creature's cantrips scale with, in place of its own.
    CasterLevel(u8),
    NoSpells,
    /// The creature gains this power.
    Grants(PowerId),
    MoreUses(PowerId, u8),
    /// The creature's use of this power has one more outcome.
    Improves(PowerId, Outcome),

    Speed(Feet),
    HalfSpeed,
    DoubleSpeed,
    NoSpeed,
    /// The creature can only crawl.
    Crawls,
    /// Climbing costs the creature no extra movement.
    Climbs,
    /// Difficult terrain costs the creature no extra movement.
    Unhindered,
    /// Armour that is too heavy for the creature's Strength does not slow it.
    Unburdened,
    /// The creature can move through, and hide behind, any larger creature.
    Nimble,
    /// A magical flying speed.
    Flies(Feet),
    Hovers,
    /// The creature takes no falling damage.
    FallsSoftly,
    /// The creature is in the air, and falls if this effect ends.
    Aloft,
    /// The creature clings to the condition's source, shares its space and moves with it.
    Rides,
    /// The creature cannot fly in this category of armour or heavier.
    NoFlightIn(Armour),
    /// The creature's movement provokes no opportunity attacks.
    Elusive,

    /// The creature cannot move closer to the condition's source.
    FearsSource,
    /// The creature cannot attack or harm the condition's source.
    SparesSource,
    NoActions,
    NoReactions,
    /// The creature can take an action or a bonus action on its turn, but not both.
    OneOrOther,
    /// The creature makes at most one attack on its turn.
    OneAttack,
    AsBonusAction(Basic),

    Blind,
    Invisible,
    SeesInvisible,
    /// The creature is hidden: its enemies neither see it nor know where it is.
    Concealed,
    /// The creature sheds bright light this far, and dim light as far again.
    Light(Feet),

    /// A penalty to these rolls that shrinks by 1 with each rest.
    Fading(Rolls, u8),
    /// A change to an ability score, and to the attacks and armour class that follow from it.
    Score(Ability, i8),
    /// The injured arm or hand holds nothing, or the injured eye sees nothing.
    Useless,
    /// The injured body part is gone.
    Lost,
    /// What the injured hand held is on the floor.
    Dropped,
    /// The creature can hold only one object, and nothing two-handed.
    OneHand,
    /// Hit points that the creature loses at the start of each of its turns, down to 0.
    Bleeds(Dice),
    /// Hit points that the creature loses after each long rest, down to 1.
    Festers(Dice),
    /// A level of exhaustion that lifts only when this effect ends.
    Exhausts,
    /// Taking an action in a fight needs a Constitution saving throw against this DC. A failure costs the
    /// creature its reactions too.
    Labours(u8),
    NoDash,
    /// A Dash adds only half the creature's speed.
    HalfDash,
    /// After a Dash, the creature falls prone unless it succeeds on this roll against this DC.
    Stumbles(CheckOrSave, u8),
    /// The creature's walking speed is halved. Its flying speed is unchanged.
    Lame,
    /// A bonus action costs the creature its action.
    SlowBonusActions,
    /// An action costs the creature its whole turn.
    SlowActions,
    DeathSaveDc(u8),
    /// The DC to stabilise the creature.
    FirstAidDc(u8),
    /// A bonus to the creature's spell save DC.
    SpellDc(i8),
    /// A bonus to the creature's armour class while it wears no armour.
    UnarmouredClass(i8),
    /// Applies the first effects if one of the creature's traits or items has the tag, and otherwise the
    /// second.
    IfTagged(Tag, Box<(Vec<Effect>, Vec<Effect>)>),
    /// The creature is a swarm or a mist, which the `knockback` rule treats specially.
    Diffuse,
    /// Applies these effects while a predicate on the creature's armour or conditions holds.
    If(Is, Vec<Effect>),
    /// Applies an effect to a roll when the other creature in an attack, or else the roller, meets the
    /// predicate.
    OnRoll(Is, Box<Effect>),
    /// Dice that are subtracted from these rolls.
    PenaltyDice(Rolls, Dice),
    /// The creature's hits are critical hits against a target that meets the predicate.
    CriticalAgainst(Is),
    /// Extra damage on each weapon hit against a target that meets the predicate.
    DamageAgainst(Is, Dice),
    /// A nonmagical weapon of the creature's becomes magical, with this bonus to attack and damage rolls.
    EnchantsWeapon(i8),
    /// The condition's `EnchantsWeapon` takes only a slashing or a piercing weapon.
    EdgedOnly,
    /// Resistance to all nonmagical bludgeoning, piercing and slashing damage, falling damage included.
    ResistsNonmagical,
    /// A weapon with this property counts as magical against the creature.
    HurtBy(Property),
    /// This power has no effect on the creature.
    Blocks(PowerId),
    /// Without armour, the creature's armour class is at least this plus its Dexterity modifier.
    BaseArmourClass(u8),
    /// The creature's hit point maximum rises by this much, and it gains as many hit points when the effect
    /// begins.
    MoreHitPoints(i16),
    NoTemporaryHitPoints,
    /// The creature dies at 0 hit points only if it starts a turn there and does not regenerate.
    RegeneratesFromZero,
    /// Damage that the creature takes at the end of each of its turns.
    DamageAtTurnEnd(Dice, DamageKind),
    /// Damage that the creature takes whenever it fails a repeated saving throw against the condition.
    DamageOnFailedSave(Dice, DamageKind),
    /// Harm done to those nearby when the creature dies.
    OnDeath(Box<Harm>),
    /// Harm that the condition's source does to the creature at the start of each of the creature's turns.
    EachTurn(Box<Harm>),
    /// Harm done to the creature for every 24 hours that it has the condition.
    EachDay(Box<Harm>),
    /// The ground within this distance of the creature is difficult terrain for others.
    DifficultGround(Feet),
    /// The creature has this climbing speed.
    ClimbSpeed(Feet),
    /// A Dash taken as a bonus action must move the creature towards an enemy that it sees.
    Charges,
    /// The creature cannot see the condition's source.
    BlindToSource,
    /// The source keeps the condition on one creature at a time: applying it again ends the earlier one.
    OneAtATime,
    /// The condition's source clings to the creature and does nothing else. The source drains the dice in hit
    /// points each turn, until it has drained the number given.
    Latched(Dice, u8),
    /// Creatures within this distance that meet the predicate, this one included, have the condition.
    Radiates(Feet, Is, ConditionId),
    /// The creature repeats its saving throw against the condition when damaged by a creature that meets the
    /// predicate. The predicate's user is the condition's source.
    SavesOnDamage(Is),
    /// The condition ends when its source dies.
    EndsWithSource,
    /// The condition ends when the creature lands.
    EndsOnLanding,
    /// The condition loses a step with each long rest.
    FadesWithSleep,
    /// An extra action on each of the creature's turns: one weapon attack, Dash, Disengage, Hide or Use an
    /// Object.
    Hasted,
    /// The creature loses its action but keeps its bonus action.
    NoAction,
    /// The creature's action can only be Dash, Dodge or an escape.
    OnlyFlees,
    /// On a d20 roll of 11 or more, a spell that takes the creature's action takes its next turn's action
    /// too.
    DelaysSpells,
    /// The creature has this many more reactions per round, for opportunity attacks only.
    ExtraReactions(u8),
    /// No magic slows, paralyses or restrains the creature, and 5 ft of movement frees it from any other
    /// hold.
    Unfettered,
    SpeedAtMost(Feet),
    /// The creature's running jump is longer by its modifier for this ability, in feet.
    LongerJump(Ability),
    NoBlindsight,
    /// Magical darkness does not block the creature's darkvision.
    SeesThroughDarkness,
    /// The creature moves through this barrier as difficult terrain, but cannot stop inside it.
    PassesThrough(Barrier),
    /// The creature takes no damage from a fall of this height or less.
    SafeFall(Feet),
    /// The creature's carrying capacity is doubled.
    DoubleCapacity,
    /// The creature can enter an enemy's space, and stop there.
    EntersSpaces,
    /// The creature can stop in anybody's space, and anybody can stop in its own, as with a swarm.
    SharesSpaces,
    /// Harm done to another creature the first time in a turn that this one enters its space.
    OnEntering(Box<Harm>),
    /// The creature has the first number of heads, with an attack and a reaction for each. Taking the second
    /// number in damage in one turn costs a head, and two grow back unless the creature is burnt. Each new
    /// head restores the third number of hit points.
    Heads(u8, u8, u8),
    /// The creature starts with this many heads, and has an attack and a reaction for each that it has.
    HeadCount(u8),
    /// The condition's source stays beside the creature when that moves.
    CarriesSource,
    /// A nonmagical weapon that hits the creature deals 1 less damage from then on.
    CorrodesWeapons,
    /// The creature's `Regenerates` does nothing.
    NoRegeneration,
    /// Only a spell of this level or higher cures the condition.
    CuredFromLevel(u8),
    /// Whoever controls the condition's source controls this creature too.
    Controlled,
    /// The creature has darkvision to this distance, unless its own reaches further.
    Darkvision(Feet),
    /// The creature has blindsight to this distance, unless its own reaches further.
    Blindsight(Feet),
    /// Within this distance, the creature sees in any darkness, and sees what is invisible.
    Truesight(Feet),
    /// Within this distance, the creature senses whatever is on the ground, while it is on the ground too.
    Tremorsense(Feet),
    /// The creature gains nothing from being invisible.
    Visible,
    /// In water, the creature moves at this speed and at no extra cost.
    SwimSpeed(Feet),
    /// The creature has this speed while it is `Underground`.
    BurrowSpeed(Feet),
    /// The creature moves at its burrowing speed.
    Underground,
    /// The creature's walking speed is at least this, before anything slows it.
    SpeedAtLeast(Feet),
    /// The creature jumps this many times as far.
    JumpsFurther(u8),
    /// An ability score is at least this.
    ScoreAtLeast(Ability, u8),
    /// Raises an ability score by the first number, to the second at most.
    ScoreUpTo(Ability, u8, u8),
    /// The creature has the second number of extra spell slots, of the first number's level.
    ExtraSlots(u8, u8),
    /// The creature's long jump is at least this far. The switch is whether that needs a run-up.
    LongJump(Feet, bool),
    /// The creature's attacks have no disadvantage for its not seeing the target.
    FightsUnseen,
    /// The creature is this many sizes bigger, or smaller if negative.
    Grows(i8),
    /// Without armour, the creature adds this ability's modifier to its armour class. The switch is whether it may use a shield.
    UnarmouredWith(Ability, bool),
    /// The creature's armour class is at least this.
    ArmourClassAtLeast(u8),
    /// The creature's hit point maximum rises by this much for each of its levels.
    HitPointsPerLevel(i8),
    /// The creature is proficient in this saving throw.
    SaveProficiency(Ability),
    /// With the weapons of these ids, the creature uses this ability and these dice wherever they are better.
    Wields(Vec<Tag>, Ability, Dice),
    /// The creature has one more attack. Its proficiency bonus and its ability modifier are added to those written.
    NaturalWeapon(Box<AttackDef>),
    /// The creature casts this spell with no slot.
    Innate(PowerId, Uses),
    /// The creature's `Innate` casting of this spell is at this level.
    CastsAt(PowerId, u8),
    /// The creature uses this ability for this power, in place of its spellcasting ability.
    CastsWith(PowerId, Ability),
    /// Outside a fight, the creature casts its ritual spells as rituals: with no slot, in 10 more minutes.
    Rituals,
    /// The creature's sheet shows this counter.
    Shows(CounterId),
    /// The creature cannot cast a spell that has a verbal component.
    NoSpeech,
    /// The creature's spells need no components, and nobody can counter them.
    NoComponents,
    /// Spells of this level or lower have no effect on the creature, unless their caster has this effect too.
    SpellProof(u8),
    /// No magic affects the creature, and its magic items and the spells on it do nothing for now.
    NoMagic,
    /// No attack or power passes between the creature and any other, except one that it `Rides`.
    Sealed,
    /// The creature has the form that `Transform` gave it with this condition.
    Shaped(Shaping),
    /// The effects and clauses of the entry with this id in a pack's `definitions`.
    Named(Tag),
    /// A tag for a house rule to look for. The base game ignores it.
    Tag(Tag),
    /// A named number for a house rule to look for.
    Rating(Tag, i8),
}

impl Effect {
    /// Returns the effect with its number or dice multiplied by `times`. An effect that does not scale is
    /// unchanged.
    pub fn times(&self, times: u8) -> Effect {
        let by = |number: i8| number.saturating_mul(times.min(127) as i8);
        let of = |dice: &Dice| Dice::default().and(dice, times.into());
        match *self {
            Effect::Bonus(rolls, value) => Effect::Bonus(rolls, by(value)),
            Effect::ArmourClass(value) => Effect::ArmourClass(by(value)),
            Effect::WeaponDamage(value) => Effect::WeaponDamage(by(value)),
            Effect::EnchantsWeapon(value) => Effect::EnchantsWeapon(by(value)),
            Effect::ExtraSlots(level, count) => Effect::ExtraSlots(level, count.saturating_mul(times)),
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

    /// Returns the effect with the dice of another added, if both deal one type of damage at one moment.
    pub fn joined(&self, other: &Effect) -> Option<Effect> {
        let mut sum = self.clone();
        match (&mut sum, other) {
            (Effect::DamageEachTurn(dice, kind), Effect::DamageEachTurn(more, same))
            | (Effect::DamageAtTurnEnd(dice, kind), Effect::DamageAtTurnEnd(more, same))
            | (Effect::DamageOnFailedSave(dice, kind), Effect::DamageOnFailedSave(more, same))
            | (Effect::ExtraDamageOf(dice, kind), Effect::ExtraDamageOf(more, same))
                if kind == same =>
            {
                *dice = dice.clone().and(more, 1)
            }
            _ => return None,
        }
        Some(sum)
    }
}
