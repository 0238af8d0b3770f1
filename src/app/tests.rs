//! A session, with no window: orders, marches, interruptions and undo.

use super::session::{Hold, Session, Stir};
use crate::ai::orders::{self, Pointing, Tool};
use crate::content::{Side, Source};
use crate::engine::ask::Seat;
use crate::engine::*;
use crate::grid::{Feet, Square};
use crate::tests::{delve, named};

/// A long, lit hall with these fields besides.
fn hall(fields: &str) -> Session {
    let level = format!(
        r#"Level(map: ["..................", ".................."], goal: Reach((17, 1)), {fields})"#
    );
    Session::new(delve(&Source::new("hall", level), None, 1, Seat::Computer), false)
}

/// The fighter's turn has ended with all her movement saved, and a zombie is setting out for her.
fn stalked() -> Session {
    let mut session = hall(
        r#"rules: ["off-turn-movement", "initiative-score"], party: ["fighter"], start: [(6, 0)],
        monsters: [(base: "zombie", at: (11, 0))]"#,
    );
    for _ in ["to meet it", "her turn"] {
        run(&mut session, false);
        session.command(Command::EndTurn);
        session.advance(Stir::Still, false);
    }
    session
}

/// Plays until a person is wanted.
fn run(session: &mut Session, auto_pause: bool) {
    (0..500).for_each(|_| session.advance(Stir::Still, auto_pause));
    assert!(session.awaits_order());
}

fn click(session: &mut Session, x: i32, y: i32) {
    let at = Pointing { square: Square::new(x, y), creature: None, thing: None };
    let order = orders::order(session.chosen().unwrap(), &Tool::Hand, at, session.together).unwrap();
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
    assert_eq!((named(session.game(), "Maren").space.at, world.flow().lulls), (Square::new(15, 0), 2));
    assert!(world.side(Side::Party).all(|hero| hero.space.at.x >= 11));
}

#[test]
fn a_hero_who_goes_alone_stops_when_her_movement_is_spent() {
    let mut session = hall(FILE);
    session.together = false;
    click(&mut session, 15, 0);
    let columns: Vec<_> = session.game().world().side(Side::Party).map(|hero| hero.space.at.x).collect();
    assert_eq!((columns, session.game().world().flow().lulls), (vec![9, 2, 1, 0], 0));
}

#[test]
fn undo_takes_back_a_whole_march() {
    let mut session = hall(FILE);
    let before = session.game().to_save().unwrap();
    click(&mut session, 15, 0);
    session.undo();
    assert!(session.game().to_save().unwrap() == before && !session.can_undo());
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
