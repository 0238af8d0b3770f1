//! The town's people, and the jobs that they offer.

use serde::Serialize;

use crate::client::Client;
use crate::content::{Face, Gold, Job, Person, Tag, Task};
use crate::engine::campaign::jobs::{self, JobState};
use crate::engine::campaign::town;
use crate::engine::commands::{CampaignCommand, Command};
use crate::engine::state::{WorldExt, campaign};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct JobView {
    pub name: String,
    /// What the person says of the job: the offer, or the thanks.
    pub text: String,
    /// What the job asks and how far it has got, in words.
    pub task: String,
    pub reward: String,
    /// The words and the command for the job's next step, unless it is done.
    pub next: Option<(&'static str, CampaignCommand)>,
}

#[derive(Clone, Debug, Serialize)]
pub struct PersonView {
    pub name: String,
    pub about: String,
    pub face: Face,
    pub says: String,
    pub jobs: Vec<JobView>,
    /// Whether the person has a job to give out, or a reward.
    pub has_business: bool,
}

impl Client<'_> {
    fn task_in_words(self, task: &Task) -> String {
        let (world, (done, wanted)) = (self.world(), jobs::progress(self.world(), task));
        let (verb, what) = match task {
            Task::Slay(id, _) => ("Beat", world.content().creatures.get(id).map(|it| it.name.as_str())),
            Task::Bring(id, _) => ("Bring", world.content().items.get(id).map(|it| it.name.as_str())),
            Task::Win(id) => {
                ("Win", campaign::region(world).and_then(|it| it.levels.get(id)).map(|it| it.name.as_str()))
            }
        };
        format!("{verb}: {} ({done} of {wanted})", what.unwrap_or("a random dungeon"))
    }

    fn job(self, job: &Job) -> JobView {
        let state = jobs::state(self.world(), &job.id);
        let items =
            job.items.iter().filter_map(|id| Some(self.world().content().items.get(id)?.name.clone()));
        JobView {
            name: job.name.clone(),
            text: if state == JobState::Done { &job.thanks } else { &job.text }.clone(),
            task: self.task_in_words(&job.task),
            reward: (job.reward > Gold(0))
                .then(|| job.reward.to_string())
                .into_iter()
                .chain(items)
                .collect::<Vec<_>>()
                .join(", "),
            next: match state {
                JobState::Offered => Some(("Take the job", CampaignCommand::TakeJob(job.id.clone()))),
                JobState::Taken => Some(("Collect", CampaignCommand::FinishJob(job.id.clone()))),
                JobState::Done => None,
            },
        }
    }

    /// The people of the town, if the party is in it.
    pub fn people(self) -> Vec<PersonView> {
        let world = self.world();
        let view = |person: &Person| {
            let jobs: Vec<_> =
                person.jobs.iter().filter(|it| jobs::is_known(world, it)).map(|it| self.job(it)).collect();
            let is_allowed =
                |(_, command): &(_, CampaignCommand)| self.check(&Command::Campaign(command.clone())).is_ok();
            Some(PersonView {
                name: person.name.clone(),
                about: person.about.clone(),
                face: Face { emblem: person.emblem.clone().or(Some(Tag::of("commoner"))), portrait: None },
                says: jobs::speech(world, person)?.text.clone(),
                has_business: jobs.iter().flat_map(|it| &it.next).any(is_allowed),
                jobs,
            })
        };
        town::here(world).into_iter().flat_map(|it| &it.people).filter_map(view).collect()
    }

    /// The task of each job that the party has taken and not finished.
    pub fn open_jobs(self) -> Vec<String> {
        let all = campaign::region(self.world()).into_iter().flat_map(|it| it.campaign.jobs());
        all.filter(|it| jobs::state(self.world(), &it.id) == JobState::Taken)
            .map(|it| self.task_in_words(&it.task))
            .collect()
    }
}
