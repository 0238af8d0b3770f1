//! The DM's mouse on the board: dragging tokens and the table's frame, measuring, pinging and placing.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Query, Res, ResMut, Single, With, Without};
use bevy_egui::egui::{
    Align2, CursorIcon, Painter, PointerButton, Pos2, Rect, Response, Stroke, StrokeKind, Vec2, vec2,
};
use egui_phosphor::fill as icon;

use super::brushes::{Brush, BrushStroke};
use super::{DmPanel, DmTool, EditTarget, Tab, draw_tab, edit_template};
use crate::app::board::measure::{Measure, MeasureKind};
use crate::app::board::{Animator, BoardCamera, MainBoard, disc, is_at, marks, measure, pen_line};
use crate::app::state::{BoardPointer, Notice, Output, Session, Showing, Table};
use crate::app::ui::{keys, landmarks, theme, widgets};
use crate::client::DmClient;
use crate::content::Face;
use crate::engine::commands::{Command, DmCommand};
use crate::engine::state::{Drawing, Figure, Id, Stance};
use crate::engine::view::{DrawingArt, DrawingView, Fixture};
use crate::grid::Square;

/// The thing that the DM is dragging on the board.
#[derive(Clone, Debug)]
pub enum Drag {
    /// A template, with the square by which it was grabbed.
    Template(Id, Square),
    /// A box round creatures, from a point of the board.
    Selection(Pos2),
    Stroke(BrushStroke),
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
        let has_selection = !self.panel.selected.is_empty() && !response.ctx.text_edit_focused();
        if (self.panel.has_tool() || has_selection) && keys::CANCEL.pressed(&response.ctx)
            || self.panel.has_tool() && response.secondary_clicked()
        {
            self.panel.put_tool_down();
            return self.panel.selected.clear();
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
        if let Some(Drag::Stroke(stroke)) = &mut self.panel.drag {
            stroke.go(camera.to_board(cursor));
        }
        let command = match (self.panel.drag.clone(), self.panel.tool.clone()) {
            (Some(Drag::Token(who, by)), _) => {
                let group =
                    if self.panel.selected.contains(&who) { &self.panel.selected[..] } else { &[who] };
                carry(&area, dm, group, square - by).filter(|_| lets_go && square != by)
            }
            (Some(Drag::Template(id, by)), _) => {
                carry_template(&area, dm, id, square - by).filter(|_| lets_go && square != by)
            }
            (Some(Drag::Selection(from)), _) => {
                self.select_within(&area, Rect::from_two_pos(from, camera.to_board(cursor)), lets_go);
                None
            }
            (Some(Drag::Stroke(stroke)), DmTool::Draw(brush)) => {
                self.brush(&area, dm, (brush, &stroke), cursor).filter(|_| lets_go)
            }
            (None, DmTool::Draw(brush)) => self
                .brush(&area, dm, (brush, &BrushStroke::at(camera.to_board(cursor))), cursor)
                .filter(|_| response.clicked()),
            (Some(Drag::Stroke(_)), _) => None,
            (Some(Drag::Frame(offset)), _) => {
                let corner = (camera.to_board(cursor) - offset).round();
                (self.table.corner, self.table.pinned) =
                    (Square::new(corner.x as i32, corner.y as i32), true);
                None
            }
            (Some(Drag::Measure), _) => {
                self.panel.measure.iter_mut().for_each(|measure| measure.to = square);
                if lets_go && self.panel.tool != DmTool::Measure(MeasureKind::Ruler) {
                    self.panel.inspect(EditTarget::Template(None));
                    self.panel.template = edit_template::Form::fresh();
                }
                None
            }
            (None, DmTool::Place(def)) => {
                let (stance, hidden, place) =
                    (self.panel.bestiary.stance, self.panel.bestiary.hidden, (square, def.size.span()));
                let command = DmCommand::Spawn { def: def.clone(), at: square, stance, hidden };
                ghost(&area, dm.check(&command).is_ok(), place, stance, &def.face());
                response.clicked().then_some(command)
            }
            (None, tool) => {
                self.click(&mut area, dm, cursor, &tool);
                None
            }
        };
        command.into_iter().for_each(|command| notice.show_refusal(session.submit_now(Command::Dm(command))));
        self.panel.drag.take_if(|_| lets_go);
    }

    /// Draws a box round some of the board, and selects the living creatures in it once it is let go.
    fn select_within(&mut self, area: &BoardArea, part: Rect, lets_go: bool) {
        area.painter.rect(
            area.camera.rect(part),
            0,
            theme::SECRET.gamma_multiply(0.15),
            Stroke::new(1.5, theme::SECRET),
            StrokeKind::Inside,
        );
        if lets_go {
            let inside = area
                .animator
                .pieces
                .values()
                .filter(|it| !it.token.dead && part.intersects(it.area().shrink(0.3)));
            self.panel.selected = inside.map(|it| it.token.id).collect();
            self.panel.put_tool_down();
            self.panel.inspect(EditTarget::Group);
        }
    }

    /// Shows what a stroke of a brush would do, and returns the command that does it.
    fn brush(
        &self,
        area: &BoardArea,
        dm: DmClient,
        (brush, stroke): (Brush, &BrushStroke),
        cursor: Pos2,
    ) -> Option<DmCommand> {
        let (view, camera) = (&area.animator.view, area.camera);
        let Some(drawing) = self.panel.drawing.drawing(brush, stroke, &view.map) else {
            let DrawingView { id, name, .. } = view.drawings.iter().rfind(|it| is_at(camera, it, cursor))?;
            widgets::outlined(area.painter, cursor - vec2(0.0, 18.0), name, theme::bold(14.0), theme::BRASS);
            return if brush == Brush::Erase {
                Some(DmCommand::Erase(*id))
            } else {
                draw_tab::flipped(dm, view, *id)
            };
        };
        let colour = if drawing.is_secret { theme::SECRET } else { theme::BRASS };
        let edge = |a, b| _ = area.painter.line_segment(marks::edge(camera, a, b), Stroke::new(5.0, colour));
        let squares = |all: &[Square]| {
            _ = area.painter.add(marks::region(camera, &all.iter().copied().collect(), colour, 0.3))
        };
        match &drawing.figure {
            Figure::Pen(points, ink) => _ = area.painter.add(pen_line(camera, points, *ink, 1.0)),
            Figure::Edges(edges, _) => edges.iter().for_each(|&[a, b]| edge(a, b)),
            Figure::Door(def) => def.to.map_or_else(|| squares(&[def.at]), |to| edge(def.at, to)),
            Figure::Label(at, _) | Figure::Light(at, _) => squares(&[*at]),
            figure => squares(figure.squares()),
        }
        Some(DmCommand::Draw(drawing))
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
            DmTool::Draw(_) => Some(Drag::Stroke(BrushStroke::at(area.camera.to_board(at)))),
            _ if self.is_selecting() => Some(Drag::Selection(area.camera.to_board(at))),
            _ => {
                let is_held = |it: &&DrawingView| matches!(it.art, DrawingArt::Template { handle, .. } if handle == Some(from));
                let template =
                    area.animator.view.drawings.iter().rfind(is_held).map(|it| Drag::Template(it.id, from));
                let token = area.animator.token_at(area.camera, at).map(|token| Drag::Token(token.id, from));
                // A template's handle is in the corner of its square, so that a token under it can still be dragged.
                let is_on_handle = area.camera.square(from).lerp_inside([0.2, 0.2]).distance(at) <= 12.0;
                if is_on_handle { template.or(token) } else { token.or(template) }
            }
        }
    }

    fn is_selecting(&self) -> bool {
        self.panel.tool == DmTool::Select || (self.panel.tool == DmTool::Pointer && self.panel.is_shifted)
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
            _ if self.is_selecting() && area.response.clicked() => {
                let selected = &mut self.panel.selected;
                let was_selected = selected.extract_if(.., |it| Some(*it) == creature).count() > 0;
                selected.extend(creature.filter(|_| !was_selected));
                self.panel.inspect(EditTarget::Group);
            }
            _ if area.response.secondary_clicked() || (area.response.clicked() && is_offstage) => {
                let mut things =
                    area.animator.view.fixtures.iter().filter(|it| !matches!(it.2, Fixture::Chest { .. }));
                let thing = things
                    .find(|it| marks::covers(area.camera, it.1, cursor))
                    .map(|it| EditTarget::Thing(it.0));
                let is_under = |it: &&DrawingView| {
                    matches!(it.art, DrawingArt::Template { .. }) && is_at(area.camera, it, cursor)
                };
                let template = area
                    .animator
                    .view
                    .drawings
                    .iter()
                    .rfind(is_under)
                    .map(|it| EditTarget::Template(Some(it.id)));
                let room = template.or(dm.tile_at(square).map(EditTarget::Room));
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
        let edited =
            if let (Tab::Edit, Some(EditTarget::Creature(id))) = (self.panel.tab, self.panel.edit_target) {
                Some(id)
            } else {
                None
            };
        for &id in edited.iter().chain(&self.panel.selected) {
            marks::around(animator, camera, id)
                .into_iter()
                .for_each(|it| marks::brackets(painter, it.expand(5.0), theme::SECRET));
        }
    }

    /// Outlines the area that the players' table shows, and returns the handle by which the outline is
    /// dragged.
    fn paint_frame(&self, BoardArea { painter, camera, .. }: &BoardArea) -> Option<Rect> {
        let frame = ((self.table.open || self.output.is_browser) && !self.panel.is_preparing)
            .then(|| self.table.frame(&self.output))?;
        let frame = Rect::from_min_max(camera.to_screen(frame.min), camera.to_screen(frame.max));
        painter.rect_stroke(frame, 3, Stroke::new(2.5, theme::GOOD), StrokeKind::Outside);
        let (state, is_usual) = match *self.showing {
            _ if self.table.blackout => ("blacked out", false),
            _ if self.table.frozen => ("frozen", false),
            Showing::Overview => ("overview", false),
            Showing::Ruler | Showing::Words { .. } | Showing::Picture(..) => ("covered", false),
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

/// Shows where some tokens would be after a drag, and returns the command that moves them.
fn carry(area: &BoardArea, dm: DmClient, group: &[Id], by: Square) -> Option<DmCommand> {
    let mut tokens: Vec<_> = group.iter().filter_map(|&it| area.animator.view.token(it)).collect();
    // The one in front goes first, to make room for the others.
    tokens.sort_by_key(|it| -(it.space.at.x * by.x + it.space.at.y * by.y));
    let moves = tokens.iter().map(|token| {
        let (to, command) = (token.space.at + by, DmCommand::Place(token.id, token.space.at + by));
        let is_vacated = tokens.iter().any(|it| it.space.at == to);
        ghost(
            area,
            is_vacated || dm.check(&command).is_ok(),
            (to, token.space.span),
            token.stance,
            &token.face,
        );
        command
    });
    let mut moves: Vec<DmCommand> = moves.collect();
    if moves.len() > 1 { Some(DmCommand::Each(moves)) } else { moves.pop() }
}

/// Shows where a template would be after a drag, and returns the command that moves it.
fn carry_template(area: &BoardArea, dm: DmClient, id: Id, by: Square) -> Option<DmCommand> {
    let (mut drawing, map): (Drawing, _) = (dm.drawing(id)?.clone(), &area.animator.view.map);
    let Figure::Template(kept) = &mut drawing.figure else { return None };
    kept.template = kept.template.moved(by, map);
    area.painter.add(marks::region(
        area.camera,
        &kept.template.squares(map, dm.metric()).into_iter().collect(),
        theme::BRASS,
        0.25,
    ));
    Some(DmCommand::Redraw(id, drawing))
}

/// Draws a translucent token where it would be placed, in red brackets if it cannot go there.
fn ghost(area: &BoardArea, is_allowed: bool, (at, span): (Square, i32), side: Stance, face: &Face) {
    let rect = Rect::from_min_size(area.camera.square(at).min, Vec2::splat(area.camera.scale * span as f32));
    let mut painter = area.painter.clone();
    marks::brackets(&painter, rect, if is_allowed { theme::GOOD } else { theme::BAD });
    painter.set_opacity(if is_allowed { 0.8 } else { 0.3 });
    disc::disc(&painter, rect.center(), rect.width() * 0.44, side, face);
}
