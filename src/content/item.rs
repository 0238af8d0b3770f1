//! Items, and the attacks and armour class that a hero gets from them.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::language::Clause;
use super::{
    Ability, Armour, AttackDef, ClassId, CreatureDef, DamageKind, Dice, Effect, Harm, ItemId, PowerId,
    Property, Tag,
};
use crate::content::{Content, is_usual};
use crate::grid::Feet;

/// A kind of item.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ItemDef {
    pub id: ItemId,
    pub name: String,
    pub text: String,
    pub pounds: u16,
    /// The power that using the item triggers. Using it consumes the item, unless the power has its own
    /// `uses`.
    pub power: Option<PowerId>,
    /// The effects that the item has on its bearer.
    pub effects: Vec<Effect>,
    /// What the item does for its bearer, in the rule language.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub clauses: Vec<Arc<Clause>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weapon: Option<WeaponDef>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub armour: Option<ArmourDef>,
    /// The armour class bonus, if the item is a shield.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shield: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub piece: Option<PieceDef>,
    pub price: Gold,
    /// Whether the item is coin or as good as coin, and so sells at its full price.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub valuable: bool,
    /// The rarity, if the item is magical.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rarity: Option<Rarity>,
    /// The name shown until the item is identified.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub looks: String,
    /// The number of uses, if the item has more than one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub charges: Option<u8>,
    /// The powers that the item casts, each with its level and its cost in charges. A level of 0 is the power's own.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub casts: Vec<(PowerId, u8, u8)>,
    /// Those of its `casts` that one more charge raises by a level, each with the highest level.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub upcasts: Vec<(PowerId, u8)>,
    /// The save DC of what it casts, if not its bearer's own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dc: Option<u8>,
    /// The charges that each long rest restores. Without this, the last charge uses the item up.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub regains: Option<Dice>,
    /// Whether spending the last charge destroys the item on a 1 on a d20.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub crumbles: bool,
    /// Whether a bearer that has attuned to the item cannot put it away or part with it, until `Uncurse`.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub cursed: bool,
    /// The weapons that the item makes its bearer proficient in, by id. On armour, its own id lets anyone wear it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub trains: Vec<Tag>,
    /// The only classes that can attune to the item.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub classes: Vec<ClassId>,
    /// Who can attune to the item. If set, its effects and power work only for an attuned bearer.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub attunement: Option<Attunement>,
    /// The number of arrows, bolts or bullets that the item holds.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub ammunition: u8,
    /// The icon on the item's card.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub icon: Option<Tag>,
}

impl ItemDef {
    /// Whether the item has "potion" in its name.
    pub fn is_potion(&self) -> bool {
        self.name.as_bytes().windows(6).any(|it| it.eq_ignore_ascii_case(b"potion"))
    }
}

impl Content {
    /// Returns the item whose charges an amount such as `staff_of_power_charges` names.
    pub fn charged_item(&self, amount: &Tag) -> Option<&ItemId> {
        Some(
            &self
                .items
                .by_name(amount.as_ref().strip_suffix("-charges")?)
                .filter(|it| it.charges.is_some())?
                .id,
        )
    }
}

/// Who can attune to an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Attunement {
    Anyone,
    Spellcaster,
}

/// An amount of gold pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Gold(pub u32);

impl Gold {
    /// Returns a fraction of the amount, rounded down.
    pub fn share(self, (parts, whole): (u8, u8)) -> Gold {
        Gold((u64::from(self.0) * u64::from(parts) / u64::from(whole.max(1))).try_into().unwrap_or(u32::MAX))
    }
}

impl std::fmt::Display for Gold {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} gp", self.0)
    }
}

/// How rare a magic item is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub enum Rarity {
    Common,
    Uncommon,
    Rare,
    VeryRare,
    Legendary,
    Artifact,
}

impl Rarity {
    /// Returns the rarity's display name.
    pub fn name(self) -> &'static str {
        ["Common", "Uncommon", "Rare", "Very rare", "Legendary", "Artifact"][self as usize]
    }
}

/// The slot that a piece of armour is worn in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Piece {
    Head,
    Torso,
    Arms,
    Legs,
    Undersuit,
}

/// A piece of armour, which only a house rule has a use for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PieceDef {
    pub on: Piece,
    pub weight: Armour,
    /// The piece's armour class bonus, in half points.
    pub halves: u8,
}

/// A weapon, before its wielder's modifiers.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct WeaponDef {
    pub damage: Dice,
    pub kind: DamageKind,
    pub martial: bool,
    /// Whether the weapon has no metal to rust.
    #[serde(skip_serializing_if = "is_usual")]
    pub wooden: bool,
    pub properties: Vec<Property>,
    /// Whether the weapon has a reach of 10 ft.
    pub reach: bool,
    /// The damage of a versatile weapon in two hands.
    pub versatile: Option<Dice>,
    /// The normal and long range, if this is a ranged weapon.
    pub range: Option<(Feet, Feet)>,
    /// The normal and long range, if this is a melee weapon that can be thrown.
    pub thrown: Option<(Feet, Feet)>,
    pub enchantment: i8,
    pub plus: Vec<(Dice, DamageKind)>,
    pub rider: Option<Harm>,
    /// The ordinary weapon whose proficiency also covers this one.
    pub like: Option<Tag>,
}

/// A suit of armour.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ArmourDef {
    pub weight: Armour,
    /// The base armour class. Dexterity adds in full in light armour, up to +2 in medium, and not in heavy.
    pub ac: u8,
    /// The Strength requirement. A wearer with less loses 10 ft of speed.
    pub strength: u8,
    /// Whether the armour imposes disadvantage on Stealth checks.
    pub noisy: bool,
}

/// A hero's weapon and armour proficiencies.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Training {
    /// The weapon proficiencies: `simple`, `martial` and the ids of single weapons.
    pub weapons: Vec<Tag>,
    /// The heaviest category of armour that the hero is proficient in.
    pub armour: Armour,
    pub shields: bool,
}

impl Armour {
    /// Returns how much of a Dexterity modifier counts towards armour class in this armour.
    pub fn dexterity_bonus(self, dexterity: i32) -> i32 {
        match self {
            Armour::Unarmoured | Armour::Light => dexterity,
            Armour::Medium => dexterity.min(2),
            Armour::Heavy => 0,
        }
    }
}

impl ArmourDef {
    /// Returns the armour class of a wearer with this Dexterity modifier.
    pub fn class(&self, dexterity: i32) -> i32 {
        i32::from(self.ac) + self.weight.dexterity_bonus(dexterity)
    }
}

impl CreatureDef {
    /// Rebuilds the creature's attacks from the weapons in `gear`, and puts on the best armour and shield
    /// that it is proficient in. A stat block without `training` is left as written.
    pub fn outfit(&mut self, gear: &[&ItemDef]) {
        let Some(mut training) = self.training.clone() else { return };
        training.weapons.extend(gear.iter().flat_map(|it| &it.trains).cloned());
        let dexterity = self.abilities.modifier(Ability::Dex);
        let suits = gear.iter().filter_map(|item| Some((item, item.armour.as_ref()?)));
        let suit = suits
            .filter(|it| {
                it.1.weight <= training.armour || it.0.trains.iter().any(|id| id.as_ref() == it.0.id.as_ref())
            })
            .max_by_key(|it| it.1.class(dexterity));
        let shield =
            gear.iter().filter(|item| training.shields && item.shield.is_some()).max_by_key(|it| it.shield);
        let class = suit.map_or(10 + dexterity, |it| it.1.class(dexterity));
        self.ac = (class + i32::from(shield.and_then(|it| it.shield).unwrap_or(0))).clamp(0, 255) as u8;
        self.armour = suit.map(|it| it.1.weight).unwrap_or_default();
        self.worn = suit.map(|it| it.0).into_iter().chain(shield).map(|item| item.id.clone()).collect();

        let weapons = || gear.iter().filter_map(|item| Some((*item, item.weapon.as_ref()?)));
        let has_better = weapons().any(|(_, it)| it.range.is_none() && it.thrown.is_none());
        self.attacks.clear();
        for (place, (item, weapon)) in weapons().enumerate() {
            if weapons().take(place).any(|earlier| earlier.0.id == item.id) {
                continue;
            }
            let mut attack = self.wielding(item, weapon, &training, shield.is_some());
            if weapons().filter(|it| it.0.id == item.id).count() > 1 {
                attack.properties.push(Property::Paired);
            }
            // Beside a sword, a javelin is only worth listing as a thrown attack.
            let is_held =
                weapon.thrown.is_none() || !has_better || (attack.is(Property::Light) && shield.is_none());
            let thrown = weapon.thrown.map(|range| AttackDef {
                name: if is_held { format!("thrown {}", attack.name) } else { attack.name.clone() },
                properties: attack.properties.iter().copied().chain([Property::Thrown]).collect(),
                range: Some(range),
                damage: weapon.damage.clone().plus(attack.damage.bonus() - weapon.damage.bonus()),
                ..attack.clone()
            });
            self.attacks.extend(is_held.then_some(attack).into_iter().chain(thrown));
        }
        self.attacks.push(self.unarmed_strike());
    }

    fn wielding(
        &self,
        item: &ItemDef,
        weapon: &WeaponDef,
        training: &Training,
        has_shield: bool,
    ) -> AttackDef {
        let [strength, dexterity] = [Ability::Str, Ability::Dex].map(|it| self.abilities.modifier(it));
        let modifier = match weapon.range {
            _ if weapon.properties.contains(&Property::Finesse) => strength.max(dexterity),
            Some(_) => dexterity,
            None => strength,
        } + i32::from(weapon.enchantment);
        let names = [if weapon.martial { "martial" } else { "simple" }, item.id.as_ref()];
        let is_trained = training
            .weapons
            .iter()
            .any(|it| names.contains(&it.as_ref()) || Some(it) == weapon.like.as_ref());
        // A duellist's one-handed bonus is worth more than the bigger two-handed die.
        let duels = self.traits.iter().flat_map(|it| &it.effects).any(|it| matches!(it, Effect::Duellist(_)));
        let two_handed = weapon.versatile.as_ref().filter(|_| !has_shield && !duels);
        let dice = two_handed.unwrap_or(&weapon.damage).clone();
        let more = [
            (two_handed.is_some(), Property::TwoHanded),
            (weapon.enchantment > 0, Property::Magical),
            (!is_trained, Property::Untrained),
        ];
        AttackDef {
            name: item.name.to_lowercase(),
            to_hit: (modifier + if is_trained { self.proficiency() } else { 0 }).clamp(-99, 99) as i8,
            // A net deals no damage, whatever the thrower's modifier.
            damage: if dice.most() > 0 { dice.plus(modifier) } else { dice },
            kind: weapon.kind,
            reach: Feet::SQUARE * (1 + i32::from(weapon.reach)),
            range: weapon.range,
            properties: weapon
                .properties
                .iter()
                .copied()
                .chain(more.iter().filter(|it| it.0).map(|it| it.1))
                .collect(),
            plus: weapon.plus.clone(),
            rider: weapon.rider.clone(),
            enchantment: weapon.enchantment,
            ..Default::default()
        }
    }
}
