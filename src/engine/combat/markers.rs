//! Putting the DM's markers on creatures, and ending them.

use bevy::prelude::World;

use crate::content::same_name;
use crate::engine::events::{Label, Note, WriteJournal, journal};
use crate::engine::state::{Id, Marker, Seconds, WorldExt};

fn tell(world: &mut World, marker: &Marker, note: Note) {
    if marker.is_secret {
        journal::tell_dm(world, Some(marker.who), note)
    } else {
        world.say(marker.who, note)
    }
}

/// Puts a marker on a creature, in place of one with the same name. Its time runs out on the turn that it began on.
pub fn add(world: &mut World, who: Id, name: &str, lasts: Option<Seconds>, is_secret: bool) {
    let until = lasts.map(|it| (world.progress().clock.plus(it), world.fight().map(|fight| fight.current)));
    let marker = Marker { who, name: name.into(), is_secret, until };
    tell(world, &marker, Note::Marked { name: Label::new(name) });
    let markers = &mut world.game_state_mut().markers;
    markers.retain(|it| it.who != who || !same_name(&it.name, name));
    markers.push(marker);
}

/// Ends each marker that `ends` picks.
pub fn remove_where(world: &mut World, ends: impl Fn(&Marker) -> bool) {
    if world.game_state().markers.iter().any(&ends) {
        let ended: Vec<Marker> = world.game_state_mut().markers.extract_if(.., |it| ends(it)).collect();
        for marker in ended {
            let is_here = world.creatures().any(|it| it.id == marker.who);
            is_here.then(|| tell(world, &marker, Note::MarkerEnded { name: Label::new(&marker.name) }));
        }
    }
}

/// Ends the markers whose time and turn are due.
pub fn expire(world: &mut World, is_due: impl Fn(Seconds, Option<Id>) -> bool) {
    remove_where(world, |it| it.until.is_some_and(|(end, turn)| is_due(end, turn)));
}
