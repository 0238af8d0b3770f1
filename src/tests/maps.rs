//! A DM's game of many maps.

use super::{delve, named, reloaded, submit_dm};
use crate::content::{CreatureId, Level, Look, Source, TileIndex};
use crate::engine::commands::{Command, DmCommand, Refusal};
use crate::engine::events::Viewer;
use crate::engine::game::Game;
use crate::engine::state::{Dm, MapId, Seat, Seats, Stance, WorldExt};
use crate::engine::view::View;
use crate::grid::Square;
use crate::host::{Host, UndoDirection};
use crate::lab::sim::Encounter;

const FIELD: MapId = MapId(1);

fn level(monsters: &str) -> Source {
    Source::new(
        "hall",
        format!(
            r#"Level(name: "Hall", rules: [], map: [".....+......", "..... ......"], party: ["fighter", "cleric"], start: [(0, 0), (0, 1)], monsters: [{monsters}],
            tiles: [(name: "Porch", from: (0, 0), to: (4, 1), light: Bright), (name: "Den", from: (6, 0), to: (11, 1), light: Bright)])"#
        ),
    )
}

/// Returns a DM's game in the hall, with a blank field as its second map.
fn game_with(monsters: &str) -> Game {
    let mut game = delve(&level(monsters), None, 1, Seat::Person);
    let seats = Seats { dm: Dm::Unasked, ..game.seats().clone() };
    submit_dm(&mut game, DmCommand::Seats(seats));
    submit_dm(&mut game, DmCommand::AddMap(Level::blank_grid("Field", (12, 8), Look::Grass).into()));
    game
}

const GOBLIN: &str = r#"(base: "goblin", at: (10, 0), name: "Grub")"#;

fn on_the_field(command: DmCommand) -> DmCommand {
    DmCommand::OnMap(FIELD, command.into())
}

#[test]
fn a_command_for_another_map_is_checked_against_what_is_on_that_map() {
    let game = game_with(GOBLIN);
    let check = |command| game.check(&Command::Dm(on_the_field(command)));
    assert_eq!(check(DmCommand::HitPoints(named(&game, "Grub").id, 3)), Err(Refusal::NoSuchCreature));
    // The hall has only two rows.
    assert_eq!(
        check(DmCommand::Add { base: CreatureId::of("wolf"), at: Square::new(9, 5), hidden: false }),
        Ok(())
    );
}

#[test]
fn the_party_keeps_its_wounds_and_allies_and_finds_each_map_as_it_was_left() {
    let mut game = game_with(GOBLIN);
    let (maren, grub) = (named(&game, "Maren").id, named(&game, "Grub").id);
    for command in [
        DmCommand::HitPoints(maren, 5),
        DmCommand::HitPoints(grub, 3),
        DmCommand::Place(maren, Square::new(3, 1)),
        DmCommand::GoTo(FIELD),
    ] {
        submit_dm(&mut game, command);
    }
    assert_eq!((&*game.world().level().name, game.world().creatures().count()), ("Field", 2));
    let def = game.world().content().creatures[&CreatureId::of("black-bear")].clone();
    submit_dm(
        &mut game,
        DmCommand::Spawn { def, at: Square::new(8, 2), stance: Stance::Ally, hidden: false },
    );
    submit_dm(
        &mut game,
        DmCommand::Add { base: CreatureId::of("wolf"), at: Square::new(9, 5), hidden: false },
    );
    game = reloaded(&game);
    submit_dm(&mut game, DmCommand::GoTo(MapId(0)));
    assert_eq!(
        (named(&game, "Maren").hp(), named(&game, "Maren").space.at, named(&game, "Grub").hp()),
        (5, Square::new(3, 1), 3)
    );
    assert_eq!(game.world().present().count(), 3, "the bear has come along, and the wolf has not");
    game = reloaded(&game);
    submit_dm(&mut game, DmCommand::GoTo(FIELD));
    assert!(
        named(&game, "Wolf").is_present()
            && named(&game, "Wolf").space.at == Square::new(9, 5)
            && game.world().fight().is_none()
    );
}

#[test]
fn a_map_is_prepared_in_mid_fight_while_the_table_shows_the_fight() {
    let mut game = game_with(GOBLIN);
    submit_dm(
        &mut game,
        DmCommand::Add { base: CreatureId::of("rat"), at: Square::new(3, 0), hidden: false },
    );
    submit_dm(&mut game, DmCommand::StartFight);
    let (before, mut host) = (View::of(game.world(), Viewer::Party), Host::new(game));
    host.prepare(Some(FIELD));
    let add =
        Command::Dm(DmCommand::Add { base: CreatureId::of("wolf"), at: Square::new(9, 5), hidden: false });
    host.submit_now(&add, None).unwrap();
    assert_eq!(host.submit_now(&add, None), Err(Refusal::Occupied(Square::new(9, 5))));
    assert_eq!(host.submit_now(&Command::Dm(DmCommand::StartFight), None), Err(Refusal::NeedsTheParty));
    assert_eq!((host.client().board().tokens.len(), host.client_for(Viewer::Party).board()), (1, before));
    host.go(UndoDirection::Back, &mut None);
    assert_eq!((host.prepared(), host.client().board().tokens.len()), (Some(FIELD), 0));
}

#[test]
fn a_dms_game_goes_on_when_the_monsters_or_the_heroes_are_all_down() {
    let mut game = game_with(GOBLIN);
    let told = |game: &Game| {
        crate::client::Client::new(game, Viewer::Party)
            .log()
            .iter()
            .filter(|it| it.1.text.contains("what it came for"))
            .count()
    };
    let grub = named(&game, "Grub").id;
    submit_dm(&mut game, DmCommand::HitPoints(grub, 0));
    assert_eq!(told(&game), 0, "it has no goal");
    submit_dm(&mut game, DmCommand::Goal(MapId(0), true));
    for who in game.world().heroes() {
        submit_dm(&mut game, DmCommand::Exhaustion(who, 6));
    }
    assert_eq!((told(&game), game.world().progress().ending), (1, None));
}

#[test]
fn a_maps_own_definitions_apply_on_it_alone() {
    let mut game = game_with(GOBLIN);
    let text = level(GOBLIN)
        .text
        .replace("rules: [],", r#"content: (creatures: [(id: "goblin", name: "Goblin", hp: 99)]),"#);
    submit_dm(&mut game, DmCommand::AddMap(Source::new("own", text).parse::<Level>().unwrap().into()));
    let goblin = |game: &Game| game.world().content().creatures[&CreatureId::of("goblin")].hp;
    assert_eq!(goblin(&game), 7);
    submit_dm(&mut game, DmCommand::GoTo(MapId(2)));
    assert_eq!((goblin(&game), named(&game, "Grub").hp()), (99, 99));
    game = reloaded(&game);
    submit_dm(&mut game, DmCommand::GoTo(FIELD));
    assert_eq!(goblin(&game), 7);
}

#[test]
fn a_forecast_is_for_the_party_as_it_stands() {
    let mut game = game_with(r#"(base: "ogre", at: (10, 0), name: "Grub")"#);
    let grub = named(&game, "Grub").id;
    let forecast = |game: &Game| Encounter::new(&game.checkpoint(), None, &[grub]).forecast(30, |_| true);
    let fresh = forecast(&game);
    for who in game.world().heroes() {
        submit_dm(&mut game, DmCommand::HitPoints(who, 1));
    }
    let spent = forecast(&game);
    assert!(
        fresh.wins >= 24
            && fresh.rounds > 30
            && spent.wins < fresh.wins
            && spent.with_a_fall > fresh.with_a_fall,
        "{fresh:?} {spent:?}"
    );

    submit_dm(
        &mut game,
        on_the_field(DmCommand::Add {
            base: CreatureId::of("adult-red-dragon"),
            at: Square::new(8, 2),
            hidden: true,
        }),
    );
    let dragon = game.showing(FIELD).unwrap().world().creatures().next().unwrap().id;
    assert_eq!(
        Encounter::new(&game.checkpoint(), Some(FIELD), &[dragon]).forecast(5, |_| true).label(),
        "Overwhelming"
    );
}

#[test]
fn one_monster_lies_in_ambush_while_its_fellow_is_seen() {
    let mut game = delve(
        &level(
            r#"(base: "orc", at: (8, 0), name: "Bait"), (base: "goblin", at: (9, 1), name: "Knife", ambush: true)"#,
        ),
        None,
        1,
        Seat::Computer,
    );
    game.force(crate::engine::state::RollPurpose::Check, &[20]);
    let maren = named(&game, "Maren").id;
    submit_dm(&mut game, DmCommand::Place(maren, Square::new(6, 0)));
    let is_seen =
        |game: &Game, name| View::of(game.world(), Viewer::Party).token(named(game, name).id).is_some();
    assert_eq!((is_seen(&game, "Bait"), is_seen(&game, "Knife")), (true, false));
    while game.world().fight().unwrap().round == 1 {
        game.submit(&Command::EndTurn).unwrap();
    }
    assert!(is_seen(&game, "Knife"));
}

#[test]
fn a_levels_hidden_monster_waits_for_the_dm() {
    let opened = crate::lab::read_adventure(
        &level(r#"(base: "goblin", at: (3, 0), hidden: true)"#),
        &crate::content::embedded::content(),
    )
    .unwrap();
    for (dm, is_hidden) in [(Dm::Unasked, true), (Dm::Absent, false)] {
        let mut game = opened.start(crate::client::GameSetup { dm, ..Default::default() }).unwrap();
        submit_dm(&mut game, DmCommand::Lay(TileIndex(0)));
        assert_eq!(
            (named(&game, "Goblin").is_hidden(), game.world().fight().is_none()),
            (is_hidden, is_hidden)
        );
    }
}
