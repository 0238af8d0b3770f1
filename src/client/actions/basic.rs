//! The actions that every creature has, such as Dash and Hide.

use serde::Serialize;

use super::{Action, ActionKind, OnPress, usefulness};
use crate::client::{Page, Tool};
use crate::content::{Cost, Rest, ShoveKind};
use crate::engine::combat::{actions, grappling, objects};
use crate::engine::commands::refusal::require;
use crate::engine::commands::{Command, Interaction, Refusal, RestPlan, Verdict};
use crate::engine::dungeon::{interactions, traps};
use crate::engine::game::dispatch::check;
use crate::engine::movement::planning;
use crate::engine::query::{budget, grapples, reach};
use crate::engine::state::conditions::{FLYING, HANGING, PRONE};
use crate::engine::state::{BasicAction, Creature, Id, Readied, WorldExt, campaign};
use crate::engine::view::View;
use crate::grid::{Feet, Square, Terrain};

/// An action that every creature has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Basic {
    Dash,
    Disengage,
    Dodge,
    Help,
    Shove,
    Trip,
    Grapple,
    LetGo,
    Escape,
    Hide,
    Ready,
    ReadyMove,
    ReadyInteraction,
    Break,
    FirstAid,
    Jump,
    Climb,
    Stand,
    DropProne,
    FlyUp,
    FlyDown,
    Search,
    ShortRest,
    LongRest,
    Leave,
    Interact(Interaction),
}

const INTERACTIONS: [Interaction; 6] = [
    Interaction::Open,
    Interaction::Close,
    Interaction::Pick,
    Interaction::Force,
    Interaction::Smash,
    Interaction::Disarm,
];

impl Basic {
    /// Every basic action that has a button outside the Ready page.
    pub fn all() -> impl Iterator<Item = Basic> {
        use Basic as B;
        let fighting = [B::Dash, B::Disengage, B::Dodge, B::Help, B::Shove, B::Trip, B::Grapple, B::LetGo];
        let tricks = [B::Escape, B::Hide, B::Ready, B::FirstAid, B::Break, B::Jump, B::Climb, B::Stand];
        let others = [B::DropProne, B::FlyUp, B::FlyDown, B::Search, B::ShortRest, B::LongRest, B::Leave];
        fighting.into_iter().chain(tricks).chain(others).chain(INTERACTIONS.map(B::Interact))
    }

    /// The action's name, and what it does.
    pub fn name_and_text(self) -> (&'static str, &'static str) {
        match self {
            Basic::Dash => ("Dash", "Gain your speed again in movement."),
            Basic::Disengage => ("Disengage", "Draw no opportunity attacks this turn."),
            Basic::Dodge => ("Dodge", "Attacks on you have disadvantage until your next turn."),
            Basic::Help => ("Help", "Distract a foe, aid a friend's check, or wake a sleeper."),
            Basic::Shove => ("Shove", "Push a creature 5 ft away, in place of an attack."),
            Basic::Trip => ("Trip", "Shove a creature prone, in place of an attack."),
            Basic::Grapple => ("Grab", "Grapple a creature, in place of an attack, to drag it."),
            Basic::LetGo => ("Let go", "End your grapples. It costs nothing."),
            Basic::Escape => ("Escape", "Try to get out of a grapple, a net or a web."),
            Basic::Hide => ("Hide", "Slip from sight, where no enemy has a clear view of you."),
            Basic::Ready => ("Ready", "Hold a move or an action until a trigger that you pick."),
            Basic::ReadyMove => ("Move", "Move up to your speed when the trigger comes."),
            Basic::ReadyInteraction => ("Use a door", "Deal with a door, a chest or a trap beside you."),
            Basic::Break => ("Break", "Attack a web, a net or a conjured wall."),
            Basic::FirstAid => ("First aid", "Stabilise a dying friend with a Medicine check."),
            Basic::Jump => ("Jump", "Click where to land. A run-up is taken if there is room."),
            Basic::Climb => ("Climb", "Climb up or down to a square beside you."),
            Basic::Stand => ("Stand", "Get up from the floor."),
            Basic::DropProne => ("Lie down", "Drop prone. It costs nothing."),
            Basic::FlyUp => ("Up", "Take off, or fly 5 ft higher."),
            Basic::FlyDown => ("Down", "Fly 5 ft lower, or land."),
            Basic::Search => ("Search", "The best hero in the room searches it for traps and secret doors."),
            Basic::ShortRest => ("Short rest", "Spend hit dice, and regain some features."),
            Basic::LongRest => ("Long rest", "In a secure room: regain hit points and spells."),
            Basic::Leave => ("Leave", "In a campaign, go back to the daylight."),
            Basic::Interact(Interaction::Open) => ("Open", "Open the door or chest beside you."),
            Basic::Interact(Interaction::Close) => ("Shut", "Shut the door beside you."),
            Basic::Interact(Interaction::Pick) => ("Pick", "Pick the lock with thieves' tools."),
            Basic::Interact(Interaction::Force) => ("Force", "Force it with an Athletics check."),
            Basic::Interact(Interaction::Smash) => ("Smash", "Strike the door until it breaks."),
            Basic::Interact(Interaction::Disarm) => ("Disarm", "Disarm the trap. Failing by 5 sets it off."),
        }
    }

    fn button(self, verdict: Verdict, on_press: OnPress) -> Action {
        let (name, text) = self.name_and_text();
        Action::new(ActionKind::Basic(self), name, text, verdict, on_press)
    }

    fn aiming(self, verdict: Verdict, tool: Tool) -> Action {
        self.button(verdict, OnPress::PickTarget(tool))
    }

    fn sending(self, who: Creature, command: Command) -> Action {
        self.button(check(who.world, &command), OnPress::Send(command))
    }

    fn resting(self, who: Creature, kind: Rest) -> Action {
        self.button(
            check(who.world, &Command::Rest(kind)),
            OnPress::PlanRest(RestPlan::suggested(who.world, kind)),
        )
    }
}

/// The basic actions that make sense where a creature is.
pub(super) fn available(who: Creature, board: &View) -> Vec<Action> {
    let (by, is_fighting) = (who.id, who.game_state.fight().is_some());
    let acts = budget::can_pay(who, Cost::Action);
    let mut list = vec![Basic::Dash.sending(who, Command::Dash { by })];
    if is_fighting {
        list.push(Basic::Disengage.sending(who, Command::Disengage { by }));
        list.push(Basic::Dodge.sending(who, Command::Dodge { by }));
        let attacks = budget::attack_payment(who, None).map(drop);
        let shoves = [
            (Basic::Shove, ShoveKind::Away),
            (Basic::Trip, ShoveKind::Prone),
            (Basic::Grapple, ShoveKind::Grapple),
        ];
        list.extend(shoves.map(|(basic, way)| basic.aiming(attacks.clone(), Tool::Shove(way))));
        list.push(Basic::Hide.sending(who, Command::Hide { by }));
        list.push(Basic::Ready.button(acts.clone(), OnPress::ShowPage(Page::Ready)));
    }
    list.extend(grappling::escape_chance(who).map(|_| Basic::Escape.sending(who, Command::Escape { by })));
    list.extend(grapples::victims(who).next().map(|_| Basic::LetGo.sending(who, Command::LetGo { by })));
    list.extend(objects::are_any(who).then(|| Basic::Break.aiming(budget::can_attack(who), Tool::Break)));
    list.push(Basic::Help.aiming(acts.clone(), Tool::Help));
    list.extend(who.allies().any(Creature::is_dying).then(|| Basic::FirstAid.aiming(acts, Tool::Stabilise)));
    list.extend(movement(who, board));

    for how in INTERACTIONS {
        let near = board.fixtures.iter().filter(|it| reach::within_reach(who, it.1)).map(|it| it.0);
        let mut fitting = near
            .filter(|&thing| !matches!(interactions::attempt(who, thing, how), Err(Refusal::CannotHandle)));
        list.extend(
            fitting.next().map(|thing| Basic::Interact(how).sending(who, Command::Handle { by, thing, how })),
        );
    }
    if !is_fighting {
        list.push(Basic::Search.sending(who, Command::Search { by: best_searcher(who) }));
        list.extend([Basic::ShortRest.resting(who, Rest::Short), Basic::LongRest.resting(who, Rest::Long)]);
        list.extend(campaign::region(who.world).map(|_| Basic::Leave.sending(who, Command::Retreat)));
    }
    for action in &mut list {
        action.is_useful &=
            matches!(action.kind, ActionKind::Basic(basic) if usefulness::of_basic(who, basic));
    }
    list
}

/// Returns the hero in a creature's room who is likeliest to find something there, and is free to look.
fn best_searcher(who: Creature) -> Id {
    let tile = |it: Creature| who.world.layout().tile_at(it.space.at);
    let is_free = |it: &Creature| {
        who.is_hero() && tile(*it) == tile(who) && check(who.world, &Command::Search { by: it.id }).is_ok()
    };
    who.allies()
        .chain([who])
        .filter(is_free)
        .max_by_key(|&it| traps::search_test(it).passive())
        .unwrap_or(who)
        .id
}

/// Jumping, climbing, standing up and flying.
fn movement(who: Creature, board: &View) -> Vec<Action> {
    let (by, moves) = (who.id, require(who.has_turn(), Refusal::NotYourTurn).and(planning::may_move(who)));
    let mut list = vec![Basic::Jump.aiming(moves.clone(), Tool::Jump)];
    let is_ledge = |&to: &Square| {
        let cell = board.map.cell(to);
        let is_too_smooth = cell.terrain == Terrain::Sheer && cell.floor > who.space.z;
        board.map.is_open(to) && !is_too_smooth && (cell.floor - who.space.z).abs() >= planning::LEDGE
    };
    let can_climb =
        who.has(&HANGING) || (!who.is_airborne() && who.space.at.neighbours().iter().any(is_ledge));
    list.extend(can_climb.then(|| Basic::Climb.aiming(moves, Tool::Climb)));
    list.push(if who.has(&PRONE) {
        Basic::Stand.sending(who, Command::Stand { by })
    } else {
        Basic::DropProne.sending(who, Command::DropProne { by })
    });
    let fly = |rise: Feet| Command::Move { by, path: Vec::new(), height: Some(who.space.z + rise) };
    list.extend((who.wings() > Feet::ZERO).then(|| Basic::FlyUp.sending(who, fly(Feet::SQUARE))));
    list.extend(who.has(&FLYING).then(|| Basic::FlyDown.sending(who, fly(-Feet::SQUARE))));
    list
}

/// The move, the basic actions and the house rules' actions that can be readied.
pub(super) fn to_ready(who: Creature) -> Vec<Action> {
    let basic = |action| match action {
        BasicAction::Shove => Basic::Shove,
        BasicAction::Trip => Basic::Trip,
        BasicAction::Grapple => Basic::Grapple,
        BasicAction::Dodge => Basic::Dodge,
        BasicAction::Help => Basic::Help,
        BasicAction::Hide => Basic::Hide,
        BasicAction::Search => Basic::Search,
        BasicAction::Stabilise => Basic::FirstAid,
        BasicAction::Escape => Basic::Escape,
        BasicAction::Handle => Basic::ReadyInteraction,
    };
    let ready = |with| Command::Ready { by: who.id, with };
    let mut list = vec![Basic::ReadyMove.sending(who, ready(Readied::Move))];
    list.extend(BasicAction::ALL.map(|it| basic(it).sending(who, ready(Readied::Basic(it)))));
    let mut offers = actions::offers(who);
    offers.retain(|it| it.cost == Cost::Action);
    offers.dedup_by_key(|it| it.name);
    list.extend(offers.into_iter().map(|offer| {
        let (kind, command) = (ActionKind::Rule { key: None }, ready(Readied::Special(offer.id)));
        Action::new(kind, offer.name, offer.text, check(who.world, &command), OnPress::Send(command))
    }));
    list
}
