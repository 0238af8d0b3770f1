//! The character sheet. Of a monster, the party is shown only what it has learnt.

use serde::Serialize;

use super::{Client, WoundsView, pool_amount, turn, wounds};
use crate::content::words::capitalised;
use crate::content::{Ability, Effect, Face, Side, Skill, Trait};
use crate::engine::combat::injuries;
use crate::engine::hooks::Knowledge;
use crate::engine::magic::powers::scaling;
use crate::engine::plans::{D20Test, Pool};
use crate::engine::query::{KnownPower, budget, languages, powers};
use crate::engine::rest::resting;
use crate::engine::state::{ActiveCondition, Creature, Id, Until, WorldExt, clock};
use crate::engine::text::log_lines;
use crate::engine::text::stat_blocks::{attack_in_words, price_in_words};
use crate::engine::view::viewer;

/// A name, and a few words about it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Entry {
    pub name: String,
    pub text: String,
}

impl Entry {
    pub(super) fn new(name: impl Into<String>, text: impl Into<String>) -> Entry {
        Entry { name: name.into(), text: text.into() }
    }
}

/// One of the boxes along the top of a sheet.
#[derive(Clone, Debug, Serialize)]
pub struct Figure {
    pub name: String,
    pub number: String,
    pub caption: String,
    /// Where the number comes from.
    pub explanation: String,
}

/// A titled part of a sheet.
#[derive(Clone, Debug, Serialize)]
pub struct Section {
    pub title: String,
    pub entries: Vec<Entry>,
    /// Whether the entries' names run on in a row, with their texts shown on request.
    pub is_compact: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct SheetView {
    pub name: String,
    pub side: Side,
    pub face: Face,
    /// Whether the viewer knows the whole stat block, and so has its figures and its gear.
    pub is_complete: bool,
    /// What the creature is, in a line.
    pub summary: String,
    pub figures: Vec<Figure>,
    pub columns: [Vec<Section>; 2],
    pub wounds: WoundsView,
    /// The hero after this one, if this is a hero.
    pub next_hero: Option<Id>,
}

impl Client<'_> {
    /// The sheet of a creature that the viewer knows to be there.
    pub fn sheet(self, id: Id) -> Option<SheetView> {
        let who = self.seen(id)?;
        let (knowledge, sheet) = (viewer::knowledge(who, self.viewer), who.sheet);
        let is_complete = knowledge == Knowledge::Everything;
        let columns = match knowledge {
            Knowledge::Everything => [
                vec![conditions(who), defences(who), attacks(who), skills(who), traits(who)],
                vec![pools(who), spells_and_features(who), background(who)],
            ],
            Knowledge::Defences => [vec![conditions(who), defences(who)], Vec::new()],
            Knowledge::Armour | Knowledge::Looks => [vec![conditions(who)], Vec::new()],
        };
        let heroes = self.world().creatures().filter(|it| it.is_hero()).map(|it| it.id);
        Some(SheetView {
            name: who.name().to_string(),
            side: who.side(),
            face: sheet.face(),
            is_complete,
            summary: match knowledge {
                Knowledge::Everything if who.is_character() => sheet.about_and_level(),
                Knowledge::Everything => format!("{}, challenge {}", sheet.about, sheet.challenge()),
                Knowledge::Looks => format!("{:?}", sheet.size),
                _ => format!("{:?} {:?}, armour class {}", sheet.size, sheet.kind, who.armour_class()),
            },
            figures: if is_complete { figures(who) } else { Vec::new() },
            columns: columns.map(|all| all.into_iter().filter(|it| !it.entries.is_empty()).collect()),
            wounds: wounds::of(who),
            next_hero: heroes.min_by_key(|&it| (it <= id, it)).filter(|_| who.is_hero()),
        })
    }
}

fn section(title: &str, entries: impl IntoIterator<Item = Entry>) -> Section {
    Section { title: title.into(), entries: entries.into_iter().collect(), is_compact: false }
}

/// A d20 test's bonus, and then each part of it on a line.
fn itemised(test: &D20Test) -> String {
    let mut lines = vec![format!("{}: d20{:+}", test.label, test.bonus())];
    lines.extend(test.modifiers.iter().map(|it| format!("{:+} {}", it.value, it.reason)));
    lines.extend(test.bonus_dice.iter().map(|(dice, why)| format!("+{dice} {why}")));
    lines.extend(test.advantage.iter().map(|why| format!("advantage: {why}")));
    lines.extend(test.disadvantage.iter().map(|why| format!("disadvantage: {why}")));
    lines.join("\n")
}

/// Returns the words for what has changed a creature's speed, if anything has.
fn slowed_by(who: Creature) -> String {
    let causes = who.causes_of(|it| matches!(it, Effect::Speed(_) | Effect::HalfSpeed | Effect::NoSpeed));
    if causes.is_empty() {
        String::new()
    } else {
        format!(", changed by {}", Vec::from_iter(causes).join(", "))
    }
}

/// Returns what the armour class of a creature's stat block is made of, a part to a line.
fn armour_parts(who: Creature) -> String {
    if who.sheet.training.is_none() {
        return format!("{} in its stat block", who.sheet.ac);
    }
    let worn = || who.sheet.worn.iter().filter_map(|id| who.game_state.content().items.get(id));
    let suit = worn().find_map(|it| Some((it.armour.as_ref()?, &*it.name)));
    let (base, name) = suit.map_or((10, "with no armour"), |(armour, name)| (armour.ac.into(), name));
    let dexterity = who.modifier(Ability::Dex);
    let mut parts = vec![(suit.map_or(dexterity, |it| it.0.weight.dexterity_bonus(dexterity)), "Dexterity")];
    parts.extend(worn().filter_map(|it| Some((it.shield?.into(), &*it.name))));
    let rest = i32::from(who.sheet.ac) - base - parts.iter().map(|it| it.0).sum::<i32>();
    parts.push((rest, "from features, magic and house rules"));
    let lines = parts.into_iter().filter(|it| it.0 != 0).map(|(bonus, why)| format!("\n{bonus:+} {why}"));
    format!("{base} {name}{}", lines.collect::<String>())
}

fn figures(who: Creature) -> Vec<Figure> {
    let figure = |name: &str, number: i32, caption: String, explanation: String| Figure {
        name: name.into(),
        number: number.to_string(),
        caption,
        explanation,
    };
    let (sheet, hit_dice) = (who.sheet, resting::hit_dice_left(who));
    let temporary = Some(who.health().temporary).filter(|&it| it > 0).map(|it| format!(", +{it}"));
    let bonuses: String = who.armour_bonuses().map(|(why, bonus)| format!("\n{bonus:+} {why}")).collect();
    let mut figures = vec![
        figure(
            "Hit points",
            who.hp(),
            format!("of {}{}", who.max_hp(), temporary.unwrap_or_default()),
            format!("{hit_dice} of {} hit dice (d{}) left for short rests.", sheet.level, sheet.hit_die),
        ),
        figure("Armour", who.armour_class(), "class".into(), format!("{}{bonuses}", armour_parts(who))),
        figure(
            "Speed",
            who.walking_speed().0,
            if who.wings().0 > 0 { format!("fly {}", who.flying_speed()) } else { "feet".into() },
            format!("{} unhindered{}. {}", sheet.speed, slowed_by(who), turn::movement_text(who)),
        ),
        figure(
            "Perception",
            who.passive_perception(),
            if sheet.darkvision.0 > 0 { format!("dark {}", sheet.darkvision) } else { String::new() },
            "Passive Perception: 10 + the Perception bonus.".into(),
        ),
    ];
    figures.extend(Ability::ALL.map(|ability| {
        let (save, score, modifier) =
            (D20Test::save(who, ability), who.score(ability), who.modifier(ability));
        Figure {
            name: format!("{ability:?} {score}"),
            number: format!("{modifier:+}"),
            caption: format!("save {:+}", save.bonus()),
            explanation: format!("{} {score} gives {modifier:+}.\n{}", ability.name(), itemised(&save)),
        }
    }));
    figures
}

fn conditions(who: Creature) -> Section {
    let content = who.game_state.content();
    let entry = |active: &ActiveCondition| {
        let def = content.conditions.get(&active.id)?;
        let left = match active.until {
            Until::Time(end) => format!(" {} left.", clock::span(end.since(who.game_state.progress().clock))),
            _ => String::new(),
        };
        let text = active.injury.as_deref().map_or(def.text.clone(), injuries::cost_in_words);
        Some(Entry::new(injuries::name(content, active), text + &left))
    };
    let exhaustion = wounds::exhaustion_text(who).map(|text| Entry::new("Exhaustion", text));
    section("Conditions", who.active_conditions().iter().filter_map(entry).chain(exhaustion))
}

fn defences(who: Creature) -> Section {
    section("Defences", log_lines::defences(who).into_iter().map(|line| Entry::new("", line + ".")))
}

pub(super) fn attacks(who: Creature) -> Section {
    let title = match who.sheet.multiattack {
        ..=1 => "Attacks".into(),
        count => format!("Attacks: {count} in an action"),
    };
    section(&title, who.sheet.attacks.iter().map(|it| Entry::new(capitalised(&it.name), attack_in_words(it))))
}

fn skills(who: Creature) -> Section {
    let mut skills = who.sheet.skills.clone();
    skills.dedup();
    let entry = |skill: Skill| {
        let test = D20Test::skill(who, skill);
        Entry::new(format!("{skill} {:+}", test.bonus()), itemised(&test))
    };
    Section { is_compact: true, ..section("Skills", skills.into_iter().map(entry)) }
}

fn traits(who: Creature) -> Section {
    let unplayed = |it: &Trait| {
        if it.effects.is_empty() && it.clauses.is_empty() { " (The game does not play this.)" } else { "" }
    };
    section(
        "Traits",
        who.sheet.traits.iter().map(|it| Entry::new(&*it.name, format!("{}{}", it.text, unplayed(it)))),
    )
}

fn pools(who: Creature) -> Section {
    let entry = |pool: Pool| Entry::new(format!("{} {}", pool.name, pool_amount(&pool)), pool.text);
    section("To spend", budget::pools(who).into_iter().map(entry))
}

fn spells_and_features(who: Creature) -> Section {
    let numbers = || format!("{:+} to hit, save DC {}.", who.sheet.spell_bonus(), who.spell_dc());
    let spells = (!who.sheet.slots.is_empty()).then(|| Entry::new("Spells", numbers()));
    let own = powers::known(who).filter(|it| it.item.is_none()).map(|KnownPower { def, .. }| {
        Entry::new(&def.name, format!("{}. {}", price_in_words(def), scaling::text(who, def, None)))
    });
    section("Spells and features", spells.into_iter().chain(own))
}

pub(super) fn languages_entry(who: Creature) -> Entry {
    let languages = languages::of(who);
    Entry::new(
        if languages.reads { "Speaks and reads" } else { "Speaks, and cannot read" },
        languages.in_words(),
    )
}

fn background(who: Creature) -> Section {
    let past = who.sheet.background.as_ref();
    let listed = past.and_then(|it| who.game_state.content().backgrounds.get(it.id.as_ref()?));
    let custom = || Some(Entry::new(&past?.custom.as_ref()?.name, "Of the player's own making."));
    let origin = listed.map(|it| Entry::new(&it.name, &it.text)).or_else(custom);
    let beliefs =
        who.sheet.characteristics.iter().map(|it| Entry::new(it.deed.text(), format!("“{}”", it.text)));
    let entries = origin.into_iter().chain([languages_entry(who)]).chain(beliefs);
    section("Background", entries.filter(|_| who.is_character()))
}
