//! Concentration on a spell, and the ways in which it ends.

use bevy::prelude::World;

use super::{summons, zones};
use crate::content::Tag;
use crate::engine::combat::conditions;
use crate::engine::events::{Note, WriteJournal};
use crate::engine::plans::{D20Test, Offer};
use crate::engine::state::{Creature, Id, WorldExt, zone};

/// The id of the action that ends concentration by choice.
pub const END: Tag = Tag::of("end-concentration");

/// Whether a creature is concentrating on something.
pub fn is_held(world: &World, who: Id) -> bool {
    let mut all = world.present().flat_map(Creature::active_conditions);
    all.any(|active| active.concentration && active.source == Some(who))
        || zone::all(world).iter().any(|zone| zone.is_held_by(who))
}

/// Ends whatever a creature is concentrating on.
pub fn end(world: &mut World, who: Id) {
    conditions::expire(world, |active| active.concentration && active.source == Some(who));
    zones::end_where(world, |zone| zone.is_held_by(who));
}

/// Ends a creature's concentration against its will, which turns its `unruly` summoned creatures hostile.
pub fn break_concentration(world: &mut World, who: Id) {
    summons::turn_summons_hostile(world, who);
    end(world, who);
}

/// Has a creature that has taken damage make a saving throw to keep its concentration.
pub fn save_after_damage(world: &mut World, who: Id, damage: i32) {
    if is_held(world, who) {
        let test = D20Test::concentration(world.creature(who)).against((damage / 2).max(10));
        if !test.roll(world).success {
            break_concentration(world, who);
        }
    }
}

/// Returns the offer to end concentration, if the creature has powers and is concentrating.
pub fn offer(who: Creature) -> Option<Offer> {
    let text = "Ends the spell that you are concentrating on. It takes no action.";
    (!who.sheet.powers.is_empty() && is_held(who.world, who.id))
        .then(|| Offer::new(END, "End spell", text, Ok(())))
}

/// Ends a creature's concentration by choice.
pub fn end_by_choice(world: &mut World, who: Id) {
    world.say(who, Note::StoppedConcentrating);
    end(world, who);
}
