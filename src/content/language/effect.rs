//! What a clause does.

use super::{Amount, Requirement, Who};
use crate::content::{
    Ability, CheckOrSave, ConditionId, Cost, CounterId, DamageKind, Dice, Duration, Effect, Harm, ItemId,
    Outcome, PowerId, Skill, TableId,
};

super::words! {
    /// The roll that a creature makes in a contest.
    #[derive(Copy)]
    pub enum ContestRoll {
        /// With its first melee weapon.
        WeaponAttack = "a weapon attack roll",
        Skill(Skill) = "{0}",
        Check(Ability) = "a {0} check",
    }
}

super::words! {
    /// One thing that a clause does. It is done to the clause's own creature, unless it is inside `To`.
    pub enum RuleEffect {
        /// A number or dice, which may be negative.
        Bonus(Amount) = "add {0} to the roll" [RollPlan, RollOutcome, Healing],
        Advantage = "the roll has advantage" [RollPlan],
        Disadvantage = "the roll has disadvantage" [RollPlan],
        IgnoreLongRange = "long range gives no disadvantage" [AttackPlan],
        NoAdvantage = "the attack has no advantage" [AttackPlan],
        Fail = "the roll fails" [RollPlan, RollOutcome],
        Succeed = "the roll succeeds" [RollOutcome],
        /// The new roll stands.
        Reroll = "roll again" [RollOutcome],
        CriticalOn(Amount) = "the attack is a critical hit on {0} or more" [RollPlan],
        DieAtLeast(Amount) = "the die counts as {0} or more" [RollPlan],
        /// Up to 5 dice of one kind, or a flat number. Each advantage or disadvantage adds a die, and the best
        /// or the worst are kept. A wider critical range starts that much lower.
        RollWith(Dice, u8, u8) =
            "roll {0} in place of the d20, with {1} or less a natural 1 and {2} or more a natural 20" [RollPlan],
        /// The target rolls the d20, and a high roll is good for it. The odds are the same.
        TargetRolls = "the target rolls to defend, in place of the attack roll" [AttackPlan],
        /// With a DM, only the DM sees it. With none, it is shown only if a person plays the roller.
        Secret = "the roll is secret" [RollPlan],

        ArmourClass(Amount) = "add {0} to the target's armour class" [AttackPlan],
        /// Of the same type as the rest. A critical hit doubles its dice.
        ExtraDamage(Amount) = "add {0} to the damage" [AttackPlan, Hit, DamageAmount, PowerNumbers],
        ExtraDamageOf(Amount, DamageKind) = "add {0} {1} damage" [AttackPlan, Hit, DamageAmount],
        /// A critical hit does not double them.
        ExtraWeaponDice(Amount) = "roll {0} more of the weapon's damage dice" [Hit],
        /// The lowest go first, and never one that shows more than half its sides. The new rolls stand.
        RerollDamage(Amount, Amount) = "reroll up to {0} damage dice that show {1} or less" [AttackPlan, Hit, PowerNumbers],
        /// For the weapon's own damage.
        DamageBecomes(DamageKind) = "the damage is {0}" [AttackPlan],
        HalfDice = "the weapon rolls half its dice" [AttackPlan],
        MakeCritical = "a hit is critical" [AttackPlan, Hit],
        MakeMagical = "the attack counts as magical" [AttackPlan, Hit],
        Miss = "the attack misses" [Hit],
        NoDamage = "there is no damage" [Hit, DamageAmount],
        HalfDamage = "the damage is halved" [DamageAmount],
        /// Such as `"damage - 3"`.
        SetDamage(Amount) = "the damage becomes {0}" [DamageAmount],
        Maximise = "every die counts as its maximum" [AttackPlan, Hit, Healing, PowerNumbers],
        NoCritical = "the hit is not critical" [Hit],
        Negate = "the spell has no effect" [Spell],

        Waste = "it is paid for, and does nothing" [Attempt],
        /// The slot is spent now. The caster finishes the spell with its next turn's action, or loses it.
        Postpone = "the spell takes the next turn's action too" [Casting],
        /// For a weapon attack, or a spell that has one target. Previews show the first target.
        Retarget(Who) = "{0} becomes the target instead" [AttackPlan, Spell],
        DoubleDamage = "the damage is doubled" [AttackPlan, DamageAmount],
        IgnoreResistance = "the damage ignores resistance" [DamageAmount],
        IgnoreImmunity = "the damage ignores resistance and immunity" [DamageAmount],
        /// The text is the reason that a player is shown. At `Attacking`, only a weapon attack is refused.
        Forbid(String) = "it is not allowed: {0}" [AttackPlan, UseTerms, StepTerms, RestTerms, OpportunityTerms],
        Costs(Cost) = "its cost is {0}" [UseTerms, OpportunityTerms],
        /// The player is asked if both costs can be paid.
        MayCost(Cost) = "its cost may be {0} instead" [UseTerms],
        /// Lifts the base game's limit on other spells in a turn that has a bonus action spell.
        AllowWithBonusSpell = "it can share a turn with a bonus action spell" [UseTerms],
        ExtraHealing(Amount) = "add {0} to the healing" [PowerNumbers],
        ExtraDc(Amount) = "add {0} to the save DC" [PowerNumbers],
        ExtraRange(Amount) = "add {0} ft to the range" [PowerNumbers],
        ExtraTargets(Amount) = "add {0} to the targets" [PowerNumbers],
        /// To 24 hours at most.
        DoubleDuration = "it lasts twice as long" [PowerNumbers],
        HalfOnSave = "a target that saves still takes half the damage" [PowerNumbers],
        /// They have to be in the user's sight, and take no damage.
        SpareAllies(Amount) = "the area leaves out up to {0} allies" [PowerNumbers],
        /// The step always costs at least 5 ft.
        ExtraMovementCost(Amount) = "the step costs {0} ft more" [StepTerms],
        Hours(Amount) = "the rest takes {0} hour(s)" [RestTerms],
        Minutes(Amount) = "the rest takes {0} minute(s)" [RestTerms],
        Lasts(Duration) = "the condition lasts {0}" [Condition],
        /// Any effect of a content pack, such as `Resists(Fire)`, `Speed(10)`, or `CasterLevel(1)` for cantrips that never grow.
        Gain(Effect) = "{it} has {0}" [Passive],
        Initiative(Amount) = "{its} initiative is {0}" [Initiative],
        InitiativeWith(Ability) = "initiative uses {0}" [Initiative],
        TiesAsListed = "ties go to the party, and then in the order listed" [Initiative],
        RerollInitiative = "everybody rolls initiative again" [TurnOrder],

        Survive = "{it} lives" [Death],
        /// It is neither dying nor dead. Give it a condition with the effect `Failing` for it to make death saves.
        StayConscious = "{it} stays conscious" [Dropping],
        Damage(Amount, DamageKind) = "{it} takes {0} {1} damage" [Acts],
        Heal(Amount) = "{it} regains {0} hit point(s)" [Acts],
        /// It is neither healing nor damage, and leaves at least 1.
        HitPoints(Amount) = "{it} has {0} hit point(s)" [Acts],
        /// It is not damage, and leaves at least 1.
        Lose(Amount) = "{it} loses {0} hit point(s)" [Acts],
        /// It is not damage, and can leave 0.
        Bleed(Amount) = "{it} bleeds {0} hit point(s)" [Acts],
        TemporaryHitPoints(Amount) = "{it} gains {0} temporary hit points" [Acts],
        /// In the duration, the user is the clause's own creature, and the save is that of the `Save` or the power.
        Give(ConditionId, Duration) = "{it} is {0} {1}" [Acts],
        End(ConditionId) = "{it} is no longer {0}" [Acts],
        /// For the clauses of a condition.
        EndThis = "this condition ends" [Acts],
        /// A negative amount takes levels off.
        Exhaust(Amount) = "{it} gains {0} level(s) of exhaustion" [Acts],
        /// Straight away from the clause's own creature or, for that creature, from the attacker.
        Push(Amount) = "{it} is pushed {0} ft" [Acts],
        /// With its first weapon that can, and for no action.
        Attack(Who) = "{it} makes a weapon attack on {0}" [Acts],
        ExtraMovement(Amount) = "{it} gains {0} ft of movement" [Acts],
        Halt = "{it} can move no further in this turn" [Acts],
        Spend(Cost) = "{it} spends {0}" [Acts],
        /// For a creature that has `HeadCount`. A negative amount takes heads off, and it dies with its last.
        GrowHeads(Amount) = "{it} grows {0} head(s)" [Acts],
        ChangeInitiative(Amount) = "add {0} to {its} initiative" [Acts],
        /// Its initiative falls below that of the next creature, which goes first. It keeps what is left of its turn.
        DelayTurn = "{it} puts off its turn" [Acts],
        /// Each comes as soon as its turn ends.
        ExtraTurns(Amount) = "{it} takes {0} more turn(s)" [Acts],
        /// It comes once the creature has had its usual turn, and nobody with a higher initiative is waiting.
        ExtraTurnAt(Amount) = "{it} takes one more turn, at initiative {0}" [Acts],
        /// It is not damage. A hero starts to die, and a monster dies.
        DropToZero = "{it} drops to 0 hit points" [Acts],
        /// Up to the item's most. A negative amount spends them.
        Recharge(ItemId, Amount) = "{its} {0} regains {1} charge(s)" [Acts],
        /// Slots of up to 5th level, the highest first.
        RecoverSlots(Amount) = "{it} regains spell slots of {0} level(s) in all" [Acts],
        /// One at a time, as in a short rest.
        SpendHitDice(Amount) = "{it} spends up to {0} hit dice" [Acts],
        /// Three kill.
        FailedSaves(Amount) = "{it} has {0} failed death saves" [Acts],
        BreakConcentration = "{it} stops concentrating" [Acts],
        Stabilise = "{it} is stable" [Acts],
        Die = "{it} dies" [Acts],
        /// A foe leaves the board, and counts as defeated.
        Flee = "{it} is gone, and beaten" [Acts],
        /// The weapon falls on its square. Anyone there can pick it up, as the turn's free use of an object.
        DropWeapon = "{it} drops its weapon" [Acts],
        BreakShield = "{its} shield is destroyed" [Acts],
        /// The weapon of the attack, if it is not magical. It is destroyed at -5, and ammunition at once.
        CorrodeWeapon = "{its} weapon deals 1 less damage for good" [Acts],
        /// One of that kind, if it carries any.
        DestroyItem(ItemId) = "{its} {0} is destroyed" [Acts],
        Face(Who) = "{it} turns to face {0}" [Acts],
        FaceForward = "{it} turns to face the way that it is moving" [Acts],
        Set(CounterId, Amount) = "set {its} {0} to {1}" [Acts],
        Add(CounterId, Amount) = "add {1} to {its} {0}" [Acts],
        /// The ability, the DC, and what a failure does.
        Save(Ability, Amount, Vec<RuleEffect>) = "{it} makes a DC {1} {0} save, and on a failure {2}" [Acts],
        /// The roll, the DC, what a success does and what a failure does.
        Try(CheckOrSave, Amount, Vec<RuleEffect>, Vec<RuleEffect>) =
            "{it} rolls {0} against DC {1}: on a success {2}; on a failure {3}" [Acts],
        RollAtLeast(Amount, Amount, Vec<RuleEffect>) = "roll {0}, and on {1} or more {2}" [Acts],
        /// The clause's own creature rolls against the best of these skills of the creature that `To` names,
        /// which wins a tie.
        Contest(ContestRoll, Vec<Skill>, Vec<RuleEffect>) =
            "the creature makes {0} against {its} best of {1}, and on a win {2}" [Acts],
        /// It costs nothing, and need not be known. It is aimed at the creature that `To` names, or at its square.
        Use(PowerId) = "the creature uses {0} on {it}" [Acts],
        /// The outcomes of the spell or feature, as if it were one more target.
        Repeat = "{it} gets the same" [Healed],
        RollOn(TableId) = "{it} rolls on the table {0}" [Acts],
        /// `{who}` stands for the creature's name, and an amount in curly brackets for its value.
        Say(String) = "the log says: {0}" [Acts],
        /// As a banner across the board, if the party sees the creature. `{who}` stands for its name.
        Announce(String) = "the players are told: {0}" [Acts],
        /// Any outcome of a content pack, such as `RecoverSlot(1)` or `ExtraAction`.
        Outcome(Outcome) = "{it} gets {0}" [Acts],
        /// A save and outcomes, written as a trap's or an attack's `rider` is.
        Harm(Box<Harm>) = "{it} suffers its harm" [Acts],
        /// The creature's player picks one of two named options.
        Either(String, Vec<RuleEffect>, String, Vec<RuleEffect>) = "{it} chooses: {0}, and {1}; or {2}, and {3}" [Acts],
        To(Who, Vec<RuleEffect>) = "{1}" [Acts],
        /// Picked at random.
        ToOneOf(Who, Vec<RuleEffect>) = "for one out of {0}, {1}" [Acts],
        If(Vec<Requirement>, Vec<RuleEffect>) = "if {0}, then {1}",
        IfElse(Vec<Requirement>, Vec<RuleEffect>, Vec<RuleEffect>) = "if {0}, then {1}; otherwise {2}",
    }
}
