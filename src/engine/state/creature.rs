//! The read-only view of a creature, and its basic queries.

use std::collections::BTreeSet;
use std::sync::Arc;

use bevy::prelude::World;

use super::budget::TurnBudget;
use super::conditions;
use super::conditions::ActiveCondition;
use super::creature_parts::{Health, Identity, Offstage, Sighting, Spent};
use super::creature_state::CreatureState;
use super::game_state::GameState;
use super::id::Id;
use super::status::Status;
use crate::content::language::RuleTrigger;
use crate::content::{ConditionId, CreatureDef, Effect, Side, Tag};
use crate::engine::state::ActiveEffect;
use crate::grid::{Space, Square};

/// A read-only view of a creature. If `W` is the `World`, it can also read components and consult house
/// rules.
#[derive(Clone, Copy)]
pub struct Creature<'w, W = &'w World> {
    pub id: Id,
    pub world: W,
    pub game_state: &'w GameState,
    /// The creature's stat block, as modified by its injuries and the rules in force.
    pub sheet: &'w CreatureDef,
    /// The creature's space. A copy may be given another space, to test what would be true there.
    pub space: Space,
    pub(in crate::engine) status: &'w Status,
    stored: &'w CreatureState,
}

/// The creature view that [`Creatures`](super::Creatures) returns, which reads only the [`GameState`].
pub type CreatureData<'w> = Creature<'w, ()>;

impl<'w, W: Copy> Creature<'w, W> {
    pub(super) fn new(world: W, game_state: &'w GameState, stored: &'w CreatureState) -> Self {
        let sheet = stored.status.sheet.as_ref().unwrap_or(&stored.stat_block.0);
        Creature {
            id: stored.id,
            world,
            game_state,
            sheet,
            space: stored.position.0,
            status: &stored.status,
            stored,
        }
    }

    /// Returns every living creature on the board, including this one.
    pub fn present(self) -> impl Iterator<Item = Self> {
        self.game_state.on_the_board(self.world, None)
    }

    /// Returns the living creatures on the board within `steps` squares of a space, ignoring height.
    #[inline]
    pub fn present_near(self, side: Option<Side>, space: Space, steps: i32) -> impl Iterator<Item = Self> {
        let [first, last] =
            [-steps, space.span - 1 + steps].map(|it| Square::new(space.at.x + it, space.at.y + it));
        self.present_in(side, first, last)
    }

    /// Returns the living creatures that overlap the rectangle from `first` (top left) to `last` (bottom
    /// right).
    #[inline]
    pub fn present_in(self, side: Option<Side>, first: Square, last: Square) -> impl Iterator<Item = Self> {
        let (world, game_state) = (self.world, self.game_state);
        game_state
            .roster
            .within(side, first, last)
            .into_iter()
            .map(move |it| Creature::new(world, game_state, it))
    }

    /// Returns another creature in the same game, by an engine-issued id.
    pub fn other(self, id: Id) -> Self {
        self.game_state.creature(self.world, id)
    }

    /// Returns the creature's unmodified stat block.
    pub fn unmodified_sheet(self) -> &'w Arc<CreatureDef> {
        &self.stored.stat_block.0
    }

    /// Returns the creature's hit points, exhaustion and death saving throws.
    pub fn health(self) -> &'w Health {
        &self.stored.health
    }

    /// Returns what the other side knows of the creature.
    pub fn sighting(self) -> &'w Sighting {
        &self.stored.sighting
    }

    /// Whether the creature is a monster that is waiting off the board.
    pub fn is_offstage(self) -> bool {
        self.stored.offstage.is_some()
    }

    /// Returns the creature's name and side, and where the name comes from.
    pub fn identity(self) -> &'w Identity {
        &self.stored.identity
    }

    /// Returns the slots, uses and hit dice that the creature has spent.
    pub fn spent(self) -> &'w Spent {
        &self.stored.spent
    }

    /// Returns the ids of the items that the creature carries.
    pub fn carried(self) -> &'w [Id] {
        &self.stored.gear.0
    }

    /// Returns the creature's waiting state, if it is off the board.
    pub fn offstage(self) -> Option<Offstage> {
        self.stored.offstage
    }

    /// Returns a view of the creature as if it were in another space.
    pub fn as_if_at(self, space: Space) -> Self {
        Creature { space, ..self }
    }

    /// Returns the creature's name.
    pub fn name(self) -> &'w Arc<str> {
        &self.identity().name
    }

    /// Returns the creature's side.
    pub fn side(self) -> Side {
        self.stored.identity.side
    }

    /// Whether the creature is on the party's side.
    pub fn is_hero(self) -> bool {
        self.side() == Side::Party
    }

    /// Whether the creature is a player character, and not a summoned creature or a friendly monster.
    pub fn is_character(self) -> bool {
        self.is_hero() && self.summoner().is_none() && !self.identity().is_monster
    }

    /// Whether the creature goes with the party to another map: a character, even a dead one, or a living ally.
    pub fn travels(self) -> bool {
        self.is_character() || (self.is_hero() && !self.is_dead())
    }

    pub fn is_neutral(self) -> bool {
        self.stored.identity.is_neutral
    }

    pub fn stance(self) -> super::Stance {
        if self.is_neutral() { super::Stance::Neutral } else { self.side().into() }
    }

    /// Whether the creature counts as an ally or an enemy of others, as a hidden or a neutral one does not.
    #[inline]
    pub fn takes_sides(self) -> bool {
        !self.is_hidden() && !self.is_neutral()
    }

    /// Returns the creature that summoned this one.
    pub fn summoner(self) -> Option<Id> {
        self.stored.summoner
    }

    /// Returns the creature that this one clings to.
    pub fn mount(self) -> Option<Id> {
        self.status.mount
    }

    /// Returns the creature that controls this one.
    pub fn controller(self) -> Option<Id> {
        self.status.controller
    }

    /// Whether either creature clings to the other, so that they share a space.
    pub fn is_joined_to(self, other: Self) -> bool {
        self.mount() == Some(other.id) || other.mount() == Some(self.id)
    }

    /// Whether the creature is making death saving throws.
    pub fn is_dying(self) -> bool {
        self.hp() == 0 && (self.has(&conditions::DYING) || self.is(&Effect::Failing))
    }

    /// Whether the creature is at 0 hit points and will regenerate.
    pub fn will_regenerate(self) -> bool {
        self.hp() == 0
            && self.is(&Effect::RegeneratesFromZero)
            && !self.health().cannot_regenerate
            && !self.is_dead()
    }

    /// Whether the creature is out of the fight: petrified, fled, or at 0 hit points and not regenerating.
    pub fn is_down(self) -> bool {
        (self.hp() == 0 && !self.will_regenerate()) || self.status.is_beaten
    }

    /// Whether one of the creature's traits, items or conditions has a tag.
    pub fn is_tagged(self, tag: Tag) -> bool {
        self.is(&Effect::Tag(tag))
    }

    /// Returns the creature's living allies on the board, except any that are hidden or neutral.
    pub fn allies(self) -> impl Iterator<Item = Self> {
        self.game_state
            .on_the_board(self.world, Some(self.side()))
            .filter(move |ally| ally.id != self.id && ally.takes_sides() && !self.is_neutral())
    }

    /// Returns the creature's living enemies on the board, except any that are hidden or neutral.
    pub fn enemies(self) -> impl Iterator<Item = Self> {
        self.game_state
            .on_the_board(self.world, Some(self.side().other()))
            .filter(move |enemy| enemy.takes_sides() && !self.is_neutral())
    }

    /// Whether the creature is alive and on the board.
    pub fn is_present(self) -> bool {
        !self.is_dead() && !self.is_offstage()
    }

    /// Whether the creature left a fight because the two sides lost each other.
    pub fn has_lost_the_party(self) -> bool {
        self.offstage().is_some_and(|it| it.lost)
    }

    /// Whether the DM is hiding the creature from the party.
    pub fn is_hidden(self) -> bool {
        self.sighting().hidden
    }

    /// Whether the party knows that the creature is in the fight, even if not where.
    pub fn is_met(self) -> bool {
        self.is_hero() || self.sighting().met
    }

    /// Whether the creature is in another's form.
    pub fn is_shaped(self) -> bool {
        self.status.is_shaped
    }

    /// Whether the creature is dead.
    pub fn is_dead(self) -> bool {
        self.status.is_dead
    }

    /// Whether a side knows the creature's current position.
    pub fn is_known_to(self, side: Side) -> bool {
        self.side() == side || self.sighting().seen
    }

    /// Whether the creature has a condition, directly or as part of another condition.
    pub fn has(self, condition: &ConditionId) -> bool {
        self.status.conditions.contains(condition)
    }

    /// Returns the conditions applied directly to the creature, each with its source and duration.
    pub fn active_conditions(self) -> &'w [ActiveCondition] {
        &self.stored.conditions.0
    }

    /// Whether the creature has a condition that `source` caused.
    pub fn has_from(self, condition: &ConditionId, source: Id) -> bool {
        self.active_conditions().iter().any(|active| active.id == *condition && active.source == Some(source))
    }

    /// Returns the index of a named attack in the creature's stat block.
    pub fn attack_named(self, name: &str) -> Option<usize> {
        self.sheet.attacks.iter().position(|attack| crate::content::same_name(&attack.name, name))
    }

    /// Returns the creature's conditions, including the ones that they imply.
    pub fn conditions(self) -> &'w [ConditionId] {
        &self.status.conditions
    }

    /// Returns every effect on the creature, from traits, gear and conditions.
    pub fn effects(self) -> impl Iterator<Item = &'w Effect> {
        self.status.effects.iter().map(|applied| &applied.effect)
    }

    /// Returns the names of whatever gives the creature the effects that are `wanted`.
    pub fn causes_of(self, wanted: fn(&Effect) -> bool) -> BTreeSet<&'w str> {
        self.status.effects.iter().filter(|it| wanted(&it.effect)).map(|it| &*it.name).collect()
    }

    /// Whether any of the creature's traits, items or conditions has a clause with a trigger.
    pub fn has_clause(self, trigger: RuleTrigger) -> bool {
        self.status.clause_triggers & trigger.bit() != 0
    }

    /// Whether the creature has an effect.
    #[inline(always)]
    pub fn is(self, effect: &Effect) -> bool {
        self.why(effect).is_some()
    }

    /// Returns the name of the trait, item or condition that gives the creature an effect.
    #[inline(always)]
    pub fn why(self, effect: &Effect) -> Option<&'w Arc<str>> {
        if self.status.kinds.may_have(effect) { self.status.cause_of(effect) } else { None }
    }

    /// Returns the creature's effects, or none if it has none of the same variant as `like`.
    #[inline(always)]
    pub fn effects_if_any(self, like: &Effect) -> &'w [ActiveEffect] {
        if self.status.kinds.may_have(like) { &self.status.effects } else { &[] }
    }

    /// Returns the creature's `Effect::Rating` values for a tag, each with the name of its source.
    pub fn ratings(self, tag: Tag) -> impl Iterator<Item = (&'w Arc<str>, i32)> {
        self.status.effects.iter().filter_map(move |applied| match &applied.effect {
            Effect::Rating(own, value) if *own == tag => Some((&applied.name, i32::from(*value))),
            _ => None,
        })
    }

    /// Whether the creature can take actions.
    pub fn can_act(self) -> bool {
        !self.is(&Effect::NoActions) && !self.is(&Effect::OnlyFlees)
    }

    /// Whether the creature is incapacitated or dead.
    pub fn is_incapacitated(self) -> bool {
        self.status.is_incapacitated
    }

    /// Whether the creature can take a reaction.
    pub fn can_react(self) -> bool {
        !self.is(&Effect::NoReactions) && !self.budget().reacted
    }

    /// Whether the creature may act: on its turn or while interrupting in a fight, and at any time outside
    /// one.
    pub fn has_turn(self) -> bool {
        self.game_state.fight().map_or_else(
            || self.is_present(),
            |fight| fight.current == self.id || self.budget().is_interrupting,
        )
    }

    /// Returns the creature's current hit points.
    pub fn hp(self) -> i32 {
        self.health().hp
    }

    /// Returns the movement, actions and reactions that the creature has used.
    pub fn budget(self) -> &'w TurnBudget {
        &self.stored.budget
    }
}
