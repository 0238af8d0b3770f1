//! Stat blocks, for heroes and monsters alike.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Abilities, Ability, Alignment, Anatomy, AncestryId, Challenge, Characteristic, ClassId, Content,
    CreatureId, DamageKind, Dice, Harm, Is, ItemId, Past, Portrait, PowerId, Skill, Tag, Training, Trait,
};
use crate::grid::{Feet, Size};

/// The side that a creature fights on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub enum Side {
    #[default]
    Party,
    Foes,
}

impl Side {
    /// Returns the opposing side.
    pub fn other(self) -> Side {
        match self {
            Side::Party => Side::Foes,
            Side::Foes => Side::Party,
        }
    }
}

/// A creature's type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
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

/// The category of armour that a creature wears.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub enum Armour {
    #[default]
    Unarmoured,
    Light,
    Medium,
    Heavy,
}

/// A weapon property that a rule may depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Property {
    Light,
    Heavy,
    Finesse,
    /// The weapon needs both hands, so a wielder with a shield loses the shield's benefit for the round.
    TwoHanded,
    /// The weapon fires once per action. A monster cannot use it in a Multiattack, as with a giant's rock.
    Loading,
    /// The wielder has two of the weapon, one for each hand.
    Paired,
    /// The weapon attacks with disadvantage within 5 ft.
    Unwieldy,
    Magical,
    /// A natural weapon, such as a bite, a claw or a fist.
    Natural,
    /// The attack counts as a blast for the `knockback` rule.
    Explosive,
    /// The DM has ruled that the attack never causes knockback.
    Gentle,
    /// The weapon is thrown, and still uses Strength.
    Thrown,
    /// The weapon shoots bullets, which cannot be snapped off as a lodged arrow can.
    Bullet,
    /// The missile is too heavy for wind to stop.
    Boulder,
    /// The wielder is not proficient with the weapon.
    Untrained,
    /// The weapon is wielded in the left hand.
    LeftHand,
    /// An action that attacks with the weapon makes no other attack.
    Sole,
    Silvered,
    Adamantine,
    /// The attack is a spell attack, so effects on weapon attacks do not apply.
    Spell,
    /// The unarmed strike that any creature can make, though its stat block lists none.
    Unlisted,
}

/// A combination of attacks and powers that makes up a Multiattack.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Routine {
    /// The attacks by name and powers by id, usable in any order. "bite|claw" means either one.
    pub of: Vec<String>,
    /// Whether the first entry must be used before the others, or not at all.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub leads: bool,
    /// The predicate that the creature must meet to use the routine.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub when: Option<Is>,
}

/// The properties of one weapon.
pub type Properties = smallvec::SmallVec<[Property; 8]>;

/// A weapon attack, with every modifier included.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct AttackDef {
    pub name: String,
    pub to_hit: i8,
    pub damage: Dice,
    pub kind: DamageKind,
    pub reach: Feet,
    /// The normal and long range. An attack that has them is a ranged attack.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub range: Option<(Feet, Feet)>,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub properties: Properties,
    /// The extra damage of other types that a hit deals.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub plus: Vec<(Dice, DamageKind)>,
    /// The further effect of a hit.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub rider: Option<Harm>,
    /// The length of a straight charge, and the further effect of a hit after one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub charge: Option<(Feet, Harm)>,
    /// The most times that a Multiattack can use this attack.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub most: Option<u8>,
    /// The magical part of the attack and damage bonuses, which an off-hand attack keeps.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub enchantment: i8,
    /// The predicate that a target must meet for the attack to be made.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub needs: Option<Is>,
    /// The extra damage dice of a hit after the run that `charge` requires.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub charge_dice: Option<Dice>,
    /// The number that a stat block has to throw or shoot. A hero's number comes from its gear.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub count: Option<u8>,
    /// The ability that the attack is made with, if not the usual one.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub with: Option<Ability>,
    /// The reason that the attack cannot be made at present, if any.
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
            with: None,
        }
    }
}

impl AttackDef {
    /// Returns the ability that the attack uses.
    pub fn ability(&self, abilities: &Abilities) -> Ability {
        let is_deft = match self.is(Property::Finesse) {
            true => abilities.score(Ability::Dex) >= abilities.score(Ability::Str),
            false => self.range.is_some() && !self.is(Property::Thrown),
        };
        self.with.unwrap_or(if is_deft { Ability::Dex } else { Ability::Str })
    }

    /// Returns the name of the weapon that the attack is made with.
    pub fn weapon(&self) -> &str {
        self.name.strip_prefix("thrown ").unwrap_or(&self.name)
    }

    /// Whether the attack has a weapon property.
    pub fn is(&self, property: Property) -> bool {
        self.properties.contains(&property)
    }
}

/// A stat block.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct CreatureDef {
    pub id: CreatureId,
    pub name: String,
    /// The line under the creature's name, such as "Dwarf fighter".
    #[serde(skip_serializing_if = "super::is_usual")]
    pub about: String,
    /// The built-in picture on the creature's token.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub emblem: Option<Tag>,
    /// A picture of the player's own, in place of the emblem.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(skip)]
    pub portrait: Option<Portrait>,
    pub size: Size,
    pub kind: CreatureKind,
    /// A hero's level, or a monster's challenge rating rounded up.
    pub level: u8,
    /// A monster's challenge rating, if it is a fraction.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub challenge: Option<Challenge>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub class: Option<ClassId>,
    /// A multiclass hero's level in each class.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub classes: Vec<(ClassId, u8)>,
    pub hp: u16,
    /// The number of sides on a hero's hit dice.
    pub hit_die: u8,
    pub ac: u8,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub armour: Armour,
    /// Whether a monster's armour class includes a shield, which a house rule can destroy.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub shield: bool,
    pub speed: Feet,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub fly: Feet,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub darkvision: Feet,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub blindsight: Feet,
    pub abilities: Abilities,
    /// The saving throws that the creature is proficient in.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub saves: Vec<Ability>,
    /// The skills that the creature is proficient in. A skill listed twice has expertise.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub skills: Vec<Skill>,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub attacks: Vec<AttackDef>,
    /// The number of attacks in the creature's Attack action.
    pub multiattack: u8,
    /// The combinations that a Multiattack allows. If empty, any attacks will do, each up to its `most`.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub routines: Vec<Routine>,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub traits: Vec<Trait>,
    /// The spellcasting ability, which also sets the DCs of the creature's features.
    pub casting: Ability,
    /// The number of spell slots of each level, from 1st up.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub slots: Vec<u8>,
    /// The number and the level of those of the slots that a short rest restores.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub pact_slots: Option<(u8, u8)>,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub powers: Vec<PowerId>,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub gear: Vec<ItemId>,
    /// The number of legendary actions per round.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub legendary: u8,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub characteristics: Vec<Characteristic>,
    /// The weapon and armour proficiencies. If set, attacks and armour class are derived from the gear.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub training: Option<Training>,
    /// The armour and shield that the creature wears.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub worn: Vec<ItemId>,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub body: Anatomy,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub alignment: Option<Alignment>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ancestry: Option<AncestryId>,
    /// The languages that the creature speaks, its native one first. Empty means Common.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub languages: Vec<Tag>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub background: Option<Past>,
    /// Whether the creature is a variant, or only made by a spell or an item, so that no search by type finds it.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub unlisted: bool,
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
            shield: false,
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
            pact_slots: None,
            powers: Vec::new(),
            gear: Vec::new(),
            challenge: None,
            class: None,
            classes: Vec::new(),
            legendary: 0,
            characteristics: Vec::new(),
            training: None,
            worn: Vec::new(),
            body: Anatomy::default(),
            alignment: None,
            ancestry: None,
            languages: Vec::new(),
            background: None,
            unlisted: false,
        }
    }
}

impl CreatureDef {
    /// Returns what a hero is and its level, such as "Human fighter, level 3".
    pub fn about_and_level(&self) -> String {
        match self.about.trim() {
            "" => format!("Level {}", self.level),
            about => format!("{about}, level {}", self.level),
        }
    }
    /// Returns the pictures that the creature's token can show.
    pub fn face(&self) -> Face {
        Face { emblem: self.emblem.clone(), portrait: self.portrait.clone() }
    }

    /// Returns the creature's unarmed strike.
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

    /// Returns the creature's challenge rating.
    pub fn challenge(&self) -> Challenge {
        self.challenge.unwrap_or(Challenge::whole(self.level))
    }

    /// Returns the creature's level in a class, if there is such a class. A creature with no levels in it counts its whole level.
    pub fn level_in(&self, class: &str, content: &Content) -> Option<u8> {
        let own = self.classes.iter().find(|it| it.0.as_ref() == class).map(|it| it.1);
        own.or_else(|| content.classes.keys().any(|it| it.as_ref() == class).then_some(self.level))
    }

    /// Returns the sides of the hit die that the creature spends after `spent` others. A multiclass hero's biggest go first.
    pub fn next_hit_die(&self, spent: u8, content: &Content) -> u8 {
        let of_class = |(id, level): &(ClassId, u8)| {
            std::iter::repeat_n(content.classes.get(id).map_or(8, |it| it.hit_die), (*level).into())
        };
        let mut dice: Vec<u8> = self.classes.iter().flat_map(of_class).collect();
        dice.sort_unstable();
        dice.into_iter().rev().nth(spent.into()).unwrap_or(self.hit_die)
    }

    /// Returns the creature's proficiency bonus.
    pub fn proficiency(&self) -> i32 {
        2 + (i32::from(self.level.max(1)) - 1) / 4
    }

    /// Returns the bonus that proficiency or expertise adds to a skill.
    pub fn training(&self, skill: Skill) -> i32 {
        self.proficiency() * self.skills.iter().filter(|&&known| known == skill).take(2).count() as i32
    }

    /// Returns the creature's total modifier for a skill.
    pub fn skill(&self, skill: Skill) -> i32 {
        self.abilities.modifier(skill.ability()) + self.training(skill)
    }

    /// Returns the creature's spell attack bonus. Its spell save DC is 8 higher.
    pub fn spell_bonus(&self) -> i32 {
        self.proficiency() + self.abilities.modifier(self.casting)
    }
}

/// The picture on a token: a portrait, or else an emblem, or else the default for its side.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Face {
    pub emblem: Option<Tag>,
    pub portrait: Option<Portrait>,
}
