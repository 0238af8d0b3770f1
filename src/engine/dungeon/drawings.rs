//! The DM's drawings: putting them into the map's layout, and what happens when a creature meets a secret one.

use bevy::prelude::World;

use crate::content::{Ground, Harm, Lamp, Layout, Level, PowerId, Side, ZoneDef, ZoneTrigger};
use crate::engine::commands::{Refusal, Verdict};
use crate::engine::dungeon::doors;
use crate::engine::events::{Label, MoveKind, Note, WriteJournal};
use crate::engine::magic::zones;
use crate::engine::movement::{falling, steps};
use crate::engine::query::reach;
use crate::engine::state::{
    Creature, Door, DoorState, Drawing, Drawings, EdgeKind, Figure, Id, KeptTemplate, OutcomeSet, Position,
    Seconds, WorldExt, Zone,
};
use crate::grid::{Cell, Feet, Fill, Place, Space, Square, Thin};

/// The most characters in a label or a template's name.
pub const LONGEST_LABEL: usize = 40;
/// The most points, squares or edges in one drawing.
pub const MOST_PARTS: usize = 4000;
/// The deepest pit, the highest rise and the brightest light that can be drawn.
pub const GREATEST: Feet = Feet(500);
/// The start of the id by which a zone is known as a template's.
const TEMPLATE: &str = ":template-";

fn paint(layout: &mut Layout, squares: &[Square], change: impl Fn(&mut Cell)) {
    let is_dug = |it: &Square| layout.map.cell(*it).fill == Fill::Wall && layout.tile_at(*it).is_none();
    layout.join_to_tiles(squares.iter().copied().filter(is_dug).collect());
    let doorways: Vec<Place> = layout.doors.iter().map(|it| it.place()).collect();
    squares
        .iter()
        .filter(|it| !doorways.contains(&Place::In(**it)))
        .for_each(|&it| layout.map.edit(it, &change));
}

fn apply(figure: &Figure, layout: &mut Layout) {
    match *figure {
        Figure::Edges(ref edges, kind) => {
            let thin = [Some(Thin::Wall), Some(Thin::Window), None][kind as usize];
            edges.iter().for_each(|&[a, b]| layout.map.set_thin(a, b, thin));
        }
        Figure::Door(ref def) => {
            let near = def
                .at
                .sides()
                .into_iter()
                .filter(|&it| layout.map.is_open(it))
                .map(|it| *layout.map.cell(it));
            if let Some(near) =
                near.max_by_key(|it| it.ground).filter(|_| def.to.is_none() && !layout.map.is_open(def.at))
            {
                layout.map.edit(def.at, |cell| {
                    (cell.floor, cell.ground, cell.ceiling) = (near.ground, near.ground, near.ceiling)
                });
            }
            layout.map.set_shut(def.place(), true);
            layout.doors.push(def.clone());
        }
        Figure::Ground(ref squares, ground) => paint(layout, squares, |cell| {
            (cell.fill, cell.terrain, cell.floor) = (ground.cell().fill, ground.cell().terrain, cell.ground)
        }),
        Figure::Pit(ref squares, depth) => {
            paint(layout, squares, |cell| (cell.fill, cell.floor) = (Fill::Open, cell.ground - depth))
        }
        Figure::Height(ref squares, rise) => squares.iter().for_each(|&it| {
            layout.map.edit(it, |cell| {
                (cell.floor, cell.ground) = (cell.floor + rise, cell.ground + rise);
                cell.ceiling = cell.ceiling.max(cell.ground + Feet(10));
            })
        }),
        Figure::Light(at, bright) => layout.lights.push(Lamp { bright, ..Lamp::at(at) }),
        Figure::Fog(ref squares, is_covered) => {
            layout.brushed_fog.extend(squares.iter().map(|&it| (it, is_covered)))
        }
        Figure::Pen(..) | Figure::Label(..) | Figure::Template(_) => {}
    }
}

/// Whether a figure lies on a level's map, and is within the limits.
pub fn is_sound(figure: &Figure, layout: &Layout) -> bool {
    let is_on = |it: &Square| layout.map.index(*it).is_some();
    let is_edge = |a: Square, b: Square| is_on(&a) && is_on(&b) && a.sides().contains(&b);
    let is_length = |feet: Feet| (Feet::SQUARE..=GREATEST).contains(&feet) && feet == feet.floored();
    let is_name = |text: &str| !text.trim().is_empty() && text.chars().count() <= LONGEST_LABEL;
    let count = match figure {
        Figure::Pen(points, _) => points.len(),
        Figure::Edges(edges, _) if edges.iter().all(|&[a, b]| is_edge(a, b)) => edges.len(),
        Figure::Label(at, text) => usize::from(is_on(at) && is_name(text)),
        Figure::Door(def) => {
            usize::from(def.hp > 0 && def.to.map_or(is_on(&def.at), |to| is_edge(def.at, to)))
        }
        Figure::Light(at, bright) => usize::from(is_on(at) && is_length(*bright)),
        Figure::Template(it) => usize::from(it.template.fits(&layout.map) && is_name(&it.name)),
        Figure::Ground(squares, ground) if ![Ground::Door, Ground::Pit].contains(ground) => squares.len(),
        Figure::Pit(squares, depth) if is_length(*depth) => squares.len(),
        Figure::Height(squares, rise) if is_length(Feet(rise.0.saturating_abs())) => squares.len(),
        Figure::Fog(squares, _) => squares.len(),
        _ => 0,
    };
    (1..=MOST_PARTS).contains(&count) && figure.squares().iter().all(is_on)
}

/// Returns a level's layout with the drawings that are shown, or `None` if the level or a drawing is not sound.
pub fn layout_with(level: &Level, Drawings(all): &Drawings) -> Option<Layout> {
    let mut layout =
        Layout::new(level).ok().filter(|layout| all.iter().all(|it| is_sound(&it.1.figure, layout)))?;
    all.iter().filter(|it| !it.1.is_secret).for_each(|it| apply(&it.1.figure, &mut layout));
    layout.has_secret_drawings = all.iter().any(|it| it.1.is_secret);
    Some(layout)
}

/// Builds the layout and the map anew, from the level and its drawings.
pub fn lay_out(world: &mut World) {
    if let Some(layout) = layout_with(world.level(), world.resource()) {
        world.game_state_mut().dungeon.layout = layout.into();
    }
    doors::rebuild_board(world);
}

/// Whether a zone stands for a template whose effect lingers.
pub fn is_template(zone: &Zone) -> bool {
    zone.outcome_set.power.as_ref().is_some_and(|it| it.as_ref().starts_with(TEMPLATE))
}

/// Returns the zone that has a template's area and effect.
fn zone_of(world: &World, id: Id, kept: &KeptTemplate) -> Option<Zone> {
    let (area, squares) =
        (kept.template.area(world.map()), kept.template.squares(world.map(), world.metric()));
    let power = Some(PowerId::from(format!("{TEMPLATE}{}", id.0)));
    Some(Zone {
        def: ZoneDef {
            on: vec![ZoneTrigger::Enter, ZoneTrigger::TurnStart],
            undispellable: true,
            ..ZoneDef::default()
        },
        outcome_set: OutcomeSet { power, ..OutcomeSet::of(kept.effect.as_ref()?, &kept.name, None) },
        shape: area.shape,
        origin: area.origin,
        met: world.present().filter(|it| area.catches(&squares, it.space)).map(|it| it.id).collect(),
        squares,
        spares: None,
        until: Seconds(u32::MAX),
        entered: Vec::new(),
        fringe: Vec::new(),
        panels: Vec::new(),
    })
}

/// Moves a creature out of ground that has been drawn over it, or lets it fall where the ground has gone.
fn resettle(world: &mut World, who: Id) {
    let creature = world.creature(who);
    let (from, map) = (creature.space, world.map());
    let is_buried = !map.fits(from.footprint()) || from.z < map.floor(from.footprint());
    let nearest = || {
        let spots = from.at.around(12).filter_map(|at| map.standing(at, creature.sheet.size));
        let spots = spots.filter(|&it| reach::occupant(world, it, who).is_none());
        spots.min_by_key(|it| {
            (it.at.steps_to(from.at), (it.at.x - from.at.x).abs() + (it.at.y - from.at.y).abs())
        })
    };
    if !creature.is_present() {
        nearest().into_iter().for_each(|to| world.set(who, Position(to)));
        return;
    }
    let is_wet_or_dry =
        map.is_underwater(from) != creature.has(&crate::engine::state::conditions::UNDERWATER);
    if let Some(to) = if is_buried { nearest() } else { is_wet_or_dry.then_some(from) } {
        steps::relocate(world, who, to, MoveKind::Step);
    }
    falling::check_support(world, who);
}

/// Puts a drawing on the map under an id or, with `None`, erases the one that has the id.
pub fn set(world: &mut World, id: Id, new: Option<Drawing>) {
    let all = &mut world.resource_mut::<Drawings>().into_inner().0;
    let place = all.iter().position(|it| it.0 == id);
    let old = place.map(|it| all.remove(it).1);
    new.iter().for_each(|it| all.insert(place.unwrap_or(all.len()), (id, it.clone())));
    world.remove_component::<Door>(id);
    if let Some(Drawing { figure: Figure::Door(def), .. }) = &new {
        world.insert_component(id, Door { def: def.clone(), door_state: DoorState::Shut, remembered: None });
    }
    let shown: Vec<Figure> =
        old.into_iter().chain(new).filter(|it| !it.is_secret).map(|it| it.figure).collect();
    lay_out(world);
    if shown
        .iter()
        .all(|it| matches!(it, Figure::Pen(..) | Figure::Label(..) | Figure::Fog(..) | Figure::Light(..)))
    {
        return;
    }
    let is_touched = |who: &Creature| {
        !world.map().fits(who.space.footprint())
            || shown.iter().flat_map(Figure::squares).any(|&it| who.space.footprint().contains(it))
    };
    for who in world.creatures().filter(is_touched).map(|it| it.id).collect::<Vec<_>>() {
        resettle(world, who);
    }
    // A new wall may cut a template short, so each one's zone is made again.
    zones::end_where(world, is_template);
    let lingering = world.resource::<Drawings>().0.iter().filter_map(|(id, it)| match &it.figure {
        Figure::Template(kept) if kept.lingers && !it.is_secret => zone_of(world, *id, kept),
        _ => None,
    });
    let lingering: Vec<Zone> = lingering.collect();
    world.game_state_mut().zones.extend(lingering);
}

/// Returns the template with an id, if it has an effect.
pub fn armed(world: &World, id: Id) -> Result<(&KeptTemplate, &Harm), Refusal> {
    match world.resource::<Drawings>().get(id).map(|it| &it.figure) {
        Some(Figure::Template(kept @ KeptTemplate { effect: Some(effect), .. })) => Ok((kept, effect)),
        _ => Err(Refusal::NoEffect),
    }
}

/// Applies a template's effect to everyone in it.
pub fn set_off(world: &mut World, id: Id) -> Verdict {
    let zone = zone_of(world, id, armed(world, id)?.0).ok_or(Refusal::NoEffect)?;
    let area = Some((zone.origin.footprint(), zone.squares.into()));
    OutcomeSet { area, power: None, ..zone.outcome_set }.deliver(world, &zone.met);
    Ok(())
}

/// Shows the first secret drawing that `meets` picks, as a creature that the party knows of runs into it.
fn discover(world: &mut World, who: Id, meets: impl Fn(&World, &Figure) -> bool) -> Option<(Id, Figure)> {
    world.creature(who).is_known_to(Side::Party).then_some(())?;
    let all = &world.resource::<Drawings>().0;
    let (id, Drawing { figure, .. }) =
        all.iter().find(|it| it.1.is_secret && meets(world, &it.1.figure))?.clone();
    world.say(who, Note::RanInto { what: Label::new(&figure.name().to_lowercase()) });
    set(world, id, Some(Drawing { figure: figure.clone(), is_secret: false }));
    Some((id, figure))
}

/// Whether a secret wall or rise stops a creature's step, which shows it.
pub fn stops(world: &mut World, who: Id, to: Space) -> bool {
    let from = world.creature(who).space;
    let blocks = |world: &World, figure: &Figure| {
        let mut near = world.layout().as_ref().clone();
        apply(figure, &mut near);
        !near.map.can_shift(from.footprint(), to.at) || near.map.floor(to.footprint()) > to.z
    };
    let is_near = |figure: &Figure| match figure {
        Figure::Edges(edges, _) => edges.iter().flatten().any(|it| to.footprint().contains(*it)),
        _ => {
            !matches!(figure, Figure::Fog(..))
                && figure.squares().iter().any(|it| to.footprint().contains(*it))
        }
    };
    discover(world, who, |world, it| is_near(it) && blocks(world, it)).is_some()
}

/// Shows the secret ground or lingering template that a creature has come upon, with its effect. Returns whether there was any.
pub fn spring_under(world: &mut World, who: Id) -> bool {
    let (space, is_aloft) = (world.creature(who).space, world.creature(who).drop() > Feet::ZERO);
    let found = discover(world, who, |world, figure| match figure {
        Figure::Template(KeptTemplate { template, lingers: true, effect: Some(_), .. }) => {
            template.area(world.map()).catches(&template.squares(world.map(), world.metric()), space)
        }
        Figure::Fog(..) => false,
        _ => !is_aloft && figure.squares().iter().any(|it| space.footprint().contains(*it)),
    });
    if let Some((_, Figure::Template(KeptTemplate { name, effect: Some(effect), .. }))) = &found {
        OutcomeSet::of(effect, name, None).deliver(world, &[who]);
    }
    found.is_some()
}

impl Figure {
    /// Returns what the figure is called in a list and in the log.
    pub fn name(&self) -> String {
        match self {
            Figure::Pen(..) => "A line".into(),
            Figure::Label(_, text) => text.clone(),
            Figure::Edges(_, EdgeKind::Wall) => "A wall".into(),
            Figure::Edges(_, EdgeKind::Window) => "A window".into(),
            Figure::Edges(_, EdgeKind::Gap) => "A gap".into(),
            Figure::Door(_) => "A door".into(),
            Figure::Ground(_, Ground::Wall | Ground::Obstacle) => "Rock".into(),
            Figure::Ground(_, Ground::Rubble) => "Difficult ground".into(),
            Figure::Ground(_, Ground::Water) => "Water".into(),
            Figure::Ground(_, Ground::DeepWater) => "Deep water".into(),
            Figure::Ground(..) => "Floor".into(),
            Figure::Pit(_, depth) => format!("A pit of {depth}"),
            Figure::Height(_, rise @ Feet(0..)) => format!("A rise of {rise}"),
            Figure::Height(_, rise) => format!("A drop of {}", -*rise),
            Figure::Light(_, bright) => format!("A light of {bright}"),
            Figure::Fog(..) => "Fog".into(),
            Figure::Template(kept) => kept.name.clone(),
        }
    }
}
