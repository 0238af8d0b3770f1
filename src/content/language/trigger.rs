//! The moments at which a clause can apply.

super::words! {
    /// The moment at which a clause applies. Its facts are those that it provides.
    #[derive(Copy, Default)]
    pub enum RuleTrigger {
        /// Gives an effect for as long as the rule is on. Only what never changes can be tested.
        Always = "always" [Passive],
        /// Adds an action to the bar. It needs an `offer`.
        Action = "on {its} turn" [Now, Acts, Target],
        /// Before any attack roll, saving throw or check. Previews show the change, unless it is an `offer`. Whoever forces a save is the attacker.
        Rolling = "{it} is about to roll a d20" [Now, Acts, Roll, RollPlan, Attacker, Target],
        /// After any attack roll, saving throw or check, while its result can still change.
        Rolled = "{it} has rolled a d20" [Now, Acts, Roll, RollResult, RollOutcome, Attacker, Target],
        /// Before an attack roll. Previews show the change. An `offer` is a box to tick before a weapon attack.
        #[default]
        Attacking = "{it} attacks" [Now, Acts, Roll, RollPlan, Attack, AttackPlan, Attacker, Target],
        /// Before an attack roll against the creature. Previews show the change, unless it is an `offer`.
        Attacked = "{it} is attacked" [Now, Acts, Roll, RollPlan, Attack, AttackPlan, Attacker, Target],
        /// After the attack roll, and before damage is rolled.
        Hitting = "{it} hits" [Now, Acts, Roll, RollResult, Attack, Hit, Attacker, Target],
        /// After the attack roll, and before damage is rolled.
        BeingHit = "{it} is hit" [Now, Acts, Roll, RollResult, Attack, Hit, Attacker, Target],
        /// After a hit and its damage, or after a miss.
        AfterAttacking = "{it} has attacked" [Now, Acts, Roll, RollResult, Attack, Damage, Attacker, Target],
        /// After a hit and its damage, or after a miss.
        AfterAttacked = "{it} has been attacked" [Now, Acts, Roll, RollResult, Attack, Damage, Attacker, Target],
        /// After damage is rolled, and before resistance.
        DealingDamage = "{it} is about to deal damage" [Now, Acts, Damage, DamageAmount, Attacker, Target],
        /// After damage is rolled, and before resistance.
        TakingDamage = "{it} is about to take damage" [Now, Acts, Damage, DamageAmount, Attacker, Target],
        /// After at least 1 point of damage, with resistance counted.
        DealtDamage = "{it} has dealt damage" [Now, Acts, Damage, Attacker, Target],
        /// After at least 1 point of damage, with resistance counted.
        Damaged = "{it} has taken damage" [Now, Acts, Damage, Attacker, Target],
        /// Before the healing of a spell, a feature or an item is rolled.
        Healing = "{it} is about to be healed" [Now, Acts, Power, Healing],
        /// When its hit points have run out. If `HitPoints` or `Heal` gives it one, it does not drop after all.
        AboutToDrop = "{it} is about to drop to 0 hit points" [Now, Acts, Damage, Attacker, Target],
        /// Before it dies or begins to die. `Stabilise` prevents that.
        DropsToZero = "{it} drops to 0 hit points" [Now, Acts, Damage, Attacker, Target, Dropping],
        /// Before the damage counts as a failed death save.
        HurtAtZero = "{it} takes damage at 0 hit points" [Now, Acts, Damage, Attacker, Target],
        /// After a success or a failure that leaves it still dying.
        DeathSaveCounted = "{its} death saves are counted" [Now, Acts],
        /// By anything but damage, such as Power Word Kill. `Survive` prevents it.
        Slain = "{it} is about to be killed outright" [Now, Acts, Death],
        Dies = "{it} dies" [Now, Acts],
        /// After the save that a condition lets it repeat. A condition's clause hears only of its own.
        SaveRepeated = "{it} has repeated a save against a condition" [Now, Acts, RollResult],
        /// The cost is decided first. Other effects follow once it is paid.
        Using = "{it} uses a spell, a feature or an item" [Now, Acts, Power, UseTerms],
        /// Before a power's damage, healing and save DC are worked out. Previews show the change.
        PowerNumbers = "the numbers of {its} spell, feature or item are worked out" [Now, Power, PowerNumbers],
        /// After any Counterspell. Not for a spell from an item.
        Casting = "{its} spell is about to take effect" [Now, Acts, Power, Attempt, Casting],
        /// By another's spell that has no area and no other target. The caster is the attacker.
        Targeted = "{it} is the target of a spell" [Now, Acts, Power, Attacker, Spell],
        /// For each creature in the area but the caster, who is the attacker.
        Caught = "{it} is in the area of a spell" [Now, Acts, Power, Attacker, Spell],
        /// After all that the power does at once.
        AfterUsing = "{it} has used a spell, a feature or an item" [Now, Acts, Power, Healed],
        /// In a fight, before its first action of the turn.
        TakingAction = "{it} is about to take an action" [Now, Acts, Attempt],
        /// For each square that it moves by itself.
        Stepping = "{it} takes a step" [Now, Acts, Feet, StepTerms],
        /// The creature is the one that would make the attack.
        Provoked = "{it} could make an opportunity attack" [Now, OpportunityTerms, Attacker, Target],
        /// After it has taken the damage.
        Fell = "{it} has fallen" [Now, Acts, Feet],
        StoodUp = "{it} has stood up" [Now, Acts],
        Dashed = "{it} has dashed" [Now, Acts],
        /// The first time in a turn for each other creature, which is the target.
        Entering = "{it} enters another creature's space" [Now, Acts, Target],
        /// From a spell, a feature, an item, a trap or an attack.
        GainingCondition = "{it} is gaining a condition" [Now, Condition],
        /// In a fight, or while exploring.
        TurnStarts = "{its} turn starts" [Now, Acts],
        /// In a fight, or while exploring.
        TurnEnds = "{its} turn ends" [Now, Acts],
        /// For each creature.
        AnyTurnStarts = "anybody's turn starts" [Now, Acts],
        /// For each creature, the party first.
        RoundStarts = "a round starts" [Now, Acts, TurnOrder],
        /// For each creature, the party first, before the first turn.
        FightStarts = "a fight starts" [Now, Acts],
        /// For each creature on the board.
        FightEnds = "a fight ends" [Now, Acts],
        /// For each creature, before everybody rolls initiative.
        NewTurnOrder = "a new turn order is drawn up" [Now, Acts],
        /// For each creature, the party first, before any of them rolls.
        RollingInitiative = "{it} is about to roll initiative" [Now, Acts, Initiative],
        /// For each hero. The first hero decides how long the rest takes, and whether it is allowed.
        Resting = "{it} starts a rest" [Now, Acts, Rest, RestTerms],
        /// A short rest or a long one.
        RestEnds = "{it} finishes a rest" [Now, Acts, Rest],
        LongRestEnds = "{it} finishes a long rest" [Now, Acts],
        LevelGained = "{it} gains a level" [Now, Acts],
        /// For a condition's clause, every 24 hours from when it was given. For any other, every 24 hours of the clock.
        DayPasses = "a day passes" [Now, Acts],
        /// For each creature, after every step and action. Make sure that the clause stops applying.
        AnyChange = "anything has changed" [Now, Acts],
    }
}

impl RuleTrigger {
    /// The bit, in a set of triggers, of any clause that [waits for the others](super::Clause::is_late).
    pub const LATE: u64 = 1 << 63;

    /// Returns the trigger's bit in a set of triggers.
    pub const fn bit(self) -> u64 {
        1 << self as u8
    }

    /// Whether the trigger comes before a plan that previews show, so that nobody can be asked a question.
    pub fn is_planned(self) -> bool {
        use RuleTrigger::{
            Always, Attacked, Attacking, GainingCondition, Provoked, Resting, Rolling, Stepping, Using,
        };
        matches!(
            self,
            Always
                | RuleTrigger::PowerNumbers
                | Rolling
                | Attacking
                | Attacked
                | Using
                | Stepping
                | Provoked
                | GainingCondition
                | Resting
        )
    }
}
