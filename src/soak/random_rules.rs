//! Generates random rule files, from every word of the rule language.

use serde_json::{Value, json};

use super::random_commands::RandomCommands;
use crate::content::language::check::facts_inside;
use crate::content::language::{Fact, RuleFile};
use crate::content::schema::{Schema, Word};
use crate::engine::ruleset::Rule;
use crate::rules::files;

const AMOUNTS: [&str; 14] = [
    "1",
    "2",
    "-1",
    "10",
    "0",
    "1d6",
    "-1d4",
    "level",
    "half(hp)",
    "tally",
    "strength",
    "(tally)d4",
    "10000 * 10000",
    "damage - 3",
];
const CONDITIONS: [&str; 8] =
    ["prone", "stunned", "frightened", "blinded", "restrained", "invisible", "poisoned", "unconscious"];

fn any_word(random: &mut RandomCommands, words: &[Word], facts: &[Fact], depth: usize) -> Value {
    // Words that hold no others end the nesting.
    let is_flat =
        |word: &Word| word.parts().iter().all(|it| !matches!(it, Schema::List(_)) && !it.is("Requirement"));
    let fitting = words.iter().filter(|it| it.applies(facts) && (depth < 3 || is_flat(it)));
    let Some(word) = random.pick(fitting) else { return Value::Null };
    let inside = facts_inside(word, facts);
    word.inner
        .as_ref()
        .map_or(json!(word.name), |inner| json!({&word.name: any_value(random, inner, &inside, depth + 1)}))
}

fn any_value(random: &mut RandomCommands, schema: &Schema, facts: &[Fact], depth: usize) -> Value {
    match schema.resolved() {
        // The words of content packs have tests of their own.
        _ if schema.is("Outcome") => json!(random.pick(["ExtraAction", "Refresh", "Wander", "LashOut"])),
        _ if schema.is("Effect") => {
            json!(random.pick(["NoReactions", "ResistsAll", "PackTactics", "HalfSpeed"]))
        }
        _ if schema.is("Is") => json!(random.pick(["InShadow", "Fresh", "SeesUser"])),
        _ if schema.is("Harm") => json!({"save": ["Con", 12], "outcomes": [{"Damage": ["1d6", "Fire"]}]}),
        _ if schema.is("Feet") => json!(5 * random.below(8)),
        Schema::Choice(words) => any_word(random, words, facts, depth),
        Schema::List(inner) => {
            (0..=random.below(2)).map(|_| any_value(random, inner, facts, depth)).collect()
        }
        Schema::Tuple(parts) => parts.iter().map(|it| any_value(random, it, facts, depth)).collect(),
        Schema::Number { .. } => json!(random.below(21)),
        Schema::Text(kind) => json!(match kind.as_str() {
            "Amount" => random.pick(AMOUNTS),
            "ConditionId" => random.pick(CONDITIONS),
            "Dice" => random.pick(["2d10", "3d6", "10"]),
            "CounterId" => Some("tally"),
            "TableId" => Some("mishaps"),
            "SettingId" => Some("harsh"),
            "PowerId" => Some("fire-bolt"),
            "ItemId" => Some("torch"),
            "ClassId" => Some("fighter"),
            _ => Some("something"),
        }),
        _ => schema.blank(),
    }
}

fn any_clause(random: &mut RandomCommands, place: usize) -> Value {
    let Some(trigger) = random.pick(Schema::words_of("RuleTrigger")) else { return Value::Null };
    let mut list = |name: &str, least: usize| -> Value {
        (0..least + random.below(3))
            .map(|_| any_value(random, &Schema::named(name), &trigger.facts, 0))
            .collect()
    };
    let (requirements, then, costs) = (list("Requirement", 0), list("RuleEffect", 1), list("Price", 0));
    let mut clause = json!({"when": trigger.name, "if": requirements, "then": then});
    if trigger.name == "Action" || random.below(4) == 0 {
        let target =
            (trigger.name == "Action").then(|| any_value(random, &Schema::named("OfferTarget"), &[], 0));
        clause["offer"] = json!({"name": format!("Trick {place}"), "costs": costs, "target": target});
    } else if random.below(5) == 0 {
        clause["of"] = any_value(random, &Schema::named("Who"), &[], 0);
    }
    clause
}

/// Returns a random rule that passes `check`. Rules with different `place`s have different ids.
pub fn any_rule(random: &mut RandomCommands, place: usize) -> &'static Rule {
    loop {
        let row =
            |random: &mut _| any_value(random, &Schema::named("RuleEffect"), &[Fact::Now, Fact::Acts], 2);
        let rule = json!({
            "id": format!("random-{place}"),
            "name": format!("Random rule {place}"),
            "settings": [{"id": "strength", "value": {"Number": 3}}, {"id": "harsh", "value": {"Switch": true}}],
            "counters": [{"id": "tally", "name": "Tally", "per": random.pick(["Creature", "Side", "Game"]), "start": 2, "refills": ["RoundStarts"]}],
            "tables": [{"id": "mishaps", "rows": [{"faces": 3}, {"text": "A mishap.", "then": [row(random)]}]}],
            "clauses": (0..=random.below(2)).map(|_| any_clause(random, place)).collect::<Value>(),
        });
        if let Some(rule) =
            serde_json::from_value::<RuleFile>(rule).ok().and_then(|it| files::checked(&it).ok())
        {
            return rule;
        }
    }
}
