//! Scaling the threats of the road to the party that meets them.

use bevy::prelude::World;

use crate::content::{Challenge, CreatureId, Dice, Leg};
use crate::engine::state::WorldExt;

/// The size of a fight on the road, as a percentage of a fair encounter.
const SHARE: u32 = 30;
/// The most monsters in one threat.
const MOST: usize = 6;

/// Returns the threats that the party could meet on a leg, each with the dice for their number.
///
/// On a leg that `scales`, those are the leg's own monsters and its terrain's, in whatever number makes an easy fight.
pub fn on(world: &World, leg: &Leg) -> Vec<(CreatureId, Dice)> {
    let heroes = world.present().filter(|it| it.is_character());
    let budget =
        heroes.map(|it| Challenge::fair_for_hero(it.unmodified_sheet().level)).sum::<u32>() * SHARE / 100;
    let sized = |id: &CreatureId| {
        let each = world.content().creatures.get(id)?.challenge().experience();
        let weight = |count: usize| Challenge::of_group(each * count as u32, count);
        let count = (1..=MOST).min_by_key(|&it| weight(it).abs_diff(budget))?;
        (budget * 2 / 3..=budget * 4 / 3)
            .contains(&weight(count))
            .then(|| (id.clone(), Dice::flat(count as i32)))
    };
    // The leg's own monsters are listed several times, so that they stay its usual ones while they suit the party.
    let own = leg.threats.iter().map(|it| &it.0).cycle().take(3 * leg.threats.len());
    let scaled: Vec<_> = leg
        .scales
        .then(|| own.chain(leg.terrain.monsters()))
        .into_iter()
        .flatten()
        .filter_map(sized)
        .collect();
    if scaled.is_empty() { leg.threats.clone() } else { scaled }
}
