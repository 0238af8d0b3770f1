//! A natural 1 on a melee attack brings one of five mishaps.

use bevy::prelude::{InMut, Resource, World};
use serde::{Deserialize, Serialize};

use crate::content::{ConditionId, DamageKind, Dice, RuleId};
use crate::engine::combat::{conditions, damage, reactions};
use crate::engine::dice::throw;
use crate::engine::events::{Message, WriteJournal, message};
use crate::engine::hooks::{AfterAttack, PlanAttack};
use crate::engine::plans::{AttackOccasion, AttackPlan, Damage, WeaponAttack};
use crate::engine::questions::ChoiceOption;
use crate::engine::ruleset::rule::settings;
use crate::engine::ruleset::{Applies, Rule, RuleBuilder, RuleSource, RuleTopic, only_if, setting};
use crate::engine::state::{ActiveCondition, Creatures, Priority, Seconds, Until, WorldExt};

pub static RULE: Rule = Rule {
    id: RuleId::of("critical-miss"),
    name: "Critical misses",
    topic: RuleTopic::Combat,
    sets: &[RuleSource::Legacy],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "A natural 1 on a melee attack brings one of five mishaps.",
    clauses: &[
        "A natural 1 on a melee attack brings one of five, the DM's choice.",
        "One opponent has advantage on its next attack on the fumbler.",
        "Or one opponent may disengage at once.",
        "Or the fumbler has no more attacks, actions, bonus actions or reactions this round.",
        "Or one opponent gets an opportunity attack.",
        "Or the fumbler takes {damage} bludgeoning.",
    ],
    rulings: &[
        "That opportunity attack uses a reaction and cannot itself be fumbled.",
        "The opponent is the fumbler's target. Its advantage keeps for a minute, and it counts as disengaged until its next turn ends.",
        "With no DM, a die chooses among those that apply, in this order.",
    ],
    settings: settings::<Settings>,
    fields: &[setting!(damage, "What a fumbler does to itself")],
    plugin,
    file: None,
};

#[derive(Resource, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    damage: Dice,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { damage: Dice::new(1, 4) }
    }
}

static EXPOSED: ConditionId = ConditionId::of("exposed");

static FLOUNDERING: ConditionId = ConditionId::of("floundering");

enum Mishap {
    Exposed,
    Slip,
    Flounder,
    Riposte(WeaponAttack),
    Hurt,
}

impl Mishap {
    /// Returns the mishap as one of the DM's options.
    fn option(&self) -> ChoiceOption {
        match self {
            Mishap::Exposed => ChoiceOption::word("exposed", "Advantage"),
            Mishap::Slip => ChoiceOption::word("slip", "Disengage"),
            Mishap::Flounder => ChoiceOption::word("flounder", "No more actions"),
            Mishap::Riposte(_) => ChoiceOption::word("riposte", "Opportunity attack"),
            Mishap::Hurt => ChoiceOption::word("hurt", "Damage"),
        }
    }

    /// Returns the log message for the mishap.
    fn message(&self) -> Message {
        match self {
            Mishap::Exposed => message!("exposed", "{who} fumbles, and is wide open to {other}."),
            Mishap::Slip => message!("slip", "{who} fumbles, and {other} can slip away."),
            Mishap::Flounder => message!("flounder", "{who} fumbles, and can do no more this round."),
            Mishap::Riposte(_) => message!("riposte", "{who} fumbles, and gives {other} an opening."),
            Mishap::Hurt => message!("hurt", "{who} fumbles, and gets hurt."),
        }
    }
}

fn plugin(rule: &mut RuleBuilder) {
    rule.settings::<Settings>()
        .owns_condition(&EXPOSED)
        .add_read_only_system(Priority::Early, exploit)
        .add_system(Priority::Normal, fumble);
}

fn exploit(InMut(PlanAttack { attack, .. }): InMut<PlanAttack>, creatures: Creatures) -> Applies {
    only_if(
        creatures.get(attack.target).has_from(&EXPOSED, attack.test.who),
        "a fumble has left the target open to the attacker",
    )?;
    attack.test.advantage.push(RULE.reason("its fumble"));
    Ok(())
}

fn fumble(InMut(AfterAttack { attack, roll, .. }): InMut<AfterAttack>, world: &mut World) -> Applies {
    let (who, other) = (attack.test.who, attack.target);
    conditions::remove_where(world, other, |active| active.id == EXPOSED && active.source == Some(who));
    only_if(roll.is_natural(1), "the roll is a natural 1")?;
    only_if(attack.is_melee(), "the attack is in melee")?;
    only_if(
        attack.occasion() != Some(AttackOccasion::Riposte),
        "the attack is not itself the answer to a fumble",
    )?;
    let (fumbler, opponent) = (world.creature(who), world.creature(other));
    let can_strike =
        |strike: &WeaponAttack| AttackPlan::weapon(opponent, fumbler, strike).is_ok_and(|it| it.is_melee());
    let mut strikes =
        (0..opponent.sheet.attacks.len()).map(|with| WeaponAttack::new(with, AttackOccasion::Riposte));
    let riposte = strikes.find(can_strike).filter(|_| opponent.can_react()).map(Mishap::Riposte);
    let of_opponent = [Mishap::Exposed, Mishap::Slip].into_iter().filter(|_| !opponent.is_incapacitated());
    let mut mishaps: Vec<_> =
        of_opponent.chain([Mishap::Flounder]).chain(riposte).chain([Mishap::Hurt]).collect();
    let prompt =
        message!("which-mishap", "{who} fumbles against {other}. What comes of it?").about_two(who, other);
    let mishap =
        mishaps.remove(throw::dm_picks(world, &RULE, prompt, mishaps.iter().map(Mishap::option).collect()));
    world.explain_of_two(&RULE, who, other, mishap.message());
    match mishap {
        Mishap::Exposed => {
            let until = Until::Time(world.progress().clock.plus(Seconds::minutes(1)));
            conditions::add(world, who, ActiveCondition::new(&EXPOSED, until).by(other));
        }
        Mishap::Slip => {
            let until = if world.creature(other).has_turn() {
                Until::TurnEnds(other)
            } else {
                Until::NextTurnEnds(other)
            };
            conditions::add(
                world,
                other,
                ActiveCondition::new(&crate::engine::state::conditions::DISENGAGED, until),
            );
        }
        Mishap::Flounder => conditions::add(world, who, ActiveCondition::new(&FLOUNDERING, Until::RoundEnds)),
        Mishap::Riposte(strike) => _ = reactions::opportunity_attack(world, other, who, &strike),
        Mishap::Hurt => {
            let dice = world.resource::<Settings>().damage.clone();
            let wound = damage::roll(world, Some(who), &dice, DamageKind::Bludgeoning, "fumble");
            damage::deal(world, Damage::new(who, vec![wound]));
        }
    }
    Ok(())
}
