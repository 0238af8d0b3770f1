//! The measurements of one game, taken from its journal and its final state.

use std::sync::Arc;

use super::creatures::{self, CreatureTotals};
use super::heat_map::HeatMap;
use crate::content::Side;
use crate::engine::events::GameEvent;
use crate::engine::game::Game;
use crate::engine::state::{Creature, Id, Statistics, WorldExt};
use crate::lab::auto_game::{AutoGame, Outcome};
use crate::lab::day::Reserves;

/// A quantity that is measured in every run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Measure {
    Wins,
    Stalemates,
    HeroDeaths,
    HeroesDowned,
    Rounds,
    DamageDealt,
    DamageTaken,
    SpellLevels,
    FeatureUses,
    ItemsUsed,
    HitDice,
    Injuries,
    Exhaustion,
    Turns,
}

/// Each measure in declaration order, with its key in JSON and CSV, its display name and its description.
const MEASURES: [(Measure, &str, &str, &str); 14] = [
    (Measure::Wins, "party_win_rate", "Party wins", "The share of runs that the party wins."),
    (
        Measure::Stalemates,
        "stalemate_rate",
        "Stalemates",
        "The share of runs that neither side could finish.",
    ),
    (Measure::HeroDeaths, "mean_hero_deaths", "Hero deaths", "Heroes who are dead at the end."),
    (
        Measure::HeroesDowned,
        "mean_heroes_downed",
        "Heroes downed",
        "Each time that a hero drops to 0 hit points.",
    ),
    (Measure::Rounds, "mean_rounds", "Rounds", "Rounds of combat, those of death saves included."),
    (Measure::DamageDealt, "mean_damage_dealt", "Damage dealt", "All damage to the foes, after resistance."),
    (Measure::DamageTaken, "mean_damage_taken", "Damage taken", "All damage to the party, after resistance."),
    (
        Measure::SpellLevels,
        "mean_spell_levels",
        "Spell levels spent",
        "The levels of the slots that the party spends.",
    ),
    (
        Measure::FeatureUses,
        "mean_feature_uses",
        "Limited uses spent",
        "Uses of features and items that a rest gives back.",
    ),
    (Measure::ItemsUsed, "mean_items_used", "Items used up", "Potions, scrolls and torches."),
    (Measure::HitDice, "mean_hit_dice", "Hit dice spent", "Hit dice spent in short rests."),
    (Measure::Injuries, "mean_injuries", "Injuries", "Wounds to heroes that outlast a fight."),
    (
        Measure::Exhaustion,
        "mean_exhaustion",
        "Exhaustion",
        "The heroes' levels of exhaustion at the end, added up.",
    ),
    (Measure::Turns, "mean_turns", "Turns", "Turns that creatures take in combat."),
];

impl Measure {
    /// The number of measures.
    pub const COUNT: usize = MEASURES.len();

    /// Returns every measure.
    pub fn all() -> [Measure; Measure::COUNT] {
        MEASURES.map(|it| it.0)
    }

    /// Returns the measure's key in JSON and CSV.
    pub fn key(self) -> &'static str {
        MEASURES[self as usize].1
    }

    /// Returns the measure's display name.
    pub fn name(self) -> &'static str {
        MEASURES[self as usize].2
    }

    /// Returns a description of what the measure counts.
    pub fn text(self) -> &'static str {
        MEASURES[self as usize].3
    }

    /// Returns how far one rare run could move the measure in a party of this size. Heroes tend to fall all
    /// together.
    pub(super) fn step(self, heroes: i64) -> i64 {
        match self {
            Measure::HeroDeaths | Measure::HeroesDowned | Measure::Injuries | Measure::Exhaustion => {
                heroes.max(1)
            }
            Measure::DamageDealt | Measure::DamageTaken => 10,
            _ => 1,
        }
    }

    /// Whether the measure is a yes or no for each run, and so is reported as a share.
    pub fn is_share(self) -> bool {
        matches!(self, Measure::Wins | Measure::Stalemates)
    }
}

/// The measurements of one game.
pub struct Sample {
    pub outcome: Outcome,
    figures: [i64; Measure::COUNT],
    /// The party's hit points at the end, minus its foes'.
    pub margin: i64,
    /// The size of the party.
    pub heroes: i64,
    /// How often each rule in force fired, in the ruleset's order.
    pub firings: Vec<i64>,
    pub creatures: Vec<((Side, Arc<str>), CreatureTotals)>,
    pub heat_map: HeatMap,
    /// What the party had left as each of its fights in a row began. A lone fight has none.
    pub reserves: Vec<Reserves>,
}

impl std::ops::Index<Measure> for Sample {
    type Output = i64;

    fn index(&self, measure: Measure) -> &i64 {
        &self.figures[measure as usize]
    }
}

/// Returns how often each rule in force has fired: its own counter, or else the journal entries that credit
/// it.
pub fn firings(game: &Game) -> Vec<i64> {
    let (rules, tally) = (&game.rules().rules, game.world().resource::<Statistics>());
    let mut counts = vec![0; rules.len()];
    for entry in game.journal().iter().filter(|entry| !rules.is_empty() && entry.rules().next().is_some()) {
        let counts = counts.iter_mut().zip(rules);
        counts.for_each(|(count, rule)| *count += i64::from(entry.rules().any(|id| *id == rule.id)));
    }
    let own = rules.iter().map(|rule| i64::from(tally.of(&rule.id.clone().into())));
    own.zip(counts).map(|(own, signed)| if own > 0 { own } else { signed }).collect()
}

impl Sample {
    /// Has the computer play a game to its end, and measures it.
    pub fn play(game: &mut Game, mut auto_game: AutoGame) -> Sample {
        let characters = |game: &Game, is: fn(Creature) -> bool| -> Vec<Id> {
            game.world().creatures().filter(|&it| it.is_character() && is(it)).map(|it| it.id).collect()
        };
        let (was_dead, down) =
            (characters(game, |it| it.is_dead()).len(), characters(game, |it| it.hp() == 0));
        let has_begun = game.world().fight().is_some()
            && !game.journal().iter().any(|it| it.what == GameEvent::RoundBegan(1));
        game.count_damage();
        let outcome = auto_game.finish(game);
        let mut sample = Sample { reserves: auto_game.reserves, ..Sample::of(game, outcome, down) };
        sample.add(Measure::Rounds, has_begun.into());
        sample.add(
            Measure::HeroDeaths,
            characters(game, |it| it.is_dead()).len().saturating_sub(was_dead) as i64,
        );
        sample
    }

    fn add(&mut self, measure: Measure, more: i64) {
        self.figures[measure as usize] += more;
    }

    /// Measures a finished game. `down` lists the heroes who started at 0 hit points.
    fn of(game: &Game, outcome: Outcome, down: Vec<Id>) -> Sample {
        let world = game.world();
        let hp = |side: Side| {
            world.creatures().filter(|it| it.side() == side).map(|it| i64::from(it.hp())).sum::<i64>()
        };
        let margin = hp(Side::Party) - hp(Side::Foes);
        let heroes = world.creatures().filter(|it| it.is_character()).count() as i64;
        let mut sample = Sample {
            heroes,
            outcome,
            figures: [0; Measure::COUNT],
            margin,
            firings: firings(game),
            creatures: Vec::new(),
            heat_map: HeatMap::default(),
            reserves: Vec::new(),
        };
        for (who, totals) in
            creatures::measure(game, down).into_iter().filter_map(|it| Some((world.find(it.0)?, it.1)))
        {
            sample.add(
                if who.is_hero() { Measure::DamageTaken } else { Measure::DamageDealt },
                totals.damage_taken,
            );
            sample.add(Measure::HeroesDowned, if who.is_character() { totals.times_downed } else { 0 });
            sample.add(Measure::Turns, totals.turns);
            sample.creatures.push(((who.side(), who.name().clone()), totals));
        }

        for entry in game.journal() {
            match entry.what {
                GameEvent::RoundBegan(_) => sample.add(Measure::Rounds, 1),
                GameEvent::Gained { who, ref condition, .. } if world.creature(who).is_character() => {
                    let is_injury = world.content().conditions.get(condition).is_some_and(|def| def.injury);
                    sample.add(Measure::Injuries, is_injury.into());
                }
                _ => {}
            }
        }
        let (tally, heroes) =
            (world.resource::<Statistics>(), world.creatures().filter(|it| it.is_character()));
        for (measure, figure) in [
            (Measure::Wins, u32::from(outcome == Outcome::Victory)),
            (Measure::Stalemates, u32::from(outcome == Outcome::Stalled)),
            (Measure::SpellLevels, tally.of(&Statistics::SPELL_LEVELS)),
            (Measure::FeatureUses, tally.of(&Statistics::USES)),
            (Measure::ItemsUsed, tally.of(&Statistics::ITEMS)),
            (Measure::HitDice, tally.of(&Statistics::HIT_DICE)),
            (Measure::Exhaustion, heroes.map(|it| u32::from(it.exhaustion())).sum()),
        ] {
            sample.add(measure, figure.into());
        }
        sample
    }
}
