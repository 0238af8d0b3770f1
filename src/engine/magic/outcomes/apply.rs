//! What each outcome does to one creature.

use bevy::prelude::World;

use super::{any_spell, fixtures};
use crate::content::language::RuleTrigger;
use crate::content::{ConditionId, DamageKind, Dice, Duration, Effect, Outcome, Property};
use crate::engine::character::{attunement, gear};
use crate::engine::clauses;
use crate::engine::combat::{
    FreeMove, attack_rolls, conditions, corrosion, damage, death, effect_chain, healing, injuries,
    injury_cures,
};
use crate::engine::commands::Interaction;
use crate::engine::dice::{RollPurpose, throw};
use crate::engine::dungeon::{encounters, sensing, traps};
use crate::engine::events::{Note, WriteJournal, message};
use crate::engine::hooks::{ConditionDuration, HealingRoll, RuleTriggered, RunHooks};
use crate::engine::magic::{shapes, slots, stored_spells, summons, zones};
use crate::engine::movement::{compulsion, falling};
use crate::engine::plans::{AttackOccasion, PowerUse, WeaponAttack};
use crate::engine::query::{corpses, items, reach};
use crate::engine::questions::{Choice, ChoiceOption, Prompt, ask};
use crate::engine::state::conditions::SUMMONED;
use crate::engine::state::{
    ActiveCondition, Creature, Health, Id, ItemState, OutcomeSet, Seconds, Spent, TurnBudget, Until,
    WorldExt, campaign,
};
use crate::grid::{Feet, Space, Square};

impl OutcomeSet {
    /// Applies every outcome but damage to a target. `taken` is the damage already dealt, and `stood` is
    /// where the target was before that.
    pub fn apply_effects(&self, world: &mut World, victim: Id, stood: Space, taken: &[(i32, DamageKind)]) {
        effect_chain::link(world, |world| self.each(world, victim, stood, taken));
    }

    /// Applies further outcomes to one target, with no new saving throw.
    pub fn also(&self, world: &mut World, victim: Id, outcomes: &[Outcome], taken: &[(i32, DamageKind)]) {
        let more = OutcomeSet { outcomes: outcomes.to_vec(), area: None, ..self.clone() };
        let (stood, wounds) = (world.creature(victim).space, more.roll_damage(world));
        let blow = more.blow(world, victim, wounds);
        let dealt = if blow.wounds.is_empty() { Vec::new() } else { damage::deal(world, blow) };
        more.apply_effects(world, victim, stood, &[taken, &dealt].concat());
    }

    fn each(&self, world: &mut World, victim: Id, stood: Space, taken: &[(i32, DamageKind)]) {
        let user = self.by.unwrap_or(victim);
        let necrotic: i32 = taken.iter().filter(|it| it.1 == DamageKind::Necrotic).map(|it| it.0).sum();
        if self.power.is_some() {
            injury_cures::by_power(world, victim, self);
        }
        for outcome in &self.outcomes {
            let creature = world.creature(victim);
            match *outcome {
                Outcome::Siphon(halves) => {
                    healing::heal_by(world, user, user, necrotic * i32::from(halves) / 2, None)
                }
                Outcome::Revive(minutes) if self.can_revive(creature, minutes) => {
                    death::revive(world, victim)
                }
                Outcome::Preserve(minutes) if creature.is_dead() => {
                    let now = world.progress().clock;
                    world.edit(victim, |health: &mut Health| {
                        health.died = Some(health.died.unwrap_or(now).plus(Seconds::minutes(minutes)))
                    });
                }
                Outcome::If(ref is, ref then) if self.finds(creature, Some(is)) => {
                    self.also(world, victim, then, taken)
                }
                Outcome::IfUser(ref is, ref then, ref otherwise) => self.also(
                    world,
                    victim,
                    if world.creature(user).meets(is, None) { then } else { otherwise },
                    taken,
                ),
                Outcome::Obliterate => {
                    death::kill(world, victim);
                    world.edit(victim, |health: &mut Health| health.is_beyond_recall = health.died.is_some());
                }
                Outcome::Prepay(ref power, count) => world.edit(user, |budget: &mut TurnBudget| {
                    budget.prepaid = (count > 0).then(|| (power.clone(), count))
                }),
                Outcome::Do(ref effects) => clauses::apply_outcome(world, self, victim, effects, false),
                Outcome::EndZone(ref power) => zones::end_where(world, |it| {
                    it.outcome_set.by == Some(user) && it.outcome_set.power.as_ref() == Some(power)
                }),
                _ if creature.is_dead() => {}
                Outcome::Damage(..) | Outcome::ShareHealing(_) | Outcome::Revive(_) => {}
                Outcome::If(..) | Outcome::OnSave(_) | Outcome::FailedBy(..) => {}
                Outcome::Stack(ref id, ref dice, duration) => {
                    self.stack(world, victim, id, dice.as_ref(), duration, taken)
                }
                Outcome::RecoverSlot(most) => slots::recover_slot(world, victim, most),
                Outcome::Heal(ref dice) | Outcome::HealWithAbility(ref dice) => {
                    let hook =
                        HealingRoll { who: victim, used: self.power_use(world, victim), dice: dice.clone() };
                    let dice = world.announce(hook).dice;
                    let thrown = throw::roll(world, self.by, RollPurpose::Other, &dice, &self.name);
                    if self.spell.is_some() || self.is_item {
                        healing::heal_by_magic(world, victim, self.by, thrown.total(), Some(thrown));
                    } else {
                        healing::heal_by(world, victim, user, thrown.total(), Some(thrown));
                    }
                }
                Outcome::Bolster(ref dice) => {
                    let amount = throw::roll(world, self.by, RollPurpose::Other, dice, &self.name).total();
                    healing::give_temporary_hit_points(
                        world,
                        victim,
                        amount,
                        self.def(world.game_state()).and_then(|it| it.lasts),
                    );
                }
                Outcome::Injure(ref injury) => injuries::inflict(
                    world,
                    self.rule.as_ref(),
                    victim,
                    (**injury).clone(),
                    taken.iter().map(|it| it.0).sum(),
                ),
                Outcome::Drain => healing::drain(world, victim, necrotic),
                Outcome::Apply(ref id, duration) => self.apply(world, victim, id, duration),
                Outcome::Hold(ref id, dc) => {
                    let dc = dc.map(i32::from).or(self.save.map(|save| save.1));
                    conditions::add(world, victim, ActiveCondition { dc, ..self.giving(id, Until::Escaped) });
                }
                Outcome::Cure(ref id) => {
                    let ended: Vec<_> = creature
                        .active_conditions()
                        .iter()
                        .filter(|it| conditions::cures(creature, id, self.spell, it))
                        .cloned()
                        .collect();
                    conditions::remove_where(world, victim, |active| ended.contains(active));
                }
                Outcome::Lift(ref rule) => {
                    conditions::remove_where(world, victim, |active| active.rule.as_ref() == Some(rule))
                }
                Outcome::Raise(amount) => healing::heal_by(world, victim, user, amount.into(), None),
                // Any distance that the damage has thrown the target counts towards the push.
                Outcome::Push(distance) if creature.space.z == stood.z => {
                    // A lasting line or cone blows from where it was made, wherever its user has gone.
                    let pusher = world.creature(user);
                    let zone = self
                        .power
                        .as_ref()
                        .and_then(|it| zones::own(pusher, it))
                        .map(|it| &pusher.game_state.zones()[it]);
                    let source = zone.filter(|it| !it.shape.is_placed()).map_or(pusher.space, |it| it.origin);
                    let from = self.area.as_ref().map_or(source.footprint(), |area| area.0);
                    let thrown = Feet::SQUARE * stood.at.steps_to(creature.space.at);
                    falling::push(world, victim, from, distance - thrown);
                }
                Outcome::Push(_) => {}
                Outcome::OneOf(ref rows) => {
                    let faces: Vec<_> =
                        rows.iter().flat_map(|it| std::iter::repeat_n(&it.1, it.0.into())).collect();
                    let face = throw::roll_among(world, victim, faces.len(), &self.name);
                    faces.get(face).into_iter().for_each(|then| self.also(world, victim, then, taken));
                }
                Outcome::Approach => compulsion::approach(world, victim, user),
                Outcome::Wander => compulsion::wander(world, victim),
                // An attack whose rider is another attack would repeat forever.
                Outcome::LashOut if self.rides => {}
                Outcome::LashOut => compulsion::attack_at_random(world, victim),
                Outcome::Fling(distance) => {
                    falling::fling(world, victim, user, distance, self.save.map_or(10, |it| it.1))
                }
                Outcome::FlyHalfSpeed => {
                    let path =
                        FreeMove::HalfFlight.ask(world, victim, Prompt::FlyTo { who: victim }, |_| true);
                    path.into_iter().for_each(|path| FreeMove::HalfFlight.go(world, victim, &path));
                }
                Outcome::CorrodeArmour => corrosion::corrode_armour(world, victim),
                Outcome::Call(ref base, ref count, ref rounds) => {
                    summons::call_reinforcements(world, user, base, count, rounds, self.power.clone())
                }
                Outcome::Retreat => compulsion::retreat(world, victim, user),
                Outcome::Hoist(height) => falling::hoist(world, victim, height),
                Outcome::Homeward => {
                    let start = world
                        .level()
                        .start
                        .first()
                        .and_then(|&at| reach::nearest_free(world, at, creature.sheet.size, victim));
                    start.into_iter().for_each(|to| falling::teleport(world, victim, to));
                }
                Outcome::Duplicate => summons::duplicate(world, user, victim, self.bond(world, user)),
                Outcome::EndSpell => OutcomeSet::end_worst_spell(world, victim),
                Outcome::Rations(count) if creature.is_hero() => {
                    let rations = &mut campaign::of_mut(world).rations;
                    *rations = rations.saturating_add(count.into());
                }
                Outcome::Search => crate::engine::dungeon::traps::look_around(world, victim),
                Outcome::Identify => {
                    let unknown = creature
                        .carried()
                        .iter()
                        .map(|&it| (it, items::state(world, it)))
                        .find(|it| it.1.is_unknown);
                    if let Some((item, state)) = unknown {
                        gear::set_state(world, victim, item, ItemState { is_unknown: false, ..state });
                        world.say(
                            victim,
                            Note::Written(format!(
                                "{{who}} learns what it is: {}.",
                                items::name(world, item)
                            )),
                        );
                    }
                }
                Outcome::Alarm(range) => {
                    let hears = |it: &Creature| {
                        it.is_offstage()
                            && !it.is_down()
                            && it.side() == creature.side()
                            && it.distance_to(creature) <= range
                    };
                    let woken: Vec<Id> = world.creatures().filter(hears).map(|it| it.id).collect();
                    if !woken.is_empty() {
                        encounters::bring_onstage(world, &woken);
                    }
                }
                Outcome::Clear(_) | Outcome::Rations(_) => {}
                Outcome::Transform(ref forms, ref id, duration) => {
                    let active =
                        self.giving(id, Until::after(duration, world.progress().clock, user, victim));
                    shapes::transform(world, user, victim, forms, active);
                }
                Outcome::Conjure(ref forms, ref count) => {
                    let count = clauses::power_terms::roll(world, self, victim, count);
                    summons::conjure(
                        world,
                        user,
                        self.destination.unwrap_or(stood).at,
                        forms,
                        count,
                        self.bond(world, user),
                    );
                }
                Outcome::Animate(ref count, ref base, range, minutes) => {
                    let count = clauses::power_terms::roll(world, self, victim, count).max(0) as usize;
                    let bodies = corpses::near(world.creature(victim), range, minutes)
                        .iter()
                        .map(|it| it.id)
                        .take(count)
                        .collect();
                    summons::animate(world, user, bodies, base, self.bond(world, user));
                }
                Outcome::TrueForm => conditions::remove_where(world, victim, |it| it.form.is_some()),
                Outcome::Unleash(ref base) => {
                    summons::unleash(world, user, base, stood.at, self.bond(world, user))
                }
                Outcome::BringAlong(count, range) => falling::bring_along(world, victim, stood, count, range),
                Outcome::ApproachNearest => {
                    let seen = creature
                        .present()
                        .filter(|&it| it.id != victim && !it.is_down() && creature.sees(it));
                    let nearest = seen.min_by_key(|&it| creature.distance_to(it)).map(|it| it.id);
                    nearest.into_iter().for_each(|other| compulsion::approach(world, victim, other));
                }
                Outcome::OpenDoor => fixtures::swing(world, user, self.range(world), Interaction::Open),
                Outcome::ShutDoor => fixtures::swing(world, user, self.range(world), Interaction::Close),
                Outcome::OpenChest => fixtures::open_chest(world, user, self.range(world)),
                Outcome::Fetch(pounds) => fixtures::fetch(world, user, self.range(world), pounds),
                Outcome::Uncurse => attunement::lift_curses(world, victim),
                Outcome::PrepayAny(level) => any_spell::prepay(world, user, level),
                Outcome::EndTemporaryHitPoints => world.edit(victim, |health: &mut Health| {
                    (health.temporary, health.temporary_until) = (0, None)
                }),
                Outcome::Preserve(_) => {}
                Outcome::StoreSpell(ref store, most) => {
                    stored_spells::store(world, user, victim, store, most)
                }
                Outcome::ReleaseSpell(ref store) => stored_spells::release(world, user, store, victim),
                Outcome::SenseWaiting(ref is, range) => sensing::sense_waiting(world, victim, is, range),
                Outcome::PullToZone(ref power, distance) => {
                    let centre = zones::own(world.creature(user), power)
                        .map(|it| creature.game_state.zones()[it].origin);
                    centre.into_iter().for_each(|it| falling::pull_to(world, victim, it, distance, 0));
                }
                Outcome::March(east, south) => {
                    compulsion::march(world, victim, Square::new(east.signum().into(), south.signum().into()))
                }
                Outcome::Scatter(ref feet) => {
                    let distance = Feet(clauses::power_terms::roll(world, self, victim, feet));
                    falling::scatter(world, victim, distance);
                }
                Outcome::Stray(ref percent) => {
                    let journey = world.metric().distance(stood, creature.space);
                    let percent = clauses::power_terms::roll(world, self, victim, percent).clamp(0, 100);
                    falling::scatter(world, victim, journey * percent / 100);
                }
                Outcome::LockAll(range, more) => fixtures::lock_all(world, user, range, more),
                Outcome::ForceDoor(bonus) => fixtures::force(world, user, self.range(world), bonus),
                Outcome::CorrodeShield => corrosion::corrode_shield(world, victim),
                Outcome::CorrodeHeldWeapon => corrosion::corrode_held_weapon(world, victim),
                Outcome::Split => summons::split(world, victim),
                Outcome::Pull(distance) => {
                    falling::pull_to(world, victim, world.creature(user).space, distance, 1)
                }
                Outcome::Move => {
                    let path = FreeMove::Speed.ask(
                        world,
                        victim,
                        message!("move-now", "Where does {who} move to?").about(victim),
                        |_| true,
                    );
                    path.into_iter().for_each(|path| FreeMove::Speed.go(world, victim, &path));
                }
                Outcome::Unlock => fixtures::unlock(world, user, self.range(world)),
                Outcome::Lock(more) => fixtures::lock(world, user, self.range(world), more, None),
                Outcome::LockOutFoes(more) => {
                    let side = world.creature(user).side();
                    fixtures::lock(world, user, self.range(world), more, Some(side))
                }
                Outcome::FindTraps(doors) => traps::sense(world, user, self.range(world), doors),
                Outcome::RegainUse(ref id) => world.edit(victim, |spent: &mut Spent| {
                    spent.uses.entry(id.clone()).and_modify(|it| *it = it.saturating_sub(1));
                    spent.uses.retain(|_, it| *it > 0);
                }),
                Outcome::Dismiss => summons::dismiss(world, user),
                Outcome::Exhaust => conditions::exhaust(world, victim),
                Outcome::Stabilise => death::stabilise(world, victim),
                Outcome::Restore | Outcome::Refresh | Outcome::Undrain => {
                    let level =
                        creature.health().exhaustion.saturating_sub((*outcome != Outcome::Undrain).into());
                    if *outcome != Outcome::Refresh {
                        world.edit(victim, |health: &mut Health| health.drained = 0);
                    }
                    conditions::set_exhaustion(world, victim, level);
                }
                Outcome::Dispel => self.dispel(world, user, victim),
                Outcome::Destroy(most) if creature.sheet.challenge() <= most => death::slay(world, victim),
                Outcome::Destroy(_) => {}
                Outcome::ExtraAction => world.edit(victim, |TurnBudget { turn, .. }: &mut TurnBudget| {
                    turn.extra_actions = turn.extra_actions.saturating_add(1);
                }),
                Outcome::RecoverSlots(levels) => _ = slots::recover_slots(world, victim, levels),
                Outcome::Teleport => {
                    self.destination.into_iter().for_each(|to| falling::teleport(world, victim, to))
                }
                Outcome::Summon(ref base) => {
                    let bond = self.bond(world, user);
                    self.destination
                        .into_iter()
                        .for_each(|to| summons::call(world, user, base, to, bond.clone()));
                }
                Outcome::Strike(ref name) => {
                    let strike = world
                        .creature(user)
                        .attack_named(name)
                        .map(|it| WeaponAttack::new(it, AttackOccasion::Granted));
                    // An attack whose rider is another attack would repeat forever.
                    strike
                        .iter()
                        .filter(|_| !self.rides)
                        .for_each(|it| _ = attack_rolls::with_weapon(world, user, victim, it));
                }
                Outcome::Rule(ref what) => {
                    _ = world.announce(RuleTriggered { what: what.clone(), who: victim, by: self.by })
                }
            }
        }
    }

    fn range(&self, world: &World) -> Feet {
        self.def(world.game_state()).map_or(Feet::SQUARE, |it| it.range)
    }

    /// Returns the condition that keeps a summoned creature in the game.
    fn bond(&self, world: &World, user: Id) -> ActiveCondition {
        let lasts = self
            .lasts
            .or(self.def(world.game_state()).and_then(|it| it.lasts))
            .map(Duration::Minutes)
            .unwrap_or_default();
        self.giving(&SUMMONED, Until::after(lasts, world.progress().clock, user, user))
    }

    /// Returns the use of a power that the outcomes come from, as it concerns one target.
    fn power_use(&self, world: &World, victim: Id) -> Option<PowerUse> {
        let (who, (cost, level)) = self.by.zip(self.used)?;
        let power = world.content().powers.get(self.power.as_ref()?)?.clone();
        let is_potion = self.is_item && self.is_potion;
        Some(PowerUse {
            who,
            power,
            is_item: self.is_item,
            is_potion,
            is_on_self: who == victim,
            targets: 1,
            cost,
            level,
        })
    }

    /// Returns a condition as these outcomes give it, with their source, saving throw and concentration.
    pub fn giving(&self, id: &ConditionId, until: Until) -> ActiveCondition {
        // A spell's instantaneous effect, such as knocking a creature prone, does not count as an ongoing
        // spell.
        let is_kept_up = until != Until::Removed || self.concentration;
        let spell = self.spell.filter(|_| is_kept_up);
        ActiveCondition {
            power: self.power.clone(),
            magical: self.magical,
            steps: (self.steps > 0).then_some(self.steps),
            save: self.save,
            source: self.by,
            concentration: self.concentration,
            spell,
            rule: self.rule.clone(),
            ..ActiveCondition::new(id, until)
        }
    }

    /// Adds steps to a stacking condition. The target dies if that takes an ability score or its hit point
    /// maximum to 0.
    fn stack(
        &self,
        world: &mut World,
        victim: Id,
        id: &ConditionId,
        dice: Option<&Dice>,
        duration: Duration,
        taken: &[(i32, DamageKind)],
    ) {
        let more = match dice {
            Some(dice) if dice.each().next().is_none() => dice.bonus(),
            Some(dice) => throw::roll_and_record(world, None, self.by, RollPurpose::Other, dice, &self.name),
            None => taken.iter().map(|it| it.0).sum(),
        };
        let creature = world.creature(victim);
        let before = creature
            .active_conditions()
            .iter()
            .filter(|it| it.id == *id)
            .filter_map(|it| it.steps)
            .max()
            .unwrap_or(0);
        let steps = (i32::from(before) + more).clamp(0, 255) as u8;
        let is_fatal = |effect: &Effect| match *effect {
            Effect::Score(ability, by) => creature.score(ability) + i32::from(by) * more <= 0,
            Effect::MaxHitPoints(by) => creature.max_hp() + i32::from(by) * more <= 0,
            _ => false,
        };
        let is_fatal = world.content().conditions.get(id).is_some_and(|it| it.per_step.iter().any(is_fatal));
        let until = Until::after(duration, world.progress().clock, self.by.unwrap_or(victim), victim);
        if more > 0 {
            conditions::add(
                world,
                victim,
                ActiveCondition { steps: Some(steps), ..ActiveCondition::new(id, until) },
            );
        }
        if is_fatal {
            death::slay(world, victim);
        }
    }

    /// Asks which of a target's weapons a condition goes on, if the condition enchants a weapon.
    fn weapon_for(&self, world: &mut World, victim: Id, id: &ConditionId) -> Option<String> {
        let effects = &world.content().conditions.get(id)?.effects;
        effects.iter().find(|it| matches!(it, Effect::EnchantsWeapon(_)))?;
        let needs_edge = effects.contains(&Effect::EdgedOnly);
        let plain = world
            .creature(victim)
            .sheet
            .attacks
            .iter()
            .filter(|it| !needs_edge || matches!(it.kind, DamageKind::Slashing | DamageKind::Piercing))
            .filter(|it| !it.is(Property::Magical) && !it.is(Property::Natural));
        let mut options: Vec<String> = plain.map(|it| it.weapon().into()).collect();
        options.dedup();
        let (who, prompt) =
            (self.by.unwrap_or(victim), Prompt::EnchantedWeapon { power: (&self.name).into() });
        let picked = ask::ask(
            world,
            Choice { who, prompt, options: ChoiceOption::numbered(&options), suggested: 0, passive: 0 },
        );
        // With no name, the condition would enchant every weapon.
        options.get(picked).cloned().or(needs_edge.then(String::new))
    }

    fn apply(&self, world: &mut World, victim: Id, id: &ConditionId, duration: Duration) {
        let until = Until::after(duration, world.progress().clock, self.by.unwrap_or(victim), victim);
        let escape = self.save.filter(|_| duration.repeats_save());
        let mut active =
            ActiveCondition { escape, weapon: self.weapon_for(world, victim, id), ..self.giving(id, until) };
        if world.content().conditions.get(id).is_some_and(|it| it.mundane) {
            (active.spell, active.magical) = (None, false);
        }
        if world.content().conditions.get(id).is_some_and(|it| it.effects.contains(&Effect::OneAtATime)) {
            conditions::expire(world, |earlier| earlier.id == *id && earlier.source == self.by);
        }
        let is_daily = |def: &std::sync::Arc<crate::content::ConditionDef>| {
            let named: Vec<_> = def.effects.iter().filter_map(|it| world.content().meaning(it)).collect();
            def.clauses
                .iter()
                .chain(named.iter().flat_map(|it| &it.clauses))
                .any(|it| it.when == RuleTrigger::DayPasses)
        };
        active.since =
            world.content().conditions.get(id).is_some_and(is_daily).then_some(world.progress().clock);
        let ConditionDuration { active, changed_by, .. } = world.consult(ConditionDuration {
            who: victim,
            duration,
            save: self.save,
            active,
            changed_by: None,
        });
        conditions::add(world, victim, active.clone());
        let is_on = world.creature(victim).active_conditions().iter().any(|own| own.escape == active.escape);
        if let Some((rule, (ability, dc))) = changed_by.zip(active.escape).filter(|_| is_on) {
            world.explain(rule, victim, Note::LastsUntilSave { dc, ability });
        }
    }
}
