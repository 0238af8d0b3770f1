//! The values in a RON file with their spans, for finding the one that a [`Fault`](super::Fault) is about.

use std::cell::OnceCell;
use std::fmt;
use std::ops::Range;

use ron::value::RawValue;
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

use super::fault::PathStep;
use super::ids::Tag;
use crate::grid::Square;

/// A value in a RON file, with its position.
pub struct Node<'t> {
    /// The field or the key that the value is under.
    key: Option<String>,
    text: &'t str,
    /// The byte offset of `text` in the file.
    start: usize,
    /// The values inside this one, parsed on first use.
    children: OnceCell<Vec<Node<'t>>>,
}

/// The values in a struct, a map, a list or a tuple, each as a slice of the text that was read.
struct Children<'t>(Vec<(Option<String>, &'t RawValue)>);

impl<'t> Visitor<'t> for Children<'t> {
    type Value = Children<'t>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value in brackets")
    }

    fn visit_seq<S: SeqAccess<'t>>(mut self, mut list: S) -> Result<Self, S::Error> {
        while let Some(value) = list.next_element()? {
            self.0.push((None, value));
        }
        Ok(self)
    }

    fn visit_map<M: MapAccess<'t>>(mut self, mut map: M) -> Result<Self, M::Error> {
        while let Some((key, value)) = map.next_entry()? {
            self.0.push((Some(key), value));
        }
        Ok(self)
    }

    fn visit_some<D: Deserializer<'t>>(self, inner: D) -> Result<Self, D::Error> {
        Ok(Children(vec![(None, Deserialize::deserialize(inner)?)]))
    }
}

impl<'t> Deserialize<'t> for Children<'t> {
    fn deserialize<D: Deserializer<'t>>(reader: D) -> Result<Self, D::Error> {
        reader.deserialize_any(Children(Vec::new()))
    }
}

/// Whether two names are the same id, ignoring letter case, spaces and underscores.
fn same_id(a: &str, b: &str) -> bool {
    Tag::normalised(a) == Tag::normalised(b)
}

impl<'t> Node<'t> {
    /// Returns a file's top-level value, or `None` if the file is not RON.
    pub fn root(file: &'t str) -> Option<Node<'t>> {
        let whole = Node { key: None, text: file, start: 0, children: OnceCell::new() };
        Some(whole.part(None, ron::from_str(file).ok()?))
    }

    /// Creates the node for a value parsed from this node's text, which `value` must be a slice of.
    fn part(&self, key: Option<String>, value: &'t RawValue) -> Node<'t> {
        let text = value.trim().get_ron();
        let start = self.start + text.as_ptr().addr().saturating_sub(self.text.as_ptr().addr());
        Node { key, text, start, children: OnceCell::new() }
    }

    fn children(&self) -> &[Node<'t>] {
        self.children.get_or_init(|| {
            let values = ron::from_str(self.text).map(|Children(values)| values).unwrap_or_default();
            values.into_iter().map(|(key, value)| self.part(key, value)).collect()
        })
    }

    fn string(&self) -> Option<String> {
        self.text.ends_with(['"', '#']).then(|| ron::from_str(self.text).ok()).flatten()
    }

    /// Whether `step` leads to this value, which is at index `place` among its parent's children.
    fn is(&self, place: usize, step: &PathStep) -> bool {
        let is_key = |name: &str| self.key.as_ref().is_some_and(|key| same_id(key, name));
        match step {
            PathStep::Field(name) => is_key(name),
            PathStep::Item(index) => self.key.is_none() && place == *index,
            PathStep::WithId(id) => {
                let is_its_id = |it: &Node| {
                    it.is(0, &PathStep::Field("id".into())) && it.is(0, &PathStep::Text(id.clone()))
                };
                self.children().iter().any(is_its_id)
            }
            // One string may list several rules, and one that is removed has a minus sign.
            PathStep::Text(text) => {
                let holds = |own: String| {
                    same_id(&own, text)
                        || own.split(',').any(|it| same_id(it.trim().trim_start_matches('-'), text))
                };
                is_key(text) || self.string().is_some_and(holds)
            }
            PathStep::Word(word) => {
                is_key(word)
                    || self.text.split('(').next().is_some_and(|it| it.trim().eq_ignore_ascii_case(word))
            }
            PathStep::Square(square) => {
                self.text.len() < 40 && ron::from_str::<Square>(self.text) == Ok(*square)
            }
        }
    }

    /// Returns how many steps of a path are left unmatched, and the deepest value reached. A path may skip
    /// values on the way, since a check does not know which file's `content` a pack is.
    fn follow(&self, path: &[PathStep]) -> (usize, &Node<'t>) {
        let Some((step, rest)) = path.split_first() else { return (0, self) };
        let children = self.children().iter().enumerate();
        let direct = children.filter(|(place, it)| it.is(*place, step)).map(|(_, it)| it.follow(rest));
        let can_skip = !matches!(step, PathStep::Item(_));
        let nested = self.children().iter().filter(|_| can_skip).map(|it| it.follow(path));

        let mut best = (path.len(), self);
        for found in direct.chain(nested) {
            if found.0 < best.0 {
                best = found;
            }
            if best.0 == 0 {
                break;
            }
        }
        best
    }

    /// Returns the span of the value that a path leads to, or of the last one on the way that the file
    /// contains.
    pub fn find(&self, path: &[PathStep]) -> Range<usize> {
        let (_, node) = self.follow(path);
        node.start..node.start + node.text.len()
    }
}
