//! Who is looking, and what each viewer may know of creatures and events.

use bevy::prelude::World;

use crate::content::Side;
use crate::engine::events::Viewer;
use crate::engine::hooks::{Knowledge, MonsterKnowledge};
use crate::engine::query::explored;
use crate::engine::state::{Creature, WorldExt};

impl Viewer {
    /// Returns the heroes whose sight the viewer shares.
    pub fn eyes(self, world: &World) -> impl Iterator<Item = Creature<'_>> {
        world.side(Side::Party).filter(move |hero| !matches!(self, Viewer::Hero(id) if id != hero.id))
    }

    /// Whether the viewer sees a creature's token.
    pub fn sees(self, creature: Creature) -> bool {
        let world = creature.world;
        let is_known = creature.is_hero()
            || (creature.is_known_to(Side::Party) && !explored::is_withheld(world, creature.space.at));
        match self {
            Viewer::Dm => true,
            Viewer::BothSides => {
                is_known
                    || (creature.is_present()
                        && (!creature.is_hidden() || crate::engine::dungeon::ambush::is_lurking(creature)))
            }
            Viewer::Party => is_known,
            Viewer::Hero(_) => {
                is_known && (creature.is_hero() || self.eyes(world).any(|hero| hero.sees(creature)))
            }
        }
    }
}

/// Returns how much a viewer knows of a creature's stat block.
pub fn knowledge(about: Creature, viewer: Viewer) -> Knowledge {
    let depth = if about.is_hero() || !viewer.is_party() { Knowledge::Everything } else { Knowledge::Looks };
    about.consult(MonsterKnowledge { about: about.id, depth }).depth
}
