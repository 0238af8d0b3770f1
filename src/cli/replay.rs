//! `rushlight replay`

use std::io::Write;
use std::path::PathBuf;

use super::Failure;
use crate::content::Source;
use crate::engine::events::Viewer;
use crate::engine::text::log_lines;
use crate::lab::Incident;

#[derive(clap::Args)]
pub struct Args {
    /// The report that the game wrote when it stopped
    report: PathBuf,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<(), Failure> {
    let (incident, game) = Incident::read(&Source::read(&args.report)?)?;
    writeln!(out, "Rushlight {} {}", incident.version, incident.fault)?;
    let Some(mut game) = game else {
        return Ok(writeln!(out, "No game was open, so there is nothing to play.")?);
    };
    incident.commands.iter().try_for_each(|command| writeln!(out, "> {command:?}"))?;
    let start = game.journal().len();
    incident.replay(&mut game);
    let mut lines =
        game.journal().iter().skip(start).filter_map(|it| log_lines::line(game.world(), it, Viewer::Dm));
    lines.try_for_each(|line| writeln!(out, "{line}"))?;
    Ok(writeln!(out, "The fault did not come again. `rushlight play` opens the report in the window.")?)
}
