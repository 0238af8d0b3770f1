//! One game of a soak test: the computer plays, random commands interfere for a while, and the computer has
//! to finish.

use super::Tally;
use super::random_commands::RandomCommands;
use crate::content::{Effect, Source};
use crate::engine::commands::{Command, DmCommand};
use crate::engine::game::Game;
use crate::engine::query::spaces;
use crate::engine::state::{Creature, Dm, Fight, Seat, Seats, WorldExt};
use crate::lab::{self, AutoGame, Outcome};

/// How many commands one round of a fight may take before it counts as endless.
const LONGEST_ROUND: u32 = 5000;

/// One in this many calls of `play_random_commands` saves and reloads the game, which costs as much as several fights.
const RELOADS: usize = 20;

/// Checks the invariants that must hold after every command, and describes the first that is broken.
pub fn broken_invariant(game: &Game) -> Option<String> {
    let world = game.world();
    let of_creature = |one: Creature| {
        // Riders and swarms do not count. A question can come while a creature is passing through a friend's space, or a wall.
        // An elemental may have entered an enemy's space, and changed sides since.
        let is_apart = |other: Creature| [one, other].iter().all(|it| !it.is(&Effect::EntersSpaces));
        let shares = || game.question().is_none() && spaces::intruder(one).is_some_and(is_apart);
        let broken_invariant = match () {
            () if !(0..=one.max_hp()).contains(&one.hp()) => "has impossible hit points",
            () if !world.map().fits(one.space.footprint()) && game.question().is_none() => "is in a wall",
            () if one.movement_left().0 < 0 => "has less than no movement",
            () if shares() => "shares its space",
            () => return None,
        };
        Some(format!("{} {broken_invariant}, at {}", one.name(), one.space.at))
    };
    let is_listed_twice = |fight: &Fight| {
        (1..fight.order.len()).any(|at| fight.order[..at].iter().any(|it| it.0 == fight.order[at].0))
    };
    let of_order =
        || world.fight().filter(|it| is_listed_twice(it)).map(|_| "somebody has two turns a round".into());
    world.present().find_map(of_creature).or_else(of_order)
}

pub struct SoakGame {
    pub game: Game,
    pub random_commands: RandomCommands,
    pub tally: Tally,
}

type Passed<T = ()> = Result<T, String>;

impl SoakGame {
    fn sound(&self, after: impl FnOnce() -> String) -> Passed {
        broken_invariant(&self.game)
            .map_or(Ok(()), |broken_invariant| Err(format!("{broken_invariant}, after {}", after())))
    }

    fn submit(&mut self, command: &Command) -> Passed {
        let (is_allowed, entries) = (self.game.check(command).is_ok(), self.game.journal().len());
        self.tally.commands += 1;
        self.tally.refused += u64::from(!is_allowed);
        if self.game.submit(command).is_ok() != is_allowed
            || !(is_allowed || entries == self.game.journal().len())
        {
            return Err(format!("the check and the game disagree on {command:?}"));
        }
        self.sound(|| format!("{command:?}"))
    }

    fn save(&self) -> Passed<String> {
        self.game.to_save().map_err(|error| format!("it cannot be saved: {error}"))
    }

    fn reload(&mut self) -> Passed {
        let text = self.save()?;
        self.game = lab::open_save(&Source::new("its save", &text)).map_err(|it| it.to_string())?;
        self.tally.reloads += 1;
        if self.save()? == text { Ok(()) } else { Err("a reload has changed it".into()) }
    }

    /// Returns a snapshot of enough of the game to tell whether an undo has restored it.
    fn glimpse(&self) -> impl PartialEq + use<> {
        let creatures =
            self.game.world().creatures().map(|it| (it.space, it.hp(), it.is_present(), it.movement_left()));
        (creatures.collect::<Vec<_>>(), self.game.journal().len(), self.game.question().cloned())
    }

    /// Seats people, submits random commands, undoes some of them, and hands the game back to the computer.
    fn play_random_commands(&mut self) -> Passed {
        let seat = |seats| Command::Dm(DmCommand::Seats(seats));
        let dm = if self.random_commands.below(3) > 0 { Dm::Asked } else { Dm::Absent };
        self.submit(&seat(Seats { dm, ..Seats::all(Seat::Person) }))?;
        let orders = 1 + self.random_commands.below(12);
        let reloads_at = self.random_commands.below(RELOADS * orders);
        for order in 0..orders {
            let amendment = self
                .random_commands
                .amendment(&self.game)
                .filter(|it| self.game.check(it).is_ok() && self.random_commands.below(3) == 0);
            let commands = amendment.map_or_else(|| self.random_commands.commands(&self.game), |it| vec![it]);
            let way_back = (self.random_commands.below(6) == 0)
                .then(|| (self.game.undo_point(&commands), self.glimpse()));
            commands.iter().try_for_each(|command| self.submit(command))?;
            if let Some((bookmark, before)) = way_back {
                self.game.go_to(bookmark);
                self.tally.undos += 1;
                if self.glimpse() != before {
                    return Err(format!("undo has not taken back {commands:?}"));
                }
            }
            if order == reloads_at {
                self.reload()?;
            }
            if self.random_commands.below(60) == 0
                && self.game.set_rules(self.random_commands.rules()).is_ok()
            {
                self.sound(|| "a change of rules".into())?;
            }
        }
        for _ in 0..LONGEST_ROUND {
            if self.game.question().is_none() {
                return self.submit(&seat(Seats::all(Seat::Computer)));
            }
            self.random_commands.commands(&self.game).iter().try_for_each(|answer| self.submit(answer))?;
        }
        Err("it has stalled: the questions never end".into())
    }

    /// Has the computer play up to `commands` commands. Returns the outcome if the game ends.
    fn play(&mut self, is_delve: bool, commands: usize) -> Passed<Option<Outcome>> {
        let mut auto_game = if is_delve { AutoGame::delve(&self.game) } else { AutoGame::new(&self.game) };
        let (mut round, mut spent) = (None, 0);
        for _ in 0..commands {
            if let Some(outcome) = auto_game.step(&mut self.game) {
                return Ok(Some(outcome));
            }
            self.tally.commands += 1;
            self.sound(|| "a command of the computer's".into())?;
            let now = self.game.world().fight().map(|it| it.round);
            spent = if now.is_some() && std::mem::replace(&mut round, now) == now { spent + 1 } else { 0 };
            if spent == LONGEST_ROUND {
                return Err("it has stalled: a round never ends".into());
            }
        }
        Ok(None)
    }

    /// Plays the game to its end. An error describes the first fault found.
    pub fn play_to_end(&mut self, is_delve: bool) -> Passed {
        let (meddlings, stretch) = if is_delve { (5, 150) } else { (1, 20) };
        for _ in 0..meddlings {
            let commands = self.random_commands.below(stretch);
            self.play(is_delve, commands)?;
            self.play_random_commands()?;
        }
        // A DM may have ended the fight, or have chosen to play on for ever.
        let world = self.game.world();
        let has_more = if is_delve { !world.progress().endless } else { world.fight().is_some() };
        if has_more && self.play(is_delve, usize::MAX)? == Some(Outcome::Stalled) {
            // A fight that neither side can finish is a stalemate, but a stall outside a fight is a fault.
            if is_delve && self.game.world().fight().is_none() {
                return Err("it has stalled: the party neither goes on nor gives up".into());
            }
            self.tally.stalemates += 1;
        }
        Ok(())
    }
}
