//! What a person has picked at one screen: a creature, an action to aim, and a page of actions.

use serde::{Deserialize, Serialize};

use super::{Client, Tool};
use crate::content::{Side, Tag};
use crate::engine::events::GameEvent;
use crate::engine::movement::planning;
use crate::engine::state::{Creature, Id, WorldExt};

/// Which of the chosen creature's attacks, spells and items the action bar lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Page {
    #[default]
    Top,
    /// The spells of one level.
    Spells(u8),
    Items,
    /// Whatever can be readied.
    Ready,
}

/// One screen's choices, which decide what its next click means. They are no part of the game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Selection {
    /// The creature that was picked last. [`Client::chosen`] falls back on another if it cannot be played.
    pub creature: Option<Id>,
    pub tool: Tool,
    /// What is declared with the chosen creature's attacks this turn.
    pub declared: Vec<Tag>,
    pub page: Page,
    /// Whether, outside fights, the party follows the chosen hero.
    pub party_follows: bool,
}

impl Selection {
    /// The selection that a game opens with: the creature whose turn it is, or else the first hero.
    pub fn new(client: Client) -> Selection {
        let creature = client.world().fight().map(|fight| fight.current);
        let (tool, declared, page) = Default::default();
        let selection = Selection { creature, tool, declared, page, party_follows: true };
        Selection { creature: client.chosen(&selection), ..selection }
    }

    /// Picks a creature, and puts down whatever was being aimed.
    pub fn choose(&mut self, creature: Option<Id>) {
        (self.creature, self.declared) = (creature, Vec::new());
        self.put_down();
    }

    /// Stops aiming, and goes back to the first page of actions.
    pub fn put_down(&mut self) {
        (self.tool, self.page) = (Tool::Hand, Page::Top);
    }

    /// Picks the next creature on the same side that a person plays.
    pub fn choose_next(&mut self, client: Client) {
        let Some(who) = client.chosen_creature(self) else { return };
        let others = who.allies().map(|it| it.id).filter(|&it| client.is_played_by_a_person(it));
        self.choose(others.min_by_key(|&id| (id < who.id, id)).or(Some(who.id)));
    }

    /// Picks a creature that can move now, unless the chosen one can.
    pub fn choose_one_that_can_move(&mut self, client: Client) {
        if client.chosen_creature(self).is_some_and(|who| !planning::can_step(who)) {
            let is_able = |&who: &Creature| client.is_played_by_a_person(who.id) && planning::can_step(who);
            self.choose(client.world().present().find(is_able).map(|who| who.id).or(self.creature));
        }
    }

    /// Picks the creature whose turn it is, if a person plays it.
    pub fn choose_current(&mut self, client: Client) {
        let current = client.world().fight().map(|fight| fight.current);
        self.choose(current.filter(|&id| client.is_played_by_a_person(id)).or(self.creature));
    }

    /// Keeps up with the journal from an entry on: a new turn, for example, picks its creature.
    pub fn follow_events(&mut self, client: Client, first: usize) {
        for entry in client.game.journal().iter().skip(first).filter(|it| client.viewer.witnesses(it)) {
            match entry.what {
                GameEvent::TurnBegan(who) => {
                    self.choose(client.played(who).map(|it| it.id).or(self.creature))
                }
                GameEvent::Chapter(_) => self.tool = Tool::Hand,
                GameEvent::FightEnded => self.creature = None,
                _ => {}
            }
        }
    }
}

impl<'g> Client<'g> {
    /// The creature that clicks and keys are for.
    pub fn chosen(self, selection: &Selection) -> Option<Id> {
        self.chosen_creature(selection).map(|who| who.id)
    }

    pub(super) fn chosen_creature(self, selection: &Selection) -> Option<Creature<'g>> {
        let heroes = self.world().side(Side::Party).filter(|it| self.is_played_by_a_person(it.id));
        selection.creature.and_then(|id| self.played(id)).or_else(|| heroes.min_by_key(|it| it.hp() == 0))
    }

    /// The hero who is acting or, on a monster's turn, the `last` one who was.
    pub fn active_hero(self, selection: &Selection, last: Option<Id>) -> Option<Id> {
        let world = self.world();
        let acting = world.fight().map_or(self.chosen_creature(selection), |fight| world.find(fight.current));
        let mut candidates =
            acting.into_iter().chain(last.and_then(|id| world.find(id))).chain(world.present());
        candidates.find(|it| it.is_hero() && it.is_present()).map(|it| it.id)
    }
}
