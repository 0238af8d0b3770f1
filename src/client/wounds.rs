//! A creature's injuries and exhaustion, with what each costs and what would cure it.

use serde::Serialize;

use crate::content::words::capitalised;
use crate::content::{Half, Part};
use crate::engine::combat::{injuries, injury_cures};
use crate::engine::state::{ActiveCondition, Creature, Injury, Until, clock};

#[derive(Clone, Debug, Serialize)]
pub struct InjuryView {
    pub name: String,
    pub at: Option<Part>,
    pub cost: String,
    pub cure: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct WoundsView {
    /// The parts of its body that the creature has lost.
    pub missing: Vec<Part>,
    pub injuries: Vec<InjuryView>,
    pub exhaustion: Option<String>,
}

pub(super) fn missing_parts(who: Creature) -> Vec<Part> {
    let pairs = [Part::Eye, Part::Arm, Part::Hand, Part::Leg].into_iter();
    let parts = pairs.flat_map(|part| [part(Half::Left), part(Half::Right)]).chain([Part::Head, Part::Torso]);
    parts.filter(|&part| !who.has_part(part)).collect()
}

/// A creature's level of exhaustion and what that does, if it has any.
pub(super) fn exhaustion_text(who: Creature) -> Option<String> {
    let (level, content) = (Some(who.exhaustion()).filter(|&it| it > 0)?, who.game_state.content());
    let steps = (1..=level).filter_map(|it| content.conditions.get(&format!("exhaustion-{it}").into()));
    let effects = match who.game_state.options().fatal_exhaustion {
        Some(_) => format!(" -{level} on every d20."),
        None => steps.map(|it| format!(" {}", it.text)).collect(),
    };
    let fatal = who.fatal_exhaustion();
    Some(format!("Level {level}; {fatal} kills.{effects} A long rest lifts one, unless an injury gives it."))
}

pub(super) fn of(who: Creature) -> WoundsView {
    let content = who.game_state.content();
    let injury_view = |(active, injury): (&ActiveCondition, &Injury)| {
        let mut cures = injury_cures::cure_in_words(content, injury);
        if let Until::Time(end) = active.until {
            cures.push(format!(
                "ends by itself in {}",
                clock::span(end.since(who.game_state.progress().clock))
            ));
        }
        InjuryView {
            name: injuries::name(content, active),
            at: injury.at,
            cost: injuries::cost_in_words(injury),
            cure: if cures.is_empty() {
                "Nothing that is known.".into()
            } else {
                capitalised(&cures.join("; ")) + "."
            },
        }
    };
    WoundsView {
        missing: missing_parts(who),
        injuries: injuries::of(who).map(injury_view).collect(),
        exhaustion: exhaustion_text(who),
    }
}
