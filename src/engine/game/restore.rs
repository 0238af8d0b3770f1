//! Restoring a snapshot.

use std::sync::Arc;

use bevy::prelude::World;

use crate::engine::character::status;
use crate::engine::clauses::install;
use crate::engine::dungeon::doors;
use crate::engine::events::Journal;
use crate::engine::ruleset::InForce;
use crate::engine::snapshot::Snapshot;
use crate::engine::state::rule_components::restore;
use crate::engine::state::{Id, WorldExt};

impl Snapshot {
    /// Restores the stored state, without rebuilding anything that is derived from it.
    pub fn unpack(&self, world: &mut World) {
        if !Arc::ptr_eq(&self.ruleset, &world.resource::<InForce>().0) {
            install(world, self.ruleset.clone());
        }
        if !Arc::ptr_eq(&self.dungeon.level, world.level())
            || !Arc::ptr_eq(&self.dungeon.layout, world.layout())
            || !Arc::ptr_eq(&self.dungeon.content, world.content())
        {
            world.game_state_mut().dungeon = self.dungeon.clone();
        }
        let mut entities = std::mem::take(&mut world.game_state_mut().roster.entities);
        let state = &*self.state;
        entities.drain(state.ids.min(entities.len())..).for_each(|entity| _ = world.despawn(entity));
        let missing = entities.len() as u32..state.ids as u32;
        entities.extend(missing.map(|id| world.spawn(Id(id)).id()));

        let game = world.game_state_mut();
        game.roster.entities = entities;
        game.roster.replace_all(state.creatures.iter().cloned());
        game.progress.clone_from(&state.progress);
        game.zones.clone_from(&state.zones);
        game.markers.clone_from(&state.markers);
        world.insert_resource(state.dm_maps.clone());
        world.insert_resource(state.drawings.clone());
        world.insert_resource(state.fog.clone());
        world.insert_resource(state.statistics.clone());
        world.insert_resource(state.dice.clone());
        world.insert_resource(state.seats.clone());
        world.insert_resource(state.dm_notes.clone());
        world.insert_resource(state.campaign.clone());
        world.insert_resource(state.counters.clone());
        crate::engine::clauses::watch_refills(world);
        restore(world, &state.builds);
        restore(world, &state.kept_injuries);
        restore(world, &state.readied);
        restore(world, &state.ready_states);
        restore(world, &state.rolled_ahead);
        restore(world, &state.items);
        restore(world, &state.item_states);
        restore(world, &state.on_floor);
        restore(world, &state.doors);
        restore(world, &state.traps);
        restore(world, &state.chests);
        state.of_rules.values().for_each(|copy| copy.restore(world));
        world.resource_mut::<Journal>().entries.truncate(self.journal);
    }

    /// Restores the stored state, and rebuilds the map and each creature's status.
    pub fn restore(&self, world: &mut World) {
        self.unpack(world);
        doors::rebuild_board(world);
        for id in self.state.creatures.iter().map(|it| it.id) {
            status::refresh(world, id);
        }
    }
}
