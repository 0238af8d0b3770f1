//! A board's camera. Board coordinates are in squares, from the top left corner.

use bevy::camera::ScalingMode;
use bevy::prelude::{Component, Projection, Transform};
use bevy_egui::egui::{Pos2, Rect, Vec2, pos2, vec2};

use crate::grid::{Block, Map, Space, Square};

/// The minimum, default and maximum size of a square on the screen, in points.
const SCALES: (f32, f32, f32) = (14.0, 50.0, 120.0);

/// The margin, in squares, between the panels and something that is kept in view.
const MARGIN: f32 = 1.6;

/// The least size of a square that the camera draws back to by itself.
const LEAST_IN_A_FIGHT: f32 = 34.0;

/// Returns the centre of a space, in board coordinates.
pub fn middle(space: Space) -> Pos2 {
    pos2(space.at.x as f32, space.at.y as f32) + Vec2::splat(space.span as f32 / 2.0)
}

/// Returns a square's rectangle, in board coordinates.
pub fn area(square: Square) -> Rect {
    Rect::from_min_size(pos2(square.x as f32, square.y as f32), Vec2::splat(1.0))
}

/// The pan and zoom of a board, which convert between board and screen coordinates.
#[derive(Component, Clone)]
pub struct BoardCamera {
    /// The point of the board that is in the middle of `clear`.
    centre: Pos2,
    /// The size of a square on the screen, in points.
    pub scale: f32,
    /// The targets that `centre` and `scale` are easing towards.
    wanted: (Pos2, f32),
    /// The scale that was last asked for, which the camera goes back to after it has drawn back to show a fight.
    usual_scale: f32,
    /// The part of the window that the board is drawn in.
    pub window: Rect,
    /// The part of `window` that no panel covers.
    pub clear: Rect,
    /// The card, if any, that lies over the right of `clear`.
    pub card: Rect,
    /// The minimum `scale`, which limits zooming out.
    pub least_scale: f32,
}

impl BoardCamera {
    pub fn new(centre: Pos2) -> BoardCamera {
        let window = Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 720.0));
        BoardCamera {
            centre,
            scale: SCALES.1,
            wanted: (centre, SCALES.1),
            usual_scale: SCALES.1,
            window,
            clear: window,
            card: Rect::NOTHING,
            least_scale: SCALES.0,
        }
    }

    /// Sets the board's part of the window, and the part of it that no panel covers.
    pub fn fit(&mut self, window: Rect, clear: Rect) {
        (self.window, self.clear) = (window, clear);
    }

    /// Returns the part of `clear` to the left of the card.
    pub fn beside_card(&self) -> Rect {
        self.clear.with_max_x(self.clear.right().min(self.card.left()))
    }

    /// Converts a point from board to screen coordinates.
    pub fn to_screen(&self, point: Pos2) -> Pos2 {
        self.clear.center() + (point - self.centre) * self.scale
    }

    /// Converts a point from screen to board coordinates.
    pub fn to_board(&self, point: Pos2) -> Pos2 {
        self.centre + (point - self.clear.center()) / self.scale
    }

    /// Converts a rectangle from board to screen coordinates.
    pub fn rect(&self, part: Rect) -> Rect {
        Rect::from_min_max(self.to_screen(part.min), self.to_screen(part.max))
    }

    /// Returns a square's rectangle on the screen.
    pub fn square(&self, square: Square) -> Rect {
        Rect::from_min_size(self.to_screen(area(square).min), Vec2::splat(self.scale))
    }

    /// Returns the centre of a space on the screen.
    pub fn spot(&self, space: Space) -> Pos2 {
        self.to_screen(middle(space))
    }

    /// Returns the square under a point of the screen.
    pub fn square_at(&self, point: Pos2) -> Square {
        let point = self.to_board(point).floor();
        Square::new(point.x as i32, point.y as i32)
    }

    /// Returns the squares of a map that are visible in the window.
    pub fn squares_of(&self, map: &Map) -> impl Iterator<Item = Square> + use<> {
        let whole = Block::new(Square::default(), Square::new(map.width() - 1, map.height() - 1));
        Block::new(self.square_at(self.window.min), self.square_at(self.window.max))
            .within(whole)
            .into_iter()
            .flat_map(Block::squares)
    }

    /// Whether the camera has stopped panning and zooming.
    pub fn is_still(&self) -> bool {
        (self.centre, self.scale) == self.wanted
    }

    /// Pans by a drag in screen points, keeping the centre within `bounds`.
    pub fn pan(&mut self, points: Vec2, bounds: Rect) {
        self.wanted.0 = bounds.clamp(self.wanted.0 - points / self.scale);
    }

    /// Zooms, and keeps the same point of the board at `anchor`.
    pub fn zoom(&mut self, factor: f32, anchor: Pos2) {
        let (scale, offset) =
            ((self.wanted.1 * factor).clamp(self.least_scale, SCALES.2), anchor - self.clear.center());
        self.wanted = (self.wanted.0 + offset / self.wanted.1 - offset / scale, scale);
        if factor != 1.0 {
            self.usual_scale = scale;
        }
    }

    /// Sets the camera's target centre, and its target scale in points per square.
    pub fn look(&mut self, centre: Pos2, scale: f32) {
        self.wanted = (centre, scale.max(1.0));
        self.usual_scale = self.wanted.1;
    }

    /// Shifts the camera instantly, to follow a map whose squares have been renumbered.
    pub fn shift(&mut self, by: Vec2) {
        (self.centre, self.wanted.0) = (self.centre + by, self.wanted.0 + by);
    }

    pub fn centre_on(&mut self, point: Pos2) {
        self.wanted.0 = point;
    }

    /// Draws back, within limits, until the whole of a fight is clear of the panels and the card. With none, goes back to the usual scale.
    pub fn show_fight(&mut self, fight: Option<Rect>) {
        let Some(fight) = fight else { return self.wanted.1 = self.usual_scale };
        let room = self.beside_card().size();
        let fits = (room / (fight.size() + Vec2::splat(MARGIN))).min_elem().floor();
        self.wanted.1 = self.wanted.1.min(fits.max(LEAST_IN_A_FIGHT));
        self.keep_in_view(fight);
    }

    /// Pans so that as little of the window as possible is wasted beyond the `known` part of the board.
    pub fn fill_with(&mut self, known: Rect) {
        let slack =
            (known.size() + Vec2::splat(2.0 * MARGIN) - self.clear.size() / self.wanted.1).max(Vec2::ZERO);
        self.wanted.0 = Rect::from_center_size(known.center(), slack).clamp(self.wanted.0);
    }

    /// Pans as little as needed to bring a part of the board clear of the panels.
    pub fn keep_in_view(&mut self, part: Rect) {
        let spare = self.clear.size() / self.wanted.1 - part.size() - Vec2::splat(2.0 * MARGIN);
        self.wanted.0 = Rect::from_center_size(part.center(), spare.max(Vec2::ZERO)).clamp(self.wanted.0);
        self.uncover(part);
    }

    /// Whether a part of the board is clear of the panels and the card.
    pub fn shows(&self, part: Rect) -> bool {
        self.clear.contains_rect(self.rect(part)) && !self.card.intersects(self.rect(part))
    }

    /// Pans a part of the board out from under the card, if it is there.
    pub fn uncover(&mut self, part: Rect) {
        let on_screen = |point: Pos2| self.clear.center() + (point - self.wanted.0) * self.wanted.1;
        let shown = Rect::from_min_max(on_screen(part.min), on_screen(part.max)).expand(self.wanted.1 / 2.0);
        if shown.intersects(self.card) {
            self.wanted.0.x +=
                (shown.right() - self.card.left()).min(shown.left() - self.clear.left()).max(0.0)
                    / self.wanted.1;
        }
    }

    /// Moves the centre and the scale towards their targets.
    pub fn ease(&mut self, seconds: f32) {
        let share = 1.0 - (-11.0 * seconds).exp();
        self.centre = self.centre.lerp(self.wanted.0, share);
        self.scale += (self.wanted.1 - self.scale) * share;
        if self.centre.distance(self.wanted.0) < 0.01 && (self.scale - self.wanted.1).abs() < 0.05 {
            (self.centre, self.scale) = self.wanted;
        }
    }

    /// Sets a Bevy camera's transform and projection to match this camera. In Bevy's world a square is one
    /// unit, and up is positive.
    pub fn aim(&self, transform: &mut Transform, projection: &mut Projection) {
        let (centre, squares) = (self.to_board(self.window.center()), self.window.size() / self.scale);
        *transform = Transform::from_xyz(centre.x, -centre.y, 0.0);
        if let Projection::Orthographic(projection) = projection {
            projection.scaling_mode = ScalingMode::Fixed { width: squares.x, height: squares.y };
        }
    }
}
