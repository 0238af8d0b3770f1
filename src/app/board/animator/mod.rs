//! Animates the journal for one viewer, an entry at a time, and then syncs with that viewer's view.

mod events;

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::prelude::Component;
use bevy_egui::egui::{Pos2, Rect};

use super::camera::BoardCamera;
use super::effects::{Effect, EffectKind};
use super::piece::Piece;
use super::trails::Trail;
use crate::client::{BoardEvent, Client, Pointing, append_line, pointing};
use crate::content::{School, Side, TileIndex};
use crate::engine::events::{MoveKind, Viewer};
use crate::engine::state::Id;
use crate::engine::text::{Callout, Line};
use crate::engine::view::{Token, TurnOrderEntry, View};
use crate::grid::Square;
use crate::host::{Animation, Revision};

/// The animation state of a board: its pieces, effects and log, as far as the journal has been animated.
#[derive(Component)]
pub struct Animator {
    pub viewer: Viewer,
    pub view: Arc<View>,
    /// A counter that increases with each new view.
    pub version: u64,
    pub pieces: BTreeMap<Id, Piece>,
    pub effects: Vec<Effect>,
    pub trails: Vec<Trail>,
    /// The log's lines, each with the index of its journal entry.
    pub log: Vec<(usize, Line)>,
    /// The line of some dice that are still tumbling.
    held_line: Option<(usize, Line)>,
    /// The index of the journal entry whose log line is highlighted.
    pub marked: Option<usize>,
    /// Whether the log scrolls to the highlighted line instead of its end.
    pub is_at_mark: bool,
    /// The last roll that the party saw.
    pub last_roll: Option<Callout>,
    /// Whether the board is frozen, and keeps its picture while the game goes on.
    pub frozen: bool,
    pub shows_heroes: bool,
    /// The turn order, as far as the animation has got.
    pub order: Vec<TurnOrderEntry>,
    /// The creature whose turn it is, as far as the animation has got.
    pub current: Option<Id>,
    /// The label of the current round or Exploration Turn.
    pub period: String,
    /// The tile that was laid last.
    pub newest_tile: Option<TileIndex>,
    revision: Revision,
    /// The number of journal entries that have been animated.
    pub read: usize,
    /// The seconds until the next entry.
    wait: f32,
    /// The creature that moved or acted last.
    lead: Option<Id>,
    /// The creature that last attacked or cast a spell in this turn, and the spell's school.
    aggressor: Option<(Id, Option<School>)>,
    /// Parts of the board that should come into view, the most important last.
    areas_to_show: Vec<Rect>,
}

impl Animator {
    /// Creates an animator that is up to date with a game.
    pub fn new(client: Client, revision: Revision) -> Animator {
        let mut animator = Animator {
            viewer: client.viewer(),
            view: client.board().into(),
            version: 0,
            trails: Vec::new(),
            aggressor: None,
            pieces: BTreeMap::new(),
            effects: Vec::new(),
            log: client.log(),
            held_line: None,
            last_roll: client.last_roll(),
            marked: None,
            is_at_mark: false,
            frozen: false,
            shows_heroes: true,
            order: Vec::new(),
            current: None,
            period: String::new(),
            newest_tile: client.newest_tile(),
            revision,
            read: client.event_count(),
            wait: 0.0,
            lead: None,
            areas_to_show: Vec::new(),
        };
        animator.settle(client);
        animator.lead = animator.current;
        animator.current.into_iter().for_each(|who| animator.look_round(who));
        animator
    }

    /// Skips to the game's current state, without animating.
    pub fn catch_up(&mut self, client: Client, revision: Revision) {
        let (version, shows_heroes, marked) = (self.version + 1, self.shows_heroes, self.marked);
        *self = Animator { version, shows_heroes, marked, ..Animator::new(client, revision) };
        self.areas_to_show.push(Rect::from_pos(self.focus()));
    }

    /// Switches the animator to a client's viewer.
    pub fn set_viewer(&mut self, client: Client) {
        match std::mem::replace(&mut self.viewer, client.viewer()) {
            before if before == client.viewer() => {}
            before if before.is_party() && client.viewer().is_party() => self.look_again(client),
            _ => self.catch_up(client, self.revision),
        }
    }

    fn look_again(&mut self, client: Client) {
        (self.view, self.version) = (client.board().into(), self.version + 1);
    }

    /// Returns the token under a point of the screen.
    pub fn token_at(&self, camera: &BoardCamera, point: Pos2) -> Option<&Token> {
        pointing::token_at(&self.view, camera.to_board(point).into())
    }

    /// Returns what is under a point of the screen, if it has been revealed. Plain wall counts only if `takes_walls`.
    pub fn pointing(&self, camera: &BoardCamera, point: Pos2, takes_walls: bool) -> Option<Pointing> {
        pointing::at(&self.view, camera.to_board(point).into(), takes_walls)
    }

    pub fn ping(&mut self, square: Square) {
        self.show(EffectKind::Ping(square));
    }

    /// Whether all animation has finished, including effects and fades.
    pub fn is_at_rest(&self, client: Client) -> bool {
        self.is_still(client) && self.effects.is_empty() && self.pieces.values().all(Piece::is_at_rest)
    }

    /// Whether every event has been animated, and no token is walking.
    pub fn is_still(&self, client: Client) -> bool {
        self.animation(client) == Animation::Still
    }

    /// Whether the board still shows a fight that has ended.
    pub fn lags_behind_a_victory(&self) -> bool {
        self.view.round.is_none() && !self.order.is_empty()
    }

    /// Returns how much there is still to animate.
    pub fn animation(&self, client: Client) -> Animation {
        match () {
            () if self.read < client.event_count() || self.wait > 0.0 => Animation::Busy,
            () if !self.pieces.values().any(Piece::is_walking) => Animation::Still,
            () if self.pieces.values().all(Piece::is_arriving) => Animation::Arriving,
            () => Animation::Walking,
        }
    }

    /// Returns the position of the creature that acted last, or else of a living hero.
    pub fn focus(&self) -> Pos2 {
        let hero = || self.pieces.values().find(|it| it.token.side == Side::Party && !it.token.dead);
        self.lead.and_then(|id| self.pieces.get(&id)).or_else(hero).map_or(Pos2::ZERO, Piece::at)
    }

    /// Returns the smallest rectangle that holds every square that is shown.
    pub fn known_area(&self) -> Rect {
        let shown = self.view.map.squares().filter(|&it| self.view.square_view(it).is_some());
        shown.map(super::area).fold(Rect::from_pos(self.focus()), Rect::union)
    }

    /// Returns the smallest rectangle that holds every creature in the turn order, in a fight.
    pub fn fight_area(&self) -> Option<Rect> {
        let fighters = self
            .order
            .iter()
            .filter_map(|it| self.pieces.get(&it.id))
            .filter(|it| !it.token.dead && !it.leaving);
        fighters.map(Piece::area).reduce(Rect::union)
    }

    pub fn take_areas_to_show(&mut self) -> Vec<Rect> {
        std::mem::take(&mut self.areas_to_show)
    }

    /// Advances the animation by `acted` seconds, during which `real` seconds passed on the clock.
    pub fn update(&mut self, client: Client, revision: Revision, acted: f32, real: f32) {
        if revision.rewinds != self.revision.rewinds {
            self.catch_up(client, revision);
        } else if std::mem::replace(&mut self.revision, revision) != revision {
            self.look_again(client);
        }
        self.pieces.values_mut().for_each(|piece| piece.update(acted));
        self.pieces.retain(|_, piece| !piece.is_gone());
        // Effects run at no more than double speed, so that their text can be read.
        self.effects.iter_mut().for_each(|effect| effect.age += acted.min(2.0 * real));
        self.effects.retain(|effect| !effect.is_over());
        self.wait = self.wait.max(0.0) - acted;

        while self.wait <= 0.0 {
            self.held_line.take().into_iter().for_each(|it| append_line(&mut self.log, it));
            if self.read >= client.event_count() {
                break;
            }
            if let Some(event) = client.event(self.read) {
                let is_step =
                    matches!(event.on_board, Some(BoardEvent::Moved { manner: MoveKind::Step, .. }));
                if !is_step && self.pieces.values().any(Piece::is_walking) {
                    break;
                }
                self.held_line = event.line.map(|it| (self.read, it));
                if !matches!(event.on_board, Some(BoardEvent::DungeonRolled { .. })) {
                    self.held_line.take().into_iter().for_each(|it| append_line(&mut self.log, it));
                }
                self.last_roll = event.roll.or(self.last_roll.take());
                self.wait += event.on_board.map_or(0.0, |it| self.animate(it));
            }
            self.read += 1;
        }
        if self.animation(client) != Animation::Busy {
            self.settle(client);
        }
    }

    fn settle(&mut self, client: Client) {
        self.trails.retain(|it| self.view.token(it.who).is_some());
        self.last_roll.take_if(|roll| !client.may_keep_showing(roll));
        self.period =
            self.view.round.map_or_else(|| client.status().exploring, |round| format!("Round {round}"));
        self.pieces.values_mut().for_each(|piece| piece.leaving = true);
        for token in &self.view.tokens {
            self.pieces
                .entry(token.id)
                .or_insert_with(|| Piece::new(token.clone(), token.space))
                .settle(token);
        }
        (self.order, self.current) = (self.view.order.clone(), self.view.current);
    }
}
