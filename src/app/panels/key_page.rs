//! A dialog page that lists the key bindings, and lets the player change them.

use bevy_egui::egui::{Context, Event, Grid, Id, Key, ScrollArea, Ui};
use egui_phosphor::fill as icon;

use crate::app::state::Dialog;
use crate::app::ui::keys::{Keymap, ListedKeys, Shortcut};
use crate::app::ui::widgets::{Button, aside, styled};
use crate::app::ui::{keys, landmarks, theme, widgets};

/// The first column of a row in a list of key bindings.
pub enum KeyLabel {
    /// Fixed text, for a control that cannot be rebound.
    Words(&'static str),
    /// A key that can be rebound, identified by its default key.
    Key(Shortcut),
}

/// The default key of the row that is waiting to be rebound.
#[derive(Clone, Copy)]
struct Awaited(Shortcut);

/// Binds the next key that is pressed to the row that is waiting for one.
fn listen(ui: &Ui, map: &mut Keymap) {
    let Some(Awaited(usual)) = ui.data(|data| data.get_temp(Id::NULL)) else { return };
    let press = |event: &Event| match *event {
        Event::Key { key, pressed: true, modifiers, .. } => Some(Shortcut::of(key, modifiers)),
        _ => None,
    };
    let is_held_alone =
        |it: &Shortcut| ["Shift", "Control", "Alt", "Super"].iter().any(|held| it.to_string().contains(held));
    let (pressed, has_clicked) = ui.input_mut(|input| {
        let pressed = input.events.iter().filter_map(press).find(|it| !is_held_alone(it));
        input.events.retain(|it| press(it).is_none());
        (pressed, input.pointer.any_pressed())
    });
    if has_clicked || pressed.is_some_and(|it| it == keys::CANCEL || !it.is_fixed()) {
        pressed.into_iter().for_each(|key| map.bind(usual, key));
        ui.data_mut(|data| data.remove::<Awaited>(Id::NULL));
    }
}

/// Shows a titled list of key bindings.
pub fn list(
    ui: &mut Ui,
    title: &str,
    map: &Keymap,
    rows: impl IntoIterator<Item = (KeyLabel, impl Into<String>)>,
) {
    widgets::heading(ui, title);
    table(ui, title, map, rows);
}

fn table(
    ui: &mut Ui,
    name: &str,
    map: &Keymap,
    rows: impl IntoIterator<Item = (KeyLabel, impl Into<String>)>,
) {
    let awaited = ui.data(|data| data.get_temp(Id::NULL)).map(|Awaited(usual)| usual);
    Grid::new(name).spacing([8.0, 2.0]).min_row_height(19.0).show(ui, |ui| {
        for (cap, meaning) in rows {
            match cap {
                KeyLabel::Words(words) => _ = ui.label(styled(words, theme::bold(13.0), theme::BRASS)),
                KeyLabel::Key(usual) => {
                    let is_awaited = awaited == Some(usual);
                    let name = if is_awaited { "Press a key".into() } else { map.key_for(usual).to_string() };
                    let button = Button::new("", &name).size(84.0, 19.0).lit(is_awaited);
                    let shown = button.with_tooltip(ui, |ui| _ = ui.label("Click to change it."));
                    landmarks::note(ui.ctx(), format_args!("Key {usual}"), shown.response.rect.center());
                    shown.used.then(|| ui.data_mut(|data| data.insert_temp(Id::NULL, Awaited(usual))));
                }
            }
            ui.label(styled(meaning, theme::text(13.5), theme::CREAM));
            ui.end_row();
        }
    });
}

/// Shows a dialog of key lists, with a button that opens the `other` page if there is one. Returns the next
/// dialog once this one closes.
pub fn page(
    ctx: &Context,
    (title, width): (&str, f32),
    map: &mut Keymap,
    other: Option<(&str, Dialog)>,
    lists: impl FnOnce(&mut Ui, &Keymap),
) -> Option<Dialog> {
    widgets::dialog(ctx, title, width, |ui| {
        listen(ui, map);
        let height = ctx.content_rect().height() - 150.0;
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| lists(ui, map));
        let row = ui.horizontal(|ui| {
            let button = |name| Button::new("", name).size(150.0, 32.0);
            let is_closed = button("Close").key(keys::CANCEL).used(ui) || keys::HELP.pressed(ctx);
            let next =
                other.filter(|it| button(it.0).key(Shortcut::Plain(Key::PageDown)).used(ui)).map(|it| it.1);
            let unchanged = (*map == Keymap::default()).then_some("No key has been changed.");
            button("The usual keys").disabled(unchanged).used(ui).then(|| *map = Keymap::default());
            ui.label(aside("A key that is taken changes places."));
            is_closed.then_some(Dialog::None).or(next)
        });
        row.inner
    })
}

/// Shows the button that opens the key list of [`show_screen_keys`].
pub fn button(ui: &mut Ui) {
    let shown = Button::new(icon::KEYBOARD, "").key(keys::HELP).unmarked().size(36.0, 32.0);
    if shown.with_tooltip(ui, |ui| _ = ui.label("List the keys, or change them.")).used {
        ListedKeys::start(ui.ctx());
    }
}

/// Shows the keys of the buttons now visible in the Lab or the editor, once that list has been asked for.
pub fn show_screen_keys(ctx: &Context, map: &mut Keymap) {
    let Some(ListedKeys(names)) = ListedKeys::take(ctx) else { return };
    let rows: Vec<_> = names.into_iter().filter(|it| !it.1.is_empty()).collect();
    let closed = page(ctx, ("The keys of this page", 620.0), map, None, |ui, map| {
        ui.columns(2, |columns| {
            for (ui, half) in columns.iter_mut().zip(rows.chunks(rows.len().div_ceil(2).max(1))) {
                table(ui, &half[0].1, map, half.iter().map(|(key, name)| (KeyLabel::Key(*key), name)));
            }
        });
    });
    closed.is_none().then(|| ListedKeys::start(ctx));
}
