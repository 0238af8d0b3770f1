//! `rushlight soak`

use std::io::Write;
use std::path::PathBuf;

use super::{Failure, GlobalChoices, print_json, progress};
use crate::soak::{Case, Soak, Tally};

#[derive(clap::Args)]
pub struct Args {
    /// How many fights are played
    #[arg(long, value_name = "N", default_value_t = 100_000)]
    fights: u32,
    /// How many delves are played
    #[arg(long, value_name = "N", default_value_t = 2000)]
    delves: u32,
    /// The seed of the first fight and of the first delve; each further one has the next
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Saves each game that has a fault in this folder, as the fault left it
    #[arg(long, value_name = "FOLDER")]
    keep: Option<PathBuf>,
    #[command(flatten)]
    overwrite: super::output::Overwrite,
    /// Prints the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, chosen: &GlobalChoices, out: &mut impl Write) -> Result<(), Failure> {
    let &Args { fights, delves, seed, .. } = args;
    let bar = progress(u64::from(fights) + u64::from(delves));
    let tally =
        Soak { fights, delves, seed, rules: chosen.rules.clone() }.run(&chosen.content, || bar.inc(1));
    bar.finish_and_clear();
    if args.json {
        print_json(out, &tally)?;
    } else {
        let Tally { commands, refused, undos, reloads, stalemates, .. } = tally;
        writeln!(
            out,
            "Fights: {fights}, delves: {delves}, commands: {commands}, of them refused: {refused}."
        )?;
        writeln!(
            out,
            "Undos: {undos}, reloads: {reloads}, stalemates: {stalemates}, faults: {}.",
            tally.faults.len()
        )?;
    }
    let mut lines = Vec::new();
    for fault in &tally.faults {
        let (kind, seed, alone) = match fault.case {
            Case::Fight(seed) => ("fight", seed, "--fights 1 --delves 0"),
            Case::Delve(seed) => ("delve", seed, "--fights 0 --delves 1"),
        };
        lines.push(format!("soak {alone} --seed {seed}: {}", fault.cause));
        if let Some((folder, game)) = args
            .keep
            .as_ref()
            .and_then(|it| Some((it, fault.case.play(&chosen.content, chosen.rules.clone()).1?)))
        {
            let path = folder.join(format!("{kind}-{seed}.json"));
            let kept = args.overwrite.allow(&path).and_then(|()| game.save(&path));
            lines.extend(kept.err().map(|error| error.to_string()));
        }
    }
    if lines.is_empty() { Ok(()) } else { Err(Failure::Message(lines.join("\n"))) }
}
