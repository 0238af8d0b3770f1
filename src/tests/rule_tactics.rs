//! The computer's players use the combat rules, and all that their stat blocks hold.

use super::named;
use super::tactics::play;
use crate::content::Tag;
use crate::engine::combat::injuries;
use crate::engine::commands::Command;
use crate::engine::game::Game;
use crate::engine::query::budget;
use crate::grid::Square;

/// Has the computer play `turns` turns of a hero beside a foe. `hero` and `foe` are each a creature's fields.
fn duel(rules: &str, hero: &str, foe: &str, turns: usize) -> (Game, Vec<Command>) {
    let creatures = format!(
        r#"(id: "hero", side: Party, at: (2, 2), {hero}), (id: "foe", side: Foes, at: (3, 2), {foe})"#
    );
    play(
        turns,
        &format!(
            r#"rules: ["{rules}"], map: {:?}, order: ["hero", "foe"], creatures: [{creatures}]"#,
            ["........."; 7]
        ),
    )
}

fn declares(done: &[Command], tag: &'static str) -> bool {
    done.iter().any(|it| matches!(it, Command::Attack { declared, .. } if declared.contains(&Tag::of(tag))))
}

fn takes(done: &[Command], tag: &'static str) -> bool {
    done.iter().any(|it| matches!(it, Command::Special { action, .. } if *action == Tag::of(tag)))
}

fn uses(done: &[Command], id: &str) -> bool {
    done.iter().any(|it| matches!(it, Command::Use { power, .. } if power.as_ref() == id))
}

#[test]
fn a_hero_calls_a_shot_at_an_easy_target_and_not_at_a_hard_one() {
    // 2d12 averages 13 and tops at 24. Disadvantage turns 90% into 81%, but 20% into 4%.
    let hero = r#"attacks: [(name: "axe", to_hit: 5, damage: "2d12")]"#;
    assert!(declares(&duel("called-shots", hero, "ac: 8", 1).1, "called-disadvantage"));
    assert!(!declares(&duel("called-shots", hero, "ac: 22", 1).1, "called-disadvantage"));
}

#[test]
fn a_hero_with_stamina_pays_for_a_called_shot_at_a_hard_target() {
    let hero = r#"attacks: [(name: "axe", to_hit: 5, damage: "4d12")], traits: [(name: "Stamina", effects: [Tag("stamina")])]"#;
    assert!(declares(&duel("called-shots,stamina-points", hero, "ac: 18, hp: 200", 1).1, "called-stamina"));
}

#[test]
fn a_hero_earns_inspiration_and_spends_it() {
    let (game, done) = play(
        3,
        r#"rules: ["inspiration"], map: ["..."], order: ["hero", "foe"], dice: {"attack": [20]}, creatures: [
        (id: "hero", side: Party, at: (0, 0), attacks: [(name: "axe", damage: "1d6")], characteristics: [(text: "Ha!", deed: StrikesTrue)]),
        (id: "foe", side: Foes, at: (1, 0))]"#,
    );
    assert!(takes(&done, "spend-inspiration"));
    assert_eq!(budget::pools(named(&game, "hero"))[0].left, 0);
}

#[test]
fn a_hero_at_deaths_door_crawls_away_from_an_archer_and_towards_a_friend() {
    let (game, _) = play(
        2,
        r#"rules: ["deaths-door"], map: ["............"], order: ["foe", "hero", "friend"],
        dice: {"attack": [19], "save": [10]}, creatures: [
        (id: "foe", side: Foes, at: (0, 0), speed: 0, attacks: [(name: "bow", damage: "10", range: (20, 20))]),
        (id: "hero", side: Party, at: (2, 0), hp: 10), (id: "friend", side: Party, at: (11, 0))]"#,
    );
    // Two levels of exhaustion leave the hero 15 ft of movement.
    assert_eq!(named(&game, "hero").space.at, Square::new(5, 0));
}

#[test]
fn a_hero_crosses_the_room_to_stop_a_friends_bleeding() {
    let (game, done) = play(
        2,
        r#"rules: ["wound-conditions", "physical-wounds"], map: ["......"], order: ["foe", "medic", "friend"],
        dice: {"attack": [15], "table": [2], "check": [10]}, creatures: [
        (id: "foe", side: Foes, at: (0, 0), speed: 0, attacks: [(name: "sword", damage: "12", kind: Slashing)]),
        (id: "friend", side: Party, at: (1, 0)), (id: "medic", side: Party, at: (5, 0))]"#,
    );
    assert!(takes(&done, "tend") && injuries::of(named(&game, "friend")).next().is_none());
    assert_eq!(named(&game, "medic").space.at, Square::new(2, 0));
}

#[test]
fn a_hero_fights_from_the_floor_only_when_getting_up_would_draw_a_blow() {
    let club = r#"attacks: [(name: "club", to_hit: 4, damage: "1d6+2")]"#;
    let first = |rules, foe| duel(rules, &format!(r#"conditions: ["prone"], {club}"#), foe, 1).1.remove(0);
    assert!(matches!(first("hard-prone", club), Command::Attack { .. }));
    assert!(matches!(first("hard-prone", r#"conditions: ["stunned"]"#), Command::Stand { .. }));
    assert!(matches!(first("flanking", club), Command::Stand { .. }));
}

#[test]
fn a_fighter_climbs_a_dragon() {
    assert!(takes(
        &duel("climb-creature", r#"base: "fighter", level: 9"#, r#"base: "adult-white-dragon""#, 1).1,
        "climb-on"
    ));
}

#[test]
fn a_dragon_takes_a_legendary_action_as_a_heros_turn_ends() {
    let (_, done) = duel("core", "hp: 200", r#"base: "adult-white-dragon""#, 1);
    assert!(uses(&done, "adult-white-dragon-tail") || uses(&done, "adult-white-dragon-wings"));
}

#[test]
fn a_hero_recalls_what_it_knows_of_a_new_monster() {
    assert!(takes(&duel("knowledge-checks", r#"base: "wizard""#, r#"base: "ogre""#, 1).1, "recall"));
}

#[test]
fn a_hero_dives_from_a_ledge_when_the_blow_is_worth_the_fall() {
    let (_, done) = play(
        1,
        r#"rules: ["dragoon-attacks"], map: ["..."], heights: [(from: (0, 0), to: (0, 0), floor: 10)], order: ["hero"], creatures: [
        (id: "hero", side: Party, at: (0, 0), attacks: [(name: "axe", to_hit: 8, damage: "2d12")]), (id: "foe", side: Foes, at: (1, 0))]"#,
    );
    assert!(takes(&done, "dive"));
}

#[test]
fn a_hero_far_from_the_fight_catches_up() {
    let (_, done) = play(
        1,
        &format!(
            r#"rules: ["catch-up"], map: ["{}"], order: ["hero"], creatures: [(id: "hero", side: Party, at: (0, 0)),
        (id: "friend", side: Party, at: (27, 0)), (id: "foe", side: Foes, at: (29, 0))]"#,
            ".".repeat(30)
        ),
    );
    assert!(takes(&done, "catch-up"));
}

#[test]
fn a_wizard_throws_a_fireball_at_a_crowd_and_a_cantrip_at_one_rat() {
    let turn = |foes: &str| {
        let fields = format!(
            r#"map: {:?}, order: ["hero"], creatures: [(id: "hero", side: Party, at: (0, 2), base: "wizard", level: 5), {foes}]"#,
            ["................"; 5]
        );
        play(1, &fields).1
    };
    let orc = |(x, y)| format!(r#"(id: "orc {x} {y}", side: Foes, at: ({x}, {y}), base: "orc"),"#);
    assert!(uses(&turn(&[(9, 0), (10, 4), (14, 0), (15, 4), (12, 2)].map(orc).concat()), "fireball"));
    assert!(!uses(&turn(r#"(id: "rat", side: Foes, at: (12, 2), hp: 2)"#), "fireball"));
}

#[test]
fn a_hero_with_two_light_weapons_strikes_with_both() {
    let (_, done) = duel("core", r#"base: "halfling""#, "hp: 200", 1);
    assert_eq!(done.iter().filter(|it| matches!(it, Command::Attack { .. })).count(), 2);
}
