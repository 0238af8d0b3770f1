//! The pointer on the board: showing what a click would do, and doing it.

use std::collections::BTreeSet;

use bevy::prelude::{DetectChanges, Local, Res, ResMut, Result, Single, With};
use bevy_egui::egui::{LayerId, Painter, Pos2, Rect, Sense, Ui, UiBuilder, pos2, vec2};
use bevy_egui::{EguiContexts, egui};

use super::keyboard_cursor::Cursor;
use crate::app::board::pointing::pointing;
use crate::app::board::{self, Animator, BoardCamera, Lighting, MainBoard, marks};
use crate::app::panels::edges::{BOTTOM, LEFT, STRIP, TOP, right_edge};
use crate::app::panels::hover_card;
use crate::app::state::{BoardPointer, Dialog, Notice, Session, Settings};
use crate::app::ui::memo::Memo;
use crate::app::ui::{art, landmarks, theme, widgets};
use crate::client::{ClickPlan, Pointing, Selection, Tool};
use crate::engine::commands::{Answer, Command, Refusal};
use crate::engine::plans::BoardMark;
use crate::engine::questions::{AnswerKind, SquareChoice};
use crate::engine::state::Id;
use crate::grid::Square;
use crate::host::Revision;

/// The movement range and the click plan for the pointer, cached until the game or the selection changes.
#[derive(Default)]
pub struct Memos {
    range: Memo<(Revision, Selection), BTreeSet<Square>>,
    click: Memo<(Revision, Selection, Pointing), Result<ClickPlan, Refusal>>,
}

/// Draws the main board with a preview of the next click, and carries that click out.
pub fn board(
    mut contexts: EguiContexts,
    board: Single<(&Animator, &mut BoardCamera, &Lighting), With<MainBoard>>,
    (mut session, settings): (ResMut<Session>, Res<Settings>),
    (mut dialog, mut notice): (ResMut<Dialog>, ResMut<Notice>),
    (mut memos, mut keyboard, mut pointer): (Local<Memos>, Local<Cursor>, ResMut<BoardPointer>),
) -> Result {
    let (ctx, (animator, mut camera, lighting)) = (contexts.ctx_mut()?, board.into_inner());
    pointer.response = None;
    if camera.is_added() {
        *memos = Memos::default();
    }
    if session.client().is_in_camp() {
        art::backdrop(ctx, egui::Color32::from_gray(70));
        return Ok(());
    }
    let window = ctx.content_rect();
    let window = Rect::from_min_max(Pos2::ZERO, window.max - vec2(right_edge(&settings), BOTTOM + 2.0));
    let ui = Ui::new(
        ctx.clone(),
        "board".into(),
        UiBuilder::new().layer_id(LayerId::background()).max_rect(window),
    );
    let response = ui.interact(window, ui.id().with("felt"), Sense::CLICK | Sense::DRAG);
    let painter = ui.painter();

    let (client, selection, revision) = (session.client(), &session.selection, session.host.revision());
    let (is_busy, is_still) = (session.is_dm() && pointer.dm_has_tool, animator.is_still(client));
    let Memos { range, click: cached_click } = &mut *memos;
    let is_open = session.host.awaits_command() && is_still;
    let who = session.chosen().filter(|_| is_open);
    let asked = match client.question().map(|it| it.answers) {
        Some(AnswerKind::Square(choice)) if is_still => Some(choice),
        _ => None,
    };
    let has_keys = (is_open || asked.is_some()) && !is_busy && widgets::has_keys(&ui);
    (!has_keys).then(|| keyboard.hide());
    let keyboard = has_keys
        .then(|| keyboard.update(ctx, animator, &mut camera, &session, asked.as_ref().map(|it| it.suggested)))
        .flatten();
    let cursor = keyboard.map(|it| it.0).or(response.hover_pos().filter(|_| !response.dragged() && !is_busy));
    let is_clicked = response.clicked() || keyboard.is_some_and(|it| it.1);
    let at = cursor.and_then(|cursor| pointing(animator, &camera, cursor, client.aims_at_walls(selection)));
    let picks = at.and_then(|at| client.click_chooses(selection, at));
    let is_offstage = at.and_then(|at| animator.view.token(at.creature?)).is_some_and(|it| it.is_offstage);
    let click_plan = at
        .filter(|_| who.is_some() && picks.is_none() && !is_offstage)
        .map(|at| cached_click.get((revision, selection.clone(), at), || client.click(selection, at)));
    let preview_marks = click_plan.and_then(|it| it.as_ref().ok()).map_or(&[][..], |it| &it.preview.marks);
    board::paint(painter, animator, &camera, lighting, || {
        if who.is_some() && selection.tool == Tool::Hand && !is_busy {
            let squares = range.get((revision, selection.clone()), || client.movement_range(selection));
            marks::region(painter, &camera, squares, theme::SKY, 0.06);
        }
        if let Some(SquareChoice { squares, suggested, provoking, .. }) = &asked {
            let (risky, safe) = squares.iter().partition(|it| provoking.contains(it));
            marks::region(painter, &camera, &safe, theme::SKY, 0.16);
            marks::region(painter, &camera, &risky, theme::BAD, 0.2);
            marks::region(painter, &camera, &[*suggested].into(), theme::BRASS, 0.45);
        }
        preview_marks
            .iter()
            .filter(|mark| is_on_the_floor(mark))
            .for_each(|mark| marks::paint(painter, animator, &camera, mark));
    });
    mark(painter, animator, &camera, &session, preview_marks, at);
    if let Some((cursor, _)) = keyboard {
        marks::brackets(painter, camera.square(camera.square_at(cursor)), theme::CREAM);
    }
    if let Some((cursor, at)) = cursor.zip(at) {
        let actor = who.and_then(|id| animator.view.token(id)).map(|token| camera.spot(token.space));
        hover_card::show(ctx, (cursor, actor), &camera, &animator.view, at, click_plan);
    }
    board::paint_notices(painter, animator, camera.clear);
    note_landmarks(ctx, animator, &camera, is_open || asked.is_some());

    pointer.has_cancelled = response.secondary_clicked() && selection.tool != Tool::Hand;
    match click_plan.cloned() {
        _ if pointer.has_cancelled => session.selection.tool = Tool::Hand,
        _ if response.secondary_clicked() && !session.is_dm() => {
            *dialog = at.and_then(|at| at.creature).map_or(Dialog::None, Dialog::sheet)
        }
        _ if !is_clicked => {}
        _ if asked.is_some() => {
            let answer = cursor.map(|it| Command::Answer(Answer::Square(camera.square_at(it))));
            if let Some(Err(refusal)) = answer.map(|it| session.submit_now(it)) {
                notice.refuse(refusal, None, &session);
            }
        }
        Some(Ok(click_plan)) => click(&mut session, click_plan, at.and_then(|at| at.creature)),
        Some(Err(refusal)) => {
            notice.refuse(refusal, at.and_then(|at| client.refused_click(selection, at)), &session)
        }
        None if picks.is_some() => session.selection.choose(picks),
        None => {}
    }
    camera.fit(window, Rect::from_min_max(pos2(LEFT, TOP), window.max - vec2(0.0, STRIP)));
    pointer.response = Some(response);
    Ok(())
}

/// Queues a click's plan, or only adds the target if the power being aimed can take more targets.
pub fn click(session: &mut Session, plan: ClickPlan, target: Option<Id>) {
    let wants_more = session.client().wants_more_targets(&session.selection, &plan);
    match &mut session.selection.tool {
        Tool::Power { picked, .. } if wants_more => picked.extend(target),
        _ => session.queue_plan(plan),
    }
}

fn is_on_the_floor(mark: &BoardMark) -> bool {
    matches!(mark, BoardMark::Path(..) | BoardMark::Area(_))
}

fn mark(
    painter: &Painter,
    animator: &Animator,
    camera: &BoardCamera,
    session: &Session,
    preview_marks: &[BoardMark],
    at: Option<Pointing>,
) {
    let chosen =
        session.chosen().filter(|&who| session.host.awaits_command() && animator.current != Some(who));
    let picked = if let Tool::Power { picked, .. } = &session.selection.tool { &picked[..] } else { &[] };
    for who in chosen.iter().chain(picked) {
        marks::around(animator, camera, *who)
            .into_iter()
            .for_each(|rect| marks::brackets(painter, rect.expand(2.0), theme::BRASS));
    }
    for (who, rect) in picked.iter().filter_map(|who| Some((who, marks::around(animator, camera, *who)?))) {
        let times = format!("×{}", picked.iter().filter(|&it| it == who).count());
        widgets::outlined(painter, rect.right_bottom(), &times, theme::bold(16.0), theme::BRASS);
    }
    at.into_iter().for_each(|at| {
        marks::brackets(painter, camera.square(at.square).shrink(2.0), theme::CREAM.gamma_multiply(0.6))
    });
    preview_marks
        .iter()
        .filter(|mark| !is_on_the_floor(mark))
        .for_each(|mark| marks::paint(painter, animator, camera, mark));
}

fn note_landmarks(ctx: &egui::Context, animator: &Animator, camera: &BoardCamera, is_open: bool) {
    if is_open && camera.is_still() {
        [0, 1].into_iter().for_each(|it| {
            landmarks::note(
                ctx,
                format_args!("square {it} {it}"),
                camera.square(Square::new(it, it)).center(),
            )
        });
        for token in animator.view.tokens.iter().filter(|token| !token.dead) {
            landmarks::note(ctx, format_args!("{:?}: {}", token.side, token.name), camera.spot(token.space));
        }
    }
}
