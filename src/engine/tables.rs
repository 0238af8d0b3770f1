//! Rolling on a rule's table, and bringing a row on a creature.

use bevy::prelude::World;

use super::journal::Record;
use super::luck::Purpose;
use super::*;
use crate::content::{Row, Table};

/// Has a creature roll on a table, and gives the row.
pub fn roll(world: &mut World, rule: &Rule, who: Id, what: &str, table: &Table) -> Option<Row> {
    table
        .row(luck::throw_openly(
            world,
            Some(rule),
            Some(who),
            Purpose::Table,
            &table.die(),
            &format!("rolling for {what}"),
        ))
        .cloned()
}

/// Reads a row out, and makes it happen to a creature.
pub fn befall(world: &mut World, rule: &Rule, who: Id, by: Option<Id>, row: Row) {
    world.explain(rule, who, row.text);
    let (name, rule) = (rule.name.into(), Some(rule.id.clone()));
    outcomes::Delivery { name, by, outcomes: row.then, rule, ..Default::default() }.deliver(world, &[who]);
}

/// Has a creature roll on a table and take what comes, unless it is dead.
pub fn visit(world: &mut World, rule: &Rule, who: Id, what: &str, table: &Table) {
    if world.creature(who).is_present() {
        roll(world, rule, who, what, table).into_iter().for_each(|row| befall(world, rule, who, None, row));
    }
}
