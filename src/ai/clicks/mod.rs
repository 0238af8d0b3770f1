//! Turns a person's click into commands, choosing the walk up to a target and the weapon to use.

mod handling;
mod objects;
mod travel;

pub(super) use objects::break_object;
use serde::{Deserialize, Serialize};
pub use travel::leap;
use travel::travel;

use super::march::March;
use super::worth::POINT;
use super::{fight, route, worth};
use crate::content::{Aim, AttackDef, PowerId, ShoveKind, Tag, Targets};
use crate::engine::combat::actions;
use crate::engine::commands::refusal::require;
use crate::engine::commands::{Command, Interaction, Refusal, Target, Verdict};
use crate::engine::game::dispatch::check;
use crate::engine::magic::powers::{aim, price};
use crate::engine::magic::zones;
use crate::engine::movement::Walker;
use crate::engine::movement::planning::LEDGE;
use crate::engine::plans::{AttackPlan, Preview, WeaponAttack};
use crate::engine::query::{budget, powers};
use crate::engine::state::{Creature, Id, Trap, WorldExt};
use crate::engine::view::preview::preview;
use crate::grid::{Feet, Space, Square};

/// The furthest that a creature is walked in order to act.
const APPROACH: Feet = Feet(60);

/// How many of the nearest positions an action is scored from.
const PLACES: usize = 8;

/// What a person has picked to do with the next click.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tool {
    /// The default action for whatever is clicked: move, attack or open.
    #[default]
    Hand,
    Weapon(usize),
    /// A power. `picked` holds the targets chosen so far, if it takes several.
    Power {
        id: PowerId,
        slot: Option<u8>,
        picked: Vec<Id>,
        /// Whether a wall is cast as a ring.
        ring: bool,
    },
    /// An attack with the best weapon on a web, a net or a conjured wall.
    Break,
    Jump,
    Climb,
    Shove(ShoveKind),
    Help,
    Stabilise,
    /// An action that a house rule offers and that targets a creature.
    Special(Tag),
}

/// What a person is pointing at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pointing {
    pub square: Square,
    pub creature: Option<Id>,
    /// The shut door, shut chest or armed trap under the pointer.
    pub thing: Option<Id>,
}

/// What a click would do: first the march, if there is one, and then the commands.
#[derive(Clone, Debug, Serialize)]
pub struct ClickPlan {
    pub march: Option<March>,
    pub commands: Vec<Command>,
    pub preview: Preview,
}

impl ClickPlan {
    /// A plan of one command, with no preview.
    pub fn single(command: Command) -> ClickPlan {
        ClickPlan { march: None, commands: vec![command], preview: Preview::default() }
    }

    /// An order of these commands.
    pub fn of(who: Creature, commands: Vec<Command>) -> ClickPlan {
        ClickPlan { march: None, preview: preview(who.world, &commands), commands }
    }
}

/// A score for how well the turn is used, and the commands that earn it.
type Plan = (i32, Vec<Command>);

/// Returns what a click with a tool would do. Outside a fight, heroes who go `together` follow `who`.
pub fn plan_click(
    who: Creature,
    tool: &Tool,
    declared: &[Tag],
    at: Pointing,
    together: bool,
) -> Result<ClickPlan, Refusal> {
    let (by, world) = (who.id, who.world);
    let target = || at.creature.and_then(|id| world.find(id)).ok_or(Refusal::BadTarget);
    let beside = |command: Command, allowed: &dyn Fn(Creature, Creature) -> Verdict| {
        let target = target()?;
        approach(who, target.space, command, |me| allowed(me, target).map(|()| 0))
    };
    let plan = match *tool {
        Tool::Hand => match (target(), at.thing) {
            (Ok(target), _) if target.side() != who.side() => strike(who, target, declared)?,
            (_, Some(thing)) => return handling::handle(who, thing, together),
            (Err(_), _) if objects::is_wall(who, at.square) => break_object(who, at.square, None)?,
            _ => return travel(who, at.square, together),
        },
        Tool::Weapon(with) if objects::is_meant(who, at) => break_object(who, at.square, Some(with))?,
        Tool::Weapon(with) => weapon(who, target()?, with, declared)?,
        Tool::Break => break_object(who, at.square, None)?,
        Tool::Power { ref id, slot, ref picked, ring } => {
            power(who, id, slot, aimed(who, id, picked, ring, at), at)?
        }
        Tool::Jump => (0, leap(who, at.square)?.1),
        Tool::Climb => {
            let climb = Command::Climb { by, to: at.square };
            check(world, &climb).map(|()| (0, vec![climb]))?
        }
        Tool::Shove(way) => beside(Command::Shove { by, target: target()?.id, way }, &|me, it| {
            actions::check_shove(me, it, way)
        })?,
        Tool::Special(ref action) => {
            let offer = actions::offer(who, action, Some(target()?.id))?;
            let is_near = |me: Creature, target: Creature| require(me.is_beside(target), Refusal::OutOfReach);
            match offer.verdict {
                Err(Refusal::OutOfReach) => beside(Command::taking(by, &offer), &is_near)?,
                ref verdict => verdict.clone().map(|()| (0, vec![Command::taking(by, &offer)]))?,
            }
        }
        Tool::Help => beside(Command::Help { by, target: target()?.id }, &actions::check_help)?,
        Tool::Stabilise => {
            require(target()?.is_dying(), Refusal::BadTarget)?;
            beside(Command::Stabilise { by, target: target()?.id }, &actions::check_stabilise)?
        }
    };
    Ok(ClickPlan::of(who, plan.1))
}

/// Like [`plan_click`], for a creature that nobody follows. Its walk is among the commands even between fights.
pub fn alone(who: Creature, tool: &Tool, declared: &[Tag], at: Pointing) -> Result<ClickPlan, Refusal> {
    let mut plan = plan_click(who, tool, declared, at, false)?;
    let walk = plan.march.take().and_then(|mut march| march.next(who.world));
    plan.commands.splice(0..0, walk.into_iter().flatten());
    Ok(plan)
}

/// Returns the single command that a click stands for, with no walk before it and no check that it is
/// allowed.
pub fn bare(who: Creature, tool: &Tool, declared: &[Tag], at: Pointing) -> Option<Command> {
    let (by, world, target) = (who.id, who.world, at.creature);
    let enemy = target.and_then(|id| world.find(id)).filter(|it| it.side() != who.side());
    Some(match *tool {
        Tool::Hand => match (enemy, at.thing) {
            (Some(enemy), _) => {
                let suits = |attack: &AttackDef| attack.range.is_none() == who.is_beside(enemy);
                Command::Attack {
                    by,
                    target: enemy.id,
                    with: who.sheet.attacks.iter().position(suits).unwrap_or(0),
                    declared: declared.to_vec(),
                }
            }
            (_, Some(thing)) => {
                let is_trap = world.component::<Trap>(thing).is_some();
                Command::Handle {
                    by,
                    thing,
                    how: if is_trap { Interaction::Disarm } else { Interaction::Open },
                }
            }
            _ => Command::walk(by, vec![at.square]),
        },
        Tool::Weapon(with) => Command::Attack { by, target: target?, with, declared: declared.to_vec() },
        Tool::Break => Command::AttackObject { by, at: at.square, with: 0 },
        Tool::Power { ref id, slot, ref picked, ring } => {
            Command::Use { by, power: id.clone(), target: aimed(who, id, picked, ring, at)?, slot }
        }
        Tool::Jump => Command::Jump { by, to: at.square },
        Tool::Climb => Command::Climb { by, to: at.square },
        Tool::Shove(way) => Command::Shove { by, target: target?, way },
        Tool::Special(ref action) => Command::Special { by, action: action.clone(), target },
        Tool::Help => Command::Help { by, target: target? },
        Tool::Stabilise => Command::Stabilise { by, target: target? },
    })
}

/// Returns the target that a click gives a power, including the creatures already `picked`.
fn aimed(who: Creature, power: &PowerId, picked: &[Id], ring: bool, at: Pointing) -> Option<Target> {
    let def = who.game_state.content().powers.get(power)?;
    let is_on_a_zone = at.creature.is_none()
        && (def.outcomes.contains(&crate::content::Outcome::Dispel)
            || zones::is_ended_at(who.game_state, power, at.square));
    let is_on_an_object = def.wrecks && picked.is_empty() && objects::is_meant(who, at);
    match def.aim {
        Aim::Creatures(_) | Aim::Missiles(_) if !is_on_a_zone && !is_on_an_object => {
            Some(Target::Creatures([picked, &[at.creature?]].concat()))
        }
        _ if ring => Some(Target::Ring(at.square)),
        _ => Some(Target::Square(at.square)),
    }
}

/// Plans a command from where the creature stands or, if that is too far away, after the best short walk.
fn approach(
    who: Creature,
    goal: Space,
    deed: Command,
    worth: impl Fn(Creature) -> Result<i32, Refusal>,
) -> Result<Plan, Refusal> {
    let refusal = match worth(who) {
        Ok(worth) => return Ok((worth, vec![deed])),
        Err(refusal @ (Refusal::OutOfReach | Refusal::OutOfRange | Refusal::NoLine)) => refusal,
        Err(refusal) => return Err(refusal),
    };
    let heights = [None].into_iter().chain(who.is_airborne().then_some(Some(goal.z + Feet::SQUARE)));
    let mut walkers = heights.filter_map(|height| Walker::new(who, height).ok());
    let best = walkers.find_map(|walker| {
        let most = walker.left.min(APPROACH);
        let is_hopeless =
            refusal == Refusal::OutOfReach && who.space.steps_to(goal) > (most + LEDGE).squares();
        // For a target that must be within reach, only a path that can end beside it is any use.
        let is_on_the_way = |at: Square| {
            let rest = who.space.moved_to(at).steps_to(Space { z: who.space.z, ..goal });
            refusal != Refusal::OutOfReach || who.space.at.steps_to(at) + rest <= (most + LEDGE).squares()
        };
        let stops = if is_hopeless { Vec::new() } else { walker.stops_where(most, is_on_the_way) };
        let plans = stops.iter().filter_map(|stop| {
            let score = worth(who.as_if_at(stop.space)).ok()? - stop.provokes * 4 * POINT - 2 * stop.cost.0;
            Some((score, vec![route::go(&walker, stop)?, deed.clone()]))
        });
        plans.take(PLACES).max_by_key(|plan| plan.0)
    });
    best.ok_or(refusal)
}

fn weapon(who: Creature, target: Creature, with: usize, declared: &[Tag]) -> Result<Plan, Refusal> {
    budget::attack_payment(who, Some(with))?;
    let strike = WeaponAttack::planned(who, with, declared);
    let attack = Command::Attack { by: who.id, target: target.id, with, declared: declared.to_vec() };
    approach(who, target.space, attack, |me| {
        // Between two weapons of equal value, a player expects the one with more damage.
        AttackPlan::weapon(me, target, &strike)
            .map(|it| worth::attack(me, &it) + who.sheet.attacks[with].damage.average())
    })
}

fn power(
    who: Creature,
    id: &PowerId,
    slot: Option<u8>,
    target: Option<Target>,
    at: Pointing,
) -> Result<Plan, Refusal> {
    let price = price::price(who, id, slot)?;
    let target = target.ok_or(Refusal::BadTarget)?;
    let command = Command::Use { by: who.id, power: id.clone(), target: target.clone(), slot };
    let worth = |me: Creature| {
        aim::aim(me, price.clone(), &target).map(|it| worth::power(me, &it, worth::USUAL_THRIFT))
    };
    match at.creature.and_then(|id| who.world.find(id)).filter(|_| price.def.range <= Feet::SQUARE) {
        Some(touched) => approach(who, touched.space, command, worth),
        None => worth(who).map(|worth| (worth, vec![command])),
    }
}

/// Plans an attack on an enemy with the creature's best weapon or cantrip.
fn strike(who: Creature, target: Creature, declared: &[Tag]) -> Result<Plan, Refusal> {
    let at = Pointing { square: target.space.at, creature: Some(target.id), thing: None };
    let cantrips = powers::known(who).map(|it| it.def).filter(|def| {
        declared.is_empty()
            && def.spell == Some(0)
            && def.targets == Targets::Enemies
            && matches!(def.aim, Aim::Creatures(_))
    });
    let weapons = (0..who.sheet.attacks.len()).map(|with| weapon(who, target, with, declared));
    let plans: Vec<_> = weapons
        .chain(cantrips.map(|def| power(who, &def.id, None, Some(Target::Creatures(vec![target.id])), at)))
        .collect();
    // A melee fighter prefers closing in to throwing. A ranged fighter prefers to keep its distance and cast.
    let liking = |plan: &Plan| match (&plan.1[..], fight::keeps_its_distance(who)) {
        (&[.., Command::Attack { with, .. }], _) if who.sheet.attacks[with].range.is_some() => 0,
        ([.., Command::Attack { .. }], false) => 2 * POINT,
        ([_, Command::Attack { .. }], true) => -4 * POINT,
        ([Command::Use { .. }], true) => POINT,
        _ => 0,
    };
    let best = plans.iter().flatten().max_by_key(|plan| plan.0 + liking(plan));
    best.cloned().map_or_else(|| plans.into_iter().next().unwrap_or(Err(Refusal::NotKnown)), Ok)
}

/// Returns the commands of a creature under an enemy's control: it attacks the nearest ally that it can.
pub(super) fn turn_on_friends(who: Creature) -> Option<Vec<Command>> {
    let mut friends: Vec<Creature> =
        who.allies().filter(|it| it.hp() > 0 && it.controller().is_none()).collect();
    friends.sort_by_key(|&it| who.distance_to(it));
    friends.into_iter().find_map(|it| strike(who, it, &[]).ok()).map(|plan| plan.1)
}
