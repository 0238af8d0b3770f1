//! The players' server, while the window has one.

use std::net::SocketAddr;
use std::sync::Arc;

use bevy::prelude::*;

use crate::host::Host;
use crate::server::{Invitation, Server};

/// The server for phones and TVs. Nothing listens until the host invites players.
#[derive(Resource)]
pub struct Hosting {
    pub server: Option<Server>,
    /// Why the server could not be started.
    pub failure: Option<String>,
    /// Wakes the window, which may be at rest when a request comes.
    wake: Arc<dyn Fn() + Send + Sync>,
}

impl Hosting {
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Hosting {
        Hosting { server: None, failure: None, wake: Arc::new(wake) }
    }

    /// Starts the server at an address, in place of any other. A game that has had one keeps its codes and its seats.
    pub fn invite(&mut self, host: &Host, address: SocketAddr) {
        self.server = None;
        let wake = self.wake.clone();
        let started = Invitation::to(host, true).and_then(|it| Server::start(it, address, move || wake()));
        self.failure =
            started.as_ref().err().map(|cause| format!("Rushlight cannot listen at {address}: {cause}"));
        self.server = started.ok();
    }
}
