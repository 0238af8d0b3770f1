//! Spells that take minutes to cast.

use bevy::prelude::World;

use super::concentration;
use crate::content::{Cost, PowerDef};
use crate::engine::combat::{conditions, spending, turns};
use crate::engine::dungeon::noticing;
use crate::engine::events::{Label, Note, WriteJournal};
use crate::engine::state::conditions::CASTING;
use crate::engine::state::{ActiveCondition, Conditions, Creature, Id, Seconds, Until, WorldExt};

/// Returns how many more turns, including this one, a creature needs to finish casting a spell in a fight.
pub fn turns_left(who: Creature, spell: &PowerDef) -> u32 {
    let casting =
        who.active_conditions().iter().find(|it| it.id == CASTING && it.power.as_ref() == Some(&spell.id));
    let spent = casting
        .and_then(|it| it.since)
        .map_or(Seconds(0), |since| who.game_state.progress().clock.since(since));
    (Seconds::minutes(spell.casting_minutes.unwrap_or(0)).since(spent).0 / Seconds::ROUND.0).max(1)
}

/// Spends a spell's casting time or, in a fight, one action of it. Returns whether the casting is complete.
pub(super) fn spend_casting_time(world: &mut World, who: Id, spell: &PowerDef, minutes: u16) -> bool {
    let is_this = |it: &ActiveCondition| it.id == CASTING && it.power.as_ref() == Some(&spell.id);
    let is_begun = world.creature(who).active_conditions().iter().any(is_this);
    if !is_begun {
        concentration::end(world, who);
    }
    if world.fight().is_none() {
        world.say(who, Note::SpentTimeCasting { minutes, spell: Label::new(&spell.name) });
        turns::pass_time(world, Seconds::minutes(minutes));
        noticing::notice(world);
        return !world.creature(who).is_incapacitated();
    }
    let left = turns_left(world.creature(who), spell) - 1;
    if left == 0 {
        conditions::remove(world, who, &CASTING);
        return true;
    }
    spending::pay(world, who, Cost::Action);
    noticing::reveal(world, who);
    world.say(who, Note::StillCasting { spell: Label::new(&spell.name), left });
    // The casting is lost unless the caster continues it on its next turn.
    let until = Until::NextTurnEnds(who);
    if is_begun {
        world.edit(who, |Conditions(list)| {
            list.iter_mut().filter(|it| is_this(it)).for_each(|it| it.until = until)
        });
    } else {
        let (power, since) = (Some(spell.id.clone()), Some(world.progress().clock));
        conditions::add(
            world,
            who,
            ActiveCondition {
                concentration: true,
                power,
                since,
                ..ActiveCondition::new(&CASTING, until).by(who)
            },
        );
    }
    false
}
