//! A person is asked for a square in the middle of another creature's move.

use super::{named, reloaded, scenario};
use crate::engine::commands::{Answer, Command, Refusal};
use crate::engine::questions::AnswerKind;
use crate::engine::state::{Readied, Seat};
use crate::grid::{Feet, Square};

#[test]
fn a_readied_move_asks_for_a_square_and_the_question_survives_a_save() {
    let mut game = scenario(
        Seat::Person,
        r#"map: ["............"], order: ["ana", "orc"], dice: {"attack": [1]},
        creatures: [(id: "ana", side: Party, at: (3, 0)), (id: "orc", side: Foes, at: (0, 0))]"#,
    );
    let (ana, orc) = (named(&game, "ana").id, named(&game, "orc").id);
    game.submit(&Command::Ready { by: ana, with: Readied::Move }).unwrap();
    let AnswerKind::Option(_, usual) = game.question().unwrap().answers else {
        panic!("the trigger is asked for")
    };
    let closing = Command::walk(orc, vec![Square::new(1, 0), Square::new(2, 0)]);
    [Command::Answer(Answer::Option(usual)), Command::EndTurn, closing]
        .iter()
        .for_each(|it| game.submit(it).unwrap());

    let mut game = reloaded(&game);
    let answer = |x| Command::Answer(Answer::Square(Square::new(x, 0)));
    assert_eq!(game.submit(&answer(10)), Err(Refusal::NotMarked));
    game.submit(&answer(9)).unwrap();
    let ana = named(&game, "ana");
    assert_eq!(
        (ana.space.at.x, ana.has_turn(), ana.can_react(), ana.movement_left()),
        (9, false, false, Feet(30))
    );
}

#[test]
fn a_readied_move_names_the_square_that_waits_and_those_that_provoke() {
    let mut game = scenario(
        Seat::Person,
        r#"map: ["......"], order: ["ana", "orc"], creatures: [(id: "ana", side: Party, at: (3, 0)),
        (id: "orc", side: Foes, at: (1, 0), attacks: [(name: "axe", damage: "1")])]"#,
    );
    let (ana, orc) = (named(&game, "ana").id, named(&game, "orc").id);
    game.submit(&Command::Ready { by: ana, with: Readied::Move }).unwrap();
    let AnswerKind::Option(_, usual) = game.question().unwrap().answers else {
        panic!("no trigger is asked for")
    };
    for command in [
        Command::Answer(Answer::Option(usual)),
        Command::EndTurn,
        Command::walk(orc, vec![Square::new(2, 0)]),
    ] {
        game.submit(&command).unwrap();
    }
    let AnswerKind::Square(choice) = &game.question().unwrap().answers else {
        panic!("no square is asked for")
    };
    assert_eq!(choice.stay, Some(Square::new(3, 0)));
    assert_eq!(choice.provoking, [Square::new(4, 0), Square::new(5, 0)]);
}
