//! The top of the window: the turn order, and the round or the Exploration Turn.

use bevy_egui::egui::{Align2, Context, Sense, vec2};

use crate::app::board::{Animator, token};
use crate::app::panels::edges::{GAP, LEFT};
use crate::app::state::Session;
use crate::app::ui::widgets::{aside, styled};
use crate::app::ui::{landmarks, theme, widgets};

/// Shows the initiative order of the combatants that the animator's viewer knows of, at most `room` points
/// wide.
pub fn turn_order(ctx: &Context, animator: &Animator, room: f32) {
    if animator.order.is_empty() {
        return;
    }
    let width = ((room - 12.0) / animator.order.len() as f32).clamp(14.0, 56.0);
    widgets::float(ctx, "order", Align2::CENTER_TOP, vec2(-40.0, 3.0), |ui| {
        theme::panel().inner_margin(2).show(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.horizontal(|ui| {
                for slot in &animator.order {
                    let (rect, response) = ui.allocate_exact_size(vec2(width, 42.0), Sense::hover());
                    let is_up = animator.current == Some(slot.id);
                    token::slot(ui.painter(), rect, slot, &animator.view, is_up);
                    let acted = if slot.acted && !is_up { ", has acted this round" } else { "" };
                    response.on_hover_text(format!("{}: initiative {}{acted}", slot.name, slot.initiative));
                }
            });
        });
    });
}

/// Shows the current round or Exploration Turn, and the game time.
pub fn clock(ctx: &Context, animator: &Animator, session: &Session) {
    let status = session.client().status();
    let title = if status.is_in_town { "In town" } else { &animator.period };
    widgets::float(ctx, "clock", Align2::LEFT_TOP, vec2(GAP, GAP), |ui| {
        theme::panel().inner_margin(4).show(ui, |ui| {
            ui.set_width(LEFT - GAP - 10.0);
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.style_mut().wrap_mode = Some(bevy_egui::egui::TextWrapMode::Truncate);
            landmarks::note(
                ctx,
                title,
                ui.label(styled(title, theme::display(12.5), theme::BRASS)).rect.center(),
            );
            let time = session.client().descent().map_or(status.time, |it| {
                format!(
                    "Floor {}, score {}",
                    it.floors_won + u32::from(!status.is_goal_met && !session.client().is_in_camp()),
                    it.score
                )
            });
            ui.label(aside(time));
        });
    });
}
