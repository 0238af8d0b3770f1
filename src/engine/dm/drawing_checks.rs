//! What the DM may draw, and which effects may be improvised.

use bevy::prelude::World;

use super::creatures;
use crate::content::{DoorKind, Harm};
use crate::engine::commands::refusal::require;
use crate::engine::commands::{Refusal, Verdict};
use crate::engine::dungeon::doors;
use crate::engine::dungeon::drawings::is_sound;
use crate::engine::state::{Door, Drawing, Drawings, Figure, Id, KeptTemplate, OutcomeSet, WorldExt};
use crate::grid::{Fill, Thin};

/// The most drawings on one map.
const MOST_DRAWINGS: usize = 2000;

/// Checks a new drawing, or one that replaces the drawing with an id.
pub(super) fn check(world: &World, replaced: Option<Id>, Drawing { figure, is_secret }: &Drawing) -> Verdict {
    let (all, map) = (world.resource::<Drawings>(), world.map());
    require(replaced.is_some() || all.0.len() < MOST_DRAWINGS, Refusal::TooManyDrawings(MOST_DRAWINGS))?;
    require(is_sound(figure, world.layout()), Refusal::CannotDraw)?;
    // A door has a state of its own, so it is changed as any other door is.
    let is_redrawable = |id| {
        all.get(id)
            .is_some_and(|it| !matches!(it.figure, Figure::Door(_)) && !matches!(figure, Figure::Door(_)))
    };
    require(replaced.is_none_or(is_redrawable), Refusal::CannotDraw)?;
    match figure {
        Figure::Door(def) => {
            let ends = def.place().squares();
            let is_taken = world.with_component::<Door>().any(|it| {
                ends.iter().all(|end| it.1.def.place().squares().contains(end))
                    && it.1.def.to.is_some() == def.to.is_some()
            });
            require(
                !is_taken && !is_secret && (def.to.is_none() || ends.iter().all(|&it| map.is_open(it))),
                Refusal::CannotDraw,
            )?;
            let is_in_a_wall = def
                .to
                .map_or(map.cell(def.at).fill == Fill::Wall, |to| map.thin(def.at, to) == Some(Thin::Wall));
            require(def.kind != DoorKind::Secret || is_in_a_wall, Refusal::NeedsAWall)?;
            doors::can_shut(world, def.place())
        }
        Figure::Template(KeptTemplate { effect: Some(effect), .. }) => check_effect(world, effect),
        _ => Ok(()),
    }
}

/// Checks that an improvised effect names only what the game has, and no condition that only the game gives.
pub(super) fn check_effect(world: &World, effect: &Harm) -> Verdict {
    world.content().check_outcomes(&effect.outcomes).map_err(|_| Refusal::NoSuchRule)?;
    let is_settable = |id| world.content().conditions.get(id).is_some_and(|it| creatures::is_settable(it));
    require(OutcomeSet::of(effect, "", None).conditions().all(is_settable), Refusal::NotSettable)
}
