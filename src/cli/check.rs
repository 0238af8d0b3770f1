//! `rushlight check`

use std::io::Write;
use std::path::PathBuf;

use super::{Chosen, Failure};
use crate::content::embedded;
use crate::lab;

#[derive(clap::Args)]
pub struct Args {
    /// Levels, campaigns, scenarios, rulesets, content packs, heroes, parties or saves
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn run(args: &Args, chosen: &Chosen, out: &mut impl Write) -> Result<(), Failure> {
    let mut errors = Vec::new();
    for path in &args.files {
        match embedded::adventure_or_file(path).and_then(|source| lab::check_file(&source, &chosen.content)) {
            Ok(kind) => writeln!(out, "{}: a good {kind}", path.display())?,
            Err(error) => errors.push(error.to_string()),
        }
    }
    if errors.is_empty() { Ok(()) } else { Err(Failure::Message(errors.join("\n"))) }
}
