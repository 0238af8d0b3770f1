//! The computer standing in for a person who is not there: a hero's player, or the DM.

use super::Host;
use crate::engine::commands::{Command, DmCommand, Verdict};
use crate::engine::events::Viewer;
use crate::engine::questions::{Question, Respondent};
use crate::engine::state::{Dm, Id, Roller, Seat, Seats};

impl Host {
    /// As [`hand_over`](Host::hand_over). If a question is open, the computer answers it first.
    pub fn hand_over_at_once(&mut self, who: Id, to: Seat) -> Verdict {
        let is_asked = |it: &&Question| to == Seat::Computer && it.seat == Respondent::Player(who);
        while let Some(answer) = self.game().question().filter(is_asked).map(Question::suggested) {
            self.submit_now(&Command::Answer(answer), None)?;
        }
        self.hand_over(who, to)
    }

    /// Whether the game waits for a DM or a monsters' player, as one that was saved at a table may.
    pub fn needs_a_dm(&self) -> bool {
        let is_ours = |who| self.client_for(Viewer::Party).master_of(who).is_some();
        match self.game().question().map(|it| it.seat) {
            Some(Respondent::Player(who)) => !is_ours(who),
            Some(seat) => seat == Respondent::Dm,
            None => {
                self.game().check(&self.without_a_dm()).is_ok()
                    && self.without_a_dm() != Command::Dm(DmCommand::Seats(self.game().seats().clone()))
            }
        }
    }

    /// Returns the command that gives the monsters and every ruling to the computer, and has it roll all but the heroes' dice.
    fn without_a_dm(&self) -> Command {
        let mut seats = Seats { dm: Dm::Absent, foes: Seat::Computer, ..self.game().seats().clone() };
        seats.exceptions.retain(|&who, _| self.client_for(Viewer::Party).master_of(who).is_some());
        seats.real_dice.retain(|it| *it == Roller::Heroes);
        Command::Dm(DmCommand::Seats(seats))
    }

    /// Has the computer stand in for the DM, if the game [needs one](Host::needs_a_dm).
    pub fn do_without_a_dm(&mut self) {
        if self.needs_a_dm() {
            self.submit(
                &self
                    .game()
                    .question()
                    .map_or_else(|| self.without_a_dm(), |it| Command::Answer(it.suggested())),
            );
        }
    }
}
