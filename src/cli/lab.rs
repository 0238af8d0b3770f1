//! `rushlight lab`

use super::subject_args::Bench;
use super::{Chosen, Failure, window};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    bench: Bench,
    /// Plays the run of `sim` that has this seed, on the board
    #[arg(long, value_name = "SEED")]
    watch: Option<u64>,
}

pub fn run(args: &Args, chosen: Chosen) -> Result<(), Failure> {
    let (subject, rules, other) = args.bench.read(&chosen)?;
    let request = crate::lab::Request {
        subject,
        rules,
        other,
        watch: args.watch,
        is_named: args.bench.subject.is_some(),
    };
    window::open(chosen, window::Opening::Lab(request.into()))
}
