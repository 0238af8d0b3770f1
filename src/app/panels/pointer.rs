//! The mouse on the board: panning, zooming, showing what a click would do, and doing it.

use std::collections::BTreeSet;

use bevy::prelude::{DetectChanges, Local, Res, ResMut, Result, Single, With};
use bevy_egui::EguiContexts;
use bevy_egui::egui::{
    self, Key, LayerId, Painter, Pos2, Rect, Response, Sense, Ui, UiBuilder, Vec2, pos2, vec2,
};

use super::{BOTTOM, Dialog, LEFT, Notice, RIGHT, TOP};
use crate::ai::March;
use crate::ai::orders::{self, Order, Pointing, Tool};
use crate::app::board::{self, Lens, Lighting, MainBoard, Stage, marks, token};
use crate::app::session::{Revision, Session, Stir};
use crate::app::settings::Settings;
use crate::app::widgets::{aside, styled};
use crate::app::{keys, landmarks, theme};
use crate::content::DoorKind;
use crate::engine::fixtures::{Leaf, TrapState};
use crate::engine::preview::Mark;
use crate::engine::view::{Fixture, View};
use crate::engine::walk::Walker;
use crate::engine::{Creature, Id, Parts, Refusal, powers};
use crate::grid::{Feet, Fill, Place, Square, Terrain};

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
    fn get(&mut self, key: K, work_out: impl FnOnce() -> V) -> &V {
        let kept = self.0.take().filter(|(old, _)| *old == key);
        &self.0.insert(kept.unwrap_or_else(|| (key, work_out()))).1
    }
}

#[derive(Default)]
pub struct Memos {
    reach: Memo<(Revision, Id, bool), BTreeSet<Square>>,
    order: Memo<(Revision, Id, Tool, Pointing, bool), Result<Order, Refusal>>,
}

pub fn board(
    mut contexts: EguiContexts,
    board: Single<(&Stage, &mut Lens, &Lighting), With<MainBoard>>,
    (mut session, settings): (ResMut<Session>, Res<Settings>),
    (mut dialog, mut notice): (ResMut<Dialog>, ResMut<Notice>),
    mut memos: Local<Memos>,
) -> Result {
    let (ctx, (stage, mut lens, lighting)) = (contexts.ctx_mut()?, board.into_inner());
    if lens.is_added() {
        *memos = Memos::default();
    }
    let window = ctx.content_rect();
    let corner = vec2(if settings.hide_log { 0.0 } else { RIGHT }, BOTTOM);
    let ui = Ui::new(
        ctx.clone(),
        "board".into(),
        UiBuilder::new().layer_id(LayerId::background()).max_rect(window),
    );
    let response = ui.interact(window, ui.id().with("felt"), Sense::CLICK | Sense::DRAG);
    let painter = ui.painter();

    let Memos { reach, order } = &mut *memos;
    let is_open = session.awaits_order() && stage.stir(session.game()) == Stir::Still;
    let who = session.chosen().filter(|_| is_open);
    let cursor = response.hover_pos().filter(|_| !response.dragged());
    let at = cursor.and_then(|cursor| pointing(&stage.view, &lens, cursor));
    let picks = at.and_then(|at| session.game().world().find(at.creature?)).filter(|&it| {
        session.tool == Tool::Hand
            && session.is_ours(it)
            && session.chosen().is_none_or(|who| who.side() == it.side())
    });
    let order = who.zip(at).filter(|_| picks.is_none()).map(|(who, at)| {
        let key = (session.revision, who.id, session.tool.clone(), at, session.together);
        order.get(key, || orders::order(who, &session.tool, at, session.together))
    });

    let foreseen = order.and_then(|it| it.as_ref().ok()).map_or(&[][..], |it| &it.preview.marks);
    board::paint(painter, stage, &lens, lighting, || {
        if let Some(who) = who.filter(|_| session.tool == Tool::Hand) {
            let key = (session.revision, who.id, session.together);
            marks::region(
                painter,
                &lens,
                reach.get(key, || within_reach(who, session.together)),
                theme::SKY,
                0.06,
            );
        }
        foreseen
            .iter()
            .filter(|mark| is_on_the_floor(mark))
            .for_each(|mark| marks::paint(painter, stage, &lens, mark));
    });
    mark(painter, stage, &lens, &session, foreseen, at);
    if let Some((cursor, at)) = cursor.zip(at) {
        tell(ctx, cursor, lens.scale, &stage.view, at, order);
    }
    note_landmarks(ctx, stage, &lens, is_open);

    let picks = picks.map(|it| it.id);
    match order.cloned() {
        _ if response.secondary_clicked() && session.tool != Tool::Hand => session.tool = Tool::Hand,
        _ if response.secondary_clicked() => {
            *dialog = at.and_then(|at| at.creature).map_or(Dialog::None, Dialog::Sheet)
        }
        _ if !response.clicked() => {}
        Some(Ok(order)) => click(&mut session, order, at.and_then(|at| at.creature)),
        Some(Err(refusal)) => notice.post(refusal),
        None if picks.is_some() => session.choose(picks),
        None => {}
    }
    lens.fit(window, Rect::from_min_max(pos2(LEFT, TOP), window.max - corner));
    if *dialog == Dialog::None {
        steer(&response, &mut lens, stage, session.chosen().map(|who| who.id));
    }
    Ok(())
}

/// Gives an order, unless its power has room for more targets.
fn click(session: &mut Session, order: Order, target: Option<Id>) {
    let wanted = match (&session.tool, session.chosen()) {
        (Tool::Power { id, slot, .. }, Some(who)) => powers::price(who, id, *slot).map_or(0, |it| it.count()),
        _ => 0,
    };
    match &mut session.tool {
        Tool::Power { picked, .. } if picked.len() + 1 < wanted.into() => picked.extend(target),
        _ => session.give(order),
    }
}

fn steer(response: &Response, lens: &mut Lens, stage: &Stage, chosen: Option<Id>) {
    let (ctx, map) = (&response.ctx, &stage.view.map);
    let (arrows, keys, wheel) = ctx.input(|input| {
        let axis = |less, more| f32::from(input.key_down(more)) - f32::from(input.key_down(less));
        let arrows = vec2(axis(Key::ArrowRight, Key::ArrowLeft), axis(Key::ArrowDown, Key::ArrowUp));
        let presses = |key| input.num_presses(key) as f32;
        (
            arrows * 700.0 * input.stable_dt,
            presses(Key::Plus) + presses(Key::Equals) - presses(Key::Minus),
            input.smooth_scroll_delta.y,
        )
    });
    lens.pan(
        response.drag_delta() + arrows,
        Rect::from_min_size(Pos2::ZERO, vec2(map.width() as f32, map.height() as f32)),
    );
    lens.zoom(1.2f32.powf(keys), lens.clear.center());
    response.hover_pos().into_iter().for_each(|cursor| lens.zoom((wheel * 0.003).exp(), cursor));
    if keys::CENTRE.pressed(ctx) {
        lens.centre_on(chosen.and_then(|id| stage.pieces.get(&id)).map_or(stage.focus(), |piece| piece.at()));
    }
}

/// Whether a click on a fixture deals with it, and does not just move there.
fn is_in_the_way(fixture: &Fixture) -> bool {
    match *fixture {
        Fixture::Door(kind, leaf) => leaf == Leaf::Shut && kind != DoorKind::Secret,
        Fixture::Chest { open, .. } => !open,
        Fixture::Trap(_, state) => state == TrapState::Found,
    }
}

/// What is under the cursor, if that is on the table.
fn pointing(view: &View, lens: &Lens, cursor: Pos2) -> Option<Pointing> {
    let square = lens.square_at(cursor);
    let here = view.tokens.iter().filter(|token| !token.dead && token.space.footprint().contains(square));
    // A flyer is drawn above whoever is beneath it, so the top of the square is the flyer's.
    let is_top = cursor.y < lens.square(square).center().y;
    let creature =
        here.max_by_key(|token| if is_top { token.space.z } else { -token.space.z }).map(|it| it.id);
    let is_under = |place: Place| match place {
        Place::In(at) => at == square,
        Place::Between(a, b) => {
            Rect::from_points(&marks::edge(lens, a, b)).expand(0.2 * lens.scale).contains(cursor)
        }
    };
    let thing =
        view.fixtures.iter().find(|(_, place, it)| is_under(*place) && is_in_the_way(it)).map(|it| it.0);
    let is_floor = view.patch(square).is_some() && view.map.cell(square).fill != Fill::Wall;
    (is_floor || creature.is_some() || thing.is_some()).then_some(Pointing { square, creature, thing })
}

/// The squares that a creature can get to this turn, or pass through on the way.
fn within_reach(who: Creature, together: bool) -> BTreeSet<Square> {
    let left = |walker: &Walker| {
        if together && who.world.fight().is_none() { March::pace(who) } else { walker.left }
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

fn is_on_the_floor(mark: &Mark) -> bool {
    matches!(mark, Mark::Path(..) | Mark::Area(_))
}

fn mark(
    painter: &Painter,
    stage: &Stage,
    lens: &Lens,
    session: &Session,
    foreseen: &[Mark],
    at: Option<Pointing>,
) {
    let chosen = session.chosen().filter(|who| session.awaits_order() && stage.current != Some(who.id));
    let picked = if let Tool::Power { picked, .. } = &session.tool { &picked[..] } else { &[] };
    for who in chosen.map(|who| who.id).iter().chain(picked) {
        marks::around(stage, lens, *who)
            .into_iter()
            .for_each(|rect| marks::brackets(painter, rect.expand(2.0), theme::BRASS));
    }
    at.into_iter().for_each(|at| {
        marks::brackets(painter, lens.square(at.square).shrink(2.0), theme::CREAM.gamma_multiply(0.6))
    });
    foreseen
        .iter()
        .filter(|mark| !is_on_the_floor(mark))
        .for_each(|mark| marks::paint(painter, stage, lens, mark));
}

fn fixture_name(fixture: &Fixture) -> String {
    match fixture {
        Fixture::Door(_, Leaf::Open) => "Open door".into(),
        Fixture::Door(_, Leaf::Broken) => "Broken door".into(),
        Fixture::Door(DoorKind::Plain, _) => "Door".into(),
        Fixture::Door(kind, _) => format!("{kind:?} door"),
        Fixture::Chest { open: true, .. } => "Empty chest".into(),
        Fixture::Chest { locked: true, .. } => "Locked chest".into(),
        Fixture::Chest { .. } => "Chest".into(),
        Fixture::Trap(name, state) => format!("{name} ({} trap)", format!("{state:?}").to_lowercase()),
    }
}

/// What is special about a square.
fn ground_in_words(view: &View, square: Square) -> Vec<String> {
    let cell = view.map.cell(square);
    let fixtures =
        view.fixtures.iter().filter(|it| it.1.squares().contains(&square)).map(|it| fixture_name(&it.2));
    let pit = cell.is_pit().then(|| format!("A pit, {} deep", cell.ground - cell.floor));
    let rough = (cell.terrain != Terrain::Plain).then(|| format!("{:?}: difficult terrain", cell.terrain));
    let headroom = cell.ceiling - cell.ground;
    let tall = (Feet(20)..Feet(1000))
        .contains(&headroom)
        .then(|| format!("Floor at {}, roof {headroom} above", cell.ground));
    fixtures.chain(pit).chain(rough).chain(tall).collect()
}

/// The card beside the cursor: what is there, and what a click would do.
fn tell(
    ctx: &egui::Context,
    cursor: Pos2,
    scale: f32,
    view: &View,
    at: Pointing,
    order: Option<&Result<Order, Refusal>>,
) {
    let (token, ground) = (at.creature.and_then(|id| view.token(id)), ground_in_words(view, at.square));
    if token.is_none() && ground.is_empty() && order.is_none() {
        return;
    }
    let pivot = if cursor.y > ctx.content_rect().center().y {
        egui::Align2::LEFT_BOTTOM
    } else {
        egui::Align2::LEFT_TOP
    };
    let card =
        egui::Area::new("preview".into()).order(egui::Order::Tooltip).interactable(false).fade_in(false);
    card.pivot(pivot).fixed_pos(cursor + Vec2::X * (scale * 1.3 + 8.0)).show(ctx, |ui| {
        theme::panel().inner_margin(7).show(ui, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            ui.spacing_mut().item_spacing.y = 1.0;
            if let Some(token) = token {
                ui.label(styled(&*token.name, theme::bold(15.0), theme::livery(token.side).0));
                let conditions = token.conditions.iter().map(|it| it.name.clone());
                ui.label(aside(
                    [token::health_in_words(token)]
                        .into_iter()
                        .chain(conditions)
                        .collect::<Vec<_>>()
                        .join(", "),
                ));
            }
            match order {
                Some(Ok(order)) => super::bar::preview(ui, &order.preview),
                Some(Err(refusal)) => {
                    _ = ui.label(styled(refusal.to_string(), theme::text(14.0), theme::BAD))
                }
                None => {}
            }
            ground.into_iter().for_each(|line| _ = ui.label(aside(line)));
        });
    });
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
