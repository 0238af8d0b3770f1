//! Exploring with few clicks: gaps, doors, stragglers, thresholds, and the choices that events offer.

use super::pacing::{click, run};
use super::{delve, named, reloaded};
use crate::client::{Pointing, Selection};
use crate::content::{Difficulty, EventAction, PowerId, Side, Source, TileIndex, embedded};
use crate::engine::commands::{Answer, Command, DmCommand, Target};
use crate::engine::dungeon::GameSetup;
use crate::engine::events::GameEvent;
use crate::engine::game::Game;
use crate::engine::state::{Drawing, EdgeKind, Figure, RollPurpose, Seat, WorldExt};
use crate::grid::Square;
use crate::host::Host;
use crate::lab;

fn host(level: &str) -> Host {
    Host::new(delve(&Source::new("level", format!("Level({level})")), None, 1, Seat::Computer))
}

fn columns(host: &Host) -> Vec<i32> {
    host.game().world().side(Side::Party).map(|hero| hero.space.at.x).collect()
}

#[test]
fn one_click_takes_the_whole_party_over_a_gap() {
    let mut host = host(
        r#"rules: ["exploration-turns"], map: ["......O.........", "......O........."], goal: Reach((15, 1)),
        start: [(3, 0), (2, 0), (1, 0), (0, 0)]"#,
    );
    click(&mut host, 10, 0, true);
    assert!(columns(&host).iter().all(|&it| it > 6), "{:?}", columns(&host));
    assert!(host.game().world().progress().exploration_turns_ended <= 1);
}

#[test]
fn the_odds_of_each_heros_jump_are_shown_before_the_click() {
    let host = host(
        r#"rules: ["jumping"], map: ["......O.........", "......O........."], goal: Reach((15, 1)),
        start: [(3, 0), (2, 0), (1, 0), (0, 0)]"#,
    );
    let at = Pointing { square: Square::new(10, 0), creature: None, thing: None };
    let preview = host.client().click(&Selection::new(host.client()), at).unwrap().preview;
    let said = [preview.lines, preview.warnings].concat().join("\n");
    assert!(["Maren", "Tavi", "Odda"].iter().all(|it| said.contains(it)), "{said}");
}

#[test]
fn a_straggler_rejoins_the_others_without_moving_them() {
    let mut host = host(
        r#"rules: [], map: ["....................", "...................."], goal: Reach((19, 1)),
        start: [(0, 0), (15, 0), (16, 0), (17, 0)]"#,
    );
    click(&mut host, 5, 0, true);
    assert_eq!(columns(&host), [5, 15, 16, 17]);
}

#[test]
fn a_secret_wall_ends_the_move_that_runs_into_it() {
    let mut host = host(
        r#"rules: [], map: ["......", "......"], goal: Reach((5, 1)), party: ["fighter"], start: [(0, 0)]"#,
    );
    let figure = Figure::Edges(vec![[Square::new(1, 0), Square::new(2, 0)]], EdgeKind::Wall);
    host.submit_now(&Command::Dm(DmCommand::Draw(Drawing { figure, is_secret: true })), None).unwrap();
    click(&mut host, 3, 0, true);
    assert_eq!(columns(&host), [1]);
}

const GUARDROOM: &str = r#"rules: ["exploration-turns"],
    map: ["....#........", "....+........", "....#........", "....#........"], start: [(3, 1), (2, 1), (1, 1), (0, 1)],
    tiles: [(name: "Porch", from: (0, 0), to: (3, 3), light: Bright),
        (name: "Guardroom", from: (5, 0), to: (12, 3), light: Bright, text: "Kobolds look up.")],
    monsters: [(base: "kobold", at: (11, 1))]"#;

#[test]
fn the_party_stops_at_a_threshold_and_hears_of_the_room_once_its_monsters_are_there() {
    let mut host = host(GUARDROOM);
    let is_described =
        |host: &Host| host.game().journal().iter().any(|it| it.what == GameEvent::Described(TileIndex(1)));
    let door = Square::new(4, 1);
    let thing = host.client().board().fixtures.first().map(|it| it.0);
    let selection = Selection::new(host.client());
    host.queue(
        host.client().click(&selection, Pointing { square: door, creature: None, thing }).unwrap(),
        None,
    );
    run(&mut host, false);
    assert!(!is_described(&host) && !host.client().is_fighting());
    assert_eq!(host.client().board().stirrings.len(), 1);

    host.queue(host.client().form_up(&selection).unwrap(), None);
    run(&mut host, false);
    assert!(columns(&host).iter().all(|it| (5..10).contains(it)), "{:?}", columns(&host));
    host.submit_now(&Command::EndTurn, None).unwrap();
    assert!(is_described(&host) && host.client().is_fighting());
}

/// Returns a game in which the fighter has opened the door of a shrine that offers these options.
fn at_the_shrine(options: &str) -> Game {
    let level = format!(
        r#"Level(rules: [], map: ["..+.."], party: ["fighter", "wizard"], start: [(1, 0), (0, 0)], goal: Reach((4, 0)),
        tiles: [(name: "Porch", from: (0, 0), to: (1, 0)), (name: "Shrine", from: (3, 0), to: (4, 0), then: [Choice("Well?", [{options}])])])"#
    );
    let mut game = delve(&Source::new("level", level), None, 1, Seat::Computer);
    let command = crate::ai::suggestion(game.world()).remove(0);
    game.submit(&command).unwrap();
    game
}

#[test]
fn the_hero_with_the_best_chance_takes_an_option_and_its_result_outlasts_a_save() {
    let mut game = reloaded(&at_the_shrine(
        r#"(name: "Leave"), (name: "Read", roll: (Check(Int), 1), then: [Do([TemporaryHitPoints(7)])]),
            (name: "Roar", if: [Kind(Dragon)])"#,
    ));
    assert_eq!(super::question_text(&game), "Well?");
    game.submit(&Command::Answer(Answer::Option(1))).unwrap();
    let temporary: Vec<_> =
        reloaded(&game).world().side(Side::Party).map(|it| it.health().temporary).collect();
    assert_eq!(temporary, [0, 7]);
}

#[test]
fn a_failed_roll_brings_what_the_option_threatens() {
    let mut game = at_the_shrine(
        r#"(name: "Leave"), (name: "Heave", roll: (Check(Str), 40), then: [Find("torch")],
            otherwise: [OneHero((outcomes: [Damage("3", Force)]))])"#,
    );
    game.submit(&Command::Answer(Answer::Option(1))).unwrap();
    let maren = named(&game, "Maren");
    assert_eq!(maren.max_hp() - maren.hp(), 3);
}

#[test]
fn no_event_of_a_built_in_dungeon_is_toothless() {
    for source in embedded::levels() {
        let level = lab::read_adventure(&source, &embedded::content()).unwrap().level;
        for event in &level.events {
            let has_teeth = |it: &EventAction| !matches!(it, EventAction::Say(_) | EventAction::Gold(_));
            assert!(event.then.iter().any(has_teeth), "{}: {}", level.name, event.text);
        }
    }
}

#[test]
fn the_difficulty_changes_monsters_and_leaves_heroes_alone() {
    let level = Source::new(
        "level",
        r#"Level(map: ["....."], party: ["fighter"], start: [(0, 0)], monsters: [(base: "orc", at: (3, 0))])"#,
    );
    let opened = lab::read_adventure(&level, &embedded::content()).unwrap();
    let games = Difficulty::ALL.map(|difficulty| {
        reloaded(
            &opened
                .start(GameSetup { difficulty, marching: vec![(0, Seat::Person)], ..Default::default() })
                .unwrap(),
        )
    });
    // An orc has 15 hit points and +5 to hit.
    let orcs =
        games.each_ref().map(|game| named(game, "Orc")).map(|it| (it.max_hp(), it.sheet.attacks[0].to_hit));
    assert_eq!(orcs, [(11, 3), (15, 5), (18, 6)]);
    assert!(games.iter().all(|it| named(it, "Maren").max_hp() == named(&games[1], "Maren").max_hp()));
}

#[test]
fn a_fights_summary_credits_the_damage_and_the_kill() {
    let mut host = host(
        r#"rules: [], map: ["....."], party: ["wizard"], start: [(0, 0)], monsters: [(base: "dummy", at: (4, 0))],
        content: (creatures: [(id: "dummy", name: "Dummy", hp: 6, speed: 0)])"#,
    );
    run(&mut host, false);
    let (by, dummy) = (host.game().world().heroes()[0], named(host.game(), "Dummy").id);
    // Three darts deal at least 6.
    let cast = Command::Use {
        by,
        power: PowerId::of("magic-missile"),
        target: Target::Creatures(vec![dummy; 3]),
        slot: None,
    };
    host.submit_now(&cast, None).unwrap();
    assert_eq!(host.client().fight_summary().heroes[0].figures, [6, 0, 0, 1]);
}

#[test]
fn a_zombie_that_stays_up_is_not_counted_as_felled() {
    let level = r#"Level(rules: [], map: [".."], party: ["fighter"], start: [(0, 0)], goal: Clear, monsters: [(base: "zombie", at: (1, 0))])"#;
    let mut game = super::delve(
        &crate::content::Source::new("test", level),
        None,
        0,
        crate::engine::state::Seat::Person,
    );
    let (by, zombie) = (game.world().heroes()[0], named(&game, "Zombie").id);
    game.submit(&Command::EndTurn).unwrap();
    // A natural 20 meets the DC of Undead Fortitude, which is 5 + the damage, and a 1 does not.
    let felled = [20, 20, 1].map(|save| {
        game.submit(&Command::Dm(crate::engine::commands::DmCommand::HitPoints(zombie, 1))).unwrap();
        for (purpose, face) in
            [(RollPurpose::Attack, 15), (RollPurpose::Damage, 3), (RollPurpose::Save, save)]
        {
            game.force(purpose, &[face]);
        }
        game.submit(&Command::attack(by, zombie, 0).overruled()).unwrap();
        crate::client::Client::at_the_keyboard(&game).dungeon_summary().heroes[0].figures[3]
    });
    assert_eq!(felled, [0, 0, 1]);
}

#[test]
fn a_feature_that_heals_counts_in_the_summary() {
    let mut host = host(GUARDROOM);
    let by = host.game().world().heroes()[0];
    let second_wind =
        Command::Use { by, power: "second-wind".to_string().into(), target: Default::default(), slot: None };
    [Command::Dm(crate::engine::commands::DmCommand::HitPoints(by, 1)), second_wind]
        .iter()
        .for_each(|it| host.submit_now(it, None).unwrap());
    let gained = host.game().world().creature(by).hp() - 1;
    assert!(gained > 0 && host.client().dungeon_summary().heroes[0].figures[2] == gained);
}

#[test]
fn one_click_on_a_stuck_door_ends_the_turn_if_nobody_has_an_action_left() {
    let mut host = host(&format!("{GUARDROOM}, doors: [(at: (4, 1), kind: Stuck, dc: 1)]"));
    for by in host.game().world().heroes() {
        host.submit_now(&Command::Search { by }, None).unwrap();
    }
    let thing = host.client().board().fixtures.first().map(|it| it.0);
    let at = Pointing { square: Square::new(4, 1), creature: None, thing };
    host.queue(host.client().click(&Selection::new(host.client()), at).unwrap(), None);
    run(&mut host, false);
    assert_eq!(host.game().world().progress().exploration_turns_ended, 1);
    assert!(host.game().world().map().is_open(at.square));
}

#[test]
fn a_choice_on_the_first_tile_is_put_to_the_players() {
    let mut host = host(
        r#"rules: [], map: ["........"], start: [(3, 0), (2, 0), (1, 0), (0, 0)], goal: Reach((7, 0)), tiles: [(name: "Shrine", from: (0, 0), to: (7, 0),
            light: Bright, then: [Choice("Kneel?", [(name: "Kneel", then: [Gold(5)]), (name: "Walk on")])])]"#,
    );
    host.submit_now(&Command::EndTurn, None).unwrap();
    assert_eq!(super::question_text(host.game()), "Kneel?");
}
