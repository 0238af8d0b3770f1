//! `rushlight run`

use std::io::Write;
use std::path::PathBuf;

use super::{Failure, GlobalChoices, print_json};
use crate::content::{FileError, Source};
use crate::lab::{self, Report};

#[derive(clap::Args)]
pub struct Args {
    /// A scenario file
    scenario: PathBuf,
    /// Replaces the scenario's own seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Prints the state at the end as JSON
    #[arg(long)]
    json: bool,
}

pub fn print(report: &Report, out: &mut impl Write) -> std::io::Result<()> {
    report.log.iter().try_for_each(|line| writeln!(out, "{line}"))?;
    writeln!(out)?;
    report.refused.iter().try_for_each(|it| writeln!(out, "Step {} was refused: {}", it.step, it.reason))?;
    report.choices_left.iter().try_for_each(|it| writeln!(out, "{it:?} was chosen, but never offered."))?;
    if let Some(turn) = &report.turn {
        writeln!(out, "Round {}, {turn}'s turn. The order: {}.", report.round, report.order.join(", "))?;
    }
    report.question.iter().try_for_each(|it| writeln!(out, "Waiting for an answer: {it}"))?;
    for (id, state) in &report.creatures {
        let conditions: String = state.conditions.iter().map(|condition| format!(", {condition}")).collect();
        let (at, altitude, hp, movement) = (state.at, state.altitude, state.hp, state.movement);
        let temporary = if state.temporary_hp > 0 {
            format!(" and {} temporary", state.temporary_hp)
        } else {
            String::new()
        };
        writeln!(
            out,
            "{id}: at {at}, altitude {altitude}, {hp} hp{temporary}, {movement} of movement left{conditions}"
        )?;
    }
    for zone in &report.zones {
        let corner = zone.squares.first().map(|at| format!(", from {at}")).unwrap_or_default();
        writeln!(out, "{}: on {} squares{corner}", zone.name, zone.squares.len())?;
    }
    Ok(())
}

pub fn run(args: &Args, chosen: GlobalChoices, out: &mut impl Write) -> Result<(), Failure> {
    let source = Source::read(&args.scenario)?;
    let report = lab::run_scenario(&source, &chosen.content, chosen.rules, args.seed)?;
    super::warn_of_slips(&source, &chosen.content);
    let printed = if args.json { print_json(out, &report) } else { print(&report, out) };
    let failures: Vec<_> = source.blame_all(report.failures).iter().map(FileError::with_excerpt).collect();
    if failures.is_empty() { Ok(printed?) } else { Err(Failure::Message(failures.join("\n"))) }
}
