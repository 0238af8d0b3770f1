//! Tests requirements.

use bevy::prelude::World;

use super::counters;
use super::scope::Scope;
use crate::content::language::{Requirement, RuleEffect, SettingValue};
use crate::content::{Ability, Aim, Outcome, PowerDef, Property, Resolve, Rest, School, Tag, same_name};
use crate::engine::combat::dropped_weapons;
use crate::engine::magic::{concentration, slots};
use crate::engine::plans::{AttackOccasion, D20Kind, DamageSource, PowerUse};
use crate::engine::query::{flanking, light, weapons};
use crate::engine::ruleset::InForce;
use crate::engine::state::conditions::UNCONSCIOUS;
use crate::engine::state::{Creature, Id, WorldExt, campaign};
use crate::grid::{Direction, Shape};

/// What the way that a creature faces is remembered as: its index in `Direction::ALL`.
pub const FACING: Tag = Tag::of(":facing");

/// Returns 1 if an attacker is in front of its target, -1 if it is behind, and 0 at its side.
fn aspect(attacker: Creature, target: Creature) -> Option<i32> {
    let facing = Direction::ALL.get(usize::try_from(counters::remembered(target, &FACING)?).ok()?)?;
    Some(facing.agreement(target.space.footprint().towards(attacker.space.footprint())?))
}

fn heals(power: &PowerDef) -> bool {
    power.every_outcome().any(|it| matches!(it, Outcome::Heal(_) | Outcome::HealWithAbility(_)))
}

impl Scope<'_> {
    /// Returns the index of the first requirement that does not hold.
    pub fn first_unmet(&self, world: &World, requirements: &[Requirement]) -> Option<usize> {
        requirements.iter().position(|it| !self.holds(world, it))
    }

    /// Returns the effects that an `If` or an `IfElse` comes to.
    pub fn branch<'e>(&self, world: &World, effect: &'e RuleEffect) -> &'e [RuleEffect] {
        match effect {
            RuleEffect::If(all, then) | RuleEffect::IfElse(all, then, _)
                if self.first_unmet(world, all).is_none() =>
            {
                then
            }
            RuleEffect::IfElse(.., otherwise) => otherwise,
            _ => &[],
        }
    }

    /// Returns the attacker and the target, if there are both.
    pub fn attack<'w>(&self, world: &'w World) -> Option<(Creature<'w>, Creature<'w>)> {
        Some((self.creature(world, self.situation.attacker?), self.creature(world, self.situation.target?)))
    }

    pub fn holds(&self, world: &World, requirement: &Requirement) -> bool {
        let (situation, it) = (self.situation, || self.creature(world, self.it));
        let of = |other: Option<Id>, inner| other.is_some_and(|id| self.about(id).holds(world, inner));
        let is_near = |other: Creature, feet, inner| {
            it().reaches(self.creature(world, other.id).space, feet) && of(Some(other.id), inner)
        };
        let compared = |left, right| self.number(world, left).cmp(&self.number(world, right));
        let used = |test: &dyn Fn(&PowerUse) -> bool| situation.used.as_deref().is_some_and(test);
        let decided = || situation.result.filter(|it| it.needs.is_some()).map(|it| it.success);
        match requirement {
            Requirement::Hero => it().is_character(),
            Requirement::Foe => !it().is_hero(),
            Requirement::Kind(kind) => it().sheet.kind == *kind,
            Requirement::Class(id) => {
                let own = it().unmodified_sheet();
                own.class.as_ref() == Some(id) || own.classes.iter().any(|it| it.0 == *id)
            }
            Requirement::Tagged(tag) => it().is_tagged(tag.clone()),
            Requirement::Legendary => it().sheet.legendary > 0,
            Requirement::SizeAtMost(size) => it().sheet.size <= *size,
            Requirement::Wearing(armour) => it().sheet.armour == *armour,
            Requirement::Shield => it().has_shield() || it().sheet.shield,
            Requirement::Armed => dropped_weapons::weapon_in_hand(it()).is_some(),
            Requirement::Has(condition) => it().has(condition),
            Requirement::Bloodied => (1..=it().max_hp() / 2).contains(&it().hp()),
            Requirement::Down => it().hp() == 0,
            Requirement::Able => !it().is_incapacitated(),
            Requirement::Concentrating => concentration::is_held(world, self.it),
            Requirement::CanRecover(levels) => slots::can_recover(it(), self.number(world, levels)),
            Requirement::Airborne => it().is_airborne(),
            Requirement::InLight(level) => light::light_on(world.game_state(), it().space) == *level,
            Requirement::Seen => it().enemies().any(|enemy| !enemy.has(&UNCONSCIOUS) && enemy.sees(it())),
            Requirement::OwnTurn => it().has_turn(),
            Requirement::Me => self.it == self.me,
            Requirement::Is(is) => it().meets_from(is, self.creature(world, self.me), self.active.source),

            Requirement::Attacker(inner) => of(situation.attacker, inner),
            Requirement::Target(inner) => of(situation.target, inner),
            Requirement::Subject(inner) => of(situation.subject, inner),
            Requirement::AllyWithin(feet, inner) => it().allies().any(|other| is_near(other, *feet, inner)),
            Requirement::EnemyWithin(feet, inner) => it().enemies().any(|other| is_near(other, *feet, inner)),
            Requirement::Not(inner) => !self.holds(world, inner),
            Requirement::All(each) => each.iter().all(|inner| self.holds(world, inner)),
            Requirement::Any(each) => each.iter().any(|inner| self.holds(world, inner)),

            Requirement::AtLeast(left, right) => compared(left, right).is_ge(),
            Requirement::AtMost(left, right) => compared(left, right).is_le(),
            Requirement::Equal(left, right) => compared(left, right).is_eq(),
            Requirement::Switch(id) => {
                self.rule.and_then(|it| it.setting(id.as_ref())) == Some(&SettingValue::Switch(true))
            }
            Requirement::RuleOn(id) => {
                world.get_resource::<InForce>().is_some_and(|it| it.0.rules.iter().any(|it| it.id == *id))
            }
            Requirement::InFight => world.fight().is_some(),
            Requirement::InTown => {
                let is_town =
                    campaign::region(world).is_some_and(|it| it.campaign.town.id == campaign::of(world).site);
                is_town && campaign::is_in_camp(world)
            }

            Requirement::Roll(rolls) => situation.roll.as_ref().is_some_and(|it| it.is(*rolls)),
            Requirement::DeathSave => situation.roll == Some(D20Kind::DeathSave),
            Requirement::Proficient => match situation.roll.as_ref().zip(situation.subject) {
                Some((&D20Kind::Check(_, Some(skill)), who)) => world.creature(who).sheet.training(skill) > 0,
                _ => false,
            },
            Requirement::ProficientSave => match situation.roll.as_ref().zip(situation.subject) {
                Some((D20Kind::Save(ability), who)) => world.creature(who).sheet.saves.contains(ability),
                Some((D20Kind::Concentration, who)) => {
                    world.creature(who).sheet.saves.contains(&Ability::Con)
                }
                _ => false,
            },
            Requirement::WithAdvantage => situation.edge > 0,
            Requirement::WithDisadvantage => situation.edge < 0,
            Requirement::Succeeded => decided() == Some(true),
            Requirement::Failed => decided() == Some(false),
            Requirement::Natural(face) => situation.result.is_some_and(|it| it.natural == i32::from(*face)),
            Requirement::Critical => situation.is_critical,

            Requirement::Melee => situation.is_melee == Some(true),
            Requirement::Ranged => situation.is_melee == Some(false),
            Requirement::Weapon => matches!(situation.means, Some(DamageSource::Melee | DamageSource::Shot)),
            Requirement::Property(property) => {
                situation.weapon_properties().is_some_and(|it| it.contains(property))
            }
            Requirement::OneHanded => {
                let is_free =
                    |by: Id| world.creature(by).budget().held.as_ref().is_none_or(|it| it.len() < 2);
                situation
                    .weapon_properties()
                    .is_some_and(|it| !it.contains(&Property::TwoHanded) && !it.contains(&Property::Natural))
                    && situation.occasion != Some(AttackOccasion::OffHand)
                    && situation.attacker.is_some_and(is_free)
                    && self.holds(world, &Requirement::MeleeWeapon)
            }
            Requirement::MeleeWeapon => {
                let is_thrown = |(by, attack)| weapons::is_thrown_melee_weapon(world.creature(by), attack);
                situation.means == Some(DamageSource::Melee)
                    || situation.attacker.zip(self.weapon(world)).is_some_and(is_thrown)
            }
            Requirement::Adjacent => situation.is_adjacent,
            Requirement::Magical => situation.is_magical,
            Requirement::OpenTo(harm) => {
                let me = world.creature(self.me);
                (harm.anyone || it().side() != me.side())
                    && harm.needs.as_ref().is_none_or(|is| it().meets(is, Some(me)))
            }
            Requirement::UsesAbility(wanted) => {
                matches!(&situation.roll, Some(D20Kind::Attack { weapon: Some(_), ability, .. } | D20Kind::AttackObject { is_weapon: true, ability, .. }) if ability == wanted)
            }
            Requirement::With(name) => {
                situation.name.as_ref().is_some_and(|it| same_name(it.trim_start_matches("thrown "), name))
            }
            Requirement::Opportunity => {
                matches!(situation.occasion, Some(AttackOccasion::Opportunity | AttackOccasion::Riposte))
            }
            Requirement::Declared(id) => situation.declared.contains(id),
            Requirement::OnObject => matches!(situation.roll, Some(D20Kind::AttackObject { .. })),
            Requirement::Towards(who) => {
                situation.stepped_from.zip(situation.from).is_some_and(|(from, (_, to))| {
                    let mut spaces = self.each(world, *who).into_iter().map(|id| world.creature(id).space);
                    spaces.any(|it| to.steps_to(it) < from.steps_to(it))
                })
            }
            Requirement::OffHand => situation.occasion == Some(AttackOccasion::OffHand),
            Requirement::Flanking => {
                self.attack(world).and_then(|(by, target)| flanking::partner(by, target)).is_some()
            }
            Requirement::Behind => self.attack(world).and_then(|(by, target)| aspect(by, target)) == Some(-1),
            Requirement::InFront => {
                self.attack(world).and_then(|(by, target)| aspect(by, target)).is_none_or(|it| it == 1)
            }

            Requirement::DamageType(kind) => situation.damage.iter().any(|it| it.1 == *kind && it.0 > 0),
            Requirement::Saved => situation.has_saved,
            Requirement::FromFall => situation.is_fall,
            Requirement::InArea => situation.is_in_area,

            Requirement::Spell => {
                situation.means == Some(DamageSource::Spell) || used(&|it| it.power.spell.is_some())
            }
            Requirement::Power(id) => used(&|it| it.power.id == *id),
            Requirement::School(School::Evocation) => used(&|it| it.power.is_evocation()),
            Requirement::School(school) => used(&|it| it.power.school == Some(*school)),
            Requirement::Item => used(&|it| it.is_item),
            Requirement::Potion => used(&|it| it.is_potion),
            Requirement::Heals => used(&|it| heals(&it.power)),
            Requirement::Deals(kind) => used(&|it| {
                it.power
                    .every_outcome()
                    .flat_map(|it| it.inner().chain([it]))
                    .any(|it| matches!(it, Outcome::Damage(_, own) if own == kind))
            }),
            Requirement::HasSave => {
                used(&|it| matches!(it.power.resolve, Resolve::Save(_) | Resolve::SaveForHalf(_)))
            }
            Requirement::Against(id) => situation.avoids.iter().any(|it| world.content().implies(it, id)),
            Requirement::InLine => {
                used(&|it| matches!(it.power.aim, Aim::Area(Shape::Line(_) | Shape::WideLine(..))))
            }
            Requirement::OnSelf => used(&|it| it.is_on_self),
            Requirement::Paid(cost) => used(&|it| it.cost == *cost),

            Requirement::LongRest => situation.rest == Some(Rest::Long),
            Requirement::Gaining(id) => situation.condition.as_ref() == Some(id),
        }
    }
}
