//! Which spells, features and items a creature can use, and how often.

use std::sync::Arc;

use super::items;
use crate::content::{Effect, PowerDef, PowerId, Rest, Uses};
use crate::engine::hooks::SlotsLeft;
use crate::engine::state::{ActiveCondition, Creature, Id};

/// A power that a creature has.
#[derive(Clone, Copy)]
pub struct KnownPower<'w> {
    pub def: &'w Arc<PowerDef>,
    /// The item that grants the power, if any.
    pub item: Option<Id>,
    /// How often the creature casts it without a slot, if it does.
    pub innate: Option<Uses>,
}

impl<'w> KnownPower<'w> {
    /// Creates a power that comes from no item, and takes a slot if it is a spell.
    pub fn own(def: &'w Arc<PowerDef>) -> Self {
        KnownPower { def, item: None, innate: None }
    }

    /// Returns the level and the charges at which an item casts the power, if it is among the item's `casts`.
    pub fn cast_by_item(self, who: Creature) -> Option<(u8, u8)> {
        items::kind(who.world, self.item?)?.casts.iter().find(|it| it.0 == self.def.id).map(|it| (it.1, it.2))
    }

    /// Returns the level that the power is cast at with no slot, if that is above its own.
    pub fn fixed_level(self, who: Creature) -> Option<u8> {
        let stated = || {
            who.effects().find_map(|it| {
                if let Effect::CastsAt(id, level) = it
                    && *id == self.def.id
                {
                    Some(*level)
                } else {
                    None
                }
            })
        };
        self.cast_by_item(who)
            .map(|it| it.0)
            .or_else(|| self.innate.and_then(|_| stated()))
            .filter(|&it| Some(it) > self.def.spell)
    }

    /// Returns how many more times the power can be used before a rest, if its uses or its item's charges are limited.
    pub fn uses_left(self, who: Creature) -> Option<u8> {
        if let Some((item, (_, charges))) = self.item.zip(self.cast_by_item(who)) {
            return items::charges_left(who.world, item).checked_div(charges);
        }
        match self.innate {
            Some(Uses::PerDay(most) | Uses::PerRest(most)) => {
                Some(most.saturating_sub(who.spent().uses.get(&self.def.id).copied().unwrap_or(0)))
            }
            _ => uses_left(who, self.def).or_else(|| {
                let item = self
                    .item
                    .filter(|&it| items::kind(who.world, it).is_some_and(|it| it.regains.is_some()))?;
                Some(items::charges_left(who.world, item))
            }),
        }
    }

    /// Returns the lowest level of spell slot that the power needs, if it needs one.
    pub fn lowest_slot(self) -> Option<u8> {
        self.def
            .spell
            .or(self.def.slot)
            .filter(|&level| level > 0 && self.item.is_none() && !self.def.innate && self.innate.is_none())
    }

    /// Returns the spell's level if it comes from a scroll, meaning an item that one casting uses up.
    pub fn scroll(self, who: Creature) -> Option<u8> {
        let item = items::kind(who.world, self.item?)?;
        self.def
            .spell
            .filter(|_| item.charges.is_none() && item.casts.is_empty() && self.def.limit().is_none())
    }
}

/// Whether a creature has no power. That is quick to tell of most monsters.
#[inline]
pub fn has_none(who: Creature) -> bool {
    let is_granted = || who.effects().any(|it| matches!(it, Effect::Grants(_) | Effect::Innate(..)));
    let has_no_source = || who.carried().is_empty() && who.budget().prepaid.is_none() && !is_granted();
    who.sheet.powers.is_empty() && (has_no_source() || known(who).next().is_none())
}

/// Returns a creature's spells and features, followed by the powers of its items.
pub fn known(who: Creature<'_>) -> impl Iterator<Item = KnownPower<'_>> {
    let content = who.game_state.content();
    let own = who.sheet.powers.iter().map(|id| (id, None, None));
    let granted = who.effects().filter_map(|it| match it {
        Effect::Grants(id) => Some((id, None, None)),
        Effect::Innate(id, uses) if *uses != Uses::AsRitual || !who.sheet.powers.contains(id) => {
            Some((id, None, Some(*uses)))
        }
        _ => None,
    });
    let carried = who.active_gear().flat_map(|(item, def)| {
        def.power.iter().chain(def.casts.iter().map(|it| &it.0)).map(move |id| (id, Some(item), None))
    });
    // A wish lets its caster cast a spell that it does not know.
    let is_lent = move |id: &&PowerId| {
        !who.sheet.powers.contains(id)
            && content.powers.get(id).is_some_and(|it| it.spell.is_some())
            && granting(who, id).is_none()
    };
    let lent = who.budget().prepaid.as_ref().map(|it| &it.0).filter(is_lent).map(|id| (id, None, None));
    let listed = own.chain(granted).chain(carried).chain(lent).filter_map(move |(id, item, innate)| {
        Some(KnownPower { def: content.powers.get(id)?, item, innate })
    });
    listed.flat_map(move |power| {
        let variants =
            power.def.variants.iter().filter(move |_| power.item.is_none() && power.innate.is_none());
        [power].into_iter().chain(variants.filter_map(|id| content.powers.get(id)).map(KnownPower::own))
    })
}

/// Returns the shortest rest that restores a creature's uses of a power.
pub fn restored_by(who: Creature, id: &PowerId) -> Rest {
    let is_daily = who.effects().any(|it| matches!(it, Effect::Innate(own, Uses::PerDay(_)) if own == id));
    let own = who.game_state.content().powers.get(id).and_then(|it| it.limit());
    own.map_or(if is_daily { Rest::Long } else { Rest::Short }, |it| it.1)
}

/// Returns how many more spell slots of a level a creature can spend.
pub fn slots_left(who: Creature, level: u8) -> u8 {
    let index = usize::from(level).wrapping_sub(1);
    let Some((most, spent)) = who.sheet.slots.get(index).zip(who.spent().slots.get(index)) else {
        return 0;
    };
    who.consult(SlotsLeft { who: who.id, level, left: most.saturating_sub(*spent) }).left
}

/// Returns how many more times a power can be used before a rest, if its uses are limited.
pub fn uses_left(who: Creature, def: &PowerDef) -> Option<u8> {
    let id = def.shares.as_ref().unwrap_or(&def.id);
    let (most, _) = who.game_state.content().powers.get(id)?.limit()?;
    let most = who.effects().fold(most, |most, effect| match effect {
        Effect::MoreUses(of, more) if of == id => most.saturating_add(*more),
        _ => most,
    });
    Some(most.saturating_sub(who.spent().uses.get(id).copied().unwrap_or(0)))
}

/// Returns the strongest condition that grants a creature a power.
pub fn granting<'w>(who: Creature<'w>, power: &PowerId) -> Option<&'w ActiveCondition> {
    let grant =
        who.status.effects.iter().find(|it| matches!(&it.effect, Effect::Grants(id) if id == power))?;
    who.active_conditions()
        .iter()
        .filter(|it| Some(&it.id) == grant.condition.as_ref())
        .max_by_key(|it| it.steps)
}
