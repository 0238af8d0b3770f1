//! Splitting a screen into panels.

use bevy_egui::egui;
use bevy_egui::egui::{Align, Context, Id, LayerId, Layout, Rect, ScrollArea, Ui, UiBuilder};

use super::{theme, widgets};

/// The space between two panels.
pub const GAP: f32 = 6.0;

/// Returns a `Ui` that covers the whole window, behind any dialog.
pub fn whole(ctx: &Context, name: &str) -> Ui {
    Ui::new(
        ctx.clone(),
        Id::new(name),
        UiBuilder::new().layer_id(LayerId::background()).max_rect(ctx.content_rect()),
    )
}

/// Splits a rectangle into a strip along the top, and the rest.
pub fn cut_top(rect: Rect, height: f32) -> (Rect, Rect) {
    (rect.with_max_y(rect.top() + height), rect.with_min_y(rect.top() + height + GAP))
}

/// Splits a rectangle into a strip along the bottom, and the rest.
pub fn cut_bottom(rect: Rect, height: f32) -> (Rect, Rect) {
    (rect.with_min_y(rect.bottom() - height), rect.with_max_y(rect.bottom() - height - GAP))
}

/// Splits a rectangle into a strip down the left, and the rest.
pub fn cut_left(rect: Rect, width: f32) -> (Rect, Rect) {
    (rect.with_max_x(rect.left() + width), rect.with_min_x(rect.left() + width + GAP))
}

/// Splits a rectangle into a strip down the right, and the rest.
pub fn cut_right(rect: Rect, width: f32) -> (Rect, Rect) {
    (rect.with_min_x(rect.right() - width), rect.with_max_x(rect.right() - width - GAP))
}

/// Splits a rectangle into columns of equal width.
pub fn columns(rect: Rect, count: usize) -> impl Iterator<Item = Rect> {
    let stride = (rect.width() + GAP) / count as f32;
    (0..count)
        .map(move |place| cut_left(rect.with_min_x(rect.left() + stride * place as f32), stride - GAP).0)
}

fn inside(ui: &mut Ui, name: &str, rect: Rect, margin: f32, layout: Layout) -> Ui {
    ui.painter().add(theme::panel().inner_margin(0).paint(rect.shrink(1.0)));
    let mut child = ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect.shrink(margin)).layout(layout));
    child.set_clip_rect(rect.shrink(3.0));
    child
}

/// Shows a panel with a top-down layout.
pub fn panel<R>(ui: &mut Ui, name: &str, rect: Rect, add: impl FnOnce(&mut Ui) -> R) -> R {
    add(&mut inside(ui, name, rect, 10.0, Layout::top_down(Align::Min)))
}

/// Shows a panel with a single row.
pub fn bar<R>(ui: &mut Ui, name: &str, rect: Rect, add: impl FnOnce(&mut Ui) -> R) -> R {
    add(&mut inside(ui, name, rect, 7.0, Layout::left_to_right(Align::Center)))
}

/// Fills the rest of a panel with a vertical scroll area.
pub fn scrolling<R>(ui: &mut Ui, name: &str, add: impl FnOnce(&mut Ui) -> R) -> R {
    ScrollArea::vertical().id_salt(name).auto_shrink(false).show(ui, add).inner
}

/// Shows a column with a heading and a vertical scroll area.
pub fn column(ui: &mut egui::Ui, title: &str, width: f32, add: impl FnOnce(&mut egui::Ui)) {
    const HEIGHT: f32 = 470.0;
    ui.vertical(|ui| {
        ui.set_width(width);
        ui.spacing_mut().item_spacing.x = 5.0;
        widgets::heading(ui, title);
        let scroll =
            egui::ScrollArea::vertical().id_salt(title).max_height(HEIGHT).min_scrolled_height(HEIGHT);
        scroll.auto_shrink(false).show(ui, add);
    });
}
