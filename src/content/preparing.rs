//! Which spells a hero can prepare, and which are prepared for one that leaves it to the game.

use serde::{Deserialize, Serialize};

use super::hero_sheet::{Career, ClassLevels};
use super::{Ability, ClassId, Content, Fault, HeroDef, PowerId, Uses};

/// Where a class's prepared spells come from. It prepares as many as its level plus its spellcasting modifier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Prepares {
    /// From the class's whole list.
    List,
    /// From the class's whole list, with half its level.
    ListByHalfLevel,
    /// From the spells that the hero has learnt. The others can still be cast as rituals.
    Book,
}

/// The spells that a hero prepares for one class.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Preparation {
    pub class: ClassId,
    pub most: usize,
    /// The spells that can be prepared, the most useful first.
    pub options: Vec<PowerId>,
    pub prepared: Vec<PowerId>,
}

fn level_of(id: &PowerId, content: &Content) -> u8 {
    content.powers.get(id).and_then(|it| it.spell).unwrap_or(0)
}

/// Sorts a class's spells, which are listed best first, so that any number from the front is a useful spread: the best of each
/// level, and then the next best. Spells that only a DM can rule on come last.
pub(super) fn spread(spells: &mut [PowerId], content: &Content) {
    let (mut counts, listed) = ([0; 10], spells.to_vec());
    let mut ranked = Vec::from_iter(listed.into_iter().map(|id| {
        let (level, is_story) =
            (level_of(&id, content).min(9), content.powers.get(&id).is_some_and(|it| it.story));
        counts[usize::from(level)] += 1;
        ((is_story, counts[usize::from(level)], 9 - level), id)
    }));
    ranked.sort();
    spells.iter_mut().zip(ranked).for_each(|(place, it)| *place = it.1);
}

impl HeroDef {
    fn preparation(&self, class: &ClassLevels, career: &Career, content: &Content) -> Option<Preparation> {
        let (from, highest) = (class.def.choices.prepares?, class.def.highest_slot(class.level));
        let modifier = career.sheet.abilities.modifier(class.def.casting.unwrap_or(Ability::Int));
        let most = (i32::from(class.level / (1 + u8::from(from == Prepares::ListByHalfLevel))) + modifier)
            .max(1) as usize;
        let is_open =
            |id: &&PowerId| (1..=highest).contains(&level_of(id, content)) && !class.granted.contains(id);
        let learnt: Vec<PowerId> = class.learnt.iter().filter(is_open).cloned().collect();
        let is_enough = learnt.len() >= most
            && (1..=highest).all(|level| learnt.iter().any(|id| level_of(id, content) == level));
        let is_known = |id: &&PowerId| from != Prepares::Book || learnt.contains(id);
        let listed = || class.def.choices.spells.iter().filter(is_known).filter(is_open);
        let others = learnt.iter().filter(|id| !class.def.choices.spells.contains(id));
        // Reading a whole list takes time, which a hero that has enough spells of its own need not spend.
        let mut options = if self.prepared.is_none() && is_enough {
            learnt.clone()
        } else {
            listed().chain(others).cloned().collect()
        };
        spread(&mut options, content);
        let mut prepared: Vec<PowerId> = match &self.prepared {
            Some(own) => own.iter().filter(|id| options.contains(id)).take(most).cloned().collect(),
            None => learnt.clone(),
        };
        let bare: Vec<u8> = (1..=highest)
            .filter(|&level| {
                self.prepared.is_none() && learnt.iter().all(|id| level_of(id, content) != level)
            })
            .collect();
        for level in bare {
            prepared.extend(options.iter().filter(|id| level_of(id, content) == level).take(2).cloned());
        }
        let spare: Vec<PowerId> = options.iter().filter(|id| !prepared.contains(id)).cloned().collect();
        prepared.extend(spare.into_iter().take(most.saturating_sub(prepared.len())));
        (highest > 0).then(|| Preparation { class: class.def.id.clone(), most, options, prepared })
    }

    /// Returns what the hero could prepare at a level, and what it has, for each of its classes that prepares spells.
    pub fn preparations(&self, level: u8, content: &Content) -> Result<Vec<Preparation>, Fault> {
        let career = self.career(level, None, content)?;
        // A hero that has never prepared may know more spells than it can, so the best of each level come first.
        let own = self.prepared.clone().unwrap_or_else(|| {
            let mut learnt: Vec<PowerId> = career.classes.iter().flat_map(|it| it.learnt.clone()).collect();
            spread(&mut learnt, content);
            learnt
        });
        let hero = HeroDef { prepared: Some(own), ..self.clone() };
        Ok(career.classes.iter().filter_map(|it| hero.preparation(it, &career, content)).collect())
    }

    /// Leaves only the prepared spells among a hero's powers.
    pub(super) fn prepare(&self, career: &mut Career, content: &Content) {
        for place in 0..career.classes.len() {
            let Some(Preparation { options, prepared, .. }) =
                self.preparation(&career.classes[place], career, content)
            else {
                continue;
            };
            let is_book = career.classes[place].def.choices.prepares == Some(Prepares::Book);
            for id in options.iter().filter(|id| is_book && !prepared.contains(id)) {
                let is_known_otherwise =
                    (0..).zip(&career.classes).any(|(other, it)| other != place && it.learnt.contains(id));
                career.sheet.powers.retain(|it| it != id || is_known_otherwise);
                career.innate.extend(
                    content.powers.get(id).filter(|it| it.ritual).map(|_| (id.clone(), Uses::AsRitual)),
                );
            }
            if !is_book && self.prepared.is_some() {
                let learnt = &career.classes[place].learnt;
                career.sheet.powers.retain(|id| !options.contains(id) || !learnt.contains(id));
            }
            let new: Vec<PowerId> =
                prepared.iter().filter(|id| !career.sheet.powers.contains(id)).cloned().collect();
            career.sheet.powers.extend(new);
            career.classes[place].granted.extend(prepared);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::embedded;

    #[test]
    fn a_wizard_that_first_prepares_is_offered_spells_of_every_level() {
        let content = embedded::content();
        let wizard = content.heroes.values().find(|it| it.id.as_ref() == "wizard").unwrap();
        let prepared = wizard.preparations(17, &content).unwrap().remove(0).prepared;
        // Level 17 and Intelligence 20.
        assert_eq!(prepared.len(), 17 + 5);
        assert!((1..=9).all(|level| prepared.iter().any(|id| level_of(id, &content) == level)));
    }
}
