//! The table of who did what in a fight or a dungeon, and what was won.

use bevy_egui::egui::{Grid, Label, Sense, Ui, vec2};

use crate::app::board::disc;
use crate::app::ui::widgets::{aside, styled};
use crate::app::ui::{theme, widgets};
use crate::client::Summary;
use crate::content::Side;

pub fn show(ui: &mut Ui, summary: &Summary) {
    Grid::new("summary").spacing([9.0, 2.0]).min_col_width(0.0).show(ui, |ui| {
        ui.label("");
        Summary::COLUMNS.into_iter().for_each(|it| {
            _ = ui.label(aside(it).size(12.0)).on_hover_text(
                "Hit points lost or regained, with none past the last, and foes put out of the fight.",
            )
        });
        ui.end_row();
        for hero in &summary.heroes {
            ui.horizontal(|ui| {
                let (rect, _) = ui.allocate_exact_size(vec2(20.0, 20.0), Sense::hover());
                disc::dimmed(ui.painter(), rect.center(), 10.0, Side::Party.into(), &hero.face, hero.is_dead);
                let name = widgets::shortened(&hero.name, 9) + if hero.is_dead { " †" } else { "" };
                ui.add(Label::new(styled(name, theme::bold(13.0), theme::CREAM)).extend());
            });
            for (column, &figure) in hero.figures.iter().enumerate() {
                let is_most = figure > 0 && summary.heroes.iter().all(|it| it.figures[column] <= figure);
                ui.label(match figure {
                    0 => aside("–"),
                    _ if is_most => styled(figure.to_string(), theme::bold(13.0), theme::BRASS),
                    _ => styled(figure.to_string(), theme::text(13.0), theme::CREAM),
                });
            }
            ui.end_row();
        }
    });
    summary.winnings.iter().for_each(|it| widgets::entry(ui, &it.name, &it.text));
}
