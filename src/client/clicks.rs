//! What a click on the board would do.

use std::collections::BTreeSet;

use super::{ClickPlan, Client, Pointing, Selection, Tool};
use crate::ai::{March, clicks};
use crate::content::{Targets, ZoneMaterial};
use crate::engine::commands::{Command, Refusal, Target};
use crate::engine::magic::powers::price;
use crate::engine::movement::{Walker, planning};
use crate::engine::state::{Creature, Id, WorldExt};
use crate::grid::{Feet, Square};

/// More movement than this is not worth outlining.
const FURTHEST_OUTLINED: Feet = Feet(120);

impl Client<'_> {
    /// The commands that a click would give the chosen creature, with their preview.
    pub fn click(self, selection: &Selection, at: Pointing) -> Result<ClickPlan, Refusal> {
        let who = self.chosen_creature(selection).ok_or(Refusal::NoSuchCreature)?;
        clicks::plan_click(who, &selection.tool, &selection.declared, at, selection.party_follows)
    }

    /// The one command that a refused click stands for, which a DM could overrule.
    pub fn refused_click(self, selection: &Selection, at: Pointing) -> Option<Command> {
        clicks::bare(self.chosen_creature(selection)?, &selection.tool, &selection.declared, at)
    }

    /// The creature that a click would choose, in place of acting on it.
    pub fn click_chooses(self, selection: &Selection, at: Pointing) -> Option<Id> {
        let other =
            self.played(at.creature?).filter(|_| selection.tool == Tool::Hand && at.thing.is_none())?;
        self.chosen_creature(selection).is_none_or(|who| who.side() == other.side()).then_some(other.id)
    }

    /// Whether a plan's power has room for more targets than the plan names.
    pub fn wants_more_targets(self, selection: &Selection, plan: &ClickPlan) -> bool {
        let (Tool::Power { id, slot, picked, .. }, Some(who)) =
            (&selection.tool, self.chosen_creature(selection))
        else {
            return false;
        };
        matches!(plan.commands.last(), Some(Command::Use { target: Target::Creatures(_), .. }))
            && picked.len() + 1 < price::price(who, id, *slot).map_or(0, |it| it.count_for(who)).into()
    }

    /// Whether the action being aimed is meant for a wall, as Passwall is.
    pub fn aims_at_walls(self, selection: &Selection) -> bool {
        let Tool::Power { id, .. } = &selection.tool else { return false };
        let zone = self.world().content().powers.get(id).and_then(|it| it.zone.as_ref());
        zone.is_some_and(|it| it.of == ZoneMaterial::Passage)
    }

    /// Whether the action being aimed is meant for allies.
    pub fn aims_at_allies(self, selection: &Selection) -> bool {
        match &selection.tool {
            Tool::Power { id, .. } => {
                self.world().content().powers.get(id).is_some_and(|it| it.targets == Targets::Allies)
            }
            tool => *tool == Tool::Stabilise,
        }
    }

    /// The squares that the chosen creature can get to this turn, or pass through on the way.
    pub fn movement_range(self, selection: &Selection) -> BTreeSet<Square> {
        let Some(who) = self.chosen_creature(selection) else { return BTreeSet::new() };
        let is_marching = selection.party_follows && !self.is_fighting();
        let walker = Walker::new(who, None).ok().filter(|walker| walker.left <= FURTHEST_OUTLINED);
        let stops = walker.map(|it| it.stops(if is_marching { March::pace(who) } else { it.left }));
        let stops = stops.filter(|stops| stops.len() > 1).unwrap_or_default();
        let mut squares: BTreeSet<_> =
            stops.iter().flat_map(|stop| stop.space.footprint().squares()).collect();
        let is_amid = |at: &Square| at.neighbours().iter().filter(|it| squares.contains(it)).count() > 1;
        let allies: Vec<_> = who.allies().map(|ally| ally.space.at).filter(is_amid).collect();
        squares.extend(allies.into_iter().chain(stops.into_iter().flat_map(|stop| stop.path)));
        squares
    }

    /// The creature that the Lab's sandbox plays: the `preferred` one if it may move, or else one whose turn it is.
    pub fn sandbox_actor(self, preferred: Option<Id>) -> Option<Id> {
        let may_move = |&it: &Creature| it.is_present() && planning::may_move(it).is_ok();
        let preferred = preferred.and_then(|id| self.seen(id)).filter(may_move);
        preferred.or_else(|| self.world().present().find(|it| it.has_turn())).map(|it| it.id)
    }

    /// What a click would have the chosen creature do on its own, with any walk among the commands.
    pub fn sandbox_click(self, selection: &Selection, at: Pointing) -> Result<ClickPlan, Refusal> {
        let who = self.chosen_creature(selection).ok_or(Refusal::NoSuchCreature)?;
        clicks::alone(who, &selection.tool, &selection.declared, at)
    }
}
