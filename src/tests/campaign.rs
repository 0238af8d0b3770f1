//! Tests of a party between dungeons. The numbers come from the campaign below and from `docs/campaign.md`.

use super::{delve, named, reloaded, submit_dm};
use crate::content::{Advance, Difficulty, Gold, HeroDef, Limits, PickKind, Rest, Source, Tag, embedded};
use crate::engine::character::levels;
use crate::engine::commands::{CampaignCommand, Command, DmCommand, Interaction, ItemAction, Refusal};
use crate::engine::dungeon::GameSetup;
use crate::engine::game::Game;
use crate::engine::state::{
    Door, DoorState, Ending, Fog, Id, OnFloor, PartyLocation, Seat, Seconds, WorldExt, campaign, conditions,
};
use crate::grid::Square;
use crate::host::{Host, UndoDirection};
use crate::lab;

const HOLE: &str = r#"Level(
    name: "The Hole",
    map: ["...+...#...", "...#...+..."],
    start: [(2, 0), (1, 0), (0, 0), (0, 1)],
    tiles: [(name: "Porch", from: (0, 0), to: (2, 1)), (name: "Hall", from: (4, 0), to: (6, 1)), (name: "Den", from: (8, 0), to: (10, 1))],
    monsters: [(base: "goblin", at: (10, 1), name: "Snag")],
)"#;

const VALLEY: &str = r#"Campaign(
    rules: [], party: ["fighter", "cleric"], party_level: 1, gold: 100, rations: 5,
    town: (id: "town", name: "Tarn", stock: ["potion-of-healing", "plate"], healing: [("cure-wounds", 10), ("raise-dead", 500)], recruits: ["Sefa"]),
    dungeons: [(id: "first", level: "hole.ron", reward: 75, rises_to: 2), (id: "second", level: "hole.ron", after: ["first"])],
    routes: [
        (from: "town", to: "first", legs: [(terrain: Forest, days: 2, threats: [("wolf", "2")])]),
        (from: "first", to: "second", legs: [(terrain: Hill, days: 1)]),
    ],
)"#;

/// Returns a campaign of two small dungeons, with the party in town.
pub fn valley(seed: u64) -> Game {
    opened(VALLEY, seed)
}

fn opened(campaign: &str, seed: u64) -> Game {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("hole.ron"), HOLE).unwrap();
    std::fs::write(folder.path().join("valley.ron"), campaign).unwrap();
    delve(&Source::read(&folder.path().join("valley.ron")).unwrap(), None, seed, Seat::Person)
}

#[track_caller]
fn submit(game: &mut Game, command: CampaignCommand) {
    game.submit(&Command::Campaign(command)).unwrap();
}

fn refusal(game: &Game, command: CampaignCommand) -> Option<Refusal> {
    game.check(&Command::Campaign(command)).err()
}

fn travel(to: &str) -> CampaignCommand {
    CampaignCommand::Travel(to.to_string().into())
}

fn id(game: &Game, name: &str) -> Id {
    named(game, name).id
}

fn item(game: &Game, who: &str, kind: &str) -> Option<Id> {
    named(game, who).gear().find(|it| it.1.id.as_ref() == kind).map(|it| it.0)
}

/// Travels to a dungeon, enters it and kills its monster.
pub fn win(game: &mut Game, site: &str) {
    submit(game, travel(site));
    submit(game, CampaignCommand::Enter);
    let goblin = game.world().creatures().filter(|it| !it.is_character()).last().unwrap().id;
    submit_dm(game, DmCommand::HitPoints(goblin, 0));
}

#[test]
fn a_road_takes_its_days_and_a_ration_for_each_hero_each_day() {
    let mut game = valley(0);
    submit(&mut game, travel("first"));
    assert_eq!(game.world().progress().clock, Seconds::DAY.times(2));
    assert_eq!(campaign::of(game.world()).rations, 5 - 2 * 2);
    assert_eq!(refusal(&game, CampaignCommand::Rations(1)), Some(Refusal::NotInTown));
}

#[test]
fn the_computer_buys_food_for_a_long_way_and_back() {
    let mut game = opened(&VALLEY.replace("days: 2", "days: 10"), 0);
    game.submit(&crate::ai::suggestion(game.world())[0]).unwrap();
    assert!(campaign::of(game.world()).rations >= 2 * 10 * 2);
}

#[test]
fn places_that_are_given_no_position_are_kept_apart_on_the_map() {
    let game = opened(&VALLEY.replace("reward: 75", "at: (3, 4)"), 0);
    let campaign = &campaign::region(game.world()).unwrap().campaign;
    let (town, second) = (campaign.town.at, campaign.dungeons[1].at);
    assert_eq!(campaign.dungeons[0].at, (3, 4));
    assert!(town.0.abs_diff(second.0).max(town.1.abs_diff(second.1)) >= 20);
}

#[test]
fn a_dungeon_is_closed_until_those_before_it_are_won_and_the_last_wins_the_game() {
    let mut game = valley(0);
    submit(&mut game, travel("first"));
    assert_eq!(refusal(&game, travel("second")), Some(Refusal::NoWay));

    let mut game = valley(0);
    win(&mut game, "first");
    assert_eq!((campaign::of(game.world()).gold, game.world().progress().ending), (Gold(175), None));
    game.submit(&Command::Retreat).unwrap();
    win(&mut game, "second");
    assert_eq!(game.world().progress().ending, Some(Ending::Victory));
}

#[test]
fn a_dungeon_is_found_as_it_was_left_even_after_a_save() {
    let mut game = valley(0);
    submit(&mut game, travel("first"));
    submit(&mut game, CampaignCommand::Enter);
    let (maren, snag, door) =
        (id(&game, "Maren"), id(&game, "Snag"), game.world().with_component::<Door>().next().unwrap().0);
    game.submit(&Command::Handle { by: maren, thing: door, how: Interaction::Open }).unwrap();
    let armour = item(&game, "Maren", "chain-mail").unwrap();
    game.submit(&Command::Item { by: maren, item: armour, deed: ItemAction::Drop }).unwrap();
    submit_dm(&mut game, DmCommand::HitPoints(snag, 3));
    game.submit(&Command::Retreat).unwrap();
    assert_eq!(game.world().with_component::<Door>().count(), 0);

    submit(&mut game, travel("town"));
    let mut game = reloaded(&game);
    submit(&mut game, travel("first"));
    submit(&mut game, CampaignCommand::Enter);
    let world = game.world();
    assert_eq!(world.resource::<Fog>().laid, [true, true, false]);
    assert_eq!(
        world.with_component::<Door>().map(|it| it.1.door_state).collect::<Vec<_>>(),
        [DoorState::Open, DoorState::Shut]
    );
    assert_eq!(world.component::<OnFloor>(armour).map(|it| it.0), Some(Square::new(2, 0)));
    assert_eq!(world.creatures().filter(|it| !it.is_character()).map(|it| it.hp()).collect::<Vec<_>>(), [3]);
}

#[test]
fn a_hero_who_was_prone_comes_out_on_her_feet() {
    let mut game = valley(0);
    win(&mut game, "first");
    game.submit(&Command::DropProne { by: id(&game, "Maren") }).unwrap();
    game.submit(&Command::Retreat).unwrap();
    assert!(!named(&game, "Maren").has(&conditions::PRONE));
}

#[test]
fn the_market_sells_at_the_price_and_buys_back_at_half() {
    let mut game = valley(0);
    let maren = id(&game, "Maren");
    submit(&mut game, CampaignCommand::Buy(maren, "potion-of-healing".to_string().into()));
    assert_eq!(campaign::of(game.world()).gold, Gold(50));
    let item = item(&game, "Maren", "potion-of-healing").unwrap();
    submit(&mut game, CampaignCommand::Sell { by: maren, item });
    assert_eq!(campaign::of(game.world()).gold, Gold(75));
    assert_eq!(
        refusal(&game, CampaignCommand::Buy(maren, "plate".to_string().into())),
        Some(Refusal::TooDear(Gold(1500)))
    );
    assert_eq!(
        refusal(&game, CampaignCommand::Buy(maren, "torch".to_string().into())),
        Some(Refusal::NotTraded)
    );
}

#[test]
fn the_healers_take_no_money_for_a_spell_that_would_do_nothing() {
    let mut game = valley(0);
    let maren = id(&game, "Maren");
    let cure = CampaignCommand::Heal(maren, "cure-wounds".to_string().into());
    assert_eq!(refusal(&game, cure.clone()), Some(Refusal::NoUse));
    submit_dm(&mut game, DmCommand::HitPoints(maren, 1));
    submit(&mut game, cure);
    assert!(named(&game, "Maren").hp() > 1);
    assert_eq!(campaign::of(game.world()).gold, Gold(90));
}

#[test]
fn the_dead_are_raised_or_replaced_and_a_recruit_inherits_their_magic() {
    let game = valley(0);
    let maren = id(&game, "Maren");
    let sefa = HeroDef {
        name: "Sefa".into(),
        ..HeroDef::clone(game.world().content().heroes.values().next().unwrap())
    };
    assert!(refusal(&game, CampaignCommand::Replace(maren, sefa.clone().into())).is_some());
    let left_to_her_death_saves = |seed| {
        let mut game = valley(seed);
        submit_dm(&mut game, DmCommand::Give(maren, "longsword-1".to_string().into()));
        submit_dm(&mut game, DmCommand::HitPoints(maren, 0));
        (0..6).for_each(|_| _ = game.submit(&Command::EndTurn));
        game
    };
    let mut game = (0..30).map(left_to_her_death_saves).find(|it| named(it, "Maren").is_dead()).unwrap();
    submit_dm(&mut game, DmCommand::Purse(Gold(500), 0));

    let mut raised = reloaded(&game);
    submit(&mut raised, CampaignCommand::Heal(maren, "raise-dead".to_string().into()));
    assert!(!named(&raised, "Maren").is_dead() && !named(&raised, "Maren").has(&conditions::PRONE));

    submit(&mut game, CampaignCommand::Replace(maren, sefa.into()));
    let game = reloaded(&game);
    assert_eq!(game.world().heroes(), [id(&game, "Odda"), id(&game, "Sefa")]);
    assert!(item(&game, "Sefa", "longsword-1").is_some());
}

#[test]
fn a_won_dungeon_earns_a_level_and_no_more() {
    let mut game = valley(0);
    let maren = id(&game, "Maren");
    let rise =
        |level| CampaignCommand::Rise(maren, crate::content::Advance { level, ..Default::default() }.into());
    assert!(refusal(&game, rise(2)).is_some());
    win(&mut game, "first");
    game.submit(&Command::Retreat).unwrap();
    let before = named(&game, "Maren").max_hp();
    submit(&mut game, rise(2));
    let hero = named(&game, "Maren");
    // A fighter's d10 hit die gives 6 hit points a level.
    assert_eq!(hero.max_hp() - before, 6 + (hero.score(crate::content::Ability::Con) - 10) / 2);
    assert!(refusal(&game, rise(3)).is_some());
}

#[test]
fn the_choices_that_a_level_starts_with_are_all_on_offer_and_leave_none_over() {
    let campaign = VALLEY.replace("rises_to: 2", "rises_to: 20").replace(r#""fighter""#, r#""wizard""#);
    let mut game = opened(&campaign, 0);
    win(&mut game, "first");
    game.submit(&Command::Retreat).unwrap();
    for who in game.world().heroes() {
        for level in 2..=20 {
            let hero = game.world().creature(who);
            let build = levels::next_level(hero).unwrap().1;
            let chosen = levels::suggested(game.world(), build, level).choices();
            let due = levels::due(game.world(), build, &chosen, false).unwrap();
            assert_eq!(due.strays, [], "{} at {level}", hero.name());
            assert!(due.picks.iter().all(|it| it.kind == PickKind::Optional || it.taken.len() == it.count));
            submit(&mut game, CampaignCommand::Rise(who, chosen.into()));
        }
    }
}

#[test]
fn a_day_at_the_inn_takes_no_rations_and_one_in_camp_does() {
    let mut game = valley(0);
    game.submit(&Command::Rest(Rest::Long)).unwrap();
    assert_eq!((game.world().progress().clock, campaign::of(game.world()).rations), (Seconds::DAY, 5));
    submit(&mut game, travel("first"));
    game.submit(&Command::Rest(Rest::Long)).unwrap();
    assert_eq!(campaign::of(game.world()).rations, 0);
}

#[test]
fn a_threat_is_fought_on_a_map_of_its_own_and_the_journey_then_goes_on() {
    let met = |seed| {
        let mut game = valley(seed);
        game.set_rules(
            crate::rules::choose_for(&Source::new("test", ""), &["wilderness-travel".into()]).unwrap(),
        )
        .unwrap();
        submit(&mut game, travel("first"));
        (campaign::of(game.world()).location == PartyLocation::Road).then_some(game)
    };
    let mut game = reloaded(&(0..50).find_map(met).unwrap());
    let wolves: Vec<Id> = game.world().present().filter(|it| !it.is_character()).map(|it| it.id).collect();
    assert_eq!((wolves.len(), game.world().level().look), (2, crate::content::Look::Grass));
    assert!(game.check(&Command::Retreat).is_err());
    wolves.into_iter().for_each(|wolf| submit_dm(&mut game, DmCommand::HitPoints(wolf, 0)));
    assert!(campaign::is_done_here(game.world()));
    game.submit(&Command::Retreat).unwrap();
    assert!(
        game.world().progress().ending.is_none() && game.world().progress().clock >= Seconds::DAY.times(2)
    );
}

#[test]
fn the_games_own_campaign_runs_from_first_level_to_a_fated_monster() {
    let opened = lab::read_adventure(&embedded::campaigns()[0], &embedded::content()).unwrap();
    let region = opened.region.unwrap();
    assert!(region.levels.len() >= 5 && region.campaign.party_level == 1);
    let fated = crate::content::Effect::Tag(crate::content::Tag::of("fated"));
    let is_fated = |base| opened.content.creatures[base].traits.iter().any(|it| it.effects.contains(&fated));
    assert!(region.levels[region.campaign.last().unwrap()].monsters.iter().any(|it| is_fated(&it.base)));
}

#[test]
fn a_rumoured_dungeon_is_a_day_from_town_pays_20_gp_a_level_and_gives_way_to_the_next() {
    let mut game = valley(1);
    let rumour = || {
        CampaignCommand::Rumour(Source::new("hole", HOLE).parse::<crate::content::Level>().unwrap().into())
    };
    submit(&mut game, rumour());
    let mut game = reloaded(&game);
    win(&mut game, "rumoured-dungeon");
    let journey = campaign::of(game.world());
    assert_eq!((journey.gold, journey.rations, game.world().progress().ending), (Gold(120), 3, None));
    game.submit(&Command::Retreat).unwrap();
    assert!(refusal(&game, rumour()).is_some(), "only the town has rumours");
    submit(&mut game, travel("town"));
    submit(&mut game, rumour());
    assert!(campaign::of(reloaded(&game).world()).won.is_empty());
    assert_eq!(campaign::region(game.world()).unwrap().levels.len(), 3);
}

#[test]
fn each_dungeon_keeps_its_own_meaning_for_an_id() {
    let folder = tempfile::tempdir().unwrap();
    for (file, hp) in [("a.ron", 5), ("b.ron", 500)] {
        let own =
            format!(r#"name: "The Hole", content: (creatures: [(id: "chief", name: "Chief", hp: {hp})]),"#);
        let level = HOLE.replace(r#"name: "The Hole","#, &own).replace("goblin", "chief");
        std::fs::write(folder.path().join(file), level).unwrap();
    }
    let campaign = VALLEY
        .replacen("hole.ron", "a.ron", 1)
        .replace("hole.ron", "b.ron")
        .replace(r#", threats: [("wolf", "2")]"#, "");
    std::fs::write(folder.path().join("valley.ron"), campaign).unwrap();
    let mut game = delve(&Source::read(&folder.path().join("valley.ron")).unwrap(), None, 1, Seat::Person);
    for (site, hp) in [("first", 5), ("second", 500)] {
        game = reloaded(&game);
        win(&mut game, site);
        assert_eq!(game.world().creatures().filter(|it| !it.is_character()).last().unwrap().max_hp(), hp);
        _ = game.submit(&Command::Retreat);
    }
}

#[test]
fn a_warlock_can_give_up_an_invocation_for_another_as_it_gains_a_level() {
    let content = embedded::content();
    let build = HeroDef::clone(&content.heroes.by_name("warlock").unwrap().filled_to(3, &content).unwrap());
    let features = |build: &HeroDef, level| build.career(level, None, &content).unwrap().features;
    let is_invocation =
        |id: &Tag| content.features.get(id).unwrap().rank_in(&Tag::of("eldritch-invocation")).is_some();
    let old = features(&build, 2).into_iter().find(is_invocation).unwrap();
    let chosen = build.completed(
        &Advance { level: 3, gives_up: vec![old.clone()], ..Advance::default() },
        &content,
        Limits::NONE,
    );
    let mut changed = build.clone();
    changed.choose(chosen.unwrap());
    let invocations: Vec<Tag> = features(&changed, 3).into_iter().filter(is_invocation).collect();
    // The SRD's table gives a 3rd-level warlock two invocations.
    assert!(invocations.len() == 2 && !invocations.contains(&old), "{invocations:?}");
    assert!(features(&changed, 2).contains(&old));
}

#[test]
fn a_job_pays_once_when_its_task_is_done_and_the_town_talks_of_it() {
    let people = r#"people: [(name: "Odo", says: [(text: "Help."), (after: ["first"], text: "Well done."), (done: ["snag"], text: "Thanks.")],
        jobs: [(id: "snag", name: "Snag", text: "Get him.", task: Slay("goblin", 1), reward: 30)])], recruits:"#;
    let mut game = opened(&VALLEY.replace("recruits:", people).replace("rations: 5", "rations: 50"), 0);
    let said = |game: &Game| {
        let person = &campaign::region(game.world()).unwrap().campaign.town.people[0];
        crate::engine::campaign::jobs::speech(game.world(), person).unwrap().text.clone()
    };
    let finish = || CampaignCommand::FinishJob(Tag::of("snag"));
    submit(&mut game, CampaignCommand::TakeJob(Tag::of("snag")));
    assert_eq!((said(&game), refusal(&game, finish())), ("Help.".into(), Some(Refusal::JobNotDone)));

    win(&mut game, "first");
    game.submit(&Command::Retreat).unwrap();
    submit(&mut game, travel("town"));
    let mut game = reloaded(&game);
    assert_eq!(said(&game), "Well done.");
    submit(&mut game, finish());
    assert_eq!((said(&game), campaign::of(game.world()).gold), ("Thanks.".into(), Gold(100 + 75 + 30)));
    assert!(refusal(&game, finish()).is_some());
}

#[test]
fn a_floor_of_the_descent_scores_and_gives_a_level_and_there_is_no_undo() {
    let start = |seed| {
        let opened = lab::read_adventure(&embedded::campaigns()[2], &embedded::content()).unwrap();
        let mut game =
            opened.start(GameSetup { seed, difficulty: Difficulty::Easy, ..Default::default() }).unwrap();
        game.submit(&crate::ai::descend(game.world()).unwrap()).unwrap();
        game
    };
    let mut game = start(7);
    assert!(
        game.world().level() == start(7).world().level() && game.world().level() != start(8).world().level()
    );

    assert_eq!(game.check(&Command::Dm(DmCommand::Purse(Gold(9), 9))), Err(Refusal::OneLife));
    let mut auto_game = lab::AutoGame::new(&game);
    for _ in 0..3000 {
        if !campaign::is_won_here(game.world()) {
            auto_game.step(&mut game);
        }
    }
    assert!(campaign::is_won_here(game.world()));
    let monsters: Vec<_> = game
        .world()
        .creatures()
        .filter(|it| !it.is_hero() && it.is_down())
        .map(|it| it.sheet.challenge().experience())
        .collect();
    let mut host = Host::new(reloaded(&game));
    host.submit_now(&Command::Retreat, None).unwrap();
    let run = host.client().descent().unwrap();
    assert_eq!((run.floors_won, run.score), (1, 100 + monsters.iter().map(|it| it / 10).sum::<u32>()));
    assert_eq!(campaign::of(host.game().world()).level, 3);
    assert!(!host.can_go(UndoDirection::Back));
}

#[test]
fn a_ready_made_wizard_starts_with_no_more_spells_prepared_than_its_limit() {
    let game = opened(&VALLEY.replace(r#"["fighter", "cleric"]"#, r#"["wizard"]"#), 0);
    let wizard = game.world().creature(game.world().heroes()[0]);
    let powers = wizard.sheet.powers.iter().filter_map(|id| game.world().content().powers.get(id));
    // Its level of 1, and an Intelligence modifier of +3.
    assert_eq!(powers.filter(|it| it.spell == Some(1)).count(), 4);
}
