//! Everything that a clause's words can refer to while it applies.

use bevy::prelude::World;

use super::active_rules::ActiveRule;
use super::situation::Situation;
use crate::content::AttackDef;
use crate::content::language::{Owner, Who};
use crate::engine::events::{GameEvent, Label, Note, Reason, WriteJournal};
use crate::engine::state::{ActiveClause, Creature, Id, WorldExt};

/// Everything that a clause's words can refer to while it applies.
#[derive(Clone, Copy)]
pub struct Scope<'s> {
    /// The clause's own creature.
    pub me: Id,
    /// The creature that a requirement tests or an effect is done to.
    pub it: Id,
    pub active: &'s ActiveClause,
    pub rule: Option<&'s ActiveRule>,
    pub situation: &'s Situation,
}

impl<'s> Scope<'s> {
    pub fn new(
        me: Id,
        active: &'s ActiveClause,
        rule: Option<&'s ActiveRule>,
        situation: &'s Situation,
    ) -> Self {
        Scope { me, it: me, active, rule, situation }
    }

    /// Returns the scope turned to another creature.
    pub fn about(self, it: Id) -> Self {
        Scope { it, ..self }
    }

    /// Returns a creature, in the space that it acts from.
    pub fn creature<'w>(&self, world: &'w World, id: Id) -> Creature<'w> {
        match self.situation.from {
            Some((mover, space)) if mover == id => world.creature(id).as_if_at(space),
            _ => world.creature(id),
        }
    }

    pub fn owner(&self, owner: Owner) -> Option<Id> {
        match owner {
            Owner::Me => Some(self.me),
            Owner::It => Some(self.it),
            Owner::Attacker => self.situation.attacker,
            Owner::Target => self.situation.target,
            Owner::Subject => self.situation.subject,
            Owner::Source => self.active.source,
        }
    }

    /// Returns the creatures that a word names.
    pub fn each(&self, world: &World, who: Who) -> Vec<Id> {
        let me = self.creature(world, self.me);
        let is_near = |other: &Creature, feet| me.reaches(self.creature(world, other.id).space, feet);
        let ids = |found: &mut dyn Iterator<Item = Creature>| found.map(|it| it.id).collect();
        match who {
            Who::Me => vec![self.me],
            Who::Attacker => self.situation.attacker.into_iter().collect(),
            Who::Target => self.situation.target.into_iter().collect(),
            Who::Subject => self.situation.subject.into_iter().collect(),
            Who::Source => self.active.source.into_iter().collect(),
            Who::Allies(feet) => ids(&mut me.allies().filter(|it| is_near(it, feet))),
            Who::MeAndAllies(feet) => {
                ids(&mut [me].into_iter().chain(me.allies().filter(|it| is_near(it, feet))))
            }
            Who::Enemies(feet) => ids(&mut me.enemies().filter(|it| is_near(it, feet))),
            Who::Others(feet) => ids(&mut me.allies().chain(me.enemies()).filter(|it| is_near(it, feet))),
            Who::NearTarget(feet) => {
                let Some(target) = self.situation.target.map(|id| self.creature(world, id)) else {
                    return Vec::new();
                };
                let is_other = |it: &Creature| it.id != target.id && it.id != self.me && !it.is_hidden();
                ids(&mut world.present().filter(is_other).filter(|it| target.reaches(it.space, feet)))
            }
            Who::Side(side) => ids(&mut world.side(side).filter(|it| !it.is_hidden())),
        }
    }

    /// Whether a word names a creature, which need not be alive.
    pub fn names(&self, world: &World, who: Who, id: Id) -> bool {
        let (me, other) = (self.creature(world, self.me), self.creature(world, id));
        let is_ally = me.side() == other.side();
        match who {
            Who::Allies(feet) => is_ally && id != self.me && me.reaches(other.space, feet),
            Who::MeAndAllies(feet) => is_ally && (id == self.me || me.reaches(other.space, feet)),
            Who::Enemies(feet) => !is_ally && me.reaches(other.space, feet),
            Who::Others(feet) => id != self.me && me.reaches(other.space, feet),
            Who::Side(side) => other.side() == side,
            _ => self.each(world, who).contains(&id),
        }
    }

    /// Returns the attacker's attack of the name that the situation gives.
    pub fn weapon<'w>(&self, world: &'w World) -> Option<&'w AttackDef> {
        let by = world.creature(self.situation.attacker?);
        by.sheet.attacks.get(by.attack_named(self.situation.name.as_ref()?)?)
    }

    /// Whether the clause applies once in a turn, and has done so.
    pub fn is_used_up(&self, world: &World) -> bool {
        self.active
            .clause
            .once_per_turn
            .as_ref()
            .is_some_and(|id| world.creature(self.me).budget().once.contains(id))
    }

    /// Returns the name that the log gives the clause: its offer's, or else its source's.
    pub fn label(&self) -> Label {
        match self.active.clause.offer {
            Some(_) => self.active.clause.words().offer_name.into(),
            None => (&self.active.name).into(),
        }
    }

    /// Returns the reason that a preview and the log give for the clause's part in a roll.
    pub fn reason(&self) -> Reason {
        Reason { label: self.label(), rule: self.rule.map(|it| it.rule.id.clone()) }
    }

    /// Writes a note about the creature that the scope is turned to, credited to the clause's rule.
    pub fn say(&self, world: &mut World, note: Note) {
        world.record_for(
            self.rule.map(|it| it.rule),
            GameEvent::Note { who: Some(self.it), other: None, note },
        );
    }
}
