//! The DM's mouse on the board: dragging tokens and the table's frame, measuring, pinging and placing.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Query, Res, ResMut, Single, With, Without};
use bevy_egui::egui::{
    Align2, CursorIcon, Painter, PointerButton, Pos2, Rect, Response, Stroke, StrokeKind, Vec2, vec2,
};
use egui_phosphor::fill as icon;

use super::{DmPanel, DmTool, EditTarget, Tab};
use crate::app::board::measure::Measure;
use crate::app::board::{Animator, BoardCamera, MainBoard, disc, marks, measure};
use crate::app::state::{BoardPointer, Notice, Output, Session, Showing, Table};
use crate::app::ui::{keys, landmarks, theme};
use crate::client::DmClient;
use crate::content::{Face, Side};
use crate::engine::commands::{Command, DmCommand};
use crate::engine::state::Id;
use crate::engine::view::Fixture;
use crate::grid::Square;

/// The thing that the DM is dragging on the board.
#[derive(Clone, Copy, Debug)]
pub enum Drag {
    /// A token, with the square by which it was grabbed.
    Token(Id, Square),
    /// The frame of the players' table, with the grab's offset from its corner, in squares.
    Frame(Vec2),
    Measure,
}

/// The system parameters that the DM's board tools need.
#[derive(SystemParam)]
pub struct BoardTools<'w, 's> {
    panel: ResMut<'w, DmPanel>,
    table: ResMut<'w, Table>,
    showing: Res<'w, Showing>,
    output: Res<'w, Output>,
    table_animator: Query<'w, 's, &'static mut Animator, Without<MainBoard>>,
}

/// The board's area in the main window, which the DM's tools read input from and paint on.
pub struct BoardArea<'a> {
    pub response: &'a Response,
    pub painter: &'a Painter,
    pub camera: &'a BoardCamera,
    pub animator: &'a mut Animator,
}

/// Applies the DM's selected tool to mouse input on the main board.
pub fn apply_tools(
    mut tools: BoardTools,
    board: Single<(&mut Animator, &BoardCamera), With<MainBoard>>,
    (mut session, mut notice, mut pointer): (ResMut<Session>, ResMut<Notice>, ResMut<BoardPointer>),
) {
    if let Some(response) = pointer.response.as_ref().filter(|_| session.is_dm() && !pointer.has_cancelled) {
        let (mut animator, camera) = board.into_inner();
        let painter = &Painter::new(response.ctx.clone(), response.layer_id, response.rect);
        tools.apply_tools(
            BoardArea { response, painter, camera, animator: &mut animator },
            &mut session,
            &mut notice,
        );
    }
    pointer.dm_is_dragging = tools.panel.drag.is_some();
}

impl BoardTools<'_, '_> {
    fn apply_tools(&mut self, mut area: BoardArea, session: &mut Session, notice: &mut Notice) {
        let Some(dm) = session.client().dm() else { return };
        let (response, camera) = (area.response, area.camera);
        let handle = self.paint_frame(&area);
        self.paint_marks(&area);
        let puts_down =
            response.secondary_clicked() || (self.panel.has_tool() && keys::CANCEL.pressed(&response.ctx));
        if puts_down && self.panel.has_tool() {
            (self.panel.tool, self.panel.measure, self.panel.drag) = (DmTool::Pointer, None, None);
            return;
        }
        let Some(cursor) = response.interact_pointer_pos().or(response.hover_pos()) else { return };
        if handle.is_some_and(|it| it.contains(cursor)) {
            response.ctx.set_cursor_icon(CursorIcon::Grab);
        }
        if let Some(start) = response.ctx.input(|it| it.pointer.press_origin())
            && response.drag_started_by(PointerButton::Primary)
        {
            self.panel.drag = self.start_drag(&area, dm, start, handle);
        }
        let (square, lets_go) = (camera.square_at(cursor), response.drag_stopped());
        let command = match (self.panel.drag, self.panel.tool.clone()) {
            (Some(Drag::Token(who, by)), _) => area.animator.view.token(who).and_then(|token| {
                let to = Square::new(token.space.at.x + square.x - by.x, token.space.at.y + square.y - by.y);
                let command = DmCommand::Place(who, to);
                ghost(&area, dm, &command, (to, token.space.span), token.side, &token.face);
                (lets_go && square != by).then_some(command)
            }),
            (Some(Drag::Frame(offset)), _) => {
                let corner = (camera.to_board(cursor) - offset).round();
                (self.table.corner, self.table.pinned) =
                    (Square::new(corner.x as i32, corner.y as i32), true);
                None
            }
            (Some(Drag::Measure), _) => {
                self.panel.measure.iter_mut().for_each(|measure| measure.to = square);
                None
            }
            (None, DmTool::Monster(base)) => dm.content().creatures.get(&base).and_then(|def| {
                let command = DmCommand::Add { base, at: square, hidden: self.panel.bestiary.hidden };
                ghost(&area, dm, &command, (square, def.size.span()), Side::Foes, &def.face());
                response.clicked().then_some(command)
            }),
            (None, tool) => {
                self.click(&mut area, dm, cursor, &tool);
                None
            }
        };
        command.into_iter().for_each(|command| notice.show_refusal(session.submit_now(Command::Dm(command))));
        self.panel.drag = self.panel.drag.filter(|_| !lets_go);
    }

    fn start_drag(&mut self, area: &BoardArea, dm: DmClient, at: Pos2, handle: Option<Rect>) -> Option<Drag> {
        let from = area.camera.square_at(at);
        match self.panel.tool {
            _ if handle.is_some_and(|it| it.contains(at)) => {
                Some(Drag::Frame(area.camera.to_board(at) - self.table.frame(&self.output).min))
            }
            DmTool::Measure(kind) => {
                self.panel.measure = Some(Measure { kind, from, to: from, metric: dm.metric() });
                Some(Drag::Measure)
            }
            _ => area.animator.token_at(area.camera, at).map(|token| Drag::Token(token.id, from)),
        }
    }

    fn click(&mut self, area: &mut BoardArea, dm: DmClient, cursor: Pos2, tool: &DmTool) {
        let (square, token) = (area.camera.square_at(cursor), area.animator.token_at(area.camera, cursor));
        let creature = token.map(|token| token.id);
        // A monster that is not on the board is nobody's target, so either button is for editing it.
        let is_offstage = token.is_some_and(|it| it.is_offstage && !it.dead);
        match tool {
            DmTool::Ping if area.response.clicked() => {
                area.animator.ping(square);
                self.table_animator
                    .iter_mut()
                    .filter(|it| !it.frozen)
                    .for_each(|mut animator| animator.ping(square));
            }
            DmTool::Measure(_) if area.response.clicked() => self.panel.measure = None,
            _ if area.response.secondary_clicked() || (area.response.clicked() && is_offstage) => {
                let mut things =
                    area.animator.view.fixtures.iter().filter(|it| !matches!(it.2, Fixture::Chest { .. }));
                let thing = things
                    .find(|it| marks::covers(area.camera, it.1, cursor))
                    .map(|it| EditTarget::Thing(it.0));
                let room = dm.tile_at(square).map(EditTarget::Room);
                creature
                    .map(EditTarget::Creature)
                    .or(thing)
                    .or(room)
                    .into_iter()
                    .for_each(|it| self.panel.inspect(it));
            }
            _ => {}
        }
    }

    fn paint_marks(&self, BoardArea { painter, camera, animator, .. }: &BoardArea) {
        self.panel.measure.into_iter().for_each(|it| measure::paint(painter, animator, camera, it));
        if let (Tab::Edit, Some(EditTarget::Creature(id))) = (self.panel.tab, self.panel.edit_target) {
            marks::around(animator, camera, id)
                .into_iter()
                .for_each(|it| marks::brackets(painter, it.expand(5.0), theme::SECRET));
        }
    }

    /// Outlines the area that the players' table shows, and returns the handle by which the outline is
    /// dragged.
    fn paint_frame(&self, BoardArea { painter, camera, .. }: &BoardArea) -> Option<Rect> {
        let frame = self.table.open.then(|| self.table.frame(&self.output))?;
        let frame = Rect::from_min_max(camera.to_screen(frame.min), camera.to_screen(frame.max));
        painter.rect_stroke(frame, 3, Stroke::new(2.5, theme::GOOD), StrokeKind::Outside);
        let (state, is_usual) = match *self.showing {
            _ if self.table.blackout => ("blacked out", false),
            _ if self.table.frozen => ("frozen", false),
            Showing::Overview => ("overview", false),
            Showing::Ruler | Showing::Words { .. } | Showing::Picture(_) => ("covered", false),
            Showing::Board if self.table.pinned => ("pinned", true),
            Showing::Board => ("following", true),
        };
        let words = format!("{} Table: {state}", icon::ARROWS_OUT_CARDINAL);
        let words = painter.layout_no_wrap(words, theme::bold(13.0), theme::INK);
        let size = words.size() + vec2(14.0, 8.0);
        // The frame may be bigger than the window, and its handle still has to be in reach.
        let within = Rect::from_min_max(
            camera.clear.min + Vec2::splat(6.0),
            camera.clear.max - size - vec2(44.0, 6.0),
        );
        let handle = Align2::LEFT_TOP.anchor_size(within.clamp(frame.min - Vec2::Y * size.y), size);
        painter.rect_filled(handle, 4, if is_usual { theme::GOOD } else { theme::BAD });
        painter.galley(handle.center() - words.size() / 2.0, words, theme::INK);
        landmarks::note(painter.ctx(), "Table's frame", handle.center());
        Some(handle)
    }
}

/// Draws a translucent token where it would be placed, in red brackets if it cannot go there.
fn ghost(
    area: &BoardArea,
    dm: DmClient,
    command: &DmCommand,
    (at, span): (Square, i32),
    side: Side,
    face: &Face,
) {
    let rect = Rect::from_min_size(area.camera.square(at).min, Vec2::splat(area.camera.scale * span as f32));
    let is_allowed = dm.check(command).is_ok();
    let mut painter = area.painter.clone();
    marks::brackets(&painter, rect, if is_allowed { theme::GOOD } else { theme::BAD });
    painter.set_opacity(if is_allowed { 0.8 } else { 0.3 });
    disc::disc(&painter, rect.center(), rect.width() * 0.44, side, face);
}
