//! The Lab's viewport: a board that is one panel among others, with its overlays.

use bevy_egui::egui::{
    Align2, Color32, Painter, Pos2, Rect, Response, Sense, Stroke, StrokeKind, Ui, Vec2, vec2,
};

use super::PageContext;
use crate::app::board::{self, Animator, BoardCamera, Lighting, Scene, draw, marks};
use crate::app::ui::memo::Memo;
use crate::app::ui::widgets::{Button, aside};
use crate::app::ui::{keys, landmarks, theme, widgets};
use crate::client::Client;
use crate::engine::events::Viewer;
use crate::engine::game::Game;
use crate::engine::state::Id;
use crate::grid::Square;
use crate::host::Revision;
use crate::lab::overlays::{Drawing, Overlay};

/// The smallest and largest scales that the camera picks by itself, in points per square.
const SCALES: (f32, f32) = (15.0, 62.0);

/// The smallest scale, in points per square, at which the whole map is shown.
const READABLE: f32 = 27.0;

/// The overlay that is shown, and the creature that it is for. With none chosen, that is the creature whose
/// turn it is.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct OverlayChoice {
    pub overlay: Option<Overlay>,
    pub who: Option<Id>,
}

impl OverlayChoice {
    /// Draws a toggle button for each overlay.
    pub fn buttons(&mut self, ui: &mut Ui) {
        ui.label(aside("Overlay"));
        for overlay in Overlay::ALL {
            let (is_on, name) = (self.overlay == Some(overlay), format!("{overlay:?}"));
            let button = Button::new("", &name)
                .key(keys::Shortcut::numbered(overlay as usize))
                .size(0.0, 26.0)
                .lit(is_on);
            if button
                .with_tooltip(ui, |ui| {
                    _ = ui.label("For the creature whose turn it is. Right-click another to choose it.")
                })
                .used
            {
                self.overlay = (!is_on).then_some(overlay);
            }
        }
    }
}

/// A board in a panel, with its own animator, camera and lighting.
pub struct Viewport {
    pub animator: Animator,
    pub camera: BoardCamera,
    lighting: Lighting,

    pub revision: Revision,
    /// Whether the user has panned or zoomed, so that the camera no longer follows the action.
    is_steered: bool,
    is_new: bool,
    drawing: Memo<(Revision, Overlay, Id), Drawing>,
}

impl Viewport {
    pub fn new(game: &Game, viewer: Viewer) -> Viewport {
        let animator = Animator::new(Client::new(game, viewer), Revision::default());
        let (camera, lighting) = (BoardCamera::new(animator.focus()), Lighting::new(&animator.view));
        let (revision, drawing) = Default::default();
        Viewport { animator, camera, lighting, revision, is_steered: false, is_new: true, drawing }
    }

    /// Jumps to a game's state without animating, after a seek or after the game is replaced by a similar
    /// one.
    pub fn cut_to(&mut self, game: &Game) {
        let size = |animator: &Animator| (animator.view.map.width(), animator.view.map.height());
        let before = size(&self.animator);
        self.revision.rewinds += 1;
        self.animator.catch_up(self.client(game), self.revision);
        if size(&self.animator) != before {
            self.lighting = Lighting::new(&self.animator.view);
        }
    }

    /// Returns a client that shows a game as this board's viewer may know it.
    pub fn client<'g>(&self, game: &'g Game) -> Client<'g> {
        Client::new(game, self.animator.viewer)
    }

    /// Whether the animator has animated everything that has happened in the game.
    pub fn is_still(&self, game: &Game) -> bool {
        self.animator.is_still(self.client(game))
    }

    /// Returns the area of the whole map, with a small margin.
    pub fn whole(&self) -> Rect {
        let map = &self.animator.view.map;
        Rect::from_min_size(Pos2::ZERO, vec2(map.width() as f32, map.height() as f32)).expand(0.3)
    }

    /// Returns the part of the board that should be in view in a panel of a given size.
    pub fn wanted(&self, size: Vec2) -> Rect {
        let view = &self.animator.view;
        let laid = view
            .map
            .squares()
            .filter(|&it| view.square_view(it).is_some())
            .fold(Rect::NOTHING, |all, it| all.union(board::area(it)));
        let fits = |part: Rect, scale: f32| (size / part.size()).min_elem() >= scale;
        let living = self.animator.pieces.values().filter(|it| !it.token.dead);
        let cast =
            living.fold(Rect::from_pos(self.animator.focus()), |all, it| all.union(it.area())).expand(2.0);
        let around = Rect::from_center_size(self.animator.focus(), size / READABLE);
        if laid.is_positive() && fits(laid, READABLE) {
            laid.expand(0.2)
        } else if fits(cast, SCALES.0) {
            cast
        } else {
            around
        }
    }

    /// Advances the animator and the camera by a frame, and handles panning and zooming. With `pans`, a drag
    /// of the left button pans too.
    pub fn update(
        &mut self,
        ui: &mut Ui,
        (rect, wanted): (Rect, Rect),
        game: &Game,
        pans: bool,
        frame: &mut PageContext,
    ) -> Response {
        let response =
            ui.interact(rect, ui.id().with(("board", rect.min.x as i32)), Sense::CLICK | Sense::DRAG);
        let (acted, real) = frame.seconds;
        self.animator.update(self.client(game), self.revision, acted, real);
        self.animator.take_areas_to_show();
        self.lighting.update(&self.animator, if self.is_new { 10.0 } else { acted.max(real) });

        self.camera.fit(rect, rect);

        let wheel = ui.input(|input| input.smooth_scroll_delta.y) * f32::from(response.hovered());
        let drag = if pans || !response.dragged_by(bevy_egui::egui::PointerButton::Primary) {
            response.drag_delta()
        } else {
            Vec2::ZERO
        };
        self.is_steered = (self.is_steered || wheel != 0.0 || drag != Vec2::ZERO)
            && !(widgets::has_keys(ui) && ui.input(|it| it.key_pressed(bevy_egui::egui::Key::Home)));
        if self.is_steered {
            self.camera.pan(drag, self.whole());
            self.camera.zoom((wheel * 0.003).exp(), response.hover_pos().unwrap_or(rect.center()));
        } else {
            self.camera.look(
                wanted.center(),
                (rect.size() / wanted.size()).min_elem().clamp(SCALES.0, SCALES.1).floor(),
            );
        }
        self.camera.ease(if std::mem::take(&mut self.is_new) { 10.0 } else { acted.max(real) });
        frame.is_moving |= !(self.animator.is_at_rest(self.client(game))
            && self.camera.is_still()
            && self.lighting.is_settled);
        response
    }

    /// Writes, under each creature that has a trail, the movement that it has left.
    pub fn show_movement_left(&self, painter: &Painter, game: &Game) {
        for trail in &self.animator.trails {
            let left = self.client(game).movement_left(trail.who);
            if let Some((left, token)) = left.zip(marks::around(&self.animator, &self.camera, trail.who)) {
                widgets::outlined(
                    painter,
                    token.center_bottom() + vec2(0.0, 9.0),
                    &format!("{left} left"),
                    theme::bold(12.0),
                    theme::CREAM,
                );
            }
        }
    }

    /// Paints the board, and returns the painter for drawing over it. A right click chooses a creature for
    /// the overlay.
    pub fn paint(
        &mut self,
        ui: &Ui,
        response: &Response,
        game: &Game,
        overlay_choice: &mut OverlayChoice,
    ) -> Painter {
        let (rect, is_still) = (response.rect, self.is_still(game));
        let (painter, Viewport { animator, camera, .. }) = (ui.painter_at(rect.shrink(1.0)), &*self);
        if let Some(point) = response.interact_pointer_pos().filter(|_| response.secondary_clicked()) {
            overlay_choice.who = animator.token_at(camera, point).map(|token| token.id);
        }

        let chosen = overlay_choice.who.or(animator.current).or(animator.pieces.keys().next().copied());
        let asked = overlay_choice.overlay.zip(chosen).filter(|_| is_still);
        let drawing = asked.map(|(overlay, who)| {
            self.drawing.get((self.revision, overlay, who), || overlay.draw(game, who))
        });
        let (animator, camera) = (&self.animator, &self.camera);
        draw::embed(ui.painter(), response.id, rect, || {
            Scene::of_game(&painter, animator, camera, &self.lighting, |floor| {
                for drawing in drawing.iter() {
                    floor.add(marks::region(camera, &drawing.squares, theme::SKY, 0.2));
                    floor.add(marks::region(camera, &drawing.marked, theme::BRASS, 0.35));
                }
            })
        });
        if let Some((drawing, (_, who))) = drawing.zip(asked) {
            for (&square, label) in &drawing.labels {
                widgets::outlined(
                    &painter,
                    camera.square(square).center(),
                    label,
                    theme::bold((camera.scale * 0.32).clamp(9.0, 16.0).round()),
                    theme::CREAM,
                );
            }
            marks::around(animator, camera, who)
                .into_iter()
                .for_each(|it| marks::brackets(&painter, it.expand(2.0), theme::SKY));
            caption(&painter, rect, Align2::CENTER_BOTTOM, &drawing.caption, theme::CREAM);
            landmarks::note(ui.ctx(), &drawing.caption, rect.center_bottom());
        }
        board::paint_notices(&painter, animator, camera, rect);
        if is_still && camera.is_still() {
            [0, 1].into_iter().for_each(|it| {
                landmarks::note(
                    ui.ctx(),
                    format_args!("square {it} {it}"),
                    camera.square(Square::new(it, it)).center(),
                )
            });
        }
        painter
    }
}

/// Draws a caption on a dark background, at an edge of a board.
pub fn caption(painter: &Painter, board: Rect, edge: Align2, words: &str, colour: Color32) {
    let words = painter.layout(words.into(), theme::text(14.0), colour, board.width() - 40.0);
    let plate = edge.align_size_within_rect(words.size() + vec2(16.0, 8.0), board.shrink(6.0));
    painter.rect(
        plate,
        5,
        theme::INK.gamma_multiply(0.92),
        Stroke::new(1.0, theme::EDGE),
        StrokeKind::Inside,
    );
    painter.galley(plate.center() - words.size() / 2.0, words, colour);
}
