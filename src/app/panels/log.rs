//! The log: its panel at the right of the window, and the few lines that show while that is folded away.

use std::collections::BTreeMap;

use bevy_egui::egui::{
    Align, Align2, Color32, Context, CursorIcon, Label, Painter, ScrollArea, Sense, StrokeKind, Ui, vec2,
};
use egui_phosphor::fill as icon;

use super::edges::{BOTTOM, GAP, RIGHT};
use super::{edges, why_not};
use crate::app::board::{Animator, BoardCamera};
use crate::app::state::Settings;
use crate::app::ui::widgets::{aside, styled};
use crate::app::ui::{landmarks, theme, widgets};
use crate::client::Client;
use crate::engine::commands::{Amendment, Command};
use crate::engine::text::{Line, Tone};

/// The number of log lines shown at first, and the number that each click on "Earlier" adds.
const PAGE: usize = 120;

/// The top of the log panel, in points, which is below the buttons in the corner.
const START: f32 = 40.0;

/// Shows the frame of the right-hand panel, unless the log is hidden. In camp the panel lies over a picture.
pub fn frame(ctx: &Context, settings: &Settings, client: Client, add: impl FnOnce(&mut Ui)) {
    let is_in_camp = client.is_in_camp();
    let bottom = if is_in_camp { edges::CAMP_BOTTOM } else { BOTTOM };
    if edges::is_log_open(settings, client) {
        widgets::float(ctx, "log", Align2::RIGHT_TOP, vec2(-GAP, START), |ui| {
            if is_in_camp { theme::panel() } else { theme::dock() }.show(ui, |ui| {
                let size = vec2(RIGHT - GAP - 20.0, ctx.content_rect().height() - START - bottom - 22.0);
                ui.set_min_size(size);
                ui.set_max_size(size);
                add(ui);
            });
        });
    }
}

/// Draws the last few lines of the log up from the corner of a board, in place of its panel. They give way to any creature there.
pub fn ticker(painter: &Painter, animator: &Animator, camera: &BoardCamera) {
    let mut corner = camera.window.right_bottom() - vec2(GAP, 2.0);
    let is_news = |line: &&Line| matches!(line.tone, Tone::Plain | Tone::Good | Tone::Bad);
    for (age, line) in animator.log.iter().rev().take(12).map(|it| &it.1).filter(is_news).take(3).enumerate()
    {
        let (font, colour, _) = style(line.tone);
        let words = painter.layout(
            widgets::shortened(&line.text, 70),
            font,
            colour.gamma_multiply(1.0 - 0.22 * age as f32),
            f32::INFINITY,
        );
        let plate = Align2::RIGHT_BOTTOM.anchor_size(corner, words.size() + vec2(10.0, 2.0));
        if animator.pieces.values().any(|it| !it.token.dead && camera.rect(it.area()).intersects(plate)) {
            break;
        }
        painter.rect_filled(plate, 0, theme::INK.gamma_multiply(0.85));
        painter.galley(plate.min + vec2(5.0, 1.0), words, colour);
        corner.y = plate.top();
    }
}

/// Shows the last two lines of the log, for a dialog that covers the log panel.
pub fn latest(ui: &mut Ui, client: Client) {
    let lines = client.log_from(client.event_count().saturating_sub(40)).into_iter().rev().map(|it| it.1);
    let lines: Vec<_> =
        lines.take_while(|it| !matches!(it.tone, Tone::Heading | Tone::Turn | Tone::Story)).take(2).collect();
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        lines.into_iter().rev().for_each(|it| _ = ui.add(Label::new(aside(it.text).size(12.0)).truncate()));
    });
}

/// Returns the font and colour of a log line, and the space above it.
pub fn style(tone: Tone) -> (bevy_egui::egui::FontId, Color32, f32) {
    match tone {
        Tone::Heading | Tone::Turn => (theme::display(15.0), theme::BRASS, 8.0),
        Tone::Story => (theme::story(14.5), theme::CREAM, 6.0),
        Tone::Quiet => (theme::text(13.0), theme::FADED, 4.0),
        Tone::Good => (theme::text(14.0), theme::GOOD, 3.0),
        Tone::Bad => (theme::text(14.0), theme::BAD, 3.0),
        Tone::Plain => (theme::text(14.0), theme::CREAM, 3.0),
    }
}

/// Shows the log's lines. Returns the journal entry of a result that the DM has clicked on.
pub fn lines(ui: &mut Ui, animator: &Animator, client: Client) -> Option<usize> {
    ScrollArea::vertical()
        .auto_shrink(false)
        .stick_to_bottom(!animator.is_at_mark)
        .show(ui, |ui| page(ui, animator, client))
        .inner
}

fn page(ui: &mut Ui, animator: &Animator, client: Client) -> Option<usize> {
    let (log, marked) = (&animator.log, animator.marked);
    let pin = animator.is_at_mark.then_some(log.len());
    let is_new_pin =
        ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(ui.id().with("pin")), pin)) != pin;
    let (id, mut clicked) = (ui.id().with("shown"), None);
    let shown = ui.data(|data| data.get_temp(id)).unwrap_or(PAGE);
    if log.len() > shown && widgets::Button::new(icon::ARROW_UP, "Earlier").used(ui) {
        ui.data_mut(|data| data.insert_temp(id, shown + PAGE));
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    // A look belongs to the first line from its entry on, since some events have no line.
    let mut looks = BTreeMap::<usize, Vec<_>>::new();
    for look in client.clause_looks() {
        let line = log.get(log.partition_point(|it| it.0 < look.entry));
        line.into_iter().for_each(|it| looks.entry(it.0).or_default().push(look));
    }
    for &(entry, ref line) in &log[log.len().saturating_sub(shown)..] {
        let (font, colour, space) = style(line.tone);
        ui.add_space(space);
        let (mark, colour) = if line.secret {
            (format!("{} ", icon::EYE_SLASH), theme::SECRET)
        } else {
            (String::new(), colour)
        };
        let (colour, ground) = match marked == Some(entry) {
            true => (theme::CREAM, ui.visuals().selection.bg_fill),
            false => (colour, Color32::TRANSPARENT),
        };
        let label = ui.label(styled(format!("{mark}{}", line.text), font, colour).background_color(ground));
        if is_new_pin && marked == Some(entry) && animator.is_at_mark {
            label.scroll_to_me(Some(Align::Center));
        }
        if client.seats().has_dm()
            && client.check(&Command::Amend { entry, to: Amendment::Figure(0) }).is_ok()
        {
            let label = ui
                .interact(label.rect, id.with(entry), Sense::CLICK)
                .on_hover_cursor(CursorIcon::PointingHand);
            if label.hovered() {
                ui.painter().rect_stroke(label.rect.expand(1.0), 3, (1.0, theme::BRASS), StrokeKind::Middle);
            }
            landmarks::note(ui.ctx(), "The last result", label.rect.center());
            clicked = clicked.or(label.clicked().then_some(entry));
        }

        if !line.working.is_empty() {
            ui.label(aside(&line.working).size(12.0));
        }
        looks.get(&entry).into_iter().for_each(|looks| why_not::show(ui, entry, looks));
    }
    if is_new_pin && !animator.is_at_mark {
        ui.scroll_to_cursor(Some(Align::Max));
    }
    clicked
}
