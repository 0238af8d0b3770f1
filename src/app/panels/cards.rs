//! An item as a card, and in words.

use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{Align, Align2, Color32, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::repertoire;
use crate::app::widgets::{self, aside, styled};
use crate::app::{art, focus, landmarks, theme};
use crate::content::{Armour, ItemDef, Rarity};
use crate::engine::hooks::Encumbrance;

const SIZE: Vec2 = vec2(114.0, 100.0);

/// The width of five cards.
pub const ROW: f32 = 5.0 * (SIZE.x + 6.0) + 10.0;

/// What one card shows.
#[derive(PartialEq)]
pub struct Card<'c> {
    pub def: &'c ItemDef,
    pub name: &'c str,
    pub is_unknown: bool,
    /// A word at the top left, such as "Worn".
    pub state: &'static str,
    pub facts: Vec<String>,
}

fn colour(rarity: Option<Rarity>) -> Color32 {
    rarity.map_or(theme::FADED, |it| {
        [theme::CREAM, theme::GOOD, theme::SKY, theme::SECRET, theme::BRASS][it as usize]
    })
}

impl Card<'_> {
    /// Says whether it was clicked.
    pub fn show(&self, ui: &mut Ui, count: usize, is_chosen: bool) -> bool {
        let (rect, response) = focus::pressable(ui, SIZE);
        let (painter, tint) = (ui.painter(), colour(self.def.rarity.filter(|_| !self.is_unknown)));
        let edge = if is_chosen {
            Stroke::new(2.0, theme::BRASS)
        } else {
            Stroke::new(1.0, if self.def.rarity.is_some() { tint } else { theme::EDGE })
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
            art::item_icon(self.def),
            theme::text(26.0),
            tint,
        );
        painter.text(
            rect.left_top() + vec2(6.0, 4.0),
            Align2::LEFT_TOP,
            self.state,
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
            (self.name.into(), theme::bold(12.5), theme::CREAM, 2, 40.0),
            (self.facts.join(" · "), theme::text(11.0), theme::FADED, 1, 12.0),
        ] {
            let mut job = LayoutJob::simple(text, font, ink, SIZE.x - 6.0);
            (job.halign, job.wrap.max_rows) = (Align::Center, rows);
            let galley = painter.layout_job(job);
            painter.galley(rect.center_bottom() - vec2(0.0, up + galley.size().y / 2.0), galley, ink);
        }
        if ui.clip_rect().contains(rect.center()) {
            landmarks::note(ui.ctx(), format_args!("Card: {}", self.name), rect.center());
        }
        // So that the next Enter is for what can be done with it.
        response.clicked().then(|| response.surrender_focus()).is_some()
    }

    /// All that the party knows of it.
    pub fn describe(&self, ui: &mut Ui) {
        let def = self.def;
        widgets::heading(ui, self.name);
        if self.is_unknown {
            ui.label(aside("It is magic, and does nothing until somebody has studied it."));
        } else {
            def.rarity
                .into_iter()
                .for_each(|it| _ = ui.label(styled(it.name(), theme::bold(13.0), colour(Some(it)))));
            ui.label(styled(&def.text, theme::story(14.5), theme::CREAM));
            let weapon = def.weapon.as_ref().map(|it| {
                let range = it
                    .range
                    .or(it.thrown)
                    .map(|(near, far)| format!(", range {}/{far}", near.0))
                    .unwrap_or_default();
                let properties: String = it.properties.iter().map(repertoire::property_in_words).collect();
                format!(
                    "{} weapon: {} {}{range}{properties}.",
                    if it.martial { "Martial" } else { "Simple" },
                    it.damage,
                    it.kind
                )
            });
            let armour = def.armour.as_ref().map(|it| {
                let dexterity = match it.weight {
                    Armour::Heavy => "",
                    Armour::Medium => " + Dexterity, up to 2",
                    Armour::Light | Armour::Unarmoured => " + Dexterity",
                };
                let strength =
                    if it.strength > 0 { format!(" Needs Strength {}.", it.strength) } else { String::new() };
                format!("{:?} armour: class {}{dexterity}.{strength}", it.weight, it.ac)
            });
            let piece = def.piece.as_ref().map(|it| {
                format!("A {:?} piece, which takes the rule of piecemeal armour.", it.weight)
                    .to_lowercase()
                    .replacen('a', "A", 1)
            });
            let shield = def.shield.map(|more| format!("+{more} armour class."));
            [weapon, armour, piece, shield].into_iter().flatten().for_each(|line| _ = ui.label(aside(line)));
        }
        ui.label(aside(self.facts.join(" · ")).color(theme::CREAM));
    }
}

/// How much a hero carries, with a mark at each load that slows it.
pub fn load_bar(ui: &mut Ui, burden: &Encumbrance, width: f32) {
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
