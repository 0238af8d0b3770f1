//! Initiative, and joining the turn order.

use std::cmp::Reverse;

use bevy::prelude::World;

use super::turns;
use crate::content::Ability;
use crate::engine::events::{D20Roll, GameEvent, Note, WriteJournal, journal};
use crate::engine::hooks::{InitiativeBasis, InitiativeRoll, NewTurnOrder, RunHooks};
use crate::engine::plans::{D20Kind, D20Test};
use crate::engine::state::{Creature, Id, RolledAhead, WorldExt};

fn roll(world: &mut World, who: Id, ability: Option<Ability>) -> i32 {
    let basis =
        world.consult(InitiativeBasis { who, ability: Ability::Dex, extra: Vec::new(), fixed_roll: None });
    let (creature, ability) = (world.creature(who), ability.unwrap_or(basis.ability));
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
        other_dice: None,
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
    let total = journal::in_secret(world, |world| roll(world, who, None));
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
    let mut ruled = Vec::new();
    if world.game_state().has_systems::<InitiativeRoll>() || world.game_state().has_systems::<NewTurnOrder>()
    {
        ruled = rulings(world, joiners, order.is_empty());
    }
    let ignores_dexterity = ruled.iter().any(|it| it.ties_as_listed);
    for &who in joiners {
        let (total, ability, bonus) = ruled
            .iter()
            .find(|it| it.who == who)
            .map_or((None, None, 0), |it| (it.total, it.ability, it.bonus));
        let ahead = world.remove_component::<RolledAhead>(who).map(|ahead| ahead.0);
        let total = ahead.or(total).unwrap_or_else(|| roll(world, who, ability)) + bonus;
        (bonus != 0).then(|| world.say(who, Note::InitiativeSet { total }));
        let rank = |&(who, total): &(Id, i32)| {
            let creature = world.creature(who);
            (total, if ignores_dexterity { 0 } else { creature.score(Ability::Dex) }, creature.is_hero())
        };
        // The others keep their order, which would otherwise show that somebody hidden has joined.
        let place = order.iter().position(|it| rank(it) < rank(&(who, total))).unwrap_or(order.len());
        order.insert(place, (who, total));
    }
    order
}

/// Returns what the rules in force say of each joiner's initiative.
fn rulings(world: &mut World, joiners: &[Id], is_new_order: bool) -> Vec<InitiativeRoll> {
    if is_new_order {
        world.announce(NewTurnOrder);
    }
    let mut joiners = joiners.to_vec();
    joiners.sort_by_key(|&who| !world.creature(who).is_hero());
    let ruling = |who| {
        world.announce(InitiativeRoll { who, total: None, ability: None, bonus: 0, ties_as_listed: false })
    };
    joiners.into_iter().map(ruling).collect()
}

/// Has every creature on the board roll initiative again.
pub fn reroll(world: &mut World) {
    let everyone: Vec<Id> = world.present().map(|it| it.id).collect();
    let mut order = join(world, Vec::new(), &everyone);
    // The dead keep a place, so that effects that wait for their turns still end.
    turns::edit_fight(world, |fight| {
        order.extend(fight.order.iter().filter(|it| !everyone.contains(&it.0)));
        fight.order = order;
    });
}

/// Adds to a creature's initiative. It takes no extra turn in this round, and loses none.
pub fn change(world: &mut World, who: Id, by: i32) {
    turns::edit_fight(world, |fight| {
        fight.order.iter_mut().filter(|it| it.0 == who).for_each(|it| it.1 = it.1.saturating_add(by));
        fight.order.sort_by_key(|it| Reverse(it.1));
    });
}
