//! Finds what is wrong with a whole rule file: its id, its text and its own definitions.

use std::sync::Arc;

use serde_json::{Value, json};

use super::check::{Checker, LONGEST_LIST, Place, check_name, too_long};
use super::{Clause, Fact, RuleFile};
use crate::content::{ConditionId, Content, Fault, Tag, pack_check, suggest};

fn check_unique<'i>(field: &str, ids: impl Iterator<Item = &'i str>) -> Result<(), Fault> {
    let ids: Vec<&str> = ids.collect();
    if ids.len() > LONGEST_LIST {
        return Err(too_long().in_field(field));
    }
    let twice = ids.iter().enumerate().find(|(place, id)| ids[..*place].contains(id));
    twice.map_or(Ok(()), |(_, id)| {
        Err(Fault::quoting(id, format!("\"{id}\" is defined twice")).in_field(field))
    })
}

impl RuleFile {
    /// Checks the rule against the content that it will be played with.
    pub fn check(&self, content: &Arc<Content>) -> Result<(), Fault> {
        Fault::check_version(self.version, RuleFile::VERSION)?;
        pack_check::check_named(self.id.as_ref(), &self.name)?;
        let id = self.id.as_ref();
        if id.starts_with('-') || id.len() > 60 || !id.chars().all(|it| it.is_alphanumeric() || it == '-') {
            return Err(Fault::at_field("id", "a rule's id is up to 60 letters, digits and hyphens"));
        } else if self.clauses.is_empty() {
            return Err(Fault::at_field("clauses", "a rule needs at least one clause"));
        }
        let settings = self.settings.iter().map(|it| it.id.as_ref());
        check_unique("settings", settings.clone())?;
        check_unique("counters", settings.chain(self.counters.iter().map(|it| it.id.as_ref())))?;
        check_unique("tables", self.tables.iter().map(|it| it.id.as_ref()))?;
        check_unique("conditions", self.conditions.iter().map(|it| it.id.as_ref()))?;
        Fault::check_items("settings", &self.settings, |it| check_name(it.id.as_ref()))?;
        Fault::check_items("conditions", &self.conditions, |it| {
            pack_check::check_named(it.id.as_ref(), &it.name)?;
            let cause = format!("the game has a condition \"{}\" already; pick another id", it.id);
            if is_built_in(&it.id) { Err(Fault::at_field("id", cause)) } else { Ok(()) }
        })?;

        let content = content.clone().with_rule(self);
        let checker = Checker { content: &content, rule: Some(self) };
        checker.counter_defs(&self.counters)?;
        Fault::check_items("conditions", &self.conditions, |it| content.check_condition(it, Some(self)))?;
        Fault::check_items("tables", &self.tables, |table| {
            if !(1..=LONGEST_LIST).contains(&table.rows.len()) || table.rows.iter().any(|it| it.faces == 0) {
                return Err(Fault::new(format!(
                    "a table has 1 to {LONGEST_LIST} rows, each of 1 face or more"
                )));
            }
            let place = Place::new("in a table", &[Fact::Now, Fact::Acts, Fact::Attacker, Fact::Target]);
            Fault::check_items("rows", &table.rows, |row| {
                checker.list("then", "RuleEffect", &row.then, &place)
            })
        })?;
        let slots = self.text.split('{').skip(1).filter_map(|it| it.split(['}', '?']).next());
        let fields: Vec<String> = self.settings.iter().map(|it| it.field()).collect();
        if let Some(slot) =
            { slots }.find(|it| self.needs.is_empty() && !fields.iter().any(|field| field == it))
        {
            return Err(Fault::at_field(
                "text",
                format!("there is no setting \"{slot}\"{}", suggest(slot, &fields)),
            ));
        }
        let has_source = |it: &Arc<Clause>| json!(it).to_string().contains("\"Source\"");
        if let Some(place) = self.clauses.iter().position(has_source) {
            return Err(Fault::at_word("Source", "`Source` is for the clauses of a condition")
                .in_item("clauses", place));
        }
        checker.clauses(&self.clauses)
    }

    /// Returns each argument that the rule gives a word, such as the tag of every `Tagged`.
    pub fn arguments_of(&self, word: &str) -> Vec<Tag> {
        fn gather(value: &Value, word: &str, found: &mut Vec<Tag>) {
            found.extend(value[word].as_str().map(|it| it.to_string().into()));
            let fields = value.as_object().into_iter().flat_map(|it| it.values());
            value.as_array().into_iter().flatten().chain(fields).for_each(|it| gather(it, word, found));
        }
        let mut found = Vec::new();
        gather(&json!(self), word, &mut found);
        found
    }
}

fn is_built_in(id: &ConditionId) -> bool {
    crate::content::embedded::content().conditions.contains_key(id)
}
