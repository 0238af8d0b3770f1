//! The requirements that decide whether a clause applies.

use super::Amount;
use crate::content::language::Who;
use crate::content::{
    Ability, Armour, ClassId, ConditionId, Cost, CreatureKind, DamageKind, Harm, Is, Light, PowerId,
    Property, Rolls, RuleId, School, SettingId, Tag,
};
use crate::grid::{Feet, Size};

super::words! {
    /// Something that must hold for a clause to apply. It is about the clause's own creature, unless it is
    /// inside a word such as `Target`.
    pub enum Requirement {
        /// A player character, and not a creature that one has summoned.
        Hero = "{it} is a hero",
        Foe = "{it} is a foe",
        Kind(CreatureKind) = "{it} is of the {0} type",
        Class(ClassId) = "{it} is of the {0} class",
        /// One of its traits, items or conditions has the effect `Tag(...)`.
        Tagged(Tag) = "{it} is tagged {0}",
        Legendary = "{it} is legendary",
        SizeAtMost(Size) = "{it} is {0} or smaller",
        Wearing(Armour) = "{it} is in {0} armour",
        Shield = "{it} has a shield",
        /// A weapon that can be dropped, unlike a bite or a claw.
        Armed = "{it} has a made weapon" [Now],
        Has(ConditionId) = "{it} is {0}" [Now],
        /// Half its hit points or fewer, and at least 1.
        Bloodied = "{it} is bloodied" [Now],
        Down = "{it} is at 0 hit points" [Now],
        /// It is alive and not incapacitated.
        Able = "{it} is able to act" [Now],
        Concentrating = "{it} is concentrating" [Now],
        /// `RecoverSlots` of that many levels would give something back.
        CanRecover(Amount) = "{it} has spent a slot that {0} level(s) would restore" [Now],
        Airborne = "{it} is in the air" [Now],
        InLight(Light) = "{it} is in {0} light" [Now],
        Seen = "{it} is seen by an enemy" [Now],
        OwnTurn = "{it} is taking its turn" [Now],
        /// The creature being tested is the clause's own.
        Me = "{it} is the creature itself",
        /// By the harm's `needs` and `anyone`.
        OpenTo(Box<Harm>) = "{it} is open to that harm" [Now],
        /// Any predicate of a content pack, with the clause's own creature as its user.
        Is(Is) = "{0}" [Now],

        Attacker(Box<Requirement>) = "{0}" [Attacker],
        Target(Box<Requirement>) = "{0}" [Target],
        /// Tests the creature that the trigger is about, in a clause that has `of`.
        Subject(Box<Requirement>) = "{0}" [Now],
        AllyWithin(Feet, Box<Requirement>) = "{it} has an ally within {0} ft, where {1}" [Now],
        EnemyWithin(Feet, Box<Requirement>) = "{it} has an enemy within {0} ft, where {1}" [Now],
        Not(Box<Requirement>) = "it is not so that {0}",
        All(Vec<Requirement>) = "{0}",
        Any(Vec<Requirement>) = "either {0}",

        AtLeast(Amount, Amount) = "{0} is at least {1}",
        AtMost(Amount, Amount) = "{0} is at most {1}",
        Equal(Amount, Amount) = "{0} is {1}",
        /// A setting of the type `Switch`.
        Switch(SettingId) = "the setting {0} is on",
        RuleOn(RuleId) = "the rule {0} is on",
        InFight = "there is a fight" [Now],
        InTown = "the party is in a town" [Now],

        /// Such as `Attacks`, `Saves`, `Checks`, `Initiative`, `Save(Dex)` or `Skill(Stealth)`.
        Roll(Rolls) = "the roll is one of the {0}" [Roll],
        DeathSave = "the roll is a death save" [Roll],
        /// A skill check, with a skill that the roller is proficient in.
        Proficient = "the check is with a proficient skill" [Roll],
        /// A saving throw that the roller is proficient in.
        ProficientSave = "the save is a proficient one" [Roll],
        /// A save that would avoid or end it. Only an `offer` before the roll knows this, or a clause after it.
        Against(ConditionId) = "the save is against being {0}" [Roll],
        WithAdvantage = "the roll has advantage" [Roll],
        WithDisadvantage = "the roll has disadvantage" [Roll],
        /// A hit, or a roll that meets its DC.
        Succeeded = "the roll is a success" [RollResult],
        /// A miss, or a roll that is short of its DC.
        Failed = "the roll is a failure" [RollResult],
        Natural(u8) = "the roll is a natural {0}" [RollResult],
        Critical = "the hit is critical" [RollResult, Damage],

        Melee = "the attack is in melee" [Attack, Damage],
        Ranged = "the attack is ranged" [Attack, Damage],
        /// A bite or a fist counts.
        Weapon = "the attack is with a weapon" [Attack, Damage],
        Property(Property) = "the weapon is {0}" [Attack],
        /// A finesse weapon uses the better of Strength and Dexterity.
        UsesAbility(Ability) = "the weapon attack is made with {0}" [Attack],
        /// The name of a weapon, an attack or a spell.
        With(String) = "the attack is with {0}" [Attack],
        Opportunity = "the attack is an opportunity attack" [Attack],
        /// The name of an offer that was ticked before the attack.
        Declared(Tag) = "the attack is declared as {0}" [Attack, Damage],
        /// A door, a web or a conjured wall.
        OnObject = "the attack is on an object" [Attack],
        /// The step ends nearer to one of them than it began.
        Towards(Who) = "the step is towards {0}" [StepTerms],
        OffHand = "the attack is with the off hand" [Attack],
        /// A melee weapon in one hand, and no weapon in the other.
        OneHanded = "the weapon is alone in one hand" [Attack],
        /// A dagger, a javelin or the like, when it is thrown or not.
        MeleeWeapon = "the weapon is a melee weapon" [Attack],
        /// As the attack began, whatever has moved since.
        Adjacent = "the attack is from within 5 ft" [Attack],
        /// The attack, the damage, or what a save is against.
        Magical = "it is magical" [Roll, Damage],
        /// By the test of the `flanking` rule, which need not be on.
        Flanking = "the attacker is flanking the target" [Attack],
        /// A creature has a back only once `Face` or `FaceForward` has turned it.
        Behind = "the attacker is behind the target" [Attack],
        /// The three squares that the target faces, and beyond them.
        InFront = "the attacker is in front of the target" [Attack],

        DamageType(DamageKind) = "some of the damage is {0}" [Damage],
        Saved = "the target has saved against the damage" [Damage],
        InArea = "the damage is from an area" [Damage],

        FromFall = "the damage is from a fall" [Damage],
        /// For a save, what it is against.
        Spell = "it is a spell" [Roll, Damage, Power],
        Power(PowerId) = "it is {0}" [Power],
        School(School) = "it is a spell of {0}" [Power],
        Item = "it is an item" [Power],
        /// An item with "potion" in its name.
        Potion = "it is a potion" [Power],
        Heals = "it is a source of healing" [Power],
        /// Of that type, in any of its options.
        Deals(DamageKind) = "it deals {0} damage" [Power],
        /// It allows a saving throw.
        HasSave = "it is resisted with a save" [Power],
        InLine = "it is a line" [Power],
        OnSelf = "it is used on oneself" [Power],
        Paid(Cost) = "its cost is {0}" [Power],

        LongRest = "the rest is long" [Rest],
        Gaining(ConditionId) = "the condition is {0}" [Condition],
    }
}

impl Requirement {
    /// Whether the requirement asks about advantage or disadvantage.
    pub fn reads_advantage(&self) -> bool {
        match self {
            Requirement::Not(inner) => inner.reads_advantage(),
            Requirement::All(each) | Requirement::Any(each) => each.iter().any(Requirement::reads_advantage),
            other => matches!(other, Requirement::WithAdvantage | Requirement::WithDisadvantage),
        }
    }

    /// Whether the requirement is about what a creature is, and so does not change from turn to turn.
    pub fn is_lasting(&self) -> bool {
        use Requirement::{
            All, Any, Class, Foe, Hero, Kind, Legendary, Not, RuleOn, SizeAtMost, Switch, Tagged,
        };
        match self {
            Not(inner) => inner.is_lasting(),
            All(each) | Any(each) => each.iter().all(Requirement::is_lasting),
            Hero | Foe | Kind(_) | Class(_) | Tagged(_) | Legendary | SizeAtMost(_) | Switch(_)
            | RuleOn(_) => true,
            _ => false,
        }
    }
}
