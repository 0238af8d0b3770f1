//! What each entry of the journal looks like on the board.

use std::cmp::Reverse;

use bevy::prelude::World;
use bevy_egui::egui::{Color32, Rect, vec2};

use super::Stage;
use crate::app::board::effects::{Effect, FLIGHT, Show, TUMBLE};
use crate::app::board::lens::area;
use crate::app::board::piece::Piece;
use crate::app::theme;
use crate::engine::events::{D20Roll, GameEvent, JournalEntry};
use crate::engine::state::conditions::DEAD;
use crate::engine::state::{Id, WorldExt};

impl Stage {
    pub(super) fn show(&mut self, show: Show, colour: Color32) {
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

    /// Looks at a creature and, as far as there is room, at its enemies: the nearer, the more it matters.
    fn look_round(&mut self, who: Id) {
        if let Some(own) = self.pieces.get(&who) {
            let enemies = self.pieces.values().filter(|it| it.token.side != own.token.side && !it.token.dead);
            let mut areas: Vec<Rect> = enemies.filter(|it| !it.leaving).map(Piece::area).collect();
            areas.sort_by_key(|it| Reverse(it.center().distance(own.at()) as u32));
            self.sights.extend(areas.into_iter().chain([own.area()]));
        }
    }

    fn set_health(&mut self, who: Id, hp: i32) {
        let token = self.pieces.get_mut(&who).map(|piece| &mut piece.token);
        match token {
            Some(token) if token.exact => token.health.0 = hp,
            Some(token) => token.health = self.view.token(who).map_or(token.health, |it| it.health),
            None => {}
        }
    }

    fn act_roll(&mut self, roll: &D20Roll) -> f32 {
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
    pub(super) fn act(&mut self, world: &World, entry: &JournalEntry) -> f32 {
        match entry.what {
            GameEvent::Moved { who, from, to, manner } => {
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
            GameEvent::Aimed { who, target, ranged, kind } => {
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
            GameEvent::Rolled(ref roll) => self.act_roll(roll),
            GameEvent::Threw { who: None, ref what, ref thrown } => {
                self.show(Show::Dice { what: what.to_string(), thrown: thrown.clone() }, theme::CREAM);
                TUMBLE + 0.4
            }
            GameEvent::Covered { ref squares, kind } => {
                let shown =
                    squares.iter().copied().filter(|&it| self.view.square_view(it).is_some()).collect();
                self.show(Show::Blast(shown), kind.map_or(theme::SKY, theme::element));
                0.35
            }
            GameEvent::Damaged { who, ref wounds, hp } => {
                let total: i32 = wounds.iter().map(|wound| wound.amount).sum();
                self.look_at(who);
                self.say(who, format!("−{total}"), 24.0, theme::BAD);
                self.pieces.entry(who).and_modify(|piece| piece.jolt(vec2(0.1, 0.05)));
                self.set_health(who, hp);
                0.32
            }
            GameEvent::Healed { who, amount, hp, .. } => {
                self.say(who, format!("+{amount}"), 24.0, theme::GOOD);
                self.set_health(who, hp);
                0.25
            }
            GameEvent::Gained { who, ref condition, .. } if *condition == DEAD => {
                self.pieces.entry(who).and_modify(|piece| piece.token.dead = true);
                0.15
            }
            GameEvent::Gained { who, ref condition, .. } => {
                let Some(def) = world.content().conditions.get(condition).filter(|it| it.icon.is_some())
                else {
                    return 0.0;
                };
                self.say(who, def.name.clone(), 14.0, if def.worth < 0 { theme::BAD } else { theme::BRASS });
                0.12
            }
            GameEvent::Appeared { who } => {
                self.pieces
                    .extend(self.view.token(who).map(|token| (who, Piece::new(token.clone(), token.space))));
                self.look_at(who);
                0.14
            }
            GameEvent::Found { who, ref what } => {
                self.say(who, crate::content::words::capitalised(what), 16.0, theme::BRASS);
                0.5
            }
            GameEvent::TileLaid(tile) => {
                let squares = world.layout().tiles.get(tile.0).into_iter().flatten();
                let whole =
                    squares.fold(Rect::from_pos(self.focus()), |whole, &square| whole.union(area(square)));
                self.sights.extend([whole, Rect::from_pos(self.focus())]);
                self.newest_tile = Some(tile);
                0.5
            }
            GameEvent::FightBegan => self.announce("To arms!", 0.6),
            GameEvent::FightEnded => self.announce("The fight is over", 0.5),
            GameEvent::Proclaimed(ref text) => self.announce(text, 1.4),
            GameEvent::TurnBegan(who) => {
                (self.order, self.current, self.lead) = (self.view.order.clone(), Some(who), Some(who));
                if world.creature(who).is_hero() {
                    self.look_round(who)
                } else {
                    self.look_at(who)
                }
                0.16
            }
            GameEvent::Ended(_) => 1.0,
            GameEvent::Threw { .. }
            | GameEvent::Lost { .. }
            | GameEvent::RoundBegan(_)
            | GameEvent::ExplorationTurnBegan(_)
            | GameEvent::Chapter(_)
            | GameEvent::Note { .. } => 0.0,
        }
    }

    fn announce(&mut self, text: &str, seconds: f32) -> f32 {
        self.show(Show::Banner(text.into()), theme::CREAM);
        seconds
    }
}
