//! Crash reports. A panic writes a report and says where the report and the autosave are: at once in the
//! terminal, and in the window at the next start.

use std::path::PathBuf;
use std::sync::Once;

use bevy::prelude::App;

use crate::app::state::{FileErrors, files};
use crate::content::{FileError, write_atomically};
use crate::host::crash_trail::trail;
use crate::lab::Incident;

/// Returns the file that holds a crash report's path until the player has been told of it.
fn unread_report() -> PathBuf {
    files::path_for("reports", "untold", "txt")
}

pub fn plugin(app: &mut App) {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        // Bevy panics again on each thread that was waiting for the first.
        static FIRST: Once = Once::new();
        usual(panic);
        FIRST.call_once(|| report(panic.to_string()));
    }));
    if let Ok(path) = std::fs::read_to_string(unread_report()) {
        _ = std::fs::remove_file(unread_report());
        let words =
            "this is the report of the fault that stopped Rushlight last time. Continue opens the autosave.";
        app.world_mut().get_resource_or_init::<FileErrors>().error =
            Some(FileError::new(path.as_ref(), words));
    }
}

fn report(fault: String) {
    eprintln!("\nRushlight has stopped at a fault of its own.");
    files::latest().iter().for_each(|it| eprintln!("Continue opens the autosave: {}", it.display()));
    let (path, trail) = (files::free_path("reports", "report", "json"), trail());
    match Incident::new(fault, trail.commands.clone()).write(&path, trail.save.as_deref()) {
        Ok(()) => {
            eprintln!("`rushlight replay` plays the report: {}", path.display());
            _ = write_atomically(&unread_report(), path.to_string_lossy().as_bytes());
        }
        Err(error) => eprintln!("No report could be written: {error}"),
    }
}
