//! Forms that edit any definition of a file, drawn from its [`Schema`]. A word of the rule language reads as a
//! sentence whose parts can be clicked.

mod menu;
mod names;
mod records;
mod sentences;

use bevy_egui::egui::{Context, Ui};
pub use menu::{Menu, MenuOption};
use serde_json::Value;

use crate::content::Content;
use crate::content::language::Fact;
use crate::content::schema::Schema;

/// One change to a form's value, at a JSON pointer.
#[derive(Clone, Debug)]
pub enum Change {
    Set(String, Value),
    Remove(String),
}

impl Change {
    fn apply(self, root: &mut Value) -> Option<()> {
        let (path, value) = match self {
            Change::Set(path, value) => (path, Some(value)),
            Change::Remove(path) => (path, None),
        };
        let (parent, key) = path.rsplit_once('/')?;
        match (root.pointer_mut(parent)?, value) {
            (Value::Object(fields), Some(value)) => _ = fields.insert(key.into(), value),
            (Value::Object(fields), None) => _ = fields.remove(key),
            (Value::Array(items), Some(value)) => *items.get_mut(key.parse::<usize>().ok()?)? = value,
            (Value::Array(items), None) => _ = items.remove(key.parse().ok().filter(|it| *it < items.len())?),
            _ => {}
        }
        Some(())
    }
}

/// A place in a form's value.
#[derive(Clone)]
struct Slot {
    /// The JSON pointer, which is also the landmark of the place's widget.
    path: String,
    schema: Schema,
    value: Value,
    /// What the clause's trigger provides, if the place is in a clause.
    facts: Option<Vec<Fact>>,
}

impl Slot {
    fn child(&self, key: impl std::fmt::Display, schema: &Schema, value: &Value) -> Slot {
        Slot {
            path: format!("{}/{key}", self.path),
            schema: schema.clone(),
            value: value.clone(),
            facts: self.facts.clone(),
        }
    }

    fn set(&self, value: Value) -> Change {
        Change::Set(self.path.clone(), value)
    }
}

/// A form's state between frames.
#[derive(Default)]
pub struct Form {
    menu: Option<Menu<Change>>,
    changes: Vec<Change>,
}

/// A form as it is drawn in one frame.
pub struct FormUi<'f> {
    form: &'f mut Form,
    /// The definitions that ids can name, beside those in `root`.
    content: &'f Content,
    root: &'f Value,
}

impl Form {
    /// Starts to draw the form of a value.
    pub fn of<'f>(&'f mut self, root: &'f Value, content: &'f Content) -> FormUi<'f> {
        FormUi { form: self, content, root }
    }

    /// Shows the open menu, if any. Returns the value with this frame's changes, if there are any.
    pub fn finish(&mut self, ctx: &Context, root: &Value) -> Option<Value> {
        self.changes.extend(Menu::show(&mut self.menu, ctx));
        let mut changed = (!self.changes.is_empty()).then(|| root.clone())?;
        self.changes.drain(..).for_each(|change| _ = change.apply(&mut changed));
        Some(changed)
    }
}

impl FormUi<'_> {
    fn slot(&self, path: &str, schema: Schema) -> Slot {
        Slot {
            path: path.into(),
            schema,
            value: self.root.pointer(path).cloned().unwrap_or_default(),
            facts: None,
        }
    }

    /// Draws the fields of the definition at a pointer, which is of the named type.
    pub fn definition(&mut self, ui: &mut Ui, path: &str, schema: &str) {
        ui.spacing_mut().item_spacing = [4.0, 3.0].into();
        self.fields(ui, &self.slot(path, Schema::named(schema)), (true, false));
    }

    /// Draws a draft's definition, and the other definitions that it needs.
    pub fn draft(&mut self, ui: &mut Ui, kind: crate::lab::DraftKind) {
        self.definition(ui, kind.pointer(), kind.schema());
        if !kind.other_lists().is_empty() {
            ui.separator();
            ui.label(crate::app::ui::widgets::aside("New things that it needs"));
        }
        kind.other_lists().iter().for_each(|(field, of)| self.list(ui, field, "", Schema::named(of)));
    }

    /// Draws a list that is a field of the root value.
    pub fn list(&mut self, ui: &mut Ui, field: &str, help: &str, of: Schema) {
        self.field(ui, (field, help), &self.slot(&format!("/{field}"), Schema::List(of.into())), false);
    }

    fn change(&mut self, change: Option<Change>) {
        self.form.changes.extend(change);
    }
}
