//! Reads a clause back in English, from the phrase that each word is defined with.

use serde::Serialize;
use serde_json::{Value, json};

use super::{Amount, Clause, Expression, Operator, Owner, Requirement, RuleFile, RuleTrigger, Who};
use crate::content::schema::{Schema, Word};
use crate::content::words::capitalised;

/// The phrase for the clause's own creature.
const ME: &str = "the creature";

/// The phrases for words of content packs whose names do not read as English.
const PACK_WORDS: [(&str, &str); 20] = [
    ("Rounds", "for {0} round(s)"),
    ("Str", "Strength"),
    ("Dex", "Dexterity"),
    ("Con", "Constitution"),
    ("Int", "Intelligence"),
    ("Wis", "Wisdom"),
    ("Cha", "Charisma"),
    ("Lasting", "until something ends it"),
    ("Minutes", "for {0} minute(s)"),
    ("MinutesOrSave", "for {0} minute(s), or until it saves"),
    ("UsersNextTurn", "until the start of the creature's next turn"),
    ("ThroughUsersNextTurn", "until the end of the creature's next turn"),
    ("ThroughNextTurn", "until the end of its next turn"),
    ("UntilNextTurn", "until the start of its next turn"),
    ("ThisTurn", "until its turn ends"),
    ("ThisRound", "until the round ends"),
    ("UntilSaved", "until it saves"),
    ("Rest", "until a rest"),
    ("LongRest", "until a long rest"),
    ("Initiative", "initiative rolls"),
];

/// Returns a word such as `BonusAction` as "bonus action".
pub fn spaced(word: &str) -> String {
    let letters =
        word.chars().flat_map(|it| it.is_uppercase().then_some(' ').into_iter().chain(it.to_lowercase()));
    letters.collect::<String>().trim().replace(['_', '-'], " ")
}

fn joined(parts: &[String], last_word: &str) -> String {
    match parts {
        [] => "nothing happens".into(),
        [one] => one.clone(),
        [first @ .., last] => format!("{} {last_word} {last}", first.join(", ")),
    }
}

fn negated(phrase: &str) -> String {
    let verbs = [(" is ", " is not "), (" has saved ", " has not saved "), (" has ", " does not have ")];
    let first = verbs.iter().filter_map(|it| Some((phrase.find(it.0)?, it))).min_by_key(|it| it.0);
    match first.filter(|_| !phrase.contains(" and ") && !phrase.starts_with("either")) {
        _ if phrase.matches(" is not ").count() == 1 && !phrase.contains(" and ") => {
            phrase.replace(" is not ", " is ")
        }
        Some((_, (plain, negative))) => phrase.replacen(plain, negative, 1),
        None => format!("it is not so that {phrase}"),
    }
}

fn expression(own: &Expression, it: &str) -> String {
    let whose = |owner: &Owner| match owner {
        Owner::Me => format!("{ME}'s"),
        Owner::It => format!("{it}'s"),
        other => format!("the {}'s", spaced(&format!("{other:?}"))),
    };
    let part = |own: &Expression| match own {
        Expression::Operation(Operator::Add | Operator::Subtract, _) => format!("({})", expression(own, it)),
        _ => expression(own, it),
    };
    match own {
        Expression::Number(number) => number.to_string(),
        Expression::Dice(count, sides) if matches!(**count, Expression::Number(_)) => {
            format!("{}d{sides}", part(count))
        }
        Expression::Dice(count, sides) => format!("{} d{sides}s", part(count)),
        Expression::Quantity(owner, quantity) => {
            of("Quantity", quantity, whose(owner).trim_end_matches("'s"))
        }
        Expression::Name(Owner::Me, name) => format!("“{}”", spaced(name.as_ref())),
        Expression::Name(owner, name) => format!("{} “{}”", whose(owner), spaced(name.as_ref())),
        Expression::Operation(operator, both) => match (operator, &both.0, &both.1) {
            (Operator::Subtract, Expression::Number(0), right) => format!("minus {}", part(right)),
            (Operator::Divide, left, Expression::Number(2)) => format!("half {}", part(left)),
            (Operator::Add, left, right) => format!("{} + {}", expression(left, it), expression(right, it)),
            (Operator::Subtract, left, right) => format!("{} less {}", expression(left, it), part(right)),
            (Operator::Multiply, left, right) => format!("{} × {}", part(left), part(right)),
            (Operator::Divide, left, right) => format!("{} / {}", part(left), part(right)),
            (Operator::Min, left, right) => format!("the lower of {} and {}", part(left), part(right)),
            (Operator::Max, left, right) => format!("the higher of {} and {}", part(left), part(right)),
        },
    }
}

fn word(word: &Word, inner: &Value, it: &str) -> String {
    let arguments: Vec<_> = word.arguments(inner).collect();
    // Some words of the language turn to another creature, or change how their list is read.
    let about = match (word.name.as_str(), &arguments[..]) {
        ("Not", [(schema, value)]) if value["Any"].is_array() => {
            let each =
                value["Any"].as_array().into_iter().flatten().map(|own| negated(&phrase(schema, own, it)));
            return joined(&each.collect::<Vec<_>>(), "and");
        }
        ("Not", [(schema, value)]) => return negated(&phrase(schema, value, it)),
        ("Any", [(Schema::List(schema), Value::Array(each))]) => {
            return format!(
                "either {}",
                joined(&Vec::from_iter(each.iter().map(|own| phrase(schema, own, it))), "or")
            );
        }
        ("To", [(schema, who), _]) => phrase(schema, who, it),
        ("ToOneOf", _) => "that one".into(),
        ("Attacker" | "Target", [_]) => format!("the {}", spaced(&word.name)),
        ("User", [_]) => "the user".into(),
        ("Subject", [_]) => "that other creature".into(),
        ("AllyWithin" | "EnemyWithin", _) => "that one".into(),
        _ => it.into(),
    };
    let arguments: Vec<String> =
        arguments.iter().map(|(schema, value)| phrase(schema, value, &about)).collect();
    let template = match PACK_WORDS.iter().find(|it| it.0 == word.name) {
        _ if !word.phrase.is_empty() => word.phrase.replace("{it}", it).replace("{its}", &format!("{it}'s")),
        Some((_, known)) => (*known).into(),
        None if arguments.is_empty() => return spaced(&word.name),
        None => return format!("{} ({})", spaced(&word.name), arguments.join(", ")),
    };
    let text = (0..)
        .zip(&arguments)
        .fold(template, |text, (place, argument)| text.replace(&format!("{{{place}}}"), argument));
    let is_one = arguments.first().is_some_and(|it| it == "1");
    text.replace("(s)", if is_one { "" } else { "s" })
}

/// Returns any value of a file in English. `it` is the phrase for the creature that the value is about.
pub fn phrase(schema: &Schema, value: &Value, it: &str) -> String {
    match (schema.resolved(), value) {
        (Schema::Choice(words), _) => {
            Word::of(words, value).map(|(own, inner)| word(own, inner, it)).unwrap_or_default()
        }
        (Schema::List(schema), Value::Array(each)) => {
            joined(&Vec::from_iter(each.iter().map(|own| phrase(schema, own, it))), "and")
        }
        (Schema::Optional(schema), _) => phrase(schema, value, it),
        (Schema::Text(kind), Value::String(text)) => match text.parse::<Amount>() {
            Ok(amount) if kind == "Amount" => expression(&amount.expression, it),
            _ if kind == "CounterId" => format!("“{}”", spaced(text)),
            _ if kind.ends_with("Id") => spaced(text),
            _ => text.trim_end_matches('.').into(),
        },
        _ => value.to_string(),
    }
}

fn of(schema: &str, value: &impl Serialize, it: &str) -> String {
    phrase(&Schema::named(schema), &json!(value), it)
}

/// Returns a list of words of one schema in English.
pub fn each_of(schema: &str, values: &[impl Serialize]) -> String {
    joined(&Vec::from_iter(values.iter().map(|it| of(schema, it, ME))), "and")
}

/// Returns a requirement as the reason that its clause does not apply.
pub fn unmet(requirement: &Requirement) -> String {
    format!("Only if {}.", of("Requirement", requirement, ME))
}

/// Returns the question that makes a clause's offer, about `{who}` and the trigger's subject, `{other}`.
pub fn question(clause: &Clause) -> String {
    let costs = clause.offer.as_ref().map(|it| &it.costs).filter(|it| !it.is_empty());
    let price = costs.map_or("For free".into(), |it| format!("For {}", each_of("Price", it)));
    let own =
        clause.offer.as_ref().filter(|it| !it.text.is_empty()).map(|it| format!("{{who}} can {}", it.text));
    let then = own.unwrap_or_else(|| each_of("RuleEffect", &clause.then).replace(ME, "{who}"));
    format!("{}{{detail}}. {price}, {then}.", capitalised(&of("RuleTrigger", &clause.when, "{other}")))
}

/// Returns a clause as one sentence. Its own creature is "it" wherever no other could be meant.
pub fn sentence(clause: &Clause) -> String {
    let text = full_sentence(clause);
    let has_others = ["target", "attacker", "other", "ally", "that one", "source", "each"]
        .iter()
        .any(|it| text.contains(it));
    if has_others || !text.contains("a creature") {
        text
    } else {
        text.replace("the creature's", "its").replace(ME, "it")
    }
}

fn full_sentence(clause: &Clause) -> String {
    let subject = match clause.of {
        Who::Me => "a creature".into(),
        other => of("Who", &other, ME)
            .replace("and each", "or an")
            .replace("each of", "one of")
            .replace("each", "an"),
    };
    let mut text = of("RuleTrigger", &clause.when, &subject);
    if !matches!(clause.when, RuleTrigger::Always | RuleTrigger::Action) {
        text.insert_str(0, "when ");
    }
    if clause.once_per_turn.is_some() {
        text += ", once in a turn";
    }
    if !clause.requirements.is_empty() {
        text += &format!(", if {}", each_of("Requirement", &clause.requirements));
    }
    let Some(offer) = &clause.offer else {
        return capitalised(&format!("{text}, then {}.", each_of("RuleEffect", &clause.then)));
    };
    text += &format!(", {ME} may choose \"{}\"", offer.name.trim());
    text.extend(offer.target.map(|it| format!(" on {}", of("OfferTarget", &it, ME))));
    if !offer.costs.is_empty() {
        text += &format!(", for {}", each_of("Price", &offer.costs));
    }
    capitalised(&format!("{text}: {}.", each_of("RuleEffect", &clause.then)))
}

/// Returns a whole rule in English, for one that has no text of its own. Its settings are in curly brackets.
pub fn rule_text(file: &RuleFile) -> Vec<String> {
    let with_settings = |text: String| {
        let numbers = file.settings.iter();
        numbers.fold(text, |text, it| {
            text.replace(&format!("“{}”", spaced(it.id.as_ref())), &format!("{{{}}}", it.field()))
        })
    };
    let counters = file.counters.iter().map(|it| {
        let refills: Vec<_> = it.refills.iter().map(|when| of("RuleTrigger", when, "a creature")).collect();
        let again = if refills.is_empty() {
            String::new()
        } else {
            format!(", and again when {}", joined(&refills, "or"))
        };
        format!("“{}” starts at {}{again}.", spaced(it.id.as_ref()), expression(&it.start.expression, ME))
    });
    let tables = file.tables.iter().map(|table| {
        let mut last = 0;
        let rows = table.rows.iter().map(|row| {
            let first = last + 1;
            last += u32::from(row.faces);
            let faces = if first == last { first.to_string() } else { format!("{first}–{last}") };
            format!(" {faces}: {}.", each_of("RuleEffect", &row.then))
        });
        format!("The table {}.{}", spaced(table.id.as_ref()), rows.collect::<String>())
    });
    let conditions = file.conditions.iter().map(|it| format!("{}: {}", it.name, it.text));
    file.clauses
        .iter()
        .map(|it| sentence(it))
        .chain(counters)
        .chain(tables)
        .map(with_settings)
        .chain(conditions)
        .collect()
}

/// Returns what a word means, for a menu or the reference. Its arguments are A, B, C and D.
pub fn description(word: &Word) -> String {
    let phrase = match (word.name.as_str(), word.parts().len()) {
        ("Attacker" | "Target" | "Subject", 1) => format!("{{0}} holds of the {}", spaced(&word.name)),
        ("OpenTo", _) => "the harm {0} could affect it".into(),
        ("To", 2) => "{1} is done to {0}".into(),
        ("All", 1) => "all of {0} hold".into(),
        ("Any", 1) => "one of {0} holds".into(),
        _ if word.phrase.is_empty() => return word.help.clone(),
        _ => word.phrase.replace("{it}", ME).replace("{its}", "its"),
    };
    let named = (0..)
        .zip(["A", "B", "C", "D"])
        .fold(phrase, |text, (place, name)| text.replace(&format!("{{{place}}}"), name));
    format!("{}. {}", capitalised(&named), word.help).trim_end().into()
}

/// Returns a word's phrase for a form, in which `{0}` is where its first argument goes.
pub fn template(word: &Word) -> String {
    let slots = || (0..word.parts().len()).map(|place| format!(" {{{place}}}")).collect::<String>();
    match (word.name.as_str(), PACK_WORDS.iter().find(|it| it.0 == word.name)) {
        (_, known) if word.phrase.is_empty() => {
            known.map_or_else(|| spaced(&word.name) + &slots(), |it| it.1.into())
        }
        ("Attacker" | "Target" | "Subject", _) if word.inner.is_some() => {
            format!("of the {}: {{0}}", spaced(&word.name))
        }
        ("To", _) => "to {0}: {1}".into(),
        ("All", _) => "all of these: {0}".into(),
        ("Any", _) => "one of these: {0}".into(),
        _ => word.phrase.replace("{it}", "it").replace("{its}", "its"),
    }
}

/// Returns a word's name in a menu: its phrase, with dots for its arguments.
pub fn label(word: &Word) -> String {
    let gap = |part: &Schema| match part {
        Schema::Text(kind) if kind.ends_with("Id") => format!("({})", spaced(kind.trim_end_matches("Id"))),
        _ => "…".into(),
    };
    capitalised(
        &(0..)
            .zip(word.parts())
            .fold(template(word), |text, (place, part)| text.replace(&format!("{{{place}}}"), &gap(part))),
    )
}
