//! Amounts: numbers, dice and sums of them, such as `"1d6 + level / 2"`.

use std::borrow::Cow;
use std::fmt;

use schemars::{JsonSchema, SchemaGenerator, json_schema};
use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::content::Tag;

super::words! {
    /// A number that the game knows.
    #[derive(Copy)]
    #[serde(rename_all = "snake_case")]
    pub enum Quantity {
        /// A monster's is its challenge rating, rounded up.
        Level = "{its} level",
        Proficiency = "{its} proficiency bonus",
        Str = "{its} Strength modifier",
        Dex = "{its} Dexterity modifier",
        Con = "{its} Constitution modifier",
        Int = "{its} Intelligence modifier",
        Wis = "{its} Wisdom modifier",
        Cha = "{its} Charisma modifier",
        StrScore = "{its} Strength score",
        Casting = "{its} spellcasting modifier",
        SpellDc = "{its} spell save DC",
        /// From 0 for Tiny to 5 for Gargantuan.
        Size = "{its} size",
        Hp = "{its} hit points" [Now],
        MaxHp = "{its} hit point maximum" [Now],
        TemporaryHp = "{its} temporary hit points" [Now],
        Ac = "{its} armour class" [Now],
        Speed = "{its} speed" [Now],
        /// In feet, since its movement was last refilled.
        Moved = "{its} movement spent" [Now],
        /// In feet, from the ground that the map is drawn on. Ledges and flight both count.
        Height = "{its} height" [Now],
        /// In feet. It is negative from below.
        HeightAbove = "{its} height above the target" [Target],
        /// In pounds.
        Load = "{its} load" [Now],
        Exhaustion = "{its} exhaustion" [Now],
        HitDice = "{its} unspent hit dice" [Now],

        /// For a creature that has `HeadCount`, and otherwise 1.
        Heads = "{its} heads" [Now],
        FailedSaves = "{its} failed death saves" [Now],
        PassedSaves = "{its} passed death saves" [Now],
        AttacksMade = "{its} attacks so far this turn" [Now],
        Initiative = "{its} initiative" [Now],
        /// Those within 5 ft that are able to act.
        AlliesBeside = "{its} allies beside it" [Now],
        /// Those within 5 ft that are able to act.
        EnemiesBeside = "{its} enemies beside it" [Now],
        /// From 1, and 0 outside a fight.
        Round = "the round" [Now],
        /// In feet, from the attacker, or else the clause's own creature, to the target.
        Distance = "the distance" [Target],
        /// What cover adds to the target's armour class: 0, 2 or 5.
        Cover = "the target's cover" [Attack],
        /// The ability modifier that a weapon attack is made with.
        WeaponModifier = "the weapon's ability modifier" [Attack],
        /// For the clauses of a condition: the slot levels above its spell's own, or the points that `Stack` has given.
        Steps = "the condition's steps" [Now],
        /// In feet. A touch is 5.
        Range = "its range" [Power],
        /// The creatures or missiles that it is aimed at, with the slot counted. An area or the user alone is 0.
        Targets = "its targets" [Power],
        Damage = "the damage" [Damage],
        /// The d20 alone.
        Roll = "the die" [RollResult],
        Total = "the roll's total" [RollResult],
        /// The DC or armour class.
        Needed = "the number needed" [RollResult],
        /// The level of the slot that an offer has spent, or that a spell is cast at. A cantrip's is 0.
        Slot = "the slot's level" [Power, Acts],
        /// By creatures other than the user.
        Healed = "the hit points regained" [Healed],
        /// The length of the step or the fall.
        Feet = "the feet" [Feet],
    }
}

/// The creature whose number an amount names, as in `target.hp`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Me,
    /// The creature that a word such as `To` or `Target` has turned to.
    It,
    Attacker,
    Target,
    Subject,
    Source,
}

/// An operation on two amounts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    /// Rounds down.
    Divide,
    Min,
    Max,
}

/// A parsed amount.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expression {
    Number(i32),
    /// A count of dice, and their sides.
    Dice(Box<Expression>, u32),
    Quantity(Owner, Quantity),
    /// A setting or a counter.
    Name(Owner, Tag),
    Operation(Operator, Box<(Expression, Expression)>),
}

/// A number or dice, worked out when its clause applies. It keeps the text that was typed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Amount {
    pub(super) text: String,
    pub expression: Expression,
}

impl From<i32> for Amount {
    fn from(number: i32) -> Amount {
        Amount { text: number.to_string(), expression: Expression::Number(number) }
    }
}

impl Default for Amount {
    fn default() -> Amount {
        0.into()
    }
}

impl Serialize for Amount {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.text.parse() {
            Ok(number) => serializer.serialize_i32(number),
            Err(_) => serializer.serialize_str(&self.text),
        }
    }
}

struct AmountVisitor;

impl Visitor<'_> for AmountVisitor {
    type Value = Amount;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a whole number, or an amount in quotes such as \"1d6 + level\"")
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Amount, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Amount, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_f64<E: de::Error>(self, _: f64) -> Result<Amount, E> {
        Err(E::custom("an amount is a whole number, or else goes in double quotes, as in \"1d6\""))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Amount, E> {
        text.parse().map_err(E::custom)
    }
}

impl<'de> Deserialize<'de> for Amount {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Amount, D::Error> {
        reader.deserialize_any(AmountVisitor)
    }
}

impl JsonSchema for Amount {
    fn schema_name() -> Cow<'static, str> {
        "Amount".into()
    }

    fn inline_schema() -> bool {
        true
    }

    fn json_schema(_: &mut SchemaGenerator) -> schemars::Schema {
        json_schema!({"type": "string", "format": "Amount"})
    }
}
