//! Sparing a foe takes disadvantage on the attack, or a Medicine check after it.

use bevy::prelude::{InMut, Res, Resource, World};
use serde::{Deserialize, Serialize};

use crate::content::{Ability, CreatureKind, DamageKind, RuleId, Skill, Tag};
use crate::engine::events::{WriteJournal, message};
use crate::engine::hooks::{Declarations, KillingBlow, PlanAttack};
use crate::engine::plans::attack_plan::SPARE;
use crate::engine::plans::{D20Kind, D20Test, Declaration};
use crate::engine::ruleset::rule::settings;
use crate::engine::ruleset::{Applies, Rule, RuleBuilder, RuleSource, RuleTopic, only_if, setting};
use crate::engine::state::{Creatures, Priority, WorldExt};

pub static RULE: Rule = Rule {
    id: RuleId::of("knockout"),
    name: "Knockouts",
    topic: RuleTopic::Combat,
    sets: &[RuleSource::Overworld],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "Sparing a foe takes disadvantage on the attack, or a Medicine check after it.",
    clauses: &[
        "Sparing a foe is not automatic.",
        "Either attack with disadvantage, and a drop to 0 knocks it out.",
        "Or attack as usual and then make a DC {dc} Dexterity (Medicine) check, with advantage for a bludgeoning weapon, to make the damage non-lethal.",
    ],
    rulings: &[
        "Either way is declared before the attack, which is a melee attack as in the base game.",
        "The check is made only if the blow takes the last hit point. A foe that is knocked out is beaten.",
        "The computer's heroes try to spare humanoids.",
    ],
    settings: settings::<Settings>,
    fields: &[setting!(dc, "The Medicine check that makes a blow non-lethal")],
    plugin,
    file: None,
};

#[derive(Resource, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    dc: u8,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { dc: 15 }
    }
}

/// The declaration of an attack that takes disadvantage and is always non-lethal.
const PULL: Tag = Tag::of("pull-the-blow");

fn plugin(rule: &mut RuleBuilder) {
    rule.settings::<Settings>()
        .add_read_only_system(Priority::Normal, offer)
        .add_read_only_system(Priority::Normal, aim)
        .add_system(Priority::Normal, spare);
}

fn offer(InMut(Declarations { list, .. }): InMut<Declarations>, settings: Res<Settings>) {
    for spare in list.iter_mut().filter(|it| it.id == SPARE) {
        spare.text = format!(
            "A melee hit that takes the last hit point knocks out, on a DC {} Dexterity (Medicine) check.",
            settings.dc
        );
    }
    let text = "Disadvantage on a melee attack, which is then sure to knock out and not to kill.".into();
    list.push(Declaration { id: PULL, name: "Pull the blow", text, verdict: Ok(()) });
}

fn aim(InMut(PlanAttack { attack, verdict }): InMut<PlanAttack>, creatures: Creatures) -> Applies {
    let is_mercy = creatures.get(attack.test.who).is_character()
        && creatures.get(attack.target).sheet.kind == CreatureKind::Humanoid;
    let is_pulled = attack.declared().contains(&PULL);
    if is_pulled {
        *verdict = verdict.clone().and(RULE.require(attack.is_melee(), "Only a melee attack can be pulled."));
        attack.test.disadvantage.push(RULE.reason("pulling the blow"));
    } else if attack.declared().contains(&SPARE) && attack.is_melee() && is_mercy {
        attack.price -= 1;
    }
    only_if(is_pulled, "the blow is pulled")
}

fn spare(InMut(KillingBlow(blow)): InMut<KillingBlow>, world: &mut World) {
    let Some((by, _)) = blow.from else { return };
    if blow.declared.contains(&PULL) {
        blow.nonlethal = true;
        world.explain_of_two(
            &RULE,
            by,
            blow.target,
            message!("pulled-blow", "{who} has pulled the blow on {other}."),
        );
    } else if blow.nonlethal {
        world.explain_of_two(
            &RULE,
            by,
            blow.target,
            message!("tries-spare", "{who} tries to spare {other}."),
        );
        let who = world.creature(by);
        let base =
            [("Dexterity", who.modifier(Ability::Dex)), ("proficiency", who.sheet.training(Skill::Medicine))];
        let mut test = D20Test::new(
            who,
            D20Kind::Check(Ability::Dex, Some(Skill::Medicine)),
            "Dexterity (Medicine) check",
            &base,
        );
        if blow.wounds.first().is_some_and(|wound| wound.kind == DamageKind::Bludgeoning) {
            test.advantage.push(RULE.reason("a bludgeoning weapon"));
        }
        blow.nonlethal = test.against(world.resource::<Settings>().dc).roll(world).success;
    }
}
