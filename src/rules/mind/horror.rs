//! Something dreadful brings a madness on a failed Charisma saving throw.

use bevy::prelude::{InMut, Resource, World};
use serde::{Deserialize, Serialize};

use super::first_sight::{KindsSeen, first_sights};
use crate::content::{Ability, Dice, Duration, Outcome, RuleId, Table, Tag};
use crate::engine::combat::tables;
use crate::engine::dice::{RollPurpose, throw};
use crate::engine::events::{WriteJournal, message};
use crate::engine::hooks::{AfterChange, DmActions, RuleTriggered};
use crate::engine::plans::{D20Test, DmAction};
use crate::engine::questions::{ChoiceOption, ask};
use crate::engine::ruleset::rule::settings;
use crate::engine::ruleset::{Rule, RuleBuilder, RuleSource, RuleTopic, setting};
use crate::engine::state::{Id, Priority, WorldExt};

pub static RULE: Rule = Rule {
    id: RuleId::of("horror"),
    name: "Horror",
    topic: RuleTopic::Mind,
    sets: &[RuleSource::Legacy],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "Something dreadful takes a Charisma save, or brings a madness.",
    clauses: &[
        "Facing something dreadful: a DC {dc} Charisma save, or a short- or long-term madness, chosen or rolled.",
    ],
    rulings: &[
        "It is set off by the DM, by a level with `Rule(\"horror\")`, or by first sight of a monster with `Tag(\"horrifying\")`.",
        "The usual madness effects are the SRD's, each as the nearest thing that the board can show. A short one lasts {short_minutes} minutes, and a long one {long_tens_of_hours} x 10 hours.",
        "With no DM, a d2 says whether it is short or long. Greater Restoration ends a madness.",
    ],
    settings: settings::<Settings>,
    fields: &[
        setting!(dc, "The Charisma save"),
        setting!(short, "The table of short-term madness"),
        setting!(long, "The table of long-term madness"),
        setting!(short_minutes, "The minutes that a short-term madness lasts"),
        setting!(long_tens_of_hours, "The tens of hours that a long-term madness lasts"),
    ],
    plugin,
    file: None,
};

#[derive(Resource, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    dc: u8,
    short: Table,
    long: Table,
    short_minutes: Dice,
    long_tens_of_hours: Dice,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            dc: 12,
            short: Table::of("short-madness"),
            long: Table::of("long-madness"),
            short_minutes: Dice::new(1, 10),
            long_tens_of_hours: Dice::new(1, 10),
        }
    }
}

const HORROR: Tag = Tag::of("horror");

fn plugin(rule: &mut RuleBuilder) {
    rule.settings::<Settings>()
        .save_component::<KindsSeen<Settings>>("faced")
        .add_read_only_system(Priority::Normal, offer)
        .add_system(Priority::Normal, invoked)
        .add_system(Priority::Normal, look);
}

fn offer(mut asked: InMut<DmActions>) {
    asked.list.push(DmAction { id: HORROR, name: "Horror", text: "A Charisma save, or a madness." });
}

fn invoked(call: InMut<RuleTriggered>, world: &mut World) {
    if call.what == HORROR {
        world.explain(
            &RULE,
            call.who,
            message!("faces-something-dreadful", "{who} faces something dreadful."),
        );
        horrify(world, call.who, call.by);
    }
}

fn look(_: InMut<AfterChange>, world: &mut World) {
    for (who, monster) in
        first_sights::<Settings>(world, |_, monster| monster.is_tagged(Tag::of("horrifying")))
    {
        world.explain_of_two(&RULE, who, monster, message!("beholds", "{who} beholds {other}."));
        horrify(world, who, Some(monster));
    }
}

fn horrify(world: &mut World, who: Id, by: Option<Id>) {
    let (settings, name) = (world.resource::<Settings>().clone(), world.creature(who).name().clone());
    let mut test = D20Test::save(world.creature(who), Ability::Cha).against(settings.dc);
    test.is_serious = true;
    if test.roll(world).success {
        return;
    }
    let terms = vec![ChoiceOption::word("short", "Short-term"), ChoiceOption::word("long", "Long-term")];
    let prompt = message!("which-term", "Which madness takes {who}?").about(who);
    let (table, lasts, minutes_each) = match throw::dm_picks(world, &RULE, prompt, terms) {
        0 => (settings.short, settings.short_minutes, 1),
        _ => (settings.long, settings.long_tens_of_hours, 600),
    };
    let term = if minutes_each == 1 { "short" } else { "long" };
    world.explain(&RULE, who, message!("term-madness-takes", "A {term}-term madness takes {who}.", term));
    let prompt = message!("roll-or-choose", "What form does {who}'s madness take?").about(who);
    let row = if ask::dm_allows(world, prompt, tables::ROLL_OR_CHOOSE) {
        tables::roll(world, &RULE, who, "madness", &table)
    } else {
        let rows = ChoiceOption::numbered(table.rows().iter().map(|row| row.text.replace("{who}", &name)));
        let prompt = message!("which-madness", "Choose {who}'s madness.").about(who);
        table.rows().get(throw::dm_picks(world, &RULE, prompt, rows)).cloned()
    };
    let Some(mut row) = row else { return };
    let what = if minutes_each == 1 { "rolling for its minutes" } else { "rolling for its tens of hours" };
    let count = throw::roll_and_record(world, Some(&RULE), Some(who), RollPurpose::Other, &lasts, what);
    for outcome in &mut row.then {
        if let Outcome::Apply(_, duration @ Duration::Lasting) = outcome {
            *duration =
                Duration::Minutes(count.saturating_mul(minutes_each).clamp(1, u16::MAX.into()) as u16);
        }
    }
    tables::apply_row(world, &RULE, who, by, row);
}
