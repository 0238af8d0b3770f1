//! Scores first aid: moving to an ally who is dying, or whose injury an action would help.

use super::Turn;
use crate::ai::worth::{self, POINT};
use crate::engine::commands::Command;
use crate::engine::plans::Offer;
use crate::engine::state::Creature;

impl<'w> Turn<'w> {
    /// Scores stabilising and treating allies. `distant` holds the offers refused only for being out of
    /// reach.
    pub(super) fn weigh_first_aid(&mut self, distant: &[Offer]) {
        let (who, by) = (self.who, self.who.id);
        // A sharp creature fights on until one more failed save would kill.
        let can_wait = |ally: &Creature| ally.health().saves_failed < 2;
        let is_busy = self.is_sharp && self.best.is_some();
        for patient in who.allies().filter(|ally| ally.is_dying() && !(is_busy && can_wait(ally))) {
            let stabilise = Command::Stabilise { by, target: patient.id };
            self.weigh_beside(patient, worth::stabilising(patient) / 2, stabilise);
        }
        for offer in distant.iter().filter(|offer| offer.worth > 0) {
            if let Some(patient) = offer.target.map(|id| who.other(id)).filter(|it| it.side() == who.side()) {
                self.weigh_beside(patient, offer.worth * POINT, Command::taking(by, offer));
            }
        }
    }

    fn weigh_beside(&mut self, patient: Creature<'w>, worth: i32, command: Command) {
        self.weigh(self.stands.near(patient.space, 1), 1, worth, |me| {
            me.is_beside(patient).then(|| (worth, command.clone()))
        });
    }
}
