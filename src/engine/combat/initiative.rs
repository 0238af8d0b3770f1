//! Initiative, and joining the turn order.

use std::cmp::Reverse;

use bevy::prelude::World;

use super::turns;
use crate::content::Ability;
use crate::engine::events::{D20Roll, GameEvent, WriteJournal, journal};
use crate::engine::hooks::{InitiativeBasis, RunHooks};
use crate::engine::plans::{D20Kind, D20Test};
use crate::engine::state::{Creature, Id, RolledAhead, WorldExt};

fn roll(world: &mut World, who: Id) -> i32 {
    let basis =
        world.consult(InitiativeBasis { who, ability: Ability::Dex, extra: Vec::new(), fixed_roll: None });
    let (creature, ability) = (world.creature(who), basis.ability);
    let mut test = D20Test::new(
        creature,
        D20Kind::Initiative(ability),
        "initiative",
        &[(ability.name(), creature.modifier(ability))],
    );
    test.modifiers.extend(basis.extra);
    let Some(fixed) = basis.fixed_roll else { return test.roll(world).total };
    test.modifiers.insert(0, fixed);
    let total = test.bonus();
    world.record(GameEvent::Rolled(Box::new(D20Roll {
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
        amended: false,
    })));
    total
}

/// Rolls a creature's initiative in secret, and stores it for its next fight.
pub fn roll_ahead(world: &mut World, who: Id) {
    let total = journal::in_secret(world, |world| roll(world, who));
    world.insert_component(who, RolledAhead(total));
}

/// Returns a creature's initiative in the current fight, or else the one rolled ahead for its next.
pub fn of(who: Creature) -> Option<i32> {
    let place = who.game_state.fight().and_then(|fight| fight.order.iter().find(|it| it.0 == who.id));
    place.map(|it| it.1).or_else(|| who.world.component::<RolledAhead>(who.id).map(|it| it.0))
}

/// Returns the living monsters that have no initiative.
pub fn unrolled(world: &World) -> impl Iterator<Item = Id> {
    world.creatures().filter(|&it| !it.is_hero() && !it.is_dead() && of(it).is_none()).map(|it| it.id)
}

/// Sets a creature's initiative. In a fight, its new position in the order decides whether it still has a
/// turn this round.
pub fn set(world: &mut World, who: Id, total: i32) {
    world.insert_component(who, RolledAhead(total));
    if let Some(mut order) =
        world.fight().map(|it| it.order.clone()).filter(|_| world.creature(who).is_present())
    {
        order.retain(|it| it.0 != who);
        let order = join(world, order, &[who]);
        turns::edit_fight(world, |fight| {
            let has_gone_by = order.iter().take_while(|it| it.0 != fight.current).any(|it| it.0 == who);
            fight.acted.retain(|&it| it != who);
            fight.acted.extend((has_gone_by || who == fight.current).then_some(who));
            fight.order = order;
        });
    }
}

/// Rolls initiative for `joiners`, in the order given, and sorts them into `order`. A tie goes to the higher
/// Dexterity score, then to heroes, then to whoever came first.
pub fn join(world: &mut World, mut order: Vec<(Id, i32)>, joiners: &[Id]) -> Vec<(Id, i32)> {
    for &who in joiners {
        let total =
            world.remove_component::<RolledAhead>(who).map_or_else(|| roll(world, who), |ahead| ahead.0);
        order.push((who, total));
    }
    order.sort_by_key(|&(who, total)| {
        let creature = world.creature(who);
        Reverse((total, creature.score(Ability::Dex), creature.is_hero()))
    });
    order
}
