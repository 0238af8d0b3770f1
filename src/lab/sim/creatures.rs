//! Who gains: what each creature deals, suffers and uses in a run.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::content::{RuleId, Side};
use crate::engine::events::{GameEvent, Note};
use crate::engine::game::Game;
use crate::engine::state::statistics::DamageDealt;
use crate::engine::state::{Id, WorldExt};

/// One creature's sums, over one run or many.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CreatureTotals {
    pub damage_dealt: i64,
    pub damage_taken: i64,
    pub times_downed: i64,
    pub turns: i64,
    /// How often it used each power, by name.
    pub powers: BTreeMap<String, i64>,
    /// How often each rule had a part in something that it did or suffered.
    pub rules: BTreeMap<RuleId, i64>,
}

/// The sums of each creature, by side and name. Creatures with one name, such as wanderers, count as one.
pub type Creatures = BTreeMap<(Side, Arc<str>), CreatureTotals>;

/// A creature's or a whole side's figures, in words for a table.
pub struct CreatureRow {
    pub side: Side,
    pub name: Arc<str>,
    pub cells: [String; 6],
}

fn add_counts<K: Clone + Ord>(all: &mut BTreeMap<K, i64>, more: &BTreeMap<K, i64>) {
    more.iter().for_each(|(key, count)| *all.entry(key.clone()).or_default() += count);
}

/// Lists the three greatest of some counts, as means over some runs.
fn commonest(counts: &BTreeMap<impl std::fmt::Display, i64>, runs: u32) -> String {
    let mut all = Vec::from_iter(counts);
    all.sort_by_key(|it| -it.1);
    let words =
        all.iter().take(3).map(|(name, sum)| format!("{name} {:.1}", **sum as f64 / f64::from(runs.max(1))));
    words.collect::<Vec<_>>().join(", ")
}

impl CreatureTotals {
    /// The JSON key of each of the [`means`](Self::means).
    pub const KEYS: [&str; 4] =
        ["mean_damage_dealt", "damage_per_turn", "mean_damage_taken", "mean_times_downed"];
    /// The heading of each of a [`CreatureRow`]'s cells.
    pub const HEADS: [&str; 6] =
        ["Dealt", "In a turn", "Taken", "Downed", "Uses most", "Rules that fire most"];

    pub fn add(&mut self, more: &CreatureTotals) {
        self.damage_dealt += more.damage_dealt;
        self.damage_taken += more.damage_taken;
        self.times_downed += more.times_downed;
        self.turns += more.turns;
        add_counts(&mut self.powers, &more.powers);
        add_counts(&mut self.rules, &more.rules);
    }

    /// Returns the creature's figures, as means over some runs.
    pub fn means(&self, runs: u32) -> [f64; 4] {
        let mean = |sum: i64| sum as f64 / f64::from(runs.max(1));
        let per_turn = self.damage_dealt as f64 / self.turns.max(1) as f64;
        [mean(self.damage_dealt), per_turn, mean(self.damage_taken), mean(self.times_downed)]
    }

    pub(super) fn row(&self, side: Side, name: Arc<str>, runs: u32) -> CreatureRow {
        let [dealt, per_turn, taken, downed] = self.means(runs).map(|it| format!("{it:.2}"));
        CreatureRow {
            side,
            name,
            cells: [
                dealt,
                per_turn,
                taken,
                downed,
                commonest(&self.powers, runs),
                commonest(&self.rules, runs),
            ],
        }
    }
}

/// Measures each creature of a finished game. `down` lists those that started at 0 hit points.
pub(super) fn measure(game: &Game, mut down: Vec<Id>) -> BTreeMap<Id, CreatureTotals> {
    let (world, has_rules) = (game.world(), !game.rules().rules.is_empty());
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
            GameEvent::Note { who: Some(who), note: Note::UsedPower { ref power, .. }, .. } => {
                *all.entry(who).or_default().powers.entry(power.to_string()).or_default() += 1;
            }
            _ => {}
        }
        if has_rules && let [Some(who), _] = entry.what.creatures() {
            for rule in std::collections::BTreeSet::from_iter(entry.rules()) {
                *all.entry(who).or_default().rules.entry(rule.clone()).or_default() += 1;
            }
        }
    }
    for (&who, &dealt) in world.get_resource::<DamageDealt>().iter().flat_map(|it| &it.0) {
        all.entry(who).or_default().damage_dealt = dealt;
    }
    all
}
