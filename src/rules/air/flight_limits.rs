//! Armour, weapons, level, load and hours in the air all limit flight.

use bevy::prelude::{Component, InMut, Res, Resource, World};
use serde::{Deserialize, Serialize};

use super::gliding::{FLY, GLIDE, GLIDING};
use crate::content::{Ability, Armour, Effect, Property, Rest, RuleId, Skill, Tag};
use crate::engine::combat::{conditions, d20_rolls};
use crate::engine::commands::Verdict;
use crate::engine::events::{WriteJournal, message};
use crate::engine::hooks::{MayMove, Offers, PreviewTurnEnd, RestEnd, TakeOff, TimePassed, TurnEnd};
use crate::engine::plans::{D20Kind, D20Test};
use crate::engine::query::items::Items;
use crate::engine::ruleset::rule::settings;
use crate::engine::ruleset::{Applies, Rule, RuleBuilder, RuleSource, RuleTopic, only_if, setting};
use crate::engine::state::conditions::FLYING;
use crate::engine::state::{Creature, Creatures, Id, Priority, Seconds, WorldExt};

pub static RULE: Rule = Rule {
    id: RuleId::of("flight-limits"),
    name: "Limits on flight",
    topic: RuleTopic::Flight,
    sets: &[RuleSource::Lynx],
    opt_in: false,
    needs: &[RuleId::of("gliding")],
    excludes: &[],
    summary: "Armour, weapons, level, load and hours in the air all limit a flyer.",
    clauses: &[
        "Flying in light, medium or heavy armour needs Strength {armour}, in that order.",
        "While flying, Strength under the first of {weapons} gives disadvantage with weapons that are not light; under the second, with heavy weapons.",
        "A hero under level {level} who flies by ancestry falls prone on ending a turn aloft and not gliding. This replaces the ancestry's own limits on flight.",
        "A flyer that carries over {pounds_per_strength} x Strength pounds and is not gliding makes a DC {load_dc} Athletics check at the end of each of its turns, or falls prone.",
        "A creature can fly as many hours a day as its Constitution modifier (at least 1). Each further hour takes a Constitution save, DC {hours_dc} + the extra hours, or a level of exhaustion.",
    ],
    rulings: &[
        "The weapon limits do not touch natural weapons.",
        "One that is in the air in armour too heavy for it goes nowhere, unless it glides.",
        "The load counts real pounds under any encumbrance rule.",
        "A hero's flying speed is its ancestry's, unless a trait or item has the effect `Tag(\"magic-flight\")`.",
        "The save comes as each further hour begins, and a long rest starts a new day.",
    ],
    settings: settings::<Settings>,
    fields: &[
        setting!(armour, "The Strength to fly in light, medium and heavy armour"),
        setting!(weapons, "The Strength for weapons that are not light, and for heavy ones"),
        setting!(level, "The level from which a hero can stay aloft"),
        setting!(pounds_per_strength, "The pounds that each point of Strength carries aloft"),
        setting!(load_dc, "The Athletics check with more than that"),
        setting!(hours_dc, "The save for flying too long, before the extra hours"),
    ],
    plugin,
    file: None,
};

#[derive(Resource, Clone, Copy, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    armour: (u8, u8, u8),
    weapons: (u8, u8),
    level: u8,
    pounds_per_strength: u8,
    load_dc: u8,
    hours_dc: u8,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            armour: (11, 13, 17),
            weapons: (13, 17),
            level: 5,
            pounds_per_strength: 5,
            load_dc: 10,
            hours_dc: 10,
        }
    }
}

impl Settings {
    fn too_young(&self, who: Creature<impl Copy>) -> bool {
        who.is_hero() && who.sheet.level < self.level && !who.is(&Effect::Tag(Tag::of("magic-flight")))
    }

    fn overloaded(&self, who: Creature<impl Copy>, load: i32) -> bool {
        load > i32::from(self.pounds_per_strength) * who.score(Ability::Str)
    }
}

/// How long a creature has flown today.
#[derive(Component, Clone, Copy, Default, Serialize, Deserialize)]
struct FlightTime(Seconds);

fn plugin(rule: &mut RuleBuilder) {
    rule.settings::<Settings>()
        .save_component::<FlightTime>("flown")
        .add_read_only_system(Priority::Early, armour_on_the_ground)
        .add_system(Priority::Normal, new_day);
    rule.while_anyone_has([&GLIDING]).add_read_only_system(Priority::Late, armour_in_a_glide);
    rule.while_anyone_has([&FLYING])
        .add_read_only_system(Priority::Late, armour_in_the_air)
        .add_read_only_system(Priority::Normal, weapons)
        .add_read_only_system(Priority::Normal, warn)
        .add_system(Priority::Late, tire)
        .add_system(Priority::Normal, count_hours);
}

/// Checks that a creature is strong enough to fly in its armour.
fn bears_armour(who: Creature<impl Copy>, settings: &Settings) -> Verdict {
    let needs = match who.sheet.armour {
        Armour::Unarmoured => 0,
        Armour::Light => settings.armour.0,
        Armour::Medium => settings.armour.1,
        Armour::Heavy => settings.armour.2,
    };
    if who.score(Ability::Str) >= needs.into() {
        return Ok(());
    }
    RULE.refuse(format!("Flying in this armour needs Strength {needs}."))
}

fn armour_on_the_ground(mut take_off: InMut<TakeOff>, creatures: Creatures, settings: Res<Settings>) {
    take_off.verdict = bears_armour(creatures.get(take_off.who), &settings);
}

fn armour_in_the_air(mut asked: InMut<MayMove>, creatures: Creatures, settings: Res<Settings>) {
    let who = creatures.get(asked.who);
    if who.has(&FLYING) {
        asked.verdict = asked.verdict.clone().and(bears_armour(who, &settings));
    }
}

fn armour_in_a_glide(
    InMut(Offers { who, list }): InMut<Offers>,
    creatures: Creatures,
    settings: Res<Settings>,
) {
    for offer in list.iter_mut().filter(|offer| offer.id == FLY) {
        offer.verdict = bears_armour(creatures.get(*who), &settings).and(offer.verdict.clone());
    }
}

fn weapons(InMut(test): InMut<D20Test>, creatures: Creatures, settings: Res<Settings>) -> Applies {
    let D20Kind::Attack { weapon: Some(properties), .. } = &test.kind else {
        return Err("the roll is a weapon attack");
    };
    let (who, is) = (creatures.get(test.who), |property| properties.contains(&property));
    let needs = if is(Property::Heavy) { settings.weapons.1 } else { settings.weapons.0 };
    only_if(who.has(&FLYING), "the attacker is flying")?;
    only_if(!is(Property::Light) && !is(Property::Natural), "the weapon is neither light nor natural")?;
    only_if(who.score(Ability::Str) < needs.into(), "the attacker lacks the Strength for the weapon")?;
    test.disadvantage.push(RULE.reason("too heavy a weapon in flight"));
    Ok(())
}

fn warn(mut foreseen: InMut<PreviewTurnEnd>, creatures: Creatures, items: Items, settings: Res<Settings>) {
    let who = creatures.get(foreseen.who);
    let load = items.carried_by(who).iter().map(|it| i32::from(it.pounds)).sum();
    if who.has(&FLYING) && (settings.too_young(who) || settings.overloaded(who, load)) {
        let verb = if settings.too_young(who) { "will" } else { "may" };
        foreseen
            .warnings
            .push(format!("{} {verb} fall on ending the turn aloft. Land or glide first.", who.name()));
        foreseen.remedy = Some(GLIDE);
    }
}

fn tire(InMut(&mut TurnEnd(who)): InMut<TurnEnd>, world: &mut World) {
    let (flyer, settings) = (world.creature(who), *world.resource::<Settings>());
    let (young, overloaded) = (settings.too_young(flyer), settings.overloaded(flyer, flyer.load()));
    if flyer.has(&FLYING)
        && (young || (overloaded && !d20_rolls::passes(world, who, Skill::Athletics, settings.load_dc)))
    {
        world.explain(&RULE, who, message!("cannot-stay-aloft", "{who} cannot stay aloft."));
        conditions::knock_prone(world, who);
    }
}

fn count_hours(InMut(&mut TimePassed(time)): InMut<TimePassed>, world: &mut World) {
    let flyers: Vec<Id> = world.present().filter(|it| it.has(&FLYING)).map(|it| it.id).collect();
    for who in flyers {
        let before = world.component::<FlightTime>(who).map_or(Seconds(0), |flown| flown.0);
        world.insert_component(who, FlightTime(before.plus(time)));
        let hours_begun = |flown: Seconds| flown.0.div_ceil(Seconds::HOUR.0) as i32;
        let allowed = world.creature(who).modifier(Ability::Con).max(1);
        for extra in (hours_begun(before) + 1 - allowed).max(1)..=hours_begun(before.plus(time)) - allowed {
            let dc = i32::from(world.resource::<Settings>().hours_dc) + extra;
            if !world.creature(who).is_dead() && !d20_rolls::saves(world, who, Ability::Con, dc) {
                world.explain(&RULE, who, message!("flown-too-long", "{who} has flown too long today."));
                conditions::exhaust(world, who);
            }
        }
    }
}

fn new_day(rested: InMut<RestEnd>, world: &mut World) {
    if rested.kind == Rest::Long {
        world.remove_component::<FlightTime>(rested.who);
    }
}
