//! Whoever ends a turn names the next creature.

use bevy::prelude::{InMut, World};

use crate::content::RuleId;
use crate::engine::events::{WriteJournal, message};
use crate::engine::hooks::NextTurn;
use crate::engine::questions::ask::ask;
use crate::engine::questions::{Choice, ChoiceOption};
use crate::engine::ruleset::rule::no_settings;
use crate::engine::ruleset::{Rule, RuleBuilder, RuleSource, RuleTopic};
use crate::engine::state::{Creature, Id, Priority, WorldExt};

pub static RULE: Rule = Rule {
    id: RuleId::of("popcorn-initiative"),
    name: "Popcorn initiative",
    topic: RuleTopic::Initiative,
    sets: &[RuleSource::Lynx],
    opt_in: true,
    needs: &[],
    excludes: &[],
    summary: "Whoever ends a turn names who goes next.",
    clauses: &["The order changes as the fight goes."],
    rulings: &[
        "The highest initiative starts. Whoever ends a turn names the next creature among those yet to act; the last names anyone to open the next round.",
        "Nobody can name an enemy that its side has not met. A script that names nobody follows initiative.",
    ],
    settings: no_settings,
    fields: &[],
    plugin,
    file: None,
};

fn plugin(rule: &mut RuleBuilder) {
    rule.add_system(Priority::Normal, name_the_next);
}

fn name_the_next(mut turn: InMut<NextTurn>, world: &mut World) {
    let chooser = world.creature(turn.ended);
    let is_ally = |other: &Creature| other.side() == chooser.side();
    let waiting = turn.waiting.iter().map(|&who| world.creature(who));
    let known: Vec<_> =
        waiting.filter(|other| is_ally(other) || other.sighting().met || world.progress().arena).collect();
    let question = Choice {
        who: chooser.id,
        prompt: message!("who-is-next", "{who} names who goes next.").about(chooser.id),
        options: known.iter().copied().map(ChoiceOption::creature).collect(),
        suggested: known.iter().position(is_ally).unwrap_or(0),
        passive: 0,
    };
    let ids: Vec<Id> = known.iter().map(|other| other.id).collect();
    if let Some(&next) = ids.get(ask(world, question)) {
        turn.next = next;
        world.explain_of_two(
            &RULE,
            turn.ended,
            next,
            message!("hands-on", "{who} hands the turn to {other}."),
        );
    }
}
