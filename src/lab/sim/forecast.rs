//! How an encounter is likely to go for a game's party as it stands.

use super::sample::{Measure, Sample};
use crate::content::Side;
use crate::engine::commands::{Command, DmCommand};
use crate::engine::dm::creatures::room_for;
use crate::engine::game::{Checkpoint, Game};
use crate::engine::state::{Id, MapId, Seats, WorldExt};
use crate::grid::{Field, Square};
use crate::lab::AutoGame;

/// How many steps from the monsters the party starts, when it has not met them yet.
const OPENING_DISTANCE: u32 = 5;

/// The totals of some fights.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Forecast {
    pub fights: u32,
    pub wins: u32,
    /// The fights in which a hero drops to 0 hit points.
    pub with_a_fall: u32,
    /// The fights in which a hero dies.
    pub with_a_death: u32,
    pub rounds: i64,
    pub damage_taken: i64,
    pub spell_levels: i64,
}

impl Forecast {
    /// Returns a plain word for the risk.
    pub fn label(&self) -> &'static str {
        let percent = |count: u32| 100 * count / self.fights.max(1);
        match () {
            () if percent(self.wins) < 50 => "Overwhelming",
            () if percent(self.with_a_death) >= 20 => "Deadly",
            () if percent(self.with_a_fall) >= 50 => "Hard",
            () if percent(self.with_a_fall) >= 10 => "Fair",
            () => "Easy",
        }
    }
}

/// Moves the party along its way to some monsters, until it is a short way from them.
fn approach(game: &mut Game, monsters: &[Id]) {
    let world = game.world();
    let lairs: Vec<Square> = monsters.iter().map(|&it| world.creature(it).space.at).collect();
    let map = world.map().with_open(world.layout().doors.iter().map(|it| it.place()).collect());
    let spread = |from: &[Square]| {
        Field::spread(&map, from, |at| map.sides(at).map(|to| (to, 1)).collect(), |_, _| false)
    };
    let party: Vec<_> = world.side(Side::Party).map(|it| (it.id, it.space.at, it.sheet.size)).collect();
    let (to_monsters, to_party) = (spread(&lairs), spread(&party.iter().map(|it| it.1).collect::<Vec<_>>()));
    let rooms: Vec<_> = lairs.iter().map(|&it| world.layout().tile_at(it)).collect();
    // The party is put inside their room, so that no locked door keeps the two sides apart.
    let mut spots: Vec<Square> = map
        .squares()
        .filter(|&it| rooms.contains(&world.layout().tile_at(it)) && !map.cell(it).is_pit())
        .collect();
    spots.sort_by_key(|&it| {
        (to_monsters.at(it).map_or(u32::MAX, |steps| steps.abs_diff(OPENING_DISTANCE) / 3), to_party.at(it))
    });
    for (who, _, size) in party {
        let spot = spots.iter().copied().find(|&at| room_for(game.world(), size, at).is_ok());
        spot.into_iter().for_each(|at| _ = game.submit(&Command::Dm(DmCommand::Place(who, at))));
    }
}

/// A fight between a game's party and some of its monsters, which can be played many times.
pub struct Encounter(Checkpoint);

impl Encounter {
    /// Sets up the fight that is on or else, on the party's map or another, one with these monsters.
    pub fn new(moment: &Checkpoint, map: Option<MapId>, monsters: &[Id]) -> Encounter {
        let mut game = moment.resume();
        let give = |game: &mut Game, command| _ = game.submit(&Command::Dm(command));
        game.reseat(Seats { dm: crate::engine::state::Dm::Unasked, ..Seats::default() });
        map.into_iter().for_each(|it| give(&mut game, DmCommand::GoTo(it)));
        let monsters: Vec<Id> =
            game.world().creatures().map(|it| it.id).filter(|it| monsters.contains(it)).collect();
        let is_met = monsters
            .iter()
            .any(|&it| game.world().creature(it).is_present() && game.world().creature(it).is_met());
        if !is_met || game.world().fight().is_none() {
            (!is_met).then(|| approach(&mut game, &monsters));
            give(&mut game, DmCommand::Each(monsters.iter().map(|&it| DmCommand::Reveal(it)).collect()));
            give(&mut game, DmCommand::EndFight);
        }
        Encounter(game.checkpoint())
    }

    /// Has the computer play both sides, once for each seed from 0. `goes_on` hears the totals after each fight.
    pub fn forecast(&self, fights: u32, mut goes_on: impl FnMut(Forecast) -> bool) -> Forecast {
        let (mut game, mut all) = (self.0.resume(), Forecast::default());
        while all.fights < fights && goes_on(all) {
            self.0.replay(&mut game, all.fights.into());
            game.reseat(Seats::default());
            _ = game.submit(&Command::Dm(DmCommand::StartFight));
            let auto_game = AutoGame::new(&game);
            let sample = Sample::play(&mut game, auto_game);
            all.fights += 1;
            all.wins += sample[Measure::Wins] as u32;
            all.with_a_fall += u32::from(sample[Measure::HeroesDowned] > 0);
            all.with_a_death += u32::from(sample[Measure::HeroDeaths] > 0);
            all.rounds += sample[Measure::Rounds];
            all.damage_taken += sample[Measure::DamageTaken];
            all.spell_levels += sample[Measure::SpellLevels];
        }
        all
    }
}
