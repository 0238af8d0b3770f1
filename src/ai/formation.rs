//! Where each hero stands when the party forms up at a threshold.

use super::{fight, route};
use crate::engine::commands::Command;
use crate::engine::dungeon::encounters;
use crate::engine::state::{Creature, WorldExt};
use crate::grid::{Space, Terrain};

/// The distance from the nearest monster, in squares, that a hero who fights in melee wants.
const FRONT_RANK: i32 = 3;
/// The same for a hero who shoots or casts.
const BACK_RANK: i32 = 5;

/// Returns a hero's walk to a place in the room that is clear of the doorway, and not beside what is stirring.
pub fn take_position(hero: Creature) -> Option<Command> {
    let (world, map) = (hero.world, hero.game_state.map());
    let stirring: Vec<Space> = encounters::stirring(world).map(|it| it.space).collect();
    let wanted = if fight::keeps_its_distance(hero) { BACK_RANK } else { FRONT_RANK };
    let score = |space: Space| {
        let Some(nearest) = stirring.iter().min_by_key(|it| space.steps_to(**it)) else { return 0 };
        let distance = space.steps_to(*nearest);
        let is_doorway = space.at.neighbours().iter().filter(|&&it| map.is_open(it)).count() < 3
            || world.layout().tile_at(space.at).is_none();
        let flaws = [
            (distance <= 1, 20),
            (is_doorway, 6),
            (!map.has_line(space.at, nearest.at), 4),
            (world.layout().tile_at(space.at) != world.layout().tile_at(nearest.at), 5),
            (map.cell(space.at).terrain != Terrain::Plain, 1),
        ];
        -(distance - wanted).abs() - flaws.iter().filter(|it| it.0).map(|it| it.1).sum::<i32>()
    };
    route::walk_to_best(hero, score)
}
