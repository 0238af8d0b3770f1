//! Campaigns and heroes' files, from the command line.

use std::fs::read_to_string;

use crate::delves::auto;
use crate::{Scratch, rushlight};

const SHORT: &str = "tests/formats/v1/campaign.ron";

#[test]
fn a_seed_gives_the_same_campaign_every_time_and_the_road_takes_its_days() {
    let played = auto(SHORT, 1, "");
    assert_eq!(played, auto(SHORT, 1, ""));
    assert!(played["minutes"].as_u64() >= Some(24 * 60));
    assert_eq!(played["outcome"] == "victory", played["dungeons_won"] == 2);
}

#[test]
fn a_fault_in_a_campaign_is_named_with_its_line() {
    let scratch = Scratch::new();
    scratch.file("level.ron", read_to_string("tests/formats/v1/level.ron").unwrap());
    let good = read_to_string(SHORT).unwrap();
    for (right, wrong, line, cause) in [
        (r#"to: "near""#, r#"to: "neer""#, 18, r#"did you mean "near""#),
        (r#"after: ["near"]"#, r#"after: ["far"]"#, 15, "no party can get to"),
        (r#"level: "mill""#, r#"level: "nowhere.ron""#, 15, "nowhere.ron"),
        (r#""wolf""#, r#""wolff""#, 20, r#"did you mean "wolf""#),
        ("days: 2", "days: 0", 20, "1 to 30 days"),
        ("(80, 20)", "(180, 20)", 15, "0 to 100"),
        (r#""potion-of-healing""#, r#""potion""#, 11, "no item"),
    ] {
        let file = scratch.file("campaign.ron", good.replacen(right, wrong, 1));
        rushlight(["check", &file]).failed_with(&[&format!("campaign.ron:{line}:"), cause]);
    }
}

#[test]
fn a_fault_in_a_hero_is_named_with_its_line() {
    let (scratch, good) = (Scratch::new(), read_to_string("tests/formats/v1/hero.ron").unwrap());
    for (right, wrong, line) in
        [("\"human\"", "\"humane\"", 5), ("\"outlander\"", "\"outlaw\"", 7), ("\"leather\"", "\"lether\"", 9)]
    {
        let file = scratch.file("hero.ron", good.replacen(right, wrong, 1));
        rushlight(["check", &file]).failed_with(&[&format!("hero.ron:{line}:"), wrong]);
    }
}

#[test]
#[ignore = "plays 70 campaigns"]
fn the_computer_finishes_the_campaign_under_every_preset_and_wins_some_under_house() {
    std::thread::scope(|scope| {
        scope.spawn(|| {
            for preset in ["core", "forgotten-lands", "legacy", "limb-wounds", "lynx", "overworld"] {
                (0..3).for_each(|seed| _ = auto("long-winter", seed, preset));
            }
        });
        let wins = (0..12).filter(|&seed| auto("sundered-sky", seed, "")["outcome"] == "victory").count();
        println!("sundered-sky: {wins} of 12");
        assert!((1..12).contains(&wins), "sundered-sky: {wins} of 12");
        for rules in ["house", ""] {
            let wins =
                (0..20).filter(|&seed| auto("long-winter", seed, rules)["outcome"] == "victory").count();
            println!("long-winter under {rules:?}: {wins} of 20");
            assert!((1..20).contains(&wins), "{rules:?}: {wins} of 20");
        }
    });
}
