//! Falls and botched exploration leave injuries, each with a Severity to wear down.

use bevy::prelude::{InMut, Resource, World};
use serde::{Deserialize, Serialize};

use crate::content::{Ability, Dice, Frame, RuleId, Table, Tag};
use crate::engine::combat::{d20_rolls, first_aid, injuries, injury_cures, tables};
use crate::engine::dice::{RollPurpose, throw};
use crate::engine::events::{WriteJournal, message};
use crate::engine::hooks::{AfterFall, BeforeHealing, DmActions, LongRestRecovery, RuleTriggered};
use crate::engine::plans::DmAction;
use crate::engine::questions::{Choice, ChoiceOption, ask};
use crate::engine::ruleset::rule::settings;
use crate::engine::ruleset::{Applies, Rule, RuleBuilder, RuleSource, RuleTopic, only_if, setting};
use crate::engine::state::{Creature, Id, InjuryId, Priority, WorldExt};
use crate::grid::Feet;

pub static RULE: Rule = Rule {
    id: RuleId::of("lingering-injuries"),
    name: "Lingering injuries",
    topic: RuleTopic::Wounds,
    sets: &[RuleSource::Overworld],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "Falls and botched exploration leave injuries, each with a Severity to wear down.",
    clauses: &[
        "Falls and botched exploration bring an injury from a table. Each has a Severity.",
        "At a long rest, first, each full {magic} points of magical healing spent on it lowers Severity by 1.",
        "Then a healer may make one Medicine check, and another who is proficient may Help; each tends one patient per rest. A total of {medicine.0} or less: +{much}. From {medicine.1}: -1. From {medicine.2}: -{much}. Otherwise nothing.",
        "Then the patient makes a Constitution save. Severity or more heals it; a failure lowers Severity by 1.",
    ],
    rulings: &[
        "It is set off by the DM, by a level with `Rule(\"injury\")`, or by a fall of {fall} ft or more with a failed DC {fall_dc} Constitution save; one injury per fall.",
        "Severity 0 heals it. Its exhaustion stays until then, and its hit point loss stops at 1.",
        "Healing spent on Severity restores no hit points. The healer is asked between fights, or when the patient is unhurt.",
        "The healer works on the most severe injury, and the patient saves against each.",
        "An injury takes the left side, or the right if the left has it already. The table is rolled again where the creature lacks the part.",
    ],
    settings: settings::<Settings>,
    fields: &[
        setting!(fall, "The fall that risks an injury"),
        setting!(fall_dc, "The Constitution save after it"),
        setting!(magic, "The magical healing that lowers Severity by 1"),
        setting!(medicine, "The Medicine check that harms at most, helps from, and helps much from"),
        setting!(much, "What it harms or helps much by"),
        setting!(table, "The table of injuries"),
    ],
    plugin,
    file: None,
};

#[derive(Resource, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    fall: Feet,
    fall_dc: u8,
    magic: u8,
    medicine: (u8, u8, u8),
    much: Dice,
    table: Table,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            fall: Feet(20),
            fall_dc: 10,
            magic: 10,
            medicine: (5, 10, 15),
            much: Dice::new(1, 6),
            table: Table::of("lingering-injuries"),
        }
    }
}

const INJURY: Tag = Tag::of("injury");

fn plugin(rule: &mut RuleBuilder) {
    rule.settings::<Settings>()
        .add_read_only_system(Priority::Normal, offer)
        .add_system(Priority::Normal, invoked)
        .add_system(Priority::Normal, fall)
        .add_system(Priority::Normal, divert)
        .add_system(Priority::Early, mend);
}

/// Gives a creature an injury from the table.
pub fn injure(world: &mut World, who: Id) {
    let table = world.resource::<Settings>().table.clone();
    if let Some(row) = tables::roll_fitting_row(world, &RULE, who, "injury", &table) {
        tables::apply_row(world, &RULE, who, None, row);
    }
}

/// Whether a creature can suffer a lingering injury: it is present and not shapeless.
pub fn is_at_risk(who: Creature) -> bool {
    who.is_present() && who.sheet.frame() != Frame::Shapeless
}

fn offer(mut asked: InMut<DmActions>) {
    asked.list.push(DmAction { id: INJURY, name: "Injury", text: "Roll or choose a lingering injury." });
}

fn invoked(call: InMut<RuleTriggered>, world: &mut World) {
    if call.what == INJURY {
        injure(world, call.who);
    }
}

fn fall(InMut(&mut AfterFall { who, height }): InMut<AfterFall>, world: &mut World) -> Applies {
    let &Settings { fall, fall_dc, .. } = world.resource();
    only_if(height >= fall, "the fall is long enough")?;
    only_if(is_at_risk(world.creature(who)), "the creature can be injured")?;
    world.explain(&RULE, who, message!("landed-hard", "{who} has landed hard."));
    if !d20_rolls::saves(world, who, Ability::Con, fall_dc) {
        injure(world, who);
    }
    Ok(())
}

/// Returns the id, Severity and name of each of a creature's injuries that has a Severity, most severe first.
fn severe(who: Creature) -> Vec<(InjuryId, i32, String)> {
    let all = injuries::of(who).filter_map(|(active, it)| {
        Some((it.serial, it.severity?, injuries::name(who.game_state.content(), active)))
    });
    let mut all: Vec<_> = all.collect();
    all.sort_by_key(|it| -it.1);
    all
}

fn divert(InMut(BeforeHealing { who, by, amount }): InMut<BeforeHealing>, world: &mut World) {
    let (who, patient) = (*who, world.creature(*who));
    let (injuries, missing) = (severe(patient), patient.max_hp() - patient.hp());
    if injuries.is_empty() || (missing > 0 && world.fight().is_some()) || patient.hp() == 0 {
        return;
    }
    let prompt = message!(
        "spend-healing",
        "{who} gets {points} points of magical healing. What are they spent on?",
        points = *amount
    )
    .about(who);
    let mut options = ChoiceOption::numbered(injuries.iter().map(|it| &it.2));
    options.insert(0, ChoiceOption::word("hit-points", "Hit points"));
    let choice = Choice {
        who: by.unwrap_or(who),
        prompt,
        options,
        suggested: usize::from(2 * missing < *amount),
        passive: 0,
    };
    if let Some((serial, _, name)) = ask::ask(world, choice).checked_sub(1).map(|place| &injuries[place]) {
        world.explain(
            &RULE,
            who,
            message!(
                "points-healing-go",
                "{amount} points of healing go to {who}'s injury: {name}.",
                amount = *amount,
                name
            ),
        );
        injuries::edit(world, who, *serial, |it, _| it.magic = it.magic.saturating_add(*amount));
        *amount = 0;
    }
}

/// Changes an injury's Severity, and heals the injury at 0.
fn shift(world: &mut World, who: Id, serial: InjuryId, change: i32) {
    let Some((_, before, name)) =
        severe(world.creature(who)).into_iter().find(|it| it.0 == serial && change != 0)
    else {
        return;
    };
    let after = before.saturating_add(change).max(0);
    world.explain(
        &RULE,
        who,
        message!(
            "goes-from-severity",
            "{who}: {name} goes from Severity {before} to {after}.",
            name,
            before,
            after
        ),
    );
    if after == 0 {
        injury_cures::end(world, who, serial)
    } else {
        injuries::edit(world, who, serial, |it, _| it.severity = Some(after))
    }
}

fn mend(InMut(&mut LongRestRecovery { who, care, .. }): InMut<LongRestRecovery>, world: &mut World) {
    let Settings { magic, medicine: (harms, helps, heals), much, .. } = world.resource::<Settings>().clone();
    for (serial, ..) in severe(world.creature(who)) {
        let (step, mut steps) = (i32::from(magic.max(1)), 0);
        injuries::edit(world, who, serial, |it, _| (steps, it.magic) = (it.magic / step, it.magic % step));
        shift(world, who, serial, -steps);
    }
    if let Some((care, (serial, _, name))) = care.zip(severe(world.creature(who)).into_iter().next()) {
        world.explain_of_two(
            &RULE,
            care.healer,
            who,
            message!("tends", "{who} tends {other}: {name}.", name),
        );
        // This rule has no penalty for tending oneself.
        let test = first_aid::helped_test(world, care, None);
        let total = first_aid::treat(world, test).map(|roll| roll.total);
        let mut die = || {
            throw::roll_and_record(
                world,
                Some(&RULE),
                Some(care.healer),
                RollPurpose::Other,
                &much,
                "rolling for Severity",
            )
        };
        let change = match total {
            Some(total) if total >= heals.into() => -die(),
            Some(total) if total >= helps.into() => -1,
            Some(total) if total <= harms.into() => die(),
            _ => 0,
        };
        shift(world, who, serial, change);
    }
    for (serial, severity, _) in severe(world.creature(who)) {
        let heals = d20_rolls::saves(world, who, Ability::Con, severity);
        shift(world, who, serial, if heals { -severity } else { -1 });
    }
}
