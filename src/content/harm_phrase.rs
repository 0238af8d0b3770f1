//! A [`Harm`] as a DM says it aloud: "Dexterity 14, 2d10 radiant, half".

use super::{Ability, Content, DamageKind, Dice, Duration, Harm, Outcome, suggest};

/// The words that only make a phrase read well.
const FILLERS: [&str; 16] = [
    "a", "and", "be", "damage", "dc", "for", "hp", "on", "or", "plus", "save", "saving", "success", "take",
    "the", "throw",
];

/// The most characters in a phrase.
const LONGEST: usize = 200;

/// One word of a phrase.
#[derive(Clone)]
enum Word {
    Ability(Ability),
    Amount(Dice),
    Kind(DamageKind),
    Healing,
    Half,
    Rounds,
    Minutes,
    Condition(super::ConditionId),
}

fn word(typed: &str, content: &Content) -> Result<Word, String> {
    let is_named = |it: &Ability| typed.len() >= 3 && it.name().to_lowercase().starts_with(typed);
    Ok(match typed {
        "half" | "halves" => Word::Half,
        "heal" | "heals" | "healing" => Word::Healing,
        "round" | "rounds" => Word::Rounds,
        "min" | "minute" | "minutes" => Word::Minutes,
        _ if let Some(ability) = Ability::ALL.into_iter().find(is_named) => Word::Ability(ability),
        _ if let Some(kind) = DamageKind::ALL.into_iter().find(|it| it.to_string() == typed) => {
            Word::Kind(kind)
        }
        _ if let Some(def) = content.conditions.by_name(typed) => Word::Condition(def.id.clone()),
        _ if typed.contains(|it: char| it.is_ascii_digit()) => {
            Word::Amount(typed.parse::<Dice>().map_err(|it| format!("{it}."))?)
        }
        _ => {
            let known = (Ability::ALL.map(|it| it.name().to_string()).into_iter())
                .chain(DamageKind::ALL.map(|it| it.to_string()))
                .chain(content.conditions.keys().map(ToString::to_string));
            let hint = Some(suggest(typed, known)).filter(|it| !it.is_empty()).unwrap_or(".".into());
            return Err(format!("\"{typed}\" is no ability, type of damage or condition{hint}"));
        }
    })
}

/// Returns a whole number that is written with no dice, if it is from 1 to `most`.
fn plain(amount: &Dice, most: u8) -> Result<u8, String> {
    let number = u8::try_from(amount.bonus())
        .ok()
        .filter(|it| amount.each().next().is_none() && (1..=most).contains(it));
    number.ok_or_else(|| format!("{amount} should be a whole number from 1 to {most}."))
}

/// Gives a duration to each condition so far that has none.
fn limit(outcomes: &mut [Outcome], to: Duration) -> Result<(), String> {
    let mut open = outcomes
        .iter_mut()
        .filter_map(|it| match it {
            Outcome::Apply(_, duration @ Duration::Lasting) => Some(duration),
            _ => None,
        })
        .peekable();
    open.peek().ok_or("A duration follows a condition, as in \"poisoned 1 minute\".")?;
    open.for_each(|it| *it = to);
    Ok(())
}

impl Harm {
    /// Reads a phrase of a saving throw, damage, healing and conditions. An error is a message for the user.
    pub fn from_phrase(phrase: &str, content: &Content) -> Result<Harm, String> {
        if phrase.chars().count() > LONGEST {
            return Err(format!("That is more than {LONGEST} characters."));
        }
        // "2d6 + 3" is one amount, and "DC14" is a number.
        let text = phrase
            .to_lowercase()
            .split('+')
            .map(str::trim)
            .collect::<Vec<_>>()
            .join("+")
            .replace("dc", " dc ");
        let typed = text.split(|it: char| it.is_whitespace() || ",.;:()".contains(it));
        let words: Vec<Word> = typed
            .filter(|it| !it.is_empty() && !FILLERS.contains(it))
            .map(|it| word(it, content))
            .collect::<Result<_, _>>()?;
        let (mut harm, mut rest) = (Harm::default(), &words[..]);
        while let [first, after @ ..] = rest {
            rest = after.get(1..).unwrap_or_default();
            match (first, after.first()) {
                (Word::Ability(ability), Some(Word::Amount(dc)))
                | (Word::Amount(dc), Some(Word::Ability(ability))) => {
                    if harm.save.replace((*ability, plain(dc, 40)?)).is_some() {
                        return Err("An effect has one saving throw.".into());
                    }
                }
                (Word::Amount(dice), Some(Word::Kind(kind)))
                | (Word::Kind(kind), Some(Word::Amount(dice))) => {
                    harm.outcomes.push(Outcome::Damage(dice.clone(), *kind))
                }
                (Word::Amount(dice), Some(Word::Healing)) | (Word::Healing, Some(Word::Amount(dice))) => {
                    harm.outcomes.push(Outcome::Heal(dice.clone()))
                }
                (Word::Amount(count), Some(Word::Rounds)) => {
                    limit(&mut harm.outcomes, Duration::Rounds(plain(count, 100)?.into()))?
                }
                (Word::Amount(count), Some(Word::Minutes)) => {
                    limit(&mut harm.outcomes, Duration::Minutes(plain(count, 240)?.into()))?
                }
                (Word::Half, _) => (harm.half, rest) = (true, after),
                (Word::Condition(id), _) => {
                    harm.outcomes.push(Outcome::Apply(id.clone(), Duration::Lasting));
                    rest = after;
                }
                (Word::Ability(ability), _) => {
                    return Err(format!("The saving throw needs a DC, as in \"{} 14\".", ability.name()));
                }
                (Word::Amount(dice), _) => {
                    return Err(format!("Say what {dice} is, as in \"{dice} fire\" or \"{dice} healing\"."));
                }
                _ => return Err("Say how much, as in \"2d6 fire\" or \"poisoned 3 rounds\".".into()),
            }
        }
        match () {
            () if harm.outcomes.is_empty() => {
                Err("Say what happens, as in \"2d6 fire\" or \"prone\".".into())
            }
            () if harm.half && harm.save.is_none() => {
                Err("\"half\" needs a saving throw, as in \"Dexterity 14\".".into())
            }
            () => Ok(harm),
        }
    }

    /// Returns the phrase that [`Harm::from_phrase`] reads as this harm.
    pub fn phrase(&self) -> String {
        let outcomes = self.outcomes.iter().filter_map(|it| match it {
            Outcome::Damage(dice, kind) => Some(format!("{dice} {kind}")),
            Outcome::Heal(dice) => Some(format!("{dice} healing")),
            Outcome::Apply(id, Duration::Rounds(count)) => Some(format!("{id} {count} rounds")),
            Outcome::Apply(id, Duration::Minutes(count)) => Some(format!("{id} {count} min")),
            Outcome::Apply(id, _) => Some(id.to_string()),
            _ => None,
        });
        let save = self.save.map(|(ability, dc)| format!("{} {dc}", ability.name()));
        save.into_iter()
            .chain(outcomes)
            .chain(self.half.then(|| "half".into()))
            .collect::<Vec<_>>()
            .join(", ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(phrase: &str) -> Result<String, String> {
        Harm::from_phrase(phrase, &crate::content::embedded::content()).map(|it| it.phrase())
    }

    #[test]
    fn a_phrase_reads_as_people_say_it() {
        for phrase in [
            "Dexterity 14, 2d10 radiant, half",
            "dex 14 2d10 radiant half",
            " DC14 DEX save, 2d10 radiant damage (half on a success).",
            "radiant 2D10, half, dex 14",
        ] {
            assert_eq!(read(phrase).as_deref(), Ok("Dexterity 14, 2d10 radiant, half"), "{phrase}");
        }
        assert_eq!(read("2d6 + 3 fire and 4 cold").as_deref(), Ok("2d6+3 fire, 4 cold"));
        assert_eq!(
            read("con 13 or be poisoned for 1 minute").as_deref(),
            Ok("Constitution 13, poisoned 1 min")
        );
        assert_eq!(read("heal 7").as_deref(), Ok("7 healing"));
    }

    #[test]
    fn a_phrase_that_is_not_clear_says_why() {
        for (phrase, cause) in [
            ("12", "Say what 12 is"),
            ("2d6 fyre", "did you mean \"fire\"?"),
            ("dex, 2d6 fire", "whole number"),
            ("2d6 fire half", "needs a saving throw"),
            ("dex 14", "Say what happens"),
            ("3 rounds", "follows a condition"),
        ] {
            assert!(read(phrase).is_err_and(|it| it.contains(cause)), "{phrase}: {:?}", read(phrase));
        }
    }
}
