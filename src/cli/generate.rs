//! `rushlight generate`

use std::io::Write;
use std::path::PathBuf;

use super::{Failure, GlobalChoices};
use crate::content::{DEFAULT_HERO_LEVEL, Party};
use crate::generate::{LEVELS, ROOMS, Recipe, ThemeName};
use crate::lab;

fn within(range: std::ops::RangeInclusive<u8>) -> clap::builder::RangedI64ValueParser<u8> {
    clap::value_parser!(u8).range(i64::from(*range.start())..=i64::from(*range.end()))
}

#[derive(clap::Args)]
pub struct Args {
    /// The same seed gives the same dungeon [default: a new one each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many main rooms, from 3 to 60 [default: 3 to 6, by the seed]
    #[arg(long, value_name = "N", value_parser = within(ROOMS))]
    rooms: Option<u8>,
    /// What kind of place it is [default: by the seed]
    #[arg(long, ignore_case = true)]
    theme: Option<ThemeName>,
    /// The level of the party that it is for
    #[arg(long, value_name = "N", default_value_t = DEFAULT_HERO_LEVEL, value_parser = within(LEVELS))]
    party_level: u8,
    /// How many heroes it is for
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = within(1..=Party::MOST as u8))]
    heroes: u8,
    /// The level file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    overwrite: super::output::Overwrite,
}

pub fn run(args: &Args, chosen: &GlobalChoices, out: &mut impl Write) -> Result<(), Failure> {
    let &Args { seed, rooms, theme, party_level, heroes, ref output, overwrite } = args;
    overwrite.allow(output)?;
    let recipe = Recipe {
        seed: seed.unwrap_or_else(lab::fresh_seed),
        rooms,
        theme,
        party_level,
        heroes,
        has_relic: true,
    };
    let level = recipe.dungeon(&chosen.content).map_err(|fault| Failure::Message(fault.cause))?;
    level.write(output)?;
    let (tiles, monsters) = (level.tiles.len(), level.monsters.len());
    Ok(writeln!(
        out,
        "{}: {}, seed {}, with {tiles} tiles and {monsters} monsters",
        output.display(),
        level.name,
        recipe.seed
    )?)
}
