//! Everything that can be asked of one creature.

use std::mem::discriminant;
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
use crate::content::{ConditionId, CreatureDef, Effect, Side, Tag};
use crate::grid::{Space, Square};

/// A creature, for reading. With the whole `World` behind it, it can also read components and consult house rules.
#[derive(Clone, Copy)]
pub struct Creature<'w, W = &'w World> {
    pub id: Id,
    pub world: W,
    pub game_state: &'w GameState,
    /// The creature's stat block, as its injuries and the rules in force leave it.
    pub sheet: &'w CreatureDef,
    /// Where the creature is. A copy may be put somewhere else, to ask what would be true there.
    pub space: Space,
    pub(in crate::engine) status: &'w Status,
    stored: &'w CreatureState,
}

/// A creature as [`Creatures`](super::Creatures) gives it, which reads only the [`GameState`].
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

    /// Every living creature on the board with it, itself included.
    pub fn present(self) -> impl Iterator<Item = Self> {
        self.game_state.on_the_board(self.world, None)
    }

    /// Those on the board who are at most some steps from a space, as seen from above.
    #[inline]
    pub fn present_near(self, side: Option<Side>, space: Space, steps: i32) -> impl Iterator<Item = Self> {
        let [first, last] =
            [-steps, space.span - 1 + steps].map(|it| Square::new(space.at.x + it, space.at.y + it));
        self.present_in(side, first, last)
    }

    /// Those on the board who cover any of the rectangle with this top left and bottom right.
    #[inline]
    pub fn present_in(self, side: Option<Side>, first: Square, last: Square) -> impl Iterator<Item = Self> {
        let (world, game_state) = (self.world, self.game_state);
        let is_in = move |Space { at, span, .. }: Space| {
            (at.x <= last.x) & (at.y <= last.y) & (at.x + span > first.x) & (at.y + span > first.y)
        };
        game_state
            .roster
            .present(side)
            .filter(move |it| is_in(it.position.0))
            .map(move |it| Creature::new(world, game_state, it))
    }

    /// Another creature of its game, by an id that the engine gave out.
    pub fn other(self, id: Id) -> Self {
        self.game_state.creature(self.world, id)
    }

    /// Its stat block as it was written.
    pub fn own_sheet(self) -> &'w Arc<CreatureDef> {
        &self.stored.stat_block.0
    }

    /// How it is faring.
    pub fn health(self) -> &'w Health {
        &self.stored.health
    }

    /// What the other side knows of it.
    pub fn sighting(self) -> &'w Sighting {
        &self.stored.sighting
    }

    /// Whether it is a monster that is not on the board yet, or no longer.
    pub fn is_offstage(self) -> bool {
        self.stored.offstage.is_some()
    }

    /// The creature's name and side, and where the name comes from.
    pub fn identity(self) -> &'w Identity {
        &self.stored.identity
    }

    /// The slots, uses and hit dice that the creature has spent.
    pub fn spent(self) -> &'w Spent {
        &self.stored.spent
    }

    /// The ids of the items that the creature carries.
    pub fn carried(self) -> &'w [Id] {
        &self.stored.gear.0
    }

    /// How the creature waits, if it is not on the board.
    pub fn offstage(self) -> Option<Offstage> {
        self.stored.offstage
    }

    /// The same creature, as if it were somewhere else.
    pub fn supposing(self, space: Space) -> Self {
        Creature { space, ..self }
    }

    /// Its name.
    pub fn name(self) -> &'w Arc<str> {
        &self.identity().name
    }

    /// Its side.
    pub fn side(self) -> Side {
        self.stored.identity.side
    }

    /// Whether it is one of the party.
    pub fn is_hero(self) -> bool {
        self.side() == Side::Party
    }

    /// Whether it is a player's character, and not something that one has summoned.
    pub fn is_character(self) -> bool {
        self.is_hero() && self.summoner().is_none()
    }

    /// Who summoned it.
    pub fn summoner(self) -> Option<Id> {
        self.stored.summoner
    }

    /// The creature that it clings to.
    pub fn mount(self) -> Option<Id> {
        self.status.mount
    }

    /// The creature that has this one under its control.
    pub fn controller(self) -> Option<Id> {
        self.status.controller
    }

    /// Whether one of the two clings to the other, so that they share a space.
    pub fn is_joined_to(self, other: Self) -> bool {
        self.mount() == Some(other.id) || other.mount() == Some(self.id)
    }

    /// Whether it is making death saves.
    pub fn is_dying(self) -> bool {
        self.hp() == 0 && (self.has(&conditions::DYING) || self.is(&Effect::Failing))
    }

    /// Whether it is at 0 hit points, and will regenerate from there.
    pub fn will_rise(self) -> bool {
        self.hp() == 0
            && self.is(&Effect::RegeneratesFromZero)
            && !self.health().cannot_regenerate
            && !self.is_dead()
    }

    /// Whether it is out of the fight: at 0 hit points for good, or turned to stone.
    pub fn is_down(self) -> bool {
        (self.hp() == 0 && !self.will_rise()) || self.has(&conditions::PETRIFIED)
    }

    /// Whether a trait, an item or a condition of its has a tag.
    pub fn is_tagged(self, tag: Tag) -> bool {
        self.is(&Effect::Tag(tag))
    }

    /// The others of its side that are on the board, and not hidden.
    pub fn allies(self) -> impl Iterator<Item = Self> {
        self.game_state
            .on_the_board(self.world, Some(self.side()))
            .filter(move |ally| ally.id != self.id && !ally.is_hidden())
    }

    /// Those of the other side that are on the board, and not hidden.
    pub fn enemies(self) -> impl Iterator<Item = Self> {
        self.game_state.on_the_board(self.world, Some(self.side().other())).filter(|enemy| !enemy.is_hidden())
    }

    /// Whether it is alive and on the board.
    pub fn is_present(self) -> bool {
        !self.is_dead() && !self.is_offstage()
    }

    /// Whether it left a fight because the two sides lost each other.
    pub fn has_lost_the_party(self) -> bool {
        self.offstage().is_some_and(|it| it.lost)
    }

    /// Whether the DM is keeping it from the party.
    pub fn is_hidden(self) -> bool {
        self.sighting().hidden
    }

    /// Whether the party knows that it is in the fight, even if not where.
    pub fn is_met(self) -> bool {
        self.is_hero() || self.sighting().met
    }

    /// Whether it is dead.
    pub fn is_dead(self) -> bool {
        self.status.is_dead
    }

    /// Whether a side knows where it is right now.
    pub fn is_known_to(self, side: Side) -> bool {
        self.side() == side || self.sighting().seen
    }

    /// Whether it has a condition, or one that includes it.
    pub fn has(self, condition: &ConditionId) -> bool {
        self.status.conditions.contains(condition)
    }

    /// The conditions that it has been given, each with its source and its end.
    pub fn active_conditions(self) -> &'w [ActiveCondition] {
        &self.stored.conditions.0
    }

    /// Whether it has a condition by another's doing.
    pub fn has_from(self, condition: &ConditionId, source: Id) -> bool {
        self.active_conditions().iter().any(|active| active.id == *condition && active.source == Some(source))
    }

    /// The place in its stat block of the attack with a name.
    pub fn attack_named(self, name: &str) -> Option<usize> {
        self.sheet.attacks.iter().position(|attack| crate::content::same_name(&attack.name, name))
    }

    /// Its conditions, and those that they include.
    pub fn conditions(self) -> &'w [ConditionId] {
        &self.status.conditions
    }

    /// Every effect on it, from traits, gear and conditions.
    pub fn effects(self) -> impl Iterator<Item = &'w Effect> {
        self.status.effects.iter().map(|applied| &applied.effect)
    }

    /// Whether an effect is on it.
    #[inline(always)]
    pub fn is(self, effect: &Effect) -> bool {
        self.why(effect).is_some()
    }

    /// The name of whatever gives it an effect.
    #[inline(always)]
    pub fn why(self, effect: &Effect) -> Option<&'w Arc<str>> {
        // Comparing two effects is a long function, and comparing their variants is one instruction.

        for applied in &self.status.effects {
            if discriminant(&applied.effect) == discriminant(effect) && applied.effect == *effect {
                return Some(&applied.name);
            }
        }
        None
    }

    /// The numbers that its traits and gear give under a tag, each with the name of its giver.
    pub fn ratings(self, tag: Tag) -> impl Iterator<Item = (&'w Arc<str>, i32)> {
        self.status.effects.iter().filter_map(move |applied| match &applied.effect {
            Effect::Rating(own, value) if *own == tag => Some((&applied.name, i32::from(*value))),
            _ => None,
        })
    }

    /// Whether it can take actions.
    pub fn can_act(self) -> bool {
        !self.is(&Effect::NoActions) && !self.is(&Effect::OnlyFlees)
    }

    /// Whether it is incapacitated or dead.
    pub fn is_incapacitated(self) -> bool {
        self.status.is_incapacitated
    }

    /// Whether it could take a reaction now.
    pub fn can_react(self) -> bool {
        !self.is(&Effect::NoReactions) && !self.budget().reacted
    }

    /// Whether it may act now: on its turn in a fight, and at any time outside one.
    pub fn has_turn(self) -> bool {
        self.game_state.fight().map_or_else(
            || self.is_present(),
            |fight| fight.current == self.id || self.budget().is_interrupting,
        )
    }

    /// Its hit points.
    pub fn hp(self) -> i32 {
        self.health().hp
    }

    /// What it has used of its turn.
    pub fn budget(self) -> &'w TurnBudget {
        &self.stored.budget
    }
}
