//! What using a power costs, and paying that cost.

mod paying;

use std::sync::Arc;

use bevy::prelude::World;
use smallvec::SmallVec;

use super::{aim, components, scaling};
use crate::content::language::RuleTrigger;
use crate::content::{Ability, Aim, Basic, Cost, Dice, Effect, PowerDef, PowerId, Tag, Targets, Uses};
use crate::engine::clauses::power_terms;
use crate::engine::commands::refusal::require;
use crate::engine::commands::{Refusal, Verdict};
use crate::engine::hooks::{MayUse, PowerNumbers, UseTerms};
use crate::engine::plans::PowerUse;
use crate::engine::query::{KnownPower, budget, items, powers};
use crate::engine::state::{Creature, Id, OutcomeSet};

/// The id of the pool that `Paying` names for a spell slot. The amount is the slot's level.
pub const SLOT: Tag = Tag::of("slot");

/// The character levels at which a cantrip grows stronger.
const TIERS: [u8; 3] = [5, 11, 17];

/// Whether a creature can read a scroll of a spell, which needs the spell on its class's list. A stat block
/// with no class can read any scroll.
fn can_read(who: Creature, spell: &PowerId) -> bool {
    let classes = &who.game_state.content().classes;
    let own = || {
        who.sheet
            .class
            .iter()
            .chain(who.sheet.classes.iter().map(|it| &it.0))
            .filter_map(|id| classes.get(id))
    };
    let is_on_no_list =
        || !who.sheet.slots.is_empty() && classes.values().all(|it| !it.choices.spells.contains(spell));
    own().next().is_none()
        || own().any(|it| it.choices.spells.contains(spell))
        || who.sheet.powers.contains(spell)
        || who.is_tagged(Tag::of("reads-any-scroll"))
        || is_on_no_list()
}

/// Finds one of a creature's powers. A `slot` of 0 asks for the power from an item.
fn find<'w>(who: Creature<'w>, id: &PowerId, slot: Option<u8>) -> Result<KnownPower<'w>, Refusal> {
    find_among(powers::known(who), who, id, slot)
}

fn find_among<'w>(
    known: impl Iterator<Item = KnownPower<'w>>,
    who: Creature,
    id: &PowerId,
    slot: Option<u8>,
) -> Result<KnownPower<'w>, Refusal> {
    let same = known.filter(|it| it.def.id == *id && (slot != Some(0) || it.item.is_some()));
    // A casting that takes no slot comes first, unless a slot is asked for or it is used up.
    let rank = |it: &KnownPower| {
        (it.uses_left(who) == Some(0), it.item.is_some(), it.innate.is_some() == slot.is_some())
    };
    same.reduce(|best, it| if rank(&it) < rank(&best) { it } else { best }).ok_or(Refusal::NotKnown)
}

/// Whether using a power is the Use an Object action. Using a magic item never is.
fn is_object(world: &World, def: &PowerDef, item: Option<Id>) -> bool {
    def.spell.is_none() && item.and_then(|it| items::kind(world, it)).is_some_and(|it| it.rarity.is_none())
}

/// The cost of one use of a power: its action, spell slot and item.
#[derive(Clone)]
pub struct PowerCost {
    pub def: Arc<PowerDef>,
    pub cost: Cost,
    pub slot: Option<u8>,
    pub item: Option<Id>,
    pub(super) is_potion: bool,
    /// How often the spell is cast without a slot, if it is.
    pub innate: Option<Uses>,
    /// The level that the spell is cast at with no slot, if that is above its own.
    pub(super) fixed_level: Option<u8>,
    /// Whether the spell is cast as a ritual.
    pub is_ritual: bool,
    /// The ability behind the power's attack, save DC and modifier.
    pub(super) ability: Ability,
    /// The house rule's pool and the amount taken from it, when the power's own uses are spent.
    pub fuel: Option<(Tag, u8)>,
    /// How many steps the power is scaled up: by its slot or, for a cantrip, by its caster's level.
    pub(in crate::engine) raised: u8,
    /// The index of the chosen option.
    pub(in crate::engine) option: usize,
    /// The spell's level, if it is read from a scroll.
    pub(in crate::engine) scroll: Option<u8>,
    /// Whether the power is already paid for, so that only `cost` is due.
    pub is_paid: bool,
    /// Whether the DM has waived the power's range and its need for sight.
    pub(in crate::engine) waived: bool,
    /// Whether the user is the only target.
    pub(super) is_on_self: bool,
    /// Whether the rules in force may change `cost` once the target is known.
    pub(super) awaits_target: bool,
    /// Another kind of action that the user may pay instead of `cost`.
    pub(super) alternative: Option<Cost>,
}

impl PowerCost {
    fn new(who: Creature, power: KnownPower, cost: Cost, slot: Option<u8>) -> PowerCost {
        let stated = who
            .effects()
            .find_map(|it| if let Effect::CasterLevel(level) = it { Some(*level) } else { None });
        let fixed_level = power.fixed_level(who);
        let with = |it: &Effect| {
            if let Effect::CastsWith(id, ability) = it
                && *id == power.def.id
            {
                Some(*ability)
            } else {
                None
            }
        };
        let ability = who.effects().find_map(with).unwrap_or(who.sheet.casting);
        let raised = match power.def.spell {
            Some(0) => TIERS.iter().filter(|&&tier| stated.unwrap_or(who.sheet.level) >= tier).count() as u8,
            None if slot.is_none() => {
                powers::granting(who, &power.def.id).and_then(|it| it.steps).unwrap_or(0)
            }
            level => slot
                .or(fixed_level)
                .zip(level.or(power.def.slot))
                .map_or(0, |(slot, level)| slot.saturating_sub(level)),
        };
        PowerCost {
            innate: power.innate,
            fixed_level,
            is_ritual: false,
            ability,
            option: 0,
            scroll: power.scroll(who),
            is_paid: false,
            def: power.def.clone(),
            cost,
            slot,
            item: power.item,
            fuel: None,
            is_potion: power.item.and_then(|it| items::kind(who.world, it)).is_some_and(|it| it.is_potion()),
            raised,
            waived: false,
            is_on_self: false,
            awaits_target: false,
            alternative: None,
        }
    }

    /// Returns a power's cost at a slot level, whether or not the creature could pay it.
    pub fn at_slot(who: Creature, def: &Arc<PowerDef>, slot: Option<u8>) -> PowerCost {
        PowerCost::new(who, KnownPower::own(def), def.cost, slot.filter(|&it| it > 0))
    }

    pub(super) fn known(&self) -> KnownPower<'_> {
        KnownPower { def: &self.def, item: self.item, innate: self.innate }
    }

    /// Returns the spell attack bonus of a creature's use of the power.
    pub(super) fn attack_bonus(&self, who: Creature) -> i32 {
        self.scroll_bonus().unwrap_or(who.sheet.proficiency() + who.modifier(self.ability))
    }

    /// Returns the save DC of a creature's use of the power.
    pub(super) fn dc(&self, who: Creature) -> i32 {
        let of_item = || items::kind(who.world, self.item?)?.dc;
        let own = || who.spell_dc() - who.modifier(who.sheet.casting) + who.modifier(self.ability);
        self.def
            .dc
            .or_else(of_item)
            .map(i32::from)
            .or(self.scroll_bonus().map(|it| 8 + it))
            .unwrap_or_else(own)
    }

    pub(super) fn power_use(&self, who: Id) -> PowerUse {
        let PowerCost { cost, is_on_self, .. } = *self;
        PowerUse {
            who,
            power: self.def.clone(),
            is_item: self.item.is_some(),
            is_potion: self.is_potion,
            is_on_self,
            cost,
            level: self.level(),
            targets: self.count(),
        }
    }

    /// Returns what the rules in force say of this use of the power.
    fn terms(&self, who: Creature) -> UseTerms {
        who.consult(UseTerms {
            used: self.power_use(who.id),
            alternative: None,
            shares_turn: false,
            verdict: Ok(()),
        })
    }

    /// Sets whether the user is the only target, and the kind of action that the rules in force then ask for.
    pub(super) fn aim(&mut self, who: Creature, is_on_self: bool) -> Verdict {
        self.is_on_self = is_on_self;
        if !self.awaits_target {
            return Ok(());
        }
        self.cost = self.def.cost;
        let UseTerms { used, alternative, verdict, .. } = self.terms(who);
        let payable = |cost| payable(who, self.known(), cost);
        let alternative = alternative.filter(|it| *it != used.cost).and_then(|it| payable(it).ok());
        self.cost = payable(used.cost).or_else(|refusal| alternative.ok_or(refusal))?;
        self.alternative = alternative.filter(|it| *it != self.cost);
        verdict
    }

    /// Returns the spell level that the power is cast at.
    pub fn level(&self) -> u8 {
        self.slot.or(self.fixed_level).or(self.def.spell).unwrap_or(0)
    }

    /// Returns the highest level that more of an item's charges could cast the power at, if that is above this one.
    pub(super) fn highest_upcast(&self, who: Creature) -> Option<u8> {
        let (item, (_, charges)) = self.item.zip(self.known().cast_by_item(who))?;
        let most = items::kind(who.world, item)?.upcasts.iter().find(|it| it.0 == self.def.id)?.1;
        Some(
            most.min(
                self.level().saturating_add(items::charges_left(who.world, item).saturating_sub(charges)),
            ),
        )
        .filter(|&it| it > self.level())
    }

    /// Returns how many targets or missiles the power has, with any that its user's clauses add.
    pub fn count_for(&self, who: Creature) -> u8 {
        let mut price = self.clone();
        if who.has_clause(RuleTrigger::PowerNumbers) || who.game_state.has_read_only_systems::<PowerNumbers>()
        {
            scaling::alter(who, &mut price);
        }
        price.count()
    }

    /// Returns how many targets or missiles the power has.
    pub fn count(&self) -> u8 {
        let grows = self.slot.or(self.fixed_level).is_some()
            || (self.def.spell == Some(0) && matches!(self.def.aim, Aim::Missiles(_)));
        let more = if self.def.higher.is_none() && grows { self.raised } else { 0 };
        if let Aim::Creatures(count) | Aim::Missiles(count) = self.def.aim {
            count.saturating_add(more)
        } else {
            0
        }
    }

    /// Returns `dice` with the extra dice for a higher slot or caster level.
    pub fn scaled_dice(&self, dice: &Dice) -> Dice {
        self.def.higher.as_ref().map_or(dice.clone(), |more| {
            dice.clone().and(more, (self.raised / self.def.every.unwrap_or(1).max(1)).into())
        })
    }

    /// Returns the spell attack bonus of the scroll, if the spell is read from one. The save DC is 8 more.
    pub fn scroll_bonus(&self) -> Option<i32> {
        self.scroll.map(|level| [5, 5, 5, 7, 7, 9, 9, 10, 10, 11][usize::from(level.min(9))])
    }

    /// Whether the power rules out a bonus action spell this turn, as any spell does except a one-action
    /// cantrip.
    fn bars_bonus_spells(&self) -> bool {
        self.def.spell.is_some_and(|level| level > 0 || self.def.cost != Cost::Action)
    }
}

/// Returns the cost of a known power, if the creature can pay it now.
pub fn price_of(who: Creature, power: KnownPower, slot: Option<u8>) -> Result<PowerCost, Refusal> {
    let (id, budget) = (&power.def.id, who.budget());
    if budget.prepaid.as_ref().is_some_and(|it| it.0 == *id) && who.can_act() {
        return Ok(PowerCost { is_paid: true, ..PowerCost::new(who, power, Cost::Free, None) });
    }
    if let Some(&(_, slot, _)) = budget.delayed.as_ref().filter(|it| it.0 == *id && it.2) {
        budget::can_pay(who, Cost::Action)?;
        return Ok(PowerCost { is_paid: true, ..PowerCost::new(who, power, Cost::Action, slot) });
    }

    if !who.game_state.has_read_only_systems::<UseTerms>() {
        return price_at(who, power, payable(who, power, power.def.cost)?, slot);
    }
    // The target is not known yet, so the power is on offer if it could be used on either kind.
    let on = |is_on_self| {
        let mut price = PowerCost { awaits_target: true, ..PowerCost::new(who, power, Cost::Free, slot) };
        price.aim(who, is_on_self)?;
        price_at(who, power, price.cost, slot).map(|it| PowerCost { awaits_target: true, is_on_self, ..it })
    };
    match (power.def.aim, power.def.targets) {
        (Aim::Myself, _) => on(true),
        (Aim::Creatures(_), Targets::Allies | Targets::Anyone) => on(false).or_else(|_| on(true)),
        _ => on(false),
    }
}

/// Returns what a creature really pays for a power that has this cost, if it can pay that now.
fn payable(who: Creature, power: KnownPower, cost: Cost) -> Result<Cost, Refusal> {
    budget::unless_reined(who)?;
    match cost {
        Cost::Action if budget::is_in_routine(who, &power.def.id) => Ok(Cost::Free),
        Cost::Action if is_object(who.world, power.def, power.item) => budget::price(who, Basic::Handle),
        Cost::Free if power.def.trigger.is_some() => Ok(Cost::Free),
        cost => budget::can_pay(who, cost).map(|()| cost),
    }
}

/// Returns a power's full cost, given that the action `cost` can be paid.
fn price_at(who: Creature, power: KnownPower, cost: Cost, slot: Option<u8>) -> Result<PowerCost, Refusal> {
    let (def, turn) = (power.def, who.budget().turn);
    let mut fuel = None;
    power_terms::check(who, def)?;
    if power.uses_left(who) == Some(0) {
        let is_there = |(id, amount): &(Tag, u8)| {
            budget::pools(who).iter().any(|pool| pool.id == *id && pool.left >= i32::from(*amount))
        };
        fuel = def.fuel.clone().filter(is_there);
        require(
            fuel.is_some(),
            if def.recharge.is_some() { Refusal::NotRecharged } else { Refusal::UsedUp },
        )?;
    }
    let serves = |&level: &u8| slot.is_none_or(|slot| slot == level) && powers::slots_left(who, level) > 0;
    let is_only_ritual = power.innate == Some(Uses::AsRitual);
    let may_be_ritual =
        || def.ritual && slot.is_none() && power.lowest_slot().is_some() && who.is(&Effect::Rituals);
    let is_ritual = who.game_state.fight().is_none() && (is_only_ritual || may_be_ritual());
    require(is_ritual || !is_only_ritual, Refusal::InFight)?;
    let slot = power
        .lowest_slot()
        .filter(|_| !is_ritual)
        .map(|level| (level..=9).find(serves).ok_or(Refusal::NoSlot))
        .transpose()?;
    let price = PowerCost { fuel, is_ritual, ..PowerCost::new(who, power, cost, slot) };
    let mut verdict = Ok(());
    if def.spell.is_some() {
        require(price.scroll.is_none() || can_read(who, &def.id), Refusal::CannotRead)?;
        let clashes =
            (turn.quick_spell && price.bars_bonus_spells()) || (turn.slot_spell && cost == Cost::BonusAction);
        require(!(who.has_turn() && clashes) || price.terms(who).shares_turn, Refusal::TwoSpells)?;
        verdict = components::check(who, &price);
    }
    if who.game_state.has_read_only_systems::<MayUse>() {
        verdict = who.consult(MayUse { who: who.id, power: def.clone(), item: power.item, verdict }).verdict;
    }
    verdict.map(|()| price)
}

/// Returns a power's cost if the creature can use it now, whatever the target.
pub fn price(who: Creature, id: &PowerId, slot: Option<u8>) -> Result<PowerCost, Refusal> {
    price_among(
        &powers::known(who).filter(|it| it.def.id == *id).collect::<SmallVec<[_; 2]>>(),
        who,
        id,
        slot,
    )
}

/// Returns a power's cost as [`price`] does, for a caller that has listed the creature's powers already.
pub fn price_among(
    known: &[KnownPower],
    who: Creature,
    id: &PowerId,
    slot: Option<u8>,
) -> Result<PowerCost, Refusal> {
    let power = find_among(known.iter().copied(), who, id, slot)?;
    require(power.def.offered_on().is_none(), Refusal::OnlyAsReaction)?;
    match price_of(who, power, slot) {
        Err(Refusal::NoSlot) if slot.is_none() => {
            price_among(known, who, id, Some(0)).or(Err(Refusal::NoSlot))
        }
        price => price,
    }
}

/// Returns the cost of releasing a readied power. `paid` is `Some` if the power was paid for when readied,
/// and holds any slot spent.
pub fn readied(who: Creature, id: &PowerId, paid: Option<Option<u8>>) -> Result<PowerCost, Refusal> {
    let Some(slot) = paid else { return price_at(who, find(who, id, None)?, Cost::Reaction, None) };
    // Any scroll that held the spell is already used up, so the creature may not know the power.
    let def = who.game_state.content().powers.get(id).ok_or(Refusal::NotKnown)?;
    let scroll = def.spell.filter(|&level| level > 0 && slot.is_none() && !def.innate);
    Ok(PowerCost { is_paid: true, scroll, ..PowerCost::new(who, KnownPower::own(def), Cost::Reaction, slot) })
}

/// Returns as much of a power's cost as the creature can pay, for a use that the DM allows.
pub(super) fn waived(who: Creature, id: &PowerId, slot: Option<u8>) -> Result<PowerCost, Refusal> {
    let power = find(who, id, slot)?;
    let from = power.lowest_slot().map(|level| slot.unwrap_or(level).max(level));
    let slot = from.and_then(|level| (level..=9).find(|&it| powers::slots_left(who, it) > 0));
    Ok(PowerCost { waived: true, ..PowerCost::new(who, power, power.def.cost, slot) })
}

/// Returns the cost of a power that something else has paid for.
pub(super) fn free(who: Creature, def: &Arc<PowerDef>, slot: Option<u8>) -> PowerCost {
    PowerCost { is_paid: true, waived: true, ..PowerCost::new(who, KnownPower::own(def), Cost::Free, slot) }
}

/// Returns a power's outcomes for a creature when the caster is not on the board.
pub fn bestowed(who: Creature, def: &Arc<PowerDef>) -> OutcomeSet {
    let option = aim::useful_options(def, def.spell, &[who]).first().copied().unwrap_or(0);
    let price = PowerCost { option, ..PowerCost::new(who, KnownPower::own(def), Cost::Free, None) };
    OutcomeSet { by: None, concentration: false, ..scaling::outcome_set(who, &price) }
}
