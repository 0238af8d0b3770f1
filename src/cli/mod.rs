//! The command line: one file per subcommand.

mod auto;
mod bench;
mod check;
mod edit;
mod generate;
mod import;
mod lab;
mod play;
mod rules;
mod run;
mod sim;
mod window;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use clap::{Parser, Subcommand};

use crate::content::{Content, FileError, embedded};
use crate::engine::Ruleset;
use crate::rules::ChoiceError;

/// A tactical dungeon crawl, compatible with 5e, in which every house rule is a switch.
///
/// With no command, opens the title screen.
#[derive(Parser)]
#[command(name = "rushlight", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Action>,
    /// Presets, rule ids, -id to remove one, or ruleset files, in place of a file's own rules:
    /// lynx,knockback,-flanking
    #[arg(long, global = true, value_name = "RULES", allow_hyphen_values = true)]
    rules: Option<String>,
    /// A content pack that adds or replaces monsters, spells, items and classes. May be given more than once
    #[arg(long, global = true, value_name = "FILE")]
    pack: Vec<PathBuf>,
}

/// What the flags that every command takes have chosen.
struct Chosen {
    rules: Option<Ruleset>,
    content: Arc<Content>,
}

#[derive(Subcommand)]
enum Action {
    /// Starts a delve or a campaign, or opens a save, in the window
    Play(play::Args),
    /// Lists the house rules
    Rules(rules::Args),
    /// Plays a scenario's script, with no window
    Run(run::Args),
    /// Lets the computer play the party through a level or a campaign, with no window
    Auto(auto::Args),
    /// Checks levels, campaigns, scenarios, rulesets, content packs, heroes, parties and saves
    Check(check::Args),
    /// Plays a fight or a level many times, and reports how it goes under one ruleset or several
    Sim(sim::Args),
    /// Opens the Lab in the window
    Lab(lab::Args),
    /// Opens a level in the editor, in the window
    Edit(edit::Args),
    /// Writes a new dungeon
    Generate(generate::Args),
    /// Converts a Universal VTT map or a picture into a level, or a monster list into a content pack
    Import(import::Args),
}

/// Why a command ends with exit status 1.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("--rules: {0}")]
    Rules(#[from] ChoiceError),
    #[error(transparent)]
    Sim(#[from] crate::lab::sim::SimError),
    #[error("{0}")]
    Message(String),
    #[error(transparent)]
    Output(#[from] std::io::Error),
}

fn print_json(out: &mut impl Write, value: &impl serde::Serialize) -> std::io::Result<()> {
    serde_json::to_writer_pretty(&mut *out, value)?;
    writeln!(out)
}

fn dispatch(cli: Cli) -> Result<(), Failure> {
    let rules = cli.rules.map(|list| crate::rules::choose(&[list], Path::new(""))).transpose()?;
    let chosen = Chosen { rules, content: embedded::content()?.with_files(&cli.pack, Path::new(""))? };
    let out = &mut std::io::stdout();
    match cli.command {
        None => window::open(chosen, window::Opening::Title),
        Some(Action::Play(args)) => play::run(args, chosen),
        Some(Action::Rules(args)) => rules::run(&args, chosen.rules, out),
        Some(Action::Run(args)) => run::run(&args, chosen, out),
        Some(Action::Auto(args)) => auto::run(&args, chosen, out),
        Some(Action::Check(args)) => check::run(&args, &chosen, out),
        Some(Action::Sim(args)) => sim::run(args, chosen, out),
        Some(Action::Lab(args)) => lab::run(&args, chosen),
        Some(Action::Edit(args)) => edit::run(&args, chosen),
        Some(Action::Generate(args)) => generate::run(&args, &chosen, out),
        Some(Action::Import(args)) => import::run(&args, &chosen, out),
    }
}

/// Runs Rushlight with the process's arguments, as the `rushlight` binary does.
pub fn main() -> ExitCode {
    match dispatch(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        // The reader has all that it wants, as with `| head`.
        Err(Failure::Output(error)) if error.kind() == std::io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(failure) => {
            eprintln!("{failure}");
            ExitCode::FAILURE
        }
    }
}
