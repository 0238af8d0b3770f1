//! The words of traits that `definitions.ron` gives a meaning to, and not the engine.

use std::cell::RefCell;
use std::sync::Arc;

use serde_json::{Value, json};

use super::{Content, Effect, Tag, Trait, When};

/// How many filled-in definitions each thread remembers.
const REMEMBERED: usize = 100;

impl Effect {
    /// Returns the id of the entry in `definitions` that says what this word does, if the engine does not.
    pub fn definition(&self) -> Option<Tag> {
        Some(Tag::of(match self {
            Effect::Named(id) => return Some(id.clone()),
            Effect::Aura(..) => "aura",
            Effect::BetterHealing(_) => "better-healing",
            Effect::CheatsDeath => "cheats-death",
            Effect::CorrodesWeapons => "corrodes-weapons",
            Effect::DamageAtTurnEnd(..) => "damage-at-turn-end",
            Effect::DamageEachTurn(..) => "damage-each-turn",
            Effect::DamageOnFailedSave(..) => "damage-on-failed-save",
            Effect::DelaysSpells => "delays-spells",
            Effect::EachDay(_) => "each-day",
            Effect::Heads(..) => "heads",
            Effect::Helpless => "helpless",
            Effect::Labours(_) => "labours",
            Effect::Latched(..) => "latched",
            Effect::Duellist(_) => "duellist",
            Effect::Dwindles => "dwindles",
            Effect::EachTurn(_) => "each-turn",
            Effect::ExtraDamage(_, When::AllyBeside) => "extra-damage-with-an-ally",
            Effect::ExtraDamage(_, When::Sneaking) => "extra-damage-by-sneaking",
            Effect::ExtraDamage(_, When::Surprising) => "extra-damage-by-surprise",
            Effect::ExtraDamageOf(..) => "extra-damage-of",
            Effect::Festers(_) => "festers",
            Effect::Gaze(..) => "gaze",
            Effect::OnDeath(_) => "on-death",
            Effect::OnEntering(_) => "on-entering",
            Effect::RecoversSlots => "recovers-slots",
            Effect::Stumbles(..) => "stumbles",
            Effect::Thorns(..) => "thorns",
            Effect::BlessedHealer(_) => "blessed-healer",
            Effect::CriticalAgainst(_) => "critical-against",
            Effect::DamageAgainst(..) => "damage-against",
            Effect::Empowered => "empowered",
            Effect::Evasion => "evasion",
            Effect::HalfTrained(_) => "half-trained",
            Effect::MagicResistance => "magic-resistance",
            Effect::MagicWeapons => "magic-weapons",
            Effect::PackTactics => "pack-tactics",
            Effect::PotentCantrips => "potent-cantrips",
            Effect::Reliable => "reliable",
            Effect::SculptsSpells => "sculpts-spells",
            Effect::Undying => "undying",
            _ => return None,
        }))
    }

    /// Returns the sum of the numbers that a word is written with, to tell which use of a `single` one counts.
    pub fn strength(&self) -> i64 {
        arguments(self).iter().filter_map(Value::as_i64).sum()
    }
}

/// Returns the values that a word is written with.
fn arguments(word: &Effect) -> Vec<Value> {
    match json!(word).as_object().and_then(|it| it.values().next()) {
        Some(Value::Array(each)) => each.clone(),
        one => one.cloned().into_iter().collect(),
    }
}

/// Replaces each sample in a value, whether it stands alone or is a number in an amount.
fn substitute(value: &mut Value, pairs: &[(Value, Value)]) {
    if let Some((_, given)) = pairs.iter().find(|it| it.0 == *value) {
        return *value = given.clone();
    }
    match value {
        Value::Array(each) => each.iter_mut().for_each(|it| substitute(it, pairs)),
        Value::Object(fields) => fields.values_mut().for_each(|it| substitute(it, pairs)),
        Value::String(text) => {
            let given = |part: &str| {
                pairs
                    .iter()
                    .find(|it| it.0.as_i64().is_some_and(|it| part.parse() == Ok(it)))
                    .map(|it| it.1.to_string())
            };
            *text =
                text.split(' ').map(|part| given(part).unwrap_or(part.into())).collect::<Vec<_>>().join(" ");
        }
        _ => {}
    }
}

fn filled_in(def: &Trait, sample: &Effect, word: &Effect) -> Option<Arc<Trait>> {
    let mut value = json!(def);
    substitute(&mut value, &arguments(sample).into_iter().zip(arguments(word)).collect::<Vec<_>>());
    serde_json::from_value(value).ok()
}

impl Content {
    /// Returns the definition of a word, with the word's own values in place of the samples.
    pub fn meaning(&self, word: &Effect) -> Option<Arc<Trait>> {
        type Filled = (Arc<Trait>, Effect, Option<Arc<Trait>>);
        thread_local!(static KNOWN: RefCell<Vec<Filled>> = const { RefCell::new(Vec::new()) });
        let def = self.definitions.get(&word.definition()?)?;
        let Some(sample) = def.word.as_ref().filter(|_| !matches!(word, Effect::Named(_))) else {
            return Some(def.clone());
        };
        // A creature's effects are gathered whenever a condition comes or goes, which is too often to parse.
        KNOWN.with_borrow_mut(|known| {
            if let Some(found) = known.iter().find(|it| Arc::ptr_eq(&it.0, def) && it.1 == *word) {
                return found.2.clone();
            }
            let filled = filled_in(def, sample, word);
            known.truncate(REMEMBERED - 1);
            known.insert(0, (def.clone(), word.clone(), filled.clone()));
            filled
        })
    }
}
