//! The hero maker's steps for background, languages and characteristics.

use bevy_egui::egui::Ui;

use super::StepInput;
use super::steps::option;
use crate::app::ui::widgets::{aside, entry};
use crate::app::ui::{fields, widgets};
use crate::content::words::capitalised;
use crate::content::{
    Characteristic, Custom, Deed, Gold, HeroFile, LANGUAGES, Land, Past, Skill, Tag, Trait,
};

const TOOLS: [&str; 5] = ["thieves-tools", "herbalism-kit", "smiths-tools", "cooks-utensils", "masons-tools"];

/// The most skills, tools or languages that a custom background can hold. The rule in force may allow fewer.
const MOST: usize = 6;

fn named(id: &'static str) -> (Tag, String, String) {
    (Tag::of(id), capitalised(&id.replace("s-", "s' ").replace('-', " ")), String::new())
}

fn custom(ui: &mut Ui, input: StepInput, custom: &mut Custom, limit: Gold) {
    let content = input.content;
    ui.horizontal(|ui| {
        fields::text(ui, "What it is called", &mut custom.name, 220.0);
        fields::switch(ui, "The DM approves", &mut custom.approved);
    });
    widgets::heading(ui, "Skills");
    let skills = Skill::ALL
        .into_iter()
        .filter(|&it| it != Skill::ThievesTools)
        .map(|it| (it, it.to_string(), String::new()));
    fields::several(ui, &mut custom.skills, MOST, skills);
    widgets::heading(ui, "Tools, in place of languages");
    fields::several(ui, &mut custom.tools, MOST, TOOLS.map(named));
    widgets::heading(ui, "Trait");
    let mut feature = Vec::from_iter(custom.feature.clone());
    let listed = content
        .backgrounds
        .values()
        .filter_map(|it| it.feature.clone())
        .map(|it| (it.clone(), it.name, it.text));
    fields::several(ui, &mut feature, 1, listed);
    custom.feature = feature.pop();
    let own = custom
        .feature
        .as_ref()
        .filter(|it| it.effects.is_empty())
        .map_or("Or one of your own, in words", |it| &it.text);
    if let Some(text) = fields::entry(ui, "A trait of your own", own, 480.0) {
        custom.feature = Some(Trait::new("Background", text, Vec::new()));
    }
    let worth: u32 = custom.gear.iter().filter_map(|id| content.items.get(id)).map(|it| it.price.0).sum();
    widgets::heading(ui, &format!("Gear: {worth} gp, to stay under {limit}"));
    let cheap = content
        .items
        .values()
        .filter(|it| (Gold(1)..limit).contains(&it.price) && it.rarity.is_none() && !it.valuable);
    fields::several(
        ui,
        &mut custom.gear,
        2 * MOST,
        cheap.map(|it| (it.id.clone(), format!("{} {}", it.name, it.price.0), it.text.clone())),
    );
}

pub(super) fn background(ui: &mut Ui, input: StepInput, HeroFile { build, .. }: &mut HeroFile) {
    let (content, limit, past) = (input.content, input.hero.custom_background_limit, &mut build.background);
    let chosen = past.as_ref().and_then(|it| it.id.clone());
    for it in content.backgrounds.values() {
        if option(ui, input, (&it.id, &it.name), &it.text, chosen.as_ref() == Some(&it.id)) {
            *past = Some(Past { id: Some(it.id.clone()), ..Past::default() });
        }
    }
    match limit {
        Some(_)
            if option(
                ui,
                input,
                (&"custom", "Your own"),
                "Make one up, with the DM's approval.",
                past.is_some() && chosen.is_none(),
            ) =>
        {
            *past = Some(Past { custom: Some(Custom::default()), ..Past::default() });
        }
        Some(_) => {}
        None => _ = ui.label(aside("With the house rule Custom backgrounds, you could make up your own.")),
    }
    let Some(past) = past else { return };
    if let Some(listed) = past.id.as_ref().and_then(|id| content.backgrounds.get(id)) {
        entry(ui, "Skills", &listed.skills.iter().map(ToString::to_string).collect::<Vec<_>>().join(", "));
        listed.feature.iter().for_each(|it| entry(ui, &it.name, &it.text));
    }
    if input.hero.is_wanderer {
        widgets::heading(ui, "Home country");
        let mut land = vec![past.terrain.unwrap_or(Land::Forest)];
        fields::several(
            ui,
            &mut land,
            1,
            Land::ALL
                .into_iter()
                .filter(|&it| it != Land::Hill)
                .map(|it| (it, format!("{it:?}"), String::new())),
        );
        past.terrain = land.pop();
    }
    past.custom.as_mut().zip(limit).into_iter().for_each(|(own, limit)| custom(ui, input, own, limit));
}

pub(super) fn languages(ui: &mut Ui, input: StepInput, HeroFile { build, .. }: &mut HeroFile) {
    let (content, hero) = (input.content, input.hero);
    let born = content.ancestries.get(&build.ancestry).map_or(&[][..], |it| &it.languages);
    entry(ui, "From birth", &born.iter().map(|it| capitalised(it.as_ref())).collect::<Vec<_>>().join(", "));
    let others = |taken: &[Tag]| {
        LANGUAGES
            .map(named)
            .into_iter()
            .filter(|it| !born.contains(&it.0) && !taken.contains(&it.0))
            .collect::<Vec<_>>()
    };
    let most = hero.language_count.saturating_sub(born.len());
    build.languages.truncate(most);
    if most > 0 {
        widgets::heading(ui, &format!("Learnt: {} of {most}", build.languages.len()));
        fields::several(ui, &mut build.languages, most, others(&hero.background_languages));
    }
    if let Some(past) = &mut build.background {
        let listed = past.id.as_ref().and_then(|id| content.backgrounds.get(id));
        let most = listed.map_or(MOST, |it| it.languages.into());
        if most > 0 {
            widgets::heading(
                ui,
                &listed.map_or("From the background".into(), |_| {
                    format!("From the background: {} of {most}", past.languages.len())
                }),
            );
            fields::several(ui, &mut past.languages, most, others(&build.languages));
        }
    }
    ui.label(aside(if hero.can_read {
        "A dungeon's inscriptions take a hero who reads their language."
    } else {
        "This hero cannot read, not even a scroll."
    }));
}

pub(super) fn characteristics(ui: &mut Ui, _: StepInput, HeroFile { build, .. }: &mut HeroFile) {
    ui.label(aside("Up to three things that the hero lives by. Under the house rule Inspiration, doing one earns a point."));
    let mut deeds: Vec<Deed> = build.characteristics.iter().map(|it| it.deed).collect();
    fields::several(ui, &mut deeds, 3, Deed::ALL.map(|it| (it, it.text().into(), String::new())));
    build.characteristics.retain(|it| deeds.contains(&it.deed));
    deeds.retain(|&deed| build.characteristics.iter().all(|it| it.deed != deed));
    build.characteristics.extend(deeds.into_iter().map(|deed| Characteristic { text: String::new(), deed }));
    for it in &mut build.characteristics {
        widgets::heading(ui, it.deed.text());
        ui.push_id(it.deed as u8, |ui| fields::text(ui, "Why, in the hero's own words", &mut it.text, 480.0));
    }
}
