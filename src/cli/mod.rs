//! The command line: one file per subcommand.

mod auto;
mod check;
mod content;
mod edit;
mod game_args;
mod generate;
mod import;
mod lab;
mod output;
mod party_args;
mod play;
mod replay;
mod rules;
mod run;
mod serve;
mod show;
mod sim;
mod soak;
mod subject_args;
mod window;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use clap::{CommandFactory, Parser, Subcommand};
use indicatif::{ProgressBar, ProgressStyle};

use crate::content::{Content, FileError, Source, embedded, home};
use crate::engine::ruleset::Ruleset;
use crate::rules::ChoiceError;

const NOTES: &str = "

The exit status is 1 for a bad file or a failed expectation, and 2 for bad usage.
RUSHLIGHT_HOME names a folder for saves, settings and your own rules, in place of the usual ones.";

/// Formats the examples at the end of a command's help. A test runs each line.
fn examples(lines: &[&str]) -> String {
    lines.iter().fold("Examples:".into(), |text, line| text + "\n  rushlight " + line)
}

/// A tactical dungeon crawl, compatible with 5e, in which every house rule is a switch.
///
/// With no command, opens the title screen.
#[derive(Parser)]
#[command(name = "rushlight", version, after_help = examples(&[
    "play long-winter",
    "play cellars --dm --table",
    "sim cellars --vs house --runs 20",
]) + NOTES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Action>,
    /// Presets, rule ids, -id to remove one, or rule and ruleset files, in place of a file's own rules:
    /// lynx,knockback,-flanking
    #[arg(long, global = true, value_name = "RULES", allow_hyphen_values = true)]
    rules: Option<String>,
    /// A content pack that adds or replaces monsters, spells, items and classes. May be given more than once
    #[arg(long, global = true, value_name = "FILE")]
    pack: Vec<PathBuf>,
}

/// The rules and content selected by the global `--rules` and `--pack` flags.
struct GlobalChoices {
    rules: Option<Ruleset>,
    content: Arc<Content>,
}

#[derive(Subcommand)]
enum Action {
    /// Starts a delve or a campaign, or opens a save, in the window
    #[command(after_help = examples(&["play cellars --rules lynx,knockback,-flanking", "play barrow --dm --table", "play mill --watch"]))]
    Play(play::Args),
    /// Hosts a game for phones and a TV, in their browsers, with no window
    #[command(after_help = examples(&["serve mill --json"]))]
    Serve(serve::Args),
    /// Lists the house rules
    #[command(after_help = examples(&["rules --rules lynx", "rules --rules house --html > handout.html"]))]
    Rules(rules::Args),
    /// Counts the classes, spells, monsters and items, and lists what is not played
    #[command(after_help = examples(&["content"]))]
    Content,
    /// Plays a scenario's script, with no window
    #[command(after_help = examples(&["run assets/demos/flanking.ron"]))]
    Run(run::Args),
    /// Lets the computer play the party through a level or a campaign, with no window
    #[command(after_help = examples(&["auto cellars --seed 7 --log"]))]
    Auto(auto::Args),
    /// Checks levels, campaigns, scenarios, rules, rulesets, content packs, heroes, parties and saves
    #[command(after_help = examples(&["check levels/mill.ron assets/demos/cleave.ron"]))]
    Check(check::Args),
    /// Prints a save's state, with no window
    #[command(after_help = examples(&["show tests/formats/v1/save.json --json"]))]
    Show(show::Args),
    /// Plays a fight or a level many times, and reports how it goes under one ruleset or several
    #[command(after_help = examples(&["sim crypt-ambush --vs knockback --runs 200", "sim crypt-ambush --rules lynx --rank=hero-deaths --runs 50"]))]
    Sim(sim::Args),
    /// Opens the Lab in the window
    #[command(after_help = examples(&["lab crypt-ambush --rules core --vs house"]))]
    Lab(lab::Args),
    /// Opens a level in the editor, in the window
    #[command(after_help = examples(&["edit cellars"]))]
    Edit(edit::Args),
    /// Writes a new dungeon
    #[command(after_help = examples(&["generate --seed 7 --theme crypt -o crypt.ron"]))]
    Generate(generate::Args),
    /// Converts a Universal VTT map or a picture into a level, or a monster list into a content pack
    #[command(after_help = examples(&["import tavern.dd2vtt -o tavern.ron"]))]
    Import(import::Args),
    /// Looks for faults, by playing many games under random rules with arbitrary commands
    #[command(after_help = examples(&["soak --fights 50 --delves 1"]))]
    Soak(soak::Args),
    /// Plays again the commands in the report of a crash
    #[command(after_help = examples(&["replay report.json"]))]
    Replay(replay::Args),
    /// Prints the script that completes these commands in a shell
    #[command(after_help = examples(&["completions bash > rushlight.bash"]))]
    Completions {
        /// The shell that is to read it
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

/// Why a command ends with exit status 1.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error("{}", .0.with_excerpt())]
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

/// Creates a progress bar on standard error, which shows only in a terminal.
fn progress(games: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {human_pos} of {human_len} runs, {eta} left");
    ProgressBar::new(games).with_style(style.unwrap_or(ProgressStyle::default_bar()))
}

/// Prints a warning for each mistake that `check` would reject but that leaves the file playable.
fn warn_of_slips(source: &Source, content: &Arc<Content>) {
    for slip in crate::lab::slips(source, content) {
        eprintln!("{}", FileError { cause: format!("warning: {}", slip.cause), ..slip }.with_excerpt());
    }
}

fn dispatch(cli: Cli) -> Result<(), Failure> {
    let content = embedded::content().with_files(&cli.pack, Path::new(""))?;
    crate::rules::files::set_home(home::home().join("rules"), content.clone());
    let rules = cli.rules.map(|list| crate::rules::choose(&[list], Path::new(""))).transpose()?;
    let chosen = GlobalChoices { rules, content };
    for pack in &cli.pack {
        warn_of_slips(&Source::read(pack)?, &chosen.content);
    }
    let out = &mut std::io::stdout();
    match cli.command {
        None => window::open(chosen, window::Opening::Title),
        Some(Action::Play(args)) => play::run(args, chosen),
        Some(Action::Serve(args)) => serve::run(&args, &chosen, out),
        Some(Action::Content) => content::run(&chosen.content, out),
        Some(Action::Rules(args)) => rules::run(&args, chosen.rules, out),
        Some(Action::Run(args)) => run::run(&args, chosen, out),
        Some(Action::Auto(args)) => auto::run(&args, chosen, out),
        Some(Action::Check(args)) => check::run(&args, &chosen, out),
        Some(Action::Show(args)) => show::run(&args, out),
        Some(Action::Sim(args)) => sim::run(args, chosen, out),
        Some(Action::Lab(args)) => lab::run(&args, chosen),
        Some(Action::Edit(args)) => edit::run(&args, chosen),
        Some(Action::Generate(args)) => generate::run(&args, &chosen, out),
        Some(Action::Import(args)) => import::run(&args, &chosen, out),
        Some(Action::Soak(args)) => soak::run(&args, &chosen, out),
        Some(Action::Replay(args)) => replay::run(&args, out),
        Some(Action::Completions { shell }) => {
            // The generator panics if a write fails, as one to a closed pipe does.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "rushlight", &mut script);
            Ok(out.write_all(&script)?)
        }
    }
}

/// Runs Rushlight with the process's arguments, as the `rushlight` binary does.
pub fn main() -> ExitCode {
    match dispatch(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        // The reader closed the pipe early, as `| head` does.
        Err(Failure::Output(error)) if error.kind() == std::io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(failure) => {
            eprintln!("{failure}");
            ExitCode::FAILURE
        }
    }
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::Cli;

    #[test]
    fn every_command_has_an_example_and_every_argument_its_help() {
        for command in Cli::command().get_subcommands() {
            assert!(command.get_about().is_some() && command.get_after_help().is_some(), "{command}");
            command
                .get_arguments()
                .for_each(|it| assert!(it.get_help().is_some(), "{command} {}", it.get_id()));
        }
    }
}
