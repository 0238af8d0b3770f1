//! A creature's own attacks, spells, features and items. Where they would not fit in a row, they go on pages.

use std::collections::BTreeSet;

use super::{Action, ActionKind, OnPress, usefulness};
use crate::client::{Page, Tool, icons};
use crate::content::words::capitalised;
use crate::content::{Aim, AttackDef, Tag};
use crate::engine::commands::{Command, Target};
use crate::engine::game::dispatch::check;
use crate::engine::magic::powers::{price, scaling};
use crate::engine::query::{AttackPayment, KnownPower, budget, powers, weapons};
use crate::engine::state::{Creature, Readied};
use crate::engine::text::stat_blocks::{attack_in_words, price_in_words};
use crate::grid::Shape;

/// How many buttons fit in the row.
const ROOM: usize = 17;

fn weapon(who: Creature, with: usize, attack: &AttackDef) -> Action {
    let (payment, left) = (budget::attack_payment(who, Some(with)), weapons::left(who, attack));
    Action {
        kind: ActionKind::Own { icon: icons::of_attack(attack), pictures: icons::pictures_of_attack(attack) },
        is_useful: payment.is_ok() && usefulness::of_attack(who, with),
        name: capitalised(&attack.name),
        text: attack_in_words(attack) + &left.map(|left| format!("\n{left} left.")).unwrap_or_default(),
        note: match payment {
            Ok(AttackPayment::OffHand) => "▲".into(),
            Ok(AttackPayment::Following) => format!("×{}", who.budget().turn.attacks_left),
            _ => left.map(|left| left.to_string()).unwrap_or_default(),
        },
        verdict: payment.map(drop),
        on_press: OnPress::PickTarget(Tool::Weapon(with)),
    }
}

fn power(who: Creature, known: KnownPower) -> Action {
    let KnownPower { def, item, innate } = known;
    // A slot of 0 asks for the item, of a creature that also knows the spell.
    let slot = item.map(|_| 0);
    let carried = || powers::known(who).filter(|it| it.item.is_some() && it.def.id == def.id).count();
    // A burst that can be cast higher is aimed like any other power, which leaves time to pick the slot.
    let needs_no_target =
        def.aim == Aim::Myself || (matches!(def.aim, Aim::Area(Shape::Burst(_))) && def.higher.is_none());
    let verdict = price::price(who, &def.id, slot).map(drop);
    Action {
        kind: ActionKind::Own {
            icon: icons::of_power(who.game_state.content(), def),
            pictures: vec![def.id.clone().into(), def.name.clone().into()],
        },
        is_useful: verdict.is_ok() && usefulness::of_power(who, def),
        name: def.name.clone(),
        text: format!("{}\n{}", price_in_words(def), scaling::text(who, def, slot)),
        note: match (known.uses_left(who), item, def.spell) {
            (Some(left), ..) => format!("×{left}"),
            _ if innate.is_some() || known.cast_by_item(who).is_some() => String::new(),
            (_, Some(_), _) => format!("×{}", carried()),
            (.., Some(level @ 1..)) => format!("L{level}"),
            _ => String::new(),
        },
        verdict,
        on_press: if needs_no_target {
            OnPress::Send(Command::Use { by: who.id, power: def.id.clone(), target: Target::Myself, slot })
        } else {
            OnPress::PickTarget(Tool::Power { id: def.id.clone(), slot, picked: Vec::new(), ring: false })
        },
    }
}

/// The button that turns to a page, which holds some actions.
fn page_button(page: Page, held: &[&Action]) -> Action {
    let (name, icon) = match page {
        Page::Spells(0) => ("Cantrips".into(), "spellbook"),
        Page::Spells(level) => (format!("Level {level}"), "spellbook"),
        Page::Items => ("Items".into(), "backpack"),
        Page::Top | Page::Ready => ("Back".into(), "arrow-left"),
    };
    let text = held.iter().map(|it| it.name.as_str()).collect::<Vec<_>>().join(", ");
    let verdict = held.iter().map(|it| it.verdict.clone()).reduce(Result::or).unwrap_or(Ok(()));
    Action::new(
        ActionKind::Own { icon: Tag::of(icon), pictures: Vec::new() },
        &name,
        &text,
        verdict,
        OnPress::ShowPage(page),
    )
}

/// The button that readies an action, if it can be readied.
fn readied(who: Creature, action: Action) -> Option<Action> {
    let with = match action.on_press {
        OnPress::PickTarget(Tool::Weapon(with)) => Readied::Attack(with),
        OnPress::PickTarget(Tool::Power { id, .. }) | OnPress::Send(Command::Use { power: id, .. }) => {
            Readied::Power(id)
        }
        _ => return None,
    };
    let command = Command::Ready { by: who.id, with };
    check(who.world, &command).ok().map(|()| Action {
        verdict: Ok(()),
        is_useful: true,
        on_press: OnPress::Send(command),
        ..action
    })
}

/// The buttons of one page.
pub(super) fn page(who: Creature, page: Page) -> Vec<Action> {
    let mut seen = BTreeSet::new();
    let known = powers::known(who).filter(|it| {
        it.def.offered_on().is_none() && seen.insert((&it.def.id, it.item.is_some() && page != Page::Ready))
    });
    let home = |it: KnownPower| {
        if it.item.is_some() { Page::Items } else { it.def.spell.map_or(Page::Top, Page::Spells) }
    };
    let weapons = who.sheet.attacks.iter().enumerate().map(|(with, it)| (Page::Top, weapon(who, with, it)));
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
    let page_buttons: Vec<Action> = match page {
        Page::Top => folded.iter().map(|&it| page_button(it, &held(it))).collect(),
        _ => vec![page_button(Page::Top, &[])],
    };
    all.retain(
        |it| if page == Page::Top { !folded.contains(&it.0) } else { it.0 == page || page == Page::Ready },
    );
    let own =
        all.into_iter().filter_map(|it| if page == Page::Ready { readied(who, it.1) } else { Some(it.1) });
    own.chain(page_buttons).collect()
}
