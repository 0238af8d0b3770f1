//! Keyboard shortcuts, their names, and the player's key bindings.

use std::collections::BTreeMap;
use std::fmt;

use bevy_egui::egui::{Context, Event, Id, Key, Modifiers};
use serde::{Deserialize, Serialize};

use super::focus;

/// A key, alone or with one modifier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Shortcut {
    Plain(Key),
    Shift(Key),
    Ctrl(Key),
}

pub const END_TURN: Shortcut = Shortcut::Plain(Key::Space);

pub const SKIP: Shortcut = Shortcut::Plain(Key::Backspace);

/// The key that points at the next target.
pub const NEXT_TARGET: Shortcut = Shortcut::Plain(Key::Period);

/// The key that points at the previous target.
pub const LAST_TARGET: Shortcut = Shortcut::Plain(Key::Comma);

/// The key that shows every action, and not only those that are useful now.
pub const ALL_ACTIONS: Shortcut = Shortcut::Plain(Key::Slash);
/// The key that puts away the cards at the side of the board.
pub const DISMISS: Shortcut = Shortcut::Plain(Key::End);
pub const SETTINGS: Shortcut = Shortcut::Plain(Key::F8);

pub const INTERRUPT: Shortcut = Shortcut::Plain(Key::I);

/// The key that switches between the party following and moving one by one.
pub const FOLLOW: Shortcut = Shortcut::Plain(Key::F);

pub const NEXT_HERO: Shortcut = Shortcut::Plain(Key::Tab);

pub const CONFIRM: Shortcut = Shortcut::Plain(Key::Enter);

pub const CANCEL: Shortcut = Shortcut::Plain(Key::Escape);

pub const SHEET: Shortcut = Shortcut::Plain(Key::C);

/// The key that casts with another spell slot.
pub const SLOT: Shortcut = Shortcut::Plain(Key::S);

/// The key that casts a wall spell as a ring.
pub const RING: Shortcut = Shortcut::Shift(Key::W);

pub const GEAR: Shortcut = Shortcut::Shift(Key::A);

pub const HELP: Shortcut = Shortcut::Plain(Key::F1);

pub const LOG: Shortcut = Shortcut::Plain(Key::F2);

pub const AUTO_PAUSE: Shortcut = Shortcut::Shift(Key::I);

pub const COMPENDIUM: Shortcut = Shortcut::Plain(Key::F12);
pub const CENTRE: Shortcut = Shortcut::Plain(Key::Home);

pub const UNDO: Shortcut = Shortcut::Ctrl(Key::Z);

pub const REDO: Shortcut = Shortcut::Ctrl(Key::Y);

pub const SUGGEST: Shortcut = Shortcut::Plain(Key::Y);

/// The key that hands a creature over to the computer, or takes the heroes back.
pub const HAND_OVER: Shortcut = Shortcut::Shift(Key::Y);

pub const BLACKOUT: Shortcut = Shortcut::Shift(Key::B);

pub const FREEZE: Shortcut = Shortcut::Shift(Key::F);

/// The key that opens the standing answers to offers and reactions.
pub const HABITS: Shortcut = Shortcut::Plain(Key::O);

pub const LAB: Shortcut = Shortcut::Plain(Key::L);

pub const PLAYTEST: Shortcut = Shortcut::Plain(Key::F9);

pub const SAVE: Shortcut = Shortcut::Ctrl(Key::S);

pub const INVITE: Shortcut = Shortcut::Ctrl(Key::I);
pub const LOAD: Shortcut = Shortcut::Ctrl(Key::L);

impl Shortcut {
    /// Returns the shortcut for an index in a row: 1 to 0, and then Shift+1 to Shift+0.
    pub fn numbered(index: usize) -> Option<Shortcut> {
        let digit = Key::from_name(&((index + 1) % 10).to_string())?;
        [Shortcut::Plain(digit), Shortcut::Shift(digit)].get(index / 10).copied()
    }

    /// Returns the shortcut for a key and the modifiers that are held.
    pub fn of(key: Key, held: Modifiers) -> Shortcut {
        match (held.command, held.shift) {
            (true, _) => Shortcut::Ctrl(key),
            (false, true) => Shortcut::Shift(key),
            (false, false) => Shortcut::Plain(key),
        }
    }

    fn key(self) -> Key {
        let (Shortcut::Plain(key) | Shortcut::Shift(key) | Shortcut::Ctrl(key)) = self;
        key
    }

    fn is_digit(self) -> bool {
        self.key().name().parse::<u8>().is_ok()
    }

    fn is_arrow(self) -> bool {
        matches!(self.key(), Key::ArrowUp | Key::ArrowDown | Key::ArrowLeft | Key::ArrowRight)
    }

    /// Whether the shortcut means the same on every screen, and so cannot be rebound.
    pub fn is_fixed(self) -> bool {
        let zooms = matches!(self.key(), Key::Plus | Key::Equals | Key::Minus);
        zooms || self.is_digit() || self.is_arrow() || matches!(self.key(), Key::Enter | Key::Escape)
    }

    /// Returns the key that this default shortcut is bound to on the current screen.
    pub fn bound(self, ctx: &Context) -> Shortcut {
        ctx.data_mut(|data| data.get_temp_mut_or_default::<Keymap>(Id::NULL).key_for(self))
    }

    /// Whether the shortcut was pressed in this frame. Consumes the key press.
    pub fn pressed(self, ctx: &Context) -> bool {
        let wanted = self.bound(ctx);
        let works_a_control = wanted.is_arrow() || matches!(wanted.key(), Key::Enter | Key::Space);
        if works_a_control && focus::is_on_a_control(ctx) {
            return false;
        }
        let is_it = |event: &Event| match *event {
            Event::Key { key, physical_key, pressed: true, repeat: false, modifiers } => {
                // With Shift, a digit's key types something else, and what it types depends on the layout.
                let by_place = physical_key.filter(|_| wanted.is_digit());
                [key].into_iter().chain(by_place).any(|key| Shortcut::of(key, modifiers) == wanted)
            }
            _ => false,
        };
        ctx.input_mut(|input| input.events.iter().position(is_it).map(|at| input.events.remove(at)).is_some())
    }
}

impl fmt::Display for Shortcut {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Shortcut::Plain(Key::Escape) => f.write_str("Esc"),
            Shortcut::Plain(key) => f.write_str(key.name()),
            Shortcut::Shift(key) => write!(f, "⇧{}", key.name()),
            Shortcut::Ctrl(key) => write!(f, "Ctrl+{}", key.name()),
        }
    }
}

impl From<Shortcut> for String {
    fn from(shortcut: Shortcut) -> String {
        shortcut.to_string().replace('⇧', "Shift+")
    }
}

impl TryFrom<String> for Shortcut {
    type Error = String;

    fn try_from(text: String) -> Result<Shortcut, String> {
        let words = text.to_lowercase().replace(' ', "");
        let (held, name) = words.split_once('+').unwrap_or(("", &words));
        match (held, Key::ALL.iter().find(|key| key.name().eq_ignore_ascii_case(name))) {
            ("", Some(&key)) => Ok(Shortcut::Plain(key)),
            ("shift", Some(&key)) => Ok(Shortcut::Shift(key)),
            ("ctrl", Some(&key)) => Ok(Shortcut::Ctrl(key)),
            _ => Err(format!("\"{text}\" is not a key such as \"D\", \"Shift+R\" or \"Ctrl+F2\"")),
        }
    }
}

/// The shortcuts and names of the visible buttons. They are collected only while a page lists them.
#[derive(Clone, Default)]
pub struct ListedKeys(pub BTreeMap<Shortcut, String>);

impl ListedKeys {
    /// Starts collecting the buttons' shortcuts.
    pub fn start(ctx: &Context) {
        ctx.data_mut(|data| data.insert_temp(Id::NULL, Some(ListedKeys::default())));
    }

    /// Adds a button's shortcut, if it can be rebound.
    pub fn add(ctx: &Context, key: Shortcut, name: &str) {
        ctx.data_mut(|data| {
            if let Some(ListedKeys(names)) = data.get_temp_mut_or_default::<Option<ListedKeys>>(Id::NULL) {
                names.extend((!key.is_fixed()).then(|| (key, name.into())));
            }
        });
    }

    /// Stops collecting, and returns the shortcuts collected.
    pub fn take(ctx: &Context) -> Option<ListedKeys> {
        ctx.data_mut(|data| data.remove_temp::<Option<ListedKeys>>(Id::NULL)).flatten()
    }
}

/// Returns the text with each default key in braces, such as `{Shift+R}`, replaced by the player's binding.
pub fn spelt_out(ctx: &Context, text: &str) -> String {
    let mut pieces = text.split('{');
    let spell = |piece: &str| {
        let key = piece
            .split_once('}')
            .and_then(|(name, rest)| Some((Shortcut::try_from(name.to_string()).ok()?, rest)));
        key.map_or_else(|| format!("{{{piece}"), |(key, rest)| String::from(key.bound(ctx)) + rest)
    };
    pieces.next().map(String::from).into_iter().chain(pieces.map(spell)).collect()
}

/// A player's key bindings for one screen, keyed by default shortcut. Rebinding always swaps two keys, so no
/// action is left without a key and no two actions share one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Moves", into = "Moves")]
pub struct Keymap(Moves);

type Moves = BTreeMap<Shortcut, Shortcut>;

impl Keymap {
    /// Returns the key that a default shortcut is bound to.
    pub fn key_for(&self, usual: Shortcut) -> Shortcut {
        self.0.get(&usual).copied().unwrap_or(usual)
    }

    /// Rebinds a default shortcut to `key`. The action that had `key` gets the key that this frees.
    pub fn bind(&mut self, usual: Shortcut, key: Shortcut) {
        if !usual.is_fixed() && !key.is_fixed() {
            let displaced = self.0.iter().find(|it| *it.1 == key).map_or(key, |it| *it.0);
            self.0.extend([(displaced, self.key_for(usual)), (usual, key)]);
            self.0.retain(|usual, key| usual != key);
        }
    }

    /// Makes this the active keymap of an egui context.
    pub fn install(self, ctx: &Context) {
        ctx.data_mut(|data| data.insert_temp(Id::NULL, self));
    }
}

impl From<Moves> for Keymap {
    fn from(moves: Moves) -> Keymap {
        let mut map = Keymap::default();
        moves.into_iter().for_each(|(usual, key)| map.bind(usual, key));
        map
    }
}

impl From<Keymap> for Moves {
    fn from(map: Keymap) -> Moves {
        map.0
    }
}

#[cfg(test)]
mod tests {
    use super::Shortcut::{Plain, Shift};
    use super::*;
    use crate::content::parse_ron;

    #[test]
    fn a_key_that_is_taken_changes_places_and_the_map_reads_back() {
        let mut map = Keymap::default();
        map.bind(END_TURN, Plain(Key::E));
        map.bind(Plain(Key::D), Plain(Key::E));
        map.bind(Plain(Key::Q), CANCEL);
        let usual = [END_TURN, Plain(Key::D), Plain(Key::E), Plain(Key::Q)];
        assert_eq!(usual.map(|it| map.key_for(it)), [Key::D, Key::E, Key::Space, Key::Q].map(Plain));
        assert_eq!(parse_ron(&ron::to_string(&map).unwrap()), Ok(map));
    }

    #[test]
    fn a_hint_names_the_players_own_keys() {
        let (ctx, map) = (Context::default(), parse_ron::<Keymap>(r#"{"x": " shift + n"}"#).unwrap());
        assert_eq!(map.key_for(Plain(Key::X)), Shift(Key::N));
        map.install(&ctx);
        assert_eq!(
            spelt_out(&ctx, "{X} searches, {Space} ends {it} {"),
            "Shift+N searches, Space ends {it} {"
        );
    }
}
