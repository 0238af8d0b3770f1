//! The DM panel's Table tab: the monitor and scale of the players' table, and what it shows.

use std::path::Path;

use bevy_egui::egui::{ColorImage, Ui};
use egui_phosphor::fill as icon;

use crate::app::panels::file_picker::{FileKind, FilePicker};
use crate::app::state::{Facing, Output, Placement, Scale, Showing, Table, Vision};
use crate::app::ui::fields::ROW;
use crate::app::ui::widgets::{Button, aside};
use crate::app::ui::{fields, widgets};
use crate::content::{FileError, picture};
use crate::server::Picture;

/// The width of the captions.
const CAPTION: f32 = 66.0;

/// The maximum side of a picture on the players' table, in pixels. Every graphics card supports this size.
const MAX_PICTURE_SIDE: u32 = 2048;

/// Reads a picture file, and scales it down if it is too big for the players' table.
pub fn picture(path: &Path) -> Result<Showing, FileError> {
    let whole = picture::read(path)?;
    let fitted = if whole.width().max(whole.height()) > MAX_PICTURE_SIDE {
        whole.thumbnail(MAX_PICTURE_SIDE, MAX_PICTURE_SIDE)
    } else {
        whole
    };
    let size = [fitted.width() as usize, fitted.height() as usize];
    let image = ColorImage::from_rgba_unmultiplied(size, &fitted.to_rgba8());
    Ok(Showing::Picture(image.into(), Picture::handout(fitted).map_err(|it| FileError::new(path, it))?))
}

pub fn show(
    ui: &mut Ui,
    table: &mut Table,
    output: &Output,
    showing: &mut Showing,
    file_picker: &mut FilePicker,
) {
    let width = ui.available_width();
    let button = |icon, name| Button::new(icon, name).size(width, ROW);
    if !table.open && !output.is_browser {
        ui.label(aside("The table is a second window, for a TV. It shows only what the party knows. For a TV with a browser, use Invite players in the menu."));
        table.open = button(icon::MONITOR, "Open the table").lit(true).used(ui);
        return;
    }
    if *showing == Showing::Board {
        button(icon::IMAGE, "Show a picture").used(ui).then(|| file_picker.open(FileKind::Picture));
    } else if button(icon::ARROW_U_UP_LEFT, "Back to the board").lit(true).used(ui) {
        *showing = Showing::Board;
    }
    let frames = [(false, "Follows"), (true, "Pinned")];
    table.pinned = fields::captioned(ui, "Frame", CAPTION, |ui| fields::choice(ui, &table.pinned, &frames))
        .unwrap_or(table.pinned);
    let visions = [(Vision::Party, "Party"), (Vision::ActiveHero, "Active hero")];
    table.vision = fields::captioned(ui, "Vision", CAPTION, |ui| fields::choice(ui, &table.vision, &visions))
        .unwrap_or(table.vision);
    fields::captioned(ui, "Shows", 44.0, |ui| {
        let switches = [
            (&mut table.hide_order, "Order", "The turn order."),
            (&mut table.hide_roll, "Roll", "The last roll that the party saw."),
            (&mut table.hide_aim, "Aim", "The area and the targets of a spell that is being aimed."),
            (
                &mut table.hide_heroes,
                "Heroes",
                "The heroes' tokens. Turn them off when miniatures stand there.",
            ),
        ];
        for (is_hidden, name, text) in switches {
            *is_hidden ^= Button::new("", name)
                .size(0.0, ROW)
                .lit(!*is_hidden)
                .with_tooltip(ui, |ui| _ = ui.label(text))
                .used;
        }
    });
    let before = table.scale(output);
    let mut scale = before;
    fields::captioned(ui, "Read from", CAPTION, |ui| {
        let sides = [(Facing::Near, "↓"), (Facing::Left, "←"), (Facing::Far, "↑"), (Facing::Right, "→")];
        scale.facing = fields::choice(ui, &scale.facing, &sides).unwrap_or(scale.facing);
    });
    size(ui, &mut scale, output, showing);
    if scale != before {
        table.scales.insert(output.monitor.clone(), scale);
    }

    widgets::heading(ui, "Screen");
    if !table.open {
        ui.label(aside(&output.monitor.0));
        table.open = button(icon::MONITOR, "Open the table's window too").used(ui);
        return;
    }
    for monitor in &output.monitors {
        let is_it = output.is_full_screen && *monitor == output.monitor;
        let name = widgets::shortened(&monitor.0, 32);
        let shown = Button::new(icon::MONITOR, &name).size(width, ROW).lit(is_it).with_tooltip(ui, |ui| {
            ui.label("Full screen on this monitor. If that covers this window, Esc makes it a window again.");
        });
        if shown.used {
            table.placement = Placement::On(monitor.clone());
        }
    }
    if button(icon::APP_WINDOW, "In a window").lit(!output.is_full_screen).used(ui) {
        table.placement = Placement::Window;
    }
    table.open = !button(icon::POWER, "Close the table").used(ui);
}

fn size(ui: &mut Ui, scale: &mut Scale, output: &Output, showing: &mut Showing) {
    widgets::heading(ui, "Scale");
    scale.is_true = fields::choice(ui, &scale.is_true, &[(false, "Free zoom"), (true, "True scale")])
        .unwrap_or(scale.is_true);
    if !scale.is_true {
        return fields::captioned(ui, "Height", CAPTION, |ui| {
            fields::number(ui, "Squares high", &mut scale.squares_high, 5..=80);
            ui.label(aside("squares"));
        });
    }
    fields::captioned(ui, "Diagonal", CAPTION, |ui| {
        let mut inches = scale.diagonal(output);
        if fields::number(ui, "Diagonal", &mut inches, 5.0..=200.0).changed() {
            scale.set_diagonal(output, inches);
        }
        ui.label(aside("in, or"));
        if Button::new(icon::RULER, "Match").size(0.0, ROW).lit(*showing == Showing::Ruler).used(ui) {
            *showing = if *showing == Showing::Ruler { Showing::Board } else { Showing::Ruler };
        }
    });
    if *showing == Showing::Ruler {
        ui.label(aside("Lay a ruler on the screen's, and change this until the two agree."));
        let nudges = [(0.98, "−−"), (0.999, "−"), (1.001, "+"), (1.02, "++")];
        scale.pixels_per_inch =
            (scale.pixels_per_inch * fields::choice(ui, &1.0, &nudges).unwrap_or(1.0)).clamp(5.0, 1000.0);
    }
    fields::captioned(ui, "A square", CAPTION, |ui| {
        fields::number(ui, "Square", &mut scale.square_mm, 5.0..=200.0);
        ui.label(aside("mm"));
        scale.square_mm =
            fields::choice(ui, &scale.square_mm, &[(25.4, "1 in"), (25.0, "25")]).unwrap_or(scale.square_mm);
    });
}
