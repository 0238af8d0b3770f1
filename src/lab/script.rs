//! Plays a scenario's script, and checks the final state against its expectations.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::prelude::World;

use super::open::{LoadedScenario, read_scenario};
use super::report::{Refused, Report};
use super::steps::{command, named};
use crate::content::{Content, Expectation, Fault, FileError, Scenario, Source, Step, same_name};
use crate::engine::combat::injuries;
use crate::engine::commands::{Command, DmCommand, Target, Verdict};
use crate::engine::dice::RollPurpose;
use crate::engine::events::{Journal, Viewer};
use crate::engine::game::Game;
use crate::engine::query::budget;
use crate::engine::questions::answer_log;
use crate::engine::rest::resting;
use crate::engine::ruleset::Ruleset;
use crate::engine::state::{Fog, Seat, WorldExt, campaign, conditions};
use crate::engine::text::log_lines;
use crate::rules;

/// A scenario that has been set up and checked, and how far its script has got.
pub struct Script {
    scenario: Scenario,
    game: Game,
    /// The ruleset of each `Rules` step, by the step's index.
    switches: BTreeMap<usize, Ruleset>,
    pub played: usize,
    pub refused: Vec<Refused>,
    /// Whether something else was played in place of the latest step.
    pub has_improvised: bool,
}

/// Checks an expectation. If it does not hold, returns a description of the actual state.
fn check_expectation(
    world: &World,
    report: &Report,
    expectation: &Expectation,
) -> Result<Option<String>, Fault> {
    fn differs<T: PartialEq + std::fmt::Debug>(found: T, expected: T) -> Option<String> {
        (found != expected).then(|| format!("it is {found:?}"))
    }
    let name = |id: &String| named(world, id).map(|creature| creature.name().to_string());
    Ok(match expectation {
        Expectation::Hp(id, hp) => differs(named(world, id)?.hp(), *hp),
        Expectation::At(id, square) => {
            differs::<(i32, i32)>(named(world, id)?.space.at.into(), (*square).into())
        }
        Expectation::Altitude(id, feet) => differs(named(world, id)?.altitude().0, feet.0),
        Expectation::Movement(id, feet) => differs(named(world, id)?.movement_left().0, feet.0),
        Expectation::Speed(id, feet) => differs(named(world, id)?.walking_speed().0, feet.0),
        Expectation::Exhaustion(id, level) => differs(named(world, id)?.exhaustion(), *level),
        Expectation::Has(id, condition) | Expectation::Lacks(id, condition) => {
            let creature = named(world, id)?;
            world.content().find_condition(condition)?;
            let holds = creature.has(condition) == matches!(expectation, Expectation::Has(..));
            (!holds).then(|| {
                format!("it has {:?}", creature.conditions().iter().map(AsRef::as_ref).collect::<Vec<&str>>())
            })
        }
        Expectation::Refused(step) => report
            .refused
            .iter()
            .all(|it| it.step != *step)
            .then(|| "no step of that number was refused".into()),
        Expectation::Order(ids) => differs(&report.order, &ids.iter().map(name).collect::<Result<_, _>>()?),
        Expectation::Turn(id) => differs(report.turn.clone().unwrap_or_default(), name(id)?),
        Expectation::Initiative(id, total) => {
            let initiative = report.creatures.get(&name(id)?).and_then(|it| it.initiative);
            initiative.map_or(Some("it has none".into()), |it| differs(it, *total))
        }
        Expectation::Round(round) => differs(report.round, *round),
        Expectation::Present(id, present) => differs(named(world, id)?.is_present(), *present),
        Expectation::TilesLaid(count) => {
            differs(world.resource::<Fog>().laid.iter().filter(|&&laid| laid).count(), *count)
        }

        Expectation::DiceLeft(purpose, count) => {
            RollPurpose::of_queue(purpose, &[])?;
            differs(report.dice_left.get(purpose.as_ref()).map_or(0, Vec::len), *count)
        }
        Expectation::Pool(id, pool, left) => {
            let pools = budget::pools(named(world, id)?);
            differs(pools.iter().find(|it| it.id == *pool).map(|it| it.left), Some(*left))
        }
        Expectation::TemporaryHp(id, hp) => differs(named(world, id)?.health().temporary, *hp),
        Expectation::MaxHp(id, hp) => differs(named(world, id)?.max_hp(), *hp),
        Expectation::ArmourClass(id, class) => differs(named(world, id)?.armour_class(), *class),
        Expectation::Score(id, ability, score) => differs(named(world, id)?.score(*ability), *score),
        Expectation::Severity(id, injury, severity) => {
            world.content().find_condition(injury)?;
            differs(
                injuries::of(named(world, id)?).find(|it| it.0.id == *injury).and_then(|it| it.1.severity),
                Some(*severity),
            )
        }
        Expectation::HitDice(id, left) => differs(resting::hit_dice_left(named(world, id)?), *left),
        Expectation::Carries(id, item, count) => {
            world.content().find_item(item)?;
            differs(named(world, id)?.gear().filter(|it| it.1.id == *item).count(), *count)
        }
        Expectation::Rations(count) => differs(campaign::of(world).rations, *count),
        Expectation::Minutes(count) => differs(world.progress().clock.0 / 60, *count),
        Expectation::NotLogged(text) => {
            report.log.iter().find(|line| line.contains(text)).map(|line| format!("the log says: {line}"))
        }
        Expectation::Secret(text) => {
            let lines = world
                .resource::<Journal>()
                .entries
                .iter()
                .filter_map(|it| log_lines::line(world, it, Viewer::Dm));
            let open: Vec<bool> =
                lines.filter(|it| it.to_string().contains(text)).map(|it| !it.secret).collect();
            (open.is_empty() || open.contains(&true)).then(|| "the players read it, or nobody does".into())
        }
        Expectation::Logged(text) => {
            report.log.iter().all(|line| !line.contains(text)).then(|| "the log does not say so".into())
        }
    })
}

/// Submits a command. If it starts a spell that takes minutes to cast, passes turns until the casting ends or
/// is lost.
fn submit_whole(game: &mut Game, command: &Command) -> Verdict {
    game.submit(command)?;
    let &Command::Use { by, ref power, .. } = command else { return Ok(()) };
    let is_casting = |game: &Game| {
        let mut given = game.world().creature(by).active_conditions().iter();
        given.any(|it| it.id == conditions::CASTING && it.power.as_ref() == Some(power))
    };
    while is_casting(game) {
        game.submit(&Command::EndTurn)?;
        if is_casting(game) && game.world().creature(by).has_turn() {
            game.submit(command)?;
        }
    }
    Ok(())
}

impl Script {
    /// Sets a scenario up, and checks every name in its script and its expectations.
    pub fn open(loaded: &LoadedScenario, rules: Ruleset) -> Result<Script, FileError> {
        let mut script = Script::unchecked(loaded, rules.clone())?;
        if let Err(fault) = script.check_names() {
            // A power can bring a creature or grant an attack, whose name only a real run shows.
            let uses_power = loaded.scenario.script.iter().any(|it| matches!(it, Step::Use { .. }));
            if !uses_power || Script::unchecked(loaded, rules)?.run().is_err() {
                return Err(loaded.source.blame(fault));
            }
        }
        Ok(script)
    }

    fn unchecked(
        LoadedScenario { source, scenario, content, .. }: &LoadedScenario,
        rules: Ruleset,
    ) -> Result<Script, FileError> {
        let game = Game::scenario(scenario, content.clone(), rules, Seat::Script)
            .map_err(|fault| source.blame(fault))?;
        let mut switches = BTreeMap::new();
        for (index, step) in scenario.script.iter().enumerate() {
            if let Step::Dice(purpose, faces) = step {
                RollPurpose::of_queue(purpose, faces)
                    .map_err(|fault| source.blame(fault.in_item("script", index)))?;
            }
            if let Step::Rules(items) = step {
                switches.insert(index, rules::choose_for(source, items)?);
            }
        }
        Ok(Script {
            scenario: scenario.clone(),
            game,
            switches,
            played: 0,
            refused: Vec::new(),
            has_improvised: false,
        })
    }

    /// Looks up every name, playing only the steps that introduce one, and then goes back to the start.
    fn check_names(&mut self) -> Result<(), Fault> {
        let (game, scenario) = (&mut self.game, &self.scenario);
        let start = game.undo_point(&[]);
        let steps = Fault::check_items("script", &scenario.script, |step| {
            if let Some(
                naming @ (Command::Dm(
                    DmCommand::Add { .. }
                    | DmCommand::Rename(..)
                    | DmCommand::Event(_)
                    | DmCommand::Travel(_),
                )
                | Command::Use { target: Target::Square(_), .. }),
            ) = command(game.world(), step)?
            {
                _ = submit_whole(game, &naming).or_else(|_| game.submit(&naming.overruled()));
            }
            Ok(())
        });
        let report = Report::of(game, Vec::new());
        let expectations = scenario.expect.as_deref().unwrap_or_default();
        let names = steps.and_then(|()| {
            Fault::check_items("expect", expectations, |it| {
                check_expectation(game.world(), &report, it).map(drop)
            })
        });
        game.go_to(start);
        names
    }

    /// Has the game record which clauses look at each event from now on.
    pub(super) fn trace_clauses(&mut self) {
        self.game.trace_clauses();
    }

    /// Returns the game in its current state.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Whether every step has been played.
    pub fn is_over(&self) -> bool {
        self.played == self.scenario.script.len()
    }

    /// Plays the next step, if there is one. A step that names a creature that does not exist counts as
    /// refused. In place of a refused step, its creature does the nearest thing that is allowed.
    pub fn step(&mut self) {
        let step = self.played;
        self.game.list_script_questions();
        let fault = self.try_step().err();
        self.refused.extend(fault.map(|fault| Refused { step, reason: fault.cause }));
        let refused = self
            .refused
            .last()
            .filter(|it| it.step == step)
            .and_then(|_| command(self.game.world(), &self.scenario.script[step]).ok()?);
        let instead = refused.map(|it| crate::ai::nearest_legal(self.game.world(), &it)).unwrap_or_default();
        self.has_improvised = instead.iter().filter(|it| self.game.submit(it).is_ok()).count() > 0;
    }

    fn try_step(&mut self) -> Result<(), Fault> {
        let Some(step) = self.scenario.script.get(self.played) else { return Ok(()) };
        let index = self.played;
        self.played += 1;
        match step {
            Step::Choose(option) => self.game.choose_ahead(option.clone()),
            Step::Dice(purpose, faces) => self.game.force(RollPurpose::of_queue(purpose, faces)?, faces),
            _ => {}
        }
        let verdict = match command(self.game.world(), step)? {
            Some(command) if matches!(step, Step::Use { one_turn: false, .. }) => {
                submit_whole(&mut self.game, &command)
            }
            Some(command) => self.game.submit(&command),
            None => self.switches.remove(&index).map_or(Ok(()), |rules| self.game.set_rules(rules)),
        };
        self.refused.extend(verdict.err().map(|reason| Refused { step: index, reason: reason.to_string() }));
        Ok(())
    }

    fn run(mut self) -> Result<Report, Fault> {
        while !self.is_over() {
            let index = self.played;
            self.try_step().map_err(|it| it.in_item("script", index))?;
        }
        let mut report = Report::of(&self.game, self.refused);
        let Some(expectations) = &self.scenario.expect else { return Ok(report) };
        for (index, expectation) in expectations.iter().enumerate() {
            let here = |fault: Fault| fault.in_item("expect", index);
            let found = check_expectation(self.game.world(), &report, expectation).map_err(here)?;
            let expected = || ron::to_string(expectation).unwrap_or_default();
            report
                .failures
                .extend(found.map(|found| here(Fault::new(format!("expected {}, but {found}", expected())))));
        }
        for Refused { step, reason } in &report.refused {
            if !expectations.iter().any(|it| matches!(it, Expectation::Refused(expected) if expected == step))
            {
                report
                    .failures
                    .push(Fault::new(format!("step {step} was refused: {reason}")).in_item("script", *step));
            }
        }
        Ok(report)
    }
}

/// Returns a fault for each `Choose` that is never offered and names nothing known. A script may choose a
/// real option on purpose, to show that it is not offered.
pub(super) fn unknown_choices(loaded: &LoadedScenario) -> Vec<Fault> {
    let chooses = loaded.scenario.script.iter().any(|step| matches!(step, Step::Choose(_)));
    let Some(mut script) = chooses.then(|| Script::open(loaded, loaded.rules.clone()).ok()).flatten() else {
        return Vec::new();
    };
    while !script.is_over() {
        script.step();
    }
    if script.game.choices_left().is_empty() {
        return Vec::new();
    }
    let world = script.game.world();
    let mut known = answer_log::options_offered(world).to_vec();
    known.extend(world.content().creatures.values().map(|it| it.name.clone()));
    let of_traits = world.creatures().flat_map(|it| &it.unmodified_sheet().traits).flat_map(|it| &it.clauses);
    let of_items = world.content().items.values().flat_map(|it| &it.clauses);
    let clauses =
        of_traits.chain(of_items).chain(world.content().conditions.values().flat_map(|it| &it.clauses));
    known.extend(clauses.filter_map(|it| Some(it.offer.as_ref()?.name.clone())));
    known.extend(world.content().powers.values().map(|it| it.name.clone()));
    known.extend(world.content().conditions.values().map(|it| it.name.clone()));
    known.extend(world.content().powers.values().flat_map(|it| &it.options).map(|it| it.0.clone()));
    known.extend(world.creatures().map(|it| it.name().to_string()));
    known.extend(rules::tags::OF_CHOICES.map(String::from));
    let of_rules =
        rules::known(&loaded.rules).into_iter().filter_map(|it| it.file).flat_map(|it| &it.clauses);
    known.extend(of_rules.filter_map(|it| Some(it.offer.as_ref()?.name.clone())));
    let is_unknown = |wish: &&String| !known.iter().any(|it| same_name(it, wish));
    script
        .game
        .choices_left()
        .iter()
        .filter(is_unknown)
        .map(|it| Fault::unknown("choice", it, &known).in_field("script"))
        .collect()
}

/// Plays a scenario's script. `rules` and `seed` replace the file's own.
pub fn run_scenario(
    source: &Source,
    content: &Arc<Content>,
    rules: Option<Ruleset>,
    seed: Option<u64>,
) -> Result<Report, FileError> {
    let mut loaded = read_scenario(source, content, rules)?;
    loaded.scenario.seed = seed.unwrap_or(loaded.scenario.seed);
    Script::open(&loaded, loaded.rules.clone())?.run().map_err(|fault| source.blame(fault))
}
