//! How a save holds a creature: its parts, its conditions and its injuries.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::saved::{saved_enum, saved_newtype, saved_struct};
use crate::content::{
    Ability, ConditionId, CreatureDef, CreatureId, Cure, Effect, HeroDef, Outcome, Part, PowerId, RuleId,
    Side, Tag,
};
use crate::engine::state::{
    ActiveCondition, BasicAction, Called, Conditions, Form, Gear, Health, HeroBuild, Id, Identity, Injury,
    InjuryId, KeptInjuries, Naming, Offstage, Paid, Position, Readied, ReadyState, ReadyTrigger, RolledAhead,
    Seconds, Sighting, Spent, StatBlock, TurnActions, TurnBudget, Until,
};
use crate::grid::{Direction, Feet, Space, Square};

saved_struct! {
    Identity as SavedIdentity {
        "name" => name: Arc<str>,
        "side" => side: Side,
        "naming" => naming: Naming,
        "is_monster" => is_monster: bool,
        "is_neutral" => is_neutral: bool,
    }
}

saved_enum! {
    Naming as SavedNaming {
        "Given" => Given,
        "Numbered" => Numbered,
        "Renamed" => Renamed(a: Arc<str>),
    }
}

saved_newtype!(StatBlock(Arc<CreatureDef>));

saved_newtype!(Position(Space));

saved_struct! {
    Health as SavedHealth {
        "hp" => hp: i32,
        "temporary" => temporary: i32,
        "temporary_until" => temporary_until: Option<Seconds>,
        "drained" => drained: i32,
        "seared" => cannot_regenerate: bool,
        "died" => died: Option<Seconds>,
        "is_beyond_recall" => is_beyond_recall: bool,
        "exhaustion" => exhaustion: u8,
        "saves_passed" => saves_passed: u8,
        "saves_failed" => saves_failed: u8,
        "heads" => heads: Option<u8>,
    }
}

saved_struct! {
    Spent as SavedSpent {
        "slots" => slots: [u8; 9],
        "uses" => uses: BTreeMap<PowerId, u8>,
        "hit_dice" => hit_dice: u8,
        "shots" => shots: BTreeMap<Tag, u8>,
        "lost_shots" => lost_shots: u8,
        "thrown" => thrown: Vec<(Tag, Square)>,
    }
}

saved_newtype!(Gear(Vec<Id>));

saved_struct! {
    Sighting as SavedSighting {
        "seen" => seen: bool,
        "met" => met: bool,
        "last" => last: Option<Square>,
        "hidden" => hidden: bool,
        "lost" => lost: i32,
    }
}

saved_struct! {
    Offstage as SavedOffstage {
        "ambush" => ambush: bool,
        "unwary" => unwary: bool,
        "lost" => lost: bool,
    }
}

saved_struct! {
    TurnBudget as SavedTurnBudget {
        "moved" => moved: Feet,
        "dashes" => dashes: u8,
        "half_dashes" => half_dashes: u8,
        "halted" => halted: bool,
        "odd_diagonals" => odd_diagonals: bool,
        "run" => run: Option<(Direction, Feet)>,
        "reacted" => reacted: bool,
        "once" => once: Vec<Tag>,
        "struck_passer" => made_opportunity_attack: bool,
        "was_legendary" => was_legendary: bool,
        "legendary" => legendary: u8,
        "turn" => turn: TurnActions,
        "extra_reactions" => extra_reactions: u8,
        "was_surprised" => was_surprised: bool,
        "held" => held: Option<Vec<Tag>>,
        "routine" => routine: Vec<String>,
        "prepaid" => prepaid: Option<(PowerId, u8)>,
        "delayed" => delayed: Option<(PowerId, Option<u8>, bool)>,
        "entered" => entered: Vec<Id>,
        "called" => called: Vec<Called>,
    }
    not saved: is_interrupting
}

saved_struct! {
    TurnActions as SavedTurnActions {
        "actions_taken" => actions_taken: u8,
        "extra_actions" => extra_actions: u8,
        "bonus_taken" => bonus_taken: bool,
        "attacks_left" => attacks_left: u8,
        "mid_action" => mid_action: bool,
        "routine" => routine: [u8; 8],
        "attacks_made" => attacks_made: u8,
        "light_hand" => light_hand: Option<usize>,
        "hurried" => used_haste_action: bool,
        "could_be_hurried" => haste_could_pay: bool,
        "has_loaded" => has_loaded: bool,
        "has_laboured" => has_tried_to_act: bool,
        "interacted" => interacted: bool,
        "quick_spell" => quick_spell: bool,
        "slot_spell" => slot_spell: bool,
        "charges" => charges: bool,
    }
}

saved_struct! {
    Called as SavedCalled {
        "base" => base: CreatureId,
        "count" => count: i32,
        "due" => due: Seconds,
        "power" => power: Option<PowerId>,
    }
}

saved_newtype!(Conditions(Vec<ActiveCondition>));

saved_struct! {
    ActiveCondition as SavedActiveCondition {
        "id" => id: ConditionId,
        "until" => until: Until,
        "source" => source: Option<Id>,
        "concentration" => concentration: bool,
        "escape" => escape: Option<(Ability, i32)>,
        "dc" => dc: Option<i32>,
        "spell" => spell: Option<u8>,
        "rule" => rule: Option<RuleId>,
        "injury" => injury: Option<Box<Injury>>,
        "power" => power: Option<PowerId>,
        "magical" => magical: bool,
        "steps" => steps: Option<u8>,
        "save" => save: Option<(Ability, i32)>,
        "weapon" => weapon: Option<String>,
        "at" => at: Option<Space>,
        "damage" => damage: Option<u16>,
        "since" => since: Option<Seconds>,
        "form" => form: Option<Form>,
    }
}

saved_struct! {
    Form as SavedForm {
        "creature" => creature: CreatureId,
        "own_hp" => own_hp: Option<i32>,
    }
}

saved_enum! {
    Until as SavedUntil {
        "Removed" => Removed,
        "Time" => Time(a: Seconds),
        "TurnStarts" => TurnStarts(a: Id),
        "TurnEnds" => TurnEnds(a: Id),
        "NextTurnEnds" => NextTurnEnds(a: Id),
        "RoundEnds" => RoundEnds,
        "Escaped" => Escaped,
        "Rest" => Rest,
        "LongRest" => LongRest,
        "Outside" => Outside,
    }
}

saved_struct! {
    Injury as SavedInjury {
        "serial" => serial: InjuryId,
        "at" => at: Option<Part>,
        "text" => text: String,
        "effects" => effects: Vec<Effect>,
        "cures" => cures: Vec<Cure>,
        "count" => count: Option<i32>,
        "then" => then: Vec<Outcome>,
        "turns" => turns: Option<i32>,
        "severity" => severity: Option<i32>,
        "faded" => faded: u8,
        "magic" => magic: i32,
        "healed_on" => healed_on: Option<(Seconds, Option<Id>)>,
        "cared" => cared: u8,
        "tries" => tries: Vec<Seconds>,
        "is_tended" => is_tended: bool,
        "is_adapted" => is_adapted: bool,
    }
}

saved_newtype!(InjuryId(u32));

saved_newtype!(HeroBuild(Arc<HeroDef>));

saved_newtype!(KeptInjuries(Vec<ActiveCondition>));

saved_newtype!(RolledAhead(i32));

saved_enum! {
    Readied as SavedReadied {
        "Attack" => Attack(a: usize),
        "Power" => Power(a: PowerId),
        "Move" => Move,
        "Basic" => Basic(a: BasicAction),
        "Special" => Special(a: Tag),
    }
}

saved_enum! {
    BasicAction as SavedBasicAction {
        "Shove" => Shove,
        "Trip" => Trip,
        "Grapple" => Grapple,
        "Dodge" => Dodge,
        "Help" => Help,
        "Hide" => Hide,
        "Search" => Search,
        "Stabilise" => Stabilise,
        "Escape" => Escape,
        "Handle" => Handle,
    }
}

saved_struct! {
    ReadyState as SavedReadyState {
        "cue" => trigger: ReadyTrigger,
        "paid" => paid: Option<Paid>,
    }
}

saved_enum! {
    ReadyTrigger as SavedReadyTrigger {
        "Moves" => Moves,
        "Attacks" => Attacks,
        "Casts" => Casts,
        "EndsTurn" => EndsTurn,
        "AtWill" => AtWill,
        "Closes" => Closes,
    }
}

saved_struct! {
    Paid as SavedPaid {
        "slot" => slot: Option<u8>,
    }
}
