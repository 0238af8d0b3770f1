//! Acts the journal out for one viewer, an entry at a time, and then settles on that viewer's view.

mod events;

use std::collections::BTreeMap;

use bevy::prelude::Component;
use bevy_egui::egui::{Pos2, Rect};

use super::camera::BoardCamera;
use super::effects::{Effect, Show};
use super::piece::Piece;
use crate::app::ui::theme;
use crate::client::{BoardEvent, Client};
use crate::content::{Side, TileIndex};
use crate::engine::events::{MoveKind, Viewer};
use crate::engine::state::Id;
use crate::engine::text::{Callout, Line};
use crate::engine::view::{Token, TokenHalf, TurnOrderEntry, View};
use crate::grid::Square;
use crate::host::{Animation, Revision};

#[derive(Component)]
pub struct Animator {
    pub viewer: Viewer,
    pub view: View,
    /// Goes up with each new view.
    pub edition: u64,
    pub pieces: BTreeMap<Id, Piece>,
    pub effects: Vec<Effect>,
    /// Each line with the place of its entry in the journal.
    pub log: Vec<(usize, Line)>,
    /// The entry whose line stands out.
    pub marked: Option<usize>,
    /// The log stays at that line, and not at its end.
    pub is_at_mark: bool,
    /// The last roll that the party saw.
    pub last_roll: Option<Callout>,
    /// It holds its picture, and lets the game go on without it.
    pub frozen: bool,
    pub shows_heroes: bool,
    /// The turn order and whose turn it is, as far as the acting has got.
    pub order: Vec<TurnOrderEntry>,
    pub current: Option<Id>,
    /// The round or the Exploration Turn, in words.
    pub period: String,
    /// The tile that was laid last.
    pub newest_tile: Option<TileIndex>,
    revision: Revision,
    /// How much of the journal has been acted out.
    pub read: usize,
    /// The seconds until the next entry.
    wait: f32,
    /// Who has moved or acted last.
    lead: Option<Id>,
    /// Parts of the board that should come into view, the most important last.
    areas_to_show: Vec<Rect>,
}

impl Animator {
    /// A stage that has caught up with a game.
    pub fn new(client: Client, revision: Revision) -> Animator {
        let mut animator = Animator {
            viewer: client.viewer(),
            view: client.board(),
            edition: 0,
            pieces: BTreeMap::new(),
            effects: Vec::new(),
            log: client.log(),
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
        animator
    }

    /// Goes straight to the game as it is now.
    pub fn catch_up(&mut self, client: Client, revision: Revision) {
        let (edition, shows_heroes, marked) = (self.edition + 1, self.shows_heroes, self.marked);
        *self = Animator { edition, shows_heroes, marked, ..Animator::new(client, revision) };
        self.areas_to_show.push(Rect::from_pos(self.focus()));
    }

    /// Changes the stage's viewer to a client's.
    pub fn see_through(&mut self, client: Client) {
        match std::mem::replace(&mut self.viewer, client.viewer()) {
            before if before == client.viewer() => {}
            before if before.is_party() && client.viewer().is_party() => self.look_again(client),
            _ => self.catch_up(client, self.revision),
        }
    }

    fn look_again(&mut self, client: Client) {
        (self.view, self.edition) = (client.board(), self.edition + 1);
    }

    /// The token under a point of the screen. A body is found only where nobody stands over it.
    pub fn token_at(&self, camera: &BoardCamera, point: Pos2) -> Option<&Token> {
        let square = camera.square_at(point);
        // A flyer is drawn above whoever is beneath it, so the top of the square is the flyer's.
        let is_top = point.y < camera.square(square).center().y;
        let here = self.view.tokens.iter().filter(|token| token.space.footprint().contains(square));
        here.max_by_key(|token| {
            let is_in_its_half = token.half == Some(if is_top { TokenHalf::Upper } else { TokenHalf::Lower });
            (
                !token.dead,
                token.rides,
                if is_top { token.space.z } else { -token.space.z },
                -token.space.span,
                is_in_its_half,
            )
        })
    }

    pub fn ping(&mut self, square: Square) {
        self.show(Show::Ping(square), theme::BRASS);
    }

    /// Whether nothing on it is moving.
    pub fn is_at_rest(&self, client: Client) -> bool {
        self.is_still(client) && self.effects.is_empty() && self.pieces.values().all(Piece::is_at_rest)
    }

    /// Whether every event has been animated, and no token is walking.
    pub fn is_still(&self, client: Client) -> bool {
        self.animation(client) == Animation::Still
    }

    /// How much there is still to animate.
    pub fn animation(&self, client: Client) -> Animation {
        match () {
            () if self.read < client.event_count() || self.wait > 0.0 => Animation::Busy,
            () if !self.pieces.values().any(Piece::is_walking) => Animation::Still,
            () if self.pieces.values().all(Piece::is_arriving) => Animation::Arriving,
            () => Animation::Walking,
        }
    }

    /// Where the action is.
    pub fn focus(&self) -> Pos2 {
        let hero = || self.pieces.values().find(|it| it.token.side == Side::Party && !it.token.dead);
        self.lead.and_then(|id| self.pieces.get(&id)).or_else(hero).map_or(Pos2::ZERO, Piece::at)
    }

    pub fn take_areas_to_show(&mut self) -> Vec<Rect> {
        std::mem::take(&mut self.areas_to_show)
    }

    /// Moves on by `acted` seconds of animation, of which `real` passed on the clock.
    pub fn update(&mut self, client: Client, revision: Revision, acted: f32, real: f32) {
        if revision.rewinds != self.revision.rewinds {
            self.catch_up(client, revision);
        } else if std::mem::replace(&mut self.revision, revision) != revision {
            self.look_again(client);
        }
        self.pieces.values_mut().for_each(|piece| piece.update(acted));
        self.pieces.retain(|_, piece| !piece.is_gone());
        // Words have to be read, however fast the tokens go.
        self.effects.iter_mut().for_each(|effect| effect.age += acted.min(2.0 * real));
        self.effects.retain(|effect| !effect.is_over());
        self.wait = self.wait.max(0.0) - acted;

        while self.read < client.event_count() && self.wait <= 0.0 {
            if let Some(event) = client.event(self.read) {
                let is_step =
                    matches!(event.on_board, Some(BoardEvent::Moved { manner: MoveKind::Step, .. }));
                if !is_step && self.pieces.values().any(Piece::is_walking) {
                    break;
                }
                self.log.extend(event.line.map(|line| (self.read, line)));
                self.last_roll = event.roll.or(self.last_roll.take());
                self.wait += event.on_board.map_or(0.0, |it| self.act(it));
            }
            self.read += 1;
        }
        if self.animation(client) != Animation::Busy {
            self.settle(client);
        }
    }

    fn settle(&mut self, client: Client) {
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
