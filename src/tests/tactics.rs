//! The computer's players use the rules in force, and only what their side knows.

use super::{delve, named, scenario, submit_dm};
use crate::ai::{self, Autopilot};
use crate::client::Client;
use crate::content::{CreatureId, ItemId, Source};
use crate::engine::commands::{Command, DmCommand, Interaction, ItemAction};
use crate::engine::events::Viewer;
use crate::engine::game::Game;
use crate::engine::state::{Dm, Ending, Seat, Seats, WorldExt, conditions};
use crate::grid::{Feet, Square};

/// Lets the computer play some turns of a scenario. Returns the game and the commands played.
pub fn play(turns: usize, fields: &str) -> (Game, Vec<Command>) {
    let (mut game, mut pilot, mut done) =
        (scenario(Seat::Computer, fields), Autopilot::default(), Vec::new());
    while done.iter().filter(|&it| *it == Command::EndTurn).count() < turns {
        let command = pilot.next(&game).unwrap();
        game.submit(&command).unwrap();
        done.push(command);
    }
    (game, done)
}

fn attacks(done: &[Command]) -> bool {
    done.iter().any(|it| matches!(it, Command::Attack { .. }))
}

const CLUB: &str = r#"attacks: [(name: "club", to_hit: 4, damage: "1d6+2")]"#;

#[test]
fn a_monster_walks_round_to_flank_only_when_flanking_is_in_force() {
    let stands_at = |rules: &str| {
        let fields = format!(
            r#"rules: ["{rules}"], map: [".....", ".....", "....."], order: ["thug"], creatures: [
                (id: "thug", side: Foes, at: (0, 0), {CLUB}), (id: "mate", side: Foes, at: (1, 1)),
                (id: "hero", side: Party, at: (2, 1), ac: 15)]"#
        );
        named(&play(1, &fields).0, "thug").space.at
    };
    assert_eq!(stands_at("flanking"), Square::new(3, 1));
    assert_eq!(stands_at("core"), Square::new(1, 0));
}

#[test]
fn an_archer_shoots_and_keeps_its_distance() {
    let (game, done) = play(
        1,
        r#"map: ["............"], order: ["archer"], creatures: [
            (id: "archer", side: Foes, at: (4, 0), base: "scout"), (id: "hero", side: Party, at: (1, 0))]"#,
    );
    assert!(attacks(&done));
    assert!(named(&game, "archer").space.at.x > 7, "a hero with 30 ft of speed could reach it");
}

#[test]
fn a_monster_stays_in_reach_of_one_hero_sooner_than_run_at_a_softer_one() {
    let fields = format!(
        r#"map: ["......"], order: ["thug"], creatures: [(id: "thug", side: Foes, at: (1, 0), {CLUB}),
            (id: "hard", side: Party, at: (0, 0), ac: 16, {CLUB}), (id: "soft", side: Party, at: (5, 0), ac: 12)]"#
    );
    let (game, done) = play(1, &fields);
    assert!(attacks(&done));
    assert_eq!(named(&game, "thug").space.at, Square::new(1, 0));
}

#[test]
fn an_ogre_goes_round_a_hero_to_knock_it_into_a_pit() {
    let (game, _) = play(
        1,
        r#"rules: ["knockback"], map: ["........", "........", "...OOOOO", "........", "........"],
        order: ["ogre"], dice: {"attack": [15], "damage": [3, 3]}, creatures: [
            (id: "ogre", side: Foes, at: (2, 0), base: "ogre"), (id: "hero", side: Party, at: (2, 2))]"#,
    );
    assert_eq!(named(&game, "hero").space.z, Feet(-10));
}

#[test]
fn a_monster_jumps_a_pit_that_it_cannot_walk_round() {
    let fields = format!(
        r#"rules: ["jumping"], map: ["...O..."], order: ["thug"], dice: {{"check": [15, 15]}}, creatures: [
            (id: "thug", side: Foes, at: (0, 0), {CLUB}), (id: "hero", side: Party, at: (6, 0))]"#
    );
    let (game, done) = play(1, &fields);
    assert!(done.iter().any(|it| matches!(it, Command::Jump { .. })), "{done:?}");
    assert!(named(&game, "thug").space.at.x > 3);
}

#[test]
fn a_flyer_takes_off_to_cross_a_chasm() {
    let (game, done) = play(
        1,
        r#"rules: ["flight"], map: ["..OOOO..", "..OOOO.."], order: ["gargoyle"], creatures: [
            (id: "gargoyle", side: Foes, at: (0, 0), base: "gargoyle"), (id: "hero", side: Party, at: (7, 0))]"#,
    );
    assert!(attacks(&done), "{done:?}");
    assert!(named(&game, "gargoyle").space.z >= Feet::ZERO);
}

#[test]
fn an_archer_spends_saved_movement_to_get_away_on_a_heros_turn() {
    let fields = format!(
        r#"rules: ["off-turn-movement"], map: ["............"], order: ["hero"], creatures: [
            (id: "hero", side: Party, at: (0, 0), {CLUB}), (id: "archer", side: Foes, at: (7, 0), base: "scout")]"#
    );
    let (game, done) = play(1, &fields);
    assert!(done.iter().any(|it| it.actor() == Some(named(&game, "archer").id)), "{done:?}");
    assert!(!attacks(&done));
}

#[test]
fn a_monster_opens_a_door_to_get_at_a_hero() {
    let (_, done) = play(
        1,
        r#"map: ["..+.."], order: ["guard"], creatures: [
            (id: "guard", side: Foes, at: (0, 0), base: "guard"), (id: "hero", side: Party, at: (4, 0))]"#,
    );
    assert!(done.iter().any(|it| matches!(it, Command::Handle { how: Interaction::Open, .. })), "{done:?}");
}

#[test]
fn a_monster_cannot_tell_where_a_hero_went_out_of_its_sight() {
    let plan_after = |path: [(i16, i16); 2]| {
        let mut game = scenario(
            Seat::Computer,
            r###"map: [".......", ".#####.", ".#...#.", ".#####.", "......."], order: ["hero", "guard"],
            creatures: [
                (id: "hero", side: Party, at: (6, 2)), (id: "guard", side: Foes, at: (0, 2), base: "guard")]"###,
        );
        game.submit(&Command::walk(named(&game, "hero").id, path.map(Square::from).into())).unwrap();
        game.submit(&Command::EndTurn).unwrap();
        ai::suggestion(game.world())
    };
    assert_eq!(plan_after([(6, 1), (6, 0)]), plan_after([(6, 3), (6, 4)]));
}

#[test]
fn a_cleric_brings_a_dying_friend_back_up() {
    let (game, _) = play(
        1,
        r#"map: ["........"], order: ["cleric"], creatures: [(id: "cleric", side: Party, at: (1, 0), base: "cleric"),
            (id: "friend", side: Party, at: (0, 0), base: "fighter", wounds: 28),
            (id: "goblin", side: Foes, at: (7, 0), base: "goblin")]"#,
    );
    assert!(named(&game, "friend").hp() > 0);
}

#[test]
fn a_monster_that_is_too_slow_for_a_run_up_dashes_to_jump() {
    let fields = format!(
        r#"map: ["...O........"], order: ["thug"], creatures: [
        (id: "thug", side: Foes, at: (0, 0), speed: 15, abilities: (str: 8), {CLUB}), (id: "hero", side: Party, at: (11, 0))]"#
    );
    assert!(named(&play(1, &fields).0, "thug").space.at.x > 3);
}

#[test]
fn the_party_goes_back_for_a_prize_that_was_dropped() {
    let level = r#"Level(map: ["......+......................"], party: ["fighter"], start: [(1, 0)],
        tiles: [(name: "Porch", from: (0, 0), to: (5, 0)), (name: "Hall", from: (7, 0), to: (28, 0))],
        chests: [(at: (28, 0), items: ["first-lamp"])], goal: Fetch("first-lamp"))"#;
    let mut game = delve(&Source::new("level", level), None, 0, Seat::Computer);
    let by = game.world().present().next().unwrap().id;
    submit_dm(&mut game, DmCommand::Seats(Seats { dm: Dm::Asked, ..Seats::all(Seat::Person) }));
    submit_dm(&mut game, DmCommand::StartFight);
    submit_dm(&mut game, DmCommand::Give(by, ItemId::of("first-lamp")));
    let item = game.world().creature(by).gear().map(|it| it.0).max().unwrap();
    game.submit(&Command::Item { by, item, deed: ItemAction::Drop }).unwrap();
    submit_dm(&mut game, DmCommand::Place(by, Square::new(5, 0)));
    submit_dm(&mut game, DmCommand::EndFight);
    submit_dm(&mut game, DmCommand::Seats(Seats::all(Seat::Computer)));
    crate::lab::play_through(&mut game);
    assert_eq!(game.world().progress().ending, Some(Ending::Victory));
    assert!(game.world().creature(by).space.at.x < 5);
}

/// Whether the computer wins a delve after a DM has given some commands and then left.
fn is_won_after(hero: &str, goal: &str, commands: impl Fn(&Game) -> Vec<DmCommand>) -> bool {
    let level = format!(
        r#"Level(map: ["...+...+..."], party: ["{hero}"], party_level: 9, start: [(0, 0)], goal: {goal}, rules: ["core"],
        tiles: [(name: "Porch", from: (0, 0), to: (2, 0), ceiling: 30), (name: "Hall", from: (4, 0), to: (6, 0)),
            (name: "Den", from: (8, 0), to: (10, 0))],
        monsters: [(base: "giant-rat", name: "Nib", at: (9, 0)), (base: "giant-rat", name: "Tib", at: (10, 0))])"#
    );
    let mut game = delve(&Source::new("level", level), None, 0, Seat::Computer);
    submit_dm(&mut game, DmCommand::Seats(Seats { dm: Dm::Asked, ..Seats::all(Seat::Person) }));
    commands(&game).into_iter().for_each(|command| submit_dm(&mut game, command));
    submit_dm(&mut game, DmCommand::Seats(Seats::all(Seat::Computer)));
    assert_eq!(game.world().progress().ending, None);
    crate::lab::play_through(&mut game);
    game.world().progress().ending == Some(Ending::Victory)
}

#[test]
fn nothing_that_only_a_dm_could_undo_stops_a_party_once_the_dm_has_left() {
    let (goal, hall) = (r#"Defeat("Tib")"#, crate::content::TileIndex(1));
    let condition_refusal =
        DmCommand::Add { base: CreatureId::of("giant-rat"), at: Square::new(2, 0), hidden: false };
    assert!(is_won_after("fighter", goal, |_| vec![DmCommand::Lay(hall), DmCommand::TakeBack(hall)]));
    assert!(is_won_after("fighter", goal, |game| vec![DmCommand::Hide(named(game, "Tib").id)]));
    assert!(is_won_after("fighter", goal, |game| vec![DmCommand::Remove(named(game, "Tib").id)]));
    assert!(is_won_after("fighter", goal, |_| vec![condition_refusal.clone()]));
}

#[test]
fn a_winged_hero_who_is_left_in_the_air_comes_down_and_walks_on() {
    assert!(is_won_after("rogue", "Reach((5, 0))", |game| vec![DmCommand::Height(
        named(game, "Tavi").id,
        Feet(15)
    )]));
}

#[test]
fn a_monster_does_not_keep_going_back_to_a_hero_whom_it_saw_fall() {
    let (_, done) = play(
        18,
        r######"order: ["guard"], map: [
            "......##################################",
            "#####.##################################",
            "........................................"], creatures: [
            (id: "guard", side: Foes, at: (2, 0), base: "guard"),
            (id: "fallen", side: Party, at: (0, 0), conditions: ["petrified"]),
            (id: "last", side: Party, at: (39, 2), speed: 0, hp: 100)]"######,
    );
    assert!(attacks(&done));
}

#[test]
fn one_who_cannot_move_does_not_dash() {
    let (_, done) = play(
        1,
        r#"map: ["...................."], order: ["hero"], creatures: [
            (id: "hero", side: Party, at: (0, 0), speed: 0), (id: "guard", side: Foes, at: (19, 0), base: "guard")]"#,
    );
    assert!(!done.iter().any(|it| matches!(it, Command::Dash { .. })), "{done:?}");
}

#[test]
fn a_fight_breaks_off_when_only_the_fallen_are_in_sight() {
    let level = r#"Level(map: ["...+................"], party: ["fighter", "rogue"], start: [(1, 0), (2, 0)],
        goal: Clear, rules: ["core"], monsters: [(base: "giant-rat", at: (0, 0))])"#;
    let mut game = delve(&Source::new("level", level), None, 0, Seat::Person);
    let [fighter, rogue] = game.world().heroes()[..] else { panic!("there are two heroes") };
    submit_dm(&mut game, DmCommand::Seats(Seats { dm: Dm::Asked, ..Seats::all(Seat::Person) }));
    submit_dm(&mut game, DmCommand::Condition(fighter, conditions::PETRIFIED.clone(), true));
    submit_dm(&mut game, DmCommand::Place(rogue, Square::new(19, 0)));
    let mut last_round = 0;
    while let Some(fight) = game.world().fight().filter(|it| it.round < 10) {
        last_round = fight.round;
        game.submit(&Command::EndTurn).unwrap();
    }
    assert_eq!(last_round, 5);
}

#[test]
fn a_body_in_a_passage_does_not_keep_two_enemies_apart_for_ever() {
    let mut game = scenario(
        Seat::Computer,
        r#"map: ["......."], creatures: [(id: "ana", side: Party, at: (2, 0), attacks: [(name: "axe", damage: "5")]),
        (id: "bo", side: Party, at: (3, 0), wounds: 50, conditions: ["stable"]),
        (id: "orc", side: Foes, at: (4, 0), attacks: [(name: "axe", damage: "5")])]"#,
    );
    assert_ne!(crate::lab::AutoGame::new(&game).finish(&mut game), crate::lab::Outcome::Stalled);
}

#[test]
fn a_hurt_caster_teleports_out_of_melee_and_a_well_one_keeps_its_slot() {
    let ends_at = |wounds: u8| {
        let fields = format!(
            r#"map: ["..........", ".........."], order: ["mage"], creatures: [
                (id: "mage", side: Party, at: (0, 0), hp: 30, wounds: {wounds}, slots: [0, 1],
                    powers: ["misty-step", "fire-bolt"]),
                (id: "thug", side: Foes, at: (1, 0), {CLUB})]"#
        );
        let (game, _) = play(1, &fields);
        (named(&game, "mage").space.at.x > 3, named(&game, "mage").spent().slots[1])
    };
    assert_eq!((ends_at(25), ends_at(0).1), ((true, 1), 0));
}

#[test]
fn a_fighter_waits_outside_its_own_casters_insect_plague() {
    let fields = format!(
        r#"map: ["......................"], order: ["mage", "ana"], creatures: [
            (id: "mage", side: Party, at: (0, 0), slots: [0, 0, 0, 0, 1], powers: ["insect-plague"]),
            (id: "ana", side: Party, at: (6, 0), {CLUB}),
            (id: "thug", side: Foes, at: (16, 0), hp: 500, speed: 0, {CLUB})]"#
    );
    let (game, _) = play(8, &fields);
    assert!(named(&game, "thug").hp() < 500);
    assert_eq!(named(&game, "ana").hp(), 50);
}

#[test]
fn a_hero_climbs_out_of_a_pit_when_an_enemy_holds_the_nearest_rim_or_hovers_over_it() {
    for foe in ["at: (1, 0), speed: 0", "at: (1, 1), altitude: 15, speed: 0, base: \"specter\", attacks: []"]
    {
        let fields = format!(
            r#"map: ["...", ".O.", "..."], order: ["ana", "foe"], creatures: [
                (id: "ana", side: Party, at: (1, 1), abilities: (str: 30), {CLUB}), (id: "foe", side: Foes, hp: 500, {foe})]"#
        );
        let (game, _) = play(8, &fields);
        assert_ne!(named(&game, "ana").space.at, Square::new(1, 1), "{foe}");
    }
}

fn uses(done: &[Command], id: &str) -> usize {
    done.iter().filter(|it| matches!(it, Command::Use { power, .. } if power.as_ref() == id)).count()
}

#[test]
fn a_bulette_crosses_open_ground_under_it_and_comes_up_to_bite() {
    let (game, done) = play(
        5,
        r#"map: ["......................", "......................"], order: ["bulette", "archer"], creatures: [
            (id: "bulette", side: Foes, at: (0, 0), base: "bulette"),
            (id: "archer", side: Party, at: (21, 0), hp: 200, speed: 0,
                attacks: [(name: "bow", to_hit: 9, damage: "1d8", range: (150, 600))])]"#,
    );
    assert_eq!(uses(&done, "tunnel"), 2, "{done:?}");
    let bulette = named(&game, "bulette");
    assert_eq!(bulette.hp(), bulette.max_hp(), "it was shot on the way");
    assert!(bulette.is_beside(named(&game, "archer")));
}

#[test]
fn a_knight_rides_to_a_distant_enemy() {
    let (game, done) = play(
        2,
        &format!(
            r#"map: ["..........................", "..........................", ".........................."], order: ["knight", "horse", "hero"], creatures: [
            (id: "knight", side: Foes, at: (0, 2), {CLUB}), (id: "horse", side: Foes, at: (0, 0), base: "warhorse"),
            (id: "hero", side: Party, at: (25, 0))]"#
        ),
    );
    let knight = named(&game, "knight");
    assert_eq!(knight.mount(), Some(named(&game, "horse").id), "{done:?}");
    assert!(knight.space.at.x > 12, "that is further than it could dash");
}

#[test]
fn a_werewolf_that_was_caught_as_a_man_changes_shape() {
    let (game, done) = play(
        3,
        r#"map: ["...................."], order: ["wolf", "hero"], creatures: [
            (id: "wolf", side: Foes, at: (0, 0), base: "werewolf", conditions: ["surprised"]), (id: "hero", side: Party, at: (19, 0), speed: 0)]"#,
    );
    assert_eq!(uses(&done, "werewolf-change"), 1, "{done:?}");
    assert!(named(&game, "wolf").has(&crate::content::ConditionId::of("lycanthrope-hybrid")));
}

#[test]
fn magic_missiles_are_shared_among_enemies_that_one_would_kill() {
    let (game, done) = play(
        1,
        r#"map: ["......", "......", "......"], order: ["mage"], creatures: [
            (id: "mage", side: Party, at: (0, 1), powers: ["magic-missile"], slots: [1]), (id: "a", side: Foes, at: (5, 0), hp: 2),
            (id: "b", side: Foes, at: (5, 1), hp: 2), (id: "c", side: Foes, at: (5, 2), hp: 2)]"#,
    );
    assert!(["a", "b", "c"].iter().all(|it| named(&game, it).is_dead()), "{done:?}");
}

#[test]
fn the_reach_that_is_shown_for_a_flyer_on_the_ground_counts_its_wings() {
    let fields = r#"map: ["............"], order: ["hero", "foe"], creatures: [
        (id: "hero", side: Party, at: (0, 0)), (id: "foe", side: Foes, at: (11, 0), base: "stirge")]"#;
    let game = scenario(Seat::Person, fields);
    let reach = Client::new(&game, Viewer::Party).foe(named(&game, "foe").id).unwrap().reach;
    // A stirge flies 40 ft and has a reach of 5 ft.
    assert_eq!(reach.first(), Some(&Square::new(2, 0)));
}

#[test]
fn a_hint_gives_its_reason() {
    let reason = |rules: &str, others: &str| {
        let fields = format!(
            r#"rules: ["{rules}"], map: ["..........", "..........", ".........."], order: ["hero"], creatures: [{others}]"#
        );
        let mut game = scenario(Seat::Computer, &fields);
        game.reseat(Seats { party: Seat::Person, ..Seats::default() });
        Client::new(&game, Viewer::Party).suggestion().unwrap().reason
    };
    let hero = format!(r#"(id: "hero", side: Party, at: (0, 0), {CLUB})"#);
    let flanks = format!(
        r#"{hero}, (id: "mate", side: Party, at: (1, 1)), (id: "orc", side: Foes, at: (2, 1), ac: 15, wounds: 30)"#
    );
    assert_eq!(
        reason("flanking", &flanks),
        "That square flanks orc. orc is badly hurt, and a fallen enemy does no more harm."
    );
    let dying = r#"(id: "hero", side: Party, at: (1, 0), base: "cleric"), (id: "Tavi", side: Party, at: (0, 0), base: "fighter", wounds: 28),
        (id: "goblin", side: Foes, at: (9, 0), base: "goblin")"#;
    assert!(reason("core", dying).contains("Tavi is down"));
}

#[test]
fn the_computer_learns_an_immunity_only_by_meeting_it_and_then_for_all_of_that_kind() {
    let (_, done) = play(
        3,
        r#"map: ["..."], order: ["hero"], creatures: [
            (id: "hero", side: Party, at: (1, 0), hp: 99, multiattack: 4, attacks: [
                (name: "venom", to_hit: 99, damage: "9", kind: Poison), (name: "club", to_hit: 99, damage: "2", kind: Bludgeoning)]),
            (id: "one", side: Foes, at: (0, 0), base: "skeleton"), (id: "two", side: Foes, at: (2, 0), base: "skeleton")],
            dice: {"attack": [10, 10, 10, 10]}"#,
    );
    let weapons =
        done.iter().filter_map(|it| if let Command::Attack { with, .. } = it { Some(*with) } else { None });
    assert_eq!(Vec::from_iter(weapons.take(4)), [0, 1, 1, 1]);
}

#[test]
fn a_fight_goes_the_same_way_when_it_is_planned_on_another_thread() {
    let played = |thinks_aside| {
        let source = crate::content::embedded::asset("fights", "ogres-at-the-chasm").unwrap();
        let loaded = crate::lab::read_scenario(&source, &crate::content::embedded::content(), None).unwrap();
        let mut host = crate::host::Host::new(
            Game::scenario(&loaded.scenario, loaded.content, loaded.rules, Seat::Computer).unwrap(),
        );
        host.thinks_aside = thinks_aside;
        while host.game().journal().len() < 250 {
            host.advance(crate::host::Animation::Still, false);
        }
        host.game().journal().to_vec()
    };
    assert_eq!(played(true), played(false));
}

#[test]
fn the_party_goes_by_a_monsters_usual_hit_points_and_by_the_damage_that_it_has_seen() {
    let level = r#"Level(map: ["...."], party: ["fighter"], start: [(0, 0)], monsters: [(base: "ogre", at: (2, 0), hp: 200)])"#;
    let mut game = super::delve(&crate::content::Source::new("test", level), None, 0, Seat::Person);
    _ = game.submit(&Command::Dm(DmCommand::StartFight));
    let ogre = named(&game, "Ogre").id;
    assert_eq!(game.world().creature(ogre).reckoned_hp(), 59, "the SRD's ogre has 59");
    let mut reckoned_after = |amount: i32| {
        let harm = super::improvising::effect(&game, &format!("{amount} fire"));
        super::submit_dm(&mut game, DmCommand::Affect(vec![ogre], harm));
        game.world().creature(ogre).reckoned_hp()
    };
    // One that has over three quarters left after 40 damage had over 160.
    assert_eq!([reckoned_after(10), reckoned_after(30)], [59 - 10, 161 - 40]);
}

#[test]
fn a_cleric_casts_no_blessing_when_every_foe_is_asleep() {
    let (_, done) = play(
        1,
        r#"map: ["........."], order: ["cleric"], creatures: [
            (id: "cleric", side: Party, at: (0, 0), base: "cleric"), (id: "fighter", side: Party, at: (1, 0), base: "fighter"),
            (id: "rogue", side: Party, at: (2, 0), base: "rogue"), (id: "ogre", side: Foes, at: (8, 0), base: "ogre", conditions: ["unconscious"])]"#,
    );
    assert_eq!(uses(&done, "bless"), 0);
}
