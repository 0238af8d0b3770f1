//! Allies on opposite sides of an enemy hit it more easily.

use bevy::prelude::{InMut, Res, Resource};
use serde::{Deserialize, Serialize};

use crate::content::RuleId;
use crate::engine::plans::{D20Kind, D20Test};
use crate::engine::ruleset::rule::settings;
use crate::engine::ruleset::{Rule, RuleBuilder, RuleSource, RuleTopic, setting};
use crate::engine::state::{CreatureData, Creatures, Priority};
use crate::grid::{Footprint, Square};

pub static RULE: Rule = Rule {
    id: RuleId::of("flanking"),
    name: "Flanking",
    topic: RuleTopic::Combat,
    sets: &[RuleSource::Lynx],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "Two allies on opposite sides of an enemy get +{bonus} on melee attacks against it.",
    clauses: &[
        "Two allies adjacent to an enemy, on opposite sides or opposite corners of its space, each get +{bonus} on melee attack rolls against it.",
        "The test: the line between their centres passes through opposite sides or opposite corners of that space.",
        "A Large or bigger creature flanks if any one of its squares would.",
        "One that is incapacitated, or cannot see the enemy, does not flank.",
    ],
    rulings: &[
        "The bonus does not stack.",
        "A line that enters or leaves through a corner counts for both sides that meet there.",
        "The line is drawn as seen from above; adjacency counts height.",
    ],
    settings: settings::<Settings>,
    fields: &[setting!(bonus, "Added to a flanker's melee attacks")],
    plugin,
};

#[derive(Resource, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    bonus: i8,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { bonus: 2 }
    }
}

fn plugin(rule: &mut RuleBuilder) {
    rule.settings::<Settings>().add_read_only_system(Priority::Normal, add_bonus);
}

/// Adds the bonus to a melee attack roll whose attacker flanks its target.
fn add_bonus(mut test: InMut<D20Test>, creatures: Creatures, settings: Res<Settings>) {
    let D20Kind::Attack { target, melee: true, .. } = test.kind else { return };
    // A preview asks about a square that the attacker has not moved to yet.
    let attacker = creatures.get(test.who).as_if_at(test.from);
    let target = creatures.get(target);

    if let Some(ally) = attacker.allies().find(|&ally| flank(attacker, ally, target)) {
        test.add(settings.bonus.into(), RULE.reason("flanking"));
        test.helpers.push(ally.id);
    }
}

/// Whether two allies flank a target.
fn flank(first: CreatureData, second: CreatureData, target: CreatureData) -> bool {
    threatens(second, target) && are_opposite(first, second, target) && threatens(first, target)
}

/// Whether a creature is beside an enemy, able to act, and can see it.
fn threatens(creature: CreatureData, target: CreatureData) -> bool {
    creature.side() != target.side()
        && creature.is_beside(target)
        && !creature.is_incapacitated()
        && creature.sees(target)
}

/// Whether any square of one creature is across the target from any square of another.
fn are_opposite(first: CreatureData, second: CreatureData, target: CreatureData) -> bool {
    let [first, second, target] = [first, second, target].map(|creature| creature.space.footprint());
    first.squares().any(|a| second.squares().any(|b| crosses_opposite_sides(a, b, target)))
}

/// Whether the line between the centres of two squares meets both the left and right sides of a
/// footprint, or both its top and bottom. A side includes its corners.
fn crosses_opposite_sides(a: Square, b: Square, enemy: Footprint) -> bool {
    let (a, b) = (Footprint::from(a).centre(), Footprint::from(b).centre());
    let (corner, side) = ((2 * enemy.at.x, 2 * enemy.at.y), 2 * enemy.span);
    let crosses = |a: (i32, i32), b: (i32, i32), (left, top): (i32, i32)| {
        let (a, b) = (a.min(b), a.max(b));
        // The line's height at `x` is multiplied by its width, so that nothing is rounded.
        let (width, height_at) = (b.0 - a.0, |x: i32| a.1 * (b.0 - a.0) + (b.1 - a.1) * (x - a.0));
        let meets =
            |x: i32| a.0 < x && x < b.0 && (top * width..=(top + side) * width).contains(&height_at(x));
        meets(left) && meets(left + side)
    };
    let flip = |(x, y)| (y, x);
    crosses(a, b, corner) || crosses(flip(a), flip(b), flip(corner))
}
