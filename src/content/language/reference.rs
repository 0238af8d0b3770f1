//! Writes the manual's reference page on the language, from the definitions of its words.

use super::check::{BIGGEST_FILE, DEEPEST, LONGEST_LIST, triggers_for};
use super::{amount_text, english};
use crate::content::schema::{Schema, Word};

/// How many clauses can be applying inside one another.
pub const DEEPEST_CHAIN: usize = 6;

const INTRODUCTION: &str = "# The rule language

<!-- Written by `rushlight rules --language`. Change the words in `src/content/language`, not this page. -->

Every field and word of a rule file. Start with [Write a house rule](write-a-rule.md). Types such as `Duration`, `Rolls`,
`Effect`, `Outcome` and `Is` are those of [content packs](content.md).
";

const AMOUNTS: &str = "An `Amount` is a whole number, or text in quotes such as `\"1d6 + half(level)\"` or `\"(slot + 1)d8\"`. It can use
`+`, `-`, `*`, `/`, brackets, `half(a)`, `min(a, b)`, `max(a, b)`, dice, the rule's settings and counters, and the words below.
Division rounds down, and dividing by 0 gives 0. Dice can only be added and subtracted.

A word or a counter is that of the clause's own creature. Put `attacker.`, `target.`, `subject.` or `source.` before it for
another's, or `it.` for the creature that `To`, `Target` or the like has turned to. If there is no such creature, it is 0.
A class's id and `_level`, as in `wizard_level`, is the level in that class, or the whole level of a creature that has none in it.
An item's id and `_charges`, as in `staff_of_power_charges`, is the charges left in the creature's item of that kind.";

/// Returns a type as the reference names it.
fn type_name(schema: &Schema) -> String {
    match schema {
        Schema::Switch => "true or false".into(),
        Schema::Number { .. } => "number".into(),
        Schema::Text(kind) if kind == "Amount" || kind == "Dice" => kind.clone(),
        Schema::Text(kind) if !kind.is_empty() => {
            format!("\"{}\"", english::spaced(kind.trim_end_matches("Id")))
        }
        Schema::List(inner) => format!("[{}]", type_name(inner)),
        Schema::Optional(inner) => type_name(inner),
        Schema::Named(name) => name.replace("RuleTrigger", "Trigger").trim_end_matches("Def").into(),
        _ => "\"text\"".into(),
    }
}

fn fields(title: &str, name: &str) -> String {
    let rows = Schema::fields_of(name)
        .iter()
        .map(|it| format!("| `{}` | {} | {} |\n", it.name, type_name(&it.schema), it.help));
    format!("\n## {title}\n\n| field | type | means |\n| --- | --- | --- |\n{}", rows.collect::<String>())
}

/// Returns the triggers at which a word can be used, or the few at which it cannot.
fn places(word: &Word) -> String {
    let (good, all) = (triggers_for(word), Schema::words_of("RuleTrigger"));
    let bad: Vec<&str> = all.iter().map(|it| it.name.as_str()).filter(|it| !good.contains(it)).collect();
    match bad.len() {
        0 => "any".into(),
        1..=4 => format!("not {}", bad.join(", ")),
        _ => good.join(", "),
    }
}

fn words(title: &str, introduction: &str, name: &str, has_places: bool) -> String {
    let row = |word: &Word| {
        let parts: Vec<String> = word.parts().iter().map(type_name).collect();
        let written = if parts.is_empty() { String::new() } else { format!("({})", parts.join(", ")) };
        let last = if has_places { format!(" {} |", places(word)) } else { String::new() };
        format!("| `{}{written}` | {} |{last}\n", word.name, english::description(word))
    };
    let head = if has_places {
        "| word | means | triggers |\n| --- | --- | --- |"
    } else {
        "| word | means |\n| --- | --- |"
    };
    format!(
        "\n## {title}\n\n{introduction}\n\n{head}\n{}",
        Schema::words_of(name).iter().map(row).collect::<String>()
    )
}

/// Returns the reference page, as Markdown.
pub fn page() -> String {
    let limits = format!(
        "\n## Limits\n\nA file has at most {} KB, a list {LONGEST_LIST} entries and an amount {} characters, and words nest at most {DEEPEST} deep.\n\
         An amount stays within ±10,000 and 100 dice of a kind. Clauses that set each other off stop at {DEEPEST_CHAIN} deep, and the log names them.\n",
        BIGGEST_FILE / 1000,
        amount_text::LONGEST,
    );
    [
        INTRODUCTION.into(),
        fields("Rule", "Rule"),
        fields("Clause", "Clause"),
        words("Trigger", "The `when` of a clause.", "RuleTrigger", false),
        words("Requirement", "The `if` of a clause. A, B and C are a word's arguments.", "Requirement", true),
        words("RuleEffect", "The `then` of a clause.", "RuleEffect", true),
        words("Amount", AMOUNTS, "Quantity", true),
        words("Who", "For `of`, `To`, `Attack` and `Face`. Allies and enemies are those of the clause's own creature, even inside `To`.", "Who", true),
        fields("ClauseOffer", "ClauseOffer"),
        words("Price", "The `costs` of an offer.", "Price", false),
        words("OfferTarget", "The `target` of an offer.", "OfferTarget", false),
        words("ContestRoll", "The first argument of `Contest`.", "ContestRoll", false),
        fields("Setting", "SettingDef"),
        fields("Counter", "CounterDef"),
        fields("Table", "TableDef"),
        fields("TableRow", "TableRow"),
        limits,
    ]
    .concat()
}
