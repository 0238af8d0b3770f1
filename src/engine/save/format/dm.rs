//! How a save holds the DM's maps, drawings and markers.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::saved::{saved_enum, saved_newtype, saved_struct};
use crate::content::{Colour, DoorDef, Ground, Harm, Level, PowerId, Tag, Variation};
use crate::engine::commands::Stat;
use crate::engine::state::{
    DmMaps, Drawing, Drawings, EdgeKind, Figure, Id, KeptTemplate, MapId, Marker, PenPoint, Seconds, Stance,
    StoredDungeon, StoredMap,
};
use crate::grid::{Feet, Shape, Space, Square, Template};

saved_newtype!(MapId(u32));

saved_struct! {
    DmMaps as SavedDmMaps {
        "current" => current: MapId,
        "others" => others: BTreeMap<MapId, StoredMap>,
        "goals" => goals: BTreeSet<MapId>,
        "left_at" => left_at: BTreeMap<MapId, Vec<(Id, Square)>>,
        "variations" => variations: BTreeMap<MapId, Arc<Variation>>,
    }
}

saved_struct! {
    StoredMap as SavedStoredMap {
        "level" => level: Arc<Level>,
        "dungeon" => dungeon: StoredDungeon,
    }
}

saved_newtype!(Drawings(Vec<(Id, Drawing)>));

saved_struct! {
    Drawing as SavedDrawing {
        "figure" => figure: Figure,
        "is_secret" => is_secret: bool,
    }
}

saved_enum! {
    Figure as SavedFigure {
        "Pen" => Pen(a: Vec<PenPoint>, b: Colour),
        "Label" => Label(a: Square, b: String),
        "Edges" => Edges(a: Vec<[Square; 2]>, b: EdgeKind),
        "Door" => Door(a: DoorDef),
        "Ground" => Ground(a: Arc<[Square]>, b: Ground),
        "Pit" => Pit(a: Arc<[Square]>, b: Feet),
        "Height" => Height(a: Arc<[Square]>, b: Feet),
        "Light" => Light(a: Square, b: Feet),
        "Fog" => Fog(a: Arc<[Square]>, b: bool),
        "Template" => Template(a: KeptTemplate),
    }
}

saved_enum! {
    Ground as SavedGround {
        "Wall" => Wall,
        "Floor" => Floor,
        "Rubble" => Rubble,
        "Water" => Water,
        "Pit" => Pit,
        "Door" => Door,
        "Obstacle" => Obstacle,
        "DeepWater" => DeepWater,
    }
}

saved_enum! {
    EdgeKind as SavedEdgeKind {
        "Wall" => Wall,
        "Window" => Window,
        "Gap" => Gap,
    }
}

saved_struct! {
    KeptTemplate as SavedKeptTemplate {
        "name" => name: String,
        "template" => template: Template,
        "effect" => effect: Option<Harm>,
        "lingers" => lingers: bool,
    }
}

saved_struct! {
    Template as SavedTemplate {
        "shape" => shape: Shape,
        "from" => from: Space,
        "aim" => aim: Space,
    }
}

saved_struct! {
    Marker as SavedMarker {
        "who" => who: Id,
        "name" => name: String,
        "is_secret" => is_secret: bool,
        "until" => until: Option<(Seconds, Option<Id>)>,
    }
}

saved_enum! {
    Stance as SavedStance {
        "Ally" => Ally,
        "Neutral" => Neutral,
        "Foe" => Foe,
    }
}

saved_enum! {
    Stat as SavedStat {
        "MaxHitPoints" => MaxHitPoints,
        "TemporaryHitPoints" => TemporaryHitPoints,
        "ArmourClass" => ArmourClass,
        "Slots" => Slots(a: u8),
        "Uses" => Uses(a: PowerId),
        "Counter" => Counter(a: Tag),
    }
}
