//! The part of `elemental-wounds` that is about good and evil: radiant and necrotic damage.

use bevy::prelude::{InMut, World};

use super::elemental_wounds::{RULE, scorch};
use super::wound_conditions::{dazzle, inflict};
use crate::content::{Alignment, CreatureKind, DamageKind};
use crate::engine::combat::{conditions, healing};
use crate::engine::events::{WriteJournal, message};
use crate::engine::hooks::{AfterDamage, BeforeDamage, PlanAttack};
use crate::engine::ruleset::{Applies, RuleBuilder, only_if};
use crate::engine::state::{
    ActiveCondition, Creature, Creatures, Health, Priority, Seconds, Until, WorldExt,
};

pub(super) fn plugin(rule: &mut RuleBuilder) {
    rule.add_read_only_system(Priority::Normal, smite)
        .add_system(Priority::Early, feed_the_dead)
        .add_system(Priority::Normal, sear);
}

/// Returns the damage type that a creature's alignment empowers: radiant if good, necrotic if evil.
fn empowered_damage(who: Creature<impl Copy>) -> Option<DamageKind> {
    match who.sheet.effective_alignment() {
        Alignment::Good => Some(DamageKind::Radiant),
        Alignment::Evil => Some(DamageKind::Necrotic),
        Alignment::Neutral => None,
    }
}

fn abhors(victim: Creature<impl Copy>, kind: DamageKind) -> bool {
    let (alignment, type_) = if kind == DamageKind::Radiant {
        (Alignment::Evil, CreatureKind::Undead)
    } else {
        (Alignment::Good, CreatureKind::Celestial)
    };
    victim.sheet.effective_alignment() == alignment || victim.sheet.kind == type_
}

fn smite(InMut(PlanAttack { attack, .. }): InMut<PlanAttack>, creatures: Creatures) -> Applies {
    let kind = empowered_damage(creatures.get(attack.test.who))
        .filter(|&kind| attack.damage.iter().any(|it| it.1 == kind));
    let kind = kind.ok_or("the attacker is holy or unholy, and the attack deals that kind of damage")?;
    only_if(abhors(creatures.get(attack.target), kind), "the target is of the opposite nature")?;
    attack.auto_critical.get_or_insert(RULE.reason(format!("{kind} damage on its opposite")));
    Ok(())
}

fn feed_the_dead(InMut(BeforeDamage { blow, .. }): InMut<BeforeDamage>, world: &mut World) {
    let is_unholy =
        blow.from.and_then(|it| empowered_damage(world.creature(it.0))) == Some(DamageKind::Necrotic);
    if is_unholy && world.creature(blow.target).sheet.kind == CreatureKind::Undead {
        let gain: i32 =
            blow.wounds.extract_if(.., |it| it.kind == DamageKind::Necrotic).map(|it| it.amount).sum();
        if gain > 0 {
            world.explain(&RULE, blow.target, message!("drinks-darkness", "{who} drinks the darkness in."));
            healing::heal(world, blow.target, gain, None);
        }
    }
}

fn sear(InMut(after): InMut<AfterDamage>, world: &mut World) -> Applies {
    let (who, Some((by, _))) = (after.blow.target, after.blow.from) else {
        return Err("a creature deals the damage");
    };
    let kind = empowered_damage(world.creature(by)).ok_or("the attacker is holy or unholy")?;
    only_if(after.of(kind) > 0, "the damage is radiant from the holy, or necrotic from the unholy")?;
    if world.creature(who).is_dead() {
        if kind == DamageKind::Necrotic {
            world.explain(&RULE, who, message!("soul-past-recall", "{who}'s soul is past recall."));
            world.edit(who, |health: &mut Health| health.is_beyond_recall = true);
        }
    } else if abhors(world.creature(who), kind) {
        inflict(world, &RULE, who, dazzle(world));
        scorch(world, after);
        let until = Until::Time(world.progress().clock.plus(Seconds::minutes(1)));
        conditions::add(
            world,
            who,
            ActiveCondition::new(&crate::engine::state::conditions::FRIGHTENED, until).by(by),
        );
    } else if kind == DamageKind::Radiant {
        world.explain(&RULE, who, message!("light-eyes", "The light is in {who}'s eyes."));
        inflict(world, &RULE, who, dazzle(world));
    }
    Ok(())
}
