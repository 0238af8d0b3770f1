//! The [`Saved`] trait, and the macros that declare how a type is written in a save.
//!
//! Each macro makes a type of the format's own, with every name in the file spelt out, and the conversions
//! to and from the engine's type. So renaming or reordering anything in the engine changes no file, and a
//! new field or variant does not compile until it is listed.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::content::{
    Ability, Advance, CheckOrSave, ChestDef, Colour, ConditionId, CreatureDef, CreatureId, CreatureKind,
    Cure, DamageKind, Dice, DoorDef, DoorKind, Effect, Gold, Harm, HeroDef, Is, ItemId, Leg, Level, Outcome,
    Pack, Part, PowerId, Rest, Role, RuleId, ShoveKind, Side, SiteId, Tag, TileIndex, TrapDef, Variation,
    ZoneDef,
};
use crate::grid::{Direction, Feet, Shape, Square};

/// An engine type that can be written in a save.
pub trait Saved {
    /// The type that is written in the file.
    type File: Serialize + DeserializeOwned;

    /// Converts the value to its form in the file.
    fn to_file(&self) -> Self::File;

    /// Converts a value from its form in the file.
    fn from_file(file: Self::File) -> Self;
}

/// Declares a struct's fields as `"name in the file" => field: Type`. The file must have every field, and no
/// other.
macro_rules! saved_struct {
    ($type:ident as $file:ident { $($key:literal => $field:ident: $of:ty),* $(,)? } $(not saved: $($skipped:ident),+)?) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $file {$(
            // Without `deserialize_with`, serde reads a missing `Option` as `None`.
            #[serde(rename = $key, deserialize_with = "serde::Deserialize::deserialize")]
            $field: <$of as super::saved::Saved>::File,
        )*}

        impl super::saved::Saved for $type {
            type File = $file;

            fn to_file(&self) -> $file {
                let $type { $($field,)* $($($skipped: _,)+)? } = self;
                $file { $($field: super::saved::Saved::to_file($field),)* }
            }

            fn from_file(file: $file) -> $type {
                $type { $($field: super::saved::Saved::from_file(file.$field),)* $($($skipped: Default::default(),)+)? }
            }
        }
    };
}

/// Declares an enum's variants as `"name in the file" => Variant`, each with any fields that it has.
macro_rules! saved_enum {
    ($type:ident as $file:ident { $(
        $key:literal => $variant:ident
        $(($($item:ident: $item_of:ty),+))?
        $({ $($field_key:literal => $field:ident: $field_of:ty),+ $(,)? })?
    ),* $(,)? } $(ordered by $($order:ident),+)?) => {
        #[derive(serde::Serialize, serde::Deserialize $($(, $order)+)?)]
        #[serde(deny_unknown_fields)]
        pub enum $file {$(
            #[serde(rename = $key)]
            $variant $(($(<$item_of as super::saved::Saved>::File),+))? $({$(
                #[serde(rename = $field_key, deserialize_with = "serde::Deserialize::deserialize")]
                $field: <$field_of as super::saved::Saved>::File,
            )+})?,
        )*}

        impl super::saved::Saved for $type {
            type File = $file;

            fn to_file(&self) -> $file {
                match self {$(
                    $type::$variant $(($($item),+))? $({ $($field),+ })? => $file::$variant
                        $(($(super::saved::Saved::to_file($item)),+))?
                        $({ $($field: super::saved::Saved::to_file($field)),+ })?,
                )*}
            }

            fn from_file(file: $file) -> $type {
                match file {$(
                    $file::$variant $(($($item),+))? $({ $($field),+ })? => $type::$variant
                        $(($(super::saved::Saved::from_file($item)),+))?
                        $({ $($field: super::saved::Saved::from_file($field)),+ })?,
                )*}
            }
        }
    };
}

/// Declares that a struct with one unnamed field is written as that field.
macro_rules! saved_newtype {
    ($type:ident($of:ty)) => {
        impl super::saved::Saved for $type {
            type File = <$of as super::saved::Saved>::File;

            fn to_file(&self) -> Self::File {
                super::saved::Saved::to_file(&self.0)
            }

            fn from_file(file: Self::File) -> $type {
                $type(super::saved::Saved::from_file(file))
            }
        }
    };
}

pub(super) use saved_enum;
pub(super) use saved_newtype;
pub(super) use saved_struct;

macro_rules! saved_as_is {
    ($($type:ty),* $(,)?) => {$(
        impl Saved for $type {
            type File = $type;

            fn to_file(&self) -> $type {
                self.to_owned()
            }

            fn from_file(file: $type) -> $type {
                file
            }
        }
    )*};
}

saved_as_is!((), bool, u8, u16, u32, u64, usize, i16, i32, String, Arc<str>, [u8; 8], [u8; 9], [String; 2]);

// Levels and packs hold these types too, so their names are fixed by the manual and by the files in
// `tests/formats`.
saved_as_is!(
    Ability,
    Advance,
    ChestDef,
    ConditionId,
    CreatureId,
    CreatureKind,
    Cure,
    DamageKind,
    Dice,
    DoorDef,
    DoorKind
);
saved_as_is!(
    Effect, Gold, HeroDef, Is, ItemId, Leg, Level, Outcome, Part, PowerId, Rest, Role, RuleId, ShoveKind,
    Side, SiteId
);
saved_as_is!(Tag, TileIndex, TrapDef, CheckOrSave, ZoneDef, Arc<CreatureDef>, Arc<HeroDef>);
saved_as_is!(Colour, Harm, Pack, Arc<Level>, Arc<Variation>);
saved_as_is!(Feet, Shape, Square, [Square; 2], Arc<[Square]>);

/// How a save holds a [`Direction`]: as the offsets east and south of one step.
#[derive(Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedDirection {
    dx: i32,
    dy: i32,
}

impl Saved for Direction {
    type File = SavedDirection;

    fn to_file(&self) -> SavedDirection {
        let Square { x, y } = Square::new(0, 0).along(*self, 1);
        SavedDirection { dx: x, dy: y }
    }

    fn from_file(SavedDirection { dx, dy }: SavedDirection) -> Direction {
        Direction::nearest(dx, dy).unwrap_or(Direction::ALL[0])
    }
}

impl<T: Saved> Saved for Option<T> {
    type File = Option<T::File>;

    fn to_file(&self) -> Self::File {
        self.as_ref().map(T::to_file)
    }

    fn from_file(file: Self::File) -> Self {
        file.map(T::from_file)
    }
}

impl<T: Saved> Saved for Box<T> {
    type File = Box<T::File>;

    fn to_file(&self) -> Self::File {
        Box::new(T::to_file(self))
    }

    fn from_file(file: Self::File) -> Self {
        Box::new(T::from_file(*file))
    }
}

macro_rules! saved_as_a_list {
    ($($list:ident $(where $bound:ident)?),*) => {$(
        impl<T: Saved $(+ $bound)?> Saved for $list<T> {
            type File = Vec<T::File>;

            fn to_file(&self) -> Self::File {
                self.iter().map(T::to_file).collect()
            }

            fn from_file(file: Self::File) -> Self {
                file.into_iter().map(T::from_file).collect()
            }
        }
    )*};
}

saved_as_a_list!(Vec, VecDeque, BTreeSet where Ord);

impl<K: Saved<File: Ord> + Ord, V: Saved> Saved for BTreeMap<K, V> {
    type File = BTreeMap<K::File, V::File>;

    fn to_file(&self) -> Self::File {
        self.iter().map(|(key, value)| (key.to_file(), value.to_file())).collect()
    }

    fn from_file(file: Self::File) -> Self {
        file.into_iter().map(|(key, value)| (K::from_file(key), V::from_file(value))).collect()
    }
}

macro_rules! saved_as_a_tuple {
    ($($item:ident $place:tt),+) => {
        impl<$($item: Saved),+> Saved for ($($item,)+) {
            type File = ($($item::File,)+);

            fn to_file(&self) -> Self::File {
                ($(self.$place.to_file(),)+)
            }

            fn from_file(file: Self::File) -> Self {
                ($($item::from_file(file.$place),)+)
            }
        }
    };
}

saved_as_a_tuple!(A 0, B 1);
saved_as_a_tuple!(A 0, B 1, C 2);
