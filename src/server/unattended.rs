//! Runs a game for browsers with no window. Nothing is animated here, so the computer's moves are spaced out by the clock.

use std::io;
use std::net::SocketAddr;
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use super::{Invitation, Server};
use crate::client::BoardEvent;
use crate::content::FileError;
use crate::engine::events::Viewer;
use crate::host::{Animation, Host, Pause};

/// The time that a step is left on show, and that an attack or a spell is.
const STEP: Duration = Duration::from_millis(130);
const DEED: Duration = Duration::from_millis(800);

/// A server with its game.
pub struct Unattended {
    pub server: Server,
    host: Host,
    woken: Receiver<()>,
    /// When the game may take its next step.
    due: Instant,
}

impl Unattended {
    pub fn start(host: Host, invitation: Invitation, address: SocketAddr) -> io::Result<Unattended> {
        let (wake, woken) = mpsc::sync_channel(1);
        let mut server = Server::start(invitation, address, move || _ = wake.try_send(()))?;
        server.room.is_unattended = true;
        Ok(Unattended { server, host, woken, due: Instant::now() })
    }

    /// Whether the game goes on by itself. It does not while nobody is there to see it.
    fn is_running(&self) -> bool {
        self.host.is_under_way() && self.server.room.has_players()
    }

    /// Gives the game commands until one is worth a look, and returns for how long.
    fn step(&mut self) -> Duration {
        let client = self.host.client_for(Viewer::Party);
        let first = client.event_count();
        self.host.advance(Animation::Still, true);
        let (client, room) = (self.host.client_for(Viewer::Party), &self.server.room);
        let shown = (first..client.event_count()).filter_map(|it| match client.event(it)?.on_board? {
            BoardEvent::Moved { .. } | BoardEvent::TurnBegan { .. } => Some(STEP),
            BoardEvent::Aimed { .. }
            | BoardEvent::Used { .. }
            | BoardEvent::Damaged { .. }
            | BoardEvent::Appeared(_) => Some(DEED),
            _ => None,
        });
        let (time, is_watched) = (shown.max().unwrap_or_default(), |hero| {
            room.invitation.player_of(hero).is_some_and(|it| room.is_there(it))
        });
        // The chance to step away is for a player who is there to take it.
        if matches!(self.host.pause(), Some(Pause::Closing { hero, .. }) if !is_watched(hero)) {
            self.host.toggle_pause();
        }
        time
    }

    /// Plays whatever is due, saves the game if it has changed, and only then shows it to the pages.
    pub fn turn(&mut self, save: &Path) -> Result<(), FileError> {
        let was_waiting = !self.host.is_under_way();
        self.server.update(&mut self.host);
        self.host.do_without_a_dm();
        if self.is_running() && (was_waiting || Instant::now() >= self.due) {
            self.due = Instant::now() + self.step();
            self.server.room.settle(&mut self.host);
        }
        let saved = if self.host.take_unsaved() { self.host.game().save(save) } else { Ok(()) };
        saved.and(self.server.publish(&self.host))
    }

    /// Sleeps until a page asks for something, or the next step is due.
    pub fn wait(&self) {
        if self.is_running() {
            _ = self.woken.recv_timeout(self.due.saturating_duration_since(Instant::now()));
        } else if !self.host.needs_a_dm() {
            _ = self.woken.recv();
        }
    }
}
