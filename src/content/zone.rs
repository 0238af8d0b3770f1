//! The zones that powers leave on the board: what they are made of, and what they do to those in them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Ability, ConditionId, Dice, Is, Outcome, PowerId};
use crate::grid::Feet;

/// A moment at which a zone applies its power's outcomes to a creature in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum ZoneTrigger {
    /// When the zone appears.
    Cast,
    /// The first time in a turn that the creature enters the zone.
    Enter,
    /// The first time in a turn that the creature enters the zone, on its own turn only.
    EnterOnItsTurn,
    /// Each time that the creature enters the zone.
    EveryEntry,
    /// Each square that the creature moves into or within the zone.
    EveryStep,
    /// When the zone ends.
    End,
    TurnStart,
    TurnEnd,
}

/// The substance that fills a zone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum ZoneMaterial {
    #[default]
    Air,
    /// Fog, which blocks sight into, out of and through the zone.
    Fog,
    /// Magical darkness, which blocks sight as fog does, and which a `Light` zone can end.
    Darkness,
    Light,
    /// A stone wall, which fills each empty square of the zone.
    Stone,
    /// An opening through walls, rock and shut doors. It needs a `Line`, and starts at the square aimed at.
    Passage,
}

/// What a zone makes of the floor under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum ZoneGround {
    /// Plain floor, in place of any rubble or water.
    Smooth,
    Water,
    DeepWater,
}

/// A lasting zone that a power leaves on its area.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ZoneDef {
    pub minutes: u16,
    pub on: Vec<ZoneTrigger>,
    pub of: ZoneMaterial,
    /// Whether the zone is difficult terrain.
    pub difficult: bool,
    /// Whether the zone lies on the floor, and so does not affect creatures above it.
    pub low: bool,
    /// Whether the zone ends with its user's next turn, whatever its `minutes`.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub brief: bool,
    /// The height of a wall.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub height: Option<Feet>,
    /// The moments at which the zone allows no saving throw.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub no_save: Vec<ZoneTrigger>,
    /// The condition that a creature has only while inside the zone.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub inside: Option<ConditionId>,
    /// Whether the zone affects only creatures that are wholly inside it.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub whole: bool,
    /// Whether the zone blocks sight through it.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub opaque: bool,
    /// Whether the zone counts as dim light for creatures that look into it.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub hazy: bool,
    /// Whether the zone gives three-quarters cover to creatures behind it.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub cover: bool,
    /// The distance that a wall also reaches as a turn ends, on the side that its user chooses.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub scorches: Feet,
    /// The distance that the zone moves away from its user at the start of each of the user's turns.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub drifts: Feet,
    /// The damage for starting a turn in a burning square. If set, fire burns the zone's squares away in a
    /// round.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub burns: Option<Dice>,
    /// The statistics of each breakable 10 ft panel of a `Stone` wall.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub panel: Option<super::ObjectDef>,
    /// The most square feet in a `Stone` wall, which limits its height. `None` means that it reaches the
    /// ceiling.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub square_feet: Option<u16>,
    /// Whether the zone becomes permanent if it lasts all its `minutes`.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub permanent: bool,
    /// The creatures that cannot move into the zone.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub bars: Option<Is>,
    /// Whether the creatures that it `bars` cannot move out of it either.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub traps: bool,
    /// Whether no attack or power passes into, out of or through the zone, though sight does.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub screens: bool,
    /// Whether no ranged weapon attack passes into, out of or through the zone.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub stops_missiles: bool,
    /// Whether the zone of a `Burst` stays where it was cast.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub fixed: bool,
    /// Whether the creatures that it `bars` cannot teleport across its edge either.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub stops_teleports: bool,
    /// Whether a creature whose teleport the zone would stop gets through with a Charisma saving throw.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub teleport_save: bool,
    /// Whether nobody can teleport into the zone.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub no_teleport_in: bool,
    /// Whether nobody can teleport out of the zone.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub no_teleport_out: bool,
    /// The powers that end the zone when they are aimed at it, or their area touches it.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub ended_by: Vec<PowerId>,
    /// The powers that break each layer, in order. A broken layer takes the first outcome with it, and the last ends the zone.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub layers: Vec<Vec<PowerId>>,
    /// Whether the zone is difficult terrain only because of ice, which `SureOnIce` ignores.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub icy: bool,
    /// The outcomes for those that the zone meets after it has appeared, in place of the power's own.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub later: Vec<Outcome>,
    /// The material of the other zones that this one ends, for as long as it lasts.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub clears: Option<ZoneMaterial>,
    /// What the floor becomes.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub ground: Option<ZoneGround>,
    /// The depth of the pit that opens under the zone.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub digs: Feet,
    /// The ability of the saving throw against the `later` outcomes, if not the power's own.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub later_save: Option<Ability>,
    /// Whether a broken `panel` leaves air that has the `later` outcomes for whoever enters it.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub breach: bool,
    /// The condition of the creatures that move with the zone.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub carries: Option<ConditionId>,
    /// Whether a zone that is made outside a fight is unknown to enemies, unless their passive Perception meets its DC.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub hidden: bool,
    /// Whether the zone is at least dimly lit.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub dim_light: bool,
    /// Whether no sound crosses the zone's edge.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub muffles: bool,
    /// Whether the bodies in the zone cannot rise as undead.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub no_undead: bool,
    /// The minutes added for each slot level above the spell's own.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub longer: u16,
    /// The condition that lets a creature see through the zone, as its user's side and truesight then do too.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub illusion: Option<ConditionId>,
    /// Whether `Dispel` leaves the zone alone.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub undispellable: bool,
    /// Whether the zone is sunlight.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub sunlight: bool,
    /// The radius of the bright light that the zone's centre sheds. It ends no darkness.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub glows: Feet,
}
