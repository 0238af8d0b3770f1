//! Traps and the event table, at a strength that suits the party.

use super::plan::Mark;
use super::room_graph::RoomGraph;
use super::theme::EventEffect;
use super::{DungeonRng, Recipe, Theme, encounters, treasure};
use crate::content::{
    Ability, Content, DamageKind, Dice, Duration, EventAction, EventDef, Harm, Level, Outcome, TrapDef,
};

fn harm(save: Ability, kind: DamageKind, recipe: &Recipe) -> Harm {
    let level = recipe.level();
    let dice = if level == 1 { Dice::new(1, 4) } else { Dice::new((level / 2).into(), 6) };
    Harm {
        save: Some((save, 11 + level / 3)),
        outcomes: vec![Outcome::Damage(dice, kind)],
        ..Harm::default()
    }
}

/// Adds the traps and the event table to a level.
pub fn lay(
    level: &mut Level,
    room_graph: &RoomGraph,
    theme: &Theme,
    recipe: &Recipe,
    content: &Content,
    lot: &mut DungeonRng,
) {
    let in_rooms = room_graph.rooms.iter().skip(1).flat_map(|room| room.marked(Mark::Trap));
    let in_corridors =
        room_graph.links.iter().filter(|it| it.path.len() > 5).map(|it| it.path[it.path.len() / 2 + 1]);
    let places = lot.shuffled(in_rooms.chain(in_corridors)).into_iter().take(1 + room_graph.rooms.len() / 4);
    for (at, snare) in places.zip(lot.shuffled(&theme.traps).into_iter().cycle()) {
        let mut harm = harm(snare.save, snare.kind, recipe);
        harm.outcomes.extend(snare.condition.clone().map(|it| Outcome::Apply(it, Duration::Minutes(1))));
        level.traps.push(TrapDef { name: snare.name.clone(), at, dc: 11 + recipe.level() / 3, harm });
    }
    for omen in &theme.events {
        let then = omen.brings.and_then(|brings| match brings {
            EventEffect::Wanderers => encounters::wanderers(theme, recipe, content, lot),
            EventEffect::Hazard(save, kind) => Some(EventAction::OneHero(harm(save, kind, recipe))),
            EventEffect::Respite => {
                let outcomes = vec![Outcome::Heal(Dice::new(recipe.level().div_ceil(2).into(), 4))];
                Some(EventAction::EveryHero(Harm { outcomes, ..Harm::default() }))
            }
            EventEffect::Potion => Some(EventAction::Find(treasure::potion(recipe))),
        });
        level.events.push(EventDef {
            on: omen.on,
            text: omen.text.clone(),
            then: then.into_iter().collect(),
        });
    }
}
