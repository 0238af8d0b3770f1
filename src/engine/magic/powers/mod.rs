//! Using a spell, a feature or an item.

pub mod aim;
mod choices;
mod components;
pub mod price;
pub mod scaling;
mod walls;

use aim::aim;
use bevy::prelude::World;
use choices::TargetChoice;
use price::{PowerCost, price};

use super::{casting_time, concentration, zones};
use crate::content::language::english;
use crate::content::words::capitalised;
use crate::content::{
    Ability, Aim, AttackDef, Cost, Dice, Effect, Outcome, PowerDef, PowerId, Resolve, Targets, ZoneDef,
    ZoneTrigger,
};
use crate::engine::combat::{Object, ObjectAttack, attack, conditions, damage, objects, reactions, spending};
use crate::engine::commands::{Refusal, Target, Verdict};
use crate::engine::dice::{RollPurpose, throw};
use crate::engine::dungeon::encounters;
use crate::engine::events::{GameEvent, Label, Note, WriteJournal, damage_part};
use crate::engine::hooks::{AfterPower, PlanAttack, RunHooks, Targeted};
use crate::engine::plans::{AttackOccasion, AttackPlan, D20Kind, PowerUse, WeaponAttack};
use crate::engine::query::powers;
use crate::engine::questions::{Choice, ChoiceOption, Prompt, ask};
use crate::engine::state::conditions::{CHARMED, UNCONSCIOUS};
use crate::engine::state::{Conditions, Creature, Id, OutcomeSet, Seconds, WorldExt, Zone};
use crate::grid::{Area, Feet, Shape, Space, Square};

/// The minutes that casting a spell as a ritual adds.
const RITUAL_MINUTES: u16 = 10;

/// Whether a power makes its user or an ally shed light.
pub fn gives_light(world: &World, power: &PowerDef) -> bool {
    let shines = |outcome: &Outcome| {
        let Outcome::Apply(id, _) = outcome else { return false };
        world.content().conditions.get(id).is_some_and(|it| {
            matches!(it.effects[..], [Effect::Light(_)] | [Effect::Light(_), Effect::Grants(_)])
        })
    };
    (power.aim == Aim::Myself || power.targets == Targets::Allies) && power.outcomes.iter().any(shines)
}

/// A use of a power that is checked, aimed and ready to carry out.
#[derive(Clone)]
pub struct PowerPlan {
    pub price: PowerCost,
    pub outcome_set: OutcomeSet,
    /// The targets. A creature is listed once for each missile aimed at it.
    pub victims: Vec<Id>,
    /// The space that the power's floating weapon moves to.
    pub floats_to: Option<Space>,
    /// The targeted object, if the power is aimed at one instead of a creature.
    pub object: Option<Object>,
    area: Option<Area>,
    /// The choice of creatures in the area that the user has yet to make.
    pick: Option<TargetChoice>,
    /// The creatures in the area that the user spares.
    spared: Vec<Id>,
    /// Whether the user has been asked how many of an item's charges to spend.
    is_level_chosen: bool,
}

/// Plans a use of a power, if it is allowed.
pub fn plan(who: Creature, power: &PowerId, target: &Target, slot: Option<u8>) -> Result<PowerPlan, Refusal> {
    aim(who, price(who, power, slot)?, target)
}

/// Plans a use of a power that the DM allows, ignoring its cost and range.
pub fn regardless(
    who: Creature,
    power: &PowerId,
    target: &Target,
    slot: Option<u8>,
) -> Result<PowerPlan, Refusal> {
    aim(who, price::waived(who, power, slot)?, target)
}

/// Plans a use of a power and carries it out.
pub fn invoke(world: &mut World, who: Id, power: &PowerId, target: &Target, slot: Option<u8>) -> Verdict {
    plan(world.creature(who), power, target, slot).map(|it| it.carry_out(world, who))
}

/// Has a creature use a power on another at no cost, whether or not it knows the power.
pub fn use_freely(world: &mut World, who: Id, power: &PowerId, on: Id, slot: Option<u8>) {
    let (user, Some(def)) = (world.creature(who), world.content().powers.get(power)) else { return };
    let at = user.other(on).space.at;
    let targets = match def.aim {
        Aim::Myself | Aim::Area(Shape::Burst(_)) => vec![Target::Myself],
        Aim::Creatures(_) | Aim::Missiles(_) => vec![Target::Creatures(vec![on])],
        Aim::Area(_) => vec![Target::Square(at)],
        // The creature fills its own square, so a summons or a teleport takes the nearest free one.
        Aim::Square => {
            let mut near: Vec<Square> = at.around(4).collect();
            near.sort_by_key(|it| it.steps_to(at));
            near.into_iter().map(Target::Square).collect()
        }
    };
    if let Some(plan) = targets.iter().find_map(|it| aim(user, price::free(user, def, slot), it).ok()) {
        if def.concentration {
            concentration::end(world, who);
        }
        plan.take_effect(world, who);
    }
}

/// Gives a creature the outcomes of a power that another has just used.
pub fn repeat(world: &mut World, used: &PowerUse, on: Id) {
    let user = world.creature(used.who);
    scaling::outcome_set(user, &price::free(user, &used.power, Some(used.level).filter(|&it| it > 0)))
        .deliver(world, &[on]);
}

impl PowerPlan {
    /// Returns the weapon attack that the power has its user make on a target, if any.
    pub fn strike(&self, who: Creature, victim: Creature) -> Option<Result<AttackPlan, Refusal>> {
        let named = |outcome: &Outcome| {
            if let Outcome::Strike(name) = outcome { who.attack_named(name) } else { None }
        };
        let with = self.outcome_set.outcomes.iter().find_map(named)?;
        Some(AttackPlan::weapon(who, victim, &WeaponAttack::new(with, AttackOccasion::Granted)))
    }

    fn attack_bonus(&self, who: Creature, is_melee: bool) -> i32 {
        match self.price.def.improvised {
            true => who.modifier(if is_melee { Ability::Str } else { Ability::Dex }),
            false => self.price.attack_bonus(who),
        }
    }

    /// Returns the power's spell attack on a target, if it makes one.
    pub fn attack(&self, who: Creature, victim: Creature) -> Option<AttackPlan> {
        let def = Some(&self.price.def).filter(|def| def.resolve == Resolve::Attack)?;
        let is_melee = def.melee || def.range <= Feet::SQUARE;
        let bonus = self.attack_bonus(who, is_melee);
        let from = self.floats_to.map_or(who, |space| who.as_if_at(space));
        let range = (!is_melee).then_some((def.range, def.long_range.unwrap_or(def.range)));
        let weapon = def.improvised.then(|| AttackDef { range, ..AttackDef::default() });
        let weapon = weapon.as_ref().map(|it| (it, AttackOccasion::Granted));
        let mut attack = AttackPlan::new(from, victim, &self.outcome_set.name, bonus, is_melee, weapon);
        if def.preys_on.as_ref().is_some_and(|is| victim.meets(is, Some(who))) {
            attack.test.advantage.push((&self.outcome_set.name).into());
        }
        if def.improvised {
            attack = attack.improvised();
        }
        if def.long_range.is_some() && who.distance_to(victim) > def.range {
            attack.test.disadvantage.push(attack::LONG_RANGE.into());
        }
        for outcome in &self.outcome_set.outcomes {
            if let Outcome::Damage(dice, kind) = outcome {
                attack.damage.push((dice.clone(), *kind, attack.test.label.clone()));
            }
        }
        attack.rerolls = self.outcome_set.rerolls;
        (attack.explosive, attack.spell_level) = (def.explosive, self.outcome_set.spell.unwrap_or(0));
        Some(who.consult(PlanAttack { attack, verdict: Ok(()) }).attack)
    }

    /// Returns the dice of the pool of hit points that the power affects, as Sleep has.
    pub fn pool(&self) -> Option<Dice> {
        let Resolve::HitPointPool(count, sides) = self.price.def.resolve else { return None };
        Some(self.price.scaled_dice(&Dice::new(count.into(), sides.into())))
    }

    /// Returns the targets that a pool of this many hit points affects, lowest hit points first. `hp` gives those of each
    /// target that is to be counted.
    pub fn overcome(&self, world: &World, mut pool: i32, hp: impl Fn(Creature) -> Option<i32>) -> Vec<Id> {
        let is_open = |it: &Creature| {
            // No sleep takes a creature that cannot be charmed.
            let sleeps = self.outcome_set.conditions().any(|id| world.content().implies(id, &UNCONSCIOUS));
            !it.has(&UNCONSCIOUS)
                && !self
                    .outcome_set
                    .conditions()
                    .chain(sleeps.then_some(&CHARMED))
                    .any(|id| conditions::is_immune(*it, id))
        };
        let awake = self.victims.iter().map(|&id| world.creature(id)).filter(is_open);
        let mut awake = Vec::from_iter(awake.filter_map(|it| Some((hp(it)?, it.id))));
        awake.sort_by_key(|it| it.0);
        let afford = |it: &(i32, Id)| {
            pool -= it.0;
            pool >= 0
        };
        awake.into_iter().take_while(afford).map(|it| it.1).collect()
    }

    /// Spends any casting time, asks for any choices, pays for the power and applies it.
    pub fn carry_out(&self, world: &mut World, who: Id) {
        let as_ritual = self
            .price
            .is_ritual
            .then(|| self.price.def.casting_minutes.unwrap_or(0).saturating_add(RITUAL_MINUTES));
        if let Some(minutes) =
            as_ritual.or(self.price.def.casting_minutes).filter(|_| !self.price.waived && !self.price.is_paid)
            && !casting_time::spend_casting_time(world, who, &self.price.def, minutes)
        {
            return;
        }
        if let Some(alternative) = self.price.alternative {
            return self.with_chosen_cost(world, who, alternative).carry_out(world, who);
        }
        if let Some(highest) =
            self.price.highest_upcast(world.creature(who)).filter(|_| !self.is_level_chosen)
        {
            return self.upcast(world, who, highest).carry_out(world, who);
        }
        let has_choices = self.pick.is_some() || !self.price.def.options.is_empty();
        let chosen = has_choices.then(|| self.chosen(world, who));
        let (user, def) = (world.creature(who), &self.price.def);
        let is_far = |it: &Creature| !user.reaches(it.space, def.range);
        let through = self
            .victims
            .iter()
            .map(|&it| world.creature(it))
            .find(is_far)
            .and_then(|it| aim::deliverer(user, def, it.space));
        if self.price.pay(world, who) {
            through.into_iter().for_each(|familiar| spending::pay(world, familiar, Cost::Reaction));
            chosen.as_ref().unwrap_or(self).take_effect(world, who);
        }
    }

    /// Returns the plan with the cost that its user picks, of the two that a house rule allows.
    fn with_chosen_cost(&self, world: &mut World, who: Id, alternative: Cost) -> PowerPlan {
        let (mut plan, costs) = (self.clone(), [self.price.cost, alternative]);
        let options =
            ChoiceOption::numbered(costs.map(|it| capitalised(&english::spaced(&format!("{it:?}")))));
        let prompt = Prompt::PowerCost { who, power: (&self.price.def.name).into() };
        // Outside a fight, an action is worth no more than a bonus action.
        let suggested = world.fight().is_none().into();
        let cost = costs[ask::ask(world, Choice { who, prompt, options, suggested, passive: 0 }).min(1)];
        (plan.price.cost, plan.price.alternative, plan.outcome_set.used) =
            (cost, None, Some((cost, self.price.level())));
        plan
    }

    /// Applies the power to those that do not stop it or turn it on another, and then the powers that come with it.
    fn take_effect(&self, world: &mut World, who: Id) {
        let def = &self.price.def;
        if def.spell.is_none() || !world.game_state().has_systems::<Targeted>() {
            self.apply(world, who);
        } else {
            let area = self.area.map(|it| it.shape);
            let is_alone = self.victims.iter().all(|it| *it == self.victims[0]);
            let (mut victims, mut each) = (self.victims.clone(), self.victims.clone());
            each.dedup();
            for target in each.into_iter().filter(|&it| it != who && (is_alone || area.is_some())) {
                let hook = world.announce(Targeted {
                    target,
                    used: self.price.power_use(who),
                    area,
                    is_negated: false,
                });
                victims.retain(|&it| it != target || !hook.is_negated);
                victims.iter_mut().filter(|it| **it == target).for_each(|it| *it = hook.target);
            }
            if area.is_some() || !victims.is_empty() || self.victims.is_empty() {
                PowerPlan { victims, ..self.clone() }.apply(world, who);
            }
        }
        let at = self.area.and_then(|it| it.aim).map(|it| Target::Square(it.at));
        for (id, target) in def.also.iter().filter_map(|id| Some((id, at.as_ref()?))) {
            let (user, other) = (world.creature(who), world.content().powers.get(id));
            if let Some(plan) =
                other.and_then(|it| aim(user, price::free(user, it, self.price.slot), target).ok())
            {
                plan.apply(world, who);
            }
        }
    }

    /// Ends the zones that give way to the power, where it is aimed. Returns whether the power was aimed at one.
    fn end_zones(&self, world: &mut World, who: Id) -> bool {
        let (id, aimed) = (&self.price.def.id, self.outcome_set.destination.map(|it| it.at));
        let is_on_one = aimed.is_some_and(|at| zones::is_ended_at(world.game_state(), id, at));
        let is_touched = |at: &Square| {
            Some(*at) == aimed || self.outcome_set.area.as_ref().is_some_and(|it| it.1.contains(at))
        };
        zones::give_way(world, who, id, is_touched);
        is_on_one && self.price.def.aim != Aim::Square
    }

    fn apply(&self, world: &mut World, who: Id) {
        let def = &self.price.def;
        let lurkers: Vec<Id> =
            self.victims.iter().copied().filter(|&it| world.creature(it).is_offstage()).collect();
        if !lurkers.is_empty() {
            encounters::bring_onstage(world, &lurkers);
        }
        self.spared
            .iter()
            .for_each(|&it| world.say(it, Note::SculptedAround { spell: Label::new(&def.name) }));
        let gives_way = Effect::EndedBy(def.id.clone());
        if let Some(&sealed) =
            self.victims.iter().find(|&&it| self.area.is_none() && world.creature(it).is(&gives_way))
        {
            return conditions::remove_with(world, sealed, &gives_way);
        }
        if self.end_zones(world, who) {
            return;
        }
        let others = || self.victims.iter().filter(|&&it| it != who);
        let before: i32 = others().map(|&it| world.creature(it).hp()).sum();
        self.move_floating_weapon(world, who);
        if let Some(((power, _), area)) = def.moves_zone.as_ref().zip(self.area) {
            zones::move_own(world, who, power, area.origin);
        }
        if let Some(object) = &self.object {
            self.wreck(world, who, object.space.at);
        } else if let Some(dice) = self.pool() {
            let total = throw::roll_and_record(world, None, Some(who), RollPurpose::Other, &dice, &def.name);
            let victims = self.overcome(world, total, |it| Some(it.hp()));
            self.outcome_set.deliver(world, &victims);
        } else if let Some((zone, area)) = def.zone.as_ref().zip(self.area) {
            self.lay(world, who, zone, area);
        } else if def.resolve == Resolve::Attack {
            let most = if world.creature(who).is(&Effect::OneAttack) { 1 } else { usize::MAX };
            let later = (self.victims.len() > 1).then(|| self.after_its_first_roll(world.creature(who)));
            let shots = [self].into_iter().chain(later.iter().cycle());
            shots.zip(&self.victims).take(most).for_each(|(shot, &victim)| shot.shoot(world, who, victim));
        } else if self.outcome_set.area.is_some() {
            self.outcome_set.deliver(world, &self.victims);
        } else {
            self.send(world, who);
        }

        let healed = (others().map(|&it| world.creature(it).hp()).sum::<i32>() - before).max(0);
        world.announce(AfterPower { used: self.price.power_use(who), healed });
        if !lurkers.is_empty() {
            encounters::start_fight_if_hostile(world);
        }
        if !def.then.is_empty() {
            self.outcome_set.also(world, who, &def.then, &[]);
        }
    }

    /// Returns the power's spell attack on an object, if it makes one.
    pub fn attack_on(&self, who: Creature, object: &Object) -> Option<ObjectAttack> {
        let def = Some(&self.price.def).filter(|def| def.resolve == Resolve::Attack)?;
        let melee = def.melee || def.range <= Feet::SQUARE;
        let kind = D20Kind::AttackObject { melee, is_weapon: false, ability: who.sheet.casting };
        let mut test = object.test(who, kind, &def.name, self.attack_bonus(who, melee));
        let is_far =
            def.long_range.is_some() && who.game_state.metric().distance(who.space, object.space) > def.range;
        test.disadvantage.extend(is_far.then(|| attack::LONG_RANGE.into()));
        let damage = self.outcome_set.outcomes.iter().filter_map(|it| {
            if let Outcome::Damage(dice, kind) = it { Some((dice.clone(), *kind)) } else { None }
        });
        Some(ObjectAttack { object: object.clone(), test, damage: damage.collect() })
    }

    /// Sends each missile at the object in a square, until it is destroyed. An object fails every saving
    /// throw.
    fn wreck(&self, world: &mut World, who: Id, at: Square) {
        let (def, later) = (&self.price.def, self.after_its_first_roll(world.creature(who)));
        let count = if matches!(def.aim, Aim::Missiles(_)) { self.price.count() } else { 1 };
        let disintegrates =
            def.outcomes.iter().any(|it| it.inner().chain([it]).any(|it| *it == Outcome::Obliterate));
        for shot in [self].into_iter().chain(std::iter::repeat(&later)).take(count.into()) {
            let user = world.creature(who);
            let Some(object) = objects::at(world, user.side(), at) else { return };
            match shot.attack_on(user, &object).map(|attack| attack.resolve(world)) {
                None if disintegrates => object.lose(world, object.hp),
                None => {
                    let wounds = shot.outcome_set.roll_damage(world);
                    object.damage(world, &wounds);
                }
                Some(false) if def.half_on_miss => {
                    let wounds =
                        damage_part::halved(shot.outcome_set.roll_damage(world), "halved by the miss".into());
                    object.damage(world, &wounds);
                }
                Some(_) => {}
            }
        }
    }

    /// Returns the plan without Empowered Evocation's bonus, which applies to one roll only.
    fn after_its_first_roll(&self, who: Creature) -> PowerPlan {
        let outcomes = scaling::later_outcomes(who, &self.price);
        PowerPlan { outcome_set: OutcomeSet { outcomes, ..self.outcome_set.clone() }, ..self.clone() }
    }

    fn move_floating_weapon(&self, world: &mut World, who: Id) {
        let Some(to) = self.floats_to else { return };
        let granting = powers::granting(world.creature(who), &self.price.def.id).map(|it| it.id.clone());
        world.edit(who, |Conditions(list)| {
            list.iter_mut().filter(|it| Some(&it.id) == granting.as_ref()).for_each(|it| it.at = Some(to));
        });
    }

    fn lay(&self, world: &mut World, who: Id, def: &ZoneDef, Area { shape, origin, .. }: Area) {
        let Some((_, squares)) = &self.outcome_set.area else { return };
        let (fringe, user) = (self.fringe(world, who, squares, def.scorches), world.creature(who));
        let spares = match self.price.def.targets {
            Targets::Enemies => Some(user.side()),
            Targets::Allies => Some(user.side().other()),
            Targets::Anyone => None,
        };
        let minutes = def.minutes.saturating_add(def.longer.saturating_mul(self.price.raised.into()));
        let until =
            world.progress().clock.plus(if def.brief { Seconds::ROUND } else { Seconds::minutes(minutes) });
        let first =
            if def.on.contains(&ZoneTrigger::Cast) { self.after_its_first_roll(user) } else { self.clone() };
        let (mut outcome_set, squares) = (OutcomeSet { area: None, ..first.outcome_set }, squares.to_vec());
        if !def.later.is_empty() {
            let scaled = |it: &Outcome| {
                if let Outcome::Damage(dice, kind) = it {
                    Outcome::Damage(self.price.scaled_dice(dice), *kind)
                } else {
                    it.clone()
                }
            };
            outcome_set.outcomes = def.later.iter().map(scaled).collect();
            outcome_set.save = outcome_set.save.map(|(ability, dc)| (def.later_save.unwrap_or(ability), dc));
        }
        // A storm's remains lie on the floor, whatever the height of the storm.
        let origin = if def.low { Space { z: world.map().cell(origin.at).floor, ..origin } } else { origin };
        let (met, entered, panels) = Default::default();
        let zone = Zone {
            def: ZoneDef { hidden: def.hidden && world.fight().is_none(), ..def.clone() },
            outcome_set,
            shape,
            origin,
            squares,
            fringe,
            spares,
            until,
            met,
            entered,
            panels,
        };
        let is_caught = |id: &Id| {
            def.on.contains(&ZoneTrigger::Cast) && (def.brief || zone.holds(world.creature(*id).space))
        };
        let caught: Vec<Id> = self.victims.iter().copied().filter(is_caught).collect();
        zones::lay(world, zone);
        self.outcome_set.deliver(world, &caught);
    }

    fn shoot(&self, world: &mut World, who: Id, id: Id) {
        let (user, victim) = (world.creature(who), world.creature(id));
        let stood = victim.space;
        let Some(attack) =
            self.attack(user, victim).filter(|_| victim.is_present() && !user.is_incapacitated())
        else {
            return;
        };
        let hits =
            attack.resolve(world, |world, id, taken| self.outcome_set.apply_effects(world, id, stood, taken));
        if !hits && self.price.def.half_on_miss {
            let wounds =
                damage_part::halved(self.outcome_set.roll_damage(world), "halved by the miss".into());
            let blow = self.outcome_set.blow(world, id, wounds);
            damage::deal(world, blow);
        }
    }

    /// Applies a power that has no area or attack roll. Several targets share one damage roll, and all the
    /// missiles that hit one target count as one instance of damage.
    fn send(&self, world: &mut World, who: Id) {
        let each = || {
            self.victims
                .iter()
                .enumerate()
                .filter(|(index, id)| !self.victims[..*index].contains(id))
                .map(|it| *it.1)
        };
        for (id, kind) in each().filter_map(|id| Some((id, self.outcome_set.kind()?))) {
            world.record(GameEvent::Aimed { who, target: id, ranged: true, kind });
            reactions::block(world, id, &self.price.def);
        }
        if !matches!(self.price.def.aim, Aim::Missiles(_)) {
            return self.outcome_set.deliver(world, &self.victims);
        }
        let (later, mut first) =
            (self.after_its_first_roll(world.creature(who)), Some(self.outcome_set.roll_damage(world)));
        for id in each() {
            let mut wounds = Vec::new();
            for _ in self.victims.iter().filter(|&&victim| victim == id) {
                let rolled = if self.price.def.one_roll { first.clone() } else { first.take() };
                wounds.extend(rolled.unwrap_or_else(|| later.outcome_set.roll_damage(world)));
            }
            self.outcome_set.deliver_rolled(world, &[id], &[], Some(wounds));
        }
    }
}
