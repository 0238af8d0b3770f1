//! `rushlight sim`, checked against fights that can be solved on paper.

use serde_json::{Value, json};

use crate::{Scratch, rushlight};

/// Returns a scenario of two adjacent creatures who cannot move. The hero has the first turn.
fn duel(rules: &str, hero: &str, foe: &str) -> String {
    format!(
        r#"Scenario(rules: ["{rules}"], map: [".."], order: ["hero", "foe"], creatures: [
            (id: "hero", side: Party, at: (0, 0), speed: 0, {hero}), (id: "foe", side: Foes, at: (1, 0), speed: 0, {foe})])"#
    )
}

fn sim(scenario: &str, more: &str) -> Value {
    let scratch = Scratch::new();
    let file = scratch.file("fight.ron", scenario);
    rushlight(["sim", &file, "--json"].into_iter().chain(more.split_whitespace())).json()
}

/// Asserts that the exact figure is within one and a half times the half-width of the 95% interval, about
/// three standard errors.
#[track_caller]
fn assert_near(variant: &Value, key: &str, exact: f64) {
    let (value, interval) = (variant[key].as_f64().unwrap(), &variant[format!("{key}_ci95")]);
    let (low, high) = (interval[0].as_f64().unwrap(), interval[1].as_f64().unwrap());
    assert!(
        low <= value && value <= high && high - low < 0.15 * exact.max(0.5),
        "{key}: {value} in {interval}"
    );
    assert!((value - exact).abs() <= 0.75 * (high - low), "{key}: {value} in {interval}, and not {exact}");
}

/// The statistics of a creature that hits armour class 10 on 11 or more. Any hit kills a creature of 1 hit
/// point: for a hero, by massive damage.
const EVEN: &str = r#"hp: 1, attacks: [(name: "axe", to_hit: -1, damage: "5")]"#;

#[test]
fn whoever_strikes_first_in_an_even_duel_wins_two_times_in_three() {
    let json = sim(&duel("core", EVEN, EVEN), "--runs 3000");
    let variant = &json["variants"][0];
    // The hero's chance of winning is p = 1/2 + p/4, and each round ends the duel three times in four.
    assert_near(variant, "party_win_rate", 2.0 / 3.0);
    assert_near(variant, "mean_rounds", 4.0 / 3.0);
    assert_near(variant, "mean_hero_deaths", 1.0 / 3.0);
    assert_near(variant, "mean_damage_dealt", 10.0 / 3.0);
    assert_eq!(variant["mean_heroes_downed"], variant["mean_hero_deaths"]);
    assert_eq!((&json["runs"], &variant["stalemates"]), (&json!(3000), &json!(0)));
    assert!(json["seconds"].is_f64());
}

#[test]
fn an_exploding_d6_averages_4_2() {
    // A power with no attack roll has no critical hits, and its first use ends the fight.
    let zap = r#"(id: "zap", name: "Zap", text: "", range: 5, aim: Creatures(1), outcomes: [Damage("1d6", Force)])"#;
    let fight = duel("core", r#"powers: ["zap"]"#, "hp: 1")
        .replace("order:", &format!("content: (powers: [{zap}]), order:"));
    let json = sim(&fight, "--vs exploding-dice --runs 6000");
    let [plain, exploding] = [0, 1].map(|it| &json["variants"][it]);
    assert_near(plain, "mean_damage_dealt", 3.5);
    assert_near(exploding, "mean_damage_dealt", 4.2);
    assert_near(&exploding["rules_fired"]["exploding-dice"], "share", 1.0 / 6.0);
    let difference = &exploding["difference"];
    assert_eq!(
        [&difference["mean_damage_dealt"]["within_noise"], &difference["party_win_rate"]["within_noise"]],
        [false, true]
    );
}

/// Returns a scenario in which the hero flanks a foe, with a friend who stands behind it and does nothing.
fn pincer() -> String {
    r#"Scenario(rules: ["flanking", "diagonals"], map: ["..."], order: ["hero"], creatures: [
        (id: "hero", side: Party, at: (0, 0), speed: 0, attacks: [(name: "axe", to_hit: -1)]),
        (id: "foe", side: Foes, at: (1, 0), speed: 0, hp: 1, conditions: ["incapacitated"]),
        (id: "friend", side: Party, at: (2, 0), speed: 0)])"#
        .into()
}

#[test]
fn a_sweep_of_the_flanking_bonus_shortens_a_fight_as_the_odds_say() {
    let json = sim(&pincer(), "--sweep flanking.bonus=0..6:3 --runs 2000 --tactics plain");
    // The hero hits on 11, 8 and 5 or more, and so takes 20/10, 20/13 and 20/16 rounds.
    for (variant, faces) in json["variants"].as_array().unwrap().iter().zip([10.0, 13.0, 16.0]) {
        assert_near(variant, "mean_rounds", 20.0 / faces);
    }
    assert_eq!(json["variants"][2]["label"], "flanking.bonus=6");
}

#[test]
fn a_sharp_friend_with_no_weapon_helps() {
    // The hero's first attack hits on 11 or more. Every later one has advantage, and so hits 3 times in 4.
    let json = sim(&pincer(), "--rules core --runs 2000");
    assert_near(&json["variants"][0], "mean_rounds", 1.0 + 0.5 * 4.0 / 3.0);
}

#[test]
fn a_clear_answer_stops_at_the_first_look_whatever_the_threads() {
    // The party always wins, and 100 wins put the whole interval above 90%.
    for jobs in [1, 2] {
        assert_eq!(sim(&pincer(), &format!("--until-clear --runs 1000 --jobs {jobs}"))["runs"], 100);
    }
}

#[test]
fn a_page_has_its_plots_and_keeps_a_name_as_text() {
    let scratch = Scratch::new();
    let file = scratch.file("fight.ron", pincer().replace("\"friend\"", "\"<b>friend\""));
    let page = rushlight(["sim", &file, "--runs", "20", "--vs", "core", "--html"]).succeeded();
    assert!(page.contains("&lt;b&gt;friend") && !page.contains("<b>"), "{page}");
    // The wins, and the rounds and the deaths under each ruleset.
    assert_eq!(page.matches("<svg").count() - page.matches("<figure").count(), 5);
    assert_eq!(page.matches("<figcaption>The foes fell").count(), 2);
}

#[test]
fn a_ranking_puts_the_rule_that_matters_first_and_finds_nothing_in_one_that_never_fires() {
    let json = sim(&pincer(), "--rank=rounds --runs 2000 --tactics plain");
    let [first, second] = [0, 1].map(|it| &json["ranking"][it]);
    assert_eq!([&first["rule"], &second["rule"]], ["flanking", "diagonals"]);
    let effect = first["effect"]["mean_rounds"]["change"].as_f64().unwrap();
    assert!((effect - (20.0 / 12.0 - 2.0)).abs() < 0.07, "{effect}");
    let nothing = &second["effect"]["mean_rounds"];
    assert_eq!((&nothing["change"], &nothing["within_noise"]), (&json!(0.0), &json!(true)));
}

#[test]
fn a_fight_that_nobody_can_finish_is_a_stalemate_and_no_win() {
    let variant = &sim(&duel("core", "", ""), "--runs 5")["variants"][0];
    assert_eq!([&variant["stalemates"], &variant["victories"], &variant["defeats"]], [5, 0, 0]);
    assert_eq!(variant["party_win_rate"], 0.0);
}

#[test]
fn a_scenarios_script_and_dice_are_ignored() {
    let plain = duel("core", EVEN, EVEN);
    let rigged = plain
        .replace("order:", r#"dice: {"attack": [1, 20]}, script: [EndTurn], expect: [Round(9)], order:"#);
    assert_eq!(sim(&rigged, "--runs 50")["variants"], sim(&plain, "--runs 50")["variants"]);
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let with = |jobs| {
        rushlight(["sim", "crypt-ambush", "--vs", "lynx,legacy", "--runs", "24", "--csv", "--jobs", jobs])
            .succeeded()
    };
    assert_eq!(with("1"), with("3"));
}

#[test]
fn a_run_of_a_level_is_the_delve_that_auto_plays_with_its_seed() {
    let auto = rushlight(["auto", "cellars", "--seed", "7", "--json"]).json();
    let variant =
        &rushlight(["sim", "cellars", "--seed", "7", "--runs", "1", "--json"]).json()["variants"][0];
    assert_eq!(variant["victories"] == 1, auto["outcome"] == "victory");
    assert_eq!(variant["mean_hero_deaths"].as_f64(), auto["heroes_dead"].as_f64());
    assert_eq!(
        variant["rules_fired"]["exploration-turns"]["mean"].as_f64(),
        auto["exploration_turns"].as_f64()
    );
}

#[test]
fn what_heroes_spend_is_counted() {
    // Nothing misses with Magic Missile, and one casting at 1st level deals at least 6.
    let variant =
        &sim(&duel("core", r#"slots: [1], powers: ["magic-missile"]"#, "hp: 6"), "--runs 20")["variants"][0];
    assert_eq!(
        [&variant["mean_spell_levels"], &variant["mean_rounds"], &variant["mean_items_used"]],
        [1.0, 1.0, 0.0]
    );
}

#[test]
fn a_save_is_played_on_from_where_it_is() {
    let json = rushlight([
        "sim",
        "tests/formats/v1/save-with-combat-rules.json",
        "--runs",
        "3",
        "--vs",
        "core",
        "--json",
    ])
    .json();
    assert!(json["subject"].as_str().unwrap().contains("round"));
    assert_eq!(json["variants"][1]["rules"], json!([]));
    assert!(json["variants"][0]["mean_rounds"].as_f64() >= Some(1.0));
}

#[test]
fn a_groups_own_party_takes_the_place_of_a_fights() {
    let run = |more: &[&str]| {
        rushlight(["sim", "guards-and-goblins", "--runs", "5", "--json"].iter().chain(more)).json()
    };
    assert_ne!(run(&[])["variants"], run(&["--party", "tests/formats/v1/party.ron"])["variants"]);
}

#[test]
fn the_table_says_when_a_difference_is_noise() {
    let table =
        rushlight(["sim", "guards-and-goblins", "--vs", "wisdom-initiative", "--runs", "8"]).succeeded();
    assert!(
        table.contains("Party wins") && table.contains("within noise") && table.contains("worst defeat"),
        "{table}"
    );
}

#[test]
fn a_users_words_stay_words_in_a_spreadsheet_and_in_a_handout() {
    let scratch = Scratch::new();
    let ruleset = r#"Ruleset(name: "=1+1, \"<b>\"", about: "<script>", rules: ["flanking", "boons-complications"], settings: {
        "flanking": (bonus: 3), "boons-complications": (boons: [(text: "<img src=x> {who}")])})"#;
    let (rules, fight) =
        (scratch.file("rules.ron", ruleset), scratch.file("@fight.ron", duel("core", EVEN, EVEN)));
    let sheet = rushlight(["sim", &fight, "--rules", &rules, "--runs", "2", "--csv"]).succeeded();
    assert!(
        sheet.lines().nth(1).unwrap().starts_with(r#"'@fight,"'=1+1, ""<b>""",2,party_win_rate,"#),
        "{sheet}"
    );

    let page = rushlight(["rules", "--rules", &rules, "--html"]).succeeded();
    assert!(["<script", "<img", "\"<b>"].iter().all(|markup| !page.contains(markup)), "{page}");
    assert!(
        ["&lt;script&gt;", "&lt;img src=x&gt; The hero", "<b>3</b>"].iter().all(|words| page.contains(words)),
        "{page}"
    );
}

#[test]
fn a_bad_request_is_refused_with_its_cause() {
    let run = |more: &str| rushlight(["sim", "crypt-ambush"].into_iter().chain(more.split(' ')));
    run("--vs flankng").failed_with(&["--vs", "flanking"]);
    run("--rank").failed_with(&["no house rule"]);
    for (bad, cause) in [
        ("--runs 0", "--runs"),
        ("--runs 99999999999", "--runs"),
        ("--jobs 0", "--jobs"),
        ("--sweep flanking.bonu=1..2", "did you mean \"bonus\""),
        ("--sweep flanking.bonus=0..2000000000", "from 2 to 50 values"),
        ("--sweep flanking.bonus=1,x", "flanking.bonus=x"),
        ("--rank --vs house", "cannot be used with"),
    ] {
        let ran = run(bad);
        assert!(ran.status == 2 && ran.err.contains(cause), "{ran:#?}");
    }
    rushlight(["sim", "tests/formats/v1/pack.ron"]).failed_with(&["this is a pack"]);
}

#[test]
fn a_level_that_opens_in_a_fight_is_played_to_its_goal() {
    // No 1st-level party beats the dragon behind the door, and any beats the rat.
    let level = r#"Level(name: "Rat, then dragon", party_level: 1, map: [".....#.......", ".....+.......", ".....#......."],
        start: [(0, 0), (0, 1), (0, 2), (1, 1)], goal: Defeat("Dragon"),
        tiles: [(name: "Porch", from: (0, 0), to: (4, 2), light: Bright), (name: "Lair", from: (6, 0), to: (12, 2), light: Bright, ceiling: 20)],
        monsters: [(base: "rat", at: (4, 0)), (base: "young-red-dragon", at: (9, 0), name: "Dragon")])"#;
    assert_eq!(sim(level, "--rules core --runs 10")["variants"][0]["party_win_rate"], 0.0);
}

#[test]
fn what_no_run_has_seen_is_not_called_impossible() {
    let json = sim(&duel("core", EVEN, "hp: 1"), "--runs 100");
    let (deaths, interval) =
        (&json["variants"][0]["mean_hero_deaths"], &json["variants"][0]["mean_hero_deaths_ci95"]);
    // With no deaths in 100 runs, a chance of 3 in 100 cannot be ruled out.
    assert!(deaths.as_f64() == Some(0.0) && interval[1].as_f64() >= Some(0.03), "{deaths} in {interval}");
}

#[test]
fn a_rule_that_never_fired_or_that_a_fixed_order_hides_is_not_called_harmless() {
    let json = sim(&duel("core", EVEN, EVEN), "--vs wisdom-initiative --runs 20");
    let finding = json["finding"].as_str().unwrap();
    assert!(finding.contains("never fired") && finding.contains("order is fixed"), "{finding}");
    assert_eq!(json["never_fired"], json!(["wisdom-initiative"]));
}

#[test]
fn a_list_that_starts_with_a_minus_changes_the_first_ruleset() {
    let json = sim(&pincer(), "--vs -flanking --runs 5");
    assert_eq!(json["variants"][1]["rules"], json!(["diagonals"]));
}

#[test]
fn two_rulesets_of_one_name_get_two_labels() {
    let scratch = Scratch::new();
    let [a, b] = [1, 5].map(|bonus| {
        let text = format!(
            r#"Ruleset(name: "Mine", rules: ["flanking"], settings: {{"flanking": (bonus: {bonus})}})"#
        );
        scratch.file(&format!("{bonus}.ron"), text)
    });
    let json = sim(&pincer(), &format!("--rules {a} --vs {b} --runs 5"));
    let labels = [0, 1].map(|it| &json["variants"][it]["label"]);
    assert_eq!(labels, ["Mine (flanking.bonus=1)", "Mine (flanking.bonus=5)"]);
}

#[test]
fn a_handout_gives_the_rulesets_own_numbers_and_no_others() {
    let scratch = Scratch::new();
    let file =
        scratch.file("rules.ron", r#"Ruleset(rules: ["flanking"], settings: {"flanking": (bonus: 5)})"#);
    let handout = rushlight(["rules", "--rules", &file, "--html"]).succeeded();
    assert!(handout.contains("+5") && !handout.contains("+2"), "{handout}");
}

#[test]
fn a_handout_words_lists_switches_and_a_needed_rules_settings() {
    let ruleset = r#"Ruleset(rules: ["flanking", "aimed-strikes", "limb-loss", "surprise-attack", "jumping"], settings: {
        "flanking": (bonus: -1), "aimed-strikes": (heart: (12, 24)), "crit-tables": (bleed_out_dc: 18),
        "surprise-attack": (critical: false), "jumping": (table: [(5, Stops), (14, Lands)])})"#;
    let scratch = Scratch::new();
    let page = rushlight(["rules", "--rules", &scratch.file("rules.ron", ruleset), "--markdown"]).succeeded();
    for words in [
        "Over 12 piercing",
        "24 or more bludgeoning",
        "DC 18 Constitution",
        "an ordinary hit",
        "Lands (from 14)",
    ] {
        assert!(page.contains(words), "{words}");
    }
    assert!(!page.contains("+-") && !page.contains("first hit is critical"));
}

#[test]
fn each_creature_has_its_own_figures() {
    // Either side's blow deals 5 and ends the duel, and the hero wins two times in three.
    let json = sim(&duel("core", EVEN, EVEN), "--runs 3000");
    let (variant, figure) = (&json["variants"][0], |who: &str, key: &str| {
        json["variants"][0]["creatures"][who][key].as_f64().unwrap()
    });
    let wins = variant["party_win_rate"].as_f64().unwrap();
    assert!((figure("foe", "mean_times_downed") - wins).abs() < 1e-9);
    assert!((figure("hero", "mean_times_downed") + wins - 1.0).abs() < 1e-9);
    assert_eq!(figure("hero", "mean_damage_dealt"), figure("foe", "mean_damage_taken"));
    assert!((figure("hero", "mean_damage_dealt") - 5.0 * 2.0 / 3.0).abs() < 0.4);
}

const OGRES: &str = r#"Scenario(rules: ["core"], map: ["............", "............", "............", "............"], creatures: [
    (id: "Maren", side: Party, at: (0, 0), base: "fighter", level: 5), (id: "Ogre", side: Foes, at: (8, 0), base: "ogre")])"#;

#[test]
fn a_sweep_varies_a_creatures_count_or_the_partys_level() {
    let wins = |json: &Value, place: usize| json["variants"][place]["party_win_rate"].as_f64().unwrap();
    let counts = sim(OGRES, "--sweep count.ogre=1,4 --runs 40");
    let names: Vec<_> = counts["variants"][1]["creatures"].as_object().unwrap().keys().cloned().collect();
    assert_eq!(names, ["Maren", "Ogre", "Ogre 2", "Ogre 3", "Ogre 4"]);
    assert!(wins(&counts, 0) > 0.6 && wins(&counts, 1) < 0.1);
    assert!(counts["finding"].as_str().unwrap().contains("is ogre × 1:"));

    let levels = sim(OGRES, "--sweep party-level=1,11 --runs 40");
    assert!(wins(&levels, 0) < 0.3 && wins(&levels, 1) > 0.9);
}

#[test]
fn a_flying_archer_takes_off_from_beasts_that_cannot_follow() {
    let row = format!("{:?}, ", ".".repeat(24)).repeat(9);
    let fight = format!(
        r#"Scenario(rules: ["house"], map: [{row}], creatures: [
            (id: "Tavi", side: Party, at: (1, 4), base: "rogue", level: 5, gear: ["studded-leather", "shortbow", "quiver", "quiver", "quiver"]),
            (id: "Owlbear", side: Foes, at: (20, 2), base: "owlbear"), (id: "Owlbear 2", side: Foes, at: (20, 6), base: "owlbear")])"#
    );
    assert_eq!(sim(&fight, "--runs 20")["variants"][0]["party_win_rate"], 1.0);
}

#[test]
fn the_computers_heroes_try_to_spare_humanoids_under_knockout() {
    let fight = OGRES.replace("\"ogre\"", "\"bandit\"").replace("(8, 0)", "(1, 0)");
    assert_eq!(sim(&fight, "--rules knockout --runs 20")["never_fired"], json!([]));
}

#[test]
fn wounds_carry_over_between_fights_in_a_row_until_a_rest_mends_them() {
    // The foe goes first and hits for 4 on anything but a 1, and the hero then kills it. So 18 hit points last four fights, and not five.
    let fight = r#"Scenario(map: [".."], order: ["foe", "hero"], creatures: [
        (id: "hero", side: Party, at: (0, 0), hp: 18, multiattack: 5, attacks: [(name: "axe", to_hit: 99, damage: "9")]),
        (id: "foe", side: Foes, at: (1, 0), hp: 1, attacks: [(name: "fist", to_hit: 99, damage: "4")])])"#;
    let swept = sim(fight, "--sweep fights=4,5 --rest none --tactics plain");
    assert_near(&swept["variants"][0], "party_win_rate", 1.0);
    assert_near(&swept["variants"][0], "mean_damage_taken", 4.0 * 4.0 * 0.95);
    // A dying hero rolls a 20 before three successes or failures 18.1% of the time.
    assert_near(&swept["variants"][1], "party_win_rate", 1.0 - 0.95f64.powi(5) * (1.0 - 0.181));
    assert_near(&sim(fight, "--fights 8 --rest long --tactics plain")["variants"][0], "party_win_rate", 1.0);
    rushlight(["sim", "cellars", "--fights", "2"]).failed_with(&["--fights", "only a scenario"]);
}

#[test]
fn a_saves_party_comes_to_a_fight_with_its_wounds_and_without_its_spent_slots() {
    let scratch = Scratch::new();
    let save = scratch.file("save.json", "");
    rushlight(["auto", "mill", "--seed", "1", "--save", &save, "--force"]).succeeded();
    let mut json: serde_json::Value = serde_json::from_slice(&std::fs::read(&save).unwrap()).unwrap();
    json["state"]["health"]
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .for_each(|it| it[1]["hp"] = it[1]["hp"].as_i64().min(Some(1)).into());
    json["state"]["spent"]
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .for_each(|it| it[1]["slots"] = vec![9; 9].into());
    std::fs::write(&save, json.to_string()).unwrap();
    let run = ["sim", "guards-and-goblins", "--party", &save, "--fights", "2", "--runs", "5", "--json"];
    let first = &rushlight(run).json()["variants"][0]["fights"][0];
    assert!(first["hit_points_left"].as_f64().unwrap() < 0.2, "{first}");
    assert_eq!(first["spell_levels_left"], 0.0);
    rushlight(["sim", "cellars", "--party", &save]).failed_with(&["save.json", "only into a scenario"]);
    rushlight(["sim", &save]).failed_with(&["game is over"]);
}
