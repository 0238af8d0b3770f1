//! Draws structs and lists: a row for each field, and a row or a card for each entry.

use bevy_egui::egui::{Align, Frame, Label, Layout, Ui, vec2};
use serde_json::{Value, json};

use super::{Change, FormUi, Menu, MenuOption, Slot};
use crate::app::ui::fields::ROW;
use crate::app::ui::widgets::{Button, styled};
use crate::app::ui::{landmarks, theme};
use crate::content::language::check::facts_of;
use crate::content::language::{Fact, english};
use crate::content::schema::{Field, Schema};
use crate::content::words::capitalised;

/// The fields that a form shows even while they are unset, in order. The others are in the More menu.
const USUAL: [(&str, &[&str]); 11] = [
    ("Rule", &["name", "clauses"]),
    ("Clause", &["when", "of", "if", "offer", "then"]),
    ("ClauseOffer", &["name", "costs"]),
    ("CounterDef", &["id", "name", "start", "refills"]),
    ("TableRow", &["faces", "text", "then"]),
    ("ConditionDef", &["id", "name", "text", "effects"]),
    ("Trait", &["name", "text", "effects", "clauses"]),
    ("AttackDef", &["name", "to_hit", "damage", "kind"]),
    ("ItemDef", &["name", "text", "effects", "clauses"]),
    ("PowerDef", &["name", "text", "spell", "cost", "range", "aim", "targets", "resolve", "outcomes"]),
    (
        "CreatureDef",
        &[
            "name",
            "hp",
            "ac",
            "speed",
            "size",
            "kind",
            "level",
            "gear",
            "abilities",
            "attacks",
            "multiattack",
            "traits",
            "powers",
        ],
    ),
];

/// The captions of the fields whose names in a file are not plain words.
const CAPTIONS: [(&str, &str); 8] = [
    ("hp", "Hit points"),
    ("ac", "Armour class"),
    ("dc", "Save DC"),
    ("kind", "Type"),
    ("spell", "Spell level"),
    ("of", "Happening to"),
    ("offer", "As a choice"),
    ("resolve", "Roll"),
];

const CAPTION_WIDTH: f32 = 92.0;

fn caption(field: &str) -> String {
    CAPTIONS
        .iter()
        .find(|it| it.0 == field)
        .map_or_else(|| capitalised(&english::spaced(field)), |it| it.1.into())
}

/// Returns the value that a field has while a file leaves it out.
fn unset(field: &Field) -> Value {
    field.default.clone().unwrap_or_else(|| match field.schema.resolved() {
        Schema::Optional(_) => Value::Null,
        Schema::Number { .. } => json!(0),
        Schema::Text(kind) if kind == "Amount" => json!(0),
        _ => field.schema.blank(),
    })
}

/// Whether a type is drawn on rows of its own, and not within a line.
pub(super) fn is_block(schema: &Schema) -> bool {
    match schema.resolved() {
        Schema::Record(_) => true,
        Schema::Optional(inner) => is_block(inner),
        Schema::List(inner) => match inner.resolved() {
            Schema::Choice(words) => words.iter().any(|it| it.inner.is_some()),
            other => !matches!(other, Schema::Text(_) | Schema::Number { .. }),
        },
        _ => false,
    }
}

/// Draws a small button with a tooltip and a landmark, and returns whether it was used.
pub(super) fn small(ui: &mut Ui, (icon, name): (&str, &str), help: &str, landmark: String) -> bool {
    let shown = Button::new(icon, name).size(22.0, 22.0).with_tooltip(ui, |ui| _ = ui.label(help));
    if ui.is_rect_visible(shown.response.rect) {
        landmarks::note(ui.ctx(), landmark, shown.response.rect.center());
    }
    shown.used
}

impl FormUi<'_> {
    pub(super) fn remove_button(&mut self, ui: &mut Ui, slot: &Slot) {
        let is_used = small(ui, ("", "×"), "Remove this", format!("Remove {}", slot.path));
        self.change(is_used.then(|| Change::Remove(slot.path.clone())));
    }

    /// Draws the button that adds an entry to a list.
    pub(super) fn add_button(&mut self, ui: &mut Ui, list: &Slot, of: &Schema, name: &str) {
        if !small(ui, ("+", name), "Add to this list", format!("Add to {}", list.path)) {
            return;
        }
        let longer = |more: Value| {
            list.set(list.value.as_array().into_iter().flatten().cloned().chain([more]).collect())
        };
        match self.options(&list.child("new", of, &Value::Null)) {
            Some(options) => {
                let options = options.into_iter().map(|MenuOption { name, help, value }| MenuOption {
                    name,
                    help,
                    value: longer(value),
                });
                let field = list.path.rsplit('/').find(|it| it.parse::<usize>().is_err()).unwrap_or_default();
                self.form.menu = Some(Menu::new(&format!("{}…", caption(field)), options));
            }
            None => self.change(Some(longer(of.blank()))),
        }
    }

    /// Draws a struct as a card, or a list as a row or a card for each entry.
    pub(super) fn block(&mut self, ui: &mut Ui, slot: &Slot, is_removable: bool) {
        match slot.schema.resolved() {
            Schema::Optional(inner) => {
                self.block(ui, &Slot { schema: Schema::clone(inner), ..slot.clone() }, is_removable)
            }
            Schema::List(of) => {
                for (place, value) in slot.value.as_array().into_iter().flatten().enumerate() {
                    let entry = slot.child(place, of, value);
                    if is_block(of) { self.block(ui, &entry, true) } else { self.sentence(ui, &entry, true) }
                }
                let name = if of.is("Clause") { "Add a clause" } else { "" };
                self.add_button(ui, slot, of, name);
            }
            _ => {
                let card = Frame::new().stroke((1.0, theme::EDGE)).corner_radius(5).inner_margin(5);
                card.show(ui, |ui| {
                    ui.set_width(ui.available_width());
                    self.fields(ui, slot, (false, is_removable));
                });
            }
        }
    }

    /// Draws a field with its caption.
    pub(super) fn field(&mut self, ui: &mut Ui, (name, help): (&str, &str), slot: &Slot, is_removable: bool) {
        let has_cards = matches!(slot.schema.resolved(), Schema::List(of) if is_block(of));
        let colour = if ["when", "if", "then"].contains(&name) { theme::BRASS } else { theme::FADED };
        let label = |ui: &mut Ui| {
            let shown = ui.add(Label::new(styled(caption(name), theme::bold(13.0), colour)).truncate());
            (!help.is_empty()).then(|| shown.on_hover_text(help));
        };
        // Cards need the whole width, so they go under their caption.
        if has_cards && slot.value.get(0).is_some() {
            (name != "clauses").then(|| label(ui));
            return self.block(ui, slot, false);
        }
        ui.horizontal_top(|ui| {
            ui.allocate_ui_with_layout(
                vec2(CAPTION_WIDTH, ROW),
                Layout::left_to_right(Align::Center),
                |ui| {
                    ui.set_min_width(CAPTION_WIDTH);
                    label(ui)
                },
            );
            ui.vertical(|ui| {
                if is_block(&slot.schema) {
                    self.block(ui, slot, is_removable)
                } else {
                    self.sentence(ui, slot, is_removable)
                }
            });
        });
    }

    /// Draws a struct's fields. The id of the main definition follows from its name, and is not shown.
    pub(super) fn fields(&mut self, ui: &mut Ui, slot: &Slot, (is_main, is_removable): (bool, bool)) {
        let Schema::Record(fields) = slot.schema.resolved() else { return };
        let usual = USUAL.iter().find(|it| slot.schema.is(it.0)).map_or(&[][..], |it| it.1);
        let facts = match serde_json::from_value(slot.value["when"].clone()) {
            Ok(trigger) if slot.schema.is("Clause") => Some(facts_of(trigger).into()),
            _ => slot
                .schema
                .is("TableRow")
                .then(|| vec![Fact::Now, Fact::Acts, Fact::Attacker, Fact::Target])
                .or(slot.facts.clone()),
        };
        let slot = &Slot { facts, ..slot.clone() };
        let is_fixed = |it: &Field| {
            it.is_required
                || (usual.contains(&it.name.as_str()) && !["of", "offer"].contains(&it.name.as_str()))
        };
        let is_set = |it: &Field| !(slot.value[&it.name].is_null() || slot.value[&it.name] == json!([]));
        let mut fields: Vec<&Field> =
            fields.iter().filter(|it| !is_main || !["id", "version"].contains(&it.name.as_str())).collect();
        fields.sort_by_key(|it| {
            (it.name != "id", usual.iter().position(|name| *name == it.name).unwrap_or(usual.len()))
        });
        let (shown, others): (Vec<_>, Vec<_>) = fields.into_iter().partition(|it| is_fixed(it) || is_set(it));
        if shown.len() == 6 && slot.schema.is("Abilities") {
            return self.scores(ui, slot);
        }
        for field in shown {
            let value = if is_set(field) { slot.value[&field.name].clone() } else { unset(field) };
            self.field(
                ui,
                (&field.name, &field.help),
                &slot.child(&field.name, &field.schema, &value),
                !is_fixed(field),
            );
        }
        ui.horizontal(|ui| {
            let names: Vec<_> = others.iter().map(|it| caption(&it.name).to_lowercase()).collect();
            if !others.is_empty()
                && small(
                    ui,
                    (
                        "",
                        if slot.schema.is("Rule") {
                            "Text, settings, counters…"
                        } else if slot.schema.is("Clause") {
                            "A choice, or others…"
                        } else {
                            "More…"
                        },
                    ),
                    &capitalised(&names.join(", ")),
                    format!("More of {}", slot.path),
                )
            {
                let option = |it: &&Field| {
                    let value = if let Schema::List(of) = it.schema.resolved() {
                        json!([of.blank()])
                    } else {
                        it.schema.blank()
                    };
                    MenuOption {
                        name: caption(&it.name),
                        help: it.help.clone(),
                        value: slot.child(&it.name, &it.schema, &value).set(value),
                    }
                };
                self.form.menu = Some(Menu::new("More…", others.iter().map(option)));
            }
            is_removable.then(|| self.remove_button(ui, slot));
        });
    }

    /// Draws the six ability scores, in two rows.
    fn scores(&mut self, ui: &mut Ui, slot: &Slot) {
        for row in [["str", "dex", "con"], ["int", "wis", "cha"]] {
            ui.horizontal(|ui| {
                for name in row {
                    ui.add_sized(
                        [28.0, ROW],
                        Label::new(styled(capitalised(name), theme::bold(13.0), theme::FADED)),
                    );
                    self.leaf(
                        ui,
                        &slot.child(name, &Schema::Number { least: 1, most: 30 }, &slot.value[name]),
                    );
                }
            });
        }
    }
}
