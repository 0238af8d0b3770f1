//! A TV in a browser: how the DM has set it up, and the frame that it is sent.

use std::sync::Arc;

use super::Picture;
use super::protocol::{Block, Frame, Ink, Panel, TableScreen};
use super::screens::{Common, board};
use crate::client::framing;
use crate::content::Side;
use crate::engine::events::Viewer;
use crate::engine::plans::BoardMark;
use crate::grid::Square;

/// What a TV shows in place of the board, or over it.
#[derive(Clone, Default, PartialEq)]
pub enum TableShowing {
    #[default]
    Board,
    Overview,
    /// A ruler, for a screen with this many inches along its diagonal.
    Ruler(f32),
    Words(String, String),
    Picture(Picture),
}

/// The DM's settings for the players' table.
#[derive(Clone, PartialEq)]
pub struct TableSetup {
    pub viewer: Viewer,
    /// The square at the top left, if the frame does not follow the party.
    pub pinned: Option<Square>,
    pub squares_high: u8,
    /// At true scale, the squares along the screen's diagonal.
    pub squares_on_diagonal: Option<f32>,
    /// The quarter turns, clockwise, of whatever is written.
    pub turns: u8,
    pub is_black: bool,
    pub is_frozen: bool,
    pub hides_order: bool,
    pub hides_roll: bool,
    pub hides_heroes: bool,
    /// The area and the targets of the spell that is being aimed.
    pub aim: Vec<BoardMark>,
    pub showing: TableShowing,
}

impl Default for TableSetup {
    fn default() -> TableSetup {
        TableSetup {
            viewer: Viewer::Party,
            pinned: None,
            squares_high: 14,
            squares_on_diagonal: None,
            turns: 0,
            is_black: false,
            is_frozen: false,
            hides_order: false,
            hides_roll: false,
            hides_heroes: false,
            aim: Vec::new(),
            showing: TableShowing::Board,
        }
    }
}

/// A TV's size in its page's pixels, and the square at its top left.
#[derive(Clone, Copy, PartialEq)]
pub struct Tv {
    pub page: [f32; 2],
    pub screen: [f32; 2],
    pub corner: Square,
    /// The side of a square when the corner was last picked.
    square: f32,
}

impl Default for Tv {
    fn default() -> Tv {
        Tv { page: [1280.0, 720.0], screen: [1280.0, 720.0], corner: Square::default(), square: 0.0 }
    }
}

/// Returns the frame of a TV that shows nothing.
pub fn black() -> Frame {
    Frame { table: Some(TableScreen { is_black: true, ..TableScreen::default() }), ..Frame::default() }
}

impl Tv {
    fn diagonal(&self) -> f32 {
        self.screen[0].hypot(self.screen[1])
    }

    /// Moves the TV's frame to where the DM or the party has it, and returns the corner and the side of a square.
    fn aim(&mut self, common: &Common, setup: &TableSetup) -> ([f32; 2], f32) {
        let view = &common.view;
        let square = setup
            .squares_on_diagonal
            .map_or(self.page[1] / f32::from(setup.squares_high.max(1)), |it| self.diagonal() / it)
            .clamp(4.0, 2000.0);
        let hero = view.tokens.iter().find(|it| it.side == Side::Party && !it.dead);
        let focus = view.current.and_then(|it| view.token(it)).or(hero).map_or(self.corner, |it| it.space.at);
        // At another scale the old corner is no use, and one that is far off has the party put in the middle.
        let corner = if std::mem::replace(&mut self.square, square) == square {
            self.corner
        } else {
            Square::new(-10_000, 0)
        };
        let following = || {
            framing::following(
                view,
                corner,
                self.page.map(|it| it / square),
                focus,
                setup.squares_on_diagonal.is_some(),
            )
        };
        self.corner = setup.pinned.unwrap_or_else(following);
        match framing::revealed(view).filter(|_| setup.showing == TableShowing::Overview) {
            Some(all) => {
                let spans = [(all.min.x, all.max.x + 1), (all.min.y, all.max.y + 1)]
                    .map(|(from, to)| (from as f32, to as f32));
                let square = (self.page[0] / (spans[0].1 - spans[0].0 + 2.0))
                    .min(self.page[1] / (spans[1].1 - spans[1].0 + 4.0));
                ([0, 1].map(|axis| (spans[axis].0 + spans[axis].1 - self.page[axis] / square) / 2.0), square)
            }
            None => ([self.corner.x as f32, self.corner.y as f32], square),
        }
    }

    pub(super) fn frame(&mut self, common: &Common, setup: &TableSetup) -> Frame {
        let ((corner, square), mut frame) = (self.aim(common, setup), common.frame(true));
        let inch = if let TableShowing::Ruler(inches) = setup.showing {
            Some(self.diagonal() / inches)
        } else {
            None
        };
        frame.table = Some(TableScreen { corner, square, turns: setup.turns, is_black: false, inch });
        frame.marks = setup.aim.iter().flat_map(|it| board::mark(&common.view, it)).collect();
        frame.roll = common.last_roll().filter(|_| !setup.hides_roll);
        if setup.hides_order {
            frame.order = Arc::default();
        }
        if setup.hides_heroes {
            Arc::make_mut(&mut frame.tokens).retain(|it| it.side != Ink::Sky);
        }
        let story = |title: &str, text: &str| Panel::new(title, vec![Block::text(text, Ink::Cream)]);
        frame.dialog = match &setup.showing {
            TableShowing::Words(title, text) => Some(story(title, text)),
            TableShowing::Picture(it) => {
                Some(Panel::new("", vec![Block::Picture { address: common.pictures.address(it.clone()) }]))
            }
            _ if let Some(ending) = common.client.ending() => Some(story(ending.title, &ending.story)),
            _ => common
                .client
                .campaign()
                .filter(|_| common.client.is_in_camp())
                .map(|it| story(&it.here.name, &it.here.about)),
        };
        frame
    }
}
