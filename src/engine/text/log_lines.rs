//! Turns journal entries into lines of the log.

use std::sync::Arc;

use bevy::prelude::World;
use serde::Serialize;

use super::damage::RULING;
use super::{damage, notes};
use crate::content::Effect;
use crate::engine::events::{D20Roll, DamageStep, GameEvent, JournalEntry, MoveKind, Viewer};
use crate::engine::state::conditions::DEAD;
use crate::engine::state::{Creature, Id, WorldExt, conditions};
use crate::grid::Feet;

/// The kind of news that a log line carries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Tone {
    Plain,
    /// Bookkeeping, such as a turn starting or a condition ending.
    Quiet,
    Good,
    Bad,
    Heading,
    /// The heading of an Exploration Turn.
    Turn,
    Story,
}

/// A line of the log.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Line {
    pub text: String,
    /// The dice and modifiers behind the line.
    pub working: String,
    pub tone: Tone,
    /// Whether the line is hidden from the party.
    pub secret: bool,
    /// The move that the line tells of, which the next step of that creature adds to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub walk: Option<Walk>,
}

/// A creature's steps in a row.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Walk {
    who: Id,
    name: Arc<str>,
    cost: Feet,
    steps: i32,
    rise: Feet,
}

impl From<Walk> for Line {
    fn from(walk: Walk) -> Line {
        let Walk { name, cost, steps, rise, .. } = &walk;
        let squares = if *steps == 1 { "1 square".into() } else { format!("{steps} squares") };
        // The distance is told where it is not what the cost suggests, as on a glide or on another's turn.
        let text = match rise.0 {
            0 if *cost == Feet::SQUARE * *steps => format!("{name} moves, for {cost}."),
            0 => format!("{name} moves {squares}, for {cost}."),
            _ => {
                let across = if *steps == 0 { String::new() } else { format!("{squares} and ") };
                format!(
                    "{name} moves {across}{} {}, for {cost}.",
                    rise.abs(),
                    if rise.0 > 0 { "up" } else { "down" }
                )
            }
        };
        Line { text, working: String::new(), tone: Tone::Quiet, secret: false, walk: Some(walk) }
    }
}

/// Whether the last of some journal entries is part of a turn in a fight.
fn ends_in_a_turn(entries: &[JournalEntry]) -> bool {
    let mut recent = entries.iter().rev().take(200).map(|it| &it.what);
    matches!(
        recent.find(|it| matches!(it, GameEvent::TurnBegan(_) | GameEvent::FightEnded)),
        Some(GameEvent::TurnBegan(_))
    )
}

/// Returns the line for the last of some journal entries as [`line`] does, or else the line for a step in a fight.
pub fn line_or_step(world: &World, entries: &[JournalEntry], viewer: Viewer) -> Option<Line> {
    let entry = entries.last()?;
    match entry.what {
        GameEvent::Moved { who, from, to, cost, manner: MoveKind::Step }
            if viewer.witnesses(entry)
                && (cost > Feet::ZERO
                    || (from.z.max(to.z) > world.map().floor(to.footprint()) && ends_in_a_turn(entries))) =>
        {
            let (steps, rise) = (from.at.steps_to(to.at), to.z - from.z);
            let walk = Walk { who, name: world.find(who)?.name().clone(), cost, steps, rise };
            Some(Line { secret: !Viewer::Party.witnesses(entry), ..walk.into() })
        }
        _ => line(world, entry, viewer),
    }
}

/// Adds the line of the journal's entry at an index to a log. One creature's steps in a row make one line.
pub fn append(log: &mut Vec<(usize, Line)>, (index, line): (usize, Line)) {
    let last = log.last_mut().map(|it| &mut it.1).filter(|it| it.secret == line.secret);
    match last.and_then(|it| Some((it.walk.clone()?, it))).zip(line.walk.as_ref()) {
        Some(((walk, last), step)) if walk.who == step.who => {
            let (cost, steps, rise) = (walk.cost + step.cost, walk.steps + step.steps, walk.rise + step.rise);
            *last = Line { secret: line.secret, ..Walk { cost, steps, rise, ..walk }.into() }
        }
        _ => log.push((index, line)),
    }
}

impl std::fmt::Display for Line {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        if self.working.is_empty() {
            f.write_str(&self.text)
        } else {
            write!(f, "{} [{}]", self.text, self.working)
        }
    }
}

fn working(roll: &D20Roll, viewer: Viewer) -> String {
    if roll.amended && viewer == Viewer::Dm {
        return RULING.into();
    }
    if let Some(reason) = roll.fails.as_ref().filter(|_| !roll.amended) {
        return format!("fails outright: {reason}");
    }
    let die = match roll.faces[..] {
        _ if let Some(other) = &roll.other_dice => Some(match other.0.each().count() {
            0 => format!("takes {}", roll.face),
            _ => format!("{} {} of {:?}", other.0, roll.face, roll.faces),
        }),
        [] => None,
        [face] => Some(format!("d20 {face}")),
        _ => Some(format!("d20 {} of {:?}", roll.face, roll.faces)),
    };
    let mut parts: Vec<_> = die.into_iter().collect();
    parts.extend(roll.modifiers.iter().map(|it| format!("{:+} {}", it.value, it.reason)));
    parts.extend(roll.advantage.iter().map(|reason| format!("advantage: {reason}")));
    parts.extend(roll.disadvantage.iter().map(|reason| format!("disadvantage: {reason}")));
    parts.extend(roll.raised.iter().map(|it| format!("AC {:+} {}", it.value, it.reason)));
    parts.join(", ")
}

/// Returns the log line that a viewer reads for a journal entry, if any.
pub fn line(world: &World, entry: &JournalEntry, viewer: Viewer) -> Option<Line> {
    if !viewer.witnesses(entry) {
        return None;
    }
    let masked = |id: Id| viewer.is_party() && entry.unseen.contains(&id);
    let name = |id: Id| world.find(id).filter(|_| !masked(id)).map_or("Something", |it| it.name());
    let is_hero = |id: Id| world.find(id).is_some_and(Creature::is_hero);
    let for_party = |who: Id, good: bool| if is_hero(who) == good { Tone::Good } else { Tone::Bad };
    let tally = |who: Id, hp: i32, word: &str| {
        if is_hero(who) || !viewer.is_party() { format!(" ({hp} {word})") } else { String::new() }
    };
    let condition =
        |id| world.content().conditions.get(id).map_or_else(|| id.to_string(), |it| it.name.clone());
    let mut detail = String::new();
    let (text, tone) = match entry.what {
        GameEvent::Healed { amount: 0, thrown: None, .. } => return None,
        GameEvent::Moved { .. }
        | GameEvent::Aimed { .. }
        | GameEvent::Covered { .. }
        | GameEvent::Uneventful => return None,
        GameEvent::Rolled(ref roll) => {
            let (who, label, total) = (name(roll.who), &roll.label, roll.total);
            // An unseen monster's weapon and bonuses would give away what it is.
            let label = if masked(roll.who) { "an attack" } else { label };
            detail = if masked(roll.who) { String::new() } else { working(roll, viewer) };
            let text = match (roll.against, roll.needs) {
                (Some(target), Some(needs)) => {
                    let verb = if roll.critical {
                        "critically hits"
                    } else if roll.success {
                        "hits"
                    } else {
                        "misses"
                    };
                    format!("{who} {verb} {} with {label}: {total} against AC {}.", name(target), needs)
                }
                (None, Some(dc)) => {
                    format!(
                        "{who} {} the {label}: {total} against {dc}.",
                        if roll.success { "makes" } else { "fails" }
                    )
                }
                (_, None) => format!("{who}'s {label}: {total}."),
            };
            (text, Tone::Plain)
        }
        GameEvent::Threw { who, ref what, ref thrown } => {
            detail = thrown.to_string();
            let roller = who.map(|who| format!("{}, ", name(who))).unwrap_or_default();
            (format!("{roller}{what}: {}.", thrown.total()), Tone::Plain)
        }
        GameEvent::Damaged { who, ref wounds, hp } if wounds.first().is_some_and(|it| it.is_loss) => {
            detail = damage::in_words(&wounds[0].working.0);
            let (amount, plural) = (wounds[0].amount, if wounds[0].amount == 1 { "" } else { "s" });
            (
                format!("{} loses {amount} hit point{plural}{}.", name(who), tally(who, hp, "left")),
                for_party(who, false),
            )
        }
        GameEvent::Damaged { who, ref wounds, hp } => {
            let amounts: Vec<_> =
                wounds.iter().map(|wound| format!("{} {}", wound.amount, wound.kind)).collect();
            detail = wounds
                .iter()
                .filter(|it| viewer == Viewer::Dm || it.working.0.first() != Some(&DamageStep::Ruling))
                .map(|it| damage::in_words(&it.working.0))
                .collect::<Vec<_>>()
                .join("; ");
            (
                format!("{} takes {} damage{}.", name(who), amounts.join(" and "), tally(who, hp, "left")),
                for_party(who, false),
            )
        }
        GameEvent::Healed { who, amount, ref thrown, hp } => {
            detail = thrown
                .as_ref()
                .filter(|it| !it.faces.is_empty())
                .map(ToString::to_string)
                .unwrap_or_default();
            (
                format!(
                    "{} regains {amount} hit point{}{}.",
                    name(who),
                    if amount == 1 { "" } else { "s" },
                    tally(who, hp, "now")
                ),
                for_party(who, true),
            )
        }
        GameEvent::Gained { who, ref condition, .. } if *condition == DEAD => {
            (format!("{} dies.", name(who)), for_party(who, false))
        }
        GameEvent::Lost { condition: ref id, .. }
            if *id == DEAD || *id == conditions::READYING || *id == conditions::SHIELD_SLUNG =>
        {
            return None;
        }
        GameEvent::Gained { condition: ref id, .. } if *id == conditions::READYING => return None,
        GameEvent::Gained { who, hurt: Some(ref hurt), .. } => {
            detail = hurt[1].trim_end_matches('.').into();
            (format!("{}: {}.", name(who), hurt[0]), for_party(who, false))
        }
        GameEvent::Lost { who, condition: ref id }
            if world.content().conditions.get(id).is_some_and(|it| it.injury) =>
        {
            (format!("{} recovers from: {}.", name(who), condition(id)), for_party(who, true))
        }
        GameEvent::Gained { who, condition: ref id, .. } => {
            let def = world
                .content()
                .conditions
                .get(id)
                .filter(|def| def.worth != 0 && *id != conditions::PRONE && *id != conditions::DODGING);
            detail = def.map(|def| def.text.trim_end_matches('.').into()).unwrap_or_default();
            (format!("{}: {}.", name(who), condition(id)), Tone::Plain)
        }
        GameEvent::Lost { who, condition: ref id } => {
            (format!("{}: {} ends.", name(who), condition(id)), Tone::Quiet)
        }
        GameEvent::Appeared { who } => (format!("{} appears.", name(who)), Tone::Bad),
        GameEvent::Found { who, ref what } => (format!("{} finds {what}.", name(who)), Tone::Good),
        GameEvent::Threshold(tile) => (
            format!("{}. Something is stirring in there.", world.level().tiles.get(tile.0)?.name),
            Tone::Story,
        ),
        GameEvent::Described(tile) => {
            (Some(&world.level().tiles.get(tile.0)?.text).filter(|it| !it.is_empty())?.clone(), Tone::Story)
        }
        GameEvent::TileLaid(tile) => {
            let tile = world.level().tiles.get(tile.0)?;
            (format!("{}. {}", tile.name, tile.text).trim_end().into(), Tone::Story)
        }
        GameEvent::Chapter(ref title) => (title.clone(), Tone::Heading),
        GameEvent::FightBegan => ("A fight begins".into(), Tone::Heading),
        GameEvent::FightEnded => ("The fight is over".into(), Tone::Heading),
        GameEvent::RoundBegan(round) => (format!("Round {round}"), Tone::Heading),
        GameEvent::ExplorationTurnBegan(turn) => (format!("Exploration Turn {turn}"), Tone::Turn),
        GameEvent::TurnBegan(who) => (format!("{}'s turn", name(who)), Tone::Quiet),
        GameEvent::Note { who, other, ref note } => (
            notes::sentence(note)
                .replace("{who}", who.map_or("", name))
                .replace("{other}", other.map_or("", name)),
            Tone::Plain,
        ),
        GameEvent::Proclaimed(ref text) => (text.clone(), Tone::Story),
        GameEvent::Ended(ending) => (format!("{ending:?}"), Tone::Heading),
    };
    if let Some(rule) = &entry.rule {
        detail += &format!("{}house rule: {rule}", if detail.is_empty() { "" } else { ", " });
    }
    Some(Line { text, working: detail, tone, secret: !Viewer::Party.witnesses(entry), walk: None })
}

/// A roll as a player would announce it at the table, with no armour class or DC.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Callout {
    pub who: Option<Id>,
    /// The roller's name and what the roll is for.
    pub title: String,
    pub faces: Vec<i32>,
    pub total: i32,
    /// The result in a word, and whether the roll succeeded.
    pub result: Option<(&'static str, bool)>,
}

/// Returns the roll in a journal entry, if the party saw it being made.
pub fn callout(world: &World, entry: &JournalEntry) -> Option<Callout> {
    let name = |who: Id| world.find(who).filter(|_| !entry.unseen.contains(&who)).map(Creature::name);
    match entry.what {
        _ if entry.secret => None,
        GameEvent::Rolled(ref roll) => {
            let word = match (roll.against, roll.success) {
                _ if roll.critical => "Critical hit",
                (Some(_), true) => "Hit",
                (Some(_), false) => "Miss",
                (None, true) => "Success",
                (None, false) => "Failure",
            };
            let (title, result) =
                (format!("{}: {}", name(roll.who)?, roll.label), roll.needs.map(|_| (word, roll.success)));
            Some(Callout {
                who: Some(roll.who),
                title,
                faces: roll.faces_shown().to_vec(),
                total: roll.total,
                result,
            })
        }
        GameEvent::Threw { who, ref what, ref thrown } => Some(Callout {
            who,
            title: who.map_or(Some(what.to_string()), |who| Some(format!("{}: {what}", name(who)?)))?,
            faces: thrown.faces.iter().map(|&face| face as i32).collect(),
            total: thrown.total(),
            result: None,
        }),
        _ => None,
    }
}

/// Returns a creature's resistances, immunities, vulnerabilities and regeneration, one line for each.
pub fn defences(who: Creature) -> Vec<String> {
    let mut lists = [
        ("Resists", Vec::new()),
        ("Immune to", Vec::new()),
        ("Vulnerable to", Vec::new()),
        ("Never", Vec::new()),
        ("Regenerates", Vec::new()),
    ];
    for effect in who.effects() {
        let (list, what) = match effect {
            Effect::Resists(kind) => (0, kind.to_string()),
            Effect::ResistsAll => (0, "everything".into()),
            Effect::ResistsMundane => (0, "plain weapons".into()),
            Effect::MagicResistance => (0, "spells".into()),
            Effect::Immune(kind) => (1, kind.to_string()),
            Effect::ImmuneToAll => (1, "everything".into()),
            Effect::ImmuneToMundane => (1, "plain weapons".into()),
            Effect::Vulnerable(kind) => (2, kind.to_string()),
            Effect::Regenerates(_, kinds) if kinds.is_empty() => (4, "each turn".into()),
            Effect::Regenerates(_, kinds) => (
                4,
                format!(
                    "unless hurt by {}",
                    kinds.iter().map(ToString::to_string).collect::<Vec<_>>().join(" or ")
                ),
            ),
            Effect::ImmuneTo(id) => (3, id.as_ref().replace("exhaustion-1", "exhausted")),
            _ => continue,
        };
        lists[list].1.push(what);
    }
    lists
        .into_iter()
        .filter(|it| !it.1.is_empty())
        .map(|(verb, list)| format!("{verb} {}", list.join(", ")))
        .collect()
}
