//! What the DM may ask about the game's maps, and what is drawn and noted on them.

use serde::Serialize;

use super::DmClient;
use crate::content::{Goal, TileIndex};
use crate::engine::dm::maps;
use crate::engine::state::{Creature, Drawing, Drawings, Fog, Id, MapId, Stance, WorldExt};

/// One map of a DM's game.
#[derive(Clone, Debug, Serialize)]
pub struct MapView {
    pub id: MapId,
    pub name: String,
    pub has_the_party: bool,
    /// The map's goal in words, and whether the party plays for it.
    pub goal: (String, bool),
}

impl<'g> DmClient<'g> {
    /// Every map of the game, oldest first.
    pub fn maps(self) -> Vec<MapView> {
        let (world, all) = (self.client.world(), maps::of(self.client.world()));
        let levels = all.others.iter().map(|(id, it)| (*id, &it.level)).chain([(all.current, world.level())]);
        let mut views: Vec<_> = levels
            .map(|(id, level)| {
                let goal = match &level.goal {
                    _ if !level.quest.is_empty() => level.quest.clone(),
                    Goal::Clear => "Beat every monster.".into(),
                    Goal::Defeat(name) => format!("Beat {name}."),
                    Goal::Reach(square) => format!("Reach the square {square}."),
                    Goal::Fetch(item) => format!("Take the {item}."),
                };
                MapView {
                    id,
                    name: level.name.clone(),
                    has_the_party: id == all.current,
                    goal: (goal, all.goals.contains(&id)),
                }
            })
            .collect();
        views.sort_by_key(|it| it.id);
        views
    }

    /// The id that the next map will get.
    pub fn next_map(self) -> MapId {
        maps::of(self.client.world()).next_id()
    }

    pub fn drawing(self, id: Id) -> Option<&'g Drawing> {
        self.client.world().resource::<Drawings>().get(id)
    }

    /// The id of the latest drawing on this map.
    pub fn newest_drawing(self) -> Option<Id> {
        self.client.world().resource::<Drawings>().0.last().map(|it| it.0)
    }

    /// The rooms that are on the players' table.
    pub fn laid_rooms(self) -> Vec<TileIndex> {
        let fog = self.client.world().resource::<Fog>();
        (0..fog.laid.len()).map(TileIndex).filter(|&it| fog.is_laid(it)).collect()
    }

    /// The foes that are still up in a room or, with none, on the board.
    pub fn encounter(self, room: Option<TileIndex>) -> Vec<Id> {
        let world = self.client.world();
        let is_there = |it: &Creature| {
            room.map_or(it.is_present() || world.game_state().is_open_air(), |room| {
                world.layout().tile_at(it.space.at) == Some(room)
            })
        };
        world
            .creatures()
            .filter(|it| it.stance() == Stance::Foe && !it.is_down() && is_there(it))
            .map(|it| it.id)
            .collect()
    }

    /// The average level of the party's characters, and how many there are.
    pub fn party_strength(self) -> (u8, u8) {
        let levels: Vec<usize> = self
            .client
            .world()
            .present()
            .filter(|it| it.is_character())
            .map(|it| it.sheet.level.into())
            .collect();
        ((levels.iter().sum::<usize>() / levels.len().max(1)) as u8, levels.len().min(12) as u8)
    }
}
