//! What a wording adds to a monster, and how the meanings of a text's parts are put together.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::super::MonsterConversion;
use super::super::entry::Feature;
use crate::content::language::{Clause, CounterDef};
use crate::content::{AttackDef, ConditionDef, Effect, PowerDef, PowerId, Routine, Trait, same_name};
use crate::import::monsters::Unplayed;

/// The fields whose lists are joined when two meanings are. Any other field is replaced.
const LISTS: [&str; 6] = ["outcomes", "plus", "properties", "then", "if", "costs"];

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Meaning {
    /// Fields of the attack that the text describes or, with a `name`, of another of the monster's.
    attack: Option<AttackDef>,
    /// More attacks. Each is a copy of `attack` with these fields changed.
    variants: Vec<AttackDef>,
    /// The power that `power` starts as a copy of.
    like: Option<PowerId>,
    /// Fields of the power that the text describes.
    power: Option<PowerDef>,
    /// The effects and clauses of a trait with the text's own name.
    effects: Vec<Effect>,
    clauses: Vec<Arc<Clause>>,
    /// The definitions that the rest refers to.
    conditions: Vec<ConditionDef>,
    counters: Vec<CounterDef>,
    powers: Vec<PowerDef>,
    routines: Vec<Routine>,
    /// Whether the outcomes follow from failing a saving throw that an earlier part of the text has called for.
    on_failure: bool,
    #[serde(skip)]
    pub(super) is_story: bool,
    #[serde(skip)]
    pub(super) is_refused: bool,
    #[serde(skip)]
    pub(super) left_to_the_dm: BTreeSet<String>,
}

/// Copies into `base` each field of `change` that differs from its `usual` value.
fn merge(base: &mut Value, change: &Value, usual: &Value) {
    for (key, value) in change.as_object().into_iter().flatten().filter(|it| usual[it.0] != *it.1) {
        match (&mut base[key], value) {
            (Value::Array(list), Value::Array(more)) if LISTS.contains(&key.as_str()) => {
                list.extend(more.iter().cloned())
            }
            (own, _) if key == "needs" && !own.is_null() => *own = json!({"All": [own.take(), value]}),
            (own @ Value::Object(_), _) if key == "rider" => merge(own, value, &Value::Null),
            (own, _) => *own = value.clone(),
        }
    }
}

/// Returns a definition with the fields that `change` sets.
fn changed<T: Default + Serialize + DeserializeOwned>(base: &T, change: &T) -> Option<T> {
    let mut all = json!(base);
    merge(&mut all, &json!(change), &json!(T::default()));
    serde_json::from_value(all).ok()
}

fn joined<T: Default + Serialize + DeserializeOwned>(
    first: Option<T>,
    second: Option<T>,
) -> Option<Option<T>> {
    match (first, second) {
        (Some(first), Some(second)) => changed(&first, &second).map(Some),
        (first, second) => Some(first.or(second)),
    }
}

impl Meaning {
    /// Returns whether the meaning calls for a saving throw, and whether it has outcomes.
    fn save_and_outcomes(&self) -> (bool, bool) {
        let (rider, power) = (self.attack.as_ref().and_then(|it| it.rider.as_ref()), self.power.as_ref());
        let has_save = rider.is_some_and(|it| it.save.is_some()) || power.is_some_and(|it| it.dc.is_some());
        (
            has_save,
            rider.is_some_and(|it| !it.outcomes.is_empty())
                || power.is_some_and(|it| !it.outcomes.is_empty()),
        )
    }

    /// Returns this meaning and then another, unless that would tie an outcome to a saving throw that is not its own.
    pub(super) fn and(self, next: Meaning) -> Option<Meaning> {
        let ((has_save, has_outcomes), (calls_for_save, adds_outcomes)) =
            (self.save_and_outcomes(), next.save_and_outcomes());
        let is_sound = if calls_for_save {
            !has_save && !has_outcomes
        } else {
            next.on_failure == has_save || (!adds_outcomes && !next.on_failure)
        };
        let aims =
            |it: &Meaning| it.power.as_ref().map(|it| it.aim).filter(|aim| *aim != PowerDef::default().aim);
        (is_sound && aims(&self).zip(aims(&next)).is_none_or(|it| it.0 == it.1)).then_some(())?;
        Some(Meaning {
            attack: joined(self.attack, next.attack)?,
            variants: [self.variants, next.variants].concat(),
            like: next.like.or(self.like),
            power: joined(self.power, next.power)?,
            effects: [self.effects, next.effects].concat(),
            clauses: [self.clauses, next.clauses].concat(),
            conditions: [self.conditions, next.conditions].concat(),
            counters: [self.counters, next.counters].concat(),
            powers: [self.powers, next.powers].concat(),
            routines: [self.routines, next.routines].concat(),
            on_failure: false,
            is_story: next.is_story,
            is_refused: self.is_refused || next.is_refused,
            left_to_the_dm: &self.left_to_the_dm | &next.left_to_the_dm,
        })
    }
}

impl MonsterConversion<'_> {
    /// Returns the attacks that a meaning makes of `own`, or else of the monster's attack that it names.
    fn attacks_of(&mut self, meaning: &Meaning, own: Option<AttackDef>) -> Option<Vec<AttackDef>> {
        let usual = AttackDef::default();
        let change = meaning.attack.as_ref().unwrap_or(&usual);
        let mut made = Vec::new();
        let model = match own {
            Some(own) => made.push_mut(changed(&own, change)?).clone(),
            None if meaning.attack.is_none() => usual,
            None => {
                let named = self.def.attacks.iter_mut().find(|it| same_name(&it.name, &change.name))?;
                *named = changed(named, change)?;
                named.clone()
            }
        };
        // A variant says for itself what its target has to be, and what else its hit does, if that differs.
        let variant = |it: &AttackDef| {
            let (needs, rider) = (
                model.needs.clone().filter(|_| it.needs.is_none()),
                model.rider.clone().filter(|_| it.rider.is_none()),
            );
            changed(&AttackDef { needs, rider, ..model.clone() }, it)
        };
        made.extend(meaning.variants.iter().map(variant).collect::<Option<Vec<_>>>()?);
        Some(made)
    }

    /// Returns a part of a routine with each attack's variants, such as "spear (two hands)", among its alternatives.
    fn with_variants(&self, part: &str) -> String {
        let is_variant = |name: &&str| {
            name.split_once(" (").is_some_and(|it| part.split('|').any(|own| same_name(own, it.0)))
        };
        [part]
            .into_iter()
            .chain(self.def.attacks.iter().map(|it| it.name.as_str()).filter(is_variant))
            .collect::<Vec<_>>()
            .join("|")
    }

    /// Gives the monster what a text means. `attack` and `power` hold what its heading says.
    pub(in super::super) fn adopt(
        &mut self,
        meaning: Meaning,
        feature: &Feature,
        attack: Option<AttackDef>,
        power: PowerDef,
    ) -> Option<()> {
        let model = match &meaning.like {
            Some(id) => self
                .powers
                .iter()
                .find(|it| it.id == *id)
                .or(self.content.powers.get(id).map(|it| &**it))?
                .clone(),
            None => PowerDef::default(),
        };
        let own_power = changed(&changed(&model, &power)?, &meaning.power.clone().unwrap_or_default())?;
        let attacks = self.attacks_of(&meaning, attack)?;
        let has_power = meaning.power.is_some() || meaning.like.is_some();
        let unplayed = |part| Unplayed { name: feature.title().into(), part };
        self.stories.extend(meaning.left_to_the_dm.iter().cloned().map(Some).map(unplayed));
        if meaning.is_story {
            self.grant(feature.title(), &format!("{} A DM rules on this.", feature.desc), Vec::new());
            self.stories.push(unplayed(None));
        } else if !meaning.effects.is_empty() || !meaning.clauses.is_empty() {
            self.def.traits.push(Trait {
                clauses: meaning.clauses,
                ..Trait::new(feature.title(), &feature.desc, meaning.effects)
            });
        } else if attacks.is_empty() && !has_power && meaning.routines.is_empty() {
            self.grant(
                feature.title(),
                &feature.desc,
                vec![Effect::Tag(crate::content::Tag::of("included"))],
            );
        }
        self.def.attacks.extend(attacks);
        self.def.multiattack =
            meaning.routines.iter().map(|it| it.of.len().min(99) as u8).fold(self.def.multiattack, u8::max);
        for mut routine in meaning.routines {
            routine.of.iter_mut().for_each(|part| *part = self.with_variants(part));
            self.def.routines.push(routine);
        }
        self.conditions.retain(|it| meaning.conditions.iter().all(|new| new.id != it.id));
        self.conditions.extend(meaning.conditions);
        self.counters.retain(|it| meaning.counters.iter().all(|new| new.id != it.id));
        self.counters.extend(meaning.counters);
        self.powers.retain(|it| meaning.powers.iter().all(|new| new.id != it.id));
        self.powers.extend(meaning.powers);
        has_power.then(|| self.learn(own_power));
        Some(())
    }
}
