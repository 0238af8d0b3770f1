//! Moves and actions taken outside a creature's turn, such as a readied action or a dragon's flight after a
//! wing attack.

use bevy::prelude::World;

use crate::engine::movement::{Destination, Walker, steps};
use crate::engine::questions::{Prompt, SquareChoice, ask};
use crate::engine::state::{Creature, Id, TurnActions, TurnBudget, WorldExt};
use crate::grid::{Feet, Space, Square};

/// Runs `deed` with a fresh turn budget for a creature, less `spent` movement, and then restores its own
/// budget.
pub(super) fn interrupt<T>(world: &mut World, who: Id, spent: Feet, deed: impl FnOnce(&mut World) -> T) -> T {
    let before = world.creature(who).budget().clone();
    world.edit(who, |budget: &mut TurnBudget| {
        budget.refill_movement();
        (budget.is_interrupting, budget.moved, budget.turn, budget.run) =
            (true, spent, TurnActions::default(), None);
    });
    let result = deed(world);
    world.edit(who, |budget: &mut TurnBudget| {
        let TurnBudget { is_interrupting, moved, dashes, half_dashes, halted, odd_diagonals, turn, .. } =
            before;
        let kept = std::mem::take(budget);
        *budget = TurnBudget {
            is_interrupting,
            moved,
            dashes,
            half_dashes,
            halted,
            odd_diagonals,
            turn,
            run: None,
            ..kept
        };
    });
    result
}

/// A move that a creature may make immediately, outside its turn.
#[derive(Clone, Copy)]
pub enum FreeMove {
    /// A move of up to the creature's speed.
    Speed,
    /// Level flight of up to half the creature's flying speed.
    HalfFlight,
}

impl FreeMove {
    /// Returns the movement that counts as already spent, which limits the move.
    fn spent(self, who: Creature) -> Feet {
        match self {
            FreeMove::Speed => Feet::ZERO,
            FreeMove::HalfFlight => who.flying_speed() - who.flying_speed() / 2,
        }
    }

    /// Returns the height of the move, if the creature flies it.
    fn height(self, who: Creature) -> Option<Feet> {
        let flies = matches!(self, FreeMove::HalfFlight)
            || (who.walking_speed() == Feet::ZERO && who.wings() > Feet::ZERO);
        flies.then_some(who.space.z)
    }

    /// Asks a creature's player to pick a destination among the `wanted` spaces. Returns the path, or `None`
    /// if the creature stays.
    pub fn ask(
        self,
        world: &mut World,
        who: Id,
        prompt: Prompt,
        wanted: impl Fn(Space) -> bool,
    ) -> Option<Vec<Square>> {
        let stops = interrupt(world, who, self.spent(world.creature(who)), |world| {
            let mover = world.creature(who);
            let walker = Walker::new(mover, self.height(mover));
            walker
                .map(|it| {
                    it.stops(
                        it.left.min(mover.budget().left(mover.walking_speed().max(mover.flying_speed()))),
                    )
                })
                .unwrap_or_default()
        });
        let mover = world.creature(who);
        let stay = Destination { space: mover.space, cost: Feet::ZERO, provokes: 0, path: Vec::new() };
        let others = stops.into_iter().filter(|it| it.space.at != mover.space.at && wanted(it.space));
        let stops: Vec<Destination> = [stay].into_iter().chain(others).collect();
        let danger = |stop: &&Destination| {
            let is_in_a_zone =
                mover.game_state.zones().iter().any(|zone| zone.threatens(mover.side(), stop.space));
            let beside = mover
                .enemies()
                .filter(|it| it.is_known_to(mover.side()) && it.space.steps_to(stop.space) <= 1);
            (!wanted(stop.space), is_in_a_zone, stop.provokes, beside.count(), stop.cost)
        };
        let safest = stops.iter().min_by_key(danger)?.space.at;
        let choice = SquareChoice {
            squares: stops.iter().map(|it| it.space.at).collect(),
            suggested: safest,
            stay: Some(mover.space.at),
            provoking: stops.iter().filter(|it| it.provokes > 0).map(|it| it.space.at).collect(),
        };
        let picked = ask::ask_square(world, who, prompt, choice);
        stops.into_iter().find(|it| it.space.at == picked).map(|it| it.path).filter(|path| !path.is_empty())
    }

    /// Moves a creature along the path that [`ask`](FreeMove::ask) returned.
    pub fn go(self, world: &mut World, who: Id, path: &[Square]) {
        let (spent, height) = (self.spent(world.creature(who)), self.height(world.creature(who)));
        // If the path has become blocked since it was chosen, the creature stays where it is.
        _ = interrupt(world, who, spent, |world| steps::travel(world, who, path, height));
    }
}
