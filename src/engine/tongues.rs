//! Languages, and the writing on a dungeon's walls.

use bevy::prelude::World;

use super::journal::{Happened, Record};
use super::points::Tongues;
use super::*;
use crate::content::{Side, Tag};

const COMMON: Tag = Tag::of("common");
/// How many steps off a hero comes upon an inscription.
const NEAR: i32 = 2;

/// A creature's languages. In the base game it speaks and reads its ancestry's, and as many more as that gives.
pub fn of(who: Creature) -> Tongues {
    let own = if who.sheet.languages.is_empty() { vec![COMMON] } else { who.sheet.languages.clone() };
    let ancestry = who.sheet.ancestry.as_ref().and_then(|id| who.scene.content().ancestries.get(id));
    let most = ancestry.map_or(own.len(), |it| (it.languages.len() + usize::from(it.more_languages)).max(1));
    let listed = who.sheet.background.iter().filter(|it| it.id.is_some());
    let extra = listed.flat_map(|it| it.languages.iter().cloned()).collect();
    who.consult(Tongues { who: who.id, own, most, extra, reads: true })
}

/// Whether one creature speaks a language that another does. Of stat blocks that list none, only a humanoid's has Common.
pub(super) fn understands(listener: Creature, speaker: Creature) -> bool {
    let has_speech = |it: Creature| {
        !it.sheet.languages.is_empty() || it.sheet.kind == crate::content::CreatureKind::Humanoid
    };
    let (known, used) = (of(listener), of(speaker));
    has_speech(listener) && known.spoken().any(|it| used.spoken().any(|other| other == it))
}

impl Tongues {
    /// Those that it speaks.
    pub fn spoken(&self) -> impl Iterator<Item = &Tag> {
        self.own.iter().take(self.most).chain(&self.extra)
    }

    /// The same, as a list for people.
    pub fn in_words(&self) -> String {
        self.spoken().map(|it| describe::capitalised(it.as_ref())).collect::<Vec<_>>().join(", ")
    }
}

/// The party reads, or fails to read, each inscription that a hero has come up to.
pub(super) fn read_inscriptions(world: &mut World) {
    let level = world.level().clone();
    for (place, it) in level.inscriptions.iter().enumerate() {
        let is_near = |hero: &Creature| hero.space.at.steps_to(it.at) <= NEAR && hero.sees_square(it.at);
        let known = world.resource::<Fog>().inscriptions.get(&place).copied();
        let Some(finder) = world.side(Side::Party).find(is_near).filter(|_| known != Some(true)) else {
            continue;
        };
        let language = it.language.clone().unwrap_or(COMMON);
        let can_read = |hero: &Creature| {
            let tongues = of(*hero);
            hero.is_character()
                && !hero.is_incapacitated()
                && tongues.reads
                && tongues.spoken().any(|it| *it == language)
        };
        let (finder, reader) = (finder.id, world.side(Side::Party).find(can_read).map(|it| it.id));
        let language = describe::capitalised(language.as_ref());
        if let Some(reader) = reader {
            world.say(reader, format!("{{who}} reads an inscription in {language}."));
            world.record(Happened::Proclaimed(format!("“{}”", it.text)));
        } else if known.is_none() {
            world.say(finder, format!("{{who}} finds an inscription in {language}, which nobody can read."));
        }
        world.resource_mut::<Fog>().inscriptions.insert(place, reader.is_some());
    }
}
