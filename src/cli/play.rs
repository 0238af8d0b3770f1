//! `rushlight play`, and `rushlight` by itself.

use std::path::PathBuf;

use super::Failure;
use crate::content::embedded;
use crate::engine::ask::Seat;
use crate::engine::{Game, Ruleset, Start};
use crate::lab;

#[derive(clap::Args)]
pub struct Args {
    /// A level file, the name of a dungeon that comes with the game, or a save
    level: PathBuf,
    /// The same seed and the same choices give the same delve [default: a new one each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Takes the DM's seat: see everything, and play the monsters too
    #[arg(long)]
    dm: bool,
    /// Also opens the players' window, which shows only what the party knows
    #[arg(long)]
    table: bool,
}

pub fn title(chosen: Option<Ruleset>) -> Result<(), Failure> {
    open_window(None, chosen, false, false)
}

pub fn run(args: Args, chosen: Option<Ruleset>) -> Result<(), Failure> {
    let source = embedded::level_or_file(&args.level)?;
    let game = if source.is_json() {
        let mut game = lab::open_save(&source)?;
        chosen
            .clone()
            .map_or(Ok(()), |rules| game.set_rules(rules))
            .map_err(|it| Failure::Message(format!("--rules: {it}")))?;
        game
    } else {
        let (level, own) = lab::read_level(&source)?;
        let start = Start {
            rules: chosen.clone().unwrap_or(own),
            seed: args.seed.unwrap_or_else(lab::fresh_seed),
            marching: (0..level.party.len()).map(|hero| (hero, Seat::Person)).collect(),
            monsters: if args.dm { Seat::Person } else { Seat::Computer },
        };
        lab::open_level(&source, level, start)?
    };
    open_window(Some(game), chosen, args.dm, args.table)
}

#[cfg(feature = "window")]
fn open_window(game: Option<Game>, rules: Option<Ruleset>, dm: bool, table: bool) -> Result<(), Failure> {
    crate::app::run(crate::app::Launch { game, rules, dm, table })
        .map_err(|error| Failure::Message(error.to_string()))
}

#[cfg(not(feature = "window"))]
fn open_window(_: Option<Game>, _: Option<Ruleset>, _: bool, _: bool) -> Result<(), Failure> {
    Err(Failure::Message(
        "This Rushlight was built without the `window` feature; see `rushlight --help`.".into(),
    ))
}
