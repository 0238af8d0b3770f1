//! Input past the limits that the manual states, with 2 GB of memory; and a disk with no room.

use assert_cmd::Command;

use crate::{Ran, Scratch, listed, ran, rushlight};

/// Runs the binary under a shell `ulimit`. A write past a file size limit fails, as on a full disk.
fn within(limit: &str, args: &[&str]) -> Ran {
    let script = format!("trap '' XFSZ; ulimit {limit}; exec \"$0\" \"$@\"");
    ran(Command::new("sh").args(["-c", &script, env!("CARGO_BIN_EXE_rushlight")]).args(args))
}

#[test]
fn outsized_input_is_refused_by_its_limit_in_two_gigabytes() {
    let scratch = Scratch::new();
    let fight = |fields: &str| {
        format!(r#"Scenario(map: [".."], creatures: [(id: "a", side: Party, at: (0, 0), {fields})]"#)
    };
    let nested = format!("{}EndTurn{}", "Dm(Overrule(".repeat(100_000), "))".repeat(100_000));
    for (text, cause) in [
        (" ".repeat(17 << 20), "at most 16 MB"),
        (format!("Level(map: [{}])", "\".\",".repeat(3_000_000)), "at most 400 squares"),
        (format!("Level(map: [\"{}\"])", ".".repeat(15 << 20)), "at most 400 squares"),
        (fight(r#"attacks: [(name: "x", damage: "4000000000d6")]"#) + ")", "limit of 1000 dice"),
        (
            fight(&format!(r#"attacks: [(name: "x", damage: "{}1")]"#, "1d6+".repeat(3_000_000))) + ")",
            "limit of 1000 dice",
        ),
        (format!("{}, script: [{nested}])", fight("")), ":1:"),
        (
            format!(
                r#"{{"rushlight_save":1,"state":{{"a":{}{}}}}}"#,
                "[".repeat(100_000),
                "]".repeat(100_000)
            ),
            "recursion limit",
        ),
    ] {
        within("-v 2000000", &["check", &scratch.file("big", text)]).failed_with(&["big", cause]);
    }
    within("-v 2000000", &["check", "/dev/zero"]).failed_with(&["at most 16 MB"]);
    let out = scratch.path("out.ron").to_string_lossy().into_owned();
    within("-v 2000000", &["import", "/dev/zero", "-o", &out]).failed_with(&["at most 400 MB"]);
}

#[test]
fn a_full_disk_gives_a_message_and_leaves_the_last_save_whole() {
    let scratch = Scratch::new();
    let save = scratch.file("save.json", "");
    rushlight(["auto", "mill", "--save", &save, "--force"]).succeeded();
    let before = std::fs::read(&save).unwrap();
    within("-f 16", &["auto", "mill", "--seed", "1", "--save", &save, "--force"])
        .failed_with(&["save.json", "was not saved"]);
    assert!(std::fs::read(&save).unwrap() == before);
    assert_eq!(listed(scratch.path("")), [save]);
}
