//! Sharp tactics beat plain ones, gain from the rules that a good player would, and neither level blunders.

use std::num::NonZeroUsize;
use std::path::Path;

use super::tactics::play;
use super::{named, scenario};
use crate::ai::Autopilot;
use crate::content::{Outcome, SideTactics, Source, embedded};
use crate::engine::commands::Command;
use crate::engine::dungeon::traps;
use crate::engine::game::Game;
use crate::engine::magic::powers;
use crate::engine::movement::Walker;
use crate::engine::query::obstruction;
use crate::engine::state::conditions::PRONE;
use crate::engine::state::{Creature, Seat, WorldExt, Zone};
use crate::grid::{Feet, Square};
use crate::lab::sim::{Experiment, Plan};
use crate::lab::{self, AutoGame, Subject};

const SWORD: &str = r#"hp: 16, ac: 14, attacks: [(name: "sword", to_hit: 4, damage: "1d8+2")]"#;

fn read(source: &Source) -> (Subject, crate::engine::ruleset::Ruleset) {
    Subject::read(source, &embedded::content(), None).unwrap()
}

/// Returns the party's victories and defeats.
fn record(source: &Source, tactics: &str, runs: u32) -> [u32; 2] {
    let (subject, rules) = read(source);
    let experiment = Experiment::new(subject, &rules, Plan::Alone, runs, 0)
        .unwrap()
        .with_tactics(tactics.parse().unwrap());
    experiment.run(NonZeroUsize::new(2).unwrap(), || {}).unwrap();
    [lab::Outcome::Victory, lab::Outcome::Defeat].map(|it| experiment.results().totals[0].count(it))
}

fn mirrors() -> Vec<Source> {
    let mut paths: Vec<_> =
        std::fs::read_dir("tests/mirrors").unwrap().map(|it| it.unwrap().path()).collect();
    paths.sort();
    paths.iter().map(|it| Source::read(it).unwrap()).collect()
}

/// Returns how many more of 200 fights a sharp party wins against plain foes with a rule than without it.
fn gain(rule: &str, fields: &str) -> i32 {
    let wins = |rules| {
        record(&Source::new("test", format!(r#"Scenario(rules: ["{rules}"], {fields})"#)), "sharp,plain", 200)
            [0]
    };
    wins(rule) as i32 - wins("core") as i32
}

fn line(side: &str, column: i32, rows: &[i32], fields: &str) -> String {
    rows.iter()
        .map(|row| format!(r#"(id: "{side} {row}", side: {side}, at: ({column}, {row}), {fields}),"#))
        .collect()
}

#[test]
#[ignore = "plays thousands of fights"]
fn sharp_wins_65_percent_of_the_mirror_matches_and_half_of_each() {
    let wins = |it: &Source| record(it, "sharp,plain", 500)[0] + record(it, "plain,sharp", 500)[1];
    let all: Vec<u32> = mirrors().iter().map(wins).collect();
    println!("{all:?} of 1000 each");
    assert!(all.len() >= 6 && all.iter().all(|&it| it >= 500), "{all:?}");
    assert!(all.iter().sum::<u32>() >= 650 * all.len() as u32, "{all:?}");
}

#[test]
fn archers_and_fighters_gain_from_moving_off_turn() {
    let archer = r#"hp: 16, ac: 14, attacks: [(name: "bow", to_hit: 4, damage: "1d8+2", range: (80, 320))]"#;
    for ours in [archer, SWORD] {
        let creatures = line("Party", 8, &[1, 2, 3], ours) + &line("Foes", 21, &[1, 2, 3], SWORD);
        assert!(
            gain(
                "off-turn-movement",
                &format!("map: {:?}, creatures: [{creatures}]", ["........................"; 5])
            ) >= 10
        );
    }
}

#[test]
fn the_larger_side_gains_from_flanking() {
    let giant = r#"hp: 75, ac: 16, attacks: [(name: "club", to_hit: 6, damage: "2d8+4")]"#;
    let creatures = line("Party", 1, &[1, 2, 3, 4], SWORD) + &line("Foes", 4, &[2], giant);
    assert!(gain("flanking", &format!("map: {:?}, creatures: [{creatures}]", ["........"; 6])) >= 10);
}

#[test]
fn a_big_fighter_gains_from_knockback_beside_a_pit() {
    let giant = r#"size: Large, hp: 45, ac: 14, attacks: [(name: "club", to_hit: 7, damage: "2d8+4")]"#;
    let creatures = line("Party", 0, &[1], giant) + &line("Foes", 3, &[0, 1, 2, 3], SWORD);
    assert!(gain("knockback", &format!("map: {:?}, creatures: [{creatures}]", ["....OOOO"; 4])) >= 10);
}

#[test]
fn a_weak_fighter_gains_from_jumping_a_gap_that_strength_alone_would_not_clear() {
    let leaper = format!("abilities: (str: 9), skills: [Athletics], level: 17, {SWORD}");
    let archer = r#"hp: 8, speed: 0, attacks: [(name: "bow", to_hit: 6, damage: "2d6+2", range: (80, 320))]"#;
    let creatures = line("Party", 0, &[1], &leaper) + &line("Foes", 5, &[1], archer);
    assert!(gain("jumping", &format!("map: {:?}, creatures: [{creatures}]", [".O...."; 3])) >= 10);
}

#[test]
fn an_archer_gains_from_wings_against_beasts_that_have_none() {
    let wins = |fly: u8| {
        let archer = format!(
            r#"hp: 20, fly: {fly}, attacks: [(name: "bow", to_hit: 6, damage: "2d6+4", range: (80, 320))]"#
        );
        let creatures = line("Party", 0, &[1], &archer) + &line("Foes", 12, &[0, 2], r#"base: "dire-wolf""#);
        let text = format!(
            r#"Scenario(rules: ["flight"], map: {:?}, creatures: [{creatures}])"#,
            ["..............."; 4]
        );
        record(&Source::new("test", text), "sharp", 40)[0]
    };
    assert!(wins(30) >= wins(0) + 20);
}

#[test]
fn a_flyer_glides_to_an_enemy_that_it_could_not_fly_to() {
    let strikes = |rules: &str| {
        let creatures = line("Party", 0, &[0], &format!("fly: 30, altitude: 30, {SWORD}"))
            + &line("Foes", 11, &[0], "hp: 50");
        let fields = format!(
            r#"rules: ["{rules}"], map: ["............."], order: ["Party 0"], creatures: [{creatures}]"#
        );
        play(1, &fields).1.iter().any(|it| matches!(it, Command::Attack { .. }))
    };
    assert_eq!(["flight", "gliding"].map(strikes), [false, true]);
}

#[test]
fn a_sharp_fighter_waits_for_a_charge_and_a_dull_one_runs_up() {
    let readies = |int: u8| {
        let creatures = line("Foes", 0, &[0], &format!("abilities: (int: {int}), {SWORD}"))
            + &line("Party", 11, &[0], SWORD);
        let fields = format!(r#"map: ["............."], order: ["Foes 0"], creatures: [{creatures}]"#);
        play(1, &fields).1.iter().any(|it| matches!(it, Command::Ready { .. }))
    };
    assert_eq!([10, 3].map(readies), [true, false]);
}

#[test]
fn a_sharp_archer_shoots_the_one_who_deals_most_and_then_lies_down() {
    let bow =
        |dice| format!(r#"hp: 12, attacks: [(name: "bow", to_hit: 4, damage: "{dice}", range: (150, 600))]"#);
    let creatures = line("Party", 0, &[1], &bow("1d6"))
        + &line("Foes", 18, &[0], &bow("1"))
        + &line("Foes", 19, &[2], &bow("2d6"));
    let (game, done) = play(
        1,
        &format!(r#"map: {:?}, order: ["Party 1"], creatures: [{creatures}]"#, ["...................."; 3]),
    );
    assert!(
        done.iter()
            .any(|it| matches!(it, Command::Attack { target, .. } if *target == named(&game, "Foes 2").id))
    );
    assert!(named(&game, "Party 1").has(&PRONE));
}

#[test]
fn a_sharp_archer_shoots_and_then_steps_behind_a_wall() {
    let bow = r#"hp: 12, attacks: [(name: "bow", to_hit: 6, damage: "2d6", range: (80, 320))]"#;
    let creatures = line("Party", 1, &[0], bow) + &line("Foes", 13, &[0], bow);
    let map = ["..............", "..#...........", "..#...........", "..#..........."];
    let (game, done) = play(1, &format!(r#"map: {map:?}, order: ["Party 0"], creatures: [{creatures}]"#));
    assert!(done.iter().any(|it| matches!(it, Command::Attack { .. })));
    assert!(!named(&game, "Foes 0").sees(named(&game, "Party 0")));
}

#[test]
fn a_sharp_fighter_waits_for_a_crowd_behind_a_doorway_and_does_not_go_through() {
    let creatures = line("Party", 1, &[2], SWORD) + &line("Foes", 11, &[1, 2, 3], SWORD);
    let map = ["....#........", "....#........", ".............", "....#........", "....#........"];
    let (game, _) = play(1, &format!(r#"map: {map:?}, order: ["Party 2"], creatures: [{creatures}]"#));
    assert!(named(&game, "Party 2").space.at.x < 4);
}

#[test]
fn a_sharp_creature_that_is_nearly_down_retreats_and_lets_its_friend_fight_on() {
    let brute =
        r#"hp: 90, ac: 20, speed: 15, multiattack: 3, attacks: [(name: "maul", to_hit: 9, damage: "2d6+5")]"#;
    let creatures = line("Party", 7, &[0], &format!("wounds: 13, {SWORD}"))
        + &line("Party", 9, &[1], r#"hp: 80, speed: 0, attacks: [(name: "club", damage: "1d4")]"#)
        + &line("Foes", 8, &[0], brute);
    let (game, done) =
        play(1, &format!(r#"map: {:?}, order: ["Party 0"], creatures: [{creatures}]"#, ["..........."; 2]));
    assert!(done.iter().any(|it| matches!(it, Command::Disengage { .. })), "{done:?}");
    assert!(!named(&game, "Party 0").is_beside(named(&game, "Foes 0")));
}

#[test]
fn a_sharp_dragon_flies_to_where_its_breath_catches_the_back_rank() {
    let heroes =
        [("fighter", 8, 1), ("cleric", 8, 9), ("rogue", 2, 4), ("wizard", 1, 6)].map(|(base, x, y)| {
            format!(r#"(id: "{base}", side: Party, at: ({x}, {y}), base: "{base}", level: 5),"#)
        });
    let creatures = heroes.concat() + &line("Foes", 14, &[5], r#"base: "young-green-dragon""#);
    let (_, done) = play(
        1,
        &format!(r#"map: {:?}, order: ["Foes 5"], creatures: [{creatures}]"#, [".................."; 11]),
    );
    assert!(done.iter().any(|it| matches!(it, Command::Use { .. })), "{done:?}");
}

#[test]
fn the_tactics_are_saved() {
    let mut game =
        scenario(Seat::Computer, r#"map: ["."], creatures: [(id: "ana", side: Party, at: (0, 0))]"#);
    let tactics: SideTactics = " Plain, SHARP".parse().unwrap();
    game.set_tactics(tactics);
    assert_eq!(super::reloaded(&game).world().progress().tactics, tactics);
    assert!(["", "clever", "sharp,plain,sharp"].iter().all(|it| it.parse::<SideTactics>().is_err()));
}

/// Returns the known hazard that a walk ends in or treads on, if it could have been avoided at no loss.
fn hazard_walked_into(who: Creature, path: &[Square]) -> Option<String> {
    let end = who.space.moved_to(*path.last()?);
    let walker = Walker::new(who, None).ok().filter(|it| !it.flies())?;
    let has_a_way_round = |at| walker.path_to(at).is_some_and(|it| it != path && it.len() <= path.len());
    let traps = traps::known_traps(who.world, who.side());
    if path.iter().any(|it| traps.contains(it)) && (path.len() > 1 || has_a_way_round(end.at)) {
        return Some("a trap that it knows of".into());
    }
    if walker.trace(path).ok()?.iter().any(|it| it.fall > Feet::ZERO) {
        return Some("a fall".into());
    }
    // An enemy's zone may be all that lies between a creature and its foes, but not if one is in reach already.
    let is_own = |zone: &Zone| zone.outcome_set.by.is_some_and(|it| who.other(it).side() == who.side());
    let gains_nothing =
        !who.budget().turn.has_action() && who.enemies().any(|it| !it.is_down() && who.is_beside(it));
    let is_new = |zone: &Zone| !zone.threatens(who.side(), who.space) && crate::ai::hazard(who, zone) > 0;
    let mut zones = who
        .game_state
        .zones()
        .iter()
        .filter(|it| obstruction::knows_of(who, it) && (is_own(it) || gains_nothing));
    zones.find(|it| is_new(it) && it.threatens(who.side(), end)).map(|it| it.outcome_set.name.to_string())
}

/// Returns what is wrong with a command, if it is a blunder.
fn blunder(game: &Game, command: &Command) -> Option<String> {
    let who = game
        .world()
        .find(command.actor()?)
        .filter(|it| it.game_state.fight().is_some_and(|it| it.round <= 20))?;
    let fault = match command {
        Command::Move { path, height: None, .. } => format!("walks into {}", hazard_walked_into(who, path)?),
        Command::Use { power, target, slot, .. } => {
            let plan = powers::plan(who, power, target, *slot).ok()?;
            let count =
                |is: &dyn Fn(Creature) -> bool| plan.victims.iter().filter(|&&it| is(who.other(it))).count();
            let (foes, is_harmful) =
                (count(&|it| it.side() != who.side()), !plan.outcome_set.typical_wounds().is_empty());
            let lasts = plan.price.def.zone.is_some()
                || plan.price.def.every_outcome().any(|it| !matches!(it, Outcome::Damage(..)));
            let left: i32 =
                who.enemies().filter(|it| it.is_known_to(who.side())).map(Creature::reckoned_hp).sum();
            let is_trifle = who.is_hero() && !who.game_state.progress().arena && foes > 0 && left <= 10;
            match () {
                () if is_harmful && foes == 0 && count(&|it| it.side() == who.side()) > 0 => {
                    format!("harms only its own side with {power}")
                }
                () if is_harmful && plan.victims.contains(&who.id) && foes < 2 => {
                    format!("catches itself in its {power}")
                }
                () if plan.price.slot.is_some() && plan.victims.is_empty() && !lasts => {
                    format!("wastes a slot on {power}")
                }
                () if plan.price.slot >= Some(3) && is_trifle => {
                    format!("spends a slot of level {} on a trifle", plan.price.level())
                }
                () => return None,
            }
        }
        _ => return None,
    };
    Some(format!("{} {fault}", who.name()))
}

#[test]
#[ignore = "plays thousands of fights"]
fn neither_level_blunders() {
    let golem = format!(
        r#"Level(party_level: 5, map: {:?}, start: [(4, 6), (3, 5), (4, 7), (2, 7)], monsters: [(base: "stone-golem", at: (12, 5))])"#,
        ["........................"; 14]
    );
    let fights = embedded::FIGHTS.iter().map(|it| embedded::subject_or_file(Path::new(it)).unwrap());
    let delves = ["mill", "cellars", "hollow", "barrow", "deepworks"]
        .map(|it| (embedded::subject_or_file(Path::new(it)).unwrap(), 10));
    let (mut blunders, mut commands) = (Vec::new(), 0);
    for (source, seeds) in mirrors()
        .into_iter()
        .chain(fights)
        .chain([Source::new("golem", golem)])
        .map(|it| (it, 100))
        .chain(delves)
    {
        let (subject, rules) = read(&source);
        for (tactics, seed) in
            ["plain", "sharp"].into_iter().flat_map(|it| (0..seeds).map(move |seed| (it, seed)))
        {
            let prepared = subject.under(&rules).unwrap().with_tactics(tactics.parse().unwrap());
            let mut game = prepared.start(seed, None).unwrap();
            let (mut pilot, mut judge): (Autopilot, AutoGame) =
                (Autopilot::default(), prepared.auto_game(&game));
            for _ in 0..2000 {
                let Some(command) = judge.judge(game.world()).is_none().then(|| pilot.next(&game)).flatten()
                else {
                    break;
                };
                blunders.extend(
                    blunder(&game, &command)
                        .map(|it| format!("{}, {tactics}, seed {seed}: {it}", subject.name())),
                );
                _ = game.submit(&command);
                commands += 1;
            }
        }
    }
    assert!(commands > 100_000, "{commands}");
    assert!(blunders.is_empty(), "{} in {commands} commands:\n{}", blunders.len(), blunders.join("\n"));
}
