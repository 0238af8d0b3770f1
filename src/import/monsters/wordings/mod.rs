//! The usual wordings of traits and actions, each with what it means in the game's own language.
//!
//! A text counts as played only if a run of wordings accounts for every word of it.

mod meaning;
mod pattern;

use std::path::PathBuf;

use serde::Deserialize;

pub use self::meaning::Meaning;
pub use self::pattern::words;
use self::pattern::{Captures, Pattern, Subject};
use crate::content::{Fault, FileError, Source, embedded, home};

/// The most words in a text that is matched.
const LONGEST_TEXT: usize = 700;
/// The most steps of matching that one text is given.
const FUEL: u32 = 200_000;

/// The part of a stat block that a text is from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Section {
    Trait,
    /// An action that has an attack roll.
    Attack,
    Multiattack,
    Action,
    Legendary,
    Reaction,
}

/// A wording, as its file has it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WordingDef {
    #[serde(rename = "in")]
    sections: Vec<Section>,
    /// The name that the trait or the action must have, if any.
    #[serde(default)]
    named: String,
    says: String,
    /// A [`Meaning`] in RON, with captures in curly brackets.
    #[serde(default)]
    means: String,
    /// Whether the text is only talk or story.
    #[serde(default)]
    story: bool,
    /// What the text speaks of that the game does not have, such as a mirror. The report leaves it to the DM.
    #[serde(default)]
    leaves: Option<String>,
    /// Whether a text that starts this way cannot be played, although a wider wording would match it.
    #[serde(default)]
    refuses: bool,
}

struct Wording {
    def: WordingDef,
    pattern: Pattern,
    file: PathBuf,
}

/// Every wording: the player's own, and then the built-in ones.
pub struct Wordings(Vec<Wording>);

/// A trait or an action to be read.
pub struct Passage<'p> {
    pub section: Section,
    pub title: &'p str,
    pub text: &'p str,
    /// The id of the monster.
    pub owner: &'p str,
    /// The legendary actions that it costs.
    pub cost: u8,
    /// The monster's attacks and powers: the kind of capture, the words of the name, and the id.
    pub names: &'p [(&'static str, Vec<String>, String)],
}

/// The search for a run of wordings that accounts for a whole text.
struct Reader<'r> {
    wordings: Vec<&'r Wording>,
    subject: Subject<'r>,
    passage: &'r Passage<'r>,
    /// The most words that any run has accounted for.
    furthest: usize,
    /// What is wrong with a wording that matched.
    fault: Option<String>,
}

impl Reader<'_> {
    fn meaning(&self, wording: &Wording, captures: &Captures) -> Result<Meaning, FileError> {
        let title = self.passage.title.replace(['"', '\\'], "");
        let own = format!("{}-{}", self.passage.owner, words(&title).join("-").replace('\'', ""));
        let (name, cost) = (title.to_lowercase(), self.passage.cost.to_string());
        let given =
            [("id", self.passage.owner), ("own", &own), ("title", &title), ("name", &name), ("cost", &cost)];
        let all = captures.iter().map(|it| (it.0.as_str(), it.1.as_str())).chain(given);
        let text = all.fold(wording.def.means.clone(), |text, (name, value)| {
            text.replace(&format!("{{{name}}}"), value)
        });
        let mut meaning: Meaning = Source::new(&wording.file, format!("({text})")).parse()?;
        (meaning.is_story, meaning.is_refused) = (wording.def.story, wording.def.refuses);
        meaning.left_to_the_dm.extend(wording.def.leaves.clone());
        Ok(meaning)
    }

    fn read_from(&mut self, at: usize, so_far: &Meaning) -> Option<Meaning> {
        self.furthest = self.furthest.max(at);
        if at == self.subject.words.len() {
            return Some(so_far.clone());
        }
        for wording in self.wordings.clone().into_iter().filter(|it| at == 0 || !it.def.story) {
            for (end, captures) in self.subject.matches(&wording.pattern, at) {
                if wording.def.story && end < self.subject.words.len() {
                    continue;
                }
                // Parsing costs far more than a step of matching.
                self.subject.fuel.set(self.subject.fuel.get().checked_sub(200)?);
                match self.meaning(wording, &captures) {
                    Ok(more) => {
                        if let Some(whole) = so_far.clone().and(more).and_then(|it| self.read_from(end, &it))
                        {
                            return Some(whole);
                        }
                    }
                    Err(error) => {
                        self.fault =
                            Some(format!("the wording \"{}\" fails: {}", wording.def.says, error.cause))
                    }
                }
            }
        }
        None
    }
}

impl Wordings {
    /// Reads the files of the player's `wordings` folder, and the built-in ones.
    pub fn load() -> Result<Wordings, FileError> {
        let listing = std::fs::read_dir(home::home().join("wordings")).into_iter().flatten().flatten();
        let mut paths: Vec<PathBuf> =
            listing.map(|it| it.path()).filter(|it| crate::import::ends_in(it, &["ron"])).collect();
        paths.sort();
        let built_in = ["attacks", "actions", "traits"]
            .into_iter()
            .filter_map(|it| embedded::asset("import/wordings", it));
        let mut all = Vec::new();
        for source in paths.iter().map(|it| Source::read(it)).chain(built_in.map(Ok)) {
            let source = source?;
            for def in source.parse::<Vec<WordingDef>>()? {
                let pattern = Pattern::new(&def.says, def.story)
                    .map_err(|cause| source.blame(Fault::quoting(&def.says, cause)))?;
                all.push(Wording { def, pattern, file: source.path.clone() });
            }
        }
        Ok(Wordings(all))
    }

    /// Returns what a whole text means. An error says where the reading stopped.
    pub fn read(&self, passage: &Passage) -> Result<Meaning, String> {
        let (words, title) = (words(passage.text), words(passage.title));
        if !(1..=LONGEST_TEXT).contains(&words.len()) {
            return Err(format!("only a text of 1 to {LONGEST_TEXT} words is read"));
        }
        let suits = |it: &&Wording| {
            it.def.sections.contains(&passage.section)
                && (it.def.named.is_empty() || self::words(&it.def.named) == title)
        };
        let subject = Subject { words: &words, names: passage.names, fuel: FUEL.into() };
        let mut reader = Reader {
            wordings: self.0.iter().filter(suits).collect(),
            subject,
            passage,
            furthest: 0,
            fault: None,
        };
        let meaning = reader.read_from(0, &Meaning::default());
        if meaning.as_ref().is_some_and(|it| it.is_refused) {
            return Err("it has a rule that the usual wording lacks".into());
        }
        meaning.ok_or_else(|| {
            let rest: Vec<&str> = words[reader.furthest..].iter().take(8).map(String::as_str).collect();
            reader.fault.unwrap_or(format!("not understood from \"{}\"", rest.join(" ")))
        })
    }
}
