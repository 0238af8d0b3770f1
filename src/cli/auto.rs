//! `rushlight auto`

use std::io::Write;
use std::path::PathBuf;

use super::output::{Overwrite, print_log};
use super::party_args::PartyArgs;
use super::{Failure, GlobalChoices, print_json, warn_of_slips};
use crate::content::embedded;
use crate::engine::dungeon::GameSetup;
use crate::lab;

#[derive(clap::Args)]
pub struct Args {
    /// A level or campaign file, or the name of one that comes with the game
    level: PathBuf,
    #[arg(long, default_value_t = 0, value_name = "N")]
    /// The same seed gives the same delve
    seed: u64,
    #[command(flatten)]
    party: PartyArgs,
    /// Prints the result as JSON
    #[arg(long)]
    json: bool,
    /// Prints the whole log before the result
    #[arg(long, conflicts_with = "json")]
    log: bool,
    /// Saves the game as it ends
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
}

pub fn run(args: &Args, chosen: GlobalChoices, out: &mut impl Write) -> Result<(), Failure> {
    let source = embedded::adventure_or_file(&args.level)?;
    let mut opened = lab::read_adventure(&source, &chosen.content)?;
    warn_of_slips(&source, &chosen.content);
    args.save.iter().try_for_each(|path| args.overwrite.allow(path))?;
    let rules = chosen.rules.unwrap_or(opened.rules.clone());
    let with_party = args.party.setup(&mut opened)?;
    let mut game = opened.start(GameSetup { rules, seed: args.seed, ..with_party })?;
    let delved = lab::play_through(&mut game);
    args.save.iter().try_for_each(|path| game.save(path))?;
    if args.json {
        return Ok(print_json(out, &delved)?);
    }
    if args.log {
        print_log(out, &game)?;
    }
    writeln!(out, "{}, seed {}: {:?}", opened.level.name, args.seed, delved.outcome)?;
    delved.figures().iter().try_for_each(|(what, figure)| writeln!(out, "  {what}: {figure}"))?;
    Ok(())
}
