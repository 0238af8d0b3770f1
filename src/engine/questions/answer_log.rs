//! The answers of the command that is running, which let it run again to the same point.

use bevy::prelude::{Resource, World};

use super::question::Question;
use crate::content::same_name;
use crate::engine::commands::Answer;
use crate::engine::snapshot::Snapshot;
use crate::engine::state::WorldExt;

/// Answers, each with the text of its question.
pub type Answers = Vec<(String, Answer)>;

/// The answers of the command that is running.
#[derive(Resource, Default)]
pub struct AnswerLog {
    /// `None` while no command runs, when there is nothing to run again.
    unused: Option<Answers>,
    used: Answers,
    unanswered: Option<(Question, Snapshot)>,
    pub wishes: Vec<String>,
    /// Every option that a script has been offered, to tell a misspelt wish by.
    offered: Vec<String>,
}

impl AnswerLog {
    pub fn begin(&mut self, answers: Answers) {
        self.unused = Some(answers);
    }

    /// Gives the answers that were used, and the first question that had none.
    pub fn finish(&mut self) -> (Answers, Option<(Question, Snapshot)>) {
        self.unused = None;
        (std::mem::take(&mut self.used), self.unanswered.take())
    }
}

/// A person's answer. If there is none yet, everything after this point is undone when the command ends.
pub fn answer_to(world: &mut World, question: Question) -> Option<Answer> {
    let asking = world.resource_mut::<AnswerLog>().into_inner();
    let unused = asking.unused.as_mut().filter(|_| asking.unanswered.is_none())?;
    // Once the DM has changed a result, a command may ask other things than it did the first time.
    let fits = |(text, answer): &(String, Answer)| *text == question.text && question.accepts(answer).is_ok();
    let Some((text, answer)) = unused.iter().position(fits).map(|index| unused.remove(index)) else {
        let moment = Snapshot::of(world);
        world.resource_mut::<AnswerLog>().unanswered = Some((question, moment));
        return None;
    };
    asking.used.push((text, answer.clone()));
    Some(answer)
}

/// The option that a script has chosen ahead, if it is among these.
pub fn wished(world: &mut World, options: &[String]) -> Option<usize> {
    let AnswerLog { wishes, offered, .. } = world.resource_mut::<AnswerLog>().into_inner();
    offered.extend(options.iter().filter(|_| !wishes.is_empty()).cloned());
    let granted = |wish: &String| {
        options.iter().position(|option| same_name(&option.replace(", ", ","), &wish.replace(", ", ",")))
    };
    granted(&wishes.remove(wishes.iter().position(|wish| granted(wish).is_some())?))
}

/// The options that have been offered while a script had a choice waiting.
pub fn options_offered(world: &World) -> &[String] {
    &world.resource::<AnswerLog>().offered
}
