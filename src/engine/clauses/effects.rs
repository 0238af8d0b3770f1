//! Does the effects that change the game, and passes the others to their hook.

use bevy::prelude::World;

use super::requirements::FACING;
use super::run::ClauseHook;
use super::scope::Scope;
use super::situation::Situation;
use super::{counters, run};
use crate::content::language::{Amount, Clause, ContestRoll, RuleEffect, RuleTrigger, Who};
use crate::content::{Ability, CheckOrSave, DamageKind, Dice, Outcome, Property, Skill, TableId};
use crate::engine::character::{gear, status};
use crate::engine::combat::{
    attack_rolls, conditions, d20_rolls, damage, death, dropped_weapons, healing, initiative,
};
use crate::engine::dice::{Chance, RollPurpose, throw};
use crate::engine::dungeon::encounters;
use crate::engine::events::{Note, message};
use crate::engine::magic::concentration;
use crate::engine::movement::falling;
use crate::engine::plans::{
    AttackOccasion, AttackPlan, D20Test, Damage, DamageSource, WeaponAttack, d20_test,
};
use crate::engine::questions::{Choice, ChoiceOption, ask};
use crate::engine::state::conditions::{FLED, STABLE};
use crate::engine::state::{
    ActiveClause, Creature, Health, Id, OutcomeSet, Spent, StatBlock, Statistics, TurnBudget, WorldExt,
};
use crate::grid::{Direction, Feet};

/// Stands in for a hook where a clause has none to change.
pub struct NoHook;

impl ClauseHook for NoHook {
    fn situation(&self, _: &World, _: RuleTrigger) -> Option<Situation> {
        None
    }
}

/// One application of a clause.
pub struct Firing<'h> {
    hook: &'h mut dyn ClauseHook,
    /// Whether the log has named the clause yet.
    is_named: bool,
    /// The power or the save that the effects come from. Conditions last as it says, and damage is of its kind.
    origin: Option<OutcomeSet>,
    /// Whether the target has saved against the power, and so takes only its share of any damage.
    has_saved: bool,
}

/// Returns the two rolls of a contest between a clause's creature and the one that it is turned to.
pub fn contest(
    world: &World,
    scope: Scope,
    roll: ContestRoll,
    skills: &[Skill],
) -> Option<(D20Test, D20Test)> {
    let (me, other) = (world.creature(scope.me), world.creature(scope.it));
    let own = match roll {
        ContestRoll::Skill(skill) => D20Test::skill(me, skill),
        ContestRoll::Check(ability) => D20Test::of(me, CheckOrSave::Check(ability)),
        ContestRoll::WeaponAttack => {
            D20Test { needs: None, raised: Vec::new(), ..first_attack(me, other, true)?.1.test }
        }
    };
    let best = skills.iter().map(|&it| D20Test::skill(other, it)).rev().max_by_key(D20Test::passive);
    Some((own, best.unwrap_or_else(|| D20Test::of(other, CheckOrSave::Check(Ability::Str)))))
}

/// Returns the first attack that a creature can make on another, with its index. With `is_planned`, a melee
/// attack counts whatever the distance, since the creature may walk up first.
pub fn first_attack(by: Creature, target: Creature, is_planned: bool) -> Option<(usize, AttackPlan)> {
    let plan = |with| {
        Some((with, AttackPlan::weapon(by, target, &WeaponAttack::new(with, AttackOccasion::Granted)).ok()?))
    };
    let from_afar = || {
        let with = by.sheet.attacks.iter().position(|it| it.range.is_none() && !it.is(Property::Spell))?;
        Some((
            with,
            AttackPlan::regardless(by, target, &WeaponAttack::new(with, AttackOccasion::Granted)).ok()?.0,
        ))
    };
    let melee_first = (0..by.sheet.attacks.len()).filter_map(plan).min_by_key(|it| !it.1.is_melee());
    melee_first.filter(|it| !is_planned || it.1.is_melee()).or_else(|| is_planned.then(from_afar).flatten())
}

/// Returns the odds of the first roll among some effects, for a preview.
pub fn odds(world: &World, scope: Scope, effects: &[RuleEffect]) -> Option<String> {
    effects.iter().find_map(|effect| match effect {
        RuleEffect::To(who, then) => odds(world, scope.about(*scope.each(world, *who).first()?), then),
        RuleEffect::Contest(roll, skills, _) => {
            let (own, other) = contest(world, scope, *roll, skills)?;
            Some(format!("{} to win the contest", d20_test::contest_chance(&own, &other)))
        }
        RuleEffect::Save(ability, dc, _) => {
            let chance = chance_of(world, scope, CheckOrSave::Save(*ability), dc).not();
            Some(format!("{chance} to fail a DC {} {} save", scope.number(world, dc), ability.name()))
        }
        RuleEffect::Try(roll, dc, ..) => {
            Some(format!("{} to make the {roll}", chance_of(world, scope, *roll, dc)))
        }
        _ => None,
    })
}

pub fn chance_of(world: &World, scope: Scope, roll: CheckOrSave, dc: &Amount) -> Chance {
    D20Test::of(world.creature(scope.it), roll).against(scope.number(world, dc)).chance()
}

/// Does the effects of a power's `Do` to a target. One that `has_saved` takes only its share of the damage.
pub fn apply_outcome(
    world: &mut World,
    outcomes: &OutcomeSet,
    target: Id,
    effects: &[RuleEffect],
    has_saved: bool,
) {
    let clause =
        Clause { then: vec![RuleEffect::To(Who::Target, effects.into())], ..Clause::at(RuleTrigger::Action) };
    let active =
        ActiveClause { clause: clause.into(), name: outcomes.name.clone(), condition: None, source: None };
    let (me, slot) =
        (outcomes.by.unwrap_or(target), outcomes.used.map(|it| it.1).or(outcomes.spell).unwrap_or(0));
    let situation = Situation { target: Some(target), slot, ..Situation::of(me) };
    let no_hook = &mut NoHook;
    let firing = Firing { origin: Some(outcomes.clone()), has_saved, ..Firing::new(no_hook) };
    run::fire(firing, world, Scope::new(me, &active, None, &situation));
}

fn spend_hit_dice(world: &mut World, who: Id, most: i32) {
    for count in 0..most {
        let hero = world.creature(who);
        let (die, missing) = (
            Dice::new(1, hero.sheet.hit_die.into()).plus(hero.modifier(Ability::Con)),
            hero.max_hp() - hero.hp(),
        );
        if hero.spent().hit_dice >= hero.sheet.level || missing == 0 {
            return;
        }
        let options = vec![ChoiceOption::word("more", "Spend another"), ChoiceOption::word("stop", "Stop")];
        let (prompt, usual) = (
            message!("more-hit-dice", "{who} is {missing} hit points short.", missing).about(who),
            usize::from(missing <= die.average() / 2),
        );
        if count > 0
            && ask::ask(world, Choice { who, prompt, options, suggested: usual, passive: usual }) == 1
        {
            return;
        }
        world.edit(who, |spent: &mut Spent| spent.hit_dice += 1);
        world.resource_mut::<Statistics>().add(Statistics::HIT_DICE);
        let thrown = throw::roll(world, Some(who), RollPurpose::Other, &die, "hit die");
        healing::heal(world, who, thrown.total(), Some(thrown));
    }
}

fn break_shield(world: &mut World, scope: Scope) {
    let who = world.creature(scope.it);
    let worn =
        who.gear().find(|it| it.1.shield.is_some() && who.sheet.worn.contains(&it.1.id)).map(|it| it.0);
    let mut sheet = crate::content::CreatureDef::clone(who.unmodified_sheet());
    if worn.is_some() || sheet.shield {
        scope.say(world, Note::ShieldBroken);
    }
    if let Some(item) = worn {
        gear::consume(world, scope.it, item);
    } else if std::mem::take(&mut sheet.shield) {
        sheet.ac = sheet.ac.saturating_sub(2);
        world.set(scope.it, StatBlock(sheet.into()));
        status::refresh(world, scope.it);
    }
}

fn flee(world: &mut World, who: Id) {
    if !world.creature(who).is_hero() {
        conditions::give(world, who, &FLED);
        concentration::break_concentration(world, who);
        death::release_victims(world, who);
        encounters::send_offstage(world, who);
    }
}

fn face(world: &mut World, who: Id, way: Option<Direction>) {
    if let Some(place) = Direction::ALL.iter().position(|it| Some(*it) == way) {
        counters::remember(world, who, &FACING, place as i32);
    }
}

impl<'h> Firing<'h> {
    pub fn new(hook: &'h mut dyn ClauseHook) -> Self {
        Firing { hook, is_named: false, origin: None, has_saved: false }
    }

    fn origin(&self, scope: Scope) -> OutcomeSet {
        let (name, rule) = (scope.active.name.clone(), scope.rule.map(|it| it.rule.id.clone()));
        self.origin.clone().unwrap_or_else(|| OutcomeSet {
            name,
            by: Some(scope.me),
            rule,
            ..OutcomeSet::default()
        })
    }

    /// Applies an outcome of a content pack to the creature that a scope is turned to.
    fn deliver(&self, world: &mut World, scope: Scope, outcome: Outcome) {
        self.origin(scope).also(world, scope.it, &[outcome], &[]);
    }

    fn deal_damage(&self, world: &mut World, scope: Scope, amount: &Amount, kind: DamageKind) {
        let dice = scope.dice(world, amount).as_dice();
        let wounds = vec![damage::roll(world, Some(scope.me), &dice, kind, scope.label())];
        let blow = match self
            .origin
            .as_ref()
            .filter(|it| it.power.is_some() && scope.situation.target == Some(scope.it))
        {
            Some(power) => {
                let wounds = power.damage_for(world.creature(scope.it), self.has_saved, &wounds);
                Damage { saved: self.has_saved, ..power.blow(world, scope.it, wounds) }
            }
            None => {
                let from = Some((scope.me, world.creature(scope.me).space.footprint()))
                    .filter(|_| scope.it != scope.me);
                // Such damage throws nobody, since it has no weapon or area behind it.
                Damage { from, means: DamageSource::Power, gentle: true, ..Damage::new(scope.it, wounds) }
            }
        };
        damage::deal(world, blow);
    }

    pub fn apply_clause(&mut self, world: &mut World, scope: Scope) {
        let clause = &scope.active.clause;
        // The log has already named a power that has `Do`, and a changed roll has a line of its own.
        self.is_named = clause.when == RuleTrigger::Action && clause.offer.is_none();
        if clause.offer.is_some() && clause.when != RuleTrigger::Rolled {
            self.name(world, scope);
        }
        self.apply(world, scope, &clause.then);
        self.hook.finish(world);
    }

    fn name(&mut self, world: &mut World, scope: Scope) {
        if !std::mem::replace(&mut self.is_named, true) {
            scope.about(scope.me).say(world, Note::ClauseApplied { name: scope.label() });
        }
    }

    fn roll_on(&mut self, world: &mut World, scope: Scope, id: &TableId) {
        let Some((rule, table)) =
            scope.rule.and_then(|it| Some((it.rule, it.file.tables.iter().find(|it| it.id == *id)?)))
        else {
            return;
        };
        let faces: Vec<_> =
            table.rows.iter().flat_map(|row| std::iter::repeat_n(row, row.faces.into())).collect();
        let face = throw::roll_and_record(
            world,
            Some(rule),
            Some(scope.it),
            RollPurpose::Table,
            &Dice::new(1, faces.len() as u32),
            scope.label(),
        );
        let Some(row) = faces.get((face - 1).max(0) as usize).or(faces.last()) else { return };
        if !row.text.is_empty() {
            scope.say(world, Note::Written(row.text.clone()));
        }
        // A row may roll on its own table again, so it counts as a link of the chain.
        crate::engine::combat::effect_chain::link(world, |world| self.apply(world, scope, &row.then));
    }

    fn apply(&mut self, world: &mut World, scope: Scope, effects: &[RuleEffect]) {
        for effect in effects {
            let it = world.creature(scope.it);
            match effect {
                RuleEffect::To(who, then) => {
                    for other in scope.each(world, *who) {
                        crate::engine::combat::effect_chain::link(world, |world| {
                            self.apply(world, scope.about(other), then)
                        });
                    }
                }
                RuleEffect::If(..) | RuleEffect::IfElse(..) => {
                    self.apply(world, scope, scope.branch(world, effect))
                }
                _ if self.has_saved && !matches!(effect, RuleEffect::Damage(..)) => {}
                RuleEffect::ToOneOf(who, then) => {
                    let each = scope.each(world, *who);
                    let place = if each.len() > 1 {
                        throw::roll_among(world, scope.me, each.len(), &scope.active.name)
                    } else {
                        0
                    };
                    each.get(place)
                        .into_iter()
                        .for_each(|&other| self.apply(world, scope.about(other), then));
                }
                RuleEffect::ChangeInitiative(_)
                    if scope.active.clause.when == RuleTrigger::RollingInitiative =>
                {
                    self.name(world, scope);
                    self.hook.change(world, scope, effect)
                }
                RuleEffect::Set(id, amount) | RuleEffect::Add(id, amount) => {
                    let before =
                        if let RuleEffect::Add(..) = effect { counters::value(it, &scope, id) } else { 0 };
                    let value = before + scope.roll(world, amount);
                    counters::set(world, &scope, id, value);
                }
                RuleEffect::Face(who) => {
                    let other =
                        scope.each(world, *who).first().map(|&id| world.creature(id).space.footprint());
                    face(world, scope.it, other.and_then(|other| it.space.footprint().towards(other)));
                }
                RuleEffect::FaceForward => face(world, scope.it, it.budget().run.map(|run| run.0)),
                RuleEffect::Say(text) => scope.say(world, Note::Written(text.clone())),
                RuleEffect::End(id) => conditions::remove(world, scope.it, id),
                RuleEffect::FailedSaves(count) => match scope.number(world, count).max(0) {
                    count @ ..3 => {
                        world.edit(scope.it, |health: &mut Health| health.saves_failed = count as u8)
                    }
                    _ => death::slay(world, scope.it),
                },
                RuleEffect::RollOn(id) => self.roll_on(world, scope, id),
                _ if !is_deed(effect) => self.hook.change(world, scope, effect),
                _ if it.is_present() => {
                    self.name(world, scope);
                    self.apply_deed(world, scope, effect);
                }
                _ => {}
            }
        }
    }

    /// Does an effect that the log shows to a creature that is alive and on the board.
    fn apply_deed(&mut self, world: &mut World, scope: Scope, effect: &RuleEffect) {
        let who = scope.it;
        match effect {
            RuleEffect::Damage(amount, kind) => self.deal_damage(world, scope, amount, *kind),
            RuleEffect::Heal(amount) => {
                let dice = scope.dice(world, amount).as_dice();
                let thrown = throw::roll(world, Some(scope.me), RollPurpose::Other, &dice, scope.label());
                healing::heal(world, who, thrown.total(), Some(thrown));
            }
            RuleEffect::HitPoints(amount) => {
                match (scope.roll(world, amount).max(1), world.creature(who).hp()) {
                    (wanted, now) if wanted > now => healing::restore(world, who, wanted - now, None),
                    (wanted, now) => {
                        damage::lose(world, who, &Dice::flat(now - wanted), wanted, scope.label())
                    }
                }
            }
            RuleEffect::TemporaryHitPoints(amount) => {
                let amount = scope.roll(world, amount).max(0);
                healing::give_temporary_hit_points(world, who, amount, None);
            }
            RuleEffect::Give(id, duration) => {
                self.deliver(world, scope, Outcome::Apply(id.clone(), *duration))
            }
            RuleEffect::Outcome(outcome) => self.deliver(world, scope, outcome.clone()),
            RuleEffect::Exhaust(levels) => match scope.roll(world, levels).clamp(-20, 20) {
                more @ 0.. => (0..more).for_each(|_| conditions::exhaust(world, who)),
                fewer => (fewer..0).for_each(|_| self.deliver(world, scope, Outcome::Refresh)),
            },
            RuleEffect::Push(feet) => {
                let distance = Feet(scope.roll(world, feet).clamp(0, 500)).floored();
                if let Some(from) =
                    [Some(scope.me), scope.situation.attacker].into_iter().flatten().find(|it| *it != who)
                {
                    falling::push(world, who, world.creature(from).space.footprint(), distance);
                }
            }
            RuleEffect::Attack(targets) => {
                for target in scope.each(world, *targets) {
                    let (me, other) = (world.creature(who), world.creature(target));
                    let is_able = me.is_present() && !me.is_incapacitated() && other.is_present();
                    if let Some((with, plan)) = is_able.then(|| first_attack(me, other, false)).flatten() {
                        attack_rolls::strike(world, plan, with);
                    }
                }
            }
            RuleEffect::ExtraMovement(feet) => {
                let more = Feet(scope.roll(world, feet).clamp(-500, 500));
                world.edit(who, |budget: &mut TurnBudget| {
                    budget.moved = (budget.moved - more).max(Feet(-500))
                });
            }
            RuleEffect::ChangeInitiative(amount) => {
                let by = scope.roll(world, amount);
                initiative::change(world, who, by);
                initiative::of(world.creature(who))
                    .into_iter()
                    .for_each(|total| scope.say(world, Note::InitiativeSet { total }));
            }
            RuleEffect::SpendHitDice(most) => spend_hit_dice(world, who, scope.number(world, most)),
            RuleEffect::Stabilise => {
                death::stabilise(world, who);
                if world.creature(who).hp() == 0 && scope.active.clause.when == RuleTrigger::DropsToZero {
                    conditions::set(world, who, &STABLE, true);
                }
            }
            RuleEffect::BreakConcentration => concentration::break_concentration(world, who),
            RuleEffect::Die => death::slay(world, who),
            RuleEffect::Flee => flee(world, who),
            RuleEffect::DropWeapon => dropped_weapons::drop_weapon(world, who),
            RuleEffect::BreakShield => break_shield(world, scope),
            RuleEffect::Save(ability, dc, failure) => {
                let mut test = D20Test::save(world.creature(who), *ability).against(scope.number(world, dc));
                for id in failure
                    .iter()
                    .filter_map(|it| if let RuleEffect::Give(id, _) = it { Some(id) } else { None })
                {
                    test.resist(world.creature(who), id);
                }
                test.is_serious = true;
                let save = test.needs.map(|dc| (*ability, dc));
                if !test.roll(world).success {
                    let outer = self.origin.replace(OutcomeSet { save, half: false, ..self.origin(scope) });
                    self.apply(world, scope, failure);
                    self.origin = outer;
                }
            }
            RuleEffect::Try(roll, dc, success, failure) => {
                let succeeds = D20Test::of(world.creature(who), *roll)
                    .against(scope.number(world, dc))
                    .roll(world)
                    .success;
                self.apply(world, scope, if succeeds { success } else { failure });
            }
            RuleEffect::Contest(roll, skills, win) => {
                let wins = contest(world, scope, *roll, skills)
                    .is_some_and(|(own, other)| d20_rolls::contest(world, own, other));
                self.apply(world, scope, if wins { win } else { &[] });
            }
            _ => {}
        }
    }
}

/// Whether an effect is done to a creature, and is not a change to a hook.
pub fn is_deed(effect: &RuleEffect) -> bool {
    use RuleEffect as E;
    matches!(
        effect,
        E::Damage(..)
            | E::Heal(_)
            | E::HitPoints(_)
            | E::TemporaryHitPoints(_)
            | E::Give(..)
            | E::Outcome(_)
            | E::Exhaust(_)
            | E::Push(_)
            | E::Attack(_)
            | E::ExtraMovement(_)
            | E::ChangeInitiative(_)
            | E::SpendHitDice(_)
            | E::Stabilise
            | E::Die
            | E::BreakConcentration
            | E::Flee
            | E::DropWeapon
            | E::BreakShield
            | E::Save(..)
            | E::Try(..)
            | E::Contest(..)
    )
}
