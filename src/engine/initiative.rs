//! Initiative, and joining the turn order.

use std::cmp::Reverse;

use bevy::prelude::{Component, World};
use serde::{Deserialize, Serialize};

use super::d20::{Kind, Roll, Test};
use super::journal::{Happened, Record};
use super::points::InitiativeBasis;
use super::*;
use crate::content::Ability;

/// An initiative that was rolled before the fight.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct RolledAhead(i32);

fn roll(world: &mut World, who: Id) -> i32 {
    let basis = world.consult(InitiativeBasis {
        who,
        ability: Ability::Dex,
        extra: Vec::new(),
        instead_of_die: None,
    });
    let (creature, ability) = (world.creature(who), basis.ability);
    let mut test = Test::new(
        creature,
        Kind::Initiative(ability),
        "initiative",
        &[(ability.name(), creature.modifier(ability))],
    );
    test.modifiers.extend(basis.extra);
    let Some(fixed) = basis.instead_of_die else { return test.roll(world).total };
    test.modifiers.insert(0, fixed);
    let total = test.bonus();
    world.record(Happened::Rolled(Box::new(Roll {
        who,
        against: None,
        label: test.label,
        faces: Vec::new(),
        face: 0,
        modifiers: test.modifiers,
        advantage: Vec::new(),
        disadvantage: Vec::new(),
        fails: None,
        total,
        needs: None,
        raised: Vec::new(),
        success: true,
        critical: false,
    })));
    total
}

pub(super) fn roll_ahead(world: &mut World, who: Id) {
    let total = roll(world, who);
    world.put(who, RolledAhead(total));
}

/// Rolls initiative for some creatures, in the order given, and sorts them in among `order`. A tie
/// goes to the higher Dexterity score, then to heroes, then to whoever came first.
pub(super) fn join(world: &mut World, mut order: Vec<(Id, i32)>, joiners: &[Id]) -> Vec<(Id, i32)> {
    for &who in joiners {
        let total = world.take::<RolledAhead>(who).map_or_else(|| roll(world, who), |ahead| ahead.0);
        order.push((who, total));
    }
    order.sort_by_key(|&(who, total)| {
        let creature = world.creature(who);
        Reverse((total, creature.score(Ability::Dex), creature.is_hero()))
    });
    order
}
