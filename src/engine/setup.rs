//! Sets a new game up, from a level or from a scenario.

use std::sync::Arc;

use bevy::prelude::World;

use super::ask::Asking;
use super::budget::Budget;
use super::conditions::{Active, Conditions, DYING, FLYING, SQUEEZING, Until};
use super::fixtures::{Chest, Door, Leaf, Trap, TrapState};
use super::journal::Journal;
use super::luck::{Luck, Purpose};
use super::snapshot::Registry;
use super::*;
use crate::content::CreatureId;
use crate::content::{Content, CreatureDef, Effect, Fault, Level, Light, Scenario, Side, same_name};
use crate::grid::{Feet, Space};

/// The choices made before a delve.
#[derive(Clone, Debug, Default)]
pub struct Start {
    pub rules: Ruleset,
    pub seed: u64,
    /// The heroes from front to back, each by its place in the level's party and with its player.
    /// With none, they march as listed and the computer plays them.
    pub marching: Vec<(usize, Seat)>,
    pub monsters: Seat,
    pub dm: Dm,
    /// Heroes in place of the level's own.
    pub party: Option<Vec<Arc<CreatureDef>>>,
    /// The level of the level's own heroes, in place of the one that it names.
    pub level: Option<u8>,
}

/// A world with its resources and rules, and nothing in it.
pub(super) fn empty(dungeon: Dungeon, ruleset: Arc<Ruleset>, seed: u64) -> World {
    let mut world = World::new();
    world.insert_resource(Fog::over(&dungeon.level));
    world.insert_resource(Luck::new(seed));
    world.insert_resource(Scene::new(dungeon));

    world.init_resource::<Registry>();
    world.init_resource::<Journal>();

    world.init_resource::<Tally>();
    world.init_resource::<Seats>();
    world.init_resource::<Asking>();

    world.init_resource::<dm::Notes>();
    world.init_resource::<journey::Journey>();
    world.init_resource::<dm::amend::Amendments>();
    rule::install(&mut world, ruleset);
    world
}

/// Makes a creature, and its gear.
pub(super) fn spawn(
    world: &mut World,
    mut def: Arc<CreatureDef>,
    name: &str,
    side: Side,
    space: Space,
) -> Id {
    let mut unarmed = def.unarmed_strike();
    if def.attacks.iter().all(|it| !same_name(&it.name, &unarmed.name)) {
        unarmed.properties.push(crate::content::Property::Unlisted);
        Arc::make_mut(&mut def).attacks.push(unarmed);
    }
    let is_formless =
        || def.traits.iter().any(|it| it.effects.contains(&Effect::ImmuneTo(SQUEEZING.clone())));
    let squeezed = space.span < def.size.span() && !is_formless();
    let who = world.create((
        Identity { name: name.into(), side, naming: Naming::Given },
        Body(space),
        Health { hp: def.hp.into(), ..Default::default() },
        Conditions(squeezed.then(|| Active::new(&SQUEEZING, Until::Removed)).into_iter().collect()),
        (Spent::default(), Gear::default(), Trace::default(), Budget::default()),
        Sheet(def.clone()),
    ));
    let gear = def.gear.iter().map(|item| world.create(Item(item.clone()))).collect();
    world.put(who, Gear(gear));
    super::attunement::begin(world, who);
    conditions::refresh(world, who);
    let most = world.creature(who).max_hp();
    world.edit(who, |health: &mut Health| health.hp = most);
    who
}

/// Makes a monster, offstage. With no name it gets a number.
pub(super) fn spawn_monster(
    world: &mut World,
    def: Arc<CreatureDef>,
    name: Option<&str>,
    space: Space,
) -> Id {
    let called = name.map_or_else(|| names::numbered(world, &def.name, |_| true), Arc::from);
    let who = spawn(world, def, &called, Side::Foes, space);
    world.put(who, Offstage::default());
    if name.is_none() {
        world.edit(who, |identity: &mut Identity| identity.naming = Naming::Numbered);
    }
    who
}

/// Where the hero at a place in the marching order starts: on the level's square for it, or else as near
/// to the last one as there is room.
pub(super) fn starting_space(world: &World, place: usize, def: &CreatureDef) -> Result<Space, Fault> {
    let start = &world.level().start;
    let at = start.get(place).or(start.last()).copied().unwrap_or_default();
    let free = falling::nearest_free(world, at, def.size, Id(u32::MAX));
    free.ok_or_else(|| Fault::at(at, format!("there is no room for {} at or near {at}", def.name)))
}

pub(super) fn furnish(world: &mut World) {
    let (level, layout) = (world.level().clone(), world.layout().clone());
    layout
        .doors
        .iter()
        .for_each(|def| _ = world.create(Door { def: def.clone(), leaf: Leaf::Shut, remembered: None }));
    level.traps.iter().for_each(|def| _ = world.create(Trap { def: def.clone(), state: TrapState::Hidden }));
    level.chests.iter().for_each(|def| _ = world.create(Chest { def: def.clone(), open: false }));
}

/// Lays the tiles that the heroes stand on.
fn lay_first_tiles(world: &mut World) {
    let tiles: Vec<_> = world.present().filter_map(|it| world.layout().tile_at(it.space.at)).collect();
    tiles.into_iter().for_each(|tile| encounter::lay(world, tile));
}

/// In a dark dungeon, the first hero who carries a light goes in with it lit.
fn strike_a_light(world: &mut World) {
    let is_lit = world.side(Side::Party).any(|hero| hero.status.glow > Feet::ZERO);
    let dark = !is_lit && world.level().tiles.iter().any(|tile| tile.light == Light::Dark);
    let light = world.side(Side::Party).filter(|_| dark).find_map(|hero| {
        let mut carried = powers::known(hero).filter(|power| power.item.is_some());
        carried
            .find(|power| powers::gives_light(world, power.def))
            .map(|power| (hero.id, power.def.id.clone()))
    });
    if let Some((hero, power)) = light {
        _ = powers::invoke(world, hero, &power, &Target::Myself, None);
    }
}

/// Puts the level's monsters in their lairs.
pub(super) fn populate(world: &mut World) -> Result<(), Fault> {
    for monster in &world.level().clone().monsters {
        let mut def = world.content().find_creature(&monster.base)?.clone();
        monster.hp.into_iter().for_each(|hp| Arc::make_mut(&mut def).hp = hp);
        let no_room = || Fault::at(monster.at, format!("{} does not fit at {}", def.name, monster.at));
        let space = world.map().placed(monster.at, def.size, monster.altitude).ok_or_else(no_room)?;
        let who = spawn_monster(world, def, monster.name.as_deref(), space);
        world.put(who, Offstage { ambush: monster.ambush, unwary: monster.unwary, lost: false });
    }
    Ok(())
}

/// The party is on the board, and play begins.
pub(super) fn open(world: &mut World) {
    lay_first_tiles(world);
    strike_a_light(world);
    turns::begin_lull(world);
    encounter::notice(world);
}

/// A world with the party in marching order, and nobody else. `own` are the heroes unless others are brought.
pub(super) fn muster(dungeon: Dungeon, start: Start, own: &[CreatureId], level: u8) -> Result<World, Fault> {
    let own = || own.iter().map(|id| dungeon.content.sheet(id, start.level.or(Some(level)))).collect();
    let party: Vec<_> = start.party.map_or_else(own, Ok::<_, Fault>)?;
    let mut world = empty(dungeon, start.rules.into(), start.seed);
    let mut seats = Seats { foes: start.monsters, dm: start.dm, ..Default::default() };
    let as_listed = (0..party.len()).map(|hero| (hero, Seat::Computer)).collect();
    let marching = if start.marching.is_empty() { as_listed } else { start.marching };
    for (place, (hero, seat)) in marching.into_iter().enumerate() {
        let Some(def) = party.get(hero) else { continue };
        let space = starting_space(&world, place, def)?;
        let who = heroes::enlist(&mut world, def.clone(), space);
        heroes::admit(world.creature(who))
            .map_err(|why| Fault::near("party:", format!("{} cannot play. {why}", def.name)))?;
        seats.exceptions.insert(who, seat);
    }
    world.insert_resource(seats);
    Ok(world)
}

impl Game {
    /// Starts a delve.
    pub fn delve(level: Arc<Level>, content: Arc<Content>, start: Start) -> Result<Game, Fault> {
        let content = content.with(&level.content)?;
        let layout = level.check(&content)?.into();
        let mut world = muster(
            Dungeon { level: level.clone(), layout, content, region: None },
            start,
            &level.party,
            level.party_level,
        )?;
        populate(&mut world)?;
        furnish(&mut world);
        open(&mut world);
        Ok(Game::new(world))
    }

    /// Starts a scenario. Each creature's name is its id.
    pub fn scenario(
        scenario: &Scenario,
        content: Arc<Content>,
        rules: Ruleset,
        seat: Seat,
    ) -> Result<Game, Fault> {
        let (mut game, opening) = Game::set_up(scenario, content, rules, seat)?;
        opening.play(&mut game.world);
        Ok(game)
    }

    /// Sets a scenario up for the computer, and stops before the first die.
    pub fn staged(scenario: &Scenario, content: Arc<Content>, rules: Ruleset) -> Result<Moment, Fault> {
        Game::set_up(scenario, content, rules, Seat::Computer)
            .map(|(game, opening)| Moment::before(&game, opening))
    }

    fn set_up(
        scenario: &Scenario,
        content: Arc<Content>,
        rules: Ruleset,
        seat: Seat,
    ) -> Result<(Game, Opening), Fault> {
        let content = content.with(&scenario.content)?;
        let layout = scenario.check(&content)?.into();
        let dungeon =
            Dungeon { level: scenario.level().into(), layout, content: content.clone(), region: None };
        let mut world = empty(dungeon, rules.into(), scenario.seed);
        world.insert_resource(Seats::all(seat));
        world.scene_mut().flow.arena = !scenario.exploring;
        world.resource_mut::<journey::Journey>().rations = scenario.rations;
        for (name, faces) in &scenario.dice {
            let purpose = Purpose::of_queue(name, faces)?;
            world.resource_mut::<Luck>().forced.insert(purpose, faces.iter().copied().collect());
        }

        let mut ids = Vec::new();
        for placed in &scenario.creatures {
            let def = placed.sheet(&content)?;
            let space = world
                .map()
                .placed(placed.at, def.size, placed.altitude)
                .ok_or_else(|| Fault::at(placed.at, "no room"))?;
            let who = spawn(&mut world, def, &placed.id, placed.side, space);
            let own: Vec<_> = placed
                .conditions
                .iter()
                .filter_map(|id| conditions::as_given(world.creature(who), id))
                .collect();
            let mut given: Vec<_> = own.iter().collect();
            let (hp, winged) = (
                world.creature(who).hp() - i32::from(placed.wounds),
                world.creature(who).sheet.fly > Feet::ZERO,
            );
            let aloft =
                |id: &&_| content.conditions.get(*id).is_some_and(|it| it.effects.contains(&Effect::Aloft));
            given.extend(
                (placed.altitude > Feet::ZERO && winged && !given.iter().any(aloft)).then_some(&FLYING),
            );
            given.extend((hp <= 0).then_some(if placed.side == Side::Party {
                &DYING
            } else {
                &conditions::DEAD
            }));
            for mut active in given.into_iter().map(|id| Active::new(id, Until::Removed)) {
                injuries::dress(world.creature(who), &mut active);
                world.edit(who, |Conditions(list)| list.push(active));
            }
            world.edit(who, |health: &mut Health| {
                (health.hp, health.exhaustion) = (hp.max(0), placed.exhaustion)
            });
            conditions::refresh(&mut world, who);
            if scenario.exploring && placed.side == Side::Foes {
                world.put(who, Offstage { ambush: placed.ambush, ..Default::default() });
            }
            ids.push(who);
        }
        furnish(&mut world);
        let order = if scenario.order.is_empty() || scenario.exploring {
            Vec::new()
        } else {
            fixed_order(scenario, &ids)?
        };
        Ok((Game::new(world), Opening { order }))
    }
}

/// How a scenario that is set up gets under way.
#[derive(Clone)]
pub(super) struct Opening {
    /// With no fixed turn order, initiative is rolled.
    order: Vec<(Id, i32)>,
}

impl Opening {
    pub fn play(&self, world: &mut World) {
        let placed: Vec<_> = world.creatures().map(|it| (it.id, it.health().exhaustion)).collect();
        lay_first_tiles(world);
        senses::look_around(world);
        senses::stir(world);
        if world.scene().is_heeded::<points::Joined>() || world.scene().is_heeded::<points::Refitted>() {
            world.heroes().into_iter().for_each(|who| heroes::welcome(world, who));
        }
        if !world.flow().arena {
            turns::begin_lull(world);
        } else if self.order.is_empty() {
            encounter::start_rounds(world);
        } else {
            turns::begin_fight(world, self.order.clone());
        }
        // Only now, so that what a condition brings with it happens inside the fight.
        placed.into_iter().for_each(|(who, level)| conditions::set_exhaustion(world, who, level));
        super::auras::sweep(world);
        world.announce(points::Noticing);
    }
}

/// A scenario's own turn order. Whoever it leaves out goes last.
fn fixed_order(scenario: &Scenario, ids: &[Id]) -> Result<Vec<(Id, i32)>, Fault> {
    let mut order = Vec::new();
    for name in &scenario.order {
        let index = scenario.creatures.iter().position(|placed| same_name(&placed.id, name));
        let unknown = || Fault::unknown("creature", name, scenario.creatures.iter().map(|it| &it.id));
        let who = ids[index.ok_or_else(unknown)?];
        if order.contains(&who) {
            return Err(Fault::near("order:", format!("\"{name}\" is in the order twice")));
        }
        order.push(who);
    }
    order.extend(ids.iter().filter(|who| !order.contains(who)).collect::<Vec<_>>());
    Ok(order.into_iter().zip((1..=ids.len() as i32).rev()).collect())
}
