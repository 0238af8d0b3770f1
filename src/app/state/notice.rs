//! The short message above the action bar.

use bevy::prelude::*;

use super::session::Session;
use crate::engine::commands::{Command, Verdict};

/// A short message above the action bar, such as why a click did nothing.
#[derive(Resource, Default)]
pub struct Notice {
    pub text: String,
    /// The seconds left until the notice disappears.
    pub seconds: f32,
    pub is_good: bool,
    /// The refused command, for the DM to overrule.
    pub refused: Option<Command>,
}

impl Notice {
    pub fn post(&mut self, text: impl ToString) {
        *self = Notice { text: text.to_string(), seconds: 3.5, ..default() };
    }

    pub fn post_success(&mut self, text: &str) {
        self.post(text);
        self.is_good = true;
    }

    /// Posts the reason if the verdict is a refusal.
    pub fn show_refusal(&mut self, verdict: Verdict) {
        verdict.err().into_iter().for_each(|why| self.post(why));
    }

    /// Posts why a command was refused. A DM is offered the chance to overrule, if the command is possible at
    /// all.
    pub fn refuse(&mut self, why: impl ToString, command: Option<Command>, session: &Session) {
        self.post(why);
        self.refused = command
            .map(Command::overruled)
            .filter(|it| session.is_dm() && session.client().check(it).is_ok());

        self.seconds *= if self.refused.is_some() { 3.0 } else { 1.0 };
    }

    pub fn is_fading(&self) -> bool {
        self.seconds > 0.0
    }
}
