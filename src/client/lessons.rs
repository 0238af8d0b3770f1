//! The moves that a new player is taught, each at a moment when it can be tried.

use serde::{Deserialize, Serialize};

use super::{Client, Selection};
use crate::engine::events::{GameEvent, MoveKind};
use crate::engine::movement::planning;
use crate::engine::movement::planning::LEDGE;
use crate::engine::query::{budget, explored, flanking};
use crate::engine::state::conditions::FLYING;
use crate::engine::state::{Id, WorldExt};
use crate::grid::{Feet, Square};

/// How near a gap has to be or a ledge for jumping or flight to be taught, in squares.
const NEAR: i32 = 4;

/// A move that is taught until the player has made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Lesson {
    OffTurnMovement,
    Flanking,
    Jumping,
    Flight,
}

impl Lesson {
    pub const COUNT: usize = 4;
    /// Returns the lesson's title, and what to try. Keys are in braces, by their usual names.
    pub fn title_and_text(self) -> (&'static str, &'static str) {
        match self {
            Lesson::OffTurnMovement => (
                "Move on their turn",
                "Movement that a hero has not used is kept for the round. The game has paused for it: click a marked square to step away now, or press {I} to go on.",
            ),
            Lesson::Flanking => (
                "Flank",
                "Crossed swords mark a square across an enemy from a friend. Move there, and you both hit it more easily.",
            ),
            Lesson::Jumping => (
                "Jump the gap",
                "Click the far side. The card gives each hero's odds first, and they take their own run-ups.",
            ),
            Lesson::Flight => (
                "Take to the air",
                "This hero can fly. {U} rises, {N} comes down, and a click across a pit or on a ledge flies there.",
            ),
        }
    }

    /// Returns the words for a player who has just made the move.
    pub fn praise(self) -> &'static str {
        match self {
            Lesson::OffTurnMovement => "You moved on their turn. {I} interrupts any move, whenever you like.",
            Lesson::Flanking => "That is flanking. Monsters do it too.",
            Lesson::Jumping => "Across. {J} jumps in a fight as well.",
            Lesson::Flight => "Aloft. Mind the ceiling, and whatever can throw things.",
        }
    }
}

impl Client<'_> {
    /// The lessons that the chosen hero could try now, the most pressing first.
    pub fn lessons(self, selection: &Selection, is_paused: bool) -> Vec<Lesson> {
        let Some(who) = self.chosen_creature(selection).filter(|it| it.is_hero() && planning::can_step(*it))
        else {
            return Vec::new();
        };
        let (map, at) = (who.game_state.map(), who.space.at);
        let is_floor =
            |it: Square| map.is_open(it) && !map.cell(it).is_pit() && explored::is_explored(who.world, it);
        let is_gap = |it: Square| {
            let has_two_sides = || {
                it.sides()
                    .into_iter()
                    .any(|side| is_floor(side) && is_floor(Square::new(2 * it.x - side.x, 2 * it.y - side.y)))
            };
            map.cell(it).is_pit() && who.sees_square(it) && has_two_sides()
        };
        let is_drop = |it: Square| {
            map.is_open(it) && who.sees_square(it) && (map.cell(it).floor - map.cell(at).floor).abs() >= LEDGE
        };
        let lessons = [
            (Lesson::OffTurnMovement, is_paused && !who.has_turn()),
            (
                Lesson::Flanking,
                who.has_turn()
                    && budget::can_attack(who).is_ok()
                    && self.vantages(selection).values().any(|it| it.flanks.is_some()),
            ),
            (Lesson::Jumping, !self.is_fighting() && at.around(NEAR).any(is_gap)),
            (
                Lesson::Flight,
                who.wings() > Feet::ZERO
                    && (who.has_turn() || !self.is_fighting())
                    && at.around(NEAR).any(is_drop),
            ),
        ];
        lessons.into_iter().filter(|it| it.1).map(|it| it.0).collect()
    }

    /// The lesson, if any, whose move a person's hero makes in the journal's entry at an index.
    pub fn lesson_learnt(self, index: usize) -> Option<Lesson> {
        let journal = self.game.journal().get(..=index)?;
        let hero = |id: Id| self.played(id).filter(|it| it.is_hero());
        let turn = || {
            journal
                .iter()
                .rev()
                .find_map(|it| if let GameEvent::TurnBegan(who) = it.what { Some(who) } else { None })
        };
        match journal[index].what {
            GameEvent::Moved { who, manner: MoveKind::Jump, .. } => hero(who).map(|_| Lesson::Jumping),
            GameEvent::Moved { who, cost, .. } if cost > Feet::ZERO && turn() != Some(who) => {
                hero(who).map(|_| Lesson::OffTurnMovement)
            }
            GameEvent::Gained { who, ref condition, .. } if *condition == FLYING => {
                hero(who).map(|_| Lesson::Flight)
            }
            GameEvent::Aimed { who, target, ranged: false, .. } => {
                flanking::partner(hero(who)?, self.world().find(target)?).map(|_| Lesson::Flanking)
            }
            _ => None,
        }
    }
}
