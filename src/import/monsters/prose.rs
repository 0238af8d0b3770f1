//! Parses the stock phrases of stat blocks. Any other text is left for the import report.

use crate::content::{Ability, Aim, ConditionId, DamageKind, Dice, Duration, Harm, Outcome};
use crate::grid::{Feet, Shape};

/// The conditions that are looked for in the text of a failed saving throw.
const CONDITIONS: [&str; 9] = [
    "unconscious",
    "paralyzed",
    "stunned",
    "restrained",
    "frightened",
    "charmed",
    "blinded",
    "poisoned",
    "deafened",
];

/// Normalises a text to lower case, with every spelling of feet as "ft" and no full stop after that.
pub fn plain(text: &str) -> String {
    let text = text.to_lowercase().replace("-foot", " ft").replace(" feet", " ft").replace("-ft", " ft");
    text.replace("ft. hit:", "ft, hit:").replace("ft.", "ft").replace('’', "'")
}

/// Returns the first whole number in a text.
pub fn number(text: &str) -> Option<u16> {
    text.split(|it: char| !it.is_ascii_digit()).find(|it| !it.is_empty())?.parse().ok()
}

/// Returns the number that comes straight after `words`.
pub fn after(text: &str, words: &str) -> Option<u16> {
    let starts = text.match_indices(words).map(|it| &text[it.0 + words.len()..]);
    starts.filter(|rest| rest.starts_with(|it: char| it.is_ascii_digit())).find_map(number)
}

fn before(text: &str, words: &str) -> Option<u16> {
    text.split_once(words)?.0.rsplit(' ').next()?.parse().ok()
}

/// Converts a number to feet, capped at the longest distance that content allows.
pub fn feet(number: u16) -> Feet {
    Feet(number.min(500).into())
}

/// Returns the member of `all` whose name appears first in a text.
pub fn first_named<T: Copy + std::fmt::Debug>(text: &str, all: &[T]) -> Option<T> {
    let text = text.to_lowercase().replace([' ', '-'], "");
    all.iter()
        .filter_map(|&it| Some((text.find(&format!("{it:?}").to_lowercase())?, it)))
        .min_by_key(|it| it.0)
        .map(|it| it.1)
}

/// Returns the dice and damage type of each phrase such as "7 (2d6) fire damage".
pub fn damages(text: &str) -> Vec<(Dice, DamageKind)> {
    let one = |piece: &str| {
        let (dice, rest) = piece.split_once(')')?;
        let word = rest.split_whitespace().next()?;
        let kind = first_named(word, &DamageKind::ALL)
            .or((word.starts_with("damage")).then_some(DamageKind::Bludgeoning))?;
        Some((dice.parse().ok()?, kind))
    };
    let flat = || {
        let mut words = text.split_whitespace();
        Some((
            Dice::flat(words.next()?.parse::<u8>().ok()?.into()),
            first_named(words.next()?, &DamageKind::ALL)?,
        ))
    };
    flat().into_iter().chain(text.split('(').skip(1).filter_map(one)).collect()
}

/// Returns the area or target that a text describes, and the range.
pub fn aim(text: &str) -> Option<(Aim, Feet)> {
    let within = after(text, "within ").map(feet);
    let radius = before(text, " ft radius").or(before(text, " ft-radius")).map(feet);
    let line =
        before(text, " ft line").or(before(text, " ft long").filter(|_| text.contains("line"))).map(feet);
    let is_for_all =
        ["each creature", "each non", "each humanoid", "every ", "any creature", "all creatures"]
            .iter()
            .any(|it| text.contains(it));
    Some(match (before(text, " ft cone").map(feet), line, radius, within) {
        (Some(length), ..) => (Aim::Area(Shape::Cone(length)), length),
        (_, Some(length), ..)
            if let Some(width) = before(text, " ft wide").map(feet).filter(|&it| it > Feet::SQUARE) =>
        {
            (Aim::Area(Shape::WideLine(length, width)), length)
        }
        (_, Some(length), ..) => (Aim::Area(Shape::Line(length)), length),
        (.., Some(radius), Some(range)) if text.contains("point") => {
            (Aim::Area(Shape::Sphere(radius)), range)
        }
        (.., Some(radius), _) => (Aim::Area(Shape::Burst(radius)), Feet::ZERO),
        (.., Some(radius)) if is_for_all && !text.contains("point") => {
            (Aim::Area(Shape::Burst(radius)), Feet::ZERO)
        }
        (.., Some(range)) if !is_for_all => (Aim::Creatures(1), range),
        _ => return None,
    })
}

/// Parses the first saving throw or grapple in a text, and the plainest of its consequences.
pub fn harm(text: &str) -> Option<Harm> {
    let sentences: Vec<&str> = text.split(['.', '\n']).map(str::trim).filter(|it| !it.is_empty()).collect();
    let place = sentences.iter().position(|it| it.contains("saving throw") || it.contains("escape dc"))?;
    let is_sequel = |it: &&&str| {
        it.starts_with("on a fail")
            || it.starts_with("on a success")
            || it.contains("repeat the saving throw")
    };
    let sequels: Vec<&str> = sentences[place + 1..].iter().take_while(is_sequel).copied().collect();

    if let Some(dc) =
        after(sentences[place], "escape dc ").filter(|_| !sentences[place].contains("saving throw"))
    {
        let id = ConditionId::of(if text.contains("restrained") { "constricted" } else { "grappled" });
        return Some(Harm { outcomes: vec![Outcome::Hold(id, dc.try_into().ok())], ..Harm::default() });
    }
    let (call, result) = sentences[place].split_once("saving throw").unwrap_or_default();
    let ability = Ability::ALL.into_iter().find(|it| call.trim_end().ends_with(&it.name().to_lowercase()));
    let save = ability.zip(call.rsplit_once("dc ").and_then(|it| number(it.1)?.try_into().ok()));
    let failure = [result]
        .into_iter()
        .chain(sequels.iter().copied().filter(|it| it.starts_with("on a fail")))
        .collect::<Vec<_>>()
        .join(" ");
    let failure = failure.split(" if ").next().unwrap_or_default();
    let minutes = before(failure, " minute").or(before(failure, " hour").map(|it| it.saturating_mul(60)));
    let lasts = match minutes {
        _ if failure.contains("next turn") && !text.contains("repeat the saving throw") => {
            let is_victims = ["its next turn", "target's next turn", "creature's next turn"]
                .iter()
                .any(|it| failure.contains(it));
            match (is_victims, failure.contains("start of")) {
                (true, true) => Duration::LingeringUntilTurn,
                (true, false) => Duration::Lingering,
                (false, true) => Duration::UsersNextTurn,
                (false, false) => Duration::LingeringForUser,
            }
        }
        Some(minutes) if !text.contains("repeat the saving throw") => Duration::Minutes(minutes),
        None if text.contains("repeat the saving throw") => Duration::UntilSaved,
        _ => Duration::MinutesOrSave(minutes.unwrap_or(1)),
    };
    let petrifies = failure.contains("begins to turn to stone");
    let stone =
        if text.contains("petrified for 24 hours") { "stiffening-for-a-day" } else { "basilisk-stiffening" };
    let conditions = CONDITIONS
        .into_iter()
        .filter(|it| failure.contains(it) && !petrifies)
        .map(|it| Outcome::Apply(ConditionId::of(it), lasts))
        .chain(petrifies.then_some(Outcome::Apply(ConditionId::of(stone), Duration::UntilSaved)));
    let outcomes: Vec<_> = (damages(failure).into_iter().map(|(dice, kind)| Outcome::Damage(dice, kind)))
        .chain(conditions)
        .chain(
            after(failure, "pushed ").or(after(failure, "pushed up to ")).map(|it| Outcome::Push(feet(it))),
        )
        .chain(
            failure.contains("prone").then_some(Outcome::Apply(ConditionId::of("prone"), Duration::Lasting)),
        )
        .chain(failure.contains("hit point maximum is reduced").then_some(Outcome::Drain))
        .collect();
    let half = text.contains("half as much") || text.contains("half the");
    (save.is_some() && !outcomes.is_empty()).then(|| Harm {
        save,
        half,
        outcomes,
        magical: text.contains("magic"),
        ..Harm::default()
    })
}
