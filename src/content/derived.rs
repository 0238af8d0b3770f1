//! Definitions that start from another: an ogre with 90 hit points, or a new subclass of the fighter.

use ron::value::RawValue;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::ron_text::{Fields, to_lines};
use super::{
    Advance, ClassDef, ClassId, ConditionId, Content, CreatureId, Fault, ItemId, Pack, PowerId, Tag,
    parse_ron,
};

/// A definition that is another with some fields changed. With no new `id`, it replaces the other.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Derived {
    Creature(CreatureId, Box<RawValue>),
    Power(PowerId, Box<RawValue>),
    Item(ItemId, Box<RawValue>),
    Condition(ConditionId, Box<RawValue>),
    Class(ClassId, Box<RawValue>),
}

/// A subclass, which is picked as a class of its own.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Subclass {
    pub id: ClassId,
    pub name: String,
    pub class: ClassId,
    #[serde(default)]
    pub text: String,
    /// The ids of the traits and powers of the class that the subclass lacks: those of the class's own
    /// subclass.
    #[serde(default)]
    pub without: Vec<Tag>,
    /// The gains at each level, on top of the class's.
    pub levels: Vec<Advance>,
}

/// Returns a definition with some of its fields replaced.
fn changed<T: Serialize + DeserializeOwned>(base: &T, changes: &RawValue) -> Result<T, Fault> {
    let unreadable = |(_, cause)| Fault::new(cause);
    let Fields(changes) = parse_ron(changes.get_ron()).map_err(unreadable)?;
    let Fields(mut fields) = parse_ron(&to_lines(base, 0).unwrap_or_default()).map_err(unreadable)?;
    fields.retain(|old| !changes.iter().any(|new| new.0.eq_ignore_ascii_case(&old.0)));
    let written: Vec<_> =
        fields.iter().chain(&changes).map(|(name, value)| format!("{name}: {value}\n")).collect();
    parse_ron(&format!("({})", written.join(","))).map_err(unreadable)
}

impl Derived {
    /// Returns a pack that holds the whole definition.
    pub(super) fn in_full(&self, content: &Content) -> Result<Pack, Fault> {
        let mut pack = Pack::default();
        match self {
            Derived::Creature(id, own) => pack.creatures.push(changed(&**content.find_creature(id)?, own)?),
            Derived::Power(id, own) => pack.powers.push(changed(&**content.find_power(id)?, own)?),
            Derived::Item(id, own) => pack.items.push(changed(&**content.find_item(id)?, own)?),
            Derived::Condition(id, own) => {
                pack.conditions.push(changed(&**content.find_condition(id)?, own)?)
            }
            Derived::Class(id, own) => pack.classes.push(changed(&**content.find_class(id)?, own)?),
        }
        Ok(pack)
    }
}

impl Subclass {
    /// Returns the whole class.
    pub(super) fn in_full(&self, content: &Content) -> Result<ClassDef, Fault> {
        let mut class = ClassDef::clone(content.find_class(&self.class)?);
        let ids = |it: &Advance| -> Vec<Tag> {
            it.traits.iter().map(|it| it.id()).chain(it.powers.iter().map(|id| id.clone().into())).collect()
        };
        let known: Vec<Tag> = class.levels.iter().flat_map(ids).collect();
        if let Some(id) = self.without.iter().find(|id| !known.contains(id)) {
            return Err(Fault::unknown("trait or power of the class", id.as_ref(), known));
        }
        for advance in &mut class.levels {
            advance.traits.retain(|it| !self.without.contains(&it.id()));
            advance.powers.retain(|id| !self.without.contains(&id.clone().into()));
        }
        class.levels.extend(self.levels.iter().cloned());
        class.levels.sort_by_key(|it| it.level);
        let (name, subclass) = (format!("{} ({})", class.name, self.name), self.name.clone());
        let text = if self.text.is_empty() { class.text.clone() } else { self.text.clone() };
        Ok(ClassDef { id: self.id.clone(), name, subclass, text, ..class })
    }
}
