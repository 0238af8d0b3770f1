//! The panel at the right of the window: the quest, the newest room's hint, and the log.

use std::collections::BTreeMap;

use bevy_egui::egui::{
    Align, Align2, Color32, Context, CursorIcon, Label, ScrollArea, Sense, StrokeKind, Ui, vec2,
};
use egui_phosphor::fill as icon;

use super::edges::{BOTTOM, GAP, RIGHT};
use super::why_not;
use crate::app::board::{Animator, colours};
use crate::app::state::{Session, Settings};
use crate::app::ui::widgets::{aside, styled};
use crate::app::ui::{keys, landmarks, theme, widgets};
use crate::client::Client;
use crate::engine::commands::{Amendment, Command};
use crate::engine::text::Tone;

/// The number of log lines shown at first, and the number that each click on "Earlier" adds.
const PAGE: usize = 120;

/// The top of the log panel, in points, which is below the buttons in the corner.
const START: f32 = 40.0;

/// Shows the frame of the right-hand panel, unless the log is hidden. In camp the panel lies over a picture.
pub fn frame(ctx: &Context, settings: &Settings, is_in_camp: bool, add: impl FnOnce(&mut Ui)) {
    if !settings.hide_log {
        widgets::float(ctx, "log", Align2::RIGHT_TOP, vec2(-GAP, START), |ui| {
            if is_in_camp { theme::panel() } else { theme::dock() }.show(ui, |ui| {
                let size = vec2(RIGHT - GAP - 20.0, ctx.content_rect().height() - START - BOTTOM - 22.0);
                ui.set_min_size(size);
                ui.set_max_size(size);
                add(ui);
            });
        });
    }
}

/// Shows the players' log panel, with the quest and the newest room's hint above the log.
pub fn show(ctx: &Context, animator: &Animator, session: &Session, settings: &Settings) {
    let client = session.client();
    let hint = animator.newest_tile.and_then(|tile| client.hint(tile)).map(|it| keys::spelt_out(ctx, it));
    frame(ctx, settings, session.client().is_in_camp(), |ui| {
        if let Some(quest) = client.status().quest {
            ui.label(styled(format!("{} {quest}", icon::FLAG_PENNANT), theme::text(13.5), theme::BRASS));
        }
        if let Some(hint) = hint.filter(|_| !settings.hide_hints) {
            let frame =
                theme::panel().fill(colours::side_colours(crate::content::Side::Party).1).inner_margin(6);
            frame.show(ui, |ui| {
                ui.label(styled(format!("{} {hint}", icon::LIGHTBULB), theme::text(14.0), theme::CREAM))
            });
        }
        ui.separator();
        lines(ui, animator, client);
    });
}

/// Shows the last two lines of the log, for a dialog that covers the log panel.
pub fn latest(ui: &mut Ui, client: Client) {
    let lines = client.log_from(client.event_count().saturating_sub(40)).into_iter().rev().map(|it| it.1);
    let lines: Vec<_> =
        lines.take_while(|it| !matches!(it.tone, Tone::Heading | Tone::Story)).take(2).collect();
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        lines.into_iter().rev().for_each(|it| _ = ui.add(Label::new(aside(it.text).size(12.0)).truncate()));
    });
}

/// Returns the font and colour of a log line, and the space above it.
pub fn style(tone: Tone) -> (bevy_egui::egui::FontId, Color32, f32) {
    match tone {
        Tone::Heading => (theme::display(15.0), theme::BRASS, 8.0),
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
