//! The moments at which a house rule can join in.

mod modifiers;
mod reactions;
mod run;

pub use modifiers::{
    BuildStatBlock, ClassSpellList, ConditionDuration, ConditionGain, DamageDice, Declarations, DmActions,
    Encumbrance, Heft, InitiativeBasis, ItemCard, JumpOdds, Knowledge, Languages, MayCast, MayChoose,
    MayJoin, MayMove, MayRecover, MayStand, MayUse, MonsterKnowledge, Offers, Opportunity, PlanAttack, Pools,
    PreviewDamage, PreviewTurnEnd, Provisions, RestLength, SlotsLeft, StepCost, Support, TakeOff, Topics,
    Treatment,
};
pub use reactions::{
    AfterAttack, AfterChange, AfterCommand, AfterDamage, AfterFall, AfterInjury, AfterRoll, AfterTreatment,
    BeforeAttack, BeforeCast, BeforeDamage, BeforeDeath, BeforeExhaustion, BeforeFall, BeforeHealing,
    BeforeInjury, BeforeRoll, BeforeTreatment, DamageRolled, DeathSavesCounted, ExplorationTurnEnd,
    FightOver, GearChanged, HeroJoined, ItemFound, Jumping, KillingBlow, LandedOnCreature, LongRestRecovery,
    NextTurn, OfferTaken, Paying, RestEnd, RestStart, RuleTriggered, RulesChanging, SlotRecovery, Stepped,
    StoodUp, TimePassed, Travelling, TurnEnd, TurnStart, ZeroHitPoints,
};
pub use run::RunHooks;
