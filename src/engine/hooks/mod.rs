//! Hooks: the points at which a house rule's systems run.

mod mutating;
mod read_only;
mod run;

pub use mutating::{
    AfterAttack, AfterChange, AfterCommand, AfterDamage, AfterDeath, AfterFall, AfterInjury, AfterPower,
    AfterRoll, AfterTreatment, AttackHit, BeforeAttack, BeforeCast, BeforeDamage, BeforeDeath,
    BeforeExhaustion, BeforeFall, BeforeHealing, BeforeInjury, BeforeRoll, BeforeTreatment, Casting,
    DamageRolled, Dashed, DayPassed, DeathSavesCounted, Dropping, Entered, ExplorationTurnEnd, FightOver,
    FightStart, GearChanged, HealingRoll, HeroJoined, InitiativeRoll, ItemFound, Jumping, KillingBlow,
    LandedOnCreature, LevelGained, LongRestRecovery, NewTurnOrder, NextTurn, OfferTaken, Paying, PowerUsed,
    RestEnd, RestStart, RoundStart, RuleTriggered, RulesChanging, SaveRepeated, Slaying, SlotRecovery,
    Stepped, StoodUp, TakingAction, Targeted, TimePassed, Travelling, TurnEnd, TurnStart, ZeroHitPoints,
};
pub use read_only::{
    BuildStatBlock, ClassSpellList, ConditionDuration, ConditionGain, DamageDice, Declarations, DmActions,
    Encumbrance, InitiativeBasis, ItemCard, JumpOdds, Knowledge, Languages, MayChoose, MayJoin, MayMove,
    MayStand, MayUse, MonsterKnowledge, Offers, Opportunity, PlanAttack, PlanObjectAttack, Pools,
    PowerNumbers, PreviewDamage, PreviewFall, PreviewTurnEnd, RestTerms, SlotsLeft, StaysAloft, StepCost,
    TakeOff, TreatmentCheck, UseTerms,
};
pub use run::RunHooks;
