//! The languages that a creature speaks and reads.

use crate::content::Tag;
use crate::engine::hooks::Languages;
use crate::engine::state::Creature;

pub const COMMON: Tag = Tag::of("common");

/// The tag of a creature that knows every language, spoken or written.
pub const ALL_LANGUAGES: Tag = Tag::of("all-languages");

/// Returns a creature's languages. In the base game it speaks and reads its ancestry's, and as many more as
/// the ancestry grants.
pub fn of(who: Creature) -> Languages {
    let own = if who.sheet.languages.is_empty() { vec![COMMON] } else { who.sheet.languages.clone() };
    let ancestry = who.sheet.ancestry.as_ref().and_then(|id| who.game_state.content().ancestries.get(id));
    let most = ancestry.map_or(own.len(), |it| (it.languages.len() + usize::from(it.more_languages)).max(1));
    let listed = who.sheet.background.iter().filter(|it| it.id.is_some());
    let extra = listed.flat_map(|it| it.languages.iter().cloned()).collect();
    who.consult(Languages { who: who.id, own, most, extra, reads: true })
}

/// Whether two creatures share a spoken language. One whose stat block lists none knows Common only if
/// it is a humanoid.
pub(super) fn understands(listener: Creature, speaker: Creature) -> bool {
    let has_speech = |it: Creature| {
        !it.sheet.languages.is_empty() || it.sheet.kind == crate::content::CreatureKind::Humanoid
    };
    let (known, used) = (of(listener), of(speaker));
    has_speech(listener)
        && has_speech(speaker)
        && (listener.is_tagged(ALL_LANGUAGES)
            || speaker.is_tagged(ALL_LANGUAGES)
            || known.spoken().any(|it| used.spoken().any(|other| other == it)))
}

impl Languages {
    /// Returns the languages that the creature speaks.
    pub fn spoken(&self) -> impl Iterator<Item = &Tag> {
        self.own.iter().take(self.most).chain(&self.extra)
    }

    /// Returns the spoken languages as a list for display.
    pub fn in_words(&self) -> String {
        self.spoken().map(|it| crate::content::words::capitalised(it.as_ref())).collect::<Vec<_>>().join(", ")
    }
}
