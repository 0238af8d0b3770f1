//! What each side has learnt of the other's creatures: how hurt they are, and their resistances, immunities and vulnerabilities.

use crate::content::{Side, Tag};
use crate::engine::hooks::{Knowledge, MonsterKnowledge};
use crate::engine::state::{CounterOwner, Counters, Creature, WorldExt};

/// Marks a creature whose defences have been seen to change some damage.
pub const DEFENCES_SEEN: Tag = Tag::of(":defences-seen");

impl<W: Copy> Creature<'_, W> {
    /// Returns the hit point maximum of a monster's kind, whatever a level or a DM has given this one. The creatures of a
    /// scenario are each a kind of their own, and one that is in no bestiary is judged by its size.
    fn usual_hp(self) -> i32 {
        let progress = self.game_state.progress();
        if progress.arena {
            return self.max_hp();
        }
        let kind = self.game_state.content().creatures.get(&self.sheet.id);
        let listed = kind.map_or([3, 7, 20, 60, 130, 250][self.sheet.size as usize], |it| it.hp);
        progress.difficulty.hit_points(listed).into()
    }
    /// Returns how many quarters of its hit points the creature has left, rounded up. That much shows.
    pub fn quarters_left(self) -> i32 {
        let most = self.max_hp();
        (4 * self.hp() + most - 1) / most
    }

    /// Returns the creature's hit points as its enemies reckon them. The party goes by what is usual for a monster's kind, by the
    /// damage that it has seen dealt, and by how hurt the monster looks. Whoever runs the monsters knows the heroes' hit points.
    #[inline]
    pub fn reckoned_hp(self) -> i32 {
        if self.is_hero() || self.hp() == 0 {
            return self.hp();
        }
        let (quarters, lost) = (self.quarters_left().min(4), self.sighting().lost);

        // A monster that looks this well after so much damage must have had more than is usual.
        let most = self.usual_hp().max(4 * lost / (5 - quarters) + 1);
        (most - lost).min(quarters * most / 4).max((quarters - 1) * most / 4 + 1)
    }

    /// Returns the creature's hit points, as far as a side knows them.
    #[inline]
    pub fn hp_known_to(self, side: Side) -> i32 {
        if self.side() == side { self.hp() } else { self.reckoned_hp() }
    }
}

/// Whether a side knows a creature's defences: it has seen them at work in one of that kind, or has recalled them.
pub fn knows_defences(side: Side, who: Creature) -> bool {
    let is_seen = |it: Creature| {
        it.side() == who.side()
            && it.sheet.name == who.sheet.name
            && who.world.resource::<Counters>().get(DEFENCES_SEEN, CounterOwner::Creature(it.id)) > 0
    };
    let recalled = || who.consult(MonsterKnowledge { about: who.id, depth: Knowledge::Looks }).depth;
    who.side() == side
        || who.world.creatures().any(is_seen)
        || (side == Side::Party && recalled() >= Knowledge::Defences)
}
