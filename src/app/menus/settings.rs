//! The dialog of settings.

use bevy_egui::egui::{Context, Slider, Ui};
use egui_phosphor::fill as icon;

use crate::app::state::{Dialog, Percent, Settings, Speed};
use crate::app::ui::widgets::{Button, aside};
use crate::app::ui::{fields, keys, widgets};

const WIDTH: f32 = 440.0;

const SCALES: [(Percent, &str); 5] = [
    (Percent(80), "80%"),
    (Percent(100), "100%"),
    (Percent(112), "112%"),
    (Percent(125), "125%"),
    (Percent(140), "140%"),
];

fn sound(ui: &mut Ui, settings: &mut Settings) {
    widgets::heading(ui, "Sound");
    if cfg!(feature = "sound") {
        ui.horizontal(|ui| {
            ui.spacing_mut().slider_width = WIDTH - 150.0;
            fields::switch(ui, "Mute", &mut settings.mute);
            ui.add_enabled(!settings.mute, Slider::new(&mut settings.volume.0, 0..=100).suffix("%"));
        });
        fields::switch(ui, "No ambience", &mut settings.no_ambience);
    } else {
        ui.label(aside("This build is silent, as it was made without the feature `sound`."));
    }
}

pub fn show(ctx: &Context, settings: &mut Settings) -> Option<Dialog> {
    widgets::dialog(ctx, "Settings", WIDTH, |ui| {
        widgets::heading(ui, "Animation");
        let names = Speed::ALL.map(|it| format!("{it:?}"));
        let speeds: Vec<_> = Speed::ALL.into_iter().zip(names.iter().map(String::as_str)).collect();
        settings.speed = fields::choice(ui, &settings.speed, &speeds).unwrap_or(settings.speed);
        fields::switch(ui, "Reduce motion", &mut settings.reduce_motion)
            .on_hover_text("Nothing slides, floats, pulses or flickers.");

        widgets::heading(ui, "Size of the interface");
        settings.scale = fields::choice(ui, &settings.scale, &SCALES).unwrap_or(settings.scale);
        ui.label(aside("It grows with the window, and never beyond what fits."));

        widgets::heading(ui, "Play");
        fields::switch(
            ui,
            "Pause when an enemy closes on a hero who could step away",
            &mut settings.pause_when_closed_on,
        );
        ui.horizontal(|ui| {
            fields::switch(ui, "Hide the hints", &mut settings.hide_hints);
            if !settings.learnt.is_empty() && Button::new("", "Teach me again").used(ui) {
                settings.learnt.clear();
            }
        });
        sound(ui, settings);

        ui.add_space(10.0);
        let row = ui.horizontal(|ui| {
            let button = |icon, name, key| Button::new(icon, name).key(key).size(WIDTH / 2.0 - 3.0, 32.0);
            let closed = button("", "Close", keys::CANCEL).used(ui).then_some(Dialog::None);
            closed.or(button(icon::KEYBOARD, "Change the keys", keys::HELP).used(ui).then_some(Dialog::Help))
        });
        row.inner
    })
}
