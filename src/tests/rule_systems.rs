//! What the game does when a house rule's system cannot run.

use bevy::prelude::{InMut, Res, Resource};

use super::scenario;
use crate::content::RuleId;
use crate::engine::commands::{Command, Refusal};
use crate::engine::hooks::TurnEnd;
use crate::engine::ruleset::rule::no_settings;
use crate::engine::ruleset::{Rule, RuleTopic, Ruleset};
use crate::engine::state::{Priority, Seat};

#[derive(Resource)]
struct NeverInserted;

static BROKEN: Rule = Rule {
    id: RuleId::of("broken"),
    name: "Broken",
    topic: RuleTopic::Combat,
    sets: &[],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "",
    clauses: &[],
    rulings: &[],
    settings: no_settings,
    fields: &[],
    plugin: |rule| _ = rule.add_system(Priority::Normal, |_: InMut<TurnEnd>, _: Res<NeverInserted>| {}),
    file: None,
};

#[test]
fn a_system_that_cannot_run_stops_the_game_until_its_rule_is_off() {
    let creatures = r#"(id: "ana", side: Party, at: (0, 0)), (id: "orc", side: Foes, at: (1, 0))"#;
    let mut game = scenario(Seat::Computer, &format!(r#"map: ["...."], creatures: [{creatures}]"#));
    game.set_rules(Ruleset { rules: vec![&BROKEN], ..Ruleset::default() }).unwrap();

    let is_reported = |verdict| matches!(verdict, Err(Refusal::RuleFailed { rule, .. }) if rule == BROKEN.id);
    assert!(is_reported(game.submit(&Command::EndTurn)));
    assert!(is_reported(game.check(&Command::EndTurn)));

    game.set_rules(Ruleset::default()).unwrap();
    assert_eq!(game.submit(&Command::EndTurn), Ok(()));
}
