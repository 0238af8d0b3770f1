//! A move or an action that a creature takes as if it were its turn: a readied one, or a dragon's flight off.

use bevy::prelude::World;

use crate::engine::movement::{Destination, Walker, steps};
use crate::engine::questions::Prompt;
use crate::engine::questions::ask;
use crate::engine::state::{Creature, Id, TurnActions, TurnBudget, WorldExt};
use crate::grid::{Feet, Space, Square};

/// Lets a creature do something with a fresh turn, of whose movement `spent` is gone, and then gives it its own back.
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

/// A move that a creature is let make at once.
#[derive(Clone, Copy)]
pub enum FreeMove {
    /// Up to its speed.
    Speed,
    /// In level flight, up to half its flying speed.
    HalfFlight,
}

impl FreeMove {
    /// The movement that the creature has to do without.
    fn spent(self, who: Creature) -> Feet {
        match self {
            FreeMove::Speed => Feet::ZERO,
            FreeMove::HalfFlight => who.flying_speed() - who.flying_speed() / 2,
        }
    }

    /// The height that the move is flown at, if it is.
    fn height(self, who: Creature) -> Option<Feet> {
        let flies = matches!(self, FreeMove::HalfFlight)
            || (who.walking_speed() == Feet::ZERO && who.wings() > Feet::ZERO);
        flies.then_some(who.space.z)
    }

    /// Asks a creature's player where it goes, of the spaces that are `wanted`. There is no path if it stays.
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
        let squares: Vec<Square> = stops.iter().map(|it| it.space.at).collect();
        let picked = ask::ask_square(world, who, prompt, &squares, safest);
        stops.into_iter().find(|it| it.space.at == picked).map(|it| it.path).filter(|path| !path.is_empty())
    }

    /// Moves a creature along the path that [`ask`](FreeMove::ask) gave.
    pub fn go(self, world: &mut World, who: Id, path: &[Square]) {
        let (spent, height) = (self.spent(world.creature(who)), self.height(world.creature(who)));
        // The path was open a moment ago. If it no longer is, the creature stays.
        _ = interrupt(world, who, spent, |world| steps::travel(world, who, path, height));
    }
}
