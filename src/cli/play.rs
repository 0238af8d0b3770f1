//! `rushlight play`

use std::path::PathBuf;

use super::party_args::PartyArgs;
use super::{Failure, GlobalChoices, warn_of_slips, window};
use crate::content::embedded;
use crate::engine::commands::{Command, DmCommand, Refusal};
use crate::engine::dungeon::GameSetup;
use crate::engine::state::{Dm, Seat, Seats};
use crate::lab;

#[derive(clap::Args)]
pub struct Args {
    /// A level or campaign file, the name of one that comes with the game, or a save
    level: PathBuf,
    /// The same seed and the same choices give the same delve [default: a new one each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    party: PartyArgs,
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
    let source = embedded::adventure_or_file(&args.level)?;
    warn_of_slips(&source, &chosen.content);
    let game = if source.is_json() {
        if args.party.is_given() || args.watch {
            return Err(Failure::Message("A save has its own party and difficulty.".into()));
        }
        let mut game = lab::open_save(&source)?;
        args.party.tactics.into_iter().for_each(|it| game.set_tactics(it));
        let refused = |flag: &str, why: Refusal| Failure::Message(format!("{flag}: {why}"));
        chosen
            .rules
            .clone()
            .map_or(Ok(()), |rules| game.set_rules(rules))
            .map_err(|why| refused("--rules", why))?;
        if args.dm && !game.seats().has_dm() {
            let seats = Seats { dm: Dm::Asked, foes: Seat::Person, ..game.seats().clone() };
            game.submit(&Command::Dm(DmCommand::Seats(seats))).map_err(|why| refused("--dm", why))?;
        }
        game
    } else {
        let mut opened = lab::read_adventure(&source, &chosen.content)?;
        let with_party = args.party.setup(&mut opened)?;
        let heroes = with_party.party.as_ref().map_or(opened.level.party.len(), Vec::len);
        let start = GameSetup {
            rules: chosen.rules.clone().unwrap_or(opened.rules.clone()),
            seed: args.seed.unwrap_or_else(lab::fresh_seed),
            marching: (0..heroes)
                .map(|hero| (hero, if args.watch { Seat::Computer } else { Seat::Person }))
                .collect(),
            monsters: if args.dm { Seat::Person } else { Seat::Computer },
            dm: if args.dm { Dm::Asked } else { Dm::Absent },
            ..with_party
        };
        opened.start(start)?
    };
    window::open(chosen, window::Opening::Game(game.into(), args.table))
}
