//! The action bar at the bottom of the window. It shows what is useful now, and a tray above it has every action.

use bevy_egui::egui::{Align2, Context, ScrollArea, Ui, vec2};
use egui_phosphor::fill as icon;

use super::action_buttons::{self, Controls};
use super::{prompt, turn_buttons};
use crate::app::board::Animator;
use crate::app::panels::edges::{BOTTOM, GAP, LEFT};
use crate::app::state::{Dialog, Settings};
use crate::app::ui::keys::Shortcut;
use crate::app::ui::widgets::Button;
use crate::app::ui::{fields, keys, theme, widgets};
use crate::client::{Action, OnPress, Page, Selection, TurnView};

/// The width of an attack's or a power's tile.
const TILE: f32 = 66.0;
/// The most tiles on the bar, unless a page of them is open.
const MOST_TILES: usize = 9;

/// What the bar remembers from frame to frame.
#[derive(Default)]
pub struct BarState {
    is_tray_open: bool,
    suggestion: prompt::CachedSuggestion,
    warned: turn_buttons::Warned,
    /// The creature's own actions and the common ones, as they were last shown.
    actions: (Vec<Keyed>, Vec<Keyed>),
    /// What the creature has left of its turn, as it was last shown.
    turn: Option<TurnView>,
}

type Keyed = (Action, Option<Shortcut>);

/// Returns which of a creature's own actions have a place on the bar. Pages come first, as they stand for the most.
fn shortlist(own: &[Keyed], selection: &Selection) -> Vec<bool> {
    let is_page = |it: &Action| matches!(it.on_press, OnPress::ShowPage(_));
    let rank = |it: &Action| (!it.is_selected(selection), !is_page(it));
    let mut useful: Vec<usize> =
        (0..own.len()).filter(|&it| own[it].0.is_useful || own[it].0.is_selected(selection)).collect();
    let pages = useful.iter().filter(|&&it| is_page(&own[it].0)).count();
    useful.sort_by_key(|&it| rank(&own[it].0));
    // What is left out comes from the middle: weapons are first in the list, and the strongest spells last.
    let (first, spare) = (pages + 3, useful.len().saturating_sub(MOST_TILES.max(pages + 3)));
    if spare > 0 {
        useful.drain(first..first + spare);
    }
    (0..own.len()).map(|it| selection.page != Page::Top || useful.contains(&it)).collect()
}

pub fn show(
    ctx: &Context,
    animator: &Animator,
    controls: &mut Controls,
    settings: &mut Settings,
    state: &mut BarState,
) {
    let (client, selection) = (controls.session.client(), &controls.session.selection);
    // The game is ahead of the board, and the bar must not give away that the last blow has landed.
    if !animator.lags_behind_a_victory() {
        let own = action_buttons::with_keys(client.own_actions(selection), false).collect();
        let of_rules = action_buttons::with_keys(client.rule_actions(selection), true);
        let basic = action_buttons::with_keys(client.basic_actions(selection, &animator.view), false);
        (state.actions, state.turn) = ((own, of_rules.chain(basic).collect()), client.turn(selection));
    }
    let (own, common) = state.actions.clone();
    let (shown, is_on_a_page) = (shortlist(&own, selection), selection.page != Page::Top);
    if state.is_tray_open && !is_on_a_page {
        state.is_tray_open = tray(ctx, controls, settings, (&own, &common));
    }
    widgets::float(ctx, "bar", Align2::CENTER_BOTTOM, vec2(0.0, -2.0), |ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        let size = vec2(ctx.content_rect().width() - 2.0 * GAP - turn_buttons::WIDTH - 4.0, BOTTOM - 8.0);
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_min_size(size);
                ui.set_max_width(size.x);
                ui.horizontal(|ui| {
                    prompt::show(
                        ui,
                        animator,
                        state.turn.clone(),
                        controls.session,
                        controls.notice,
                        &mut state.suggestion,
                    )
                });
                ScrollArea::horizontal().show(ui, |ui| {
                    ui.horizontal_top(|ui| row(ui, controls, state, own.into_iter().zip(shown), common))
                });
            });
            ui.vertical(|ui| turn_buttons::show(ui, controls, &mut state.warned));
        });
        settings.pause_when_closed_on ^= widgets::has_keys(ui) && keys::AUTO_PAUSE.pressed(ctx);
    });
}

fn row(
    ui: &mut Ui,
    controls: &mut Controls,
    state: &mut BarState,
    own: impl Iterator<Item = (Keyed, bool)>,
    common: Vec<Keyed>,
) {
    for (it, is_shown) in own {
        if is_shown { _ = controls.button(ui, it, Some(TILE)) } else { controls.hear(ui, it) }
    }
    let selection = &controls.session.selection;
    let (page, has_more) = (selection.page, !common.is_empty());
    let (shown, hidden): (Vec<_>, Vec<_>) = common
        .into_iter()
        .partition(|it| page == Page::Ready || it.0.is_useful || it.0.is_selected(selection));
    if has_more && page == Page::Top {
        let button = Button::new(icon::DOTS_THREE_OUTLINE, "All actions")
            .key(keys::ALL_ACTIONS)
            .unmarked()
            .tile("")
            .size(TILE, 54.0);
        state.is_tray_open ^= button
            .lit(state.is_tray_open)
            .with_tooltip(ui, |ui| _ = ui.label("The bar has what is useful now. This opens the rest."))
            .used;
    }
    let mut shown = shown.into_iter().peekable();
    while shown.peek().is_some() {
        ui.vertical(|ui| shown.by_ref().take(2).for_each(|it| _ = controls.button(ui, it, None)));
    }
    hidden.into_iter().for_each(|it| controls.hear(ui, it));
}

/// Shows every action above the bar, and returns whether the tray stays open.
fn tray(
    ctx: &Context,
    controls: &mut Controls,
    settings: &mut Settings,
    (own, common): (&[Keyed], &[Keyed]),
) -> bool {
    let mut is_done =
        !ctx.text_edit_focused() && *controls.dialog == Dialog::None && keys::CANCEL.pressed(ctx);
    widgets::float(ctx, "tray", Align2::LEFT_BOTTOM, vec2(LEFT + GAP, -BOTTOM - 2.0), |ui| {
        theme::panel().show(ui, |ui| {
            ui.set_max_width(11.0 * (TILE + 4.0));
            ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
            ui.horizontal_wrapped(|ui| {
                own.iter().for_each(|it| is_done |= controls.button(ui, it.clone(), Some(TILE)))
            });
            ui.horizontal_wrapped(|ui| {
                common.iter().for_each(|it| is_done |= controls.button(ui, it.clone(), None))
            });
            fields::switch(ui, "Auto-pause", &mut settings.pause_when_closed_on)
                .on_hover_text("Pause when an enemy is about to close on a hero who could step away.");
        });
    });
    !is_done && !common.is_empty()
}
