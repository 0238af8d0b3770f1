//! The minor events that only the log shows. `text::notes` has the sentence for each.

use serde::Serialize;

use super::label::Label;
use super::message::Message;
use super::reason::Reason;
use crate::content::{Ability, ConditionId, Gold, Land, Rest, School, ShoveKind, Tag};
use crate::grid::Feet;

/// The content of a [`GameEvent::Note`](super::GameEvent::Note): a minor event that only the log shows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Note {
    /// A message that a house rule defines.
    Rule(Message),
    /// Text from a file, such as a table's row. `{who}` and `{other}` stand for the creatures' names.
    Written(String),

    // Written by `campaign`.
    Earned {
        gold: Gold,
    },
    TookJob {
        job: Label,
    },
    FoundFood {
        free: usize,
    },
    AteRations {
        eaten: u32,
        left: u32,
    },
    WentHungry,
    LegAhead {
        days: u8,
        land: Land,
    },
    MetThreat {
        is_surprised: bool,
    },
    WentAstray,
    Arrived,
    ArrivedAt {
        place: Label,
    },
    BoughtPoints {
        name: Label,
        price: Gold,
    },
    Sold {
        item: Label,
        worth: Gold,
    },
    BoughtRations {
        count: u16,
        price: Gold,
    },
    PaidForSpell {
        price: Gold,
        spell: Label,
    },
    Buried,
    JoinedParty,

    // Written by `character`.
    Attuned {
        item: Label,
    },
    FoundItem {
        item: Label,
        has_room: bool,
    },
    GainedLevel {
        level: u8,
    },
    GatheredShots {
        found: u8,
        shot: u8,
    },

    // Written by `clauses`.
    ClauseApplied {
        name: Label,
    },
    ClausesCut {
        names: Vec<Label>,
    },
    RollChanged {
        name: Label,
        total: i32,
        success: Option<bool>,
    },
    InitiativeSet {
        total: i32,
    },
    ShieldBroken,
    RestLength {
        minutes: u32,
    },
    // Written by `combat`.
    Defended {
        faces: Vec<u32>,
        /// The faces as the attacker's.
        turned: Vec<i32>,
    },
    Dashed,
    Distracted,
    ShookAwake,
    Helped,
    Tended,
    Shoved {
        way: ShoveKind,
    },
    SureCritical {
        why: Reason,
    },
    ChainCut,
    ImmuneToCondition {
        id: ConditionId,
    },
    Exhausted {
        level: u8,
    },
    EatenAway {
        name: Label,
    },
    Corroded {
        name: Label,
        corroded: u8,
    },
    RerolledOne,

    KnockedOut,
    DeathSaves {
        passed: u8,
        failed: u8,
    },
    TookUpArms,
    TendedInjury {
        name: Label,
    },
    NursedInjury {
        name: Label,
    },
    LostHead {
        left: u8,
    },
    GrewHeads {
        grown: u8,
        alive: u8,
    },

    CannotBeHealed {
        why: Label,
    },
    NoTemporaryHitPoints,
    TemporaryHitPoints {
        amount: i32,
    },
    Drained {
        amount: i32,
    },
    TriedToFree,
    TriedToEscape,
    LostBothEyes,

    ObjectDamaged {
        name: Label,
        amount: i32,
        left: u16,
    },
    BondDamaged {
        name: Label,
        amount: i32,
        left: u16,
    },
    OpportunityAttack,
    MissedAfterAll,
    SavedAfterAll,
    Countered {
        spell: Label,
    },
    Readied {
        name: Label,
    },
    ReleasedReadied,
    PickedUp {
        weapon: Tag,
    },
    DidNotRegenerate,

    // Written by `dm`.
    DmSetExhaustion {
        level: u8,
    },
    DmSetInitiative {
        total: i16,
    },
    DmAdded,
    DmRemoved,
    DmHid,
    DmSetHitPoints {
        hp: u16,
    },
    DmOverruled,
    DmSet {
        what: Label,
        value: i32,
    },
    ChangedStance {
        stance: crate::engine::state::Stance,
    },
    Marked {
        name: Label,
    },
    MarkerEnded {
        name: Label,
    },
    RanInto {
        what: Label,
    },
    GoalMet,

    // Written by `dungeon`.
    DoorBroken {
        damage: i32,
    },
    DoorDamaged {
        damage: i32,
    },
    LostEachOther,
    DisarmedTrap,
    FailedToDisarm,
    FailedToOpen {
        is_chest: bool,
    },
    ShutDoor,
    Opened {
        is_chest: bool,
    },
    Gave {
        name: Label,
    },
    Dropped {
        name: Label,
    },
    Took {
        item: Label,
    },
    Stowed {
        name: Label,
        is_stowed: bool,
    },
    ReadInscription {
        language: Label,
    },
    CannotReadInscription {
        language: Label,
    },
    SetOffTrap {
        trap: Label,
    },
    FoundNothing,

    // Written by `game`.
    CountingRounds,
    RulesChanged,

    // Written by `magic`.
    SpentTimeCasting {
        minutes: u16,
        spell: Label,
    },
    StillCasting {
        spell: Label,
        left: u32,
    },
    StoppedConcentrating,
    LeftToTheDm {
        text: String,
    },
    CopiedScroll {
        scroll: Label,
        is_copied: bool,
    },
    RaisedUndead,
    StoredSpell {
        spell: Label,
    },
    Sensed {
        kind: Label,
        distance: Feet,
    },

    Retargeted,
    TeleportFailed,
    PaidForComponent {
        gold: Gold,
    },
    TookForm {
        form: Label,
    },
    Split,
    Unlocked,
    Locked,
    PreparedSpells,
    LastsUntilSave {
        dc: i32,
        ability: Ability,
    },
    Blocked {
        power: Label,
    },
    SculptedAround {
        spell: Label,
    },
    UsedPrepaid {
        power: Label,
    },
    UsedPower {
        power: Label,
        is_spell: bool,
        school: Option<School>,
        slot: Option<u8>,
        is_legendary: bool,
    },
    ScrollFailed {
        name: Label,
    },
    SpellDelayed {
        name: Label,
    },
    RecoveredSlots {
        levels: Vec<usize>,
    },
    WallWouldEnclose {
        spell: Label,
    },
    BrokeFree,
    Vanished,
    ZoneEnded {
        spell: Label,
    },
    BrokeLayer {
        spell: Label,
    },
    ZonePermanent {
        spell: Label,
    },
    FireSpread,
    CaughtInZone {
        spell: Label,
    },

    // Written by `movement`.
    Fell {
        height: Feet,
    },
    Pushed {
        distance: Feet,
    },
    Flung {
        distance: Feet,
    },
    FoundHider,
    Jumped,
    Mounted,
    Dismounted,
    FellOffMount,
    StoppedShort,

    // Written by `rest`.
    RestBegan {
        kind: Rest,
    },
    RestSpoilt,
    RestWasted {
        why: Label,
    },
}

impl From<Message> for Note {
    fn from(message: Message) -> Note {
        Note::Rule(message)
    }
}
