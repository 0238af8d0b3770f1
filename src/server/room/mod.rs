//! Everybody who is connected, and what each was last shown. It knows nothing of sockets, so it can be tested without any.

mod hosting;
mod requests;

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use tokio::sync::watch;

use super::choices::Choices;
use super::intent::Intent;
use super::invitation::{Invitation, Player, Role};
use super::pictures::{Picture, Pictures};
use super::proposal::Proposal;
use super::protocol::{Frame, Request};
use super::screens::{Common, Screen, Standing};
use super::table::{self, TableSetup, Tv};
use crate::engine::events::Viewer;
use crate::engine::state::Id;
use crate::host::{Host, Pause, Revision};

/// A random number for one connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct VisitorId(pub u64);

/// What the network tells the room.
pub enum Event {
    Arrived(VisitorId, Role, watch::Sender<Arc<Frame>>),
    Asked(VisitorId, Request),
    Left(VisitorId),
}

/// One page that is open.
struct Visitor {
    role: Role,
    outbox: watch::Sender<Arc<Frame>>,
    has_said_hello: bool,
    /// The token of its seat.
    token: Option<String>,
    /// The token that it has brought of a seat that another tab has open.
    spare_token: Option<String>,
    choices: Choices,
    tv: Tv,
    /// The number of the view whose buttons may be pressed, and what each stands for.
    view: u32,
    intents: Vec<Intent>,
}

impl Visitor {
    /// Sends a frame, unless the page has it already. So a page cannot tell that anything secret has happened.
    fn show(&mut self, frame: Frame) {
        let mut frame = Frame { view: self.view, ..frame };
        if **self.outbox.borrow() != frame {
            self.view = self.view.wrapping_add(1);
            frame.view = self.view;
            self.outbox.send_replace(frame.into());
        }
    }
}

/// The parts of a host's state that frames are made from.
type Moment = (Revision, Option<Pause>, bool);

pub struct Room {
    pub invitation: Invitation,
    /// Whether nobody is at a keyboard, so that the computer plays the heroes that nobody has picked.
    pub(super) is_unattended: bool,
    pub(super) pictures: Pictures,
    pub(super) proposals: Vec<Proposal>,
    /// The pictures that the DM has sent to each hero's player.
    pub(super) handouts: BTreeMap<Id, Vec<Picture>>,
    visitors: BTreeMap<VisitorId, Visitor>,
    /// The choices of the players whose pages have dropped, by token.
    parked: BTreeMap<String, Choices>,
    table: TableSetup,
    /// The moment that the pages were last shown, or `None` if the room itself has changed since.
    shown: Option<Moment>,
    /// The revision of the game that the pages' buttons were made for.
    shown_revision: Option<Revision>,
    /// The heroes that players have picked, which the computer is to give up as soon as it can.
    taken_back: Vec<Id>,
}

impl Room {
    pub fn new(invitation: Invitation) -> Room {
        let (pictures, proposals, handouts, visitors, parked, table, shown, shown_revision, taken_back) =
            Default::default();
        Room {
            invitation,
            is_unattended: false,
            pictures,
            proposals,
            handouts,
            visitors,
            parked,
            table,
            shown,
            shown_revision,
            taken_back,
        }
    }

    /// Whether a player's page is connected.
    pub fn is_there(&self, player: &Player) -> bool {
        self.visitors.values().any(|it| it.token.as_ref() == Some(&player.token))
    }

    /// Whether a host is at the keyboard, or has the host's page open.
    fn has_host(&self) -> bool {
        !self.is_unattended || self.visitors.values().any(|it| it.role == Role::Host)
    }

    /// Whether anybody is connected who could play.
    pub fn has_players(&self) -> bool {
        self.visitors.values().any(|it| it.role == Role::Host || it.token.is_some())
    }

    pub fn handle(&mut self, host: &mut Host, event: Event) {
        match event {
            Event::Arrived(id, role, outbox) => {
                // Views are numbered from a random start, so that a press on one connection means nothing on the next.
                let (view, choices) = (id.0 as u32, Choices::new());
                let (has_said_hello, token, spare_token, tv, intents) = Default::default();
                self.visitors.insert(
                    id,
                    Visitor { role, outbox, has_said_hello, token, spare_token, choices, tv, view, intents },
                );
            }
            Event::Asked(id, request) => {
                if let Some(mut visitor) = self.visitors.remove(&id) {
                    self.answer(host, &mut visitor, request);
                    self.visitors.insert(id, visitor);
                }
            }
            Event::Left(id) => {
                let gone = self.visitors.remove(&id).and_then(|it| Some((it.token?, it.choices)));
                self.parked.extend(gone);
            }
        }
        self.shown = None;
    }

    /// Frees the seats of heroes who have left the game, and sends their pages back to pick another.
    fn drop_lost_seats(&mut self, host: &Host) {
        let heroes = host.client_for(Viewer::Party).heroes();
        self.invitation.players.retain(|player| heroes.iter().any(|it| it.0 == player.hero));
        self.parked.retain(|token, _| self.invitation.player(token).is_some());
        for visitor in self.visitors.values_mut() {
            visitor.token.take_if(|it| self.invitation.player(it).is_none());
        }
    }

    /// Has every page shown the game afresh, as when another has taken its place.
    pub fn start_over(&mut self) {
        self.shown = None;
        self.proposals.clear();
    }

    /// Sends each page its frame, if anything has changed.
    pub fn refresh(&mut self, host: &Host) {
        let now = (host.revision(), host.pause(), host.is_under_way());
        if self.shown.replace(now) == Some(now) {
            return;
        }
        self.shown_revision = Some(host.revision());
        self.drop_lost_seats(host);
        let common = LazyCell::new(|| Common::new(host, Viewer::Party, &self.pictures));
        let of_table = LazyCell::new(|| {
            (self.table.viewer != Viewer::Party).then(|| Common::new(host, self.table.viewer, &self.pictures))
        });
        let mut made = Vec::new();
        for (&id, visitor) in self.visitors.iter().filter(|it| it.1.has_said_hello) {
            let (mut choices, mut tv) = (visitor.choices.clone(), visitor.tv);
            let mut play = |standing| Screen::frame(host, self, &common, standing, &mut choices);
            let (frame, intents) =
                match (visitor.role, visitor.token.as_ref().and_then(|it| self.invitation.player(it))) {
                    (Role::Table, _) if self.table.is_black => (table::black(), Vec::new()),
                    // A frozen TV keeps what it has, and one that has nothing yet gets nothing.
                    (Role::Table, _) if self.table.is_frozen && visitor.outbox.borrow().table.is_some() => {
                        continue;
                    }
                    (Role::Table, _) if self.table.is_frozen => (table::black(), Vec::new()),
                    (Role::Table, _) => {
                        (tv.frame(of_table.as_ref().unwrap_or_else(|| &common), &self.table), Vec::new())
                    }
                    (Role::Host, _) => play(Standing::Host),
                    (Role::Player, Some(player)) => play(Standing::Player(player)),
                    (Role::Player, None) => play(Standing::Stranger(visitor.spare_token.as_deref())),
                };
            made.push((id, frame, intents, choices, tv));
        }
        self.pictures.publish();
        for (id, frame, intents, choices, tv) in made {
            if let Some(visitor) = self.visitors.get_mut(&id) {
                (visitor.intents, visitor.choices, visitor.tv) = (intents, choices, tv);
                visitor.show(frame);
            }
        }
    }
}
