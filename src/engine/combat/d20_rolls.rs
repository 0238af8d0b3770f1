//! Rolling attack rolls, saving throws and ability checks.

use bevy::prelude::World;

use super::{conditions, reactions};
use crate::content::{Ability, Dice, Skill};
use crate::engine::dice::{RollPurpose, amendments, throw};
use crate::engine::events::{D20Roll, GameEvent, Journal, Modifier, Note, WriteJournal};
use crate::engine::hooks::{AfterRoll, BeforeRoll, RunHooks};
use crate::engine::plans::{D20Kind, D20Test};
use crate::engine::questions::RollReason;
use crate::engine::state::{Id, WorldExt};

impl D20Test {
    /// Rolls the d20 test, with the hooks and reactions that can change it.
    pub fn roll(self, world: &mut World) -> D20Roll {
        // A secret roll skips hooks and reactions, as a prompt or a visible consequence would reveal it to
        // the players.
        if world.resource::<Journal>().is_secret {
            return self.throw(world);
        }
        let game_state = world.game_state();
        let (has_systems_before, has_systems_after) =
            (game_state.has_systems::<BeforeRoll>(), game_state.has_systems::<AfterRoll>());
        let test = if has_systems_before { world.announce(BeforeRoll(self)).0 } else { self };
        let mut roll = test.throw(world);
        if matches!(test.kind, D20Kind::Save(_) | D20Kind::DeathSave) && !roll.success && !roll.amended {
            roll = reactions::offer_save_reaction(world, &test, roll);
        }
        test.spends.iter().for_each(|(owner, condition)| conditions::remove(world, *owner, condition));
        if has_systems_after { world.announce(AfterRoll { kind: test.kind, roll }).roll } else { roll }
    }

    /// Rolls the test's dice once, without hooks or reactions, and records the roll in the journal.
    pub fn throw(&self, world: &mut World) -> D20Roll {
        let count = if self.fails.is_some() { 0 } else { 1 + self.edge().unsigned_abs() };
        let against = if let D20Kind::Attack { target, .. } = self.kind { Some(target) } else { None };
        let dice = Dice::new(count, 20).plus(self.bonus());
        let why = RollReason::D20 { test: self.label.clone(), target: against, edge: self.edge().signum() };
        let thrown = throw::roll(world, Some(self.who), self.kind.purpose(), &dice, why);
        let mut faces: Vec<i32> = thrown.faces.into_iter().map(|face| face as i32).collect();
        if let Some(one) = faces.iter_mut().find(|face| self.rerolls_ones && **face == 1) {
            world.say(self.who, Note::RerolledOne);
            *one = throw::roll(world, Some(self.who), self.kind.purpose(), &Dice::new(1, 20), "a 1, again")
                .total();
        }
        let face =
            if self.edge() < 0 { faces.iter().min() } else { faces.iter().max() }.copied().unwrap_or(0);
        let mut modifiers = self.modifiers.clone();
        let floor = self.floor.iter().filter(|(least, _)| (1..*least).contains(&face));
        modifiers.extend(floor.map(|(least, why)| Modifier { value: least - face, reason: why.into() }));
        for (sign, (dice, reason)) in self.extra_dice().filter(|_| count > 0) {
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
            modifiers,
            advantage: self.advantage.clone(),
            disadvantage: self.disadvantage.clone(),
            fails: self.fails.clone(),
            total,
            needs: self.needs,
            raised: self.raised.clone(),
            success,
            critical: success && against.is_some() && face >= self.critical_on,
            amended: false,
        };
        amendments::next(world).into_iter().for_each(|to| roll.amend(to));
        world.record(GameEvent::Rolled(Box::new(roll.clone())));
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
