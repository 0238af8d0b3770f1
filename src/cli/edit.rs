//! `rushlight edit`

use std::path::PathBuf;

use super::{Failure, GlobalChoices, window};
use crate::content::{Level, embedded};

#[derive(clap::Args)]
pub struct Args {
    /// A level file, or the name of one that comes with the game [default: the last one, or a new one]
    level: Option<PathBuf>,
}

pub fn run(args: &Args, chosen: GlobalChoices) -> Result<(), Failure> {
    let source = args.level.as_deref().map(embedded::level_or_file).transpose()?;
    source
        .iter()
        .try_for_each(|it| it.parse::<Level>()?.lay_out().map(drop).map_err(|fault| it.blame(fault)))?;
    window::open(chosen, window::Opening::Editor(source))
}
