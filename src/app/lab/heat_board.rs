//! An experiment's heat map, over the board on which its runs start.

use bevy_egui::egui::{Align2, Color32, Rect, Ui};

use super::PageContext;
use super::viewport::{self, OverlayChoice, Viewport};
use crate::app::ui::{fields, landmarks, layout, theme, widgets};
use crate::engine::events::Viewer;
use crate::engine::game::Game;
use crate::lab::sim::{Experiment, Happening, Results};

/// The least scale, in points per square, at which the squares have their counts written on them.
const LEGIBLE: f32 = 26.0;

pub struct HeatBoard {
    happening: Happening,
    /// The variant that is shown, with its game before the first move.
    shown: Option<(usize, Game, Viewport)>,
}

impl Default for HeatBoard {
    fn default() -> HeatBoard {
        HeatBoard { happening: Happening::PartyStood, shown: None }
    }
}

impl HeatBoard {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        (experiment, results): (&Experiment, &Results),
        variant: usize,
        frame: &mut PageContext,
    ) {
        let (bar, rect) = layout::cut_top(rect, 42.0);
        let names = Happening::ALL.map(|it| (it.0, it.1));
        self.happening = layout::bar(ui, "happenings", bar, |ui| fields::choice(ui, &self.happening, &names))
            .unwrap_or(self.happening);
        if self.shown.as_ref().is_none_or(|it| it.0 != variant) {
            let game = experiment.start(variant, experiment.seed).ok();
            self.shown =
                game.map(|game| (Viewport::new(&game, Viewer::Dm), game)).map(|it| (variant, it.1, it.0));
        }
        let Some((_, game, viewport)) = &mut self.shown else { return };
        let response = viewport.update(ui, (rect, viewport.whole()), game, true, frame);
        let (painter, camera) =
            (viewport.paint(ui, &response, game, &mut OverlayChoice::default()), &viewport.camera);
        let squares = results.totals[variant].heat_map.squares(self.happening);
        for &(square, count, heat) in &squares {
            let (area, colour) = (camera.square(square), theme::FLAME.lerp_to_gamma(Color32::YELLOW, heat));
            painter.rect_filled(area, 0, colour.gamma_multiply(0.12 + 0.6 * heat));
            let in_100_runs = 100 * count / u64::from(results.runs.max(1));
            if camera.scale >= LEGIBLE && in_100_runs > 0 {
                widgets::outlined(
                    &painter,
                    area.center(),
                    &in_100_runs.to_string(),
                    theme::bold(12.0),
                    theme::CREAM,
                );
            }
        }
        let counted = Happening::ALL[self.happening as usize].2;
        let label = widgets::shortened(&experiment.variants[variant].label, 24);
        let words = format!(
            "{counted}{} under {label}.",
            if squares.is_empty() { ": none" } else { ", in 100 runs" }
        );
        viewport::caption(&painter, rect, Align2::CENTER_BOTTOM, &words, theme::CREAM);
        landmarks::note(ui.ctx(), &words, rect.center_bottom());
    }
}
