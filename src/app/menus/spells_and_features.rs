//! The part of a typed hero's form that offers every spell and feature.

use std::collections::BTreeMap;

use bevy_egui::egui::Ui;
use egui_phosphor::fill as icon;

use crate::app::ui::fields::{self, ROW, Search};
use crate::app::ui::widgets::{Button, aside};
use crate::content::{Advance, Content, CreatureDef, Trait};
use crate::lab::DraftKind;

/// The pages of the list after those of the ten spell levels.
const FEATURES: usize = 10;

/// A spell or a feature, as what it adds to a stat block.
struct Offer {
    name: String,
    text: String,
    page: usize,
    gain: Advance,
}

impl Offer {
    fn of_trait(own: &Trait) -> Offer {
        Offer {
            name: own.name.clone(),
            text: own.text.clone(),
            page: FEATURES,
            gain: Advance { traits: vec![own.clone()], ..Advance::default() },
        }
    }

    fn is_taken(&self, def: &CreatureDef) -> bool {
        self.gain.powers.iter().all(|it| def.powers.contains(it))
            && self.gain.traits.iter().all(|it| def.traits.iter().any(|own| own.id() == it.id()))
    }

    fn take_off(&self, def: &mut CreatureDef) {
        def.powers.retain(|it| !self.gain.powers.contains(it));
        def.traits.retain(|own| self.gain.traits.iter().all(|it| own.id() != it.id()));
    }
}

/// Returns every spell and feature by name. A feature that grows is as it is at the hero's level.
fn offers(def: &CreatureDef, content: &Content) -> Vec<Offer> {
    let of_ancestries = content.ancestries.values().flat_map(|it| [&it.gains].into_iter().chain(&it.levels));
    let mut gains: Vec<&Advance> =
        content.classes.values().flat_map(|it| &it.levels).chain(of_ancestries).collect();
    // A later entry takes the place of an earlier one with its name.
    gains.sort_by_key(|it| {
        (it.level <= def.level, if it.level <= def.level { it.level } else { u8::MAX - it.level })
    });
    let is_for_heroes = |id| gains.iter().any(|it| it.powers.contains(id)) || def.powers.contains(id);
    let powers =
        content.powers.values().filter(|it| (it.spell.is_some() && !it.innate) || is_for_heroes(&it.id)).map(
            |it| Offer {
                name: it.name.clone(),
                text: it.text.clone(),
                page: it.spell.map_or(FEATURES, usize::from).min(FEATURES),
                gain: Advance { powers: vec![it.id.clone()], ..Advance::default() },
            },
        );
    let picked = content.features.values().map(|it| {
        let mut sheet = CreatureDef {
            traits: vec![Trait::new(it.name.as_str(), it.text.as_str(), Vec::new())],
            ..CreatureDef::default()
        };
        it.levels.iter().filter(|gain| gain.level <= def.level).for_each(|gain| sheet.take_features(gain));
        Offer {
            name: it.name.clone(),
            text: it.text.clone(),
            page: FEATURES,
            gain: Advance { traits: sheet.traits, powers: sheet.powers, ..Advance::default() },
        }
    });
    let traits = def.traits.iter().chain(gains.iter().flat_map(|it| &it.traits)).map(Offer::of_trait);
    // A monster's or an item's version of a spell has the spell's name and a longer id, and must not take its place.
    let mut powers: Vec<Offer> = powers.collect();
    powers.sort_by_key(|it| (it.is_taken(def), std::cmp::Reverse(it.gain.powers[0].as_ref().len())));
    let mut by_name = BTreeMap::<(usize, String), Offer>::new();
    for mut offer in powers.into_iter().chain(traits).chain(picked) {
        // A feature may be a power and a trait of one name, which are taken together.
        if let Some(earlier) =
            by_name.remove(&(offer.page, offer.name.clone())).filter(|it| it.page == FEATURES)
        {
            offer.gain.powers.extend(earlier.gain.powers);
        }
        by_name.insert((offer.page, offer.name.clone()), offer);
    }
    by_name.into_values().collect()
}

fn chips<'o>(ui: &mut Ui, def: &mut CreatureDef, offers: impl Iterator<Item = &'o Offer>) {
    ui.horizontal_wrapped(|ui| {
        for offer in offers {
            let is_taken = offer.is_taken(def);
            if Button::new("", &offer.name)
                .size(52.0, 22.0)
                .lit(is_taken)
                .with_tooltip(ui, |ui| _ = ui.label(&offer.text))
                .used
            {
                if is_taken { offer.take_off(def) } else { def.take_features(&offer.gain) }
            }
        }
    });
}

/// Shows what a hero has and all that it could have. Returns the kind of thing that the user wants to make, if any.
pub fn show(ui: &mut Ui, def: &mut CreatureDef, content: &Content) -> Option<DraftKind> {
    let (all, key) = (offers(def, content), ui.id().with("page"));
    let taken: Vec<&Offer> = all.iter().filter(|it| it.is_taken(def)).collect();
    chips(ui, def, taken.into_iter());
    let made = ui.horizontal(|ui| {
        let wanted = |ui: &mut Ui, name, kind| {
            Button::new(icon::PENCIL_SIMPLE, name).size(180.0, ROW).used(ui).then_some(kind)
        };
        wanted(ui, "Make a spell", DraftKind::Spell).or(wanted(ui, "Make a feature", DraftKind::Feature))
    });
    let search = Search::if_long(ui, "Search the spells and features", all.len(), 0);
    let mut page: Vec<usize> = ui.data(|data| data.get_temp(key)).unwrap_or_default();
    let names = (0..=FEATURES).map(|it| {
        (
            it,
            match it {
                0 => "Cantrips".into(),
                FEATURES => "Features".into(),
                level => level.to_string(),
            },
            String::new(),
        )
    });
    fields::several(ui, &mut page, 1, names);
    let is_listed =
        |it: &&Offer| if search.is_empty() { page.contains(&it.page) } else { search.finds(&it.name) };
    let found: Vec<&Offer> = all.iter().filter(is_listed).filter(|it| !it.is_taken(def)).collect();
    if found.is_empty() && !search.is_empty() {
        ui.label(aside("Nothing more has those words."));
    }
    chips(ui, def, found.into_iter());
    ui.data_mut(|data| data.insert_temp(key, page));
    made.inner
}

#[cfg(test)]
mod tests {
    use super::offers;
    use crate::content::{CreatureDef, embedded};

    #[test]
    fn a_spell_is_offered_as_heroes_cast_it_and_not_as_a_monster_does() {
        let all = offers(&CreatureDef::default(), &embedded::content());
        for name in ["Magic Missile", "Darkness", "Invisibility", "Fireball"] {
            let offer = all.iter().find(|it| it.name == name).unwrap();
            assert_eq!(offer.gain.powers[0].as_ref(), name.to_lowercase().replace(' ', "-"));
        }
    }
}
