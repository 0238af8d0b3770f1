//! The floors of an endless campaign. Each is harder than the last, and all but the first open with a choice of reward.

use super::rng::DungeonRng;
use super::{Recipe, ThemeName, treasure};
use crate::content::{
    ConditionId, Content, Duration, EventAction, EventOption, Fault, HIGHEST_LEVEL, Harm, ItemId, Level,
    Outcome, Party,
};

/// The number of floors after which the encounters are budgeted for one more hero.
const FLOORS_PER_HERO: u32 = 3;
/// The lasting gifts to the whole party, which are offered in turn.
const BOONS: [ConditionId; 5] = [
    ConditionId::of("boon-of-the-edge"),
    ConditionId::of("boon-of-the-wall"),
    ConditionId::of("boon-of-the-hare"),
    ConditionId::of("boon-of-the-oak"),
    ConditionId::of("boon-of-the-star"),
];

/// The floor that a party has come to.
#[derive(Clone, Copy, Debug)]
pub struct Floor {
    /// The seed of the whole run.
    pub seed: u64,
    /// The floor's number, from 1.
    pub depth: u32,
    /// The level that the heroes have earned.
    pub party_level: u8,
    /// The number of heroes that set out.
    pub heroes: u8,
}

impl Floor {
    fn recipe(self) -> Recipe {
        let heroes = u32::from(self.heroes) + (self.depth - 1) / FLOORS_PER_HERO;
        Recipe {
            seed: self.seed.wrapping_mul(1000).wrapping_add(self.depth.into()),
            rooms: Some(3 + (self.depth / 4).min(3) as u8),
            theme: Some(
                ThemeName::ALL[(self.seed % 4 + u64::from(self.depth)) as usize % ThemeName::ALL.len()],
            ),
            party_level: self.party_level,
            heroes: heroes.min(Party::MOST as u32) as u8,
            has_relic: false,
        }
    }

    fn rewards(self, recipe: &Recipe, content: &Content) -> EventAction {
        let lot = &mut DungeonRng::new(recipe.seed, 2);
        let name = |id: &ItemId| content.items.get(id).map_or(id.to_string(), |it| it.name.clone());
        let option = |name: String, then| EventOption { name, then, ..EventOption::default() };
        let ([prize, supply], potion) = (treasure::rewards(recipe, lot), treasure::potion(recipe));
        let mut options = vec![
            option(name(&prize), vec![EventAction::Find(prize)]),
            option(
                format!("{} ×2, and {}", name(&potion), name(&supply)),
                [potion.clone(), potion, supply].map(EventAction::Find).into(),
            ),
        ];
        let boon = &BOONS[(self.seed % 5 + u64::from(self.depth)) as usize % BOONS.len()];
        options.extend(content.conditions.get(boon).map(|def| {
            let harm =
                Harm { outcomes: vec![Outcome::Apply(boon.clone(), Duration::Lasting)], ..Harm::default() };
            option(
                format!("For all, for good: {}", def.text.trim_end_matches('.')),
                vec![EventAction::EveryHero(harm)],
            )
        }));
        EventAction::Choice(
            "Gifts have been left at the foot of the stair. The party may take one.".into(),
            options,
        )
    }

    /// Generates the floor. Past the heroes' highest level, the monsters gain a tenth of their hit points with each floor.
    pub fn level(self, content: &Content) -> Result<Level, Fault> {
        let recipe = self.recipe();
        let mut level = recipe.dungeon(content)?;
        level.name = format!("Floor {}: {}", self.depth, level.name);
        level.ending = "Behind the last of them, a stair goes down.".into();
        let tenths = 10 + self.depth.saturating_sub(HIGHEST_LEVEL.into());
        for monster in level.monsters.iter_mut().filter(|_| tenths > 10) {
            let hp = monster.hp.unwrap_or(content.find_creature(&monster.base)?.hp);
            monster.hp = Some((u32::from(hp).saturating_mul(tenths) / 10).try_into().unwrap_or(u16::MAX));
        }
        if let Some(entrance) = level.tiles.first_mut().filter(|_| self.depth > 1) {
            entrance.then.push(self.rewards(&recipe, content));
        }
        Ok(level)
    }
}
