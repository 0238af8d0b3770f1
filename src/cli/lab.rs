//! `rushlight lab`

use super::subject_args::SubjectArgs;
use super::{Failure, GlobalChoices, window};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    bench: SubjectArgs,
    /// Plays the run of `sim` that has this seed, on the board
    #[arg(long, value_name = "SEED")]
    watch: Option<u64>,
    /// The tactics of that run: plain or sharp, or the party's and then the foes' [default: sharp, or a save's own]
    #[arg(long, value_name = "TACTICS", requires = "watch")]
    tactics: Option<crate::content::SideTactics>,
}

pub fn run(args: &Args, chosen: GlobalChoices) -> Result<(), Failure> {
    let (subject, rules, other) = args.bench.read(&chosen)?;
    let request = crate::lab::Request {
        subject,
        rules,
        other,
        watch: args.watch,
        tactics: args.tactics,
        is_named: args.bench.subject.is_some(),
    };
    window::open(chosen, window::Opening::Lab(request.into()))
}
