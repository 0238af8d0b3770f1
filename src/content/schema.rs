//! The fields and words of the file formats, as data. The Lab's forms, the checks of the rule language and the
//! manual's reference page are all made from it, so none of them can fall behind the types.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde_json::{Value, json};

use super::language::{Fact, Quantity, RuleFile};
use super::{CreatureDef, ItemDef, Placed, PowerDef, Trait};

/// The type of a value in a file.
#[derive(Clone, Debug, Default)]
pub enum Schema {
    Switch,
    Number {
        least: i64,
        most: i64,
    },
    /// Text, with the name of its type if it is an id, dice or an amount.
    Text(String),
    List(Box<Schema>),
    Optional(Box<Schema>),
    Tuple(Vec<Schema>),
    Record(Vec<Field>),
    Choice(Vec<Word>),
    /// A type that is defined once under this name, so that it can contain itself.
    Named(String),
    /// A value that no form edits.
    #[default]
    Other,
}

/// A field of a struct.
#[derive(Clone, Debug)]
pub struct Field {
    pub name: String,
    pub help: String,
    pub schema: Schema,
    pub is_required: bool,
    pub default: Option<Value>,
}

/// A variant of an enum.
#[derive(Clone, Debug, Default)]
pub struct Word {
    pub name: String,
    /// The word's phrase in English, if it is a word of the rule language.
    pub phrase: String,
    pub help: String,
    pub facts: Vec<Fact>,
    /// The type of its arguments, if it takes any.
    pub inner: Option<Schema>,
}

static DEFINITIONS: LazyLock<BTreeMap<String, Schema>> = LazyLock::new(|| {
    let root = schemars::schema_for!((RuleFile, Quantity, CreatureDef, PowerDef, ItemDef, Trait, Placed));
    let all = root.as_value()["$defs"].as_object().into_iter().flatten();
    all.map(|(name, json)| (name.clone(), Schema::from_json(json))).collect()
});

fn items(json: &Value) -> &[Value] {
    json.as_array().map_or(&[], Vec::as_slice)
}

fn text(json: &Value) -> String {
    json.as_str().unwrap_or_default().replace('\n', " ")
}

/// Returns the words in one entry of a `oneOf`. Plain words that have no description share an entry.
fn words(json: &Value) -> Vec<Word> {
    let word = |name: String, inner| Word {
        name,
        phrase: text(&json["title"]),
        help: text(&json["description"]),
        facts: serde_json::from_value(json["facts"].clone()).unwrap_or_default(),
        inner,
    };
    let plain = items(&json["enum"]).iter().chain(json.get("const")).map(|name| word(text(name), None));
    let others = json["properties"].as_object().into_iter().flatten();
    plain.chain(others.map(|(name, inner)| word(name.clone(), Some(Schema::from_json(inner))))).collect()
}

fn fields(json: &Value) -> Vec<Field> {
    let field = |(name, own): (&String, &Value)| Field {
        name: name.clone(),
        help: text(&own["description"]),
        schema: Schema::from_json(own),
        is_required: items(&json["required"]).iter().any(|it| it == name),
        default: own.get("default").filter(|it| !it.is_null()).cloned(),
    };
    let mut fields: Vec<Field> = json["properties"].as_object().into_iter().flatten().map(field).collect();
    let first = ["id", "name", "text", "when", "of", "if", "offer", "then"];
    fields.sort_by_key(|it| first.iter().position(|name| *name == it.name).unwrap_or(first.len()));
    fields
}

impl Schema {
    /// Converts a JSON Schema, as `schemars` writes one.
    fn from_json(json: &Value) -> Schema {
        let inner = |json| Box::new(Schema::from_json(json));
        if let Some(path) = json["$ref"].as_str() {
            return Schema::named(path.trim_start_matches("#/$defs/"));
        } else if let Some(some) = items(&json["anyOf"]).first() {
            return Schema::Optional(inner(some));
        } else if json.get("oneOf").is_some() {
            return Schema::Choice(items(&json["oneOf"]).iter().flat_map(words).collect());
        } else if json.get("enum").is_some() {
            return Schema::Choice(words(&json!({"enum": json["enum"]})));
        }
        let bound = |key: &str, usual| json[key].as_i64().unwrap_or(usual);
        let schema = match json["type"].as_str().or(json["type"][0].as_str()).unwrap_or_default() {
            "boolean" => Schema::Switch,
            "integer" => Schema::Number { least: bound("minimum", -9999), most: bound("maximum", 999_999) },
            "string" => Schema::Text(text(&json["format"])),
            "array" if json.get("prefixItems").is_some() => {
                Schema::Tuple(items(&json["prefixItems"]).iter().map(Schema::from_json).collect())
            }
            "array" => Schema::List(inner(&json["items"])),
            "object" if json.get("properties").is_some() => Schema::Record(fields(json)),
            _ => Schema::Other,
        };
        if json["type"].is_array() { Schema::Optional(schema.into()) } else { schema }
    }

    /// Returns the type with a name, such as `Clause` or `PowerDef`.
    pub fn named(name: &str) -> Schema {
        Schema::Named(name.into())
    }

    /// Returns the definition of a named type, or else the type itself.
    pub fn resolved(&self) -> &Schema {
        if let Schema::Named(name) = self { DEFINITIONS.get(name).unwrap_or(self) } else { self }
    }

    /// Whether this is the type with a name.
    pub fn is(&self, name: &str) -> bool {
        matches!(self, Schema::Named(own) if own == name)
    }

    /// Returns the words of the enum with a name.
    pub fn words_of(name: &str) -> &'static [Word] {
        if let Some(Schema::Choice(words)) = DEFINITIONS.get(name) { words } else { &[] }
    }

    /// Returns the fields of the struct with a name.
    pub fn fields_of(name: &str) -> &'static [Field] {
        if let Some(Schema::Record(fields)) = DEFINITIONS.get(name) { fields } else { &[] }
    }

    /// Returns a simple value of this type, for a form to start from.
    pub fn blank(&self) -> Value {
        match self.resolved() {
            _ if self.is("Feet") => json!(5),
            Schema::Switch => json!(true),
            Schema::Number { least, most } => json!(1.clamp(*least, *most)),
            Schema::Text(kind) => match kind.as_str() {
                "Amount" => json!(1),
                "Dice" => json!("1d6"),
                "ConditionId" => json!("prone"),
                "Challenge" => json!("1"),
                _ => json!(""),
            },
            Schema::List(_) => json!([]),
            Schema::Optional(inner) => inner.blank(),
            Schema::Tuple(parts) => parts.iter().map(Schema::blank).collect(),
            Schema::Record(fields) => fields
                .iter()
                .filter(|it| it.is_required)
                .map(|it| (it.name.clone(), it.schema.blank()))
                .collect(),
            Schema::Choice(words) => {
                words.iter().find(|it| it.inner.is_none()).or(words.first()).map_or(Value::Null, Word::blank)
            }
            Schema::Named(_) | Schema::Other => Value::Null,
        }
    }
}

impl Word {
    /// Returns the word of a list that a value is written with, and the value's arguments.
    pub fn of<'w, 'v>(words: &'w [Word], value: &'v Value) -> Option<(&'w Word, &'v Value)> {
        let (name, inner) = match value.as_object().and_then(|it| it.iter().next()) {
            Some((name, inner)) => (name.as_str(), inner),
            None => (value.as_str()?, &Value::Null),
        };
        Some((words.iter().find(|it| it.name == name)?, inner))
    }

    /// Returns the type of each of the word's arguments.
    pub fn parts(&self) -> &[Schema] {
        match &self.inner {
            Some(Schema::Tuple(parts)) => parts,
            other => other.as_slice(),
        }
    }

    /// Pairs the type of each argument with its value in `inner`.
    pub fn arguments<'v>(&self, inner: &'v Value) -> impl Iterator<Item = (&Schema, &'v Value)> {
        let is_tuple = matches!(self.inner, Some(Schema::Tuple(_)));
        self.parts().iter().zip(if is_tuple { items(inner) } else { std::slice::from_ref(inner) })
    }

    /// Returns the word with simple arguments.
    pub fn blank(&self) -> Value {
        self.inner.as_ref().map_or(json!(self.name), |inner| json!({&self.name: inner.blank()}))
    }

    /// Whether the word can be used where these facts are known.
    pub fn applies(&self, facts: &[Fact]) -> bool {
        self.facts.is_empty() || self.facts.iter().any(|it| facts.contains(it))
    }
}
