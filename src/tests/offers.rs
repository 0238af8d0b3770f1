//! Tests of how rules behave with people in the seats, which no script can show.

use super::{named, reloaded, scenario, submit_dm};
use crate::content::Tag;
use crate::engine::commands::{Answer, Command, DmCommand};
use crate::engine::events::Viewer;
use crate::engine::game::Game;
use crate::engine::hooks::Knowledge;
use crate::engine::query::budget;
use crate::engine::state::{Dm, Seat, Seats};
use crate::engine::view::viewer;

/// Returns a fight between two orcs and a hero with five attacks of 1 damage.
fn auto_game(rules: &str, dice: &str) -> Game {
    let hero =
        r#"multiattack: 5, attacks: [(name: "club")], characteristics: [(text: "Ha!", deed: StrikesTrue)]"#;
    scenario(
        Seat::Person,
        &format!(
            r#"rules: ["{rules}"], map: ["..."], order: ["hero"], dice: {{{dice}}}, creatures: [
        (id: "hero", side: Party, at: (0, 0), {hero}), (id: "orc", side: Foes, at: (1, 0), base: "orc"),
        (id: "twin", side: Foes, at: (2, 0), base: "orc")]"#
        ),
    )
}

fn strike(game: &mut Game) {
    game.submit(&Command::attack(named(game, "hero").id, named(game, "orc").id, 0)).unwrap();
}

#[test]
fn always_and_never_settle_an_offer_for_good_and_survive_a_save() {
    // Each 12 is one short of the orc's armour class. The orc has 15 hit points.
    for (answer, left) in [(2, 13), (3, 15)] {
        let mut game = auto_game("success-at-a-cost", r#""attack": [12, 12], "table": [3, 3]"#);
        strike(&mut game);
        game.submit(&Command::Answer(Answer::Option(answer))).unwrap();
        let mut game = reloaded(&game);
        strike(&mut game);
        assert_eq!((game.question(), named(&game, "orc").hp()), (None, left));
    }
}

#[test]
fn a_deed_earns_inspiration_only_where_there_is_no_dm_to_award_it() {
    for (dm, points) in [(Dm::Absent, 1), (Dm::Asked, 0)] {
        let mut game = auto_game("inspiration", r#""attack": [20]"#);
        let seats = Seats { dm, ..game.seats().clone() };
        submit_dm(&mut game, DmCommand::Seats(seats));
        strike(&mut game);
        assert_eq!(budget::pools(named(&game, "hero"))[0].left, points);
    }
}

#[test]
fn what_one_hero_recalls_the_party_knows_of_every_monster_of_that_kind() {
    for (face, depth) in [
        (9, Knowledge::Looks),
        (10, Knowledge::Armour),
        (15, Knowledge::Defences),
        (20, Knowledge::Everything),
    ] {
        let mut game = auto_game("knowledge-checks", &format!(r#""check": [{face}]"#));
        let (by, target) = (named(&game, "hero").id, Some(named(&game, "orc").id));
        game.submit(&Command::Special { by, action: Tag::of("recall"), target }).unwrap();
        assert_eq!(viewer::knowledge(named(&game, "twin"), Viewer::Party), depth);
    }
}
