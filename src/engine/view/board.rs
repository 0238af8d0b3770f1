//! The board as one viewer may know it.

use std::collections::BTreeSet;
use std::sync::Arc;

use bevy::prelude::World;
use serde::Serialize;

use super::{ground, level_plan};
use crate::content::language::Who;
use crate::content::{
    Backdrop, ConditionDef, DamageKind, DoorKind, Effect, Face, Lamp, Look, Side, Tag, ZoneMaterial,
};
use crate::engine::combat::{dropped_weapons, thrown_weapons};
use crate::engine::dungeon::encounters;
use crate::engine::events::Viewer;
use crate::engine::query::{explored, obstruction};
use crate::engine::state::conditions::DISARMED;
use crate::engine::state::{
    Chest, Creature, Door, DoorState, Fight, Id, KnownTurn, OnFloor, Seconds, Stance, Trap, TrapState,
    WorldExt, Zone, clock, zone,
};
use crate::grid::{Feet, Footprint, Map, Place, Space, Square};

/// How one revealed square looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct SquareView {
    pub look: Look,
    /// Whether the party currently sees the square.
    pub in_sight: bool,
    /// The light on the square, from 0 to 255. It is 0 out of sight.
    pub light: u8,

    /// Whether the party has yet to explore the square. Only the DM is shown such a square.
    pub secret: bool,
    /// Whether the square is rock of which a picture shows only the edge, since more might reveal what lies
    /// behind.
    pub is_rim: bool,
}

/// A creature on the board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Token {
    pub id: Id,
    pub name: Arc<str>,
    pub about: String,
    pub face: Face,
    pub side: Side,
    pub stance: Stance,
    /// The number that tells the creature from others of its kind, if the viewer knows of any.
    pub number: Option<u16>,
    pub markers: Vec<MarkerView>,
    pub space: Space,
    /// The creature's height above the floor.
    pub height: Feet,
    /// The creature's height above the ground, which over a pit is the level of its rim.
    pub altitude: Feet,
    /// How far down a pit the creature is.
    pub depth: Feet,
    /// The creature's hit points and their maximum. The party sees a monster's only in quarters.
    pub health: (i32, i32),
    /// Whether `health` is in hit points rather than quarters.
    pub exact: bool,
    /// Whether the creature is riding or clinging to another.
    pub rides: bool,
    /// The half of its space that the token is shown in, if it shares the space with another of its size.
    pub half: Option<TokenHalf>,
    pub dead: bool,
    /// Whether the creature is a monster that waits off the board, for the party to come upon it.
    pub is_offstage: bool,
    /// The party does not see it. Only the monsters' player is shown such a token.
    pub secret: bool,
    pub conditions: Vec<Arc<ConditionDef>>,
    /// The radius of the bright light that the creature sheds.
    pub light: Feet,
    pub auras: Vec<AuraView>,
}

/// One of the DM's markers on a creature.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct MarkerView {
    pub name: String,
    /// How much longer it lasts, in words. Empty if it has no end.
    pub left: String,
    pub is_secret: bool,
}

fn markers(who: Creature, viewer: Viewer) -> Vec<MarkerView> {
    let left = |(end, _): (Seconds, Option<Id>)| match end.since(who.game_state.progress().clock) {
        Seconds(0) => "this round".into(),
        Seconds(..=6) => "1 round".into(),
        Seconds(seconds @ ..=60) => format!("{} rounds", seconds.div_ceil(Seconds::ROUND.0)),
        time => clock::span(time),
    };
    let seen = who.game_state.markers_on(who.id).filter(|it| !it.is_secret || viewer == Viewer::Dm);
    seen.map(|it| MarkerView {
        name: it.name.clone(),
        left: it.until.map(left).unwrap_or_default(),
        is_secret: it.is_secret,
    })
    .collect()
}

/// Numbers like creatures as their names do. The first of a kind has no number in its name, and is 1 beside another.
fn number_like_ones(mut tokens: Vec<Token>) -> Vec<Token> {
    let split = |name: &str| {
        name.rsplit_once(' ').and_then(|(kind, number)| Some((kind.to_string(), number.parse::<u16>().ok()?)))
    };
    let numbered: BTreeSet<String> = tokens.iter().filter_map(|it| Some(split(&it.name)?.0)).collect();
    for token in &mut tokens {
        token.number = split(&token.name).map(|it| it.1).or(numbered.contains(&*token.name).then_some(1));
    }
    tokens
}

/// An aura round a creature.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct AuraView {
    pub radius: Feet,
    /// Whether the aura is for the creature's allies, and not against its enemies.
    pub is_helpful: bool,
}

/// The widest aura that is shown. A wider one would cover the whole fight, and tell nothing.
const WIDEST_AURA: Feet = Feet(30);

/// Returns the auras that are at work round a creature: conditions that it radiates, and clauses that apply unbidden to those near it.
fn auras(who: Creature) -> Vec<AuraView> {
    let worth = |id| who.game_state.content().conditions.get(id).map_or(0, |it| it.worth);
    let radiated = who.effects().filter_map(|it| match it {
        Effect::Radiates(radius, _, id) => Some(AuraView { radius: *radius, is_helpful: worth(id) >= 0 }),
        _ => None,
    });
    let watching = who.status.clauses.iter().filter(|it| it.clause.offer.is_none()).filter_map(|it| match it
        .clause
        .of
    {
        Who::Allies(radius) | Who::MeAndAllies(radius) => Some(AuraView { radius, is_helpful: true }),
        Who::Enemies(radius) | Who::Others(radius) => Some(AuraView { radius, is_helpful: false }),
        _ => None,
    });
    let is_shown = |it: &AuraView| {
        (Feet::SQUARE..=WIDEST_AURA).contains(&it.radius) && who.is_present() && !who.is_incapacitated()
    };
    radiated.chain(watching).filter(is_shown).collect::<BTreeSet<_>>().into_iter().collect()
}

/// The half of a shared space that a token is shown in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum TokenHalf {
    Upper,
    Lower,
}

/// Gives each of two tokens of one size that share their squares, at any heights, its own half of them. The higher is the upper.
fn split_shared_spaces(mut tokens: Vec<Token>) -> Vec<Token> {
    let spaces: Vec<(Id, Space)> = tokens.iter().filter(|it| !it.dead).map(|it| (it.id, it.space)).collect();
    for token in tokens.iter_mut().filter(|it| !it.dead) {
        let other = spaces.iter().find(|it| it.0 != token.id && it.1.footprint() == token.space.footprint());
        token.half = other.map(|it| {
            if (it.1.z, it.0) < (token.space.z, token.id) { TokenHalf::Upper } else { TokenHalf::Lower }
        });
    }
    tokens
}

/// A door, chest or trap, and its state.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub enum Fixture {
    Door(DoorKind, DoorState),
    Chest { open: bool, locked: bool },
    Trap(String, TrapState),
}

impl Fixture {
    /// Whether the party has yet to find the fixture. Only the DM is shown such a fixture.
    pub fn is_secret(&self) -> bool {
        matches!(self, Fixture::Door(DoorKind::Secret, _) | Fixture::Trap(_, TrapState::Hidden))
    }
}

/// A spell's zone or floating weapon, as a viewer sees it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ZoneView {
    pub name: Arc<str>,
    pub of: ZoneMaterial,
    /// The type of damage that the zone deals, if any.
    pub kind: Option<DamageKind>,
    pub squares: Vec<Square>,
    /// The squares beside the zone that it also burns.
    pub fringe: Vec<Square>,
    /// Whether it is a weapon that floats in its square.
    pub is_weapon: bool,
}

/// A creature's place in the turn order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct TurnOrderEntry {
    pub id: Id,
    pub name: Arc<str>,
    pub face: Face,
    pub stance: Stance,
    pub initiative: i32,
    pub acted: bool,
    /// Whether the party is unaware that the creature is in the fight.
    pub secret: bool,
}

/// All that a viewer may know of the board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct View {
    /// The map, with solid rock in every square that the viewer does not know.
    pub map: Map,
    /// How each square looks, by [`Map::index`], or `None` if it is not revealed.
    pub squares_seen: Vec<Option<SquareView>>,
    /// The level's picture. Only the squares that have a `SquareView` may be shown.
    pub picture: Option<Backdrop>,
    pub tokens: Vec<Token>,
    pub fixtures: Vec<(Id, Place, Fixture)>,
    pub props: Vec<(Tag, Square)>,
    pub zones_seen: Vec<ZoneView>,
    pub drawings: Vec<super::DrawingView>,
    /// The level's fixed lights.
    pub lamps: Vec<Lamp>,
    /// The spaces in which something is stirring, that will appear when the turn ends.
    pub stirrings: Vec<Footprint>,
    pub order: Vec<TurnOrderEntry>,
    /// The round, in a fight.
    pub round: Option<u32>,
    /// The creature whose turn it is or, during the turn of one that the viewer has not met, the last known
    /// one.
    pub current: Option<Id>,
}

impl View {
    /// Returns what a viewer may currently know of a game.
    pub fn of(world: &World, viewer: Viewer) -> View {
        let is_dm = viewer == Viewer::Dm;
        let charted = |square: Square| is_dm || explored::is_explored(world, square);
        let (map, squares_seen) = ground::of(world, viewer);

        let stands =
            |door: &Door| door.remembered.filter(|_| !is_dm).unwrap_or((door.def.kind, door.door_state));
        let doors = world.with_component::<Door>().map(|(id, door)| (id, door.def.place(), stands(door)));
        let doors = doors.filter(|(.., (kind, _))| is_dm || *kind != DoorKind::Secret);
        let traps =
            world.with_component::<Trap>().filter(|(_, trap)| is_dm || trap.state != TrapState::Hidden);
        let chest = |chest: &Chest| Fixture::Chest { open: chest.open, locked: chest.def.locked.is_some() };
        let fixtures =
            (doors.map(|(id, place, (kind, door_state))| (id, place, Fixture::Door(kind, door_state))))
                .chain(traps.map(|(id, trap)| {
                    (id, Place::In(trap.def.at), Fixture::Trap(trap.def.name.clone(), trap.state))
                }))
                .chain(world.with_component::<Chest>().map(|(id, it)| (id, Place::In(it.def.at), chest(it))));

        let piles = world.with_component::<OnFloor>().map(|it| (Tag::of("sack"), it.1.0));
        let piles = piles.chain(
            thrown_weapons::squares(world)
                .chain(dropped_weapons::squares(world))
                .map(|at| (Tag::of("thrown-weapon"), at)),
        );
        let is_known = |zone: &&Zone| {
            !zone.def.hidden
                || viewer == Viewer::Dm
                || world.side(Side::Party).any(|it| obstruction::knows_of(it, zone))
        };
        let zones_seen = zone::all(world)
            .iter()
            .filter(|it| is_known(it) && !crate::engine::dungeon::drawings::is_template(it))
            .map(|zone| ZoneView {
                name: zone.outcome_set.name.clone(),
                of: zone.def.of,
                kind: zone.outcome_set.kind(),
                squares: zone.squares.iter().copied().filter(|&it| charted(it)).collect(),
                fringe: zone.fringe.iter().copied().filter(|&it| charted(it)).collect(),
                is_weapon: false,
            });
        let floating = world.present().flat_map(Creature::active_conditions).filter_map(|active| {
            let (at, name) = (
                active.at.filter(|_| active.id != DISARMED)?.at,
                world.content().conditions.get(&active.id)?.name.as_str().into(),
            );
            Some(ZoneView {
                name,
                of: ZoneMaterial::Air,
                kind: Some(DamageKind::Force),
                squares: charted(at).then_some(at).into_iter().collect(),
                fringe: Vec::new(),
                is_weapon: true,
            })
        });
        let (order, turn) = world.fight().map(|fight| turn_order(world, fight, viewer)).unwrap_or_default();
        let tokens = world.creatures().filter(|&it| viewer.sees(it)).map(|it| token(it, viewer)).collect();
        View {
            drawings: super::drawings::of(world, viewer, &map),
            map,
            squares_seen,
            tokens: number_like_ones(split_shared_spaces(tokens)),
            fixtures: fixtures.filter(|(_, place, _)| place.squares().into_iter().any(charted)).collect(),
            picture: world.level().picture.clone(),
            lamps: world.layout().lights.iter().filter(|it| charted(it.at)).cloned().collect(),
            stirrings: encounters::stirring(world)
                .filter(|&it| !viewer.sees(it))
                .map(|it| it.space.footprint())
                .collect(),
            props: level_plan::scenery(world.level()).chain(piles).filter(|it| charted(it.1)).collect(),
            zones_seen: zones_seen
                .chain(floating)
                .filter(|zone_view| !zone_view.squares.is_empty())
                .collect(),
            round: turn.as_ref().map(|turn| turn.round),
            current: turn.map(|turn| turn.current).filter(|&id| order.iter().any(|slot| slot.id == id)),
            order,
        }
    }

    /// Returns how a square looks, if it is revealed.
    pub fn square_view(&self, square: Square) -> Option<SquareView> {
        self.squares_seen[self.map.index(square)?]
    }

    /// Returns a creature's token, if the view has one.
    pub fn token(&self, id: Id) -> Option<&Token> {
        self.tokens.iter().find(|token| token.id == id)
    }
}

/// Returns the turn order and current turn as a viewer knows them. A monster that the party has met stays
/// listed while out of sight, even if it dies there.
fn turn_order(world: &World, fight: &Fight, viewer: Viewer) -> (Vec<TurnOrderEntry>, Option<KnownTurn>) {
    let knows = |it: Creature| (it.is_met() && !it.is_hidden()) || viewer.sees(it);
    let is_listed =
        |it: Creature| knows(it) && !(it.is_dead() && (it.is_known_to(Side::Party) || !viewer.is_party()));
    let listed =
        || fight.order.iter().map(|&(id, total)| (world.creature(id), total)).filter(|it| is_listed(it.0));
    let now = |current: Id| KnownTurn { current, round: fight.round, acted: fight.acted.clone() };
    let turn = match &fight.known {
        _ if knows(world.creature(fight.current)) => now(fight.current),
        Some(known) if listed().any(|it| it.0.id == known.current) => known.clone(),
        _ => {
            now(listed().map(|it| it.0.id).min_by_key(|id| fight.acted.contains(id)).unwrap_or(fight.current))
        }
    };
    let slot = |(it, initiative): (Creature, i32)| TurnOrderEntry {
        id: it.id,
        name: it.name().clone(),
        face: it.sheet.face(),
        stance: it.stance(),
        initiative,
        acted: turn.acted.contains(&it.id) && it.id != turn.current,
        secret: !it.is_met() || it.is_hidden(),
    };
    (listed().map(slot).collect(), Some(turn))
}

fn token(creature: Creature, viewer: Viewer) -> Token {
    let exact = !viewer.is_party() || creature.is_hero();

    let given = |id: &&_| creature.active_conditions().iter().any(|active| active.id == **id);
    let conditions = creature
        .conditions()
        .iter()
        .filter(given)
        .filter_map(|id| creature.game_state.content().conditions.get(id));
    Token {
        id: creature.id,
        name: creature.name().clone(),
        about: creature.sheet.about.clone(),
        face: creature.sheet.face(),
        side: creature.side(),
        stance: creature.stance(),
        number: None,
        markers: markers(creature, viewer),
        space: creature.space,
        height: creature.drop(),
        altitude: creature.altitude(),
        depth: (creature.game_state.map().cell(creature.space.at).ground - creature.space.z).max(Feet::ZERO),
        health: if exact { (creature.hp(), creature.max_hp()) } else { (creature.quarters_left(), 4) },
        exact,
        rides: creature.mount().is_some(),
        half: None,
        dead: creature.is_dead(),
        is_offstage: creature.is_offstage(),
        secret: !creature.is_known_to(Side::Party),
        conditions: conditions.cloned().collect(),
        light: if creature.is_present() { creature.status.light_radius } else { Feet::ZERO },
        auras: auras(creature),
    }
}
