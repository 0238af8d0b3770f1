//! Hooks: the points at which a house rule's systems run.

mod mutating;
mod read_only;
mod run;

pub use mutating::{
    AfterAttack, AfterChange, AfterCommand, AfterDamage, AfterFall, AfterInjury, AfterRoll, AfterTreatment,
    BeforeAttack, BeforeCast, BeforeDamage, BeforeDeath, BeforeExhaustion, BeforeFall, BeforeHealing,
    BeforeInjury, BeforeRoll, BeforeTreatment, DamageRolled, DeathSavesCounted, ExplorationTurnEnd,
    FightOver, GearChanged, HeroJoined, ItemFound, Jumping, KillingBlow, LandedOnCreature, LongRestRecovery,
    NextTurn, OfferTaken, Paying, RestEnd, RestStart, RuleTriggered, RulesChanging, SlotRecovery, Stepped,
    StoodUp, TimePassed, Travelling, TurnEnd, TurnStart, ZeroHitPoints,
};
pub use read_only::{
    BuildStatBlock, ClassSpellList, ConditionDuration, ConditionGain, DamageDice, Declarations, DmActions,
    Encumbrance, InitiativeBasis, ItemCard, JumpOdds, Knowledge, Languages, MayChoose, MayJoin, MayMove,
    MayStand, MayUse, MonsterKnowledge, Offers, Opportunity, PlanAttack, Pools, PreviewDamage,
    PreviewTurnEnd, RestTerms, SlotsLeft, StaysAloft, StepCost, TakeOff, TreatmentCheck,
};
pub use run::{RunHooks, install};
