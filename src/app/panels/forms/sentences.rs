//! Draws a value as a line of words and fields, such as "add [1d6] [fire] damage".

use bevy_egui::egui::Ui;
use egui_phosphor::fill as icon;
use serde_json::{Value, json};

use super::records::{is_block, small};
use super::{FormUi, Menu, MenuOption, Slot};
use crate::app::ui::{fields, widgets};
use crate::content::language::check::{facts_inside, facts_of};
use crate::content::language::{RuleTrigger, english};
use crate::content::schema::{Schema, Word};

/// One part of a sentence.
enum Part {
    /// Some words of a phrase. Clicking them picks another phrase.
    Words(String, Slot),
    Value(Slot),
}

/// Splits a value into the parts of its sentence.
fn split(slot: &Slot, parts: &mut Vec<Part>) {
    match slot.schema.resolved() {
        Schema::Choice(words) => {
            let Some((word, inner)) = Word::of(words, &slot.value) else {
                return parts.push(Part::Words("pick…".into(), slot.clone()));
            };
            let mut inside = slot.child(&word.name, word.inner.as_ref().unwrap_or(&Schema::Other), inner);
            inside.facts = match word.name.as_str() {
                "Do" => Some(facts_of(RuleTrigger::Action).into()),
                _ => slot.facts.as_ref().map(|facts| facts_inside(word, facts)),
            };
            for piece in
                english::template(word).split(['{', '}']).map(|it| it.trim_matches([' ', ':', ',', ';']))
            {
                match (piece.parse::<usize>(), &inside.schema) {
                    (Ok(place), Schema::Tuple(all)) => all
                        .get(place)
                        .into_iter()
                        .for_each(|it| split(&inside.child(place, it, &inner[place]), parts)),
                    (Ok(_), _) => split(&inside, parts),
                    _ if piece.is_empty() => {}
                    _ => parts.push(Part::Words(piece.into(), slot.clone())),
                }
            }
        }
        Schema::Tuple(all) => {
            (0..).zip(all).for_each(|(place, it)| split(&slot.child(place, it, &slot.value[place]), parts))
        }
        Schema::Optional(inner) if !slot.value.is_null() => {
            split(&Slot { schema: Schema::clone(inner), ..slot.clone() }, parts)
        }
        _ => parts.push(Part::Value(slot.clone())),
    }
}

impl FormUi<'_> {
    /// Draws a value as a sentence. A list inside it goes on rows of its own, indented.
    pub(super) fn sentence(&mut self, ui: &mut Ui, slot: &Slot, is_removable: bool) {
        let mut parts = Vec::new();
        split(slot, &mut parts);
        let block =
            |part: &Part| matches!(part, Part::Value(it) if is_block(&it.schema) && !it.value.is_null());
        for (place, line) in parts.split_inclusive(block).enumerate() {
            let (words, last) = line.split_at(line.len() - usize::from(line.last().is_some_and(block)));
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                for part in words {
                    match part {
                        Part::Words(text, slot) => self.picker(ui, text, slot),
                        Part::Value(slot) => self.leaf(ui, slot),
                    }
                }
                (is_removable && place == 0).then(|| self.remove_button(ui, slot));
            });
            if let [Part::Value(inner)] = last {
                ui.indent(&inner.path, |ui| self.block(ui, inner, false));
            }
        }
    }

    /// Draws a button that opens the menu of what a place can be set to.
    fn picker(&mut self, ui: &mut Ui, text: &str, slot: &Slot) {
        if small(ui, ("", &widgets::shortened(text, 56)), "Pick another", slot.path.clone()) {
            let options = self.options(slot).into_iter().flatten();
            let options = options.map(|MenuOption { name, help, value }| MenuOption {
                name,
                help,
                value: slot.set(value),
            });
            self.form.menu =
                Some(Menu::new(if slot.schema.is("RuleTrigger") { "When…" } else { "Pick one" }, options));
        }
    }

    fn amount(&mut self, ui: &mut Ui, slot: &Slot, text: &str) {
        let width = (text.chars().count() as f32 * 7.5 + 10.0).clamp(34.0, 260.0);
        self.change(fields::prefilled_text(ui, &slot.path, text, width).map(|it| slot.set(it.into())));
        let help = "Use a number of the game's. You can also type dice and sums, such as 1d6 + level / 2.";
        if small(ui, (icon::CARET_DOWN, ""), help, format!("Amounts for {}", slot.path)) {
            // A sum that ends in a sign is carried on, and anything else is replaced.
            let start = if text.trim_end().ends_with(['+', '-', '*', '/', '(', ',']) { text } else { "" };
            let typed = |word: Value| json!(format!("{start} {}", word.as_str().unwrap_or_default()).trim());
            let options = self.amounts(slot).into_iter().map(|MenuOption { name, help, value }| MenuOption {
                name,
                help,
                value: slot.set(typed(value)),
            });
            self.form.menu = Some(Menu::new("How much", options));
        }
    }

    /// Draws the widget for a value that has no words in it.
    pub(super) fn leaf(&mut self, ui: &mut Ui, slot: &Slot) {
        let text = slot.value.as_str().map_or_else(|| slot.value.to_string(), String::from);
        match slot.schema.resolved() {
            Schema::Switch => {
                let mut is_on = slot.value == true;
                self.change(fields::switch(ui, "", &mut is_on).changed().then(|| slot.set(is_on.into())));
            }
            &Schema::Number { least, most } => {
                let mut number = slot.value.as_i64().unwrap_or(0);
                self.change(
                    fields::number(ui, &slot.path, &mut number, least..=most)
                        .changed()
                        .then(|| slot.set(number.into())),
                );
            }
            Schema::Text(kind) if kind == "Amount" => self.amount(ui, slot, &text),
            Schema::Text(kind)
                if (kind.ends_with("Id") && !slot.path.ends_with("/id")) || slot.path.ends_with("/Named") =>
            {
                self.picker(ui, &if text.is_empty() { "pick…".into() } else { english::spaced(&text) }, slot)
            }
            Schema::Text(kind) => {
                let width = if kind.is_empty() {
                    (ui.available_size_before_wrap().x - 40.0).max(120.0)
                } else {
                    84.0
                };
                self.change(
                    fields::prefilled_text(ui, &slot.path, &text, width).map(|it| slot.set(it.into())),
                );
            }
            Schema::Optional(inner) => self.change(
                small(ui, ("", "none"), "Set it", slot.path.clone()).then(|| slot.set(inner.blank())),
            ),
            Schema::List(of) => {
                for (place, value) in slot.value.as_array().into_iter().flatten().enumerate() {
                    let entry = slot.child(place, of, value);
                    match value
                        .as_str()
                        .filter(|_| !matches!(of.resolved(), Schema::Text(kind) if !kind.ends_with("Id")))
                    {
                        Some(word) => {
                            let name = format!(
                                "{} ×",
                                if word.is_empty() { "nothing".into() } else { english::spaced(word) }
                            );
                            let is_used =
                                small(ui, ("", &name), "Remove this", format!("Remove {}", entry.path));
                            self.change(is_used.then_some(super::Change::Remove(entry.path)));
                        }
                        None => {
                            self.leaf(ui, &entry);
                            self.remove_button(ui, &entry);
                        }
                    }
                }
                self.add_button(ui, slot, of, "");
            }
            _ => _ = ui.label(widgets::aside("Only a file can change this.")),
        }
    }
}
