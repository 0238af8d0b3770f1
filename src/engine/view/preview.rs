//! Previews of what a command would do. They use the same checks and numbers as the command itself, and only
//! what its actor's side knows.

use bevy::prelude::World;

use crate::content::{Effect, Outcome, ShoveKind, ZoneDef, ZoneMaterial};
use crate::engine::combat::{Object, ObjectAttack, actions, first_aid, grappling};
use crate::engine::commands::{Command, Refusal, Verdict};
use crate::engine::dungeon::{interactions, traps};
use crate::engine::hooks::{MayStand, PreviewDamage, PreviewFall, PreviewTurnEnd, RunHooks};
use crate::engine::magic::{PowerPlan, casting_time, concentration, powers, stone_walls};
use crate::engine::movement::planning::LEDGE;
use crate::engine::movement::{Climb, PlannedStep, Walker, falling, hiding, jump, steps};
use crate::engine::plans::{AttackPlan, BoardMark, D20Kind, D20Test, Damage, Preview, WeaponAttack};
use crate::engine::query::obstruction;
use crate::engine::state::conditions::PRONE;
use crate::engine::state::{Creature, Id, Seconds, WorldExt, clock, zone};
use crate::grid::{Feet, Footprint, Space, Square};

impl Preview {
    fn test(&mut self, test: &D20Test) {
        let against = match (test.needs, &test.kind) {
            (Some(ac), D20Kind::Attack { .. } | D20Kind::AttackObject { .. }) => {
                format!(" against AC {ac}")
            }
            (Some(dc), _) => format!(" against DC {dc}"),
            (None, _) => String::new(),
        };
        self.chance = Some(test.chance());
        self.lines.push(match &test.other_dice {
            Some(other) => format!("{}{:+}{against}: {}", other.dice, test.bonus(), other.reason),
            None => format!("d20{:+}{against}", test.bonus()),
        });
        self.lines.extend(test.modifiers.iter().map(|it| format!("  {:+} {}", it.value, it.reason)));
        self.lines.extend(test.bonus_dice.iter().map(|(dice, reason)| format!("  +{dice} {reason}")));
        self.lines.extend(test.penalty_dice.iter().map(|(dice, reason)| format!("  -{dice} {reason}")));
        self.lines.extend(test.raised.iter().map(|it| format!("  AC {:+} {}", it.value, it.reason)));
        self.lines.extend(test.advantage.iter().map(|reason| format!("  advantage: {reason}")));
        self.lines.extend(test.disadvantage.iter().map(|reason| format!("  disadvantage: {reason}")));
    }

    fn attack(&mut self, world: &World, attack_plan: &AttackPlan) {
        self.test(&attack_plan.test);
        let line_to = |&ally: &Id| BoardMark::Line(attack_plan.test.from, world.creature(ally).space);
        self.marks.extend(attack_plan.test.helpers.iter().map(line_to));
        for (dice, kind, label) in
            attack_plan.dice(world.creature(attack_plan.test.who), attack_plan.auto_critical.is_some())
        {
            let source =
                if *label == attack_plan.test.label { String::new() } else { format!(" from {label}") };
            self.lines.push(format!("{} {kind} damage{source}", dice.all()));
        }
        self.lines.extend(attack_plan.auto_critical.iter().map(|why| format!("A hit is critical: {why}")));
        self.lines.extend(attack_plan.notes.iter().cloned());
        self.blow(world, attack_plan.average_damage(world.creature(attack_plan.test.who)));
    }

    fn object_attack(&mut self, attack: &ObjectAttack) {
        self.headline += &format!(": {} to hit", attack.test.chance());
        self.test(&attack.test);
        self.lines.extend(attack.damage.iter().map(|(dice, kind)| format!("{dice} {kind} damage")));
        let name = &attack.object.def.name;
        self.warnings.extend((attack.average() == 0).then(|| format!("That does not hurt the {name}")));
    }

    fn object(&mut self, object: &Object) {
        self.lines.push(format!("The {} has {} hit points", object.def.name, object.hp));
        self.marks.push(BoardMark::Area(vec![object.space.at]));
    }

    /// Adds what the rules in force would do with some damage.
    pub fn blow(&mut self, world: &World, blow: Damage) {
        *self = world.consult(PreviewDamage { blow, preview: std::mem::take(self) }).preview;
    }

    /// Adds where a push would end.
    pub fn push(&mut self, by: Creature, from: Footprint, target: Creature, distance: Feet) {
        if let Some(way) = from.towards(target.space.footprint()) {
            let flight = falling::trajectory(target, way, distance, |other| other.is_known_to(by.side()));
            self.landing(target, flight.to, flight.fall);
        }
    }

    /// Adds where a creature would be sent, and the fall from there.
    pub fn landing(&mut self, who: Creature, to: Space, fall: Feet) {
        if fall >= LEDGE {
            self.lines.push(format!("{} would fall {fall}: {}", who.name(), falling::fall_dice(fall)));
        }
        self.marks.push(BoardMark::Landing { who: who.id, to, fall });
    }

    fn provoke(&mut self, enemy: Creature) {
        if !self.marks.contains(&BoardMark::Provokes(enemy.id)) {
            self.marks.push(BoardMark::Provokes(enemy.id));
            self.warnings.push(format!("{} gets an opportunity attack", enemy.name()));
        }
    }

    /// Adds the opportunity attacks that one step provokes.
    fn leave(&mut self, walker: &Walker, from: Space, to: Space) {
        walker.provoked(from, to).for_each(|(enemy, _)| self.provoke(walker.who.other(enemy)));
    }

    fn stand(&mut self, who: Creature) -> Verdict {
        let (cost, rising) = (steps::cost_to_stand(who)?, MayStand::of(who));
        self.headline =
            if rising.takes_turn { "Takes the whole turn".into() } else { format!("Costs {cost}") };
        rising.provokes.into_iter().for_each(|enemy| self.provoke(who.other(enemy)));
        Ok(())
    }

    fn travel(&mut self, who: Creature, path: &[Square], height: Option<Feet>) -> Verdict {
        let walker = Walker::new(who, height)?;
        let (mut spaces, mut cost, mut affordable) = (vec![who.space], Feet::ZERO, 0);
        let strides = walker.trace(path)?;
        for stride in &strides {
            cost += stride.cost;
            affordable += usize::from(cost <= walker.left);
            self.leave(&walker, spaces[spaces.len() - 1], stride.to.space);
            if stride.fall > Feet::ZERO {
                self.warnings.push(format!("A fall of {}: {}", stride.fall, falling::fall_dice(stride.fall)));
                self.lines.extend(who.consult(PreviewFall { who: who.id, lines: Vec::new() }).lines);
            }
            spaces.push(stride.to.space);
        }
        let traps = traps::known_traps(who.world, who.side());
        if !walker.flies() && path.iter().any(|square| traps.contains(square)) {
            self.warnings.push("This treads on a trap".into());
        }
        for zone in zone::all(who.world).iter().filter(|zone| {
            spaces[1..].iter().any(|&it| zone.threatens(who.side(), it)) && obstruction::knows_of(who, zone)
        }) {
            self.warnings.push(format!("This goes into the area of {}", zone.outcome_set.name));
        }
        let (length, end) =
            (strides.iter().fold(Feet::ZERO, |sum, it| sum + it.length), spaces[spaces.len() - 1]);
        self.headline = match who.why(&Effect::Aloft).filter(|_| who.is_airborne()) {
            _ if walker.flies() => format!("Fly {cost}"),
            Some(manner) => format!("{manner}: {length} across, for {cost}"),
            None => format!("Move {cost}"),
        };
        let height = end.z - who.game_state.map().floor(end.footprint());
        if walker.flies() || who.is_airborne() {
            self.lines.push(if height > Feet::ZERO {
                format!("Ends {height} up")
            } else {
                "Lands there".into()
            });
        } else if cost > length {
            let climbs = spaces.windows(2).any(|pair| pair[1].z - pair[0].z >= LEDGE);
            let why = [
                (!who.has_turn(), "on another's turn"),
                (climbs, "with a climb"),
                (who.has(&PRONE), "of crawling"),
                (true, "at reduced speed"),
            ];
            self.lines.extend(
                why.into_iter().find(|it| it.0).map(|(_, why)| format!("{length} {why} costs {cost}")),
            );
        }
        self.marks.push(BoardMark::Path(spaces, affordable));
        Ok(())
    }

    /// Adds how long a power's zone stays, and what a wall does beyond its own squares.
    fn zone(&mut self, who: Creature, planned: &PowerPlan, zone: &ZoneDef) {
        self.lines.extend((!zone.brief).then(|| format!("Stays for up to {} min", zone.minutes)));
        if zone.scorches > Feet::ZERO {
            self.lines.push(format!("Also burns within {} of one side, which you pick next", zone.scorches));
        }
        let Some((_, wall)) = planned.outcome_set.area.as_ref().filter(|_| zone.of == ZoneMaterial::Stone)
        else {
            return;
        };
        for other in
            who.present().filter(|&it| it.is_known_to(who.side()) && stone_walls::would_enclose(wall, it))
        {
            let save = if other.id == who.id { "" } else { ", who may make a Dexterity save to get out" };
            let line = format!("Shuts in {}{save}", other.name());
            if other.side() == who.side() { self.warnings.push(line) } else { self.lines.push(line) }
        }
    }

    fn power(&mut self, who: Creature, planned: &PowerPlan) {
        let (world, outcome_set) = (who.world, &planned.outcome_set);
        self.headline = planned.price.def.name.clone();
        if let Some(object) = &planned.object {
            self.object(object);
            if let Some(attack) = planned.attack_on(who, object) {
                return self.object_attack(&attack);
            }
        }
        match (planned.price.def.casting_minutes, casting_time::turns_left(who, &planned.price.def)) {
            (Some(minutes), _) if world.fight().is_none() => {
                self.lines.push(format!("Takes {}", clock::span(Seconds::minutes(minutes))))
            }
            (Some(_), turns @ 2..) => {
                self.warnings.push(format!("Takes the action of {turns} turns in a row, and concentration"))
            }
            _ => {}
        }
        self.marks.extend(outcome_set.area.iter().map(|(_, squares)| BoardMark::Area(squares.to_vec())));
        self.marks.extend(planned.floats_to.map(|to| BoardMark::Area(vec![to.at])));
        self.warnings.extend(
            planned
                .floats_to
                .filter(|_| planned.victims.is_empty())
                .map(|_| "Too far to strike: it only moves closer".into()),
        );
        self.marks.extend(outcome_set.destination.map(|to| BoardMark::Arc(who.space, to)));
        planned.price.def.zone.iter().for_each(|zone| self.zone(who, planned, zone));
        if outcome_set.concentration && concentration::is_held(world, who.id) {
            self.warnings.push(format!("Ends the spell that {} is concentrating on", who.name()));
        }
        self.lines
            .extend(planned.pool().map(|dice| format!("Overcomes {dice} hit points, the weakest first")));
        for outcome in outcome_set.outcomes.iter().filter(|_| planned.attack(who, who).is_none()) {
            match outcome {
                Outcome::Damage(dice, kind) => self.lines.push(format!("{dice} {kind} damage")),
                Outcome::Heal(dice) => self.lines.push(format!("Heals {dice}")),
                _ => {}
            }
        }
        for victim in
            planned.victims.iter().map(|&id| world.creature(id)).filter(|it| it.is_known_to(who.side()))
        {
            if self.marks.contains(&BoardMark::Caught(victim.id)) {
                continue;
            }
            self.marks.push(BoardMark::Caught(victim.id));
            let is_picked = outcome_set.area.is_none() && victim.id != who.id;
            match (planned.price.def.targets, victim.side() == who.side()) {
                (crate::content::Targets::Enemies, true) if is_picked => {
                    self.warnings.push(format!("{} is an ally", victim.name()))
                }
                (crate::content::Targets::Allies, false) if is_picked => {
                    self.warnings.push(format!("{} is an enemy", victim.name()))
                }
                _ => {}
            }
            if let Some(attack_plan) =
                planned.attack(who, victim).or_else(|| planned.strike(who, victim)?.ok())
            {
                self.headline += &format!(": {} to hit {}", attack_plan.chance(), victim.name());
                self.attack(world, &attack_plan);
                continue;
            }
            if let Some(save) = outcome_set.save_for(victim) {
                let line = format!(
                    "{}: {} to fail a DC {} {}",
                    victim.name(),
                    save.chance().not(),
                    save.needs.unwrap_or(0),
                    save.label
                );
                if victim.side() == who.side() { self.warnings.push(line) } else { self.lines.push(line) }
            } else if planned.pool().is_some() && victim.side() == who.side() {
                self.warnings.push(format!("{} is in the area", victim.name()));
            }
            self.blow(world, outcome_set.blow(world, victim.id, outcome_set.typical_wounds()));
        }
    }

    /// Adds the preview of a command, given after the steps in `approach`.
    fn fill(&mut self, world: &World, approach: &[PlannedStep], command: &Command) -> Verdict {
        let creature = |id: &Id| {
            let found = world.find(*id).ok_or(Refusal::NoSuchCreature)?;
            let arrival = approach.last().filter(|_| command.actor() == Some(*id));
            Ok::<_, Refusal>(arrival.map_or(found, |stride| found.as_if_at(stride.to.space)))
        };
        match command {
            Command::Move { by, path, height } => self.travel(creature(by)?, path, *height)?,
            Command::Jump { by, to } => {
                let odds = jump::plan_after(world.find(*by).ok_or(Refusal::NoSuchCreature)?, approach, *to)?;
                self.headline = format!("Jump: {} to get across, for {}", odds.across, odds.leap.cost);
                self.lines.push(if odds.leap.run_up { "With a run-up" } else { "From standing" }.into());
                self.lines.extend(odds.results.iter().map(|(result, chance)| format!("  {chance} {result}")));
                self.marks.push(BoardMark::Arc(odds.leap.from, odds.leap.to));
                let (walker, leap) = (Walker::new(creature(by)?, None)?, odds.leap);
                (0..=leap.gap).for_each(|step| self.leave(&walker, leap.over(step), leap.over(step + 1)));
            }
            Command::Climb { by, to } => {
                let who = creature(by)?;
                self.headline = match steps::plan_climb(who, *to)? {
                    Climb::Step => return self.travel(who, &[*to], None),
                    Climb::Part(space, cost) => {
                        format!("Climb {} for {cost} of movement", (space.z - who.space.z).abs())
                    }
                };
            }
            Command::Stand { by } => self.stand(creature(by)?)?,
            Command::Attack { by, target, with, declared } => {
                let strike = WeaponAttack::planned(creature(by)?, *with, declared);
                let attack_plan = AttackPlan::weapon(creature(by)?, creature(target)?, &strike)?;
                self.headline = format!(
                    "{}: {} to hit",
                    crate::content::words::capitalised(&attack_plan.test.label),
                    attack_plan.chance()
                );
                self.marks.push(BoardMark::Caught(*target));
                self.attack(world, &attack_plan);
            }
            Command::AttackObject { by, at, with } => {
                let attack = ObjectAttack::with_weapon(creature(by)?, *at, *with)?;
                self.headline = crate::content::words::capitalised(&attack.test.label);
                self.object(&attack.object);
                self.object_attack(&attack);
            }
            Command::Shove { by, target, way } => {
                let (by, target) = (creature(by)?, creature(target)?);
                actions::can_shove(by, target)?;
                self.headline = format!(
                    "{}: {}",
                    if *way == ShoveKind::Grapple { "Grapple" } else { "Shove" },
                    actions::shove_chance(by, target)
                );
                self.lines.push("Athletics against its Athletics or Acrobatics".into());
                if *way == ShoveKind::Away {
                    self.push(by, by.space.footprint(), target, Feet::SQUARE);
                }
            }
            Command::Stabilise { by, target } => {
                let test = first_aid::stabilising(creature(by)?, creature(target)?);
                self.headline = format!("Stabilise: {}", test.chance());
                self.test(&test);
            }
            Command::Use { by, power, target, slot } => {
                self.power(creature(by)?, &powers::plan(creature(by)?, power, target, *slot)?)
            }
            Command::Handle { by, thing, how } => {
                self.headline = format!("{how:?}");
                if let Some(test) = interactions::attempt(creature(by)?, *thing, *how)?.test {
                    self.headline += &format!(": {}", test.chance());
                    self.test(&test);
                }
            }
            Command::Help { target, .. } => self.headline = format!("Help with {}", creature(target)?.name()),
            Command::Hide { by } => {
                let (_, test) = hiding::plan(creature(by)?)?;
                self.headline = format!("Hide: {}", test.chance());
                self.test(&test);
            }
            Command::Escape { by } => {
                self.headline =
                    format!("Escape: {}", grappling::escape_chance(creature(by)?).ok_or(Refusal::NotHeld)?)
            }
            Command::Special { by, action, target } => {
                let offer = actions::offer(creature(by)?, action, *target)?;
                self.headline = offer.name.into();
                self.lines.extend(Some(offer.odds).filter(|odds| !odds.is_empty()));
                self.marks.extend(target.map(BoardMark::Caught));
            }
            Command::Search { by } => self.test(&traps::search_test(creature(by)?)),
            Command::EndTurn => {
                self.warnings =
                    world.present().filter(|it| it.has_turn()).flat_map(|it| turn_end(it).warnings).collect();
            }
            _ => {}
        }
        Ok(())
    }
}

/// Previews a command, or a move and then a command, as far as possible. `Game::check` decides whether it is
/// allowed.
pub fn preview(world: &World, commands: &[Command]) -> Preview {
    let (mut preview, mut approach) = (Preview::default(), Vec::new());
    for (index, command) in commands.iter().enumerate() {
        preview.lines.extend((index > 0).then(|| format!("{} first", preview.headline)));
        _ = preview.fill(world, &approach, command);
        if let Command::Move { by, path, height } = command
            && let Some(walker) = world.find(*by).and_then(|who| Walker::new(who, *height).ok())
            && index + 1 < commands.len()
        {
            approach = walker.trace(path).unwrap_or_default();
        }
    }
    preview
}

/// Returns the warnings that the rules in force give if a creature ends its turn now.
pub fn turn_end(who: Creature) -> PreviewTurnEnd {
    who.consult(PreviewTurnEnd { who: who.id, warnings: Vec::new(), remedy: None })
}
