//! Acts the journal out for one viewer, an entry at a time, and then settles on that viewer's view.

use std::collections::BTreeMap;

use bevy::prelude::{Component, World};
use bevy_egui::egui::{Color32, Pos2, Rect, vec2};

use super::effects::{Effect, FLIGHT, Show, TUMBLE};
use super::lens::area;
use super::piece::Piece;
use crate::app::session::{Revision, Stir};
use crate::app::theme;
use crate::content::{Side, TileIndex};
use crate::engine::conditions::DEAD;
use crate::engine::d20::Roll;
use crate::engine::describe::{self, Line};
use crate::engine::journal::{Entry, Happened, Manner};
use crate::engine::view::{Slot, View, Viewer};
use crate::engine::{Game, Id, Parts};

#[derive(Component)]
pub struct Stage {
    pub viewer: Viewer,
    pub view: View,
    /// Goes up with each new view.
    pub edition: u64,
    pub pieces: BTreeMap<Id, Piece>,
    pub effects: Vec<Effect>,
    pub log: Vec<Line>,
    /// The turn order and whose turn it is, as far as the acting has got.
    pub order: Vec<Slot>,
    pub current: Option<Id>,
    /// The round or the Exploration Turn, in words.
    pub period: String,
    /// The tile that was laid last.
    pub newest_tile: Option<TileIndex>,
    revision: Revision,
    /// How much of the journal has been acted out.
    read: usize,
    /// The seconds until the next entry.
    wait: f32,
    /// Who has moved or acted last.
    lead: Option<Id>,
    /// Parts of the board that should come into view, the most important last.
    sights: Vec<Rect>,
}

impl Stage {
    /// A stage that has caught up with a game.
    pub fn new(game: &Game, viewer: Viewer) -> Stage {
        let laid = |entry: &Entry| if let Happened::TileLaid(tile) = entry.what { Some(tile) } else { None };
        let mut stage = Stage {
            viewer,
            view: View::of(game.world(), viewer),
            edition: 0,
            pieces: BTreeMap::new(),
            effects: Vec::new(),
            log: game
                .journal()
                .iter()
                .filter_map(|entry| describe::line(game.world(), entry, viewer))
                .collect(),
            order: Vec::new(),
            current: None,
            period: String::new(),
            newest_tile: game.journal().iter().rev().find_map(laid),
            revision: Revision::default(),
            read: game.journal().len(),
            wait: 0.0,
            lead: None,
            sights: Vec::new(),
        };
        stage.settle(game.world());
        stage.lead = stage.current;
        stage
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
            *self = Stage { edition: self.edition + 1, revision, ..Stage::new(game, self.viewer) };
            self.sights.push(Rect::from_pos(self.focus()));
        } else if revision != self.revision {
            (self.view, self.edition, self.revision) =
                (View::of(game.world(), self.viewer), self.edition + 1, revision);
        }
        self.pieces.values_mut().for_each(|piece| piece.update(acted));
        self.pieces.retain(|_, piece| !piece.is_gone());
        // Words have to be read, however fast the tokens go.
        self.effects.iter_mut().for_each(|effect| effect.age += acted.min(2.0 * real));
        self.effects.retain(|effect| !effect.is_over());
        self.wait = self.wait.max(0.0) - acted;

        while let Some(entry) = game.journal().get(self.read).filter(|_| self.wait <= 0.0) {
            let is_step = matches!(entry.what, Happened::Moved { manner: Manner::Step, .. });
            if !is_step && self.pieces.values().any(Piece::is_walking) {
                break;
            }
            self.read += 1;
            if self.viewer.witnesses(entry) {
                self.log.extend(describe::line(game.world(), entry, self.viewer));
                self.wait += self.act(game.world(), entry);
            }
        }
        if self.stir(game) != Stir::Busy {
            self.settle(game.world());
        }
    }

    fn settle(&mut self, world: &World) {
        self.period = match self.view.round {
            Some(round) => format!("Round {round}"),
            None if world.conventions().metered_exploring => {
                format!("Exploration Turn {}", world.flow().lulls + 1)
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

    fn show(&mut self, show: Show, colour: Color32) {
        let is_like = |old: &Effect| std::mem::discriminant(&old.show) == std::mem::discriminant(&show);
        if matches!(show, Show::Banner(_) | Show::Dice { .. }) {
            self.effects.retain(|old| !is_like(old));
        }
        self.effects.push(Effect { show, colour, age: 0.0 });
    }

    /// Floats words up from a creature, above any that have only just left it.
    fn say(&mut self, who: Id, text: String, size: f32, colour: Color32) {
        let Some(from) = self.pieces.get(&who).map(Piece::at) else { return };
        let is_near = |old: &&Effect| {
            old.age < 0.5
                && matches!(old.show, Show::Words { at, .. } if at.x == from.x && (at.y - from.y).abs() < 1.5)
        };
        let at = from + vec2(0.0, 0.42 * self.effects.iter().filter(is_near).count() as f32);
        self.show(Show::Words { at, text, size }, colour);
    }

    fn look_at(&mut self, who: Id) {
        self.sights.extend(self.pieces.get(&who).map(Piece::area));
    }

    fn set_health(&mut self, who: Id, hp: i32) {
        let token = self.pieces.get_mut(&who).map(|piece| &mut piece.token);
        match token {
            Some(token) if token.exact => token.health.0 = hp,
            Some(token) => token.health = self.view.token(who).map_or(token.health, |it| it.health),
            None => {}
        }
    }

    fn act_roll(&mut self, roll: &Roll) -> f32 {
        let colour = if roll.success { theme::GOOD } else { theme::BAD };
        match (roll.against, roll.needs) {
            (Some(target), _) if roll.critical => self.say(target, "Critical!".into(), 19.0, theme::BRASS),
            (Some(target), _) if !roll.success => self.say(target, "Miss".into(), 17.0, theme::FADED),
            (None, Some(_)) => {
                let mark = if roll.success { "✓" } else { "✗" };
                self.say(roll.who, format!("{} {} {mark}", roll.label, roll.total), 14.0, colour);
            }
            (None, None) => {
                self.say(roll.who, roll.total.to_string(), 17.0, theme::CREAM);
                return 0.04;
            }
            (Some(_), _) => return 0.0,
        }
        0.3
    }

    /// Starts to act out an entry, and gives the seconds until the next.
    fn act(&mut self, world: &World, entry: &Entry) -> f32 {
        match entry.what {
            Happened::Moved { who, from, to, manner } => {
                if let Some(token) = self.view.token(who) {
                    self.pieces.entry(who).or_insert_with(|| Piece::new(token.clone(), from));
                }
                let height = to.z - world.map().floor(to.footprint());
                if let Some(piece) = self.pieces.get_mut(&who).filter(|_| from != to) {
                    piece.send(to, height, manner);
                    self.sights.push(area(to.at).expand(1.0));
                    self.lead = Some(who);
                }
                0.0
            }
            Happened::Aimed { who, target, ranged, kind } => {
                [who, target].into_iter().for_each(|it| self.look_at(it));
                let Some((from, to)) =
                    self.pieces.get(&who).zip(self.pieces.get(&target)).map(|it| (it.0.at(), it.1.at()))
                else {
                    return 0.0;
                };
                if ranged {
                    self.show(Show::Missile { from, to }, theme::element(kind));
                }
                let lunge = (to - from).normalized() * if ranged { 0.1 } else { 0.42 };
                self.pieces.entry(who).and_modify(|piece| piece.jolt(lunge));
                if ranged { FLIGHT } else { 0.15 }
            }
            Happened::Rolled(ref roll) => self.act_roll(roll),
            Happened::Threw { who: None, ref what, ref thrown } => {
                self.show(Show::Dice { what: what.clone(), thrown: thrown.clone() }, theme::CREAM);
                TUMBLE + 0.4
            }
            Happened::Covered { ref squares, kind } => {
                let shown = squares.iter().copied().filter(|&it| self.view.patch(it).is_some()).collect();
                self.show(Show::Blast(shown), kind.map_or(theme::SKY, theme::element));
                0.35
            }
            Happened::Damaged { who, ref wounds, hp } => {
                let total: i32 = wounds.iter().map(|wound| wound.amount).sum();
                self.look_at(who);
                self.say(who, format!("−{total}"), 24.0, theme::BAD);
                self.pieces.entry(who).and_modify(|piece| piece.jolt(vec2(0.1, 0.05)));
                self.set_health(who, hp);
                0.32
            }
            Happened::Healed { who, amount, hp, .. } => {
                self.say(who, format!("+{amount}"), 24.0, theme::GOOD);
                self.set_health(who, hp);
                0.25
            }
            Happened::Gained { who, ref condition } if *condition == DEAD => {
                self.pieces.entry(who).and_modify(|piece| piece.token.dead = true);
                0.15
            }
            Happened::Gained { who, ref condition } => {
                let Some(def) = world.content().conditions.get(condition).filter(|it| it.icon.is_some())
                else {
                    return 0.0;
                };
                self.say(who, def.name.clone(), 14.0, if def.worth < 0 { theme::BAD } else { theme::BRASS });
                0.12
            }
            Happened::Appeared { who } => {
                self.pieces
                    .extend(self.view.token(who).map(|token| (who, Piece::new(token.clone(), token.space))));
                self.look_at(who);
                0.14
            }
            Happened::Found { who, ref what } => {
                self.say(who, describe::capitalised(what), 16.0, theme::BRASS);
                0.5
            }
            Happened::TileLaid(tile) => {
                let squares = world.layout().tiles.get(tile.0).into_iter().flatten();
                let whole =
                    squares.fold(Rect::from_pos(self.focus()), |whole, &square| whole.union(area(square)));
                self.sights.extend([whole, Rect::from_pos(self.focus())]);
                self.newest_tile = Some(tile);
                0.5
            }
            Happened::FightBegan => self.announce("To arms!", 0.6),
            Happened::FightEnded => self.announce("The fight is over", 0.5),
            Happened::Proclaimed(ref text) => self.announce(text, 1.4),
            Happened::TurnBegan(who) => {
                (self.order, self.current, self.lead) = (self.view.order.clone(), Some(who), Some(who));
                self.look_at(who);
                0.16
            }
            Happened::Ended(_) => 1.0,
            Happened::Threw { .. }
            | Happened::Lost { .. }
            | Happened::RoundBegan(_)
            | Happened::LullBegan(_)
            | Happened::Said { .. } => 0.0,
        }
    }

    fn announce(&mut self, text: &str, seconds: f32) -> f32 {
        self.show(Show::Banner(text.into()), theme::CREAM);
        seconds
    }
}
