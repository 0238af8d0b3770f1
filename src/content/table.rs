//! Random tables of things that can happen to a creature, for the house rules that roll on one.

use serde::{Deserialize, Serialize};

use super::{Dice, Outcome, embedded};

/// The most faces that a table's die has.
const MOST_FACES: u32 = 1000;

/// An entry of a random table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Row {
    /// The number of die faces that select the row.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub faces: u8,
    /// The row's text, in which `{who}` stands for the creature's name.
    pub text: String,
    #[serde(default)]
    pub then: Vec<Outcome>,
}

fn one() -> u8 {
    1
}

fn is_one(faces: &u8) -> bool {
    *faces == 1
}

/// A table, rolled on with one die that has as many faces as its rows add up to.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<Row>", into = "Vec<Row>")]
pub struct Table(Vec<Row>);

impl Table {
    /// Loads a built-in table from `assets/tables`.
    pub fn of(name: &str) -> Table {
        embedded::asset("tables", name).and_then(|file| file.parse().ok()).unwrap_or_default()
    }

    /// Returns the die that is rolled on the table.
    pub fn die(&self) -> Dice {
        Dice::new(1, self.0.iter().map(|row| u32::from(row.faces)).sum())
    }

    /// Returns the row for a roll. A roll past the end selects the last row.
    pub fn row(&self, mut roll: i32) -> Option<&Row> {
        let reached = |row: &&Row| {
            roll -= i32::from(row.faces);
            roll <= 0
        };
        self.0.iter().find(reached).or(self.0.last())
    }

    /// Returns the table's rows in order.
    pub fn rows(&self) -> &[Row] {
        &self.0
    }
}

impl TryFrom<Vec<Row>> for Table {
    type Error = String;
    fn try_from(rows: Vec<Row>) -> Result<Table, String> {
        if !(1..=MOST_FACES).contains(&rows.iter().map(|row| u32::from(row.faces)).sum()) {
            return Err(format!("the rows of a table take from 1 to {MOST_FACES} faces in all"));
        }
        let content = embedded::content();
        rows.iter().try_for_each(|row| content.check_outcomes(&row.then)).map_err(|fault| fault.cause)?;
        Ok(Table(rows))
    }
}

impl From<Table> for Vec<Row> {
    fn from(table: Table) -> Vec<Row> {
        table.0
    }
}
