//! The board as a page draws it.

use super::Common;
use crate::client::tile_art::{LAYERS, TileArt};
use crate::client::{LEDGE, pointing, relief};
use crate::content::{DamageKind, ZoneMaterial};
use crate::engine::plans::BoardMark;
use crate::engine::state::{DoorState, Id, PEN_STEPS, Stance};
use crate::engine::view::{self, DrawingArt, Fixture, SquareView, TokenHalf, View, ZoneView};
use crate::grid::{Feet, Place, Space, Square, Thin};
use crate::server::protocol::{Frame, Ground, Ink, Shape, Slot, Stamp, Token};

fn side(stance: Stance) -> Ink {
    match stance {
        Stance::Ally => Ink::Sky,
        Stance::Neutral => Ink::Faded,
        Stance::Foe => Ink::Bad,
    }
}

fn middle(space: Space) -> [f32; 2] {
    [space.at.x, space.at.y].map(|it| it as f32 + space.span as f32 / 2.0)
}

pub fn label(square: Square, text: impl Into<String>, ink: Ink) -> Shape {
    Shape::Label { at: middle(Space::cube(square, Feet::ZERO)), text: text.into(), ink }
}

pub fn squares(all: impl IntoIterator<Item = Square>, ink: Ink, fill: f32) -> Shape {
    Shape::Squares { squares: all.into_iter().map(|it| [it.x, it.y]).collect(), ink, fill }
}

fn line(spaces: &[Space], ink: Ink, dashed: bool) -> Shape {
    Shape::Line { points: spaces.iter().map(|&it| middle(it)).collect(), ink, width: 0.08, dashed }
}

fn ring(space: Space, ink: Ink) -> Shape {
    Shape::Ring { at: middle(space), radius: space.span as f32 / 2.0, ink }
}

/// Returns the shapes of a preview's mark.
pub fn mark(view: &View, mark: &BoardMark) -> Vec<Shape> {
    let space_of = |who: Id| view.token(who).map(|it| it.space);
    match *mark {
        BoardMark::Path(ref spaces, affordable) => {
            let ends = spaces.last().map(|&it| ring(it, Ink::Cream));
            [line(&spaces[..=affordable], Ink::Cream, false), line(&spaces[affordable..], Ink::Faded, true)]
                .into_iter()
                .chain(ends)
                .collect()
        }
        BoardMark::Arc(from, to) => vec![line(&[from, to], Ink::Brass, true), ring(to, Ink::Brass)],
        BoardMark::Line(from, to) => vec![line(&[from, to], Ink::Good, true)],
        BoardMark::Landing { who, to, fall } => {
            let way = space_of(who).map(|from| line(&[from, to], Ink::Bad, true));
            way.into_iter()
                .chain([ring(to, Ink::Bad)])
                .chain((fall >= LEDGE).then(|| label(to.at, "▼", Ink::Bad)))
                .collect()
        }
        BoardMark::Area(ref area) => {
            vec![squares(area.iter().copied().filter(|&it| view.square_view(it).is_some()), Ink::Flame, 0.36)]
        }
        BoardMark::Provokes(who) => Vec::from_iter(space_of(who).map(|it| label(it.at, "⚔", Ink::Bad))),
        BoardMark::Caught(who) => Vec::from_iter(space_of(who).map(|it| ring(it, Ink::Flame))),
    }
}

/// Returns the ledges, the thin walls and the thin doors.
fn edges(view: &View, revealed: &[Square]) -> Vec<Shape> {
    let edge =
        |a, b, ink, width| Shape::Line { points: pointing::edge(a, b).into(), ink, width, dashed: false };
    let mut edges = Vec::new();
    for &square in revealed.iter().filter(|&&it| relief::is_floor(view, it)) {
        for beside in square.sides() {
            edges.extend(relief::ledge(view, square, beside).map(|_| edge(square, beside, Ink::Faded, 0.06)));
            let thin =
                view.map.thin(square, beside).filter(|_| beside > square || !relief::is_floor(view, beside));
            let width = if view.picture.is_some() { 0.04 } else { 0.14 };
            edges.extend(
                thin.map(|it| {
                    edge(square, beside, if it == Thin::Wall { Ink::Faded } else { Ink::Sky }, width)
                }),
            );
        }
    }
    for (_, place, fixture) in &view.fixtures {
        if let (&Place::Between(a, b), &Fixture::Door(_, state)) = (place, fixture) {
            edges.push(edge(a, b, Ink::Wood, if state == DoorState::Shut { 0.2 } else { 0.05 }));
        }
    }
    edges
}

fn ground(common: &Common, revealed: &[Square]) -> Ground {
    let (view, mut stamps, mut tiles) = (&common.view, Vec::new(), Vec::new());
    let picture = view.picture.as_ref().filter(|it| it.found.is_some());
    let tile_art = TileArt { view, laid: None, is_pictured: picture.is_some() };
    for (square, tile) in LAYERS.into_iter().flat_map(|it| tile_art.layer(it)) {
        let stamp = Stamp {
            picture: format!("/art/board/{}.svg", tile.picture),
            tint: tile.tint.map(|it| (255.0 * it) as u8),
            alpha: tile.alpha,
            is_turned: tile.turned,
        };
        let place = stamps.iter().position(|it| *it == stamp).unwrap_or(stamps.len());
        stamps.extend((place == stamps.len()).then_some(stamp));
        tiles.extend([square.x, square.y, place as i32]);
    }
    let pieces = picture.map(|it| common.pictures.pieces(it, tile_art)).unwrap_or_default();
    Ground {
        squares: revealed.iter().flat_map(|it| [it.x, it.y]).collect(),
        stamps,
        tiles,
        pieces,
        edges: edges(view, revealed),
    }
}

/// Returns a square's brightness as a letter. A wall is as bright as the floor beside it.
fn light(view: &View, square: Square) -> char {
    let own = |it: SquareView| if it.in_sight { 13 + it.light / 21 } else { 7 };
    let near = square.neighbours().into_iter().filter(|_| !view.map.is_open(square));
    char::from(b'a' + near.chain([square]).filter_map(|it| view.square_view(it)).map(own).max().unwrap_or(0))
}

fn token(common: &Common, token: &view::Token) -> Token {
    let (mut at, mut span) = (middle(token.space), token.space.span as f32);
    if let Some(half) = token.half {
        at = at.map(|it| it + span * if half == TokenHalf::Upper { -0.18 } else { 0.18 });
        span *= 0.68;
    }
    let height = (token.height > Feet::ZERO).then(|| format!("▲{}", token.height));
    let conditions =
        token.conditions.iter().filter(|it| it.icon.is_some() && !token.dead).map(|it| it.name.clone());
    let notes: Vec<String> =
        height.into_iter().chain(conditions).chain(token.markers.iter().map(|it| it.name.clone())).collect();
    Token {
        name: token.name.to_string(),
        face: common.pictures.face(&token.face, token.stance),
        side: side(token.stance),
        at,
        span,
        health: token.health.0 as f32 / token.health.1.max(1) as f32,
        is_dead: token.dead,
        is_current: common.view.current == Some(token.id),
        number: token.number,
        note: notes.join(", "),
    }
}

fn harm(kind: Option<DamageKind>) -> Ink {
    match kind {
        Some(DamageKind::Fire) => Ink::Flame,
        Some(DamageKind::Cold | DamageKind::Lightning) => Ink::Sky,
        Some(DamageKind::Acid | DamageKind::Poison) => Ink::Good,
        Some(_) => Ink::Brass,
        None => Ink::Cream,
    }
}

fn zone(zone: &ZoneView) -> impl Iterator<Item = Shape> {
    let (ink, fill) = match zone.of {
        ZoneMaterial::Darkness => (Ink::Dark, 0.85),
        ZoneMaterial::Light => (Ink::Brass, 0.04),
        _ => (harm(zone.kind), 0.3),
    };
    let name = zone.squares.get(zone.squares.len() / 2).map(|&it| label(it, &*zone.name, Ink::Cream));
    [squares(zone.squares.iter().copied(), ink, fill), squares(zone.fringe.iter().copied(), ink, fill / 2.5)]
        .into_iter()
        .chain(name)
}

fn shapes(view: &View, revealed: &[Square]) -> Vec<Shape> {
    let mut shapes: Vec<Shape> =
        revealed.iter().filter_map(|&it| Some(label(it, relief::label(view, it)?, Ink::Faded))).collect();
    shapes.extend(view.zones_seen.iter().flat_map(zone));
    shapes.extend(
        view.stirrings
            .iter()
            .flat_map(|it| [squares(it.squares(), Ink::Bad, 0.2), label(it.at, "?", Ink::Bad)]),
    );
    for token in &view.tokens {
        let aura = |radius: Feet, ink| Shape::Ring {
            at: middle(token.space),
            radius: (radius.squares() + token.space.span) as f32 - token.space.span as f32 / 2.0,
            ink,
        };
        shapes.extend(
            token.auras.iter().map(|it| aura(it.radius, if it.is_helpful { Ink::Good } else { Ink::Bad })),
        );
    }
    for drawing in &view.drawings {
        match &drawing.art {
            DrawingArt::Pen(stretches, colour) => shapes.extend(stretches.iter().map(|stretch| {
                let points = stretch
                    .iter()
                    .map(|&(x, y)| [x, y].map(|it| f32::from(it) / f32::from(PEN_STEPS)))
                    .collect();
                Shape::Line { points, ink: Ink::Rgb(colour.0), width: 0.09, dashed: false }
            })),
            DrawingArt::Label(at) => shapes.push(label(*at, &drawing.name, Ink::Cream)),
            DrawingArt::Template { squares: area, kind, .. } => {
                shapes.push(squares(area.iter().copied(), harm(*kind), 0.25))
            }
            DrawingArt::Squares(_) | DrawingArt::Edges(_) => {}
        }
    }
    shapes
}

pub fn order(common: &Common) -> Vec<Slot> {
    let slot = |it: &view::TurnOrderEntry| Slot {
        name: it.name.to_string(),
        face: common.pictures.face(&it.face, it.stance),
        side: side(it.stance),
        is_current: common.view.current == Some(it.id),
        has_acted: it.acted,
    };
    common.view.order.iter().map(slot).collect()
}

/// Returns a frame with the board added to it.
pub fn add_to(frame: Frame, common: &Common) -> Frame {
    let view = &common.view;
    let revealed: Vec<Square> = view.map.squares().filter(|&it| view.square_view(it).is_some()).collect();
    let mut tokens: Vec<&view::Token> = view.tokens.iter().collect();
    tokens.sort_by_key(|it| (!it.dead, it.rides, it.height, -it.space.span));
    Frame {
        ground: Some(ground(common, &revealed).into()),
        light: revealed.iter().map(|&it| light(view, it)).collect::<String>().into(),
        tokens: tokens.into_iter().map(|it| token(common, it)).collect::<Vec<_>>().into(),
        shapes: shapes(view, &revealed).into(),
        ..frame
    }
}
