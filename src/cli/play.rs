//! `rushlight play`

use std::net::SocketAddr;

use super::game_args::GameArgs;
use super::{Failure, GlobalChoices, window};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Invites players' phones at once, at this address. Port 0 picks a free one
    #[arg(long, value_name = "ADDRESS:PORT")]
    listen: Option<SocketAddr>,
    /// Takes the DM's seat: see everything, play the monsters, and overrule anything
    #[arg(long)]
    dm: bool,
    /// Also opens the players' window, which shows only what the party knows
    #[arg(long)]
    table: bool,
    /// The computer plays the heroes too, while you watch
    #[arg(long, conflicts_with = "dm")]
    watch: bool,
}

pub fn run(args: Args, chosen: GlobalChoices) -> Result<(), Failure> {
    let (game, _) = args.game.open(&chosen, args.dm, args.watch)?;
    window::open(chosen, window::Opening::Game(game.into(), args.table, args.listen))
}
