//! Scores weapon attacks, shoves and grapples.

use super::{PLACES, Turn};
use crate::ai::worth::{self, POINT};
use crate::content::language::RuleTrigger;
use crate::content::{AttackDef, Property, ShoveKind};
use crate::engine::combat::{actions, attack};
use crate::engine::commands::Command;
use crate::engine::hooks::{Declarations, PreviewDamage};
use crate::engine::plans::{AttackPlan, D20Test, WeaponAttack};
use crate::engine::query::{AttackPayment, Cover, budget, cover, multiattack, weapons};
use crate::engine::state::Creature;

/// The number of positions that an attack is scored from when flanking or knockback could matter.
const SIDES: usize = 12;

/// A candidate attack: one weapon against one enemy.
#[derive(Clone, Copy)]
struct AttackCandidate<'w> {
    target: Creature<'w>,
    with: usize,
    /// How many of these attacks the creature can make this turn.
    times: i32,
}

fn times(who: Creature, with: usize) -> Option<i32> {
    let is_in_no_routine = || {
        !budget::has_attack_action(who)
            && !who.sheet.routines.is_empty()
            && multiattack::left_after(who, &[], &who.sheet.attacks[with].name).is_none()
    };
    Some(i32::from(match budget::attack_payment(who, Some(with)).ok()? {
        AttackPayment::Opening | AttackPayment::Following
            if who.sheet.attacks[with].is(Property::Loading) =>
        {
            1
        }
        AttackPayment::Opening if is_in_no_routine() => 1,
        AttackPayment::Opening if !budget::takes_whole_action(who, who.sheet.attacks.get(with)) => {
            who.sheet.multiattack.max(1)
        }
        AttackPayment::Following => who.budget().turn.attacks_left,
        _ => 1,
    }))
}

/// Whether an enemy is no better a target than a nearer one: same stat block, no conditions and no more hurt.
fn is_no_better(enemy: Creature, nearer: Creature) -> bool {
    let is_plain = |it: Creature| it.conditions().is_empty();
    enemy.reckoned_hp() >= nearer.reckoned_hp()
        && enemy.sheet.id == nearer.sheet.id
        && enemy.sheet.ac == nearer.sheet.ac
        && is_plain(enemy)
        && is_plain(nearer)
}

impl<'w> Turn<'w> {
    fn weigh_attack(
        &mut self,
        AttackCandidate { target, with, times }: AttackCandidate,
        places: usize,
        ceiling: i32,
    ) -> Option<i32> {
        let (who, attack) = (self.who, &self.who.sheet.attacks[with]);
        let range = attack.range.map_or(attack.reach, |(normal, long)| {
            if who.distance_to(target) > normal + who.movement_left() { long } else { normal }
        });
        let strike = WeaponAttack::planned(who, with, &[]);
        self.weigh(self.stands.in_line_with(target.space, range.squares()), places, ceiling, |me| {
            let attack_plan = AttackPlan::weapon(me, target, &strike).ok()?;
            Some((
                worth::attacks(me, target, worth::attack(me, &attack_plan), times),
                Command::attack(who.id, target.id, with),
            ))
        })
    }

    /// Scores each attack that `suits` against each enemy from the safest position, and then from other
    /// positions if they could be better. Returns whether any attack was possible.
    fn weigh_weapons(&mut self, suits: impl Fn(&AttackDef) -> bool) -> bool {
        let (who, mut best) = (self.who, None::<(i32, AttackCandidate)>);
        for (with, attack) in who.sheet.attacks.iter().enumerate() {
            // An unlisted attack, such as an unarmed strike, is used only when every earlier weapon has run
            // out.
            let is_last_resort =
                || with > 0 && who.sheet.attacks[..with].iter().all(|it| weapons::left(who, it) == Some(0));
            let Some(times) = (suits(attack) && (!attack.is(Property::Unlisted) || is_last_resort()))
                .then(|| times(who, with))
                .flatten()
            else {
                continue;
            };

            let (mut ceiling, mut clear_shot, spread) = (i32::MAX, None, if self.is_sharp { 4 } else { 2 });
            for place in 0..self.enemies.len() {
                let it = AttackCandidate { target: self.enemies[place], with, times };
                let may_throw = attack.range.is_none() && self.may_throw(it.target);
                if !may_throw && clear_shot.is_some_and(|other| is_no_better(it.target, other)) {
                    continue;
                }
                let Some(score) = self.weigh_attack(
                    it,
                    if may_throw { SIDES } else { 1 },
                    if may_throw { i32::MAX } else { ceiling },
                ) else {
                    continue;
                };
                // Assume that no target is worth more than a few times as much as another.
                ceiling = ceiling.min(if score > 0 {
                    spread * (score + self.stands.here().penalty) + POINT
                } else {
                    i32::MAX
                });
                let is_best = best.is_none_or(|best| score > best.0);
                best = if is_best { Some((score, it)) } else { best };
                // With Pack Tactics or Sneak Attack, targets differ by more than armour class and hit points.
                if is_best && !who.has_clause(RuleTrigger::Attacking) {
                    let is_plain = if attack.range.is_some() {
                        !self.is_hindered(it)
                    } else {
                        !may_throw && self.is_plain_melee(it)
                    };
                    clear_shot = is_plain.then_some(it.target);
                }
            }
        }
        if let Some((score, it @ AttackCandidate { target, with, .. })) = best {
            // Another position can at best remove cover or add a small bonus.
            let (worth, is_melee) =
                (score + self.stands.here().penalty + 30, who.sheet.attacks[with].range.is_none());
            let has_help = || {
                who.allies().any(|ally| ally.space.steps_to(target.space) <= 1 && !ally.is_incapacitated())
            };
            let may_flank = || is_melee && self.rewards_flanking() && has_help();

            if who.game_state.options().position_matters || may_flank() {
                self.weigh_attack(it, SIDES, worth + worth / 2);
            } else if !is_melee && self.is_hindered(it) {
                self.weigh_attack(it, PLACES, worth + worth / 2);
            }
        }
        best.is_some()
    }

    /// Whether a rule in force might reward flanking.
    pub(super) fn rewards_flanking(&self) -> bool {
        self.who.game_state.has_read_only_systems::<D20Test>()
            || self.who.game_state.options().flanking_matters
    }

    /// Whether the direction in which an attack knocks the target back could matter.
    fn may_throw(&self, target: Creature) -> bool {
        self.who.game_state.has_read_only_systems::<PreviewDamage>()
            && !self.who.game_state.map().is_bare_around(target.space.at, 4)
    }

    /// Whether the best melee attack so far is one that a like enemy further off could not improve on: it leaves no enemy's reach,
    /// crosses no zone, and no rule cares where it is made from. A sharp creature looks all the same.
    fn is_plain_melee(&self, AttackCandidate { target, .. }: AttackCandidate) -> bool {
        let (who, game_state) = (self.who, self.who.game_state);
        let stays_or_is_free =
            who.is_beside(target) || self.enemies.iter().all(|it| who.distance_to(*it) > it.reach());
        !self.is_sharp
            && stays_or_is_free
            && game_state.zones().is_empty()
            && !game_state.options().position_matters
            && !self.rewards_flanking()
    }

    /// Whether a ranged attack from the best position so far has disadvantage or faces cover.
    fn is_hindered(&self, AttackCandidate { target, .. }: AttackCandidate) -> bool {
        let me = self.who.as_if_at(self.best.as_ref().map_or(self.who.space, |best| best.space));
        cover::cover(me, target) != Cover::None
            || !me.sees(target)
            || self.enemies.iter().any(|it| it.space.steps_to(me.space) <= 1)
    }

    pub(super) fn weigh_attacks(&mut self) {
        let (who, prefers_range) = (self.who, self.prefers_range);
        // Try the preferred style (melee or ranged) first, and the other if that fails or might deal more
        // damage.
        let is_usual = |attack: &AttackDef| attack.range.is_some() == prefers_range;
        let has_usual = self.weigh_weapons(is_usual);
        let weight = |attack: &AttackDef| {
            let times =
                if attack.is(Property::Loading) { 1 } else { i32::from(who.sheet.multiattack.max(1)) };
            times * (attack.damage.average() + i32::from(attack.rider.is_some()) * 5)
        };
        let most = who.sheet.attacks.iter().filter(|it| is_usual(it)).map(weight).max();
        let is_pressed = prefers_range && self.enemies.first().is_some_and(|&it| who.is_beside(it));
        let is_poor = !has_usual || is_pressed || self.best.as_ref().is_none_or(|best| best.score <= 0);
        self.weigh_weapons(|attack| !is_usual(attack) && (is_poor || Some(weight(attack)) > most));
        if budget::attack_payment(who, None).is_ok() {
            (0..self.enemies.len()).for_each(|place| self.weigh_shoves(self.enemies[place]));
        }
    }

    /// Scores shoving and grappling a target, which are worth an attack only if they cause a fall.
    fn weigh_shoves(&mut self, target: Creature) {
        let is_on_firm_ground = target.drop().0 == 0
            && self.who.game_state.map().is_bare_around(target.space.at, target.space.span + 1);
        let ways = [
            (ShoveKind::Away, if is_on_firm_ground { 0 } else { 8 }),
            (ShoveKind::Grapple, target.is_airborne().into()),
        ];
        for (way, places) in ways.into_iter().filter(|it| it.1 > 0) {
            self.weigh(self.stands.near(target.space, 1), places, i32::MAX, |me| {
                actions::check_shove(me, target, way).ok()?;
                let worth = if way == ShoveKind::Away {
                    worth::shove(me, target)
                } else {
                    worth::grapple(me, target)
                };
                Some((worth, Command::Shove { by: me.id, target: target.id, way }))
            });
        }
    }
}

/// Adds the most valuable declaration to an attack command. On a tie it declares nothing.
pub(super) fn declare(me: Creature, command: &mut Command) {
    if let Command::Attack { target, with, declared, .. } = command
        && me.game_state.has_read_only_systems::<Declarations>()
    {
        let options = attack::declarations(me).into_iter().map(|it| vec![it.id]);
        let worth = |declared: &Vec<_>| {
            let attack_plan =
                AttackPlan::weapon(me, me.other(*target), &WeaponAttack::planned(me, *with, declared));
            attack_plan.ok().map(|it| worth::attack(me, &it))
        };
        *declared = options.chain([Vec::new()]).max_by_key(worth).unwrap_or_default();
    }
}
