//! Widgets that edit a value: checkboxes, rows of choices, and text and number fields.

use bevy_egui::egui::emath::Numeric;
use bevy_egui::egui::text::{CCursor, CCursorRange};
use bevy_egui::egui::{Align, Align2, DragValue, Layout, Response, Sense, TextEdit, Ui, vec2};

use super::widgets::Button;
use super::{focus, keys, landmarks, theme, widgets};

/// The height of a control in a narrow panel.
pub const ROW: f32 = 25.0;

fn noted(ui: &Ui, name: &str, response: Response) -> Response {
    if ui.is_rect_visible(response.rect) {
        landmarks::note(ui.ctx(), name, response.rect.center());
    }
    response
}

/// Selects all the text of a field that Tab has just focused, so that typing replaces it.
pub fn selected_by_tab(response: Response, text: &str) -> Response {
    let ctx = &response.ctx;
    let is_by_key = ctx.input(|it| !it.pointer.any_down() && !it.pointer.any_released());
    if let Some(mut state) =
        TextEdit::load_state(ctx, response.id).filter(|_| is_by_key && response.gained_focus())
    {
        state
            .cursor
            .set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
        state.store(ctx, response.id);
    }
    response
}

/// Shows a checkbox.
pub fn switch(ui: &mut Ui, name: &str, is_on: &mut bool) -> Response {
    let response = focus::scroll_on_focus(ui.checkbox(is_on, name));
    noted(ui, name, response)
}

/// Shows a row of buttons across the panel, with `current` highlighted. Returns another option if one is
/// picked.
pub fn choice<T: PartialEq + Clone>(ui: &mut Ui, current: &T, options: &[(T, &str)]) -> Option<T> {
    let row = ui.allocate_ui_with_layout(
        vec2(ui.available_width(), ROW),
        Layout::left_to_right(Align::Center),
        |ui| {
            let count = options.len() as f32;
            let width =
                ((ui.available_width() - ui.spacing().item_spacing.x * (count - 1.0)) / count).floor();
            let mut picked = None;
            for (option, name) in options {
                if Button::new("", name).size(width, ROW).lit(option == current).used(ui) && option != current
                {
                    picked = Some(option.clone());
                }
            }
            picked
        },
    );
    row.inner
}

/// Shows a row that starts with a caption of the given width.
pub fn captioned<R>(ui: &mut Ui, caption: &str, width: f32, add: impl FnOnce(&mut Ui) -> R) -> R {
    let row = ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(width, ROW), Sense::hover());
        ui.painter().text(rect.left_center(), Align2::LEFT_CENTER, caption, theme::text(13.0), theme::FADED);
        add(ui)
    });
    row.inner
}

/// Shows a single-line text field that updates `text` as it is typed.
pub fn text(ui: &mut Ui, name: &str, text: &mut String, width: f32) -> Response {
    let field = TextEdit::singleline(text).hint_text(name).char_limit(200).margin(4).desired_width(width);
    let response = ui.add(field);
    noted(ui, name, selected_by_tab(response, text))
}

/// Shows a search field that stores its own text. Returns the query, trimmed and in lower case.
pub fn search(ui: &mut Ui, name: &str, width: f32) -> String {
    let key = ui.id().with(name);
    let mut typed: String = ui.data(|data| data.get_temp(key)).unwrap_or_default();
    text(ui, name, &mut typed, width);
    ui.data_mut(|data| data.insert_temp(key, typed.clone()));
    typed.trim().to_lowercase()
}

/// The words in the search field over a list.
pub struct Search(String);

impl Search {
    /// Shows a search field across the panel, if the list has more entries than can be taken in at a glance.
    pub fn if_long(ui: &mut Ui, name: &str, entries: usize, glance: usize) -> Search {
        Search(if entries > glance { search(ui, name, ui.available_width() - 10.0) } else { String::new() })
    }

    /// Whether a text has every one of the words.
    pub fn finds(&self, text: &str) -> bool {
        self.0.is_empty() || {
            let text = text.to_lowercase();
            self.0.split_whitespace().all(|word| text.contains(word))
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// Shows a toggle button for each option, of which at most `most` can be picked. If `most` is 1, a new pick
/// replaces the old one.
pub fn several<T: PartialEq>(
    ui: &mut Ui,
    picked: &mut Vec<T>,
    most: usize,
    options: impl IntoIterator<Item = (T, String, String)>,
) {
    ui.horizontal_wrapped(|ui| {
        for (option, name, text) in options {
            let place = picked.iter().position(|it| *it == option);
            let is_full = place.is_none() && picked.len() >= most && most != 1;
            let button = Button::new("", &name)
                .size(0.0, ROW)
                .lit(place.is_some())
                .disabled(is_full.then_some("Take another off first."));
            let is_used = if text.is_empty() {
                button.used(ui)
            } else {
                button.with_tooltip(ui, |ui| _ = ui.label(text)).used
            };
            match place.filter(|_| is_used) {
                Some(place) => drop(picked.remove(place)),
                None if is_used && most == 1 => *picked = vec![option],
                None => picked.extend(is_used.then_some(option)),
            }
        }
    });
}

/// Shows − and + buttons with `words` between them. Returns the change: −1, 0 or 1.
pub fn stepper(ui: &mut Ui, name: &str, words: &str, [can_fall, can_rise]: [bool; 2]) -> i8 {
    let step = |ui: &mut Ui, sign: &str, can: bool| {
        let shown = Button::new("", sign)
            .size(ROW, ROW)
            .disabled((!can).then_some("No further."))
            .with_tooltip(ui, |ui| _ = ui.label(name));
        landmarks::note(ui.ctx(), format_args!("{name} {sign}"), shown.response.rect.center());
        i8::from(shown.used)
    };
    let less = step(ui, "−", can_fall);
    ui.add_sized(
        [58.0, ROW],
        bevy_egui::egui::Label::new(widgets::styled(words, theme::bold(15.0), theme::CREAM)),
    );
    step(ui, "+", can_rise) - less
}

/// Shows a number field that can be typed in or dragged.
pub fn number<N: Numeric>(
    ui: &mut Ui,
    name: &str,
    value: &mut N,
    range: std::ops::RangeInclusive<N>,
) -> Response {
    let field = DragValue::new(value).range(range).clamp_existing_to_range(false).update_while_editing(false);
    let response = ui.add_sized([52.0, ROW], field.speed(0.1).max_decimals(usize::from(!N::INTEGRAL)));
    noted(ui, name, response)
}

/// Shows a text field with `current` as its placeholder. Returns the typed text once it is committed.
pub fn entry(ui: &mut Ui, name: &str, current: &str, width: f32) -> Option<String> {
    let id = ui.id().with(name);
    let had_focus = ui.memory(|memory| memory.has_focus(id) || memory.had_focus_last_frame(id));
    let mut typed: String =
        ui.data(|data| data.get_temp(id.with("typed"))).filter(|_| had_focus).unwrap_or_default();
    let field = TextEdit::singleline(&mut typed).id(id).hint_text(current).char_limit(200);
    let scope = ui.scope(|ui| {
        // The placeholder is the current value, so it is dimmed only while the field has the focus.
        ui.visuals_mut().weak_text_color = Some(if had_focus { theme::DULL } else { theme::CREAM });
        ui.add(field.margin(4).desired_width(width))
    });
    let response = scope.inner;
    let is_cancelled = response.lost_focus() && keys::CANCEL.pressed(ui.ctx());
    let is_entered = noted(ui, name, response).lost_focus() && !is_cancelled && !typed.trim().is_empty();
    ui.data_mut(|data| data.insert_temp(id.with("typed"), typed.clone()));
    is_entered.then(|| {
        // Consume the Enter that committed the field, so that no button reacts to it.
        keys::CONFIRM.pressed(ui.ctx());
        typed.trim().into()
    })
}

/// Shows a text field prefilled with `current`. Returns the edited text once it is committed.
pub fn prefilled_text(ui: &mut Ui, name: &str, current: &str, width: f32) -> Option<String> {
    let id = ui.id().with(name);
    let had_focus = ui.memory(|memory| memory.has_focus(id) || memory.had_focus_last_frame(id));
    let mut typed: String =
        ui.data(|data| data.get_temp(id.with("typed"))).filter(|_| had_focus).unwrap_or(current.into());
    let response = ui.add(
        TextEdit::singleline(&mut typed)
            .id(id)
            .font(theme::text(13.5))
            .char_limit(2000)
            .margin(4)
            .desired_width(width),
    );
    let response = selected_by_tab(response, &typed);
    let is_cancelled = response.lost_focus() && keys::CANCEL.pressed(ui.ctx());
    let is_entered = noted(ui, name, response).lost_focus() && !is_cancelled && typed != current;
    ui.data_mut(|data| data.insert_temp(id.with("typed"), typed.clone()));
    is_entered.then(|| {
        keys::CONFIRM.pressed(ui.ctx());
        typed
    })
}
