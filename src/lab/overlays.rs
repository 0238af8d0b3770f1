//! Board overlays that show what the rules in force mean for one creature, square by square. Each queries the
//! engine as a preview would, using a copy of the game where it needs a different turn.

use std::collections::{BTreeMap, BTreeSet};

use crate::ai::clicks;
use crate::content::DamageKind;
use crate::engine::commands::refusal::require;
use crate::engine::commands::{Command, DmCommand, Refusal};
use crate::engine::events::DamagePart;
use crate::engine::game::Game;
use crate::engine::movement::planning::LEDGE;
use crate::engine::movement::{Destination, Walker};
use crate::engine::plans::{BoardMark, D20Kind, D20Test, Damage, Preview};
use crate::engine::query::reach;
use crate::engine::state::{Creature, Id, Seat, Seats, WorldExt};
use crate::grid::{Direction, Feet, Square};
use crate::rules::air::gliding;
use crate::rules::combat::{flanking, knockback};

/// The highest damage for which knockback is shown.
const MOST_DAMAGE: i32 = 40;

/// The furthest movement that is shown.
const FURTHEST: Feet = Feet(150);

/// A kind of information about a creature that can be drawn on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlay {
    Flanks,
    Reach,
    Throws,
    Glide,
    Jumps,
}

/// The squares, labels and caption that an overlay draws.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Drawing {
    /// A sentence on what is shown, or on why there is nothing to show.
    pub caption: String,
    pub squares: BTreeSet<Square>,
    /// The members of `squares` that are highlighted, as the caption explains.
    pub marked: BTreeSet<Square>,
    pub labels: BTreeMap<Square, String>,
}

fn in_words(caption: impl Into<String>) -> Drawing {
    Drawing { caption: caption.into(), ..Drawing::default() }
}

/// Returns a copy of a game in which it is `who`'s turn.
fn with_turn(game: &Game, who: Id) -> Game {
    let mut copy = game.checkpoint().resume();
    copy.reseat(Seats::all(Seat::Script));
    if !copy.world().creature(who).has_turn() {
        _ = copy.submit(&Command::Dm(DmCommand::GiveTurn(who)));
    }
    copy
}

fn stops(who: Creature) -> Result<Vec<Destination>, Refusal> {
    Walker::new(who, None).map(|walker| walker.stops(walker.left.min(FURTHEST)))
}

fn covered(stops: &[Destination]) -> BTreeSet<Square> {
    stops.iter().flat_map(|stop| stop.space.footprint().squares()).collect()
}

fn flanks(who: Creature) -> Drawing {
    let mut drawing = in_words(format!("Where {} would flank an enemy, and for how much.", who.name()));
    for enemy in who.enemies() {
        let spaces = enemy
            .space
            .at
            .around(enemy.space.span.max(who.space.span))
            .filter_map(|at| who.game_state.map().standing(at, who.sheet.size));
        for space in spaces.filter(|&it| reach::occupant(who.world, it, who.id).is_none()) {
            let test = D20Test::new(
                who.as_if_at(space),
                D20Kind::Attack {
                    ability: crate::content::Ability::Str,
                    target: enemy.id,
                    melee: true,
                    weapon: None,
                },
                "attack",
                &[],
            );
            if let Some(bonus) =
                test.modifiers.iter().find(|it| it.reason.rule.as_ref() == Some(&flanking::RULE.id))
            {
                drawing.squares.extend(space.footprint().squares());
                drawing.labels.insert(space.at, format!("{:+}", bonus.value));
            }
        }
    }
    if drawing.squares.is_empty() {
        in_words(format!(
            "{} has nowhere to flank from: no friend stands opposite a free square.",
            who.name()
        ))
    } else {
        drawing
    }
}

fn reach(game: &Game, who: Creature) -> Result<Drawing, Refusal> {
    let squares = covered(&stops(with_turn(game, who.id).world().creature(who.id))?);
    let other = who
        .present()
        .find(|it| it.id != who.id && (who.has_turn() || it.has_turn()))
        .map(|it| with_turn(game, it.id));
    let off_turn = other
        .filter(|_| who.game_state.fight().is_some())
        .and_then(|game| stops(game.world().creature(who.id)).ok());
    let rest =
        if off_turn.is_some() { "and in gold on another's" } else { "which is the only time that it moves" };
    let marked = covered(&off_turn.unwrap_or_default());
    Ok(Drawing {
        squares,
        marked,
        ..in_words(format!("Where {} can go on its own turn, {rest}.", who.name()))
    })
}

fn throws(who: Creature) -> Drawing {
    let mut drawing =
        in_words(format!("The least damage that throws {} to each square. In gold, it falls.", who.name()));
    let own = who.space.footprint();
    // An explosion knocks back a creature of any size, so the result also holds for an attack by anything
    // bigger.
    for from in Direction::ALL.map(|way| own.moved(way)) {
        for damage in 1..=MOST_DAMAGE {
            let wounds = vec![DamagePart::new(damage, DamageKind::Bludgeoning, Vec::new())];
            let (area, mut preview) = (Some((from, own.squares().collect())), Preview::default());
            preview.blow(
                who.world,
                Damage { from: Some((who.id, from)), area, explosive: true, ..Damage::new(who.id, wounds) },
            );
            for mark in preview.marks {
                if let BoardMark::Landing { to, fall, .. } = mark
                    && to.at != own.at
                {
                    drawing.squares.insert(to.at);
                    drawing.marked.extend((fall >= LEDGE).then_some(to.at));
                    drawing.labels.entry(to.at).or_insert(damage.to_string());
                }
            }
        }
    }
    if drawing.squares.is_empty() {
        in_words(format!("Nothing would throw {} from there.", who.name()))
    } else {
        drawing
    }
}

fn glide(game: &Game, who: Creature) -> Result<Drawing, Refusal> {
    let mut copy = with_turn(game, who.id);
    if who.wings() == Feet::ZERO {
        return Err(Refusal::CannotFly);
    } else if !who.has(&gliding::GLIDING) {
        copy.submit(&Command::Special { by: who.id, action: gliding::GLIDE, target: None })?;
    }
    let (mut stops, map) = (stops(copy.world().creature(who.id))?, who.game_state.map());
    let squares = covered(&stops);
    stops.retain(|stop| stop.space.z <= map.floor(stop.space.footprint()));
    let caption =
        format!("Where {} can glide this turn from {} up. In gold, it can land.", who.name(), who.drop());
    Ok(Drawing { squares, marked: covered(&stops), ..in_words(caption) })
}

fn jumps(who: Creature) -> Drawing {
    let mut drawing = in_words(format!(
        "{}'s chance to get across to each square. In gold, after walking or running up.",
        who.name()
    ));
    for at in who
        .space
        .at
        .around(who.speed().min(Feet(60)).squares())
        .filter(|&at| !who.game_state.map().cell(at).is_pit())
    {
        if let Ok((chance, commands)) = clicks::leap(who, at) {
            drawing.squares.insert(at);
            drawing.marked.extend((commands.len() > 1).then_some(at));
            drawing.labels.insert(at, chance.to_string());
        }
    }
    if drawing.squares.is_empty() {
        in_words(format!("{} has no jump to make from there.", who.name()))
    } else {
        drawing
    }
}

impl Overlay {
    /// Every overlay.
    pub const ALL: [Overlay; 5] =
        [Overlay::Flanks, Overlay::Reach, Overlay::Throws, Overlay::Glide, Overlay::Jumps];

    /// Works out the overlay for a creature.
    pub fn draw(self, game: &Game, who: Id) -> Drawing {
        let Some(who) = game.world().find(who) else { return Drawing::default() };
        let needs =
            [Some(&flanking::RULE), None, Some(&knockback::RULE), Some(&gliding::RULE), None][self as usize];
        if let Some(rule) = needs.filter(|rule| !game.rules().has(rule)) {
            return in_words(format!("{} is off here.", rule.name));
        }
        let drawn = require(who.is_present(), Refusal::NoSuchCreature).and_then(|()| match self {
            Overlay::Flanks => Ok(flanks(who)),
            Overlay::Reach => reach(game, who),
            Overlay::Throws => Ok(throws(who)),
            Overlay::Glide => glide(game, who),
            Overlay::Jumps => Ok(jumps(with_turn(game, who.id).world().creature(who.id))),
        });
        drawn.unwrap_or_else(|why| in_words(format!("{}: {why}", who.name())))
    }
}
