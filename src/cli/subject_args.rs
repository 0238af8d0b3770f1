//! The arguments that `sim` and `lab` share: what is played, by whom, and against which other rules.

use std::path::{Path, PathBuf};

use super::{Failure, GlobalChoices, warn_of_slips};
use crate::content::{Rest, Source, embedded};
use crate::engine::ruleset::Ruleset;
use crate::lab::{Day, MOST_FIGHTS, Subject};

#[derive(clap::Args)]
pub struct SubjectArgs {
    /// A scenario, a level or a save, or the name of a dungeon or a fight that comes with the game
    #[arg(value_name = "SCENARIO_OR_LEVEL")]
    pub subject: Option<PathBuf>,
    /// A second ruleset, played with the same luck and compared with the first. A list that starts with -id
    /// changes the first: --vs -flanking
    #[arg(long, value_name = "RULES", allow_hyphen_values = true)]
    vs: Option<String>,
    /// A party file, whose heroes take the place of the fight's or the level's own. A save's come to a fight as they are
    #[arg(long, value_name = "FILE")]
    party: Option<PathBuf>,
    /// How many times in a row a scenario is fought, against fresh foes
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=i64::from(MOST_FIGHTS)))]
    fights: u8,
    /// The rest between fights in a row
    #[arg(long, value_name = "REST", default_value = "short", ignore_case = true)]
    rest: RestBetween,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum RestBetween {
    None,
    Short,
    Long,
}

impl SubjectArgs {
    /// Returns the subject, its rules, and any `--vs` ruleset. The subject defaults to the Lab's first fight.
    pub fn read(&self, chosen: &GlobalChoices) -> Result<(Subject, Ruleset, Option<Ruleset>), Failure> {
        let source =
            embedded::subject_or_file(self.subject.as_deref().unwrap_or(Path::new(embedded::FIGHTS[0])))?;
        let (mut subject, rules) = Subject::read(&source, &chosen.content, chosen.rules.clone())?;
        warn_of_slips(&source, &chosen.content);
        if let Some(path) = &self.party {
            subject = subject.with_party_of(&Source::read(path)?, &chosen.content)?;
        }
        let rest = match self.rest {
            RestBetween::None => None,
            RestBetween::Short => Some(Rest::Short),
            RestBetween::Long => Some(Rest::Long),
        };
        let subject = subject
            .with_day(Day { fights: self.fights, rest })
            .map_err(|why| Failure::Message(format!("--fights: {why}")))?;
        let other = self.vs.as_ref().map(|list| crate::rules::choose_against(&rules, list));
        Ok((subject, rules, other.transpose().map_err(|error| Failure::Message(format!("--vs: {error}")))?))
    }
}
