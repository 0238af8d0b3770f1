//! Classes, ancestries and ready-made heroes, and the stat block that they make at a level.

use serde::{Deserialize, Serialize};

use super::*;
use super::{Alignment, Choices, Past};
use crate::grid::{Feet, Size};

/// The level of a ready-made hero that is given none.
pub const USUAL_LEVEL: u8 = 3;
/// The highest score that advancing can give.
pub(super) const HIGHEST_SCORE: u8 = 20;

/// What a class, an ancestry or one hero gains at a level.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Advance {
    pub level: u8,
    /// One point each.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub abilities: Vec<Ability>,
    /// A skill that is gained twice has expertise.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub skills: Vec<Skill>,
    /// Each replaces an earlier one of its name.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub traits: Vec<Trait>,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub powers: Vec<PowerId>,
    /// How many attacks the Attack action holds from now on.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub attacks: Option<u8>,
    /// The spell slots from now on, from 1st level up.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub slots: Option<Vec<u8>>,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub gear: Vec<ItemId>,
    /// Gear that is left behind.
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
    /// What it is good for, for whoever is choosing one.
    #[serde(default)]
    pub text: String,
    #[serde(default)]
    pub choices: Choices,
    /// It goes as high as the last of these.
    pub levels: Vec<Advance>,
}

/// An ancestry.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AncestryDef {
    pub id: AncestryId,
    pub name: String,
    pub size: Size,
    /// 30 ft if it is left out.
    pub speed: Option<Feet>,
    pub fly: Feet,
    pub darkvision: Feet,
    /// More hit points for each level.
    pub toughness: u8,
    /// The ids of the weapons that it is trained in.
    pub weapons: Vec<Tag>,
    pub gains: Advance,
    /// Its own first.
    pub languages: Vec<Tag>,
    /// How many more a hero picks.
    pub more_languages: u8,
}

/// Something that a hero does which the game can see.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Deed {
    /// Heals or stabilises a friend at 0 hit points.
    Rescues,
    /// Fells a bigger foe.
    FellsGiant,
    /// Fells two foes at a stroke.
    FellsTwo,
    /// Fells one of the undead.
    LaysToRest,
    /// Lands a critical hit.
    StrikesTrue,
    /// Is left standing by a blow, with a quarter of its hit points or fewer.
    Endures,
    /// Finds a trap or a secret door.
    Discovers,
    /// Jumps.
    Leaps,
}

impl Deed {
    /// All eight.
    pub const ALL: [Deed; 8] = {
        use Deed::*;
        [Rescues, FellsGiant, FellsTwo, LaysToRest, StrikesTrue, Endures, Discovers, Leaps]
    };

    /// What it takes.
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

/// A trait, an ideal, a bond or a flaw, and the deed that plays it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
    /// Before the ancestry adds to them.
    pub abilities: Abilities,
    pub characteristics: Vec<Characteristic>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub alignment: Option<Alignment>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub background: Option<Past>,
    /// Those that it has picked, after its ancestry's.
    pub languages: Vec<Tag>,
    /// The hero's own choices: skills, spells, gear and better scores.
    pub levels: Vec<Advance>,
}

impl ClassDef {
    /// Its highest level.
    pub fn top_level(&self) -> u8 {
        self.levels.iter().map(|it| it.level).max().unwrap_or(0).max(1)
    }
}

impl CreatureDef {
    /// Gains what a listed background gives.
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
        // What replaces an item takes its place, so that a new sword comes before the old javelins.
        let place = self.gear.iter().position(|id| advance.drops.contains(id)).unwrap_or(self.gear.len());
        self.gear.retain(|id| !advance.drops.contains(id));
        self.gear.splice(place..place, advance.gear.iter().cloned());
    }
}

impl HeroDef {
    /// Its stat block at a level. Hit points are the hit die's highest face, and then its average.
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
