//! What a screen may ask of a game, for one seat: views, events, offers and previews.
//!
//! Every answer is plain data that can be serialised, and holds only what the seat's [`Viewer`] may know. So
//! the window never reads the engine's `World`, and a screen on another machine could be given the same.

mod actions;
mod aimed_strike;
mod board_events;
mod campaign;
mod clicks;
mod compendium;
mod dm;
mod dm_maps;
mod foe;
pub mod framing;
mod gear;
mod icons;
mod item_card;
mod lessons;
mod level_up;
mod log;
mod loot;
mod new_hero;
pub mod pointing;
mod reasons;
pub mod relief;
mod rest;
mod selection;
mod sheet;
mod status;
mod suggestion;
mod summary;
pub mod tile_art;
mod turn;
pub mod typed_dice;
mod vantage;
mod wounds;

pub use actions::{Action, ActionKind, Basic, OnPress};
pub use aimed_strike::AimChoice;
use bevy::prelude::World;
pub use board_events::BoardEvent;
pub use campaign::{CampaignView, DescentView, JobView, PatientView, PersonView, SiteKind, SiteView};
pub use compendium::{Article, CompendiumTopic};
pub use dm::{CreatureForm, DmClient, FixtureForm};
pub use dm_maps::MapView;
pub use foe::FoeView;
pub use gear::ItemPile;
pub use item_card::{ItemView, LoadView};
pub use lessons::Lesson;
pub use level_up::{LevelUpView, OptionView, PickView};
pub use log::append_line;
pub use loot::{Comparison, FindView};
pub use new_hero::NewHeroView;
pub use rest::{Carer, RestView, RestingHero};
pub use selection::{Page, Selection};
pub use sheet::{Entry, Figure, Section, SheetView};
pub use status::QuestionView;
pub use suggestion::Suggestion;
pub use summary::Summary;
pub use turn::{CastingView, HeroCard, TurnView, pool_amount};
pub use vantage::Vantage;
pub use wounds::WoundsView;

pub use crate::ai::clicks::{ClickPlan, Pointing, Tool};
pub use crate::engine::clauses::trace::ClauseLook;
use crate::engine::commands::{Command, Verdict};
pub use crate::engine::dm::commands::{LONGEST_NAME, LONGEST_NOTE};
pub use crate::engine::dungeon::GameSetup;
pub use crate::engine::dungeon::drawings::{GREATEST as GREATEST_DRAWN, MOST_PARTS};
use crate::engine::events::Viewer;
use crate::engine::game::Game;
pub use crate::engine::movement::planning::LEDGE;
use crate::engine::plans::Preview;
use crate::engine::state::{Creature, Id, Seat, Seats, WorldExt};
use crate::engine::view::{View, preview};

/// One seat's read-only access to a game.
#[derive(Clone, Copy)]
pub struct Client<'g> {
    game: &'g Game,
    viewer: Viewer,
}

impl<'g> Client<'g> {
    pub fn new(game: &'g Game, viewer: Viewer) -> Client<'g> {
        Client { game, viewer }
    }

    /// The client for the people at the keyboard: the DM if there is one, and otherwise the players.
    pub fn at_the_keyboard(game: &'g Game) -> Client<'g> {
        let viewer = match game.seats().foes {
            _ if game.seats().has_dm() => Viewer::Dm,
            Seat::Person => Viewer::BothSides,
            Seat::Computer | Seat::Script => Viewer::Party,
        };
        Client { game, viewer }
    }

    pub fn viewer(self) -> Viewer {
        self.viewer
    }

    /// The map, tokens, fixtures and turn order.
    pub fn board(self) -> View {
        View::of(self.world(), self.viewer)
    }

    /// Who plays whom.
    pub fn seats(self) -> &'g Seats {
        self.game.seats()
    }

    /// Whether a command is allowed now.
    pub fn check(self, command: &Command) -> Verdict {
        self.game.check(command)
    }

    /// What a command would do.
    pub fn preview(self, command: &Command) -> Preview {
        preview::preview(self.world(), std::slice::from_ref(command))
    }

    /// Whether a creature is on the board, and a person plays it.
    pub fn is_played_by_a_person(self, who: Id) -> bool {
        self.played(who).is_some()
    }

    /// The hero whose player plays a creature of the party: its summoner or its controller, or else itself.
    pub fn master_of(self, id: Id) -> Option<Id> {
        let who = self.world().find(id)?;
        let who = who.controller().map_or(who, |it| who.other(it));
        self.hero(who.summoner().unwrap_or(who.id)).map(|it| it.id)
    }

    /// The creature whose turn it is in a fight, if a person plays it for the party.
    pub fn whose_turn(self) -> Option<Id> {
        self.played(self.world().fight()?.current).filter(|it| it.is_hero()).map(|it| it.id)
    }

    /// Whether a hero has been handed to the computer.
    pub fn is_left_to_the_computer(self, id: Id) -> bool {
        self.hero(id).is_some_and(|it| it.controller().is_none() && self.seats().of(it) == Seat::Computer)
    }

    /// The party's heroes, living or dead, each with its name.
    pub fn heroes(self) -> Vec<(Id, String)> {
        self.world()
            .creatures()
            .filter(|it| it.is_character())
            .map(|it| (it.id, it.name().to_string()))
            .collect()
    }

    fn world(self) -> &'g World {
        self.game.world()
    }

    /// The creature with an id, if it is on the board and a person plays it. In the Lab's sandbox, the DM plays
    /// those that a script does.
    fn played(self, who: Id) -> Option<Creature<'g>> {
        let is_played = |seat| seat == Seat::Person || (seat == Seat::Script && self.viewer == Viewer::Dm);
        self.world().find(who).filter(|&it| it.is_present() && is_played(self.seats().of(it)))
    }

    /// The creature with an id, if the viewer knows that it is there.
    fn seen(self, who: Id) -> Option<Creature<'g>> {
        self.world().creatures().find(|it| it.id == who).filter(|&it| it.is_hero() || self.viewer.sees(it))
    }

    /// The member of the party with an id.
    fn hero(self, who: Id) -> Option<Creature<'g>> {
        self.world().find(who).filter(|it| it.is_hero())
    }
}
