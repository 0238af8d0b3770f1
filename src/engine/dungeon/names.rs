//! Numbers monsters of one kind: "Goblin", "Goblin 2", "Goblin 3".

use std::sync::Arc;

use bevy::prelude::World;

use crate::engine::state::{Creature, Id, Identity, Naming, WorldExt};

/// Returns the first numbered name for a kind that is not taken by a creature that `counts` picks.
pub fn numbered(world: &World, kind: &str, counts: impl Fn(&Identity) -> bool) -> Arc<str> {
    let others = world.creatures().map(Creature::identity).filter(|it| counts(it));
    let taken: Vec<&str> = others.map(|it| &*it.name).filter(|it| it.starts_with(kind)).collect();
    let mut names = std::iter::once(kind.to_string()).chain((2..).map(|number| format!("{kind} {number}")));
    names.find(|name| !taken.contains(&name.as_str())).unwrap_or_default().into()
}

/// Gives a newly met monster the next number that the party has not seen, so that a gap in the numbers never
/// gives away other monsters.
pub(super) fn introduce(world: &mut World, who: Id) {
    let creature = world.creature(who);
    if creature.identity().naming == Naming::Numbered {
        let name = numbered(world, &creature.sheet.name, |it| it.naming != Naming::Numbered);
        let (own, holder) =
            (creature.name().clone(), world.creatures().find(|it| *it.name() == name).map(|it| it.id));
        holder.into_iter().for_each(|other| world.edit(other, |it: &mut Identity| it.name = own.clone()));
        world.edit(who, |it: &mut Identity| (it.name, it.naming) = (name, Naming::Given));
    }
}
