//! What the page and the server say to each other, as JSON. A test writes these types out as `assets/page/protocol.d.ts`.
//!
//! Nothing here holds an id of the game's, since ids would tell how many things a dungeon has.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::grid::Square;

/// The most bytes in a message from a page.
pub const LONGEST_REQUEST: usize = 4096;

/// The most characters in a player's name.
pub const LONGEST_NAME: usize = 24;

/// The most characters in a note to a player.
pub const LONGEST_NOTE: usize = 1000;

/// A message from a page.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Request {
    /// The first message. `isOwn` is false if the token may be that of another tab.
    Hello { token: Option<String>, is_own: bool },
    /// A TV's size in pixels: the page's width and height, and then the screen's.
    Size { page: [u16; 2], screen: [u16; 2] },
    /// A button of one view, with the text of its field.
    Press { view: u32, button: u32, text: String },
    /// A tap on the board, in squares. It only previews.
    Point { x: f32, y: f32 },
    /// Stops the computer's move. It needs no view, since views change quickly while the computer moves.
    Interrupt,
}

impl Request {
    pub fn read(text: &str) -> Option<Request> {
        (text.len() <= LONGEST_REQUEST).then(|| serde_json::from_str(text).ok())?
    }
}

macro_rules! sent {
    ($($item:item)*) => {
        $(
            #[derive(Clone, Debug, PartialEq, Serialize)]
            #[cfg_attr(test, derive(ts_rs::TS))]
            #[serde(rename_all = "camelCase")]
            $item
        )*
    };
}

sent! {
    /// All that a page shows. A message holds only the fields that have changed.
    #[derive(Default)]
    pub struct Frame {
        /// The number that a press has to quote. It changes with anything else, and after each press.
        pub view: u32,
        pub title: String,
        /// The seat's token, for coming back to it.
        pub token: Option<String>,
        pub hero: Option<HeroBar>,
        pub status: Option<Status>,
        pub ground: Option<Arc<Ground>>,
        /// The brightness of each of the ground's squares, from `a` to `z`.
        pub light: Arc<str>,
        pub tokens: Arc<Vec<Token>>,
        /// The zones and drawings.
        pub shapes: Arc<Vec<Shape>>,
        /// What this page's own aim adds to the board.
        pub marks: Vec<Shape>,
        pub second_tap: Option<SecondTap>,
        pub order: Arc<Vec<Slot>>,
        pub roll: Option<Roll>,
        pub log: Arc<Vec<LogLine>>,
        /// What needs an answer or a look now, under the board.
        pub dock: Vec<Block>,
        /// The actions that are useful now.
        pub quick: Vec<Button>,
        /// The button that moves the game on. With none, the page may offer to interrupt.
        pub main: Option<Button>,
        pub can_interrupt: bool,
        pub tabs: Vec<Panel>,
        /// A panel that covers the rest.
        pub dialog: Option<Panel>,
        pub table: Option<TableScreen>,
    }

    /// The part of the board on which a second tap presses a button: from its top left corner to its bottom right, in squares.
    pub struct SecondTap {
        pub from: [f32; 2],
        pub to: [f32; 2],
        pub press: u32,
    }

    pub struct HeroBar {
        pub name: String,
        pub face: String,
        pub hp: [i32; 2],
        /// What is left of the turn, each with whether there is any.
        pub left: Vec<(String, bool)>,
    }

    pub struct Status {
        pub text: String,
        /// Whether the game is waiting for this player.
        pub is_yours: bool,
    }

    pub struct Ground {
        /// The revealed squares, as x and y in turn.
        pub squares: Vec<i32>,
        pub stamps: Vec<Stamp>,
        /// The tiles from the bottom up, as x, y and the index of a stamp in turn.
        pub tiles: Vec<i32>,
        /// The revealed pieces of the level's own picture, each with its address, its corner and its side.
        pub pieces: Vec<(String, [i32; 2], i32)>,
        pub edges: Vec<Shape>,
    }

    /// A tile's picture, as it is tinted and turned.
    pub struct Stamp {
        pub picture: String,
        pub tint: [u8; 3],
        pub alpha: f32,
        pub is_turned: bool,
    }

    pub struct Token {
        pub name: String,
        pub face: String,
        pub side: Ink,
        /// The middle of the token, in squares.
        pub at: [f32; 2],
        pub span: f32,
        /// The share of its hit points that it has left, as far as the party knows.
        pub health: f32,
        pub is_dead: bool,
        pub is_current: bool,
        pub number: Option<u16>,
        /// Its height and conditions, in a few words.
        pub note: String,
    }

    /// A colour of the page's.
    #[derive(Copy)]
    pub enum Ink {
        Cream,
        Faded,
        Brass,
        Good,
        Bad,
        Sky,
        Flame,
        Dark,
        Wood,
        Rgb([u8; 3]),
    }

    /// Something drawn on the board. Points and widths are in squares.
    #[serde(tag = "type")]
    pub enum Shape {
        Squares { squares: Vec<[i32; 2]>, ink: Ink, fill: f32 },
        Line { points: Vec<[f32; 2]>, ink: Ink, width: f32, dashed: bool },
        Ring { at: [f32; 2], radius: f32, ink: Ink },
        Label { at: [f32; 2], text: String, ink: Ink },
    }

    /// A place in the turn order.
    pub struct Slot {
        pub name: String,
        pub face: String,
        pub side: Ink,
        pub is_current: bool,
        pub has_acted: bool,
    }

    pub struct Roll {
        pub title: String,
        pub total: i32,
        pub result: String,
        pub ink: Ink,
    }

    pub struct LogLine {
        pub text: String,
        pub working: String,
        pub ink: Ink,
    }

    #[derive(Default)]
    pub struct Button {
        /// The number to send.
        pub press: u32,
        pub label: String,
        /// A word for its corner.
        pub note: String,
        pub picture: Option<String>,
        /// Why it cannot be pressed.
        pub refusal: Option<String>,
        pub is_lit: bool,
        /// The name of the field whose text goes with a press.
        pub field: Option<String>,
        /// Whether a press leads back to the board.
        pub shows_board: bool,
    }

    pub struct Panel {
        pub title: String,
        pub blocks: Vec<Block>,
    }

    /// One part of a panel.
    #[serde(tag = "type")]
    pub enum Block {
        Heading { text: String },
        Text { text: String, ink: Ink },
        /// A name that unfolds to its text. A single button is beside it, and several are inside.
        Entry { name: String, aside: String, text: String, picture: Option<String>, buttons: Vec<Button> },
        /// Numbers in boxes, each as its name, its number, its caption and where it comes from.
        Figures { figures: Vec<[String; 4]> },
        Buttons { buttons: Vec<Button> },
        Field { name: String, longest: u32 },
        /// A box for the face of each die. Together they are the field `dice`.
        Dice { sides: Vec<u32> },
        Picture { address: String },
        /// A QR code, as rows of `#` and spaces.
        Code { rows: Vec<String> },
    }

    /// How a TV shows the board.
    #[derive(Default)]
    pub struct TableScreen {
        /// The point of the board at the top left, in squares.
        pub corner: [f32; 2],
        /// The side of a square, in the page's pixels.
        pub square: f32,
        /// The quarter turns, clockwise, of whatever is written.
        pub turns: u8,
        pub is_black: bool,
        /// The length of an inch on the ruler that is showing, in the page's pixels.
        pub inch: Option<f32>,
    }
}

impl SecondTap {
    pub fn on(square: Square, press: u32) -> SecondTap {
        let from = [square.x as f32, square.y as f32];
        SecondTap { from, to: from.map(|it| it + 1.0), press }
    }
}

impl Block {
    pub fn heading(text: impl Into<String>) -> Block {
        Block::Heading { text: text.into() }
    }

    pub fn text(text: impl Into<String>, ink: Ink) -> Block {
        Block::Text { text: text.into(), ink }
    }

    pub fn entry(
        name: impl Into<String>,
        aside: impl Into<String>,
        text: impl Into<String>,
        buttons: impl IntoIterator<Item = Button>,
    ) -> Block {
        Block::Entry {
            name: name.into(),
            aside: aside.into(),
            text: text.into(),
            picture: None,
            buttons: buttons.into_iter().collect(),
        }
    }

    pub fn buttons(buttons: impl IntoIterator<Item = Button>) -> Block {
        Block::Buttons { buttons: buttons.into_iter().collect() }
    }

    /// Returns an entry with a picture beside its name.
    pub fn pictured(mut self, address: Option<String>) -> Block {
        if let Block::Entry { picture, .. } = &mut self {
            *picture = address;
        }
        self
    }
}

impl Button {
    pub fn lit(self, is_lit: bool) -> Button {
        Button { is_lit, ..self }
    }

    /// Returns the button disabled, if there is a reason and it has none yet.
    pub fn refused(self, why: Option<impl ToString>) -> Button {
        Button { refusal: self.refusal.or(why.map(|it| it.to_string())), ..self }
    }

    pub fn with_field(self, name: &str) -> Button {
        Button { field: Some(name.into()), ..self }
    }

    pub fn showing_the_board(self) -> Button {
        Button { shows_board: true, ..self }
    }
}

impl Panel {
    pub fn new(title: impl Into<String>, blocks: Vec<Block>) -> Panel {
        Panel { title: title.into(), blocks }
    }
}
