//! Setting out: the way ahead, the food for it, and each hero's role.

use bevy::prelude::World;
use bevy_egui::egui::Context;
use egui_phosphor::fill as icon;

use super::offer;
use crate::app::panels::Dialog;
use crate::app::widgets::{self, Button, aside, styled};
use crate::app::{fields, keys, landmarks, theme};
use crate::content::{Role, SiteId, Skill};
use crate::engine::campaign::road;
use crate::engine::commands::CampaignCommand;
use crate::engine::plans::D20Test;
use crate::engine::state::{WorldExt, campaign, clock};

fn in_words(role: Role) -> (Skill, &'static str) {
    match role {
        Role::Navigator => (Skill::Survival, "Keeps the party from getting lost."),
        Role::Scout => (Skill::Perception, "Gives the party the drop on whatever it meets."),
        Role::Forager => (Skill::Survival, "Finds rations."),
        Role::Tracker => (Skill::Survival, "Follows any trail to what lies at its end."),
    }
}

pub fn show(ctx: &Context, world: &World, to: &SiteId) -> (Option<CampaignCommand>, Option<Dialog>) {
    let (Some(region), journey) = (campaign::region(world), campaign::of(world)) else {
        return (None, Some(Dialog::None));
    };
    let ways = region.campaign.ways(&journey.site, &journey.won);
    let Some((_, route)) = ways.into_iter().filter(|it| it.0 == to).min_by_key(|it| it.1.days()) else {
        return (None, Some(Dialog::None));
    };
    widgets::dialog(ctx, &format!("The road to {}", region.name(to)), 680.0, |ui| {
        let mut legs: Vec<_> = route
            .legs
            .iter()
            .map(|it| format!("{} of {} country", clock::days(it.days.into()), it.terrain.name()))
            .collect();
        if route.to != *to {
            legs.reverse();
        }
        ui.label(styled(format!("{}.", legs.join(", then ")), theme::story(16.0), theme::CREAM));
        let needs = route.days() * world.heroes().len() as u32;
        let food = format!(
            "{} It takes {needs} rations if all goes well, and the party has {}.",
            icon::BREAD,
            journey.rations
        );
        ui.label(styled(
            food,
            theme::text(15.0),
            if needs > journey.rations { theme::BAD } else { theme::CREAM },
        ));
        let (mut venture, mut roles) = (None, road::roles(world));
        roles.sort_by_key(|it| it.0);
        roles.retain(|_| road::has_roles(world));
        for (place, &(who, role)) in roles.iter().enumerate() {
            if place == 0 {
                widgets::heading(ui, "Roles");
            }
            let hero = world.creature(who);
            fields::captioned(ui, &widgets::shortened(hero.name(), 16), 120.0, |ui| {
                for other in Role::ALL {
                    let (skill, text) = in_words(other);
                    let name = format!("{other:?} {:+}", D20Test::skill(hero, skill).bonus());
                    let shown = Button::new("", &name)
                        .size(130.0, 28.0)
                        .lit(other == role)
                        .explained(ui, |ui| _ = ui.label(format!("{skill}. {text}")));
                    landmarks::note(
                        ctx,
                        format_args!("{} as {other:?}", hero.name()),
                        shown.response.rect.center(),
                    );
                    venture = venture.take().or(shown.used.then_some(CampaignCommand::Role(who, other)));
                }
            });
        }
        if !roles.is_empty() && roles.iter().all(|it| it.1 != Role::Navigator) {
            ui.label(aside("With no navigator, the party will get lost.").color(theme::BAD));
        }
        ui.add_space(8.0);
        let row = ui.horizontal(|ui| {
            let go = Button::new(icon::SIGNPOST, "Set out").key(keys::CONFIRM).size(170.0, 34.0).lit(true);
            let travel = offer(ui, world, go, CampaignCommand::Travel(to.clone()));
            let is_closed =
                Button::new("", "Cancel").key(keys::CANCEL).size(140.0, 34.0).used(ui) || travel.is_some();
            (travel.or(venture), is_closed.then_some(Dialog::None))
        });
        row.inner
    })
}
