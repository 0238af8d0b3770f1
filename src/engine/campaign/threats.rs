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
pub(super) fn on(world: &World, leg: &Leg) -> Vec<(CreatureId, Dice)> {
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

#[cfg(test)]
mod tests {
    use super::on;
    use crate::content::{Dice, Land, Leg, embedded};
    use crate::engine::state::Seat;
    use crate::tests::scenario;

    fn threats(heroes: usize, level: u8, terrain: Land, scales: bool) -> Vec<(String, Dice)> {
        let each = (0..heroes).map(|x| {
            format!(r#"(id: "hero {x}", side: Party, at: ({x}, 0), base: "fighter", level: {level}),"#)
        });
        let game =
            scenario(Seat::Person, &format!(r#"map: ["......"], creatures: [{}]"#, each.collect::<String>()));
        let leg = Leg {
            terrain,
            days: 1,
            plenty: None,
            threats: vec![("wolf".to_string().into(), Dice::flat(9))],
            trail: None,
            scales,
        };
        on(game.world(), &leg).into_iter().map(|(id, count)| (id.to_string(), count)).collect()
    }

    #[test]
    fn a_leg_that_scales_sizes_its_threats_to_the_party() {
        let wolves = |heroes, level, scales| {
            threats(heroes, level, Land::Forest, scales).into_iter().find(|it| it.0 == "wolf").map(|it| it.1)
        };
        // 30% of 205 for each hero is 123 for two and 369 for six. Two wolves count for 150, and four for 400.
        assert_eq!([wolves(2, 3, true), wolves(6, 3, true)], [Some(Dice::flat(2)), Some(Dice::flat(4))]);
        assert_eq!([wolves(4, 15, true), wolves(4, 15, false)], [None, Some(Dice::flat(9))]);
    }

    #[test]
    fn every_terrain_has_a_threat_for_a_party_of_four_at_every_level() {
        for land in Land::ALL {
            assert!(
                land.monsters().iter().all(|id| embedded::content().creatures.contains_key(id)),
                "{land:?}"
            );
            for level in [1, 3, 5, 8, 11, 14, 17, 20] {
                assert!(threats(4, level, land, true).iter().any(|it| it.0 != "wolf"), "{land:?} at {level}");
            }
        }
    }
}
