//! What the party knows of an enemy, and where that enemy can reach.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::Client;
use crate::engine::events::{GameEvent, journal};
use crate::engine::hooks::Knowledge;
use crate::engine::movement::planning::LEDGE;
use crate::engine::query::explored;
use crate::engine::state::{Creature, Id};
use crate::engine::text::log_lines;
use crate::engine::view::viewer;
use crate::grid::{Feet, Field, Square, Terrain};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct FoeView {
    /// What the viewer has learnt of the enemy, a line for each thing.
    pub known: Vec<String>,
    /// The squares that it could strike in melee after a turn's move.
    pub reach: BTreeSet<Square>,
}

/// Returns the explored squares that a creature could strike in melee after moving at its speed.
fn reach(who: Creature) -> BTreeSet<Square> {
    let (map, flies) = (who.game_state.map(), who.wings() > Feet::ZERO);
    let Some(length) = who.sheet.attacks.iter().filter(|it| it.range.is_none()).map(|it| it.reach).max()
    else {
        return BTreeSet::new();
    };
    let ways = |from: Square| {
        let leads_to = |&to: &Square| {
            let is_level = (map.cell(to).floor - map.cell(from).floor).abs() < LEDGE;
            explored::is_explored(who.world, to)
                && map.can_shift(who.space.moved_to(from).footprint(), to)
                && (flies || is_level)
        };
        let cost = |to: Square| if flies || map.cell(to).terrain == Terrain::Plain { 1 } else { 2 };
        from.neighbours().into_iter().filter(leads_to).map(|to| (to, cost(to))).collect()
    };
    let (squares, mut stands) = (who.speed().max(who.flying_speed()).squares().max(0) as u32, Vec::new());
    Field::spread(map, &[who.space.at], ways, |at, cost| {
        stands.extend((cost <= squares).then_some(at));
        cost > squares
    });
    let stands: BTreeSet<Square> =
        stands.into_iter().flat_map(|at| who.space.moved_to(at).footprint().squares()).collect();
    let strikes = |from: Square| {
        from.around(length.squares()).filter(move |&it| map.is_open(it) && map.has_line(from, it))
    };
    stands.into_iter().flat_map(strikes).filter(|&it| explored::is_explored(who.world, it)).collect()
}

impl Client<'_> {
    /// What the viewer has seen of a creature in the fights on this map: its wounds, its armour and its attacks.
    fn observed(self, who: Creature) -> Vec<String> {
        let (mut lost, mut armour, mut attacks) = (0, None, BTreeMap::new());
        let entries = &self.game.journal()[journal::chapter(self.game.journal())..];
        for entry in entries.iter().filter(|it| self.viewer.witnesses(it) && !it.unseen.contains(&who.id)) {
            match &entry.what {
                GameEvent::Damaged { who: it, wounds, .. } if *it == who.id => {
                    lost += wounds.iter().map(|it| it.amount).sum::<i32>()
                }
                GameEvent::Healed { who: it, amount, .. } if *it == who.id => lost -= amount,
                GameEvent::Rolled(roll) if roll.against == Some(who.id) => {
                    armour = roll.needs.map(|it| it - roll.raised.iter().map(|it| it.value).sum::<i32>())
                }
                GameEvent::Rolled(roll) if roll.who == who.id && roll.against.is_some() => {
                    _ = attacks
                        .insert(roll.label.to_string(), roll.modifiers.first().map_or(0, |it| it.value))
                }
                _ => {}
            }
        }
        let attacks: Vec<_> = attacks.into_iter().map(|(name, bonus)| format!("{name} {bonus:+}")).collect();
        let is_told = viewer::knowledge(who, self.viewer) != Knowledge::Looks;
        let lines = [
            (lost > 0).then(|| format!("Has taken {lost} damage")),
            armour.filter(|_| !is_told).map(|it| format!("Armour class {it}")),
            (!attacks.is_empty()).then(|| format!("Seen to use {}", attacks.join(", "))),
        ];
        lines.into_iter().flatten().collect()
    }

    /// What the viewer knows of a living monster that it sees.
    pub fn foe(self, id: Id) -> Option<FoeView> {
        let who = self.seen(id).filter(|it| !it.is_hero() && it.is_present())?;
        let knowledge = viewer::knowledge(who, self.viewer);
        let mut known = self.observed(who);
        let speed = match who.flying_speed() {
            Feet::ZERO => who.speed().to_string(),
            flying => format!("{}, flying {flying}", who.walking_speed()),
        };
        known.push(match knowledge {
            Knowledge::Looks => format!("{:?}, speed {speed}", who.sheet.size),
            _ => format!(
                "{:?} {}, armour class {}, speed {speed}",
                who.sheet.size,
                format!("{:?}", who.sheet.kind).to_lowercase(),
                who.armour_class()
            ),
        });
        if matches!(knowledge, Knowledge::Defences | Knowledge::Everything) {
            known.extend(log_lines::defences(who));
        }
        Some(FoeView { known, reach: reach(who) })
    }
}
