//! Drawing the editor's board, and panning and zooming it.

use std::collections::BTreeSet;

use bevy_egui::egui::{
    Align2, Color32, Key, Painter, PointerButton, Pos2, Rect, Response, Stroke, StrokeKind, Vec2, vec2,
};
use egui_phosphor::fill as icon;

use super::document::{Document, LevelAnalysis};
use super::tools;
use crate::app::board::{BoardCamera, Scene, TokenSprite, area, draw, marks, pan_and_zoom};
use crate::app::ui::{keys, landmarks, theme, widgets};
use crate::content::{CreatureId, Goal, Level, Side, same_name};
use crate::grid::{Block, Square};

/// The smallest scale, in points per square, at which height labels, light badges and the faint grid are
/// drawn.
const LEGIBLE: f32 = 15.0;

/// Returns the area of the board that a block of squares covers.
pub fn part(block: Block) -> Rect {
    area(block.min).union(area(block.max))
}

fn whole(analysis: &LevelAnalysis) -> Rect {
    Rect::from_min_size(
        Pos2::ZERO,
        vec2(analysis.layout.map.width() as f32, analysis.layout.map.height() as f32),
    )
}

/// Fits the whole map in view, with room to draw more round a small one.
pub fn frame(camera: &mut BoardCamera, analysis: &LevelAnalysis) {
    let whole = whole(analysis).expand(1.0);
    camera.look(whole.center(), (camera.clear.size() / whole.size()).min_elem().min(30.0));
}

/// Pans and zooms the camera. The wheel zooms; dragging with any button but the left pans, as do Shift and
/// the arrows.
pub fn steer(response: &Response, camera: &mut BoardCamera, analysis: &LevelAnalysis, has_keys: bool) {
    let ctx = &response.ctx;
    let drag = if response.dragged_by(PointerButton::Primary) { Vec2::ZERO } else { response.drag_delta() };
    pan_and_zoom::pan_and_zoom(response, camera, drag, whole(analysis).expand(20.0), has_keys);
    if has_keys && (keys::CENTRE.pressed(ctx) || ctx.input(|it| it.key_pressed(Key::Num0))) {
        frame(camera, analysis);
    }
}

fn grid(painter: &Painter, camera: &BoardCamera, strength: f32) {
    let (seen, stroke) = (camera.clear, Stroke::new(1.0, theme::CREAM.gamma_multiply(strength)));
    let (first, last) = (camera.square_at(seen.min), camera.square_at(seen.max));
    (first.x..=last.x)
        .for_each(|x| _ = painter.vline(camera.square(Square::new(x, 0)).left(), seen.y_range(), stroke));
    (first.y..=last.y)
        .for_each(|y| _ = painter.hline(seen.x_range(), camera.square(Square::new(0, y)).top(), stroke));
}

/// Draws each tile's name, a dashed line wherever two tiles meet with nothing between, and the height
/// overrides.
fn tiles(
    painter: &Painter,
    camera: &BoardCamera,
    level: &Level,
    LevelAnalysis { layout, .. }: &LevelAnalysis,
) {
    for (square, own) in camera.squares_of(&layout.map).filter_map(|it| Some((it, layout.tile_at(it)?))) {
        for side in layout.map.sides(square).filter(|&it| layout.tile_at(it) > Some(own)) {
            painter.extend(bevy_egui::egui::Shape::dashed_line(
                &marks::edge(camera, square, side),
                Stroke::new(1.5, theme::BRASS),
                4.0,
                3.0,
            ));
        }
    }
    let mut labels: Vec<Rect> = Vec::new();
    for (tile, squares) in level.tiles.iter().zip(&layout.tiles) {
        let Some(block) = Block::around(squares.iter().copied()) else { continue };
        let (rect, is_wide) = (camera.rect(part(block)), block.size().0.min(block.size().1) > 2);
        let top = squares.iter().min_by_key(|it| (it.y, (it.x - block.middle().x).abs()));
        if let Some(top) = top.filter(|_| is_wide && rect.width() > 60.0 && rect.intersects(camera.clear)) {
            let name = widgets::shortened(&tile.name, (rect.width() / 6.0) as usize);
            let (at, font) = (Pos2::new(rect.center().x, camera.square(*top).top() - 7.0), theme::bold(12.0));
            let size = painter.layout_no_wrap(name.clone(), font.clone(), theme::CREAM).size();
            let label = Rect::from_center_size(at, size);
            if labels.iter().all(|it| !it.intersects(label)) {
                labels.push(label);
                widgets::outlined(painter, at, &name, font, theme::CREAM);
            }
        }
    }
    for height in level.heights.iter().filter(|_| camera.scale >= LEGIBLE) {
        let rect = camera.rect(part(height.block())).shrink(2.0);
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

/// Returns the tokens of the heroes and the monsters.
fn tokens(level: &Level, analysis: &LevelAnalysis) -> Vec<TokenSprite> {
    let token = |side: Side, base: &CreatureId, at: Square, span: f32| TokenSprite {
        stance: side.into(),
        face: analysis.content.creatures.get(base).map(|it| it.face()).unwrap_or_default(),
        centre: area(at).min + Vec2::splat(span / 2.0),
        radius: 0.42 * span,
        span,
        spin: 0.0,
        tint: Color32::WHITE,
    };
    let heroes = level.party.iter().zip(&level.start).map(|(hero, &at)| token(Side::Party, hero, at, 1.0));
    heroes
        .chain(
            level
                .monsters
                .iter()
                .map(|it| token(Side::Foes, &it.base, it.at, tools::footprint(it, analysis).span as f32)),
        )
        .collect()
}

/// Marks the goal, the monsters that start unseen, and the lamps that have no prop.
fn badges(painter: &Painter, camera: &BoardCamera, level: &Level) {
    for monster in level.monsters.iter().filter(|it| it.ambush || it.hidden) {
        let sign = if monster.hidden { icon::EYE_SLASH } else { icon::KNIFE };
        badge(painter, camera.square(monster.at).lerp_inside([0.15, 0.15]), sign, theme::SECRET);
    }
    for lamp in level
        .lights
        .iter()
        .filter(|it| level.picture.is_some() && it.prop.is_none() && camera.scale >= LEGIBLE)
    {
        badge(painter, camera.square(lamp.at).center(), icon::FIRE, theme::BRASS);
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
        .for_each(|it| badge(painter, camera.square(it).left_top(), icon::FLAG_PENNANT, theme::BRASS));
}

/// Paints the level, and outlines the tile of the `chosen` square. A strong grid is for aligning a picture.
pub fn paint(
    painter: &Painter,
    camera: &BoardCamera,
    document: &Document,
    chosen: Option<Square>,
    has_strong_grid: bool,
) {
    let (level, analysis) = (document.level(), &document.analysis);
    draw::embed(painter, bevy_egui::egui::Id::new("editor's board"), camera.window, || {
        let mut scene = Scene::of_plan(painter, camera, &analysis.view);
        scene.tokens = tokens(level, analysis);
        scene
    });
    if has_strong_grid || camera.scale >= LEGIBLE {
        grid(painter, camera, if has_strong_grid { 0.55 } else { 0.05 });
    }

    tiles(painter, camera, level, analysis);
    if let Some(tile) = chosen.and_then(|it| analysis.layout.tile_at(it)) {
        let shown: BTreeSet<_> = analysis.layout.tiles[tile.0]
            .iter()
            .copied()
            .filter(|&it| camera.square(it).intersects(camera.clear.expand(camera.scale)))
            .collect();
        painter.add(marks::region(camera, &shown, theme::BRASS, 0.04));
    }
    badges(painter, camera, level);
    for (problem, square) in analysis.problems.iter().filter_map(|it| Some((it, it.fault.square?))) {
        let (rect, colour) =
            (camera.square(square), if problem.is_fatal { theme::BAD } else { theme::BRASS });
        painter.rect_stroke(rect, 2, Stroke::new(2.5, colour), StrokeKind::Outside);
        badge(painter, rect.right_top(), icon::WARNING, colour);
    }
    if camera.is_still() {
        [0, 1].into_iter().for_each(|it| {
            landmarks::note(
                painter.ctx(),
                format_args!("square {it} {it}"),
                camera.square(Square::new(it, it)).center(),
            )
        });
    }
}
