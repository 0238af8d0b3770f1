//! A hero who is being made, as the rules in force leave it. The game holds that hero alone.

use serde::Serialize;

use super::{Client, Entry, LoadView, sheet};
use crate::content::{Ability, Face, Gold, Side, Tag};
use crate::engine::character::levels;
use crate::engine::commands::Verdict;
use crate::engine::query::languages;
use crate::engine::state::{Creature, WorldExt};
use crate::grid::Feet;

#[derive(Clone, Debug, Serialize)]
pub struct NewHeroView {
    pub face: Face,
    /// The hero's ancestry, class and level, in a line.
    pub summary: String,
    pub max_hp: i32,
    pub armour_class: i32,
    pub speed: Feet,
    /// Each ability score with its modifier, in the order of `Ability::ALL`.
    pub scores: [(i32, i32); 6],
    pub load: LoadView,
    /// The hero's attacks, skills, languages and powers.
    pub highlights: Vec<Entry>,
    pub gear: Vec<Entry>,
    /// How many languages the hero speaks, besides a background's.
    pub language_count: usize,
    pub background_languages: Vec<Tag>,
    pub can_read: bool,
    /// Whether the hero's background has a home country to choose.
    pub is_wanderer: bool,
    /// What a custom background's gear must be worth less than, if the rules allow such a background.
    pub custom_background_limit: Option<Gold>,
    pub may_join: Verdict,
}

fn highlights(who: Creature) -> Vec<Entry> {
    let mut skills = who.sheet.skills.clone();
    skills.dedup();
    let skills: Vec<_> = skills.iter().map(|&it| format!("{it} {:+}", who.sheet.skill(it))).collect();
    let powers = who.sheet.powers.iter().filter_map(|id| who.game_state.content().powers.get(id));
    let powers: Vec<_> = powers.map(|it| it.name.as_str()).collect();
    let mut entries = sheet::attacks(who).entries;
    entries.truncate(4);
    entries.extend([Entry::new("Skills", skills.join(", ")), sheet::languages_entry(who)]);
    entries.extend((!powers.is_empty()).then(|| Entry::new("Powers", powers.join(", "))));
    entries
}

impl Client<'_> {
    pub fn new_hero(self) -> Option<NewHeroView> {
        let who = self.world().side(Side::Party).next()?;
        let (languages, admission) = (languages::of(who), levels::admission(who));
        let mut gear: Vec<_> = who.gear().map(|(_, it)| Entry::new(&it.name, &it.text)).collect();
        gear.dedup();
        Some(NewHeroView {
            face: who.sheet.face(),
            summary: who.sheet.about_and_level(),
            max_hp: who.max_hp(),
            armour_class: who.armour_class(),
            speed: who.walking_speed(),
            scores: Ability::ALL.map(|it| (who.score(it), who.modifier(it))),
            load: LoadView::of(who),
            highlights: highlights(who),
            gear,
            language_count: languages.most,
            background_languages: languages.extra,
            can_read: languages.reads,
            is_wanderer: who.is_tagged(Tag::of("wanderer")),
            custom_background_limit: admission.custom,
            may_join: admission.verdict,
        })
    }

    /// Whether the rules in force let a hero take a class, an ancestry or a background, by its id.
    pub fn may_choose(self, option: &impl ToString) -> Verdict {
        levels::may_choose(self.world(), option)
    }
}
