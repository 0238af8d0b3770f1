//! Outcomes: what a power, a trap or an event does to a creature, and for how long.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::language::{Amount, RuleEffect};
use super::{
    Ability, Challenge, ConditionId, CreatureId, DamageKind, Dice, Forms, Is, PowerId, RuleId, Tag,
    ZoneMaterial,
};
use crate::grid::Feet;

/// How long a condition lasts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Duration {
    /// Until something ends the condition.
    #[default]
    Lasting,
    Minutes(u16),
    Rounds(u16),
    /// This many minutes, with a new saving throw at the end of each of the target's turns.
    MinutesOrSave(u16),
    /// Until the user's next turn starts.
    UsersNextTurn,
    /// Until the user's next turn ends.
    ThroughUsersNextTurn,
    /// Until the target's next turn ends.
    ThroughNextTurn,
    /// Until the target's current turn ends or, during another creature's turn, its next.
    ThisTurn,
    /// Until the round ends.
    ThisRound,
    /// As `ThroughNextTurn`, but the `lingering-effects` rule can prolong the condition.
    Lingering,
    /// As `Lingering`, with its own saving throw and DC.
    LingeringAt(Ability, u8),
    /// As `ThroughUsersNextTurn`, but the `lingering-effects` rule can prolong the condition.
    LingeringForUser,
    /// As `UntilNextTurn`, but the `lingering-effects` rule can prolong the condition.
    LingeringUntilTurn,
    /// Until the target's next turn starts.
    UntilNextTurn,
    /// Until the target succeeds on the saving throw, repeated at the end of each of its turns.
    UntilSaved,
    /// Until a short rest or a long one.
    Rest,
    LongRest,
}

impl Duration {
    /// Whether the target repeats its saving throw at the end of each of its turns.
    pub fn repeats_save(self) -> bool {
        matches!(self, Duration::MinutesOrSave(_) | Duration::UntilSaved)
    }
}

/// A single thing that a power, a trap or an event does to a creature.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Outcome {
    Damage(Dice, DamageKind),
    Heal(Dice),
    /// Heals these dice plus the user's spellcasting modifier.
    HealWithAbility(Dice),
    /// Shares this much healing among the most hurt targets, each up to half its hit point maximum.
    ShareHealing(u16),
    Apply(ConditionId, Duration),
    /// Inflicts an injury.
    Injure(Box<super::InjuryDef>),
    /// Ends a condition, and any that includes it.
    Cure(ConditionId),
    /// Pushes the target this far, straight away from the user.
    Push(Feet),
    Exhaust,
    Stabilise,
    ExtraAction,
    /// The user teleports to the targeted square.
    Teleport,
    /// Restores this many hit points, with no bonus from the healer's features.
    Raise(u16),
    /// Ends the conditions that this house rule has applied from its tables.
    Lift(RuleId),
    /// Grants temporary hit points.
    Bolster(Dice),
    /// The target's hit point maximum falls by the necrotic damage that it has just taken, until a long rest.
    Drain,
    /// The user regains this many halves of the necrotic damage that the target has just taken.
    Siphon(u8),
    /// Applies a condition until the target escapes with an action, against this DC or else the power's.
    Hold(ConditionId, Option<u8>),
    /// Revives a target that died within this many minutes, with 1 hit point. 65535 means no limit.
    Revive(u16),
    /// Removes a level of exhaustion, and any reduction of the hit point maximum.
    Restore,
    /// Ends spells on the target and zones round it: those up to the power's level, and higher ones with a
    /// check.
    Dispel,
    /// Kills a target of this challenge rating or lower.
    Destroy(Challenge),
    /// A creature appears in the targeted square, and fights for the user for as long as the power `lasts`.
    Summon(CreatureId),
    /// The user makes its attack of this name.
    Strike(String),
    /// Restores spent spell slots, of this many levels in total.
    RecoverSlots(u8),
    /// Triggers whatever an active house rule knows by this tag.
    Rule(Tag),
    /// Applies these outcomes to a target that meets the predicate.
    If(Is, Vec<Outcome>),
    /// Applies the first outcomes if the user meets the predicate, and otherwise the second.
    IfUser(Is, Vec<Outcome>, Vec<Outcome>),
    /// Applies these outcomes to a target that succeeds on the saving throw.
    OnSave(Vec<Outcome>),
    /// Applies these outcomes to a target that fails the saving throw by this much or more.
    FailedBy(u8, Vec<Outcome>),
    /// Applies a condition and adds the dice in steps or, with no dice, the damage just taken.
    Stack(ConditionId, Option<Dice>, Duration),
    /// The user's next uses of this power in this turn, up to this many, cost nothing.
    Prepay(PowerId, u8),
    /// Removes a level of exhaustion.
    Refresh,
    /// Removes any reduction of the hit point maximum.
    Undrain,
    /// Restores one spent spell slot of this level or lower.
    RecoverSlot(u8),
    /// Kills the target, and leaves no body to revive.
    Obliterate,
    /// Applies one list of outcomes, picked by a die roll. Each list comes with its number of faces on the
    /// die.
    OneOf(Vec<(u8, Vec<Outcome>)>),
    /// On its own turn, the target spends its movement on the shortest path to the user.
    Approach,
    /// On its own turn, the target spends its movement going straight in a random direction.
    Wander,
    /// The target makes one melee attack on a random creature in its reach.
    LashOut,
    /// The target is flung this far in a random direction. Hitting something deals 1d6 damage per 10 ft. A
    /// creature that is hit takes the same and falls prone, unless it succeeds on a Dexterity saving throw.
    Fling(Feet),
    /// The target may fly up to half its flying speed at once.
    FlyHalfSpeed,
    /// The target's nonmagical armour gives 1 less armour class from then on.
    CorrodeArmour,
    /// Calls creatures to the user: the first dice say how many, and the second after how many rounds. The
    /// creatures stay while the power `lasts` and the user lives.
    Call(CreatureId, Dice, Dice),
    /// The creatures that the user has summoned or called go away.
    Dismiss,
    /// The target takes one of these forms, while it has this condition. The condition needs the effect `Shaped`.
    Transform(Box<Forms>, ConditionId, Duration),
    /// This many of one of these creatures appear round the targeted square, or else round the target. They stay as with `Summon`.
    Conjure(Box<Forms>, Amount),
    /// The target becomes two creatures, each one size smaller and with half its hit points.
    Split,
    /// Pulls the target this far, straight towards the user.
    Pull(Feet),
    /// The target may move up to its speed at once.
    Move,
    /// Unlocks or frees the nearest door or chest in the power's range that the user sees.
    Unlock,
    /// Locks the nearest shut door in the power's range, and adds this much to the DC to open it.
    Lock(u8),
    /// As `Lock`, but the user's side can still open the door.
    LockOutFoes(u8),
    /// The user finds each trap in the power's range and in sight, and each secret door too if the switch is on.
    FindTraps(bool),
    /// On its own turn, the target spends its movement getting as far from the user as it can.
    Retreat,
    /// Moves the target straight up, or down if negative. It falls again unless a condition has `Aloft` and `Hovers`.
    Hoist(Feet),
    /// The target teleports to where the party entered the map.
    Homeward,
    /// A copy of the target, with half its hit points and no gear, is summoned beside it.
    Duplicate,
    /// Ends the spell on the target that is worst for it.
    EndSpell,
    /// Ends the user's zones of this power.
    EndZone(PowerId),
    /// Ends the zones of this material that the power's area touches.
    Clear(ZoneMaterial),
    /// The party gains this many days of food for one.
    Rations(u8),
    /// The target takes the Search action for nothing, as a legendary Detect does.
    Search,
    /// Identifies the first unknown item that the target carries.
    Identify,
    /// The user's allies that are waiting within this distance come on to the board.
    Alarm(Feet),
    /// Restores a spent use of this power.
    RegainUse(PowerId),
    /// Up to this many humanoid bodies rise as this creature, and stay as with `Summon`. They lie within this distance of the
    /// target, and died within this many minutes. 65535 means no limit.
    Animate(Amount, CreatureId, Feet, u16),
    /// The target leaves any form that `Transform` has given it.
    TrueForm,
    /// This creature appears beside the target, on the other side from the user. It stays as with `Summon`.
    Unleash(CreatureId),
    /// After a `Teleport`, up to this many allies that were within this distance of the user arrive beside it.
    BringAlong(u8, Feet),
    /// On its own turn, the target spends its movement on the shortest path to the nearest creature that it sees.
    ApproachNearest,
    /// Opens the nearest unlocked door in the power's range that the user sees.
    OpenDoor,
    /// Shuts the nearest open door in the power's range that the user sees.
    ShutDoor,
    /// Opens the nearest unlocked chest in the power's range that the user sees.
    OpenChest,
    /// The user takes the nearest item on the floor, of up to this many pounds, in the power's range and in sight.
    Fetch(u16),
    /// Ends the target's attunement to its `cursed` items, and packs them away.
    Uncurse,
    /// The user picks any class's spell of this level or lower. It can cast that once in this turn, at no cost.
    PrepayAny(u8),
    /// The target loses its temporary hit points.
    EndTemporaryHitPoints,
    /// The user spends a slot on a spell of this level or lower that it picks. The target keeps it in the store of this name.
    StoreSpell(Tag, u8),
    /// The user casts the spell in its store of this name on the target.
    ReleaseSpell(Tag),
    /// The target learns of the waiting enemies within this distance that meet the predicate. They can no longer ambush.
    SenseWaiting(Is, Feet),
    /// Pulls the target this far towards the centre of the user's zone of this power.
    PullToZone(PowerId, Feet),
    /// On its own turn, the target spends its movement going straight: east and south by these signs.
    March(i8, i8),
    /// The target teleports this far in a random direction, or as near to there as there is room.
    Scatter(Amount),
    /// After a `Teleport`, the target is scattered by this percentage of the distance that it came.
    Stray(Amount),
    /// A dead target does not decay for this many minutes, and cannot rise as undead.
    Preserve(u16),
    /// Locks every shut door within this distance, and adds this much to the DC to open it.
    LockAll(Feet, u8),
    /// The user makes a check with this bonus, to break open the nearest locked or stuck door in range.
    ForceDoor(i8),
    /// The target's nonmagical shield gives 1 less armour class from then on.
    CorrodeShield,
    /// The nonmagical weapon in the target's hand deals 1 less damage from then on.
    CorrodeHeldWeapon,
    /// Does effects of the rule language to the target. The user is their own creature.
    Do(Vec<RuleEffect>),
}

impl Outcome {
    /// Returns the outcomes nested directly inside this one.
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
