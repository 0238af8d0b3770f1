//! The pointer on the board: showing what a click would do, and doing it.

use std::collections::BTreeSet;

use bevy::prelude::{DetectChanges, Local, Res, ResMut, Result, Single, With};
use bevy_egui::egui::{LayerId, Painter, Pos2, Rect, Sense, Ui, UiBuilder, pos2, vec2};
use bevy_egui::{EguiContexts, egui};

use super::cursor::Cursor;
use super::{BOTTOM, Dialog, LEFT, Notice, STRIP, TOP, card, right_edge, steer};
use crate::ai::March;
use crate::ai::orders::{self, ClickPlan, Pointing, Tool};
use crate::app::board::{self, Lens, Lighting, MainBoard, Stage, marks};
use crate::app::desk::hand::{Hand, Reach};
use crate::app::session::{Revision, Session, Stir};
use crate::app::settings::Settings;
use crate::app::{landmarks, theme, widgets};
use crate::content::{DoorKind, Tag};
use crate::engine::commands::{Answer, Command, Refusal, Target};
use crate::engine::magic::powers::price;
use crate::engine::movement::Walker;
use crate::engine::plans::BoardMark;
use crate::engine::questions::AnswerKind;
use crate::engine::state::{Creature, DoorState, Id, TrapState, WorldExt};
use crate::engine::view::Fixture;
use crate::grid::{Feet, Fill, Square};

/// More movement than this is not worth outlining.
const FURTHEST_OUTLINED: Feet = Feet(120);

/// A value that is worked out again only when its key changes.
pub struct Memo<K, V>(Option<(K, V)>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Memo(None)
    }
}

impl<K: PartialEq, V> Memo<K, V> {
    pub fn get(&mut self, key: K, work_out: impl FnOnce() -> V) -> &V {
        let kept = self.0.take().filter(|(old, _)| *old == key);
        &self.0.insert(kept.unwrap_or_else(|| (key, work_out()))).1
    }
}

/// The game, who is chosen, and whether the party follows.
type Situation = (Revision, Id, bool);

/// What is in hand, what is declared, and where it points.
type Gesture = (Tool, Vec<Tag>, Pointing);

#[derive(Default)]
pub struct Memos {
    reach: Memo<Situation, BTreeSet<Square>>,
    order: Memo<(Situation, Gesture), Result<ClickPlan, Refusal>>,
}

pub fn board(
    mut contexts: EguiContexts,
    board: Single<(&mut Stage, &mut Lens, &Lighting), With<MainBoard>>,
    (mut session, settings): (ResMut<Session>, Res<Settings>),
    (mut dialog, mut notice): (ResMut<Dialog>, ResMut<Notice>),
    (mut memos, mut keyed, mut hand): (Local<Memos>, Local<Cursor>, Hand),
) -> Result {
    let (ctx, (mut stage, mut lens, lighting)) = (contexts.ctx_mut()?, board.into_inner());
    let (stage, is_dm) = (&mut *stage, session.is_dm());
    if lens.is_added() {
        *memos = Memos::default();
    }
    if session.is_in_camp() {
        crate::app::screens::backdrop(ctx, egui::Color32::from_gray(70));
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

    let is_busy = is_dm && hand.is_full();
    let Memos { reach, order } = &mut *memos;
    let is_open = session.awaits_order() && stage.stir(session.game()) == Stir::Still;
    let who = session.chosen().filter(|_| is_open);
    let asked = match session.game().question().map(|it| &it.answers) {
        Some(AnswerKind::Square(squares, suggested)) if stage.stir(session.game()) == Stir::Still => {
            Some((squares.iter().copied().collect::<BTreeSet<Square>>(), *suggested))
        }
        _ => None,
    };
    let has_keys = (is_open || asked.is_some()) && !is_busy && widgets::has_keys(&ui);
    (!has_keys).then(|| keyed.hide());
    let keyed = has_keys
        .then(|| keyed.work(ctx, stage, &mut lens, &session, asked.as_ref().map(|it| it.1)))
        .flatten();
    let cursor = keyed.map(|it| it.0).or(response.hover_pos().filter(|_| !response.dragged() && !is_busy));
    let is_clicked = response.clicked() || keyed.is_some_and(|it| it.1);
    let at = cursor.and_then(|cursor| pointing(stage, &lens, cursor));
    let picks = at.and_then(|at| session.game().world().find(at.creature?)).filter(|&it| {
        session.tool == Tool::Hand
            && at.is_some_and(|at| at.thing.is_none())
            && session.is_ours(it)
            && session.chosen().is_none_or(|who| who.side() == it.side())
    });
    let is_offstage =
        at.and_then(|at| session.game().world().find(at.creature?)).is_some_and(|it| !it.is_present());
    let order = who.zip(at).filter(|_| picks.is_none() && !is_offstage).map(|(who, at)| {
        let key = (
            (session.revision, who.id, session.together),
            (session.tool.clone(), session.declared.clone(), at),
        );
        order.get(key, || orders::order(who, &session.tool, &session.declared, at, session.together))
    });

    let foreseen = order.and_then(|it| it.as_ref().ok()).map_or(&[][..], |it| &it.preview.marks);
    board::paint(painter, stage, &lens, lighting, || {
        if let Some(who) = who.filter(|_| session.tool == Tool::Hand && !is_busy) {
            let key = (session.revision, who.id, session.together);
            marks::region(
                painter,
                &lens,
                reach.get(key, || within_reach(who, session.together)),
                theme::SKY,
                0.06,
            );
        }
        if let Some((squares, suggested)) = &asked {
            marks::region(painter, &lens, squares, theme::SKY, 0.16);
            marks::region(painter, &lens, &[*suggested].into(), theme::BRASS, 0.45);
        }
        foreseen
            .iter()
            .filter(|mark| is_on_the_floor(mark))
            .for_each(|mark| marks::paint(painter, stage, &lens, mark));
    });
    mark(painter, stage, &lens, &session, foreseen, at);
    if let Some((cursor, _)) = keyed {
        marks::brackets(painter, lens.square(lens.square_at(cursor)), theme::CREAM);
    }
    if let Some((cursor, at)) = cursor.zip(at) {
        card::show(ctx, (cursor, who.map(|who| lens.spot(who.space))), &lens, &stage.view, at, order);
    }
    board::paint_notices(painter, stage, lens.clear);
    note_landmarks(ctx, stage, &lens, is_open || asked.is_some());

    let (picks, had_tool) = (picks.map(|it| it.id), session.tool != Tool::Hand);
    match order.cloned() {
        _ if response.secondary_clicked() && had_tool => session.tool = Tool::Hand,
        _ if response.secondary_clicked() && !is_dm => {
            *dialog = at.and_then(|at| at.creature).map_or(Dialog::None, Dialog::sheet)
        }
        _ if !is_clicked => {}
        _ if asked.is_some() => {
            let answer = cursor.map(|it| Command::Answer(Answer::Square(lens.square_at(it))));
            if let Some(Err(refusal)) = answer.map(|it| session.decree(it)) {
                notice.refuse(refusal, None, &session);
            }
        }
        Some(Ok(order)) => click(&mut session, order, at.and_then(|at| at.creature)),
        Some(Err(refusal)) => notice.refuse(
            refusal,
            who.zip(at).and_then(|(who, at)| orders::bare(who, &session.tool, &session.declared, at)),
            &session,
        ),
        None if picks.is_some() => session.choose(picks),
        None => {}
    }
    if is_dm && !(had_tool && response.secondary_clicked()) {
        hand.work(Reach { response: &response, painter, lens: &lens, stage }, &mut session, &mut notice);
    }
    lens.fit(window, Rect::from_min_max(pos2(LEFT, TOP), window.max - vec2(0.0, STRIP)));
    if *dialog == Dialog::None {
        steer::steer(&response, &mut lens, stage, session.chosen().map(|who| who.id), hand.is_gripping());
    }
    Ok(())
}

/// Gives an order, unless its power has room for more targets.
pub fn click(session: &mut Session, order: ClickPlan, target: Option<Id>) {
    let wanted = match (&session.tool, session.chosen()) {
        (Tool::Power { id, slot, .. }, Some(who)) => price::price(who, id, *slot).map_or(0, |it| it.count()),
        _ => 0,
    };
    let is_on_creatures =
        matches!(order.commands.last(), Some(Command::Use { target: Target::Creatures(_), .. }));
    match &mut session.tool {
        Tool::Power { picked, .. } if is_on_creatures && picked.len() + 1 < wanted.into() => {
            picked.extend(target)
        }
        _ => session.give(order),
    }
}

/// Whether a click on a fixture deals with it, and does not just move there.
pub fn is_in_the_way(fixture: &Fixture) -> bool {
    match *fixture {
        Fixture::Door(kind, leaf) => leaf == DoorState::Shut && kind != DoorKind::Secret,
        Fixture::Chest { open, .. } => !open,
        Fixture::Trap(_, state) => state == TrapState::Found,
    }
}

/// What is under the cursor, if that is on the table.
pub fn pointing(stage: &Stage, lens: &Lens, cursor: Pos2) -> Option<Pointing> {
    let (view, square) = (&stage.view, lens.square_at(cursor));
    let creature = stage.token_at(lens, cursor).filter(|token| !token.dead).map(|token| token.id);
    let thing = view
        .fixtures
        .iter()
        .find(|(_, at, it)| marks::covers(lens, *at, cursor) && is_in_the_way(it))
        .map(|it| it.0);
    let is_conjured = || view.zones_seen.iter().any(|it| it.squares.contains(&square));
    let is_floor =
        view.square_view(square).is_some() && (view.map.cell(square).fill != Fill::Wall || is_conjured());
    (is_floor || creature.is_some() || thing.is_some()).then_some(Pointing { square, creature, thing })
}

/// The squares that a creature can get to this turn, or pass through on the way.
fn within_reach(who: Creature, together: bool) -> BTreeSet<Square> {
    let left = |walker: &Walker| {
        if together && who.game_state.fight().is_none() { March::pace(who) } else { walker.left }
    };
    let walker = Walker::new(who, None).ok().filter(|walker| walker.left <= FURTHEST_OUTLINED);
    let stops =
        walker.map(|walker| walker.stops(left(&walker))).filter(|stops| stops.len() > 1).unwrap_or_default();
    let mut squares: BTreeSet<_> = stops.iter().flat_map(|stop| stop.space.footprint().squares()).collect();
    let is_amid =
        |ally: &Creature| ally.space.at.neighbours().iter().filter(|it| squares.contains(it)).count() > 1;
    let allies: Vec<_> = who.allies().filter(is_amid).map(|ally| ally.space.at).collect();
    squares.extend(allies.into_iter().chain(stops.into_iter().flat_map(|stop| stop.path)));
    squares
}

fn is_on_the_floor(mark: &BoardMark) -> bool {
    matches!(mark, BoardMark::Path(..) | BoardMark::Area(_))
}

fn mark(
    painter: &Painter,
    stage: &Stage,
    lens: &Lens,
    session: &Session,
    foreseen: &[BoardMark],
    at: Option<Pointing>,
) {
    let chosen = session.chosen().filter(|who| session.awaits_order() && stage.current != Some(who.id));
    let picked = if let Tool::Power { picked, .. } = &session.tool { &picked[..] } else { &[] };
    for who in chosen.map(|who| who.id).iter().chain(picked) {
        marks::around(stage, lens, *who)
            .into_iter()
            .for_each(|rect| marks::brackets(painter, rect.expand(2.0), theme::BRASS));
    }
    for (who, rect) in picked.iter().filter_map(|who| Some((who, marks::around(stage, lens, *who)?))) {
        let times = format!("×{}", picked.iter().filter(|&it| it == who).count());
        widgets::outlined(painter, rect.right_bottom(), &times, theme::bold(16.0), theme::BRASS);
    }
    at.into_iter().for_each(|at| {
        marks::brackets(painter, lens.square(at.square).shrink(2.0), theme::CREAM.gamma_multiply(0.6))
    });
    foreseen
        .iter()
        .filter(|mark| !is_on_the_floor(mark))
        .for_each(|mark| marks::paint(painter, stage, lens, mark));
}

fn note_landmarks(ctx: &egui::Context, stage: &Stage, lens: &Lens, is_open: bool) {
    if is_open && lens.is_still() {
        [0, 1].into_iter().for_each(|it| {
            landmarks::note(ctx, format_args!("square {it} {it}"), lens.square(Square::new(it, it)).center())
        });
        for token in stage.view.tokens.iter().filter(|token| !token.dead) {
            landmarks::note(ctx, format_args!("{:?}: {}", token.side, token.name), lens.spot(token.space));
        }
    }
}
