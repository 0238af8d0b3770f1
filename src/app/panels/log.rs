//! The right of the window: the quest, the newest room, and the log.

use bevy_egui::egui::{Align2, Context, ScrollArea, Ui, vec2};
use egui_phosphor::fill as icon;

use super::{BOTTOM, GAP, RIGHT};
use crate::app::board::Stage;
use crate::app::session::Session;
use crate::app::settings::Settings;
use crate::app::theme;
use crate::app::widgets::{self, aside, styled};
use crate::engine::Parts;
use crate::engine::describe::{Line, Tone};

/// How many of the newest lines are shown, and how many more each click on "earlier" adds.
const PAGE: usize = 120;
/// Where it starts, below the buttons in the corner.
const START: f32 = 40.0;

pub fn show(ctx: &Context, stage: &Stage, session: &Session, settings: &Settings) {
    if settings.hide_log {
        return;
    }
    let level = session.game().world().level();
    let hint = stage.newest_tile.and_then(|tile| level.tiles.get(tile.0)).map(|tile| &tile.hint);
    widgets::float(ctx, "log", Align2::RIGHT_TOP, vec2(-GAP, START), |ui| {
        theme::panel().show(ui, |ui| {
            let size = vec2(RIGHT - GAP - 20.0, ctx.content_rect().height() - START - BOTTOM - 22.0);
            ui.set_min_size(size);
            ui.set_max_size(size);
            if !level.quest.is_empty() {
                ui.label(styled(
                    format!("{} {}", icon::FLAG_PENNANT, level.quest),
                    theme::text(13.5),
                    theme::BRASS,
                ));
            }
            if let Some(hint) = hint.filter(|hint| !hint.is_empty() && !settings.hide_hints) {
                let frame = theme::panel().fill(theme::livery(crate::content::Side::Party).1).inner_margin(6);
                frame.show(ui, |ui| {
                    ui.label(styled(format!("{} {hint}", icon::LIGHTBULB), theme::text(14.0), theme::CREAM))
                });
            }
            ui.separator();
            ScrollArea::vertical()
                .auto_shrink(false)
                .stick_to_bottom(true)
                .show(ui, |ui| lines(ui, &stage.log));
        });
    });
}

fn lines(ui: &mut Ui, log: &[Line]) {
    let id = ui.id().with("shown");
    let shown = ui.data(|data| data.get_temp(id)).unwrap_or(PAGE);
    if log.len() > shown && widgets::Button::new(icon::ARROW_UP, "Earlier").used(ui) {
        ui.data_mut(|data| data.insert_temp(id, shown + PAGE));
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    for line in &log[log.len().saturating_sub(shown)..] {
        let (font, colour, space) = match line.tone {
            Tone::Heading => (theme::display(15.0), theme::BRASS, 8.0),
            Tone::Story => (theme::story(14.5), theme::CREAM, 6.0),
            Tone::Quiet => (theme::text(13.0), theme::FADED, 4.0),
            Tone::Good => (theme::text(14.0), theme::GOOD, 3.0),
            Tone::Bad => (theme::text(14.0), theme::BAD, 3.0),
            Tone::Plain => (theme::text(14.0), theme::CREAM, 3.0),
        };
        ui.add_space(space);
        ui.label(styled(&line.text, font, colour));
        if !line.working.is_empty() {
            ui.label(aside(&line.working).size(12.0));
        }
    }
}
