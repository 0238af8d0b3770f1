//! The rule language in a running game: previews, the computer's choices, saves, undo and the Lab's drafts.

use super::tactics::play;
use super::{named, reloaded, scenario};
use crate::client::Client;
use crate::content::{CreatureDef, Source, embedded};
use crate::engine::commands::{Answer, Command};
use crate::engine::events::{GameEvent, Viewer};
use crate::engine::game::Game;
use crate::engine::query::budget;
use crate::engine::ruleset::Ruleset;
use crate::engine::state::{Seat, WorldExt};
use crate::engine::view::preview;
use crate::lab::{Draft, DraftKind, Drafted, Edit, LoadedScenario, read_scenario};

const SWORD: &str = r#"attacks: [(name: "sword", to_hit: 4, damage: "1d8+2", kind: Slashing)]"#;

/// Returns the fields of a fight between ana and an orc beside her.
fn duel(start: &str, ana: &str, orc: &str) -> String {
    format!(
        r#"{start}, map: ["............"], order: ["ana", "orc"],
        creatures: [(id: "ana", side: Party, at: (0, 0), {ana}), (id: "orc", side: Foes, at: (1, 0), {orc})]"#
    )
}

fn attack(game: &Game, declared: &[&str]) -> Command {
    let declared = declared.iter().map(|it| it.to_string().into()).collect();
    Command::Attack { by: named(game, "ana").id, target: named(game, "orc").id, with: 0, declared }
}

fn points(game: &Game) -> i32 {
    budget::pools(named(game, "ana"))[0].left
}

fn takes(done: &[Command], id: &str) -> bool {
    done.iter().any(|it| match it {
        Command::Special { action, .. } => action.as_ref() == id,
        Command::Attack { declared, .. } => declared.iter().any(|it| it.as_ref() == id),
        _ => false,
    })
}

#[test]
fn a_preview_counts_a_rule_files_part_in_the_odds_and_names_it() {
    // +4 hits AC 10 on 6 or more, and on 11 or more at -5. With 2d10, 10 of 100 pairs total 5 or less.
    let text = |rules: &str, declared: &[&str]| {
        let game = scenario(Seat::Person, &duel(&format!("rules: [{rules:?}]"), SWORD, ""));
        format!("{:?}", preview::preview(game.world(), &[attack(&game, declared)]))
    };
    assert!(text("power-attack", &[]).contains("75%"));
    let declared = text("power-attack", &["power-attack"]);
    assert!(declared.contains("50%") && declared.contains("Power attack"), "{declared}");
    assert!(text("bell-curve", &[]).contains("90%"));
}

#[test]
fn a_counter_is_saved_undone_and_forgotten_with_its_rule() {
    let mut game =
        scenario(Seat::Person, &duel(r#"rules: ["hero-points"], dice: {"attack": [3]}"#, SWORD, ""));
    let (start, rules) = (game.undo_point(&[]), Ruleset::clone(game.rules()));
    game.submit(&attack(&game, &[])).unwrap();
    let mut asked = reloaded(&game);
    asked.submit(&Command::Answer(Answer::Option(0))).unwrap();
    game.submit(&Command::Answer(Answer::Option(0))).unwrap();
    assert_eq!([points(&game), points(&asked), points(&reloaded(&game))], [4; 3]);
    game.go_to(start);
    assert_eq!(points(&game), 5);
    [Ruleset::default(), rules].into_iter().for_each(|it| asked.set_rules(it).unwrap());
    assert_eq!(points(&asked), 5);
}

#[test]
fn the_computer_takes_an_offer_only_where_it_pays() {
    let done = |rules: &str, ana: &str, orc: &str| play(1, &duel(&format!("rules: [{rules:?}]"), ana, orc)).1;
    // Against AC 8, 60% of 16.5 beats 85% of 6.5. Against AC 19, 5% of it does not beat 30%.
    assert!(takes(&done("power-attack", SWORD, "ac: 8"), "power-attack"));
    assert!(!takes(&done("power-attack", SWORD, "ac: 19"), "power-attack"));
    assert!(takes(&done("healing-surge", &format!("{SWORD}, level: 8, wounds: 42"), ""), "healing-surge"));
    assert!(!takes(&done("healing-surge", &format!("{SWORD}, level: 8, wounds: 5"), ""), "healing-surge"));
}

#[test]
fn the_computer_counts_what_a_box_does_to_the_one_who_ticks_it() {
    let ticks = |harm: &str| {
        let clause = format!(r#"(when: Attacking, offer: (name: "Strain"), then: [ExtraDamage(3), {harm}])"#);
        let rules = format!(r#"own_rules: [(id: "strain", name: "Strain", clauses: [{clause}])]"#);
        takes(&play(1, &duel(&rules, SWORD, "")).1, "strain")
    };
    assert_eq!(
        [r#"Say("Hup!")"#, "Damage(20, Force)", "Exhaust(2)", "Die"].map(ticks),
        [true, false, false, false]
    );
}

#[test]
fn the_computer_spends_a_hero_point_on_a_near_miss_and_not_on_a_hopeless_one() {
    let left =
        |ac: &str| points(&play(1, &duel(r#"rules: ["hero-points"], dice: {"attack": [5]}"#, SWORD, ac)).0);
    assert_eq!([left("ac: 10"), left("ac: 16")], [4, 5]);
}

#[test]
fn the_computer_splinters_a_shield_to_live_and_not_for_a_scratch() {
    let keeps = |orc: &str| {
        let fields = duel(
            r#"rules: ["splintered-shields"], dice: {"attack": [19]}"#,
            SWORD,
            &format!(r#"base: "hobgoblin", {orc}"#),
        );
        named(&play(1, &fields).0, "orc").sheet.shield
    };
    assert_eq!([keeps("hp: 5"), keeps("hp: 90")], [false, true]);
}

#[test]
fn the_computer_plays_a_routed_foe_by_running_away() {
    let fields = duel(
        r#"rules: ["morale"], dice: {"attack": [15, 1], "damage": [3], "save": [1]}"#,
        SWORD,
        "wounds: 20",
    );
    assert!(named(&play(2, &fields).0, "orc").space.at.x > 6);
}

fn loaded(fields: &str) -> LoadedScenario {
    let source = Source::new("test", format!("Scenario({fields})"));
    read_scenario(&source, &embedded::content(), None).unwrap()
}

#[test]
fn why_not_gives_the_requirement_that_stopped_a_clause_at_its_roll() {
    let start = r#"rules: ["high-ground"], script: [Attack(by: "ana", target: "orc", with: "sword")]"#;
    let scene = loaded(&duel(start, SWORD, ""));
    let replay = scene.played(&scene.rules).unwrap();
    let looks = Client::new(replay.game(), Viewer::Dm).clause_looks();
    assert_eq!(
        (&*looks[0].name, looks[0].stopped_by.as_deref()),
        ("High ground", Some("Only if the attack is ranged."))
    );
    let mut events = replay.game().journal()[looks[0].entry..].iter().map(|it| &it.what);
    assert!(events.any(|it| matches!(it, GameEvent::Rolled(roll) if roll.against.is_some())));
}

#[test]
fn the_sandbox_answers_a_question_again_and_rewrites_a_stat_block() {
    let start = r#"rules: ["hero-points"], dice: {"attack": [3], "other": [6], "damage": [5]},
        script: [Attack(by: "ana", target: "orc", with: "sword")]"#;
    let scene = loaded(&duel(start, SWORD, ""));
    let orc = |scene: &LoadedScenario| {
        let replay = scene.played(&scene.rules).unwrap();
        (
            named(replay.game(), "orc").hp(),
            replay.game().world().creatures().position(|it| &**it.name() == "ana"),
        )
    };
    let answer = |option: &str| Edit::Answer(option.into(), vec!["Spend a hero point".into(), "No".into()]);
    let spent = scene.edited(&scene.rules, answer("Spend a hero point")).unwrap();
    assert_eq!([orc(&spent).0, orc(&spent.edited(&scene.rules, answer("No")).unwrap()).0], [43, 50]);
    let sheet = CreatureDef { name: "orc".into(), hp: 9, ..Default::default() };
    let rewritten = scene.edited(&scene.rules, Edit::Rewrite(1, sheet.into(), vec![]));
    assert_eq!(orc(&rewritten.unwrap()), (9, Some(0)));
}

#[test]
fn an_offer_says_what_was_rolled_and_gives_its_settings_values() {
    let mut game =
        scenario(Seat::Person, &duel(r#"rules: ["hero-points"], dice: {"attack": [3]}"#, SWORD, ""));
    game.submit(&attack(&game, &[])).unwrap();
    let text = super::question_text(&game);
    assert!(
        ["sword", "total of 7 against 10", "1 of Hero points", "add 1d6"].iter().all(|it| text.contains(it)),
        "{text}"
    );
}

#[test]
fn a_draft_that_costs_a_counter_is_given_one() {
    for kind in [DraftKind::Rule, DraftKind::Feature] {
        let mut draft = Draft::blank(kind);
        draft.value.pointer_mut(kind.pointer()).unwrap()["clauses"] = serde_json::json!([
            {"when": "TakingDamage", "offer": {"name": "Roll", "costs": [{"Counter": ["", 1]}]}, "then": ["HalfDamage"]}
        ]);
        draft.complete();
        assert_eq!(draft.made(&embedded::content()).err(), None);
    }
}

#[test]
fn a_copy_of_any_definition_is_a_sound_draft_whose_file_opens() {
    let content = embedded::content();
    for kind in DraftKind::ALL {
        for (name, model) in
            kind.models(&content).into_iter().step_by(if kind == DraftKind::Rule { 1 } else { 7 })
        {
            let made =
                Draft::copy_of(kind, model).made(&content).unwrap_or_else(|cause| panic!("{name}: {cause}"));
            let source = Source::new(&name, made.to_file().unwrap());
            assert_eq!(crate::lab::check_file(&source, &content).err(), None);
            if let Drafted::Pack(_, scene) = made {
                scene.played(&Ruleset::default()).unwrap();
            }
        }
    }
}

#[test]
fn why_not_gives_the_condition_that_stopped_a_rule_in_rust() {
    let start = r#"rules: ["flanking", "critical-miss", "bleeding"], dice: {"attack": [19], "damage": [1]},
        script: [Attack(by: "ana", target: "orc", with: "sword")]"#;
    let scene = loaded(&duel(start, SWORD, ""));
    let replay = scene.played(&scene.rules).unwrap();
    let looks = Client::new(replay.game(), Viewer::Dm).clause_looks();
    let look = |name: &str| looks.iter().rfind(|it| it.name.eq_ignore_ascii_case(name)).unwrap();
    let why = |name: &str| look(name).stopped_by.clone().unwrap();
    assert_eq!(why("Flanking"), "Only if an able ally is on the far side of the target.");
    assert_eq!(why("Critical misses"), "Only if the roll is a natural 1.");
    assert!(why("Bleeding").contains("large enough share"));
    assert!(matches!(replay.game().journal()[look("Bleeding").entry].what, GameEvent::Damaged { .. }));
}
