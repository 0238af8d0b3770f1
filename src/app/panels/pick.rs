//! A drop-down list with a search field.

use bevy_egui::egui::{ComboBox, PopupCloseBehavior, Ui};

use crate::app::ui::widgets::styled;
use crate::app::ui::{fields, keys, landmarks, theme};

/// Draws a combo box, which has a search field if it is long, and returns the option that is picked.
pub fn pick<T>(
    ui: &mut Ui,
    name: &str,
    shown: &str,
    width: f32,
    options: impl FnOnce() -> Vec<(T, String)>,
) -> Option<T> {
    let list = ComboBox::from_id_salt(name)
        .width(width)
        .height(300.0)
        .truncate()
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let menu = |ui: &mut Ui| {
        let (mut options, mut is_entered) = (options(), false);
        if options.len() > 16 {
            let key = ui.id().with("typed");
            let mut typed: String = ui.data(|data| data.get_temp(key)).unwrap_or_default();
            fields::text(ui, "Search the list", &mut typed, 190.0).request_focus();
            is_entered = keys::CONFIRM.pressed(ui.ctx());
            options.retain(|it| it.1.to_lowercase().contains(&typed.trim().to_lowercase()));
            options.sort_by(|a, b| a.1.cmp(&b.1));
            ui.data_mut(|data| data.insert_temp(key, typed));
        }
        let mut picked = None;
        for (option, label) in options {
            let response = ui.selectable_label(label == shown, &label);
            landmarks::note(ui.ctx(), format_args!("Pick {label}"), response.rect.center());
            if response.clicked() || std::mem::take(&mut is_entered) {
                picked = Some(option);
                ui.data_mut(|data| data.remove::<String>(ui.id().with("typed")));
                ui.close();
            }
        }
        picked
    };
    let shown = ui
        .allocate_ui([width, fields::ROW].into(), |ui| {
            ui.spacing_mut().interact_size.y = fields::ROW;
            ui.spacing_mut().button_padding.y = 2.0;
            list.selected_text(styled(shown, theme::text(13.5), theme::CREAM)).show_ui(ui, menu)
        })
        .inner;
    landmarks::note(ui.ctx(), name, shown.response.rect.center());
    shown.inner.flatten()
}
