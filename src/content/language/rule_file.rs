//! The rule file format: a house rule that is written in the language.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Amount, Clause, Requirement, RuleEffect, RuleTrigger};
use crate::content::{
    ConditionDef, CounterId, Dice, Fields, RuleId, SettingId, TableId, is_usual, parse_ron, suggest,
};

/// The heading that a house rule is listed under.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub enum RuleTopic {
    #[default]
    Yours,
    Delving,
    Initiative,
    Movement,
    Flight,
    Combat,
    Dice,
    Resources,
    Wounds,
    Mind,
    Conditions,
    Fortune,
    Gear,
    Rest,
    Travel,
    Heroes,
}

/// The type of a setting, with its value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum SettingValue {
    Number(i16),
    Dice(Dice),
    Switch(bool),
}

/// A value that a ruleset or a sweep can change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SettingDef {
    /// The name that amounts use, and that the rule's text uses in curly brackets.
    pub id: SettingId,
    /// What the setting means.
    #[serde(default)]
    pub text: String,
    /// The type and the usual value: `Number(2)`, `Dice("1d6")` or `Switch(true)`.
    pub value: SettingValue,
}

impl SettingDef {
    /// Returns the setting's name as a field of a ruleset file.
    pub fn field(&self) -> String {
        self.id.as_ref().replace('-', "_")
    }
}

/// Who shares one value of a counter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum CounterHolder {
    #[default]
    Creature,
    Side,
    Game,
}

/// A number that the game remembers, saves and undoes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct CounterDef {
    /// The name that amounts use.
    pub id: CounterId,
    /// The name on the sheet. A counter that has none is not shown.
    #[serde(skip_serializing_if = "is_usual")]
    pub name: String,
    /// Whether each `Creature` has its own, or each `Side`, or the `Game` has one.
    #[serde(skip_serializing_if = "is_usual")]
    pub per: CounterHolder,
    /// The value at first, and after a refill.
    #[serde(skip_serializing_if = "is_usual")]
    pub start: Amount,
    /// The triggers that put it back to `start`, before any clause applies.
    #[serde(skip_serializing_if = "is_usual")]
    pub refills: Vec<RuleTrigger>,
    /// The creatures whose sheets show it. By default that is everybody for a rule's, and whoever can spend it for a pack's.
    #[serde(skip_serializing_if = "is_usual")]
    pub shown_if: Vec<Requirement>,
}

/// A row of a rule's table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct TableRow {
    /// How many faces of the die bring the row.
    pub faces: u8,
    /// The line in the log, in which `{who}` stands for the creature's name.
    pub text: String,
    /// What the row does.
    pub then: Vec<RuleEffect>,
}

impl Default for TableRow {
    fn default() -> TableRow {
        TableRow { faces: 1, text: String::new(), then: Vec::new() }
    }
}

/// A random table, for `RollOn`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TableDef {
    /// The name that `RollOn` uses.
    pub id: TableId,
    /// The rows, from the lowest roll up.
    pub rows: Vec<TableRow>,
}

/// A house rule, as a file holds it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename = "Rule", default, deny_unknown_fields)]
pub struct RuleFile {
    /// The version of this format.
    pub version: u32,
    /// The id that `--rules` and rulesets use.
    pub id: RuleId,
    /// The name on its switch.
    pub name: String,
    /// The rule as the players read it. By default, its clauses in English.
    #[serde(skip_serializing_if = "is_usual")]
    pub text: String,
    /// The heading that it is listed under.
    #[serde(skip_serializing_if = "is_usual")]
    pub topic: RuleTopic,
    /// Notes on the cases that the text leaves open.
    #[serde(skip_serializing_if = "is_usual")]
    pub rulings: Vec<String>,
    /// The rules that are switched on with it.
    #[serde(skip_serializing_if = "is_usual")]
    pub needs: Vec<RuleId>,
    /// The rules that cannot be on with it.
    #[serde(skip_serializing_if = "is_usual")]
    pub excludes: Vec<RuleId>,
    /// The values that a ruleset or a sweep can change.
    #[serde(skip_serializing_if = "is_usual")]
    pub settings: Vec<SettingDef>,
    /// The numbers that it remembers.
    #[serde(skip_serializing_if = "is_usual")]
    pub counters: Vec<CounterDef>,
    /// Its own conditions, written as in a content pack. They end when it is switched off.
    #[serde(skip_serializing_if = "is_usual")]
    pub conditions: Vec<ConditionDef>,
    /// Its own random tables.
    #[serde(skip_serializing_if = "is_usual")]
    pub tables: Vec<TableDef>,
    /// What it does.
    pub clauses: Vec<Arc<Clause>>,
}

impl RuleFile {
    /// The newest version of the format.
    pub const VERSION: u32 = 1;

    /// Returns the value of each setting, with those that a ruleset has typed in place of the usual ones.
    pub fn settings_from(&self, typed: &str) -> Result<Vec<SettingValue>, String> {
        let mut values: Vec<_> = self.settings.iter().map(|it| it.value.clone()).collect();
        let Fields(changes) = parse_ron(typed).map_err(|it| it.1)?;
        for (field, text) in changes {
            let known = || self.settings.iter().map(SettingDef::field);
            let place = known().position(|it| it.eq_ignore_ascii_case(&field));
            let place = place
                .ok_or_else(|| format!("there is no field `{field}` here{}", suggest(&field, known())))?;
            let value = match values[place] {
                SettingValue::Number(_) => parse_ron(&text).map(SettingValue::Number),
                SettingValue::Dice(_) => parse_ron(&text).map(SettingValue::Dice),
                SettingValue::Switch(_) => parse_ron(&text).map(SettingValue::Switch),
            };
            values[place] = value.map_err(|it| it.1)?;
        }
        Ok(values)
    }

    /// Returns the values of the settings as a ruleset file holds them.
    pub fn settings_as_ron(&self, values: &[SettingValue]) -> String {
        let field = |(def, value): (&SettingDef, &SettingValue)| match value {
            SettingValue::Number(number) => format!("{}: {number}", def.field()),
            SettingValue::Dice(dice) => format!("{}: \"{dice}\"", def.field()),
            SettingValue::Switch(is_on) => format!("{}: {is_on}", def.field()),
        };
        format!("({})", self.settings.iter().zip(values).map(field).collect::<Vec<_>>().join(", "))
    }
}

impl Default for RuleFile {
    fn default() -> RuleFile {
        let (id, name, text, topic, rulings, needs, excludes) = Default::default();
        let (settings, counters, conditions, tables, clauses) = Default::default();
        let version = RuleFile::VERSION;
        RuleFile {
            version,
            id,
            name,
            text,
            topic,
            rulings,
            needs,
            excludes,
            settings,
            counters,
            conditions,
            tables,
            clauses,
        }
    }
}
