//! Where things happened: the squares on which creatures stood, fell and were thrown.

use std::collections::BTreeMap;

use crate::engine::events::{GameEvent, MoveKind};
use crate::engine::game::Game;
use crate::engine::state::WorldExt;
use crate::grid::Square;

/// Something that a heat map counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Happening {
    PartyStood,
    FoesStood,
    PartyFell,
    FoesFell,
    Thrown,
}

impl Happening {
    /// Each happening, with its name and what it counts.
    pub const ALL: [(Happening, &str, &str); 5] = [
        (Happening::PartyStood, "The party stood", "Turns that the party began on their feet in each square"),
        (Happening::FoesStood, "The foes stood", "Turns that the foes began on their feet in each square"),
        (
            Happening::PartyFell,
            "The party fell",
            "Times that one of the party dropped to 0 hit points in each square",
        ),
        (Happening::FoesFell, "The foes fell", "Times that a foe dropped to 0 hit points in each square"),
        (Happening::Thrown, "Thrown to", "Times that a creature was thrown, shoved or pulled to each square"),
    ];
}

/// How often each thing has happened in each square, over one run or many. A big creature counts at its top left square.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct HeatMap(BTreeMap<(Happening, Square), u64>);

impl HeatMap {
    pub(super) fn of(game: &Game) -> HeatMap {
        let (world, mut heat) = (game.world(), HeatMap::default());
        let mut places: BTreeMap<_, _> = world.creatures().map(|it| (it.id, it.space.at)).collect();
        // The journal has no starting squares, so the moves are first taken back.
        places.extend(game.journal().iter().rev().filter_map(|it| match it.what {
            GameEvent::Moved { who, from, .. } => Some((who, from.at)),
            _ => None,
        }));
        let mut down = std::collections::BTreeSet::new();
        for entry in game.journal() {
            let (who, [of_party, of_foes]) = match entry.what {
                GameEvent::Moved { who, to, manner, .. } => {
                    places.insert(who, to.at);
                    if manner != MoveKind::Thrown {
                        continue;
                    }
                    (who, [Happening::Thrown; 2])
                }
                GameEvent::Healed { who, hp: 1.., .. } if down.remove(&who) => continue,
                GameEvent::TurnBegan(who) if !down.contains(&who) => {
                    (who, [Happening::PartyStood, Happening::FoesStood])
                }
                GameEvent::Damaged { who, hp: 0, .. } if down.insert(who) => {
                    (who, [Happening::PartyFell, Happening::FoesFell])
                }
                _ => continue,
            };
            if let Some((creature, &at)) = world.find(who).zip(places.get(&who)) {
                *heat.0.entry((if creature.is_hero() { of_party } else { of_foes }, at)).or_default() += 1;
            }
        }
        heat
    }

    pub(super) fn add(&mut self, more: &HeatMap) {
        more.0.iter().for_each(|(&key, count)| *self.0.entry(key).or_default() += count);
    }

    /// Returns each square where something has happened, with how often, and a heat from 0 to 1 that keeps rare squares visible.
    pub fn squares(&self, happening: Happening) -> Vec<(Square, u64, f32)> {
        let own = || self.0.iter().filter(|it| it.0.0 == happening);
        let most = own().map(|it| *it.1).max().unwrap_or(1) as f32;
        own().map(|(&(_, square), &count)| (square, count, (count as f32 / most).sqrt())).collect()
    }
}
