//! How a save holds everything in a game but its creatures.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use super::Saved;
use super::saved::{saved_enum, saved_newtype, saved_struct};
use crate::content::{
    Ability, ChestDef, CreatureKind, Difficulty, DoorDef, DoorKind, Gold, Is, ItemId, Leg, Outcome, PowerId,
    Role, RuleId, Side, SideTactics, SiteId, Tactics, Tag, TileIndex, TrapDef, ZoneDef,
};
use crate::engine::dice::{DiceRng, RollPurpose};
use crate::engine::state::{
    CampaignState, Chest, CounterOwner, Counters, Dm, DmNotes, Door, DoorState, Drawings, Ending, Fight, Fog,
    Habit, Id, Item, ItemState, KnownTurn, OnFloor, OutcomeSet, PartyLocation, Progress, Roller, Seat, Seats,
    Seconds, Statistics, StoredDungeon, Trap, TrapState, Trip, Zone,
};
use crate::grid::{Feet, Footprint, Shape, Space, Square};

saved_newtype!(Id(u32));

saved_newtype!(Seconds(u32));

saved_struct! {
    Space as SavedSpace {
        "at" => at: Square,
        "span" => span: i32,
        "z" => z: Feet,
    }
}

saved_struct! {
    Footprint as SavedFootprint {
        "at" => at: Square,
        "span" => span: i32,
    }
}

saved_struct! {
    Progress as SavedProgress {
        "fight" => fight: Option<Fight>,
        "ending" => ending: Option<Ending>,
        "clock" => clock: Seconds,
        "last_long_rest" => last_long_rest: Option<Seconds>,
        "lulls" => exploration_turns_ended: u32,
        "arena" => arena: bool,
        "endless" => endless: bool,
        "difficulty" => difficulty: Difficulty,
        "tactics" => tactics: SideTactics,
    }
}

saved_struct! {
    SideTactics as SavedSideTactics {
        "party" => party: Tactics,
        "foes" => foes: Tactics,
    }
}

saved_enum! {
    Tactics as SavedTactics {
        "Plain" => Plain,
        "Sharp" => Sharp,
    }
}

saved_struct! {
    Fight as SavedFight {
        "order" => order: Vec<(Id, i32)>,
        "round" => round: u32,
        "current" => current: Id,
        "acted" => acted: Vec<Id>,
        "quiet" => quiet: u8,
        "called" => called: bool,
        "known" => known: Option<KnownTurn>,
    }
}

saved_struct! {
    KnownTurn as SavedKnownTurn {
        "current" => current: Id,
        "round" => round: u32,
        "acted" => acted: Vec<Id>,
    }
}

saved_enum! {
    Difficulty as SavedDifficulty {
        "Easy" => Easy,
        "Normal" => Normal,
        "Hard" => Hard,
    }
}

saved_enum! {
    Ending as SavedEnding {
        "Victory" => Victory,
        "Defeat" => Defeat,
        "Retreat" => Retreat,
    }
}

saved_struct! {
    Fog as SavedFog {
        "laid" => laid: Vec<bool>,
        "searches" => searches: Vec<u16>,
        "withheld" => withheld: BTreeSet<TileIndex>,
        "inscriptions" => inscriptions: BTreeMap<usize, bool>,
    }
}

saved_newtype!(Statistics(BTreeMap<Tag, u32>));

saved_struct! {
    DiceRng as SavedDiceRng {
        "seed" => seed: u64,
        "drawn" => drawn: BTreeMap<u64, u64>,
        "forced" => forced: BTreeMap<RollPurpose, VecDeque<u32>>,
    } not saved: generators
}

saved_enum! {
    RollPurpose as SavedRollPurpose {
        "initiative" => Initiative,
        "attack" => Attack,
        "confirm" => Confirm,
        "damage" => Damage,
        "save" => Save,
        "check" => Check,
        "table" => Table,
        "other" => Other,
    }
    ordered by PartialEq, Eq, PartialOrd, Ord
}

saved_struct! {
    Seats as SavedSeats {
        "party" => party: Seat,
        "foes" => foes: Seat,
        "exceptions" => exceptions: BTreeMap<Id, Seat>,
        "dm" => dm: Dm,
        "real_dice" => real_dice: BTreeSet<Roller>,
        "habits" => habits: BTreeMap<Tag, Habit>,
    }
}

saved_enum! {
    Seat as SavedSeat {
        "Person" => Person,
        "Computer" => Computer,
        "Script" => Script,
    }
}

saved_enum! {
    Dm as SavedDm {
        "Absent" => Absent,
        "Asked" => Asked,
        "Unasked" => Unasked,
    }
}

saved_enum! {
    Roller as SavedRoller {
        "Heroes" => Heroes,
        "Monsters" => Monsters,
        "Dungeon" => Dungeon,
    }
}

saved_enum! {
    Habit as SavedHabit {
        "Ask" => Ask,
        "Always" => Always,
        "Never" => Never,
    }
}

saved_newtype!(DmNotes(BTreeMap<TileIndex, String>));

saved_struct! {
    CampaignState as SavedCampaignState {
        "site" => site: SiteId,
        "whereabouts" => location: PartyLocation,
        "gold" => gold: Gold,
        "rations" => rations: u32,
        "level" => level: u8,
        "won" => won: BTreeSet<SiteId>,
        "arrival" => arrival: (Seconds, u32),
        "roles" => roles: BTreeMap<Id, Role>,
        "trip" => trip: Option<Trip>,
        "trails" => trails: BTreeSet<String>,
        "shelves" => stored_dungeons: BTreeMap<SiteId, StoredDungeon>,
    }
}

saved_enum! {
    PartyLocation as SavedPartyLocation {
        "Below" => Below,
        "Camp" => Camp,
        "Road" => Road,
    }
}

saved_struct! {
    Trip as SavedTrip {
        "to" => to: SiteId,
        "legs" => legs: VecDeque<Leg>,
        "lost" => lost: u8,
    }
}

saved_struct! {
    StoredDungeon as SavedStoredDungeon {
        "fog" => fog: Fog,
        "notes" => notes: DmNotes,
        "monsters" => monsters: Vec<Id>,
        "doors" => doors: Vec<(Id, Door)>,
        "traps" => traps: Vec<(Id, Trap)>,
        "chests" => chests: Vec<(Id, Chest)>,
        "items" => items: Vec<(Id, OnFloor)>,
        "zones" => zones: Vec<Zone>,
        "drawings" => drawings: Drawings,
    }
}

saved_newtype!(Item(ItemId));

saved_struct! {
    ItemState as SavedItemState {
        "is_unknown" => is_unknown: bool,
        "is_stowed" => is_stowed: bool,
        "drawn" => drawn: u8,
        "spent" => spent: u8,
        "is_unattuned" => is_unattuned: bool,
        "corroded" => corroded: u8,
    }
}

saved_newtype!(OnFloor(Square));

saved_struct! {
    Door as SavedDoor {
        "def" => def: DoorDef,
        "leaf" => door_state: DoorState,
        "remembered" => remembered: Option<(DoorKind, DoorState)>,
    }
}

saved_enum! {
    DoorState as SavedDoorState {
        "Shut" => Shut,
        "Open" => Open,
        "Broken" => Broken,
    }
}

saved_struct! {
    Trap as SavedTrap {
        "def" => def: TrapDef,
        "state" => state: TrapState,
    }
}

saved_enum! {
    TrapState as SavedTrapState {
        "Hidden" => Hidden,
        "Found" => Found,
        "Spent" => Spent,
    }
}

saved_struct! {
    Chest as SavedChest {
        "def" => def: ChestDef,
        "open" => open: bool,
    }
}

saved_struct! {
    Zone as SavedZone {
        "def" => def: ZoneDef,
        "delivery" => outcome_set: OutcomeSet,
        "shape" => shape: Shape,
        "origin" => origin: Space,
        "squares" => squares: Vec<Square>,
        "spares" => spares: Option<Side>,
        "until" => until: Seconds,
        "met" => met: Vec<Id>,
        "entered" => entered: Vec<Id>,
        "fringe" => fringe: Vec<Square>,
        "panels" => panels: Vec<([Square; 2], u16)>,
    }
}

saved_struct! {
    OutcomeSet as SavedOutcomeSet {
        "name" => name: Arc<str>,
        "by" => by: Option<Id>,
        "outcomes" => outcomes: Vec<Outcome>,
        "save" => save: Option<(Ability, i32)>,
        "half" => half: bool,
        "area" => area: Option<(Footprint, Arc<[Square]>)>,
        "explosive" => explosive: bool,
        "concentration" => concentration: bool,
        "destination" => destination: Option<Space>,
        "spell" => spell: Option<u8>,
        "power" => power: Option<PowerId>,
        "is_item" => is_item: bool,
        "only" => only: Vec<CreatureKind>,
        "never" => never: Vec<CreatureKind>,
        "rule" => rule: Option<RuleId>,
        "rides" => rides: bool,
        "magical" => magical: bool,
        "steps" => steps: u8,
        "spreads" => spreads: bool,
        "needs" => needs: Option<Is>,
    }
    not saved: origin, used, spared_allies, is_potion, rerolls, lasts
}

saved_enum! {
    CounterOwner as SavedCounterOwner {
        "Creature" => Creature(a: Id),
        "Party" => Party,
        "Foes" => Foes,
        "Game" => Game,
    }
}

impl Saved for Counters {
    type File = Vec<(Tag, SavedCounterOwner, i32)>;

    fn to_file(&self) -> Self::File {
        self.0.iter().map(|((id, owner), value)| (id.clone(), owner.to_file(), *value)).collect()
    }

    fn from_file(file: Self::File) -> Counters {
        Counters(file.into_iter().map(|(id, owner, value)| ((id, Saved::from_file(owner)), value)).collect())
    }
}
