//! A dialog that picks one of many options, with a search field.

use bevy_egui::egui::{Context, ScrollArea};

use crate::app::ui::widgets::{Button, aside};
use crate::app::ui::{fields, keys, widgets};

const WIDTH: f32 = 990.0;

/// One option of a [`Menu`], and the value that picking it gives.
pub struct MenuOption<T> {
    pub name: String,
    pub help: String,
    pub value: T,
}

/// An open menu.
pub struct Menu<T> {
    title: String,
    options: Vec<MenuOption<T>>,
    search: String,
}

impl<T> Menu<T> {
    pub fn new(title: &str, options: impl IntoIterator<Item = MenuOption<T>>) -> Menu<T> {
        Menu { title: title.into(), options: options.into_iter().collect(), search: String::new() }
    }

    /// Returns the indices of the options that match the search, those whose names match first.
    fn found(&self) -> Vec<usize> {
        let search = self.search.to_lowercase();
        let matches = |text: &str| search.split_whitespace().all(|word| text.to_lowercase().contains(word));
        let mut found: Vec<usize> = (0..self.options.len()).collect();
        found.retain(|&it| matches(&format!("{} {}", self.options[it].name, self.options[it].help)));
        found.sort_by_key(|&it| !matches(&self.options[it].name));
        found
    }

    /// Shows a menu if it is open, and closes it when the user picks an option or cancels.
    pub fn show(open: &mut Option<Menu<T>>, ctx: &Context) -> Option<T> {
        let menu = open.as_mut()?;
        let (mut picked, title) = (None, menu.title.clone());
        let is_cancelled = widgets::dialog(ctx, &title, WIDTH, |ui| {
            let field =
                fields::text(ui, "Type to search, and Enter takes the first", &mut menu.search, WIDTH - 8.0);
            let found = menu.found();
            picked = found.first().copied().filter(|_| field.lost_focus() && keys::CONFIRM.pressed(ctx));
            ui.memory(|it| it.focused().is_none()).then(|| field.request_focus());
            let height =
                (menu.options.len().div_ceil(3) as f32 * 27.0).min(ctx.content_rect().height() - 190.0);
            ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false).show(
                ui,
                |ui| {
                    found.is_empty().then(|| {
                        ui.label(aside("Nothing of that name fits here. Other moments allow other words."))
                    });
                    ui.columns(3, |columns| {
                        for (ui, part) in columns.iter_mut().zip(found.chunks(found.len().div_ceil(3).max(1)))
                        {
                            ui.spacing_mut().item_spacing.y = 3.0;
                            for (&place, MenuOption { name, help, .. }) in
                                part.iter().map(|it| (it, &menu.options[*it]))
                            {
                                let short = widgets::shortened(name, 50);
                                let shown = Button::new("", &short)
                                    .size(ui.available_width(), 24.0)
                                    .with_tooltip(ui, |ui| {
                                        ui.label(name);
                                        (!help.is_empty()).then(|| ui.label(aside(help)));
                                    });
                                picked = shown.used.then_some(place).or(picked);
                            }
                        }
                    });
                },
            );
            Button::new("", "Cancel").key(keys::CANCEL).size(140.0, 30.0).used(ui)
        });
        let mut closed = open.take_if(|_| is_cancelled || picked.is_some())?;
        picked.map(|place| closed.options.swap_remove(place).value)
    }
}
