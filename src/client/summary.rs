//! Who did what in a fight or a dungeon, and what was won.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Client, Entry};
use crate::content::{Face, Gold};
use crate::engine::character::levels;
use crate::engine::events::GameEvent;
use crate::engine::query::items;
use crate::engine::state::tally::{Contribution, TallySpan};
use crate::engine::state::{Creature, WorldExt, campaign, tally};

/// One hero's part.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct HeroSummary {
    pub name: String,
    pub face: Face,
    pub is_dead: bool,
    /// A figure for each of [`Summary::COLUMNS`].
    pub figures: [i32; 4],
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Summary {
    pub heroes: Vec<HeroSummary>,
    /// What was won, each under a heading.
    pub winnings: Vec<Entry>,
}

impl Summary {
    /// The headings of a hero's figures.
    pub const COLUMNS: [&str; 4] = ["Dealt", "Taken", "Healed", "Felled"];
}

/// Returns some names in a list, with a count after each that comes more than once.
fn counted<'n>(names: impl Iterator<Item = &'n str>) -> String {
    let mut counts = BTreeMap::<&str, usize>::new();
    names.for_each(|it| *counts.entry(it).or_default() += 1);
    let each = counts
        .into_iter()
        .map(|(name, count)| if count > 1 { format!("{name} ×{count}") } else { name.into() });
    each.collect::<Vec<_>>().join(", ")
}

impl Client<'_> {
    fn summary(self, span: TallySpan, winnings: impl IntoIterator<Item = Entry>) -> Summary {
        let hero = |it: Creature| HeroSummary {
            name: it.name().to_string(),
            face: it.sheet.face(),
            is_dead: it.is_dead(),
            figures: [
                Contribution::DamageDealt,
                Contribution::DamageTaken,
                Contribution::Healing,
                Contribution::FoesFelled,
            ]
            .map(|what| tally::of(it.world, span, it.id, what)),
        };
        Summary {
            heroes: self.world().creatures().filter(|it| it.is_character()).map(hero).collect(),
            winnings: winnings.into_iter().filter(|it| !it.text.is_empty()).collect(),
        }
    }

    fn beaten(self, is_counted: impl Fn(Creature) -> bool) -> Entry {
        let foes = self
            .world()
            .creatures()
            .filter(|&it| !it.is_hero() && it.is_down() && it.is_met() && is_counted(it));
        let name = |it: Creature<'_>| {
            let kind = it.name().trim_end_matches(|it: char| it.is_ascii_digit()).trim_end();
            if kind == it.sheet.name { kind.to_string() } else { it.name().to_string() }
        };
        Entry::new("Beaten", counted(foes.map(name).collect::<Vec<_>>().iter().map(String::as_str)))
    }

    /// The summary of the last fight.
    pub fn fight_summary(self) -> Summary {
        let journal = self.game.journal();
        let start = journal.iter().rposition(|it| it.what == GameEvent::FightBegan).unwrap_or(0);
        let is_in_it =
            |foe: Creature| journal[start..].iter().any(|it| it.what.creatures().contains(&Some(foe.id)));
        let rounds = journal[start..].iter().filter(|it| matches!(it.what, GameEvent::RoundBegan(_))).count();
        let length = Entry::new("Lasted", format!("{rounds} round{}", if rounds == 1 { "" } else { "s" }));
        self.summary(TallySpan::Fight, [self.beaten(is_in_it), length])
    }

    /// The summary of the dungeon that the party is in.
    pub fn dungeon_summary(self) -> Summary {
        let world = self.world();
        let kept = tally::finds(world).filter(|&it| items::kind(world, it).is_some());
        let site = campaign::region(world).and_then(|it| it.campaign.dungeon(&campaign::of(world).site));
        let site = site.filter(|_| campaign::is_won_here(world));
        let gold = site.filter(|it| it.reward > Gold(0)).map(|it| it.reward.to_string());
        let is_due = world.creatures().any(|it| levels::next_level(it).is_some());
        let level = is_due.then(|| format!("level {}", campaign::of(world).level));
        let earned = Entry::new("Earned", gold.into_iter().chain(level).collect::<Vec<_>>().join(", and "));
        let found = Entry::new("Found", counted(kept.map(|it| items::name(world, it))));
        self.summary(TallySpan::Dungeon, [self.beaten(|_| true), found, earned])
    }
}
