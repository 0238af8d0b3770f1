//! The short message above the action bar.

use bevy::prelude::*;

use super::session::Session;
use crate::engine::commands::{Command, Verdict};

/// A few words above the actions, such as why a click did nothing.
#[derive(Resource, Default)]
pub struct Notice {
    pub text: String,
    /// How much longer it shows.
    pub seconds: f32,
    pub is_good: bool,
    /// What was refused, for the DM to overrule.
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

    /// Posts a refusal, if that is what this is.
    pub fn show_refusal(&mut self, verdict: Verdict) {
        verdict.err().into_iter().for_each(|why| self.post(why));
    }

    /// Posts why a command was refused. A DM is offered the last word, if it could be done at all.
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
