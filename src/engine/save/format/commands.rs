//! How a save holds a command that is waiting for an answer.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::saved::{saved_enum, saved_struct};
use crate::content::{
    Advance, CheckOrSave, ConditionId, CreatureDef, CreatureId, Dice, DoorKind, Gold, Harm, HeroDef, ItemId,
    Leg, Level, Pack, PowerId, Rest, Role, ShoveKind, SiteId, Tag, TileIndex,
};
use crate::engine::commands::{
    Amendment, Answer, CampaignCommand, Care, Command, DmCommand, Interaction, ItemAction, RestPlan, Stat,
    Target,
};
use crate::engine::state::{DoorState, Drawing, Id, MapId, Readied, Seats, Seconds, Stance, TrapState};
use crate::grid::{Feet, Square};

saved_enum! {
    Command as SavedCommand {
        "Move" => Move {
            "by" => by: Id,
            "path" => path: Vec<Square>,
            "height" => height: Option<Feet>,
        },
        "Jump" => Jump { "by" => by: Id, "to" => to: Square },
        "Climb" => Climb { "by" => by: Id, "to" => to: Square },
        "Stand" => Stand { "by" => by: Id },
        "DropProne" => DropProne { "by" => by: Id },
        "Attack" => Attack {
            "by" => by: Id,
            "target" => target: Id,
            "with" => with: usize,
            "declared" => declared: Vec<Tag>,
        },
        "AttackObject" => AttackObject { "by" => by: Id, "at" => at: Square, "with" => with: usize },
        "Escape" => Escape { "by" => by: Id },
        "LetGo" => LetGo { "by" => by: Id },
        "Hide" => Hide { "by" => by: Id },
        "Ready" => Ready { "by" => by: Id, "with" => with: Readied },
        "Shove" => Shove { "by" => by: Id, "target" => target: Id, "way" => way: ShoveKind },
        "Dash" => Dash { "by" => by: Id },
        "Disengage" => Disengage { "by" => by: Id },
        "Dodge" => Dodge { "by" => by: Id },
        "Help" => Help { "by" => by: Id, "target" => target: Id },
        "Stabilise" => Stabilise { "by" => by: Id, "target" => target: Id },
        "Use" => Use {
            "by" => by: Id,
            "power" => power: PowerId,
            "target" => target: Target,
            "slot" => slot: Option<u8>,
        },
        "Handle" => Handle { "by" => by: Id, "thing" => thing: Id, "how" => how: Interaction },
        "Search" => Search { "by" => by: Id },
        "Special" => Special { "by" => by: Id, "action" => action: Tag, "target" => target: Option<Id> },
        "RollInitiative" => RollInitiative { "by" => by: Id },
        "Item" => Item { "by" => by: Id, "item" => item: Id, "deed" => deed: ItemAction },
        "Rest" => Rest(a: Rest),
        "RestBy" => RestBy(a: RestPlan),
        "Venture" => Campaign(a: CampaignCommand),
        "EndTurn" => EndTurn,
        "Retreat" => Retreat,
        "Answer" => Answer(a: Answer),
        "Dm" => Dm(a: DmCommand),
        "Amend" => Amend { "entry" => entry: usize, "to" => to: Amendment },
    }
}

saved_enum! {
    Target as SavedTarget {
        "Myself" => Myself,
        "Creatures" => Creatures(a: Vec<Id>),
        "Square" => Square(a: Square),
        "Ring" => Ring(a: Square),
    }
}

saved_enum! {
    Interaction as SavedInteraction {
        "Open" => Open,
        "Close" => Close,
        "Pick" => Pick,
        "Force" => Force,
        "Smash" => Smash,
        "Disarm" => Disarm,
    }
}

saved_enum! {
    ItemAction as SavedItemAction {
        "Give" => Give(a: Id),
        "Drop" => Drop,
        "Take" => Take,
        "Stow" => Stow,
        "Ready" => Ready,
        "Special" => Special(a: Tag),
    }
}

saved_struct! {
    RestPlan as SavedRestPlan {
        "kind" => kind: Rest,
        "hit_dice" => hit_dice: BTreeMap<Id, u8>,
        "care" => care: Vec<Care>,
    }
}

saved_struct! {
    Care as SavedCare {
        "healer" => healer: Id,
        "patient" => patient: Id,
        "helper" => helper: Option<Id>,
    }
}

saved_enum! {
    Answer as SavedAnswer {
        "Option" => Option(a: usize),
        "Faces" => Faces(a: Vec<u32>),
        "Square" => Square(a: Square),
        "Roll" => Roll,
        "Edge" => Edge(a: bool),
        "MoreDice" => MoreDice(a: Dice, b: bool),
    }
}

saved_enum! {
    DmCommand as SavedDmCommand {
        "Place" => Place(a: Id, b: Square),
        "Add" => Add { "base" => base: CreatureId, "at" => at: Square, "hidden" => hidden: bool },
        "Remove" => Remove(a: Id),
        "Hide" => Hide(a: Id),
        "Reveal" => Reveal(a: Id),
        "Rename" => Rename(a: Id, b: String),
        "HitPoints" => HitPoints(a: Id, b: u16),
        "Condition" => Condition(a: Id, b: ConditionId, c: bool),
        "Exhaustion" => Exhaustion(a: Id, b: u8),
        "Height" => Height(a: Id, b: Feet),
        "Initiative" => Initiative(a: Id, b: i16),
        "GiveTurn" => GiveTurn(a: Id),
        "Door" => Door(a: Id, b: DoorKind, c: DoorState),
        "Trap" => Trap(a: Id, b: TrapState),
        "Lay" => Lay(a: TileIndex),
        "TakeBack" => TakeBack(a: TileIndex),
        "Said" => Note(a: TileIndex, b: String),
        "Event" => Event(a: u8),
        "StartFight" => StartFight,
        "EndFight" => EndFight,
        "RollAhead" => RollAhead,
        "Call" => Call {
            "who" => who: Vec<Id>,
            "trial" => trial: CheckOrSave,
            "dc" => dc: Option<u8>,
            "secret" => secret: bool,
        },
        "Invoke" => Invoke(a: Id, b: Tag),
        "Give" => Give(a: Id, b: ItemId),
        "Purse" => Purse(a: Gold, b: u32),
        "Travel" => Travel(a: Leg),
        "Seats" => Seats(a: Seats),
        "Overrule" => Overrule(a: Box<Command>),
        "PlayOn" => PlayOn,
        "Spawn" => Spawn {
            "def" => def: Arc<CreatureDef>,
            "at" => at: Square,
            "stance" => stance: Stance,
            "hidden" => hidden: bool,
        },
        "Enlist" => Enlist(a: Box<HeroDef>, b: u8),
        "AddContent" => AddContent(a: Box<Pack>),
        "Stance" => Stance(a: Id, b: Stance),
        "Set" => Set(a: Id, b: Stat, c: u16),
        "GainLevel" => GainLevel(a: Id),
        "Affect" => Affect(a: Vec<Id>, b: Harm),
        "Mark" => Mark {
            "who" => who: Id,
            "name" => name: String,
            "lasts" => lasts: Option<Seconds>,
            "secret" => secret: bool,
        },
        "Unmark" => Unmark(a: Id, b: String),
        "Draw" => Draw(a: Drawing),
        "Redraw" => Redraw(a: Id, b: Drawing),
        "Erase" => Erase(a: Id),
        "SetOff" => SetOff(a: Id),
        "AddMap" => AddMap(a: Box<Level>),
        "RemoveMap" => RemoveMap(a: MapId),
        "GoTo" => GoTo(a: MapId),
        "Goal" => Goal(a: MapId, b: bool),
        "OnMap" => OnMap(a: MapId, b: Box<DmCommand>),
        "Each" => Each(a: Vec<DmCommand>),
    }
}

saved_enum! {
    Amendment as SavedAmendment {
        "Success" => Success(a: bool),
        "Figure" => Figure(a: u16),
    }
}

saved_enum! {
    CampaignCommand as SavedCampaignCommand {
        "Travel" => Travel(a: SiteId),
        "Enter" => Enter,
        "Role" => Role(a: Id, b: Role),
        "Buy" => Buy(a: Id, b: ItemId),
        "Sell" => Sell { "by" => by: Id, "item" => item: Id },
        "Rations" => Rations(a: u16),
        "Heal" => Heal(a: Id, b: PowerId),
        "Replace" => Replace(a: Id, b: Box<HeroDef>),
        "Rise" => Rise(a: Id, b: Box<Advance>),
        "Prepare" => Prepare(a: Id, b: Vec<PowerId>),
        "Rumour" => Rumour(a: Box<Level>),
        "TakeJob" => TakeJob(a: Tag),
        "FinishJob" => FinishJob(a: Tag),
        "Descend" => Descend(a: Box<Level>),
    }
}

/// A command that is waiting for an answer. Loading runs it again with the answers so far.
pub struct WaitingCommand {
    pub command: Command,
    /// The answers so far, in the order in which their questions came.
    pub answers: Vec<Answer>,
    /// The DM's amendments, each with the index of its result among the command's journal entries.
    pub amendments: Vec<(usize, Amendment)>,
}

saved_struct! {
    WaitingCommand as SavedWaitingCommand {
        "command" => command: Command,
        "answers" => answers: Vec<Answer>,
        "amendments" => amendments: Vec<(usize, Amendment)>,
    }
}
