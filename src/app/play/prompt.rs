//! The line above the actions: what the chosen creature has left, and what the game is waiting for.

use bevy_egui::egui::{Color32, Label, Ui};
use egui_phosphor::fill as icon;

use crate::app::board::{Animator, colours};
use crate::app::panels::hover_card;
use crate::app::state::{Notice, Session};
use crate::app::ui::memo::Memo;
use crate::app::ui::widgets::{Button, styled};
use crate::app::ui::{keys, landmarks, theme, widgets};
use crate::client::{CastingView, Page, Suggestion, Tool, TurnView, pool_amount};
use crate::engine::commands::{Command, DmCommand};
use crate::engine::state::{Id, Seat};
use crate::host::{Pause, Revision};

/// The computer's suggested move, cached until the game changes.
pub type CachedSuggestion = Memo<Revision, Option<Suggestion>>;

pub fn show(
    ui: &mut Ui,
    animator: &Animator,
    turn: Option<TurnView>,
    session: &mut Session,
    notice: &mut Notice,
    suggestion: &mut CachedSuggestion,
) {
    ui.set_min_height(22.0);
    ui.spacing_mut().item_spacing.x = 9.0;
    turn.iter().for_each(|turn| action_economy(ui, turn));
    if let Some(choices) = session.client().casting(&session.selection) {
        casting(ui, session, choices);
    }
    if let Some(command) = notice.refused.clone().filter(|_| notice.is_fading()) {
        if Button::new(icon::GAVEL, "Overrule").key(keys::CONFIRM).size(0.0, 22.0).lit(true).used(ui) {
            session.queue(command);
        }
    } else if session.host.awaits_command() && session.selection.tool == Tool::Hand {
        if session.is_dm() {
            suggest(ui, session, suggestion);
        } else if session.client().is_fighting() && turn.as_ref().is_some_and(|it| it.has_turn) {
            hint(ui, session);
        }
    }
    let colour = if notice.is_good { theme::GOOD } else { theme::BAD };
    let (text, colour) =
        if notice.is_fading() { (notice.text.clone(), colour) } else { advice(animator, session, turn) };
    ui.add(Label::new(styled(keys::spelt_out(ui.ctx(), &text), theme::story(14.5), colour)).truncate());
}

/// Offers a player a hint and, while the board shows one, a button that takes it.
fn hint(ui: &mut Ui, session: &mut Session) {
    let button = |name| Button::new(icon::LIGHTBULB, name).key(keys::SUGGEST).size(0.0, 22.0);
    match session.hint().map(|it| it.plan.clone()) {
        None if button("Hint").used(ui) => session.ask_for_a_hint(),
        Some(plan) if button("Take the hint").lit(true).used(ui) => session.queue_plan(plan),
        _ => {}
    }
}

/// Offers the DM the computer's suggestion for the current monster, and a button that hands the monster over.
fn suggest(ui: &mut Ui, session: &mut Session, suggestion: &mut CachedSuggestion) {
    let Some(Suggestion { who, summary, plan, .. }) = suggestion
        .get(session.host.revision(), || session.client().suggestion().filter(|it| !it.is_hero))
        .clone()
    else {
        return;
    };
    let (seats, words) =
        (session.client().seats().with(who, Seat::Computer), widgets::shortened(&summary, 36));
    let shown =
        Button::new(icon::LIGHTBULB, &words).key(keys::SUGGEST).size(0.0, 22.0).with_tooltip(ui, |ui| {
            ui.label(widgets::aside("What the computer would do."));
            hover_card::preview(ui, &plan.preview);
        });
    landmarks::note(ui.ctx(), "Suggestion", shown.response.rect.center());
    if shown.used {
        session.queue_plan(plan);
    }
    let button = Button::new(icon::CPU, "Hand over").key(keys::HAND_OVER).size(0.0, 22.0);
    if button.with_tooltip(ui, |ui| _ = ui.label("The computer plays this monster from now on.")).used {
        _ = session.submit_now(Command::Dm(DmCommand::Seats(seats)));
    }
}

/// Shows what is left of the turn's movement, action, bonus action and reaction, and of the creature's pools.
fn action_economy(ui: &mut Ui, turn: &TurnView) {
    ui.label(styled(&turn.name, theme::bold(15.0), colours::side_colours(turn.side).0));
    let mut pip = |words: String, is_left: bool, tooltip: String| {
        let words = styled(words, theme::text(13.5), if is_left { theme::CREAM } else { theme::DULL });
        ui.label(if is_left { words } else { words.strikethrough() }).on_hover_text(tooltip);
    };
    pip(
        format!("{} {}", icon::FOOTPRINTS, turn.movement_left),
        turn.movement_left.0 > 0,
        turn.movement_text.clone(),
    );
    for (name, verdict) in
        [("● Action", &turn.action), ("▲ Bonus", &turn.bonus_action), ("◆ Reaction", &turn.reaction)]
    {
        let text = verdict.as_ref().map_or_else(ToString::to_string, |()| "Still to be used.".into());
        pip(name.into(), verdict.is_ok(), text);
    }
    for pool in &turn.pools {
        pip(format!("{} {}", pool.name, pool_amount(pool)), pool.left > 0, pool.text.clone());
    }
    ui.separator();
}

/// Shows the choices left while a power is being aimed: its spell slot, a wall's shape, and casting at fewer
/// targets.
fn casting(ui: &mut Ui, session: &mut Session, choices: CastingView) {
    let button = |icon, name, key| Button::new(icon, name).key(key).size(0.0, 22.0);
    if let Some((level, with_next_slot)) = choices.slot
        && Button::new(icon::SPARKLE, &format!("Level {level} spell"))
            .key(keys::SLOT)
            .size(0.0, 22.0)
            .used(ui)
    {
        session.selection.tool = with_next_slot;
    }
    if let Tool::Power { ring, .. } = &mut session.selection.tool {
        *ring ^= choices.can_be_a_ring && button(icon::CIRCLE, "Ring", keys::RING).lit(*ring).used(ui);
    }
    if let Some(cast) = choices.cast_now.filter(|_| button("", "Cast now", keys::CONFIRM).lit(true).used(ui))
    {
        session.queue(cast);
    }
}

/// Returns the prompt that says what the game is waiting for, as far as it has been animated, and its colour.
fn advice(animator: &Animator, session: &Session, turn: Option<TurnView>) -> (String, Color32) {
    let (client, selection) = (session.client(), &session.selection);
    let name =
        |id: Id| animator.order.iter().find(|slot| slot.id == id).map_or("Something", |slot| &slot.name);
    let text = match (session.host.pause(), turn) {
        _ if client.status().is_over => String::new(),
        (_, Some(_)) if selection.tool != Tool::Hand => {
            format!("{} Esc cancels.", client.aiming_advice(selection).unwrap_or_default())
        }
        _ if selection.page == Page::Ready => "Pick what to hold ready. Esc cancels.".into(),
        (Some(Pause::Closing { enemy, hero }), _) => {
            format!(
                "{} is about to close on {}. Step away now, or go on with {{I}}.",
                name(enemy),
                name(hero)
            )
        }
        (Some(Pause::Asked), Some(turn)) if turn.can_step => {
            "Paused. Click a square to spend saved movement.".into()
        }
        (Some(Pause::Asked), _) => "Paused.".into(),
        _ if animator.view.round.is_some() == animator.order.is_empty() => String::new(),
        _ if session.host.is_computers_turn() && client.is_fighting() => {
            let acting = animator.current.filter(|&id| !client.is_played_by_a_person(id));
            return (format!("{} is acting.", acting.map_or("Something", name)), theme::FADED);
        }
        (_, None) => "The computer leads the party. {Shift+Y} takes it back.".into(),
        _ if let Some(warning) = client.warning(selection) => {
            return (format!("{} {warning}", icon::WARNING), theme::BAD);
        }
        (_, Some(turn)) if !turn.has_turn => {
            format!("It is {}'s turn.", animator.current.map_or("another", name))
        }
        _ => client.advice(selection).unwrap_or_default().into(),
    };
    (text, if session.host.pause().is_some() { theme::BRASS } else { theme::CREAM })
}
