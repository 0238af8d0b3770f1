//! Taking another creature's form, turning back, and making room after a change of size.

use std::sync::Arc;

use bevy::prelude::World;

use crate::content::{CreatureDef, DamageKind, Effect, Forms, Shaping};
use crate::engine::combat::{conditions, death};
use crate::engine::events::{GameEvent, Label, MoveKind, Note, WriteJournal, message};
use crate::engine::movement::{falling, steps};
use crate::engine::plans::Damage;
use crate::engine::query::reach;
use crate::engine::questions::{Choice, ChoiceOption, ask};
use crate::engine::state::{ActiveCondition, Conditions, Creature, Form, Health, Id, Spent, Until, WorldExt};
use crate::grid::Space;

/// Asks a creature which of some stat blocks it picks. The computer picks the first.
pub(super) fn pick(world: &mut World, who: Id, mut open: Vec<Arc<CreatureDef>>) -> Option<Arc<CreatureDef>> {
    if open.len() > 1 {
        let options = ChoiceOption::numbered(open.iter().map(|it| &it.name));
        let prompt = message!("form", "Which creature does {who} pick?").about(who);
        return open.get(ask::ask(world, Choice { who, prompt, options, suggested: 0, passive: 0 })).cloned();
    }
    open.pop()
}

/// Returns the forms that a target has room to take, the one that its transformer would want first.
pub fn open_forms(user: Creature, target: Creature, forms: &Forms) -> Vec<Arc<CreatureDef>> {
    let has_room = |def: &&Arc<CreatureDef>| {
        let space = reach::nearest_free(user.world, target.space.at, def.size, target.id);
        def.size.span() <= target.space.span
            || space.is_some_and(|it| it.at.steps_to(target.space.at) < def.size.span())
    };
    let all = forms.among(user.game_state.content(), target.unmodified_sheet().challenge());
    let mut open: Vec<_> = all.into_iter().filter(has_room).cloned().collect();
    if user.side() != target.side() {
        open.sort_by_key(|it| (it.challenge(), std::cmp::Reverse(it.hp)));
    }
    open
}

/// Gives a target a form that `user` picks, for as long as it has a condition.
pub(super) fn transform(world: &mut World, user: Id, who: Id, forms: &Forms, active: ActiveCondition) {
    let target = world.creature(who);
    if target.hp() == 0 || conditions::is_immune(target, &active.id) {
        return world.say(who, Note::ImmuneToCondition { id: active.id });
    }
    let Some(def) = pick(world, user, open_forms(world.creature(user), target, forms)) else { return };
    conditions::remove_where(world, who, |it| it.form.is_some());
    let keeps_hit_points = world
        .content()
        .conditions
        .get(&active.id)
        .is_some_and(|it| it.effects.contains(&Effect::Shaped(Shaping::KeepsHitPoints)));
    let form =
        Form { creature: def.id.clone(), own_hp: (!keeps_hit_points).then(|| world.creature(who).hp()) };
    world.say(who, Note::TookForm { form: Label::new(&def.name) });
    conditions::add(world, who, ActiveCondition { form: Some(form), ..active });
    if has_own_hit_points(world.creature(who)) {
        set_hit_points(world, who, i32::MAX);
    }
}

fn set_hit_points(world: &mut World, who: Id, hp: i32) {
    let hp = hp.min(world.creature(who).max_hp());
    world.edit(who, |health: &mut Health| health.hp = hp);
    world.record(GameEvent::Healed { who, amount: 0, thrown: None, hp });
}

/// Whether a creature is in a form that has hit points apart from its own.
pub fn has_own_hit_points(who: Creature) -> bool {
    who.status.is_shaped
        && who.active_conditions().iter().any(|it| it.form.as_ref().is_some_and(|it| it.own_hp.is_some()))
}

/// Gives a creature its own hit points back, after the condition that gave it a form has ended.
pub fn end(world: &mut World, who: Id, form: &Form) {
    form.own_hp.into_iter().for_each(|hp| set_hit_points(world, who, hp));
}

/// Swaps the spent slots and uses of a host and its possessor, as a `HostsSource` condition begins or ends.
pub fn trade_slots(world: &mut World, host: Id, active: &ActiveCondition) {
    let is_hosting = |_: &Id| {
        world.content().conditions.get(&active.id).is_some_and(|it| it.effects.contains(&Effect::HostsSource))
    };
    let Some(guest) = active.source.filter(is_hosting).and_then(|it| world.find(it)) else { return };
    for (who, from) in [(host, guest.spent().clone()), (guest.id, world.creature(host).spent().clone())] {
        world.edit(who, |own: &mut Spent| (own.slots, own.uses) = (from.slots, from.uses));
    }
}

/// Turns a creature back after its form's hit points have run out. It takes the `excess` damage itself.
pub fn revert(world: &mut World, blow: &Damage, excess: i32, taken: &[(i32, DamageKind)]) {
    let who = blow.target;
    conditions::remove_where(world, who, |it| it.form.is_some());
    let before = world.creature(who).hp();
    if excess > 0 {
        set_hit_points(world, who, (before - excess).max(0));
    }
    if excess >= before {
        death::drop_to_zero(world, blow, excess, before, taken);
    }
}

/// Gives a creature the space that its size takes, after that has changed. With no room anywhere, it keeps the one that it has.
pub fn fit_space(world: &mut World, who: Id) {
    let creature = world.creature(who);
    if let Some(space) = reach::nearest_free(world, creature.space.at, creature.sheet.size, who)
        .filter(|it| it.span != creature.space.span)
    {
        let z = if creature.is_airborne() { space.z.max(creature.space.z) } else { space.z };
        steps::relocate(world, who, Space { z, ..space }, MoveKind::Teleport);
        falling::check_support(world, who);
    }
}

/// Makes permanent each form that can be, and whose time `is_up`.
pub fn make_permanent(world: &mut World, is_up: impl Fn(&ActiveCondition) -> bool) {
    let is_due = |who: Creature, it: &ActiveCondition| {
        it.form.is_some() && is_up(it) && who.is(&Effect::BecomesPermanent)
    };
    let due = world
        .present()
        .filter(|&who| who.is_shaped() && who.active_conditions().iter().any(|it| is_due(who, it)));
    for who in due.map(|it| it.id).collect::<Vec<_>>() {
        world.edit(who, |Conditions(list)| {
            list.iter_mut()
                .filter(|it| it.form.is_some())
                .for_each(|it| (it.until, it.concentration) = (Until::Removed, false))
        });
    }
}
