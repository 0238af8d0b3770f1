//! What a creature does when no action is worth taking from where it can get: close in, back off, clear its way or wait.

use super::stands::Stand;
use super::{Turn, allowed, keeps_its_distance, melee_attack, own_hazards};
use crate::ai::clicks::break_object;
use crate::ai::route;
use crate::content::Effect;
use crate::engine::combat::objects;
use crate::engine::commands::Command;
use crate::engine::state::conditions::{DODGING, FLYING, REINED, RIDING};
use crate::engine::state::{Creature, Readied};
use crate::engine::view::preview;
use crate::grid::{Feet, Space};

impl Turn<'_> {
    /// Returns the first of a creature's fallbacks that it can use, or else ends its turn.
    pub(super) fn without_a_target(&mut self, has_action: bool) -> Vec<Command> {
        let (who, by) = (self.who, self.who.id);
        let is_engaged = self.enemies.iter().any(|&enemy| who.is_beside(enemy));
        let dodge = |turn: &Turn| {
            (has_action && !turn.enemies.is_empty()).then(|| allowed(who, Command::Dodge { by }))?
        };
        Some(self.reposition(has_action, is_engaged))
            .filter(|plan| !plan.is_empty())
            .or_else(|| self.stay_aloft())
            .or_else(|| self.clear_the_way())
            .or_else(|| self.ready_for_a_flyer())
            .or_else(|| (has_action && !is_engaged).then(|| self.give_ground())?)
            .or_else(|| (has_action || who.budget().turn.attacks_left > 0).then(|| self.break_through())?)
            .or_else(|| dodge(self))
            .unwrap_or_else(|| vec![Command::EndTurn])
    }

    /// Returns the move towards the enemy or away from it, if there is one to make.
    fn reposition(&mut self, has_action: bool, is_engaged: bool) -> Vec<Command> {
        let who = self.who;
        let advances = has_action
            || (who.can_act()
                && !is_engaged
                && !who.has(&DODGING)
                && (who.budget().dashes > 0 || !self.prefers_range));
        let is_carried =
            who.has(&RIDING) || (self.prefers_range && who.has(&REINED) && !self.enemies.is_empty());
        if let Some(plan) = (!is_carried).then(|| self.footwork(has_action, advances)).flatten() {
            plan
        } else if advances && !is_carried {
            own_hazards::stop_short(who, self.close_in())
        } else {
            self.withdraw().into_iter().collect()
        }
    }

    /// Returns the move of a creature with no action left: a ranged fighter backs off, and a frightened creature flees.
    fn withdraw(&mut self) -> Option<Command> {
        if self.who.hp() == 0 {
            return self.crawl_away();
        }
        if self.who.is(&Effect::FearsSource) || self.who.is(&Effect::OnlyFlees) {
            let distance =
                |stand: &Stand| self.enemies.iter().map(|enemy| enemy.space.steps_to(stand.stop.space)).min();
            return self.stands.best_by(distance);
        }
        self.stands.get(self.stands.anywhere(), 0, self.stands.here().penalty - 30)?.go(self.who.id)
    }

    /// Returns a move away from enemies and towards an ally for a creature that is conscious at 0 hit points, if it provokes no
    /// opportunity attack.
    fn crawl_away(&self) -> Option<Command> {
        let Turn { who, enemies, .. } = self;
        let steps = |space: Space, others: &[Creature]| {
            others.iter().map(|it| it.space.steps_to(space)).min().unwrap_or(0)
        };
        let friends: Vec<_> = who.allies().filter(|ally| ally.hp() > 0).collect();
        route::walk_to_best(*who, |space| 4 * steps(space, enemies).min(4) - steps(space, &friends))
    }

    /// Returns the action that a rule asks of a flyer that would otherwise fall as its turn ends.
    fn stay_aloft(&self) -> Option<Vec<Command>> {
        let who = self.who;
        let action = who.has(&FLYING).then(|| preview::turn_end(who).remedy)??;
        allowed(who, Command::Special { by: who.id, action, target: None })
    }

    /// Returns an attack on an enemy that is conscious at 0 hit points, which may be all that blocks the way.
    fn clear_the_way(&self) -> Option<Vec<Command>> {
        let who = self.who;
        (who.budget().moved == Feet::ZERO).then_some(())?;
        let mut barring =
            who.enemies().filter(|it| it.hp() == 0 && !it.is_incapacitated() && who.is_beside(*it));
        barring.find_map(|it| allowed(who, Command::attack(who.id, it.id, 0)))
    }

    /// Readies an attack against a flying enemy, which may yet come within reach.
    fn ready_for_a_flyer(&self) -> Option<Vec<Command>> {
        self.enemies.first().filter(|it| it.is_airborne() && !keeps_its_distance(**it))?;
        allowed(self.who, Command::Ready { by: self.who.id, with: Readied::Attack(melee_attack(self.who)?) })
    }

    /// Backs off in a passage, where a body between two enemies leaves neither a square to attack from.
    fn give_ground(&self) -> Option<Vec<Command>> {
        let (who, enemy) = (self.who, self.enemies.first().filter(|it| !it.is_airborne())?);
        let is_between = |it: Creature| it.is_down() && who.is_beside(it) && enemy.is_beside(it);
        let back = who
            .present()
            .any(is_between)
            .then(|| route::walk_to_best(who, |it| it.steps_to(enemy.space).min(3)))??;
        Some([allowed(who, Command::Dodge { by: who.id })?, vec![back]].concat())
    }

    /// Returns an attack on the nearest conjured wall that the creature can harm.
    fn break_through(&self) -> Option<Vec<Command>> {
        let who = self.who;
        let mut walls = Vec::from_iter(objects::wall_squares(who.world));
        walls.sort_by_key(|it| it.steps_to(who.space.at));
        walls
            .into_iter()
            .take(2)
            .find_map(|at| break_object(who, at, None).ok().filter(|it| it.0 > 0))
            .map(|it| it.1)
    }
}
