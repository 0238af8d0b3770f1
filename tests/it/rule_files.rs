//! Rule files, as their authors meet them on the command line.

use assert_cmd::Command;

use crate::{Ran, Scratch, listed, ran, rushlight};

const KEEN: &str = r#"Rule(id: "keen", name: "Keen <b>", text: "Heroes get +{bonus} to hit.",
    settings: [(id: "bonus", text: "The bonus", value: Number(3))],
    clauses: [(when: Attacking, if: [Hero], then: [Bonus("bonus")])])"#;

/// A fight in which 3 + 4 misses AC 10, and hits for 7 with +3.
fn duel(more: &str) -> String {
    format!(
        r#"Scenario(map: [".."], order: ["ana", "orc"], dice: {{"attack": [3]}}, {more}
        creatures: [(id: "ana", side: Party, at: (0, 0), attacks: [(name: "club", to_hit: 4, damage: "7")]),
            (id: "orc", side: Foes, at: (1, 0), attacks: [(name: "club", to_hit: 4, damage: "7")])],
        script: [Attack(by: "ana", target: "orc", with: "club")])"#
    )
}

fn at_home(home: &Scratch, args: &[&str]) -> Ran {
    ran(Command::new(env!("CARGO_BIN_EXE_rushlight")).args(args).env("RUSHLIGHT_HOME", home.path("")))
}

fn home_with(rule: &str) -> Scratch {
    let home = Scratch::new();
    std::fs::create_dir(home.path("rules")).unwrap();
    home.file("rules/mine.ron", rule);
    home
}

#[test]
fn every_built_in_rule_file_is_sound_and_listed() {
    let (files, rules) = (listed("assets/rules"), rushlight(["rules"]).succeeded());
    assert_eq!(files.len(), 20);
    for file in files {
        rushlight(["check", &file]).succeeded();
        assert!(rules.contains(file.trim_start_matches("assets/rules/").trim_end_matches(".ron")), "{file}");
    }
}

#[test]
fn a_rule_is_named_by_its_file_or_from_the_players_folder_by_its_id() {
    let home = home_with(KEEN);
    let (fight, file) = (home.file("fight.ron", duel("")), home.path("rules/mine.ron"));
    for rules in ["keen", file.to_str().unwrap()] {
        let end = at_home(&home, &["run", &fight, "--json", "--rules", rules]).json();
        assert_eq!(end["creatures"]["orc"]["hp"], 43);
        assert!(end["log"].to_string().contains("+3 Keen <b> (keen)"), "{end}");
    }
    assert_eq!(at_home(&home, &["run", &fight, "--json"]).json()["creatures"]["orc"]["hp"], 50);
}

#[test]
fn a_rule_is_compared_swept_ranked_and_handed_out() {
    let home = home_with(KEEN);
    let fight = home.file("fight.ron", duel(""));
    let wins = |more: &[&str]| -> Vec<f64> {
        let json = at_home(&home, &[&["sim", &fight, "--json", "--runs", "200"], more].concat()).json();
        json["variants"].as_array().unwrap().iter().map(|it| it["party_win_rate"].as_f64().unwrap()).collect()
    };
    let (versus, swept) = (wins(&["--vs", "keen"]), wins(&["--rules", "keen", "--sweep", "keen.bonus=0,3"]));
    assert!(versus[1] > versus[0] + 0.1, "{versus:?}");
    assert_eq!(swept, versus);
    assert_eq!(wins(&["--rules", "keen", "--rank"]), [versus[1], versus[0]]);
    let handout = at_home(&home, &["rules", "--html", "--rules", "keen"]).succeeded();
    assert!(handout.contains("Keen &lt;b&gt;") && handout.contains("Heroes get +3 to hit."));
}

#[test]
fn a_save_opens_without_the_file_of_its_rule() {
    let (home, elsewhere) = (home_with(KEEN), Scratch::new());
    let save = elsewhere.path("save.json").to_string_lossy().into_owned();
    at_home(
        &home,
        &["auto", "tests/formats/v1/level.ron", "--rules", "keen", "--seed", "1", "--save", &save],
    )
    .succeeded();
    assert!(at_home(&elsewhere, &["show", &save]).succeeded().contains("+3 Keen"));
}

#[test]
fn a_broken_file_in_the_players_folder_is_named_when_its_rule_is_asked_for() {
    let home = home_with(&KEEN.replace("Hero]", "Hreo]"));
    let asked = at_home(&home, &["rules", "--rules", "keen"]);
    assert!(asked.status != 0 && asked.err.contains("mine.ron:3"), "{asked:?}");
    at_home(&home, &["rules", "--rules", "house"]).succeeded();
}

#[test]
fn two_files_with_one_id_are_both_refused() {
    let home = home_with(KEEN);
    home.file("rules/copy.ron", KEEN.replace("(3)", "(9)"));
    let asked = at_home(&home, &["rules", "--rules", "keen"]);
    assert!(asked.status != 0 && asked.err.contains("has the same id"), "{asked:?}");
}

#[test]
fn a_rule_that_only_forbids_is_not_said_never_to_fire() {
    let scratch = Scratch::new();
    let rule = r#"Rule(id: "calm", name: "Calm", clauses: [(when: Provoked, then: [Forbid("No.")])])"#;
    let said =
        rushlight(["sim", "guards-and-goblins", "--vs", &scratch.file("calm.ron", rule), "--runs", "30"])
            .succeeded();
    assert!(!said.contains("never fired"), "{said}");
}

#[test]
fn check_refuses_a_clause_that_cannot_work_and_says_what_would() {
    let (scratch, deep) = (Scratch::new(), format!("{}Hero{}", "Not(".repeat(11), ")".repeat(11)));
    for (clause, hint) in [
        ("when: Atacking, then: [Advantage]", "Attacking"),
        ("when: Attacking, then: [Bonus(true)]", "a whole number, or an amount"),
        ("when: Attacking, then: [Bonus(\"levl\")]", "level"),
        ("when: Attacking, then: [Bonus(\"1d6 +\")]", "missing"),
        ("when: Attacking, if: [AtLeast(\"1d6\", 3)], then: [Advantage]", "not dice"),
        ("when: TurnStarts, then: [Advantage]", "`Advantage` cannot apply at TurnStarts"),
        ("when: TurnStarts, if: [Melee], then: [Heal(1)]", "`Melee` cannot apply at TurnStarts"),
        ("when: TurnStarts, then: [Heal(\"target.hp\")]", "there is no target"),
        ("when: TurnStarts, then: [Give(\"stuned\", Lasting)]", "stunned"),
        ("when: TurnStarts, then: [Give(\"prone\", UntilSaved)]", "inside a `Save`"),
        ("when: TurnStarts, then: [Give(\"prone\")]", "`Give` takes 2 values"),
        ("when: TurnStarts, then: [Heal(1d6)]", "double quotes"),
        ("when: Hitting, if: [Failed], then: [Heal(1)]", "never holds"),
        ("when: Action, then: [Heal(1)]", "needs an offer"),
        ("when: Stepping, offer: (name: \"Hop\"), then: [ExtraMovementCost(5)]", "previews show it"),
        (&format!("when: Dies, if: [{deep}], then: [Heal(1)]"), "at most 10 deep"),
    ] {
        let file =
            scratch.file("rule.ron", format!("Rule(id: \"x\", name: \"X\", clauses: [\n\n({clause})])"));
        rushlight(["check", &file]).failed_with(&["rule.ron:3", hint]);
    }
    let big = scratch.file("big.ron", format!("{KEEN}{}", " ".repeat(100_000)));
    rushlight(["check", &big]).failed_with(&["at most 100 KB"]);
}

#[test]
fn rules_that_set_each_other_off_stop_and_are_named() {
    let rule = |id: &str, who: &str| {
        format!(
            r#"Rule(id: "{id}", name: "{id}", clauses: [(when: Damaged, if: [{who}], then: [To(Attacker, [Damage(1, Fire)])])])"#
        )
    };
    let (scratch, rules) =
        (Scratch::new(), format!("own_rules: [{KEEN}, {}, {}],", rule("ping", "Foe"), rule("pong", "Hero")));
    let end = rushlight(["run", &scratch.file("fight.ron", duel(&rules)), "--json"]).json();
    // After the blow of 7, six clauses apply, and each creature takes 1 from three of them.
    assert_eq!([&end["creatures"]["ana"]["hp"], &end["creatures"]["orc"]["hp"]], [47, 40]);
    assert!(
        end["log"]
            .as_array()
            .unwrap()
            .iter()
            .any(|it| ["ping", "pong"].iter().all(|name| it.to_string().contains(name)))
    );
}

#[test]
fn a_pack_that_derives_a_monster_is_compared_with_the_original() {
    let scratch = Scratch::new();
    let pack = scratch.file("tough.ron", r#"Pack(derived: [Creature("goblin", (hp: 90))])"#);
    let json = rushlight(["sim", "guards-and-goblins", "--vs", &pack, "--runs", "30", "--json"]).json();
    let wins = [0, 1].map(|it| json["variants"][it]["party_win_rate"].as_f64().unwrap());
    assert!(wins[0] > 0.2 && wins[1] == 0.0, "{wins:?}");
}
