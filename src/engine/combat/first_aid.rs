//! Working at an injury: first aid, care during a rest, and getting a weapon back in hand.

use bevy::prelude::World;

use super::injuries::{edit, find, name, of, serials};
use super::injury_cures::{end, note_treated};
use super::spending;
use crate::content::{Cost, Cure, Dice, Effect, Skill, Tag};
use crate::engine::commands::refusal::require;
use crate::engine::commands::{Care, Refusal, Verdict};
use crate::engine::dice::{Chance, RollPurpose, throw};
use crate::engine::events::Label;
use crate::engine::events::Note;
use crate::engine::events::{D20Roll, WriteJournal};
use crate::engine::hooks::{BeforeTreatment, RunHooks, Treatment};
use crate::engine::plans::{D20Test, Offer};
use crate::engine::query::budget;
use crate::engine::state::{ActiveCondition, Creature, Id, Injury, Seconds, Until, WorldExt};
use crate::grid::Feet;

const TEND: Tag = Tag::of("tend");

const TAKE_UP: Tag = Tag::of("take-up");

/// The Medicine DC to stabilise a dying creature.
const FIRST_AID_DC: u8 = 10;

/// Between fights, a healer steps over to a patient this near.
const STEP_OVER: Feet = Feet(30);

/// The most hours of care that one injury takes in a day.
const HOURS_A_DAY: usize = 5;

fn treatment(by: Creature, dc: Option<u8>, is_ordinary: bool) -> D20Test {
    let mut test = D20Test::skill(by, Skill::Medicine);
    test.needs = dc.map(i32::from);
    by.consult(Treatment { test, is_ordinary }).test
}

/// The Medicine check to treat a wound.
pub fn test(by: Creature, dc: Option<u8>) -> D20Test {
    treatment(by, dc, false)
}

/// The check to stabilise a creature.
pub fn stabilising(by: Creature, patient: Creature) -> D20Test {
    let dc = patient
        .effects()
        .filter_map(|it| if let Effect::FirstAidDc(dc) = *it { Some(dc) } else { None })
        .max();
    treatment(by, dc.or(Some(FIRST_AID_DC)), dc.is_none())
}

/// The check of one who tends a patient during a rest, with any helper's advantage.
pub fn helped_test(world: &World, care: Care, dc: Option<u8>) -> D20Test {
    let mut test = test(world.creature(care.healer), dc);
    test.advantage.extend(care.helper.map(|it| format!("{}'s help", world.creature(it).name()).into()));
    test
}

/// The [`helped_test`] of the base game, in which tending oneself has disadvantage.
fn nursing(world: &World, care: Care, dc: Option<u8>) -> D20Test {
    let mut test = helped_test(world, care, dc);
    test.disadvantage.extend((care.healer == care.patient).then(|| "on oneself".into()));
    test
}

/// Rolls a treatment, unless a rule rules it out.
pub fn treat(world: &mut World, test: D20Test) -> Option<D20Roll> {
    let is_barred = world.announce(BeforeTreatment { by: test.who, is_barred: false }).is_barred;
    (!is_barred).then(|| test.roll(world))
}

/// Whether an action can end an injury, and then the DC if it takes a check.
fn by_hand(injury: &Injury) -> Option<Option<u8>> {
    injury.cures.iter().find_map(|cure| match *cure {
        Cure::Action if !injury.effects.contains(&Effect::Dropped) => Some(None),
        Cure::FirstAid(dc) => Some(Some(dc)),
        _ => None,
    })
}

/// What ending an injury is worth, in hit points.
pub fn worth(who: Creature, (active, injury): (&ActiveCondition, &Injury)) -> i32 {
    let listed = who.game_state.content().conditions.get(&active.id).map_or(0, |it| -i32::from(it.worth));
    injury.bleed().map_or(listed, |loss| (3 * loss.average()).min(who.hp() + 4))
}

/// The injury that an action would do most for.
fn most_pressing(patient: Creature<'_>) -> Option<(&ActiveCondition, &Injury)> {
    of(patient).filter(|it| by_hand(it.1).is_some()).max_by_key(|&it| worth(patient, it))
}

/// Whether one creature is placed to work on another.
pub fn is_at_hand<W: Copy>(by: Creature<W>, patient: Creature<W>) -> Verdict {
    let steps_over = by.game_state.fight().is_none() && by.distance_to(patient) <= STEP_OVER;
    require(by.id == patient.id || steps_over || by.is_beside(patient), Refusal::OutOfReach)
}

pub(super) fn offers(who: Creature) -> Vec<Offer> {
    let mut list = Vec::new();
    if !who.game_state.census().is_injured {
        return list;
    }
    for patient in [who].into_iter().chain(who.allies()) {
        let Some((active, injury)) = most_pressing(patient) else { continue };
        let chance = by_hand(injury).flatten().map_or(Chance::CERTAIN, |dc| test(who, Some(dc)).chance());
        let verdict = budget::can_pay(who, Cost::Action).and(is_at_hand(who, patient));
        list.push(Offer {
            target: Some(patient.id),
            odds: format!("{}: {chance}", name(who.game_state.content(), active)),
            cost: Cost::Action,
            worth: (chance.of(100 * worth(patient, (active, injury))) + 99) / 100,
            ..Offer::new(
                TEND,
                "Tend",
                "Stop a bleed, beat out flames or rouse a friend, as an action.",
                verdict,
            )
        });
    }
    if who.status.hands.can_take_up() {
        let text = "Pick up what was dropped, or take the weapon in the sound hand, as an action.";
        let worth = if who.status.hands.is_empty(crate::content::Half::Right) {
            6 + i32::from(who.sheet.level)
        } else {
            1
        };
        list.push(Offer {
            cost: Cost::Action,
            worth,
            ..Offer::new(TAKE_UP, "Take up arms", text, budget::can_pay(who, Cost::Action))
        });
    }
    list
}

/// Carries out one of those offers, if that is what this is.
pub(super) fn perform(world: &mut World, who: Id, action: &Tag, target: Option<Id>) {
    if *action == TAKE_UP {
        spending::pay(world, who, Cost::Action);
        world.say(who, Note::TookUpArms);
        take_up(world, who);
    } else if let Some(patient) = target.filter(|_| *action == TEND) {
        let Some((active, injury)) = most_pressing(world.creature(patient)) else { return };
        let (serial, dc, name) = (injury.serial, by_hand(injury).flatten(), name(world.content(), active));
        spending::pay(world, who, Cost::Action);
        world.say_of_two(who, patient, Note::TendedInjury { name: Label::new(&name) });
        if dc.is_none() || treat(world, test(world.creature(who), dc)).is_some_and(|it| it.success) {
            note_treated(world, patient, serial);
            end(world, patient, serial);
        }
    }
}

/// A creature gets back what it dropped, in whichever hand can hold it.
pub fn take_up(world: &mut World, who: Id) {
    serials(world.creature(who), |it| it.effects.contains(&Effect::Dropped))
        .into_iter()
        .for_each(|it| end(world, who, it));
    for serial in serials(world.creature(who), |it| !it.is_adapted) {
        edit(world, who, serial, |it, _| it.is_adapted = true);
    }
}

/// As a rest begins, a healer binds what first aid can, and bandages burns.
pub fn bind(world: &mut World, care: Care) {
    let who = care.patient;
    for serial in
        serials(world.creature(who), |it| by_hand(it).is_some() || it.cures.contains(&Cure::Bandages))
    {
        let Some(way) = find(world.creature(who), serial).map(|it| by_hand(it.1)) else { continue };
        let dc = way.flatten();
        if dc.is_none() || treat(world, nursing(world, care, dc)).is_some_and(|it| it.success) {
            note_treated(world, who, serial);
            way.into_iter().for_each(|_| end(world, who, serial));
        }
    }
}

/// The DC of an injury's next hour of care, if it can take one now.
fn next_hour(injury: &Injury, now: Seconds) -> Option<(u8, u8)> {
    let today = injury.tries.iter().filter(|&&it| now.since(it) < Seconds::DAY).count();
    let wanted = injury
        .cures
        .iter()
        .find_map(|it| if let Cure::Care(needs, dc) = *it { Some((needs, dc)) } else { None });
    wanted.filter(|&(needs, _)| injury.cared < needs && today < HOURS_A_DAY)
}

/// Whether a creature would be the better for a healer during a rest.
pub fn needs_care(who: Creature, kind: crate::content::Rest) -> bool {
    let is_long = kind == crate::content::Rest::Long;
    of(who).any(|(_, it)| {
        let by_night = it.severity.is_some() || it.cures.contains(&Cure::Bandages);
        by_hand(it).is_some()
            || next_hour(it, who.game_state.progress().clock).is_some()
            || (is_long && by_night)
    })
}

/// Some hours of care, which begin now, for the oldest injuries first.
pub fn nurse(world: &mut World, care: Care, hours: u32) {
    let (who, now) = (care.patient, world.progress().clock);
    for _ in 0..hours {
        let next = of(world.creature(who)).find_map(|(active, it)| Some((active, it, next_hour(it, now)?)));
        let Some((active, injury, (needs, dc))) = next else { return };
        let (serial, is_last, name) =
            (injury.serial, injury.cared + 1 == needs, name(world.content(), active));
        world.say_of_two(care.healer, who, Note::NursedInjury { name: Label::new(&name) });
        let is_good = treat(world, nursing(world, care, Some(dc))).is_some_and(|it| it.success);
        let days = (is_good && is_last).then(|| {
            throw::roll_in_log(
                world,
                None,
                Some(who),
                RollPurpose::Other,
                &Dice::new(1, 4),
                "rolling for days to mend",
            )
        });
        edit(world, who, serial, |it, until| {
            it.tries.retain(|&it| now.since(it) < Seconds::DAY);
            it.tries.push(now);
            it.cared += u8::from(is_good);
            days.into_iter()
                .for_each(|days| *until = Until::Time(now.plus(Seconds::DAY.times(days.max(1) as u32))));
        });
        if is_good {
            note_treated(world, who, serial);
        }
    }
}
