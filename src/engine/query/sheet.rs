//! The numbers on a creature's sheet, with every effect applied.

use std::sync::Arc;

use crate::content::{Ability, Effect, Tag};
use crate::engine::plans::Pool;
use crate::engine::state::{Creature, conditions};

impl<'w, W: Copy> Creature<'w, W> {
    /// Returns the creature's exhaustion level, including what its injuries add.
    pub fn exhaustion(self) -> u8 {
        self.health().exhaustion.saturating_add(self.status.injury_exhaustion)
    }

    /// Returns the exhaustion level that kills.
    pub fn fatal_exhaustion(self) -> u8 {
        self.game_state.options.fatal_exhaustion.unwrap_or(conditions::FATAL_EXHAUSTION)
    }

    /// Returns the highest exhaustion level that the creature can survive, on top of what its injuries add.
    pub fn bearable_exhaustion(self) -> u8 {
        self.fatal_exhaustion().saturating_sub(self.status.injury_exhaustion).saturating_sub(1)
    }

    /// Returns the creature's hit point maximum.
    pub fn max_hp(self) -> i32 {
        let most = i32::from(self.sheet.hp) + self.status.extra_max_hp - self.health().drained;
        (most / (1 + i32::from(self.is(&Effect::HalfHitPoints)))).max(1)
    }

    /// Returns the name and value of each bonus to the creature's listed armour class.
    pub fn armour_bonuses(self) -> impl Iterator<Item = (&'w Arc<str>, i32)> {
        self.effects_if_any(&Effect::ArmourClass(0)).iter().filter_map(|applied| match applied.effect {
            Effect::ArmourClass(bonus) => Some((&applied.name, i32::from(bonus))),
            _ => None,
        })
    }

    /// Returns the creature's armour class.
    pub fn armour_class(self) -> i32 {
        i32::from(self.sheet.ac) + self.armour_bonuses().map(|(_, bonus)| bonus).sum::<i32>()
    }

    /// Returns the creature's spell save DC.
    pub fn spell_dc(self) -> i32 {
        let more = self.effects().map(|it| if let Effect::SpellDc(more) = *it { more.into() } else { 0 });
        8 + self.sheet.spell_bonus() + more.sum::<i32>()
    }

    /// Returns the sides of the next hit die that the creature would spend.
    pub fn next_hit_die(self) -> u8 {
        self.unmodified_sheet().next_hit_die(self.spent().hit_dice, self.game_state.content())
    }

    /// Returns one of the creature's ability scores.
    pub fn score(self, ability: Ability) -> i32 {
        self.sheet.abilities.score(ability)
    }

    /// Returns one of the creature's ability modifiers.
    pub fn modifier(self, ability: Ability) -> i32 {
        self.sheet.abilities.modifier(ability)
    }

    /// Whether the creature has a shield on its arm.
    pub fn has_shield(self) -> bool {
        let mut worn = self.sheet.worn.iter().filter_map(|id| self.game_state.content().items.get(id));
        worn.any(|item| item.shield.is_some())
    }
    /// Returns how many heads the creature has, if it can lose them.
    pub fn heads(self) -> Option<u8> {
        self.status.heads.map(|usual| self.health().heads.unwrap_or(usual))
    }
}

/// Returns a creature's heads as a pool, for its sheet and for scripts.
pub(super) fn pool(who: Creature) -> Option<Pool> {
    let text = "Each head has an attack and an opportunity attack.".into();
    Some(Pool { id: Tag::of("heads"), name: "Heads".into(), left: who.heads()?.into(), most: None, text })
}
