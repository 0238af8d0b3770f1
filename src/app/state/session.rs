//! The game that the window is playing, and the players' selection in it.

use bevy::prelude::*;

use super::dialog::Dialog;
use super::file_errors::FileErrors;
use super::launch::{Launch, Playtest};
use super::screen::{Phase, Screen};
use super::settings::Settings;
use crate::app::board::{Animator, MainBoard};
use crate::client::{ClickPlan, Client, Selection, Suggestion, Tool};
use crate::engine::commands::{Command, Verdict};
use crate::engine::events::Viewer;
use crate::engine::game::Game;
use crate::engine::ruleset::Ruleset;
use crate::engine::state::{Id, Seat};
use crate::host::{Animation, Host, Pause, Revision, UndoDirection};
use crate::server::Server;

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Play), open).add_systems(Update, advance.in_set(Phase::Play));
}

/// Starts a session with the game that is waiting to be opened.
pub fn open(mut commands: Commands, mut launch: ResMut<Launch>) {
    if let Some(game) = launch.game.take() {
        commands.insert_resource(Session { playtest: launch.playtest.take(), ..Session::new(game) });
    }
}

fn advance(
    mut session: ResMut<Session>,
    animator: Single<&Animator, With<MainBoard>>,
    (settings, dialog, file_errors): (Res<Settings>, Res<Dialog>, Res<FileErrors>),
) {
    if !dialog.pauses() && file_errors.error.is_none() {
        let animation = animator.animation(session.client());
        session.advance(animation, settings.pause_when_closed_on);
        session.is_skipping &= session.host.is_under_way() || !animator.is_still(session.client());
    }
}

/// The window's game. Commands go through these methods, so that the selection keeps up with the game.
#[derive(Resource)]
pub struct Session {
    pub host: Host,
    pub selection: Selection,
    /// Whether the boards skip their animations until the game needs a person's input.
    pub is_skipping: bool,
    /// The screen that started the game, if it is a playtest.
    pub playtest: Option<Playtest>,
    /// Whether the players' pages have yet to be shown this game, which may have been loaded over another.
    pub is_new: bool,
    /// The hint that a player has asked for, with the moment that it is for.
    hint: Option<(Revision, Suggestion)>,
}

impl Session {
    pub fn new(game: Game) -> Session {
        let mut host = Host::new(game);
        host.thinks_aside = true;
        Session {
            selection: Selection::new(host.client()),
            host,
            is_skipping: false,
            playtest: None,
            is_new: true,
            hint: None,
        }
    }

    /// Returns the game as the people at the keyboard may know it.
    pub fn client(&self) -> Client<'_> {
        self.host.client()
    }

    pub fn is_dm(&self) -> bool {
        self.client().dm().is_some()
    }

    /// Returns the selected creature, which clicks and keys control.
    pub fn chosen(&self) -> Option<Id> {
        self.client().chosen(&self.selection).filter(|_| self.host.prepared().is_none())
    }

    pub fn ask_for_a_hint(&mut self) {
        self.hint = self.client().suggestion().map(|it| (self.host.revision(), it));
    }

    /// Returns the hint that is on show, until the game moves on or an action is picked.
    pub fn hint(&self) -> Option<&Suggestion> {
        let (asked_at, hint) = self.hint.as_ref()?;
        (*asked_at == self.host.revision() && self.selection.tool == Tool::Hand).then_some(hint)
    }

    /// Queues a plan, which is carried out a step at a time as the boards keep up.
    pub fn queue_plan(&mut self, plan: ClickPlan) {
        self.host.queue(plan, self.selection.creature);
        self.selection.put_down();
    }

    /// Queues a plan of one command.
    pub fn queue(&mut self, command: Command) {
        self.queue_plan(ClickPlan::single(command));
    }

    /// Submits an answer or a DM command immediately, whatever is under way.
    pub fn submit_now(&mut self, command: Command) -> Verdict {
        self.change(|host, chosen| host.submit_now(&command, *chosen))
    }

    pub fn hand_over(&mut self, who: Id, to: Seat) -> Verdict {
        self.change(|host, _| host.hand_over(who, to))?;
        self.selection.choose_current(self.host.client());
        Ok(())
    }

    pub fn switch_rules(&mut self, rules: Ruleset) -> Verdict {
        self.change(|host, chosen| host.switch_rules(rules, *chosen))
    }

    /// Undoes or redoes a plan.
    pub fn go(&mut self, way: UndoDirection) {
        self.change(|host, chosen| host.go(way, chosen));
    }

    /// Pauses the computer's move between two squares, or resumes it.
    pub fn interrupt(&mut self) {
        self.host.toggle_pause();
        self.selection.choose_one_that_can_move(self.host.client());
    }

    /// Gives the game its next command, if the boards are ready for one.
    pub fn advance(&mut self, animation: Animation, auto_pause: bool) {
        self.change(|host, _| host.advance(animation, auto_pause));
    }

    /// Carries out what the players' pages have asked for.
    pub fn serve(&mut self, server: &mut Server) {
        self.change(|host, _| server.update(host));
    }

    /// Applies a change to the game, and then updates the selection to match.
    fn change<R>(&mut self, change: impl FnOnce(&mut Host, &mut Option<Id>) -> R) -> R {
        let (revision, pause, first) =
            (self.host.revision(), self.host.pause(), self.host.client_for(Viewer::Party).event_count());
        let result = change(&mut self.host, &mut self.selection.creature);
        match self.host.pause() {
            _ if self.host.revision().rewinds != revision.rewinds => {
                self.selection.choose_current(self.host.client())
            }
            now @ Some(Pause::Closing { hero, .. }) if now != pause => self.selection.choose(Some(hero)),
            _ => self.selection.follow_events(self.host.client(), first),
        }
        result
    }
}
