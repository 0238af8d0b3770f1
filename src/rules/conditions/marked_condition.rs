//! A marked creature has disadvantage on attacks against anyone but its markers.

use bevy::prelude::{InMut, World};

use crate::content::{ConditionId, RuleId, Tag};
use crate::engine::combat::conditions;
use crate::engine::dice::throw;
use crate::engine::events::{WriteJournal, message};
use crate::engine::hooks::{ConditionGain, DmActions, PlanAttack, RuleTriggered};
use crate::engine::plans::DmAction;
use crate::engine::questions::ChoiceOption;
use crate::engine::ruleset::rule::no_settings;
use crate::engine::ruleset::{Applies, Rule, RuleBuilder, RuleSource, RuleTopic, only_if};
use crate::engine::state::{ActiveCondition, Creatures, Id, Priority, Until, WorldExt};

pub static RULE: Rule = Rule {
    id: RuleId::of("marked-condition"),
    name: "The marked condition",
    topic: RuleTopic::Conditions,
    sets: &[RuleSource::Lynx],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "A marked creature has disadvantage on attacks against anyone but its markers.",
    clauses: &[
        "A marked creature has disadvantage on attacks against anyone who has not marked it.",
        "With several markers it attacks any of them freely.",
    ],
    rulings: &[
        "`melee-mark` applies it, while that mark lasts. So do monsters and the DM.",
        "The DM's mark names one of the creature's enemies as the marker, and lasts through that one's next turn.",
    ],
    settings: no_settings,
    fields: &[],
    plugin,
    file: None,
};

/// The condition of a creature that has been marked. Its source is the marker.
pub static MARKED: ConditionId = ConditionId::of("marked");

const MARK: Tag = Tag::of("mark");

fn plugin(rule: &mut RuleBuilder) {
    rule.owns_condition(&MARKED)
        .add_read_only_system(Priority::Normal, allow)
        .add_read_only_system(Priority::Early, aim)
        .add_read_only_system(Priority::Normal, offer)
        .add_system(Priority::Normal, invoked);
}

fn allow(mut gain: InMut<ConditionGain>) {
    if gain.wanted == MARKED {
        (gain.given, gain.changed_by) = (Some(MARKED.clone()), Some(&RULE));
    }
}

fn aim(InMut(PlanAttack { attack, .. }): InMut<PlanAttack>, creatures: Creatures) -> Applies {
    let who = creatures.get(attack.test.who);
    only_if(who.has(&MARKED), "the attacker is marked")?;
    only_if(!who.has_from(&MARKED, attack.target), "the target is not the one that marked it")?;
    attack.test.disadvantage.push(RULE.reason("marked by another"));
    Ok(())
}

fn offer(mut asked: InMut<DmActions>, creatures: Creatures) {
    if creatures.get(asked.who).enemies().next().is_some() {
        asked.list.push(DmAction { id: MARK, name: "Mark", text: "One of its enemies marks it." });
    }
}

fn invoked(InMut(&mut RuleTriggered { ref what, who, by }): InMut<RuleTriggered>, world: &mut World) {
    if *what != MARK {
        return;
    }
    let creature = world.creature(who);
    let (ids, names): (Vec<Id>, Vec<ChoiceOption>) =
        creature.enemies().map(|it| (it.id, ChoiceOption::creature(it))).unzip();
    let prompt = message!("which-marker", "Who marks {who}?").about(who);
    if let Some(marker) = by.or_else(|| ids.get(throw::dm_picks(world, &RULE, prompt, names)).copied()) {
        world.explain_of_two(&RULE, marker, who, message!("marks", "{who} marks {other}."));
        conditions::add(world, who, ActiveCondition::new(&MARKED, Until::NextTurnEnds(marker)).by(marker));
    }
}
