//! Everything that can be asked of one creature.

use std::mem::discriminant;
use std::sync::Arc;

use bevy::prelude::{Component, World};

use super::budget::Budget;
use super::roster::Glance;
use super::status::Status;
use super::*;
use crate::content::{Ability, ConditionId, CreatureDef, Effect, ItemDef, Side, Skill, Tag};
use crate::grid::{Feet, Space, Square};

/// A creature, for reading.
#[derive(Clone, Copy)]
pub struct Creature<'w> {
    pub id: Id,
    pub world: &'w World,
    pub scene: &'w Scene,
    /// Its stat block, as its injuries and the rules in force leave it.
    pub sheet: &'w CreatureDef,
    /// Where it is. A copy may be put somewhere else, to ask what would be true there.
    pub space: Space,
    pub(super) status: &'w Status,
    glance: &'w Glance,
}

impl<'w> Creature<'w> {
    pub(super) fn new(world: &'w World, scene: &'w Scene, glance: &'w Glance) -> Creature<'w> {
        Creature {
            id: glance.id,
            world,
            scene,
            sheet: glance.status.sheet.as_ref().unwrap_or(&glance.sheet),
            space: glance.space,
            status: &glance.status,
            glance,
        }
    }

    pub(super) fn on_the_board(
        world: &'w World,
        scene: &'w Scene,
        side: Option<Side>,
    ) -> impl Iterator<Item = Creature<'w>> {
        scene.roster.present(side).map(move |it| Creature::new(world, scene, it))
    }

    /// Every living creature on the board with it, itself included.
    pub fn present(self) -> impl Iterator<Item = Creature<'w>> {
        Creature::on_the_board(self.world, self.scene, None)
    }

    /// Those on the board who are at most some steps from a space, as seen from above.
    #[inline]
    pub fn present_near(
        self,
        side: Option<Side>,
        space: Space,
        steps: i32,
    ) -> impl Iterator<Item = Creature<'w>> {
        let [first, last] =
            [-steps, space.span - 1 + steps].map(|it| Square::new(space.at.x + it, space.at.y + it));
        self.present_in(side, first, last)
    }

    /// Those on the board who cover any of the rectangle with this top left and bottom right.
    #[inline]
    pub fn present_in(
        self,
        side: Option<Side>,
        first: Square,
        last: Square,
    ) -> impl Iterator<Item = Creature<'w>> {
        let (world, scene) = (self.world, self.scene);
        let is_in = move |Space { at, span, .. }: Space| {
            (at.x <= last.x) & (at.y <= last.y) & (at.x + span > first.x) & (at.y + span > first.y)
        };
        scene
            .roster
            .present(side)
            .filter(move |it| is_in(it.space))
            .map(move |it| Creature::new(world, scene, it))
    }

    /// Another creature of its game, by an id that the engine gave out.
    pub fn other(self, id: Id) -> Creature<'w> {
        self.scene.find(self.world, id).unwrap_or_else(|| self.world.creature(id))
    }

    /// Lets the rules in force amend an answer about it.
    #[inline(always)]
    pub fn consult<H: 'static>(self, mut hook: H) -> H {
        self.scene.consult(self.world, &mut hook);
        hook
    }

    /// Its stat block as it was written.
    pub fn own_sheet(self) -> &'w Arc<CreatureDef> {
        &self.glance.sheet
    }

    /// Its level of exhaustion, with what its injuries add.
    pub fn exhaustion(self) -> u8 {
        self.health().exhaustion.saturating_add(self.status.weariness)
    }

    /// The level of exhaustion that kills.
    pub fn fatal_exhaustion(self) -> u8 {
        self.scene.conventions.fatal_exhaustion.unwrap_or(conditions::FATAL_EXHAUSTION)
    }

    /// The most exhaustion that it could live with, beside that of its injuries.
    pub fn bearable_exhaustion(self) -> u8 {
        self.fatal_exhaustion().saturating_sub(self.status.weariness).saturating_sub(1)
    }

    /// How it is faring.
    pub fn health(self) -> &'w Health {
        &self.glance.health
    }

    /// What the other side knows of it.
    pub fn trace(self) -> &'w Trace {
        &self.glance.trace
    }

    /// Whether it is a monster that is not on the board yet, or no longer.
    pub fn is_offstage(self) -> bool {
        self.glance.is_offstage
    }

    /// One of the components that every creature has.
    pub fn own<T: Component>(self) -> &'w T {
        self.world.get(self.glance.entity).expect("creatures are made, and loaded, with all their components")
    }

    /// The same creature, as if it were somewhere else.
    pub fn supposing(self, space: Space) -> Creature<'w> {
        Creature { space, ..self }
    }

    /// Its name.
    pub fn name(self) -> &'w Arc<str> {
        &self.own::<Identity>().name
    }

    /// Its side.
    pub fn side(self) -> Side {
        self.glance.side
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
        self.glance.summoner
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
    pub fn is_joined_to(self, other: Creature) -> bool {
        self.mount() == Some(other.id) || other.mount() == Some(self.id)
    }

    /// Whether it is making death saves.
    pub fn is_dying(self) -> bool {
        self.hp() == 0 && (self.has(&conditions::DYING) || self.is(&Effect::Failing))
    }

    /// Whether it is at 0 hit points, and will regenerate from there.
    pub fn will_rise(self) -> bool {
        self.hp() == 0 && self.is(&Effect::RegeneratesFromZero) && !self.health().seared && !self.is_dead()
    }

    /// Whether it is out of the fight: at 0 hit points for good, or turned to stone.
    pub fn is_down(self) -> bool {
        (self.hp() == 0 && !self.will_rise()) || self.has(&conditions::PETRIFIED)
    }

    /// Whether it has a shield on its arm.
    pub fn has_shield(self) -> bool {
        self.sheet
            .worn
            .iter()
            .filter_map(|id| self.scene.content().items.get(id))
            .any(|item| item.shield.is_some())
    }

    /// Whether a trait, an item or a condition of its has a tag.
    pub fn is_tagged(self, tag: Tag) -> bool {
        self.is(&Effect::Tag(tag))
    }

    /// Its flying speed, by nature or by magic, before anything slows it.
    pub fn wings(self) -> Feet {
        self.sheet.fly.max(self.status.wings)
    }

    /// The others of its side that are on the board, and not hidden.
    pub fn allies(self) -> impl Iterator<Item = Creature<'w>> {
        Creature::on_the_board(self.world, self.scene, Some(self.side()))
            .filter(move |ally| ally.id != self.id && !ally.is_hidden())
    }

    /// Those of the other side that are on the board, and not hidden.
    pub fn enemies(self) -> impl Iterator<Item = Creature<'w>> {
        Creature::on_the_board(self.world, self.scene, Some(self.side().other()))
            .filter(|enemy| !enemy.is_hidden())
    }

    /// Whether it is alive and on the board.
    pub fn is_present(self) -> bool {
        !self.is_dead() && !self.is_offstage()
    }

    /// Whether it left a fight because the two sides lost each other.
    pub fn has_lost_the_party(self) -> bool {
        self.world.part::<Offstage>(self.id).is_some_and(|it| it.lost)
    }

    /// Whether the DM is keeping it from the party.
    pub fn is_hidden(self) -> bool {
        self.trace().hidden
    }

    /// Whether the party knows that it is in the fight, even if not where.
    pub fn is_met(self) -> bool {
        self.is_hero() || self.trace().met
    }

    /// Whether it is dead.
    pub fn is_dead(self) -> bool {
        self.status.is_dead
    }

    /// Whether a side knows where it is right now.
    pub fn is_known_to(self, side: Side) -> bool {
        self.side() == side || self.trace().seen
    }

    /// Whether it has a condition, or one that includes it.
    pub fn has(self, condition: &ConditionId) -> bool {
        self.status.conditions.contains(condition)
    }

    /// The conditions that it has been given, each with its source and its end.
    pub fn given(self) -> &'w [conditions::Active] {
        &self.glance.given
    }

    /// Whether it has a condition by another's doing.
    pub fn has_from(self, condition: &ConditionId, source: Id) -> bool {
        self.given().iter().any(|active| active.id == *condition && active.source == Some(source))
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
        self.scene.fight().map_or_else(
            || self.is_present(),
            |fight| fight.current == self.id || self.budget().is_interrupting,
        )
    }

    /// Its hit points.
    pub fn hp(self) -> i32 {
        self.health().hp
    }

    /// Its maximum hit points.
    pub fn max_hp(self) -> i32 {
        let most = i32::from(self.sheet.hp) + self.status.vigour - self.health().drained;
        (most / (1 + i32::from(self.is(&Effect::HalfHitPoints)))).max(1)
    }

    /// What adds to its listed armour class.
    pub fn armour_bonuses(self) -> impl Iterator<Item = (&'w Arc<str>, i32)> {
        self.status.effects.iter().filter_map(|applied| match applied.effect {
            Effect::ArmourClass(bonus) => Some((&applied.name, i32::from(bonus))),
            _ => None,
        })
    }

    /// Its armour class.
    pub fn armour_class(self) -> i32 {
        i32::from(self.sheet.ac) + self.armour_bonuses().map(|(_, bonus)| bonus).sum::<i32>()
    }

    /// The DC of its spells.
    pub fn spell_dc(self) -> i32 {
        let more = self.effects().map(|it| if let Effect::SpellDc(more) = *it { more.into() } else { 0 });
        8 + self.sheet.spell_bonus() + more.sum::<i32>()
    }

    /// One of its scores.
    pub fn score(self, ability: Ability) -> i32 {
        self.sheet.abilities.score(ability)
    }

    /// One of its modifiers.
    pub fn modifier(self, ability: Ability) -> i32 {
        self.sheet.abilities.modifier(ability)
    }

    /// What it sees without looking.
    pub fn passive_perception(self) -> i32 {
        super::d20::Test::skill(self, Skill::Perception).passive()
    }

    /// What it hears without listening.
    pub fn passive_hearing(self) -> i32 {
        super::d20::Test::listening(self).passive()
    }

    /// Its walking speed, with every effect applied.
    pub fn walking_speed(self) -> Feet {
        self.adjusted(self.sheet.speed, true)
    }

    /// Its flying speed, with every effect applied.
    pub fn flying_speed(self) -> Feet {
        if self.wings() == Feet::ZERO { Feet::ZERO } else { self.adjusted(self.wings(), false) }
    }

    /// Whether it is on the wing, as opposed to on the ground or on a wall.
    pub fn is_airborne(self) -> bool {
        self.is(&Effect::Aloft) && !self.has(&conditions::HANGING)
    }

    /// The speed at which it is moving now.
    pub fn speed(self) -> Feet {
        if self.is_airborne() { self.flying_speed() } else { self.walking_speed() }
    }

    fn adjusted(self, mut speed: Feet, on_foot: bool) -> Feet {
        let (mut halved, mut doubled, mut most) = (false, false, Feet(i32::MAX));
        for effect in self.effects() {
            match effect {
                Effect::NoSpeed => return Feet::ZERO,
                Effect::Speed(change) => speed += *change,
                Effect::HalfSpeed => halved = true,
                Effect::Lame => halved |= on_foot,
                Effect::DoubleSpeed => doubled = true,
                Effect::SpeedAtMost(limit) => most = most.min(*limit),
                _ => {}
            }
        }
        (speed * (1 + i32::from(doubled)) / (1 + i32::from(halved))).floored().min(most).max(Feet::ZERO)
    }

    /// What it has used of its turn.
    pub fn budget(self) -> &'w Budget {
        &self.glance.budget
    }

    /// How much movement it has left at the speed that it is using.
    pub fn movement_left(self) -> Feet {
        self.budget().left(self.speed())
    }

    /// How far it is above the ground.
    pub fn altitude(self) -> Feet {
        self.scene.map().altitude(self.space)
    }

    /// How far it is above the floor: how far it would fall.
    pub fn drop(self) -> Feet {
        self.space.z - self.scene.map().floor(self.space.footprint())
    }

    /// The distance to another creature.
    pub fn distance_to(self, other: Creature) -> Feet {
        self.scene.metric().distance(self.space, other.space)
    }

    /// Whether it could touch a space with an arm this long.
    pub fn reaches(self, other: Space, reach: Feet) -> bool {
        self.scene.metric().reaches(self.space, other, reach) && self.scene.has_line(self.space, other)
    }

    /// Whether another creature is within 5 ft, with no wall between them.
    pub fn is_beside(self, other: Creature) -> bool {
        self.reaches(other.space, Feet::SQUARE)
    }

    /// The items that it carries.
    pub fn gear(self) -> impl Iterator<Item = (Id, &'w Arc<ItemDef>)> {
        let def =
            move |&id: &Id| Some((id, self.scene.content().items.get(&self.world.part::<Item>(id)?.0)?));
        self.own::<Gear>().0.iter().filter_map(def)
    }

    /// Those of them that are neither stowed nor unidentified.
    pub fn gear_in_use(self) -> impl Iterator<Item = (Id, &'w Arc<ItemDef>)> {
        self.gear().filter(move |it| super::gear::state(self.world, it.0).is_in_use())
    }

    /// Those of them whose effects and powers work for it: all but those that it would have to attune to first.
    pub fn gear_at_work(self) -> impl Iterator<Item = (Id, &'w Arc<ItemDef>)> {
        self.gear_in_use()
            .filter(move |it| it.1.attunement.is_none() || !super::gear::state(self.world, it.0).is_unattuned)
    }

    /// The first item in use that an attack is made with.
    pub fn weapon_of(self, attack: &crate::content::AttackDef) -> Option<(Id, &'w Arc<ItemDef>)> {
        self.gear_in_use()
            .find(|it| it.1.weapon.is_some() && crate::content::same_name(&it.1.name, attack.weapon()))
    }

    /// The weight of its gear, in pounds.
    pub fn load(self) -> i32 {
        self.gear().map(|(_, item)| i32::from(item.pounds)).sum()
    }
}
