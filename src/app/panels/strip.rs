//! The strip above the actions: what the chosen creature has to spend, and what the house rules let it do.

use bevy_egui::egui::{Align2, Context, Ui, vec2};

use super::{BOTTOM, GAP, LEFT, Notice, RIGHT, actions, bar};
use crate::app::session::Session;
use crate::app::theme;
use crate::app::widgets::{self, styled};
use crate::engine::plans::Pool;
use crate::engine::query::budget;

/// A pool with more than this is shown as a number, and not as dots.
const MOST_DOTS: i32 = 4;

/// How much is left in a pool.
pub fn amount(pool: &Pool) -> String {
    match pool.most {
        Some(most @ ..=MOST_DOTS) => (0..most).map(|dot| if dot < pool.left { '●' } else { '○' }).collect(),
        Some(most) => format!("{}/{most}", pool.left),
        None => pool.left.to_string(),
    }
}

fn pool(ui: &mut Ui, pool: &Pool) {
    let colour = if pool.left > 0 { theme::CREAM } else { theme::DULL };
    let words = styled(format!("{} {} ", pool.name, amount(pool)), theme::text(13.5), colour);
    ui.add(bevy_egui::egui::Label::new(words).extend()).on_hover_text(&pool.text);
}

pub fn show(ctx: &Context, session: &mut Session, notice: &mut Notice) {
    let Some(who) = session.chosen() else { return };
    let (pools, actions) = (budget::pools(who), actions::of_rules(who));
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
                actions.into_iter().for_each(|action| bar::button(ui, session, notice, action, None));
            });
        });
    });
}
