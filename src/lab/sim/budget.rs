//! The usual experience budget's word for a fight, to set beside what the runs say.

use bevy::prelude::World;

use crate::content::Side;
use crate::engine::state::WorldExt;

/// For a hero of each level, the experience points at which a fight is easy, medium, hard and deadly.
const THRESHOLDS: [[u32; 4]; 20] = [
    [25, 50, 75, 100],
    [50, 100, 150, 200],
    [75, 150, 225, 400],
    [125, 250, 375, 500],
    [250, 500, 750, 1100],
    [300, 600, 900, 1400],
    [350, 750, 1100, 1700],
    [450, 900, 1400, 2100],
    [550, 1100, 1600, 2400],
    [600, 1200, 1900, 2800],
    [800, 1600, 2400, 3600],
    [1000, 2000, 3000, 4500],
    [1100, 2200, 3400, 5100],
    [1250, 2500, 3800, 5700],
    [1400, 2800, 4300, 6400],
    [1600, 3200, 4800, 7200],
    [2000, 3900, 5900, 8800],
    [2100, 4200, 6300, 9500],
    [2400, 4900, 7300, 10_900],
    [2800, 5700, 8500, 12_700],
];

/// What a group's experience points are multiplied by, in halves. More monsters or fewer heroes move along it.
const MULTIPLIERS: [u32; 8] = [1, 2, 3, 4, 5, 6, 8, 10];

fn word(levels: &[u8], monsters: &[u32]) -> &'static str {
    let step = 1 + [2, 3, 7, 11, 15].iter().filter(|&&least| monsters.len() >= least).count();
    let step = step + usize::from(levels.len() < 3) - usize::from(levels.len() > 5);
    let experience = monsters.iter().sum::<u32>() * MULTIPLIERS[step] / 2;
    let threshold = |grade: usize| {
        levels.iter().map(|&it| THRESHOLDS[usize::from(it.clamp(1, 20)) - 1][grade]).sum::<u32>()
    };
    ["trivial", "easy", "medium", "hard", "deadly"]
        [(0..4).filter(|&grade| experience >= threshold(grade)).count()]
}

/// Returns the budget's word for the fight on the board, if it is between heroes with a class and monsters from the content.
pub(super) fn label(world: &World) -> Option<&'static str> {
    let levels = world.side(Side::Party).map(|it| it.sheet.class.as_ref().map(|_| it.sheet.level));
    let monsters = world
        .side(Side::Foes)
        .map(|it| world.content().creatures.get(&it.sheet.id).map(|it| it.challenge().experience()));
    let (levels, monsters) = (levels.collect::<Option<Vec<_>>>()?, monsters.collect::<Option<Vec<_>>>()?);
    (!levels.is_empty()).then(|| word(&levels, &monsters))
}

#[cfg(test)]
mod tests {
    use super::word;

    #[test]
    fn ogres_count_for_more_together_and_against_fewer_heroes() {
        // Four heroes of 3rd level have thresholds of 300, 600, 900 and 1,600. Ogres count 450, 1,350 and 2,700.
        assert_eq!([1, 2, 3].map(|count| word(&[3; 4], &vec![450; count])), ["easy", "hard", "deadly"]);
        // Against two heroes, whose thresholds are half as high, one ogre counts 675.
        assert_eq!(word(&[3; 2], &[450]), "hard");
    }
}
