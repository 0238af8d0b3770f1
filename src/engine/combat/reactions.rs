//! Reactions: opportunity attacks, and powers that respond to a trigger.

use bevy::prelude::World;

use super::{attack, attack_rolls, conditions, spending};
use crate::content::{Cost, Effect, Outcome, PowerDef, Trigger};
use crate::engine::events::{D20Roll, DamageStep, Label, Note, WriteJournal, damage_part, message};
use crate::engine::hooks::Opportunity;
use crate::engine::magic::PowerCost;
use crate::engine::magic::powers::{price, scaling};
use crate::engine::movement::falling;
use crate::engine::plans::{AttackOccasion, AttackPlan, D20Kind, D20Test, Damage, WeaponAttack};
use crate::engine::query::{KnownPower, powers};
use crate::engine::questions::{Choice, ChoiceOption, Prompt, Proposal, ask};
use crate::engine::ruleset::HabitTopic;
use crate::engine::state::{Creature, Habit, Id, Seats, TurnBudget, WorldExt};
use crate::grid::Feet;

/// The habit topic of the prompt to make an opportunity attack.
pub const OPPORTUNITY: HabitTopic = HabitTopic::new("opportunity-attack", "Opportunity attack");

/// Returns what an opportunity attack on a target would cost a creature, or `None` if it cannot make one.
pub fn opportunity(who: Creature, target: Id) -> Option<Cost> {
    let hook = Opportunity { who: who.id, target, free: false, allowed: !who.is(&Effect::NoReactions) };
    match who.consult(hook) {
        Opportunity { allowed: false, .. } => None,
        Opportunity { free: true, .. } => Some(Cost::Free),
        _ => {
            let extra =
                who.effects().map(|it| if let Effect::ExtraReactions(count) = *it { count } else { 0 }).max();
            (who.can_react() || (!who.is(&Effect::NoReactions) && Some(who.budget().extra_reactions) < extra))
                .then_some(Cost::Reaction)
        }
    }
}

/// Has a creature make an opportunity attack, if it can and its player wants to. Returns whether it hit.
pub fn opportunity_attack(world: &mut World, who: Id, target: Id, strike: &WeaponAttack) -> bool {
    let (attacker, other) = (world.creature(who), world.creature(target));
    let is_possible =
        attacker.is_present() && other.is_present() && AttackPlan::weapon(attacker, other, strike).is_ok();
    let Some(cost) = opportunity(attacker, target).filter(|_| is_possible) else { return false };
    let cost = if strike.occasion == AttackOccasion::Riposte { Cost::Reaction } else { cost };
    // The player is only asked if the creature has another use for its reaction.
    if cost == Cost::Reaction && powers::known(attacker).any(|power| power.def.cost == Cost::Reaction) {
        let prompt = Prompt::OpportunityAttack { attacker: who, target };
        if !ask::offer_with_decline(
            world,
            Proposal { who, topic: OPPORTUNITY, prompt, computer_accepts: true },
            ChoiceOption::word("no", "Keep the reaction"),
            true,
        ) {
            return false;
        }
    }
    world.say_of_two(who, target, Note::OpportunityAttack);
    spending::pay(world, who, cost);
    world.edit(who, |budget: &mut TurnBudget| budget.made_opportunity_attack = true);
    attack_rolls::with_weapon(world, who, target, strike) == Ok(true)
}

/// Returns the costs of the powers that respond to a trigger and that a creature can pay for.
fn answers(who: Creature<'_>, trigger: Trigger) -> impl Iterator<Item = PowerCost> {
    let fitting = powers::known(who).filter(move |power| power.def.offered_on() == Some(trigger));
    // A counter must cost a reaction, or two free counters would counter each other for ever.
    let has_end = move |power: &KnownPower| trigger != Trigger::Counter || power.def.cost == Cost::Reaction;
    // These powers apply to their owner, whom one that is aimed at enemies would harm.
    fitting
        .filter(has_end)
        .filter(|power| !power.def.is_reaction_on_enemies())
        .filter_map(move |power| price::price_of(who, power, None).ok())
}

/// Offers a creature a power. If accepted, the power is paid for and applied to `on`. Returns whether it was
/// used.
fn propose(
    world: &mut World,
    who: Id,
    price: PowerCost,
    on: Id,
    prompt: Prompt,
    computer_accepts: bool,
) -> bool {
    let is_taken = ask::offer(
        world,
        Proposal { who, topic: HabitTopic::of_power(&price.def), prompt, computer_accepts },
    );
    let is_used = is_taken && price.pay(world, who);
    if is_used {
        let mut outcome_set = scaling::outcome_set(world.creature(who), &price);
        outcome_set.outcomes.retain(|it| !price.is_paid || !matches!(it, Outcome::Prepay(..)));
        outcome_set.deliver(world, &[on]);
    }
    is_used
}

/// Returns the effects of the conditions that a power would apply and that the creature does not have yet.
fn effects_given<'w>(who: Creature<'w>, price: &PowerCost) -> Vec<&'w Effect> {
    let given = price
        .def
        .outcomes
        .iter()
        .filter_map(|it| if let Outcome::Apply(id, _) = it { Some(id) } else { None });
    given
        .filter(|id| !who.has(id))
        .filter_map(|id| who.game_state.content().conditions.get(id))
        .flat_map(|it| &it.effects)
        .collect()
}

/// Offers the target of a power a reaction that would block it.
pub fn block(world: &mut World, who: Id, power: &PowerDef) {
    let (target, blocks) = (world.creature(who), Effect::Blocks(power.id.clone()));
    let ward = answers(target, Trigger::Hit).find(|it| effects_given(target, it).contains(&&blocks));
    if let Some(ward) = ward {
        let prompt = Prompt::BlockPower {
            target: who,
            power: (&power.name).into(),
            reaction: (&ward.def.name).into(),
        };
        propose(world, who, ward, who, prompt, true);
    }
}

/// Offers the target of a hit a reaction that raises its armour class. Returns whether that turned the hit
/// into a miss. `margin` is how much the attack hit by, or `None` for a critical hit.
pub(super) fn offer_armour_reaction(world: &mut World, attack: &AttackPlan, margin: Option<i32>) -> bool {
    let target = world.creature(attack.target);
    let armour = |price: &PowerCost| {
        effects_given(target, price)
            .into_iter()
            .map(|it| if let Effect::ArmourClass(more) = *it { more.into() } else { 0 })
            .sum::<i32>()
    };
    let turns = |price: &PowerCost| margin.is_some_and(|margin| armour(price) > margin);
    // A reaction that would not stop this hit still helps against the next, but an "always" habit is not
    // meant to cover that.
    let habits = &world.resource::<Seats>().habits;
    let is_of_use = |it: &PowerCost| {
        turns(it)
            || (armour(it) > 0 && habits.get(&it.def.id.clone().into()).is_none_or(|it| *it == Habit::Ask))
    };
    let parries =
        |it: &PowerCost| attack.is_melee() && turns(it) && target.sees(target.other(attack.test.who));
    let wards = answers(target, Trigger::Hit)
        .filter(is_of_use)
        .chain(answers(target, Trigger::MeleeHit).filter(parries));
    let Some(ward) = wards.min_by_key(|it| !turns(it)) else { return false };
    let (who, turns) = (target.id, turns(&ward));
    let prompt =
        Prompt::RaiseArmourClass { target: who, reaction: (&ward.def.name).into(), turns_the_hit: turns };
    let is_taken = propose(world, who, ward, who, prompt, turns) && turns;
    if is_taken {
        world.say(who, Note::MissedAfterAll);
        conditions::remove_with(world, who, &Effect::SpentBy(crate::content::Rolls::AttacksAgainst));
    }
    is_taken
}

/// Offers the target of an attack a reaction that halves its damage.
pub(super) fn offer_to_halve(world: &mut World, attacker: Id, blow: &mut Damage) {
    let (target, total) = (world.creature(blow.target), blow.wounds.iter().map(|it| it.amount).sum::<i32>());
    let Some(price) = answers(target, Trigger::HalveDamage).next() else { return };
    let prompt = Prompt::HalveDamage { target: target.id, damage: total };
    let why = DamageStep::HalvedBy((&price.def.name).into());
    let computer_accepts = total >= 6 || total >= target.hp();
    if total > 0
        && target.sees(world.creature(attacker))
        && propose(world, blow.target, price, blow.target, prompt, computer_accepts)
    {
        blow.wounds = damage_part::halved(std::mem::take(&mut blow.wounds), why);
    }
}

/// Offers a creature a reaction against whoever has damaged it.
pub(super) fn offer_retort(world: &mut World, who: Id, by: Id) {
    let (victim, attacker) = (world.creature(who), world.creature(by));
    if victim.side() == attacker.side() || victim.is_dead() || !attacker.is_present() {
        return;
    }
    let reaches = |it: &PowerCost| {
        victim.reaches(attacker.space, it.def.range)
            && victim.sees(attacker)
            && attack::may_harm(victim, attacker).is_ok()
    };
    let found = answers(victim, Trigger::Hurt).find(reaches);
    if let Some(price) = found {
        let prompt = message!("retort", "{other} has hurt {who}.").about_two(who, by);
        propose(world, who, price, by, prompt, true);
    }
}

/// Offers a creature any reaction that could change its failed saving throw. Returns the final roll.
pub(super) fn offer_save_reaction(world: &mut World, test: &D20Test, mut roll: D20Roll) -> D20Roll {
    for trigger in [Trigger::RerollSave, Trigger::PassSave] {
        let creature = world.creature(test.who);
        let could_help = !roll.success && (trigger == Trigger::PassSave || test.fails.is_none());
        let Some(price) = answers(creature, trigger).next().filter(|_| could_help) else { continue };
        let prompt = Prompt::FailedSave { who: test.who, test: test.label.clone() };
        match (propose(world, test.who, price, test.who, prompt, test.is_serious), trigger) {
            (false, _) => {}
            (true, Trigger::RerollSave) => roll = test.throw(world),
            (true, _) => {
                world.say(test.who, Note::SavedAfterAll);
                roll.success = true;
            }
        }
    }
    roll
}

/// Offers a falling creature's side a reaction that would break the fall.
pub fn offer_fall_reaction(world: &mut World, who: Id, height: Feet) {
    let faller = world.creature(who);
    let reaches = |(catcher, price): &(Creature, PowerCost)| {
        catcher.id == who || catcher.reaches(faller.space, price.def.range)
    };
    let able =
        world.side(faller.side()).flat_map(|it| answers(it, Trigger::Fall).map(move |price| (it, price)));
    let Some((catcher, price)) = { able }.find(reaches).map(|(catcher, price)| (catcher.id, price)) else {
        return;
    };
    let computer_accepts =
        price.is_paid || height >= Feet(20) || falling::fall_dice(height).most() >= faller.hp();
    propose(world, catcher, price, who, Prompt::Falling { who, height }, computer_accepts);
}

/// Returns the cost of countering a spell of this level. The player picks between the lowest slot, which
/// takes a check, and a slot that is sure to work.
fn counter_at(world: &mut World, who: Id, lowest: PowerCost, level: u8) -> PowerCost {
    let creature = world.creature(who);
    let known =
        powers::known(creature).find(|it| it.def.id == lowest.def.id).filter(|_| lowest.level() < level);
    let sure = known
        .and_then(|power| (level..=9).find_map(|slot| price::price_of(creature, power, Some(slot)).ok()));
    let Some(sure) = sure.filter(|it| it.slot > lowest.slot) else { return lowest };
    let options = vec![
        ChoiceOption::number(lowest.level(), format!("Level {}, with a check", lowest.level())),
        ChoiceOption::number(sure.level(), format!("Level {}", sure.level())),
    ];
    let prompt = Prompt::Slot { who, spell: (&lowest.def.name).into() };
    if ask::ask(world, Choice { who, prompt, options, suggested: 1, passive: 0 }) == 0 {
        lowest
    } else {
        sure
    }
}

/// Offers each of a caster's enemies in turn the chance to counter a spell of this level. Returns whether one
/// did.
pub fn counter(world: &mut World, who: Id, spell: &str, level: u8) -> bool {
    let is_seen_casting = !world.creature(who).is(&Effect::NoComponents);
    let able = world
        .creature(who)
        .enemies()
        .filter(|_| is_seen_casting)
        .filter(|it| answers(*it, Trigger::Counter).next().is_some());
    for enemy in able.map(|it| it.id).collect::<Vec<_>>() {
        let (caster, other) = (world.creature(who), world.creature(enemy));
        let reaches = |price: &PowerCost| other.reaches(caster.space, price.def.range) && other.sees(caster);
        let Some(price) = answers(other, Trigger::Counter).find(reaches) else { continue };
        let prompt = Prompt::Counter { caster: who, spell: Label::new(spell), level };
        if ask::offer(
            world,
            Proposal {
                who: enemy,
                topic: HabitTopic::of_power(&price.def),
                prompt,
                computer_accepts: level >= 2,
            },
        ) {
            let price = counter_at(world, enemy, price, level);
            if price.pay(world, enemy) {
                scaling::outcome_set(world.creature(enemy), &price).deliver(world, &[enemy]);
                if beats_spell_level(world, enemy, price.level(), level) {
                    world.say(who, Note::Countered { spell: Label::new(spell) });
                    return true;
                }
            }
        }
    }
    false
}

/// Returns whether magic of level `strength` undoes a spell of `level`: automatically, or else by a
/// spellcasting check.
pub fn beats_spell_level(world: &mut World, who: Id, strength: u8, level: u8) -> bool {
    let (creature, ability) = (world.creature(who), world.creature(who).sheet.casting);
    let test = D20Test::new(
        creature,
        D20Kind::Check(ability, None),
        "spellcasting check",
        &[(ability.name(), creature.modifier(ability))],
    );
    strength >= level || test.against(10 + level).roll(world).success
}
