//! Finds the use of an offer that gives no worth of its own, such as a glide, by taking it in a copy of the game.

use super::Turn;
use crate::content::Cost;
use crate::engine::combat::actions;
use crate::engine::commands::Command;
use crate::engine::game::Checkpoint;
use crate::engine::state::{Seats, WorldExt};

impl Turn<'_> {
    /// Returns a free offer that brings an attack within a flyer's reach, when it has none. Copying a game is slow, so nobody else looks.
    pub(super) fn find_an_opening(&self) -> Option<Vec<Command>> {
        let who = self.who;
        let is_stuck = self.is_sharp
            && who.is_airborne()
            && self.best.is_none()
            && !self.enemies.is_empty()
            && who.budget().turn.has_action();
        let offers = is_stuck.then(|| actions::offers(who))?;
        let free = offers.iter().filter(|it| it.cost == Cost::Free && it.worth == 0 && it.verdict.is_ok());
        let opens = |command: &Command| {
            let mut game = Checkpoint::of(who.world).resume();
            game.reseat(Seats::default());
            // A copy has the game's own dice to come, which must tell the computer nothing.
            game.reseed(0);
            game.submit(command).is_ok() && {
                let mut turn = Turn::new(game.world().creature(who.id), true);
                turn.weigh_attacks();
                turn.best.is_some_and(|it| it.score > 0)
            }
        };
        free.map(|it| Command::taking(who.id, it)).find(opens).map(|it| vec![it])
    }
}
