//! An endless campaign, as its party stands.

use serde::Serialize;

use crate::client::Client;
use crate::content::Difficulty;
use crate::engine::campaign::descent;
use crate::engine::commands::Command;
use crate::engine::state::{WorldExt, campaign};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct DescentView {
    pub name: String,
    pub about: String,
    pub seed: u64,
    pub difficulty: Difficulty,
    pub floors_won: u32,
    pub score: u32,
}

impl Client<'_> {
    /// The run so far, if the game is an endless campaign.
    pub fn descent(self) -> Option<DescentView> {
        let world = self.world();
        campaign::region(world).map(|it| &it.campaign).filter(|it| it.endless).map(|it| DescentView {
            name: it.name.clone(),
            about: it.about.clone(),
            seed: self.game.seed(),
            difficulty: world.progress().difficulty,
            floors_won: descent::floors_won(world),
            score: descent::score(world),
        })
    }

    /// The command that takes the party down to the next floor.
    pub fn descend(self) -> Option<Command> {
        crate::ai::descend(self.world())
    }
}
