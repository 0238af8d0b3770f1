//! The declarations and actions that the house rules in force offer.

use super::{Action, ActionKind, OnPress};
use crate::client::Tool;
use crate::content::Spot;
use crate::engine::combat::{actions, attack};
use crate::engine::commands::{Command, Refusal};
use crate::engine::dungeon::tiles::FORM_UP;
use crate::engine::query::budget;
use crate::engine::state::Creature;

const NO_KEY: ActionKind = ActionKind::Rule { key: None };

pub(super) fn offered(who: Creature) -> Vec<Action> {
    let declarations = attack::declarations(who).into_iter().filter(|_| who.game_state.fight().is_some());
    let (spots, declarations): (Vec<_>, Vec<_>) =
        declarations.partition(|it| Spot::among(std::slice::from_ref(&it.id)).is_some());
    let mut list = Vec::new();
    for declaration in declarations {
        let text = format!("{}\nSwitch it on, and then attack.", declaration.text);
        list.push(Action::new(
            NO_KEY,
            declaration.name,
            &text,
            declaration.verdict,
            OnPress::Toggle(declaration.id),
        ));
    }
    if !spots.is_empty() {
        let text = "Pick a part of the body, with the odds on each.";
        list.push(Action::new(NO_KEY, "Aim a strike", text, budget::can_attack(who), OnPress::AimStrike));
    }

    // An action with a target is offered once for each, and gets one button. Walking up mends "out of reach".
    let mut offers = actions::offers(who);
    offers.iter_mut().filter(|it| it.verdict == Err(Refusal::OutOfReach)).for_each(|it| it.verdict = Ok(()));
    offers.sort_by_key(|offer| (offer.name, offer.verdict.is_err()));
    offers.dedup_by_key(|offer| offer.name);
    for offer in offers {
        let on_press = match offer.target {
            Some(_) => OnPress::PickTarget(Tool::Special(offer.id.clone())),
            None if offer.id == FORM_UP => OnPress::FormUp,
            None => OnPress::Send(Command::taking(who.id, &offer)),
        };
        list.push(Action::new(
            ActionKind::Rule { key: offer.key },
            offer.name,
            offer.text,
            offer.verdict,
            on_press,
        ));
    }
    list
}
