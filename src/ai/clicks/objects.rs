//! Plans a click on a web, a net or a conjured wall.

use super::{Plan, Pointing, approach};
use crate::ai::worth::POINT;
use crate::engine::combat::{ObjectAttack, objects};
use crate::engine::commands::{Command, Refusal};
use crate::engine::query::budget;
use crate::engine::state::{Creature, WorldExt};
use crate::grid::Square;

/// Whether a conjured wall that can be broken stands in a square.
pub(super) fn is_wall(who: Creature, square: Square) -> bool {
    objects::wall_squares(who.world).any(|it| it == square)
}

/// Whether a click with a weapon or a spell targets an object: one is under the pointer, and no enemy is.
pub(super) fn is_meant(who: Creature, at: Pointing) -> bool {
    let is_on_an_enemy =
        at.creature.and_then(|id| who.world.find(id)).is_some_and(|it| it.side() != who.side());
    !is_on_an_enemy && objects::at(who.world, who.side(), at.square).is_some()
}

/// Plans an attack on the object in a square, after any walk needed. `with` picks the weapon, or `None` the
/// best.
pub(in crate::ai) fn break_object(who: Creature, at: Square, with: Option<usize>) -> Result<Plan, Refusal> {
    let object = objects::at(who.world, who.side(), at).ok_or(Refusal::NoObject)?;
    let plan = |with: usize| {
        budget::attack_payment(who, Some(with))?;
        // Ammunition and thrown weapons are used up, so melee is better if it deals nearly as much damage.
        let share = if who.sheet.attacks.get(with).is_some_and(|it| it.range.is_some()) { 2 } else { 1 };
        approach(who, object.space, Command::AttackObject { by: who.id, at, with }, |me| {
            ObjectAttack::with_weapon(me, at, with)
                .map(|it| it.test.chance().of(it.average() * POINT) / share)
        })
    };
    let plans: Vec<_> = with.map_or(0..who.sheet.attacks.len(), |it| it..it + 1).map(plan).collect();
    let best = plans.iter().flatten().max_by_key(|it| it.0).cloned();
    best.map_or_else(|| plans.into_iter().next().unwrap_or(Err(Refusal::NotKnown)), Ok)
}
