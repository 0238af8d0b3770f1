//! Limits chains of effects that trigger other effects, as a content pack can define an endless loop of them.

use bevy::prelude::World;

use crate::engine::events::{Label, Note, WriteJournal, journal};
use crate::engine::state::{EffectChain, WorldExt};

/// The deepest that triggered effects can nest.
const DEEPEST: u8 = 24;

/// The most effects in one chain, counting every branch.
const LONGEST: u16 = 10_000;

/// Says once in the DM's log that a chain was stopped, with the names of any clauses that are in it.
pub fn cut(world: &mut World) {
    let (chain, mut names) = (&mut world.game_state_mut().chain, Vec::<Label>::new());
    chain.clauses.iter().map(Label::from).for_each(|it| names.extend((!names.contains(&it)).then_some(it)));
    if !std::mem::replace(&mut chain.is_cut, true) {
        let note = if names.is_empty() { Note::ChainCut } else { Note::ClausesCut { names } };
        // The chain may be a hidden monster's, which the players must not learn of.
        journal::in_secret(world, |world| world.narrate(note));
    }
}

/// Runs an effect, unless its chain has reached a limit.
pub fn link<R: Default>(world: &mut World, effect: impl FnOnce(&mut World) -> R) -> R {
    let chain = &mut world.game_state_mut().chain;
    if chain.depth == 0 {
        *chain = EffectChain::default();
    }
    if chain.depth == DEEPEST || chain.links == LONGEST {
        cut(world);
        return R::default();
    }
    (chain.depth, chain.links) = (chain.depth + 1, chain.links + 1);
    let result = effect(world);
    world.game_state_mut().chain.depth -= 1;
    result
}

#[cfg(test)]
mod tests {
    use bevy::prelude::World;

    use super::link;

    fn spread(world: &mut World, branches: u8) -> u32 {
        link(world, |world| 1 + (0..branches).map(|_| spread(world, branches)).sum::<u32>())
    }

    #[test]
    fn a_ring_stops_at_24_deep_and_a_thicket_at_10000_and_the_log_says_so_once_for_each() {
        let mut game = crate::tests::secrets::duel();
        let entries = game.journal().len();
        assert_eq!([spread(&mut game.world, 1), spread(&mut game.world, 2)], [24, 10_000]);
        assert_eq!(game.journal().len(), entries + 2);
    }
}
