//! What the chosen creature could do: each action with its key, and why not if it cannot.

use bevy_egui::egui::Key;
use egui_phosphor::fill as icon;

use crate::ai::orders::Tool;
use crate::app::art;
use crate::app::keys::Shortcut::{self, Plain, Shift};
use crate::content::{Aim, AttackDef, Cost, DamageKind, PowerDef, Rest, ShoveWay};
use crate::engine::conditions::{DYING, HANGING, PRONE};
use crate::engine::describe::capitalised;
use crate::engine::view::View;
use crate::engine::*;
use crate::grid::{Feet, Shape};

/// What pressing an action does.
pub enum Deed {
    /// It waits for a click on the board.
    Aim(Tool),
    Do(Command),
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
const FIRST_AID: Basic = Basic("First aid", Plain(Key::A), "Stabilise a dying friend with a Medicine check.");
const JUMP: Basic = Basic("Jump", Plain(Key::J), "Click where to land. A run-up is taken if there is room.");
const CLIMB: Basic = Basic("Climb", Plain(Key::L), "Climb up or down to a square beside you.");
const STAND: Basic = Basic("Stand", Plain(Key::P), "Stand up, for half your speed.");
const DROP: Basic = Basic("Lie down", Plain(Key::P), "Drop prone. It costs nothing.");
const RISE: Basic = Basic("Up", Plain(Key::U), "Take off, or fly 5 ft higher.");
const SINK: Basic = Basic("Down", Plain(Key::N), "Fly 5 ft lower, or land.");
const SEARCH: Basic = Basic("Search", Plain(Key::X), "Search this room for traps and secret doors.");
const SHORT_REST: Basic =
    Basic("Short rest", Plain(Key::R), "An hour's rest: spend hit dice, and regain some features.");
const LONG_REST: Basic =
    Basic("Long rest", Shift(Key::R), "Eight hours in a secure room: regain everything.");
const HANDLINGS: [(Handling, Basic); 6] = [
    (Handling::Open, Basic("Open", Plain(Key::O), "Open the door or chest beside you.")),
    (Handling::Close, Basic("Shut", Shift(Key::O), "Shut the door beside you.")),
    (Handling::Pick, Basic("Pick", Plain(Key::K), "Pick the lock with thieves' tools.")),
    (Handling::Force, Basic("Force", Plain(Key::B), "Force it with an Athletics check.")),
    (Handling::Smash, Basic("Smash", Plain(Key::M), "Strike the door until it breaks.")),
    (Handling::Disarm, Basic("Disarm", Shift(Key::K), "Disarm the trap. Failing by 5 sets it off.")),
];

/// Every one of them, for the page on the keys.
pub fn every_basic() -> impl Iterator<Item = Basic> {
    let fighting = [DASH, DISENGAGE, DODGE, HELP, SHOVE, TRIP, FIRST_AID];
    let others = [JUMP, CLIMB, STAND, DROP, RISE, SINK, SEARCH, SHORT_REST, LONG_REST];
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

    fn doing(self, who: Creature, command: Command) -> Action {
        self.with(check(who.world, &command), Deed::Do(command))
    }
}

/// An attack, in a line.
pub fn attack_in_words(attack: &AttackDef) -> String {
    let reach = attack
        .range
        .map_or(format!("reach {}", attack.reach), |(near, far)| format!("range {}/{far}", near.0));
    let more: String = attack.plus.iter().map(|(dice, kind)| format!(" and {dice} {kind}")).collect();
    format!("{:+} to hit, {reach}, {} {}{more}", attack.to_hit, attack.damage, attack.kind)
}

/// What a power takes, in a line.
pub fn price_in_words(power: &PowerDef) -> String {
    let cost = match power.cost {
        Cost::Action => "Action",
        Cost::BonusAction => "Bonus action",
        Cost::Reaction => "Reaction",
        Cost::Free => "No action",
    };
    let level =
        power.spell.map(|level| if level == 0 { "cantrip".into() } else { format!("level {level} slot") });
    let uses =
        power.uses.map(|(count, rest)| format!("{count} per {} rest", format!("{rest:?}").to_lowercase()));
    let range = (power.range > Feet::ZERO).then(|| power.range.to_string());
    let concentration = power.concentration.then(|| "concentration".into());
    [Some(cost.into()), level, uses, range, concentration]
        .into_iter()
        .flatten()
        .collect::<Vec<String>>()
        .join(", ")
}

/// A creature's attacks, spells, features and items, numbered.
pub fn own(who: Creature) -> Vec<Action> {
    let attacks = who.sheet.attacks.iter().enumerate().map(|(with, attack)| Action {
        name: capitalised(&attack.name),
        icon: match attack.kind {
            _ if attack.range.is_some() => icon::CROSSHAIR,
            DamageKind::Bludgeoning => icon::HAMMER,
            _ => icon::SWORD,
        },
        key: None,
        text: attack_in_words(attack),
        note: String::new(),
        verdict: budget::can_attack(who),
        deed: Deed::Aim(Tool::Weapon(with)),
    });
    let mut known: Vec<_> = powers::known(who).filter(|it| it.def.cost != Cost::Reaction).collect();
    let carried =
        |def: &PowerDef| powers::known(who).filter(|it| it.item.is_some() && it.def.id == def.id).count();
    let mut seen = std::collections::BTreeSet::new();
    known.retain(|it| seen.insert(&it.def.id));
    let powers = known.into_iter().map(|powers::Known { def, item }| Action {
        name: def.name.clone(),
        icon: art::power_icon(who.world.content(), def),
        key: None,
        text: format!("{}\n{}", price_in_words(def), def.text),
        note: match (item, powers::uses_left(who, def), def.spell) {
            (Some(_), ..) => format!("×{}", carried(def)),
            (_, Some(left), _) => format!("×{left}"),
            (.., Some(level @ 1..)) => format!("L{level}"),
            _ => String::new(),
        },
        verdict: powers::price(who, &def.id, None).map(drop),
        deed: match def.aim {
            Aim::Myself | Aim::Area(Shape::Burst(_)) => Deed::Do(Command::Use {
                by: who.id,
                power: def.id.clone(),
                target: Target::Myself,
                slot: None,
            }),
            _ => Deed::Aim(Tool::Power { id: def.id.clone(), slot: None, picked: Vec::new() }),
        },
    });
    attacks
        .chain(powers)
        .enumerate()
        .map(|(index, action)| Action { key: Shortcut::numbered(index), ..action })
        .collect()
}

/// The actions that everybody has, as far as they make sense here, and those that the rules offer.
pub fn common(who: Creature, view: &View) -> Vec<Action> {
    let (by, fighting) = (who.id, who.world.fight().is_some());
    let (acts, moves) = (
        budget::can_pay(who, Cost::Action),
        require(who.has_turn(), Refusal::NotYourTurn).and(walk::may_move(who)),
    );
    let mut list = vec![DASH.doing(who, Command::Dash { by })];
    if fighting {
        list.extend([
            DISENGAGE.doing(who, Command::Disengage { by }),
            DODGE.doing(who, Command::Dodge { by }),
        ]);
        list.push(SHOVE.with(budget::can_attack(who), Deed::Aim(Tool::Shove(ShoveWay::Away))));
        list.push(TRIP.with(budget::can_attack(who), Deed::Aim(Tool::Shove(ShoveWay::Prone))));
    }
    list.push(HELP.with(acts.clone(), Deed::Aim(Tool::Help)));
    list.extend(
        who.allies().any(|it| it.has(&DYING)).then(|| FIRST_AID.with(acts, Deed::Aim(Tool::Stabilise))),
    );
    list.push(JUMP.with(moves.clone(), Deed::Aim(Tool::Jump)));
    let is_ledge =
        |&to: &_| view.map.is_open(to) && (view.map.cell(to).floor - who.space.z).abs() >= walk::LEDGE;
    let can_climb =
        who.has(&HANGING) || (!who.is_airborne() && who.space.at.neighbours().iter().any(is_ledge));
    list.extend(can_climb.then(|| CLIMB.with(moves, Deed::Aim(Tool::Climb))));
    list.push(if who.has(&PRONE) {
        STAND.doing(who, Command::Stand { by })
    } else {
        DROP.doing(who, Command::DropProne { by })
    });

    let fly = |rise: Feet| Command::Move { by, path: Vec::new(), height: Some(who.space.z + rise) };
    list.extend((who.sheet.fly > Feet::ZERO).then(|| RISE.doing(who, fly(Feet::SQUARE))));
    list.extend(who.has(&conditions::FLYING).then(|| SINK.doing(who, fly(-Feet::SQUARE))));
    list.extend(actions::offers(who).into_iter().map(|offer| Action {
        name: offer.name.into(),
        icon: "",
        key: Key::from_name(&offer.key.to_string()).map(Plain),
        text: offer.text.into(),
        note: String::new(),
        verdict: offer.verdict,
        deed: Deed::Do(Command::Special { by, action: offer.id }),
    }));

    for (how, basic) in HANDLINGS {
        let near = view.fixtures.iter().filter(|it| fixtures::within_reach(who, it.1)).map(|it| it.0);
        let mut fitting =
            near.filter(|&thing| !matches!(fixtures::attempt(who, thing, how), Err(Refusal::CannotHandle)));
        list.extend(fitting.next().map(|thing| basic.doing(who, Command::Handle { by, thing, how })));
    }
    if !fighting {
        list.push(SEARCH.doing(who, Command::Search { by }));
        list.extend([
            SHORT_REST.doing(who, Command::Rest(Rest::Short)),
            LONG_REST.doing(who, Command::Rest(Rest::Long)),
        ]);
    }
    list
}
