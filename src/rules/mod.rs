//! The house rules: one file each, in folders by subject.

pub mod air;
mod choose;
pub mod combat;
pub mod conditions;
pub mod delving;
pub mod dice;
pub mod files;
pub mod fortune;
pub mod gear;
pub mod heroes;
pub mod initiative;
pub mod limbs;
pub mod mind;
pub mod movement;
pub mod resources;
pub mod rests;
pub mod script_words;
pub mod settings;
pub mod tags;
pub mod travel;
pub mod wording;
pub mod wounds;
pub mod written;

use std::sync::LazyLock;

pub use choose::{
    ChoiceError, PRESETS, add, choose, choose_against, choose_for, find, find_for, from_file, of_scenario,
    presets, toggle,
};

use crate::content::{RuleId, embedded};
use crate::engine::clauses;
use crate::engine::ruleset::{Rule, RuleTopic, Ruleset};

/// The house rules that are written in Rust, in the order of the rulebook.
static IN_RUST: &[&Rule] = &[
    &delving::exploration_turns::RULE,
    &delving::unexpected_events::RULE,
    &delving::risky_short_rests::RULE,
    &movement::diagonals::RULE,
    &initiative::wisdom_initiative::RULE,
    &initiative::intelligent_initiative::RULE,
    &initiative::initiative_score::RULE,
    &initiative::popcorn_initiative::RULE,
    &movement::off_turn_movement::RULE,
    &combat::flanking::RULE,
    &combat::knockback::RULE,
    &movement::jumping::RULE,
    &air::flight::RULE,
    &air::gliding::RULE,
    &air::flight_limits::RULE,
    &combat::surprise_attack::RULE,
    &dice::exploding_dice::RULE,
    &dice::max_crits::RULE,
    &combat::critical_miss::RULE,
    &dice::stacking_advantage::RULE,
    &resources::stamina_points::RULE,
    &combat::called_shots::RULE,
    &resources::arcana_points::RULE,
    &wounds::deaths_door::RULE,
    &mind::fear::RULE,
    &mind::horror::RULE,
    &combat::knockout::RULE,
    &combat::light_unarmed::RULE,
    &air::dragoon_attacks::RULE,
    &combat::climb_creature::RULE,
    &combat::cleave::RULE,
    &combat::melee_mark::RULE,
    &conditions::marked_condition::RULE,
    &movement::catch_up::RULE,
    &conditions::dazed::RULE,
    &conditions::lingering_effects::RULE,
    &conditions::restrained_casting::RULE,
    &conditions::sickened::RULE,
    &fortune::inspiration::RULE,
    &fortune::luck_tokens::RULE,
    &fortune::boons_complications::RULE,
    &fortune::success_at_a_cost::RULE,
    &fortune::fate_points::RULE,
    &mind::knowledge_checks::RULE,
    &wounds::crit_tables::RULE,
    &wounds::limb_loss::RULE,
    &wounds::bleeding::RULE,
    &wounds::infection::RULE,
    &wounds::lingering_injuries::RULE,
    &wounds::deaths_door_injury::RULE,
    &wounds::healers_kit::RULE,
    &limbs::wound_conditions::RULE,
    &limbs::hard_prone::RULE,
    &limbs::physical_wounds::RULE,
    &limbs::elemental_wounds::RULE,
    &limbs::aimed_strikes::RULE,
    &gear::weapon_condition::RULE,
    &gear::piecemeal_armor::RULE,
    &gear::simple_encumbrance::RULE,
    &gear::identify_items::RULE,
    &travel::wilderness_travel::RULE,
    &rests::slow_rests::RULE,
    &rests::slow_hit_dice::RULE,
    &rests::ten_step_exhaustion::RULE,
    &rests::well_rested::RULE,
    &heroes::con_starting_hp::RULE,
    &heroes::custom_backgrounds::RULE,
    &heroes::outlander_terrain::RULE,
    &heroes::int_languages::RULE,
    &heroes::content_gates::RULE,
];

/// Returns every built-in house rule: those in Rust, and then those in `assets/rules`.
pub fn catalogue() -> &'static [&'static Rule] {
    static ALL: LazyLock<Vec<&Rule>> = LazyLock::new(|| {
        let mut files: Vec<_> = embedded::rule_files().iter().map(clauses::rule_of).collect();
        files.sort_by_key(|it| (it.topic, it.id.clone()));
        IN_RUST.iter().copied().chain(files).collect()
    });
    &ALL
}

/// Returns every rule that a ruleset could have: the built-in ones, the player's, and its own. Its own
/// replace any others with the same ids.
pub fn known(ruleset: &Ruleset) -> Vec<&'static Rule> {
    let at_home = files::at_home().into_iter().filter_map(|it| it.rule.ok());
    let mut all: Vec<&Rule> = catalogue().iter().copied().chain(at_home).collect();
    for &rule in ruleset.rules.iter().filter(|it| it.file.is_some()) {
        match all.iter_mut().find(|it| it.id == rule.id) {
            Some(same) => *same = rule,
            None => all.push(rule),
        }
    }
    all
}

/// Returns the rules of two rulesets, each once.
pub fn in_either(first: &Ruleset, second: &Ruleset) -> Vec<&'static Rule> {
    let mut both: Vec<_> =
        first.rules.iter().chain(second.rules.iter().filter(|it| !first.has(it))).copied().collect();
    both.sort_by_key(|it| order(it));
    both
}

/// Returns a rule's place in the order in which rules run: the built-in ones as listed, and then others by id.
fn order(rule: &Rule) -> (usize, RuleId) {
    (catalogue().iter().position(|it| it.id == rule.id).unwrap_or(usize::MAX), rule.id.clone())
}

/// Returns the [`known`] rules grouped by topic, each group in the order of the rulebook.
pub fn by_topic(ruleset: &Ruleset) -> std::collections::BTreeMap<RuleTopic, Vec<&'static Rule>> {
    let mut topics = std::collections::BTreeMap::<_, Vec<_>>::new();
    known(ruleset).into_iter().for_each(|rule| topics.entry(rule.topic).or_default().push(rule));
    topics
}
