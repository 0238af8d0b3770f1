//! Plans a click on a door, a chest or a trap: who deals with it, how, and the way there.

use super::travel::count_turns;
use super::{ClickPlan, approach};
use crate::ai::crossing::Crossing;
use crate::ai::march::{self, March, MarchKind};
use crate::engine::commands::refusal::require;
use crate::engine::commands::{Command, Interaction, Refusal};
use crate::engine::dice::Chance;
use crate::engine::dungeon::interactions;
use crate::engine::movement::Walker;
use crate::engine::plans::Preview;
use crate::engine::query::{explored, reach};
use crate::engine::state::{Creature, Door, Id, WorldExt};
use crate::engine::view::preview::preview;
use crate::grid::{Place, Space, Square};

/// The distance from a door, in squares, at which a hero can join a fight beyond it.
const NEAR_A_DOOR: i32 = 3;

/// A creature that could deal with a thing, and its likeliest way.
#[derive(Clone, Copy)]
struct Handler<'w> {
    who: Creature<'w>,
    thing: Id,
    how: Interaction,
    chance: Chance,
    /// Whether the creature has what that costs left in this turn.
    is_ready: bool,
}

impl<'w> Handler<'w> {
    /// Finds a creature's likeliest way. Ties go to the gentlest. With `may_wait`, it need not be able to pay until the next turn.
    fn of(who: Creature<'w>, thing: Id, may_wait: bool) -> Result<Handler<'w>, Refusal> {
        let way = |how| {
            let chance = interactions::check_for(who, thing, how)?.map_or(Chance::CERTAIN, |it| it.chance());
            let attempt = interactions::attempt(who, thing, how).map(drop);
            let is_ready = attempt.is_ok();
            attempt.or_else(|why| require(may_wait && !who.is_incapacitated(), why))?;
            Ok(Handler { who, thing, how, chance, is_ready })
        };
        let ways = [Interaction::Force, Interaction::Pick, Interaction::Disarm, Interaction::Open].map(way);
        let telling =
            ways.iter().filter_map(|way| way.clone().err()).find(|why| *why != Refusal::CannotHandle);
        ways.into_iter()
            .flatten()
            .max_by_key(|it| (it.is_ready, it.chance))
            .ok_or(telling.unwrap_or(Refusal::CannotHandle))
    }

    fn command(self) -> Command {
        Command::Handle { by: self.who.id, thing: self.thing, how: self.how }
    }

    /// Plans the deed in this turn, after a short walk if that is needed.
    fn at_once(self, place: Place) -> Option<ClickPlan> {
        let reaches = |me: Creature| require(reach::within_reach(me, place), Refusal::OutOfReach).map(|()| 0);
        let goal = Space::cube(place.squares()[0], self.who.space.z);
        self.is_ready.then_some(())?;
        Some(ClickPlan::of(self.who, approach(self.who, goal, self.command(), reaches).ok()?.1))
    }

    /// Plans the party's march along a path, and then the deed.
    fn after_marching(self, path: Vec<Square>) -> ClickPlan {
        let (who, goal) = (self.who, path.last().copied().unwrap_or(self.who.space.at));
        let walk = (!path.is_empty()).then(|| Command::walk(who.id, path));
        let mut shown = preview(who.world, &walk.into_iter().chain([self.command()]).collect::<Vec<_>>());
        count_turns(who, &mut shown);
        if !self.is_ready {
            shown.headline = format!("{} tries it in the next turn: {}", who.name(), self.chance);
            shown.warnings = vec!["Nobody has an action left, so this ends the Exploration Turn".into()];
        }
        let march = March::new(who.id, Some(goal), MarchKind::InFile).with_fresh_action(!self.is_ready);
        ClickPlan { march: Some(march), commands: vec![self.command()], preview: shown }
    }

    /// Plans the party's crossing to a square, and the deed there.
    fn after_crossing(self, to: Square) -> Option<ClickPlan> {
        let crossing =
            Crossing::new(march::with_followers(self.who), to).filter(|it| it.barred_door().is_none())?;
        let shown =
            Preview { headline: preview(self.who.world, &[self.command()]).headline, ..crossing.preview() };
        let march = March::new(self.who.id, Some(to), MarchKind::Crossing).with_fresh_action(!self.is_ready);
        Some(ClickPlan { march: Some(march), commands: vec![self.command()], preview: shown })
    }

    /// Plans the party's way to the thing over as many turns as that takes.
    fn in_time(self, place: Place) -> Result<ClickPlan, Refusal> {
        let (who, walker) = (self.who, Walker::new(self.who, None).map_err(|_| Refusal::OutOfReach)?);
        let is_near = |&at: &Square| {
            let stands = who.world.map().standing(at, who.sheet.size).filter(|_| place != Place::In(at));
            stands.is_some_and(|it| reach::within_reach(who.as_if_at(it), place))
        };
        let mut sides: Vec<Square> = place.squares()[0].around(1).filter(is_near).collect();
        sides.sort_by_key(|at| at.steps_to(who.space.at));
        let ways = sides
            .iter()
            .filter_map(|&at| if at == who.space.at { Some(Vec::new()) } else { walker.path_to(at) });
        let crossing = || {
            sides
                .iter()
                .filter(|&&at| explored::is_explored(who.world, at))
                .find_map(|&at| self.after_crossing(at))
        };
        ways.min_by_key(Vec::len)
            .map(|path| self.after_marching(path))
            .or_else(crossing)
            .ok_or(Refusal::NoWay)
    }
}

/// Returns a warning about the heroes who could not walk up to a door in this turn and the next.
fn left_behind(opener: Creature, door: Place) -> Option<String> {
    let is_behind = |hero: &Creature| {
        let Ok(walker) = Walker::new(*hero, None) else { return true };
        let stops = walker.stops(hero.movement_left() + hero.speed());
        !stops.iter().any(|it| it.space.at.steps_to(door.squares()[0]) <= NEAR_A_DOOR)
    };
    let names: Vec<_> = opener.allies().filter(is_behind).map(|it| it.name().to_string()).collect();
    (!names.is_empty()).then(|| format!("Too far behind to help: {}", names.join(", ")))
}

/// Plans moving to a door, chest or trap and dealing with it. A party that goes `together` sends the hero with the best chance.
pub(super) fn handle(who: Creature, thing: Id, together: bool) -> Result<ClickPlan, Refusal> {
    let place = interactions::place_of(who.world, thing).ok_or(Refusal::CannotHandle)?;
    if !together || who.world.fight().is_some() || !who.is_hero() {
        return Handler::of(who, thing, false)?.at_once(place).ok_or(Refusal::OutOfReach);
    }
    let may_wait = who.game_state.options().metered_exploring;
    // A door may have a fight behind it, so whoever opens it brings the party along.
    let is_door = who.world.component::<Door>(thing).is_some();
    let heroes = [who].into_iter().chain(who.allies().filter(|it| it.is_character()));
    let mut handlers: Vec<Handler> = heroes.filter_map(|it| Handler::of(it, thing, may_wait).ok()).collect();
    handlers.sort_by_key(|it| std::cmp::Reverse((it.is_ready, it.chance)));
    let Some((handler, mut plan)) = handlers.iter().find_map(|&it| Some((it, it.at_once(place)?))) else {
        let handler = handlers.first().copied().map_or_else(|| Handler::of(who, thing, may_wait), Ok)?;
        let mut plan = handler.in_time(place)?;
        plan.preview.lines.extend(who.allies().next().map(|_| "The whole party goes there first".into()));
        return Ok(plan);
    };
    if let [Command::Move { path, .. }, _] = &plan.commands[..]
        && (handler.who.id == who.id || is_door)
    {
        plan = handler.after_marching(path.clone());
    }
    plan.preview.warnings.extend(is_door.then(|| left_behind(handler.who, place)).flatten());
    plan.preview.lines.push(format!("{} does it: the best who can get there", handler.who.name()));
    Ok(plan)
}
