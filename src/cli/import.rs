//! `rushlight import`

use std::io::Write;
use std::path::PathBuf;

use super::{Failure, GlobalChoices};
use crate::import;

#[derive(clap::Args)]
pub struct Args {
    /// A Universal VTT map (.dd2vtt, .uvtt, .df2vtt), a PNG, JPEG or WebP battle map, or a JSON list of monsters
    file: PathBuf,
    /// The level or the content pack to write. A map's picture is written beside it
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    overwrite: super::output::Overwrite,
}

pub fn run(args: &Args, chosen: &GlobalChoices, out: &mut impl Write) -> Result<(), Failure> {
    let mut imported = import::read(&args.file, &chosen.content)?;
    args.overwrite.allow(&args.output)?;
    imported.write(&args.output)?;
    writeln!(out, "{}: {}", args.output.display(), imported.summary)?;
    Ok(imported.report.iter().try_for_each(|line| writeln!(out, "  {line}"))?)
}
