//! Guards against a command overwriting a file by accident.

use std::path::Path;

use crate::content::{FileError, was_read};

/// The flag of every command that writes a file.
#[derive(clap::Args, Clone, Copy)]
pub struct Overwrite {
    /// Writes over a file that is already there
    #[arg(long)]
    force: bool,
}

impl Overwrite {
    /// Refuses to overwrite a file without `--force`, or an input file at all. Call this after reading the
    /// inputs.
    pub fn allow(self, output: &Path) -> Result<(), FileError> {
        let cause = match output.is_file() {
            true if was_read(output) => "this command reads that file, so it will not write over it",
            true if !self.force => "that file is already there; give --force to write over it",
            _ => return Ok(()),
        };
        Err(FileError::new(output, cause))
    }
}
