//! The DM's mouse on the board: dragging tokens and the table's frame, measuring, pinging and placing.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Query, Res, ResMut, Single, With, Without};
use bevy_egui::egui::{
    Align2, CursorIcon, Painter, PointerButton, Pos2, Rect, Response, Stroke, StrokeKind, Vec2, vec2,
};
use egui_phosphor::fill as icon;

use super::{Desk, Implement, Subject, Tab};
use crate::app::board::measure::Measure;
use crate::app::board::{Lens, MainBoard, Stage, disc, marks, measure};
use crate::app::state::{BoardPointer, Notice, Output, Session, Showing, Table};
use crate::app::ui::{keys, landmarks, theme};
use crate::client::DmClient;
use crate::content::{Face, Side};
use crate::engine::commands::{Command, DmCommand};
use crate::engine::state::Id;
use crate::engine::view::Fixture;
use crate::grid::Square;

/// What is being dragged.
#[derive(Clone, Copy, Debug)]
pub enum Grip {
    /// With the square that it was taken by.
    Token(Id, Square),
    /// The table's frame, with where it was taken from its corner, in squares.
    Frame(Vec2),
    Gauge,
}

#[derive(SystemParam)]
pub struct Hand<'w, 's> {
    desk: ResMut<'w, Desk>,
    table: ResMut<'w, Table>,
    showing: Res<'w, Showing>,
    output: Res<'w, Output>,
    table_stage: Query<'w, 's, &'static mut Stage, Without<MainBoard>>,
}

/// The part of the main window that a hand works on.
pub struct Reach<'a> {
    pub response: &'a Response,
    pub painter: &'a Painter,
    pub lens: &'a Lens,
    pub stage: &'a mut Stage,
}

/// Does what the DM's mouse asks for on the main board.
pub fn work(
    mut hand: Hand,
    board: Single<(&mut Stage, &Lens), With<MainBoard>>,
    (mut session, mut notice, mut pointer): (ResMut<Session>, ResMut<Notice>, ResMut<BoardPointer>),
) {
    if let Some(response) = pointer.response.as_ref().filter(|_| session.is_dm() && !pointer.has_cancelled) {
        let (mut stage, lens) = board.into_inner();
        let painter = &Painter::new(response.ctx.clone(), response.layer_id, response.rect);
        hand.work(Reach { response, painter, lens, stage: &mut stage }, &mut session, &mut notice);
    }
    pointer.dm_is_dragging = hand.desk.grip.is_some();
}

impl Hand<'_, '_> {
    fn work(&mut self, mut reach: Reach, session: &mut Session, notice: &mut Notice) {
        let Some(dm) = session.client().dm() else { return };
        let (response, lens) = (reach.response, reach.lens);
        let handle = self.paint_frame(&reach);
        self.paint_marks(&reach);
        let puts_down =
            response.secondary_clicked() || (self.desk.has_tool() && keys::CANCEL.pressed(&response.ctx));
        if puts_down && self.desk.has_tool() {
            (self.desk.implement, self.desk.measure, self.desk.grip) = (Implement::Hand, None, None);
            return;
        }
        let Some(cursor) = response.interact_pointer_pos().or(response.hover_pos()) else { return };
        if handle.is_some_and(|it| it.contains(cursor)) {
            response.ctx.set_cursor_icon(CursorIcon::Grab);
        }
        if let Some(start) = response.ctx.input(|it| it.pointer.press_origin())
            && response.drag_started_by(PointerButton::Primary)
        {
            self.desk.grip = self.take_hold(&reach, dm, start, handle);
        }
        let (square, lets_go) = (lens.square_at(cursor), response.drag_stopped());
        let edict = match (self.desk.grip, self.desk.implement.clone()) {
            (Some(Grip::Token(who, by)), _) => reach.stage.view.token(who).and_then(|token| {
                let to = Square::new(token.space.at.x + square.x - by.x, token.space.at.y + square.y - by.y);
                let edict = DmCommand::Place(who, to);
                ghost(&reach, dm, &edict, (to, token.space.span), token.side, &token.face);
                (lets_go && square != by).then_some(edict)
            }),
            (Some(Grip::Frame(offset)), _) => {
                let corner = (lens.to_board(cursor) - offset).round();
                (self.table.corner, self.table.pinned) =
                    (Square::new(corner.x as i32, corner.y as i32), true);
                None
            }
            (Some(Grip::Gauge), _) => {
                self.desk.measure.iter_mut().for_each(|measure| measure.to = square);
                None
            }
            (None, Implement::Monster(base)) => dm.content().creatures.get(&base).and_then(|def| {
                let edict = DmCommand::Add { base, at: square, hidden: self.desk.bestiary.hidden };
                ghost(&reach, dm, &edict, (square, def.size.span()), Side::Foes, &def.face());
                response.clicked().then_some(edict)
            }),
            (None, implement) => {
                self.click(&mut reach, dm, cursor, &implement);
                None
            }
        };
        edict.into_iter().for_each(|edict| notice.unless(session.submit_now(Command::Dm(edict))));
        self.desk.grip = self.desk.grip.filter(|_| !lets_go);
    }

    fn take_hold(&mut self, reach: &Reach, dm: DmClient, at: Pos2, handle: Option<Rect>) -> Option<Grip> {
        let from = reach.lens.square_at(at);
        match self.desk.implement {
            _ if handle.is_some_and(|it| it.contains(at)) => {
                Some(Grip::Frame(reach.lens.to_board(at) - self.table.frame(&self.output).min))
            }
            Implement::Gauge(gauge) => {
                self.desk.measure = Some(Measure { gauge, from, to: from, metric: dm.metric() });
                Some(Grip::Gauge)
            }
            _ => reach.stage.token_at(reach.lens, at).map(|token| Grip::Token(token.id, from)),
        }
    }

    fn click(&mut self, reach: &mut Reach, dm: DmClient, cursor: Pos2, implement: &Implement) {
        let (square, token) = (reach.lens.square_at(cursor), reach.stage.token_at(reach.lens, cursor));
        let creature = token.map(|token| token.id);
        // A monster that is not on the board is nobody's target, so either button is for editing it.
        let is_offstage = token.is_some_and(|it| it.is_offstage && !it.dead);
        match implement {
            Implement::Ping if reach.response.clicked() => {
                reach.stage.ping(square);
                self.table_stage.iter_mut().filter(|it| !it.frozen).for_each(|mut stage| stage.ping(square));
            }
            Implement::Gauge(_) if reach.response.clicked() => self.desk.measure = None,
            _ if reach.response.secondary_clicked() || (reach.response.clicked() && is_offstage) => {
                let mut things =
                    reach.stage.view.fixtures.iter().filter(|it| !matches!(it.2, Fixture::Chest { .. }));
                let thing =
                    things.find(|it| marks::covers(reach.lens, it.1, cursor)).map(|it| Subject::Thing(it.0));
                let room = dm.tile_at(square).map(Subject::Room);
                creature
                    .map(Subject::Creature)
                    .or(thing)
                    .or(room)
                    .into_iter()
                    .for_each(|it| self.desk.inspect(it));
            }
            _ => {}
        }
    }

    fn paint_marks(&self, Reach { painter, lens, stage, .. }: &Reach) {
        self.desk.measure.into_iter().for_each(|it| measure::paint(painter, stage, lens, it));
        if let (Tab::Edit, Some(Subject::Creature(id))) = (self.desk.tab, self.desk.subject) {
            marks::around(stage, lens, id)
                .into_iter()
                .for_each(|it| marks::brackets(painter, it.expand(5.0), theme::SECRET));
        }
    }

    /// Outlines what the table covers, and gives the handle by which that is dragged.
    fn paint_frame(&self, Reach { painter, lens, .. }: &Reach) -> Option<Rect> {
        let frame = self.table.open.then(|| self.table.frame(&self.output))?;
        let frame = Rect::from_min_max(lens.to_screen(frame.min), lens.to_screen(frame.max));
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
        let within =
            Rect::from_min_max(lens.clear.min + Vec2::splat(6.0), lens.clear.max - size - vec2(44.0, 6.0));
        let handle = Align2::LEFT_TOP.anchor_size(within.clamp(frame.min - Vec2::Y * size.y), size);
        painter.rect_filled(handle, 4, if is_usual { theme::GOOD } else { theme::BAD });
        painter.galley(handle.center() - words.size() / 2.0, words, theme::INK);
        landmarks::note(painter.ctx(), "Table's frame", handle.center());
        Some(handle)
    }
}

/// A token where it would be put, in red brackets if it cannot go there.
fn ghost(reach: &Reach, dm: DmClient, edict: &DmCommand, (at, span): (Square, i32), side: Side, face: &Face) {
    let rect = Rect::from_min_size(reach.lens.square(at).min, Vec2::splat(reach.lens.scale * span as f32));
    let is_allowed = dm.check(edict).is_ok();
    let mut painter = reach.painter.clone();
    marks::brackets(&painter, rect, if is_allowed { theme::GOOD } else { theme::BAD });
    painter.set_opacity(if is_allowed { 0.8 } else { 0.3 });
    disc::disc(&painter, rect.center(), rect.width() * 0.44, side, face);
}
