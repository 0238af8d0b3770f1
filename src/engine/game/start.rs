//! Starting a game from a level, a scenario or a campaign.

use std::sync::Arc;

use bevy::prelude::World;

use super::checkpoint::Checkpoint;
use super::submit::Game;
use crate::content::{
    Content, CreatureDef, Effect, Fault, Layout, Level, Placed, Region, Scenario, Side, same_name,
};
use crate::engine::character::{levels, spellbook, status};
use crate::engine::combat::{conditions, injuries, turns};
use crate::engine::dice::{DiceRng, RollPurpose};
use crate::engine::dungeon::{GameSetup, encounters, noticing, setup};
use crate::engine::events::{GameEvent, MoveKind, WriteJournal};
use crate::engine::hooks::{AfterChange, GearChanged, HeroJoined, RunHooks};
use crate::engine::magic::auras;
use crate::engine::movement::steps;
use crate::engine::ruleset::Ruleset;
use crate::engine::state::conditions::{DYING, FLYING};
use crate::engine::state::{
    ActiveCondition, CampaignState, Conditions, Dm, Dungeon, Health, HeroBuild, Id, Offstage, PartyLocation,
    Seat, Seats, Seconds, Spent, Until, WorldExt,
};
use crate::grid::Feet;

impl Game {
    /// Returns a game that holds one hero and nothing else, to show how some rules affect that hero.
    pub fn with_one_hero(
        def: CreatureDef,
        content: Arc<Content>,
        rules: Arc<Ruleset>,
    ) -> Result<Game, Fault> {
        setup::with_one_hero(def, content, rules).map(Game::new)
    }
}

impl Game {
    /// Starts a campaign in its town. `content` must include the content of all its levels.
    pub fn campaign(region: Arc<Region>, content: Arc<Content>, start: GameSetup) -> Result<Game, Fault> {
        if region.campaign.endless && start.dm != Dm::Absent {
            return Err(Fault::at_field(
                "endless",
                "an endless campaign is played for a score, and has no DM",
            ));
        }
        let (level, campaign, content) = (Level::camp(), &region.campaign, start.rules.content_on(content)?);
        let dungeon = Dungeon {
            layout: Layout::new(&level)?.into(),
            level: level.into(),
            content,
            region: Some(region.clone()),
        };
        let mut world = setup::with_party(dungeon, start, &campaign.party, campaign.party_level)?;
        for who in world.heroes() {
            let build = world.content().heroes.get(&world.creature(who).sheet.id).cloned();
            let build = build.filter(|_| world.component::<HeroBuild>(who).is_none());
            build.into_iter().for_each(|build| world.insert_component(who, HeroBuild(build)));
        }
        world.insert_resource(CampaignState {
            site: campaign.town.id.clone(),
            location: PartyLocation::Camp,
            gold: campaign.gold,
            rations: campaign.rations,
            level: world.present().map(|it| it.sheet.level).max().unwrap_or(1),
            ..Default::default()
        });
        world.record(GameEvent::Chapter(campaign.name.clone()));
        // The landing of an endless campaign has this text on it.
        if !campaign.about.is_empty() && !campaign.endless {
            world.record(GameEvent::Proclaimed(campaign.about.clone()));
        }
        setup::open(&mut world);
        Ok(Game::new(world))
    }
}

impl Game {
    /// Starts a delve.
    pub fn delve(level: Arc<Level>, content: Arc<Content>, start: GameSetup) -> Result<Game, Fault> {
        let content = start.rules.content_on(content.with_own(&level.content)?)?;
        let layout =
            if start.dm == Dm::Absent { level.check(&content) } else { level.check_for_a_dm(&content) }?
                .into();
        let mut world = setup::with_party(
            Dungeon { level: level.clone(), layout, content, region: None },
            start,
            &level.party,
            level.party_level,
        )?;
        setup::spawn_monsters(&mut world)?;
        setup::spawn_fixtures(&mut world);
        setup::open(&mut world);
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

    /// Sets a scenario up for the computer to play, and returns a checkpoint from before the first roll. `spent` is what
    /// some creatures have used up already, by their ids.
    pub fn staged(
        scenario: &Scenario,
        content: Arc<Content>,
        rules: Ruleset,
        spent: &[(String, Spent)],
    ) -> Result<Checkpoint, Fault> {
        let (mut game, opening) = Game::set_up(scenario, content, rules, Seat::Computer)?;
        for (name, spent) in spent {
            let who = game.world.creatures().find(|it| **it.name() == **name).map(|it| it.id);
            who.into_iter().for_each(|who| game.world.set(who, spent.clone()));
        }
        Ok(Checkpoint::before(&game, opening))
    }

    fn set_up(
        scenario: &Scenario,
        content: Arc<Content>,
        rules: Ruleset,
        seat: Seat,
    ) -> Result<(Game, Opening), Fault> {
        let content = rules.content_on(rules.with_conditions(content).with_own(&scenario.content)?)?;
        let layout = scenario.check(&content)?.into();
        let dungeon =
            Dungeon { level: scenario.level().into(), layout, content: content.clone(), region: None };
        let mut world = setup::empty(dungeon, rules.into(), scenario.seed);
        world.insert_resource(Seats::all(seat));
        world.game_state_mut().progress.arena = !scenario.exploring;
        world.resource_mut::<CampaignState>().rations = scenario.rations;
        for (name, faces) in &scenario.dice {
            let purpose = RollPurpose::of_queue(name, faces)?;
            world.resource_mut::<DiceRng>().forced.insert(purpose, faces.iter().copied().collect());
        }

        let ids = scenario
            .creatures
            .iter()
            .map(|it| place(&mut world, scenario, it))
            .collect::<Result<Vec<_>, _>>()?;
        setup::spawn_fixtures(&mut world);
        Ok((Game::new(world), Opening { order: fixed_order(scenario, &ids)? }))
    }

    /// Ends a scenario's fight, and lets ten minutes pass.
    pub fn take_a_breather(&mut self) {
        encounters::end_fight(&mut self.world, |_| false);
        turns::pass_time(&mut self.world, Seconds::minutes(10));
    }

    /// Starts a scenario's fight again, with fresh foes, and with the party as it is but back on its squares.
    pub fn stage_again(&mut self, scenario: &Scenario) -> Result<(), Fault> {
        let (world, mut ids) = (&mut self.world, Vec::new());
        let summoned: Vec<Id> =
            world.present().filter(|it| it.summoner().is_some()).map(|it| it.id).collect();
        summoned.into_iter().for_each(|who| world.set_removed(who, true));
        // The scenario's creatures were the game's first, in its order.
        let own = Vec::from_iter(world.game_state().roster.all().iter().map(|it| it.id));
        for (placed, who) in scenario.creatures.iter().zip(own) {
            let start = world.find(who).filter(|it| it.is_present() && placed.side == Side::Party);
            if let Some(start) = start.and_then(|it| world.map().standing(placed.at, it.sheet.size)) {
                steps::relocate(world, who, start, MoveKind::Teleport);
            }
            ids.push(if placed.side == Side::Party { who } else { place(world, scenario, placed)? });
        }
        noticing::look_around(world);
        let mut order = fixed_order(scenario, &ids)?;
        order.retain(|it| world.find(it.0).is_some_and(|it| it.is_present()));
        if order.is_empty() {
            encounters::start_rounds(world)
        } else {
            turns::begin_fight(world, order)
        }
        auras::sweep(world);
        Ok(())
    }
}

/// Adds one of a scenario's creatures to the game.
fn place(world: &mut World, scenario: &Scenario, placed: &Placed) -> Result<Id, Fault> {
    let content = world.content().clone();
    let def = placed.sheet(&content)?;
    let space = world
        .map()
        .placed(placed.at, def.size, placed.altitude)
        .ok_or_else(|| Fault::at(placed.at, "no room"))?;
    let who = setup::spawn(world, def, &placed.id, placed.side, space);
    spellbook::attach_build(world, who);
    let own: Vec<_> =
        placed.conditions.iter().filter_map(|id| conditions::as_given(world.creature(who), id)).collect();
    let mut given: Vec<_> = own.iter().collect();
    let (hp, winged) =
        (world.creature(who).hp() - i32::from(placed.wounds), world.creature(who).sheet.fly > Feet::ZERO);
    let aloft = |id: &&_| content.conditions.get(*id).is_some_and(|it| it.effects.contains(&Effect::Aloft));
    given.extend((placed.altitude > Feet::ZERO && winged && !given.iter().any(aloft)).then_some(&FLYING));
    given.extend((hp <= 0).then_some(if placed.side == Side::Party {
        &DYING
    } else {
        &crate::engine::state::conditions::DEAD
    }));
    for mut active in given.into_iter().map(|id| ActiveCondition::new(id, Until::Removed)) {
        injuries::attach_injury(world.creature(who), &mut active);
        world.edit(who, |Conditions(list)| list.push(active));
    }
    world.edit(who, |health: &mut Health| (health.hp, health.exhaustion) = (hp.max(0), placed.exhaustion));
    status::refresh(world, who);
    if scenario.exploring && placed.side == Side::Foes {
        world.set_offstage(who, Some(Offstage { ambush: placed.ambush, ..Default::default() }));
    }
    Ok(who)
}

/// The steps that start a scenario once it is set up.
#[derive(Clone)]
pub struct Opening {
    /// The fixed turn order. If empty, initiative is rolled.
    order: Vec<(Id, i32)>,
}

impl Opening {
    /// Starts the scenario's fight or exploration.
    pub fn play(&self, world: &mut World) {
        let placed: Vec<_> = world.creatures().map(|it| (it.id, it.health().exhaustion)).collect();
        setup::lay_first_tiles(world);
        noticing::look_around(world);

        if world.game_state().has_systems::<HeroJoined>() || world.game_state().has_systems::<GearChanged>() {
            world.heroes().into_iter().for_each(|who| levels::welcome(world, who));
        }
        auras::sweep(world);
        if !world.progress().arena {
            turns::begin_exploring(world);
        } else if self.order.is_empty() {
            encounters::start_rounds(world);
        } else {
            turns::begin_fight(world, self.order.clone());
        }
        // This comes last, so that the conditions' side effects happen inside the fight.
        placed.into_iter().for_each(|(who, level)| conditions::set_exhaustion(world, who, level));
        auras::sweep(world);
        world.announce(AfterChange);
    }
}

/// Returns a scenario's fixed turn order, which is empty if it has none. Creatures that it leaves out go last.
fn fixed_order(scenario: &Scenario, ids: &[Id]) -> Result<Vec<(Id, i32)>, Fault> {
    if scenario.order.is_empty() || scenario.exploring {
        return Ok(Vec::new());
    }
    let mut order = Vec::new();
    for name in &scenario.order {
        let index = scenario.creatures.iter().position(|placed| same_name(&placed.id, name));
        let unknown =
            || Fault::unknown("creature", name, scenario.creatures.iter().map(|it| &it.id)).in_field("order");
        let who = ids[index.ok_or_else(unknown)?];
        if order.contains(&who) {
            return Err(Fault::at_field("order", format!("\"{name}\" is in the order twice")));
        }
        order.push(who);
    }
    order.extend(ids.iter().filter(|who| !order.contains(who)).collect::<Vec<_>>());
    Ok(order.into_iter().zip((1..=ids.len() as i32).rev()).collect())
}
