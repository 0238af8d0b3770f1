//! Who gains: what each creature deals and suffers in a run.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::content::Side;
use crate::engine::events::GameEvent;
use crate::engine::game::Game;
use crate::engine::state::statistics::DamageDealt;
use crate::engine::state::{Id, WorldExt};

/// One creature's sums, over one run or many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CreatureTotals {
    pub damage_dealt: i64,
    pub damage_taken: i64,
    pub times_downed: i64,
    pub turns: i64,
}

/// The sums of each creature, by side and name. Creatures with one name, such as wanderers, count as one.
pub type Creatures = BTreeMap<(Side, Arc<str>), CreatureTotals>;

impl CreatureTotals {
    /// The JSON key and the heading of each of the [`means`](Self::means).
    pub const COLUMNS: [(&str, &str); 4] = [
        ("mean_damage_dealt", "Dealt"),
        ("damage_per_turn", "In a turn"),
        ("mean_damage_taken", "Taken"),
        ("mean_times_downed", "Downed"),
    ];

    pub fn add(&mut self, more: CreatureTotals) {
        self.damage_dealt += more.damage_dealt;
        self.damage_taken += more.damage_taken;
        self.times_downed += more.times_downed;
        self.turns += more.turns;
    }

    /// Returns the creature's figures, as means over some runs.
    pub fn means(self, runs: u32) -> [f64; 4] {
        let mean = |sum: i64| sum as f64 / f64::from(runs.max(1));
        let per_turn = self.damage_dealt as f64 / self.turns.max(1) as f64;
        [mean(self.damage_dealt), per_turn, mean(self.damage_taken), mean(self.times_downed)]
    }
}

/// Measures each creature of a finished game. `down` lists those that started at 0 hit points.
pub(super) fn measure(game: &Game, mut down: Vec<Id>) -> Vec<((Side, Arc<str>), CreatureTotals)> {
    let world = game.world();
    let mut all: BTreeMap<Id, CreatureTotals> =
        world.creatures().map(|it| (it.id, CreatureTotals::default())).collect();
    for entry in game.journal() {
        match entry.what {
            GameEvent::TurnBegan(who) => all.entry(who).or_default().turns += 1,
            GameEvent::Healed { who, hp: 1.., .. } => down.retain(|&it| it != who),
            GameEvent::Damaged { who, ref wounds, hp } => {
                let own = all.entry(who).or_default();
                own.damage_taken += wounds.iter().map(|it| i64::from(it.amount)).sum::<i64>();
                if hp == 0 && !down.contains(&who) {
                    own.times_downed += 1;
                    down.push(who);
                }
            }
            _ => {}
        }
    }
    for (&who, &dealt) in world.get_resource::<DamageDealt>().iter().flat_map(|it| &it.0) {
        all.entry(who).or_default().damage_dealt = dealt;
    }
    let named = |(id, totals)| world.find(id).map(|it| ((it.side(), it.name().clone()), totals));
    all.into_iter().filter_map(named).collect()
}
