//! The declaration of one setting of a house rule: its name, its type and its help.

use std::collections::BTreeMap;

use crate::content::{Dice, Table};
use crate::grid::Feet;

/// The type of a setting, which decides its control in a form and how typed text is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SettingKind {
    Switch,
    /// A whole number from `least` to `most`.
    Number {
        least: i64,
        most: i64,
    },
    /// A whole number, or `None`.
    OptionalNumber,
    Dice,
    Text,
    /// A table to roll on.
    Table,
    /// A list, a tuple or a map, which is typed as RON.
    List,
}

/// A Rust type that a setting can have.
pub trait SettingType {
    const KIND: SettingKind = SettingKind::List;
}

macro_rules! setting_types {
    ($($rust:ty => $kind:expr,)*) => {$(
        impl SettingType for $rust {
            const KIND: SettingKind = $kind;
        }
    )*};
}

setting_types! {
    bool => SettingKind::Switch,
    u8 => SettingKind::Number { least: 0, most: u8::MAX as i64 },
    i8 => SettingKind::Number { least: i8::MIN as i64, most: i8::MAX as i64 },
    u16 => SettingKind::Number { least: 0, most: u16::MAX as i64 },
    i16 => SettingKind::Number { least: i16::MIN as i64, most: i16::MAX as i64 },
    Feet => i16::KIND,
    Option<u8> => SettingKind::OptionalNumber,
    Dice => SettingKind::Dice,
    String => SettingKind::Text,
    Table => SettingKind::Table,
}

impl<T> SettingType for Vec<T> {}
impl<T, const N: usize> SettingType for [T; N] {}
impl<A, B> SettingType for (A, B) {}
impl<A, B, C> SettingType for (A, B, C) {}
impl<K, V> SettingType for BTreeMap<K, V> {}

/// One field of a rule's `Settings`. Make one with [`setting!`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SettingField {
    pub name: &'static str,
    pub kind: SettingKind,
    /// What the setting means, for forms and the manual.
    pub help: &'static str,
}

impl SettingField {
    /// Declares a field. The accessor is never called: it lets the compiler check the name and give the type.
    pub const fn new<S, T: SettingType>(name: &'static str, _: fn(&S) -> &T, help: &'static str) -> Self {
        SettingField { name, kind: T::KIND, help }
    }
}

/// Declares a field of the `Settings` struct in the same file, such as `setting!(bonus, "Added to attacks")`.
macro_rules! setting {
    ($field:ident, $help:literal $(,)?) => {
        $crate::engine::ruleset::SettingField::new(stringify!($field), |it: &Settings| &it.$field, $help)
    };
}

pub(crate) use setting;
