//! Which powers a creature has, what each takes, and paying that.

use std::sync::Arc;

use bevy::prelude::World;

use crate::content::{Aim, Basic, Cost, Dice, Effect, PowerDef, PowerId, Resolve, Tag};
use crate::engine::budget::Budget;
use crate::engine::journal::Record;
use crate::engine::points::{Casting, MayCast, Paying, SlotsLeft};
use crate::engine::*;

/// The pool that is named when a spell slot is paid. The amount is the slot's level.
pub const SLOT: Tag = Tag::of("slot");
/// The levels at which a cantrip grows.
const TIERS: [u8; 3] = [5, 11, 17];

/// A power that a creature has.
#[derive(Clone, Copy)]
pub struct Known<'w> {
    pub def: &'w Arc<PowerDef>,
    /// The item that it comes from.
    pub item: Option<Id>,
}

impl Known<'_> {
    /// The lowest slot that it takes, if it takes one.
    pub fn lowest_slot(self) -> Option<u8> {
        self.def.spell.filter(|&level| level > 0 && self.item.is_none())
    }
}

/// A creature's spells and features, and then the powers of its items.
pub fn known(who: Creature<'_>) -> impl Iterator<Item = Known<'_>> {
    let granted = who.effects().filter_map(|it| if let Effect::Grants(id) = it { Some(id) } else { None });
    let own = who.sheet.powers.iter().chain(granted).map(|id| (id, None));
    let carried = who.gear_in_use().filter_map(|(item, def)| Some((def.power.as_ref()?, Some(item))));
    own.chain(carried)
        .filter_map(move |(id, item)| Some(Known { def: who.scene.content().powers.get(id)?, item }))
}

fn find<'w>(who: Creature<'w>, id: &PowerId) -> Result<Known<'w>, Refusal> {
    known(who).find(|known| known.def.id == *id).ok_or(Refusal::NotKnown)
}

/// How many more spells of a level a creature can pay for.
pub fn slots_left(who: Creature, level: u8) -> u8 {
    let index = usize::from(level).wrapping_sub(1);
    let Some((most, spent)) = who.sheet.slots.get(index).zip(who.own::<Spent>().slots.get(index)) else {
        return 0;
    };
    who.consult(SlotsLeft { who: who.id, level, left: most.saturating_sub(*spent) }).left
}

/// How many more times a power can be used before a rest, if that is limited.
pub fn uses_left(who: Creature, def: &PowerDef) -> Option<u8> {
    let id = def.shares.as_ref().unwrap_or(&def.id);
    let (most, _) = who.scene.content().powers.get(id)?.limit()?;
    let most = who.effects().fold(most, |most, effect| match effect {
        Effect::MoreUses(of, more) if of == id => most.saturating_add(*more),
        _ => most,
    });
    Some(most.saturating_sub(who.own::<Spent>().uses.get(id).copied().unwrap_or(0)))
}

/// What using a power takes.
#[derive(Clone)]
pub struct Price {
    pub def: Arc<PowerDef>,
    pub cost: Cost,
    pub slot: Option<u8>,
    pub item: Option<Id>,
    /// What it takes from a house rule's pool, now that its own uses are gone.
    pub fuel: Option<(Tag, u8)>,
    /// How many steps it has grown: by its slot, or for a cantrip by its caster's level.
    raised: u8,
    /// The DM has waived its range, and the need to see.
    pub(super) waived: bool,
}

impl Price {
    fn new(who: Creature, power: Known, cost: Cost, slot: Option<u8>) -> Price {
        let stated = who
            .effects()
            .find_map(|it| if let Effect::CasterLevel(level) = it { Some(*level) } else { None });
        let raised = match power.def.spell {
            Some(0) => TIERS.iter().filter(|&&tier| stated.unwrap_or(who.sheet.level) >= tier).count() as u8,
            level => slot.zip(level).map_or(0, |(slot, level)| slot - level),
        };
        Price { def: power.def.clone(), cost, slot, item: power.item, fuel: None, raised, waived: false }
    }

    /// The level that it is cast at.
    pub fn level(&self) -> u8 {
        self.slot.or(self.def.spell).unwrap_or(0)
    }

    /// How many creatures or missiles it takes.
    pub fn count(&self) -> u8 {
        let more = if self.def.higher.is_none() && self.slot.is_some() { self.raised } else { 0 };
        if let Aim::Creatures(count) | Aim::Missiles(count) = self.def.aim {
            count.saturating_add(more)
        } else {
            0
        }
    }

    pub(super) fn heightened(&self, dice: &Dice) -> Dice {
        self.def.higher.as_ref().map_or(dice.clone(), |more| dice.clone().and(more, self.raised.into()))
    }

    /// Pays it. Says whether the power goes ahead.
    pub(in crate::engine) fn pay(&self, world: &mut World, who: Id) -> bool {
        let def = &self.def;
        budget::pay(world, who, self.cost);
        if def.spell.is_some() && world.announce(Casting { who, spell: def.clone(), fails: false }).fails {
            return false;
        }
        senses::betray(world, who);
        // An attack gives its maker away once it has been aimed from hiding.
        if def.spell.is_some() && def.resolve != Resolve::Attack {
            conditions::remove_with(world, who, &Effect::EndsOnDeed);
            senses::look_for(world, who);
        }
        let verb = if def.spell.is_some() { "casts" } else { "uses" };
        let level = self.slot.filter(|_| self.raised > 0).map(|slot| format!(" at level {slot}"));
        let level =
            level.or(matches!(self.cost, Cost::Legendary(_)).then(|| " as a legendary action".into()));
        world.say(who, format!("{{who}} {verb} {}{}.", def.name, level.unwrap_or_default()));
        self.use_up(world, who);
        if def.concentration {
            conditions::end_concentration(world, who);
        }
        true
    }

    fn use_up(&self, world: &mut World, who: Id) {
        let Price { ref def, cost, slot, item, .. } = *self;
        let is_limited = uses_left(world.creature(who), def).is_some();
        let add_one = |count: &mut u8| *count = count.saturating_add(1);
        world.edit(who, |spent: &mut Spent| {
            slot.into_iter().for_each(|level| add_one(&mut spent.slots[usize::from(level) - 1]));
            if is_limited && self.fuel.is_none() {
                add_one(spent.uses.entry(def.shares.clone().unwrap_or(def.id.clone())).or_default());
            }
        });
        if world.creature(who).is_hero() {
            let mut tally = world.resource_mut::<Tally>();
            tally.add_up(Tally::SPELL_LEVELS, slot.unwrap_or(0).into());
            tally.add_up(Tally::USES, is_limited.into());
            tally.add_up(Tally::ITEMS, (item.is_some() && !is_limited).into());
        }
        for (pool, amount) in self.fuel.clone().into_iter().chain(slot.map(|level| (SLOT, level))) {
            world.announce(Paying { who, pool, amount });
        }
        if def.spell.is_some() && world.creature(who).has_turn() {
            world.edit(who, |Budget { turn, .. }: &mut Budget| {
                turn.quick_spell |= cost == Cost::BonusAction;
                turn.slot_spell |= slot.is_some();
            });
        }
        item.filter(|_| !is_limited).into_iter().for_each(|item| gear::draw_on(world, who, item));
    }
}

pub(in crate::engine) fn price_of(who: Creature, power: Known, slot: Option<u8>) -> Result<Price, Refusal> {
    let cost = match power.def.cost {
        Cost::Action if power.item.is_some() && power.def.spell.is_none() => {
            budget::price(who, Basic::Handle)?
        }
        Cost::Free if power.def.trigger.is_some() => Cost::Free,
        cost => budget::can_pay(who, cost).map(|()| cost)?,
    };
    price_at(who, power, cost, slot)
}

/// The price of a power whose `cost` is known to be there.
fn price_at(who: Creature, power: Known, cost: Cost, slot: Option<u8>) -> Result<Price, Refusal> {
    let (def, turn) = (power.def, who.budget().turn);
    let mut fuel = None;
    if uses_left(who, def) == Some(0) {
        let is_there = |(id, amount): &(Tag, u8)| {
            budget::pools(who).iter().any(|pool| pool.id == *id && pool.left >= i32::from(*amount))
        };
        fuel = def.fuel.clone().filter(is_there);
        require(
            fuel.is_some(),
            if def.recharge.is_some() { Refusal::NotRecharged } else { Refusal::UsedUp },
        )?;
    }
    let serves = |&level: &u8| slot.is_none_or(|slot| slot == level) && slots_left(who, level) > 0;
    let slot =
        power.lowest_slot().map(|level| (level..=9).find(serves).ok_or(Refusal::NoSlot)).transpose()?;
    if def.spell.is_some() {
        let clashes = (turn.quick_spell && slot.is_some()) || (turn.slot_spell && cost == Cost::BonusAction);
        require(!(who.has_turn() && clashes), Refusal::TwoSpells)?;
        let verdict =
            who.why(&Effect::NoSpells).map_or(Ok(()), |why| Err(Refusal::Condition(why.to_string())));
        who.consult(MayCast { who: who.id, spell: def.clone(), verdict }).verdict?;
    }
    if who.scene.is_advised::<points::MayUse>() {
        who.consult(points::MayUse { who: who.id, power: def.clone(), item: power.item, verdict: Ok(()) })
            .verdict?;
    }
    Ok(Price { fuel, ..Price::new(who, power, cost, slot) })
}

/// Whether a creature can use a power now, wherever it is aimed.
pub fn price(who: Creature, id: &PowerId, slot: Option<u8>) -> Result<Price, Refusal> {
    let power = find(who, id)?;
    require(power.def.offered_on().is_none(), Refusal::OnlyAsReaction)?;
    price_of(who, power, slot)
}

/// The price of letting go of a power that was readied.
pub(in crate::engine) fn readied(who: Creature, id: &PowerId) -> Result<Price, Refusal> {
    price_at(who, find(who, id)?, Cost::Reaction, None)
}

/// As much of a power's price as can be paid, for a use that the DM allows.
pub(super) fn waived(who: Creature, id: &PowerId, slot: Option<u8>) -> Result<Price, Refusal> {
    let power = find(who, id)?;
    let from = power.lowest_slot().map(|level| slot.unwrap_or(level).max(level));
    let slot = from.and_then(|level| (level..=9).find(|&it| slots_left(who, it) > 0));
    Ok(Price { waived: true, ..Price::new(who, power, power.def.cost, slot) })
}

/// What a power brings to a creature when somebody who is not on the board casts it.
pub fn bestowed(who: Creature, def: &Arc<PowerDef>) -> outcomes::Delivery {
    let price = Price::new(who, Known { def, item: None }, Cost::Free, None);
    outcomes::Delivery { by: None, concentration: false, ..super::delivery(who, &price) }
}
