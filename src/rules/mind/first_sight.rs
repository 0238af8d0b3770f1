//! What the rules of fear and of horror share: a hero faces each monster for the first time only once.

use std::marker::PhantomData;

use bevy::prelude::{Component, Resource, World};
use serde::{Deserialize, Serialize};

use crate::engine::state::{Creature, Id, WorldExt};

/// The monsters that a hero has faced, under the rule whose settings are an `S`.
#[derive(Component, Clone, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Faced<S>(Vec<Id>, #[serde(skip)] PhantomData<S>);

/// Each hero who sees new monsters that it `dreads`, with the first of them. All count as faced from now on.
pub fn first_sights<S: Resource>(
    world: &mut World,
    dreads: impl Fn(Creature, Creature) -> bool,
) -> Vec<(Id, Id)> {
    let mut sights = Vec::new();
    for who in world.heroes() {
        let (hero, faced) =
            (world.creature(who), world.component::<Faced<S>>(who).map_or(&[][..], |faced| &faced.0));
        let is_new = |monster: &Creature| {
            dreads(hero, *monster)
                && !monster.is_down()
                && !faced.contains(&monster.id)
                && hero.sees(*monster)
        };
        let new: Vec<Id> = hero.enemies().filter(is_new).map(|monster| monster.id).collect();
        if let Some(&first) = new.first() {
            world.insert_component(who, Faced::<S>([faced, &new].concat(), PhantomData));
            sights.push((who, first));
        }
    }
    sights
}
