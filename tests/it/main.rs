//! Tests of the `rushlight` binary, as its users run it. The tests share one binary, since each test binary
//! links Bevy.
//!
//! Tests marked `#[ignore]` are slow or need Xvfb; `.ci/run` runs them.

mod campaigns;
mod command_line;
mod delves;
mod docs;
mod dungeons;
mod error_lines;
mod formats;
mod import_formats;
mod imports;
mod layers;
#[cfg(target_os = "linux")]
mod limits;
mod own_files;
mod packs;
mod rule_files;
mod scenarios;
mod serve;
mod served;
mod sim;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

/// The exit status and output of a command.
#[derive(Debug)]
struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl Ran {
    /// Asserts exit status 0, and returns the standard output.
    #[track_caller]
    fn succeeded(self) -> String {
        assert_eq!(self.status, 0, "{self:#?}");
        self.out
    }

    #[track_caller]
    fn json(self) -> Value {
        serde_json::from_str(&self.succeeded()).unwrap()
    }

    /// Asserts exit status 1, and a message that holds each of these parts.
    #[track_caller]
    fn failed_with(self, parts: &[&str]) {
        assert_eq!(self.status, 1, "{self:#?}");
        parts.iter().for_each(|part| assert!(self.err.contains(part), "no {part:?} in {self:#?}"));
    }
}

/// Runs the binary in the package's folder, with no display.
fn rushlight(args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Ran {
    ran(Command::new(env!("CARGO_BIN_EXE_rushlight")).args(args))
}

fn ran(command: &mut Command) -> Ran {
    let output = command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Ran { status: output.status.code().unwrap_or(-1), out: text(&output.stdout), err: text(&output.stderr) }
}

/// Returns the paths in a folder, sorted by name.
fn listed(folder: impl AsRef<Path>) -> Vec<String> {
    let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> = entries.map(|path| path.to_string_lossy().into_owned()).collect();
    paths.sort();
    paths
}

/// A temporary folder that lasts as long as a test.
struct Scratch(TempDir);

impl Scratch {
    fn new() -> Scratch {
        Scratch(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Writes a file, and returns its path.
    fn file(&self, name: &str, contents: impl AsRef<[u8]>) -> String {
        std::fs::write(self.path(name), contents).unwrap();
        self.path(name).to_string_lossy().into_owned()
    }
}
