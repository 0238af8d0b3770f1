//! Tests of the board's animator and measuring tools, without a window.

use super::measure::{Measure, MeasureKind};
use super::{Animator, area};
use crate::content::{CheckOrSave, CreatureId, Skill};
use crate::engine::commands::{Command, DmCommand};
use crate::engine::events::Viewer;
use crate::engine::state::{Seat, Seats, WorldExt};
use crate::engine::view::View;
use crate::grid::{Feet, Metric, Square};
use crate::host::Host;
use crate::tests::pacing::{end_turn, run, stalked};
use crate::tests::secrets::duel;
use crate::tests::{named, submit_dm};

#[test]
fn the_table_does_not_look_at_a_hidden_monster_or_show_its_rolls() {
    let mut host = Host::new(duel());
    let mut animator = Animator::new(host.client_for(Viewer::Party), host.revision());
    animator.take_areas_to_show();
    let add = DmCommand::Add { base: CreatureId::of("wolf"), at: Square::new(1, 0), hidden: true };
    host.submit_now(&Command::Dm(add), None).unwrap();
    let wolf = named(host.game(), "Wolf").id;
    let call = DmCommand::Call {
        who: vec![wolf],
        trial: CheckOrSave::Skill(Skill::Stealth),
        dc: None,
        secret: false,
    };
    let (before, walk) =
        ((animator.focus(), animator.current, 2), Command::walk(wolf, vec![Square::new(2, 0)]));
    for command in [Command::Dm(DmCommand::GiveTurn(wolf)), walk, Command::Dm(call)] {
        host.submit_now(&command, None).unwrap();
        animator.update(host.client_for(Viewer::Party), host.revision(), 0.01, 0.01);
        assert_eq!((animator.focus(), animator.current, animator.pieces.len()), before);
        assert!(
            animator.take_areas_to_show().is_empty()
                && animator.effects.is_empty()
                && animator.last_roll.is_none()
        );
    }
}

#[test]
fn a_heros_turn_brings_her_enemy_into_view_and_then_her() {
    let mut host = stalked();
    let mut animator = Animator::new(host.client_for(Viewer::Party), host.revision());
    run(&mut host, false);
    (0..100).for_each(|_| animator.update(host.client_for(Viewer::Party), host.revision(), 1.0, 1.0));
    let places = ["Zombie", "Maren"].map(|it| area(named(host.game(), it).space.at));
    assert!(animator.take_areas_to_show().ends_with(&places));
}

#[test]
fn a_template_shows_the_dm_a_hidden_monster_that_it_catches_and_not_the_players() {
    let mut game = duel();
    submit_dm(
        &mut game,
        DmCommand::Add { base: CreatureId::of("wolf"), at: Square::new(2, 0), hidden: true },
    );
    let line = Measure {
        kind: MeasureKind::Line,
        from: Square::new(0, 0),
        to: Square::new(4, 0),
        metric: Metric::Equal,
    };
    for (viewer, names) in [(Viewer::Dm, &["orc", "Wolf"][..]), (Viewer::Party, &["orc"])] {
        let view = View::of(game.world(), viewer);
        let reading = line.read(&view);
        assert_eq!(reading.caught.iter().map(|token| &*token.name).collect::<Vec<_>>(), names);
        assert_eq!(reading.length, Feet(20));
    }
}

/// Returns the seconds of animation, at normal speed and 60 frames a second, until the game needs a person's
/// input.
fn seconds_of_animation(host: &mut Host) -> f32 {
    let (mut animator, frame) = (Animator::new(host.client_for(Viewer::Party), host.revision()), 1.0 / 60.0);
    let is_done = |_: &u16| {
        host.advance(animator.animation(host.client()), false);
        animator.update(host.client_for(Viewer::Party), host.revision(), frame, frame);
        host.awaits_command() && animator.is_still(host.client())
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
        submit_dm(&mut game, DmCommand::Seats(Seats { party: Seat::Person, ..Seats::default() }));
        let mut host = Host::new(game);
        end_turn(&mut host);
        let seconds = seconds_of_animation(&mut host);
        assert!(
            seconds < 10.0 && host.game().world().fight().unwrap().round == 2,
            "{seconds} s with seed {seed}"
        );
    }
}
