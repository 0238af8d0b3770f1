//! Finds in the journal the deeds that play out a hero's characteristic, and so earn inspiration.

use bevy::prelude::World;

use crate::content::{ConditionId, CreatureKind, Deed, Effect};
use crate::engine::events::{GameEvent, MoveKind, journal};
use crate::engine::state::conditions::{self, DEAD};
use crate::engine::state::{Id, WorldExt};

/// Returns each deed and who did it, for the command whose journal entries start at index `first`.
pub fn since(world: &World, first: usize) -> Vec<(Id, Deed)> {
    let (mut deeds, mut felled) = (Vec::new(), Vec::new());
    let mut doer = world.fight().map(|fight| world.creature(fight.current));
    let saves_end = |id: &ConditionId| {
        *id == conditions::DYING
            || world.content().conditions.get(id).is_some_and(|def| def.effects.contains(&Effect::Failing))
    };
    for entry in journal::since(world, first) {
        match entry.what {
            GameEvent::TurnBegan(_) => doer = None,
            GameEvent::Aimed { who, .. } => doer = world.find(who),
            GameEvent::Rolled(ref roll) if roll.critical => deeds.push((roll.who, Deed::StrikesTrue)),
            GameEvent::Found { who, .. } => deeds.push((who, Deed::Discovers)),
            GameEvent::Moved { who, manner: MoveKind::Jump, .. } => deeds.push((who, Deed::Leaps)),
            GameEvent::Damaged { who, hp, .. } if hp > 0 && 4 * hp <= world.creature(who).max_hp() => {
                deeds.push((who, Deed::Endures))
            }
            GameEvent::Lost { who, ref condition } if saves_end(condition) => {
                let rescuer = doer.filter(|it| it.id != who && it.side() == world.creature(who).side());
                deeds.extend(rescuer.map(|it| (it.id, Deed::Rescues)));
            }
            GameEvent::Gained { who, ref condition, .. } if *condition == DEAD => {
                let foe = world.creature(who);
                let Some(doer) = doer.filter(|it| it.side() != foe.side()) else { continue };
                let earned = [
                    (foe.sheet.size > doer.sheet.size, Deed::FellsGiant),
                    (foe.sheet.kind == CreatureKind::Undead, Deed::LaysToRest),
                    (felled.contains(&doer.id), Deed::FellsTwo),
                ];
                deeds.extend(earned.into_iter().filter(|it| it.0).map(|it| (doer.id, it.1)));
                felled.push(doer.id);
            }
            _ => {}
        }
    }
    deeds
}
