//! The form for one rule's settings.

use bevy_egui::egui::{Label, Ui};
use egui_phosphor::fill as icon;

use crate::app::ui::widgets::{Button, aside, styled};
use crate::app::ui::{fields, landmarks, theme};
use crate::content::{Row, parse_ron};
use crate::engine::ruleset::{Rule, Ruleset, SettingKind};
use crate::rules::settings::{self, Setting, plain};

/// Draws the form for a table's rows, and returns them as RON if they were changed.
fn table(ui: &mut Ui, field: &str, mut rows: Vec<Row>) -> Option<Result<String, String>> {
    let (before, mut last, mut gone, mut parse_error) = (rows.clone(), 0, None, None);
    for (place, row) in rows.iter_mut().enumerate() {
        let first = last + 1;
        last += u32::from(row.faces);
        ui.horizontal(|ui| {
            fields::number(ui, &format!("{field} {place} faces"), &mut row.faces, 1..=100)
                .on_hover_text("How many faces of the die bring it");
            let width = ui.available_width() - 40.0;
            row.text = fields::prefilled_text(ui, &format!("{field} {place} text"), &row.text, width)
                .unwrap_or(row.text.clone());
            let remove = Button::new(icon::X, "")
                .size(24.0, 24.0)
                .disabled((before.len() == 1).then_some("A table needs a row."));
            gone =
                gone.or(remove.with_tooltip(ui, |ui| _ = ui.label("Remove the row")).used.then_some(place));
        });
        let faces = if first >= last { first.to_string() } else { format!("{first}–{last}") };
        fields::captioned(ui, &format!("On {faces}"), 52.0, |ui| {
            let (then, width) = (ron::to_string(&row.then).unwrap_or_default(), ui.available_width() - 40.0);
            match fields::prefilled_text(ui, &format!("{field} {place} outcomes"), &then, width)
                .map(|typed| parse_ron(&typed))
            {
                Some(Ok(outcomes)) => row.then = outcomes,
                Some(Err((_, cause))) => parse_error = Some(cause),
                None => {}
            }
        });
        ui.add_space(3.0);
    }
    gone.into_iter().for_each(|place| drop(rows.remove(place)));
    ui.horizontal(|ui| {
        let added = Button::new(icon::PLUS, "Add a row").size(0.0, 24.0).used(ui);
        rows.extend(added.then(|| Row {
            faces: 1,
            text: "Nothing happens to {who}.".into(),
            then: Vec::new(),
        }));
        ui.label(aside(format!("Rolled with a d{last}.")));
    });
    parse_error
        .map(Err)
        .or_else(|| (rows != before).then(|| ron::to_string(&rows).map_err(|error| error.to_string())))
}

/// Draws the control for one setting, and returns the new value as text if the user changed it.
fn field(ui: &mut Ui, rule: &Rule, setting: &Setting) -> Option<Result<String, String>> {
    let name = format!("{}.{}", rule.id, setting.field);
    let is_short = setting.kind != SettingKind::Table && setting.value.len() < 12;
    let row = ui.horizontal(|ui| {
        let mut typed = match setting.kind {
            SettingKind::Switch => {
                let mut is_on = setting.value == "true";
                let switch = fields::switch(ui, "", &mut is_on);
                landmarks::note(ui.ctx(), &name, switch.rect.center());
                switch.changed().then(|| is_on.to_string())
            }
            SettingKind::Number { least, most } => {
                let mut number = setting.value.parse().unwrap_or(least);
                fields::number(ui, &name, &mut number, least..=most).changed().then(|| number.to_string())
            }
            _ if is_short => fields::prefilled_text(ui, &name, plain(&setting.value), 52.0),
            _ => None,
        };
        if setting.is_changed() {
            let usual = if setting.usual.len() < 60 { plain(&setting.usual) } else { "the game's own" };
            let back = Button::new(icon::ARROW_U_UP_LEFT, "")
                .size(24.0, 24.0)
                .with_tooltip(ui, |ui| _ = ui.label(format!("Back to {usual}")));
            typed = back.used.then(|| setting.usual.clone()).or(typed);
        }
        ui.add(
            Label::new(styled(
                setting.help,
                theme::text(13.5),
                if setting.is_changed() { theme::BRASS } else { theme::CREAM },
            ))
            .wrap(),
        );
        typed
    });
    let below = match &setting.rows {
        Some(rows) => table(ui, &name, rows.clone()),
        None if !is_short => {
            fields::prefilled_text(ui, &name, plain(&setting.value), ui.available_width() - 10.0).map(Ok)
        }
        _ => None,
    };
    row.inner.map(Ok).or(below)
}

/// Draws a rule's settings, and returns whether one was changed. An invalid value is refused, with the
/// reason.
pub fn form(ui: &mut Ui, ruleset: &mut Ruleset, rule: &Rule) -> bool {
    // The settings are cached, since parsing a table's rows in every frame would be slow.
    let key = ui.id().with((rule.id.as_ref(), ruleset.settings.get(&rule.id)));
    let settings = ui.data(|data| data.get_temp(key)).unwrap_or_else(|| settings::settings(ruleset, rule));
    let mut is_changed = false;
    for setting in &settings {
        let key = key.with(setting.field);
        if let Some(typed) = field(ui, rule, setting) {
            let refusal = typed.and_then(|typed| settings::set(ruleset, rule, setting.field, &typed)).err();
            is_changed |= refusal.is_none();
            ui.data_mut(|data| data.insert_temp(key, refusal));
        }
        if let Some(Some(cause)) = ui.data(|data| data.get_temp::<Option<String>>(key)) {
            ui.label(aside(format!("Not changed: {cause}.")).color(theme::BAD));
        }
    }
    ui.data_mut(|data| data.insert_temp(key, settings));
    is_changed
}
