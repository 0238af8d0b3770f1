//! `rushlight content`

use std::io::Write;

use super::Failure;
use crate::content::{Content, PowerDef, Trait};

/// The words with which a text names a clause of the SRD that the game leaves out.
const NOT_PLAYED: &str = "Not played:";

fn is_unplayed(own: &Trait) -> bool {
    !own.is_played() && !own.is_story()
}

fn names<'n>(each: impl Iterator<Item = &'n String>) -> String {
    let mut all: Vec<&str> = each.map(String::as_str).collect();
    all.sort_unstable();
    all.dedup();
    let lines: Vec<String> = all.chunks(6).map(|it| it.join(", ")).collect();
    lines.join(",\n") + "."
}

/// Prints the manual's page on how much content there is, and what of it is not played.
pub fn run(content: &Content, out: &mut impl Write) -> Result<(), Failure> {
    let is_on_a_list =
        |def: &PowerDef| content.classes.values().any(|it| it.choices.spells.contains(&def.id));
    let spells: Vec<_> = content.powers.values().filter(|it| is_on_a_list(it)).collect();
    let monsters: Vec<_> =
        content.creatures.values().filter(|it| it.class.is_none() && !it.unlisted).collect();
    let items: Vec<_> = content.items.values().filter(|it| it.rarity.is_some()).collect();
    let (story, partly) = (
        spells.iter().filter(|it| it.story),
        spells.iter().filter(|it| !it.story && it.text.contains(NOT_PLAYED)),
    );
    let with_unplayed = monsters
        .iter()
        .filter(|it| it.traits.iter().any(|it| is_unplayed(it) || it.text.contains(NOT_PLAYED)));
    let partial_items = items.iter().filter(|it| it.text.contains(NOT_PLAYED));
    let gains = || {
        content
            .classes
            .values()
            .flat_map(|it| &it.levels)
            .chain(content.ancestries.values().map(|it| &it.gains))
    };
    let unplayed =
        gains().flat_map(|it| &it.traits).filter(|it| is_unplayed(it) || it.text.contains(NOT_PLAYED));
    writeln!(
        out,
        "# What the game has\n\n<!-- Written by `rushlight content`. Change `assets/content`, not this page. -->\n"
    )?;
    writeln!(
        out,
        "The compendium (F12) has the text of each. Where a text says \"{NOT_PLAYED}\", it names something on the board that a DM has to rule on.\n\
        Where it says \"A DM rules on\", what follows is only talk or story.\n"
    )?;
    writeln!(out, "| content | count | of those |\n| --- | --- | --- |")?;
    writeln!(out, "| Classes | {} | |", content.classes.keys().count())?;
    writeln!(out, "| Ancestries | {} | |", content.ancestries.keys().count())?;
    writeln!(out, "| Feats and other features to pick | {} | |", content.features.keys().count())?;
    writeln!(out, "| Ready-made heroes | {} | |", content.heroes.keys().count())?;
    writeln!(
        out,
        "| Spells | {} | {} are only story, and {} have a clause that is not played |",
        spells.len(),
        story.clone().count(),
        partly.clone().count()
    )?;
    writeln!(
        out,
        "| Monsters | {} | {} have a trait that is not played, or not wholly |",
        monsters.len(),
        with_unplayed.count()
    )?;
    writeln!(
        out,
        "| Magic items | {} | {} have a clause that is not played |",
        items.len(),
        partial_items.count()
    )?;
    writeln!(
        out,
        "\n## Spells that are only story\n\nEach spends what it should, and the log shows its text for a DM to rule on.\n"
    )?;
    writeln!(out, "{}", names(story.map(|it| &it.name)))?;
    writeln!(out, "\n## Spells with a clause that is not played\n\n{}", names(partly.map(|it| &it.name)))?;
    writeln!(
        out,
        "\n## Features of classes and ancestries that are not played, or not wholly\n\n{}",
        names(unplayed.map(|it| &it.name))
    )?;
    Ok(())
}
