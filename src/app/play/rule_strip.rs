//! The strip above the action bar: the chosen creature's resource pools, and the actions that house rules
//! give it.

use bevy_egui::egui::{Align2, Context, Ui, vec2};

use super::action_buttons;
use super::action_buttons::Controls;
use crate::app::panels::edges::{BOTTOM, GAP, LEFT, RIGHT};
use crate::app::ui::widgets::styled;
use crate::app::ui::{theme, widgets};
use crate::client::pool_amount;
use crate::engine::plans::Pool;

fn pool(ui: &mut Ui, pool: &Pool) {
    let colour = if pool.left > 0 { theme::CREAM } else { theme::DULL };
    let words = styled(format!("{} {} ", pool.name, pool_amount(pool)), theme::text(13.5), colour);
    ui.add(bevy_egui::egui::Label::new(words).extend()).on_hover_text(&pool.text);
}

pub fn show(ctx: &Context, controls: &mut Controls) {
    let (client, selection) = (controls.session.client(), &controls.session.selection);
    let (pools, actions) =
        (client.turn(selection).map(|it| it.pools).unwrap_or_default(), client.rule_actions(selection));
    if pools.is_empty() && actions.is_empty() {
        return;
    }
    widgets::float(ctx, "strip", Align2::LEFT_BOTTOM, vec2(LEFT + GAP, -BOTTOM - 2.0), |ui| {
        theme::panel().inner_margin(vec2(7.0, 3.0)).show(ui, |ui| {
            ui.set_max_width(ctx.content_rect().width() - LEFT - RIGHT - 26.0);
            ui.spacing_mut().item_spacing = vec2(4.0, 3.0);
            ui.horizontal_wrapped(|ui| {
                ui.set_row_height(28.0);
                pools.iter().for_each(|it| pool(ui, it));
                action_buttons::with_keys(actions, true).for_each(|it| controls.button(ui, it, None));
            });
        });
    });
}
