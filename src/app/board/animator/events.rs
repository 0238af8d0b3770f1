//! The animation for each board event in the journal.

use std::cmp::Reverse;

use bevy_egui::egui::{Color32, Pos2, Rect, vec2};

use super::Animator;
use crate::app::board::camera::{area, middle};
use crate::app::board::effects::{Blast, Effect, EffectKind, FLIGHT, SHORT_BANNER, TUMBLE};
use crate::app::board::piece::Piece;
use crate::app::board::{colours, trails};
use crate::app::ui::theme;
use crate::client::BoardEvent;
use crate::content::DamageKind;
use crate::engine::events::MoveKind;
use crate::engine::state::Id;
use crate::grid::{Feet, Square};

impl Animator {
    pub(super) fn show(&mut self, show: EffectKind) {
        self.show_after(0.0, show);
    }

    fn show_after(&mut self, seconds: f32, show: EffectKind) {
        let is_like = |old: &Effect| std::mem::discriminant(&old.show) == std::mem::discriminant(&show);
        if matches!(show, EffectKind::Banner(_) | EffectKind::Dice { .. } | EffectKind::IdleDice(_)) {
            self.effects.retain(|old| !is_like(old));
        }
        self.effects.push(Effect {
            show,
            age: -seconds,
            seed: self.effects.len() as u32 + 31 * self.log.len() as u32,
        });
    }

    /// Returns the centre of a creature's piece, and its width.
    fn place_of(&self, who: Id) -> Option<(Pos2, f32)> {
        self.pieces.get(&who).map(|it| (it.at(), it.token.space.span as f32))
    }

    /// Floats text up from a creature, offset from any text that has only just appeared there.
    fn say(&mut self, who: Id, text: String, size: f32, colour: Color32) {
        let Some(from) = self.pieces.get(&who).map(Piece::at) else { return };
        let is_near = |old: &&Effect| {
            old.age < 0.5
                && matches!(old.show, EffectKind::Words { at, .. } if at.x == from.x && (at.y - from.y).abs() < 1.5)
        };
        // A spell and the condition that it gives often share a name, which is said once.
        if self
            .effects
            .iter()
            .filter(is_near)
            .any(|it| matches!(&it.show, EffectKind::Words { text: old, .. } if *old == text && size < 15.0))
        {
            return;
        }
        let at = from + vec2(0.0, 0.42 * self.effects.iter().filter(is_near).count() as f32);
        self.show(EffectKind::Words { at, text, size, colour });
    }

    fn look_at(&mut self, who: Id) {
        self.areas_to_show.extend(self.pieces.get(&who).map(Piece::area));
    }

    /// Brings a creature into view and, as far as there is room, its enemies. Nearer enemies take priority.
    pub(super) fn look_round(&mut self, who: Id) {
        if let Some(own) = self.pieces.get(&who) {
            let enemies = self.pieces.values().filter(|it| it.token.side != own.token.side && !it.token.dead);
            let mut areas: Vec<Rect> =
                enemies.filter(|it| !it.leaving && !it.token.is_offstage).map(Piece::area).collect();
            areas.sort_by_key(|it| Reverse(it.center().distance(own.at()) as u32));
            self.areas_to_show.extend(areas.into_iter().chain([own.area()]));
        }
    }

    /// Sets a token's hit points or, where the viewer is not told those, the health that the view gives it.
    fn set_health(&mut self, who: Id, hp: Option<i32>) {
        if let Some(token) = self.pieces.get_mut(&who).map(|piece| &mut piece.token) {
            let in_view = || self.view.token(who).map_or(token.health, |it| it.health);
            token.health = hp.map_or_else(in_view, |hp| (hp, token.health.1));
        }
    }

    fn attack(&mut self, who: Id, target: Id, is_ranged: bool, kind: DamageKind) -> f32 {
        [who, target].into_iter().for_each(|it| self.look_at(it));
        let [Some(from), Some(to)] = [who, target].map(|it| self.pieces.get(&it).map(Piece::at)) else {
            return 0.0;
        };
        self.aggressor = Some((who, None));
        if is_ranged {
            self.show(EffectKind::Missile { from, to, kind });
        }
        let lunge = (to - from).normalized() * if is_ranged { 0.1 } else { 0.42 };
        self.pieces.entry(who).and_modify(|piece| piece.jolt(lunge));
        if is_ranged { FLIGHT } else { 0.15 }
    }

    fn wound(&mut self, who: Id, amount: i32, kind: Option<DamageKind>, hp: Option<i32>) -> f32 {
        self.look_at(who);
        self.say(who, format!("−{amount}"), 24.0, theme::BAD);
        let source = self.aggressor.and_then(|it| self.place_of(it.0));
        if let Some((at, size)) = self.place_of(who) {
            let weight = (amount as f32 / (14.0 * size)).min(1.0);
            let away = source.map_or(vec2(1.0, 0.0), |it| (at - it.0).normalized());
            self.pieces.entry(who).and_modify(|piece| piece.wound(away * (0.1 + 0.2 * weight)));
            kind.into_iter().for_each(|kind| self.show(EffectKind::Impact { at, size, kind, weight }));
        }
        self.set_health(who, hp);
        0.32
    }

    /// Shows an area going off. One that is away from its caster is thrown there first.
    fn blast(&mut self, mut squares: Vec<Square>, kind: Option<DamageKind>) -> f32 {
        squares.retain(|&it| self.view.square_view(it).is_some());
        let Some(bounds) = squares.iter().map(|&it| area(it)).reduce(Rect::union) else { return 0.0 };
        let caster = self.aggressor.and_then(|it| self.place_of(it.0));
        let is_at_hand = |&(at, size): &(Pos2, f32)| {
            squares.iter().any(|&it| area(it).expand(size / 2.0 + 0.1).contains(at))
        };
        let origin = caster.filter(is_at_hand).map_or(bounds.center(), |it| it.0);
        let thrown = caster
            .filter(|it| it.0 != origin)
            .zip(kind)
            .map(|((from, _), kind)| EffectKind::Missile { from, to: origin, kind });
        let (delay, colour) = (
            if thrown.is_some() { FLIGHT } else { 0.0 },
            self.aggressor.and_then(|it| it.1).map_or(theme::SKY, colours::school_colour),
        );
        self.areas_to_show.push(bounds);
        thrown.into_iter().for_each(|it| self.show(it));
        self.show_after(delay, EffectKind::Blast(Blast { squares, origin, kind, colour }));
        delay + 0.5
    }

    fn motes(&mut self, who: Id, colour: Color32) {
        self.place_of(who).into_iter().for_each(|(at, _)| self.show(EffectKind::Motes { at, colour }));
    }

    /// Starts to animate an event, and returns the seconds until the next.
    pub(super) fn animate(&mut self, event: BoardEvent) -> f32 {
        match event {
            BoardEvent::Moved { who, from, to, height, manner, cost } => {
                if let Some(token) = self.view.token(who) {
                    self.pieces.entry(who).or_insert_with(|| Piece::new(token.clone(), from));
                }
                if let Some(piece) = self.pieces.get_mut(&who).filter(|_| from != to) {
                    let seconds = piece.send(to, height, manner);
                    // Some steps of a glide are free, and its trail goes through them too.
                    if cost > Feet::ZERO || (manner == MoveKind::Step && !self.order.is_empty()) {
                        trails::add_step(&mut self.trails, &piece.token, [from, to].map(middle), cost);
                    }
                    if matches!(manner, MoveKind::Thrown | MoveKind::Fall | MoveKind::Jump)
                        && height == Feet::ZERO
                    {
                        let size = to.span as f32 * if manner == MoveKind::Jump { 0.6 } else { 1.1 };
                        self.show_after(seconds, EffectKind::Thud { at: middle(to), size });
                    }
                    self.areas_to_show.push(area(to.at).expand(1.0));
                    self.lead = Some(who);
                }
                0.0
            }
            BoardEvent::Used { who, name, school } => {
                self.aggressor = Some((who, school));
                self.say(who, name.to_string(), 14.0, school.map_or(theme::CREAM, colours::school_colour));
                let sigil = self.place_of(who).zip(school).map(|((at, size), school)| EffectKind::Sigil {
                    at,
                    size: size / 2.0 + 0.4,
                    school,
                });
                sigil.map(|it| self.show(it)).map_or(0.1, |()| 0.3)
            }
            BoardEvent::FoundItem(who) => {
                self.motes(who, theme::BRASS);
                0.1
            }
            BoardEvent::Aimed { who, target, ranged, kind } => self.attack(who, target, ranged, kind),
            BoardEvent::AttackRolled { target, is_critical: true, .. } => {
                self.say(target, "Critical!".into(), 19.0, theme::BRASS);
                0.3
            }
            BoardEvent::AttackRolled { target, is_hit: false, .. } => {
                self.say(target, "Miss".into(), 17.0, theme::FADED);
                0.3
            }
            BoardEvent::AttackRolled { .. } | BoardEvent::CreatureRolled => 0.0,
            BoardEvent::CheckRolled { who, label, total, success: Some(success) } => {
                let (mark, colour) = if success { ("✓", theme::GOOD) } else { ("✗", theme::BAD) };
                self.say(who, format!("{label} {total} {mark}"), 14.0, colour);
                0.3
            }
            BoardEvent::CheckRolled { who, total, .. } => {
                self.say(who, total.to_string(), 17.0, theme::CREAM);
                0.04
            }
            BoardEvent::DungeonRolled { roll, is_uneventful: true, .. } => {
                self.show(EffectKind::IdleDice(roll));
                0.0
            }
            BoardEvent::DungeonRolled { what, roll, .. } => {
                self.show(EffectKind::Dice { what: what.to_string(), thrown: roll });
                TUMBLE + 0.4
            }
            BoardEvent::Covered { squares, kind } => self.blast(squares, kind),
            BoardEvent::Damaged { who, amount, kind, hp } => self.wound(who, amount, kind, hp),
            BoardEvent::Healed { who, amount, hp } => {
                self.say(who, format!("+{amount}"), 24.0, theme::GOOD);
                self.motes(who, theme::GOOD);
                self.set_health(who, hp);
                0.25
            }
            BoardEvent::Died(who) => {
                self.pieces.entry(who).and_modify(Piece::die);
                self.place_of(who)
                    .into_iter()
                    .for_each(|(at, size)| self.show_after(0.35, EffectKind::Thud { at, size }));
                0.4
            }
            BoardEvent::GainedCondition { who, name, is_harmful } => {
                self.say(who, name, 14.0, if is_harmful { theme::BAD } else { theme::BRASS });
                0.12
            }
            BoardEvent::Appeared(who) => {
                self.pieces
                    .extend(self.view.token(who).map(|token| (who, Piece::new(token.clone(), token.space))));
                self.look_at(who);
                0.14
            }
            BoardEvent::Found { who, what } => {
                self.say(who, crate::content::words::capitalised(&what), 16.0, theme::BRASS);
                0.5
            }
            BoardEvent::TileLaid { tile, corners, .. } => {
                let focus = Rect::from_pos(self.focus());
                self.areas_to_show.extend([corners.into_iter().map(area).fold(focus, Rect::union), focus]);
                self.newest_tile = Some(tile);
                0.5
            }
            BoardEvent::FightBegan => self.announce("To arms!", 0.6),
            BoardEvent::FightEnded => {
                self.trails.clear();
                self.announce("The fight is over", 0.5)
            }
            BoardEvent::Proclaimed(text) => {
                // A long text waits for the one before it to be read, while the game goes on.
                let is_long =
                    |it: &&Effect| matches!(&it.show, EffectKind::Banner(old) if old.len() >= SHORT_BANNER);
                match self.effects.iter().filter(is_long).map(Effect::time_left).reduce(f32::max) {
                    Some(wait) => {
                        self.effects.push(Effect { show: EffectKind::Banner(text), age: -wait, seed: 0 })
                    }
                    None => self.show(EffectKind::Banner(text)),
                }
                1.4
            }
            BoardEvent::TurnBegan { who, is_hero } => {
                self.aggressor = None;
                (self.order, self.current, self.lead) = (self.view.order.clone(), Some(who), Some(who));
                if is_hero {
                    self.look_round(who)
                } else {
                    self.look_at(who)
                }
                0.16
            }
            BoardEvent::GameEnded(_) => 1.0,
        }
    }

    fn announce(&mut self, text: &str, seconds: f32) -> f32 {
        self.show(EffectKind::Banner(text.into()));
        seconds
    }
}
