//! Tests of real dice, the DM's choices and overruled results.

use super::{named, question_text, reloaded, scenario, submit_dm};
use crate::content::{Ability, CheckOrSave};
use crate::engine::commands::{Amendment, Answer, Command, DmCommand};
use crate::engine::dice::amendments;
use crate::engine::events::Viewer;
use crate::engine::game::Game;
use crate::engine::magic::powers::scaling;
use crate::engine::query::powers;
use crate::engine::questions::AnswerKind;
use crate::engine::state::conditions::PRONE;
use crate::engine::state::{Dm, Roller, Seat, Seats, WorldExt};
use crate::engine::text::log_lines;
use crate::engine::view::View;
use crate::grid::Square;

/// Returns a game and the command for an ogre to attack Ana, who has a wall 10 ft behind her.
fn ogre_attack(dm: Dm, real_dice: &[Roller]) -> (Game, Command) {
    let mut game = scenario(
        Seat::Person,
        r#"rules: ["knockback"], map: [".....#", ".....#"], order: ["ogre", "ana"],
        dice: {"attack": [2], "damage": [3, 3, 4], "check": [20]},
        creatures: [(id: "ogre", side: Foes, at: (0, 0), base: "ogre"), (id: "ana", side: Party, at: (2, 0), ac: 15)]"#,
    );
    let seats = Seats { dm, real_dice: real_dice.iter().copied().collect(), ..game.seats().clone() };
    submit_dm(&mut game, DmCommand::Seats(seats));
    let attack = Command::attack(named(&game, "ogre").id, named(&game, "ana").id, 0);
    (game, attack)
}

/// Asserts which roll the open question asks for, and answers with `faces`. With no faces, the game rolls.
#[track_caller]
fn roll(game: &mut Game, why: &str, dice: &str, faces: &[u32]) {
    let question = game.question().unwrap();
    assert_eq!((&*question_text(game), &question.answers), (why, &AnswerKind::Faces(dice.parse().unwrap())));
    let answer = if faces.is_empty() { Answer::Roll } else { Answer::Faces(faces.into()) };
    game.submit(&Command::Answer(answer)).unwrap();
}

fn amend_result(game: &mut Game, nth: usize, to: Amendment) {
    let mut results =
        (0..).zip(game.journal()).filter(|(_, entry)| amendments::figure(&entry.what).is_some());
    let (entry, _) = results.nth(nth).unwrap();
    game.submit(&Command::Amend { entry, to }).unwrap();
}

const BOTH: [Roller; 2] = [Roller::Heroes, Roller::Monsters];

#[test]
fn typed_dice_get_every_modifier_and_follow_up_and_a_save_resumes_at_the_die() {
    let (mut game, attack) = ogre_attack(Dm::Absent, &BOTH);
    game.submit(&attack).unwrap();
    roll(&mut game, "ogre: greatclub on ana", "1d20+6", &[9]);
    game = reloaded(&game);
    roll(&mut game, "ogre: greatclub damage", "2d8+4", &[8, 3]);
    game = reloaded(&game);
    roll(&mut game, "ana: impact damage", "1d6", &[2]);
    roll(&mut game, "ana: Acrobatics check", "1d20", &[14]);
    let ana = named(&game, "ana");
    assert_eq!((ana.hp(), ana.space.at, ana.has(&PRONE)), (50 - 15 - 2, Square::new(4, 0), true));
    assert!(game.question().is_none());
}

#[test]
fn impossible_faces_are_refused_and_the_game_can_roll_that_one() {
    let (mut game, attack) = ogre_attack(Dm::Absent, &BOTH);
    game.submit(&attack).unwrap();
    let refusal =
        |faces: &[u32]| game.check(&Command::Answer(Answer::Faces(faces.into()))).unwrap_err().to_string();
    assert_eq!(
        [&[21][..], &[0], &[3, 4]].map(refusal),
        ["A d20 has no 21.", "A d20 has no 0.", "That takes one number."]
    );
    roll(&mut game, "ogre: greatclub on ana", "1d20+6", &[]);
    assert_eq!((game.question(), named(&game, "ana").hp()), (None, 50));
}

#[test]
fn only_the_side_with_real_dice_is_asked_and_never_for_a_secret_roll() {
    let (mut game, attack) = ogre_attack(Dm::Unasked, &[Roller::Heroes]);
    game.submit(&attack).unwrap();
    let who = vec![named(&game, "ana").id];
    let call = |secret| DmCommand::Call {
        who: who.clone(),
        trial: CheckOrSave::Save(Ability::Wis),
        dc: Some(12),
        secret,
    };
    submit_dm(&mut game, call(true));
    assert!(game.question().is_none());
    submit_dm(&mut game, call(false));
    roll(&mut game, "ana: Wisdom save", "1d20", &[12]);
}

#[test]
fn the_event_die_can_be_typed_and_the_dm_can_skip_its_event() {
    let mut game = scenario(
        Seat::Person,
        r#"rules: ["unexpected-events"], exploring: true, map: ["...."], creatures: [(id: "ana", side: Party, at: (0, 0))],
        events: [(on: (2, 24), text: "Rats!", then: [Monsters("rat", "1d2")])]"#,
    );
    submit_dm(
        &mut game,
        DmCommand::Seats(Seats {
            dm: Dm::Asked,
            real_dice: [Roller::Dungeon].into(),
            ..Seats::all(Seat::Person)
        }),
    );
    for (answer, has_fight) in [(1, false), (0, true)] {
        game.submit(&Command::EndTurn).unwrap();
        roll(&mut game, "The event die", "1d6", &[1]);
        roll(&mut game, "The event table", "2d12", &[12, 12]);
        assert_eq!(question_text(&game), "An event: Rats!");
        game.submit(&Command::Answer(Answer::Option(answer))).unwrap();
        assert_eq!((game.world().fight().is_some(), game.question()), (has_fight, None));
    }
}

#[test]
fn a_miss_made_a_hit_deals_its_damage_and_changed_damage_throws_as_far_as_it_should() {
    let (mut game, attack) = ogre_attack(Dm::Unasked, &[]);
    game.submit(&attack).unwrap();
    game.submit(&Command::EndTurn).unwrap();
    let ana = |game: &Game| (named(game, "ana").hp(), named(game, "ana").space.at.x);
    assert_eq!(ana(&game), (50, 2));
    amend_result(&mut game, 0, Amendment::Success(true));
    assert_eq!(ana(&game), (50 - 10, 4));
    assert!(named(&game, "ogre").has_turn(), "what came after is taken back");
    amend_result(&mut game, 1, Amendment::Figure(5));
    assert_eq!(ana(&game), (50 - 5, 3));
    amend_result(&mut game, 0, Amendment::Figure(14));
    assert_eq!(ana(&game), (50, 2));
}

#[test]
fn a_hit_can_be_overruled_while_its_damage_is_being_asked_for() {
    let (mut game, attack) = ogre_attack(Dm::Asked, &BOTH);
    game.submit(&attack).unwrap();
    roll(&mut game, "ogre: greatclub on ana", "1d20+6", &[20]);
    amend_result(&mut game, 0, Amendment::Success(false));
    assert_eq!((game.question(), named(&game, "ana").hp()), (None, 50));
}

#[test]
fn the_dm_is_asked_before_a_throw_and_may_exempt_the_attack() {
    let (mut game, attack) = ogre_attack(Dm::Asked, &[Roller::Monsters]);
    game.submit(&attack).unwrap();
    roll(&mut game, "ogre: greatclub on ana", "1d20+6", &[9]);
    roll(&mut game, "ogre: greatclub damage", "2d8+4", &[1, 1]);
    assert_eq!(question_text(&game), "The blow would throw ana 5 ft.");
    game.submit(&Command::Answer(Answer::Option(1))).unwrap();
    assert_eq!((named(&game, "ana").hp(), named(&game, "ana").space.at.x), (44, 2));
}

#[test]
fn an_overruled_miss_shows_the_table_a_roll_that_hits() {
    let (mut game, attack) = ogre_attack(Dm::Unasked, &[]);
    game.submit(&attack).unwrap();
    amend_result(&mut game, 0, Amendment::Success(true));
    let shown = game.journal().iter().find_map(|it| log_lines::callout(game.world(), it)).unwrap();
    // The ogre has +6, against armour class 15.
    assert_eq!((shown.total, &shown.faces[..], shown.result), (15, &[9][..], Some(("Hit", true))));
    let log = game.journal().iter().filter_map(|it| log_lines::line(game.world(), it, Viewer::Party));
    assert!(log.map(|it| it.to_string()).all(|it| !it.contains("DM")));

    // No die gives 30 with +6, and a 20 would have been a critical hit.
    amend_result(&mut game, 0, Amendment::Figure(30));
    let shown = game.journal().iter().find_map(|it| log_lines::callout(game.world(), it)).unwrap();
    assert_eq!((shown.total, shown.faces.len()), (30, 0));
}

#[test]
fn a_monster_that_the_dm_hides_leaves_the_tables_turn_order() {
    let (mut game, _) = ogre_attack(Dm::Unasked, &[]);
    let ogre = named(&game, "ogre").id;
    submit_dm(&mut game, DmCommand::Hide(ogre));
    let table = View::of(game.world(), Viewer::Party);
    assert!(table.current != Some(ogre) && table.order.iter().all(|it| it.id != ogre));
    assert_eq!(View::of(game.world(), Viewer::Dm).current, Some(ogre));
}

#[test]
fn a_cantrips_text_gives_the_dice_of_its_casters_level() {
    let game = scenario(
        Seat::Person,
        r#"map: ["."], creatures: [(id: "ana", side: Party, at: (0, 0), base: "wizard", level: 9)]"#,
    );
    let ana = named(&game, "ana");
    let bolt = powers::known(ana).find(|it| it.def.name == "Fire Bolt").unwrap();
    let text = scaling::text(ana, bolt.def, None);
    assert!(text.contains("2d10") && !text.contains("1d10"), "{text}");
}

#[test]
fn advantage_and_extra_dice_can_be_added_at_the_prompt_and_a_save_keeps_them() {
    let (mut game, attack) = ogre_attack(Dm::Absent, &[Roller::Monsters]);
    game.submit(&attack).unwrap();
    for answer in [Answer::Edge(true), Answer::MoreDice("1d4".parse().unwrap(), true)] {
        game.submit(&Command::Answer(answer)).unwrap();
    }
    game = reloaded(&game);
    // 7, with +6 and 2 on the d4, just reaches armour class 15.
    roll(&mut game, "ogre: greatclub on ana, with advantage", "2d20+6", &[1, 7]);
    roll(&mut game, "ogre: added dice", "1d4", &[2]);
    assert!(game.check(&Command::Answer(Answer::Edge(true))).is_err(), "damage has no advantage");
    game.submit(&Command::Answer(Answer::MoreDice("1d6".parse().unwrap(), true))).unwrap();
    let first = game.journal().len();
    roll(&mut game, "ogre: greatclub damage", "2d8+1d6+4", &[1, 1, 3]);
    let dealt = game.journal()[first..].iter().find_map(|it| match it.what {
        crate::engine::events::GameEvent::Damaged { hp, .. } => Some(50 - hp),
        _ => None,
    });
    assert_eq!(dealt, Some(9));
}
