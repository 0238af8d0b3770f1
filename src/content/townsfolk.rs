//! The people of a campaign's town: what they say, and the jobs that they offer.

use serde::{Deserialize, Serialize};

use super::language::Requirement;
use super::{Campaign, Content, CreatureId, Fault, Gold, ItemId, SiteId, Tag, embedded};

/// Somebody whom the party can talk to in town.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Person {
    pub name: String,
    /// Who the person is, in a few words.
    pub about: String,
    pub emblem: Option<Tag>,
    /// What the person might say. The last speech that fits is the one that is said.
    pub says: Vec<Speech>,
    pub jobs: Vec<Job>,
}

/// Something that a person says, and when it fits.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Speech {
    /// The dungeons that have to be won.
    pub after: Vec<SiteId>,
    /// The jobs that have to be done.
    pub done: Vec<Tag>,
    /// Whether a hero has to be dead, and not yet buried.
    pub mourns: bool,
    /// What one of the heroes has to meet.
    #[serde(rename = "if")]
    pub requirements: Vec<Requirement>,
    pub text: String,
}

/// What a job asks of the party.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Task {
    /// Beat this many monsters of a kind, anywhere. Those beaten before the job was taken count.
    Slay(CreatureId, u8),
    /// Hand over this many of an item.
    Bring(ItemId, u8),
    /// Win this dungeon.
    Win(SiteId),
}

/// A side job.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Job {
    pub id: Tag,
    pub name: String,
    /// What the person says in offering the job.
    pub text: String,
    /// The dungeons that have to be won before the job is offered.
    #[serde(default)]
    pub after: Vec<SiteId>,
    pub task: Task,
    #[serde(default)]
    pub reward: Gold,
    /// The items that are given with the reward.
    #[serde(default)]
    pub items: Vec<ItemId>,
    /// What the person says when the job is done.
    #[serde(default)]
    pub thanks: String,
}

impl Campaign {
    /// The site id of the random dungeon that a party can hear of in town.
    pub const RUMOURED: SiteId = SiteId::of("rumoured-dungeon");

    /// Returns every job of the town.
    pub fn jobs(&self) -> impl Iterator<Item = &Job> {
        self.town.people.iter().flat_map(|it| &it.jobs)
    }

    fn check_sites(&self, ids: &[SiteId]) -> Result<(), Fault> {
        let unknown = ids.iter().find(|id| self.dungeon(id).is_none() && **id != Campaign::RUMOURED);
        unknown.map_or(Ok(()), |id| {
            Err(Fault::unknown("dungeon", id.as_ref(), self.dungeons.iter().map(|it| &it.id)))
        })
    }

    fn check_job(&self, job: &Job, content: &Content) -> Result<(), Fault> {
        if self.jobs().filter(|it| it.id == job.id).count() > 1 {
            return Err(Fault::quoting(job.id.as_ref(), format!("two jobs have the id \"{}\"", job.id)));
        }
        self.check_sites(&job.after)?;
        job.items.iter().try_for_each(|id| content.find_item(id).map(drop))?;
        match &job.task {
            Task::Slay(_, 0) | Task::Bring(_, 0) => {
                Err(Fault::at_field("task", "a task asks for at least 1"))
            }
            Task::Slay(id, _) => content.find_creature(id).map(drop),
            Task::Bring(id, _) => content.find_item(id).map(drop),
            Task::Win(id) => self.check_sites(std::slice::from_ref(id)),
        }
    }

    /// Checks what the town's people say and offer.
    pub(super) fn check_people(&self, content: &Content) -> Result<(), Fault> {
        let check = |person: &Person| {
            if person.name.trim().is_empty() || person.says.is_empty() {
                return Err(Fault::new("a person needs a `name`, and something in `says`"));
            }
            person.emblem.iter().try_for_each(|it| embedded::check_picture("emblems", "emblem", it))?;
            Fault::check_items("says", &person.says, |speech| {
                if let Some(id) = speech.done.iter().find(|id| self.jobs().all(|it| it.id != **id)) {
                    return Err(Fault::unknown("job", id.as_ref(), self.jobs().map(|it| &it.id)));
                }
                self.check_sites(&speech.after).and(content.checker().requirements(&speech.requirements))
            })?;
            Fault::check_items("jobs", &person.jobs, |job| self.check_job(job, content))
        };
        Fault::check_items("people", &self.town.people, check).map_err(|it| it.in_field("town"))
    }
}
