//! Stat blocks, for heroes and monsters alike.

use serde::{Deserialize, Serialize};

use super::{
    Abilities, Ability, Alignment, Anatomy, AncestryId, Challenge, Characteristic, ClassId, CreatureId,
    DamageKind, Dice, Harm, Is, ItemId, Past, Portrait, PowerId, Skill, Tag, Training, Trait,
};
use crate::grid::{Feet, Size};

/// Whose creature it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    #[default]
    Party,
    Foes,
}

impl Side {
    /// The side that this one fights.
    pub fn other(self) -> Side {
        match self {
            Side::Party => Side::Foes,
            Side::Foes => Side::Party,
        }
    }
}

/// A creature's type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum CreatureKind {
    Aberration,
    Beast,
    Celestial,
    Construct,
    Dragon,
    Elemental,
    Fey,
    Fiend,
    Giant,
    #[default]
    Humanoid,
    Monstrosity,
    Ooze,
    Plant,
    Undead,
}

/// The weight of the armour worn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Armour {
    #[default]
    Unarmoured,
    Light,
    Medium,
    Heavy,
}

/// Something about a weapon that a rule may care for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Property {
    Light,
    Heavy,
    Finesse,
    /// One who carries a shield loses it for the round.
    TwoHanded,
    /// It shoots once in an action. For a monster it is no part of a Multiattack, as a giant's rock is not.
    Loading,
    /// Its owner has two of it, and so one for each hand.
    Paired,
    /// Disadvantage within 5 ft.
    Unwieldy,
    Magical,
    /// A bite, a claw or a fist.
    Natural,
    /// It is a blast.
    Explosive,
    /// The DM has ruled that it throws nobody.
    Gentle,
    /// It leaves the hand, and still goes by Strength.
    Thrown,
    /// What it shoots cannot be snapped off.
    Bullet,
    /// It is wielded in the left hand.
    LeftHand,
    /// An action that attacks with it makes no other attack.
    Sole,
    Silvered,
    Adamantine,
    /// It is a spell attack, which no effect on weapon attacks touches.
    Spell,
    /// The unarmed strike that any creature can make, though its stat block lists none.
    Unlisted,
}

/// One way to fill a Multiattack.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Routine {
    /// Attacks by their names and powers by their ids, in any order. "bite|claw" is either one.
    pub of: Vec<String>,
    /// The first of them is used before the others, or not at all.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub leads: bool,
    /// It is open only while this is true of the creature.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub when: Option<Is>,
}

/// The properties of one weapon.
pub type Properties = smallvec::SmallVec<[Property; 8]>;

/// A weapon attack, with every modifier included.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AttackDef {
    pub name: String,
    pub to_hit: i8,
    pub damage: Dice,
    pub kind: DamageKind,
    pub reach: Feet,
    /// Normal and long range. An attack with these is a ranged one.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub range: Option<(Feet, Feet)>,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub properties: Properties,
    /// More damage, of other types.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub plus: Vec<(Dice, DamageKind)>,
    /// What else a hit does.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub rider: Option<Harm>,
    /// What else a hit does after a straight run of this length.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub charge: Option<(Feet, Harm)>,
    /// How many of a multiattack's attacks it can be.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub most: Option<u8>,
    /// The part of its numbers that is magic, which an off-hand attack keeps.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub enchantment: i8,
    /// It can be made only on one of whom this is true.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub needs: Option<Is>,
    /// More dice for the hit itself, after the run of its `charge`.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub charge_dice: Option<Dice>,
    /// How many a stat block has to throw or shoot. A hero's come of its gear.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub count: Option<u8>,
    /// Why it cannot be made just now.
    #[serde(skip)]
    pub barred: Option<std::sync::Arc<str>>,
}

impl Default for AttackDef {
    fn default() -> AttackDef {
        AttackDef {
            name: "attack".into(),
            to_hit: 0,
            damage: Dice::flat(1),
            kind: DamageKind::Bludgeoning,
            reach: Feet::SQUARE,
            range: None,
            properties: Properties::new(),
            plus: Vec::new(),
            rider: None,
            charge: None,
            most: None,
            enchantment: 0,
            barred: None,
            needs: None,
            charge_dice: None,
            count: None,
        }
    }
}

impl AttackDef {
    /// The ability behind it.
    pub fn ability(&self, abilities: &Abilities) -> Ability {
        let is_deft = match self.is(Property::Finesse) {
            true => abilities.score(Ability::Dex) >= abilities.score(Ability::Str),
            false => self.range.is_some() && !self.is(Property::Thrown),
        };
        if is_deft { Ability::Dex } else { Ability::Str }
    }

    /// The name of the weapon that it is made with.
    pub fn weapon(&self) -> &str {
        self.name.trim_start_matches("thrown ")
    }

    /// Whether it has a property.
    pub fn is(&self, property: Property) -> bool {
        self.properties.contains(&property)
    }
}

/// A stat block.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CreatureDef {
    pub id: CreatureId,
    pub name: String,
    /// The line under its name, such as "Dwarf fighter".
    #[serde(skip_serializing_if = "super::is_usual")]
    pub about: String,
    /// The picture on its token.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub emblem: Option<Tag>,
    /// A picture of the player's own, in place of the emblem.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub portrait: Option<Portrait>,
    pub size: Size,
    pub kind: CreatureKind,
    /// A hero's level, or a monster's challenge rounded up.
    pub level: u8,
    /// A monster's challenge, where that is a fraction.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub challenge: Option<Challenge>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub class: Option<ClassId>,
    pub hp: u16,
    /// The sides of a hero's hit dice.
    pub hit_die: u8,
    pub ac: u8,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub armour: Armour,
    pub speed: Feet,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub fly: Feet,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub darkvision: Feet,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub blindsight: Feet,
    pub abilities: Abilities,
    /// The saves that it is proficient in.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub saves: Vec<Ability>,
    /// The skills that it is proficient in. One listed twice has expertise.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub skills: Vec<Skill>,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub attacks: Vec<AttackDef>,
    /// How many attacks its Attack action holds.
    pub multiattack: u8,
    /// The ways to fill that action. With none, any attacks will do, each as often as its `most` allows.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub routines: Vec<Routine>,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub traits: Vec<Trait>,
    /// The ability behind its spells and the DCs of its features.
    pub casting: Ability,
    /// Its spell slots, from 1st level up.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub slots: Vec<u8>,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub powers: Vec<PowerId>,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub gear: Vec<ItemId>,
    /// How many legendary actions it has in a round.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub legendary: u8,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub characteristics: Vec<Characteristic>,
    /// With this, its attacks and its armour class are worked out from its gear.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub training: Option<Training>,
    /// The armour and the shield that it has on.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub worn: Vec<ItemId>,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub body: Anatomy,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub alignment: Option<Alignment>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ancestry: Option<AncestryId>,
    /// Its own first. With none, Common.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub languages: Vec<Tag>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub background: Option<Past>,
}

impl Default for CreatureDef {
    fn default() -> CreatureDef {
        CreatureDef {
            id: CreatureId::default(),
            name: String::new(),
            about: String::new(),
            emblem: None,
            portrait: None,
            size: Size::Medium,
            kind: CreatureKind::Humanoid,
            level: 1,
            hp: 50,
            hit_die: 8,
            ac: 10,
            armour: Armour::Unarmoured,
            speed: Feet(30),
            fly: Feet::ZERO,
            darkvision: Feet::ZERO,
            blindsight: Feet::ZERO,
            abilities: Abilities::default(),
            saves: Vec::new(),
            skills: Vec::new(),
            attacks: Vec::new(),
            multiattack: 1,
            routines: Vec::new(),
            traits: Vec::new(),
            casting: Ability::Int,
            slots: Vec::new(),
            powers: Vec::new(),
            gear: Vec::new(),
            challenge: None,
            class: None,
            legendary: 0,
            characteristics: Vec::new(),
            training: None,
            worn: Vec::new(),
            body: Anatomy::default(),
            alignment: None,
            ancestry: None,
            languages: Vec::new(),
            background: None,
        }
    }
}

impl CreatureDef {
    /// What its token shows.
    pub fn face(&self) -> Face {
        Face { emblem: self.emblem.clone(), portrait: self.portrait.clone() }
    }

    /// Its unarmed strike.
    pub fn unarmed_strike(&self) -> AttackDef {
        let strength = self.abilities.modifier(Ability::Str);
        AttackDef {
            name: "unarmed strike".into(),
            to_hit: (self.proficiency() + strength) as i8,
            damage: Dice::flat(1 + strength),
            properties: vec![Property::Natural, Property::Paired].into(),
            ..Default::default()
        }
    }

    /// Its challenge.
    pub fn challenge(&self) -> Challenge {
        self.challenge.unwrap_or(Challenge::whole(self.level))
    }

    /// Its proficiency bonus.
    pub fn proficiency(&self) -> i32 {
        2 + (i32::from(self.level.max(1)) - 1) / 4
    }

    /// What training adds to a skill.
    pub fn training(&self, skill: Skill) -> i32 {
        self.proficiency() * self.skills.iter().filter(|&&known| known == skill).take(2).count() as i32
    }

    /// Its whole modifier with a skill.
    pub fn skill(&self, skill: Skill) -> i32 {
        self.abilities.modifier(skill.ability()) + self.training(skill)
    }

    /// Its spell attack bonus; its save DC is 8 more.
    pub fn spell_bonus(&self) -> i32 {
        self.proficiency() + self.abilities.modifier(self.casting)
    }
}

/// What a token shows: a portrait, or else an emblem, or else its side's.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Face {
    pub emblem: Option<Tag>,
    pub portrait: Option<Portrait>,
}
