//! Scores teleports: out of a grip or a losing melee, or across ground that would take turns to walk.

use super::Turn;
use crate::ai::worth::{self, POINT};
use crate::content::Cost;
use crate::engine::commands::{Command, Target};
use crate::engine::magic::PowerCost;
use crate::engine::magic::powers::aim;
use crate::engine::state::conditions::{GRAPPLED, RESTRAINED};
use crate::grid::{Feet, Square};

/// The value of getting out of danger, or of reaching the enemy a turn sooner.
const GAIN: i32 = 10 * POINT;
/// The furthest squares that are considered, in steps from the creature or from the enemy.
const SPREAD: i32 = 6;
/// How many of the best squares are tried.
const TRIES: usize = 24;

impl Turn<'_> {
    /// Scores a power that teleports its user to a square.
    pub(super) fn weigh_teleport(&mut self, price: &PowerCost) {
        let (who, Some(&enemy)) = (self.who, self.enemies.first()) else { return };
        let is_losing = self.prefers_range && who.is_beside(enemy) && who.hp() * 3 <= who.max_hp();
        let flees = is_losing || (self.prefers_range && (who.has(&GRAPPLED) || who.has(&RESTRAINED)));
        // A teleport that takes the action has to beat a Dash.
        let on_foot =
            who.movement_left() + if price.cost == Cost::Action { who.speed() } else { Feet::SQUARE };
        let closes = !self.prefers_range
            && self.best.is_none()
            && who.budget().turn.has_action()
            && who.distance_to(enemy) > on_foot;
        if !flees && !closes {
            return;
        }
        let nearest = |at: Square| {
            self.enemies.iter().map(|it| it.space.steps_to(who.space.moved_to(at))).min().unwrap_or(0)
        };
        let (map, range) = (who.game_state.map(), price.def.range.squares());
        let is_safe = |&at: &Square| {
            let is_in_a_zone =
                who.game_state.zones().iter().any(|it| it.threatens(who.side(), who.space.moved_to(at)));
            map.is_open(at) && !map.cell(at).is_pit() && !is_in_a_zone && at.steps_to(who.space.at) <= range
        };
        let mut squares: Vec<Square> =
            if flees { who.space.at } else { enemy.space.at }.around(SPREAD).filter(is_safe).collect();
        squares.retain(|&at| if flees { nearest(at) > 2 } else { nearest(at) < nearest(who.space.at) - 2 });
        squares
            .sort_by_key(|&at| (if flees { -nearest(at) } else { nearest(at) }, at.steps_to(who.space.at)));
        let plan = |at| Some((Target::Square(at), aim::aim(who, price.clone(), &Target::Square(at)).ok()?));
        if let Some((target, plan)) = squares.into_iter().take(TRIES).find_map(plan) {
            let command = Command::Use { by: who.id, power: price.def.id.clone(), target, slot: None };
            self.weigh_here(GAIN + worth::power(who, &plan, worth::USUAL_THRIFT), command);
        }
    }
}
