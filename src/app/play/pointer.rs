//! The pointer on the board: showing what a click would do, and doing it.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::{Commands, DetectChanges, Entity, Local, Res, ResMut, Result, Single, With};
use bevy_egui::egui::{LayerId, Painter, Pos2, Rect, Sense, Ui, UiBuilder, pos2, vec2};
use bevy_egui::{EguiContexts, egui};

use super::keyboard_cursor::Cursor;
use crate::app::board::{self, Animator, BoardCamera, Lighting, MainBoard, Scene, Sketch, marks};
use crate::app::panels::edges::{BOTTOM, LEFT, TOP, right_edge};
use crate::app::panels::hover_card;
use crate::app::state::{BoardPointer, Dialog, Hosting, Notice, Session, Settings, SharedAim};
use crate::app::ui::memo::Memo;
use crate::app::ui::{art, landmarks, theme, widgets};
use crate::client::{ClickPlan, FoeView, Pointing, Selection, Suggestion, Tool, Vantage};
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
    vantages: Memo<(Revision, Option<Id>), BTreeMap<Square, Vantage>>,
    foe: Memo<(Revision, Id), Option<FoeView>>,
}

/// Draws the main board with a preview of the next click, and carries that click out.
pub fn board(
    (mut commands, mut contexts): (Commands, EguiContexts),
    board: Single<(Entity, &Animator, &mut BoardCamera, &Lighting), With<MainBoard>>,
    (mut session, settings, mut aim): (ResMut<Session>, Res<Settings>, ResMut<SharedAim>),
    (mut dialog, mut notice, hosting): (ResMut<Dialog>, ResMut<Notice>, Res<Hosting>),
    (mut memos, mut keyboard, mut pointer): (Local<Memos>, Local<Cursor>, ResMut<BoardPointer>),
) -> Result {
    let (ctx, (entity, animator, mut camera, lighting)) = (contexts.ctx_mut()?, board.into_inner());
    pointer.response = None;
    if camera.is_added() {
        *memos = Memos::default();
    }
    if session.client().is_in_camp() {
        art::backdrop(ctx, egui::Color32::from_gray(70));
        return Ok(());
    }
    let window = ctx.content_rect();
    let window =
        Rect::from_min_max(Pos2::ZERO, window.max - vec2(right_edge(&settings, session.client()), BOTTOM));
    camera.fit(window, Rect::from_min_max(pos2(LEFT, TOP), window.max));
    let ui = Ui::new(
        ctx.clone(),
        "board".into(),
        UiBuilder::new().layer_id(LayerId::background()).max_rect(window),
    );
    let response = ui.interact(window, ui.id().with("felt"), Sense::CLICK | Sense::DRAG);
    let painter = ui.painter();

    let (client, selection, revision) = (session.client(), &session.selection, session.host.revision());
    let (is_busy, is_still) = (session.is_dm() && pointer.dm_has_tool, animator.is_still(client));
    let Memos { range, click: cached_click, vantages, foe } = &mut *memos;
    let is_open = session.host.awaits_command() && is_still;
    let who = session.chosen().filter(|_| is_open);
    let asked = match client.question().map(|it| it.answers) {
        Some(AnswerKind::Square(choice)) if is_still => Some(choice),
        _ => None,
    };
    let has_keys = (is_open || asked.is_some()) && !is_busy && widgets::has_keys(&ui);
    (!has_keys).then(|| keyboard.hide());
    if !is_still && !client.has_question() && widgets::has_keys(&ui) {
        keyboard.hear_early_press(ctx);
    }
    let keyboard = has_keys
        .then(|| keyboard.update(ctx, animator, &mut camera, &session, asked.as_ref().map(|it| it.suggested)))
        .flatten();
    let cursor = keyboard.map(|it| it.0).or(response.hover_pos().filter(|_| !response.dragged() && !is_busy));
    let is_clicked = response.clicked() || keyboard.is_some_and(|it| it.1);
    let at = cursor.and_then(|cursor| animator.pointing(&camera, cursor, client.aims_at_walls(selection)));
    let picks = at.and_then(|at| client.click_chooses(selection, at));
    let is_offstage = at.and_then(|at| animator.view.token(at.creature?)).is_some_and(|it| it.is_offstage);
    let click_plan = at
        .filter(|_| who.is_some() && picks.is_none() && !is_offstage)
        .map(|at| cached_click.get((revision, selection.clone(), at), || client.click(selection, at)));
    let preview_marks = click_plan.and_then(|it| it.as_ref().ok()).map_or(&[][..], |it| &it.preview.marks);
    aim.0 =
        who.filter(|_| matches!(selection.tool, Tool::Power { .. })).map(|it| (it, preview_marks.to_vec()));
    let is_moving = who.is_some() && selection.tool == Tool::Hand && !is_busy;
    let vantages = is_moving.then(|| vantages.get((revision, who), || client.vantages(selection)));
    let foe =
        at.and_then(|at| at.creature).and_then(|id| foe.get((revision, id), || client.foe(id)).as_ref());
    let hint = session.hint().filter(|_| is_open);
    let proposed = hosting.server.iter().flat_map(|it| it.room.proposed_marks());
    let all_marks = Vec::from_iter(
        hint.iter().flat_map(|it| &it.plan.preview.marks).chain(proposed).chain(preview_marks).cloned(),
    );
    let tokens = || animator.view.tokens.iter().filter(|it| !it.dead).map(|it| &it.space);
    let scene = Scene::of_game(painter, animator, &camera, lighting, |floor| {
        if is_moving {
            let squares = range.get((revision, selection.clone()), || client.movement_range(selection));
            floor.add(marks::region(&camera, squares, theme::SKY, 0.0));
        }
        foe.iter()
            .filter(|_| is_still && selection.tool == Tool::Hand)
            .for_each(|it| floor.add(marks::region(&camera, &it.reach, theme::BAD, 0.12)));
        asked.iter().for_each(|it| mark_choice(floor, it));
        all_marks.iter().for_each(|mark| floor.add(marks::on_the_floor(&animator.view, &camera, mark)));
    });
    commands.entity(entity).try_insert(scene);
    vantages.into_iter().flatten().for_each(|(&square, it)| mark_vantage(painter, camera.square(square), it));
    mark(painter, animator, &camera, &session, &all_marks, at);
    if let Some(hint) = hint {
        let others = Vec::from_iter(tokens().map(|&it| camera.spot(it)));
        hover_card::hint(ctx, hint, hint_subject(animator, &camera, hint), &others, camera.beside_card());
    }
    if let Some((cursor, _)) = keyboard {
        marks::brackets(painter, camera.square(camera.square_at(cursor)), theme::CREAM);
    }
    if let Some(at) = at.filter(|_| is_still) {
        let path = preview_marks
            .iter()
            .flat_map(|it| if let BoardMark::Path(path, _) = it { &path[..] } else { &[] });
        let others = tokens().chain(path).map(|&it| camera.spot(it)).collect();
        let subject = subject(animator, &camera, at, preview_marks);
        let (known, vantage) =
            (foe.map_or(&[][..], |it| &it.known), vantages.and_then(|it| it.get(&at.square)));
        hover_card::show(
            ctx,
            animator,
            camera.clear,
            hover_card::Hovered { at, subject, others, click_plan, known, vantage },
        );
    }
    board::paint_notices(painter, animator, &camera, camera.beside_card());
    note_landmarks(ctx, animator, &camera, is_open || asked.is_some() || session.host.prepared().is_some());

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

/// Returns the part of the screen that a click is about: the square or the creature, and any area or landing place.
fn subject(animator: &Animator, camera: &BoardCamera, at: Pointing, preview_marks: &[BoardMark]) -> Rect {
    let squares = preview_marks.iter().flat_map(|mark| match mark {
        BoardMark::Area(squares) => &squares[..],
        BoardMark::Landing { to, .. } => std::slice::from_ref(&to.at),
        _ => &[],
    });
    let own =
        at.creature.and_then(|it| marks::around(animator, camera, it)).unwrap_or(camera.square(at.square));
    squares.map(|&it| camera.square(it)).fold(own, Rect::union)
}

/// Returns the part of the screen that a hint is about: its hero, its path, and whatever it is aimed at.
fn hint_subject(animator: &Animator, camera: &BoardCamera, hint: &Suggestion) -> Rect {
    let marked = hint.plan.preview.marks.iter().flat_map(|mark| match mark {
        BoardMark::Path(spaces, _) => spaces.iter().map(|it| camera.square(it.at)).collect(),
        BoardMark::Area(squares) => squares.iter().map(|&it| camera.square(it)).collect(),
        BoardMark::Caught(who) => Vec::from_iter(marks::around(animator, camera, *who)),
        _ => Vec::new(),
    });
    marked.chain(marks::around(animator, camera, hint.who)).fold(Rect::NOTHING, Rect::union)
}

fn mark_choice(floor: &mut Sketch, SquareChoice { squares, suggested, provoking, .. }: &SquareChoice) {
    let (risky, safe) = squares.iter().partition(|it| provoking.contains(it));
    for (squares, colour, tint) in
        [(safe, theme::SKY, 0.16), (risky, theme::BAD, 0.2), ([*suggested].into(), theme::BRASS, 0.45)]
    {
        floor.add(marks::region(&floor.camera, &squares, colour, tint));
    }
}

fn mark_vantage(painter: &Painter, square: Rect, vantage: &Vantage) {
    let font = |share: f32| theme::text((square.width() * share / 2.0).round().max(4.0) * 2.0);
    if vantage.flanks.is_some() {
        widgets::outlined(painter, square.center(), "⚔", font(0.56), theme::GOOD);
        landmarks::note(painter.ctx(), "A flanking square", square.center());
    }
    if vantage.cover.is_some() {
        widgets::outlined(
            painter,
            square.lerp_inside([0.8, 0.8]),
            egui_phosphor::fill::SHIELD_CHECKERED,
            font(0.28),
            theme::SKY,
        );
    }
}

fn mark(
    painter: &Painter,
    animator: &Animator,
    camera: &BoardCamera,
    session: &Session,
    preview_marks: &[BoardMark],
    at: Option<Pointing>,
) {
    let chosen = session.chosen().filter(|&who| {
        session.host.awaits_command() && animator.current != Some(who) && !animator.lags_behind_a_victory()
    });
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
    preview_marks.iter().for_each(|mark| marks::paint(painter, animator, camera, mark));
}

fn note_landmarks(ctx: &egui::Context, animator: &Animator, camera: &BoardCamera, is_open: bool) {
    [("board top left", camera.clear.min), ("board bottom right", camera.clear.max)]
        .into_iter()
        .for_each(|(name, at)| landmarks::note(ctx, name, at));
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
