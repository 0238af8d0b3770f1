//! Finds where a [`Playback`] first goes differently under two rulesets, and which rule causes that.

use super::replay::{Playback, Replay};
use crate::content::FileError;
use crate::engine::events::{GameEvent, Viewer};
use crate::engine::ruleset::{Rule, Ruleset};
use crate::engine::state::{Id, WorldExt};
use crate::engine::text::log_lines;
use crate::rules::{self, written};

/// One event or refusal in a replay, as a viewer would see it.
#[derive(Clone, Debug)]
pub struct Sight {
    pub words: String,
    pub beat: usize,
    /// The event's index in the journal. A refusal has the index of the next entry.
    pub entry: usize,
    pub who: Option<Id>,
}

/// The first point at which two replays differ.
#[derive(Clone, Debug)]
pub struct Difference {
    /// What happens under each ruleset, or `None` where that replay has ended.
    pub sights: [Option<Sight>; 2],
    /// The rules that each cause the difference when changed alone. If none does, every rule that differs.
    pub rules: Vec<&'static Rule>,
}

impl Difference {
    /// Returns the beat by which the difference has appeared in both replays.
    pub fn beat(&self) -> usize {
        self.sights.iter().flatten().map(|it| it.beat).max().unwrap_or(0)
    }
}

/// Plays a take and lists what happens, stopping once there are more than `most` entries.
fn trail(playback: &Playback, rules: &Ruleset, most: usize) -> Result<Vec<Sight>, FileError> {
    let (mut replay, mut sights) = (Replay::new(playback.clone(), rules.clone())?, Vec::new());
    let (mut read, mut refused) = (0, 0);
    loop {
        let (world, journal, beat) = (replay.game().world(), replay.game().journal(), replay.beat());
        for why in replay.refusals()[refused..].iter().map(|it| &it.reason) {
            sights.push(Sight {
                words: format!("Refused: {why}"),
                beat,
                entry: read,
                who: world.fight().map(|it| it.current),
            });
            refused += 1;
        }
        for (entry, it) in journal.iter().enumerate().skip(read) {
            let words = match it.what {
                GameEvent::Moved { who, to, .. } if to.z.0 == 0 => {
                    Some(format!("{} moves to {}.", world.creature(who).name(), to.at))
                }
                GameEvent::Moved { who, to, .. } => {
                    Some(format!("{} moves to {}, at {}.", world.creature(who).name(), to.at, to.z))
                }
                _ => log_lines::line(world, it, Viewer::Dm)
                    .map(|line| if line.secret { format!("In secret: {}", line.text) } else { line.text }),
            };
            sights.extend(words.map(|words| Sight { words, beat, entry, who: it.what.creatures()[0] }));
        }
        read = journal.len();
        if sights.len() > most || !replay.advance() {
            return Ok(sights);
        }
    }
}

/// Returns the first index at which two lists of events differ.
fn parting(a: &[Sight], b: &[Sight]) -> Option<usize> {
    let words = |trail: &[Sight], place: usize| trail.get(place).map(|it| it.words.clone());
    (0..a.len().max(b.len())).find(|&place| words(a, place) != words(b, place))
}

/// Returns the rules that, each changed alone from `from` to `to`, make a take first differ from `own` at
/// index `place`.
fn culprits(
    playback: &Playback,
    [from, to]: [&Ruleset; 2],
    own: &[Sight],
    place: usize,
) -> Result<Vec<&'static Rule>, FileError> {
    let mut found = Vec::new();
    for rule in written::differences(from, to) {
        let mut mixed = from.clone();
        let dragged_along = rules::toggle(&mut mixed, rule, to.has(rule)).len();
        mixed.settings.insert(rule.id.clone(), to.settings_of(rule));
        found.extend(
            (parting(own, &trail(playback, &mixed, place)?) == Some(place)).then_some((dragged_along, rule)),
        );
    }
    // A rule that only switches on the real cause as a dependency is not to blame.
    let fewest = found.iter().map(|it| it.0).min();
    Ok(found.into_iter().filter(|it| Some(it.0) == fewest).map(|it| it.1).collect())
}

/// Returns the first difference that two rulesets make to a take, if there is one.
pub fn first_difference(playback: &Playback, [a, b]: [&Ruleset; 2]) -> Result<Option<Difference>, FileError> {
    let trails = [trail(playback, a, usize::MAX)?, trail(playback, b, usize::MAX)?];
    let Some(place) = parting(&trails[0], &trails[1]) else { return Ok(None) };
    let mut rules = culprits(playback, [a, b], &trails[0], place)?;
    if rules.is_empty() {
        rules = culprits(playback, [b, a], &trails[1], place)?;
    }
    let rules = if rules.is_empty() { written::differences(a, b) } else { rules };
    Ok(Some(Difference { sights: trails.map(|trail| trail.get(place).cloned()), rules }))
}
