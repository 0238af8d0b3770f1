//! The controls that the editor's pages share.

use std::fmt::Debug;

use bevy_egui::egui::{Align, DragValue, Layout, TextEdit, Ui};
use egui_phosphor::fill as icon;

pub use crate::app::panels::pick::pick;
use crate::app::ui::widgets::{Button, aside, styled};
use crate::app::ui::{fields, landmarks, theme, widgets};
use crate::content::{Content, CreatureId, Dice, DoorKind, ItemId};
use crate::grid::Feet;

/// The width of a caption.
pub const CAPTION: f32 = 76.0;

pub const DOORS: [(DoorKind, &str); 4] = [
    (DoorKind::Plain, "Plain"),
    (DoorKind::Stuck, "Stuck"),
    (DoorKind::Locked, "Locked"),
    (DoorKind::Secret, "Secret"),
];

pub const PROPS: [&str; 13] = [
    "altar",
    "barrel",
    "bedroll",
    "bones",
    "brazier",
    "candles",
    "crate",
    "mushrooms",
    "rug",
    "sarcophagus",
    "stairs",
    "statue",
    "web",
];

/// Draws a small remove button, and returns whether it was used.
pub fn remover(ui: &mut Ui, what: &str) -> bool {
    let shown = Button::new(icon::X, "").size(24.0, 24.0).with_tooltip(ui, |ui| _ = ui.label("Remove it"));
    landmarks::note(ui.ctx(), format_args!("Remove {what}"), shown.response.rect.center());
    shown.used
}

/// Draws a heading with a remove button, and returns whether the button was used.
pub fn head(ui: &mut Ui, title: &str) -> bool {
    ui.separator();
    let row = ui.horizontal(|ui| {
        ui.label(styled(widgets::shortened(title, 28), theme::display(17.0), theme::BRASS));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| remover(ui, title)).inner
    });
    row.inner
}

/// Draws a single-line text field with a caption.
pub fn line(ui: &mut Ui, caption: &str, name: &str, text: &mut String) {
    fields::captioned(ui, caption, CAPTION, |ui| fields::text(ui, name, text, ui.available_width() - 10.0));
}

/// Draws a multi-line text field that wraps and grows, with `name` as its hint text.
pub fn prose(ui: &mut Ui, name: &str, text: &mut String, rows: usize) {
    let field =
        TextEdit::multiline(text).id_salt(name).hint_text(name).font(theme::text(14.0)).desired_rows(rows);
    let response = ui.add(field.margin(4).desired_width(ui.available_width() - 2.0));
    landmarks::note(ui.ctx(), name, response.on_hover_text(name).rect.center());
}

/// Draws a field for a length in steps of 5 ft.
pub fn feet(ui: &mut Ui, name: &str, feet: &mut Feet, least: i32) {
    let field = DragValue::new(&mut feet.0)
        .range(least..=1000)
        .clamp_existing_to_range(false)
        .update_while_editing(false)
        .suffix(" ft");
    let response = ui.add_sized([58.0, fields::ROW], field.speed(0.5));
    landmarks::note(ui.ctx(), name, response.rect.center());
    if response.changed() {
        *feet = (*feet + Feet(2)).floored();
    }
}

/// Draws a checkbox for whether an optional value is set and, if it is, the value's control.
pub fn optional<T>(
    ui: &mut Ui,
    name: &str,
    value: &mut Option<T>,
    usual: T,
    control: impl FnOnce(&mut Ui, &mut T),
) {
    ui.horizontal(|ui| {
        let mut is_on = value.is_some();
        ui.set_min_height(fields::ROW);
        fields::switch(ui, name, &mut is_on);
        *value = value.take().or(Some(usual)).filter(|_| is_on);
        if let Some(value) = value {
            control(ui, value);
        }
    });
}

/// Draws a text field for dice, which change only if the text parses as dice.
pub fn dice(ui: &mut Ui, name: &str, dice: &mut Dice) {
    if let Some(typed) = fields::prefilled_text(ui, name, &dice.to_string(), 48.0) {
        match typed.parse() {
            Ok(new) => *dice = new,
            Err(error) => set_input_error(ui, error),
        }
    }
}

/// Stores the reason that typed input was rejected, for the editor to show.
pub fn set_input_error(ui: &Ui, why: impl ToString) {
    ui.data_mut(|data| data.insert_temp("complaint".into(), why.to_string()));
}

/// Takes the reason that [`set_input_error`] stored in this frame, if any.
pub fn take_input_error(ui: &Ui) -> Option<String> {
    ui.data_mut(|data| data.remove_temp("complaint".into()))
}

/// Draws a combo box of a few values, labelled with their `Debug` names.
pub fn keyword<T: Copy + Debug>(ui: &mut Ui, name: &str, value: &mut T, all: &[T], width: f32) {
    let picked = pick(ui, name, &format!("{value:?}"), width, || {
        all.iter().map(|it| (*it, format!("{it:?}"))).collect()
    });
    *value = picked.unwrap_or(*value);
}

pub fn item_name(id: &ItemId, content: &Content) -> String {
    content.items.get(id).map_or(id.to_string(), |it| it.name.clone())
}

/// Draws a combo box of every item, and returns the one that is picked.
pub fn item(ui: &mut Ui, name: &str, shown: &str, width: f32, content: &Content) -> Option<ItemId> {
    pick(ui, name, shown, width, || {
        content.items.values().map(|it| (it.id.clone(), it.name.clone())).collect()
    })
}

/// Draws a combo box of every monster.
pub fn creature(ui: &mut Ui, name: &str, id: &mut CreatureId, width: f32, content: &Content) {
    let shown = content.creatures.get(id).map_or(id.to_string(), |it| it.name.clone());
    let all = || {
        content
            .creatures
            .values()
            .filter(|it| it.class.is_none())
            .map(|it| (it.id.clone(), it.name.clone()))
            .collect()
    };
    pick(ui, name, &shown, width, all).into_iter().for_each(|it| *id = it);
}

/// Calls `show` for each element of a list, and removes those for which it returns true.
pub fn each<T>(ui: &mut Ui, name: &str, list: &mut Vec<T>, mut show: impl FnMut(&mut Ui, &mut T) -> bool) {
    let mut place = 0;
    list.retain_mut(|it| {
        place += 1;
        !ui.push_id((name, place), |ui| show(ui, it)).inner
    });
}

/// Draws a number field with a caption before it.
pub fn figure<N: bevy_egui::egui::emath::Numeric>(
    ui: &mut Ui,
    caption: &str,
    name: &str,
    value: &mut N,
    range: std::ops::RangeInclusive<N>,
) {
    ui.label(aside(caption));
    fields::number(ui, name, value, range);
}
