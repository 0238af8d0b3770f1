//! Reads the monsters of Open5e, in both versions of its API, and of Tabyltop.

use serde_json::Value;

use super::printed::{Printed, Section};
use crate::content::Ability;
use crate::import::numbers::AnyNumber;

/// Returns a value as text: a string, a number, or the name of an object.
fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Number(number) => number.to_string(),
        Value::Object(_) => text(&value["name"]),
        Value::Array(all) => all.iter().map(text).collect::<Vec<_>>().join(", "),
        Value::Null | Value::Bool(_) => String::new(),
    }
}

fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

/// Prints each number of an object, such as a speed or a bonus, with its key.
fn numbers(object: &Value, print: impl Fn(&str, i64) -> String) -> String {
    let each = object
        .as_object()
        .into_iter()
        .flatten()
        .filter_map(|(key, it)| Some(print(&key.replace('_', " "), it.integer()?)));
    each.collect::<Vec<_>>().join(", ")
}

fn bonuses(object: &Value) -> String {
    numbers(object, |name, bonus| format!("{name} {bonus:+}"))
}

fn speed(object: &Value) -> String {
    numbers(object, |name, feet| format!("{name} {feet} ft."))
        + if object["hover"] == true { " (hover)" } else { "" }
}

/// Returns the scores of an object whose keys are the first `letters` letters of the abilities' names.
fn scores(object: &Value, letters: usize) -> Vec<u8> {
    let key = |ability: Ability| ability.name().to_lowercase().chars().take(letters).collect::<String>();
    Ability::ALL
        .into_iter()
        .filter_map(|it| super::prose::number(&text(&object[key(it)]))?.try_into().ok())
        .collect()
}

fn features<'v>(
    list: &'v Value,
    section: Section,
    key: &'v str,
) -> impl Iterator<Item = (Section, String, String)> + 'v {
    items(list).map(move |it| (section, text(&it["name"]), text(&it[key])))
}

/// Reads the fields that all three formats name alike.
fn common(monster: &Value) -> Printed {
    let field = |key: &str| text(&monster[key]);
    Printed {
        name: field("name"),
        size: field("size"),
        kind: field("type"),
        alignment: field("alignment"),
        armour_class: field("armor_class"),
        hit_points: format!("{} ({})", field("hit_points"), field("hit_dice")),
        vulnerabilities: field("damage_vulnerabilities"),
        resistances: field("damage_resistances"),
        immunities: field("damage_immunities"),
        condition_immunities: field("condition_immunities"),
        senses: field("senses"),
        languages: field("languages"),
        challenge: field("challenge_rating"),
        ..Printed::default()
    }
}

pub fn open5e_1(monster: &Value) -> Printed {
    let save = |it: Ability| {
        Some(format!("{it:?} {:+}", monster[format!("{}_save", it.name().to_lowercase())].integer()?))
    };
    let lists = [
        ("special_abilities", Section::Traits),
        ("bonus_actions", Section::Traits),
        ("actions", Section::Actions),
        ("reactions", Section::Reactions),
        ("legendary_actions", Section::Legendary),
    ];
    Printed {
        speed: speed(&monster["speed"]),
        scores: scores(monster, usize::MAX),
        saves: Ability::ALL.into_iter().filter_map(save).collect::<Vec<_>>().join(", "),
        skills: bonuses(&monster["skills"]),
        features: lists
            .into_iter()
            .flat_map(|(key, section)| features(&monster[key], section, "desc"))
            .collect(),
        ..common(monster)
    }
}

/// Reads an action of version 2. Its `attacks` are passed over, since their types of damage are often wrong.
fn open5e_action(action: &Value) -> (Section, String, String) {
    let section = match action["action_type"].as_str() {
        Some("LEGENDARY_ACTION") => Section::Legendary,
        Some("REACTION") => Section::Reactions,
        Some("BONUS_ACTION") => Section::Traits,
        _ => Section::Actions,
    };
    let limit = text(&action["usage_limits"]["param"]);
    let note = match (action["usage_limits"]["type"].as_str(), action["legendary_action_cost"].count()) {
        (Some("RECHARGE_ON_ROLL" | "RECHARGE"), _) => format!(" (Recharge {limit})"),
        (Some("PER_DAY"), _) => format!(" ({limit}/Day)"),
        (Some(_), _) => " (Recharges after a Rest)".into(),
        (None, Some(cost @ 2..)) if section == Section::Legendary => format!(" (Costs {cost} Actions)"),
        (None, _) => action["limited_to_form"].as_str().map(|it| format!(" ({it})")).unwrap_or_default(),
    };
    (section, text(&action["name"]) + &note, text(&action["desc"]))
}

pub fn open5e_2(monster: &Value) -> Printed {
    let defences = |key: &str| {
        let all = &monster["resistances_and_immunities"];
        Some(text(&all[format!("{key}_display")]))
            .filter(|it| !it.is_empty())
            .unwrap_or_else(|| text(&all[key]))
    };
    let sense = |name: &str| {
        Some(format!("{name} {} ft.", monster[format!("{name}_range")].number().filter(|&it| it > 0.0)?))
    };
    let mut actions: Vec<&Value> = items(&monster["actions"]).collect();
    actions.sort_by_key(|it| it["order_in_statblock"].integer());
    let rating = ["challenge_rating", "challenge_rating_decimal"].map(|it| text(&monster[it]));
    Printed {
        speed: speed(&monster["speed"]),
        scores: scores(&monster["ability_scores"], usize::MAX),
        saves: bonuses(&monster["saving_throws"]),
        skills: bonuses(&monster["skill_bonuses"]),
        vulnerabilities: defences("damage_vulnerabilities"),
        resistances: defences("damage_resistances"),
        immunities: defences("damage_immunities"),
        condition_immunities: defences("condition_immunities"),
        senses: ["darkvision", "blindsight", "tremorsense", "truesight"]
            .into_iter()
            .filter_map(sense)
            .collect::<Vec<_>>()
            .join(", "),
        languages: text(&monster["languages"]["as_string"]),
        challenge: rating.join(" "),
        features: features(&monster["traits"], Section::Traits, "desc")
            .chain(actions.into_iter().map(open5e_action))
            .collect(),
        ..common(monster)
    }
}

/// Reads a monster of Tabyltop, whose reactions and legendary actions follow its other actions unmarked.
pub fn tabyltop(monster: &Value) -> Printed {
    let mut actions: Vec<_> = features(&monster["actions"], Section::Actions, "description").collect();
    let is_usual = |(_, name, text): &(Section, String, String)| {
        text.contains(" to hit")
            || ["Recharge", "/Day", "Multiattack", "Presence", "Breath", "Shape"]
                .iter()
                .any(|it| name.contains(it))
    };
    let first_legendary = actions.iter().rposition(is_usual).map_or(0, |it| it + 1);
    let mut doubts = Vec::from_iter(actions.is_empty().then(|| "the file gives it no actions".to_string()));
    if let last = &mut actions[first_legendary..]
        && last.iter().any(|it| it.1.contains("Costs"))
    {
        last.iter_mut().for_each(|it| it.0 = Section::Legendary);
        doubts.push(format!(
            "the file does not mark legendary actions, so its last {} are taken to be those",
            last.len()
        ));
    }
    actions.iter_mut().filter(|it| it.1.starts_with("Parry")).for_each(|it| it.0 = Section::Reactions);
    let field = |key: &str| text(&monster[key]);
    Printed {
        hit_points: field("hit_points"),
        speed: field("speed"),
        scores: scores(&monster["stats"], 3),
        saves: field("saving_throws"),
        skills: field("skills"),
        challenge: field("challenge"),
        features: features(&monster["abilities"], Section::Traits, "description").chain(actions).collect(),
        doubts,
        ..common(monster)
    }
}
