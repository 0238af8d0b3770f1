//! The Lab's Rules page: rules that are built from menus, and rule files that change on disk.

use std::cell::Cell;

use super::driver::Driver;
use crate::rushlight;

/// Builds rules with the mouse, and counts the clicks.
struct Builder {
    driver: Driver,
    clicks: Cell<usize>,
}

impl Builder {
    fn click(&self, names: &[&str]) {
        names.iter().for_each(|name| self.driver.click(name));
        self.clicks.set(self.clicks.get() + names.len());
    }

    fn fill(&self, name: &str, text: &str) {
        self.click(&[name]);
        self.driver.key("ctrl+a");
        self.driver.write(&format!("{text}\n"));
    }

    /// Builds a rule from an empty page, and measures it. Returns the path of its file.
    fn build(&self, name: &str, steps: impl Fn(&Builder)) -> String {
        self.clicks.set(0);
        self.click(&["Rules", "Start from…", "An empty page"]);
        self.fill("/name", name);
        steps(self);
        self.click(&["Save", "Measure it", "100", "Run"]);
        self.driver.find("Finished");
        assert!(self.clicks.get() < 25, "{name} took {} clicks", self.clicks.get());
        println!("{name}: {} clicks", self.clicks.get());
        self.driver.home.path(&format!("rules/{name}.ron")).to_string_lossy().into_owned()
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn three_everyday_rules_are_built_from_menus_and_pass_the_built_in_ones_demonstrations() {
    let mut driver = Driver::new();
    driver.start(&["lab", "guards-and-goblins"]);
    let builder = Builder { driver, clicks: Cell::new(0) };
    let (add_if, add_then) = ("Add to /clauses/0/if", "Add to /clauses/0/then");
    let potions = builder.build("Swift sips", |it| {
        it.click(&["/clauses/0/when", "It uses a spell, a feature or an item", add_if, "It is a potion"]);
        it.click(&[
            add_if,
            "It is used on oneself",
            add_then,
            "Its cost is …",
            "/clauses/0/then/0/Costs",
            "Bonus action",
        ]);
    });
    let exhaustion = builder.build("Worn down", |it| {
        it.click(&[
            "/clauses/0/when",
            "It drops to 0 hit points",
            add_if,
            "It is a hero",
            add_then,
            "It gains … level(s) of exhaustion",
        ]);
    });
    let height = builder.build("Up high", |it| {
        it.click(&[add_if, "The attack is ranged", add_if, "… is at least …"]);
        it.click(&["Amounts for /clauses/0/if/1/AtLeast/0", "Its height above the target"]);
        it.fill("/clauses/0/if/1/AtLeast/1", "10");
        it.click(&[add_then, "Add … to the roll"]);
        it.fill("/clauses/0/then/0/Bonus", "2");
    });
    for (file, demo) in
        [(potions, "quick-potions"), (exhaustion, "exhaustion-at-zero"), (height, "high-ground")]
    {
        rushlight(["run", &format!("assets/demos/{demo}.ron"), "--rules", &file]).succeeded();
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_scene_offers_a_newer_rule_and_follows_its_file() {
    let mut driver = Driver::new();
    let rule = |test: &str| {
        format!(
            r#"Rule(id: "keen", name: "Keen", clauses: [(when: Attacking, if: [{test}], then: [Advantage])])"#
        )
    };
    let scene = format!(
        r#"Scenario(map: ["..."], order: ["ana"], own_rules: [{}], script: [Attack(by: "ana", target: "orc", with: "longsword")],
        creatures: [(id: "ana", side: Party, at: (0, 0), base: "fighter"), (id: "orc", side: Foes, at: (1, 0))])"#,
        rule("Foe")
    );
    std::fs::create_dir(driver.home.path("rules")).unwrap();
    driver.home.file("rules/keen.ron", rule("Ranged"));
    let scene = driver.home.file("scene.ron", scene);
    driver.start(&["lab", &scene]);
    driver.click("Sandbox");
    driver.click("Why not?");
    driver.find("Keen, for ana: Only if the creature is a foe.");
    driver.click("Use the new one");
    driver.find("Keen, for ana: Only if the attack is ranged.");
    driver.home.file("rules/keen.ron", rule("Mleee"));
    driver.find("A rule file has an error");
    driver.home.file("rules/keen.ron", rule("Hero"));
    driver.find("Keen, for ana: It applied.");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_monster_that_is_saved_can_be_added_in_the_sandbox() {
    let mut driver = Driver::new();
    driver.start(&["lab", "guards-and-goblins"]);
    ["Rules", "Monster", "Save", "Sandbox", "Add", "Search the creatures"]
        .iter()
        .for_each(|it| driver.click(it));
    driver.write("my mon");
    driver.find("Add My monster");
}
