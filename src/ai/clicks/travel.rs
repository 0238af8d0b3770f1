//! Plans a click on the ground: a walk, a short flight, or a jump with its run-up.

use super::{APPROACH, ClickPlan};
use crate::ai::crossing::Crossing;
use crate::ai::march;
use crate::ai::march::{March, MarchKind};
use crate::ai::route::RouteMap;
use crate::content::Side;
use crate::engine::commands::refusal::require;
use crate::engine::commands::{Command, Refusal};
use crate::engine::dice::Chance;
use crate::engine::movement::planning::LEDGE;
use crate::engine::movement::{Walker, jump};
use crate::engine::plans::{BoardMark, Preview};
use crate::engine::state::{Creature, WorldExt};
use crate::grid::{Direction, Feet, Square};

/// How far beyond a creature's movement a path is still shown in a fight.
const OVERSHOOT: Feet = Feet(30);
/// The most squares between two heroes who count as being together.
const TOGETHER: i32 = 2;

/// Returns the chance and the commands of a jump to a square, with the best run-up that the creature can
/// afford.
pub fn leap(who: Creature, to: Square) -> Result<(Chance, Vec<Command>), Refusal> {
    let (map, jump) = (who.game_state.map(), Command::Jump { by: who.id, to });
    let walker = Walker::new(who, None)?;
    let mut approaches = vec![Vec::new()];
    for way in Direction::ALL {
        let is_gap = |&steps: &i32| {
            map.is_open(to.along(way, -steps)) && map.cell(to.along(way, -steps)).floor <= who.space.z - LEDGE
        };
        let gap = (1..=4).take_while(is_gap).count() as i32;
        let edge = to.along(way, -gap - 1);
        if gap > 0 && !map.cell(edge).is_pit() {
            let run = |path| [path, vec![edge.along(way, -1), edge]].concat();
            approaches.extend(walker.path_within(edge.along(way, -2), walker.left.min(APPROACH)).map(run));
            approaches.extend(walker.path_within(edge, walker.left.min(APPROACH)));
        }
    }
    let odds = |path: &Vec<Square>| {
        let strides = if path.is_empty() { Vec::new() } else { walker.follow(path)? };
        jump::plan_after(who, &strides, to).map(|odds| (odds.across, std::cmp::Reverse(path.len())))
    };
    let best = approaches.iter().filter_map(|path| Some((odds(path).ok()?, path))).max_by_key(|it| it.0);
    match best {
        Some(((chance, _), path)) if path.is_empty() => Ok((chance, vec![jump])),
        Some(((chance, _), path)) => Ok((chance, vec![Command::walk(who.id, path.clone()), jump])),
        None => Err(approaches.last().and_then(|path| odds(path).err()).unwrap_or(Refusal::CrookedJump)),
    }
}

/// Returns the commands for a flight that takes off from the ground and lands on a square.
fn hop(who: Creature, to: Square) -> Option<Vec<Command>> {
    let floor = who.game_state.map().cell(to).floor;
    let flyer = Walker::new(who, Some(floor)).ok().filter(|_| !who.is_airborne())?;
    let path = flyer.path_within(to, flyer.left.min(APPROACH))?;
    flyer.follow(&path).ok().map(|_| vec![Command::Move { by: who.id, path, height: Some(floor) }])
}

/// Plans a move to a square on foot or, where a pit or a ledge is in the way, by flying or jumping.
pub fn travel(who: Creature, to: Square, together: bool) -> Result<ClickPlan, Refusal> {
    let (world, walker) = (who.world, Walker::new(who, None)?);
    let exploring = world.fight().is_none() && who.side() == Side::Party;
    require(to != who.space.at, Refusal::GoesNowhere)?;
    world.map().standing(to, who.sheet.size).ok_or(Refusal::NoWay)?;
    if let Some(plan) = (exploring && together && !who.is_airborne()).then(|| cross(who, to)).flatten() {
        return plan;
    }
    let needs = world.metric().distance(who.space, who.space.moved_to(to));
    require(exploring || needs <= walker.left + OVERSHOOT, Refusal::TooFar { needs, left: walker.left })?;

    let path = if exploring { walker.path_to(to) } else { walker.path_within(to, walker.left + OVERSHOOT) };
    let strides = path.as_ref().and_then(|path| walker.trace(path).ok()).unwrap_or_default();
    let is_rough =
        strides.is_empty() || strides.iter().any(|it| it.fall > Feet::ZERO || it.cost > it.length * 4);
    let is_long = strides.len() as i32 > 2 * who.space.at.steps_to(to) + 2;
    if let Some(commands) = (is_rough || is_long).then(|| hop(who, to)).flatten() {
        return Ok(ClickPlan::of(who, commands));
    }
    let Some(path) = path else {
        require(!who.is_airborne(), Refusal::OutOfReach)?;
        let crooked = |why| {
            if matches!(why, Refusal::CrookedJump | Refusal::Blocked(_)) { Refusal::NoWay } else { why }
        };
        return match leap(who, to) {
            Ok((_, commands)) => Ok(ClickPlan::of(who, commands)),
            Err(why) => as_far_as_the_gap(&walker, to, together).unwrap_or(Err(why)).map_err(crooked),
        };
    };
    let mut order = ClickPlan::of(who, vec![Command::walk(who.id, path.clone())]);
    if exploring && together && !who.is_airborne() {
        count_turns(who, &mut order.preview);
        return Ok(ClickPlan {
            march: Some(March::new(who.id, Some(to), MarchKind::InFile)),
            commands: Vec::new(),
            ..order
        });
    }
    let reach = walker.affordable(&strides, walker.left);
    if reach == 0 {
        walker.follow(&path)?;
    } else if reach < path.len() {
        order.preview.lines.push(format!("With {} left, this goes part of the way", walker.left));
        order.commands = vec![Command::walk(who.id, path[..reach].to_vec())];
    }
    if exploring && !who.is_airborne() {
        (order.march, order.commands) = (Some(March::new(who.id, Some(to), MarchKind::OneByOne)), Vec::new());
    }
    Ok(order)
}

/// Whether a hero is apart from the rest of a party that is together, and a square is on its way back to them.
fn is_rejoining(who: Creature, to: Square) -> bool {
    let others = march::with_followers(who).split_off(1);
    let nearest = |at: Square| others.iter().map(|it| it.space.at.steps_to(at)).min();
    let is_cut_off = || Crossing::new(vec![who], to).is_some_and(|it| it.is_needed());
    let are_together = others.len() > 1
        && others
            .iter()
            .all(|a| others.iter().any(|b| a.id != b.id && a.space.steps_to(b.space) <= TOGETHER));
    let apart = nearest(who.space.at);
    are_together && nearest(to) < apart && (apart > Some(TOGETHER) || (apart > Some(1) && is_cut_off()))
}

/// Plans the party's move to a square, if that takes more than walking in file. A straggler goes alone.
pub(super) fn cross(who: Creature, to: Square) -> Option<Result<ClickPlan, Refusal>> {
    let (kind, heroes) = match is_rejoining(who, to) {
        true => (MarchKind::Rejoining, vec![who]),
        false => (MarchKind::Crossing, march::with_followers(who)),
    };
    let crossing = Crossing::new(heroes, to).filter(|it| kind == MarchKind::Rejoining || it.is_needed())?;
    Some(match crossing.barred_door() {
        Some(door) => super::handling::handle(who, door, true).map(|mut plan| {
            plan.preview.lines.insert(0, "A door is in the way: this goes as far as that".into());
            plan
        }),
        None => Ok(ClickPlan {
            march: Some(March::new(who.id, Some(to), kind)),
            commands: Vec::new(),
            preview: crossing.preview(),
        }),
    })
}

/// Plans the first part of a route over a gap: the jump if it can be made at once, or else the walk to its
/// run-up.
fn as_far_as_the_gap(walker: &Walker, to: Square, together: bool) -> Option<Result<ClickPlan, Refusal>> {
    let who = walker.who;
    let (edge, way, beyond) = RouteMap::new(who).first_jump(to)?;
    let (order, line) = match leap(who, beyond) {
        Ok((_, commands)) => {
            (Ok(ClickPlan::of(who, commands)), "A gap is in the way: this goes just across it")
        }
        Err(why) if who.space.at.steps_to(edge) <= 2 => return Some(Err(why)),
        Err(_) => {
            let start = [edge.along(way, -2), edge].into_iter().find(|&it| walker.path_to(it).is_some())?;
            (travel(who, start, together), "A gap is in the way: this goes up to it, and another click jumps")
        }
    };
    Some(order.map(|mut order| {
        order.preview.lines.insert(0, line.into());
        order
    }))
}

/// Adds to a preview how many Exploration Turns a march would end.
pub fn count_turns(leader: Creature, preview: &mut Preview) {
    let path = preview
        .marks
        .iter()
        .find_map(|mark| if let BoardMark::Path(spaces, _) = mark { Some(spaces) } else { None });
    let squares: Vec<Square> = path.into_iter().flatten().skip(1).map(|space| space.at).collect();
    let strides = Walker::new(leader, None).and_then(|walker| walker.trace(&squares)).unwrap_or_default();
    match March::turns(leader, &strides) {
        0 => preview.lines.push("The party follows".into()),
        1 => preview.warnings.push("Ends this Exploration Turn on the way".into()),
        turns => preview.warnings.push(format!("Ends {turns} Exploration Turns on the way")),
    }
}
