//! The window's logic, with no window: orders, marches, interruptions, undo, and the table's stage.

use super::board::measure::{Gauge, Measure};
use super::board::{Stage, area};
use super::history::Way;
use super::session::{Hold, Session, Stir};
use crate::ai::orders::{self, Pointing, Tool};
use crate::content::{CheckOrSave, CreatureId, Side, Skill, Source, TileIndex, embedded};
use crate::engine::commands::{Command, DmCommand};
use crate::engine::events::Viewer;
use crate::engine::ruleset::Ruleset;
use crate::engine::state::{Seat, Seats, WorldExt};
use crate::engine::view::View;
use crate::grid::{Feet, Metric, Square};
use crate::tests::secrets::duel;
use crate::tests::{decree, delve, named};

/// A long, lit hall with these fields besides.
fn hall(fields: &str) -> Session {
    let level = format!(
        r#"Level(map: ["..................", ".................."], goal: Reach((17, 1)), {fields})"#
    );
    Session::new(delve(&Source::new("hall", level), None, 1, Seat::Computer))
}

/// The fighter's turn has ended with all her movement saved, and a zombie is setting out for her.
fn stalked() -> Session {
    let mut session = hall(
        r#"rules: ["off-turn-movement", "initiative-score"], party: ["fighter"], start: [(6, 0)],
        monsters: [(base: "zombie", at: (11, 0))]"#,
    );
    session.command(Command::EndTurn);
    session.advance(Stir::Still, false);
    session
}

/// Plays until a person is wanted.
fn run(session: &mut Session, auto_pause: bool) {
    (0..500).for_each(|_| session.advance(Stir::Still, auto_pause));
    assert!(session.awaits_order());
}

fn click(session: &mut Session, x: i32, y: i32) {
    let at = Pointing { square: Square::new(x, y), creature: None, thing: None };
    let order = orders::order(session.chosen().unwrap(), &Tool::Hand, &[], at, session.together).unwrap();
    session.give(order);
    run(session, false);
}

const FILE: &str = r#"rules: ["exploration-turns"], start: [(3, 0), (2, 0), (1, 0), (0, 0)]"#;

#[test]
fn one_click_marches_the_party_and_pays_for_each_exploration_turn() {
    let mut session = hall(FILE);
    click(&mut session, 15, 0);
    let world = session.game().world();
    // 60 ft at the dwarf's 25 ft a turn ends two turns.
    assert_eq!(
        (named(session.game(), "Maren").space.at, world.progress().exploration_turns_ended),
        (Square::new(15, 0), 2)
    );
    assert!(world.side(Side::Party).all(|hero| hero.space.at.x >= 11));
}

#[test]
fn a_hero_who_goes_alone_stops_when_her_movement_is_spent() {
    let mut session = hall(FILE);
    session.together = false;
    click(&mut session, 15, 0);
    let columns: Vec<_> = session.game().world().side(Side::Party).map(|hero| hero.space.at.x).collect();
    assert_eq!((columns, session.game().world().progress().exploration_turns_ended), (vec![9, 2, 1, 0], 0));
}

#[test]
fn followers_keep_clear_of_the_edge_that_their_leader_climbs_to() {
    let level = r#"Level(rules: ["exploration-turns"], map: ["O.....", " ....."], goal: Reach((5, 1)),
        party: ["cleric", "wizard"], start: [(0, 0), (1, 0)])"#;
    let mut session = Session::new(delve(&Source::new("pit", level), None, 1, Seat::Computer));
    click(&mut session, 3, 0);
    assert_eq!(named(session.game(), "Odda").space.at, Square::new(3, 0));
}

#[test]
fn the_computers_heroes_follow_a_person_over_a_pit() {
    let level = r#"Level(rules: ["exploration-turns"], map: ["..........O.......", "..........O......."], goal: Reach((17, 1)),
        party: ["fighter", "wizard"], start: [(1, 0), (0, 0)])"#;
    let mut game = delve(&Source::new("pit", level), None, 1, Seat::Computer);
    let exceptions = [(named(&game, "Maren").id, Seat::Person)].into();
    decree(&mut game, DmCommand::Seats(Seats { exceptions, ..Seats::all(Seat::Computer) }));
    let mut session = Session::new(game);
    // Up to the pit, over it, and on.
    for _ in 0..3 {
        click(&mut session, 16, 0);
        session.command(Command::EndTurn);
        run(&mut session, false);
    }
    let columns: Vec<_> = session.game().world().side(Side::Party).map(|hero| hero.space.at.x).collect();
    assert!(columns[0] == 16 && columns[1] > 10, "{columns:?}");
}

#[test]
fn undo_takes_back_a_whole_march() {
    let mut session = hall(FILE);
    let before = session.game().to_save().unwrap();
    click(&mut session, 15, 0);
    session.go(Way::Back);
    assert!(session.game().to_save().unwrap() == before && !session.can_go(Way::Back));
}

#[test]
fn an_interruption_stops_an_enemy_between_squares_and_a_hero_moves_at_double_cost() {
    let mut session = stalked();
    session.advance(Stir::Still, false);
    session.interrupt();
    click(&mut session, 4, 0);
    let (maren, zombie) = (named(session.game(), "Maren"), named(session.game(), "Zombie"));
    assert_eq!((zombie.space.at.x, zombie.has_turn()), (10, true));
    assert_eq!((maren.space.at.x, maren.movement_left()), (4, Feet(10)));
}

#[test]
fn auto_pause_stops_an_enemy_one_step_short_of_a_hero_and_only_once() {
    let mut session = stalked();
    run(&mut session, true);
    let (maren, zombie) = (named(session.game(), "Maren"), named(session.game(), "Zombie"));
    assert_eq!((session.hold, zombie.space.at.x), (Some(Hold::ClosingOn(zombie.id, maren.id)), 8));
    session.interrupt();
    run(&mut session, true);
    assert!(named(session.game(), "Maren").has_turn());
}

#[test]
fn redo_brings_back_the_fog_the_rules_and_a_whole_note() {
    let mut session = Session::new(delve(&embedded::levels()[0], None, 1, Seat::Person));
    let mut saves = vec![session.game().to_save().unwrap()];
    session.decree(Command::Dm(DmCommand::Lay(TileIndex(4)))).unwrap();
    saves.push(session.game().to_save().unwrap());
    session.switch_rules(Ruleset::default()).unwrap();
    saves.push(session.game().to_save().unwrap());
    for note in ["R", "Ra", "Rats"] {
        session.decree(Command::Dm(DmCommand::Note(TileIndex(0), note.into()))).unwrap();
    }
    saves.push(session.game().to_save().unwrap());
    for (way, save) in [
        (Way::Back, 2),
        (Way::Back, 1),
        (Way::Back, 0),
        (Way::Forward, 1),
        (Way::Forward, 2),
        (Way::Forward, 3),
    ] {
        session.go(way);
        assert!(session.game().to_save().unwrap() == saves[save], "{way:?} to {save}");
    }
}

#[test]
fn the_tables_stage_does_not_look_at_a_hidden_monster_or_show_its_rolls() {
    let mut session = Session::new(duel());
    let mut stage = Stage::new(session.game(), Viewer::Party, session.revision);
    let add = DmCommand::Add { base: CreatureId::of("wolf"), at: Square::new(1, 0), hidden: true };
    session.decree(Command::Dm(add)).unwrap();
    let wolf = named(session.game(), "Wolf").id;
    let call = DmCommand::Call {
        who: vec![wolf],
        trial: CheckOrSave::Skill(Skill::Stealth),
        dc: None,
        secret: false,
    };
    let (before, walk) = ((stage.focus(), stage.current, 2), Command::walk(wolf, vec![Square::new(2, 0)]));
    for command in [Command::Dm(DmCommand::GiveTurn(wolf)), walk, Command::Dm(call)] {
        session.decree(command).unwrap();
        stage.update(session.game(), session.revision, 0.01, 0.01);
        assert_eq!((stage.focus(), stage.current, stage.pieces.len()), before);
        assert!(stage.take_sights().is_empty() && stage.effects.is_empty() && stage.last_roll.is_none());
    }
}

#[test]
fn a_heros_turn_brings_her_enemy_into_view_and_then_her() {
    let mut session = stalked();
    let mut stage = Stage::new(session.game(), Viewer::Party, session.revision);
    run(&mut session, false);
    (0..100).for_each(|_| stage.update(session.game(), session.revision, 1.0, 1.0));
    let places = ["Zombie", "Maren"].map(|it| area(named(session.game(), it).space.at));
    assert!(stage.take_sights().ends_with(&places));
}

#[test]
fn a_template_shows_the_dm_a_hidden_monster_that_it_catches_and_not_the_players() {
    let mut game = duel();
    decree(&mut game, DmCommand::Add { base: CreatureId::of("wolf"), at: Square::new(2, 0), hidden: true });
    let line =
        Measure { gauge: Gauge::Line, from: Square::new(0, 0), to: Square::new(4, 0), metric: Metric::Equal };
    for (viewer, names) in [(Viewer::Dm, &["orc", "Wolf"][..]), (Viewer::Party, &["orc"])] {
        let view = View::of(game.world(), viewer);
        let reading = line.read(&view);
        assert_eq!(reading.caught.iter().map(|token| &*token.name).collect::<Vec<_>>(), names);
        assert_eq!(reading.length, Feet(20));
    }
}

/// The seconds that the board takes at normal speed, at 60 frames a second, until a person is wanted.
fn seconds_of_acting(session: &mut Session) -> f32 {
    let (mut stage, frame) = (Stage::new(session.game(), Viewer::Party, session.revision), 1.0 / 60.0);
    let is_done = |_: &u16| {
        session.advance(stage.stir(session.game()), false);
        stage.update(session.game(), session.revision, frame, frame);
        session.awaits_order() && stage.stir(session.game()) == Stir::Still
    };
    f32::from((0..).find(is_done).unwrap()) * frame
}

#[test]
fn six_monsters_walk_up_and_attack_in_under_ten_seconds() {
    let orc = |row| format!(r#"(id: "orc {row}", base: "orc", side: Foes, at: (7, {row}))"#);
    let (orcs, map) = ((0..6).map(orc).collect::<Vec<_>>().join(", "), ["........"; 6]);
    for seed in 0..10 {
        let hero = r#"(id: "ana", side: Party, at: (1, 2), hp: 500, ac: 13)"#;
        let fields = format!(r#"seed: {seed}, map: {map:?}, order: ["ana"], creatures: [{hero}, {orcs}]"#);
        let mut game = crate::tests::scenario(Seat::Computer, &fields);
        decree(&mut game, DmCommand::Seats(Seats { party: Seat::Person, ..Seats::default() }));
        let mut session = Session::new(game);
        session.command(Command::EndTurn);
        let seconds = seconds_of_acting(&mut session);
        assert!(
            seconds < 10.0 && session.game().world().fight().unwrap().round == 2,
            "{seconds} s with seed {seed}"
        );
    }
}
