//! What a creature has left of its turn, and what its player might do next.

use serde::Serialize;

use super::{Client, Selection, Tool};
use crate::content::{Aim, Cost, Side};
use crate::engine::combat::{death, grappling, injuries};
use crate::engine::commands::{Command, Target, Verdict};
use crate::engine::dungeon::encounters;
use crate::engine::events::Viewer;
use crate::engine::hooks::{Knowledge, MayStand};
use crate::engine::magic::powers::price;
use crate::engine::movement::planning;
use crate::engine::plans::Pool;
use crate::engine::query::budget;
use crate::engine::state::conditions::{HANGING, PRONE};
use crate::engine::state::{Creature, Id, TurnActions, WorldExt};
use crate::engine::view::{preview, viewer};
use crate::grid::{Feet, Shape};

/// A pool with more than this is shown as a number, and not as dots.
const MOST_DOTS: i32 = 4;

/// The chosen creature's turn.
#[derive(Clone, Debug, Serialize)]
pub struct TurnView {
    pub name: String,
    pub side: Side,
    pub has_turn: bool,
    pub movement_left: Feet,
    /// The movement that is left, explained.
    pub movement_text: String,
    pub can_step: bool,
    pub may_move_off_turn: bool,
    pub action: Verdict,
    pub bonus_action: Verdict,
    pub reaction: Verdict,
    pub pools: Vec<Pool>,
}

/// A hero's figures, for its card in the party's list.
#[derive(Clone, Debug, Serialize)]
pub struct HeroCard {
    pub level: u8,
    pub armour_class: i32,
    pub temporary_hp: i32,
    /// The death saves passed and failed, while the hero is making them.
    pub death_saves: Option<(u8, u8)>,
    pub injuries: usize,
    pub exhaustion: u8,
    pub movement_left: Feet,
    /// The movement that the hero has in a whole turn.
    pub movement: Feet,
    pub movement_text: String,
    pub has_action: bool,
    pub pools: Vec<Pool>,
}

/// The choices that are left while a power is being aimed.
#[derive(Clone, Debug, Serialize)]
pub struct CastingView {
    /// If several slots would do: the level in use, and the tool that casts with the next.
    pub slot: Option<(u8, Tool)>,
    pub can_be_a_ring: bool,
    /// The command that casts the power on the targets picked so far, if that is allowed.
    pub cast_now: Option<Command>,
}

/// How much is left in a pool, as dots or as a number.
pub fn pool_amount(pool: &Pool) -> String {
    match pool.most {
        Some(most @ ..=MOST_DOTS) => (0..most).map(|dot| if dot < pool.left { '●' } else { '○' }).collect(),
        Some(most) => format!("{}/{most}", pool.left),
        None => pool.left.to_string(),
    }
}

pub(super) fn movement_text(who: Creature) -> String {
    let left = format!("{} of {} of movement left.", who.movement_left(), who.budget().pool(who.speed()));
    if who.game_state.fight().is_some() && planning::may_move_off_turn(who) {
        format!(
            "{left} What is saved can be spent on others' turns, and it all comes back when the round ends."
        )
    } else {
        left
    }
}

impl Client<'_> {
    pub fn turn(self, selection: &Selection) -> Option<TurnView> {
        self.chosen_creature(selection).map(|who| TurnView {
            name: who.name().to_string(),
            side: who.side(),
            has_turn: who.has_turn(),
            movement_left: who.movement_left(),
            movement_text: movement_text(who),
            can_step: planning::can_step(who),
            may_move_off_turn: planning::may_move_off_turn(who),
            action: budget::can_attack(who),
            bonus_action: budget::can_pay(who, Cost::BonusAction),
            reaction: budget::can_pay(who, Cost::Reaction),
            pools: budget::pools(who),
        })
    }

    /// The movement that a creature has left, if the viewer knows all about it.
    pub fn movement_left(self, id: Id) -> Option<Feet> {
        let who = self.seen(id).filter(|&it| viewer::knowledge(it, self.viewer) == Knowledge::Everything)?;
        Some(who.movement_left())
    }

    pub fn hero_card(self, id: Id) -> Option<HeroCard> {
        self.hero(id).map(|hero| HeroCard {
            level: hero.sheet.level,
            armour_class: hero.armour_class(),
            temporary_hp: hero.health().temporary,
            death_saves: (hero.is_dying() && (self.viewer == Viewer::Dm || !death::are_saves_secret(hero)))
                .then_some((hero.health().saves_passed, hero.health().saves_failed)),
            injuries: injuries::of(hero).count(),
            exhaustion: hero.exhaustion(),
            movement_left: hero.movement_left(),
            movement: hero.budget().pool(hero.speed()),
            movement_text: movement_text(hero),
            has_action: hero.has_turn() && hero.can_act() && hero.budget().turn.has_action(),
            pools: budget::pools(hero),
        })
    }

    pub fn casting(self, selection: &Selection) -> Option<CastingView> {
        let who = self.chosen_creature(selection)?;
        let Tool::Power { ref id, slot, ref picked, ring } = selection.tool else { return None };
        let takes_a_slot = |&level: &u8| price::price(who, id, Some(level)).is_ok_and(|it| it.slot.is_some());
        let levels: Vec<u8> = (1..=9).filter(takes_a_slot).collect();
        let with_next_slot = |level: u8| {
            let slot = levels.iter().copied().find(|&it| it > level);
            let room = price::price(who, id, slot).map_or(0, |it| it.count_for(who).saturating_sub(1));
            let picked = picked.iter().copied().take(room.into()).collect();
            (level, Tool::Power { id: id.clone(), slot, picked, ring })
        };
        let cast =
            Command::Use { by: who.id, power: id.clone(), target: Target::Creatures(picked.clone()), slot };
        Some(CastingView {
            slot: (levels.len() > 1 && slot != Some(0)).then(|| with_next_slot(slot.unwrap_or(levels[0]))),
            can_be_a_ring: self.world().content().powers.get(id).is_some_and(|it| it.ring.is_some()),
            cast_now: self.check(&cast).ok().map(|()| cast),
        })
    }

    /// The name of the hero whose turn it is in a fight, if it could act and has not so much as moved.
    pub fn unused_turn(self) -> Option<String> {
        let who = self.hero(self.world().fight()?.current)?;
        let is_unused =
            who.can_act() && who.budget().turn == TurnActions::default() && who.budget().moved == Feet::ZERO;
        is_unused.then(|| who.name().to_string())
    }

    /// What to click for the action that is being aimed.
    pub fn aiming_advice(self, selection: &Selection) -> Option<String> {
        let who = self.chosen_creature(selection)?;
        Some(match &selection.tool {
            Tool::Hand => return None,
            Tool::Break => "Click a web, a net or a conjured wall.".into(),
            Tool::Power { id, slot, picked, .. } => {
                let price = price::price(who, id, *slot).ok()?;
                match price.def.aim {
                    Aim::Creatures(_) | Aim::Missiles(_) if price.count_for(who) > 1 => {
                        format!("Click target {} of {}.", picked.len() + 1, price.count_for(who))
                    }
                    Aim::Area(Shape::Burst(_)) => "Click anywhere to cast it.".into(),
                    Aim::Area(_) | Aim::Square => "Click a square.".into(),
                    _ => "Click a target.".into(),
                }
            }
            Tool::Jump => "Click where to land.".into(),
            Tool::Climb => "Click the square to climb to.".into(),
            Tool::Weapon(_) | Tool::Shove(_) | Tool::Help | Tool::Stabilise | Tool::Special(_) => {
                "Click a target.".into()
            }
        })
    }

    /// What is about to go wrong if the turn ends as things stand, or what keeps the party from moving on.
    pub fn warning(self, selection: &Selection) -> Option<String> {
        let acting = self.world().present().filter(|it| it.has_turn() && self.is_played_by_a_person(it.id));
        acting.flat_map(|it| preview::turn_end(it).warnings).next().or_else(|| {
            let who =
                self.chosen_creature(selection).filter(|_| !self.is_fighting() && self.dm().is_none())?;
            let fallen = who.allies().find(|it| it.hp() == 0)?;
            Some(format!("{} is down, and cannot follow. Heal them, or rest.", fallen.name()))
        })
    }

    /// What the chosen creature might do on its turn. Keys are in braces, by their usual names.
    pub fn advice(self, selection: &Selection) -> Option<&'static str> {
        let who = self.chosen_creature(selection)?;
        Some(if who.hp() == 0 {
            "At 0 hit points, and able only to move."
        } else if grappling::escape_chance(who).is_some() && who.budget().turn.has_action() {
            "Held fast: fight on, or try to escape."
        } else if who.has(&HANGING) {
            "Hanging on. Click the edge to climb out."
        } else if who.has(&PRONE) && who.can_act() && MayStand::of(who).takes_turn {
            "Prone: {P} stands up, which takes the whole turn."
        } else if who.has(&PRONE) && who.can_act() {
            "Prone: {P} stands up."
        } else if encounters::stirring(who.world).next().is_some() && self.dm().is_none() {
            "Something is stirring. Take up positions: it comes when {Space} ends the turn."
        } else if !self.is_fighting() && self.dm().is_some() {
            "Click to play, drag a token to move it freely, right-click to edit."
        } else if !self.is_fighting() {
            "Click a square, a door or a chest."
        } else if who.can_act()
            && who.enemies().all(Creature::is_down)
            && who.allies().any(Creature::is_dying)
        {
            "A friend is dying. Heal them, or give first aid with {A}."
        } else if who.enemies().all(|it| !it.is_known_to(who.side())) {
            "No enemy is in sight, but one is near. Move to find it, or wait for it."
        } else if budget::can_attack(who).is_ok() {
            "Click an enemy to attack, or a square to move."
        } else if planning::may_move_off_turn(who) {
            "{Space} ends the turn. Movement that is left is saved for the round."
        } else {
            "{Space} ends the turn."
        })
    }
}
