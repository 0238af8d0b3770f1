//! Tests of what a click does, and of its preview.

use super::{named, scenario};
use crate::ai::clicks::{ClickPlan, Pointing, Tool, plan_click};
use crate::engine::commands::{Command, Refusal, Target};
use crate::engine::plans::BoardMark;
use crate::engine::state::{Seat, WorldExt};
use crate::engine::view::preview;
use crate::grid::Square;

/// Returns what the creature called "hero" would do for a click on a square.
fn click(fields: &str, x: i32, y: i32) -> Result<ClickPlan, Refusal> {
    let (game, square) =
        (scenario(Seat::Person, &format!(r#"order: ["hero"], {fields}"#)), Square::new(x, y));
    let creature = game.world().present().find(|it| it.space.at == square).map(|it| it.id);
    plan_click(named(&game, "hero"), &Tool::Hand, &[], Pointing { square, creature, thing: None }, false)
}

#[test]
fn a_click_on_an_enemy_walks_round_to_flank_it_and_gives_the_odds() {
    let fields = r#"rules: ["flanking"], map: ["....", "...."], creatures: [
        (id: "hero", side: Party, at: (0, 0), attacks: [(name: "sword", to_hit: 4)]),
        (id: "orc", side: Foes, at: (2, 1), ac: 13), (id: "friend", side: Party, at: (3, 1))]"#;
    let order = click(fields, 2, 1).unwrap();
    assert!(matches!(order.commands[..], [Command::Move { .. }, Command::Attack { .. }]));
    // +6 hits armour class 13 on a 7: fourteen faces of twenty.
    assert_eq!(order.preview.headline, "Sword: 70% to hit");
    assert!(order.preview.marks.iter().any(|mark| matches!(mark, BoardMark::Line(..))));
}

#[test]
fn a_wizard_casts_from_where_it_stands_sooner_than_walk_up_for_a_slightly_better_blow() {
    let fields = r#"map: ["....."], creatures: [(id: "hero", side: Party, at: (0, 0), base: "wizard"),
        (id: "friend", side: Party, at: (1, 0)), (id: "wolf", side: Foes, at: (3, 0), base: "wolf")]"#;
    assert!(matches!(click(fields, 3, 0).unwrap().commands[..], [Command::Use { .. }]));
}

#[test]
fn a_move_shows_its_cost_and_who_gets_an_opportunity_attack() {
    let fields = r#"map: ["...~."], creatures: [
        (id: "hero", side: Party, at: (1, 0)), (id: "orc", side: Foes, at: (0, 0), base: "orc")]"#;
    let preview = click(fields, 4, 0).unwrap().preview;
    assert_eq!(preview.headline, "Move 20 ft");
    assert_eq!(preview.warnings, ["orc gets an opportunity attack"]);
}

#[test]
fn getting_up_shows_what_it_costs_under_the_rules_in_force() {
    let foreseen = |rules: &str| {
        let fields = format!(
            r#"rules: [{rules}], map: [".."], order: ["hero"], creatures: [
            (id: "hero", side: Party, at: (1, 0), conditions: ["prone"]), (id: "orc", side: Foes, at: (0, 0), base: "orc")]"#
        );
        let game = scenario(Seat::Person, &fields);
        let preview = preview::preview(game.world(), &[Command::Stand { by: named(&game, "hero").id }]);
        [vec![preview.headline], preview.warnings].concat()
    };
    assert_eq!(foreseen(""), ["Costs 15 ft"]);
    assert_eq!(foreseen(r#""hard-prone""#), ["Takes the whole turn", "orc gets an opportunity attack"]);
}

#[test]
fn a_click_across_a_pit_takes_a_run_up_and_jumps() {
    let fields = r#"rules: ["jumping"], map: ["...O."], creatures: [(id: "hero", side: Party, at: (0, 0))]"#;
    let order = click(fields, 4, 0).unwrap();
    assert!(matches!(order.commands[..], [Command::Move { .. }, Command::Jump { .. }]));
    assert!(order.preview.lines.iter().any(|line| line == "With a run-up"));
}

#[test]
fn a_click_well_beyond_a_pit_jumps_it_or_walks_up_to_its_run_up() {
    let fields = |row| format!(r#"map: [{row:?}], creatures: [(id: "hero", side: Party, at: (0, 0))]"#);
    let near = click(&fields("...O....."), 8, 0).unwrap();
    assert!(matches!(near.commands[..], [Command::Move { .. }, Command::Jump { to, .. }] if to.x == 4));
    let far = click(&fields("........O..."), 11, 0).unwrap();
    assert!(
        matches!(&far.commands[..], [Command::Move { path, .. }] if path.last() == Some(&Square::new(5, 0)))
    );
    assert!(far.preview.lines[0].starts_with("A gap is in the way"));
}

#[test]
fn a_blow_that_throws_shows_where_its_target_would_land() {
    let fields = r#"rules: ["knockback"], map: ["...."], creatures: [
        (id: "hero", side: Party, at: (0, 0), attacks: [(name: "maul", damage: "10", kind: Bludgeoning)]),
        (id: "goblin", side: Foes, at: (1, 0), size: Small)]"#;
    let marks = click(fields, 1, 0).unwrap().preview.marks;
    assert!(
        marks.iter().any(|mark| matches!(mark, BoardMark::Landing { to, .. } if to.at == Square::new(3, 0)))
    );
}

#[test]
fn a_click_where_no_way_leads_says_so() {
    let fields = r#"map: [".#."], creatures: [(id: "hero", side: Party, at: (0, 0))]"#;
    assert_eq!(click(fields, 2, 0).err(), Some(Refusal::NoWay));
}

#[test]
fn a_walls_preview_tells_of_its_heat_and_of_whom_it_shuts_in() {
    let game = scenario(
        Seat::Person,
        r#"map: [".#######", ".#.....#", ".#######"], order: ["hero", "orc"],
        creatures: [(id: "orc", side: Foes, at: (6, 1)),
        (id: "hero", side: Party, at: (2, 1), slots: [0, 0, 0, 1, 1], powers: ["wall-of-stone", "wall-of-fire"])]"#,
    );
    let lines = |power: &str| {
        let (by, target) = (named(&game, "hero").id, Target::Square(Square::new(4, 1)));
        let cast = Command::Use { by, power: power.to_string().into(), target, slot: None };
        preview::preview(game.world(), &[cast]).lines.join("\n")
    };
    assert!(lines("wall-of-fire").contains("burns within 10 ft of one side"));
    assert!(lines("wall-of-stone").contains("Shuts in orc, who may make a Dexterity save"));
}
