//! Tests of the Lab's heat map, and of what a replay plays in place of a refused step.

use std::num::NonZeroUsize;

use super::named;
use crate::content::{Source, embedded};
use crate::engine::ruleset::Ruleset;
use crate::grid::Square;
use crate::lab::sim::{Experiment, Happening, Plan};
use crate::lab::{self, LoadedScenario, Playback, Replay, Subject};

fn loaded(fields: &str) -> LoadedScenario {
    lab::read_scenario(&Source::new("fight", format!("Scenario({fields})")), &embedded::content(), None)
        .unwrap()
}

#[test]
fn a_heat_map_counts_where_each_side_stood_and_fell_and_where_a_blow_threw_its_victim() {
    // The hero's first hit throws the foe, who cannot move, against the wall. The second kills it there.
    let loaded = loaded(
        r#"rules: ["knockback"], map: ["....#"], order: ["hero", "foe"], creatures: [
        (id: "hero", side: Party, at: (0, 0), attacks: [(name: "maul", to_hit: 99, damage: "40", kind: Bludgeoning)]),
        (id: "foe", side: Foes, at: (2, 0), speed: 0, hp: 41, size: Small)]"#,
    );
    let (rules, subject) = (loaded.rules.clone(), Subject::Scenario(loaded.into()));
    let experiment = Experiment::new(subject, &rules, Plan::Alone, 20, 0).unwrap().with_heat_map();
    experiment.run(NonZeroUsize::MIN, || {}).unwrap();
    let count = |happening, x| {
        let squares = experiment.results().totals[0].heat_map.squares(happening);
        squares.into_iter().filter(|it| it.0 == Square::new(x, 0)).map(|it| it.1).sum::<u64>()
    };
    assert_eq!(
        [count(Happening::PartyStood, 0), count(Happening::FoesFell, 3), count(Happening::Thrown, 3)],
        [20; 3]
    );
    assert!(
        count(Happening::FoesStood, 3) >= 20 && count(Happening::FoesStood, 2) < 20,
        "only a miss leaves the foe where it began"
    );
    assert_eq!((0..4).map(|x| count(Happening::PartyFell, x)).sum::<u64>(), 0);
}

#[test]
fn a_replay_plays_the_nearest_legal_thing_in_place_of_a_refused_step() {
    let played = |script: &str| {
        let loaded = loaded(&format!(
            r#"map: [".........."], order: ["hero", "foe"], dice: {{"attack": [10]}}, script: [{script}], creatures: [
            (id: "hero", side: Party, at: (0, 0), speed: 20, attacks: [(name: "club", to_hit: 9, damage: "3")]),
            (id: "foe", side: Foes, at: (9, 0), hp: 10), (id: "near", side: Foes, at: (5, 0), hp: 10)]"#
        ));
        let mut replay = Replay::new(Playback::Script(loaded.into()), Ruleset::default()).unwrap();
        replay.seek_to(usize::MAX).unwrap();
        assert_eq!(replay.refusals().len(), 1);
        (named(replay.game(), "hero").space.at.x, named(replay.game(), "near").hp(), replay.has_improvised())
    };
    assert_eq!(played(r#"Jump(by: "hero", to: (8, 0))"#), (4, 10, true));
    assert_eq!(played(r#"Attack(by: "hero", target: "near", with: "club")"#), (4, 7, true));
    assert_eq!(
        played(r#"Move(by: "foe", path: [(8, 0)])"#),
        (0, 10, false),
        "nothing is legal on another's turn"
    );
}
