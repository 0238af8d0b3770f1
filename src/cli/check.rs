//! `rushlight check`

use std::io::Write;
use std::path::{Path, PathBuf};

use super::{Failure, GlobalChoices};
use crate::content::{FileError, embedded};
use crate::lab;

#[derive(clap::Args)]
pub struct Args {
    /// Levels, campaigns, scenarios, rulesets, content packs, heroes, parties or saves
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

/// The most problems that are listed for one level.
const MOST_LISTED: usize = 20;

/// Checks a file, and returns its kind or its errors. Problems that are not fatal are only printed as
/// warnings.
fn check(path: &Path, chosen: &GlobalChoices) -> Result<&'static str, Vec<FileError>> {
    let source = embedded::adventure_or_file(path).map_err(|error| vec![error])?;
    let mut errors = lab::slips(&source, &chosen.content);
    errors.truncate(MOST_LISTED);
    if source.kind() != "level" {
        let kind = lab::check_file(&source, &chosen.content).map_err(|error| vec![error])?;
        return if errors.is_empty() { Ok(kind) } else { Err(errors) };
    }
    for problem in
        lab::problems_in(&source, &chosen.content).map_err(|error| vec![error])?.into_iter().take(MOST_LISTED)
    {
        let error = source.blame(problem.fault);
        if problem.is_fatal {
            errors.push(error);
        } else {
            eprintln!("{}", FileError { cause: format!("warning: {}", error.cause), ..error }.with_excerpt());
        }
    }
    if errors.is_empty() { Ok("level") } else { Err(errors) }
}

pub fn run(args: &Args, chosen: &GlobalChoices, out: &mut impl Write) -> Result<(), Failure> {
    let mut errors = Vec::new();
    for path in &args.files {
        match check(path, chosen) {
            Ok(kind) => writeln!(out, "{}: a good {kind}", path.display())?,
            Err(own) => errors.extend(own.iter().map(FileError::with_excerpt)),
        }
    }
    if errors.is_empty() { Ok(()) } else { Err(Failure::Message(errors.join("\n"))) }
}
