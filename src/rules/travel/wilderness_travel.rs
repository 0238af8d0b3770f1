//! On the road each hero takes a role, and one set of rolls decides whether the party gets lost, finds food
//! or meets a threat.

use std::collections::BTreeMap;

use bevy::prelude::{InMut, Resource, World};
use serde::{Deserialize, Serialize};

use crate::content::{Ability, Dice, Land, Role, RuleId, Side, Skill};
use crate::engine::campaign::road;
use crate::engine::dice::{RollPurpose, throw};
use crate::engine::events::{WriteJournal, message};
use crate::engine::hooks::{RunHooks, Travelling};
use crate::engine::plans::D20Test;
use crate::engine::ruleset::rule::settings;
use crate::engine::ruleset::{Rule, RuleBuilder, RuleSource, RuleTopic, setting};
use crate::engine::state::{CampaignState, Creature, Priority, WorldExt, clock};

pub static RULE: Rule = Rule {
    id: RuleId::of("wilderness-travel"),
    name: "Wilderness travel",
    topic: RuleTopic::Travel,
    sets: &[RuleSource::Overworld],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "On the road each hero takes a role, and one set of rolls says who gets lost, fed or found.",
    clauses: &[
        "One set of rolls covers a journey, or one leg per terrain. Every hero takes a role, and rations are marked off.",
        "Navigator: Survival against the terrain. A failure loses the party half way: half the days' rations (rounded up) plus one are gone, and a new set of rolls covers the rest. Failures in a row can end somewhere else.",
        "Scout: Perception. A success gives the party the drop on any threat met.",
        "Forager and tracker: Survival.",
        "A threat is met if any of those dice shows the journey's number of days or less.",
    ],
    rulings: &[
        "With the usual settings, navigation is DC 5 on open land, 10 in hills, desert or ice, and 15 in forest, swamp or mountains. Water is 10 and the Underdark 15.",
        "Foraging is DC {foraging} by plenty, for {forage} + Wisdom modifier rations. Tracking is DC {tracking} by ground, +{per_day} per day of age.",
        "Scouting is against the threat's passive Stealth, and the drop surprises it.",
        "A party with no navigator is lost. Failure number {astray_after} in a row ends at another neighbour of the starting place, or back at that.",
        "In a ranger's favoured terrain the party never gets lost, and the ranger doubles its proficiency bonus and forages twice as much.",
        "A tracker follows the trail that a leg has, if it has one, to whatever lies at its end.",
    ],
    settings: settings::<Settings>,
    fields: &[
        setting!(navigation, "The navigation DC of each terrain"),
        setting!(astray_after, "The failures in a row that end somewhere else"),
        setting!(foraging, "The foraging DC where food is easy, fair and hard to find"),
        setting!(forage, "The rations that a forager finds, before Wisdom"),
        setting!(tracking, "The tracking DC on easy, fair and hard ground"),
        setting!(per_day, "Added to that for each day of a trail's age"),
    ],
    plugin,
    file: None,
};

#[derive(Resource, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    #[serde(deserialize_with = "crate::content::unique_keys")]
    navigation: BTreeMap<Land, u8>,
    astray_after: u8,
    foraging: [u8; 3],
    forage: Dice,
    tracking: [u8; 3],
    per_day: u8,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            navigation: Land::ALL.into_iter().zip([10, 10, 5, 10, 15, 5, 10, 15, 15, 15]).collect(),
            astray_after: 3,
            foraging: [10, 15, 20],
            forage: Dice::new(1, 6),
            tracking: [10, 15, 20],
            per_day: 5,
        }
    }
}

/// The hook for a hero's check in its travel role, which other rules may amend before the roll.
pub struct TravelRoleCheck {
    pub role: Role,
    pub land: Land,
    pub test: D20Test,
}

fn plugin(rule: &mut RuleBuilder) {
    rule.settings::<Settings>().add_system(Priority::Normal, travel);
}

fn travel(InMut(way): InMut<Travelling>, world: &mut World) {
    let (settings, leg, mut is_guided) = (world.resource::<Settings>().clone(), way.leg.clone(), false);
    let (land, trail) = (leg.terrain, leg.trail.as_ref());
    let favours =
        |who: Creature| who.is_tagged(format!("favours-{}", land.name()).into()) && !who.is_incapacitated();
    let guide = world.side(Side::Party).find(|&it| favours(it)).map(|it| it.id);
    for (who, role) in road::roles(world) {
        let (skill, dc, deed) = match role {
            Role::Navigator => {
                let dc =
                    settings.navigation.get(&land).copied().or(Settings::default().navigation.remove(&land));
                (Skill::Survival, dc.map(i32::from), "looks for the way")
            }
            Role::Scout => (Skill::Perception, way.stealth, "scouts ahead"),
            Role::Forager => (
                Skill::Survival,
                Some(settings.foraging[leg.plenty.unwrap_or(land.plenty()) as usize].into()),
                "forages",
            ),
            Role::Tracker => {
                let dc = |ground: usize, age: u8| {
                    i32::from(settings.tracking[ground]) + i32::from(settings.per_day) * i32::from(age)
                };
                (
                    Skill::Survival,
                    trail.map(|it| dc(it.ground.unwrap_or(land.ground()) as usize, it.age)),
                    "looks for tracks",
                )
            }
        };
        world.explain(&RULE, who, message!("result", "{who} {deed}.", deed));
        let mut test = world
            .consult(TravelRoleCheck { role, land, test: D20Test::skill(world.creature(who), skill) })
            .test;
        if favours(world.creature(who))
            && world.creature(who).sheet.training(skill) == world.creature(who).sheet.proficiency()
        {
            test.add(world.creature(who).sheet.proficiency(), RULE.reason("favoured terrain"));
        }
        test.needs = dc;
        let roll = test.roll(world);
        way.meets_threat |= (1..=leg.days.into()).contains(&roll.face);
        match role {
            _ if !roll.success => {}
            Role::Navigator => is_guided = true,
            Role::Scout => way.surprises_threat = true,
            Role::Tracker => way.follows_trail = true,
            Role::Forager => {
                let dice = settings.forage.clone().plus(world.creature(who).modifier(Ability::Wis));
                let found = throw::roll_and_record(
                    world,
                    Some(&RULE),
                    Some(who),
                    RollPurpose::Other,
                    &dice,
                    "rolling for rations",
                ) * (1 + i32::from(favours(world.creature(who))));
                let rations = &mut world.resource_mut::<CampaignState>().into_inner().rations;
                *rations = rations.saturating_add_signed(found.max(0));
                world.explain(
                    &RULE,
                    who,
                    message!(
                        "brings-back-food",
                        "{who} brings back food for {mouths}.",
                        mouths = found.max(0)
                    ),
                );
            }
        }
    }
    if let Some(guide) = guide.filter(|_| !is_guided) {
        world.explain(
            &RULE,
            guide,
            message!("knows-the-land", "{who} knows this kind of land, and nobody gets lost."),
        );
    } else if !is_guided {
        let half = leg.days.div_ceil(2);
        (way.days, way.left, way.is_astray) =
            (half + 1, Some(leg.days - half), way.lost.saturating_add(1) >= settings.astray_after);
        let days = clock::days(way.days.into());
        world.explain_to_all(
            &RULE,
            message!("lost", "The party gets lost, and takes {days} to come half way.", days),
        );
    }
}
