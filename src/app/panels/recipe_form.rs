//! The form for a random dungeon's theme and size.

use bevy_egui::egui::Ui;

use crate::app::ui::fields;
use crate::app::ui::widgets::Button;
use crate::generate::{Recipe, ThemeName};

/// Shows the buttons that choose a random dungeon's theme and size.
pub fn recipe_form(ui: &mut Ui, recipe: &mut Recipe) {
    let names = ThemeName::ALL.map(|it| format!("{it:?}"));
    ui.horizontal(|ui| {
        for (theme, name) in [(None, "Any")]
            .into_iter()
            .chain(ThemeName::ALL.into_iter().map(Some).zip(names.iter().map(String::as_str)))
        {
            if Button::new("", name).size(50.0, fields::ROW).lit(recipe.theme == theme).used(ui) {
                recipe.theme = theme;
            }
        }
    });
    let sizes = [(None, "3–6 rooms"), (Some(10), "10"), (Some(20), "20"), (Some(60), "60")];
    recipe.rooms = fields::choice(ui, &recipe.rooms, &sizes).unwrap_or(recipe.rooms);
}
