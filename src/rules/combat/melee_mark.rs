//! Opportunity attacks on a foe that you have attacked in melee have advantage and are free.

use bevy::prelude::{InMut, Resource, World};
use serde::{Deserialize, Serialize};

use crate::content::{ConditionId, RuleId};
use crate::engine::combat::conditions;
use crate::engine::hooks::{AfterAttack, ConditionGain, Opportunity, PlanAttack};
use crate::engine::plans::AttackOccasion;
use crate::engine::ruleset::rule::settings;
use crate::engine::ruleset::{Applies, Rule, RuleBuilder, RuleSource, RuleTopic, only_if, setting};
use crate::engine::state::{ActiveCondition, Creatures, Priority, Until, WorldExt};
use crate::rules::conditions::marked_condition::MARKED;

pub static RULE: Rule = Rule {
    id: RuleId::of("melee-mark"),
    name: "Melee marks",
    topic: RuleTopic::Combat,
    sets: &[RuleSource::Lynx],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "Opportunity attacks on a foe that you have attacked in melee have advantage and are free.",
    clauses: &[
        "{monsters?A melee attacker|A hero who attacks in melee} can mark whoever it attacks, through its own next turn.",
        "Its opportunity attacks on that target then have advantage and use no reaction.",
        "It must be able to take reactions, and gets one opportunity attack per turn.",
    ],
    rulings: &[
        "A mark costs nothing, so every melee attack leaves one, hit or miss. The target shows as singled out.",
        "A reaction that is spent does not stop that attack; a condition that forbids reactions does.",
    ],
    settings: settings::<Settings>,
    fields: &[setting!(monsters, "Monsters mark too")],
    plugin,
    file: None,
};

#[derive(Resource, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    monsters: bool,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { monsters: true }
    }
}

static SINGLED_OUT: ConditionId = ConditionId::of("singled-out");

fn plugin(rule: &mut RuleBuilder) {
    rule.settings::<Settings>()
        .owns_condition(&SINGLED_OUT)
        .add_read_only_system(Priority::Normal, free_strike)
        .add_read_only_system(Priority::Early, aim)
        .add_read_only_system(Priority::Normal, |mut gain: InMut<ConditionGain>| {
            if gain.wanted == SINGLED_OUT {
                gain.changed_by = Some(&RULE)
            }
        })
        .add_system(Priority::Normal, mark);
}

fn mark(InMut(AfterAttack { attack, .. }): InMut<AfterAttack>, world: &mut World) -> Applies {
    let who = attack.test.who;
    let marks = world.resource::<Settings>().monsters || world.creature(who).is_hero();
    only_if(marks, "the attacker is a hero")?;
    only_if(attack.is_melee(), "the attack is in melee")?;
    only_if(world.fight().is_some(), "there is a fight")?;
    only_if(world.creature(attack.target).hp() > 0, "the target is still up")?;
    // `MARKED` has no effect unless the rule `marked-condition` is on.
    for condition in [&SINGLED_OUT, &MARKED] {
        conditions::add(
            world,
            attack.target,
            ActiveCondition::new(condition, Until::NextTurnEnds(who)).by(who),
        );
    }
    Ok(())
}

fn free_strike(InMut(chance): InMut<Opportunity>, creatures: Creatures) {
    chance.free |= creatures.get(chance.target).has_from(&SINGLED_OUT, chance.who);
    chance.allowed &= !creatures.get(chance.who).budget().made_opportunity_attack;
}

fn aim(InMut(PlanAttack { attack, .. }): InMut<PlanAttack>, creatures: Creatures) {
    let is_opportunity =
        matches!(attack.occasion(), Some(AttackOccasion::Opportunity | AttackOccasion::Riposte));
    if is_opportunity && creatures.get(attack.target).has_from(&SINGLED_OUT, attack.test.who) {
        attack.test.advantage.push(RULE.reason("its mark, for no reaction"));
    }
}
