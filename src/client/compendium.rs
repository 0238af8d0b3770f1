//! Every definition as an article that a player can read and search.

use serde::Serialize;

use super::{Client, Entry};
use crate::content::language::english;
use crate::content::words::capitalised;
use crate::content::{
    Ability, Advance, AncestryDef, ClassDef, Content, CreatureDef, Effect, Face, FeatureDef, ItemDef,
    PowerDef, PowerId, Standing, Trait, embedded,
};
use crate::engine::questions::{ChoiceOption, OptionId};
use crate::engine::ruleset::{Rule, Ruleset};
use crate::engine::state::{Seconds, WorldExt, clock};
use crate::engine::text::stat_blocks::{attack_in_words, item_in_words, price_in_words};
use crate::grid::Feet;
use crate::rules::{self, wording};

/// A part of the compendium.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum CompendiumTopic {
    Spells,
    Monsters,
    Items,
    Conditions,
    /// Classes and ancestries.
    Heroes,
    /// Feats, and whatever else a player picks.
    Features,
    Rules,
}

/// The page about one definition.
#[derive(Clone, Debug, Serialize)]
pub struct Article {
    pub name: String,
    pub summary: String,
    pub face: Option<Face>,
    /// The article's paragraphs. One with no name is plain text.
    pub entries: Vec<Entry>,
    /// All of the article's words, in lower case.
    words: String,
}

impl Article {
    fn new(name: &str, summary: impl Into<String>, entries: impl IntoIterator<Item = Entry>) -> Article {
        let (summary, entries): (String, Vec<Entry>) =
            (summary.into(), entries.into_iter().filter(|it| !it.text.is_empty()).collect());
        let words = entries
            .iter()
            .fold(format!("{name} {summary}"), |all, it| format!("{all} {} {}", it.name, it.text))
            .to_lowercase();
        Article { name: name.into(), summary, face: None, entries, words }
    }

    /// Whether the article has every word of a search, which is in lower case.
    pub fn is_found(&self, search: &str) -> bool {
        search.split_whitespace().all(|word| self.words.contains(word))
    }
}

fn listed(each: impl IntoIterator<Item = impl ToString>) -> String {
    each.into_iter().map(|it| it.to_string()).collect::<Vec<_>>().join(", ")
}

fn of_trait(own: &Trait) -> Entry {
    let is_played = own.is_played() || own.is_story();
    Entry::new(if is_played { own.name.clone() } else { format!("{} (not played)", own.name) }, &own.text)
}

fn of_powers<'c>(ids: &'c [PowerId], content: &'c Content) -> impl Iterator<Item = Entry> {
    let defs = || ids.iter().filter_map(|id| content.powers.get(id));
    let spells = Entry::new("Spells", listed(defs().filter(|it| it.spell.is_some()).map(|it| &it.name)));
    defs()
        .filter(|it| it.spell.is_none())
        .map(|it| Entry::new(&it.name, format!("{}. {}", price_in_words(it), it.text)))
        .chain([spells])
}

fn of_levels<'c>(
    levels: impl Iterator<Item = &'c Advance>,
    content: &'c Content,
) -> impl Iterator<Item = Entry> {
    levels.flat_map(|gain| {
        let entries = gain.traits.iter().map(of_trait).chain(of_powers(&gain.powers, content));
        entries.map(|it| {
            if gain.level > 1 {
                Entry::new(format!("Level {}: {}", gain.level, it.name), it.text)
            } else {
                it
            }
        })
    })
}

fn spell(def: &PowerDef, content: &Content) -> Article {
    let classes =
        listed(content.classes.values().filter(|it| it.choices.spells.contains(&def.id)).map(|it| &it.name));
    let school = def.school.map(|it| format!("{it:?}. ")).unwrap_or_default();
    let options = listed(def.options.iter().map(|it| &it.0));
    let minutes = def.zone.as_ref().map(|it| it.minutes).filter(|it| (1..u16::MAX).contains(it));
    let lasts = minutes.map(|it| clock::span(Seconds::minutes(it)));
    let stronger =
        def.higher.as_ref().filter(|it| !it.is_nothing()).map(|dice| match (def.spell, def.every) {
            (Some(0), _) => format!("{dice} more at each of levels 5, 11 and 17."),
            (_, Some(every @ 2..)) => format!("{dice} more for every {every} slot levels above its own."),
            _ => format!("{dice} more for each slot level above its own."),
        });
    Article::new(
        &def.name,
        school + &price_in_words(def),
        [
            Entry::new("", &def.text),
            Entry::new("Its area lasts", lasts.unwrap_or_default()),
            Entry::new("Stronger", stronger.unwrap_or_default()),
            Entry::new("Options", options),
            Entry::new("Classes", classes),
        ],
    )
}

fn monster(def: &CreatureDef, content: &Content) -> Article {
    let effects = || def.traits.iter().flat_map(|it| &it.effects);
    let with = |own: [(&str, Feet); 2], other: fn(&Effect) -> Option<(&'static str, Feet)>| {
        listed(
            own.into_iter()
                .chain(effects().filter_map(other))
                .filter(|it| it.1 > Feet::ZERO)
                .map(|(name, feet)| format!("{name} {feet}")),
        )
    };
    let speeds = with([("walk", def.speed), ("fly", def.fly)], |it| match *it {
        Effect::SwimSpeed(feet) => Some(("swim", feet)),
        Effect::ClimbSpeed(feet) => Some(("climb", feet)),
        Effect::BurrowSpeed(feet) => Some(("burrow", feet)),
        _ => None,
    });
    let senses = with([("darkvision", def.darkvision), ("blindsight", def.blindsight)], |it| match *it {
        Effect::Truesight(feet) => Some(("truesight", feet)),
        Effect::Tremorsense(feet) => Some(("tremorsense", feet)),
        _ => None,
    });
    let mut skills = def.skills.clone();
    skills.dedup();
    let figures = [
        Entry::new("Speed", speeds),
        Entry::new("Scores", listed(Ability::ALL.map(|it| format!("{it:?} {}", def.abilities.score(it))))),
        Entry::new(
            "Saves",
            listed(
                def.saves
                    .iter()
                    .map(|&it| format!("{it:?} {:+}", def.abilities.modifier(it) + def.proficiency())),
            ),
        ),
        Entry::new("Skills", listed(skills.into_iter().map(|it| format!("{it} {:+}", def.skill(it))))),
        Entry::new("Senses", senses),
        Entry::new(
            "Multiattack",
            if def.multiattack > 1 { format!("{} attacks.", def.multiattack) } else { String::new() },
        ),
    ];
    let attacks = def.attacks.iter().map(|it| Entry::new(capitalised(&it.name), attack_in_words(it)));
    let kind = format!("{:?} {}", def.size, format!("{:?}", def.kind).to_lowercase());
    let summary =
        format!("{kind}, challenge {}, armour class {}, {} hit points", def.challenge(), def.ac, def.hp);
    let entries = figures
        .into_iter()
        .chain(attacks)
        .chain(def.traits.iter().map(of_trait))
        .chain(of_powers(&def.powers, content));
    Article { face: Some(def.face()), ..Article::new(&def.name, summary, entries) }
}

fn item(def: &ItemDef, content: &Content) -> Article {
    let facts = [
        def.rarity.map(|it| it.name().to_string()),
        Some(def.price.to_string()),
        (def.pounds > 0).then(|| format!("{} lb", def.pounds)),
        def.attunement.map(|_| "needs attunement".into()),
        def.charges.map(|it| format!("{it} charges")),
    ];
    let powers = def.casts.iter().map(|it| &it.0).chain(&def.power);
    let casts = powers
        .filter_map(|it| content.powers.get(it))
        .filter(|it| it.text != def.text)
        .map(|it| Entry::new(&it.name, &it.text));
    let lines = [def.text.clone()].into_iter().chain(item_in_words(def)).map(|it| Entry::new("", it));
    Article::new(&def.name, listed(facts.into_iter().flatten()), lines.chain(casts))
}

fn class(def: &ClassDef, content: &Content) -> Article {
    let summary = format!(
        "Class. {}. Hit die d{}. Saves: {}",
        def.subclass,
        def.hit_die,
        listed(def.saves.iter().map(|it| it.name()))
    );
    Article::new(
        &def.name,
        summary,
        [Entry::new("", &def.text)].into_iter().chain(of_levels(def.levels.iter(), content)),
    )
}

fn ancestry(def: &AncestryDef, content: &Content) -> Article {
    let summary = format!("Ancestry. {:?}, with a speed of {}", def.size, def.speed.unwrap_or(Feet(30)));
    Article::new(&def.name, summary, of_levels([&def.gains].into_iter().chain(&def.levels), content))
}

fn feature(def: &FeatureDef) -> Article {
    let groups = listed(def.groups.iter().map(|it| english::spaced(it.0.as_ref())));
    Article::new(&def.name, capitalised(&groups), [Entry::new("", &def.text)])
}

fn house_rule(rule: &Rule) -> Article {
    let line = |name: &str, text: &str| Entry::new(name, wording::worded(&Ruleset::default(), rule, text));
    let lines =
        rule.clauses.iter().map(|it| line("", it)).chain(rule.rulings.iter().map(|it| line("Ruling", it)));
    Article::new(rule.name, format!("House rule. {:?}", rule.topic), lines)
}

impl Client<'_> {
    /// The articles on the items that a question's option names, as "Potion of Healing ×2, and Rope" does.
    /// Only an option from a list names items: a reaction's "Shield" is the spell.
    pub fn items_named(self, option: &ChoiceOption) -> Vec<Article> {
        let content = self.world().content();
        let is_listed = matches!(option.id, OptionId::Number(_));
        let names =
            option.label.split(", and ").filter(|_| is_listed).map(|it| it.split(" ×").next().unwrap_or(it));
        names
            .filter_map(|name| content.items.values().find(|it| it.name == name))
            .map(|it| item(it, content))
            .collect()
    }

    /// The article on the monster or the spell with a name, which a question may give as a bare option.
    pub fn article_named(self, name: &str) -> Option<Article> {
        let content = self.world().content();
        let form = content.creatures.values().find(|it| it.name == name).map(|it| monster(it, content));
        form.or_else(|| {
            content
                .powers
                .values()
                .find(|it| it.spell.is_some() && it.name == name)
                .map(|it| spell(it, content))
        })
    }
}

impl CompendiumTopic {
    /// Every topic, in the order of the compendium's tabs.
    pub const ALL: [CompendiumTopic; 7] = [
        Self::Spells,
        Self::Monsters,
        Self::Items,
        Self::Conditions,
        Self::Heroes,
        Self::Features,
        Self::Rules,
    ];

    /// Returns the name on the topic's tab.
    pub fn name(self) -> &'static str {
        ["Spells", "Monsters", "Items", "Conditions", "Heroes", "Features", "Rules"][self as usize]
    }

    /// Returns the topic's articles, in the order of their names.
    pub fn articles(self, content: &Content) -> Vec<Article> {
        let mut all: Vec<Article> = match self {
            Self::Spells => {
                // The spells of one monster or item, and a spell's later actions, belong in the articles on those.
                let is_listed =
                    |def: &PowerDef| content.classes.values().any(|it| it.choices.spells.contains(&def.id));
                let is_own =
                    |def: &PowerDef| def.spell.is_some() && !embedded::content().powers.contains_key(&def.id);
                content
                    .powers
                    .values()
                    .filter(|it| is_listed(it) || is_own(it))
                    .map(|it| spell(it, content))
                    .collect()
            }
            Self::Monsters => content
                .creatures
                .values()
                .filter(|it| it.class.is_none())
                .map(|it| monster(it, content))
                .collect(),
            Self::Items => content.items.values().map(|it| item(it, content)).collect(),
            Self::Conditions => {
                let shown = content
                    .conditions
                    .values()
                    .filter(|it| it.standing != Standing::Managed || it.icon.is_some());
                shown.map(|it| Article::new(&it.name, "Condition", [Entry::new("", &it.text)])).collect()
            }
            Self::Heroes => content
                .classes
                .values()
                .map(|it| class(it, content))
                .chain(content.ancestries.values().map(|it| ancestry(it, content)))
                .collect(),
            Self::Features => content.features.values().map(|it| feature(it)).collect(),
            Self::Rules => rules::known(&Ruleset::default()).into_iter().map(house_rule).collect(),
        };
        all.sort_by_key(|it| it.name.to_lowercase());
        all.dedup_by(|a, b| a.words == b.words);
        all
    }
}
