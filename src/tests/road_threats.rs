//! The threats of the road suit the party that meets them.

use super::scenario;
use crate::content::{Dice, Land, Leg, embedded};
use crate::engine::campaign::threats::on;
use crate::engine::state::Seat;

fn threats(heroes: usize, level: u8, terrain: Land, scales: bool) -> Vec<(String, Dice)> {
    let each = (0..heroes)
        .map(|x| format!(r#"(id: "hero {x}", side: Party, at: ({x}, 0), base: "fighter", level: {level}),"#));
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
        assert!(land.monsters().iter().all(|id| embedded::content().creatures.contains_key(id)), "{land:?}");
        for level in [1, 3, 5, 8, 11, 14, 17, 20] {
            assert!(threats(4, level, land, true).iter().any(|it| it.0 != "wolf"), "{land:?} at {level}");
        }
    }
}
