//! What a level adds to a hero's typed stat block.

use super::{Ability, ClassDef, Content, CreatureDef, Effect, HIGHEST_LEVEL};

impl CreatureDef {
    /// Returns the stat block one level higher: the fixed hit points, the new proficiency bonus and, if it
    /// names a class, what that class gains with no choice. With no class, slots grow as a class's that match them.
    pub fn one_level_up(&self, content: &Content) -> CreatureDef {
        let mut new = CreatureDef { level: self.level.saturating_add(1).min(HIGHEST_LEVEL), ..self.clone() };
        let more_hp = (i32::from(self.hit_die) / 2 + 1 + self.abilities.modifier(Ability::Con)).max(1);
        new.hp = new.hp.saturating_add(more_hp as u16);
        let more_proficiency = (new.proficiency() - self.proficiency()) as i8;
        new.attacks.iter_mut().for_each(|it| it.to_hit = it.to_hit.saturating_add(more_proficiency));

        let class = self.class.as_ref().and_then(|id| content.classes.get(id));
        let slots: Vec<u8> = self.slots.iter().copied().take_while(|&it| it > 0).collect();
        let has_these_slots =
            |it: &&std::sync::Arc<ClassDef>| !slots.is_empty() && it.slots_at(self.level) == slots;
        let table = class.or_else(|| content.classes.values().find(has_these_slots));
        if let Some(gained) = table.map(|it| it.slots_at(new.level)).filter(|it| !it.is_empty()) {
            new.slots = gained.into();
        }
        let level = new.level;
        for gain in class.iter().flat_map(|it| &it.levels).filter(|it| it.level == level) {
            new.multiattack = new.multiattack.max(gain.attacks.unwrap_or(0));
            new.take_features(gain);
            if let Some((count, level)) = gain.pact_slots {
                (new.pact_slots, new.slots) =
                    (gain.pact_slots, (1..=level).map(|it| if it == level { count } else { 0 }).collect());
            }
        }
        new
    }

    /// Adds the traits, powers and innate spells of a level or a feature. A trait replaces one with its id.
    pub fn take_features(&mut self, gain: &super::Advance) {
        self.traits.retain(|old| gain.traits.iter().all(|new| new.id() != old.id()));
        self.traits.extend_from_slice(&gain.traits);
        self.powers.retain(|id| !gain.forgets.contains(id) && !gain.powers.contains(id));
        self.powers.extend_from_slice(&gain.powers);
        if let Some(holder) = self.traits.last_mut().filter(|_| !gain.traits.is_empty()) {
            holder.effects.extend(gain.innate.iter().map(|(id, uses)| Effect::Innate(id.clone(), *uses)));
        } else {
            self.powers.extend(gain.innate.iter().map(|it| it.0.clone()));
        }
    }
}
