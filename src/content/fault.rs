//! Something wrong with data that has been read, and the way to its place in the file.

use crate::grid::Square;

/// One step on the way from a whole file to a value in it.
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

/// Something wrong with data that has been parsed. [`Source::blame`](super::Source::blame) finds its span.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct Fault {
    /// The way to the value that is wrong, the outermost step first. Each caller adds the step that it knows.
    pub path: Vec<PathStep>,
    pub cause: String,
    /// Where on the map the fault is.
    pub square: Option<Square>,
}

impl Fault {
    /// A fault of a file as a whole, or of whatever its callers put it inside.
    pub fn new(cause: impl Into<String>) -> Fault {
        Fault { path: Vec::new(), cause: cause.into(), square: None }
    }

    /// A fault of one field.
    pub fn at_field(field: &str, cause: impl Into<String>) -> Fault {
        Fault::new(cause).in_field(field)
    }

    /// A fault where this string is written.
    pub fn quoting(string: &str, cause: impl Into<String>) -> Fault {
        Fault::new(cause).inside(PathStep::Text(string.into()))
    }

    /// A fault where this bare word is written.
    pub fn at_word(word: &str, cause: impl Into<String>) -> Fault {
        Fault::new(cause).inside(PathStep::Word(word.into()))
    }

    /// A fault where this square is written.
    pub fn at(square: Square, cause: impl Into<String>) -> Fault {
        Fault::new(cause).inside(PathStep::Square(square)).on(square)
    }

    /// A name that is none of those known.
    pub fn unknown(what: &str, name: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> Fault {
        Fault::quoting(name, format!("there is no {what} \"{name}\"{}", suggest(name, known)))
    }

    /// The same fault, one step further inside the file.
    pub fn inside(mut self, step: PathStep) -> Fault {
        self.path.insert(0, step);
        self
    }

    /// The same fault, inside a field.
    pub fn in_field(self, field: &str) -> Fault {
        self.inside(PathStep::Field(field.into()))
    }

    /// The same fault, inside one entry of the list that a field holds.
    pub fn in_item(self, field: &str, index: usize) -> Fault {
        self.inside(PathStep::Item(index)).in_field(field)
    }

    /// The same fault, inside the definition with an id in the list that a field holds.
    pub fn in_definition(self, field: &str, id: &impl AsRef<str>) -> Fault {
        self.inside(PathStep::WithId(id.as_ref().into())).in_field(field)
    }

    /// The same fault, at this square of the map.
    pub fn on(self, square: Square) -> Fault {
        Fault { square: Some(square), ..self }
    }

    /// Checks each entry of the list that a field holds, and gives the first fault with its place.
    pub fn check_items<T>(
        field: &str,
        list: &[T],
        mut check: impl FnMut(&T) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        list.iter()
            .enumerate()
            .try_for_each(|(index, item)| check(item).map_err(|it| it.in_item(field, index)))
    }

    /// Refuses a file from a later release.
    pub fn check_version(found: u32, newest: u32) -> Result<(), Fault> {
        let cause = format!("this file is version {found}, and this Rushlight reads versions 1 to {newest}");
        if (1..=newest).contains(&found) { Ok(()) } else { Err(Fault::at_field("version", cause)) }
    }
}
/// `; did you mean "…"?` for the known name nearest to a misspelt one, or nothing.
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
