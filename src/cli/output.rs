//! Guards against a command overwriting a file by accident.

use std::io::Write;
use std::path::Path;

use crate::content::{FileError, was_read};
use crate::engine::events::Viewer;
use crate::engine::game::Game;
use crate::engine::text::log_lines;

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

/// Prints a game's whole log, as its DM would read it.
pub fn print_log(out: &mut impl Write, game: &Game) -> std::io::Result<()> {
    let mut log = Vec::new();
    for index in 0..game.journal().len() {
        let line = log_lines::line_or_step(game.world(), &game.journal()[..=index], Viewer::Dm);
        line.into_iter().for_each(|line| log_lines::append(&mut log, (index, line)));
    }
    log.iter().try_for_each(|(_, line)| writeln!(out, "{line}"))
}
