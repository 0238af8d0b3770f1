//! Plays a scenario: maps its script onto commands, and holds the end against what it expects.

use std::collections::BTreeMap;

use bevy::prelude::World;

use super::report::{Refused, Report};
use crate::content::{Expectation, Fault, FileError, Rest, Scenario, Source, Step, Tag, embedded, same_name};
use crate::engine::ask::Seat;
use crate::engine::fixtures::{Chest, Door, Trap};
use crate::engine::*;
use crate::grid::Square;
use crate::rules;

/// A scenario that has been set up and checked.
pub(super) struct Script {
    scenario: Scenario,
    game: Game,
    /// The ruleset of each `Rules` step.
    switches: BTreeMap<usize, Ruleset>,
}

fn named<'w>(world: &'w World, id: &str) -> Result<Creature<'w>, Fault> {
    let unknown = || Fault::unknown("creature", id, world.creatures().map(Creature::name));
    world.creatures().find(|creature| same_name(creature.name(), id)).ok_or_else(unknown)
}

/// The door, chest or trap at a square. With none there the creature itself, which the rules refuse.
fn handle(who: Creature, at: Square, how: Handling) -> Command {
    let world = who.world;
    let doors =
        world.all::<Door>().filter(|(_, door)| door.def.place().squares().contains(&at)).map(|it| it.0);
    let chests = world.all::<Chest>().filter(|(_, chest)| chest.def.at == at).map(|it| it.0);
    let traps = world.all::<Trap>().filter(|(_, trap)| trap.def.at == at).map(|it| it.0);
    let things: Vec<Id> = doors.chain(chests).chain(traps).collect();
    let fitting = things.iter().find(|&&thing| fixtures::plan(who, thing, how).is_ok());
    Command::Handle { by: who.id, thing: fitting.or(things.first()).copied().unwrap_or(who.id), how }
}

/// The command that a step stands for now. Steps that speak to the game itself have none.
fn command(world: &World, step: &Step) -> Result<Option<Command>, Fault> {
    let id = |name: &String| named(world, name).map(|creature| creature.id);
    let special = |by: &String, action: &'static str| {
        Ok::<_, Fault>(Command::Special { by: id(by)?, action: Tag::of(action) })
    };
    Ok(Some(match step {
        Step::Move { by, path, altitude } => {
            let who = named(world, by)?;
            let ground = world.map().cell(path.last().copied().unwrap_or(who.space.at)).ground;
            Command::Move {
                by: who.id,
                path: path.clone(),
                height: altitude.map(|altitude| ground + altitude),
            }
        }
        Step::Jump { by, to } => Command::Jump { by: id(by)?, to: *to },
        Step::Climb { by, to } => Command::Climb { by: id(by)?, to: *to },
        Step::Stand { by } => Command::Stand { by: id(by)? },
        Step::DropProne { by } => Command::DropProne { by: id(by)? },
        Step::Attack { by, target, with } => {
            let attacks = &named(world, by)?.sheet.attacks;
            let unknown = || {
                Fault::unknown(&format!("attack of {by}'s named"), with, attacks.iter().map(|it| &it.name))
            };
            let with = attacks.iter().position(|attack| same_name(&attack.name, with)).ok_or_else(unknown)?;
            Command::Attack { by: id(by)?, target: id(target)?, with }
        }
        Step::Shove { by, target, way } => Command::Shove { by: id(by)?, target: id(target)?, way: *way },
        Step::Dash { by } => Command::Dash { by: id(by)? },
        Step::Disengage { by } => Command::Disengage { by: id(by)? },
        Step::Dodge { by } => Command::Dodge { by: id(by)? },
        Step::Help { by, target } => Command::Help { by: id(by)?, target: id(target)? },
        Step::Stabilise { by, target } => Command::Stabilise { by: id(by)?, target: id(target)? },
        Step::Use { by, power, targets, at, slot } => {
            world.content().find_power(power)?;
            let ids = targets.iter().map(id).collect::<Result<Vec<_>, _>>()?;
            let target = at
                .map_or(if ids.is_empty() { Target::Myself } else { Target::Creatures(ids) }, Target::Square);
            Command::Use { by: id(by)?, power: power.clone(), target, slot: *slot }
        }
        Step::Open { by, at } => handle(named(world, by)?, *at, Handling::Open),
        Step::Close { by, at } => handle(named(world, by)?, *at, Handling::Close),
        Step::Force { by, at } => handle(named(world, by)?, *at, Handling::Force),
        Step::Pick { by, at } => handle(named(world, by)?, *at, Handling::Pick),
        Step::Smash { by, at } => handle(named(world, by)?, *at, Handling::Smash),
        Step::Disarm { by, at } => handle(named(world, by)?, *at, Handling::Disarm),
        Step::Search { by } => Command::Search { by: id(by)? },
        Step::ShortRest => Command::Rest(Rest::Short),
        Step::LongRest => Command::Rest(Rest::Long),
        Step::RollInitiative { by } => Command::RollInitiative { by: id(by)? },
        Step::Glide { by } => special(by, "glide")?,
        Step::Fly { by } => special(by, "fly")?,
        Step::Special { by, action } => Command::Special { by: id(by)?, action: action.clone() },
        Step::EndTurn => Command::EndTurn,
        Step::Choose(_) | Step::Rules(_) => return Ok(None),
    }))
}

/// What is really so, if an expectation does not hold.
fn contradiction(world: &World, report: &Report, expectation: &Expectation) -> Result<Option<String>, Fault> {
    use Expectation::*;
    fn differs<T: PartialEq + std::fmt::Debug>(found: T, expected: T) -> Option<String> {
        (found != expected).then(|| format!("it is {found:?}"))
    }
    let name = |id: &String| named(world, id).map(|creature| creature.name().to_string());
    Ok(match expectation {
        Hp(id, hp) => differs(named(world, id)?.hp(), *hp),
        At(id, square) => differs::<(i32, i32)>(named(world, id)?.space.at.into(), (*square).into()),
        Altitude(id, feet) => differs(named(world, id)?.altitude().0, feet.0),
        Movement(id, feet) => differs(named(world, id)?.movement_left().0, feet.0),
        Speed(id, feet) => differs(named(world, id)?.walking_speed().0, feet.0),
        Exhaustion(id, level) => differs(named(world, id)?.own::<Health>().exhaustion, *level),
        Has(id, condition) | Lacks(id, condition) => {
            let creature = named(world, id)?;
            world.content().find_condition(condition)?;
            let holds = creature.has(condition) == matches!(expectation, Has(..));
            (!holds).then(|| {
                format!("it has {:?}", creature.conditions().iter().map(AsRef::as_ref).collect::<Vec<&str>>())
            })
        }
        Refused(step) => report
            .refused
            .iter()
            .all(|it| it.step != *step)
            .then(|| "no step of that number was refused".into()),
        Order(ids) => differs(&report.order, &ids.iter().map(name).collect::<Result<_, _>>()?),
        Turn(id) => differs(report.turn.clone().unwrap_or_default(), name(id)?),
        Initiative(id, total) => {
            differs(report.creatures.get(&name(id)?).and_then(|it| it.initiative), Some(*total))
        }
        Round(round) => differs(report.round, *round),
        Present(id, present) => differs(named(world, id)?.is_present(), *present),
        TilesLaid(count) => {
            differs(world.resource::<Fog>().laid.iter().filter(|&&laid| laid).count(), *count)
        }
        DiceLeft(purpose, _) if luck::Purpose::NAMED.iter().all(|it| it.0 != purpose.as_ref()) => {
            return Err(Fault::unknown("dice queue", purpose.as_ref(), luck::Purpose::NAMED.map(|it| it.0)));
        }
        DiceLeft(purpose, count) => {
            differs(report.dice_left.get(purpose.as_ref()).map_or(0, Vec::len), *count)
        }
        Logged(text) => {
            report.log.iter().all(|line| !line.contains(text)).then(|| "the log does not say so".into())
        }
    })
}

impl Script {
    /// Sets a scenario up, and checks every name in its script and its expectations.
    pub(super) fn open(
        source: &Source,
        rules: Option<Ruleset>,
        seed: Option<u64>,
    ) -> Result<Script, FileError> {
        let mut scenario: Scenario = source.parse()?;
        scenario.seed = seed.unwrap_or(scenario.seed);
        let rules = rules.map_or_else(|| rules::choose_for(source, &scenario.rules), Ok)?;
        let game = Game::scenario(&scenario, embedded::content()?, rules, Seat::Script)
            .map_err(|it| source.blame(it))?;
        let mut switches = BTreeMap::new();
        for (index, step) in scenario.script.iter().enumerate() {
            command(game.world(), step).map_err(|fault| source.blame(fault))?;
            if let Step::Rules(items) = step {
                switches.insert(index, rules::choose_for(source, items)?);
            }
        }
        let report = Report::of(&game, Vec::new());
        for expectation in scenario.expect.iter().flatten() {
            contradiction(game.world(), &report, expectation).map_err(|fault| source.blame(fault))?;
        }
        Ok(Script { scenario, game, switches })
    }

    fn run(mut self) -> Result<Report, Fault> {
        let mut refused = Vec::new();
        for (index, step) in self.scenario.script.iter().enumerate() {
            if let Step::Choose(option) = step {
                self.game.choose_ahead(option.clone());
            }
            let verdict = match command(self.game.world(), step)? {
                Some(command) => self.game.submit(&command),
                None => self.switches.remove(&index).map_or(Ok(()), |rules| self.game.set_rules(rules)),
            };
            refused.extend(verdict.err().map(|reason| Refused { step: index, reason: reason.to_string() }));
        }
        let mut report = Report::of(&self.game, refused);
        let Some(expectations) = &self.scenario.expect else { return Ok(report) };
        for expectation in expectations {
            let found = contradiction(self.game.world(), &report, expectation)?;
            report.failures.extend(found.map(|found| {
                format!("expected {}, but {found}", ron::to_string(expectation).unwrap_or_default())
            }));
        }
        for Refused { step, reason } in &report.refused {
            if !expectations.iter().any(|it| matches!(it, Expectation::Refused(expected) if expected == step))
            {
                report.failures.push(format!("step {step} was refused: {reason}"));
            }
        }
        Ok(report)
    }
}

/// Plays a scenario's script. `rules` and `seed` replace the file's own.
pub fn run_scenario(source: &Source, rules: Option<Ruleset>, seed: Option<u64>) -> Result<Report, FileError> {
    Script::open(source, rules, seed)?.run().map_err(|fault| source.blame(fault))
}
