//! `rushlight import`

use std::io::Write;
use std::path::PathBuf;

use super::{Failure, GlobalChoices};
use crate::content::FileError;
use crate::generate::Recipe;
use crate::import;

#[derive(clap::Args)]
pub struct Args {
    /// A map (Universal VTT, PNG, JPEG or WebP), a One Page Dungeon, a Foundry character, or monsters as JSON, Markdown or text
    file: PathBuf,
    /// The level, content pack or hero to write. A map's picture is written beside it
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Stocks a map with monsters, treasure and events for a party of this level
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=20))]
    party_level: Option<u8>,
    /// Picks what it is stocked with
    #[arg(long, value_name = "N", default_value_t = 0, requires = "party_level")]
    seed: u64,
    #[command(flatten)]
    overwrite: super::output::Overwrite,
}

pub fn run(args: &Args, chosen: &GlobalChoices, out: &mut impl Write) -> Result<(), Failure> {
    let mut imported = import::read(&args.file, &chosen.content)?;
    if let Some(party_level) = args.party_level {
        let recipe = Recipe { party_level, seed: args.seed, ..Recipe::default() };
        imported.stock(&recipe, &chosen.content).map_err(|it| FileError::new(&args.file, it))?;
    }
    args.overwrite.allow(&args.output)?;
    imported.write(&args.output)?;
    writeln!(out, "{}: {}", args.output.display(), imported.summary)?;
    Ok(imported.report.iter().try_for_each(|line| writeln!(out, "  {line}"))?)
}
