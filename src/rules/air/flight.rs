//! Taking off needs room, flyers get a bonus on Dexterity saving throws, and a flyer's fall takes time.

use bevy::prelude::{Component, InMut, Res, Resource, World};
use serde::{Deserialize, Serialize};

use crate::content::{Ability, ConditionId, Effect, RuleId};
use crate::engine::combat::conditions;
use crate::engine::events::{MoveKind, WriteJournal, message};
use crate::engine::hooks::{BeforeFall, MayMove, RulesChanging, StaysAloft, TakeOff, TurnEnd, TurnStart};
use crate::engine::movement::{falling, planning};
use crate::engine::plans::{D20Kind, D20Test};
use crate::engine::ruleset::rule::settings;
use crate::engine::ruleset::{Applies, Rule, RuleBuilder, RuleSource, RuleTopic, only_if, setting};
use crate::engine::state::conditions::{FLYING, PRONE, RESTRAINED};
use crate::engine::state::{Creature, Creatures, GameState, Id, Priority, WorldExt};
use crate::grid::{Feet, Footprint, Space, Square};

pub static RULE: Rule = Rule {
    id: RuleId::of("flight"),
    name: "Flight",
    topic: RuleTopic::Flight,
    sets: &[RuleSource::Lynx],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "Taking off needs room, flyers get +{save_bonus} on Dexterity saves, and their falls take time.",
    clauses: &[
        "Taking off needs open space one size bigger than the creature, which is not prone, restrained or incapacitated.",
        "A flyer that is not restrained or incapacitated moves in any direction and has +{save_bonus} on Dexterity saves.",
        "Unless something holds it up, a flyer or glider starts to fall as soon as it is prone or restrained (not if it can hover), or if it is incapacitated at the end of its turn.",
        "A faller drops {drop} ft at the start of each of its turns and, after its first round of falling, {drop} ft more at the end.",
    ],
    rulings: &[
        "The open space is any block of that size that holds the creature, under a ceiling as high. Other creatures do not spoil it.",
        "A creature without a flying speed falls at once, as in the base game, and so do the dead.",
        "Outside combat every fall resolves at once, with one chance to glide.",
    ],
    settings: settings::<Settings>,
    fields: &[
        setting!(save_bonus, "Added to a flyer's Dexterity saves"),
        setting!(drop, "The feet that a faller drops at a time"),
    ],
    plugin,
    file: None,
};

#[derive(Resource, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    save_bonus: i8,
    drop: Feet,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { save_bonus: 2, drop: Feet(500) }
    }
}

/// A fall in progress.
#[derive(Component, Clone, Copy, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct FallInProgress {
    #[serde(rename = "so_far")]
    so_far: Feet,
    /// How many of the creature's turns have started since the fall began.
    #[serde(rename = "turns")]
    turns: u8,
}

/// The condition of a creature whose fall is in progress.
pub static FALLING: ConditionId = ConditionId::of("falling");

fn plugin(rule: &mut RuleBuilder) {
    rule.settings::<Settings>()
        .save_component::<FallInProgress>("plummet")
        .add_read_only_system(Priority::Normal, needs_room)
        .add_read_only_system(Priority::Normal, may_move)
        .add_read_only_system(Priority::Normal, support)
        .add_system(Priority::Early, begin_fall)
        .add_system(Priority::Late, fall_outside_combat)
        .add_system(Priority::Early, turn_end)
        .add_system(Priority::Normal, switched_off);
    rule.while_anyone_has([&FLYING]).add_read_only_system(Priority::Normal, nimble);
    rule.while_anyone_has([&FALLING]).add_system(Priority::Normal, turn_start);
}

/// Whether a creature can use its wings: it is neither restrained nor incapacitated.
pub fn is_free(who: Creature<impl Copy>) -> bool {
    !who.has(&RESTRAINED) && !who.is_incapacitated()
}

fn needs_room(mut take_off: InMut<TakeOff>, creatures: Creatures, game: Res<GameState>) {
    let (who, from, map) = (creatures.get(take_off.who), take_off.from, game.map());
    // Every size up to Medium has one square, so one size bigger than Tiny or Small still has one.
    let span = (who.sheet.size.steps_above(crate::grid::Size::Small) + 1).max(1);
    let slack = span - from.span;
    let roomy = |at: Square| {
        let block = Footprint { at, span };
        map.fits(block) && map.floor(block) <= from.z && map.ceiling(block) >= from.z + Feet::SQUARE * span
    };
    take_off.verdict = take_off.verdict.clone().and(if !is_free(who) {
        RULE.refuse("They cannot take off while restrained or incapacitated.")
    } else if !Square::rectangle(Square::new(from.at.x - slack, from.at.y - slack), from.at).any(roomy) {
        RULE.refuse(format!("Taking off needs open space {} wide and high.", Feet::SQUARE * span))
    } else {
        Ok(())
    });
}

fn may_move(mut asked: InMut<MayMove>, creatures: Creatures) {
    let who = creatures.get(asked.who);
    if who.has(&FALLING) {
        asked.verdict = RULE.refuse("They are falling.");
    } else if who.is_airborne() && !is_free(who) {
        asked.verdict = RULE.refuse("They cannot fly while restrained or incapacitated.");
    }
}

fn nimble(mut test: InMut<D20Test>, creatures: Creatures, settings: Res<Settings>) -> Applies {
    only_if(test.kind == D20Kind::Save(Ability::Dex), "the roll is a Dexterity save")?;
    only_if(creatures.get(test.who).has(&FLYING), "the creature is flying")?;
    only_if(is_free(creatures.get(test.who)), "the flyer is free to move")?;
    test.add(settings.save_bonus.into(), RULE.reason("flying"));
    Ok(())
}

fn support(mut support: InMut<StaysAloft>, creatures: Creatures) {
    let who = creatures.get(support.who);
    if who.is_airborne() && !who.has(&FALLING) {
        // An incapacitated flyer stays up until its turn ends, though it has no speed.
        let stalls = who.has(&FLYING) && who.flying_speed() == Feet::ZERO && !who.is_incapacitated();
        support.holds = who.is(&Effect::Hovers) || !(who.has(&PRONE) || who.has(&RESTRAINED) || stalls);
    }
}

fn begin_fall(mut fall: InMut<BeforeFall>, world: &mut World) {
    let who = world.creature(fall.who);
    // Stepping down a stair is not a fall, but being knocked prone in the air is one from any height.
    let is_fall = who.drop() >= planning::LEDGE || who.has(&PRONE);
    if who.wings() > Feet::ZERO && !who.is_dead() && is_fall {
        fall.deferred = true;
        world.insert_component(fall.who, FallInProgress::default());
        conditions::give(world, fall.who, &FALLING);
    }
}

fn fall_outside_combat(fall: InMut<BeforeFall>, world: &mut World) {
    if world.fight().is_none() {
        drop_by(world, fall.who, None);
    }
}

/// Drops a falling creature by `distance`, or all the way if that is `None`.
fn drop_by(world: &mut World, who: Id, distance: Option<Feet>) {
    let (faller, so_far) =
        (world.creature(who), world.component::<FallInProgress>(who).map_or(Feet::ZERO, |it| it.so_far));
    match distance.map(|distance| distance.floored().max(Feet::SQUARE)) {
        _ if !faller.has(&FALLING) => {}
        Some(distance) if distance < faller.drop() => {
            falling::carry(
                world,
                who,
                Space { z: faller.space.z - distance, ..faller.space },
                MoveKind::Fall,
            );
            world.edit_component(who, |plummet: &mut FallInProgress| plummet.so_far += distance);
            world.explain(&RULE, who, message!("drops", "{who} drops {distance}.", distance));
        }
        _ => falling::fall_to_floor(world, who, so_far),
    }
}

fn turn_start(InMut(&mut TurnStart(who)): InMut<TurnStart>, world: &mut World) {
    if world.creature(who).has(&FALLING) {
        let plummet = world.component::<FallInProgress>(who).copied().unwrap_or_default();
        world.insert_component(who, FallInProgress { turns: plummet.turns.saturating_add(1), ..plummet });
        drop_by(world, who, world.fight().map(|_| world.resource::<Settings>().drop));
    }
}

fn turn_end(InMut(&mut TurnEnd(who)): InMut<TurnEnd>, world: &mut World) {
    let creature = world.creature(who);
    if creature.has(&FALLING) {
        if world.component::<FallInProgress>(who).is_some_and(|plummet| plummet.turns > 1) {
            drop_by(world, who, Some(world.resource::<Settings>().drop));
        }
    } else if creature.is_airborne() && creature.is_incapacitated() {
        falling::start_falling(world, who);
    }
}

fn switched_off(InMut(RulesChanging(rules)): InMut<RulesChanging>, world: &mut World) {
    if !rules.has(&RULE) {
        let everyone: Vec<Id> = world.present().map(|it| it.id).collect();
        everyone.into_iter().for_each(|who| drop_by(world, who, None));
    }
}
