//! Traps and the event table, at a strength that suits the party.

use super::plan::Mark;
use super::room_graph::RoomGraph;
use super::theme::EventEffect;
use super::{DungeonRng, Recipe, Theme, encounters, treasure};
use crate::content::{
    Ability, CheckOrSave, Content, DamageKind, Dice, Duration, EventAction, EventDef, EventOption, Harm,
    Level, Outcome, TrapDef,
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

/// Returns what an event does. `text` is what the players have been told of it.
fn actions(
    effect: &EventEffect,
    text: &str,
    theme: &Theme,
    recipe: &Recipe,
    content: &Content,
    lot: &mut DungeonRng,
) -> Vec<EventAction> {
    let plain = |outcome| Harm { outcomes: vec![outcome], ..Harm::default() };
    let dc = 11 + recipe.level() / 3;
    vec![match effect {
        EventEffect::Wanderers => {
            return encounters::wanderers(theme, recipe, content, lot).into_iter().collect();
        }
        &EventEffect::Hazard(save, kind) => EventAction::OneHero(harm(save, kind, recipe)),
        EventEffect::Respite => {
            EventAction::EveryHero(plain(Outcome::Heal(Dice::new(recipe.level().div_ceil(2).into(), 4))))
        }
        EventEffect::Potion => EventAction::Find(treasure::potion(recipe)),
        EventEffect::Prize => EventAction::Find(treasure::rewards(recipe, lot)[0].clone()),
        EventEffect::Supplies => EventAction::Find(treasure::rewards(recipe, lot)[1].clone()),
        EventEffect::Bane(save, id) => EventAction::OneHero(Harm {
            save: Some((*save, dc)),
            ..plain(Outcome::Apply(id.clone(), Duration::Rest))
        }),
        EventEffect::Boon(id) => EventAction::EveryHero(plain(Outcome::Apply(id.clone(), Duration::Rest))),
        EventEffect::Gamble(name, skill, success, failure) => {
            let [then, otherwise] = [success, failure].map(|it| {
                [vec![EventAction::Say(it.0.clone())], actions(&it.1, &it.0, theme, recipe, content, lot)]
                    .concat()
            });
            let roll = Some((CheckOrSave::Skill(*skill), dc + 2));
            let attempt = EventOption { name: name.clone(), roll, then, otherwise, requirements: Vec::new() };
            EventAction::Choice(
                text.into(),
                vec![attempt, EventOption { name: "Leave it".into(), ..EventOption::default() }],
            )
        }
    }]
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
    level.events = events(theme, recipe, content, lot);
}

/// Returns a theme's event table, for a party.
pub fn events(theme: &Theme, recipe: &Recipe, content: &Content, lot: &mut DungeonRng) -> Vec<EventDef> {
    let each = theme.events.iter().map(|it| EventDef {
        on: it.on,
        text: it.text.clone(),
        then: actions(&it.brings, &it.text, theme, recipe, content, lot),
    });
    each.collect()
}
