//! Two games that differ only in secrets look the same to the players.

use proptest::prelude::*;

use super::invariants::any_game;
use super::{cases, delve, named, reloaded, scenario, submit_dm};
use crate::ai::clicks::{self, Pointing, Tool};
use crate::client::{Client, Selection};
use crate::content::{Ability, CheckOrSave, CreatureId, DoorKind, Side, Source, TileIndex, embedded};
use crate::engine::commands::{Command, DmCommand, Interaction, Stat};
use crate::engine::events::{JournalEntry, Viewer};
use crate::engine::game::Game;
use crate::engine::hooks::Knowledge;
use crate::engine::query::explored;
use crate::engine::state::conditions::PRONE;
use crate::engine::state::{Creature, Door, DoorState, Drawing, Seat, Trap, TrapState, WorldExt};
use crate::engine::text::log_lines;
use crate::engine::view::{View, viewer};
use crate::grid::Square;
use crate::soak::RandomCommands;

/// A client's answer as text. Serialising it first shows that it could be sent to another machine.
fn sent(answer: impl std::fmt::Debug + serde::Serialize) -> String {
    serde_json::to_string(&answer).unwrap();
    format!("{answer:?}")
}

/// What the party's client answers about the game, its events, each creature and the chosen hero's turn.
fn answers(game: &Game) -> Vec<String> {
    let client = Client::new(game, Viewer::Party);
    let (board, selection) = (client.board(), Selection { creature: None, ..Selection::new(client) });
    let mut parts = vec![sent(client.status()), sent(client.question()), sent(client.last_roll())];
    parts.extend((0..client.event_count()).filter_map(|index| client.event(index)?.on_board).map(sent));
    parts.extend(game.world().creatures().filter_map(|it| client.sheet(it.id)).map(sent));
    parts.extend(game.world().creatures().filter_map(|it| client.gear(it.id)).map(sent));
    parts.push(sent(client.turn(&selection)));
    parts.push(sent([client.own_actions(&selection), client.basic_actions(&selection, &board)]));
    parts.push(sent(client.rule_actions(&selection)));
    parts.push(sent(board));
    parts
}

/// All that the players could be shown: the board through the party's eyes and through each hero's, the
/// log, the rolls, their client's answers, and what a click near each hero would do.
fn shown(game: &Game) -> Vec<String> {
    let world = game.world();
    let viewers = world.heroes().into_iter().map(Viewer::Hero).chain([Viewer::Party]);
    let mut parts: Vec<String> = viewers.map(|viewer| format!("{:?}", View::of(world, viewer))).collect();
    parts.extend(answers(game));
    for entry in game.journal() {
        parts.extend(log_lines::line(world, entry, Viewer::Party).map(|line| line.to_string()));
        parts.extend(log_lines::callout(world, entry).map(|roll| format!("{roll:?}")));
    }
    let view = View::of(world, Viewer::Party);
    for hero in world.side(Side::Party).filter(|hero| hero.has_turn() && !world.progress().arena) {
        for square in hero.space.at.around(3).filter(|&it| view.map.is_open(it)) {
            let creature = view.tokens.iter().find(|it| !it.dead && it.space.at == square).map(|it| it.id);
            let order =
                clicks::plan_click(hero, &Tool::Hand, &[], Pointing { square, creature, thing: None }, false);
            parts.push(sent(order.map(|order| order.preview)));
        }
    }
    // Ids are stripped: they reveal how many entities a game has, but are never drawn.
    let without_ids =
        |part: &String| part.split("Id(").map(|it| it.trim_start_matches(char::is_numeric)).collect();
    // The server's bytes are compared as they are. In an arena, movement goes round hidden monsters too.
    let served = (!world.progress().arena).then(|| crate::server::tests::bytes_sent(reloaded(game)));
    parts.iter().map(without_ids).chain(served.into_iter().flatten()).collect()
}

#[track_caller]
fn assert_alike(one: &Game, other: &Game, after: impl std::fmt::Debug) {
    let (one, other) = (shown(one), shown(other));
    if let Some((one, other)) = one.iter().zip(&other).find(|(one, other)| one != other) {
        let same = one.chars().zip(other.chars()).take_while(|(a, b)| a == b).count();
        let rest = |text: &str| text.chars().skip(same.saturating_sub(150)).take(300).collect::<String>();
        panic!("after {after:?} the players can tell\n{}\nfrom\n{}", rest(one), rest(other));
    }
    assert_eq!(one.len(), other.len(), "after {after:?} the players have more to read");
}

/// Returns a random DM command that the players should not be able to notice.
fn secret(random_commands: &mut RandomCommands, game: &Game) -> Option<DmCommand> {
    let world = game.world();
    let hero = random_commands.pick(world.side(Side::Party))?;
    let near = random_commands.near(hero.space.at, 2);
    let is_unknown = |it: &Creature| {
        let is_named = |entry: &JournalEntry| {
            entry.what.creatures().contains(&Some(it.id)) && Viewer::Party.witnesses(entry)
        };
        !it.is_dead()
            && !it.is_met()
            && !game.journal().iter().any(is_named)
            && (it.is_hidden() || !explored::is_explored(world, it.space.at))
    };
    let is_waiting = |it: &Creature| is_unknown(it) && !(it.has_turn() && world.fight().is_some());
    let unknown = random_commands.pick(world.creatures().filter(is_waiting));
    let is_unseen = |door: &Door| {
        !world.side(Side::Party).any(|hero| hero.faces(door.def.at))
            && door.def.at.steps_to(hero.space.at) > 8
    };
    // A good knowledge check shows a monster's hit points.
    let unstudied =
        || world.side(Side::Foes).filter(|&it| viewer::knowledge(it, Viewer::Party) < Knowledge::Everything);
    let other_map = random_commands.pick(crate::engine::dm::maps::of(world).others.keys().copied());
    Some(match random_commands.below(22) {
        20.. => {
            let foe = random_commands.pick(unstudied().filter(|foe| foe.hp() == foe.max_hp()))?;
            DmCommand::HitPoints(foe.id, 3 * foe.max_hp().min(500) as u16)
        }
        12 | 13 => {
            DmCommand::Draw(Drawing { figure: random_commands.figure(game, hero.space.at)?, is_secret: true })
        }
        14 => DmCommand::Mark {
            who: random_commands.pick(world.present())?.id,
            name: "Doomed".into(),
            lasts: None,
            secret: true,
        },
        15 | 16 => DmCommand::AddMap(
            random_commands.pick(embedded::levels())?.parse::<crate::content::Level>().unwrap().into(),
        ),
        17..20 => {
            let other = game.showing(other_map?)?;
            let who = random_commands.pick(other.world().creatures()).unwrap_or(hero);
            // A rule's counter may be the whole game's, which the heroes' sheets show too.
            let deed = random_commands
                .improvisation(&other, who)
                .filter(|it| !matches!(it, DmCommand::Set(_, Stat::Counter(_), _)));
            DmCommand::OnMap(other_map?, deed?.into())
        }
        0..=2 => DmCommand::Add {
            base: random_commands.pick(["goblin", "ogre", "wolf"].map(CreatureId::of))?,
            at: near,
            hidden: true,
        },
        3 => DmCommand::Place(unknown.filter(|it| it.is_hidden())?.id, near),
        4 => random_commands.pick([DmCommand::Remove(unknown?.id), DmCommand::HitPoints(unknown?.id, 77)])?,
        5 => random_commands.pick([
            DmCommand::Rename(unknown?.id, "Goblin 9".into()),
            DmCommand::Initiative(unknown?.id, 30),
        ])?,
        6 => DmCommand::Condition(
            unknown?.id,
            random_commands
                .pick([PRONE.clone(), "torchlight".to_string().into()])
                .filter(|_| unknown.is_some_and(Creature::is_hidden))?,
            true,
        ),
        7 => {
            let foe = random_commands.pick(unstudied().filter(|foe| foe.hp() * 4 > foe.max_hp() * 3))?;
            DmCommand::HitPoints(
                foe.id,
                foe.max_hp() as u16 - u16::from(foe.hp() == foe.max_hp() && foe.max_hp() > 4),
            )
        }
        8 => DmCommand::Call {
            who: vec![
                random_commands.pick(world.side(Side::Party).filter(|it| it.conditions().is_empty()))?.id,
            ],
            trial: CheckOrSave::Save(Ability::Wis),
            dc: Some(10),
            secret: true,
        },
        9 => random_commands
            .pick([DmCommand::RollAhead, DmCommand::Note(TileIndex(0), "It is all a trap.".into())])?,
        10 => {
            let (door, _) = random_commands.pick(
                world
                    .with_component::<Door>()
                    .filter(|it| is_unseen(it.1) && !explored::is_explored(world, it.1.def.at)),
            )?;
            DmCommand::Door(
                door,
                random_commands.pick([DoorKind::Locked, DoorKind::Secret])?,
                DoorState::Shut,
            )
        }
        _ => DmCommand::Trap(
            random_commands
                .pick(world.with_component::<Trap>().filter(|it| !explored::is_explored(world, it.1.def.at)))?
                .0,
            TrapState::Spent,
        ),
    })
}

/// Returns a game in a dark cell with a door that nobody can open. What is beyond the door, in the walls and
/// under the floor is random.
fn cell(random_commands: &mut RandomCommands) -> Game {
    let mut either = |a: &'static str, b: &'static str| if random_commands.below(2) == 0 { a } else { b };
    let (wall, secret) = either(" ", "+(at: (5, 3), kind: Secret, dc: 99)").split_at(1);
    let level = format!(
        r#"Level(
            map: ["", " ....+{}", " .... ...", " ....{wall}...", ""],
            start: [(1, 1), (1, 2), (2, 1), (2, 2)], goal: Reach((8, 3)),
            tiles: [(name: "Cell", from: (1, 1), to: (4, 3)), (name: "{}", from: (6, 1), to: (8, 3), {})],
            doors: [(at: (5, 1), kind: Locked, dc: 99), {secret}], traps: [{}], lights: [{}], monsters: [{}],
            events: [(on: (2, 24), text: "A goblin drops in.", then: [Monsters("goblin", "1")])],
        )"#,
        either("...", "~O."),
        either("Larder", "Lair"),
        either("light: Bright, look: Cave", "floor: 5, ceiling: 20"),
        either("", r#"(name: "Dart", at: (3, 2), dc: 99, harm: ())"#),
        either("", "(at: (6, 1), bright: 40)"),
        either(
            r#"(base: "ogre", at: (7, 2))"#,
            r#"(base: "goblin", at: (6, 2)), (base: "goblin", at: (8, 1))"#
        ),
    );
    delve(&Source::new("cell", level), None, 3, Seat::Person)
}

proptest! {
    #![proptest_config(cases(16))]

    #[test]
    fn nothing_that_the_dm_does_in_secret_shows(seed: u64) {
        let mut random_commands = RandomCommands::new(seed);
        let mut game = any_game(&mut random_commands, seed);
        for _ in 0..4 {
            (0..15).for_each(|_| random_commands.commands(&game).iter().for_each(|it| _ = game.submit(it)));
            let mut twin = reloaded(&game);
            let mut done = Vec::new();
            for _ in 0..10 {
                done.extend(secret(&mut random_commands, &twin).filter(|it| twin.submit(&Command::Dm(it.clone())).is_ok()));
            }
            assert_alike(&reloaded(&game), &twin, done);
        }
    }

    #[test]
    fn nothing_beyond_a_shut_door_or_under_the_floor_shows(seed: u64) {
        let mut random_commands = RandomCommands::new(seed);
        let mut games = [cell(&mut random_commands), cell(&mut random_commands)];
        for _ in 0..12 {
            let hero = random_commands.pick(games[0].world().side(Side::Party)).unwrap();
            let (by, to) = (hero.id, random_commands.near(hero.space.at, 1));
            // Avoid the trap's square, since stepping on the trap reveals it.
            let walk = Command::walk(by, vec![to].into_iter().filter(|&to| to != Square::new(3, 2)).collect());
            let command = random_commands.pick([walk.clone(), walk, Command::Search { by }, Command::Dash { by }]).unwrap();
            prop_assert_eq!(games[0].submit(&command), games[1].submit(&command));
            assert_alike(&games[0], &games[1], command);
        }
        games.iter_mut().for_each(|game| submit_dm(game, DmCommand::Event(2)));
        prop_assert!(games.iter().all(|game| named(game, "Goblin").is_present()), "its number tells of others");
    }
}

#[test]
fn the_party_starts_with_one_tile_and_no_monsters_and_the_dm_with_all() {
    let game = delve(&embedded::levels()[0], None, 0, Seat::Computer);
    let [party, dm] = [Viewer::Party, Viewer::Dm].map(|viewer| View::of(game.world(), viewer));
    // The first tile is 4 squares by 3, and has a wall or a door all round.
    assert_eq!(party.squares_seen.iter().flatten().count(), 6 * 5);
    assert_eq!((party.tokens.len(), party.fixtures.len()), (4, 1));
    assert_eq!(dm.squares_seen.iter().flatten().filter(|square_view| !square_view.secret).count(), 6 * 5);
    assert!(dm.tokens.iter().any(|token| &*token.name == "Old Bunghole" && token.secret));
}

/// Returns a fight between Ana and an orc, with a wall that the orc can go behind and a door there.
pub fn duel() -> Game {
    scenario(
        Seat::Person,
        r#"map: [".....", "   ..", ".+..."], order: ["ana", "orc"],
        creatures: [(id: "ana", side: Party, at: (0, 0)), (id: "orc", side: Foes, at: (4, 0))]"#,
    )
}

#[test]
fn the_turn_order_holds_still_while_a_hidden_monster_has_its_turn_at_the_top_of_a_round() {
    let mut game = duel();
    submit_dm(
        &mut game,
        DmCommand::Add { base: CreatureId::of("wolf"), at: Square::new(2, 0), hidden: true },
    );
    let wolf = named(&game, "Wolf").id;
    submit_dm(&mut game, DmCommand::Initiative(wolf, 99));
    while !named(&game, "orc").has_turn() {
        game.submit(&Command::EndTurn).unwrap();
    }
    let before = View::of(game.world(), Viewer::Party);
    game.submit(&Command::EndTurn).unwrap();
    game.submit(&Command::walk(wolf, vec![Square::new(1, 0)])).unwrap();
    assert_eq!(View::of(game.world(), Viewer::Party), before);
    assert_eq!(View::of(game.world(), Viewer::Dm).current, Some(wolf));
}

#[test]
fn what_a_monster_does_out_of_sight_stays_unknown_even_its_death() {
    let mut game = duel();
    let orc = named(&game, "orc").id;
    game.submit(&Command::EndTurn).unwrap();
    submit_dm(&mut game, DmCommand::Place(orc, Square::new(2, 2)));
    let before = View::of(game.world(), Viewer::Party);
    assert_eq!((before.token(orc), before.order.len()), (None, 2));
    assert!(
        game.journal().last().is_some_and(|entry| !Viewer::Party.witnesses(entry)),
        "it was seen to arrive"
    );

    let door = game.world().with_component::<Door>().next().unwrap().0;
    game.submit(&Command::Handle { by: orc, thing: door, how: Interaction::Open }).unwrap();
    submit_dm(&mut game, DmCommand::HitPoints(orc, 0));
    assert_eq!(View::of(game.world(), Viewer::Party), before);
}

#[test]
fn one_heros_eyes_miss_what_only_another_sees() {
    let game = scenario(
        Seat::Person,
        r#"map: [".#.."], creatures: [
            (id: "ana", side: Party, at: (0, 0)), (id: "bo", side: Party, at: (2, 0)), (id: "orc", side: Foes, at: (3, 0))]"#,
    );
    let tokens = |viewer| View::of(game.world(), viewer).tokens.len();
    assert_eq!([tokens(Viewer::Party), tokens(Viewer::Hero(named(&game, "ana").id))], [3, 2]);
}

#[test]
fn the_walls_of_a_passage_behind_a_shut_door_are_not_shown() {
    let level = r#"Level(map: ["...###", "......", "...###"], party: ["fighter"], start: [(0, 1)], goal: Reach((5, 1)),
        tiles: [(name: "Room", from: (0, 0), to: (2, 2)), (name: "Passage", from: (3, 1), to: (5, 1))],
        doors: [(at: (2, 1), to: (3, 1))], walls: [WALLS])"#;
    let [bare, walled] = ["", "((3, 0), (3, 1)), ((3, 1), (3, 2))"]
        .map(|walls| delve(&Source::new("test", level.replace("WALLS", walls)), None, 0, Seat::Person));
    assert_alike(&bare, &walled, "the start");
    assert!(View::of(walled.world(), Viewer::Party).square_view(Square::new(3, 0)).unwrap().is_rim);
}

#[test]
fn blows_on_a_door_from_its_far_side_are_secret_until_it_breaks() {
    let mut game = scenario(
        Seat::Person,
        r#"map: [".+."], order: ["orc", "ana"], dice: {"attack": [15, 15]}, creatures: [(id: "ana", side: Party, at: (0, 0)),
        (id: "orc", side: Foes, at: (2, 0), multiattack: 2, attacks: [(name: "tap", damage: "1"), (name: "maul", damage: "99")])]"#,
    );
    let (by, at) = (named(&game, "orc").id, Square::new(1, 0));
    let mut lines_after = |with| {
        let first = game.journal().len();
        game.submit(&Command::AttackObject { by, at, with }).unwrap();
        Client::new(&game, Viewer::Party).log_from(first).len()
    };
    assert_eq!(lines_after(0), 0);
    assert_ne!(lines_after(1), 0);
}

#[test]
fn a_hint_is_the_same_whichever_monster_is_secretly_the_weaker() {
    let level = r#"Level(map: ["..."], party: ["fighter"], start: [(1, 0)],
        monsters: [(base: "orc", at: (0, 0), hp: WEST), (base: "orc", at: (2, 0), hp: EAST)])"#;
    let [one, other] = [("4", "40"), ("40", "4")].map(|(west, east)| {
        let source = Source::new("test", level.replace("WEST", west).replace("EAST", east));
        let mut game = delve(&source, None, 0, Seat::Person);
        let hero = game.world().heroes()[0];
        _ = game.submit(&Command::Dm(DmCommand::StartFight));
        submit_dm(&mut game, DmCommand::GiveTurn(hero));
        game
    });
    assert!(shown(&one).iter().any(|it| it.contains("Take the hint")));
    assert_alike(&one, &other, "the start");
}
