//! Every entity by its id, and a copy of what is asked most often about each creature.
//!
//! A fight asks tens of thousands of times who is where, and an array answers that many times as fast as
//! a lookup of each component. [`Parts`] keeps the copies true, as it makes every change to a component.

use std::any::Any;
use std::sync::Arc;

use bevy::prelude::{Entity, EntityRef};

use super::budget::TurnBudget;
use super::conditions::{ActiveCondition, Conditions, Until};
use super::creature_parts::{Health, Identity, Offstage, Position, Removed, Sighting, StatBlock, Summoned};
use super::id::Id;
use super::occupancy::Occupancy;
use super::status::Status;
use super::world_ext::WorldExt;
use crate::content::{ConditionId, CreatureDef, Side};
use crate::grid::{Feet, Space};

/// A creature at a glance.
pub struct CreatureState {
    pub id: Id,
    pub entity: Entity,
    pub side: Side,
    pub sheet: Arc<CreatureDef>,
    pub space: Space,
    pub health: Health,
    pub trace: Sighting,
    pub budget: TurnBudget,
    pub given: Vec<ActiveCondition>,
    pub summoner: Option<Id>,
    pub is_offstage: bool,
    /// The DM has taken it out of the game.
    pub is_gone: bool,
    /// This is kept nowhere else, since it is worked out from the rest.
    pub status: Status,
}

impl CreatureState {
    fn is_present(&self) -> bool {
        !self.is_gone && !self.is_offstage && !self.status.is_dead
    }

    /// The glance of an entity that has all the parts of a creature.
    pub fn of(id: Id, entity: EntityRef) -> Option<CreatureState> {
        Some(CreatureState {
            id,
            entity: entity.id(),
            sheet: entity.get::<StatBlock>()?.0.clone(),
            side: entity.get::<Identity>()?.side,
            space: entity.get::<Position>()?.0,
            health: *entity.get()?,
            trace: *entity.get()?,
            budget: entity.get::<TurnBudget>()?.clone(),
            given: entity.get::<Conditions>()?.0.clone(),
            summoner: entity.get::<Summoned>().map(|it| it.0),
            is_offstage: entity.contains::<Offstage>(),
            is_gone: entity.contains::<Removed>(),
            status: Status::default(),
        })
    }
}

/// A new value of a component that a [`CreatureState`] copies, and that is changed in place.
pub enum Change {
    Sheet(Arc<CreatureDef>),
    Body(Space),
    Health(Health),
    Trace(Sighting),
    Budget(TurnBudget),
    Conditions(Vec<ActiveCondition>),
}

impl Change {
    /// The type is known where this is inlined, and so the search costs nothing.
    #[inline(always)]
    pub fn of(part: &dyn Any) -> Option<Change> {
        (part.downcast_ref().map(|StatBlock(def)| Change::Sheet(def.clone())))
            .or_else(|| part.downcast_ref().map(|&Position(space)| Change::Body(space)))
            .or_else(|| part.downcast_ref().copied().map(Change::Health))
            .or_else(|| part.downcast_ref().copied().map(Change::Trace))
            .or_else(|| part.downcast_ref().cloned().map(Change::Budget))
            .or_else(|| part.downcast_ref().map(|Conditions(list)| Change::Conditions(list.clone())))
    }
}

/// What is true of at least one living creature. Most of the engine's sweeps have nothing to do without it.
#[derive(Default)]
pub struct Census {
    pub conditions: Vec<ConditionId>,
    pub rides: bool,
    pub radiates: bool,
    /// Somebody has a condition of a zone's or an aura's.
    pub is_inside: bool,
    pub is_injured: bool,
    /// The longest reach of any.
    pub reach: Feet,
    pub is_offstage: bool,
    /// Of the dead too.
    pub is_summoned: bool,
}

/// What has changed since everybody last looked around, of all that sight depends on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SightChange {
    Nothing,
    /// Creatures of one side have moved, and none of them shines.
    Moves(Side),
    #[default]
    Anything,
}

/// Walking this, and no query, keeps the order of the ids.
#[derive(Default)]
pub struct Roster {
    pub entities: Vec<Entity>,
    /// For each id, its place among the `glances`.
    places: Vec<Option<u32>>,
    pub glances: Vec<CreatureState>,
    /// The places of the living creatures on the board: all, the party's and the foes'.
    present: [Vec<u32>; 3],
    pub census: Census,
    pub stir: SightChange,
    pub throng: Occupancy,
}

impl Roster {
    fn place(&self, id: Id) -> Option<usize> {
        self.places.get(id.0 as usize).copied().flatten().map(|place| place as usize)
    }

    #[inline]
    pub fn glance(&self, id: Id) -> Option<&CreatureState> {
        self.glances.get(self.place(id)?)
    }

    fn glance_mut(&mut self, id: Id) -> Option<&mut CreatureState> {
        self.place(id).and_then(|place| self.glances.get_mut(place))
    }

    /// The living creatures on the board, of one side or of both.
    pub fn present(&self, side: Option<Side>) -> impl Iterator<Item = &CreatureState> + Clone {
        self.present[side.map_or(0, |side| 1 + side as usize)]
            .iter()
            .map(|&place| &self.glances[place as usize])
    }

    #[inline(always)]
    pub fn note(&mut self, id: Id, change: Change) {
        let Some(glance) = self.place(id).and_then(|it| self.glances.get_mut(it)) else { return };
        let stir = match &change {
            Change::Body(_) if glance.status.glow == Feet::ZERO => SightChange::Moves(glance.side),
            Change::Health(new) if (new.hp == 0) == (glance.health.hp == 0) => SightChange::Nothing,
            Change::Trace(new) if new.hidden == glance.trace.hidden => SightChange::Nothing,
            Change::Budget(_) | Change::Conditions(_) => SightChange::Nothing,
            _ => SightChange::Anything,
        };
        match change {
            Change::Sheet(sheet) => glance.sheet = sheet,
            Change::Body(space) => {
                let before = std::mem::replace(&mut glance.space, space);
                if glance.is_present() {
                    self.throng.count(before.footprint(), -1);
                    self.throng.count(space.footprint(), 1);
                }
            }
            Change::Health(health) => glance.health = health,
            Change::Trace(trace) => glance.trace = trace,
            Change::Budget(budget) => glance.budget = budget,
            Change::Conditions(given) => glance.given = given,
        }
        if stir != SightChange::Nothing && stir != self.stir {
            self.stir = if self.stir == SightChange::Nothing { stir } else { SightChange::Anything };
        }
    }

    pub fn set_status(&mut self, id: Id, status: Status) {
        self.stir = SightChange::Anything;
        let Some(glance) = self.glance_mut(id) else { return };
        let before = std::mem::replace(&mut glance.status, status);
        let now = &glance.status;
        if (&before.conditions, before.mount, before.reach, before.radiates)
            != (&now.conditions, now.mount, now.reach, now.radiates)
        {
            self.count();
        }
    }

    /// Takes in a new glance at a creature, which keeps its status.
    pub fn enter(&mut self, glance: CreatureState) {
        self.stir = SightChange::Anything;
        let standing = |it: &CreatureState| (it.is_offstage, it.is_gone, it.summoner, it.space, it.side);
        if let Some(own) = self.glance_mut(glance.id) {
            let before = standing(own);
            *own = CreatureState { status: std::mem::take(&mut own.status), ..glance };
            if standing(own) == before {
                return;
            }
        } else {
            self.list(glance);
        }
        self.count();
    }

    /// Starts again, with these creatures in the order of their ids.
    pub fn fill(&mut self, glances: Vec<CreatureState>) {
        self.places.clear();
        self.stir = SightChange::Anything;
        self.glances.clear();
        glances.into_iter().for_each(|glance| self.list(glance));
        self.count();
    }

    pub fn list(&mut self, glance: CreatureState) {
        self.places.resize(glance.id.0 as usize, None);
        self.places.push(Some(self.glances.len() as u32));
        self.glances.push(glance);
    }

    fn count(&mut self) {
        let Roster { glances, present, census, throng, .. } = self;
        *throng = Occupancy::default();
        present.iter_mut().for_each(Vec::clear);
        census.conditions.clear();
        (census.rides, census.is_injured, census.is_offstage, census.reach) =
            (false, false, false, Feet::ZERO);
        census.radiates = glances.iter().any(|it| it.status.radiates);
        census.is_inside = glances.iter().flat_map(|it| &it.given).any(|it| it.until == Until::Outside);
        census.is_summoned = glances.iter().any(|it| it.summoner.is_some() && !it.is_gone);
        for (place, it) in (0..).zip(&*glances).filter(|(_, it)| !it.is_gone && !it.status.is_dead) {
            if !it.is_offstage {
                present[0].push(place);
                throng.count(it.space.footprint(), 1);
                present[1 + it.side as usize].push(place);
            }
            census.rides |= it.status.mount.is_some();
            census.is_injured |= it.status.is_injured;
            census.is_offstage |= it.is_offstage;
            census.reach = census.reach.max(it.status.reach);
            for condition in &it.status.conditions {
                if !census.conditions.contains(condition) {
                    census.conditions.push(condition.clone());
                }
            }
        }
    }
}
