//! Running the release binary, and reading its peak memory.

#![allow(dead_code, reason = "each benchmark reads only some of the figures")]

use std::process::Command;
use std::time::{Duration, Instant};

/// The time, peak memory and output of one command.
pub struct Ran {
    pub took: Duration,
    /// The peak resident memory, which is known only on Linux.
    pub peak_kilobytes: Option<u64>,
    pub out: Vec<u8>,
}

fn peak_kilobytes(process: u32) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.split_whitespace().next()?.parse().ok()
}

/// Runs a `rushlight` command, and samples its peak memory at the interval `every`.
pub fn rushlight(args: &[&str], every: Duration) -> Ran {
    let (start, mut peak) = (Instant::now(), None);
    // A pipe would fill up, and stop the command.
    let out = tempfile::NamedTempFile::new().unwrap();
    let mut child = Command::new(env!("CARGO_BIN_EXE_rushlight"))
        .args(args)
        .stdout(out.reopen().unwrap())
        .spawn()
        .unwrap();
    while child.try_wait().unwrap().is_none() {
        peak = peak.max(peak_kilobytes(child.id()));
        std::thread::sleep(every);
    }
    Ran { took: start.elapsed(), peak_kilobytes: peak, out: std::fs::read(&out).unwrap() }
}
