//! Rolling on a rule's table, and applying the row to a creature.

use bevy::prelude::World;

use crate::content::{DamageKind, Outcome, Part, Row, Table};
use crate::engine::dice::{RollPurpose, throw};
use crate::engine::events::{Label, Note, WriteJournal};
use crate::engine::questions::{ChoiceOption, Prompt, ask};
use crate::engine::ruleset::Rule;
use crate::engine::state::{Id, OutcomeSet, WorldExt};

/// The most rolls made for a row that fits a creature, after which the creature is spared.
const MOST_ROLLS: usize = 20;

/// The DM's options when a table is about to be rolled on.
pub const ROLL_OR_CHOOSE: [ChoiceOption; 2] =
    [ChoiceOption::word("roll", "Roll for it"), ChoiceOption::word("choose", "Choose it")];

/// Has a creature roll on a table. Returns the row.
pub fn roll(world: &mut World, rule: &Rule, who: Id, what: &str, table: &Table) -> Option<Row> {
    table
        .row(throw::roll_and_record(
            world,
            Some(rule),
            Some(who),
            RollPurpose::Table,
            &table.die(),
            format!("rolling for {what}"),
        ))
        .cloned()
}

/// Logs a row's text, and applies its outcomes to a creature.
pub fn apply_row(world: &mut World, rule: &Rule, who: Id, by: Option<Id>, row: Row) {
    apply_row_after_damage(world, rule, who, by, row, &[]);
}

/// Logs and applies a row that follows some damage, which `dealt` gives by type.
pub(super) fn apply_row_after_damage(
    world: &mut World,
    rule: &Rule,
    who: Id,
    by: Option<Id>,
    row: Row,
    dealt: &[(i32, DamageKind)],
) {
    if !world.creature(who).is_dead() {
        world.explain(rule, who, Note::Written(row.text));
        let (name, rule) = (rule.name.into(), Some(rule.id.clone()));
        OutcomeSet { name, by, outcomes: row.then, rule, ..Default::default() }.deliver_after(
            world,
            &[who],
            dealt,
        );
    }
}

/// Returns a row whose injuries a creature has the body parts for. The DM picks it, or else it is rerolled
/// until it fits.
pub fn roll_fitting_row(world: &mut World, rule: &Rule, who: Id, what: &str, table: &Table) -> Option<Row> {
    let victim = world.creature(who);
    // A row that affects hair still fits a creature that has none.
    let lacks = |it: &Outcome| matches!(it, Outcome::Injure(injury) if victim.place_for(injury).is_err_and(|part| part != Part::Hair));
    let (rows, name): (Vec<&Row>, _) =
        (table.rows().iter().filter(|row| !row.then.iter().any(lacks)).collect(), victim.name().clone());
    rows.first()?;
    if !ask::dm_allows(world, Prompt::RollOrChooseRow { who, table: Label::new(what) }, ROLL_OR_CHOOSE) {
        let options = ChoiceOption::numbered(rows.iter().map(|row| row.text.replace("{who}", &name)));
        let prompt = Prompt::ChooseRow { who, table: Label::new(what) };
        return Some(rows[throw::dm_picks(world, rule, prompt, options)].clone());
    }
    (0..MOST_ROLLS)
        .find_map(|_| roll(world, rule, who, &format!("the {what}"), table).filter(|row| rows.contains(&row)))
}

/// Has a creature roll on a table and applies the row, if the creature is present.
pub fn roll_and_apply(world: &mut World, rule: &Rule, who: Id, what: &str, table: &Table) {
    if world.creature(who).is_present() {
        roll(world, rule, who, what, table)
            .into_iter()
            .for_each(|row| apply_row(world, rule, who, None, row));
    }
}
