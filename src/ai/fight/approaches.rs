//! Moving other than on foot: on a mount, underground, or up out of reach.

use super::{Turn, allowed, keeps_its_distance};
use crate::ai::route;
use crate::content::{Effect, Outcome, PowerDef};
use crate::engine::commands::{Command, Target};
use crate::engine::movement::riding;
use crate::engine::query::{powers, weapons};
use crate::engine::state::Creature;
use crate::engine::state::conditions::RIDING;
use crate::grid::Feet;

/// Returns the distance to the nearest place where an enemy that is still up was last seen.
fn gap(who: Creature) -> Option<Feet> {
    let last_seen = |it: Creature| Some(it.space.moved_to(it.sighting().last?));
    let traces = who.enemies().filter(|it| !it.is_down()).filter_map(last_seen);
    traces.map(|it| who.game_state.metric().distance(who.space, it)).min()
}

impl Turn<'_> {
    /// Whether the nearest enemy is too far away to walk to and attack in this turn.
    fn is_far_off(&self) -> bool {
        gap(self.who) > Some(self.who.movement_left() + self.who.reach())
    }

    /// Returns the command to get on a faster mount as a fight opens, or off one that has come to a stop short of the enemy.
    pub(super) fn ride(&self) -> Option<Vec<Command>> {
        let (who, is_opening) = (self.who, self.who.game_state.fight()?.round == 1);
        let special = |action, target| allowed(who, Command::Special { by: who.id, action, target });
        if let Some(mount) = who.mount().filter(|_| who.has(&RIDING)).map(|it| who.other(it)) {
            let is_stuck = mount.speed() == Feet::ZERO || (!is_opening && mount.budget().run.is_none());
            let is_idle = self.best.is_none() && who.budget().turn.has_action();
            return (is_stuck && is_idle).then(|| special(riding::DISMOUNT, None))?;
        }
        (is_opening && self.best.is_none() && self.is_far_off()).then_some(())?;
        let is_steed =
            |it: &Creature| it.speed() > who.speed() && (it.summoner() == Some(who.id) || !who.is_hero());
        who.allies().filter(is_steed).find_map(|it| special(riding::MOUNT, Some(it.id)))
    }

    /// Returns the move that takes an archer up out of reach, if no enemy could then harm it and no friend needs it below.
    pub(super) fn take_off(&self) -> Option<Vec<Command>> {
        let who = self.who;
        (who.wings() > Feet::ZERO && self.prefers_range && !route::is_flyer(who)).then_some(())?;
        let is_armed =
            who.sheet.attacks.iter().any(|it| it.range.is_some() && weapons::left(who, it) != Some(0));
        let reaches_the_air = |it: &Creature| {
            let is_ranged = |def: &PowerDef| def.range > Feet(10) || def.spell.is_some();
            it.wings() > Feet::ZERO
                || it.sheet.attacks.iter().any(|it| it.range.is_some())
                || powers::known(*it).any(|it| is_ranged(it.def))
        };
        let is_alone = who.allies().all(|it| it.is_dead() || it.wings() > Feet::ZERO);
        let is_free = self.enemies.iter().all(|it| who.distance_to(*it) > it.reach());
        (is_armed && is_alone && is_free && !self.enemies.iter().any(reaches_the_air)).then_some(())?;
        let safe =
            self.enemies.iter().map(|it| it.space.z + Feet::SQUARE * it.space.span + it.reach()).max()?;
        (safe > who.space.z)
            .then(|| allowed(who, Command::Move { by: who.id, path: Vec::new(), height: Some(safe) }))?
    }

    /// Returns the command to dig in for a long approach under fire, or to come up where the approach ends.
    pub(super) fn burrow(&self) -> Option<Vec<Command>> {
        let who = self.who;
        who.effects().find(|it| matches!(it, Effect::BurrowSpeed(speed) if *speed * 2 >= who.sheet.speed))?;
        let goes_under = |it: &Outcome| match it {
            Outcome::Apply(id, _) => who
                .game_state
                .content()
                .conditions
                .get(id)
                .is_some_and(|it| it.effects.contains(&Effect::Underground)),
            _ => false,
        };
        let digs = |it: &Outcome| [it].into_iter().chain(it.inner()).any(goes_under);
        let power = powers::known(who).find(|it| it.def.every_outcome().any(digs))?.def.id.clone();
        let is_due = if who.is(&Effect::Underground) {
            let has_arrived = gap(who) <= Some(who.reach());
            who.budget().turn.has_action() && (has_arrived || self.close_in().is_empty())
        } else {
            let is_under_fire = self.enemies.iter().any(|it| keeps_its_distance(*it));
            let is_fresh = who.budget().moved == Feet::ZERO && !route::is_flyer(who);
            is_fresh
                && is_under_fire
                && self.best.is_none()
                && self.is_far_off()
                && !self.close_in().is_empty()
        };
        is_due
            .then(|| allowed(who, Command::Use { by: who.id, power, target: Target::Myself, slot: None }))?
    }
}
