//! Classes, ancestries and ready-made heroes, and the stat block that they make at a level.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Abilities, Ability, Alignment, AncestryId, Choices, ClassId, Content, CreatureDef, CreatureId, Fault,
    ItemId, Past, PowerId, Skill, Tag, Training, Trait,
};
use crate::grid::{Feet, Size};

/// The default level of a ready-made hero.
pub const DEFAULT_HERO_LEVEL: u8 = 3;
/// The highest ability score that levelling up can reach.
pub(super) const HIGHEST_SCORE: u8 = 20;

/// What a class, an ancestry or one hero gains at a level.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Advance {
    pub level: u8,
    /// The ability scores that rise, by one point per entry.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub abilities: Vec<Ability>,
    /// The skill proficiencies gained. A skill gained twice has expertise.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub skills: Vec<Skill>,
    /// The traits gained. Each replaces an earlier trait with the same id.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub traits: Vec<Trait>,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub powers: Vec<PowerId>,
    /// The number of attacks in the Attack action from this level on.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub attacks: Option<u8>,
    /// The spell slots from this level on, listed from 1st-level slots up.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub slots: Option<Vec<u8>>,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub gear: Vec<ItemId>,
    /// The gear that the hero gives up.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub drops: Vec<ItemId>,
}

/// A class, with its one subclass.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClassDef {
    pub id: ClassId,
    pub name: String,
    #[serde(default)]
    pub subclass: String,
    pub hit_die: u8,
    #[serde(default)]
    pub saves: Vec<Ability>,
    #[serde(default)]
    pub training: Training,
    #[serde(default)]
    pub casting: Option<Ability>,
    /// A description of what the class is good at, for a player who is choosing one.
    #[serde(default)]
    pub text: String,
    #[serde(default)]
    pub choices: Choices,
    /// The gains at each level. The highest entry is the class's top level.
    pub levels: Vec<Advance>,
}

/// An ancestry.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AncestryDef {
    pub id: AncestryId,
    pub name: String,
    pub size: Size,
    /// The walking speed. Defaults to 30 ft.
    pub speed: Option<Feet>,
    pub fly: Feet,
    pub darkvision: Feet,
    /// The extra hit points gained at each level.
    pub toughness: u8,
    /// The ids of the weapons that the ancestry grants proficiency in.
    pub weapons: Vec<Tag>,
    pub gains: Advance,
    /// The languages that the ancestry speaks, its native one first.
    pub languages: Vec<Tag>,
    /// The number of further languages that a hero picks.
    pub more_languages: u8,
}

/// An act that the game can detect, by which a hero plays a [`Characteristic`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub enum Deed {
    /// The hero heals or stabilises an ally at 0 hit points.
    Rescues,
    /// The hero defeats a larger foe.
    FellsGiant,
    /// The hero defeats two foes at once.
    FellsTwo,
    /// The hero defeats an undead creature.
    LaysToRest,
    /// The hero lands a critical hit.
    StrikesTrue,
    /// The hero takes damage and stays up, with a quarter of its hit points or fewer.
    Endures,
    /// The hero finds a trap or a secret door.
    Discovers,
    /// The hero jumps.
    Leaps,
}

impl Deed {
    /// All eight deeds.
    pub const ALL: [Deed; 8] = {
        [
            Self::Rescues,
            Self::FellsGiant,
            Self::FellsTwo,
            Self::LaysToRest,
            Self::StrikesTrue,
            Self::Endures,
            Self::Discovers,
            Self::Leaps,
        ]
    };

    /// Returns the text that tells a player what the deed requires.
    pub fn text(self) -> &'static str {
        match self {
            Deed::Rescues => "Save a dying friend",
            Deed::FellsGiant => "Fell a bigger foe",
            Deed::FellsTwo => "Fell two foes at a stroke",
            Deed::LaysToRest => "Fell one of the undead",
            Deed::StrikesTrue => "Land a critical hit",
            Deed::Endures => "Stay up with a quarter of your hit points or fewer",
            Deed::Discovers => "Find a trap or a secret door",
            Deed::Leaps => "Jump",
        }
    }
}

/// A personality trait, ideal, bond or flaw, and the [`Deed`] that plays it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Characteristic {
    pub text: String,
    pub deed: Deed,
}

impl std::fmt::Display for Characteristic {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}: \"{}\"", self.deed.text(), self.text)
    }
}

/// A hero who can be played at any level of a class.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct HeroDef {
    pub id: CreatureId,
    pub name: String,
    pub emblem: Option<Tag>,
    pub ancestry: AncestryId,
    pub class: ClassId,
    /// The ability scores before the ancestry's increases.
    pub abilities: Abilities,
    pub characteristics: Vec<Characteristic>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub alignment: Option<Alignment>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub background: Option<Past>,
    /// The languages that the hero has picked, beyond the ancestry's.
    pub languages: Vec<Tag>,
    /// The hero's own choices at each level: skills, spells, gear and ability increases.
    pub levels: Vec<Advance>,
}

impl ClassDef {
    /// Returns the class's highest level.
    pub fn top_level(&self) -> u8 {
        self.levels.iter().map(|it| it.level).max().unwrap_or(0).max(1)
    }
}

impl CreatureDef {
    /// Sets the creature's background, and adds the skills, feature and gear of a listed one.
    pub(super) fn take_up(&mut self, past: &Past, content: &Content) -> Result<(), Fault> {
        if let Some(id) = &past.id {
            let listed = content.find_background(id)?;
            let skills = listed.skills.iter().copied().filter(|it| !self.skills.contains(it)).collect();
            let (traits, gear) = (listed.feature.iter().cloned().collect(), listed.gear.clone());
            self.advance(&Advance { skills, traits, gear, ..Default::default() });
        }
        self.background = Some(past.clone());
        Ok(())
    }

    fn advance(&mut self, advance: &Advance) {
        for &ability in &advance.abilities {
            let score = self.abilities.score_mut(ability);
            *score += u8::from(*score < HIGHEST_SCORE);
        }
        for new in &advance.traits {
            match self.traits.iter_mut().find(|old| old.id() == new.id()) {
                Some(old) => old.clone_from(new),
                None => self.traits.push(new.clone()),
            }
        }
        self.skills.extend(&advance.skills);
        self.powers.retain(|id| !advance.powers.contains(id));
        self.powers.extend(advance.powers.iter().cloned());
        self.multiattack = advance.attacks.unwrap_or(self.multiattack);
        advance.slots.iter().for_each(|slots| self.slots.clone_from(slots));
        // New gear goes at the index of the gear that it replaces, so that a new sword precedes the old
        // javelins.
        let place = self.gear.iter().position(|id| advance.drops.contains(id)).unwrap_or(self.gear.len());
        self.gear.retain(|id| !advance.drops.contains(id));
        self.gear.splice(place..place, advance.gear.iter().cloned());
    }
}

impl HeroDef {
    /// Returns the hero's stat block at the level that it has unless another is asked for.
    pub fn at_usual_level(&self, content: &Content) -> Result<CreatureDef, Fault> {
        self.at_level(DEFAULT_HERO_LEVEL.min(content.find_class(&self.class)?.top_level()), content)
    }

    /// Returns the hero's stat block at a level. Hit points are the hit die's maximum at 1st level, and its
    /// average at each later one.
    pub fn at_level(&self, level: u8, content: &Content) -> Result<CreatureDef, Fault> {
        let (class, ancestry) = (content.find_class(&self.class)?, content.find_ancestry(&self.ancestry)?);
        if !(1..=class.top_level()).contains(&level) {
            let cause = format!("a {} has a level from 1 to {}", class.id, class.top_level());
            return Err(Fault::at_field("level", cause));
        }
        let subclass =
            if class.subclass.is_empty() { String::new() } else { format!(" ({})", class.subclass) };
        let mut training = class.training.clone();
        training.weapons.extend(ancestry.weapons.iter().cloned());
        let mut def = CreatureDef {
            id: self.id.clone(),
            name: self.name.clone(),
            about: format!("{} {}{subclass}", ancestry.name, class.name.to_lowercase()),
            emblem: self.emblem.clone(),
            size: ancestry.size,
            level,
            class: Some(class.id.clone()),
            hit_die: class.hit_die,
            speed: ancestry.speed.unwrap_or(Feet(30)),
            fly: ancestry.fly,
            darkvision: ancestry.darkvision,
            abilities: self.abilities,
            saves: class.saves.clone(),
            casting: class.casting.unwrap_or(Ability::Int),
            characteristics: self.characteristics.clone(),
            training: Some(training),
            alignment: self.alignment,
            ancestry: Some(ancestry.id.clone()),
            languages: ancestry.languages.iter().chain(&self.languages).cloned().collect(),
            ..Default::default()
        };
        let mut advances: Vec<_> =
            self.levels.iter().chain(&class.levels).filter(|it| it.level <= level).collect();
        advances.sort_by_key(|advance| advance.level);
        def.advance(&ancestry.gains);
        self.background.iter().try_for_each(|past| def.take_up(past, content))?;
        advances.into_iter().for_each(|advance| def.advance(advance));
        def.skills.sort_by_key(|&skill| skill as u8);
        def.powers.sort_by_key(|id| content.powers.get(id).map(|it| it.spell.unwrap_or(u8::MAX)));

        let each = def.abilities.modifier(Ability::Con) + i32::from(ancestry.toughness);
        let die = i32::from(class.hit_die);
        let hp = (die + each).max(1) + i32::from(level - 1) * (die / 2 + 1 + each).max(1);
        def.hp = hp.try_into().unwrap_or(u16::MAX);
        let gear = def.gear.iter().map(|id| content.find_item(id).map(|it| &**it));
        let gear: Vec<_> = gear.collect::<Result<_, _>>()?;
        def.outfit(&gear);
        Ok(def)
    }
}
