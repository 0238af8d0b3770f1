//! Tests of the Lab: replays, first differences, overlays, the sandbox and ruleset files.

use std::path::Path;

use super::{delve, named, scenario};
use crate::content::{Side, Source, Tag, embedded};
use crate::engine::commands::Command;
use crate::engine::ruleset::{Rule, Ruleset};
use crate::engine::state::{Seat, Seats, WorldExt};
use crate::grid::Square;
use crate::lab::overlays::{Drawing, Overlay};
use crate::lab::sim::{Experiment, Measure, Plan};
use crate::lab::{self, Edit, LoadedScenario, Outcome, Playback, Replay, Subject};
use crate::rules::{self, catalogue, settings, written};

fn rules(list: &str) -> Ruleset {
    rules::choose(&[list.into()], Path::new("")).unwrap()
}

fn read(source: &Source) -> LoadedScenario {
    lab::read_scenario(source, &embedded::content(), None).unwrap()
}

fn demo(rule: &Rule) -> LoadedScenario {
    read(&embedded::asset("demos", rule.id.as_ref()).unwrap())
}

fn fight(name: &str) -> Subject {
    Subject::Scenario(read(&embedded::asset("fights", name).unwrap()).into())
}

#[test]
fn every_demonstration_goes_differently_without_its_rule_and_that_rule_is_named_and_counted() {
    for rule in catalogue() {
        let (loaded, mut without) = (demo(rule), demo(rule).rules);
        rules::toggle(&mut without, rule, false);
        let difference =
            lab::first_difference(&Playback::Script(loaded.clone().into()), [&without, &loaded.rules])
                .unwrap();
        let named: Vec<_> = difference.iter().flat_map(|it| &it.rules).map(|it| &it.id).collect();
        assert_eq!(named, [&rule.id]);

        let (replay, place) = (
            loaded.played(&loaded.rules).unwrap(),
            loaded.rules.rules.iter().position(|it| it.id == rule.id),
        );
        assert!(lab::sim::firings(replay.game())[place.unwrap()] > 0, "{} is not seen to fire", rule.id);
    }
}

#[test]
fn among_many_rules_the_first_difference_is_put_down_to_the_one_that_makes_it() {
    let take = Playback::Script(demo(&rules::combat::knockback::RULE).into());
    let difference = lab::first_difference(&take, [&rules("core"), &rules("house")]).unwrap().unwrap();
    assert_eq!(difference.rules.iter().map(|it| it.id.as_ref()).collect::<Vec<_>>(), ["knockback"]);
    assert_eq!(
        difference.sights.map(|it| it.map(|it| it.words)),
        [None, Some("Maren is thrown 10 ft, into someone.".into())]
    );
    assert!(lab::first_difference(&take, [&rules("core"), &rules("diagonals")]).unwrap().is_none());
}

#[test]
fn the_run_that_is_watched_is_the_run_that_was_measured() {
    let experiment =
        Experiment::new(fight("ogres-at-the-chasm"), &rules("house"), Plan::Alone, 12, 100).unwrap();
    experiment.run(2.try_into().unwrap(), || {}).unwrap();
    let results = experiment.results().clone();
    let mut wins = 0;
    for seed in 100..112 {
        let mut replay =
            Replay::new(Playback::Computer(experiment.subject.clone().into(), seed, None), rules("house"))
                .unwrap();
        replay.seek_to(usize::MAX).unwrap();
        wins += u32::from(replay.outcome() == Some(Outcome::Victory));
        let rounds = i64::from(replay.game().world().fight().unwrap().round);
        assert!(results.totals[0].rounds.get(&rounds).is_some_and(|it| it.1 <= seed));
    }
    assert_eq!(f64::from(wins) / 12.0, results.totals[0].figure(Measure::Wins).value);
}

#[test]
fn a_world_that_is_used_again_plays_as_a_new_one_does() {
    let prepared =
        fight("crypt-ambush").under(&rules("lynx,legacy,forgotten-lands,-wisdom-initiative")).unwrap();
    let mut spare = None;
    for seed in 0..4 {
        let games = [None, spare.take()].map(|spare| {
            let mut game = prepared.start(seed, spare).unwrap();
            lab::AutoGame::new(&game).finish(&mut game);
            game
        });
        assert!(games[0].journal() == games[1].journal(), "seed {seed}");
        spare = games.into_iter().last();
    }
}

#[test]
fn a_reel_that_is_wound_back_is_as_it_was() {
    let mut replay =
        Replay::new(Playback::Computer(fight("crypt-ambush").into(), 3, None), rules("house")).unwrap();
    let saves =
        [9, 30, 9].map(|beat| replay.seek_to(beat).map(|()| replay.game().to_save().unwrap()).unwrap());
    assert!(saves[0] == saves[2] && saves[0] != saves[1]);
}

fn overlay(overlay: Overlay, fields: &str) -> Drawing {
    let game = scenario(Seat::Script, fields);
    overlay.draw(&game, named(&game, "me").id)
}

fn labels(drawing: &Drawing) -> Vec<(i32, &str)> {
    drawing.labels.iter().map(|(at, label)| (at.x, label.as_str())).collect()
}

fn columns(squares: &std::collections::BTreeSet<Square>) -> Vec<i32> {
    squares.iter().map(|at| at.x).collect()
}

#[test]
fn the_one_square_that_flanks_is_opposite_the_friend() {
    let fields = r#"rules: ["flanking"], map: ["....", "....", "....", "...."], creatures: [(id: "me", side: Party, at: (3, 0)),
        (id: "friend", side: Party, at: (0, 0)), (id: "orc", side: Foes, at: (1, 1))]"#;
    assert_eq!(overlay(Overlay::Flanks, fields).labels, [(Square::new(2, 2), "+2".into())].into());
    assert_eq!(
        overlay(Overlay::Flanks, &fields.replace("flanking", "core")).caption,
        "Flanking is off here."
    );
}

#[test]
fn reach_off_turn_is_half_of_that_on_turn_whoever_has_the_turn() {
    for first in ["me", "orc"] {
        let fields = format!(
            r#"rules: ["off-turn-movement"], map: ["............"], order: ["{first}"],
            creatures: [(id: "me", side: Party, at: (0, 0)), (id: "orc", side: Foes, at: (11, 0))]"#
        );
        let drawing = overlay(Overlay::Reach, &fields);
        assert_eq!(
            (columns(&drawing.squares), columns(&drawing.marked)),
            ((0..=6).collect(), (0..=3).collect())
        );
    }
}

#[test]
fn each_5_damage_throws_one_square_further_until_the_wall() {
    let drawing = overlay(
        Overlay::Throws,
        r#"rules: ["knockback"], map: ["..O."], creatures: [(id: "me", side: Party, at: (0, 0))]"#,
    );
    assert_eq!((labels(&drawing), columns(&drawing.marked)), (vec![(1, "1"), (2, "10"), (3, "15")], vec![2]));
}

#[test]
fn from_20_ft_up_a_glide_goes_40_ft() {
    let fields = r#"rules: ["gliding"], map: ["............"], creatures: [(id: "me", side: Party, at: (0, 0), fly: 30, altitude: 20)]"#;
    let drawing = overlay(Overlay::Glide, fields);
    // The glider lands after eight squares, and can turn back on the way.
    assert_eq!(
        (columns(&drawing.squares), columns(&drawing.marked)),
        ((0..=8).collect(), vec![0, 2, 4, 6, 8])
    );
}

#[test]
fn a_standing_jump_gets_across_on_all_but_1_2_and_6() {
    let drawing = overlay(
        Overlay::Jumps,
        r#"rules: ["jumping"], map: [".O.."], creatures: [(id: "me", side: Party, at: (0, 0))]"#,
    );
    // A jump of two squares is at -10, which fails on 1 to 12 and on 16.
    assert_eq!(labels(&drawing), [(2, "85%"), (3, "35%")]);
}

#[test]
fn what_is_done_in_the_sandbox_is_saved_as_a_scenario_that_passes() {
    let (mut house, content) = (rules("knockback,flanking"), embedded::content());
    settings::set(&mut house, &rules::combat::knockback::RULE, "damage_per_square", "4").unwrap();
    let mut loaded = LoadedScenario::blank(content.clone());
    loaded.scenario.order = vec!["Ogre".into()];
    let ids = |loaded: &LoadedScenario| {
        ["Ogre", "Maren"].map(|name| named(loaded.played(&house).unwrap().game(), name).id)
    };
    let wolf = content.creatures[&"wolf".to_string().into()].clone();
    for edit in [
        Edit::Paint(Square::new(1, 4), 'O'),
        Edit::Drop(wolf, Side::Foes, Square::new(12, 1)),
        Edit::Resize { width: 16, height: 8 },
    ] {
        loaded = loaded.edited(&house, edit).unwrap();
    }
    let [ogre, maren] = ids(&loaded);
    let walk = Command::walk(ogre, [7, 6, 5].map(|x| Square::new(x, 4)).into());
    for edit in [("attack", 19), ("damage", 4), ("damage", 4), ("damage", 1)]
        .map(|(it, face)| Edit::Force(Tag::of(it), face))
    {
        loaded = loaded.edited(&house, edit).unwrap();
    }
    loaded = loaded.edited(&house, Edit::Do(vec![walk, Command::attack(ogre, maren, 0)])).unwrap();
    assert!(loaded.edited(&house, Edit::Paint(Square::new(4, 4), '#')).is_err());

    // 2d8 + 4 is 12, which at 4 to a square is three squares, into the pit.
    let text = loaded.to_file(&house).unwrap();
    let report = lab::run_scenario(&Source::new("saved", &text), &content, None, None).unwrap();
    assert!(report.failures.is_empty() && text.contains(r#"At("Maren", (1, 4))"#), "{text}");
    assert_eq!(
        (report.creatures["Maren"].elevation.0, report.creatures["Wolf"].at),
        (-10, Square::new(12, 1))
    );
}

#[test]
fn any_moment_of_a_delve_becomes_a_scenario_with_everybody_where_they_were() {
    for source in embedded::levels() {
        let mut game = delve(&source, None, 2, Seat::Computer);
        game.reseat(Seats::default());
        let mut auto_game = lab::AutoGame::new(&game);
        while (0..97).all(|_| auto_game.step(&mut game).is_none()) {
            let text = LoadedScenario::of(&game).to_file(game.rules()).unwrap();
            let copy = Replay::new(
                Playback::Script(read(&Source::new("saved", &text)).into()),
                Ruleset::clone(game.rules()),
            )
            .unwrap();
            for hero in
                game.world().side(Side::Party).filter(|it| it.is_character() && it.conditions().is_empty())
            {
                let twin = named(copy.game(), hero.name());
                assert_eq!((twin.space.at, twin.hp()), (hero.space.at, hero.hp()), "{text}");
                // A scenario has no packs, so a weapon that was stowed is an attack there too.
                assert!(hero.sheet.attacks.iter().all(|it| twin.sheet.attacks.contains(it)), "{text}");
                if hero.gear().count() == hero.gear_in_use().count() {
                    assert_eq!(twin.sheet.attacks, hero.sheet.attacks, "{text}");
                }
            }
        }
    }
}

#[test]
fn a_ruleset_comes_back_from_its_file_and_from_its_list() {
    let mut own = Ruleset {
        name: "Ünder \"way\"".into(),
        about: "Two\nlines".into(),
        ..rules("lynx,knockback,-flanking")
    };
    settings::set(&mut own, &rules::combat::knockback::RULE, "impact", "2d4").unwrap();
    settings::set(
        &mut own,
        &rules::fortune::boons_complications::RULE,
        "boons",
        r#"[(faces: 2, text: "A \"boon\", (yes)")]"#,
    )
    .unwrap();
    let read = rules::from_file(&Source::new("own", written::file(&own).unwrap())).unwrap();
    assert!(written::differences(&own, &read).is_empty());
    assert_eq!((&read.name, &read.about), (&own.name, &own.about));
    assert_eq!(written::list(&own), ["lynx", "-flanking", "knockback"]);
}

#[test]
fn a_switch_explains_what_else_it_has_switched() {
    let mut own = rules("wisdom-initiative,gliding");
    let clash = rules::toggle(&mut own, &rules::initiative::intelligent_initiative::RULE, true);
    assert_eq!(
        clash,
        ["Wisdom initiative is now off, because it and Intelligent initiative exclude each other."]
    );
    assert_eq!(
        rules::toggle(&mut own, &rules::air::flight::RULE, false),
        ["Gliding is now off too, because it needs Flight."]
    );
}
