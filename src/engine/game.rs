//! A game: a world of its own, and the one way into it.

use std::sync::Arc;

use bevy::prelude::World;

use super::ask::{Asking, Question, Seats};
use super::journal::{Entry, Journal, Record};
use super::rule::{InForce, install};
use super::*;

/// A command that is waiting for a person.
#[derive(Clone)]
pub(super) struct Pending {
    pub before: Snapshot,
    pub command: Command,
    pub answers: Vec<usize>,
    question: Question,
}

/// One game. It shares nothing with the window or with any other game.
pub struct Game {
    pub(super) world: World,
    pub(super) pending: Option<Pending>,
}

impl Game {
    /// The game's world, to read.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The rules in force.
    pub fn rules(&self) -> &Arc<Ruleset> {
        &self.world.resource::<InForce>().0
    }

    /// Everything that has happened, secrets included.
    pub fn journal(&self) -> &[Entry] {
        &self.world.resource::<Journal>().0
    }

    /// The question that the game is waiting on.
    pub fn question(&self) -> Option<&Question> {
        self.pending.as_ref().map(|pending| &pending.question)
    }

    /// Who plays whom.
    pub fn seats(&self) -> &Seats {
        self.world.resource()
    }

    /// Whether a command is allowed now. Changes nothing.
    pub fn check(&self, command: &Command) -> Verdict {
        match (self.question(), command) {
            (Some(question), Command::Answer(option)) => {
                require(*option < question.options.len(), Refusal::NoSuchAnswer)
            }
            (Some(_), _) => Err(Refusal::QuestionOpen),
            (None, _) => check(&self.world, command),
        }
    }

    /// Carries out a command, as far as it goes without asking a person. A refused one changes
    /// nothing.
    pub fn submit(&mut self, command: &Command) -> Verdict {
        self.check(command)?;
        match (self.pending.take(), command) {
            (Some(mut pending), Command::Answer(option)) => {
                pending.before.restore(&mut self.world);
                pending.answers.push(*option);
                self.run(&pending.command, pending.answers)
            }
            _ => self.run(command, Vec::new()),
        }
    }

    /// Runs a command to its end. If it met a question that `answers` does not cover, the world goes
    /// back to that moment, and the whole command runs again once the answer is there. So rules are
    /// straight-line code that never has to suspend.
    pub(super) fn run(&mut self, command: &Command, answers: Vec<usize>) -> Verdict {
        let before = self.seats().has_people().then(|| Snapshot::of(&self.world));
        self.world.resource_mut::<Asking>().begin(&answers);
        let verdict = dispatch::execute(&mut self.world, command);
        let unanswered = self.world.resource_mut::<Asking>().finish();
        if let Some((before, (question, moment))) = before.zip(unanswered) {
            moment.restore(&mut self.world);
            self.pending = Some(Pending { before, command: command.clone(), answers, question });
        }
        verdict
    }

    /// A point to come back to. While a question is open, that is just before its command.
    pub fn snapshot(&self) -> Snapshot {
        self.pending.as_ref().map_or_else(|| Snapshot::of(&self.world), |pending| pending.before.clone())
    }

    /// Goes back to an earlier point of this game.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.pending = None;
        snapshot.restore(&mut self.world);
    }

    /// Switches rules in the middle of a game.
    pub fn set_rules(&mut self, ruleset: Ruleset) -> Verdict {
        require(self.pending.is_none(), Refusal::QuestionOpen)?;
        let ruleset = Arc::new(ruleset);
        self.world.announce(points::RulesChanging(ruleset.clone()));
        let refilled_by_round = self.world.conventions().refill_by_round;
        install(&mut self.world, ruleset);
        if self.world.conventions().refill_by_round && !refilled_by_round {
            turns::refill_those_yet_to_act(&mut self.world);
        }
        self.world.narrate("The rules have changed.");
        let everyone: Vec<Id> = self.world.present().map(|creature| creature.id).collect();
        everyone.into_iter().for_each(|id| falling::check_support(&mut self.world, id));
        encounter::settle(&mut self.world);
        Ok(())
    }

    /// Has a script take an option, the next time that a question offers it.
    pub fn choose_ahead(&mut self, option: String) {
        self.world.resource_mut::<Asking>().wishes.push(option);
    }
}
