//! Computes a creature's [`Status`] from its traits, gear and conditions.

use std::sync::Arc;

use bevy::prelude::World;
use smallvec::{SmallVec, smallvec};

use super::{hands, stat_block};
use crate::content::language::{Clause, RuleTrigger, Who};
use crate::content::{
    Ability, Barrier, ConditionId, Content, CreatureDef, Effect, Part, Rolls, Shaping, Skill, Trait,
};
use crate::engine::hooks::{BuildStatBlock, Encumbrance};
use crate::engine::query::items;
use crate::engine::state::conditions::{BLINDED, DEAD, FLED, INCAPACITATED, PETRIFIED, SUMMONED};
use crate::engine::state::{
    ActiveClause, ActiveCondition, ActiveEffect, Creature, Health, Id, Injury, Status, Until, WorldExt,
};
use crate::grid::Feet;

const EXHAUSTION: [&str; 6] =
    ["exhaustion-1", "exhaustion-2", "exhaustion-3", "exhaustion-4", "exhaustion-5", "exhaustion-6"];

/// The condition, injury and body part that some effects come from.
#[derive(Clone, Copy, Default)]
struct Origin<'c> {
    active: Option<&'c ActiveCondition>,
    injury: Option<&'c Injury>,
    part: Option<Part>,
    /// Whether the effects are magical and the creature is immune to being slowed by magic.
    ignores_slowing: bool,
}

impl Status {
    fn gather(&mut self, name: &str, effects: &[Effect], origin: Origin) {
        if effects.is_empty() {
            return;
        }
        let (name, from_fear) =
            (Arc::<str>::from(name), effects.iter().any(|it| matches!(it, Effect::FearsSource)));
        let (condition, source) = (origin.active.map(|it| &it.id), origin.active.and_then(|it| it.source));
        let placed = |rolls: Rolls| match origin.part.and_then(Part::hand) {
            Some(half) if rolls == Rolls::ThatHand => Rolls::Hand(half),
            _ => rolls,
        };
        self.effects.reserve(effects.len());
        for effect in effects {
            if let (Effect::Lost | Effect::Useless, Some(Part::Eye(half))) = (effect, origin.part) {
                self.is_eye_out[half as usize] = true;
            }
            let mut own = effect.clone();
            match *effect {
                Effect::Speed(Feet(..0)) | Effect::HalfSpeed if origin.ignores_slowing => continue,
                Effect::Radiates(..) | Effect::DifficultGround(_) => self.radiates = true,
                Effect::Light(bright) => self.light_radius = self.light_radius.max(bright),
                Effect::Flies(speed) => self.wings = self.wings.max(speed),
                Effect::MaxHitPoints(more) | Effect::MoreHitPoints(more) => {
                    self.extra_max_hp += i32::from(more)
                }
                Effect::Rides => self.mount = source,
                Effect::Controlled => self.controller = source,
                Effect::Sealed => self.is_sealed = true,
                Effect::Truesight(feet) => self.truesight = self.truesight.max(feet),
                Effect::Tremorsense(feet) => self.tremorsense = self.tremorsense.max(feet),
                Effect::SwimSpeed(feet) => self.swim_speed = self.swim_speed.max(feet),
                // A counter is shown by a system that runs only while somebody has a clause.
                Effect::Shows(_) => self.clause_triggers |= RuleTrigger::Always.bit(),
                Effect::PassesThrough(Barrier::Doors | Barrier::Walls) => self.passes_solids = true,
                Effect::Enterable => self.is_enterable = true,
                Effect::EntersSpaces => self.enters_spaces = true,
                Effect::SharesSpaces => self.shares_spaces = true,
                Effect::HeadCount(count) => self.heads = Some(count),
                Effect::Exhausts => self.injury_exhaustion = self.injury_exhaustion.saturating_add(1),
                Effect::Lost => self.lost.extend(origin.part),
                Effect::Useless | Effect::Dropped | Effect::OneHand => {
                    // An injury that another includes has no record of its own.
                    let is_adapted =
                        origin.active.and_then(|it| it.injury.as_ref()).is_none_or(|it| it.is_adapted);
                    self.hands.note(effect, &name, origin.part, is_adapted)
                }
                Effect::Disadvantage(rolls) => own = Effect::Disadvantage(placed(rolls)),
                Effect::Fading(rolls, size) => {
                    let left = size.saturating_sub(origin.injury.map_or(0, |it| it.faded));
                    own = Effect::Bonus(placed(rolls), 0_i8.saturating_sub_unsigned(left));
                }
                Effect::IfTagged(ref tag, ref both) => {
                    let is_tagged = self.effects.iter().any(|it| it.effect == Effect::Tag(tag.clone()));
                    self.gather(&name, if is_tagged { &both.0 } else { &both.1 }, origin);
                }
                _ => {}
            }
            self.effects.push(ActiveEffect {
                effect: own,
                name: name.clone(),
                condition: condition.cloned(),
                source,
                from_fear,
            });
        }
    }

    fn gather_clauses(&mut self, name: &str, clauses: &[Arc<Clause>], active: Option<&ActiveCondition>) {
        for clause in clauses {
            let (condition, source) = (active.map(|it| it.id.clone()), active.and_then(|it| it.source));
            self.clause_triggers |= clause.bits();
            self.watching_triggers |= if clause.of == Who::Me { 0 } else { clause.when.bit() };
            self.clauses.push(ActiveClause { clause: clause.clone(), name: name.into(), condition, source });
        }
    }

    fn gather_trait(&mut self, own: &Trait) {
        self.gather(&own.name, &own.effects, Origin::default());
        self.gather_clauses(&own.name, &own.clauses, None);
    }

    /// Adds the definition of each effect from index `first` on that names one. One that takes no values counts once.
    fn gather_definitions(&mut self, creature: Creature, first: usize) {
        for place in first.. {
            let Some(applied) = self.effects.get(place) else { return };
            let is_new = || self.effects[..place].iter().all(|it| it.effect != applied.effect);
            // Two traits that give a word its own values both count, as a ring and a sword that each deal more damage do.
            let meaning = creature.game_state.content().meaning(&applied.effect);
            let is_strongest = || {
                let alike = self
                    .effects
                    .iter()
                    .enumerate()
                    .filter(|it| it.1.effect.definition() == applied.effect.definition());
                alike.rev().max_by_key(|it| it.1.effect.strength()).is_some_and(|it| it.0 == place)
            };
            let counts =
                |def: &Arc<Trait>| if def.single { is_strongest() } else { def.word.is_some() || is_new() };
            let Some(def) = meaning.filter(counts) else { continue };
            let is_its = |it: &&ActiveCondition| {
                Some(&it.id) == applied.condition.as_ref() && it.source == applied.source
            };
            let active = creature.active_conditions().iter().find(is_its);
            let name = applied.name.clone();
            self.gather(&name, &def.effects, Origin { active, ..Origin::default() });
            self.gather_clauses(&name, &def.clauses, active);
        }
    }

    /// Adds a condition's effects. Each injury counts separately. Any other condition counts once however
    /// often it is applied, except for the effects that refer to its source.
    fn gather_condition(&mut self, content: &Content, active: &ActiveCondition, is_unfettered: bool) {
        let (mut queue, mut injury): (SmallVec<[_; 4]>, _) =
            (smallvec![&active.id], active.injury.as_deref());
        let mut done = SmallVec::<[&ConditionId; 4]>::new();
        self.is_injured |= injury.is_some();
        while let Some(next) = queue.pop() {
            let (is_new, injury) = (!self.conditions.contains(next), injury.take());
            let Some(def) = content.conditions.get(next).filter(|_| !done.contains(&next)) else { continue };
            let (part, ignores_slowing) =
                (injury.map_or(def.at, |it| it.at), is_unfettered && active.is_magic());
            let origin = Origin { active: Some(active), injury, part, ignores_slowing };
            if is_new || injury.is_some() {
                self.conditions.extend(is_new.then(|| next.clone()));
                self.gather(
                    &def.name,
                    &def.effects_at(injury.map_or(&def.effects, |it| &it.effects), active.steps),
                    origin,
                );
                self.gather_clauses(&def.name, &def.clauses, Some(active));
            } else if active.source.is_some() {
                use Effect::{
                    Advantage, Disadvantage, EndsWithSource, FearsSource, OnRoll, SavesOnDamage, SparesSource,
                };
                let is_about_source = |it: &&Effect| {
                    matches!(
                        it,
                        FearsSource
                            | SparesSource
                            | Effect::BlindToSource
                            | Effect::Latched(..)
                            | Effect::CarriesSource
                            | EndsWithSource
                            | SavesOnDamage(_)
                            | OnRoll(..)
                            | Advantage(_)
                            | Disadvantage(_)
                    )
                };
                self.gather(
                    &def.name,
                    &def.effects.iter().filter(is_about_source).cloned().collect::<Vec<_>>(),
                    origin,
                );
            }
            done.push(next);
            queue.extend(&def.includes);
        }
    }

    fn gather_conditions(&mut self, creature: Creature) {
        let (content, given) = (creature.game_state.content(), creature.active_conditions());
        let frees = |it: &ActiveCondition| {
            content.conditions.get(&it.id).is_some_and(|it| it.effects.contains(&Effect::Unfettered))
        };
        let is_unfettered = given.iter().any(ActiveCondition::is_magic)
            && (self.effects.iter().any(|it| it.effect == Effect::Unfettered) || given.iter().any(frees));
        // Of two castings of one spell, only the stronger counts.
        let is_outdone =
            |it: &&ActiveCondition| given.iter().any(|other| other.id == it.id && other.steps > it.steps);
        let is_stopped = self.is_magic_stopped;
        let works = |it: &&ActiveCondition| {
            !is_stopped
                || !it.is_magic()
                || it.until == Until::Outside
                || it.id == SUMMONED
                || it.form.is_some()
        };
        let in_order = given.iter().filter(|it| !is_outdone(it)).chain(given.iter().filter(is_outdone));
        // An injury to one part of the body waits while the creature has another body. A bleed goes on.
        let is_shaped = self.is_shaped;
        let is_felt = |it: &&ActiveCondition| {
            !is_shaped || it.injury.as_ref().is_none_or(|it| it.at.is_none() || it.bleed().is_some())
        };
        let of_conditions = given
            .iter()
            .filter(|_| given.len() > 1)
            .filter_map(|it| content.conditions.get(&it.id))
            .flat_map(|it| &it.effects);
        let suppressed: Vec<ConditionId> = (self.effects.iter().map(|it| &it.effect).chain(of_conditions))
            .filter_map(|it| if let Effect::Suppresses(id) = it { Some(id.clone()) } else { None })
            .collect();
        let is_heeded = |it: &&ActiveCondition| suppressed.iter().all(|id| !content.implies(&it.id, id));
        in_order
            .filter(works)
            .filter(is_felt)
            .filter(is_heeded)
            .for_each(|active| self.gather_condition(content, active, is_unfettered));
        if self.are_eyes_out() {
            self.gather_condition(content, &ActiveCondition::new(&BLINDED, Until::Removed), false);
        }
        let level = creature.health().exhaustion.saturating_add(self.injury_exhaustion);
        for level in EXHAUSTION
            .iter()
            .take(level.into())
            .filter(|_| creature.game_state.options.fatal_exhaustion.is_none())
        {
            if let Some(def) = content.conditions.get(&ConditionId::of(level)) {
                self.gather(&def.name, &def.effects, Origin::default());
            }
        }
    }

    /// Notes whether magic is stopped round a creature, and starts from the stat block of any form that it has taken.
    fn take_form(&mut self, creature: Creature) {
        let content = creature.game_state.content();
        for active in
            creature.active_conditions().iter().filter(|it| it.form.is_some() || it.until == Until::Outside)
        {
            let Some(def) = content.conditions.get(&active.id) else { continue };
            self.is_magic_stopped |= def.effects.contains(&Effect::NoMagic);
            if let Some(form) = active.form.as_ref().and_then(|it| content.creatures.get(&it.creature)) {
                let shaping = def
                    .effects
                    .iter()
                    .find_map(|it| if let Effect::Shaped(how) = it { Some(*how) } else { None });
                self.sheet =
                    Some(creature.unmodified_sheet().shaped(form, shaping.unwrap_or(Shaping::Whole)).into());
                (self.is_shaped, self.is_gear_merged) = (true, true);
            }
        }
    }

    /// Gives a possessed creature the mind of its possessor, in its own body.
    fn host_source(&mut self, creature: Creature) {
        let content = creature.game_state.content();
        let hosts = |it: &&ActiveCondition| {
            it.source.is_some()
                && content.conditions.get(&it.id).is_some_and(|it| it.effects.contains(&Effect::HostsSource))
        };
        let guest =
            creature.active_conditions().iter().find(hosts).and_then(|it| creature.world.find(it.source?));
        if let Some(guest) = guest {
            let body = self.sheet.as_ref().unwrap_or(creature.unmodified_sheet());
            self.sheet = Some(body.hosting(guest.unmodified_sheet(), content).into());
        }
    }

    /// Gives a creature with `HeadCount` one attack and one reaction for each living head.
    fn fit_heads(&mut self, creature: Creature) {
        let Some(usual) = self.heads else { return };
        let count = creature.health().heads.unwrap_or(usual);
        let sheet = Arc::make_mut(self.sheet.get_or_insert_with(|| creature.unmodified_sheet().clone()));
        (sheet.multiattack, sheet.body.heads) = (count, Some(count));
        self.gather("Heads", &[Effect::ExtraReactions(count.saturating_sub(1))], Origin::default());
    }

    /// Builds the stat block: ability scores first, then the rules in force, then injured hands.
    fn fit(&mut self, creature: Creature) {
        if !self.effects.iter().any(|it| stat_block::is_changed_by(&it.effect))
            && self.hands.hindrance().is_none()
            && !creature.game_state.has_read_only_systems::<BuildStatBlock>()
        {
            return;
        }
        let mut sheet = self.sheet.clone().unwrap_or(creature.unmodified_sheet().clone());
        stat_block::change(&mut sheet, &self.effects);
        let exhaustion = creature.health().exhaustion.saturating_add(self.injury_exhaustion);
        let BuildStatBlock { mut sheet, traits, .. } =
            creature.consult(BuildStatBlock { who: creature.id, sheet, exhaustion, traits: Vec::new() });
        let first = self.effects.len();
        traits.iter().for_each(|it| self.gather_trait(it));
        self.gather_definitions(creature, first);
        if self.hands.hindrance().is_some() {
            hands::fit_hands(Arc::make_mut(&mut sheet), creature, &self.hands);
        }
        self.sheet = Some(sheet);
    }

    fn gather_armour(&mut self, creature: Creature, sheet: &CreatureDef) {
        for item in sheet.worn.iter().filter_map(|id| creature.game_state.content().items.get(id)) {
            let Some(armour) = &item.armour else { continue };
            let is_unburdened = self.effects.iter().any(|it| it.effect == Effect::Unburdened);
            let is_weak = sheet.abilities.score(Ability::Str) < armour.strength.into() && !is_unburdened;
            let effects = [
                (armour.noisy, Effect::Disadvantage(Rolls::Skill(Skill::Stealth))),
                (is_weak, Effect::Speed(Feet(-10))),
            ];
            self.gather(
                &item.name,
                &effects.into_iter().filter(|it| it.0).map(|it| it.1).collect::<Vec<_>>(),
                Origin::default(),
            );
        }
        stat_block::settle_armour_class(&mut self.effects, sheet, creature.game_state.content());
    }

    /// Limits a creature that is over its carrying capacity to a speed of 5 ft. A house rule for encumbrance
    /// replaces this.
    fn gather_load(&mut self, creature: Creature, sheet: &CreatureDef) {
        if !self.is_gear_merged
            && !creature.game_state.has_read_only_systems::<Encumbrance>()
            && creature.load() > items::capacity(sheet, &self.effects)
        {
            self.gather("Overloaded", &[Effect::SpeedAtMost(Feet::SQUARE)], Origin::default());
        }
    }
}

/// Adds the `Effect::If` effects, which depend on the rest of the status.
fn gather_conditional(world: &mut World, id: Id) {
    let creature = world.creature(id);
    let holds = |it: &&ActiveEffect| matches!(&it.effect, Effect::If(is, _) if creature.meets(is, None));
    let due: Vec<ActiveEffect> = creature.status.effects.iter().filter(holds).cloned().collect();
    if !due.is_empty() {
        let mut status = creature.status.clone();
        let first = status.effects.len();
        for applied in due {
            let Effect::If(_, effects) = &applied.effect else { continue };
            let active = applied
                .condition
                .as_ref()
                .and_then(|id| creature.active_conditions().iter().find(|it| it.id == *id));
            status.gather(&applied.name, effects, Origin { active, ..Origin::default() });
        }
        status.gather_definitions(creature, first);
        if status.effects[first..].iter().any(|it| stat_block::is_changed_by(&it.effect)) {
            let sheet = status.sheet.get_or_insert_with(|| creature.unmodified_sheet().clone());
            stat_block::change(sheet, &status.effects[first..]);
        }
        world.game_state_mut().roster.set_status(id, status);
    }
}

/// Recomputes a creature's [`Status`], and caps its hit points at the new maximum.
pub fn refresh(world: &mut World, id: Id) {
    let (creature, mut status) = (world.creature(id), Status::default());
    status.take_form(creature);
    status.host_source(creature);
    let form = status.sheet.clone();
    let own = form.as_ref().unwrap_or(creature.unmodified_sheet());
    let strips = |it: &ActiveCondition| {
        world.content().conditions.get(&it.id).is_some_and(|it| it.effects.contains(&Effect::NoFeatures))
    };
    let is_stripped = own.class.is_some()
        && creature.active_conditions().iter().filter(|it| it.source.is_some()).any(strips);
    own.traits
        .iter()
        .filter(|it| !is_stripped || own.is_inborn(it, world.content()))
        .for_each(|it| status.gather_trait(it));
    let items: Vec<_> = creature
        .usable_gear()
        .map(|it| it.1)
        .filter(|it| (!it.effects.is_empty() || !it.clauses.is_empty()) && status.allows_item(it))
        .collect();
    // Two copies of one magic item do not stack.
    let counts = |place: &usize| {
        items[*place].rarity.is_none() || items[..*place].iter().all(|it| it.id != items[*place].id)
    };
    for item in (0..items.len()).filter(counts).map(|place| items[place]) {
        status.gather(&item.name, &item.effects, Origin::default());
        status.gather_clauses(&item.name, &item.clauses, None);
    }
    status.gather_conditions(creature);
    status.gather_definitions(creature, 0);
    status.fit(creature);
    status.fit_heads(creature);
    let fitted = status.sheet.clone();
    status.gather_armour(creature, fitted.as_ref().unwrap_or(own));
    status.gather_load(creature, fitted.as_ref().unwrap_or(own));
    status.reach = fitted
        .as_ref()
        .unwrap_or(own)
        .attacks
        .iter()
        .filter(|it| it.range.is_none())
        .map(|it| it.reach)
        .max()
        .unwrap_or_default();

    status.is_rideable = {
        use crate::content::CreatureKind::{
            Beast, Celestial, Construct, Dragon, Fey, Fiend, Monstrosity, Undead,
        };
        matches!(own.kind, Beast | Celestial | Construct | Dragon | Fey | Fiend | Monstrosity | Undead)
    };
    status.is_inside = creature.active_conditions().iter().any(|it| it.until == Until::Outside);
    status.is_dead = status.conditions.contains(&DEAD);
    status.is_incapacitated = status.is_dead || status.conditions.contains(&INCAPACITATED);
    status.is_beaten = status.conditions.contains(&PETRIFIED) || status.conditions.contains(&FLED);
    world.game_state_mut().roster.set_status(id, status);
    gather_conditional(world, id);
    let creature = world.creature(id);
    let most = creature.max_hp();
    if creature.hp() > most {
        world.edit(id, |health: &mut Health| health.hp = most);
    }
}
