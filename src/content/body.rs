//! The parts of a body, and which of them a creature has.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{CreatureDef, CreatureKind, Tag};

/// The left or right side of a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub enum Half {
    Left,
    Right,
}

/// A body part that can be injured.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub enum Part {
    Head,
    Hair,
    Eye(Half),
    Torso,
    Arm(Half),
    Hand(Half),
    Leg(Half),
}

impl Part {
    /// Returns the matching part on the other side, or the same part if it is unpaired.
    pub fn mirrored(self) -> Part {
        let other = |half| if half == Half::Left { Half::Right } else { Half::Left };
        match self {
            Part::Eye(half) => Part::Eye(other(half)),
            Part::Arm(half) => Part::Arm(other(half)),
            Part::Hand(half) => Part::Hand(other(half)),
            Part::Leg(half) => Part::Leg(other(half)),
            single => single,
        }
    }

    /// Returns the side of an arm or a hand, or `None` for any other part.
    pub fn hand(self) -> Option<Half> {
        if let Part::Arm(half) | Part::Hand(half) = self { Some(half) } else { None }
    }

    /// Whether the part is an arm, a hand or a leg.
    pub fn is_limb(self) -> bool {
        matches!(self, Part::Arm(_) | Part::Hand(_) | Part::Leg(_))
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (half, noun) = match *self {
            Part::Eye(half) => (half, "eye"),
            Part::Arm(half) => (half, "arm"),
            Part::Hand(half) => (half, "hand"),
            Part::Leg(half) => (half, "leg"),
            single => return f.write_str(&format!("{single:?}").to_lowercase()),
        };
        write!(f, "{} {noun}", if half == Half::Left { "left" } else { "right" })
    }
}

/// A body part that an attacker can aim at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Spot {
    Head,
    Heart,
    Arm,
    Leg,
    Torso,
}

impl Spot {
    /// All five spots that can be aimed at.
    pub const ALL: [Spot; 5] = [Spot::Head, Spot::Heart, Spot::Arm, Spot::Leg, Spot::Torso];

    /// Returns the tag that declares an attack on this spot.
    pub fn tag(self) -> Tag {
        Tag::of(["aim-head", "aim-heart", "aim-arm", "aim-leg", "aim-torso"][self as usize])
    }

    /// Returns the first spot named among an attack's declared tags.
    pub fn among(declared: &[Tag]) -> Option<Spot> {
        declared.iter().find_map(|tag| Spot::ALL.into_iter().find(|spot| spot.tag() == *tag))
    }
}

/// A creature's body plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Frame {
    Biped,
    /// Four legs or more, and no arms.
    Quadruped,
    /// A head and a torso, with no limbs.
    Limbless,
    /// No anatomy at all.
    Shapeless,
}

/// A creature's anatomy. Omitted fields follow from its creature type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Anatomy {
    #[serde(skip_serializing_if = "Option::is_none")]
    frame: Option<Frame>,
    #[serde(skip_serializing_if = "Option::is_none")]
    blood: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hair: Option<bool>,
    /// Whether the creature has no eyes by nature.
    pub eyeless: bool,
    /// How many heads, or eyes apart from a head, must be hit before the creature reels.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heads: Option<u8>,
    /// Whether the creature has a small frame for its size.
    pub slight: bool,
}

/// A creature's alignment on the axis of good and evil.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Alignment {
    Good,
    Neutral,
    Evil,
}

impl CreatureDef {
    /// Returns the creature's body plan.
    pub fn frame(&self) -> Frame {
        self.body.frame.unwrap_or(match self.kind {
            CreatureKind::Beast | CreatureKind::Dragon | CreatureKind::Monstrosity => Frame::Quadruped,
            CreatureKind::Elemental | CreatureKind::Ooze | CreatureKind::Plant => Frame::Shapeless,
            _ => Frame::Biped,
        })
    }

    /// Whether the creature can bleed.
    pub fn has_blood(&self) -> bool {
        self.body.blood.unwrap_or(!matches!(
            self.kind,
            CreatureKind::Construct
                | CreatureKind::Elemental
                | CreatureKind::Ooze
                | CreatureKind::Plant
                | CreatureKind::Undead
        ))
    }

    /// Whether the creature is neither a construct nor undead.
    pub fn is_living(&self) -> bool {
        !matches!(self.kind, CreatureKind::Construct | CreatureKind::Undead)
    }

    /// Whether the creature has this body part by nature, injuries aside.
    pub fn has_body_part(&self, part: Part) -> bool {
        match (self.frame(), part) {
            (Frame::Shapeless, _) => false,
            (_, Part::Hair) => self.body.hair.unwrap_or(matches!(
                self.kind,
                CreatureKind::Humanoid | CreatureKind::Beast | CreatureKind::Giant | CreatureKind::Fey
            )),
            (_, Part::Eye(_)) => !self.body.eyeless,
            (frame, Part::Arm(_) | Part::Hand(_)) => frame == Frame::Biped,
            (frame, Part::Leg(_)) => frame != Frame::Limbless,
            (_, Part::Head | Part::Torso) => true,
        }
    }

    /// Returns the creature's stated alignment, or the default for its type.
    pub fn effective_alignment(&self) -> Alignment {
        self.alignment.unwrap_or(match self.kind {
            CreatureKind::Celestial => Alignment::Good,
            CreatureKind::Fiend | CreatureKind::Undead => Alignment::Evil,
            _ => Alignment::Neutral,
        })
    }
}
