//! What a command would do, from the same checks and numbers that carry it out, and from no more than
//! its actor's side knows.

use bevy::prelude::World;

use super::attack::{Prospect, Strike};
use super::d20::Test;
use super::damage::Blow;
use super::points::{ForeseeBlow, ForeseeTurnEnd, MayStand};
use super::walk::{LEDGE, Stride, Walker};
use super::*;
use crate::content::{Effect, Outcome, ShoveWay};
use crate::grid::{Feet, Footprint, Space, Square};

/// Something to draw on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mark {
    /// The spaces that a move goes through, the start first, and how many of its steps can be paid for.
    Path(Vec<Space>, usize),
    Arc(Space, Space),
    /// A line between two creatures that helps an attack.
    Line(Space, Space),
    /// Where a creature would be pushed or thrown to, and how far it would then fall.
    Landing {
        who: Id,
        to: Space,
        fall: Feet,
    },
    Area(Vec<Square>),
    /// This creature would get an opportunity attack.
    Provokes(Id),
    /// This creature would be affected.
    Caught(Id),
}

/// What a command would do.
#[derive(Clone, Debug, Default)]
pub struct Preview {
    pub headline: String,
    /// That of its last d20.
    pub chance: Option<d20::Chance>,
    pub lines: Vec<String>,
    pub warnings: Vec<String>,
    pub marks: Vec<Mark>,
}

impl Preview {
    fn test(&mut self, test: &Test) {
        let against = match (test.needs, &test.kind) {
            (Some(ac), d20::Kind::Attack { .. } | d20::Kind::AttackObject { .. }) => {
                format!(" against AC {ac}")
            }
            (Some(dc), _) => format!(" against DC {dc}"),
            (None, _) => String::new(),
        };
        self.chance = Some(test.chance());
        self.lines.push(format!("d20{:+}{against}", test.bonus()));
        self.lines.extend(test.modifiers.iter().map(|it| format!("  {:+} {}", it.value, it.reason)));
        self.lines.extend(test.bonus_dice.iter().map(|(dice, reason)| format!("  +{dice} {reason}")));
        self.lines.extend(test.penalty_dice.iter().map(|(dice, reason)| format!("  -{dice} {reason}")));
        self.lines.extend(test.raised.iter().map(|it| format!("  AC {:+} {}", it.value, it.reason)));
        self.lines.extend(test.advantage.iter().map(|reason| format!("  advantage: {reason}")));
        self.lines.extend(test.disadvantage.iter().map(|reason| format!("  disadvantage: {reason}")));
        self.marks.extend(test.marks.iter().cloned());
    }

    fn attack(&mut self, world: &World, prospect: &Prospect) {
        self.test(&prospect.test);
        for (dice, kind, label) in prospect.dice(world, prospect.sure_critical.is_some()) {
            let source = if *label == prospect.test.label { String::new() } else { format!(" from {label}") };
            self.lines.push(format!("{} {kind} damage{source}", dice.all()));
        }
        self.lines.extend(prospect.sure_critical.iter().map(|why| format!("A hit is critical: {why}")));
        self.lines.extend(prospect.notes.iter().cloned());
        self.blow(world, prospect.typical_blow(world));
    }

    fn object_attack(&mut self, attack: &objects::ObjectAttack) {
        self.headline += &format!(": {} to hit", attack.test.chance());
        self.test(&attack.test);
        self.lines.extend(attack.damage.iter().map(|(dice, kind)| format!("{dice} {kind} damage")));
        let name = &attack.object.def.name;
        self.warnings.extend((attack.average() == 0).then(|| format!("That does not hurt the {name}")));
    }

    fn object(&mut self, object: &objects::Object) {
        self.lines.push(format!("The {} has {} hit points", object.def.name, object.hp));
        self.marks.push(Mark::Area(vec![object.space.at]));
    }

    /// Adds what the rules in force would make of a blow.
    pub fn blow(&mut self, world: &World, blow: Blow) {
        *self = world.consult(ForeseeBlow { blow, preview: std::mem::take(self) }).preview;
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
        self.marks.push(Mark::Landing { who: who.id, to, fall });
    }

    fn provoke(&mut self, enemy: Creature) {
        if !self.marks.contains(&Mark::Provokes(enemy.id)) {
            self.marks.push(Mark::Provokes(enemy.id));
            self.warnings.push(format!("{} gets an opportunity attack", enemy.name()));
        }
    }

    /// Adds the opportunity attacks that one step draws.
    fn leave(&mut self, walker: &Walker, from: Space, to: Space) {
        walker.provoked(from, to).for_each(|(enemy, _)| self.provoke(walker.who.other(enemy)));
    }

    fn stand(&mut self, who: Creature) -> Verdict {
        let (cost, rising) = (moving::cost_to_stand(who)?, MayStand::of(who));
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
            }
            spaces.push(stride.to.space);
        }
        let traps = fixtures::known_traps(who.world, who.side());
        if !walker.flies() && path.iter().any(|square| traps.contains(square)) {
            self.warnings.push("This treads on a trap".into());
        }
        for zone in zones::all(who.world)
            .iter()
            .filter(|zone| spaces[1..].iter().any(|&it| zone.threatens(who.side(), it)))
        {
            self.warnings.push(format!("This goes into the area of {}", zone.delivery.name));
        }
        let (length, end) =
            (strides.iter().fold(Feet::ZERO, |sum, it| sum + it.length), spaces[spaces.len() - 1]);
        self.headline = match who.why(&Effect::Aloft).filter(|_| who.is_airborne()) {
            _ if walker.flies() => format!("Fly {cost}"),
            Some(manner) => format!("{manner}: {length} across, for {cost}"),
            None => format!("Move {cost}"),
        };
        let height = end.z - who.scene.map().floor(end.footprint());
        if walker.flies() || who.is_airborne() {
            self.lines.push(if height > Feet::ZERO {
                format!("Ends {height} up")
            } else {
                "Lands there".into()
            });
        } else if cost > length {
            let climbs = spaces.windows(2).any(|pair| pair[1].z - pair[0].z >= LEDGE);
            let why =
                [(!who.has_turn(), "on another's turn"), (climbs, "with a climb"), (true, "of hard going")];
            self.lines.extend(
                why.into_iter().find(|it| it.0).map(|(_, why)| format!("{length} {why} costs {cost}")),
            );
        }
        self.marks.push(Mark::Path(spaces, affordable));
        Ok(())
    }

    fn power(&mut self, who: Creature, planned: &powers::Use) {
        let (world, delivery) = (who.world, &planned.delivery);
        self.headline = planned.price.def.name.clone();
        if let Some(object) = &planned.object {
            self.object(object);
            if let Some(attack) = planned.attack_on(who, object) {
                return self.object_attack(&attack);
            }
        }
        match (planned.price.def.casting_minutes, casting_time::turns_left(who, &planned.price.def)) {
            (Some(minutes), _) if world.fight().is_none() => {
                self.lines.push(format!("Takes {}", describe::span(Seconds::minutes(minutes))))
            }
            (Some(_), turns @ 2..) => {
                self.warnings.push(format!("Takes the action of {turns} turns in a row, and concentration"))
            }
            _ => {}
        }
        self.marks.extend(delivery.area.iter().map(|(_, squares)| Mark::Area(squares.to_vec())));
        self.marks.extend(planned.floats_to.map(|to| Mark::Area(vec![to.at])));
        self.warnings.extend(
            planned
                .floats_to
                .filter(|_| planned.victims.is_empty())
                .map(|_| "Too far to strike: it only moves closer".into()),
        );
        self.marks.extend(delivery.destination.map(|to| Mark::Arc(who.space, to)));
        self.lines.extend(
            planned
                .price
                .def
                .zone
                .iter()
                .filter(|it| !it.brief)
                .map(|zone| format!("Stays for up to {} min", zone.minutes)),
        );
        if delivery.concentration && super::concentration::is_held(world, who.id) {
            self.warnings.push(format!("Ends the spell that {} is concentrating on", who.name()));
        }
        self.lines
            .extend(planned.pool().map(|dice| format!("Overcomes {dice} hit points, the weakest first")));
        for outcome in delivery.outcomes.iter().filter(|_| planned.attack(who, who).is_none()) {
            match outcome {
                Outcome::Damage(dice, kind) => self.lines.push(format!("{dice} {kind} damage")),
                Outcome::Heal(dice) => self.lines.push(format!("Heals {dice}")),
                _ => {}
            }
        }
        for victim in
            planned.victims.iter().map(|&id| world.creature(id)).filter(|it| it.is_known_to(who.side()))
        {
            if self.marks.contains(&Mark::Caught(victim.id)) {
                continue;
            }
            self.marks.push(Mark::Caught(victim.id));
            let is_picked = delivery.area.is_none() && victim.id != who.id;
            match (planned.price.def.targets, victim.side() == who.side()) {
                (crate::content::Targets::Enemies, true) if is_picked => {
                    self.warnings.push(format!("{} is an ally", victim.name()))
                }
                (crate::content::Targets::Allies, false) if is_picked => {
                    self.warnings.push(format!("{} is an enemy", victim.name()))
                }
                _ => {}
            }
            if let Some(prospect) = planned.attack(who, victim).or_else(|| planned.strike(who, victim)?.ok())
            {
                self.headline += &format!(": {} to hit {}", prospect.chance(), victim.name());
                self.attack(world, &prospect);
                continue;
            }
            if let Some(save) = delivery.save_for(victim) {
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
            self.blow(world, delivery.blow(world, victim.id, delivery.typical_wounds()));
        }
    }

    /// Adds a command that its actor gives after taking some steps.
    fn fill(&mut self, world: &World, approach: &[Stride], command: &Command) -> Verdict {
        let creature = |id: &Id| {
            let found = world.find(*id).ok_or(Refusal::NoSuchCreature)?;
            let arrival = approach.last().filter(|_| command.actor() == Some(*id));
            Ok::<_, Refusal>(arrival.map_or(found, |stride| found.supposing(stride.to.space)))
        };
        match command {
            Command::Move { by, path, height } => self.travel(creature(by)?, path, *height)?,
            Command::Jump { by, to } => {
                let odds = jump::plan_after(world.find(*by).ok_or(Refusal::NoSuchCreature)?, approach, *to)?;
                self.headline = format!("Jump: {} to get across, for {}", odds.across, odds.leap.cost);
                self.lines.push(if odds.leap.run_up { "With a run-up" } else { "From standing" }.into());
                self.lines.extend(odds.results.iter().map(|(result, chance)| format!("  {chance} {result}")));
                self.marks.push(Mark::Arc(odds.leap.from, odds.leap.to));
                let (walker, leap) = (Walker::new(creature(by)?, None)?, odds.leap);
                (0..=leap.gap).for_each(|step| self.leave(&walker, leap.over(step), leap.over(step + 1)));
            }
            Command::Climb { by, to } => {
                let who = creature(by)?;
                self.headline = match moving::plan_climb(who, *to)? {
                    moving::Climb::Step => return self.travel(who, &[*to], None),
                    moving::Climb::Part(space, cost) => {
                        format!("Climb {} for {cost} of movement", (space.z - who.space.z).abs())
                    }
                };
            }
            Command::Stand { by } => self.stand(creature(by)?)?,
            Command::Attack { by, target, with, declared } => {
                let strike = Strike::planned(creature(by)?, *with, declared);
                let prospect = Prospect::weapon(creature(by)?, creature(target)?, &strike)?;
                self.headline =
                    format!("{}: {} to hit", describe::capitalised(&prospect.test.label), prospect.chance());
                self.marks.push(Mark::Caught(*target));
                self.attack(world, &prospect);
            }
            Command::AttackObject { by, at, with } => {
                let attack = objects::ObjectAttack::with_weapon(creature(by)?, *at, *with)?;
                self.headline = describe::capitalised(&attack.test.label);
                self.object(&attack.object);
                self.object_attack(&attack);
            }
            Command::Shove { by, target, way } => {
                let (by, target) = (creature(by)?, creature(target)?);
                actions::can_shove(by, target)?;
                self.headline = format!(
                    "{}: {}",
                    if *way == ShoveWay::Grapple { "Grapple" } else { "Shove" },
                    actions::shove_chance(by, target)
                );
                self.lines.push("Athletics against its Athletics or Acrobatics".into());
                if *way == ShoveWay::Away {
                    self.push(by, by.space.footprint(), target, Feet::SQUARE);
                }
            }
            Command::Stabilise { by, target } => {
                let test = injuries::aid::stabilising(creature(by)?, creature(target)?);
                self.headline = format!("Stabilise: {}", test.chance());
                self.test(&test);
            }
            Command::Use { by, power, target, slot } => {
                self.power(creature(by)?, &powers::plan(creature(by)?, power, target, *slot)?)
            }
            Command::Handle { by, thing, how } => {
                self.headline = format!("{how:?}");
                if let Some(test) = fixtures::attempt(creature(by)?, *thing, *how)?.test {
                    self.headline += &format!(": {}", test.chance());
                    self.test(&test);
                }
            }
            Command::Help { target, .. } => self.headline = format!("Help with {}", creature(target)?.name()),
            Command::Hide { by } => {
                let (_, test) = stealth::plan(creature(by)?)?;
                self.headline = format!("Hide: {}", test.chance());
                self.test(&test);
            }
            Command::Escape { by } => {
                self.headline =
                    format!("Escape: {}", holds::escape_chance(creature(by)?).ok_or(Refusal::NotHeld)?)
            }
            Command::Special { by, action, target } => {
                let offer = actions::offer(creature(by)?, action, *target)?;
                self.headline = offer.name.into();
                self.lines.extend(Some(offer.odds).filter(|odds| !odds.is_empty()));
                self.marks.extend(target.map(Mark::Caught));
            }
            Command::Search { by } => self.test(&fixtures::search_test(creature(by)?)),
            Command::EndTurn => {
                self.warnings =
                    world.present().filter(|it| it.has_turn()).flat_map(|it| turn_end(it).warnings).collect();
            }
            _ => {}
        }
        Ok(())
    }
}

/// What a command, or a move and then a command, would do, as far as that can be said. [`check`] says
/// whether it is allowed.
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

/// What the rules in force would make of a creature's ending its turn like this.
pub fn turn_end(who: Creature) -> ForeseeTurnEnd {
    who.consult(ForeseeTurnEnd { who: who.id, warnings: Vec::new(), remedy: None })
}
