//! Scores what a sharp creature does for its allies' attacks: tripping an enemy, and the Help action.

use super::{Turn, keeps_its_distance};
use crate::ai::worth;
use crate::content::{Cost, ShoveKind};
use crate::engine::combat::{actions, conditions};
use crate::engine::commands::Command;
use crate::engine::plans::{AttackOccasion, AttackPlan, WeaponAttack};
use crate::engine::query::budget;
use crate::engine::state::Creature;
use crate::engine::state::conditions::{DISTRACTED, PRONE};

/// Returns the allies whose turns come before another creature's next.
fn acting_before<'w>(who: Creature<'w>, other: Creature) -> impl Iterator<Item = Creature<'w>> {
    let order = || who.game_state.fight().into_iter().flat_map(|it| &it.order).map(|it| it.0);
    let (until, later) = (other.id, order().chain(order()).skip_while(move |&it| it != who.id).skip(1));
    let between = later.take_while(move |&it| it != until && it != who.id).map(move |it| who.other(it));
    between.filter(move |it| it.side() == who.side() && it.is_present() && !it.is_incapacitated())
}

/// Returns what advantage would add to one melee attack on a target that is within a creature's reach.
fn gain_from_advantage(who: Creature, target: Creature) -> i32 {
    let with = super::melee_attack(who);
    let strike = with.filter(|_| who.is_beside(target)).map(|it| WeaponAttack::new(it, AttackOccasion::Turn));
    let Some(mut plan) = strike.and_then(|it| AttackPlan::weapon(who, target, &it).ok()) else { return 0 };
    let usual = worth::attack(who, &plan);
    plan.test.advantage.push("an ally".into());
    worth::attack(who, &plan) - usual
}

impl Turn<'_> {
    /// Scores a trip and a Help against the nearest enemy, if it is beside the creature.
    pub(super) fn weigh_teamwork(&mut self) {
        let who = self.who;
        let Some(&target) = self.enemies.first().filter(|it| who.is_beside(**it)) else { return };
        if actions::check_shove(who, target, ShoveKind::Prone).is_ok()
            && !target.has(&PRONE)
            && !conditions::is_immune(target, &PRONE)
        {
            let for_ally = |ally: Creature| match keeps_its_distance(ally) {
                true => -worth::POINT,
                false => gain_from_advantage(ally, target) * i32::from(ally.sheet.multiattack.max(1)),
            };
            let (gain, attack) = (
                acting_before(who, target).map(for_ally).sum::<i32>(),
                self.best.as_ref().map_or(0, |it| it.score),
            );
            // With the Attack action a shove takes the place of one attack, and the rest have advantage.
            let times = if budget::has_attack_action(who) && who.budget().turn.attacks_left == 0 {
                who.sheet.multiattack.max(1).into()
            } else {
                1
            };
            if gain > 0 && gain * times > attack {
                let own = (times - 1) * gain_from_advantage(who, target);
                let worth = actions::shove_chance(who, target).of(gain + own) + attack * (times - 1) / times;
                self.weigh_here(
                    worth,
                    Command::Shove { by: who.id, target: target.id, way: ShoveKind::Prone },
                );
            }
        }
        let is_weak = self.best.as_ref().is_none_or(|it| it.score < 3 * worth::POINT);
        if is_weak && budget::can_pay(who, Cost::Action).is_ok() && !target.has(&DISTRACTED) {
            // The first ally to attack uses the Help up.
            let gain =
                acting_before(who, who).map(|ally| gain_from_advantage(ally, target)).find(|&it| it > 0);
            self.weigh_here(gain.unwrap_or(0) * 3 / 4, Command::Help { by: who.id, target: target.id });
        }
    }
}
