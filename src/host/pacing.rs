//! Feeds a game one command at a time, as fast as its screens animate, so that people can interrupt between
//! commands.

use serde::{Deserialize, Serialize};

use super::crash_trail;
use super::history::{History, UndoDirection};
use super::thought::Thought;
use crate::ai::{Autopilot, March, is_worth_moving};
use crate::client::{ClickPlan, Client};
use crate::content::{Side, SiteId};
use crate::engine::commands::refusal::require;
use crate::engine::commands::{Command, DmCommand, Refusal, Verdict};
use crate::engine::dm::maps;
use crate::engine::events::{GameEvent, Viewer};
use crate::engine::game::Game;
use crate::engine::movement::planning;
use crate::engine::ruleset::Ruleset;
use crate::engine::state::{Creature, Id, MapId, PartyLocation, Seat, Seconds, WorldExt, campaign};

/// How much a screen still has to animate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Animation {
    Still,
    /// A token is about to reach its square, and could go straight on to the next.
    Arriving,
    /// Tokens are walking, and others could set out behind them.
    Walking,
    Busy,
}

/// The reason why the computer's play is paused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Pause {
    /// A person asked for the pause.
    Asked,
    /// An enemy's next step would bring it beside a hero who could still move.
    Closing { enemy: Id, hero: Id },
}

/// A value that changes whenever the game does, so that what is worked out from the game can be cached.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Revision {
    commands: u64,
    /// The number of times that the game has jumped to another point, by undo, redo or an overruled result.
    pub rewinds: u64,
}

impl Revision {
    /// Counts one more command.
    pub fn advance(&mut self) {
        self.commands += 1;
    }
}

/// The identity of the map that a screen shows, for comparison. It changes as the party travels, and when the
/// DM turns to another map.
#[derive(Clone, PartialEq)]
pub struct LevelKey(MapId, bool, SiteId, PartyLocation, (Seconds, u32));

/// A game that people are playing. The host takes the commands, and a [`Client`] reads their results.
pub struct Host {
    game: Game,
    revision: Revision,
    pause: Option<Pause>,
    pilot: Autopilot,
    march: Option<March>,
    /// The commands to give once the march is over.
    after_march: Vec<Command>,
    history: History,
    /// Whether this turn has already been paused for an enemy's approach.
    has_warned: bool,
    is_unsaved: bool,
    /// The map that the DM is preparing, with a copy of the game that shows it. The game itself waits.
    prepared: Option<(MapId, Game)>,
    /// Whether the computer plans its turns in a fight on another thread, as a window needs it to.
    pub thinks_aside: bool,
    thought: Option<Thought>,
}

impl Host {
    pub fn new(game: Game) -> Host {
        let (revision, pause, pilot, march, after_march, history) = Default::default();
        Host {
            game,
            revision,
            pause,
            pilot,
            march,
            after_march,
            history,
            has_warned: false,
            is_unsaved: true,
            prepared: None,
            thinks_aside: false,
            thought: None,
        }
    }

    /// Returns the whole game, to save or to copy.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Returns the client for the people at the keyboard.
    pub fn client(&self) -> Client<'_> {
        Client::at_the_keyboard(self.shown_to(Viewer::Dm))
    }

    fn shown_to(&self, viewer: Viewer) -> &Game {
        self.prepared.as_ref().filter(|_| viewer == Viewer::Dm).map_or(&self.game, |it| &it.1)
    }

    /// Returns the map that the DM is preparing, if it is not the party's.
    pub fn prepared(&self) -> Option<MapId> {
        self.prepared.as_ref().map(|it| it.0)
    }

    /// Turns the DM's screen to a map that the party is not on or, with any other, back to the party's.
    pub fn prepare(&mut self, map: Option<MapId>) {
        let map = map.filter(|_| self.game.seats().has_dm() && self.game.question().is_none());
        self.prepared = map.and_then(|it| Some((it, self.game.showing(it)?)));
        self.revision.advance();
    }

    /// Returns the client for another screen, such as the players' table.
    pub fn client_for(&self, viewer: Viewer) -> Client<'_> {
        Client::new(self.shown_to(viewer), viewer)
    }

    pub fn revision(&self) -> Revision {
        self.revision
    }

    pub fn level_key(&self, viewer: Viewer) -> LevelKey {
        let world = self.shown_to(viewer).world();
        let (journey, is_prepared) = (campaign::of(world), viewer == Viewer::Dm && self.prepared.is_some());
        LevelKey(
            maps::of(world).current,
            is_prepared,
            journey.site.clone(),
            journey.location,
            journey.arrival,
        )
    }

    /// Returns the reason why the game is paused, if it is.
    pub fn pause(&self) -> Option<Pause> {
        self.pause
    }

    /// Pauses the computer's play between two squares, or resumes it.
    pub fn toggle_pause(&mut self) {
        self.pause = if self.pause.is_some() { None } else { Some(Pause::Asked) };
    }

    fn is_a_persons(&self, who: Creature) -> bool {
        Client::at_the_keyboard(&self.game).is_played_by_a_person(who.id)
    }

    pub fn is_computers_turn(&self) -> bool {
        let world = self.game.world();
        match world.fight() {
            Some(fight) => self.game.seats().of(world.creature(fight.current)) != Seat::Person,
            None => world.side(Side::Party).all(|hero| !self.is_a_persons(hero) || hero.hp() == 0),
        }
    }

    /// Whether the turn passes with no person's command: it is the computer's, or its creature can do nothing.
    fn needs_nobody(&self) -> bool {
        let world = self.game.world();
        let is_helpless =
            |who: Creature| !who.is_present() || (!who.can_act() && planning::may_move(who).is_err());
        self.is_computers_turn()
            || world.fight().is_some_and(|fight| is_helpless(world.creature(fight.current)))
    }

    /// Whether the game is not over, and waits neither for an answer nor for the DM to turn back to it.
    fn takes_commands(&self) -> bool {
        self.prepared.is_none()
            && self.game.question().is_none()
            && self.game.world().progress().ending.is_none()
    }

    /// Whether the game is advancing with no need of a person's command.
    pub fn is_under_way(&self) -> bool {
        let has_queue = self.pilot.is_following() || self.march.is_some() || !self.after_march.is_empty();
        self.takes_commands() && (has_queue || (self.pause.is_none() && self.needs_nobody()))
    }

    /// Whether the game is waiting for a person's command.
    pub fn awaits_command(&self) -> bool {
        self.takes_commands() && !self.is_under_way()
    }

    /// Queues a person's plan, which [`advance`](Host::advance) carries out a step at a time. Undoing the
    /// plan selects the `chosen` creature again.
    pub fn queue(&mut self, plan: ClickPlan, chosen: Option<Id>) {
        if self.prepared.is_some() {
            return;
        }
        self.history.mark(&self.game, &[], chosen);
        (self.march, self.after_march) = (plan.march, plan.commands);
    }

    /// Stops a march or a move where it is.
    pub fn halt(&mut self) {
        (self.march, self.after_march, self.pilot) = Default::default();
    }

    /// Carries out an answer or a DM command at once, even while a plan is under way.
    pub fn submit_now(&mut self, command: &Command, chosen: Option<Id>) -> Verdict {
        let command = &match (command, &self.prepared) {
            (Command::Dm(own), Some((map, _))) if !own.is_about_the_game() => {
                Command::Dm(DmCommand::OnMap(*map, own.clone().into()))
            }
            _ => command.clone(),
        };
        self.game.check(command)?;
        self.history.mark(&self.game, std::slice::from_ref(command), chosen);
        self.submit(command);
        if let Command::Amend { .. } = command {
            self.forget_plans();
        }
        Ok(())
    }

    /// Hands a creature to the computer, or takes it back from it, whatever is under way.
    pub fn hand_over(&mut self, who: Id, to: Seat) -> Verdict {
        let seats = Command::Dm(DmCommand::Seats(self.game.seats().with(who, to)));
        self.game.check(&seats)?;
        self.submit(&seats);
        self.pilot = Autopilot::default();
        Ok(())
    }

    /// Returns a name that tells the game from others: its title and its seed.
    pub fn name(&self) -> String {
        format!(
            "{} {}",
            self.client_for(Viewer::Party).status().title.chars().take(32).collect::<String>(),
            self.game.seed()
        )
    }

    /// Replaces the house rules in force, as a step that can be undone. Refuses while a question is open.
    pub fn switch_rules(&mut self, rules: Ruleset, chosen: Option<Id>) -> Verdict {
        require(self.game.question().is_none(), Refusal::QuestionOpen)?;
        require(!campaign::is_endless(self.game.world()), Refusal::OneLife)?;
        self.history.mark(&self.game, &[], chosen);
        self.change(|game| game.set_rules(rules))
    }

    /// Whether there is anything to undo, or to redo. A game with one life has neither.
    pub fn can_go(&self, way: UndoDirection) -> bool {
        self.history.can_go(way) && !campaign::is_endless(self.game.world())
    }

    /// Undoes or redoes a plan. `chosen` becomes the creature that was chosen at that point.
    pub fn go(&mut self, way: UndoDirection, chosen: &mut Option<Id>) {
        if self.can_go(way)
            && let Some(chosen_there) = self.history.go(way, &mut self.game, *chosen)
        {
            *chosen = chosen_there;
            self.forget_plans();
        }
    }

    /// Drops all queued commands, since the game has jumped to another point.
    fn forget_plans(&mut self) {
        self.prepare(self.prepared());
        self.halt();
        self.pause = self.needs_nobody().then_some(Pause::Asked);
        self.revision.rewinds += 1;
        self.is_unsaved = true;
    }

    /// Returns whether the game should be saved now, and if so clears the flag. A move is saved when it is
    /// over, and not at each square.
    pub fn take_unsaved(&mut self) -> bool {
        let has_stepped = |who: Id| {
            let last = self.game.journal().last().map(|entry| &entry.what);
            matches!(last, Some(&GameEvent::Moved { who: mover, .. }) if mover == who)
        };
        let is_mid_move = self.is_under_way()
            && matches!(self.pilot.upcoming(), Some(&Command::Move { by, .. }) if has_stepped(by));
        !is_mid_move && std::mem::take(&mut self.is_unsaved)
    }

    /// Gives the game its next command, if there is one and the screens are ready for it. With `auto_pause`,
    /// pauses once a turn when an enemy is about to close on a hero who could still move.
    pub fn advance(&mut self, animation: Animation, auto_pause: bool) {
        if animation == Animation::Busy || !self.takes_commands() {
            return;
        }
        self.queue_next();
        if (self.pause.is_some() || self.thought.is_some()) && !self.pilot.is_following() {
            return;
        }
        let is_ready = match self.pilot.upcoming() {
            Some(Command::Move { .. }) => {
                animation <= Animation::Arriving || self.game.world().fight().is_none()
            }
            _ => animation == Animation::Still,
        };
        if let Some(pause) = self.closing().filter(|_| auto_pause && !self.has_warned) {
            (self.pause, self.has_warned) = (Some(pause), true);
        } else if let Some(command) = is_ready.then(|| self.pilot.next(&self.game)).flatten() {
            self.submit(&command);
        }
    }

    /// Gives the autopilot its next commands: more of a person's plan, or else the computer's move.
    fn queue_next(&mut self) {
        self.thought.take_if(|it| it.revision != self.revision);
        self.pilot.take_in(&self.game);
        if self.pilot.is_following() {
            return;
        }
        let steps = self.march.as_mut().and_then(|march| march.next(self.game.world()));
        self.march.take_if(|_| steps.is_none());
        match steps.unwrap_or_else(|| std::mem::take(&mut self.after_march)) {
            commands if !commands.is_empty() => self.pilot.follow(&self.game, commands),
            _ if self.pause.is_some() => {}
            _ if self.needs_nobody() && !self.is_computers_turn() => {
                self.pilot.follow(&self.game, vec![Command::EndTurn])
            }
            _ if self.thinks_aside && self.game.world().fight().is_some() => self.think_aside(),
            _ => self.pilot.think(&self.game),
        }
    }

    fn think_aside(&mut self) {
        let thought = self.thought.take();
        if self.pilot.needs_a_plan(&self.game) {
            let mut thought = thought.unwrap_or_else(|| Thought::start(&self.game, self.revision));
            match thought.plan() {
                Some(plan) => self.pilot.adopt(&self.game, plan),
                None => self.thought = Some(thought),
            }
        }
    }

    /// Returns the pause for an enemy whose next step closes on a person's hero who could still move.
    fn closing(&self) -> Option<Pause> {
        let Some(Command::Move { by, path, .. }) = self.pilot.upcoming() else { return None };
        let enemy = self
            .game
            .world()
            .find(*by)
            .filter(|&it| !self.is_a_persons(it) && it.is_known_to(Side::Party))?;
        let arrived = enemy.as_if_at(enemy.space.moved_to(*path.last()?));
        let is_caught =
            |&hero: &Creature| self.is_a_persons(hero) && arrived.is_beside(hero) && !enemy.is_beside(hero);
        let hero = enemy.enemies().filter(is_caught).find(|&hero| is_worth_moving(hero, enemy))?;
        Some(Pause::Closing { enemy: enemy.id, hero: hero.id })
    }

    pub(super) fn submit(&mut self, command: &Command) {
        crash_trail::add(command);
        // Events may have made a queued command illegal, and the rest of the queue is then dropped.
        if self.change(|game| game.submit(command)).is_err() {
            self.halt();
        }
    }

    /// Changes the game, and drops the plans and the pause that its events have ended.
    fn change(&mut self, change: impl FnOnce(&mut Game) -> Verdict) -> Verdict {
        let first = self.game.journal().len();
        change(&mut self.game)?;
        self.history.forget_future();
        self.prepare(self.prepared());
        self.is_unsaved = true;
        for entry in self.game.journal().iter().skip(first) {
            self.march.iter_mut().for_each(|march| march.heed(entry));
            match entry.what {
                GameEvent::TurnBegan(_) => (self.has_warned, self.pause) = (false, None),
                GameEvent::FightBegan | GameEvent::Chapter(_) => {
                    (self.march, self.after_march) = (None, Vec::new())
                }
                GameEvent::FightEnded => self.pause = None,
                _ => {}
            }
        }
        Ok(())
    }
}
