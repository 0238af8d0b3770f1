//! Finds what is wrong with clauses: a word that cannot apply at its trigger, a name that means nothing, dice
//! where a number is needed, and anything past a limit.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{
    Amount, Clause, CounterDef, Expression, Fact, Operator, Owner, Price, Requirement, RuleEffect, RuleFile,
    RuleTrigger, SettingValue, Who,
};
use crate::content::schema::{Schema, Word};
use crate::content::{Content, Dice, Duration, Fault, Harm, Outcome, PathStep, PowerDef, suggest};

/// The most entries in any list of a rule.
pub const LONGEST_LIST: usize = 50;
/// How deeply words may be nested.
pub const DEEPEST: usize = 10;
/// The most bytes in a rule file.
pub const BIGGEST_FILE: usize = 100_000;

/// The words whose amount may have dice in it.
const TAKE_DICE: [&str; 21] = [
    "Bleed",
    "RollAtLeast",
    "Recharge",
    "Lose",
    "ExtraTurns",
    "ExtraHealing",
    "HitPoints",
    "Bonus",
    "ExtraDamage",
    "ExtraDamageOf",
    "SetDamage",
    "Initiative",
    "Damage",
    "Heal",
    "TemporaryHitPoints",
    "Exhaust",
    "Push",
    "ExtraMovement",
    "ChangeInitiative",
    "Set",
    "Add",
];

/// Returns the facts that a trigger provides.
pub fn facts_of(trigger: RuleTrigger) -> &'static [Fact] {
    Word::of(Schema::words_of("RuleTrigger"), &json!(trigger)).map_or(&[], |it| &it.0.facts)
}

/// Returns the facts that hold inside a word's arguments.
pub fn facts_inside(word: &Word, facts: &[Fact]) -> Vec<Fact> {
    facts.iter().copied().filter(|it| !it.is_plan() || word.facts != [Fact::Acts]).collect()
}

/// Returns the names of the triggers at which a word can be used.
pub fn triggers_for(word: &Word) -> Vec<&'static str> {
    Schema::words_of("RuleTrigger")
        .iter()
        .filter(|it| word.applies(&it.facts))
        .map(|it| it.name.as_str())
        .collect()
}

/// Returns the amounts that the text of a `Say` has in curly brackets.
pub fn amounts_in(text: &str) -> impl Iterator<Item = &str> {
    text.split('{').skip(1).filter_map(|it| Some(it.split_once('}')?.0)).filter(|it| *it != "who")
}

/// The place in a clause that is being checked.
#[derive(Clone)]
pub(super) struct Place<'w> {
    /// The place, for a message: "at Attacking".
    name: String,
    facts: Vec<Fact>,
    /// The innermost word of the language.
    word: &'w str,
    depth: usize,
    /// Whether a saving throw has been made that a condition could repeat.
    has_save: bool,
}

impl Place<'_> {
    pub(super) fn new(name: impl Into<String>, facts: &[Fact]) -> Self {
        Place { name: name.into(), facts: facts.into(), word: "", depth: 0, has_save: false }
    }

    fn allows(&self, word: &Word) -> Result<(), String> {
        if word.applies(&self.facts) {
            return Ok(());
        }
        let triggers = triggers_for(word);
        let hint = match &triggers[..] {
            _ if self.name.starts_with("in an action") && triggers.contains(&"Action") => {
                "give the offer one".into()
            }
            _ if self.name.starts_with("in an offer") && word.facts.iter().any(|it| it.is_plan()) => {
                "previews show it, and they come before the question".into()
            }
            _ if triggers.iter().any(|it| self.name == format!("at {it}")) => {
                "previews show it, so it cannot be inside a save, a contest or `To`".into()
            }
            few @ ([_] | [_, _] | [_, _, _] | [_, _, _, _]) => {
                format!("it needs `when` to be {}", few.join(" or "))
            }
            many => format!("it needs a trigger such as {}", many[..many.len().min(4)].join(", ")),
        };
        Err(format!("`{}` cannot apply {}: {hint}", word.name, self.name))
    }
}

/// Checks clauses against the definitions that they can name.
pub struct Checker<'c> {
    pub content: &'c Content,
    /// The rule that the clauses are part of, if any.
    pub rule: Option<&'c RuleFile>,
}

impl Checker<'_> {
    fn counters(&self) -> impl Iterator<Item = &str> {
        let own = self.rule.iter().flat_map(|it| &it.counters).map(|it| it.id.as_ref());
        own.chain(self.content.counters.keys().map(AsRef::as_ref))
    }

    fn settings(&self) -> impl Iterator<Item = (&str, &SettingValue)> {
        self.rule.iter().flat_map(|it| &it.settings).map(|it| (it.id.as_ref(), &it.value))
    }

    /// Checks an amount's words, and returns whether it has dice in it.
    fn expression(&self, expression: &Expression, place: &Place) -> Result<bool, String> {
        let (Expression::Quantity(owner, _) | Expression::Name(owner, _)) = expression else {
            return match expression {
                Expression::Dice(count, _) if self.expression(count, place)? => {
                    Err("dice cannot count dice".into())
                }
                Expression::Operation(operator, both) => {
                    let has_dice = self.expression(&both.0, place)? | self.expression(&both.1, place)?;
                    if has_dice && !matches!(operator, Operator::Add | Operator::Subtract) {
                        return Err(
                            "dice can only be added and subtracted; for more dice, write \"(level)d6\""
                                .into(),
                        );
                    }
                    Ok(has_dice)
                }
                other => Ok(matches!(other, Expression::Dice(..))),
            };
        };
        for (own, fact) in [(Owner::Attacker, Fact::Attacker), (Owner::Target, Fact::Target)] {
            if *owner == own && !place.facts.contains(&fact) {
                return Err(format!("there is no {} {}", format!("{own:?}").to_lowercase(), place.name));
            }
        }
        let quantities = Schema::words_of("Quantity");
        let Expression::Name(_, name) = expression else {
            let written = if let Expression::Quantity(_, quantity) = expression {
                json!(quantity)
            } else {
                Value::Null
            };
            return Word::of(quantities, &written).map_or(Ok(()), |it| place.allows(it.0)).map(|()| false);
        };
        match self.settings().find(|it| it.0 == name.as_ref()) {
            Some((_, SettingValue::Switch(_))) => {
                Err(format!("\"{name}\" is a switch; test it with Switch(\"{name}\")"))
            }
            Some((_, value)) => Ok(matches!(value, SettingValue::Dice(_))),
            None if name
                .as_ref()
                .strip_suffix("-level")
                .is_some_and(|class| self.content.classes.keys().any(|it| it.as_ref() == class)) =>
            {
                Ok(false)
            }
            None if place.facts.contains(&Fact::Now) && self.content.charged_item(name).is_some() => {
                Ok(false)
            }
            None if !self.counters().any(|it| it == name.as_ref()) => {
                let own =
                    self.counters().chain(self.settings().map(|it| it.0)).map(|it| it.replace('-', "_"));
                let (typed, known) =
                    (name.as_ref().replace('-', "_"), own.chain(quantities.iter().map(|it| it.name.clone())));
                Err(format!("there is no amount, setting or counter \"{typed}\"{}", suggest(&typed, known)))
            }
            None if place.facts.contains(&Fact::Now) => Ok(false),
            None => Err(format!("a counter cannot be read {}", place.name)),
        }
    }

    fn text(&self, kind: &str, text: &str, place: &Place) -> Result<(), Fault> {
        let one_of = |what: &str, known: Vec<&str>| match known.contains(&text) {
            true => Ok(()),
            false => Err(Fault::unknown(what, text, known)),
        };
        match kind {
            "Amount" => match text.parse().and_then(|it: Amount| self.expression(&it.expression, place)) {
                Ok(true) if !TAKE_DICE.contains(&place.word) => Err(Fault::quoting(
                    text,
                    "a number is needed here, and not dice; roll them into a counter with `Set` first",
                )),
                checked => checked.map(drop).map_err(|cause| Fault::quoting(text, cause)),
            },
            "ConditionId" => self.content.find_condition(&text.to_string().into()).map(drop),
            "PowerId" => self.content.find_power(&text.to_string().into()).map(drop),
            "CreatureId" => self.content.find_creature(&text.to_string().into()).map(drop),
            "ItemId" => self.content.find_item(&text.to_string().into()).map(drop),
            "ClassId" => self.content.find_class(&text.to_string().into()).map(drop),
            "CounterId" => one_of("counter", self.counters().collect()),
            "TableId" => {
                one_of("table", self.rule.iter().flat_map(|it| &it.tables).map(|it| it.id.as_ref()).collect())
            }
            "SettingId" => one_of(
                "switch",
                self.settings().filter(|it| matches!(it.1, SettingValue::Switch(_))).map(|it| it.0).collect(),
            ),
            _ => Ok(()),
        }
    }

    fn word(&self, schema: &Schema, word: &Word, inner: &Value, place: &Place) -> Result<(), Fault> {
        if place.depth == DEEPEST {
            return Err(Fault::new(format!("words are nested at most {DEEPEST} deep")));
        }
        place.allows(word).map_err(Fault::new)?;
        if word.name == "Give"
            && !place.has_save
            && serde_json::from_value(inner[1].clone()).is_ok_and(Duration::repeats_save)
        {
            return Err(Fault::at_word(
                "Give",
                "the duration repeats a save, so `Give` has to be inside a `Save`",
            ));
        } else if let ("Say", Some(text)) = (word.name.as_str(), inner.as_str()) {
            amounts_in(text).try_for_each(|it| self.text("Amount", it, place))?;
        } else if let ("Harm" | "OpenTo", Ok(harm)) = (word.name.as_str(), Harm::deserialize(inner)) {
            self.content.check_harm(&harm)?;
        } else if let ("Outcome", Ok(outcome)) = (word.name.as_str(), Outcome::deserialize(inner)) {
            self.content.check_outcomes(&[outcome])?;
        } else if word.name == "RollWith" && schema.is("RuleEffect") {
            check_other_dice(inner).map_err(Fault::new)?;
        }
        let inside = Place {
            facts: facts_inside(word, &place.facts),
            word: &word.name,
            depth: place.depth + 1,
            has_save: place.has_save || word.name == "Save",
            ..place.clone()
        };
        word.arguments(inner).try_for_each(|(schema, value)| self.value(schema, value, &inside))
    }

    fn value(&self, schema: &Schema, value: &Value, place: &Place) -> Result<(), Fault> {
        match (schema.resolved(), value) {
            (Schema::Choice(words), _) => Word::of(words, value).map_or(Ok(()), |(word, inner)| {
                self.word(schema, word, inner, place).map_err(|it| match place.depth {
                    0 => it,
                    _ => it.inside(PathStep::Word(word.name.clone())),
                })
            }),
            (Schema::List(_), Value::Array(each)) if each.len() > LONGEST_LIST => Err(too_long()),
            (Schema::List(schema), Value::Array(each)) => {
                each.iter().try_for_each(|it| self.value(schema, it, place))
            }
            (Schema::Text(kind), Value::String(text)) => self.text(kind, text, place),
            _ => Ok(()),
        }
    }

    pub(super) fn list(
        &self,
        field: &str,
        schema: &str,
        list: &[impl Serialize],
        place: &Place,
    ) -> Result<(), Fault> {
        if list.len() > LONGEST_LIST {
            return Err(too_long().in_field(field));
        }
        Fault::check_items(field, list, |it| self.value(&Schema::named(schema), &json!(it), place))
    }

    /// Checks the clauses of a rule, a trait, a condition or an item.
    pub fn clauses(&self, clauses: &[Arc<Clause>]) -> Result<(), Fault> {
        if clauses.len() > LONGEST_LIST {
            return Err(too_long().in_field("clauses"));
        }
        Fault::check_items("clauses", clauses, |clause| {
            let mut place = Place::new(format!("at {:?}", clause.when), facts_of(clause.when));
            if clause.when == RuleTrigger::Action
                && clause.offer.as_ref().is_some_and(|it| it.target.is_none())
            {
                place.facts.retain(|it| *it != Fact::Target);
                place.name = "in an action whose offer has no `target`".into();
            }
            check_parts(clause)?;
            if clause.is_question()
                && clause.when.is_planned()
                && !matches!(clause.when, RuleTrigger::Attacked | RuleTrigger::Rolling)
            {
                place.facts.retain(|it| !it.is_plan());
                place.name = format!("in an offer at {:?}", clause.when);
            }
            self.list("if", "Requirement", &clause.requirements, &place)?;
            clause.offer.iter().try_for_each(|it| self.list("costs", "Price", &it.costs, &place))?;
            self.list("then", "RuleEffect", &clause.then, &place)
        })
    }

    /// Checks the clauses of a trait, a condition or an item, which writes a lasting effect in `effects`.
    pub fn content_clauses(&self, clauses: &[Arc<Clause>]) -> Result<(), Fault> {
        Fault::check_items("clauses", clauses, |clause| match clause.when {
            RuleTrigger::Always => {
                Err(Fault::at_field("when", "`Always` is for house rules; use `effects` here"))
            }
            _ => Ok(()),
        })?;
        self.clauses(clauses)
    }

    /// Checks the effects that a power's `Do` holds.
    pub fn outcome(&self, effects: &[RuleEffect]) -> Result<(), Fault> {
        let place =
            Place { depth: 1, has_save: true, ..Place::new("in `Do`", facts_of(RuleTrigger::Action)) };
        self.value(&Schema::List(Schema::named("RuleEffect").into()), &json!(effects), &place)
    }

    /// Checks the requirements of an event or of a townsperson's speech, which are about one hero.
    pub fn requirements(&self, requirements: &[Requirement]) -> Result<(), Fault> {
        let place = Place::new("in `if`", facts_of(RuleTrigger::TurnStarts));
        self.value(&Schema::List(Schema::named("Requirement").into()), &json!(requirements), &place)
    }

    /// Checks a power's `costs` and `if`.
    pub fn power_terms(&self, power: &PowerDef) -> Result<(), Fault> {
        let place = Place::new("in a power", &[Fact::Now]);
        self.list("costs", "Price", &power.costs, &place).and(self.list(
            "if",
            "Requirement",
            &power.requirements,
            &place,
        ))
    }

    /// Checks the definitions of counters.
    pub fn counter_defs(&self, counters: &[CounterDef]) -> Result<(), Fault> {
        Fault::check_items("counters", counters, |counter| {
            check_name(counter.id.as_ref())?;
            if let Some(planned) =
                counter.refills.iter().find(|it| it.is_planned() || **it == RuleTrigger::Action)
            {
                let word = format!("{planned:?}");
                return Err(Fault::at_word(
                    &word,
                    format!("`{word}` cannot refill a counter; use a clause with `Set`"),
                ));
            }
            let place = Place::new("in a counter's `start`", &[]);
            self.text("Amount", &counter.start.text, &place).map_err(|it| it.in_field("start"))?;
            self.list(
                "shown_if",
                "Requirement",
                &counter.shown_if,
                &Place::new("in `shown_if`", &[Fact::Now]),
            )
        })
    }
}

pub(super) fn too_long() -> Fault {
    Fault::new(format!("a list has at most {LONGEST_LIST} entries"))
}

fn check_other_dice(arguments: &Value) -> Result<(), String> {
    let (dice, low, high): (Dice, i32, i32) = serde_json::from_value(arguments.clone()).unwrap_or_default();
    let sides: Vec<u32> = dice.each().collect();
    let is_flat = sides.is_empty() && (1..=100).contains(&dice.bonus());
    let is_plain = (1..=5).contains(&sides.len())
        && dice.bonus() == 0
        && sides.iter().all(|it| *it == sides[0] && *it <= 100);
    match () {
        () if !is_flat && !is_plain => {
            Err("`RollWith` takes up to 5 like dice of up to 100 sides, or a number up to 100".into())
        }
        () if low >= high => Err("in `RollWith`, a natural 1 has to be lower than a natural 20".into()),
        () => Ok(()),
    }
}

/// Checks that a setting's or a counter's id can be written in an amount.
pub(super) fn check_name(id: &str) -> Result<(), Fault> {
    match id.replace('-', "_").parse::<Amount>().map(|it| it.expression) {
        Ok(Expression::Name(_, name)) if name.as_ref() == id && id.is_ascii() => Ok(()),
        Ok(Expression::Quantity(..)) => {
            Err(Fault::at_field("id", format!("\"{id}\" is an amount already; pick another id")))
        }
        _ => Err(Fault::at_field(
            "id",
            "an id is a letter from a to z, and then letters, digits and underscores",
        )),
    }
}

/// The ids of the base game's own offers. A command names an offer by its id, so no other may have one of these.
const BASE_ACTIONS: [&str; 7] =
    ["dismount", "end-concentration", "mount", "pick-up", "pick-up-weapon", "take-up", "tend"];

/// Checks that a clause's `of` and `offer` suit its trigger.
fn check_parts(clause: &Clause) -> Result<(), Fault> {
    let (when, is_action) = (clause.when, clause.when == RuleTrigger::Action);
    let is_own = is_action
        || when == RuleTrigger::Always
        || (when == RuleTrigger::Attacking && clause.offer.is_some());
    let never = match when {
        RuleTrigger::Hitting | RuleTrigger::BeingHit => &[Requirement::Failed, Requirement::DeathSave][..],
        _ if facts_of(when).contains(&Fact::Attack) => &[Requirement::DeathSave],
        _ => &[],
    };
    if let Some(word) = never.iter().find(|it| clause.requirements.contains(it)).map(|it| format!("{it:?}")) {
        return Err(Fault::at_word(
            &word,
            format!("`{word}` never holds at {when:?}; try Rolled or AfterAttacking"),
        ));
    } else if clause.then.is_empty() {
        return Err(Fault::at_field("then", "the clause does nothing; give it an effect"));
    } else if clause.of != Who::Me && is_own {
        return Err(Fault::at_field("of", "this clause can only be about its own creature"));
    } else if matches!(clause.of, Who::Attacker | Who::Target | Who::Subject | Who::NearTarget(_)) {
        return Err(Fault::at_field("of", "`of` takes Allies, MeAndAllies, Enemies, Others, Side or Source"));
    } else if clause.of == Who::Me && clause.mentions(&["Subject"]) {
        return Err(Fault::at_word(
            "Subject",
            "`Subject` is for a clause that has `of`; use `Me`, `Target` or `Attacker`",
        ));
    } else if clause.once_per_turn.is_some() && !facts_of(when).contains(&Fact::Acts) {
        return Err(Fault::at_field("once_per_turn", format!("nothing is counted at {when:?}")));
    }
    let Some(offer) = &clause.offer else {
        let cause = "`Action` needs an offer, such as `offer: (name: \"Taunt\", costs: [BonusAction])`";
        return if is_action { Err(Fault::at_field("when", cause)) } else { Ok(()) };
    };
    let cause = match () {
        () if !(1..=40).contains(&offer.name.trim().chars().count()) => {
            "an offer needs a name of 1 to 40 letters".into()
        }
        () if !facts_of(when).contains(&Fact::Acts) => {
            format!(
                "nobody can be asked at {when:?}, which previews show; try Action, Attacking, Rolled or BeingHit"
            )
        }
        () if is_action && BASE_ACTIONS.contains(&clause.words().offer_id.as_ref()) => {
            format!("the game has an action \"{}\" already; pick another name", offer.name.trim())
        }
        () if offer.target.is_some() && !is_action => {
            "only an `Action` picks a `target`; use `To` here".into()
        }
        () if offer.costs.contains(&Price::Attack) && !is_action => {
            "only an `Action` can cost an `Attack`".into()
        }
        () if when == RuleTrigger::Attacking && offer.costs.contains(&Price::Action) => {
            "the attack takes the action already".into()
        }
        () => return Ok(()),
    };
    Err(Fault::at_field("offer", cause))
}
