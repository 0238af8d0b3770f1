//! Which spells, features and items a creature can use, and how often.

use std::sync::Arc;

use super::items;
use crate::content::{Effect, PowerDef, PowerId};
use crate::engine::hooks::SlotsLeft;
use crate::engine::state::{ActiveCondition, Creature, Id};

/// A power that a creature has.
#[derive(Clone, Copy)]
pub struct KnownPower<'w> {
    pub def: &'w Arc<PowerDef>,
    /// The item that grants the power, if any.
    pub item: Option<Id>,
}

impl KnownPower<'_> {
    /// Returns the lowest level of spell slot that the power needs, if it needs one.
    pub fn lowest_slot(self) -> Option<u8> {
        self.def.spell.or(self.def.slot).filter(|&level| level > 0 && self.item.is_none() && !self.def.innate)
    }

    /// Returns the spell's level if it comes from a scroll, meaning an item that one casting uses up.
    pub fn scroll(self, who: Creature) -> Option<u8> {
        let item = items::kind(who.world, self.item?)?;
        self.def.spell.filter(|_| item.charges.is_none() && self.def.limit().is_none())
    }
}

/// Returns a creature's spells and features, followed by the powers of its items.
pub fn known(who: Creature<'_>) -> impl Iterator<Item = KnownPower<'_>> {
    let granted = who.effects().filter_map(|it| if let Effect::Grants(id) = it { Some(id) } else { None });
    let own = who.sheet.powers.iter().chain(granted).map(|id| (id, None));
    let carried = who.active_gear().filter_map(|(item, def)| Some((def.power.as_ref()?, Some(item))));
    own.chain(carried).filter_map(move |(id, item)| {
        Some(KnownPower { def: who.game_state.content().powers.get(id)?, item })
    })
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
