//! The enemy's answer: what a creature stands to lose in the next round, from each place where it might end its turn.

use smallvec::SmallVec;

use super::TARGETS;
use crate::ai::judgement::{spell_output, stake};
use crate::ai::worth::POINT;
use crate::content::{AttackDef, Property};
use crate::engine::combat::damage;
use crate::engine::plans::{AttackOccasion, AttackPlan, WeaponAttack};
use crate::engine::query::cover::{self, Cover};
use crate::engine::state::Creature;
use crate::engine::state::conditions::PRONE;
use crate::grid::{Feet, Space};

/// The range, in squares, at which a spellcaster is taken to be dangerous.
const SPELL_RANGE: i32 = 24;

/// How many squares apart allies must be, to be safe from sharing a usual area spell.
const BLAST_WIDTH: i32 = 6;

/// What one enemy could do in its turn. Damage is expected damage, in hundredths of a hit point.
struct Threat<'w> {
    enemy: Creature<'w>,
    /// The squares that it moves in a turn.
    pace: i32,
    reach: i32,
    melee: i32,
    range: i32,
    ranged: i32,
    /// The most that it would gain by attacking one of the creature's allies instead.
    elsewhere: i32,
}

/// The threats to one creature.
pub struct Threats<'w> {
    who: Creature<'w>,
    stake: i32,
    /// What the strongest enemy spellcaster deals in a round.
    blast: i32,
    list: SmallVec<[Threat<'w>; TARGETS]>,
}

/// Returns the index of an enemy's strongest melee or ranged attack.
fn best_attack(enemy: Creature, is_ranged: bool) -> Option<usize> {
    let suits = |it: &AttackDef| it.range.is_some() == is_ranged && super::is_ready(enemy, it);
    let attacks = enemy.sheet.attacks.iter().enumerate().filter(|it| suits(it.1));
    attacks.max_by_key(|it| it.1.damage.average()).map(|it| it.0)
}

/// Returns the damage that the engine expects of a turn of an enemy's attacks, with nothing in their way.
fn expected(enemy: Creature, with: usize, target: Creature) -> i32 {
    let strike = WeaponAttack::new(with, AttackOccasion::Turn);
    let Ok((mut plan, _)) = AttackPlan::regardless(enemy.as_if_at(target.space), target, &strike) else {
        return 0;
    };
    if !plan.is_melee() {
        plan.test.disadvantage.clear();
    }
    let damage = damage::total_after_defences(target, &plan.average_damage(enemy).wounds);
    let times =
        if enemy.sheet.attacks[with].is(Property::Loading) { 1 } else { enemy.sheet.multiattack.max(1) };
    plan.chance().of(damage * POINT) * i32::from(times)
}

impl<'w> Threat<'w> {
    fn new(enemy: Creature<'w>, who: Creature) -> Threat<'w> {
        let (melee, ranged, spells) =
            (best_attack(enemy, false), best_attack(enemy, true), spell_output(enemy));
        let damage = |with: Option<usize>| with.map_or(0, |with| expected(enemy, with, who));
        let range = ranged.and_then(|it| enemy.sheet.attacks[it].range).map_or(0, |it| it.0.squares());
        let mut threat = Threat {
            enemy,
            pace: enemy.walking_speed().max(enemy.flying_speed()).squares()
                / (1 + i32::from(enemy.has(&PRONE))),
            reach: melee.map_or(1, |it| enemy.sheet.attacks[it].reach.squares()),
            melee: damage(melee),
            range: if spells > 0 { SPELL_RANGE } else { range },
            ranged: damage(ranged).max(spells),
            elsewhere: 0,
        };
        let against = |ally: Creature| {
            let armour = (100 + 8 * (who.armour_class() - ally.armour_class())).clamp(40, 200);
            threat.in_melee(ally.space).max(threat.at_range(ally.space)) * armour / 100
                * stake(ally, ally.hp())
                / POINT
        };
        threat.elsewhere =
            who.allies().filter(|it| !it.is_down()).take(2 * TARGETS).map(against).max().unwrap_or(0);
        threat
    }

    fn in_melee(&self, space: Space) -> i32 {
        let (from, map) = (self.enemy.space, self.enemy.game_state.map());
        let is_too_high = || {
            self.enemy.wings() == Feet::ZERO
                && (space.z - map.floor(space.footprint())).squares() >= from.span + self.reach
        };
        if from.steps_to(space) > self.pace + self.reach || is_too_high() { 0 } else { self.melee }
    }

    fn at_range(&self, space: Space) -> i32 {
        match self.enemy.space.steps_to(space) {
            steps if steps <= self.range + self.pace => self.ranged,
            steps if steps <= 3 * self.range + self.pace => self.ranged / 2,
            _ => 0,
        }
    }
}

impl<'w> Threats<'w> {
    pub fn new(who: Creature<'w>, enemies: &[Creature<'w>]) -> Threats<'w> {
        let able = enemies.iter().filter(|it| !it.is_incapacitated());
        let blast = able.clone().map(|&it| spell_output(it)).max().unwrap_or(0);
        Threats {
            who,
            stake: stake(who, who.hp()),
            blast,
            list: able.map(|&it| Threat::new(it, who)).collect(),
        }
    }

    /// Returns the usual cost of provoking one opportunity attack from where the creature stands.
    pub fn provoking(&self) -> Option<i32> {
        let near = self.list.iter().filter(|it| it.enemy.space.steps_to(self.who.space) <= it.reach);
        let most = near.map(|it| it.melee / i32::from(it.enemy.sheet.multiattack.max(1))).max()?;
        Some((most * self.stake / POINT).max(POINT / 2))
    }

    /// Whether any enemy fights hand to hand.
    pub fn has_fighters(&self) -> bool {
        self.list.iter().any(|it| it.melee > 0 && !super::keeps_its_distance(it.enemy))
    }

    /// Whether any enemy could walk up to a space and strike in one turn.
    pub fn can_charge(&self, space: Space) -> bool {
        self.list.iter().any(|it| it.in_melee(space) > 0)
    }

    /// Returns how many enemies have room to stand beside a space, which is few in a doorway.
    fn frontage(&self, space: Space) -> usize {
        let map = self.who.game_state.map();
        let Some(first) = self.list.first().filter(|_| space.span == 1 && !map.is_bare_around(space.at, 1))
        else {
            return usize::MAX;
        };
        let steps = |at| first.enemy.space.steps_to(space.moved_to(at));
        let open = space.at.neighbours().into_iter().filter(|&at| map.is_open(at) && !map.cell(at).is_pit());
        open.filter(|&at| steps(at) <= steps(space.at) && map.can_shift(space.footprint(), at)).count().max(1)
    }

    /// Returns the share, in hundredths, of an enemy's shots that would get to a space.
    fn shelter(&self, enemy: Creature, space: Space, weighs_cover: bool) -> i32 {
        match () {
            () if enemy.space.steps_to(space) <= 1 => 60,
            // An enemy may yet walk to where it has a line.
            () if !self.who.game_state.has_line(enemy.space, space) => 35,
            () if weighs_cover && cover::cover(enemy, self.who.as_if_at(space)) != Cover::None => 80,
            () => 100,
        }
    }

    /// Returns what lying down would save: shots at a prone creature have disadvantage, but blows have advantage.
    pub fn gain_from_lying_down(&self) -> i32 {
        let space = self.who.space;
        let gain = |threat: &Threat| {
            let (melee, shot) = (
                threat.in_melee(space),
                threat.at_range(space) * self.shelter(threat.enemy, space, false) / 100,
            );

            let is_unaffected =
                spell_output(threat.enemy) > 0 || threat.enemy.space.steps_to(space) <= threat.pace + 1;
            let shot_lying = if is_unaffected { shot } else { shot * 55 / 100 };
            melee.max(shot) - (melee * 140 / 100).max(shot_lying)
        };
        self.list.iter().map(gain).sum::<i32>() * self.stake / POINT
    }

    /// Returns the cost of standing so near to allies that one area spell would catch them too.
    fn bunching(&self, space: Space) -> i32 {
        if self.blast == 0 {
            return 0;
        }
        let near = |ally: Creature| (BLAST_WIDTH - ally.space.steps_to(space)).max(0);
        self.who.allies().filter(|it| !it.is_down()).map(near).sum::<i32>() * self.blast / 50
    }

    /// Returns the cost of ending the turn in a space. An attack that an ally would otherwise draw counts for little.
    /// Partial cover is slow to work out, so it counts only with `weighs_cover`.
    pub fn exposure(&self, space: Space, weighs_cover: bool) -> i32 {
        let mut room = if self.list.len() > 1 { self.frontage(space) } else { 1 };
        let cost = |threat: &Threat| {
            let melee = if room > 0 { threat.in_melee(space) } else { 0 };
            room -= usize::from(melee > 0);
            let shot = threat.at_range(space);
            let shot =
                if shot > melee { shot * self.shelter(threat.enemy, space, weighs_cover) / 100 } else { 0 };
            let loss = melee.max(shot) * self.stake / POINT;
            loss - loss.min(threat.elsewhere) * 97 / 100
        };
        self.list.iter().map(cost).sum::<i32>() + self.bunching(space)
    }
}
