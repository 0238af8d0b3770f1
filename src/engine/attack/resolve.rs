//! Making an attack: the roll, the damage, and whatever else its hit does.

use bevy::prelude::World;

use super::{Prospect, Strike};
use crate::content::{DamageKind, Effect, Property};
use crate::engine::budget::Budget;
use crate::engine::conditions::{Active, SHIELD_SLUNG, Until};
use crate::engine::damage::{Blow, Wound};
use crate::engine::journal::{Happened, Record};
use crate::engine::points::{Attacked, Attacking};
use crate::engine::*;

/// The damage of each type that a hit has dealt.
type Taken = Vec<(i32, DamageKind)>;

impl Prospect {
    /// Rolls the attack and deals its damage. If it hits, `then` follows at once.
    pub(in crate::engine) fn resolve(self, world: &mut World, then: impl FnOnce(&mut World, &Taken)) -> bool {
        let (who, target, before) = (self.test.who, self.target, *world.creature(self.target).health());
        let kind = self.damage.first().map(|it| it.1).unwrap_or_default();
        let attacker = world.creature(who);
        if attacker.is(&Effect::EndsOnDeed)
            || !attacker.trace().seen
            || attacker.trace().last != Some(attacker.space.at)
        {
            senses::betray(world, who);
            conditions::remove_with(world, who, &Effect::EndsOnDeed);
            senses::look_for(world, who);
        }
        let Attacking(attack) = world.announce(Attacking(self));
        world.record(Happened::Aimed { who, target, ranged: !attack.is_melee(), kind });
        let roll = attack.test.clone().roll(world);
        let margin = (roll.total - roll.needs.unwrap_or(0)).max(0);
        let hits = roll.success && (roll.critical || !reactions::ward_off(world, &attack, margin));
        let taken = hits.then(|| attack.land(world, roll.critical));
        if let Some(taken) = &taken {
            then(world, taken);
            attack.meet_thorns(world);
        }
        world.announce(Attacked { attack, roll, before, taken });
        hits
    }

    fn land(&self, world: &mut World, rolled_critical: bool) -> Taken {
        let (who, critical) = (self.test.who, rolled_critical || self.sure_critical.is_some());
        if let Some(why) = self.sure_critical.as_ref().filter(|_| !rolled_critical) {
            world.say(self.target, format!("The hit on {{who}} is critical: {why}."));
        }
        if self.extra {
            world.edit(who, |budget: &mut Budget| budget.struck_extra = true);
        }
        let dice: Vec<_> = self.dice(world, critical).collect();
        let rolled =
            |(dice, kind, label): (_, _, &Label)| damage::roll_as(world, Some(who), &dice, kind, label);
        let wounds: Vec<Wound> = dice.into_iter().map(rolled).collect();
        let mut blow = self.blow(wounds, critical);
        reactions::soften(world, who, &mut blow);
        damage::deal(world, blow)
    }

    fn meet_thorns(&self, world: &mut World) {
        let (who, target) = (world.creature(self.test.who), world.creature(self.target));
        if !self.is_melee() || self.test.from.steps_to(target.space) > 1 {
            return;
        }
        let thorns = target.status.effects.iter().filter(|it| matches!(it.effect, Effect::Thorns(..)));
        let who = who.id;
        for applied in thorns.cloned().collect::<Vec<_>>() {
            let Effect::Thorns(dice, kind) = &applied.effect else { continue };
            let wound = damage::roll(world, Some(self.target), dice, *kind, &applied.name);
            damage::deal(world, Blow::new(who, vec![wound]));
        }
    }
}

/// Makes a weapon attack that is already paid for, if it is allowed. Says whether it hit.
pub fn with_weapon(world: &mut World, by: Id, target: Id, with: &Strike) -> Result<bool, Refusal> {
    require(world.creature(by).is_present() && world.creature(target).is_present(), Refusal::NoSuchCreature)?;
    Prospect::weapon(world.creature(by), world.creature(target), with).map(|it| strike(world, it, with.with))
}

/// Makes a weapon attack, with whatever else its hit does.
pub(in crate::engine) fn strike(world: &mut World, prospect: Prospect, with: usize) -> bool {
    let (by, target) = (prospect.test.who, prospect.target);
    let attacker = world.creature(by);
    let attack = &attacker.sheet.attacks[with];
    let run = attacker.budget().run.filter(|_| attacker.has_turn()).map(|run| run.1);
    let charge = attack.charge.iter().filter(|it| run >= Some(it.0)).map(|it| &it.1);
    let (harms, name): (Vec<_>, _) =
        (charge.chain(&attack.rider).cloned().collect(), prospect.test.label.clone());
    if attack.is(Property::TwoHanded) && attacker.has_shield() {
        conditions::add(world, by, Active::new(&SHIELD_SLUNG, Until::TurnStarts(by)));
    }
    prospect.resolve(world, |world, taken| {
        harms.iter().for_each(|harm| outcomes::ride(world, harm, &name, by, target, taken));
    })
}
