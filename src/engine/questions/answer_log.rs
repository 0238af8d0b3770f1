//! The answers given during the running command, which let it be rerun to the same point.

use bevy::prelude::{Resource, World};

use super::option::ChoiceOption;
use super::prompt::Prompt;
use super::question::Question;
use crate::content::same_name;
use crate::engine::commands::Answer;
use crate::engine::snapshot::Snapshot;

/// Answers, each with the prompt of its question.
pub type Answers = Vec<(Prompt, Answer)>;

/// The answers given during the running command.
#[derive(Resource, Default)]
pub struct AnswerLog {
    /// The answers not yet used, or `None` while no command is running and there is nothing to rerun.
    unused: Option<Answers>,
    used: Answers,
    unanswered: Option<(Question, Snapshot)>,
    pub scripted_choices: Vec<String>,
    /// Every option that a script has been offered, for reporting a misspelt choice.
    offered: Vec<String>,
}

impl AnswerLog {
    pub fn begin(&mut self, answers: Answers) {
        self.unused = Some(answers);
    }

    /// Whether a command is running, so that a person can be asked a question.
    pub fn can_ask(&self) -> bool {
        self.unused.is_some()
    }

    /// Ends the command. Returns the answers that were used, and the first unanswered question.
    pub fn finish(&mut self) -> (Answers, Option<(Question, Snapshot)>) {
        self.unused = None;
        (std::mem::take(&mut self.used), self.unanswered.take())
    }
}

/// Returns a person's answer. If there is none yet, everything after this point is undone when the command
/// ends.
pub fn answer_to(world: &mut World, question: Question) -> Option<Answer> {
    let asking = world.resource_mut::<AnswerLog>().into_inner();
    let unused = asking.unused.as_mut().filter(|_| asking.unanswered.is_none())?;
    // Match by prompt: after the DM changes a result, a rerun command may ask different questions.
    let fits =
        |(prompt, answer): &(Prompt, Answer)| *prompt == question.prompt && question.accepts(answer).is_ok();
    let Some((prompt, answer)) = unused.iter().position(fits).map(|index| unused.remove(index)) else {
        let moment = Snapshot::of(world);
        world.resource_mut::<AnswerLog>().unanswered = Some((question, moment));
        return None;
    };
    asking.used.push((prompt, answer.clone()));
    Some(answer)
}

/// Takes the next answer to a prompt for real dice, if it changes the roll and does not yet give its faces.
pub fn take_change(world: &mut World, prompt: impl FnOnce() -> Prompt) -> Option<Answer> {
    let AnswerLog { unused, used, .. } = world.resource_mut::<AnswerLog>().into_inner();
    let unused = unused.as_mut().filter(|it| !it.is_empty())?;
    let prompt = prompt();
    let place = unused
        .iter()
        .position(|it| it.0 == prompt)
        .filter(|&it| matches!(unused[it].1, Answer::Edge(_) | Answer::MoreDice(..)))?;
    Some(used.push_mut(unused.remove(place)).1.clone())
}

/// Consumes a script's advance choice that matches one of these options, and returns the option's index.
pub fn scripted_choice(world: &mut World, options: &[ChoiceOption]) -> Option<usize> {
    let AnswerLog { scripted_choices, offered, .. } = world.resource_mut::<AnswerLog>().into_inner();
    offered.extend(options.iter().filter(|_| !scripted_choices.is_empty()).map(|it| it.label.to_string()));
    let granted = |scripted: &String| {
        options
            .iter()
            .position(|option| same_name(&option.label.replace(", ", ","), &scripted.replace(", ", ",")))
    };
    granted(
        &scripted_choices.remove(scripted_choices.iter().position(|scripted| granted(scripted).is_some())?),
    )
}

/// Returns the options that have been offered while a script had a choice waiting.
pub fn options_offered(world: &World) -> &[String] {
    &world.resource::<AnswerLog>().offered
}
