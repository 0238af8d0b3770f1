//! The numbers on a creature's sheet, with every effect applied.

use std::sync::Arc;

use crate::content::{Ability, Effect, Tag};
use crate::engine::plans::Pool;
use crate::engine::state::{Creature, conditions};

impl<'w, W: Copy> Creature<'w, W> {
    /// Its level of exhaustion, with what its injuries add.
    pub fn exhaustion(self) -> u8 {
        self.health().exhaustion.saturating_add(self.status.injury_exhaustion)
    }

    /// The level of exhaustion that kills.
    pub fn fatal_exhaustion(self) -> u8 {
        self.game_state.conventions.fatal_exhaustion.unwrap_or(conditions::FATAL_EXHAUSTION)
    }

    /// The most exhaustion that it could live with, beside that of its injuries.
    pub fn bearable_exhaustion(self) -> u8 {
        self.fatal_exhaustion().saturating_sub(self.status.injury_exhaustion).saturating_sub(1)
    }

    /// Its maximum hit points.
    pub fn max_hp(self) -> i32 {
        let most = i32::from(self.sheet.hp) + self.status.extra_max_hp - self.health().drained;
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

    /// Whether the creature has a shield on its arm.
    pub fn has_shield(self) -> bool {
        let mut worn = self.sheet.worn.iter().filter_map(|id| self.game_state.content().items.get(id));
        worn.any(|item| item.shield.is_some())
    }
}

/// How many heads a creature has, if it is one that can lose them.
pub(super) fn count(who: Creature) -> Option<u8> {
    who.status.heads.map(|(usual, ..)| who.health().heads.map_or(usual, |it| it.alive))
}

/// The count of heads, for a creature's sheet and for scripts.
pub(super) fn pool(who: Creature) -> Option<Pool> {
    let text = "Each head has an attack and an opportunity attack.".into();
    Some(Pool { id: Tag::of("heads"), name: "Heads".into(), left: count(who)?.into(), most: None, text })
}
