//! Acts the journal out for one viewer, an entry at a time, and then settles on that viewer's view.

mod acting;

use std::collections::BTreeMap;

use bevy::prelude::{Component, World};
use bevy_egui::egui::{Pos2, Rect};

use super::effects::{Effect, Show};
use super::lens::Lens;
use super::piece::Piece;
use crate::app::session::{Revision, Stir};
use crate::app::theme;
use crate::content::{Side, TileIndex};
use crate::engine::events::{GameEvent, JournalEntry, MoveKind, Viewer, journal};
use crate::engine::game::Game;
use crate::engine::state::{Fog, Id, WorldExt, campaign};
use crate::engine::text::{Callout, Line, log_lines};
use crate::engine::view::{Token, TokenHalf, TurnOrderEntry, View};
use crate::grid::Square;

#[derive(Component)]
pub struct Stage {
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
    sights: Vec<Rect>,
}

impl Stage {
    /// A stage that has caught up with a game.
    pub fn new(game: &Game, viewer: Viewer, revision: Revision) -> Stage {
        let laid =
            |entry: &JournalEntry| if let GameEvent::TileLaid(tile) = entry.what { Some(tile) } else { None };
        let chapter = journal::chapter(game.journal());
        let mut stage = Stage {
            viewer,
            view: View::of(game.world(), viewer),
            edition: 0,
            pieces: BTreeMap::new(),
            effects: Vec::new(),
            log: (game.journal().iter().enumerate().skip(chapter))
                .filter_map(|(index, entry)| Some((index, log_lines::line(game.world(), entry, viewer)?)))
                .collect(),
            last_roll: game.journal().iter().rev().find_map(|entry| log_lines::callout(game.world(), entry)),
            marked: None,
            is_at_mark: false,
            frozen: false,
            shows_heroes: true,
            order: Vec::new(),
            current: None,
            period: String::new(),
            newest_tile: game.journal()[chapter..]
                .iter()
                .rev()
                .filter_map(laid)
                .find(|&tile| game.world().resource::<Fog>().is_laid(tile)),
            revision,
            read: game.journal().len(),
            wait: 0.0,
            lead: None,
            sights: Vec::new(),
        };
        stage.settle(game.world());
        stage.lead = stage.current;
        stage
    }

    /// Goes straight to the game as it is now.
    pub fn catch_up(&mut self, game: &Game, revision: Revision) {
        let (edition, shows_heroes, marked) = (self.edition + 1, self.shows_heroes, self.marked);
        *self = Stage { edition, shows_heroes, marked, ..Stage::new(game, self.viewer, revision) };
        self.sights.push(Rect::from_pos(self.focus()));
    }

    /// Changes its viewer.
    pub fn see_through(&mut self, viewer: Viewer, game: &Game) {
        match std::mem::replace(&mut self.viewer, viewer) {
            before if before == viewer => {}
            before if before.is_party() && viewer.is_party() => self.look_again(game),
            _ => self.catch_up(game, self.revision),
        }
    }

    fn look_again(&mut self, game: &Game) {
        (self.view, self.edition) = (View::of(game.world(), self.viewer), self.edition + 1);
    }

    /// The token under a point of the screen. A body is found only where nobody stands over it.
    pub fn token_at(&self, lens: &Lens, point: Pos2) -> Option<&Token> {
        let square = lens.square_at(point);
        // A flyer is drawn above whoever is beneath it, so the top of the square is the flyer's.
        let is_top = point.y < lens.square(square).center().y;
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
    pub fn is_at_rest(&self, game: &Game) -> bool {
        self.stir(game) == Stir::Still
            && self.effects.is_empty()
            && self.pieces.values().all(Piece::is_at_rest)
    }

    /// How much there is still to act out.
    pub fn stir(&self, game: &Game) -> Stir {
        match () {
            () if self.read < game.journal().len() || self.wait > 0.0 => Stir::Busy,
            () if !self.pieces.values().any(Piece::is_walking) => Stir::Still,
            () if self.pieces.values().all(Piece::is_arriving) => Stir::Arriving,
            () => Stir::Walking,
        }
    }

    /// Where the action is.
    pub fn focus(&self) -> Pos2 {
        let hero = || self.pieces.values().find(|it| it.token.side == Side::Party && !it.token.dead);
        self.lead.and_then(|id| self.pieces.get(&id)).or_else(hero).map_or(Pos2::ZERO, Piece::at)
    }

    pub fn take_sights(&mut self) -> Vec<Rect> {
        std::mem::take(&mut self.sights)
    }

    /// Moves on by `acted` seconds of animation, of which `real` passed on the clock.
    pub fn update(&mut self, game: &Game, revision: Revision, acted: f32, real: f32) {
        if revision.undos != self.revision.undos {
            self.catch_up(game, revision);
        } else if std::mem::replace(&mut self.revision, revision) != revision {
            self.look_again(game);
        }
        self.pieces.values_mut().for_each(|piece| piece.update(acted));
        self.pieces.retain(|_, piece| !piece.is_gone());
        // Words have to be read, however fast the tokens go.
        self.effects.iter_mut().for_each(|effect| effect.age += acted.min(2.0 * real));
        self.effects.retain(|effect| !effect.is_over());
        self.wait = self.wait.max(0.0) - acted;

        while let Some(entry) = game.journal().get(self.read).filter(|_| self.wait <= 0.0) {
            let is_step = matches!(entry.what, GameEvent::Moved { manner: MoveKind::Step, .. });
            if !is_step && self.pieces.values().any(Piece::is_walking) {
                break;
            }
            self.read += 1;
            if self.viewer.witnesses(entry) {
                self.log.extend(
                    log_lines::line(game.world(), entry, self.viewer).map(|line| (self.read - 1, line)),
                );
                self.last_roll = log_lines::callout(game.world(), entry).or(self.last_roll.take());
                self.wait += self.act(game.world(), entry);
            }
        }
        if self.stir(game) != Stir::Busy {
            self.settle(game.world());
        }
    }

    fn settle(&mut self, world: &World) {
        // The roll of a monster that the DM has since hidden or removed would say that it is still there.
        self.last_roll
            .take_if(|roll| roll.who.and_then(|id| world.find(id)).is_some_and(|it| it.is_hidden()));
        self.period = match self.view.round {
            Some(round) => format!("Round {round}"),
            None if campaign::is_outdoors(world) => world.level().name.clone(),
            None if world.conventions().metered_exploring => {
                format!("Exploration Turn {}", world.progress().exploration_turns_ended + 1)
            }
            None => "Exploring".into(),
        };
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
