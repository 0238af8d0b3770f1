//! What befalls a creature as its turn starts and as it ends.

use bevy::prelude::World;

use super::conditions::{Active, Until};
use super::d20::Test;
use super::damage::Blow;
use super::journal::Record;
use super::luck::Purpose;
use super::*;
use crate::content::{Dice, Effect, Touch};

pub(super) fn start(world: &mut World, who: Id) {
    let is_injured = world.creature(who).status.is_injured;
    suffer(world, who);
    if is_injured {
        injuries::tick(world, who);
    }
}

fn suffer(world: &mut World, who: Id) {
    let is_upkeep =
        |it: &&status::Applied| matches!(it.effect, Effect::DamageEachTurn(..) | Effect::Regenerates(..));
    let creature = world.creature(who);
    // Most turns start with none of this.
    let has_aura =
        |enemy: Creature| enemy.effects().any(|it| matches!(it, Effect::Aura(..) | Effect::Gaze(..)));
    let due: Vec<_> = creature.status.effects.iter().filter(is_upkeep).cloned().collect();
    let is_quiet = due.is_empty() && !creature.health().seared && creature.scene.zones().is_empty();
    if is_quiet && creature.own::<Spent>().uses.is_empty() && !creature.enemies().any(has_aura) {
        return;
    }
    for applied in due {
        let creature = world.creature(who);
        match &applied.effect {
            Effect::DamageEachTurn(dice, kind) => {
                let wound = damage::roll(world, Some(who), dice, *kind, &applied.name);
                damage::deal(world, Blow::new(who, vec![wound]));
            }
            _ if creature.health().seared => world.say(who, "{who}'s wounds do not close."),
            // One that has been knocked out stays down, unless it is a hero.
            Effect::Regenerates(amount, _) if creature.hp() > 0 || creature.is_character() => {
                damage::heal(world, who, (*amount).into(), None)
            }
            _ => {}
        }
    }
    world.edit(who, |health: &mut Health| health.seared = false);
    recharge(world, who);
    auras(world, who);
    zones::touch(world, who, Touch::TurnStart);
}

fn recharge(world: &mut World, who: Id) {
    let creature = world.creature(who);
    let spent = creature.own::<Spent>().uses.keys().filter_map(|id| world.content().powers.get(id));
    for def in spent.filter(|def| def.recharge.is_some()).cloned().collect::<Vec<_>>() {
        let what = format!("recharging {}", def.name);
        let roll = |world: &mut World| {
            luck::throw_openly(world, None, Some(who), Purpose::Other, &Dice::new(1, 6), &what)
        };
        let face = if world.creature(who).is_hero() { roll(world) } else { journal::in_secret(world, roll) };
        if Some(face) >= def.recharge.map(i32::from) {
            world.edit(who, |spent: &mut Spent| _ = spent.uses.remove(&def.id));
        }
    }
}

fn auras(world: &mut World, who: Id) {
    let victim = world.creature(who);
    let mut due = Vec::new();
    for enemy in
        victim.enemies().filter(|enemy| enemy.hp() > 0 && victim.hp() > 0 && victim.scene.fight().is_some())
    {
        for applied in &enemy.status.effects {
            let is_met = || !enemy.is_incapacitated() && enemy.sees(victim) && victim.sees(enemy);
            if let Effect::Aura(radius, harm) | Effect::Gaze(radius, harm) = &applied.effect
                && (matches!(applied.effect, Effect::Aura(..)) || is_met())
                && enemy.reaches(victim.space, *radius)
            {
                due.push((enemy.id, applied.name.clone(), harm.clone()));
            }
        }
    }
    for (enemy, name, harm) in due {
        world.say_of_two(who, enemy, format!("{{who}} is near {{other}}'s {name}."));
        outcomes::harm(world, &harm, &name, Some(enemy), who);
    }
}

/// The zones that it ends in, and its saves against whatever it can shake off.
pub(super) fn end(world: &mut World, who: Id) {
    zones::touch(world, who, Touch::TurnEnd);
    let open: Vec<Active> =
        world.creature(who).given().iter().filter(|it| it.escape.is_some()).cloned().collect();
    for active in open {
        let creature = world.creature(who);
        let Some((ability, dc)) = active.escape.filter(|_| creature.has(&active.id)) else { continue };
        let mut test = Test::save(creature, ability).against(dc);
        test.resist(creature, &active.id);
        test.advantage.extend(
            creature.why(&Effect::MagicResistance).filter(|_| active.spell.is_some()).map(Into::into),
        );
        test.grave = true;
        let worse = world.content().conditions.get(&active.id).and_then(|def| def.worsens.clone());
        let is_free = test.roll(world).success;
        conditions::remove_where(world, who, |own| *own == active && (is_free || worse.is_some()));
        if let Some(id) = worse.filter(|_| !is_free) {
            conditions::add(world, who, Active { id, until: Until::Removed, escape: None, ..active });
        }
    }
}
