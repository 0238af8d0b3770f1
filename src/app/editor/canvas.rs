//! The editor's board: what is drawn on it, and steering it.

use std::collections::BTreeSet;

use bevy_egui::egui::{
    Align2, Color32, Key, Painter, PointerButton, Pos2, Rect, Response, Stroke, StrokeKind, Vec2, vec2,
};
use egui_phosphor::fill as icon;

use super::document::{Document, Survey};
use super::tools;
use crate::app::board::{Dressing, Lens, area, disc, marks, pan_and_zoom, shadows};
use crate::app::ui::{keys, landmarks, theme, widgets};
use crate::content::{Goal, Level, Side, same_name};
use crate::grid::{Block, Square};

/// With fewer points to a square, words are left off the board.
const LEGIBLE: f32 = 15.0;

/// The part of the board that a block covers.
pub fn part(block: Block) -> Rect {
    area(block.min).union(area(block.max))
}

fn whole(survey: &Survey) -> Rect {
    Rect::from_min_size(Pos2::ZERO, vec2(survey.layout.map.width() as f32, survey.layout.map.height() as f32))
}

/// Has the whole map in view, with room to draw more round a small one.
pub fn frame(lens: &mut Lens, survey: &Survey) {
    let whole = whole(survey).expand(1.0);
    lens.look(whole.center(), (lens.clear.size() / whole.size()).min_elem().min(30.0));
}

/// The wheel zooms, and the other buttons and Shift with the arrows pan.
pub fn steer(response: &Response, lens: &mut Lens, survey: &Survey, has_keys: bool) {
    let ctx = &response.ctx;
    let drag = if response.dragged_by(PointerButton::Primary) { Vec2::ZERO } else { response.drag_delta() };
    pan_and_zoom::pan_and_zoom(response, lens, drag, whole(survey).expand(20.0), has_keys);
    if has_keys && (keys::CENTRE.pressed(ctx) || ctx.input(|it| it.key_pressed(Key::Num0))) {
        frame(lens, survey);
    }
}

fn grid(painter: &Painter, lens: &Lens, strength: f32) {
    let (seen, stroke) = (lens.clear, Stroke::new(1.0, theme::CREAM.gamma_multiply(strength)));
    let (first, last) = (lens.square_at(seen.min), lens.square_at(seen.max));
    (first.x..=last.x)
        .for_each(|x| _ = painter.vline(lens.square(Square::new(x, 0)).left(), seen.y_range(), stroke));
    (first.y..=last.y)
        .for_each(|y| _ = painter.hline(seen.x_range(), lens.square(Square::new(0, y)).top(), stroke));
}

/// A line wherever two tiles meet with nothing between, and each tile's name.
fn tiles(painter: &Painter, lens: &Lens, level: &Level, Survey { layout, .. }: &Survey) {
    for (square, own) in lens.squares_of(&layout.map).filter_map(|it| Some((it, layout.tile_at(it)?))) {
        for side in layout.map.sides(square).filter(|&it| layout.tile_at(it) > Some(own)) {
            painter.extend(bevy_egui::egui::Shape::dashed_line(
                &marks::edge(lens, square, side),
                Stroke::new(1.5, theme::BRASS),
                4.0,
                3.0,
            ));
        }
    }
    let mut labels: Vec<Rect> = Vec::new();
    for (tile, squares) in level.tiles.iter().zip(&layout.tiles) {
        let Some(block) = Block::around(squares.iter().copied()) else { continue };
        let (rect, is_wide) = (lens.rect(part(block)), block.size().0.min(block.size().1) > 2);
        let top = squares.iter().min_by_key(|it| (it.y, (it.x - block.middle().x).abs()));
        if let Some(top) = top.filter(|_| is_wide && rect.width() > 60.0 && rect.intersects(lens.clear)) {
            let name = widgets::shortened(&tile.name, (rect.width() / 6.0) as usize);
            let (at, font) = (Pos2::new(rect.center().x, lens.square(*top).top() - 7.0), theme::bold(12.0));
            let size = painter.layout_no_wrap(name.clone(), font.clone(), theme::CREAM).size();
            let label = Rect::from_center_size(at, size);
            if labels.iter().all(|it| !it.intersects(label)) {
                labels.push(label);
                widgets::outlined(painter, at, &name, font, theme::CREAM);
            }
        }
    }
    for height in level.heights.iter().filter(|_| lens.scale >= LEGIBLE) {
        let rect = lens.rect(part(height.block())).shrink(2.0);
        painter.rect_stroke(rect, 2, Stroke::new(1.0, theme::SKY.gamma_multiply(0.6)), StrokeKind::Inside);
        let words =
            [height.floor.map(|it| format!("{:+}", it.0)), height.ceiling.map(|it| format!("↕{}", it.0))];
        painter.text(
            rect.min + vec2(2.0, 1.0),
            Align2::LEFT_TOP,
            words.into_iter().flatten().collect::<Vec<_>>().join(" "),
            theme::bold(11.0),
            theme::SKY,
        );
    }
}

fn badge(painter: &Painter, at: Pos2, sign: &str, colour: Color32) {
    painter.circle(at, 9.0, theme::INK, Stroke::new(1.5, colour));
    painter.text(at, Align2::CENTER_CENTER, sign, theme::text(12.0), colour);
}

fn pieces(painter: &Painter, lens: &Lens, level: &Level, survey: &Survey) {
    for lamp in
        level.lights.iter().filter(|it| level.picture.is_some() && it.prop.is_none() && lens.scale >= LEGIBLE)
    {
        badge(painter, lens.square(lamp.at).center(), icon::FIRE, theme::BRASS);
    }
    for (hero, &at) in level.party.iter().zip(&level.start) {
        let face = survey.content.creatures.get(hero).map(|it| it.face()).unwrap_or_default();
        disc::disc(painter, lens.square(at).center(), lens.scale * 0.42, Side::Party, &face);
    }
    for monster in &level.monsters {
        let span = tools::footprint(monster, survey).span as f32;
        let rect = Rect::from_min_size(lens.square(monster.at).min, Vec2::splat(span * lens.scale));
        if rect.intersects(lens.clear) {
            let face = survey.content.creatures.get(&monster.base).map(|it| it.face()).unwrap_or_default();
            disc::disc(painter, rect.center(), rect.width() * 0.4, Side::Foes, &face);
        }
    }
    let goal = match &level.goal {
        Goal::Defeat(name) => level
            .monsters
            .iter()
            .find(|it| it.name.as_ref().is_some_and(|own| same_name(own, name)))
            .map(|it| it.at),
        Goal::Fetch(item) => level.chests.iter().find(|it| it.items.contains(item)).map(|it| it.at),
        &Goal::Reach(square) => Some(square),
        Goal::Clear => None,
    };
    goal.into_iter()
        .for_each(|it| badge(painter, lens.square(it).left_top(), icon::FLAG_PENNANT, theme::BRASS));
}

/// Paints the level. `tile` is outlined, and a strong grid is for aligning a picture.
pub fn paint(
    painter: &Painter,
    lens: &Lens,
    document: &Document,
    chosen: Option<Square>,
    has_strong_grid: bool,
) {
    let (level, survey) = (document.level(), &document.survey);
    let dressing = Dressing { view: &survey.view, lighting: None };
    dressing.paint(painter, lens);
    shadows::paint(painter, lens, dressing);
    if has_strong_grid || lens.scale >= LEGIBLE {
        grid(painter, lens, if has_strong_grid { 0.55 } else { 0.05 });
    }
    marks::edges(painter, lens, &survey.view, true);
    marks::secrets(painter, lens, &survey.view);
    tiles(painter, lens, level, survey);
    if let Some(tile) = chosen.and_then(|it| survey.layout.tile_at(it)) {
        let shown: BTreeSet<_> = survey.layout.tiles[tile.0]
            .iter()
            .copied()
            .filter(|&it| lens.square(it).intersects(lens.clear.expand(lens.scale)))
            .collect();
        marks::region(painter, lens, &shown, theme::BRASS, 0.04);
    }
    pieces(painter, lens, level, survey);
    for (problem, square) in survey.problems.iter().filter_map(|it| Some((it, it.fault.square?))) {
        let (rect, colour) = (lens.square(square), if problem.is_fatal { theme::BAD } else { theme::BRASS });
        painter.rect_stroke(rect, 2, Stroke::new(2.5, colour), StrokeKind::Outside);
        badge(painter, rect.right_top(), icon::WARNING, colour);
    }
    if lens.is_still() {
        [0, 1].into_iter().for_each(|it| {
            landmarks::note(
                painter.ctx(),
                format_args!("square {it} {it}"),
                lens.square(Square::new(it, it)).center(),
            )
        });
    }
}
