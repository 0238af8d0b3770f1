//! A hosted game with no window: marches, interruptions, undo and redo.

use super::{delve, named, submit_dm};
use crate::client::{ClickPlan, Pointing, Selection};
use crate::content::{Side, Source, TileIndex, embedded};
use crate::engine::commands::{Command, DmCommand};
use crate::engine::ruleset::Ruleset;
use crate::engine::state::{Seat, Seats, WorldExt};
use crate::grid::{Feet, Square};
use crate::host::{Animation, Host, Pause, UndoDirection};

/// A long, lit hall with these fields besides.
fn hall(fields: &str) -> Host {
    let level = format!(
        r#"Level(map: ["..................", ".................."], goal: Reach((17, 1)), {fields})"#
    );
    Host::new(delve(&Source::new("hall", level), None, 1, Seat::Computer))
}

/// The fighter's turn has ended with all her movement saved, and a zombie is setting out for her.
pub fn stalked() -> Host {
    let mut host = hall(
        r#"rules: ["off-turn-movement", "initiative-score"], party: ["fighter"], start: [(6, 0)],
        monsters: [(base: "zombie", at: (11, 0))]"#,
    );
    end_turn(&mut host);
    host.advance(Animation::Still, false);
    host
}

/// Plays until a person is wanted.
pub fn run(host: &mut Host, auto_pause: bool) {
    (0..500).for_each(|_| host.advance(Animation::Still, auto_pause));
    assert!(host.awaits_command());
}

pub fn end_turn(host: &mut Host) {
    host.queue(ClickPlan::single(Command::EndTurn), None);
}

/// Clicks a square for the first hero whom a person plays, and plays on.
pub fn click(host: &mut Host, x: i32, y: i32, party_follows: bool) {
    let selection = Selection { creature: None, party_follows, ..Selection::new(host.client()) };
    let at = Pointing { square: Square::new(x, y), creature: None, thing: None };
    host.queue(host.client().click(&selection, at).unwrap(), None);
    run(host, false);
}

const FILE: &str = r#"rules: ["exploration-turns"], start: [(3, 0), (2, 0), (1, 0), (0, 0)]"#;

#[test]
fn one_click_marches_the_party_and_pays_for_each_exploration_turn() {
    let mut host = hall(FILE);
    click(&mut host, 15, 0, true);
    let world = host.game().world();
    // 60 ft at the dwarf's 25 ft a turn ends two turns.
    assert_eq!(
        (named(host.game(), "Maren").space.at, world.progress().exploration_turns_ended),
        (Square::new(15, 0), 2)
    );
    assert!(world.side(Side::Party).all(|hero| hero.space.at.x >= 11));
}

#[test]
fn a_hero_who_goes_alone_stops_when_her_movement_is_spent() {
    let mut host = hall(FILE);
    click(&mut host, 15, 0, false);
    let columns: Vec<_> = host.game().world().side(Side::Party).map(|hero| hero.space.at.x).collect();
    assert_eq!((columns, host.game().world().progress().exploration_turns_ended), (vec![9, 2, 1, 0], 0));
}

#[test]
fn followers_keep_clear_of_the_edge_that_their_leader_climbs_to() {
    let level = r#"Level(rules: ["exploration-turns"], map: ["O.....", " ....."], goal: Reach((5, 1)),
        party: ["cleric", "wizard"], start: [(0, 0), (1, 0)])"#;
    let mut host = Host::new(delve(&Source::new("pit", level), None, 1, Seat::Computer));
    click(&mut host, 3, 0, true);
    assert_eq!(named(host.game(), "Odda").space.at, Square::new(3, 0));
}

#[test]
fn the_computers_heroes_follow_a_person_over_a_pit() {
    let level = r#"Level(rules: ["exploration-turns"], map: ["..........O.......", "..........O......."], goal: Reach((17, 1)),
        party: ["fighter", "wizard"], start: [(1, 0), (0, 0)])"#;
    let mut game = delve(&Source::new("pit", level), None, 1, Seat::Computer);
    let exceptions = [(named(&game, "Maren").id, Seat::Person)].into();
    submit_dm(&mut game, DmCommand::Seats(Seats { exceptions, ..Seats::all(Seat::Computer) }));
    let mut host = Host::new(game);
    click(&mut host, 16, 0, true);
    for _ in 0..2 {
        end_turn(&mut host);
        run(&mut host, false);
    }
    let columns: Vec<_> = host.game().world().side(Side::Party).map(|hero| hero.space.at.x).collect();
    assert!(columns[0] == 16 && columns[1] > 10, "{columns:?}");
}

#[test]
fn undo_takes_back_a_whole_march() {
    let mut host = hall(FILE);
    let before = host.game().to_save().unwrap();
    click(&mut host, 15, 0, true);
    host.go(UndoDirection::Back, &mut None);
    assert!(host.game().to_save().unwrap() == before && !host.can_go(UndoDirection::Back));
}

#[test]
fn an_interruption_stops_an_enemy_between_squares_and_a_hero_moves_at_double_cost() {
    let mut host = stalked();
    host.advance(Animation::Still, false);
    host.toggle_pause();
    click(&mut host, 4, 0, true);
    let (maren, zombie) = (named(host.game(), "Maren"), named(host.game(), "Zombie"));
    assert_eq!((zombie.space.at.x, zombie.has_turn()), (10, true));
    assert_eq!((maren.space.at.x, maren.movement_left()), (4, Feet(10)));
}

#[test]
fn auto_pause_stops_an_enemy_one_step_short_of_a_hero_and_only_once() {
    let mut host = stalked();
    run(&mut host, true);
    let (maren, zombie) = (named(host.game(), "Maren"), named(host.game(), "Zombie"));
    assert_eq!(
        (host.pause(), zombie.space.at.x),
        (Some(Pause::Closing { enemy: zombie.id, hero: maren.id }), 8)
    );
    host.toggle_pause();
    run(&mut host, true);
    assert!(named(host.game(), "Maren").has_turn());
}

#[test]
fn redo_brings_back_the_fog_the_rules_and_a_whole_note() {
    let mut host = Host::new(delve(&embedded::levels()[0], None, 1, Seat::Person));
    let mut saves = vec![host.game().to_save().unwrap()];
    host.submit_now(&Command::Dm(DmCommand::Lay(TileIndex(4))), None).unwrap();
    saves.push(host.game().to_save().unwrap());
    host.switch_rules(Ruleset::default(), None).unwrap();
    saves.push(host.game().to_save().unwrap());
    for note in ["R", "Ra", "Rats"] {
        host.submit_now(&Command::Dm(DmCommand::Note(TileIndex(0), note.into())), None).unwrap();
    }
    saves.push(host.game().to_save().unwrap());
    for (way, save) in [
        (UndoDirection::Back, 2),
        (UndoDirection::Back, 1),
        (UndoDirection::Back, 0),
        (UndoDirection::Forward, 1),
        (UndoDirection::Forward, 2),
        (UndoDirection::Forward, 3),
    ] {
        host.go(way, &mut None);
        assert!(host.game().to_save().unwrap() == saves[save], "{way:?} to {save}");
    }
}
