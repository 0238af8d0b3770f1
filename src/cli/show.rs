//! `rushlight show`

use std::io::Write;
use std::path::PathBuf;

use super::{Failure, print_json, run};
use crate::content::{FileError, Source};
use crate::lab::{self, Report};

#[derive(clap::Args)]
pub struct Args {
    /// A save
    save: PathBuf,
    /// Prints its state as JSON, as `run` does
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<(), Failure> {
    let source = Source::read(&args.save)?;
    if !source.is_json() {
        return Err(
            FileError::new(&args.save, "this is not a save, which is JSON that the game writes").into()
        );
    }
    let report = Report::of(&lab::open_save(&source)?, Vec::new());
    Ok(if args.json { print_json(out, &report) } else { run::print(&report, out) }?)
}
