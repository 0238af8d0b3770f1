//! Records a game as a scenario: its state as the set-up, and its commands as steps.

use std::sync::Arc;

use bevy::prelude::World;

use crate::content::{Content, CreatureDef, CreatureId, Placed, Rest, Scenario, Step, TileDef};
use crate::engine::commands::{Command, Interaction, Target};
use crate::engine::dungeon::interactions;
use crate::engine::game::Game;
use crate::engine::state::conditions::{DYING, SQUEEZING};
use crate::engine::state::{Chest, Creature, Door, DoorState, Id, Readied, Trap, TrapState, WorldExt};
use crate::grid::{Place, Space, Square};

/// Converts a command to a script step. Returns `None` for a command that is not recorded.
pub fn step(world: &World, command: &Command) -> Option<Step> {
    let name = |id: Id| world.creature(id).name().to_string();
    let by = command.actor().map(name).unwrap_or_default();
    let weapon = |with: usize| Some(world.creature(command.actor()?).sheet.attacks.get(with)?.name.clone());
    Some(match command.clone() {
        Command::Move { by: who, path, height } => {
            let ground =
                world.map().cell(path.last().copied().unwrap_or(world.creature(who).space.at)).ground;
            Step::Move { by, path, altitude: height.map(|height| height - ground) }
        }
        Command::Jump { to, .. } => Step::Jump { by, to },
        Command::Climb { to, .. } => Step::Climb { by, to },
        Command::Stand { .. } => Step::Stand { by },
        Command::DropProne { .. } => Step::DropProne { by },
        Command::Attack { target, with, declared, .. } => Step::Attack {
            by,
            target: name(target),
            with: weapon(with)?,
            called: None,
            aim: None,
            declare: declared,
        },
        Command::Escape { .. } => Step::Escape { by },
        Command::LetGo { .. } => Step::LetGo { by },
        Command::Hide { .. } => Step::Hide { by },
        Command::Ready { with: Readied::Attack(with), .. } => Step::Ready { by, with: weapon(with)? },
        Command::Ready { with: Readied::Power(id), .. } => Step::Ready { by, with: id.to_string() },
        Command::Ready { with: Readied::Special(id), .. } => Step::Ready { by, with: id.to_string() },
        Command::Ready { with: Readied::Basic(action), .. } => Step::Ready { by, with: action.name() },
        Command::Ready { with: Readied::Move, .. } => Step::Ready { by, with: "move".into() },
        Command::AttackObject { at, with, .. } => Step::AttackObject { by, at, with: weapon(with)? },
        Command::Shove { target, way, .. } => Step::Shove { by, target: name(target), way },
        Command::Dash { .. } => Step::Dash { by },
        Command::Disengage { .. } => Step::Disengage { by },
        Command::Dodge { .. } => Step::Dodge { by },
        Command::Help { target, .. } => Step::Help { by, target: name(target) },
        Command::Stabilise { target, .. } => Step::Stabilise { by, target: name(target) },
        Command::Use { power, target, slot, .. } => {
            let ring = matches!(target, Target::Ring(_));
            let (targets, at) = match target {
                Target::Myself => (Vec::new(), None),
                Target::Creatures(ids) => (ids.into_iter().map(name).collect(), None),
                Target::Square(at) | Target::Ring(at) => (Vec::new(), Some(at)),
            };
            let one_turn = world.content().powers.get(&power).is_some_and(|it| it.casting_minutes.is_some());
            Step::Use { by, power, targets, at, slot, ring, one_turn }
        }
        Command::Handle { thing, how, .. } => match (how, interactions::place_of(world, thing)?.squares()[0])
        {
            (Interaction::Open, at) => Step::Open { by, at },
            (Interaction::Close, at) => Step::Close { by, at },
            (Interaction::Pick, at) => Step::Pick { by, at },
            (Interaction::Force, at) => Step::Force { by, at },
            (Interaction::Smash, at) => Step::Smash { by, at },
            (Interaction::Disarm, at) => Step::Disarm { by, at },
        },
        Command::Search { .. } => Step::Search { by },
        Command::Special { action, target, .. } => Step::Special { by, action, target: target.map(name) },
        Command::Rest(Rest::Short) => Step::ShortRest,
        Command::Rest(Rest::Long) => Step::LongRest,
        Command::EndTurn => Step::EndTurn,
        Command::RollInitiative { .. }
        | Command::Item { .. }
        | Command::RestBy(_)
        | Command::Campaign(_)
        | Command::Retreat
        | Command::Answer(_)
        | Command::Dm(_)
        | Command::Amend { .. } => return None,
    })
}

/// Adds a creature to a scenario under an unused name, along with its stat block if the content lacks that.
pub fn enlist(scenario: &mut Scenario, content: &Content, sheet: &CreatureDef, mut placed: Placed) {
    let is_taken =
        |name: &String| scenario.creatures.iter().any(|it| crate::content::same_name(&it.id, name));
    let mut names =
        [placed.id.clone()].into_iter().chain((2..).map(|number| format!("{} {number}", placed.id)));
    placed.id = names.find(|name| !is_taken(name)).unwrap_or_default();
    let level = Some(sheet.level).filter(|_| content.heroes.contains_key(&sheet.id));
    if content.sheet(&sheet.id, level).is_ok_and(|it| *it == *sheet) {
        (placed.base, placed.level) = (Some(sheet.id.clone()), level);
    } else {
        let id = CreatureId::from(format!("own-{}", placed.id));
        scenario.content.creatures.retain(|it| it.id != id);
        scenario.content.creatures.push(CreatureDef { id: id.clone(), ..sheet.clone() });
        placed.base = Some(id);
    }
    scenario.creatures.push(placed);
}

fn furnish(scenario: &mut Scenario, world: &World) {
    for (_, door) in world.with_component::<Door>() {
        match (door.door_state, door.def.place()) {
            (DoorState::Shut, _) => scenario.doors.push(door.def.clone()),
            (_, Place::In(at)) => {
                scenario.draw(at, '.');
                // A doorway belongs to no tile, but floor must belong to one.
                let (cell, beside) = (
                    world.map().cell(at),
                    at.neighbours().into_iter().find_map(|it| world.layout().tile_at(it)),
                );
                let (name, floor, ceiling) = ("Doorway".into(), cell.floor, cell.ceiling - cell.floor);
                let is_covered =
                    scenario.tiles.iter().any(|it| Square::rectangle(it.from, it.to).any(|it| it == at));
                let like =
                    beside.filter(|_| !is_covered).and_then(|tile| scenario.tiles.get(tile.0)).cloned();
                let [text, hint, notes] = Default::default();
                scenario.tiles.extend(like.map(|it| TileDef {
                    name,
                    from: at,
                    to: at,
                    floor,
                    ceiling,
                    text,
                    hint,
                    notes,
                    ..it
                }));
            }
            (_, Place::Between(..)) => {}
        }
    }
    scenario.traps = world
        .with_component::<Trap>()
        .filter(|it| it.1.state != TrapState::Spent)
        .map(|it| it.1.def.clone())
        .collect();
    scenario.chests =
        world.with_component::<Chest>().filter(|it| !it.1.open).map(|it| it.1.def.clone()).collect();
}

/// Returns a scenario that starts from a game's current state, with the creatures in its fight or, between
/// fights, all of them. Positions, damage, gear and conditions are kept. Spent resources are restored.
pub fn scenario(game: &Game) -> (Scenario, Arc<Content>) {
    let (world, level) = (game.world(), game.world().level());
    let mut scenario = Scenario {
        map: level.map.clone(),
        walls: level.walls.clone(),
        tiles: level.tiles.iter().map(|tile| TileDef { then: Vec::new(), ..tile.clone() }).collect(),
        heights: level.heights.clone(),
        lights: level.lights.clone(),
        inscriptions: level.inscriptions.clone(),
        events: level.events.clone(),
        exploring: world.fight().is_none(),
        ..Scenario::default()
    };
    furnish(&mut scenario, world);
    let mut cast: Vec<Creature> = world
        .creatures()
        .filter(|it| if scenario.exploring { !it.is_dead() } else { it.is_present() })
        .collect();
    if let Some(fight) = world.fight() {
        let place = |id: Id| fight.order.iter().position(|it| it.0 == id);
        cast.sort_by_key(|it| (place(it.id) < place(fight.current), place(it.id)));
    }
    let mut taken: Vec<Space> = Vec::new();
    let heroes = Vec::from_iter(cast.iter().filter(|it| it.is_character()).map(|it| it.space));
    // A rider, or a member of a group that waits on one square, has no space of its own and is left out.
    for who in cast.into_iter().filter(|it| it.is_hero() || !it.is_down()) {
        // A creature that is squeezing or has changed its size may need more room in the scenario than it has now.
        let size = who.unmodified_sheet().size;
        let is_free = |space: &Space| {
            taken.iter().chain(heroes.iter().filter(|_| !who.is_hero())).all(|it| !it.overlaps(*space))
        };
        let near = who
            .space
            .at
            .around(size.span() - 1)
            .filter_map(|at| world.map().placed(at, size, who.altitude()));
        if let Some(space) =
            near.filter(is_free).min_by_key(|it| it.at.steps_to(who.space.at)).filter(|_| is_free(&who.space))
        {
            let conditions = who
                .active_conditions()
                .iter()
                .map(|it| it.id.clone())
                .filter(|id| ![&DYING, &SQUEEZING].contains(&id));
            let wounds = (who.max_hp() - who.hp()).max(0) as u16;
            let placed = Placed {
                id: who.name().to_string(),
                side: who.side(),
                at: space.at,
                altitude: who.altitude(),
                conditions: conditions.collect(),
                wounds,
                exhaustion: who.health().exhaustion,
                ..Placed::default()
            };
            let gear = who.gear().map(|(_, item)| item.id.clone()).collect();
            enlist(
                &mut scenario,
                world.content(),
                &CreatureDef { gear, ..CreatureDef::clone(who.unmodified_sheet()) },
                placed,
            );
            taken.push(space);
        }
    }
    scenario.order =
        scenario.creatures.iter().filter(|_| !scenario.exploring).map(|it| it.id.clone()).collect();
    (scenario, world.content().clone())
}
