//! Reading, changing and refilling counters, and showing them on a sheet.

use bevy::prelude::{InMut, World};

use super::active_rules::{ActiveRule, ActiveRules};
use super::amounts::LARGEST;
use super::scope::Scope;
use super::situation::Situation;
use crate::content::language::{CounterDef, CounterHolder, Price, RuleTrigger};
use crate::content::{Effect, Tag};
use crate::engine::hooks::Pools;
use crate::engine::plans::Pool;
use crate::engine::state::{ActiveClause, CounterOwner, Counters, Creature, Id, WorldExt};

/// Returns the counters of a rule or, with none, of the game's content.
pub fn defined<'w>(world: &'w World, rule: Option<&'w ActiveRule>) -> impl Iterator<Item = &'w CounterDef> {
    let of_content =
        rule.is_none().then(|| world.content().counters.values()).into_iter().flatten().map(|it| &**it);
    rule.into_iter().flat_map(|it| &it.file.counters).chain(of_content)
}

/// Returns the key that a creature's value of a counter is stored under. A rule's counters are its own, even
/// if another rule uses the same ids.
fn key(who: Creature, rule: Option<&ActiveRule>, def: &CounterDef) -> (Tag, CounterOwner) {
    let owner = match def.per {
        CounterHolder::Creature => CounterOwner::Creature(who.id),
        CounterHolder::Side => who.side().into(),
        CounterHolder::Game => CounterOwner::Game,
    };
    (rule.map_or_else(|| def.id.clone().into(), |it| format!("{}/{}", it.rule.id, def.id).into()), owner)
}

fn find<'w>(
    world: &'w World,
    rule: Option<&'w ActiveRule>,
    id: &str,
) -> Option<(Option<&'w ActiveRule>, &'w CounterDef)> {
    let own = rule.and_then(|it| it.file.counters.iter().find(|it| it.id.as_ref() == id));
    own.map(|def| (rule, def)).or_else(|| Some((None, &**world.content().counters.by_name(id)?)))
}

/// Returns the key of the counter that is shown as a creature's pool with this id, if that pool is a counter.
pub fn counter_key(who: Creature, id: &Tag) -> Option<(Tag, CounterOwner)> {
    let mut owners = who.world.resource::<ActiveRules>().0.iter().map(Some).chain([None]);
    owners.find_map(|rule| find(who.world, rule, id.as_ref())).map(|(rule, def)| key(who, rule, def))
}

/// Returns a creature's value of a counter.
pub fn value(who: Creature, scope: &Scope, id: &impl AsRef<str>) -> i32 {
    let Some((rule, def)) = find(who.world, scope.rule, id.as_ref()) else { return 0 };
    let stored = who.world.resource::<Counters>().0.get(&key(who, rule, def)).copied();
    stored.unwrap_or_else(|| {
        Scope::new(who.id, scope.active, rule, scope.situation).number(who.world, &def.start)
    })
}

/// Sets the counter of the creature that a scope is turned to.
pub fn set(world: &mut World, scope: &Scope, id: &impl AsRef<str>, value: i32) {
    if let Some(key) =
        find(world, scope.rule, id.as_ref()).map(|(rule, def)| key(world.creature(scope.it), rule, def))
    {
        world.resource_mut::<Counters>().0.insert(key, value.clamp(-LARGEST, LARGEST));
        watch_refills(world);
    }
}

/// Returns the content's counters that have changed since they were refilled.
fn changed(world: &World) -> impl Iterator<Item = &CounterDef> {
    world
        .resource::<Counters>()
        .0
        .keys()
        .filter_map(|key| world.content().counters.by_name(key.0.as_ref()))
        .map(|it| &**it)
}

/// Wakes the systems that refill the content's counters that have changed. The others cost nothing.
pub fn watch_refills(world: &mut World) {
    let refills = changed(world).flat_map(|it| &it.refills).fold(0, |all, it| all | it.bit());
    world.game_state_mut().systems.refills = refills;
}

/// Returns a number that the engine remembers about a creature for the language's own use.
pub fn remembered(who: Creature, what: &Tag) -> Option<i32> {
    who.world.resource::<Counters>().0.get(&(what.clone(), CounterOwner::Creature(who.id))).copied()
}

pub fn remember(world: &mut World, who: Id, what: &Tag, value: i32) {
    world.resource_mut::<Counters>().0.insert((what.clone(), CounterOwner::Creature(who)), value);
}

/// Refills the counters of some creatures that a trigger refills.
pub fn refill(world: &mut World, rule: Option<&ActiveRule>, trigger: RuleTrigger, subjects: &[Id]) {
    let of_content = rule.is_none().then(|| changed(world)).into_iter().flatten();
    let due = rule
        .into_iter()
        .flat_map(|it| &it.file.counters)
        .chain(of_content)
        .filter(|it| it.refills.contains(&trigger));
    let keys: Vec<_> =
        due.flat_map(|def| subjects.iter().map(|&who| key(world.creature(who), rule, def))).collect();
    keys.iter().for_each(|key| _ = world.resource_mut::<Counters>().0.remove(key));
}

/// Forgets the counters of the rules that are no longer in force.
pub fn forget_others(world: &mut World, rules: &ActiveRules) {
    let is_in_force = |id: &str| rules.0.iter().any(|it| it.rule.id.as_ref() == id);
    world
        .resource_mut::<Counters>()
        .0
        .retain(|(key, _), _| key.as_ref().split_once('/').is_none_or(|it| is_in_force(it.0)));
}

/// Adds the named counters of the rule at `place`, or of the content, to a creature's pools.
pub fn show(InMut(Pools { who, pools }): InMut<Pools>, world: &World, place: Option<usize>) {
    let rule = place.and_then(|it| world.resource::<ActiveRules>().0.get(it));
    let (active, situation) = (ActiveClause::bare(), Situation::of(*who));
    let creature = world.creature(*who);
    let offers = creature.status.clauses.iter().flat_map(|it| &it.clause.offer).flat_map(|it| &it.costs);
    let prices: Vec<&Price> = offers.collect();
    let is_spent = |def: &CounterDef| {
        creature.is(&Effect::Shows(def.id.clone()))
            || prices.iter().any(|it| matches!(it, Price::Counter(id, _) if *id == def.id))
    };
    let scope = Scope::new(*who, &active, rule, &situation);
    for def in defined(world, rule).filter(|it| {
        !it.name.is_empty()
            && (rule.is_some() || !it.shown_if.is_empty() || is_spent(it))
            && scope.first_unmet(world, &it.shown_if).is_none()
    }) {
        let (left, start) = (value(world.creature(*who), &scope, &def.id), scope.number(world, &def.start));
        let text = rule.map_or(def.name.clone(), |it| format!("From the house rule {}.", it.rule.name));
        let most = Some(start).filter(|&it| it > 0 && (0..=it).contains(&left));
        pools.push(Pool { id: def.id.clone().into(), name: def.name.clone(), left, most, text });
    }
}
