//! The road to a neighbouring place: its country, the food for it, and each hero's role.

use serde::Serialize;

use crate::client::Client;
use crate::content::{Leg, Role, SiteId, Skill};
use crate::engine::campaign::road;
use crate::engine::plans::D20Test;
use crate::engine::state::{Creature, Id, WorldExt, campaign, clock};

/// A role that a hero could take on the road, and the hero's bonus for it.
#[derive(Clone, Debug, Serialize)]
pub struct RoleOption {
    pub role: Role,
    pub bonus: i32,
    pub text: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct Traveller {
    pub id: Id,
    pub name: String,
    pub role: Role,
    pub options: [RoleOption; 4],
}

#[derive(Clone, Debug, Serialize)]
pub struct RoadView {
    pub destination: String,
    /// The country on the way, in a sentence.
    pub country: String,
    pub rations_needed: u32,
    pub rations: u32,
    /// Empty unless the rules in force give heroes roles.
    pub travellers: Vec<Traveller>,
}

fn role_option(hero: Creature, role: Role) -> RoleOption {
    let (skill, text) = match role {
        Role::Navigator => (Skill::Survival, "Keeps the party from getting lost."),
        Role::Scout => (Skill::Perception, "Gives the party the drop on whatever it meets."),
        Role::Forager => (Skill::Survival, "Finds rations."),
        Role::Tracker => (Skill::Survival, "Follows any trail to what lies at its end."),
    };
    RoleOption { role, bonus: D20Test::skill(hero, skill).bonus(), text: format!("{skill}. {text}") }
}

impl Client<'_> {
    pub fn road(self, to: &SiteId) -> Option<RoadView> {
        let world = self.world();
        let (region, state) = (campaign::region(world)?, campaign::of(world));
        let ways = region.campaign.ways(&state.site, &state.won);
        let (_, route) = ways.into_iter().filter(|it| it.0 == to).min_by_key(|it| it.1.days())?;
        let leg = |it: &Leg| format!("{} of {} country", clock::days(it.days.into()), it.terrain.name());
        let mut legs: Vec<_> = route.legs.iter().map(leg).collect();
        if route.to != *to {
            legs.reverse();
        }
        let mut roles = if road::has_roles(world) { road::roles(world) } else { Vec::new() };
        roles.sort_by_key(|it| it.0);
        let traveller = |(id, role): (Id, Role)| {
            let hero = world.creature(id);
            Traveller {
                id,
                name: hero.name().to_string(),
                role,
                options: Role::ALL.map(|it| role_option(hero, it)),
            }
        };
        Some(RoadView {
            destination: region.name(to).into(),
            country: format!("{}.", legs.join(", then ")),
            rations_needed: route.days() * world.heroes().len() as u32,
            rations: state.rations,
            travellers: roles.into_iter().map(traveller).collect(),
        })
    }
}
