//! Errors in parsed data, each with the path to the faulty value in its file.

use crate::grid::Square;

/// A step in the path from a file's root to a value in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PathStep {
    /// A field of a struct, or a key of a map.
    Field(String),
    /// An entry of a list, counting from 0.
    Item(usize),
    /// The entry of a list whose `id` is this.
    WithId(String),
    /// A quoted string.
    Text(String),
    /// A bare word, such as the name of an effect.
    Word(String),
    Square(Square),
}

/// An error in data that has been parsed. [`Source::blame`](super::Source::blame) finds its span.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct Fault {
    /// The path to the faulty value, outermost step first. Each caller adds the step that it knows.
    pub path: Vec<PathStep>,
    pub cause: String,
    /// The map square that the fault concerns.
    pub square: Option<Square>,
}

impl Fault {
    /// Creates a fault with an empty path, which blames the whole file unless callers add steps.
    pub fn new(cause: impl Into<String>) -> Fault {
        Fault { path: Vec::new(), cause: cause.into(), square: None }
    }

    /// Creates a fault that points at a field.
    pub fn at_field(field: &str, cause: impl Into<String>) -> Fault {
        Fault::new(cause).in_field(field)
    }

    /// Creates a fault that points at a quoted string.
    pub fn quoting(string: &str, cause: impl Into<String>) -> Fault {
        Fault::new(cause).inside(PathStep::Text(string.into()))
    }

    /// Creates a fault that points at a bare word.
    pub fn at_word(word: &str, cause: impl Into<String>) -> Fault {
        Fault::new(cause).inside(PathStep::Word(word.into()))
    }

    /// Creates a fault that points at a square, both in the file and on the map.
    pub fn at(square: Square, cause: impl Into<String>) -> Fault {
        Fault::new(cause).inside(PathStep::Square(square)).on(square)
    }

    /// Creates a fault for an unknown name, suggesting the nearest known one.
    pub fn unknown(what: &str, name: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> Fault {
        Fault::quoting(name, format!("there is no {what} \"{name}\"{}", suggest(name, known)))
    }

    /// Returns the fault with an outer step added to the front of its path.
    pub fn inside(mut self, step: PathStep) -> Fault {
        self.path.insert(0, step);
        self
    }

    /// Returns the fault nested inside a field.
    pub fn in_field(self, field: &str) -> Fault {
        self.inside(PathStep::Field(field.into()))
    }

    /// Returns the fault nested inside the entry at `index` of a list field.
    pub fn in_item(self, field: &str, index: usize) -> Fault {
        self.inside(PathStep::Item(index)).in_field(field)
    }

    /// Returns the fault nested inside the definition with this id in a list field.
    pub fn in_definition(self, field: &str, id: &impl AsRef<str>) -> Fault {
        self.inside(PathStep::WithId(id.as_ref().into())).in_field(field)
    }

    /// Returns the fault with its map square set.
    pub fn on(self, square: Square) -> Fault {
        Fault { square: Some(square), ..self }
    }

    /// Checks each entry of a list field, and returns the first fault with the entry's index in its path.
    pub fn check_items<T>(
        field: &str,
        list: &[T],
        mut check: impl FnMut(&T) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        list.iter()
            .enumerate()
            .try_for_each(|(index, item)| check(item).map_err(|it| it.in_item(field, index)))
    }

    /// Refuses a format version that this release cannot read, such as one from a later release.
    pub fn check_version(found: u32, newest: u32) -> Result<(), Fault> {
        let cause = format!("this file is version {found}, and this Rushlight reads versions 1 to {newest}");
        if (1..=newest).contains(&found) { Ok(()) } else { Err(Fault::at_field("version", cause)) }
    }
}
/// Returns `; did you mean "…"?` with the known name nearest to `typed`, or an empty string if none is close.
pub fn suggest(typed: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let typed: String = typed.to_lowercase().chars().take(80).collect();
    let distance = |name: &str| strsim::damerau_levenshtein(&typed, &name.to_lowercase());
    let close = |name: &str| {
        let name = name.to_lowercase();
        let holds_every_word = typed.len() > 3 && typed.split('-').all(|word| name.contains(word));
        distance(&name) <= name.len().div_ceil(3)
            || holds_every_word
            || (name.len() > 2 && typed.starts_with(&name))
    };
    (known.into_iter().filter(|name| close(name.as_ref())).min_by_key(|name| distance(name.as_ref())))
        .map(|name| format!("; did you mean \"{}\"?", name.as_ref()))
        .unwrap_or_default()
}
