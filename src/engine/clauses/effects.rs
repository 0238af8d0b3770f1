//! Applies a clause's effects in order, passing each to its hook or to [`deeds`].

use bevy::prelude::World;

use super::requirements::FACING;
use super::run::ClauseHook;
use super::scope::Scope;
use super::situation::Situation;
use super::{counters, deeds, run};
use crate::content::language::{
    Amount, Clause, ContestRoll, Requirement, RuleEffect, RuleTrigger, Who, check,
};
use crate::content::{Ability, CheckOrSave, Dice, Outcome, Property, Side, Skill, TableId};
use crate::engine::combat::{conditions, death};
use crate::engine::dice::{Chance, RollPurpose, throw};
use crate::engine::events::journal::WriteJournal;
use crate::engine::events::{GameEvent, Note};
use crate::engine::plans::{AttackOccasion, AttackPlan, D20Test, WeaponAttack, d20_test};
use crate::engine::state::{ActiveClause, Creature, Health, Id, OutcomeSet, WorldExt};
use crate::grid::Direction;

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
    pub(super) origin: Option<OutcomeSet>,
    /// Whether the target has saved against the power, and so takes only its share of any damage.
    pub(super) has_saved: bool,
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

/// Whether a creature meets some requirements that are part of no clause.
pub fn meets(who: Creature, requirements: &[Requirement]) -> bool {
    let (active, situation) = (ActiveClause::bare(), Situation::of(who.id));
    Scope::new(who.id, &active, None, &situation).first_unmet(who.world, requirements).is_none()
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

    pub(super) fn origin(&self, scope: Scope) -> OutcomeSet {
        let (name, rule) = (scope.active.name.clone(), scope.rule.map(|it| it.rule.id.clone()));
        self.origin.clone().unwrap_or_else(|| OutcomeSet {
            name,
            by: Some(scope.me),
            rule,
            ..OutcomeSet::default()
        })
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

    pub(super) fn apply(&mut self, world: &mut World, scope: Scope, effects: &[RuleEffect]) {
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
                RuleEffect::Say(text) => {
                    let value = |typed: &str| typed.parse().map_or(0, |amount| scope.number(world, &amount));
                    let text = check::amounts_in(text).fold(text.clone(), |all, it| {
                        all.replace(&format!("{{{it}}}"), &value(it).to_string())
                    });
                    scope.say(world, Note::Written(text));
                }
                RuleEffect::Announce(text) => {
                    let who = world.creature(scope.it);
                    match who.is_known_to(Side::Party) {
                        true => world.record(GameEvent::Proclaimed(text.replace("{who}", who.name()))),
                        false => scope.say(world, Note::Written(text.clone())),
                    }
                }
                RuleEffect::EndThis => {
                    let ActiveClause { condition, source, .. } = scope.active;
                    conditions::remove_where(world, scope.me, |it| {
                        Some(&it.id) == condition.as_ref() && it.source == *source
                    });
                }
                RuleEffect::End(id) => conditions::remove(world, scope.it, id),
                RuleEffect::FailedSaves(count) => match scope.number(world, count).max(0) {
                    count @ ..3 => {
                        world.edit(scope.it, |health: &mut Health| health.saves_failed = count as u8)
                    }
                    _ => death::slay(world, scope.it),
                },
                RuleEffect::RollOn(id) => self.roll_on(world, scope, id),
                _ if !deeds::is_deed(effect) => self.hook.change(world, scope, effect),
                _ if it.is_present()
                    || matches!(effect, RuleEffect::Harm(_) | RuleEffect::Outcome(Outcome::Obliterate)) =>
                {
                    // The line of the damage or the roll that follows has a trait's name in it.
                    let names_itself = matches!(
                        effect,
                        RuleEffect::Damage(..)
                            | RuleEffect::Lose(_)
                            | RuleEffect::Bleed(_)
                            | RuleEffect::RollAtLeast(..)
                            | RuleEffect::Halt
                            | RuleEffect::Spend(_)
                            | RuleEffect::GrowHeads(_)
                            | RuleEffect::CorrodeWeapon
                    );
                    if scope.rule.is_some() || !names_itself {
                        self.name(world, scope);
                    }
                    self.apply_deed(world, scope, effect);
                }
                _ => {}
            }
        }
    }
}
