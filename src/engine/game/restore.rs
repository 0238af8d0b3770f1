//! Putting a snapshot back.

use std::sync::Arc;

use bevy::prelude::World;

use crate::engine::character::status;
use crate::engine::dungeon::doors;
use crate::engine::events::Journal;
use crate::engine::ruleset::InForce;
use crate::engine::ruleset::builder::install;
use crate::engine::snapshot::Snapshot;
use crate::engine::state::{Column, CreatureState, Id, OfScene, StatBlock, WorldExt};

impl Snapshot {
    /// Puts the kept state back, and nothing that is worked out from it.
    pub fn unpack(&self, world: &mut World) {
        if !Arc::ptr_eq(&self.ruleset, &world.resource::<InForce>().0) {
            install(world, self.ruleset.clone());
        }
        if !Arc::ptr_eq(&self.dungeon.level, world.level()) {
            world.scene_mut().dungeon = self.dungeon.clone();
        }
        let mut entities = std::mem::take(&mut world.scene_mut().roster.entities);
        entities.drain(self.things.min(entities.len())..).for_each(|entity| _ = world.despawn(entity));
        let missing = entities.len() as u32..self.things as u32;
        entities.extend(missing.map(|id| world.spawn(Id(id)).id()));
        world.scene_mut().roster.entities = entities;
        self.columns.values().for_each(|column| column.restore(world));
        let entities = (0..).map(Id).zip(&world.scene().roster.entities);
        let glances =
            entities.filter_map(|(id, &entity)| CreatureState::of(id, world.entity(entity))).collect();
        world.scene_mut().roster.fill(glances);
        world.resource_mut::<Journal>().entries.truncate(self.journal);
    }

    pub fn restore(&self, world: &mut World) {
        self.unpack(world);
        doors::rebuild_board(world);
        for id in world.all::<StatBlock>().map(|(id, _)| id).collect::<Vec<_>>() {
            status::refresh(world, id);
        }
    }
}
