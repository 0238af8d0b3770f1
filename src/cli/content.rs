//! `rushlight content`

use std::collections::BTreeSet;
use std::io::Write;

use serde_json::{Value, json};

use super::Failure;
use crate::content::{Content, PowerDef};

/// The words with which a text names a clause of the SRD that the game leaves out.
const NOT_PLAYED: &str = "Not played:";

/// Gathers the name of everything in `value` whose text names a clause that is not played, with that clause.
///
/// It walks the content as JSON because such a text can be at any depth: in a trait, a feature or a follow-up power.
fn gather_unplayed<'v>(value: &'v Value, found: &mut BTreeSet<(&'v str, &'v str)>) {
    match value {
        Value::Array(all) => all.iter().for_each(|it| gather_unplayed(it, found)),
        Value::Object(fields) => {
            let clause = value["text"].as_str().and_then(|text| text.split_once(NOT_PLAYED));
            found.extend(value["name"].as_str().zip(clause.map(|it| it.1.trim())));
            fields.values().for_each(|it| gather_unplayed(it, found));
        }
        _ => {}
    }
}

/// Prints the manual's page on how much content there is, and what of it is not played.
pub fn run(content: &Content, out: &mut impl Write) -> Result<(), Failure> {
    let is_on_a_list =
        |def: &PowerDef| content.classes.values().any(|it| it.choices.spells.contains(&def.id));
    let spells: Vec<_> = content.powers.values().filter(|it| is_on_a_list(it)).collect();
    let story: BTreeSet<&str> = spells.iter().filter(|it| it.story).map(|it| it.name.as_str()).collect();
    let monsters = content.creatures.values().filter(|it| it.class.is_none() && !it.unlisted);
    let traits = monsters.clone().flat_map(|it| &it.traits);
    // A catalogue writes only what differs from the built-in content, so each is taken apart first.
    let all = json!([
        Vec::from_iter(content.powers.values()),
        Vec::from_iter(content.conditions.values()),
        Vec::from_iter(content.items.values()),
        Vec::from_iter(content.creatures.values()),
        Vec::from_iter(content.classes.values()),
        Vec::from_iter(content.ancestries.values()),
        Vec::from_iter(content.features.values()),
    ]);
    let mut unplayed = BTreeSet::new();
    gather_unplayed(&all, &mut unplayed);

    writeln!(
        out,
        "# What the game has\n\n<!-- Written by `rushlight content`. Change `assets/content`, not this page. -->\n\n\
        The compendium (F12) has the text of each. Where a text says \"A DM rules on\", what follows is only talk or story.\n\n\
        | content | count |\n| --- | --- |"
    )?;
    for (what, count) in [
        ("Classes", content.classes.keys().count()),
        ("Ancestries", content.ancestries.keys().count()),
        ("Feats and other features to pick", content.features.keys().count()),
        ("Ready-made heroes", content.heroes.keys().count()),
        ("Spells", spells.len()),
        ("Of those, only story", story.len()),
        ("Monsters", monsters.count()),
        (
            "Their traits that do nothing and are not only story",
            traits.filter(|it| !it.is_played() && !it.is_story()).count(),
        ),
        ("Magic items", content.items.values().filter(|it| it.rarity.is_some()).count()),
        ("Texts that name a clause that is not played", unplayed.len()),
    ] {
        writeln!(out, "| {what} | {count} |")?;
    }
    let lines: Vec<String> = Vec::from_iter(story).chunks(6).map(|it| it.join(", ")).collect();
    writeln!(
        out,
        "\n## Spells that are only story\n\nEach spends what it should, and the log shows its text for a DM to rule on.\n\n{}.",
        lines.join(",\n")
    )?;
    if !unplayed.is_empty() {
        writeln!(
            out,
            "\n## Clauses that are not played\n\nEach text says \"{NOT_PLAYED}\" before what a DM has to rule on.\n\n\
            | of | not played |\n| --- | --- |"
        )?;
    }
    for (name, clause) in unplayed {
        writeln!(out, "| {name} | {clause} |")?;
    }
    Ok(())
}
