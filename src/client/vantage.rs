//! Which of the squares in a creature's reach would let it flank, or give it cover.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Client, Selection};
use crate::engine::movement::Walker;
use crate::engine::plans::{AttackOccasion, AttackPlan, WeaponAttack};
use crate::engine::query::{Cover, cover, flanking};
use crate::engine::state::Creature;
use crate::grid::{Feet, Square};

/// The most movement whose squares are weighed.
const FURTHEST: Feet = Feet(60);

/// What standing on a square would do for a creature.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Vantage {
    /// The enemy that it would flank, if a rule in force rewards that.
    pub flanks: Option<String>,
    /// The least cover that it would have from the enemies that could still shoot at it.
    pub cover: Option<&'static str>,
}

impl Vantage {
    fn of(who: Creature, enemies: &[Creature]) -> Vantage {
        let with = who.sheet.attacks.iter().position(|it| it.range.is_none());
        let is_rewarded = |enemy: Creature| {
            let plan = with.and_then(|it| {
                AttackPlan::weapon(who, enemy, &WeaponAttack::new(it, AttackOccasion::Turn)).ok()
            });
            plan.is_some_and(|it| !it.test.helpers.is_empty())
        };
        let flanked = enemies.iter().find(|&&it| flanking::partner(who, it).is_some() && is_rewarded(it));
        let in_line = enemies.iter().filter(|it| who.game_state.has_line(it.space, who.space));
        let cover = match in_line.map(|&it| cover::cover_behind(it, who, |_| false)).min() {
            Some(Cover::Half) => Some("Half cover"),
            Some(Cover::ThreeQuarters) => Some("Three-quarters cover"),
            Some(Cover::None | Cover::Screened) | None => None,
        };
        Vantage { flanks: flanked.map(|it| it.name().to_string()), cover }
    }

    /// Returns the lines that a move's preview adds for the square.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        self.flanks
            .iter()
            .map(|it| format!("Flanks {it}"))
            .chain(self.cover.map(|it| format!("{it} from every foe in sight")))
    }
}

impl Client<'_> {
    /// The squares that the chosen creature can move to in a fight, where it would flank or have cover.
    pub fn vantages(self, selection: &Selection) -> BTreeMap<Square, Vantage> {
        let who = self.chosen_creature(selection).filter(|_| self.is_fighting());
        let Some((who, walker)) = who.and_then(|it| Some((it, Walker::new(it, None).ok()?))) else {
            return BTreeMap::new();
        };
        let enemies: Vec<_> =
            who.enemies().filter(|it| it.is_known_to(who.side()) && !it.is_down()).collect();
        let stops = walker.stops(walker.left.min(FURTHEST)).into_iter().filter(|it| !it.path.is_empty());
        let weighed = stops.map(|it| (it.space.at, Vantage::of(who.as_if_at(it.space), &enemies)));
        weighed.filter(|it| it.1 != Vantage::default()).collect()
    }
}
