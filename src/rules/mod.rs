//! The house rules: one file each, in folders by subject.

mod choose;
pub mod tags;
pub mod tuning;
pub mod wording;
pub mod written;

pub use choose::{
    ChoiceError, PRESETS, add, choose, choose_against, choose_for, find, from_file, of_scenario, presets,
    toggle,
};

use crate::engine::{Rule, Topic};

pub mod delving {
    pub mod exploration_turns;
    pub mod risky_short_rests;
    pub mod unexpected_events;
}
pub mod initiative {
    pub mod initiative_score;
    pub mod intelligent_initiative;
    pub mod popcorn_initiative;
    pub mod wisdom_initiative;
}
pub mod movement {
    pub mod catch_up;

    pub mod diagonals;
    pub mod jumping;
    pub mod off_turn_movement;
}
pub mod combat {
    pub mod called_shots;
    pub mod cleave;
    pub mod climb_creature;
    pub mod critical_miss;
    pub mod knockout;
    pub mod light_unarmed;
    pub mod melee_mark;
    pub mod surprise_attack;

    pub mod flanking;
    pub mod knockback;
}
pub mod air {
    pub mod dragoon_attacks;

    pub mod flight;
    pub mod flight_limits;
    pub mod gliding;
}

pub mod dice {
    pub mod exploding_dice;
    pub mod max_crits;
    pub mod stacking_advantage;
}

pub mod resources {
    pub mod arcana_points;
    pub mod stamina_points;
}

pub mod wounds {
    pub mod bleeding;
    pub mod crit_tables;
    pub mod deaths_door;
    pub mod deaths_door_injury;
    pub mod healers_kit;
    pub mod infection;
    pub mod limb_loss;
    pub mod lingering_injuries;
}

pub mod mind {
    pub mod fear;
    mod first_sight;
    pub mod horror;
    pub mod knowledge_checks;
}

pub mod afflictions {
    pub mod dazed;
    pub mod lingering_effects;
    pub mod marked_condition;
    pub mod restrained_casting;
    pub mod sickened;
}

pub mod fortune {
    pub mod boons_complications;
    mod deeds;
    pub mod fate_points;
    pub mod inspiration;
    pub mod luck_tokens;
    pub mod success_at_a_cost;
}

pub mod limbs {
    pub mod aimed_strikes;
    pub mod elemental_wounds;
    pub mod hard_prone;
    mod holy;
    pub mod physical_wounds;
    mod sparks;
    pub mod wound_conditions;
}
pub mod kit {
    pub mod identify_items;
    pub mod piecemeal_armor;
    pub mod simple_encumbrance;
    pub mod weapon_condition;
}
pub mod road {
    pub mod wilderness_travel;
}
pub mod rests {
    pub mod slow_hit_dice;
    pub mod slow_rests;
    pub mod ten_step_exhaustion;
    pub mod well_rested;
}
pub mod making {
    pub mod con_starting_hp;
    pub mod content_gates;
    pub mod custom_backgrounds;
    pub mod int_languages;
    pub mod outlander_terrain;
}

/// Every house rule, in the order of the rulebook.
pub static CATALOGUE: &[&Rule] = &[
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
    &afflictions::marked_condition::RULE,
    &movement::catch_up::RULE,
    &afflictions::dazed::RULE,
    &afflictions::lingering_effects::RULE,
    &afflictions::restrained_casting::RULE,
    &afflictions::sickened::RULE,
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
    &kit::weapon_condition::RULE,
    &kit::piecemeal_armor::RULE,
    &kit::simple_encumbrance::RULE,
    &kit::identify_items::RULE,
    &road::wilderness_travel::RULE,
    &rests::slow_rests::RULE,
    &rests::slow_hit_dice::RULE,
    &rests::ten_step_exhaustion::RULE,
    &rests::well_rested::RULE,
    &making::con_starting_hp::RULE,
    &making::custom_backgrounds::RULE,
    &making::outlander_terrain::RULE,
    &making::int_languages::RULE,
    &making::content_gates::RULE,
];

/// Every house rule by its topic, each topic in the order of the rulebook.
pub fn by_topic() -> std::collections::BTreeMap<Topic, Vec<&'static Rule>> {
    let mut topics = std::collections::BTreeMap::<_, Vec<_>>::new();
    CATALOGUE.iter().for_each(|&rule| topics.entry(rule.topic).or_default().push(rule));
    topics
}

/// What nearly every rule's file needs.
mod prelude {
    pub use bevy::prelude::{Component, InMut, Res, Resource, World};
    pub use serde::{Deserialize, Serialize};

    pub use crate::content::{Ability, ConditionId, Dice, Effect, RuleId, Skill, Tag};
    pub use crate::engine::ask::Proposal;
    pub use crate::engine::conditions::{Active, Until};
    pub use crate::engine::d20::{Kind, Test};
    pub use crate::engine::journal::Record;
    pub use crate::engine::points::*;
    pub use crate::engine::*;
    pub use crate::grid::Feet;
}
