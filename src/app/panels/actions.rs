//! The actions that everybody has: each with its key, and why not if the chosen creature cannot take it.

use bevy_egui::egui::Key;

use super::Dialog;
use super::rest::Resting;
use crate::ai::orders::Tool;
use crate::app::keys::Shortcut;
use crate::app::keys::Shortcut::{Plain, Shift};
use crate::app::session::Page;
use crate::content::{Cost, Rest, ShoveWay, Tag};
use crate::engine::combat::{actions, attack, holds, objects};
use crate::engine::commands::refusal::require;
use crate::engine::commands::{Command, Interaction, Refusal, Verdict};
use crate::engine::dungeon::interactions;
use crate::engine::game::dispatch::check;
use crate::engine::movement::planning;
use crate::engine::query::{budget, grapples, reach};
use crate::engine::state::conditions::{self, HANGING, PRONE};
use crate::engine::state::{BasicAction, Creature, Readied, WorldExt, campaign};
use crate::engine::view::View;
use crate::grid::Feet;

/// What pressing an action does.
pub enum Deed {
    /// It waits for a click on the board.
    Aim(Tool),
    Do(Command),
    Turn(Page),
    Show(Dialog),
    /// Switches a declaration on or off.
    Declare(Tag),
}

pub struct Action {
    pub name: String,
    pub icon: &'static str,
    pub key: Option<Shortcut>,
    pub text: String,
    /// A word in the corner, such as how many uses are left.
    pub note: String,
    pub verdict: Verdict,
    pub deed: Deed,
}

/// An action of everybody's: its name, its key and what it does.
pub struct Basic(pub &'static str, pub Shortcut, pub &'static str);

const DASH: Basic = Basic("Dash", Plain(Key::D), "Gain your speed again in movement.");

const DISENGAGE: Basic = Basic("Disengage", Plain(Key::E), "Draw no opportunity attacks this turn.");

const DODGE: Basic = Basic("Dodge", Plain(Key::Q), "Attacks on you have disadvantage until your next turn.");

const HELP: Basic = Basic("Help", Plain(Key::H), "Distract a foe, aid a friend's check, or wake a sleeper.");

const SHOVE: Basic = Basic("Shove", Plain(Key::V), "Push a creature 5 ft away, in place of an attack.");

const TRIP: Basic = Basic("Trip", Plain(Key::T), "Shove a creature prone, in place of an attack.");

const GRAPPLE: Basic = Basic("Grab", Shift(Key::G), "Grapple a creature, in place of an attack, to drag it.");

const LET_GO: Basic = Basic("Let go", Shift(Key::H), "End your grapples. It costs nothing.");

const ESCAPE: Basic = Basic("Escape", Shift(Key::X), "Try to get out of a grapple, a net or a web.");

const HIDE: Basic = Basic("Hide", Plain(Key::Z), "Slip from sight, where no enemy has a clear view of you.");

const READY: Basic = Basic("Ready", Plain(Key::W), "Hold a move or an action until a trigger that you pick.");

const READY_MOVE: Basic = Basic("Move", Plain(Key::W), "Move up to your speed when the trigger comes.");

const READY_HANDLE: Basic =
    Basic("Use a door", Plain(Key::O), "Deal with a door, a chest or a trap beside you.");

const BREAK: Basic = Basic("Break", Shift(Key::D), "Attack a web, a net or a conjured wall.");

const FIRST_AID: Basic = Basic("First aid", Plain(Key::A), "Stabilise a dying friend with a Medicine check.");

const JUMP: Basic = Basic("Jump", Plain(Key::J), "Click where to land. A run-up is taken if there is room.");

const CLIMB: Basic = Basic("Climb", Plain(Key::L), "Climb up or down to a square beside you.");

const STAND: Basic = Basic("Stand", Plain(Key::P), "Get up from the floor.");

const DROP: Basic = Basic("Lie down", Plain(Key::P), "Drop prone. It costs nothing.");

const RISE: Basic = Basic("Up", Plain(Key::U), "Take off, or fly 5 ft higher.");

const SINK: Basic = Basic("Down", Plain(Key::N), "Fly 5 ft lower, or land.");

const SEARCH: Basic = Basic("Search", Plain(Key::X), "Search this room for traps and secret doors.");

const SHORT_REST: Basic = Basic("Short rest", Plain(Key::R), "Spend hit dice, and regain some features.");

const LONG_REST: Basic = Basic("Long rest", Shift(Key::R), "In a secure room: regain hit points and spells.");

const LEAVE: Basic = Basic("Leave", Shift(Key::Q), "In a campaign, go back to the daylight.");

const HANDLINGS: [(Interaction, Basic); 6] = [
    (Interaction::Open, Basic("Open", Plain(Key::O), "Open the door or chest beside you.")),
    (Interaction::Close, Basic("Shut", Shift(Key::O), "Shut the door beside you.")),
    (Interaction::Pick, Basic("Pick", Plain(Key::K), "Pick the lock with thieves' tools.")),
    (Interaction::Force, Basic("Force", Plain(Key::B), "Force it with an Athletics check.")),
    (Interaction::Smash, Basic("Smash", Plain(Key::M), "Strike the door until it breaks.")),
    (Interaction::Disarm, Basic("Disarm", Shift(Key::K), "Disarm the trap. Failing by 5 sets it off.")),
];

/// Every one of them, for the page on the keys.
pub fn every_basic() -> impl Iterator<Item = Basic> {
    let fighting =
        [DASH, DISENGAGE, DODGE, HELP, SHOVE, TRIP, GRAPPLE, LET_GO, ESCAPE, HIDE, READY, FIRST_AID];
    let others = [BREAK, JUMP, CLIMB, STAND, DROP, RISE, SINK, SEARCH, SHORT_REST, LONG_REST, LEAVE];
    fighting.into_iter().chain(others).chain(HANDLINGS.map(|it| it.1))
}

impl Basic {
    fn with(self, verdict: Verdict, deed: Deed) -> Action {
        let Basic(name, key, text) = self;
        Action {
            name: name.into(),
            icon: "",
            key: Some(key),
            text: text.into(),
            note: String::new(),
            verdict,
            deed,
        }
    }

    fn resting(self, who: Creature, kind: Rest) -> Action {
        self.with(
            check(who.world, &Command::Rest(kind)),
            Deed::Show(Dialog::Rest(Resting::new(who.world, kind))),
        )
    }

    fn doing(self, who: Creature, command: Command) -> Action {
        self.with(check(who.world, &command), Deed::Do(command))
    }
}

/// The actions that everybody has, as far as they make sense here.
pub fn common(who: Creature, view: &View) -> Vec<Action> {
    let (by, fighting) = (who.id, who.game_state.fight().is_some());
    let (acts, moves) = (
        budget::can_pay(who, Cost::Action),
        require(who.has_turn(), Refusal::NotYourTurn).and(planning::may_move(who)),
    );
    let mut list = vec![DASH.doing(who, Command::Dash { by })];
    if fighting {
        list.extend([
            DISENGAGE.doing(who, Command::Disengage { by }),
            DODGE.doing(who, Command::Dodge { by }),
        ]);
        let shoves = [(SHOVE, ShoveWay::Away), (TRIP, ShoveWay::Prone), (GRAPPLE, ShoveWay::Grapple)];
        list.extend(shoves.map(|(basic, way)| {
            basic.with(budget::attack_payment(who, None).map(drop), Deed::Aim(Tool::Shove(way)))
        }));
        list.extend([
            HIDE.doing(who, Command::Hide { by }),
            READY.with(acts.clone(), Deed::Turn(Page::Ready)),
        ]);
    }
    list.extend(holds::escape_chance(who).map(|_| ESCAPE.doing(who, Command::Escape { by })));
    list.extend(grapples::victims(who).next().map(|_| LET_GO.doing(who, Command::LetGo { by })));
    list.extend(objects::are_any(who).then(|| BREAK.with(budget::can_attack(who), Deed::Aim(Tool::Break))));
    list.push(HELP.with(acts.clone(), Deed::Aim(Tool::Help)));
    list.extend(
        who.allies().any(|it| it.is_dying()).then(|| FIRST_AID.with(acts, Deed::Aim(Tool::Stabilise))),
    );
    list.push(JUMP.with(moves.clone(), Deed::Aim(Tool::Jump)));
    let is_ledge =
        |&to: &_| view.map.is_open(to) && (view.map.cell(to).floor - who.space.z).abs() >= planning::LEDGE;
    let can_climb =
        who.has(&HANGING) || (!who.is_airborne() && who.space.at.neighbours().iter().any(is_ledge));
    list.extend(can_climb.then(|| CLIMB.with(moves, Deed::Aim(Tool::Climb))));
    list.push(if who.has(&PRONE) {
        STAND.doing(who, Command::Stand { by })
    } else {
        DROP.doing(who, Command::DropProne { by })
    });

    let fly = |rise: Feet| Command::Move { by, path: Vec::new(), height: Some(who.space.z + rise) };
    list.extend((who.wings() > Feet::ZERO).then(|| RISE.doing(who, fly(Feet::SQUARE))));
    list.extend(who.has(&conditions::FLYING).then(|| SINK.doing(who, fly(-Feet::SQUARE))));

    for (how, basic) in HANDLINGS {
        let near = view.fixtures.iter().filter(|it| reach::within_reach(who, it.1)).map(|it| it.0);
        let mut fitting = near
            .filter(|&thing| !matches!(interactions::attempt(who, thing, how), Err(Refusal::CannotHandle)));
        list.extend(fitting.next().map(|thing| basic.doing(who, Command::Handle { by, thing, how })));
    }
    if !fighting {
        list.push(SEARCH.doing(who, Command::Search { by }));
        list.extend([SHORT_REST.resting(who, Rest::Short), LONG_REST.resting(who, Rest::Long)]);
        list.extend(campaign::region(who.world).map(|_| LEAVE.doing(who, Command::Retreat)));
    }
    list
}

/// The move and the actions of everybody's that can be readied, in place of the usual ones.
pub fn to_ready(who: Creature) -> Vec<Action> {
    let basic = |action| match action {
        BasicAction::Shove => SHOVE,
        BasicAction::Trip => TRIP,
        BasicAction::Grapple => GRAPPLE,
        BasicAction::Dodge => DODGE,
        BasicAction::Help => HELP,
        BasicAction::Hide => HIDE,
        BasicAction::Search => SEARCH,
        BasicAction::Stabilise => FIRST_AID,
        BasicAction::Escape => ESCAPE,
        BasicAction::Handle => READY_HANDLE,
    };
    let all = [(READY_MOVE, Readied::Move)]
        .into_iter()
        .chain(BasicAction::ALL.map(|it| (basic(it), Readied::Basic(it))));
    let mut list: Vec<Action> =
        all.map(|(basic, with)| basic.doing(who, Command::Ready { by: who.id, with })).collect();
    let mut offers = actions::offers(who);
    offers.retain(|it| it.cost == crate::content::Cost::Action);
    offers.dedup_by_key(|it| it.name);
    list.extend(offers.into_iter().map(|it| {
        let command = Command::Ready { by: who.id, with: Readied::Special(it.id) };
        Action { key: None, ..Basic(it.name, READY.1, it.text).doing(who, command) }
    }));
    list
}

/// What can be declared with an attack, and the actions that the rules in force offer.
pub fn of_rules(who: Creature) -> Vec<Action> {
    let action = |name: &str, text: String, verdict, deed| Action {
        name: name.into(),
        icon: "",
        key: None,
        text,
        note: String::new(),
        verdict,
        deed,
    };
    let declarations = attack::declarations(who).into_iter().filter(|_| who.game_state.fight().is_some());
    let (spots, declarations): (Vec<_>, Vec<_>) =
        declarations.partition(|it| crate::content::Spot::among(std::slice::from_ref(&it.id)).is_some());
    let mut list: Vec<_> = declarations
        .into_iter()
        .map(|it| {
            action(
                it.name,
                format!("{}\nSwitch it on, and then attack.", it.text),
                it.verdict,
                Deed::Declare(it.id),
            )
        })
        .collect();
    let aim = || {
        action(
            "Aim a strike",
            "Pick a part of the body, with the odds on each.".into(),
            budget::can_attack(who),
            Deed::Show(Dialog::Aim(Default::default())),
        )
    };
    list.extend(spots.first().map(|_| aim()));
    // One that is aimed at a creature is offered once for each, and gets one button. Walking up mends "out of reach".
    let mut offers = actions::offers(who);
    offers.iter_mut().filter(|it| it.verdict == Err(Refusal::OutOfReach)).for_each(|it| it.verdict = Ok(()));
    offers.sort_by_key(|offer| (offer.name, offer.verdict.is_err()));
    offers.dedup_by_key(|offer| offer.name);
    list.extend(offers.into_iter().map(|offer| {
        let deed = if offer.target.is_some() {
            Deed::Aim(Tool::Special(offer.id.clone()))
        } else {
            Deed::Do(Command::taking(who.id, &offer))
        };
        let key = offer.key.and_then(|key| Key::from_name(&key.to_string())).map(Plain);
        Action { key, ..action(offer.name, offer.text.into(), offer.verdict, deed) }
    }));
    let keyless = list.iter_mut().filter(|action| action.key.is_none());
    keyless
        .zip(1..=9)
        .for_each(|(action, digit)| action.key = Key::from_name(&digit.to_string()).map(Shortcut::Ctrl));
    list
}
