//! Movement that was not used can be spent on anyone's turn.

use bevy::prelude::{InMut, Res, ResMut, Resource};
use serde::{Deserialize, Serialize};

use crate::content::RuleId;
use crate::engine::commands::Refusal;
use crate::engine::hooks::{MayMove, Stepped};
use crate::engine::ruleset::rule::settings;
use crate::engine::ruleset::{Rule, RuleBuilder, RuleSource, RuleTopic, setting};
use crate::engine::state::{Creatures, GameOptions, GameState, Priority, Statistics};

pub static RULE: Rule = Rule {
    id: RuleId::of("off-turn-movement"),
    name: "Moving on other turns",
    topic: RuleTopic::Movement,
    sets: &[RuleSource::ForgottenLands],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "A creature may move during anyone's turn, at {cost} x the cost.",
    clauses: &[
        "In combat a creature may move during anyone's turn. On another's turn each foot costs {cost}.",
        "Nobody moves while an action is being declared or resolved, but anyone may move while movement is being declared.",
        "Movement refills for everybody at the top of the round, not at a creature's own turn.",
    ],
    rulings: &[
        "The openings are before and after each action and between the squares of another's move.",
        "The multiplying comes last, so with the usual settings a difficult square costs 20 ft.",
        "Moving this way provokes opportunity attacks and uses no reaction.",
        "Dash adds to the round's pool.",
        "A surprised creature cannot do it until its first turn has ended.",
        "Standing up, jumping and a climb that cannot be finished wait for a creature's own turn.",
    ],
    settings: settings::<Settings>,
    fields: &[setting!(cost, "What each foot costs on another's turn")],
    plugin,
    file: None,
};

#[derive(Resource, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    cost: u8,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { cost: 2 }
    }
}

fn plugin(rule: &mut RuleBuilder) {
    rule.settings::<Settings>()
        .add_read_only_system(Priority::Normal, |mut table: InMut<GameOptions>| table.refill_by_round = true)
        .add_read_only_system(Priority::Early, allow)
        .add_system(Priority::Normal, count);
}

fn allow(mut asked: InMut<MayMove>, creatures: Creatures, game: Res<GameState>, settings: Res<Settings>) {
    asked.off_turn |= game.fight().is_some();
    if let Some(fight) = game.fight().filter(|_| asked.verdict == Err(Refusal::NotYourTurn)) {
        asked.cost_multiplier = settings.cost.max(1).into();
        let is_acting = creatures.get(fight.current).budget().turn.mid_action;
        asked.verdict =
            if is_acting { RULE.refuse("Nobody moves in the middle of another's action.") } else { Ok(()) };
    }
}

fn count(step: InMut<Stepped>, creatures: Creatures, mut statistics: ResMut<Statistics>) {
    if !creatures.get(step.who).has_turn() {
        statistics.count_rule(&RULE.id);
    }
}
