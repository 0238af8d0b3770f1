//! What the mouse and the keys do on the editor's board.

use bevy_egui::egui::{Key, Painter, PointerButton, Pos2, Response, Stroke, StrokeKind, Ui, vec2};

use super::canvas::part;
use super::clipboard::{Clipboard, Selection};
use super::document::Document;
use super::tools::{Tool, Toolbox};
use super::{clipboard, map_edit, picture_grid, tools};
use crate::app::board::gesture::{Gesture, square_at};
use crate::app::board::{BoardCamera, marks};
use crate::app::ui::keys::Shortcut::{Ctrl, Plain};
use crate::app::ui::widgets::{Button, aside};
use crate::app::ui::{fields, theme, widgets};
use crate::grid::{Block, Square};

/// The state of the editor's input: the tool, the selection, the drag in progress and the clipboard.
#[derive(Default)]
pub struct EditorInput {
    pub toolbox: Toolbox,
    pub selection: Option<Selection>,
    /// The point of the board under the pointer.
    pub pointer: Option<Pos2>,
    /// The drag in progress, with any selection that it is moving.
    gesture: Option<(Gesture, Option<Selection>)>,
    clip: Option<Clipboard>,
    /// Whether the next click pastes the clipboard.
    is_pasting: bool,
}

/// Returns the selection for a click on a square. A big monster is selected by its corner square.
fn selection_at(document: &Document, square: Square) -> Selection {
    let level = document.level();
    Selection::square(
        tools::monster_at(level, &document.analysis, square).map_or(square, |it| level.monsters[it].at),
    )
}

impl EditorInput {
    /// Returns the selected square, whose forms are shown, if only one square is selected.
    pub fn square(&self) -> Option<Square> {
        self.selection.filter(|it| it.block.min == it.block.max).map(|it| it.block.min)
    }

    /// Whether Esc has anything to cancel: a drag, a paste, a tool or a selection.
    pub fn is_full(&self) -> bool {
        self.gesture.is_some()
            || self.is_pasting
            || self.toolbox.tool != Tool::Select
            || self.selection.is_some()
    }

    /// Cancels the first of these that is active: the drag, the paste, the tool or the selection.
    pub fn put_down(&mut self) {
        if self.gesture.take().is_none()
            && !std::mem::take(&mut self.is_pasting)
            && std::mem::take(&mut self.toolbox.tool) == Tool::Select
        {
            self.selection = None;
        }
    }

    /// Returns the selection that a drag from a square would move.
    fn load(&self, document: &Document, at: Square) -> Option<Selection> {
        let (held, mut level) = (selection_at(document, at), document.level().clone());
        let has_thing = map_edit::things(&mut level).any(|it| *it == held.block.min);
        let own = self.selection.filter(|it| it.block.contains(at) && it.block.min != it.block.max);
        own.or(has_thing.then_some(held)).filter(|_| self.toolbox.tool == Tool::Select && !self.is_pasting)
    }

    /// Applies a finished click or drag, and returns how far the map's squares have shifted.
    fn finish(
        &mut self,
        gesture: &Gesture,
        load: Option<Selection>,
        document: &mut Document,
        ui: &Ui,
    ) -> Result<Square, String> {
        let (at, still) = (square_at(gesture.to), Square::default());
        if let Some(clip) = self.clip.as_ref().filter(|_| std::mem::take(&mut self.is_pasting)) {
            let by = at - clip.selection.block.min;
            let shifted = document.build(|edit| clip.paste(edit, by))?;
            self.selection =
                Some(Selection { block: clip.selection.block.moved(by + shifted), ..clip.selection });
            return Ok(shifted);
        }
        match (self.toolbox.tool, load) {
            (Tool::Align, _) => {
                self.toolbox.tool = Tool::Select;
                return picture_grid::align(ui.ctx(), document, gesture, self.toolbox.span).map(|()| still);
            }
            (Tool::Select, _) if gesture.way() == still => self.selection = Some(selection_at(document, at)),
            (Tool::Select, None) => {
                self.selection =
                    Some(Selection { block: gesture.block(), has_ground: document.level().picture.is_none() })
            }
            (Tool::Select, Some(selection)) => {
                let clip = Clipboard { selection, from: document.edit().map_err(|fault| fault.cause)? };
                let shifted = document.build(|edit| clip.carry(edit, gesture.way()))?;
                self.selection =
                    Some(Selection { block: selection.block.moved(gesture.way() + shifted), ..selection });
                return Ok(shifted);
            }
            (tool, _) => {
                let shifted = self.toolbox.apply(gesture, document)?;
                let shown =
                    if let Tool::Room | Tool::Corridor = tool { gesture.block().middle() } else { at };
                self.selection = Some(Selection::square(shown + shifted));
                return Ok(shifted);
            }
        }
        Ok(still)
    }

    /// Handles the mouse on the board. When a click or drag ends, returns whether it could be applied.
    pub fn handle_mouse(
        &mut self,
        ui: &Ui,
        response: &Response,
        camera: &mut BoardCamera,
        document: &mut Document,
    ) -> Option<Result<(), String>> {
        self.pointer = response.hover_pos().or(response.interact_pointer_pos()).map(|it| camera.to_board(it));
        let (press, is_down) = ui.input(|it| {
            (it.pointer.press_origin().filter(|_| it.pointer.primary_pressed()), it.pointer.primary_down())
        });
        let is_click = response.clicked_by(PointerButton::Primary) && self.gesture.is_none();
        let began = press.filter(|_| response.is_pointer_button_down_on()).map(|it| camera.to_board(it));
        if let Some(point) = began.or(self.pointer.filter(|_| is_click)) {
            self.gesture = Some((Gesture::at(point), self.load(document, square_at(point))));
        }
        self.pointer.into_iter().for_each(|point| self.gesture.iter_mut().for_each(|it| it.0.go(point)));
        let (gesture, load) = self.gesture.take_if(|_| !is_down)?;
        Some(self.finish(&gesture, load, document, ui).map(|by| camera.shift(vec2(by.x as f32, by.y as f32))))
    }

    /// Draws the Copy, Cut, Paste and Delete buttons, and applies the one that is used.
    pub fn buttons(&mut self, ui: &mut Ui, document: &mut Document) -> Result<(), String> {
        let (none, width) = (
            self.selection.is_none().then_some("Select something first."),
            ((ui.available_width() - 18.0) / 4.0).floor(),
        );
        let row = ui.horizontal(|ui| {
            let mut button = |name, key, disabled| {
                Button::new("", name).key(key).unmarked().size(width, fields::ROW).disabled(disabled).used(ui)
            };
            let empty = self.clip.is_none().then_some("Copy something first.");
            [
                button("Copy", Ctrl(Key::C), none),
                button("Cut", Ctrl(Key::X), none),
                button("Paste", Ctrl(Key::V), empty),
                button("Delete", Plain(Key::Delete), none),
            ]
        });
        let [copies, cuts, pastes, deletes] = row.inner;
        self.is_pasting |= pastes;
        let Some(selection) = self.selection else { return Ok(()) };
        if copies || cuts {
            self.clip = Some(Clipboard { selection, from: document.edit().map_err(|fault| fault.cause)? });
        }
        if cuts || deletes {
            document.build(|edit| clipboard::delete(edit, selection))?;
        }
        Ok(())
    }

    /// Draws the form for a selection of several squares, or a hint if nothing is selected.
    pub fn form(&mut self, ui: &mut Ui) {
        match &mut self.selection {
            Some(Selection { block, has_ground }) => {
                ui.label(aside(format!("{}×{} squares. Drag them to move them.", block.size().0, block.size().1)));
                fields::switch(ui, "With their floors, walls and tiles", has_ground);
            }
            None => _ = ui.label(aside("Click a square to see what is in it, and to describe its tile.\n\nThe wheel zooms. Drag with the right button, or use Shift and the arrows, to pan. Home shows the whole map.")),
        }
    }

    /// Paints the selection, and what the next click or the present drag would do.
    pub fn paint(&self, painter: &Painter, camera: &BoardCamera, document: &Document) {
        let frame = |block: Block, colour| {
            _ = painter.rect(
                camera.rect(part(block)),
                2,
                theme::SKY.gamma_multiply(0.08),
                Stroke::new(2.0, colour),
                StrokeKind::Outside,
            )
        };
        self.selection.into_iter().for_each(|it| frame(it.block, theme::CREAM));
        let Some((gesture, load)) = self.gesture.clone().or(self.pointer.map(|it| (Gesture::at(it), None)))
        else {
            return;
        };
        let line = |ends| _ = painter.line_segment(ends, Stroke::new(5.0, theme::SKY));
        match (self.toolbox.tool, load, self.clip.as_ref().filter(|_| self.is_pasting)) {
            (.., Some(clip)) => frame(
                clip.selection.block.moved(square_at(gesture.to) - clip.selection.block.min),
                theme::SKY,
            ),
            (_, Some(load), _) => frame(load.block.moved(gesture.way()), theme::SKY),
            (Tool::Select, ..) => frame(gesture.block(), theme::SKY.gamma_multiply(0.6)),
            (Tool::Align, ..) => line([gesture.from, gesture.to].map(|it| camera.to_screen(it))),
            (Tool::Wall, ..) => {
                gesture.edges().into_iter().for_each(|(a, b)| line(marks::edge(camera, a, b)))
            }
            _ => match self.toolbox.thin_door(gesture.to, &document.analysis) {
                Some((a, b)) => line(marks::edge(camera, a, b)),
                None => {
                    _ = painter.add(marks::region(
                        camera,
                        &self.toolbox.reach(&gesture, &document.analysis),
                        theme::SKY,
                        0.3,
                    ))
                }
            },
        }
        if let (Tool::Room | Tool::Height, size @ (2.., _) | size @ (_, 2..)) =
            (self.toolbox.tool, gesture.block().size())
        {
            widgets::outlined(
                painter,
                camera.rect(part(gesture.block())).center(),
                &format!("{}×{} ft", size.0 * 5, size.1 * 5),
                theme::bold(14.0),
                theme::CREAM,
            );
        }
    }
}
