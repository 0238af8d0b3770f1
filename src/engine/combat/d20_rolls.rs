//! Rolling attack rolls, saving throws and ability checks.

use bevy::prelude::World;

use super::{conditions, reactions};
use crate::content::{Ability, Dice, Rolls, Skill};
use crate::engine::clauses::trace;
use crate::engine::clauses::trace::Subject;
use crate::engine::commands::Answer;
use crate::engine::dice::{RollPurpose, amendments, throw};
use crate::engine::events::{D20Roll, GameEvent, Journal, Modifier, Note, WriteJournal, journal};
use crate::engine::hooks::{AfterRoll, BeforeRoll};
use crate::engine::plans::{D20Kind, D20Test};
use crate::engine::questions::{Prompt, RollReason, answer_log};
use crate::engine::state::{Creature, Id, Seat, Seats, WorldExt};

impl D20Test {
    /// Rolls the d20 test, with the hooks and reactions that can change it.
    pub fn roll(&self, world: &mut World) -> D20Roll {
        // A secret roll skips hooks and reactions, as a prompt or a visible consequence would reveal it to
        // the players.
        if world.resource::<Journal>().is_secret {
            return self.throw(world);
        }
        let game_state = world.game_state();
        let (has_systems_before, has_systems_after) =
            (game_state.has_systems::<BeforeRoll>(), game_state.has_systems::<AfterRoll>());
        trace::plan(world, self.who, || self.clone());
        let changed = has_systems_before.then(|| trace::before(world, self.who, BeforeRoll(self.clone())).0);
        let test = changed.as_ref().unwrap_or(self);
        let mut roll = test.throw(world);
        if test.kind.is(Rolls::Saves) && !roll.success && !roll.amended {
            roll = reactions::offer_save_reaction(world, test, roll);
        }
        test.spends.iter().for_each(|(owner, condition)| conditions::remove(world, *owner, condition));
        if has_systems_after {
            trace::after(world, test.who, Subject::Roll, AfterRoll { test: test.clone(), roll }).roll
        } else {
            roll
        }
    }

    /// Whether the table is not to see the roll. With no DM, a person still sees their own hero's.
    pub fn is_hidden(&self, roller: Creature) -> bool {
        let seats = || roller.world.resource::<Seats>();
        self.is_secret && (seats().has_dm() || seats().of(roller) != Seat::Person)
    }

    /// Writes in the journal about this roll, in secret if the table is not to see it.
    pub fn disclose(&self, world: &mut World, write: impl FnOnce(&mut World)) {
        if self.is_secret && self.is_hidden(world.creature(self.who)) {
            journal::in_secret(world, write)
        } else {
            write(world)
        }
    }

    /// Returns who throws the test's dice, and what that person is told.
    fn thrower(&self, target: Option<Id>) -> (Id, RollReason) {
        let edge = self.edge().signum();
        match target.filter(|_| self.is_defended) {
            Some(defender) => {
                (defender, RollReason::D20 { test: "defence".into(), target: None, edge: -edge })
            }
            None => (self.who, RollReason::D20 { test: self.label.clone(), target, edge }),
        }
    }

    /// Returns the test with the next advantage or dice that a person has added at the prompt for real dice, if any.
    fn changed_at_the_table(&self, world: &mut World, target: Option<Id>) -> Option<D20Test> {
        let change = answer_log::take_change(world, || {
            let (roller, reason) = self.thrower(target);
            Prompt::RealDice { roller: Some(roller), reason }
        })?;
        let (mut test, is_reversed) = (self.clone(), self.thrower(target).0 != self.who);
        match change {
            Answer::Edge(is_good) if is_good != is_reversed => test.advantage.push("the table".into()),
            Answer::Edge(_) => test.disadvantage.push("the table".into()),
            Answer::MoreDice(dice, is_good) if is_good != is_reversed => {
                test.bonus_dice.push((dice, "added dice".into()))
            }
            Answer::MoreDice(dice, _) => test.penalty_dice.push((dice, "dice taken off".into())),
            _ => {}
        }
        Some(test)
    }

    /// Rolls some dice for the test. A defender's high faces are the attacker's low ones.
    fn faces(&self, world: &mut World, dice: &Dice, target: Option<Id>) -> Vec<i32> {
        let ((defender, why), purpose) = (self.thrower(target), self.kind.purpose());
        if target.is_none() || !self.is_defended {
            return throw::roll(world, Some(self.who), purpose, dice, why)
                .faces
                .into_iter()
                .map(|face| face as i32)
                .collect();
        }
        let faces = throw::roll(world, Some(defender), purpose, &dice.bare(), why).faces;
        let turned: Vec<i32> =
            dice.each().zip(&faces).map(|(sides, face)| (sides + 1 - face) as i32).collect();
        world.say(defender, Note::Defended { faces, turned: turned.clone() });
        turned
    }

    /// Rolls the d20s, or the dice in their place. Returns their faces, and the result that counts.
    fn roll_faces(&self, world: &mut World, target: Option<Id>) -> (Vec<i32>, i32) {
        let edge = self.edge();
        if let Some(other) = &self.other_dice {
            let mut faces = self.faces(world, &other.rolled(edge).plus(self.bonus()), target);
            if self.rerolls_ones && !faces.is_empty() && other.kept(&faces, edge) <= other.low {
                self.disclose(world, |world| world.say(self.who, Note::RerolledOne));
                faces = self.faces(world, &other.rolled(edge).plus(self.bonus()), target);
            }
            let kept = other.kept(&faces, edge);
            return (faces, kept);
        }
        let mut faces = self.faces(world, &Dice::new(1 + edge.unsigned_abs(), 20).plus(self.bonus()), target);
        if let Some(one) = faces.iter_mut().find(|face| self.rerolls_ones && **face == 1) {
            self.disclose(world, |world| world.say(self.who, Note::RerolledOne));
            *one = throw::roll(world, Some(self.who), self.kind.purpose(), &Dice::new(1, 20), "a 1, again")
                .total();
        }
        let face = if edge < 0 { faces.iter().min() } else { faces.iter().max() }.copied().unwrap_or(0);
        (faces, face)
    }

    /// Rolls the test's dice once, without hooks or reactions, and records the roll in the journal.
    pub fn throw(&self, world: &mut World) -> D20Roll {
        let against = if let D20Kind::Attack { target, .. } = self.kind { Some(target) } else { None };
        if let Some(changed) = self.changed_at_the_table(world, against) {
            return changed.throw(world);
        }
        let (faces, face) =
            if self.fails.is_some() { (Vec::new(), 0) } else { self.roll_faces(world, against) };
        let mut modifiers = self.modifiers.clone();
        let floor = self.floor.iter().filter(|(least, _)| (1..*least).contains(&face));
        modifiers.extend(floor.map(|(least, why)| Modifier { value: least - face, reason: why.into() }));
        for (sign, (dice, reason)) in self.extra_dice().filter(|_| self.fails.is_none()) {
            let value = sign
                * throw::roll(world, Some(self.who), RollPurpose::Other, dice, reason.label.clone()).total();
            modifiers.push(Modifier { value, reason: reason.clone() });
        }
        let total = face + modifiers.iter().map(|modifier| modifier.value).sum::<i32>();
        let success = self.succeeds(face, total);
        let mut roll = D20Roll {
            who: self.who,
            against,
            label: self.label.clone(),
            faces,
            face,
            other_dice: self
                .other_dice
                .as_ref()
                .filter(|_| face > 0)
                .map(|it| (it.dice.clone(), it.natural(face)).into()),
            modifiers,
            advantage: self.advantage.clone(),
            disadvantage: self.disadvantage.clone(),
            fails: self.fails.clone(),
            total,
            needs: self.needs,
            raised: self.raised.clone(),
            success,
            critical: success && against.and(self.needs).is_some() && self.natural(face) >= self.critical_on,
            amended: false,
        };
        amendments::next(world).into_iter().for_each(|to| roll.amend(to));
        self.disclose(world, |world| world.record(GameEvent::Rolled(Box::new(roll.clone()))));
        roll
    }
}

/// Has a creature make a saving throw. Returns whether it succeeded.
pub fn saves(world: &mut World, who: Id, ability: Ability, dc: impl Into<i32>) -> bool {
    D20Test::save(world.creature(who), ability).against(dc).roll(world).success
}

/// Has a creature make a skill check. Returns whether it succeeded.
pub fn passes(world: &mut World, who: Id, skill: Skill, dc: impl Into<i32>) -> bool {
    D20Test::skill(world.creature(who), skill).against(dc).roll(world).success
}

/// Rolls a contest. Returns whether the first test won.
pub fn contest(world: &mut World, first: D20Test, second: D20Test) -> bool {
    let total = first.roll(world).total;
    !second.against(total).roll(world).success
}
