//! Injuries: conditions that affect a body part and track their own recovery.

use bevy::prelude::World;

use super::injury_cures::end;
use super::{conditions, damage};
use crate::content::{ConditionDef, Content, Cure, Dice, Effect, InjuryDef, Outcome, Part, RuleId, Unit};
use crate::engine::character::status;
use crate::engine::dice::{RollPurpose, throw};
use crate::engine::events::{Label, Note, WriteJournal};
use crate::engine::hooks::{AfterInjury, BeforeInjury, RunHooks};
use crate::engine::state::{
    ActiveCondition, Conditions, Creature, Id, Injury, InjuryId, OutcomeSet, Seconds, Until, WorldExt,
};

/// Attaches an [`Injury`] to a condition that is about to be applied, if the condition is an injury.
pub fn attach_injury(who: Creature, active: &mut ActiveCondition) {
    let is_injury = |def: &&ConditionDef| def.injury || def.at.is_some() || !def.cures.is_empty();
    if active.injury.is_none() {
        let def = who.game_state.content().conditions.get(&active.id).map(|it| &**it).filter(is_injury);
        active.injury = def.map(|def| Injury::new(def, &InjuryDef::default()).into());
    }
    if let Some(injury) = &mut active.injury {
        injury.serial = InjuryId(of(who).map(|it| it.1.serial.0.saturating_add(1)).max().unwrap_or(0));
        let save = injury
            .cures
            .iter()
            .find_map(|it| if let Cure::Save(it, dc) = *it { Some((it, dc.into())) } else { None });
        active.escape = active.escape.or(save);
    }
}

/// Returns a creature's injuries, oldest first.
pub fn of<W: Copy>(who: Creature<'_, W>) -> impl Iterator<Item = (&ActiveCondition, &Injury)> {
    who.active_conditions().iter().filter_map(|active| Some((active, active.injury.as_deref()?)))
}

/// Finds one of a creature's injuries by its id.
pub fn find(who: Creature<'_>, serial: InjuryId) -> Option<(&ActiveCondition, &Injury)> {
    of(who).find(|it| it.1.serial == serial)
}

/// Returns the ids of a creature's injuries for which `is` is true.
pub fn serials(who: Creature, is: impl Fn(&Injury) -> bool) -> Vec<InjuryId> {
    of(who).filter(|it| is(it.1)).map(|it| it.1.serial).collect()
}

/// Edits one of a creature's injuries, and refreshes its status.
pub fn edit(world: &mut World, who: Id, serial: InjuryId, change: impl FnOnce(&mut Injury, &mut Until)) {
    world.edit(who, |Conditions(list)| {
        let mut all = list.iter_mut().filter_map(|it| Some((it.injury.as_deref_mut()?, &mut it.until)));
        if let Some((injury, until)) = all.find(|it| it.0.serial == serial) {
            change(injury, until);
        }
    });
    status::refresh(world, who);
}

/// Returns a condition's display name, such as "Fingers lost ×2 (left hand)".
pub fn name(content: &Content, active: &ActiveCondition) -> String {
    let mut name =
        content.conditions.get(&active.id).map_or_else(|| active.id.to_string(), |it| it.name.clone());
    if let Some(injury) = &active.injury {
        name.extend(injury.count.map(|count| format!(" ×{count}")));
        if let Some(part) = injury.at.filter(|it| it.mirrored() != *it).map(|it| it.to_string()) {
            let side =
                part.split_once(' ').filter(|(_, limb)| name.to_lowercase().contains(limb)).map(|it| it.0);
            name += &format!(" ({})", side.unwrap_or(&part));
        }
    }
    name
}

/// Describes an injury's current penalties.
pub fn cost_in_words(injury: &Injury) -> String {
    let fading = injury
        .effects
        .iter()
        .find_map(|it| if let Effect::Fading(_, size) = it { Some(*size) } else { None });
    let mut words = injury.text.clone();
    words.extend(injury.bleed().map(|loss| format!(" Loses {loss} as each turn starts.")));
    words.extend(fading.map(|size| match size.saturating_sub(injury.faded) {
        0 => " The penalty has faded away.".into(),
        left => format!(" The penalty is now -{left}, and each rest shrinks it."),
    }));
    words
}

impl<W: Copy> Creature<'_, W> {
    /// Whether the creature has a body part, and has not lost it.
    pub fn has_part(self, part: Part) -> bool {
        let takes =
            |lost: &Part| *lost == part || matches!((*lost, part), (Part::Arm(a), Part::Hand(b)) if a == b);
        self.sheet.has_body_part(part) && !self.status.lost.iter().any(takes)
    }

    /// Returns the body part that is hit when `part` is rolled: that part if the creature has it, or else its
    /// mirror, a leg for an arm, or the torso.
    pub fn nearest_part(self, part: Part) -> Option<Part> {
        let leg = part.hand().filter(|_| !self.sheet.has_body_part(part)).map(Part::Leg);
        [Some(part), Some(part.mirrored()), leg, Some(Part::Torso)]
            .into_iter()
            .flatten()
            .find(|&it| self.has_part(it))
    }

    /// Returns the body part that an injury would affect, or the missing part as an error. An injury that
    /// names no side takes whichever is free.
    pub fn place_for(self, order: &InjuryDef) -> Result<Option<Part>, Part> {
        let Some(part) =
            order.at.or(self.game_state.content().conditions.get(&order.id).and_then(|it| it.at))
        else {
            return Ok(None);
        };
        let is_taken = |part: Part| of(self).any(|(active, it)| active.id == order.id && it.at == Some(part));
        let sides = [part, if order.at.is_none() { part.mirrored() } else { part }];
        sides.into_iter().filter(|&it| self.has_part(it)).min_by_key(|&it| is_taken(it)).map(Some).ok_or(part)
    }
}

/// Injures a creature, unless it lacks the body part, or the blood for a bleed. `dealt` is the damage that
/// caused the injury.
pub fn inflict(world: &mut World, rule: Option<&RuleId>, who: Id, order: InjuryDef, dealt: i32) {
    let Ok(at) = world.creature(who).place_for(&order) else { return };
    let hook =
        BeforeInjury { who, injury: InjuryDef { at, ..order }, dealt, rule: rule.cloned(), then: Vec::new() };
    let BeforeInjury { injury: order, then, .. } = world.announce(hook);
    let victim = world.creature(who);
    let Some(mut injury) = world.content().conditions.get(&order.id).map(|def| Injury::new(def, &order))
    else {
        return;
    };
    let is_barred =
        conditions::as_given(victim, &order.id).is_none() || conditions::is_immune(victim, &order.id);
    if victim.is_dead() || is_barred || (injury.bleed().is_some() && !victim.sheet.has_blood()) {
        return;
    }
    let mut throw = |dice: &Dice, what: Label| match dice.each().next() {
        Some(_) => throw::roll_and_record(world, None, Some(who), RollPurpose::Other, dice, what),
        None => dice.bonus(),
    };
    injury.count = order.count.as_ref().map(|dice| throw(dice, "rolling for how many are lost".into()));
    let lasts = order.lasts.as_ref().map(|(dice, unit)| {
        (throw(dice, format!("rolling for the {unit:?} that it lasts").to_lowercase().into()).max(1), *unit)
    });
    let after =
        |count: i32, each: Seconds| Until::Time(world.progress().clock.plus(each.times(count as u32)));
    let until = match lasts {
        None | Some((_, Unit::Turns)) => Until::Removed,
        Some((count, Unit::Rounds)) => after(count, Seconds::ROUND),
        Some((count, Unit::Minutes)) => after(count, Seconds::minutes(1)),
        Some((count, Unit::Hours)) => after(count, Seconds::HOUR),
    };
    injury.turns = lasts.filter(|it| it.1 == Unit::Turns).map(|it| it.0);
    let active = ActiveCondition {
        injury: Some(injury.into()),
        rule: rule.cloned(),
        ..ActiveCondition::new(&order.id, until)
    };
    let had_an_eye = !world.creature(who).status.are_eyes_out();
    conditions::add(world, who, active.clone());
    if had_an_eye && world.creature(who).status.are_eyes_out() {
        world.say(who, Note::LostBothEyes);
    }
    world.announce(AfterInjury { who, active });
    OutcomeSet { outcomes: then, rule: rule.cloned(), ..Default::default() }.deliver(world, &[who]);
}

/// Ends an injury whose duration is over, and applies its follow-up outcomes.
fn run_out(world: &mut World, who: Id, serial: InjuryId) {
    let Some((active, injury)) = find(world.creature(who), serial) else { return };
    let (mut outcomes, rule) = (injury.then.clone(), active.rule.clone());
    for outcome in &mut outcomes {
        if let Outcome::Injure(next) = outcome {
            next.at = next.at.or(injury.at);
        }
    }
    end(world, who, serial);
    OutcomeSet { outcomes, rule, ..Default::default() }.deliver(world, &[who]);
}

/// Ends the expired injuries that have follow-up outcomes.
pub(super) fn age(world: &mut World, now: Seconds) {
    let is_due = |(active, it): &(&ActiveCondition, &Injury)| {
        !it.then.is_empty() && matches!(active.until, Until::Time(end) if end <= now)
    };
    let due: Vec<_> =
        world.present().flat_map(|who| of(who).filter(is_due).map(move |it| (who.id, it.1.serial))).collect();
    due.into_iter().for_each(|(who, serial)| run_out(world, who, serial));
}

/// Applies a creature's bleeding at the start of its turn.
pub(super) fn tick(world: &mut World, who: Id) {
    let bleeds: Vec<Dice> = of(world.creature(who)).filter_map(|it| it.1.bleed().cloned()).collect();
    if let Some(dice) = bleeds.into_iter().reduce(|all, more| all.and(&more, 1)) {
        damage::lose(world, who, &dice, 0, "lost blood");
    }
}

/// Counts a turn off each of a creature's injuries that last for some turns, after all that they do as the turn starts.
pub(super) fn count_turn(world: &mut World, who: Id) {
    for serial in serials(world.creature(who), |it| it.turns.is_some()) {
        edit(world, who, serial, |it, _| it.turns = it.turns.map(|left| left - 1));
        if find(world.creature(who), serial).is_some_and(|it| it.1.turns <= Some(0)) {
            run_out(world, who, serial);
        }
    }
}
