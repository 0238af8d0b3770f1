//! Creatures that are called into a fight, and taking a creature out of the game.

use bevy::prelude::{Component, World};
use serde::{Deserialize, Serialize};

use super::Identity;
use super::conditions::UNBOUND;
use super::conditions::{Active, Conditions, DEAD, SUMMONED, Until};
use super::journal::Record;
use super::*;
use crate::content::CreatureId;
use crate::grid::Space;

/// Who summoned a creature.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Summoned(pub Id);

/// Brings a creature in on its summoner's side, and in the same player's hands. `bond` keeps it there.
pub(super) fn call(world: &mut World, by: Id, base: &CreatureId, space: Space, bond: Active) {
    let Some(def) = world.content().creatures.get(base).cloned() else { return };
    let summoner = world.creature(by);
    let (side, seat) = (summoner.side(), world.resource::<Seats>().of(summoner));
    let name = names::numbered(world, &def.name, |_| true);
    let who = setup::spawn(world, def, &name, side, space);
    world.put(who, Summoned(by));
    world.resource_mut::<Seats>().exceptions.insert(who, seat);
    encounter::bring_on(world, &[who]);
    conditions::add(world, who, bond);
}

/// A summoner's concentration is broken, and those of its creatures that are unruly go over to the other side.
pub(super) fn turn_on(world: &mut World, summoner: Id) {
    if !world.scene().roster.census.is_summoned {
        return;
    }
    let is_unruly = |it: &&Active| {
        let power = it.power.as_ref().and_then(|id| world.content().powers.get(id));
        it.id == SUMMONED
            && it.concentration
            && it.source == Some(summoner)
            && power.is_some_and(|it| it.unruly)
    };
    let bonds = world.present().filter_map(|it| Some((it.id, it.given().iter().find(is_unruly)?.until)));
    for (who, until) in bonds.collect::<Vec<_>>() {
        let identity = world.creature(who).own::<Identity>().clone();
        world.put(who, Identity { side: identity.side.other(), ..identity });
        world.resource_mut::<Seats>().exceptions.remove(&who);
        conditions::put_on(world, who, Active::new(&UNBOUND, until));
        super::senses::look_around(world);
        world.say_of_two(who, summoner, "{who} breaks free, and turns on {other}.");
    }
}

/// Sends away each summoned creature that has dropped, or whose spell is over.
pub(super) fn sweep(world: &mut World) {
    // Each may end a turn, and the next turn may end another's spell.
    while world.scene().roster.census.is_summoned
        && let Some(who) = { world.creatures().find(|it| is_done(*it)).map(|it| it.id) }
    {
        world.say(who, "{who} vanishes.");
        remove(world, who);
    }
}

fn is_done(it: Creature) -> bool {
    let is_timed = |bond: &Active| matches!(bond.until, Until::Time(_));
    let stays = |bond: &Active| {
        (bond.id == SUMMONED || bond.id == UNBOUND) && (is_timed(bond) || it.world.fight().is_some())
    };
    it.summoner().is_some() && (it.hp() == 0 || !it.given().iter().any(stays))
}

/// Takes a creature out of the game, and leaves no body.
pub(super) fn remove(world: &mut World, who: Id) {
    world.put(who, Trace { hidden: true, ..Default::default() });
    journal::in_secret(world, |world| {
        world.put(who, Conditions(vec![Active::new(&DEAD, Until::Removed)]));
        conditions::refresh(world, who);
    });
    super::concentration::end(world, who);
    super::death::release_victims(world, who);
    if world.fight().is_some_and(|fight| fight.current == who) {
        turns::end_turn(world);
    }
    world.put(who, Gone);
    turns::lapse(world, who);

    turns::edit_fight(world, |fight| fight.order.retain(|it| it.0 != who));
}
