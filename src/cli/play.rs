//! `rushlight play`

use std::path::PathBuf;
use std::sync::Arc;

use super::{Failure, GlobalChoices, warn_of_slips, window};
use crate::content::{HeroFile, Party, Source, embedded};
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
    /// A party file, whose heroes take the place of the level's own
    #[arg(long, value_name = "FILE")]
    party: Option<PathBuf>,
    /// A hero file. The heroes of all that are given take the place of the level's own, at its level
    #[arg(long, value_name = "FILE", conflicts_with = "party")]
    hero: Vec<PathBuf>,
    /// The level of the ready-made heroes, in place of the dungeon's own
    #[arg(long, value_name = "N", conflicts_with = "party")]
    party_level: Option<u8>,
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
    let party = args.party.map(|path| Party::read(&Source::read(&path)?, &chosen.content)).transpose()?;
    let game = if source.is_json() {
        if party.is_some() || args.party_level.is_some() || !args.hero.is_empty() || args.watch {
            return Err(Failure::Message("A save has its own party.".into()));
        }
        let mut game = lab::open_save(&source)?;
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
        let (mut opened, mut own) = (lab::read_adventure(&source, &chosen.content)?, Vec::new());
        for path in &args.hero {
            let file = Source::read(path)?;
            let build = HeroFile::read(&file, &opened.content)?.build;
            opened.content = opened.content.with_hero(&build).map_err(|fault| file.blame(fault))?;
            let sheet = opened.content.sheet(&build.id, args.party_level.or(Some(opened.level.party_level)));
            own.push(Arc::unwrap_or_clone(sheet.map_err(|fault| file.blame(fault))?));
        }
        let party = party.or((!own.is_empty()).then_some(Party(own)));
        let heroes = party.as_ref().map_or(opened.level.party.len(), |party| party.0.len());
        let start = GameSetup {
            rules: chosen.rules.clone().unwrap_or(opened.rules.clone()),
            level: args.party_level,
            seed: args.seed.unwrap_or_else(lab::fresh_seed),
            marching: (0..heroes)
                .map(|hero| (hero, if args.watch { Seat::Computer } else { Seat::Person }))
                .collect(),
            monsters: if args.dm { Seat::Person } else { Seat::Computer },
            dm: if args.dm { Dm::Asked } else { Dm::Absent },
            party: party.map(|party| party.0.into_iter().map(Into::into).collect()),
        };
        opened.start(start)?
    };
    window::open(chosen, window::Opening::Game(game.into(), args.table))
}
