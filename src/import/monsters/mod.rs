//! Imports monsters. Every format is read into that of the 5e database. Numbers are copied, stock phrases are parsed, and
//! the rest stays on the stat block as text.

mod actions;
mod entry;
mod multiattack;
mod printed;
mod prose;
mod sites;
mod spell_lists;
mod text;
mod traits;
mod wordings;

use std::collections::BTreeSet;
use std::sync::Arc;

use entry::{Entry, Feature};
use serde_json::Value;

use self::wordings::{Passage, Section, Wordings};
use super::{Imported, Made};
use crate::content::language::CounterDef;
use crate::content::{
    Ability, Alignment, AttackDef, Challenge, ConditionDef, Content, CreatureDef, CreatureId, CreatureKind,
    Dice, Effect, LANGUAGES, Pack, PowerDef, PowerId, Rest, Tag, Trait, embedded,
};
use crate::grid::{Feet, Size};
use crate::import::numbers::AnyNumber;

/// The keys under which a JSON object may hold a list of monsters.
pub const LISTS: [&str; 3] = ["results", "monsters", "creatures"];
/// The most monsters in a list.
const MOST: usize = 10_000;
/// The most traits and actions that one monster may have.
const MOST_FEATURES: usize = 200;

/// A monster that is being converted.
struct MonsterConversion<'c> {
    def: CreatureDef,
    content: &'c Content,
    /// The ids of the powers that earlier monsters in the list have been given.
    taken: &'c BTreeSet<PowerId>,
    /// The wordings to read texts by, or `None` if what they made of this monster was not valid.
    wordings: Option<&'c Wordings>,
    powers: Vec<PowerDef>,
    conditions: Vec<ConditionDef>,
    counters: Vec<CounterDef>,
    report: Vec<String>,
    stories: Vec<Unplayed>,
}

/// How much of a trait or an action the game implements.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Played {
    Wholly,
    InPart,
    Not,
}

impl Played {
    fn wholly_if(is_whole: bool) -> Played {
        if is_whole { Played::Wholly } else { Played::InPart }
    }
}

impl MonsterConversion<'_> {
    /// Reports a trait or an action that is not fully implemented, and keeps its text on the stat block.
    fn note(&mut self, name: &str, text: &str, played: Played) {
        let (how, shown) = match played {
            Played::Wholly => return,
            Played::InPart => ("is played in part", format!("{name}, in full")),
            Played::Not => ("is kept only as text", name.into()),
        };
        self.report.push(format!("{}: {name} {how}", self.def.name));
        self.def.traits.push(Trait::new(shown, text, Vec::new()));
    }

    /// Plays a trait or an action by its wording or, failing that, as far as `guess` can. `attack` and `power` hold what its heading says.
    fn read(
        &mut self,
        section: Section,
        feature: &Feature,
        (attack, power): (Option<AttackDef>, PowerDef),
        guess: impl FnOnce(&mut Self) -> Played,
    ) {
        let attacks =
            self.def.attacks.iter().map(|it| ("attack", wordings::words(&it.name), it.name.clone()));
        let own_powers = self.powers.iter().filter(|it| self.def.powers.contains(&it.id));
        let names: Vec<_> = attacks
            .chain(own_powers.map(|it| ("power", wordings::words(&it.name), it.id.to_string())))
            .collect();
        let text = format!("{} {}", feature.proviso(), feature.desc);
        let passage = Passage {
            section,
            title: feature.title(),
            text: &text,
            owner: self.def.id.as_ref(),
            names: &names,
            cost: if let crate::content::Cost::Legendary(cost) = power.cost { cost } else { 1 },
        };
        let meaning = self.wordings.map_or(Err("not read".into()), |it| it.read(&passage));
        let adopted = meaning.and_then(|it| {
            self.adopt(it, feature, attack, power).ok_or("it names something that the monster lacks".into())
        });
        if let Err(cause) = adopted {
            let played = guess(self);
            self.note(&feature.name, &feature.desc, played);
            self.report
                .last_mut()
                .filter(|_| played != Played::Wholly)
                .into_iter()
                .for_each(|it| *it += &format!(" ({cause})"));
        }
    }

    fn grant(&mut self, name: &str, text: &str, effects: Vec<Effect>) {
        self.def.traits.push(Trait::new(name, text, effects));
    }

    /// Gives the monster a power of its own, with an id made from the monster's id and the power's name.
    fn learn(&mut self, power: PowerDef) -> PowerId {
        let id = unused(&format!("{}-{}", self.def.id, power.name), |id| {
            // "Giant" with "Ape fist" would otherwise share an id with "Giant ape" with "Fist".
            self.content.powers.contains_key(id) || self.taken.contains(id) || self.def.powers.contains(id)
        });
        self.def.powers.push(id.clone());
        self.powers.push(PowerDef { id: id.clone(), ..power });
        id
    }
}

/// Returns an id made from a name, with a suffix if that id is taken.
fn unused<I: From<String> + Default>(name: &str, is_taken: impl Fn(&I) -> bool) -> I {
    let words = name.replace(|it: char| !it.is_alphanumeric(), " ");
    let names = [words.clone(), format!("{words} imported")]
        .into_iter()
        .chain((2..).map(|it| format!("{words} imported {it}")));
    names.map(I::from).find(|it| !is_taken(it)).unwrap_or_default()
}

/// Parses a distance that is written as "30 ft." or 30.
fn length(value: Option<&Value>) -> Feet {
    prose::feet(value.and_then(|it| prose::number(&it.to_string())).unwrap_or(0))
}

fn emblem(entry: &Entry, kind: CreatureKind) -> Option<Tag> {
    let (name, like) = (entry.name.to_lowercase(), |name: &str| Tag::from(name.to_string()));
    let usual = match kind {
        _ if entry.kind.contains("swarm") => "swarm",
        CreatureKind::Aberration => "aboleth",
        CreatureKind::Beast if entry.speed.contains_key("fly") => "roc",
        CreatureKind::Beast => "wolf",
        CreatureKind::Construct => "stone-golem",
        CreatureKind::Dragon => "young-red-dragon",
        CreatureKind::Elemental => "air-elemental",
        CreatureKind::Fiend => "imp",
        CreatureKind::Giant => "hill-giant",
        CreatureKind::Humanoid => "bandit",
        CreatureKind::Monstrosity => "manticore",
        CreatureKind::Ooze => "black-pudding",
        CreatureKind::Undead => "wraith",
        CreatureKind::Celestial | CreatureKind::Fey | CreatureKind::Plant => "foe",
    };
    let mut names = [name.as_str()].into_iter().chain(name.rsplit(' ')).chain([usual]).map(like);
    names.find(|it| embedded::check_picture("emblems", "emblem", it).is_ok())
}

/// Converts the basic statistics of a stat block, without its traits and actions.
fn figures(entry: &Entry, id: CreatureId) -> Result<CreatureDef, String> {
    let kinds = [
        CreatureKind::Aberration,
        CreatureKind::Beast,
        CreatureKind::Celestial,
        CreatureKind::Construct,
        CreatureKind::Dragon,
        CreatureKind::Elemental,
        CreatureKind::Fey,
        CreatureKind::Fiend,
        CreatureKind::Giant,
        CreatureKind::Humanoid,
        CreatureKind::Monstrosity,
        CreatureKind::Ooze,
        CreatureKind::Plant,
        CreatureKind::Undead,
    ];
    let kind = prose::first_named(&entry.kind, &kinds).unwrap_or(CreatureKind::Monstrosity);
    let size = prose::first_named(
        &entry.size,
        &[Size::Tiny, Size::Small, Size::Medium, Size::Large, Size::Huge, Size::Gargantuan],
    );
    let ac =
        entry.armor_class.count().or(entry.armor_class[0]["value"].count()).and_then(|it| it.try_into().ok());
    let challenge = Challenge::nearest(entry.challenge_rating);

    let alignment = entry.alignment.to_lowercase();
    let mut def = CreatureDef {
        id,
        name: entry.name.trim().into(),
        about: format!("{} {}", entry.size, entry.kind),
        emblem: emblem(entry, kind),
        size: size.ok_or_else(|| {
            format!("its size is \"{}\", which is none from Tiny to Gargantuan", entry.size)
        })?,
        kind,
        level: challenge.floor().max(1) as u8,
        challenge: (challenge.floor() == 0).then_some(challenge),
        hp: entry.hit_points,
        hit_die: entry
            .hit_dice
            .parse::<Dice>()
            .ok()
            .and_then(|it| it.each().next()?.try_into().ok())
            .unwrap_or(8),
        ac: ac.ok_or("its armor_class is not a number from 0 to 255")?,
        speed: length(entry.speed.get("walk")),
        fly: length(entry.speed.get("fly")),
        darkvision: length(entry.senses.get("darkvision")),
        blindsight: length(entry.senses.get("blindsight")),
        alignment: prose::first_named(&alignment, &[Alignment::Good, Alignment::Evil])
            .filter(|_| !alignment.contains("non-")),
        ..CreatureDef::default()
    };
    let tongues = entry.languages.to_lowercase();
    def.languages =
        LANGUAGES.iter().filter(|it| tongues.contains(&it.replace('-', " "))).map(|it| Tag::of(it)).collect();
    let scores = [
        entry.strength,
        entry.dexterity,
        entry.constitution,
        entry.intelligence,
        entry.wisdom,
        entry.charisma,
    ];
    Ability::ALL
        .into_iter()
        .zip(scores)
        .for_each(|(ability, score)| *def.abilities.score_mut(ability) = score);
    Ok(def)
}

/// Converts one monster or a list of them, in the JSON of any site that is known.
pub fn from_json(mut file: Value, content: &Arc<Content>) -> Result<Imported, String> {
    let list = LISTS.iter().find(|&&it| file[it].is_array()).map(|&it| file[it].take());
    let monsters = match list.unwrap_or(file) {
        Value::Array(all) => all,
        one => vec![one],
    };
    let entry = |(number, monster): (usize, Value)| match () {
        () if monster["ability_scores"].is_object() => sites::open5e_2(&monster).entry(),
        () if monster["stats"].is_object() => sites::tabyltop(&monster).entry(),
        () if monster["senses"].is_string() || monster["challenge_rating"].is_string() => {
            sites::open5e_1(&monster).entry()
        }
        () => {
            let name = monster["name"].as_str().map_or(format!("monster {number}"), String::from);
            serde_json::from_value(monster).map_err(|it| {
                format!(
                    "{name}: this is not a whole monster: {}",
                    it.to_string().chars().take(200).collect::<String>()
                )
            })
        }
    };
    let (mut entries, mut damaged) = (Vec::new(), Vec::new());
    for read in (1..).zip(monsters).take(MOST + 1).map(entry) {
        match read {
            Ok(entry) => entries.push(entry),
            Err(cause) => damaged.push(cause),
        }
    }
    if let Some(cause) = damaged.first().filter(|_| entries.is_empty()) {
        return Err(cause.clone());
    }
    let mut imported = convert(entries, content)?;
    imported.report.splice(..0, damaged.into_iter().map(|it| format!("Left out, {it}")));
    Ok(imported)
}

pub fn has_a_stat_block(text: &str) -> bool {
    !text::read(text).is_ok_and(|it| it.is_empty())
}

/// Converts the stat blocks of a text. An error has its line, if it has one.
pub fn from_text(text: &str, content: &Arc<Content>) -> Result<Imported, (Option<usize>, String)> {
    let blocks = text::read(text).map_err(|(line, cause)| (Some(line), cause))?;
    if blocks.is_empty() {
        return Err((None, "this is neither JSON nor a .png, .jpg or .webp picture, and has no stat block, which starts with a line each for its name, its size and its Armor Class".into()));
    }
    let entries = blocks.into_iter().map(|(line, it)| it.entry().map_err(|cause| (Some(line), cause)));
    convert(entries.collect::<Result<_, _>>()?, content).map_err(|cause| (None, cause))
}

/// Converts a monster list to a content pack. An error is a message for the user.
fn convert(entries: Vec<Entry>, content: &Arc<Content>) -> Result<Imported, String> {
    if !(1..=MOST).contains(&entries.len()) {
        return Err(format!("a monster list has 1 to {MOST} monsters"));
    }
    let (wordings, mut stories) = (Wordings::load().map_err(|it| it.to_string())?, BTreeSet::new());
    let (mut pack, mut report, mut ids, mut renamed) = (Pack::default(), Vec::new(), BTreeSet::new(), 0);

    let mut taken = BTreeSet::new();
    for entry in &entries {
        let lists = [&entry.special_abilities, &entry.actions, &entry.legendary_actions, &entry.reactions];
        let blame = |cause: String| format!("{}: {cause}", entry.name);
        if lists.iter().map(|it| it.len()).sum::<usize>() > MOST_FEATURES {
            return Err(blame(format!("a monster has at most {MOST_FEATURES} traits and actions")));
        }
        let name = entry.index.as_ref().unwrap_or(&entry.name);
        let id: CreatureId = unused(name, |id| content.creatures.contains_key(id) || ids.contains(id));
        renamed += usize::from(id != unused(name, |_| false));
        ids.insert(id.clone());
        let def = figures(entry, id).map_err(blame)?;
        let converted = |wordings| {
            let (powers, conditions, counters, report, stories) = Default::default();
            MonsterConversion {
                def: def.clone(),
                content,
                taken: &taken,
                wordings,
                powers,
                conditions,
                counters,
                report,
                stories,
            }
            .of(entry)
        };
        let (mut own, mut notes, mut own_stories) = converted(Some(&wordings));
        if let Err(fault) = content.clone().with(&own) {
            (own, notes, own_stories) = converted(None);
            notes.insert(0, blame(format!("its texts make no valid monster: {}", fault.cause)));
        }
        taken.extend(own.powers.iter().map(|it| it.id.clone()));
        pack.powers.extend(own.powers);
        pack.conditions.extend(own.conditions);
        pack.counters.extend(own.counters);
        pack.creatures.extend(own.creatures);
        stories.extend(own_stories);
        report.extend(notes);
    }
    content.clone().with(&pack).map_err(|fault| fault.cause)?;
    let taken = format!(
        "{renamed} have ids that the game or a pack already uses, and so end in \"-imported\". They replace nothing."
    );
    Ok(Imported {
        summary: format!(
            "a content pack; monsters: {}, traits and actions not played in full: {}",
            entries.len(),
            report.len()
        ),
        report: (renamed > 0)
            .then_some(taken)
            .into_iter()
            .chain(report)
            .chain(one_stat_block(&entries))
            .chain(left_to_the_dm(stories))
            .collect(),
        made: Made::Pack(pack.into()),
    })
}

/// Returns the report's line on the monsters whose source gives each of their shapes an entry of its own, if there are any.
fn one_stat_block(entries: &[Entry]) -> Option<String> {
    let forms: Vec<&str> =
        entries.iter().map(|it| it.name.trim()).filter(|it| it.to_lowercase().ends_with(" form")).collect();
    (!forms.is_empty()).then(|| format!("Each of these is one shape of a monster, and keeps its armour class, speed and attacks in the others: {}", forms.join("; ")))
}

/// Returns the report's lines on the traits and actions that no rule of the grid touches, wholly or in one part.
fn left_to_the_dm(all: BTreeSet<Unplayed>) -> impl Iterator<Item = String> {
    let stories = all.iter().filter(|it| it.part.is_none()).map(|it| it.name.clone());
    let parts = all
        .iter()
        .filter_map(|it| Some(format!("{} is played, but leaves to the DM: {}", it.name, it.part.as_ref()?)));
    let stories = Some(Vec::from_iter(stories).join(", ")).filter(|it| !it.is_empty());
    let stories =
        stories.map(|it| format!("Only talk or story, and on the sheet for the DM to rule on: {it}"));
    Vec::from_iter(parts).into_iter().chain(stories)
}

/// A trait or an action that is only talk or story, or the part of one that needs something which no map has.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Unplayed {
    name: String,
    part: Option<String>,
}

impl MonsterConversion<'_> {
    /// Converts an entry. Returns a pack of the one monster, the lines of its report, and what is left to the DM.
    fn of(mut self, entry: &Entry) -> (Pack, Vec<String>, Vec<Unplayed>) {
        self.report.extend(entry.doubts.iter().map(|it| format!("{}: {it}", entry.name)));
        self.bonuses(entry);
        self.body(entry);
        self.actions(entry);
        entry.special_abilities.iter().for_each(|it| self.special(it));
        self.actions_out_of_turn(entry);
        // A ghast's Turn Defiance looks for this tag.
        if entry.name.to_lowercase().split(' ').any(|it| it == "ghoul") {
            self.grant("Ghoul", "It counts as a ghoul.", vec![Effect::Tag(Tag::of("ghoul"))]);
        }
        let MonsterConversion { def, powers, conditions, counters, report, stories, .. } = self;
        (Pack { creatures: vec![def], powers, conditions, counters, ..Pack::default() }, report, stories)
    }
}

impl Feature {
    /// Returns what the brackets of the name say, such as "Wolf Form Only", apart from a limit on uses or a cost.
    fn proviso(&self) -> String {
        let is_a_limit = |part: &&str| {
            ["recharge", "/day", "costs", "/turn"].iter().any(|it| part.to_lowercase().contains(it))
        };
        let notes = self.name.split(['(', ')']).skip(1).step_by(2).flat_map(|it| it.split([',', ';']));
        notes.filter(|it| !is_a_limit(it)).collect::<Vec<_>>().join(" ")
    }
    /// Returns the feature's name without the part in brackets.
    fn title(&self) -> &str {
        Some(self.name.split('(').next().unwrap_or_default().trim())
            .filter(|it| !it.is_empty())
            .unwrap_or("Unnamed")
    }

    /// Returns a power with the feature's name, text and usage limit.
    fn power(&self) -> PowerDef {
        let power = PowerDef { name: self.title().into(), text: self.desc.clone(), ..PowerDef::default() };
        self.usage.as_ref().map_or(power.clone(), |it| it.limiting(power))
    }
}

impl entry::Usage {
    fn limiting(&self, power: PowerDef) -> PowerDef {
        match self.kind.to_lowercase().as_str() {
            "recharge on roll" => {
                PowerDef { recharge: Some(self.min_value.unwrap_or(6).clamp(1, 6)), ..power }
            }
            "recharge after rest" => PowerDef { uses: Some((1, Rest::Short)), ..power },
            "per day" => PowerDef { uses: Some((self.times.unwrap_or(1), Rest::Long)), ..power },
            _ => power,
        }
    }
}
