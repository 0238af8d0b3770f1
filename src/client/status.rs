//! Where a game has got to: its clock, its quest, its open question and its ending.

use serde::Serialize;

use super::Client;
use crate::engine::campaign::town;
use crate::engine::events::{GameEvent, Viewer};
use crate::engine::questions::ask::ScriptQuestions;
use crate::engine::questions::{AnswerKind, Prompt, Question, Respondent, RollReason};
use crate::engine::ruleset::HabitTopic;
use crate::engine::state::{Ending, PartyLocation, Seconds, WorldExt, campaign};
use crate::engine::text::prompts;
use crate::engine::view::habits;
use crate::lab::DelveSummary;

/// The facts about a game as a whole.
#[derive(Clone, Debug, Serialize)]
pub struct GameStatus {
    /// The name of the campaign, or else of the level.
    pub title: String,
    /// The goal in the players' words, until it is met.
    pub quest: Option<String>,
    /// Whether the level's goal has been met, whatever has happened since.
    pub is_goal_met: bool,
    /// Whether the game is played for a score, with no undoing and no saves but the autosave.
    pub has_one_life: bool,
    /// What to call the time between fights, such as "Exploration Turn 3".
    pub exploring: String,
    /// The time in the game's world, in words.
    pub time: String,
    pub is_campaign: bool,
    pub is_in_town: bool,
    /// Whether the map is a battlefield on a campaign's road.
    pub is_on_the_road: bool,
    /// Whether the party has done what it came to a campaign's map for, and has only to leave.
    pub is_done_here: bool,
    /// Whether nothing has happened yet.
    pub is_new: bool,
    pub is_over: bool,
}

/// The question that the game is waiting on.
#[derive(Clone, Debug, Serialize)]
pub struct QuestionView {
    pub seat: Respondent,
    pub sentence: String,
    pub answers: AnswerKind,
    /// For a d20 roll with real dice, whether it has advantage (1), disadvantage (-1) or neither.
    pub edge: Option<i32>,
}

/// How a game has ended.
#[derive(Clone, Debug, Serialize)]
pub struct EndingView {
    pub title: &'static str,
    pub story: String,
    /// The delve's figures, each after its name.
    pub figures: Vec<(&'static str, String)>,
}

impl Client<'_> {
    pub fn is_fighting(self) -> bool {
        self.world().fight().is_some()
    }

    /// Whether the party is between a campaign's dungeons, where the region's map takes the board's place.
    pub fn is_in_camp(self) -> bool {
        campaign::is_in_camp(self.world()) && !self.is_fighting()
    }

    pub fn status(self) -> GameStatus {
        let (world, progress) = (self.world(), self.world().progress());
        let (is_campaign, is_done_here) = (campaign::region(world).is_some(), campaign::is_done_here(world));
        let has_won = || self.game.journal().iter().any(|it| it.what == GameEvent::Ended(Ending::Victory));
        let is_goal_met = campaign::is_won_here(world)
            || progress.ending == Some(Ending::Victory)
            || (progress.endless && has_won());
        let (hours, minutes) = (progress.clock.0 / 3600, progress.clock.0 / 60 % 60);
        GameStatus {
            title: campaign::title(world).into(),
            quest: Some(world.level().quest.clone())
                .filter(|it| !it.is_empty() && !is_goal_met && crate::engine::dm::maps::has_goal(world)),
            is_goal_met,
            has_one_life: campaign::is_endless(world),
            exploring: if campaign::is_outdoors(world) {
                world.level().name.clone()
            } else if world.options().metered_exploring {
                format!("Exploration Turn {}", progress.exploration_turns_ended + 1)
            } else {
                "Exploring".into()
            },
            time: if is_campaign {
                // A campaign begins at eight in the morning.
                format!("Day {}, {:02}:{minutes:02}", (hours + 8) / 24 + 1, (hours + 8) % 24)
            } else {
                format!("{hours} h {minutes:02} min below")
            },
            is_campaign,
            is_in_town: self.is_in_camp() && town::is_here(world),
            is_on_the_road: campaign::of(world).location == PartyLocation::Road,
            is_done_here,
            is_new: progress.clock == Seconds(0) && !self.is_fighting(),
            is_over: progress.ending.is_some(),
        }
    }

    /// The names of the house rules in force.
    pub fn rule_names(self) -> Vec<&'static str> {
        self.game.rules().rules.iter().map(|rule| rule.name).collect()
    }

    pub fn has_question(self) -> bool {
        self.game.question().is_some()
    }

    /// The open question. One that is for the DM is shown only to the DM.
    pub fn question(self) -> Option<QuestionView> {
        let is_for_us = |it: &&Question| it.seat != Respondent::Dm || self.viewer == Viewer::Dm;
        self.game.question().filter(is_for_us).map(|it| self.question_view(it))
    }

    /// The questions that a script was asked during its latest step, with its answers as the suggested ones.
    pub fn script_questions(self) -> Vec<QuestionView> {
        let asked = self.world().get_resource::<ScriptQuestions>().filter(|_| self.viewer == Viewer::Dm);
        asked.into_iter().flat_map(|it| &it.0).map(|it| self.question_view(it)).collect()
    }

    fn question_view(self, question: &Question) -> QuestionView {
        QuestionView {
            seat: question.seat,
            sentence: prompts::sentence(self.world(), &question.prompt),
            answers: question.answers.clone(),
            edge: match question.prompt {
                Prompt::RealDice { reason: RollReason::D20 { edge, .. }, .. } => Some(edge),
                _ => None,
            },
        }
    }

    /// The offers that the people at the table can answer once and for all.
    pub fn habit_topics(self) -> Vec<HabitTopic> {
        habits::topics(self.world())
    }

    pub fn ending(self) -> Option<EndingView> {
        let world = self.world();
        let (title, story) = match world.progress().ending? {
            Ending::Victory => (
                "Victory",
                &**campaign::region(world).map_or(&world.level().ending, |it| &it.campaign.ending),
            ),
            Ending::Defeat => ("Defeat", "The last torch rolls across the floor, and goes out."),
            Ending::Retreat if campaign::is_endless(world) => {
                ("Retreat", "You turn round, and start counting the stairs.")
            }
            Ending::Retreat => ("Retreat", "You climb back to the daylight. The dungeon will keep."),
        };
        Some(EndingView {
            title,
            story: story.into(),

            figures: DelveSummary::of(self.game).highlights().collect(),
        })
    }
}
