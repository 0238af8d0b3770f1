//! At 0 hit points a hero stays conscious, exhausted and able only to move and react.

use bevy::prelude::{Component, InMut, Resource, World};
use serde::{Deserialize, Serialize};

use crate::content::{ConditionId, Rest, RuleId, Tag};
use crate::engine::combat::{conditions, death};
use crate::engine::events::{WriteJournal, message};
use crate::engine::hooks::{AfterChange, DeathSavesCounted, RestEnd, RulesChanging, RunHooks, ZeroHitPoints};
use crate::engine::ruleset::rule::settings;
use crate::engine::ruleset::{Applies, Rule, RuleBuilder, RuleSource, RuleTopic, only_if, setting};
use crate::engine::state::conditions::{DYING, STABLE};
use crate::engine::state::{GameOptions, Id, Priority, WorldExt};

pub static RULE: Rule = Rule {
    id: RuleId::of("deaths-door"),
    name: "Death's Door",
    topic: RuleTopic::Wounds,
    sets: &[RuleSource::Legacy],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "At 0 hit points a hero stays conscious, exhausted and able only to move and react.",
    clauses: &[
        "At 0 hit points {everybody?any|a} creature stays conscious, can take only reactions, and gains {exhaustion} level(s) of exhaustion{healing_lifts?, which healing lifts|}.",
        "It makes a death save at the end of each of its turns. Failure number {out_on} knocks it out, and the third kills it.",
        "A DC 10 Medicine check ends the saves and leaves it conscious, still at 0 and still at Death's Door.",
    ],
    rulings: &[
        "It is for heroes and for monsters with `Tag(\"deaths-door\")`; the setting `everybody` makes it for all.",
        "While conscious it can still move, at its exhausted speed, and flank.",
        "Otherwise death saves are the base game's, damage at 0 included.",
        "The exhaustion comes once per long rest.",
        "Healing takes it from Death's Door. The exhaustion stays until rested off; the setting `healing_lifts` lifts it.",
        "Massive damage still kills.",
        "Three successes count as the Medicine check. A monster at Death's Door is beaten once its saves are over.",
    ],
    settings: settings::<Settings>,
    fields: &[
        setting!(exhaustion, "The levels of exhaustion for reaching Death's Door"),
        setting!(out_on, "The failed death save that knocks out"),
        setting!(everybody, "Every monster has a Death's Door too"),
        setting!(healing_lifts, "Healing lifts that exhaustion"),
    ],
    plugin,
    file: None,
};

#[derive(Resource, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    exhaustion: u8,
    out_on: u8,
    everybody: bool,
    healing_lifts: bool,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { exhaustion: 2, out_on: 2, everybody: false, healing_lifts: false }
    }
}

pub static DEATHS_DOOR: ConditionId = ConditionId::of("deaths-door");

static EBBING: ConditionId = ConditionId::of("ebbing");

static OUT_COLD: ConditionId = ConditionId::of("out-cold");

/// The hook announcing that a creature has reached Death's Door, for other rules to react to.
pub struct Reached(pub Id);

/// Marks a creature that has been at Death's Door since its last long rest.
#[derive(Component, Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct WasAtDeathsDoor {
    /// The levels of exhaustion from Death's Door that healing could still lift.
    #[serde(rename = "levels")]
    levels: u8,
}

fn plugin(rule: &mut RuleBuilder) {
    rule.settings::<Settings>()
        .save_component::<WasAtDeathsDoor>("worn")
        .add_read_only_system(Priority::Normal, |mut table: InMut<GameOptions>| table.late_death_saves = true)
        .add_system(Priority::Normal, reach)
        .add_system(Priority::Normal, knock_out)
        .add_system(Priority::Normal, lift)
        .add_system(Priority::Normal, new_day)
        .add_system(Priority::Normal, switched_off);
}

fn reach(InMut(drop): InMut<ZeroHitPoints>, world: &mut World) -> Applies {
    let (who, settings) = (drop.blow.target, world.resource::<Settings>().clone());
    let creature = world.creature(who);
    let qualifies =
        settings.everybody || creature.is_character() || creature.is_tagged(Tag::of("deaths-door"));
    let is_here = if drop.was_down { creature.has(&DEATHS_DOOR) } else { qualifies && !drop.blow.nonlethal };
    only_if(is_here, "the creature is a hero that drops to a lethal blow, or is at Death's Door already")?;
    only_if(!drop.massive, "the damage is not massive")?;
    only_if(!drop.settled, "no other rule has decided what happens")?;
    drop.settled = true;
    conditions::set(world, who, &DEATHS_DOOR, true);
    conditions::set(world, who, &EBBING, true);
    if drop.was_down {
        death::mark_saves(world, who, 0, 1 + u8::from(drop.blow.critical));
        return Ok(());
    }
    world.explain(&RULE, who, message!("death-door-still", "{who} is at Death's Door, and still conscious."));

    if world.component::<WasAtDeathsDoor>(who).is_none() {
        world.insert_component(who, WasAtDeathsDoor { levels: settings.exhaustion });
        (0..settings.exhaustion.min(world.creature(who).fatal_exhaustion()))
            .for_each(|_| conditions::exhaust(world, who));
    }
    world.announce(Reached(who));
    Ok(())
}

fn knock_out(InMut(&mut DeathSavesCounted { who, failed }): InMut<DeathSavesCounted>, world: &mut World) {
    let creature = world.creature(who);
    if failed >= world.resource::<Settings>().out_on && creature.has(&DEATHS_DOOR) && !creature.has(&OUT_COLD)
    {
        world.explain(&RULE, who, message!("passes-out", "{who} passes out."));
        conditions::give(world, who, &OUT_COLD);
    }
}

fn lift(_: InMut<AfterChange>, world: &mut World) {
    if !world.resource::<Settings>().healing_lifts {
        return;
    }
    let healed = world
        .with_component::<WasAtDeathsDoor>()
        .filter(|(who, worn)| worn.levels > 0 && world.creature(*who).hp() > 0);
    for (who, levels) in healed.map(|(who, worn)| (who, worn.levels)).collect::<Vec<_>>() {
        world.insert_component(who, WasAtDeathsDoor { levels: 0 });
        world.explain(&RULE, who, message!("healing-lifts-exhaustion", "Healing lifts {who}'s exhaustion."));
        conditions::set_exhaustion(
            world,
            who,
            world.creature(who).health().exhaustion.saturating_sub(levels),
        );
    }
}

fn new_day(rested: InMut<RestEnd>, world: &mut World) {
    if rested.kind == Rest::Long {
        world.remove_component::<WasAtDeathsDoor>(rested.who);
    }
}

fn switched_off(InMut(RulesChanging(rules)): InMut<RulesChanging>, world: &mut World) {
    let lingering = world.present().filter(|it| it.has(&DEATHS_DOOR) && !rules.has(&RULE));
    for (who, is_dying) in lingering.map(|it| (it.id, it.is_dying())).collect::<Vec<_>>() {
        conditions::give(world, who, if is_dying { &DYING } else { &STABLE });
        conditions::remove_where(world, who, |active| {
            [&DEATHS_DOOR, &EBBING, &OUT_COLD].contains(&&active.id)
        });
    }
}
