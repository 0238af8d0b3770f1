//! The players' server, which puts a game on phones and TVs.
//!
//! The [`network`] runs on a thread of its own and never touches the game. It passes requests to the [`Room`], on the thread that owns the
//! [`Host`]. The room reads the game through a party's [`Client`](crate::client::Client), and makes each visitor a [`Frame`](protocol::Frame)
//! of text, pictures and numbered buttons. The page draws that and says which button was pressed, so it holds no rule, and cannot ask for
//! anything that its seat was not offered.

pub mod addresses;
mod choices;
mod guard;
mod intent;
mod invitation;
mod network;
mod pictures;
mod proposal;
mod protocol;
mod room;
mod screens;
mod socket;
mod table;
#[cfg(test)]
pub mod tests;
pub mod unattended;

use std::io;
use std::net::{SocketAddr, TcpListener};

pub use intent::Management;
pub use invitation::{Invitation, Role};
use network::Network;
pub use pictures::Picture;
pub use room::Room;
pub use table::{TableSetup, TableShowing};

use crate::content::FileError;
use crate::host::Host;

/// A running server. Dropping it closes every connection.
pub struct Server {
    pub room: Room,
    network: Network,
}

/// Listens at an address. With no port given, the one that the game had before comes first, so that its pages find it again.
fn listen(address: SocketAddr, earlier_port: u16) -> io::Result<TcpListener> {
    let earlier =
        SocketAddr::new(address.ip(), if address.port() == 0 { earlier_port } else { address.port() });
    TcpListener::bind(earlier).or_else(|_| TcpListener::bind(address))
}

impl Server {
    /// Starts to listen. `wake` is called from another thread whenever there is a request to [`update`](Server::update) with.
    pub fn start(
        mut invitation: Invitation,
        address: SocketAddr,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> io::Result<Server> {
        let listener = listen(address, invitation.address.port())?;
        invitation.address = addresses::reachable(listener.local_addr()?);
        let room = Room::new(invitation);
        let network =
            Network::start(listener, room.invitation.codes.clone(), room.pictures.store(), Box::new(wake))?;
        Ok(Server { room, network })
    }

    /// Carries out the requests that have come in.
    pub fn update(&mut self, host: &mut Host) {
        for event in self.network.take_events() {
            self.room.handle(host, event);
        }
        self.room.settle(host);
    }

    /// Sends every page what has changed for it, once the seats are on the disk.
    pub fn publish(&mut self, host: &Host) -> Result<(), FileError> {
        let saved = self.room.invitation.save_changes();
        self.room.refresh(host);
        saved
    }
}
