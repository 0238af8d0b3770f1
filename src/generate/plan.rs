//! The floor plan of one room, which can be rotated, mirrored and stretched.

use serde::Deserialize;

use super::DungeonRng;
use crate::content::{Ground, Tag};
use crate::grid::{Block, Feet, Square};

/// What a square of a plan is marked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// A square of the outer wall where a doorway may be made.
    Doorway,
    Start,
    Chief,
    /// A good post for an archer.
    Post,
    Chest,
    Trap,
    Lamp,
    Scenery(&'static str),
}

const SCENERY: [(char, &str); 10] = [
    ('a', "altar"),
    ('b', "barrel"),
    ('c', "crate"),
    ('d', "bedroll"),
    ('g', "rug"),
    ('s', "sarcophagus"),
    ('t', "statue"),
    ('u', "mushrooms"),
    ('w', "web"),
    ('x', "bones"),
];

impl Mark {
    /// Returns the prop that is drawn on a square with this mark, if any.
    pub fn prop(self) -> Option<Tag> {
        match self {
            Mark::Scenery(name) => Some(Tag::of(name)),
            Mark::Start => Some(Tag::of("stairs")),
            _ => None,
        }
    }
}

/// One square of a plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlanSquare {
    pub ground: Ground,
    pub floor: Feet,
    pub mark: Option<Mark>,
}

impl PlanSquare {
    fn of(letter: char) -> Option<PlanSquare> {
        let marked = |mark| (Ground::Floor, 0, Some(mark));
        let (ground, floor, mark) = match letter {
            'D' => (Ground::Wall, 0, Some(Mark::Doorway)),
            '1' => (Ground::Floor, 5, None),
            '2' => (Ground::Floor, 10, None),
            'S' => marked(Mark::Start),
            'B' => marked(Mark::Chief),
            'r' => marked(Mark::Post),
            '$' => marked(Mark::Chest),
            '^' => marked(Mark::Trap),
            '*' => marked(Mark::Lamp),
            'a'..='z' => marked(Mark::Scenery(SCENERY.iter().find(|it| it.0 == letter)?.1)),
            _ => (Ground::of(letter)?, 0, None),
        };
        Some(PlanSquare { ground, floor: Feet(floor), mark })
    }

    /// Whether the square can be walked on.
    pub fn is_floor(self) -> bool {
        self.ground.is_open() && self.ground != Ground::Pit
    }
}

/// A room's floor plan: rows of squares, with a wall all round.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Vec<String>")]
pub struct Plan(Vec<Vec<PlanSquare>>);

impl TryFrom<Vec<String>> for Plan {
    type Error = &'static str;
    fn try_from(rows: Vec<String>) -> Result<Plan, Self::Error> {
        let signs =
            rows.iter().map(|row| row.chars().map(PlanSquare::of).collect()).collect::<Option<Vec<Vec<_>>>>();
        let is_even =
            |rows: &Vec<Vec<PlanSquare>>| rows.len() > 2 && rows.iter().all(|it| it.len() == rows[0].len());
        let mut plan = Plan(signs.filter(is_even).ok_or("a plan is rows of one length, of known signs")?);
        // A marked square takes the commonest height of the unmarked floor beside it.
        for (square, _) in plan.clone().signs().filter(|it| it.1.mark.is_some() && it.1.is_floor()) {
            let beside = square.sides().map(|it| plan.at(it).filter(|it| it.is_floor() && it.mark.is_none()));
            let floors = || beside.iter().flatten().map(|it| it.floor);
            let commonest = floors().max_by_key(|&own| (floors().filter(|&it| it == own).count(), own));
            plan.0[square.y as usize][square.x as usize].floor = commonest.unwrap_or_default();
        }
        Ok(plan)
    }
}

impl Plan {
    /// Returns the rectangle that the plan covers.
    pub fn block(&self) -> Block {
        Block::new(Square::default(), Square::new(self.0[0].len() as i32 - 1, self.0.len() as i32 - 1))
    }

    pub fn at(&self, square: Square) -> Option<PlanSquare> {
        self.0.get(square.y as usize)?.get(square.x as usize).copied()
    }

    /// Returns every square of the plan with its position.
    pub fn signs(&self) -> impl Iterator<Item = (Square, PlanSquare)> {
        self.block().squares().zip(self.0.iter().flatten().copied())
    }

    fn transposed(&self) -> Plan {
        Plan((0..self.0[0].len()).map(|x| self.0.iter().map(|row| row[x]).collect()).collect())
    }

    /// Sometimes doubles a row of bare floor and its mirror row, so that a symmetrical room stays
    /// symmetrical.
    fn stretch(&mut self, lot: &mut DungeonRng) {
        let last = self.0.len() - 1;
        let is_bare = |row: usize| self.0[row].iter().all(|it| it.mark.is_none() && it.ground != Ground::Pit);
        let rows: Vec<usize> = (1..=last / 2).filter(|&row| is_bare(row) && is_bare(last - row)).collect();
        if let Some(&row) = lot.pick(&rows).filter(|_| last < 11 && lot.percent(40)) {
            [last - row, row].into_iter().for_each(|row| self.0.insert(row, self.0[row].clone()));
        }
    }

    /// Returns the plan in one of its eight orientations, perhaps stretched a little if `may_grow`.
    pub fn varied(&self, may_grow: bool, lot: &mut DungeonRng) -> Plan {
        let mut plan = self.clone();
        for _ in 0..lot.within(2..=3) {
            if lot.percent(50) {
                plan.0.reverse();
            }
            plan = plan.transposed();
        }
        if may_grow {
            plan.stretch(lot);
        }
        plan
    }
}
