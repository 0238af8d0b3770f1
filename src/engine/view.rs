//! What a viewer may know of a game. This is the one place where secrets are filtered: a screen that
//! is drawn from a [`View`] cannot give one away.

use std::sync::Arc;

use bevy::prelude::World;

use super::conditions::Conditions;
use super::fixtures::{Chest, Door, Leaf, Trap, TrapState};
use super::journal::Entry;
use super::*;
use crate::content::{ConditionDef, DoorKind, Goal, Light, Look, Side, Tag};
use crate::grid::{Cell, Feet, Fill, Map, Place, Space, Square};

/// Who is looking.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Viewer {
    #[default]
    Party,
    /// The party and the monsters' player, at one screen: the party's map, and every monster on it.
    BothSides,
    /// Sees everything.
    Dm,
}

impl Viewer {
    /// Whether it gets to know of an entry of the journal.
    pub fn witnesses(self, entry: &Entry) -> bool {
        self != Viewer::Party
            || entry.unseen.is_empty()
            || entry.what.cast().iter().flatten().any(|id| !entry.unseen.contains(id))
    }
}

/// How one square on the table looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Patch {
    pub look: Look,
    /// The party sees it now.
    pub in_sight: bool,
    /// How much light falls on it, from 0 to 255. Out of sight, none.
    pub light: u8,
}

/// A creature on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    pub id: Id,
    pub name: Arc<str>,
    pub about: String,
    pub emblem: Option<Tag>,
    pub side: Side,
    pub space: Space,
    /// How far it is above the floor.
    pub height: Feet,
    /// Its hit points and their maximum; of a monster, the party knows only the quarter.
    pub health: (i32, i32),
    /// `health` is in hit points.
    pub exact: bool,
    pub dead: bool,
    /// The party does not see it. Only the monsters' player is shown such a token.
    pub secret: bool,
    pub conditions: Vec<Arc<ConditionDef>>,
}

/// What a fixture is, and how it stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fixture {
    Door(DoorKind, Leaf),
    Chest { open: bool, locked: bool },
    Trap(String, TrapState),
}

/// A creature's place in the turn order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slot {
    pub id: Id,
    pub name: Arc<str>,
    pub emblem: Option<Tag>,
    pub side: Side,
    pub initiative: i32,
    pub acted: bool,
}

/// All that a viewer may know of the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    /// The map, with solid rock wherever the viewer knows no better.
    pub map: Map,
    /// For each square, by [`Map::index`], how it looks if it is on the table.
    pub patches: Vec<Option<Patch>>,
    pub tokens: Vec<Token>,
    pub fixtures: Vec<(Id, Place, Fixture)>,
    pub props: Vec<(Tag, Square)>,
    pub order: Vec<Slot>,
    /// The round, in a fight.
    pub round: Option<u32>,
    /// Whose turn it is, if that is someone whom the viewer knows of.
    pub current: Option<Id>,
}

impl View {
    /// What a viewer may know of a game now.
    pub fn of(world: &World, viewer: Viewer) -> View {
        let is_dm = viewer == Viewer::Dm;
        let charted = |square: Square| is_dm || senses::is_charted(world, square);
        let runs_monsters = viewer != Viewer::Party;
        let shown = |creature: &Creature| {
            is_dm || creature.is_known_to(Side::Party) || (runs_monsters && creature.is_present())
        };
        let (map, patches) = ground(world, is_dm);

        let doors = world.all::<Door>().filter(|(_, door)| is_dm || door.def.kind != DoorKind::Secret);
        let traps = world.all::<Trap>().filter(|(_, trap)| is_dm || trap.state != TrapState::Hidden);
        let chest = |chest: &Chest| Fixture::Chest { open: chest.open, locked: chest.def.locked.is_some() };
        let fixtures =
            (doors.map(|(id, door)| (id, door.def.place(), Fixture::Door(door.def.kind, door.leaf))))
                .chain(traps.map(|(id, trap)| {
                    (id, Place::In(trap.def.at), Fixture::Trap(trap.def.name.clone(), trap.state))
                }))
                .chain(world.all::<Chest>().map(|(id, it)| (id, Place::In(it.def.at), chest(it))));

        let level = world.level();
        let lamps =
            level.lights.iter().map(|lamp| (lamp.prop.clone().unwrap_or(Tag::of("brazier")), lamp.at));
        let goal = if let Goal::Reach(square) = level.goal { Some((Tag::of("goal"), square)) } else { None };

        let in_order =
            world.fight().into_iter().flat_map(|fight| fight.order.iter().map(move |it| (fight, *it)));
        let order: Vec<Slot> = (in_order
            .map(|(fight, (id, initiative))| (fight, world.creature(id), initiative)))
        .filter(|(_, it, _)| !it.is_dead() && (shown(it) || it.own::<Trace>().met))
        .map(|(fight, it, initiative)| Slot {
            id: it.id,
            name: it.name().clone(),
            emblem: it.sheet.emblem.clone(),
            side: it.side(),
            initiative,
            acted: fight.acted.contains(&it.id),
        })
        .collect();
        View {
            map,
            patches,
            tokens: world.creatures().filter(shown).map(|creature| token(creature, runs_monsters)).collect(),
            fixtures: fixtures.filter(|(_, place, _)| place.squares().into_iter().any(charted)).collect(),
            props: level.props.iter().cloned().chain(lamps).chain(goal).filter(|it| charted(it.1)).collect(),
            round: world.fight().map(|fight| fight.round),
            current: world
                .fight()
                .map(|fight| fight.current)
                .filter(|&id| order.iter().any(|slot| slot.id == id)),
            order,
        }
    }

    /// How a square looks, if it is on the table.
    pub fn patch(&self, square: Square) -> Option<Patch> {
        self.patches[self.map.index(square)?]
    }

    /// One token.
    pub fn token(&self, id: Id) -> Option<&Token> {
        self.tokens.iter().find(|token| token.id == id)
    }
}

fn token(creature: Creature, runs_monsters: bool) -> Token {
    let exact = runs_monsters || creature.is_hero();
    let (hp, most) = (creature.hp(), creature.max_hp());
    let given = |id: &&_| creature.own::<Conditions>().0.iter().any(|active| active.id == **id);
    let conditions = creature
        .conditions()
        .iter()
        .filter(given)
        .filter_map(|id| creature.world.content().conditions.get(id));
    Token {
        id: creature.id,
        name: creature.name().clone(),
        about: creature.sheet.about.clone(),
        emblem: creature.sheet.emblem.clone(),
        side: creature.side(),
        space: creature.space,
        height: creature.drop(),
        health: if exact { (hp, most) } else { ((4 * hp + most - 1) / most, 4) },
        exact,
        dead: creature.is_dead(),
        secret: !creature.is_known_to(Side::Party),
        conditions: conditions.cloned().collect(),
    }
}

fn ground(world: &World, is_dm: bool) -> (Map, Vec<Option<Patch>>) {
    let (real, layout) = (world.map(), world.layout());
    let secret: Vec<Place> = world
        .all::<Door>()
        .filter(|it| it.1.def.kind == DoorKind::Secret)
        .map(|it| it.1.def.place())
        .collect();
    let heroes: Vec<Creature> = world.side(Side::Party).collect();
    let lights: Vec<_> = senses::lights(world).collect();
    let known = |square: Square| is_dm || senses::is_charted(world, square);
    let mut map = Map::filled(real.width(), real.height(), Cell::WALL);
    let mut patch = |square: Square| {
        let floors =
            std::iter::once(square).chain(square.neighbours()).filter(|&it| real.is_open(it) && known(it));
        let tile = floors.clone().find_map(|it| layout.tile_at(it));
        if !known(square) || floors.count() == 0 {
            return None;
        }
        let disguised = !is_dm && secret.contains(&Place::In(square));
        if real.cell(square).fill != Fill::Wall && !disguised {
            map.edit(square, |cell| *cell = *real.cell(square));
        }
        // A wall shows the light of the floor beside it, and so never any from behind.
        let open = real.is_open(square);
        let eyes = || {
            heroes.iter().filter(|hero| {
                open && (hero.faces(square) || (hero.hp() == 0 && real.has_line(hero.space.at, square)))
            })
        };
        let light =
            if eyes().next().is_some() || (is_dm && open) { brightness(world, &lights, square) } else { 0 };
        let in_sight = eyes().any(|hero| {
            hero.darkvision_reaches(square) || senses::is_lit_by(world, square, lights.iter().copied())
        });
        let look = tile.map(|tile| world.level().tiles[tile.0].look).unwrap_or_default();
        Some(Patch { look, in_sight, light })
    };
    let patches = real.squares().map(&mut patch).collect();
    for (a, b) in real.barred_edges().filter(|&(a, b)| known(a) || known(b)) {
        map.set_shut(Place::Between(a, b), true);
    }
    (map, patches)
}

/// Light for the eye: it falls off smoothly, and gives out where dim light does.
fn brightness(world: &World, lights: &[(Square, Feet)], square: Square) -> u8 {
    let ambient = match senses::ambient_light(world, square) {
        Light::Dark => 0,
        Light::Dim => 90,
        Light::Bright => 200,
    };
    let from_lamp = |&(at, bright): &(Square, Feet)| {
        let apart = (i64::from(at.x - square.x).pow(2) + i64::from(at.y - square.y).pow(2)) * 256;
        let strength = 255 - 255 * apart.isqrt() / (16 * i64::from(bright.squares() * 2 + 2).max(1));
        if strength > 0 && world.map().has_line(at, square) { strength } else { 0 }
    };
    lights.iter().map(from_lamp).fold(ambient, |sum, more| sum + more * (255 - sum) / 255) as u8
}
