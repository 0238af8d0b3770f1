//! Treating injuries: first aid, care during a rest, and taking up a dropped weapon.

use bevy::prelude::World;

use super::injuries::{edit, find, name, of, serials};
use super::injury_cures::{end, note_treated};
use super::spending;
use crate::content::{Cost, Cure, Dice, Effect, Skill, Tag};
use crate::engine::commands::refusal::require;
use crate::engine::commands::{Care, Refusal, Verdict};
use crate::engine::dice::{Chance, RollPurpose, throw};
use crate::engine::events::{D20Roll, Label, Note, WriteJournal};
use crate::engine::hooks::{BeforeTreatment, RunHooks, TreatmentCheck};
use crate::engine::plans::{D20Test, Offer};
use crate::engine::query::budget;
use crate::engine::state::{ActiveCondition, Creature, Id, Injury, Seconds, Until, WorldExt};
use crate::grid::Feet;

const TEND: Tag = Tag::of("tend");

const TAKE_UP: Tag = Tag::of("take-up");

/// The Medicine DC to stabilise a dying creature.
const FIRST_AID_DC: u8 = 10;

/// The distance within which a healer can treat a patient outside a fight, without having to move.
const STEP_OVER: Feet = Feet(30);

/// The most hours of care that one injury can receive in a day.
const HOURS_A_DAY: usize = 5;

fn treatment(by: Creature, dc: Option<u8>, is_ordinary: bool) -> D20Test {
    let mut test = D20Test::skill(by, Skill::Medicine);
    test.needs = dc.map(i32::from);
    by.consult(TreatmentCheck { test, is_ordinary }).test
}

/// Returns the Medicine check to treat an injury.
pub fn test(by: Creature, dc: Option<u8>) -> D20Test {
    treatment(by, dc, false)
}

/// Returns the Medicine check to stabilise a creature.
pub fn stabilising(by: Creature, patient: Creature) -> D20Test {
    let dc = patient
        .effects()
        .filter_map(|it| if let Effect::FirstAidDc(dc) = *it { Some(dc) } else { None })
        .max();
    treatment(by, dc.or(Some(FIRST_AID_DC)), dc.is_none())
}

/// Returns the Medicine check to tend a patient during a rest, with advantage if there is a helper.
pub fn helped_test(world: &World, care: Care, dc: Option<u8>) -> D20Test {
    let mut test = test(world.creature(care.healer), dc);
    test.advantage.extend(care.helper.map(|it| format!("{}'s help", world.creature(it).name()).into()));
    test
}

/// Returns the base game's [`helped_test`], in which tending oneself has disadvantage.
fn nursing(world: &World, care: Care, dc: Option<u8>) -> D20Test {
    let mut test = helped_test(world, care, dc);
    test.disadvantage.extend((care.healer == care.patient).then(|| "on oneself".into()));
    test
}

/// Rolls a treatment check. Returns `None` if a rule forbids the treatment.
pub fn treat(world: &mut World, test: D20Test) -> Option<D20Roll> {
    let is_barred = world.announce(BeforeTreatment { by: test.who, is_barred: false }).is_barred;
    (!is_barred).then(|| test.roll(world))
}

/// Returns `Some` if an action can end an injury, holding the DC if that takes a check.
fn by_hand(injury: &Injury) -> Option<Option<u8>> {
    injury.cures.iter().find_map(|cure| match *cure {
        Cure::Action if !injury.effects.contains(&Effect::Dropped) => Some(None),
        Cure::FirstAid(dc) => Some(Some(dc)),
        _ => None,
    })
}

/// Returns the value of ending an injury, in hit points.
pub fn worth(who: Creature, (active, injury): (&ActiveCondition, &Injury)) -> i32 {
    let listed = who.game_state.content().conditions.get(&active.id).map_or(0, |it| -i32::from(it.worth));
    injury.bleed().map_or(listed, |loss| (3 * loss.average()).min(who.hp() + 4))
}

/// Returns the injury that is most worth treating with an action.
fn most_urgent_injury(patient: Creature<'_>) -> Option<(&ActiveCondition, &Injury)> {
    of(patient).filter(|it| by_hand(it.1).is_some()).max_by_key(|&it| worth(patient, it))
}

/// Checks that one creature is near enough to treat another.
pub fn check_can_treat<W: Copy>(by: Creature<W>, patient: Creature<W>) -> Verdict {
    let steps_over = by.game_state.fight().is_none() && by.distance_to(patient) <= STEP_OVER;
    require(by.id == patient.id || steps_over || by.is_beside(patient), Refusal::OutOfReach)
}

pub(super) fn offers(who: Creature) -> Vec<Offer> {
    let mut list = Vec::new();
    if !who.game_state.census().is_injured {
        return list;
    }
    for patient in [who].into_iter().chain(who.allies()) {
        let Some((active, injury)) = most_urgent_injury(patient) else { continue };
        let chance = by_hand(injury).flatten().map_or(Chance::CERTAIN, |dc| test(who, Some(dc)).chance());
        let verdict = budget::can_pay(who, Cost::Action).and(check_can_treat(who, patient));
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
    if who.status.hands.can_pick_up() {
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

/// Carries out the Tend or Take up arms action. Any other action is ignored.
pub(super) fn perform(world: &mut World, who: Id, action: &Tag, target: Option<Id>) {
    if *action == TAKE_UP {
        spending::pay(world, who, Cost::Action);
        world.say(who, Note::TookUpArms);
        take_up(world, who);
    } else if let Some(patient) = target.filter(|_| *action == TEND) {
        let Some((active, injury)) = most_urgent_injury(world.creature(patient)) else { return };
        let (serial, dc, name) = (injury.serial, by_hand(injury).flatten(), name(world.content(), active));
        spending::pay(world, who, Cost::Action);
        world.say_of_two(who, patient, Note::TendedInjury { name: Label::new(&name) });
        if dc.is_none() || treat(world, test(world.creature(who), dc)).is_some_and(|it| it.success) {
            note_treated(world, patient, serial);
            end(world, patient, serial);
        }
    }
}

/// Has a creature pick up what it dropped, in whichever hand can hold it.
pub fn take_up(world: &mut World, who: Id) {
    serials(world.creature(who), |it| it.effects.contains(&Effect::Dropped))
        .into_iter()
        .for_each(|it| end(world, who, it));
    for serial in serials(world.creature(who), |it| !it.is_adapted) {
        edit(world, who, serial, |it, _| it.is_adapted = true);
    }
}

/// Has a healer give first aid and bandage burns at the start of a rest.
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

/// Returns the successes that an injury's care needs and their DC, if the injury can receive another hour of
/// care.
fn next_hour(injury: &Injury, now: Seconds) -> Option<(u8, u8)> {
    let today = injury.tries.iter().filter(|&&it| now.since(it) < Seconds::DAY).count();
    let wanted = injury
        .cures
        .iter()
        .find_map(|it| if let Cure::Care(needs, dc) = *it { Some((needs, dc)) } else { None });
    wanted.filter(|&(needs, _)| injury.cared < needs && today < HOURS_A_DAY)
}

/// Whether a creature would benefit from a healer during a rest.
pub fn needs_care(who: Creature, kind: crate::content::Rest) -> bool {
    let is_long = kind == crate::content::Rest::Long;
    of(who).any(|(_, it)| {
        let by_night = it.severity.is_some() || it.cures.contains(&Cure::Bandages);
        by_hand(it).is_some()
            || next_hour(it, who.game_state.progress().clock).is_some()
            || (is_long && by_night)
    })
}

/// Gives a patient some hours of care, starting with its oldest injury.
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
            throw::roll_and_record(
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
