//! Taking heroes along a route that plain walking cannot follow: over gaps, up ledges and through shut doors.

use super::route::{self, Hop, RouteMap};
use crate::engine::commands::{Command, Interaction, Refusal};
use crate::engine::dice::Chance;
use crate::engine::dungeon::{interactions, traps};
use crate::engine::game::dispatch::check;
use crate::engine::movement::{Destination, Walker, falling, jump};
use crate::engine::plans::{BoardMark, JumpPlan, Preview};
use crate::engine::state::conditions::{HANGING, PRONE};
use crate::engine::state::{Creature, Id};
use crate::grid::{Feet, Field, Space, Square};

/// The furthest that a hero looks for a square to stop on.
const FURTHEST_STOP: Feet = Feet(60);
/// The route cost from the goal, for each hero in the party, within which a follower has arrived.
const ROOM_EACH: u32 = 5;

/// The routes of some heroes to one square. The first hero leads.
pub struct Crossing<'w> {
    heroes: Vec<Creature<'w>>,
    chart: RouteMap<'w>,
    field: Field,
}

impl<'w> Crossing<'w> {
    /// Returns the routes, if the leader has one. A hero that has none stays behind.
    pub fn new(mut heroes: Vec<Creature<'w>>, goal: Square) -> Option<Crossing<'w>> {
        let chart = RouteMap::new(*heroes.first()?);
        let field = chart.field(&[goal], &Vec::from_iter(heroes.iter().map(|it| it.space.at)));
        field.at(heroes[0].space.at)?;
        heroes.retain(|it| field.at(it.space.at).is_some() && it.speed() > Feet::ZERO);
        (!heroes.is_empty()).then_some(Crossing { heroes, chart, field })
    }

    /// Returns each hop of a hero's route that is not a plain step, with the squares that it leaves and reaches.
    fn obstacles(&self, hero: Creature) -> impl Iterator<Item = (Square, Hop, Square)> {
        self.chart.way(&self.field, hero.space.at).filter(|it| it.1 != Hop::Step)
    }

    /// Whether any of the heroes has a gap, a ledge or a door in its way.
    pub fn is_needed(&self) -> bool {
        self.heroes.iter().any(|&it| it.has(&HANGING) || self.obstacles(it).next().is_some())
    }

    /// Returns the first door on the leader's route that cannot simply be opened.
    pub fn barred_door(&self) -> Option<Id> {
        let leader = self.heroes[0];
        let mut doors =
            self.obstacles(leader).filter_map(|it| if let Hop::Door(id) = it.1 { Some(id) } else { None });
        doors.find(|&door| {
            matches!(
                interactions::attempt(leader, door, Interaction::Open),
                Err(Refusal::Locked | Refusal::Stuck)
            )
        })
    }

    /// Returns how far a square is from where a hero should end up. It is 0 once the hero has arrived.
    fn still_to_go(&self, hero: Creature, at: Square) -> Option<u32> {
        let room = if hero.id == self.heroes[0].id { 0 } else { ROOM_EACH * self.heroes.len() as u32 };
        Some(self.field.at(at)?.saturating_sub(room))
    }

    pub fn is_over(&self) -> bool {
        !self.is_needed() && self.heroes.iter().all(|&it| self.still_to_go(it, it.space.at) == Some(0))
    }

    /// Returns a walk towards the goal, for a hero with nothing more in its way. It keeps off the squares where others have yet to land.
    fn walk_on(&self, hero: Creature) -> Option<Command> {
        let landings: Vec<Square> =
            self.heroes.iter().flat_map(|&it| self.obstacles(it)).map(|it| it.2).collect();
        let walker = Walker::new(hero, None).ok()?;
        let stops = walker.stops(walker.left.min(FURTHEST_STOP));
        let rank = |stop: &Destination| {
            let at = stop.space.at;
            let is_clear = self.chart.way(&self.field, at).all(|it| it.1 == Hop::Step);
            Some((landings.contains(&at), self.still_to_go(hero, at).filter(|_| is_clear)?, stop.cost))
        };
        route::go(&walker, stops.iter().filter_map(|stop| Some((rank(stop)?, stop))).min_by_key(|it| it.0)?.1)
    }

    /// Returns the next commands of the foremost hero that can do anything more this turn.
    pub fn next(&self) -> Option<Vec<Command>> {
        let mut file = self.heroes.clone();
        file.sort_by_key(|it| self.field.at(it.space.at));
        file.into_iter().find_map(|hero| {
            let (by, obstacle) = (hero.id, self.obstacles(hero).next());
            let allowed = |plan: &Vec<Command>| plan.first().is_some_and(|it| check(hero.world, it).is_ok());
            // A Dash costs a hero nothing else here, and lets the whole party take its run-ups in one turn.
            let wants_dash = hero.game_state.options().metered_exploring
                && matches!(obstacle, Some((_, Hop::Jump(_) | Hop::Climb, _)));
            let dash = wants_dash.then(|| vec![Command::Dash { by }]).filter(allowed);
            dash.or_else(|| {
                let is_free = obstacle.is_none() && !hero.has(&PRONE) && !hero.has(&HANGING);
                let plan = if is_free {
                    self.walk_on(hero).into_iter().collect()
                } else {
                    self.chart.advance(hero, &self.field, |_| true)
                };
                Some(plan).filter(allowed)
            })
        })
    }

    /// Returns about how many Exploration Turns would end on the way.
    fn turns(&self) -> i32 {
        let turns = |hero: &Creature| {
            let dashes =
                1 + i32::from(self.obstacles(*hero).any(|it| matches!(it.1, Hop::Jump(_) | Hop::Climb)));
            let steps: i32 = self.chart.way(&self.field, hero.space.at).map(|it| it.0.steps_to(it.2)).sum();
            let beyond = Feet::SQUARE * steps - hero.movement_left() - hero.speed() * (dashes - 1);
            (beyond.0.max(0) as u32).div_ceil(hero.speed().0.max(1) as u32) as i32
        };
        self.heroes
            .iter()
            .filter(|it| it.game_state.options().metered_exploring)
            .map(turns)
            .max()
            .unwrap_or(0)
    }

    /// Adds each hero's odds on the jumps and the length of its climbs.
    fn add_risks(&self, hero: Creature, preview: &mut Preview) {
        let (map, name) = (hero.game_state.map(), hero.name());
        for (edge, hop, beyond) in self.obstacles(hero) {
            let [from, to] = [edge, beyond].map(|at| Space::cube(at, map.cell(at).floor));
            match hop {
                Hop::Jump(_) if hero.wings() > Feet::ZERO => {
                    preview.lines.push(format!("{name} flies across"))
                }
                Hop::Jump(way) => {
                    let (gap, back) = (edge.steps_to(beyond) - 1, [1, 2].map(|it| edge.along(way, -it)));
                    let run_up = back.iter().all(|&it| map.is_open(it) && !map.cell(it).is_pit());
                    let odds = jump::odds(
                        hero,
                        JumpPlan { who: hero.id, from, to, way, gap, run_up, cost: Feet::ZERO },
                    );
                    let fall = falling::fall_dice(from.z - map.cell(edge.along(way, 1)).floor);
                    match (odds.verdict, odds.across) {
                        (Err(_), _) => {
                            preview.warnings.push(format!("{name} cannot jump that far, and climbs"))
                        }
                        (Ok(()), Chance::CERTAIN) => {
                            preview.lines.push(format!("{name} is sure to clear the gap"))
                        }
                        (Ok(()), chance) => preview
                            .warnings
                            .push(format!("{name}: {chance} to clear the gap, over a fall of {fall}")),
                    }
                }
                Hop::Climb if hero.id == self.heroes[0].id => {
                    preview.lines.push(format!("A climb of {}", (to.z - from.z).abs()))
                }
                Hop::Door(_) if hero.id == self.heroes[0].id => {
                    preview.lines.push("Opens a door on the way".into())
                }
                Hop::Step | Hop::Climb | Hop::Door(_) => {}
            }
        }
    }

    /// Returns the leader's route, and what the heroes risk on it.
    pub fn preview(&self) -> Preview {
        let (leader, mut preview) = (self.heroes[0], Preview::default());
        let space = |at: Square| leader.space.moved_to(at);
        let way: Vec<_> = self.chart.way(&self.field, leader.space.at).collect();
        preview.headline = if self.heroes.len() > 1 {
            "The party goes there".into()
        } else {
            format!("{} goes there alone", leader.name())
        };
        preview.marks.push(BoardMark::Path(
            [leader.space].into_iter().chain(way.iter().map(|it| space(it.2))).collect(),
            way.len(),
        ));
        preview.marks.extend(
            way.iter()
                .filter(|it| matches!(it.1, Hop::Jump(_)))
                .map(|it| BoardMark::Arc(space(it.0), space(it.2))),
        );
        self.heroes.iter().for_each(|&hero| self.add_risks(hero, &mut preview));
        let traps = traps::known_traps(leader.world, leader.side());
        preview
            .warnings
            .extend(way.iter().any(|it| traps.contains(&it.2)).then(|| "This treads on a trap".into()));
        match self.turns() {
            0 => {}
            1 => preview.warnings.push("Ends this Exploration Turn on the way".into()),
            turns => preview.warnings.push(format!("Ends about {turns} Exploration Turns on the way")),
        }
        preview
    }
}
