//! The arguments that `play` and `serve` share: which game people play.

use std::path::PathBuf;

use super::party_args::PartyArgs;
use super::{Failure, GlobalChoices, warn_of_slips};
use crate::content::{Source, embedded};
use crate::engine::commands::{Command, DmCommand, Refusal};
use crate::engine::dungeon::GameSetup;
use crate::engine::game::Game;
use crate::engine::state::{Dm, Seat, Seats};
use crate::lab;

#[derive(clap::Args)]
pub struct GameArgs {
    /// A level or campaign file, the name of one that comes with the game, or a save
    level: PathBuf,
    /// The same seed and the same choices give the same delve [default: a new one each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    party: PartyArgs,
}

impl GameArgs {
    /// Returns the game, and whether it is from a save. The computer plays the heroes of one that `is_watched`.
    pub fn open(
        &self,
        chosen: &GlobalChoices,
        has_dm: bool,
        is_watched: bool,
    ) -> Result<(Game, bool), Failure> {
        let source = embedded::adventure_or_file(&self.level)?;
        warn_of_slips(&source, &chosen.content);
        match source.is_json() {
            true if self.party.is_given() || is_watched => {
                Err(Failure::Message("A save has its own party and difficulty.".into()))
            }
            true => Ok((self.continued(&source, chosen, has_dm)?, true)),
            false => Ok((self.started(&source, chosen, has_dm, is_watched)?, false)),
        }
    }

    fn continued(&self, save: &Source, chosen: &GlobalChoices, has_dm: bool) -> Result<Game, Failure> {
        let mut game = lab::open_save(save)?;
        self.party.tactics.into_iter().for_each(|it| game.set_tactics(it));
        let refused = |flag: &str, why: Refusal| Failure::Message(format!("{flag}: {why}"));
        chosen
            .rules
            .clone()
            .map_or(Ok(()), |rules| game.set_rules(rules))
            .map_err(|why| refused("--rules", why))?;
        if has_dm && !game.seats().has_dm() {
            let seats = Seats { dm: Dm::Asked, foes: Seat::Person, ..game.seats().clone() };
            game.submit(&Command::Dm(DmCommand::Seats(seats))).map_err(|why| refused("--dm", why))?;
        }
        Ok(game)
    }

    fn started(
        &self,
        source: &Source,
        chosen: &GlobalChoices,
        has_dm: bool,
        is_watched: bool,
    ) -> Result<Game, Failure> {
        let mut opened = lab::read_adventure(source, &chosen.content)?;
        let with_party = self.party.setup(&mut opened)?;
        let heroes = with_party.party.as_ref().map_or(opened.level.party.len(), Vec::len);
        Ok(opened.start(GameSetup {
            rules: chosen.rules.clone().unwrap_or(opened.rules.clone()),
            seed: self.seed.unwrap_or_else(lab::fresh_seed),
            marching: (0..heroes)
                .map(|hero| (hero, if is_watched { Seat::Computer } else { Seat::Person }))
                .collect(),
            monsters: if has_dm { Seat::Person } else { Seat::Computer },
            dm: if has_dm { Dm::Asked } else { Dm::Absent },
            ..with_party
        })?)
    }
}
