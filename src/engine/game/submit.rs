//! [`Game`], which owns a world and takes the commands that change it.

use std::collections::VecDeque;
use std::sync::Arc;

use bevy::prelude::World;

use super::dispatch::check;
use super::{dispatch, settle};
use crate::engine::character::status;
use crate::engine::clauses::install;
use crate::engine::combat::{conditions, turns};
use crate::engine::commands::refusal::require;
use crate::engine::commands::{Amendment, Command, DmCommand, Refusal, Verdict};
use crate::engine::dice::{Amendments, DiceRng, amendments};
use crate::engine::dm;
use crate::engine::dungeon::tiles;
use crate::engine::events::{Journal, JournalEntry, Note, WriteJournal};
use crate::engine::hooks::{GearChanged, RulesChanging, RunHooks};
use crate::engine::movement::falling;
use crate::engine::questions::{AnswerLog, Answers, Question};
use crate::engine::ruleset::{InForce, RuleConditions, Ruleset};
use crate::engine::snapshot::Snapshot;
use crate::engine::state::{Id, Seats, WorldExt};

/// How many of the latest commands that rolled dice the DM can still amend.
const AMENDABLE: usize = 40;

/// A command with its answers and amendments. Run from the same state, it has the same result.
#[derive(Clone)]
pub struct CommandRecord {
    pub command: Command,
    pub answers: Answers,
    /// The DM's amendments, each with the index of its result among the command's journal entries.
    pub amendments: Vec<(usize, Amendment)>,
}

/// A command that has been run, to its end or to a question.
pub struct CommandRun {
    pub before: Snapshot,
    pub record: CommandRecord,
    /// The journal's length after the run.
    end: usize,
}

/// A game in play. It shares nothing with the window or with any other game.
pub struct Game {
    pub(in crate::engine) world: World,
    /// The command that is waiting for a person's answer, and its question.
    pub(in crate::engine) pending: Option<(CommandRun, Question)>,
    /// The commands whose results the DM can still change, the latest first.
    pub(in crate::engine) past: VecDeque<Arc<CommandRun>>,
}

impl Game {
    pub fn new(world: World) -> Game {
        Game { world, pending: None, past: VecDeque::new() }
    }

    /// Returns the game's world, for reading.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The seed of the game's dice.
    pub fn seed(&self) -> u64 {
        self.world.resource::<DiceRng>().seed
    }

    /// The rules in force.
    pub fn rules(&self) -> &Arc<Ruleset> {
        &self.world.resource::<InForce>().0
    }

    /// Returns the journal of everything that has happened, secrets included.
    pub fn journal(&self) -> &[JournalEntry] {
        &self.world.resource::<Journal>().entries
    }

    /// Returns the question that the game is waiting on, if any.
    pub fn question(&self) -> Option<&Question> {
        self.pending.as_ref().map(|(_, question)| question)
    }

    /// Returns the seats, which say who plays each creature.
    pub fn seats(&self) -> &Seats {
        self.world.resource()
    }

    /// Returns the command that wrote a journal entry, if it can still be run again.
    pub fn author(&self, entry: usize) -> Option<&CommandRun> {
        let mut runs = self.pending.iter().map(|it| &it.0).chain(self.past.iter().map(|run| &**run));
        runs.find(|run| (run.before.journal..run.end).contains(&entry))
    }

    fn check_rules(&self) -> Verdict {
        dispatch::check_rules(self.world.game_state())
    }

    /// Checks that a command is allowed now, changing nothing.
    pub fn check(&self, command: &Command) -> Verdict {
        self.check_rules()?;
        match (self.question(), command) {
            (_, &Command::Amend { entry, to }) => {
                self.author(entry).ok_or(Refusal::TooLate)?;
                amendments::check(&self.journal()[entry].what, to)
            }
            (Some(question), Command::Answer(answer)) => question.accepts(answer),
            (Some(_), _) => Err(Refusal::QuestionOpen),
            (None, Command::Dm(DmCommand::OnMap(map, deed))) => {
                check(&self.world, command)?;
                dm::commands::check(self.showing(*map).ok_or(Refusal::NoSuchMap)?.world(), deed)
            }
            (None, _) => check(&self.world, command),
        }
    }

    /// Carries out a command, up to its end or its first question for a person. A refused command changes
    /// nothing.
    pub fn submit(&mut self, command: &Command) -> Verdict {
        // With no person to answer or amend, the command never runs again, so no snapshot is needed.
        if self.pending.is_none() && self.past.is_empty() && !self.seats().has_people() {
            return dispatch::attempt(&mut self.world, command).and_then(|()| self.check_rules());
        }
        self.check(command)?;
        let (before, record) = match (&self.pending, command) {
            (_, &Command::Amend { entry, to }) => {
                let run = self.author(entry).ok_or(Refusal::TooLate)?;
                let (mut record, place) = (run.record.clone(), entry - run.before.journal);
                record.amendments.retain(|earlier| earlier.0 < place);
                record.amendments.push((place, to));
                (run.before.clone(), record)
            }
            (Some((run, question)), Command::Answer(answer)) => {
                let mut record = run.record.clone();
                record.answers.push((question.prompt.clone(), answer.clone()));
                (run.before.clone(), record)
            }
            _ => {
                return self.run(CommandRecord {
                    command: command.clone(),
                    answers: Vec::new(),
                    amendments: Vec::new(),
                });
            }
        };
        self.past.retain(|run| run.end <= before.journal);
        before.restore(&mut self.world);
        self.run(record)
    }

    /// Runs a command to its end. If it meets a question with no answer, the world is restored to that point,
    /// and the whole command runs again once the answer is given. So rules are straight-line code that never
    /// has to suspend.
    pub fn run(&mut self, record: CommandRecord) -> Verdict {
        let (before, start) =
            (self.seats().has_people().then(|| Snapshot::of(&self.world)), self.journal().len());
        self.world.resource_mut::<AnswerLog>().begin(record.answers);
        self.world.resource_mut::<Amendments>().0 =
            record.amendments.iter().map(|&(place, to)| (start.saturating_add(place), to)).collect();
        let verdict = dispatch::execute(&mut self.world, &record.command).and(self.check_rules());
        if verdict.is_ok() {
            tiles::run_postponed_events(&mut self.world);
        }
        self.world.resource_mut::<Amendments>().0.clear();
        let (answers, unanswered) = self.world.resource_mut::<AnswerLog>().finish();
        self.pending = None;
        let Some(before) = before else { return verdict };

        unanswered.iter().for_each(|(_, moment)| moment.restore(&mut self.world));
        let run =
            CommandRun { before, record: CommandRecord { answers, ..record }, end: self.journal().len() };
        let has_results =
            || self.journal()[start..].iter().any(|entry| amendments::figure(&entry.what).is_some());
        if let Some((question, _)) = unanswered {
            self.pending = Some((run, question));
        } else if self.seats().has_dm() && has_results() {
            self.past.push_front(run.into());
            self.past.truncate(AMENDABLE);
        }
        verdict
    }

    /// Switches rules in the middle of a game.
    pub fn set_rules(&mut self, ruleset: Ruleset) -> Verdict {
        require(self.pending.is_none(), Refusal::QuestionOpen)?;
        let ruleset = Arc::new(ruleset);
        self.world.announce(RulesChanging(ruleset.clone()));
        for (rule, id) in self.world.resource::<RuleConditions>().0.clone() {
            conditions::expire(&mut self.world, |active| active.id == id && !ruleset.has(rule));
        }
        let refilled_by_round = self.world.options().refill_by_round;
        install(&mut self.world, ruleset);
        if self.world.options().refill_by_round && !refilled_by_round {
            turns::refill_those_yet_to_act(&mut self.world);
        }
        for who in self.world.creatures().map(|it| it.id).collect::<Vec<_>>() {
            status::refresh(&mut self.world, who);
        }
        self.world.narrate(Note::RulesChanged);
        let everyone: Vec<Id> = self.world.present().map(|creature| creature.id).collect();
        everyone.into_iter().for_each(|id| falling::come_to_rest(&mut self.world, id));
        self.world.heroes().into_iter().for_each(|who| _ = self.world.announce(GearChanged(who)));
        settle::settle(&mut self.world);
        Ok(())
    }

    /// Queues an option for a script to choose, the next time that a question offers it.
    pub fn choose_ahead(&mut self, option: String) {
        self.world.resource_mut::<AnswerLog>().scripted_choices.push(option);
    }

    /// Returns the queued options that no question has offered yet.
    pub fn choices_left(&self) -> &[String] {
        &self.world.resource::<AnswerLog>().scripted_choices
    }
}
