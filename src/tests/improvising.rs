//! What a DM can improvise: drawings, templates, typed effects, markers and sides.

use super::{named, reloaded, scenario, submit_dm};
use crate::ai::Autopilot;
use crate::content::{ConditionId, CreatureId, DoorDef, DoorKind, Ground, Harm, PowerId};
use crate::engine::commands::{Command, DmCommand, Interaction, Refusal, Stat, Target};
use crate::engine::events::Viewer;
use crate::engine::game::Game;
use crate::engine::query::powers;
use crate::engine::state::{
    Dm, Door, Drawing, Drawings, EdgeKind, Figure, Id, KeptTemplate, Seat, Seats, Seconds, Stance, WorldExt,
};
use crate::engine::view::View;
use crate::grid::{Feet, Shape, Space, Square, Template};

fn at(x: i32) -> Square {
    Square::new(x, 0)
}

/// Returns a DM's fight in a corridor, with Ana at one end and an orc at the other.
fn corridor(ana: &str, more: &str) -> Game {
    let mut game = scenario(
        Seat::Person,
        &format!(
            r#"map: ["........"], order: ["ana", "orc"], {more} creatures: [(id: "ana", side: Party, at: (0, 0), {ana}), (id: "orc", side: Foes, at: (7, 0))]"#
        ),
    );
    submit_dm(&mut game, DmCommand::Seats(Seats { dm: Dm::Unasked, ..Seats::all(Seat::Person) }));
    game
}

fn draw(game: &mut Game, figure: Figure, is_secret: bool) -> Id {
    submit_dm(game, DmCommand::Draw(Drawing { figure, is_secret }));
    game.world().resource::<Drawings>().0.last().unwrap().0
}

fn walk(game: &Game, to: i32) -> Command {
    let ana = named(game, "ana");
    Command::walk(ana.id, (ana.space.at.x + 1..=to).map(at).collect())
}

pub fn effect(game: &Game, phrase: &str) -> Harm {
    Harm::from_phrase(phrase, game.world().content()).unwrap()
}

fn moonbeam(game: &Game, x: i32) -> Figure {
    let centre = Space::cube(at(x), Feet::ZERO);
    let template = Template { shape: Shape::Sphere(Feet(5)), from: centre, aim: centre };
    let effect = Some(effect(game, "Dexterity 14, 2d10 radiant, half"));
    Figure::Template(KeptTemplate { name: "Moonbeam".into(), template, effect, lingers: true })
}

#[test]
fn a_drawn_wall_stops_steps_and_sight_until_it_is_erased() {
    let mut game = corridor("", "");
    let wall = draw(&mut game, Figure::Edges(vec![[at(1), at(2)]], EdgeKind::Wall), false);
    game = reloaded(&game);
    assert!(game.check(&walk(&game, 2)).is_err() && !named(&game, "ana").sees(named(&game, "orc")));
    submit_dm(&mut game, DmCommand::Erase(wall));
    assert!(game.check(&walk(&game, 2)).is_ok() && named(&game, "ana").sees(named(&game, "orc")));
}

#[test]
fn a_drawn_door_opens_and_a_secret_one_needs_a_wall() {
    let mut game = corridor("", "");
    let door = DoorDef { to: Some(at(1)), ..DoorDef::plain(at(0)) };
    let secret = Drawing {
        figure: Figure::Door(DoorDef { kind: DoorKind::Secret, ..door.clone() }),
        is_secret: false,
    };
    assert_eq!(game.check(&Command::Dm(DmCommand::Draw(secret))), Err(Refusal::NeedsAWall));
    let thing = draw(&mut game, Figure::Door(door), false);
    assert!(game.check(&walk(&game, 1)).is_err());
    game.submit(&Command::Handle { by: named(&game, "ana").id, thing, how: Interaction::Open }).unwrap();
    game = reloaded(&game);
    assert!(game.check(&walk(&game, 1)).is_ok() && game.world().with_component::<Door>().count() == 1);
}

#[test]
fn difficult_ground_costs_double_and_a_floor_bridges_a_pit() {
    let mut game = corridor("", "");
    draw(&mut game, Figure::Ground([at(1)].into(), Ground::Rubble), false);
    draw(&mut game, Figure::Pit([at(2), at(3)].into(), Feet(20)), false);
    draw(&mut game, Figure::Ground([at(2), at(3)].into(), Ground::Floor), false);
    game.submit(&walk(&game, 4)).unwrap();
    let ana = named(&game, "ana");
    assert_eq!((ana.space, ana.movement_left()), (Space::cube(at(4), Feet::ZERO), Feet(30 - 10 - 15)));
}

#[test]
fn a_secret_pit_opens_under_the_first_to_step_on_it_and_a_secret_wall_stops_them() {
    let mut game = corridor("", r#"dice: {"damage": [3, 4]},"#);
    let before = View::of(game.world(), Viewer::Party);
    draw(&mut game, Figure::Pit([at(2)].into(), Feet(20)), true);
    assert_eq!(View::of(game.world(), Viewer::Party), before);
    game.submit(&walk(&game, 4)).unwrap();
    // A fall of 20 ft deals 2d6.
    assert_eq!((named(&game, "ana").space, named(&game, "ana").hp()), (Space::cube(at(2), Feet(-20)), 43));

    let mut game = corridor("", "");
    draw(&mut game, Figure::Edges(vec![[at(1), at(2)]], EdgeKind::Wall), true);
    game.submit(&walk(&game, 4)).unwrap();
    assert!(
        named(&game, "ana").space.at == at(1)
            && View::of(game.world(), Viewer::Party).map.is_barred(at(1), at(2))
    );
}

#[test]
fn rock_that_is_drawn_over_a_creature_moves_it_aside() {
    let mut game = corridor("", "");
    draw(&mut game, Figure::Ground([at(6), at(7)].into(), Ground::Wall), false);
    assert_eq!(named(&game, "orc").space.at, at(5));
}

#[test]
fn fog_hides_its_squares_with_the_monsters_and_labels_in_them() {
    let mut game = corridor("", "");
    draw(&mut game, Figure::Label(at(6), "Lair".into()), false);
    let seen = |game: &Game| {
        let view = View::of(game.world(), Viewer::Party);
        (view.square_view(at(6)).is_some(), view.tokens.len(), view.drawings.len())
    };
    draw(&mut game, Figure::Fog([at(6), at(7)].into(), true), false);
    assert_eq!(seen(&game), (false, 1, 0));
    draw(&mut game, Figure::Fog([at(6), at(7)].into(), false), false);
    assert_eq!(seen(&game), (true, 2, 1));
}

#[test]
fn a_template_harms_those_in_it_when_it_is_set_off_and_those_who_walk_in() {
    let mut game = corridor("", r#"dice: {"save": [13, 14], "damage": [5, 6, 4, 4]},"#);
    let figure = moonbeam(&game, 6);
    let id = draw(&mut game, figure, false);
    submit_dm(&mut game, DmCommand::SetOff(id));
    assert_eq!((named(&game, "orc").hp(), named(&game, "ana").hp()), (50 - 11, 50));
    let figure = moonbeam(&game, 3);
    submit_dm(&mut game, DmCommand::Redraw(id, Drawing { figure, is_secret: false }));
    game = reloaded(&game);
    game.submit(&walk(&game, 3)).unwrap();
    assert_eq!(named(&game, "ana").hp(), 50 - 4, "she saves, and is caught once");
}

#[test]
fn typed_damage_goes_through_resistance_temporary_hit_points_and_concentration() {
    let ana = r#"traits: [(name: "Ash", effects: [Resists(Fire)])], powers: ["bless"], slots: [1]"#;
    let mut game = corridor(ana, r#"dice: {"save": [2]},"#);
    let (by, orc) = (named(&game, "ana").id, named(&game, "orc").id);
    game.submit(&Command::Use {
        by,
        power: PowerId::of("bless"),
        target: Target::Creatures(vec![by]),
        slot: None,
    })
    .unwrap();
    let blessed = named(&game, "ana").conditions().len();
    submit_dm(&mut game, DmCommand::Set(by, Stat::TemporaryHitPoints, 4));
    let fire = effect(&game, "21 fire");
    submit_dm(&mut game, DmCommand::Affect(vec![by, orc], fire));
    let ana = named(&game, "ana");
    assert_eq!((ana.hp(), ana.health().temporary, named(&game, "orc").hp()), (50 - (10 - 4), 0, 50 - 21));
    assert!(blessed > 0 && ana.conditions().is_empty(), "2 and a d4 cannot reach 10");
}

#[test]
fn the_dm_sets_the_maximum_armour_class_slots_and_uses() {
    let mut game = corridor(r#"base: "cleric", level: 3, powers: ["second-wind", "bless"]"#, "");
    let (who, wind) = (named(&game, "ana").id, PowerId::of("second-wind"));
    for (stat, to) in [
        (Stat::MaxHitPoints, 9),
        (Stat::ArmourClass, 21),
        (Stat::Slots(1), 1),
        (Stat::Slots(2), 5),
        (Stat::Uses(wind.clone()), 0),
    ] {
        submit_dm(&mut game, DmCommand::Set(who, stat, to));
    }
    submit_dm(&mut game, DmCommand::Give(who, crate::content::ItemId::of("dagger")));
    game = reloaded(&game);
    let ana = named(&game, "ana");
    assert_eq!((ana.hp(), ana.max_hp(), ana.armour_class()), (9, 9, 21));
    assert_eq!([1, 2].map(|it| powers::slots_left(ana, it)), [1, 5]);
    assert_eq!(powers::uses_left(ana, &game.world().content().powers[&wind]), Some(0));
}

#[test]
fn a_marker_of_one_round_ends_when_the_same_turn_comes_again() {
    let mut game = corridor("", "");
    game.submit(&Command::EndTurn).unwrap();
    let who = named(&game, "ana").id;
    submit_dm(
        &mut game,
        DmCommand::Mark { who, name: "Cursed".into(), lasts: Some(Seconds::ROUND), secret: false },
    );
    let markers = |game: &Game| View::of(game.world(), Viewer::Party).token(who).unwrap().markers.len();
    game.submit(&Command::EndTurn).unwrap();
    assert_eq!(markers(&reloaded(&game)), 1);
    game.submit(&Command::EndTurn).unwrap();
    assert_eq!(markers(&game), 0);
}

#[test]
fn the_computer_fights_for_an_ally_and_leaves_a_neutral_creature_alone() {
    for stance in [Stance::Ally, Stance::Neutral] {
        let mut game = corridor("speed: 0", "");
        let def = game.world().content().creatures[&CreatureId::of("wolf")].clone();
        submit_dm(&mut game, DmCommand::Spawn { def, at: at(6), stance, hidden: false });
        submit_dm(&mut game, DmCommand::Seats(Seats::default()));
        let mut pilot = Autopilot::default();
        while game.world().fight().unwrap().round < 5 {
            pilot.read_journal(game.journal());
            pilot.play(&mut game);
        }
        let wolf = named(&game, "Wolf");
        let has_fought = game.journal().iter().any(|it| matches!(it.what, crate::engine::events::GameEvent::Aimed { who, target, .. } if who == wolf.id || target == wolf.id));
        assert_eq!((has_fought, wolf.is_character()), (stance == Stance::Ally, false));
    }
}

#[test]
fn one_step_acts_on_several_creatures_and_skips_those_that_it_cannot() {
    let mut game = corridor("", "");
    let all = [named(&game, "ana").id, named(&game, "orc").id];
    submit_dm(
        &mut game,
        DmCommand::Each(all.map(|it| DmCommand::Condition(it, ConditionId::of("prone"), true)).into()),
    );
    submit_dm(&mut game, DmCommand::Each(all.map(DmCommand::Hide).into()));
    let states =
        all.map(|it| game.world().creature(it)).map(|it| (it.has(&ConditionId::of("prone")), it.is_hidden()));
    assert_eq!(states, [(true, false), (true, true)]);
}

#[test]
fn like_monsters_are_numbered_only_among_those_that_the_viewer_sees() {
    let mut game = corridor("", "");
    let numbers = |game: &Game| {
        View::of(game.world(), Viewer::Party).tokens.iter().filter_map(|it| it.number).collect::<Vec<_>>()
    };
    for (x, hidden, expected) in [(3, false, &[][..]), (4, true, &[]), (5, false, &[1, 2])] {
        submit_dm(&mut game, DmCommand::Add { base: CreatureId::of("goblin"), at: at(x), hidden });
        assert_eq!(numbers(&game), expected);
    }
}

#[test]
fn a_typed_hero_gains_hit_points_proficiency_and_its_classs_features() {
    let content = crate::content::embedded::content();
    let sheet = r#"(name: "Brann", class: "paladin", level: 4, hp: 36, hit_die: 10, abilities: (con: 14), slots: [3], attacks: [(name: "hammer", to_hit: 5, damage: "1d8+3")])"#;
    let sheet: crate::content::CreatureDef = crate::content::Source::new("hero", sheet).parse().unwrap();
    let risen = sheet.one_level_up(&content);
    // SRD: a paladin gains 6 + 2 hit points, and at 5th level +3, Extra Attack and slots of 4 and 2.
    assert_eq!(
        (risen.level, risen.hp, risen.attacks[0].to_hit, risen.multiattack, &risen.slots[..]),
        (5, 44, 6, 2, &[4, 2][..])
    );
}
