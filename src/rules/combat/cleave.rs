//! A 9th-level martial hero's excess melee damage carries on through undamaged enemies that it drops.

use bevy::prelude::{InMut, Resource, World};
use serde::{Deserialize, Serialize};

use crate::content::RuleId;
use crate::engine::combat::damage;
use crate::engine::events::{DamagePart, DamageStep, WriteJournal, message};
use crate::engine::hooks::AfterAttack;
use crate::engine::plans::{AttackOccasion, AttackPlan, Damage, WeaponAttack};
use crate::engine::query::powers;
use crate::engine::ruleset::rule::settings;
use crate::engine::ruleset::{Applies, Rule, RuleBuilder, RuleSource, RuleTopic, only_if, setting};
use crate::engine::state::{Creature, Priority, WorldExt};

pub static RULE: Rule = Rule {
    id: RuleId::of("cleave"),
    name: "Cleaving",
    topic: RuleTopic::Combat,
    sets: &[RuleSource::Lynx],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "From level {level}, a martial hero's blow carries on through undamaged foes that it fells.",
    clauses: &[
        "It is for a pure martial level of {level} or more.",
        "When a melee attack takes an undamaged creature to 0, the excess goes to another within reach, if the same attack roll hits it.",
        "This repeats while undamaged creatures keep dropping.",
    ],
    rulings: &[
        "A pure martial level is a level in a class without spells. Monsters have none.",
        "Of the enemies that the roll would hit, the blow goes to an undamaged one first, and then to the weakest.",
        "The excess is of the weapon's damage type.",
    ],
    settings: settings::<Settings>,
    fields: &[setting!(level, "The level from which a pure martial cleaves")],
    plugin,
    file: None,
};

#[derive(Resource, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    level: u8,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { level: 9 }
    }
}

fn plugin(rule: &mut RuleBuilder) {
    rule.settings::<Settings>().add_system(Priority::Normal, cleave);
}

fn is_martial(who: Creature, level: u8) -> bool {
    let casts = powers::known(who).any(|power| power.def.spell > Some(0) && power.item.is_none());
    (who.is_character() || who.sheet.class.is_some())
        && who.sheet.level >= level
        && who.sheet.slots.is_empty()
        && !casts
}

fn cleave(
    InMut(AfterAttack { attack, roll, before, taken }): InMut<AfterAttack>,
    world: &mut World,
) -> Applies {
    let (who, taken) = (attack.test.who, taken.as_ref().ok_or("the attack hits")?);
    let strike =
        attack.strike.as_ref().filter(|_| attack.is_melee()).ok_or("the attack is with a melee weapon")?;
    let &(_, kind) = taken.first().ok_or("the hit deals damage")?;
    only_if(
        is_martial(world.creature(who), world.resource::<Settings>().level),
        "the attacker is a martial hero of the level",
    )?;
    let strike = WeaponAttack::new(strike.with, AttackOccasion::Granted);
    let (mut last, mut health, mut dealt) =
        (attack.target, *before, taken.iter().map(|it| it.0).sum::<i32>());
    only_if(health.hp == world.creature(last).max_hp(), "the target was unhurt")?;
    only_if(dealt > health.hp + health.temporary, "the hit fells the target with damage to spare")?;
    while dealt > health.hp + health.temporary
        && health.hp == world.creature(last).max_hp()
        && world.creature(last).hp() == 0
    {
        let attacker = world.creature(who);
        let is_hit = |enemy: &Creature| {
            let attack_plan = AttackPlan::weapon(attacker, *enemy, &strike);
            enemy.hp() > 0 && attack_plan.is_ok_and(|it| roll.critical || it.test.needs <= Some(roll.total))
        };
        let Some(next) = attacker.enemies().filter(is_hit).min_by_key(|it| (it.hp() < it.max_hp(), it.hp()))
        else {
            return only_if(last != attack.target, "the same roll would hit another enemy in reach");
        };
        let wound = DamagePart::new(
            dealt - health.hp - health.temporary,
            kind,
            vec![DamageStep::Source("the rest of the blow".into())],
        );
        (last, health) = (next.id, *next.health());
        world.explain_of_two(
            &RULE,
            who,
            last,
            message!("blow-carries-into", "{who}'s blow carries on into {other}."),
        );
        let blow = Damage { target: last, ..attack.blow([wound], roll.critical) };
        dealt = damage::deal(world, blow).iter().map(|it| it.0).sum();
    }
    Ok(())
}
