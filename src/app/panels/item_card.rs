//! An item's card and description, and the bar that shows a hero's load.

use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{Align, Align2, Color32, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};

use crate::app::board::icons;
use crate::app::ui::widgets::{aside, styled};
use crate::app::ui::{focus, landmarks, theme, widgets};
use crate::client::{Comparison, ItemView, LoadView};
use crate::content::Rarity;

const SIZE: Vec2 = vec2(114.0, 100.0);

/// The width of a row of five item cards.
pub const ROW: f32 = 5.0 * (SIZE.x + 6.0) + 10.0;

pub fn colour(rarity: Option<Rarity>) -> Color32 {
    rarity.map_or(theme::FADED, |it| {
        [theme::CREAM, theme::GOOD, theme::SKY, theme::SECRET, theme::BRASS][it as usize]
    })
}

/// Shows an item's card, and returns whether it was clicked.
pub fn show(ui: &mut Ui, card: &ItemView, count: usize, is_chosen: bool) -> bool {
    let (rect, response) = focus::pressable(ui, SIZE);
    let (painter, tint) = (ui.painter(), colour(card.rarity));
    let edge = if is_chosen {
        Stroke::new(2.0, theme::BRASS)
    } else {
        Stroke::new(1.0, if card.is_magic { tint } else { theme::EDGE })
    };
    painter.rect(
        rect,
        7,
        if is_chosen || response.hovered() { theme::RAISED } else { theme::LEATHER },
        edge,
        StrokeKind::Inside,
    );
    painter.text(
        rect.center_top() + vec2(0.0, 28.0),
        Align2::CENTER_CENTER,
        icons::glyph(&card.icon),
        theme::text(26.0),
        tint,
    );
    painter.text(
        rect.left_top() + vec2(6.0, 4.0),
        Align2::LEFT_TOP,
        card.state,
        theme::bold(11.0),
        theme::BRASS,
    );
    let count = if count > 1 { format!("×{count}") } else { String::new() };
    painter.text(
        rect.right_top() + vec2(-6.0, 4.0),
        Align2::RIGHT_TOP,
        count,
        theme::bold(12.0),
        theme::CREAM,
    );
    for (text, font, ink, rows, up) in [
        (card.name.clone(), theme::bold(12.5), theme::CREAM, 2, 40.0),
        (card.facts.join(" · "), theme::text(11.0), theme::FADED, 1, 12.0),
    ] {
        let mut job = LayoutJob::simple(text, font, ink, SIZE.x - 6.0);
        (job.halign, job.wrap.max_rows) = (Align::Center, rows);
        let galley = painter.layout_job(job);
        painter.galley(rect.center_bottom() - vec2(0.0, up + galley.size().y / 2.0), galley, ink);
    }
    if ui.clip_rect().contains(rect.center()) {
        landmarks::note(ui.ctx(), format_args!("Card: {}", card.name), rect.center());
    }
    // The card gives up focus so that the next Enter goes to the item's actions.
    response.clicked().then(|| response.surrender_focus()).is_some()
}

/// Shows all that the party knows of an item.
pub fn describe(ui: &mut Ui, card: &ItemView) {
    widgets::heading(ui, &card.name);
    card.rarity
        .into_iter()
        .for_each(|it| _ = ui.label(styled(it.name(), theme::bold(13.0), colour(Some(it)))));
    if !card.story.is_empty() {
        ui.label(styled(&card.story, theme::story(14.5), theme::CREAM));
    }
    card.rules.iter().for_each(|line| _ = ui.label(aside(line)));
    ui.label(aside(card.facts.join(" · ")).color(theme::CREAM));
}

/// Shows what an item would change for each hero.
pub fn compare(ui: &mut Ui, comparisons: &[Comparison]) {
    for it in comparisons {
        let (sign, colour) = if it.gain > 0 { ("▲", theme::GOOD) } else { ("–", theme::FADED) };
        ui.label(styled(format!("{sign} {}: {}", it.name, it.text), theme::text(12.5), colour));
    }
}

/// Shows a bar of how much a hero carries, with a mark at each encumbrance threshold.
pub fn load_bar(ui: &mut Ui, burden: &LoadView, width: f32) {
    let (rect, response) = ui.allocate_exact_size(vec2(width, 22.0), Sense::hover());
    let (share, passed) = (
        |load: i32| load as f32 / burden.capacity.max(1) as f32,
        burden.steps.iter().rposition(|it| burden.carried > it.0),
    );
    let tint = [theme::GOOD, theme::BRASS, theme::BAD][passed.map_or(0, |it| 1 + it.min(1))];
    widgets::meter(ui.painter(), rect, share(burden.carried), tint.gamma_multiply(0.5));
    for step in &burden.steps {
        ui.painter().vline(
            rect.left() + width * share(step.0).clamp(0.0, 1.0),
            rect.y_range(),
            Stroke::new(1.5, theme::FADED),
        );
    }
    let state = passed.map(|it| format!(": {}", burden.steps[it].1.to_lowercase())).unwrap_or_default();
    let words = format!("{} of {} {}{state}", burden.carried, burden.capacity, burden.unit);
    ui.painter().text(
        rect.left_center() + vec2(8.0, 0.0),
        Align2::LEFT_CENTER,
        words,
        theme::bold(13.0),
        theme::CREAM,
    );
    let steps: String = burden.steps.iter().map(|(load, name)| format!("{name} over {load}. ")).collect();
    response.on_hover_text(format!("{steps}Carries {} at most.", burden.capacity));
}
