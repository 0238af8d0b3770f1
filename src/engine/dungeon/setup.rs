//! Filling a new world with a level's heroes, monsters and fixtures.

use std::sync::Arc;

use bevy::prelude::World;

use super::{names, noticing, tiles};
use crate::content::{
    Content, CreatureDef, CreatureId, Difficulty, Effect, Fault, Level, Light, Side, SideTactics, same_name,
};
use crate::engine::character::{attunement, levels, spellbook, status};
use crate::engine::clauses;
use crate::engine::combat::turns;
use crate::engine::commands::Target;
use crate::engine::dice::{Amendments, DiceRng};
use crate::engine::events::Journal;
use crate::engine::query::{powers, reach};
use crate::engine::questions::AnswerLog;
use crate::engine::ruleset::Ruleset;
use crate::engine::state::conditions::{SQUEEZING, UNDERWATER};
use crate::engine::state::{
    ActiveCondition, CampaignState, Chest, Counters, CreatureState, Dm, DmNotes, Door, DoorState, Dungeon,
    Fog, GameState, Gear, Health, Id, Identity, Item, Naming, Offstage, Position, RuleComponents, Seat,
    Seats, StatBlock, Statistics, Trap, TrapState, Until, WorldExt,
};
use crate::grid::{Feet, Space};

/// Puts a hero on the board, under an unused name.
pub fn enlist(world: &mut World, def: Arc<CreatureDef>, space: Space) -> Id {
    let name = names::numbered(world, &def.name, |_| true);
    let who = spawn(world, def, &name, Side::Party, space);
    levels::welcome(world, who);
    who
}

/// The choices made before a delve.
#[derive(Clone, Debug, Default)]
pub struct GameSetup {
    pub rules: Ruleset,
    pub seed: u64,
    /// The marching order from front to back: each hero's index in the party, and its seat. If empty, the
    /// heroes march as listed and the computer plays them.
    pub marching: Vec<(usize, Seat)>,
    pub monsters: Seat,
    pub dm: Dm,
    /// The heroes to use in place of the level's own.
    pub party: Option<Vec<Arc<CreatureDef>>>,
    /// The character level of the default heroes, in place of the one that the dungeon names.
    pub level: Option<u8>,
    pub difficulty: Difficulty,
    /// How well the computer plays, in place of what the difficulty says.
    pub tactics: Option<SideTactics>,
}

/// Returns a world with its resources and rules, but no creatures or fixtures.
pub fn empty(dungeon: Dungeon, ruleset: Arc<Ruleset>, seed: u64) -> World {
    let mut world = World::new();
    world.insert_resource(Fog::over(&dungeon.level));
    world.insert_resource(DiceRng::new(seed));
    world.insert_resource(GameState::new(dungeon));

    world.init_resource::<RuleComponents>();
    world.init_resource::<Journal>();

    world.init_resource::<Statistics>();
    world.init_resource::<Seats>();
    world.init_resource::<Counters>();
    world.init_resource::<AnswerLog>();

    world.init_resource::<DmNotes>();
    world.init_resource::<crate::engine::state::DmMaps>();
    world.init_resource::<crate::engine::state::Drawings>();
    world.init_resource::<CampaignState>();
    world.init_resource::<Amendments>();
    clauses::install(&mut world, ruleset);
    world
}

/// Spawns a creature and its gear.
pub fn spawn(world: &mut World, mut def: Arc<CreatureDef>, name: &str, side: Side, space: Space) -> Id {
    let mut unarmed = def.unarmed_strike();
    if def.attacks.iter().all(|it| !same_name(&it.name, &unarmed.name)) {
        unarmed.properties.push(crate::content::Property::Unlisted);
        Arc::make_mut(&mut def).attacks.push(unarmed);
    }
    let is_formless =
        || def.traits.iter().any(|it| it.effects.contains(&Effect::ImmuneTo(SQUEEZING.clone())));
    let squeezed = space.span < def.size.span() && !is_formless();
    let who = world.spawn_with_id(());
    let identity = Identity {
        name: name.into(),
        side,
        naming: Naming::Given,
        is_monster: side == Side::Foes,
        is_neutral: false,
    };
    let mut creature = CreatureState::new(who, identity, StatBlock(def.clone()), Position(space));
    creature.conditions.0.extend(squeezed.then(|| ActiveCondition::new(&SQUEEZING, Until::Removed)));
    let is_underwater = world.map().is_underwater(space);
    creature.conditions.0.extend(is_underwater.then(|| ActiveCondition::new(&UNDERWATER, Until::Removed)));
    world.game_state_mut().roster.add(creature);
    let gear = def.gear.iter().map(|item| world.spawn_with_id(Item(item.clone()))).collect();
    world.set(who, Gear(gear));
    attunement::begin(world, who);
    status::refresh(world, who);
    let most = world.creature(who).max_hp();
    world.edit(who, |health: &mut Health| health.hp = most);
    who
}

/// Spawns a monster offstage. If `name` is `None`, the monster is numbered.
pub fn spawn_monster(world: &mut World, def: Arc<CreatureDef>, name: Option<&str>, space: Space) -> Id {
    let called = name.map_or_else(|| names::numbered(world, &def.name, |_| true), Arc::from);
    let who = spawn(world, world.progress().difficulty.adjust(def), &called, Side::Foes, space);
    world.set_offstage(who, Some(Offstage::default()));
    if name.is_none() {
        world.edit(who, |identity: &mut Identity| identity.naming = Naming::Numbered);
    }
    who
}

/// Returns the starting space for an index in the marching order: the level's square for it, or else the
/// nearest free space to the last such square.
pub fn starting_space(world: &World, place: usize, def: &CreatureDef) -> Result<Space, Fault> {
    let start = &world.level().start;
    let at = start.get(place).or(start.last()).copied().unwrap_or_default();
    let free = reach::nearest_free(world, at, def.size, Id(u32::MAX));
    free.ok_or_else(|| Fault::at(at, format!("there is no room for {} at or near {at}", def.name)))
}

/// Spawns the level's doors, traps and chests.
pub fn spawn_fixtures(world: &mut World) {
    let (level, layout) = (world.level().clone(), world.layout().clone());
    layout.doors.iter().for_each(|def| {
        _ = world.spawn_with_id(Door { def: def.clone(), door_state: DoorState::Shut, remembered: None })
    });
    level
        .traps
        .iter()
        .for_each(|def| _ = world.spawn_with_id(Trap { def: def.clone(), state: TrapState::Hidden }));
    level.chests.iter().for_each(|def| _ = world.spawn_with_id(Chest { def: def.clone(), open: false }));
}

/// Lays the tiles that the heroes stand on.
pub fn lay_first_tiles(world: &mut World) {
    let tiles: Vec<_> = world.present().filter_map(|it| world.layout().tile_at(it.space.at)).collect();
    tiles.into_iter().for_each(|tile| tiles::lay_tile(world, tile));
}

/// Has the first hero who carries a light source light it, if the dungeon has a dark tile.
fn light_first_torch(world: &mut World) {
    let is_lit = world.side(Side::Party).any(|hero| hero.status.light_radius > Feet::ZERO);
    let dark = !is_lit && world.level().tiles.iter().any(|tile| tile.light == Light::Dark);
    let light = world.side(Side::Party).filter(|_| dark).find_map(|hero| {
        let mut carried = powers::known(hero).filter(|power| power.item.is_some());
        carried
            .find(|power| crate::engine::magic::powers::gives_light(world, power.def))
            .map(|power| (hero.id, power.def.id.clone()))
    });
    if let Some((hero, power)) = light {
        _ = crate::engine::magic::powers::invoke(world, hero, &power, &Target::Myself, None);
    }
}

/// Spawns the level's monsters offstage, on their starting squares.
pub fn spawn_monsters(world: &mut World) -> Result<(), Fault> {
    for monster in &world.level().clone().monsters {
        let mut def = world.content().find_creature(&monster.base)?.clone();
        monster.hp.into_iter().for_each(|hp| Arc::make_mut(&mut def).hp = hp);
        let no_room = || Fault::at(monster.at, format!("{} does not fit at {}", def.name, monster.at));
        let space = world.map().placed(monster.at, def.size, monster.altitude).ok_or_else(no_room)?;
        let who = spawn_monster(world, def, monster.name.as_deref(), space);
        let hidden = monster.hidden && world.resource::<Seats>().has_dm();
        world.set(who, crate::engine::state::Sighting { hidden, ..Default::default() });
        let ambush = monster.ambush || (monster.hidden && !hidden);
        world.set_offstage(who, Some(Offstage { ambush, unwary: monster.unwary, lost: false }));
    }
    Ok(())
}

/// Begins play, once the party is on the board.
pub fn open(world: &mut World) {
    lay_first_tiles(world);
    light_first_torch(world);
    turns::begin_exploring(world);
    noticing::notice(world);
}

/// Returns a world that holds only the party, in marching order. `own` are the heroes unless the setup brings
/// others.
pub fn with_party(dungeon: Dungeon, start: GameSetup, own: &[CreatureId], level: u8) -> Result<World, Fault> {
    let own = || own.iter().map(|id| dungeon.content.sheet(id, start.level.or(Some(level)))).collect();
    let party: Vec<_> = start.party.map_or_else(own, Ok::<_, Fault>)?;
    let mut world = empty(dungeon, start.rules.into(), start.seed);
    let progress = &mut world.game_state_mut().progress;
    (progress.difficulty, progress.tactics) =
        (start.difficulty, start.tactics.unwrap_or(start.difficulty.tactics()));
    let mut seats = Seats { foes: start.monsters, dm: start.dm, ..Default::default() };
    let as_listed = (0..party.len()).map(|hero| (hero, Seat::Computer)).collect();
    let marching = if start.marching.is_empty() { as_listed } else { start.marching };
    for (place, (hero, seat)) in marching.into_iter().enumerate() {
        let Some(def) = party.get(hero) else { continue };
        let space = starting_space(&world, place, def)?;
        let who = enlist(&mut world, def.clone(), space);
        levels::may_join(world.creature(who))
            .map_err(|why| Fault::at_field("party", format!("{} cannot play. {why}", def.name)))?;
        seats.exceptions.insert(who, seat);
        spellbook::attach_build(&mut world, who);
        levels::prepare_first_list(&mut world, who);
    }
    world.insert_resource(seats);
    Ok(world)
}

/// Returns a world that holds one hero and nothing else, to show how some rules affect that hero.
pub fn with_one_hero(def: CreatureDef, content: Arc<Content>, rules: Arc<Ruleset>) -> Result<World, Fault> {
    let level = Level::camp();
    let layout = crate::content::Layout::new(&level)?.into();
    let mut world = empty(Dungeon { level: level.into(), layout, content, region: None }, rules, 0);
    let space = starting_space(&world, 0, &def)?;
    enlist(&mut world, def.into(), space);
    Ok(world)
}
