//! What a player chooses for a hero at each level, and the file that a hero is shared as.

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Ability, Advance, Content, CreatureDef, CreatureId, Fault, FileError, HeroDef, ItemId, Pack, PowerId,
    Skill, Source, hero, to_ron, write_atomically,
};

/// The choices that a class offers its player.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Choices {
    /// The abilities in order of importance to the class.
    pub abilities: Vec<Ability>,
    /// The number of skills to pick, and the list to pick from.
    pub skills: (u8, Vec<Skill>),
    /// The levels that grant an Ability Score Improvement of two points.
    pub improves: Vec<u8>,
    /// The levels that grant expertise in two skills.
    pub expertise: Vec<u8>,
    /// The class's spell list, the most useful first.
    pub spells: Vec<PowerId>,
    /// The number of spells learnt at 1st level, and at each later level.
    pub learns: (u8, u8),
    /// The sets of starting gear, each with its name.
    pub kits: Vec<(String, Vec<ItemId>)>,
}

/// The choices that a hero has to make at one level.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Due {
    pub points: usize,
    /// The number of new skills, and the list to pick from.
    pub skills: (usize, Vec<Skill>),
    pub expertise: usize,
    /// The number of new spells, and the list to pick from.
    pub spells: (usize, Vec<PowerId>),
}

impl Due {
    /// Whether `chosen` stays within these limits, for a hero who already has the `known` skills.
    pub fn allows(&self, chosen: &Advance, known: &[Skill]) -> bool {
        let (mut known, mut new, mut doubled) = (known.to_vec(), 0, 0);
        for &skill in &chosen.skills {
            match known.iter().filter(|&&it| it == skill).count() {
                0 if self.skills.1.contains(&skill) => new += 1,
                1 => doubled += 1,
                _ => return false,
            }
            known.push(skill);
        }
        *chosen == Advance { gear: chosen.gear.clone(), ..chosen.choices() }
            && chosen.abilities.len() <= self.points
            && (new <= self.skills.0 && doubled <= self.expertise)
            && chosen.powers.len() <= self.spells.0
            && chosen.powers.iter().all(|id| self.spells.1.contains(id))
    }
}

impl Advance {
    /// Returns a copy with only the level, ability increases, skills and spells.
    pub fn choices(&self) -> Advance {
        let (abilities, skills, powers) = (self.abilities.clone(), self.skills.clone(), self.powers.clone());
        Advance { level: self.level, abilities, skills, powers, ..Default::default() }
    }
}

impl HeroDef {
    /// Returns the hero's own choices at a level, if any were made.
    pub fn chosen_at(&self, level: u8) -> Option<&Advance> {
        self.levels.iter().find(|it| it.level == level)
    }

    /// Records the choices for a level, replacing any earlier ones at that level.
    pub fn choose(&mut self, advance: Advance) {
        self.levels.retain(|it| it.level != advance.level);
        self.levels.insert(self.levels.partition_point(|it| it.level < advance.level), advance);
    }

    /// Returns the hero's stat block at a level, before the choices made at that level.
    pub fn sheet_before_choices(&self, level: u8, content: &Content) -> Result<CreatureDef, Fault> {
        let levels = self.levels.iter().filter(|it| it.level < level).cloned().collect();
        HeroDef { levels, ..self.clone() }.at_level(level, content)
    }

    /// Returns the choices open to the hero at a level. `more` extends the class's spell list.
    pub fn due(&self, level: u8, content: &Content, more: &[PowerId]) -> Result<Due, Fault> {
        let (choices, before) =
            (&content.find_class(&self.class)?.choices, self.sheet_before_choices(level, content)?);
        let own = self.chosen_at(level).map_or(&[][..], |it| &it.powers);
        let mut spells: Vec<PowerId> = Vec::new();
        for id in choices.spells.iter().chain(own).chain(more) {
            let is_in_reach =
                content.find_power(id)?.spell.is_none_or(|it| usize::from(it) <= before.slots.len());
            if is_in_reach && !before.powers.contains(id) && !spells.contains(id) {
                spells.push(id.clone());
            }
        }
        let learns = usize::from(if level == 1 { choices.learns.0 } else { choices.learns.1 }).max(own.len());
        let skills = choices.skills.1.iter().copied().filter(|it| !before.skills.contains(it)).collect();
        Ok(Due {
            points: 2 * usize::from(choices.improves.contains(&level)),
            skills: if level == 1 { (choices.skills.0.into(), skills) } else { Default::default() },
            expertise: 2 * usize::from(choices.expertise.contains(&level)),
            spells: (learns.min(spells.len()), spells),
        })
    }

    /// Returns the hero's own choices at a level, or sensible defaults if none were made.
    pub fn suggested(&self, level: u8, content: &Content) -> Result<Advance, Fault> {
        if let Some(own) = self.chosen_at(level) {
            return Ok(own.clone());
        }
        let (due, mut sheet) = (self.due(level, content, &[])?, self.sheet_before_choices(level, content)?);
        let (choices, mut advance) =
            (&content.find_class(&self.class)?.choices, Advance { level, ..Default::default() });
        for _ in 0..due.points {
            let mut wanted = choices.abilities.iter().copied().chain(Ability::ALL);
            if let Some(ability) = wanted.find(|&it| sheet.abilities.score(it) < hero::HIGHEST_SCORE.into()) {
                *sheet.abilities.score_mut(ability) += 1;
                advance.abilities.push(ability);
            }
        }
        advance.skills.extend(due.skills.1.iter().take(due.skills.0));
        let known = [&advance.skills[..], &sheet.skills].concat();
        let single = known.iter().filter(|&skill| known.iter().filter(|&it| it == skill).count() == 1);
        advance.skills.extend(single.take(due.expertise));
        // Past 1st level, the highest-level spells come first.
        let mut spells = due.spells.1;
        spells.sort_by_key(|id| {
            std::cmp::Reverse(content.powers.get(id).and_then(|it| it.spell).filter(|_| level > 1))
        });
        advance.powers = spells.into_iter().take(due.spells.0).collect();
        advance.gear = choices.kits.first().filter(|_| level == 1).map(|it| it.1.clone()).unwrap_or_default();
        Ok(advance)
    }

    /// Returns the hero with suggested choices filled in at each level up to `top` that has none.
    pub fn filled_to(&self, top: u8, content: &Content) -> Result<HeroDef, Fault> {
        (1..=top).try_fold(self.clone(), |mut hero, level| {
            hero.choose(hero.suggested(level, content)?);
            Ok(hero)
        })
    }
}

/// The newest version of the format.
const VERSION: u32 = 1;

/// A hero file: a build and its level.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Hero", default, deny_unknown_fields)]
pub struct HeroFile {
    version: u32,
    pub level: u8,
    pub build: HeroDef,
}

impl Default for HeroFile {
    fn default() -> HeroFile {
        HeroFile::new(HeroDef::default(), 1)
    }
}

impl HeroFile {
    /// Creates a hero file for a build at a level.
    pub fn new(build: HeroDef, level: u8) -> HeroFile {
        HeroFile { version: VERSION, level, build }
    }

    /// Reads and checks a hero file. A hero with no id gets one made from its name.
    pub fn read(source: &Source, content: &Arc<Content>) -> Result<HeroFile, FileError> {
        let mut file: HeroFile = source.parse()?;
        if file.build.id == CreatureId::default() {
            file.build.id = format!("hero {}", file.build.name).into();
        }
        let check = || {
            Fault::check_version(file.version, VERSION)?;
            content.clone().with_hero(&file.build)?;
            file.build.at_level(file.level, content)
        };
        check().map_err(|fault| source.blame(fault))?;
        Ok(file)
    }

    /// Writes the hero file to `path`.
    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        write_atomically(path, to_ron("Hero", self).map_err(|error| FileError::new(path, error))?.as_bytes())
    }
}

impl Content {
    /// Returns this content with one more ready-made hero, who can be played at any level.
    pub fn with_hero(self: Arc<Self>, hero: &HeroDef) -> Result<Arc<Content>, Fault> {
        let hero = hero.filled_to(self.find_class(&hero.class)?.top_level(), &self)?;
        self.with(&Pack { heroes: vec![hero], ..Pack::default() })
    }
}
