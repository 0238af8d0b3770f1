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
    let played_with = |gait: &str, script: &str| {
        let loaded = loaded(&format!(
            r#"map: [".........."], order: ["hero", "foe"], dice: {{"attack": [10]}}, script: [{script}], creatures: [
            (id: "hero", side: Party, at: (0, 0), {gait}, attacks: [(name: "club", to_hit: 9, damage: "3")]),
            (id: "foe", side: Foes, at: (9, 0), hp: 10), (id: "near", side: Foes, at: (5, 0), hp: 10)]"#
        ));
        let mut replay = Replay::new(Playback::Script(loaded.into()), Ruleset::default()).unwrap();
        replay.seek_to(usize::MAX).unwrap();
        assert_eq!(replay.refusals().len(), 1);
        (named(replay.game(), "hero").space.at.x, named(replay.game(), "near").hp(), replay.has_improvised())
    };
    let played = |script| played_with("speed: 20", script);
    assert_eq!(
        played_with("fly: 15, altitude: 20", r#"Move(by: "hero", path: [(1, 0), (2, 0), (3, 0), (4, 0)])"#),
        (3, 10, true)
    );
    assert_eq!(played(r#"Jump(by: "hero", to: (8, 0))"#), (4, 10, true));
    assert_eq!(played(r#"Attack(by: "hero", target: "near", with: "club")"#), (4, 7, true));
    assert_eq!(
        played(r#"Move(by: "foe", path: [(8, 0)])"#),
        (0, 10, false),
        "nothing is legal on another's turn"
    );
}

/// Returns the JSON of 20 runs in which a hero of 50 hit points needs two blows to fell a foe, and takes 20 damage in between.
fn duels(fights: u8, plan: Plan) -> serde_json::Value {
    let loaded = loaded(
        r#"map: [".."], order: ["hero", "foe"], creatures: [
        (id: "hero", side: Party, at: (0, 0), powers: ["jab"]), (id: "foe", side: Foes, at: (1, 0), hp: 40, powers: ["jab"])],
        content: (powers: [(id: "jab", name: "Jab", range: 5, aim: Creatures(1), outcomes: [Damage("20", Force)])])"#,
    );
    let subject = Subject::Scenario(loaded.into()).with_day(lab::Day { fights, rest: None }).unwrap();
    let experiment = Experiment::new(subject, &Ruleset::default(), plan, 20, 0)
        .unwrap()
        .with_tactics("plain".parse().unwrap());
    experiment.run(NonZeroUsize::MIN, || {}).unwrap();
    experiment.json(&experiment.results())
}

#[test]
fn each_fight_in_a_row_has_its_own_wins_and_the_hit_points_left_for_it() {
    let json = duels(3, Plan::Alone);
    let each = |key: &str| {
        Vec::from_iter(
            json["variants"][0]["fights"].as_array().unwrap().iter().map(|it| it[key].as_f64().unwrap()),
        )
    };
    assert_eq!(each("hit_points_left"), [1.0, 0.6, 0.2]);
    assert_eq!(each("reached"), [20.0; 3]);
    assert_eq!(each("win_rate")[..2], [1.0; 2]);
}

#[test]
fn a_comparison_says_which_creature_gains() {
    let rule = r#"Rule(id: "padded", name: "Padded", clauses: [(when: TakingDamage, if: [Hero], then: [HalfDamage])])"#;
    let mut rules = Ruleset::default();
    crate::rules::toggle(&mut rules, crate::rules::files::read(&Source::new("rule", rule)).unwrap(), true);
    let json = duels(1, Plan::Versus(rules));
    let taken = |name: &str| &json["variants"][1]["creatures"][name]["difference"]["mean_damage_taken"];
    assert_eq!([&taken("hero")["change"], &taken("foe")["change"]], [-10.0, 0.0]);
    assert_eq!([&taken("hero")["within_noise"], &taken("foe")["within_noise"]], [false, true]);
}

#[test]
fn the_log_tells_how_far_a_glide_goes_for_its_cost() {
    let loaded = loaded(
        r#"rules: ["gliding"], map: [".........."], order: ["hero"], creatures: [(id: "hero", side: Party, at: (0, 0), base: "rogue", altitude: 20)],
        script: [Glide(by: "hero"), Move(by: "hero", path: [(1, 0), (2, 0), (3, 0), (4, 0), (5, 0), (6, 0), (7, 0), (8, 0)])]"#,
    );
    let mut replay = Replay::new(Playback::Script(loaded.clone().into()), loaded.rules).unwrap();
    replay.seek_to(usize::MAX).unwrap();
    let log = crate::client::Client::new(replay.game(), crate::engine::events::Viewer::Dm).log_from(0);
    assert!(log.iter().any(|it| it.1.text == "hero moves 8 squares and 20 ft down, for 10 ft."), "{log:?}");
}
