//! Tracks each hero's first sight of each monster, for the rules of fear and horror.

use std::marker::PhantomData;

use bevy::prelude::{Component, Resource, World};
use serde::{Deserialize, Serialize};

use crate::engine::state::{Creature, Id, WorldExt};

/// The monsters that a hero has faced. `S` is a rule's settings type, so that each rule has its own
/// component.
#[derive(Component, Clone, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct KindsSeen<S>(Vec<Id>, #[serde(skip)] PhantomData<S>);

/// Returns each hero who sees new monsters that it `dreads`, with the first of them, and records them all as
/// faced.
pub fn first_sights<S: Resource>(
    world: &mut World,
    dreads: impl Fn(Creature, Creature) -> bool,
) -> Vec<(Id, Id)> {
    let mut sights = Vec::new();
    for who in world.heroes() {
        let (hero, faced) =
            (world.creature(who), world.component::<KindsSeen<S>>(who).map_or(&[][..], |faced| &faced.0));
        let is_new = |monster: &Creature| {
            dreads(hero, *monster)
                && !monster.is_down()
                && !faced.contains(&monster.id)
                && hero.sees(*monster)
        };
        let new: Vec<Id> = hero.enemies().filter(is_new).map(|monster| monster.id).collect();
        if let Some(&first) = new.first() {
            world.insert_component(who, KindsSeen::<S>([faced, &new].concat(), PhantomData));
            sights.push((who, first));
        }
    }
    sights
}
