//! The dialog that reads and edits a placed creature's stat block, gear and conditions.

use std::sync::Arc;

use bevy_egui::egui::{Context, Label, ScrollArea};
use serde_json::{Value, json};

use crate::app::panels::forms::Form;
use crate::app::ui::widgets::{Button, aside};
use crate::app::ui::{keys, theme, widgets};
use crate::content::Content;
use crate::content::schema::Schema;
use crate::content::words::capitalised;
use crate::engine::ruleset::Ruleset;
use crate::lab::{Edit, LoadedScenario};

pub struct StatBlockDialog {
    /// The creature's index in the scenario.
    place: usize,
    name: String,
    value: Value,
    content: Arc<Content>,
    form: Form,
    /// Why the changes were refused.
    refusal: String,
}

impl StatBlockDialog {
    pub fn new(loaded: &LoadedScenario, rules: &Ruleset, place: usize) -> Option<StatBlockDialog> {
        let (placed, content) = (loaded.scenario.creatures.get(place)?, loaded.whole_content(rules).ok()?);
        let value = json!({"sheet": placed.sheet(&content).ok()?, "starts_with": placed.conditions});
        Some(StatBlockDialog {
            place,
            name: placed.id.clone(),
            value,
            content,
            form: Form::default(),
            refusal: String::new(),
        })
    }

    fn edit(&self, loaded: &LoadedScenario, rules: &Ruleset) -> Result<Edit, String> {
        let (sheet, conditions) =
            serde_json::from_value(json!([self.value["sheet"], self.value["starts_with"]]))
                .map_err(|it| it.to_string())?;
        let edit = Edit::Rewrite(self.place, sheet, conditions);
        loaded.edited(rules, edit.clone()).map(|_| edit)
    }

    /// Shows the dialog if it is open. Returns its edit once the user applies one that is sound.
    pub fn show(
        open: &mut Option<Self>,
        ctx: &Context,
        loaded: &LoadedScenario,
        rules: &Ruleset,
    ) -> Option<Edit> {
        let dialog = open.as_mut()?;
        let (is_applied, is_cancelled) = widgets::dialog(ctx, &dialog.name, 720.0, |ui| {
            let height = ctx.content_rect().height() - 170.0;
            ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false).show(
                ui,
                |ui| {
                    let mut form = dialog.form.of(&dialog.value, &dialog.content);
                    form.list(
                        ui,
                        "starts_with",
                        "The conditions that it starts with.",
                        Schema::Text("ConditionId".into()),
                    );
                    form.definition(ui, "/sheet", "CreatureDef");
                },
            );
            let row = ui.horizontal(|ui| {
                let is_applied = Button::new("", "Apply").size(140.0, 30.0).lit(true).used(ui);
                let is_cancelled = Button::new("", "Cancel").key(keys::CANCEL).size(140.0, 30.0).used(ui);
                ui.add(Label::new(aside(&dialog.refusal).color(theme::BAD)).wrap());
                (is_applied, is_cancelled)
            });
            row.inner
        });
        dialog.form.finish(ctx, &dialog.value).into_iter().for_each(|value| dialog.value = value);
        let edit = is_applied
            .then(|| dialog.edit(loaded, rules).map_err(|it| dialog.refusal = capitalised(&it)).ok())
            .flatten();
        open.take_if(|_| is_cancelled || edit.is_some());
        edit
    }
}
