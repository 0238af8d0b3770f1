//! Turns a rule file into a house rule, and puts a ruleset in force.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use bevy::prelude::{InMut, World};

use super::active_rules::{ActiveRule, ActiveRules};
use super::run::ClauseHook;
use super::{counters, offers, run};
use crate::content::interned;
use crate::content::language::{RuleFile, RuleTrigger, SettingDef, SettingValue, english};
use crate::engine::hooks::{self, Declarations, OfferTaken, Offers, Pools, RunHooks};
use crate::engine::plans::D20Test;
use crate::engine::ruleset::rule::no_settings;
use crate::engine::ruleset::{HabitTopic, Rule, RuleBuilder, Ruleset, SettingField, SettingKind, builder};
use crate::engine::state::{
    ActiveClause, GameOptions, Priority, RunCondition, WorldExt, game_state, rule_systems,
};

fn setting_field(def: &SettingDef) -> SettingField {
    let kind = match def.value {
        SettingValue::Number(_) => SettingKind::Number { least: i16::MIN.into(), most: i16::MAX.into() },
        SettingValue::Dice(_) => SettingKind::Dice,
        SettingValue::Switch(_) => SettingKind::Switch,
    };
    let name = interned(&def.field());
    SettingField {
        name,
        kind,
        help: if def.text.is_empty() { name } else { interned(def.text.trim_end_matches('.')) },
    }
}

fn new_rule(file: &'static RuleFile) -> Rule {
    let mut clauses: Vec<&str> = file.text.lines().map(str::trim).filter(|it| !it.is_empty()).collect();
    if clauses.is_empty() {
        clauses.extend(english::rule_text(file).iter().map(|it| interned(it)));
    }
    Rule {
        id: file.id.clone(),
        name: file.name.trim(),
        topic: file.topic,
        sets: &[],
        opt_in: false,
        needs: &file.needs,
        excludes: &file.excludes,
        summary: clauses.first().and_then(|it| it.split_inclusive(". ").next()).unwrap_or_default().trim(),
        clauses: clauses.leak(),
        rulings: file.rulings.iter().map(String::as_str).collect::<Vec<_>>().leak(),
        settings: no_settings,
        fields: file.settings.iter().map(setting_field).collect::<Vec<_>>().leak(),
        plugin,
        file: Some(file),
    }
}

/// Returns the house rule that a checked file describes. Like an id, it lasts as long as the process, and
/// equal files give the same rule.
pub fn rule_of(file: &RuleFile) -> &'static Rule {
    static RULES: Mutex<BTreeMap<String, &'static Rule>> = Mutex::new(BTreeMap::new());
    let mut rules = RULES.lock().unwrap_or_else(PoisonError::into_inner);
    let make = || &*Box::leak(new_rule(Box::leak(file.clone().into())).into());
    rules.entry(serde_json::to_string(file).unwrap_or_default()).or_insert_with(make)
}

/// Adds the systems for the clauses of one rule or, with no `place`, of creatures.
struct Systems<'w> {
    world: &'w mut World,
    rule: crate::content::RuleId,
    /// The rule's index in [`ActiveRules`].
    place: Option<usize>,
    /// The triggers that need a system whatever clauses the creatures have, as a set of bits.
    wanted: u64,
    /// Whether any of the clauses might be an offer.
    has_offers: bool,
}

impl Systems<'_> {
    /// Returns when a system for some triggers should run, if ever.
    fn gate(&self, triggers: &[RuleTrigger]) -> Option<RunCondition> {
        self.gate_of(triggers.iter().fold(0, |all, it| all | it.bit()))
    }

    fn gate_of(&self, bits: u64) -> Option<RunCondition> {
        match self.place {
            _ if self.wanted & bits != 0 => Some(RunCondition::Always),
            None => Some(RunCondition::AnyoneHasClause(bits)),
            Some(_) => None,
        }
    }

    fn read_only<H: 'static>(
        &mut self,
        triggers: &[RuleTrigger],
        system: impl Fn(InMut<H>, &World) + Send + Sync + 'static,
    ) {
        if let Some(gate) = self.gate(triggers) {
            let system = move |hook: InMut<H>, world: &World| system(hook, world);
            rule_systems::add_read_only(self.world, self.rule.clone(), Priority::Normal, gate, system);
        }
    }

    fn mutating<H: 'static>(
        &mut self,
        triggers: &[RuleTrigger],
        system: impl Fn(InMut<H>, &mut World) + Copy + Send + Sync + 'static,
    ) {
        if let Some(gate) = self.gate(triggers) {
            let system = move |hook: InMut<H>, world: &mut World| system(hook, world);
            rule_systems::add_mutating(self.world, self.rule.clone(), Priority::Early, gate, system);
        }
    }

    fn plan<H: ClauseHook + 'static>(&mut self, triggers: &'static [RuleTrigger]) {
        let (place, wanted) = (self.place, if self.place.is_some() { self.wanted } else { u64::MAX });
        self.read_only::<H>(triggers, move |hook, world| {
            triggers
                .iter()
                .filter(|it| it.bit() & wanted != 0)
                .for_each(|&it| run::plan(hook.0, world, place, it, false))
        });
    }

    /// Adds the system for the clauses that wait until an attack's advantage is settled.
    fn plan_late(&mut self) {
        let place = self.place;
        let system = move |hook: InMut<hooks::PlanAttack>, world: &World| {
            [RuleTrigger::Attacking, RuleTrigger::Attacked]
                .into_iter()
                .for_each(|it| run::plan(hook.0, world, place, it, true));
        };
        if let Some(gate) = self.gate_of(RuleTrigger::LATE) {
            rule_systems::add_read_only(self.world, self.rule.clone(), Priority::Late, gate, system);
        }
    }

    fn happen<H: ClauseHook + 'static>(&mut self, triggers: &[RuleTrigger]) {
        let place = self.place;
        for &trigger in triggers {
            self.mutating::<H>(&[trigger], move |hook, world| run::happen(hook.0, world, place, trigger));
        }
    }

    /// Adds a system to the hook of each trigger. A trigger that previews show has two: one changes the plan,
    /// and the other does the rest when the plan is carried out.
    fn add_all(&mut self) {
        use RuleTrigger as T;
        let place = self.place;
        self.plan::<D20Test>(&[T::Rolling]);
        self.happen::<hooks::BeforeRoll>(&[T::Rolling]);
        self.plan::<hooks::PlanAttack>(&[T::Attacking, T::Attacked]);
        self.plan_late();
        self.plan::<hooks::PlanObjectAttack>(&[T::Attacking]);
        self.happen::<hooks::BeforeAttack>(&[T::Attacking, T::Attacked]);
        self.plan::<hooks::UseTerms>(&[T::Using]);
        self.plan::<hooks::PowerNumbers>(&[T::PowerNumbers]);
        self.happen::<hooks::PowerUsed>(&[T::Using, T::PowerNumbers]);
        self.happen::<hooks::AfterPower>(&[T::AfterUsing]);
        self.happen::<hooks::Dropping>(&[T::AboutToDrop]);
        self.plan::<hooks::StepCost>(&[T::Stepping]);
        self.happen::<hooks::Stepped>(&[T::Stepping]);
        self.plan::<hooks::RestTerms>(&[T::Resting]);
        self.happen::<hooks::RestStart>(&[T::Resting]);
        self.plan::<hooks::BuildStatBlock>(&[T::Always]);
        self.plan::<hooks::Opportunity>(&[T::Provoked]);
        self.plan::<hooks::ConditionDuration>(&[T::GainingCondition]);
        self.happen::<hooks::AfterRoll>(&[T::Rolled]);
        self.happen::<hooks::AttackHit>(&[T::Hitting, T::BeingHit]);
        self.happen::<hooks::AfterAttack>(&[T::AfterAttacking, T::AfterAttacked]);
        self.happen::<hooks::BeforeDamage>(&[T::DealingDamage, T::TakingDamage]);
        self.happen::<hooks::AfterDamage>(&[T::DealtDamage, T::Damaged]);
        self.happen::<hooks::HealingRoll>(&[T::Healing]);
        self.happen::<hooks::ZeroHitPoints>(&[T::DropsToZero, T::HurtAtZero]);
        self.happen::<hooks::DeathSavesCounted>(&[T::DeathSaveCounted]);
        self.happen::<hooks::AfterDeath>(&[T::Dies]);
        self.happen::<hooks::Slaying>(&[T::Slain]);
        self.happen::<hooks::SaveRepeated>(&[T::SaveRepeated]);
        self.happen::<hooks::Targeted>(&[T::Targeted, T::Caught]);
        self.happen::<hooks::Dashed>(&[T::Dashed]);
        self.happen::<hooks::Entered>(&[T::Entering]);
        self.happen::<hooks::AfterFall>(&[T::Fell]);
        self.happen::<hooks::StoodUp>(&[T::StoodUp]);
        self.happen::<hooks::TurnStart>(&[T::AnyTurnStarts, T::TurnStarts]);
        self.happen::<hooks::TakingAction>(&[T::TakingAction]);
        self.happen::<hooks::Casting>(&[T::Casting]);
        self.happen::<hooks::DayPassed>(&[T::DayPasses]);
        self.happen::<hooks::TurnEnd>(&[T::TurnEnds]);
        self.happen::<hooks::RoundStart>(&[T::RoundStarts]);
        self.happen::<hooks::FightStart>(&[T::FightStarts]);
        self.happen::<hooks::FightOver>(&[T::FightEnds]);
        self.happen::<hooks::NewTurnOrder>(&[T::NewTurnOrder]);
        self.happen::<hooks::InitiativeRoll>(&[T::RollingInitiative]);
        self.happen::<hooks::RestEnd>(&[T::RestEnds, T::LongRestEnds]);
        self.happen::<hooks::LevelGained>(&[T::LevelGained]);
        self.happen::<hooks::AfterChange>(&[T::AnyChange]);
        self.read_only::<Offers>(&[T::Action], move |hook, world| offers::actions(hook, world, place));
        self.mutating::<OfferTaken>(&[T::Action], move |hook, world| offers::take(hook, world, place));
        // The computer plans each attack again for every declaration, as soon as any system might add one.
        if self.has_offers {
            self.read_only::<Declarations>(&[T::Attacking], move |hook, world| {
                offers::declarations(hook, world, place)
            });
        }
    }

    /// Adds every system, for clauses with these triggers and for the counters of the same source.
    fn add(world: &mut World, rule: Option<(usize, &ActiveRule)>, triggers: u64) {
        let (place, active) = rule.unzip();
        let refills = active
            .into_iter()
            .flat_map(|it| &it.file.counters)
            .flat_map(|it| &it.refills)
            .fold(0, |all, it| all | it.bit());
        let id = active.map_or(crate::content::RuleId::of("content"), |it| it.rule.id.clone());
        let show = move |hook: InMut<Pools>, world: &World| counters::show(hook, world, place);
        match active {
            Some(it) if it.file.counters.iter().all(|it| it.name.is_empty()) => {}
            Some(_) => {
                rule_systems::add_read_only(world, id.clone(), Priority::Normal, RunCondition::Always, show)
            }
            None => rule_systems::add_read_only(
                world,
                id.clone(),
                Priority::Normal,
                RunCondition::AnyoneHasClause(u64::MAX),
                show,
            ),
        }
        let has_offers = active.is_none_or(|it| it.clauses.iter().any(|it| it.clause.offer.is_some()));
        Systems { world, rule: id, place, wanted: triggers | refills, has_offers }.add_all();
    }
}

/// The plugin of every rule file.
fn plugin(builder: &mut RuleBuilder) {
    let (rule, Some(file)) = (builder.rule, builder.rule.file) else { return };
    // A ruleset's settings were checked when it was read, but the file may have been edited since.
    let settings =
        builder.settings.and_then(|it| file.settings_from(it).ok()).or_else(|| file.settings_from("()").ok());
    let name: Arc<str> = rule.name.into();
    let clauses = file.clauses.iter().map(|it| ActiveClause {
        clause: it.clone(),
        name: name.clone(),
        condition: None,
        source: None,
    });
    let active =
        ActiveRule { rule, file, settings: settings.unwrap_or_default(), clauses: clauses.collect() };

    file.conditions.iter().for_each(|it| _ = builder.owns_condition(&it.id));
    for clause in file.clauses.iter().filter(|it| it.is_question()) {
        builder.add_habit_topic(HabitTopic {
            id: clause.words().offer_id.clone(),
            name: clause.words().offer_name.into(),
        });
    }
    let before_rolls = || {
        file.clauses.iter().filter(|it| {
            matches!(it.when, RuleTrigger::Attacking | RuleTrigger::Attacked | RuleTrigger::Rolling)
        })
    };
    let (positions, flanks) = (
        before_rolls().any(|it| it.depends_on_position()),
        before_rolls().any(|it| it.mentions(&["Flanking"])),
    );
    builder.add_read_only_system(Priority::Normal, move |mut options: InMut<GameOptions>| {
        options.position_matters |= positions;
        options.flanking_matters |= flanks;
    });
    let place = builder.world.resource::<ActiveRules>().0.len();
    Systems::add(
        builder.world,
        Some((place, &active)),
        file.clauses.iter().fold(0, |all, it| all | it.bits()),
    );
    // Nothing else holds the list while the rules are being replaced.
    if let Some(rules) = Arc::get_mut(&mut builder.world.resource_mut::<ActiveRules>().0) {
        rules.push(active);
    }
}

/// Puts a ruleset in force, with the systems for the clauses of traits, conditions and items.
pub fn install(world: &mut World, ruleset: Arc<Ruleset>) {
    world.insert_resource(ActiveRules::default());
    world.game_state_mut().dungeon.content = ruleset.with_conditions(world.content().clone());
    builder::replace_rules(world, ruleset);
    Systems::add(world, None, 0);
    counters::forget_others(world, &world.resource::<ActiveRules>().clone());
    counters::watch_refills(world);
    let options = world.consult(GameOptions::default());
    world.game_state_mut().options = options;
    game_state::mark_sight_changed(world);
}
