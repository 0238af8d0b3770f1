//! The editor's page for a level's background picture, and aligning the grid to that picture.

use std::path::Path;

use bevy_egui::egui::{Context, DragValue, Ui};
use egui_phosphor::fill as icon;

use super::document::Document;
use super::forms::CAPTION;
use super::tools::{Tool, Toolbox};
use super::{document, forms};
use crate::app::board::backdrop;
use crate::app::board::gesture::Gesture;
use crate::app::panels::file_picker::{FileKind, FilePicker};
use crate::app::ui::widgets::{Button, aside};
use crate::app::ui::{fields, landmarks, theme, widgets};
use crate::content::{Backdrop, FileError, LONGEST_SIDE, Level, Pixels, picture};

/// Returns the size in pixels of a level's picture, or `None` while it is loading.
fn size(ctx: &Context, backdrop: &Backdrop) -> Option<Result<(u32, u32), FileError>> {
    backdrop::reading(ctx, backdrop.found.as_ref()?)
        .1
        .get()
        .map(|it| it.as_ref().map(|it| it.size).map_err(Clone::clone))
}

/// Returns the level with a new grid on its picture, and its map cropped or padded to cover the picture.
pub fn regridded(document: &Document, backdrop: Backdrop, size: (u32, u32)) -> Result<Level, String> {
    let squares = backdrop.squares_over(size);
    if f64::from(backdrop.square) < Backdrop::LEAST_SQUARE || squares.0.max(squares.1) > LONGEST_SIDE {
        return Err(format!(
            "a square takes at least {} pixels, and a map has at most {LONGEST_SIDE} a side",
            Backdrop::LEAST_SQUARE
        ));
    }
    let mut edit = document.edit().map_err(|fault| fault.cause)?;
    edit.resize(squares);
    let mut level = Level { picture: Some(backdrop), ..edit.close() };
    // Cropping pushes heroes who were beyond the new edge together, so the party is spread out again.
    if let Some(&leader) = level.start.first().filter(|_| level.start != document.level().start) {
        level.start = level.lay_out().map_err(|fault| fault.cause)?.free_squares_near(
            leader,
            level.party.len(),
            |_| true,
        );
    }
    Ok(level)
}

/// Returns the backdrop with its grid aligned to a drag across `span` of the picture's own squares, from
/// corner to corner.
pub fn aligned(backdrop: &Backdrop, gesture: &Gesture, span: u16) -> Backdrop {
    let square = f64::from(backdrop.square) * f64::from((gesture.to - gesture.from).abs().max_elem())
        / f64::from(span);
    // At the top and the left, a sliver of a square is left out, but a mostly whole square is kept.
    let corner = |origin: Pixels, at: f32| {
        ((f64::from(origin) + f64::from(at) * f64::from(backdrop.square) + square * 0.75).rem_euclid(square)
            - square * 0.75)
            .into()
    };
    Backdrop {
        square: square.into(),
        origin: (corner(backdrop.origin.0, gesture.from.x), corner(backdrop.origin.1, gesture.from.y)),
        ..backdrop.clone()
    }
}

/// Aligns the level's grid to a drag across its picture, if the picture has loaded.
pub fn align(ctx: &Context, document: &mut Document, gesture: &Gesture, span: u16) -> Result<(), String> {
    let Some((backdrop, Ok(size))) =
        document.level().picture.as_ref().and_then(|it| Some((it, size(ctx, it)?)))
    else {
        return Ok(());
    };
    document.change(regridded(document, aligned(backdrop, gesture, span), size)?, None)
}

/// Returns the level with a new picture, which is copied to the level's folder and stretched across its map.
pub fn choose(document: &Document, file: &Path) -> Result<Level, FileError> {
    let square = (f64::from(picture::read(file)?.width()) / f64::from(document.analysis.layout.map.width()))
        .max(Backdrop::LEAST_SQUARE)
        .into();
    let picture = Backdrop {
        file: document::copy_beside(file, &document.anchor().path)?,
        square,
        origin: Default::default(),
        found: None,
    };
    Ok(Level { picture: Some(picture), ..document.level().clone() })
}

fn pixels(ui: &mut Ui, name: &str, pixels: &mut Pixels) {
    let mut value = f64::from(*pixels);
    let field = DragValue::new(&mut value)
        .range(-20_000.0..=20_000.0)
        .speed(0.05)
        .max_decimals(2)
        .update_while_editing(false);
    let shown = ui.add_sized([70.0, fields::ROW], field);
    landmarks::note(ui.ctx(), name, shown.rect.center());
    *pixels = value.into();
}

/// Draws the Picture page.
pub fn page(
    ui: &mut Ui,
    level: &mut Level,
    document: &Document,
    toolbox: &mut Toolbox,
    file_picker: &mut FilePicker,
) {
    let chooses = Button::new(icon::IMAGE, "Choose a picture").size(ui.available_width(), 28.0).used(ui);
    chooses.then(|| file_picker.open(FileKind::Picture));
    let Some(mut backdrop) = level.picture.clone() else {
        ui.label(aside("A picture takes the place of the floors and walls. To start a level from a battle map, use Import."));
        return;
    };
    if forms::head(ui, &backdrop.file) {
        level.picture = None;
        return;
    }
    let size = match size(ui.ctx(), &backdrop) {
        Some(Ok(size)) => size,
        Some(Err(error)) => {
            ui.colored_label(theme::BAD, error.cause);
            return;
        }
        None => {
            ui.spinner();
            return;
        }
    };
    let (columns, rows) = backdrop.squares_over(size);
    ui.label(aside(format!("{}×{} pixels, and {columns}×{rows} squares", size.0, size.1)));
    widgets::heading(ui, "Align the grid");
    ui.label(aside(
        "Do this before you draw walls: they stay on their squares, and the map is cut to the picture.",
    ));
    ui.horizontal(|ui| {
        let about = "Then drag on the picture from a corner of its own grid, straight along this many of its squares.";
        if Button::new(icon::RULER, "Drag across").size(130.0, fields::ROW).lit(toolbox.tool == Tool::Align).with_tooltip(ui, |ui| _ = ui.label(about)).used {
            toolbox.tool = Tool::Align;
        }
        fields::number(ui, "Squares to drag across", &mut toolbox.span, 1..=400);
        ui.label(aside("squares"));
    });
    let mut count = columns;
    fields::captioned(ui, "Columns", CAPTION, |ui| {
        fields::number(ui, "Columns", &mut count, 3..=LONGEST_SIDE)
    });
    if count != columns {
        (backdrop.square, backdrop.origin) =
            ((f64::from(size.0) / f64::from(count)).into(), Default::default());
    }
    fields::captioned(ui, "A square", CAPTION, |ui| {
        (pixels(ui, "Pixels to a square", &mut backdrop.square), ui.label(aside("pixels")))
    });
    fields::captioned(ui, "Its corner", CAPTION, |ui| {
        (
            pixels(ui, "Corner across", &mut backdrop.origin.0),
            pixels(ui, "Corner down", &mut backdrop.origin.1),
        )
    });
    if level.picture.as_ref() != Some(&backdrop) {
        regridded(document, backdrop, size)
            .map_or_else(|why| forms::set_input_error(ui, why), |it| *level = it);
    }
}
