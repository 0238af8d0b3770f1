//! The town's people: what each says to the party now, and how their jobs stand.

use bevy::ecs::world::World;

use super::town;
use crate::content::{Gold, ItemId, Job, Person, Side, SiteId, Speech, Tag, Task};
use crate::engine::character::gear;
use crate::engine::clauses;
use crate::engine::commands::refusal::require;
use crate::engine::commands::{Refusal, Verdict};
use crate::engine::events::journal::WriteJournal;
use crate::engine::events::{Label, Note};
use crate::engine::state::campaign::{of, of_mut, region};
use crate::engine::state::{CounterOwner, Counters, Creature, Id, WorldExt};

/// How far a job has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JobState {
    Offered,
    Taken,
    Done,
}

fn counter(job: &Tag) -> Tag {
    format!(":job-{job}").into()
}

pub fn state(world: &World, job: &Tag) -> JobState {
    match world.resource::<Counters>().get(counter(job), CounterOwner::Party) {
        0 => JobState::Offered,
        1 => JobState::Taken,
        _ => JobState::Done,
    }
}

fn set_state(world: &mut World, job: &Tag, state: JobState) {
    world.resource_mut::<Counters>().0.insert((counter(job), CounterOwner::Party), state as i32);
}

fn are_won(world: &World, sites: &[SiteId]) -> bool {
    sites.iter().all(|it| of(world).won.contains(it))
}

/// Whether the party has heard of a job.
pub fn is_known(world: &World, job: &Job) -> bool {
    are_won(world, &job.after) || state(world, &job.id) != JobState::Offered
}

/// Returns every monster that the party has met and beaten, on any map. Summoned ones do not count.
pub(super) fn beaten(world: &World) -> impl Iterator<Item = Creature<'_>> {
    let everyone = world.game_state().roster.all().iter().map(|it| world.creature(it.id));
    everyone.filter(|it| !it.is_hero() && it.is_down() && it.summoner().is_none())
}

/// Returns each item of a kind that the party carries, with its bearer.
fn carried<'w>(world: &'w World, kind: &'w ItemId) -> impl Iterator<Item = (Id, Id)> {
    world
        .side(Side::Party)
        .flat_map(move |hero| hero.gear().filter(move |it| it.1.id == *kind).map(move |it| (hero.id, it.0)))
}

/// Returns how much of a task is done, and how much it asks for.
pub fn progress(world: &World, task: &Task) -> (usize, usize) {
    let (done, wanted) = match task {
        Task::Slay(kind, count) => (beaten(world).filter(|it| it.sheet.id == *kind).count(), (*count).into()),
        Task::Bring(kind, count) => (carried(world, kind).count(), (*count).into()),
        Task::Win(site) => (of(world).won.contains(site).into(), 1),
    };
    (done.min(wanted), wanted)
}

/// Whether the party has won a dungeon for a job, and has yet to be paid.
pub(super) fn is_owed_for(world: &World, site: &SiteId) -> bool {
    let mut jobs = region(world).into_iter().flat_map(|it| it.campaign.jobs());
    of(world).won.contains(site)
        && jobs.any(|it| it.task == Task::Win(site.clone()) && state(world, &it.id) == JobState::Taken)
}

/// Returns what a person has to say to the party as things stand.
pub fn speech<'p>(world: &World, person: &'p Person) -> Option<&'p Speech> {
    person.says.iter().rfind(|it| {
        are_won(world, &it.after)
            && it.done.iter().all(|job| state(world, job) == JobState::Done)
            && (!it.mourns || world.creatures().any(|it| it.is_character() && it.is_dead()))
            && world.side(Side::Party).any(|hero| clauses::meets(hero, &it.requirements))
    })
}

/// Returns a job, if the party can take it on from the state `from`.
pub(super) fn check<'w>(world: &'w World, id: &Tag, from: JobState) -> Result<&'w Job, Refusal> {
    require(town::is_here(world), Refusal::NotInTown)?;
    let job = region(world).and_then(|it| it.campaign.jobs().find(|it| it.id == *id));
    let job = job.filter(|it| is_known(world, it) && state(world, id) == from).ok_or(Refusal::NotTraded)?;
    let (done, wanted) = progress(world, &job.task);
    require(from == JobState::Offered || done == wanted, Refusal::JobNotDone).map(|()| job)
}

pub(super) fn take(world: &mut World, id: &Tag) -> Verdict {
    let job = Label::new(&check(world, id, JobState::Offered)?.name);
    set_state(world, id, JobState::Taken);
    world.narrate(Note::TookJob { job });
    Ok(())
}

pub(super) fn finish(world: &mut World, id: &Tag) -> Verdict {
    let job = check(world, id, JobState::Taken)?.clone();
    set_state(world, id, JobState::Done);
    if let Task::Bring(kind, count) = &job.task {
        for (bearer, item) in carried(world, kind).take((*count).into()).collect::<Vec<_>>() {
            gear::consume(world, bearer, item);
        }
    }
    if job.reward > Gold(0) {
        of_mut(world).gold.0 = of(world).gold.0.saturating_add(job.reward.0);
        world.narrate(Note::Earned { gold: job.reward });
    }
    if let Some(&leader) = world.heroes().first() {
        job.items.iter().for_each(|item| gear::find(world, leader, item));
    }
    Ok(())
}
