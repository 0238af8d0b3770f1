//! A creature's own attacks, spells, features and items. Where they would not fit in a row, they go on pages.

use std::collections::BTreeSet;

use egui_phosphor::fill as icon;

use super::actions::{Action, Deed};
use crate::ai::orders::Tool;
use crate::app::art;
use crate::app::keys::Shortcut;
use crate::app::session::Page;
use crate::content::words::capitalised;
use crate::content::{Aim, AttackDef, Cost, DamageKind, Harm, Outcome, PowerDef, Property};
use crate::engine::commands::{Command, Target};
use crate::engine::game::dispatch::check;
use crate::engine::magic::powers::{brings, price};
use crate::engine::query::{AttackPayment, KnownPower, budget, powers, weapons};
use crate::engine::state::{Creature, Readied, Seconds, WorldExt, clock};
use crate::grid::{Feet, Shape};

/// How many buttons fit in the row.
const ROOM: usize = 17;

fn outcomes_in_words(outcomes: &[Outcome]) -> String {
    let one = |outcome: &Outcome| match outcome {
        Outcome::Damage(dice, kind) => Some(format!("{dice} {kind}")),
        Outcome::Apply(id, _) | Outcome::Hold(id, _) | Outcome::Stack(id, ..) => {
            Some(id.as_ref().replace('-', " "))
        }
        Outcome::Push(distance) => Some(format!("pushed {distance}")),
        Outcome::CorrodeArmour => Some("armour corroded".into()),
        Outcome::Drain => Some("drained".into()),
        Outcome::If(_, then) | Outcome::IfUser(_, then, _) => {
            Some(format!("perhaps {}", outcomes_in_words(then)))
        }
        Outcome::FailedBy(margin, then) => {
            Some(format!("{} if it fails by {margin}", outcomes_in_words(then)))
        }
        _ => None,
    };
    outcomes.iter().filter_map(one).collect::<Vec<_>>().join(" and ")
}

fn harm_in_words(harm: &Harm) -> String {
    let save = harm.save.map(|(ability, dc)| format!("DC {dc} {} save or ", ability.name()));
    save.unwrap_or_default() + &outcomes_in_words(&harm.outcomes)
}

/// A weapon's property, to be added to a list.
pub fn property_in_words(property: &Property) -> String {
    match property {
        Property::Sole => ", takes the whole action".into(),
        Property::TwoHanded => ", two-handed".into(),
        Property::LeftHand => ", in the left hand".into(),
        other => format!(", {other:?}").to_lowercase(),
    }
}

/// An attack, in a line.
pub fn attack_in_words(attack: &AttackDef) -> String {
    let reach = attack
        .range
        .map_or(format!("reach {}", attack.reach), |(near, far)| format!("range {}/{far}", near.0));
    let mut words = format!("{:+} to hit, {reach}, {} {}", attack.to_hit, attack.damage, attack.kind);
    words.extend(attack.plus.iter().map(|(dice, kind)| format!(" and {dice} {kind}")));
    let shown = attack
        .properties
        .iter()
        .filter(|it| !matches!(it, Property::Natural | Property::Paired | Property::Unlisted));
    words.extend(shown.map(property_in_words));
    words.extend(attack.barred.iter().map(|why| format!("; unusable: {why}")));
    words.extend(attack.rider.iter().map(|harm| format!("; then {}", harm_in_words(harm))));
    words.extend(
        attack.charge.iter().map(|(run, harm)| format!("; after a {run} run, {}", harm_in_words(harm))),
    );
    words
}

/// What a power takes, in a line.
pub fn price_in_words(power: &PowerDef) -> String {
    let cost = match power.cost {
        Cost::Action => power.casting_minutes.map_or("Action".into(), |it| clock::span(Seconds::minutes(it))),
        Cost::BonusAction => "Bonus action".into(),
        Cost::Reaction => "Reaction".into(),
        Cost::Free => "No action".into(),
        Cost::Legendary(1) => "Legendary action".into(),
        Cost::Legendary(count) => format!("{count} legendary actions"),
    };
    let level = power.spell.map(|level| if level == 0 { "cantrip".into() } else { format!("level {level}") });
    let uses = power.uses.map(|(count, rest)| format!("{count} per {rest:?} rest").to_lowercase());
    let recharge = power.recharge.map(|face| format!("recharges on {face} or more"));
    let range = (power.range > Feet::ZERO).then(|| power.range.to_string());
    let (dc, concentration) =
        (power.dc.map(|dc| format!("DC {dc}")), power.concentration.then(|| "concentration".into()));
    [Some(cost), level, uses, recharge, range, dc, concentration]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(", ")
}

fn weapon(who: Creature, with: usize, attack: &AttackDef) -> Action {
    let swing = budget::attack_payment(who, Some(with));
    Action {
        name: capitalised(&attack.name),
        icon: match attack.kind {
            _ if attack.range.is_some() => icon::CROSSHAIR,
            _ if attack.is(Property::Natural) => icon::HAND_FIST,
            DamageKind::Bludgeoning => icon::HAMMER,
            _ => icon::SWORD,
        },
        key: None,
        text: attack_in_words(attack)
            + &weapons::left(who, attack).map(|left| format!("\n{left} left.")).unwrap_or_default(),
        note: match swing {
            Ok(AttackPayment::OffHand) => "▲".into(),
            Ok(AttackPayment::Following) => format!("×{}", who.budget().turn.attacks_left),
            _ => weapons::left(who, attack).map(|left| left.to_string()).unwrap_or_default(),
        },
        verdict: swing.map(drop),
        deed: Deed::Aim(Tool::Weapon(with)),
    }
}

fn power(who: Creature, KnownPower { def, item }: KnownPower) -> Action {
    // A slot of 0 asks for the item, of one who also knows the spell.
    let slot = item.map(|_| 0);
    let carried = || powers::known(who).filter(|it| it.item.is_some() && it.def.id == def.id).count();
    Action {
        name: def.name.clone(),
        icon: art::power_icon(who.game_state.content(), def),
        key: None,
        text: format!("{}\n{}", price_in_words(def), brings::text(who, def, slot)),
        note: match (powers::uses_left(who, def), item, def.spell) {
            (Some(left), ..) => format!("×{left}"),
            (_, Some(_), _) => format!("×{}", carried()),
            (.., Some(level @ 1..)) => format!("L{level}"),
            _ => String::new(),
        },
        verdict: price::price(who, &def.id, slot).map(drop),
        deed: match def.aim {
            // One that can be cast higher is aimed like any other, which leaves time to pick the slot.
            Aim::Area(Shape::Burst(_)) if def.higher.is_some() => {
                Deed::Aim(Tool::Power { id: def.id.clone(), slot, picked: Vec::new(), ring: false })
            }
            Aim::Myself | Aim::Area(Shape::Burst(_)) => {
                Deed::Do(Command::Use { by: who.id, power: def.id.clone(), target: Target::Myself, slot })
            }
            _ => Deed::Aim(Tool::Power { id: def.id.clone(), slot, picked: Vec::new(), ring: false }),
        },
    }
}

/// The button that turns to a page, which holds these.
fn tab(page: Page, held: &[&Action]) -> Action {
    let (name, icon) = match page {
        Page::Spells(0) => ("Cantrips".into(), icon::BOOK_OPEN),
        Page::Spells(level) => (format!("Level {level}"), icon::BOOK_OPEN),
        Page::Items => ("Items".into(), icon::BACKPACK),
        Page::Top | Page::Ready => ("Back".into(), icon::ARROW_FAT_LEFT),
    };
    let text = held.iter().map(|it| it.name.as_str()).collect::<Vec<_>>().join(", ");
    let verdict = held.iter().map(|it| it.verdict.clone()).reduce(Result::or).unwrap_or(Ok(()));
    Action { name, icon, key: None, text, note: String::new(), verdict, deed: Deed::Turn(page) }
}

/// The same action, held for later, if it can be.
fn readied(who: Creature, action: Action) -> Option<Action> {
    let with = match action.deed {
        Deed::Aim(Tool::Weapon(with)) => Readied::Attack(with),
        Deed::Aim(Tool::Power { id, .. }) | Deed::Do(Command::Use { power: id, .. }) => Readied::Power(id),
        _ => return None,
    };
    let command = Command::Ready { by: who.id, with };
    check(who.world, &command).ok().map(|()| Action { verdict: Ok(()), deed: Deed::Do(command), ..action })
}

/// What a page lists, numbered.
pub fn listed(who: Creature, page: Page) -> Vec<Action> {
    let mut seen = BTreeSet::new();
    let known = powers::known(who).filter(|it| {
        it.def.offered_on().is_none() && seen.insert((&it.def.id, it.item.is_some() && page != Page::Ready))
    });
    let home = |it: KnownPower| {
        if it.item.is_some() { Page::Items } else { it.def.spell.map_or(Page::Top, Page::Spells) }
    };
    let weapons =
        who.sheet.attacks.iter().enumerate().map(|(with, attack)| (Page::Top, weapon(who, with, attack)));
    let mut all: Vec<(Page, Action)> = weapons.chain(known.map(|it| (home(it), power(who, it)))).collect();
    // The items go on a page first, and then the spells from the highest level down.
    let (mut folded, mut length) = (Vec::new(), all.len());
    for page in
        all.iter().map(|it| it.0).filter(|&it| it != Page::Top).collect::<BTreeSet<_>>().into_iter().rev()
    {
        if length > ROOM {
            length -= all.iter().filter(|it| it.0 == page).count() - 1;
            folded.insert(0, page);
        }
    }
    let held = |page: Page| all.iter().filter(|it| it.0 == page).map(|it| &it.1).collect::<Vec<_>>();
    let tabs: Vec<Action> = if page == Page::Top {
        folded.iter().map(|&it| tab(it, &held(it))).collect()
    } else {
        vec![tab(Page::Top, &[])]
    };
    all.retain(
        |it| if page == Page::Top { !folded.contains(&it.0) } else { it.0 == page || page == Page::Ready },
    );
    let own =
        all.into_iter().filter_map(|it| if page == Page::Ready { readied(who, it.1) } else { Some(it.1) });
    own.chain(tabs)
        .enumerate()
        .map(|(index, action)| Action { key: Shortcut::numbered(index), ..action })
        .collect()
}
