//! The hover card beside the cursor: what is on the square, and what a click would do.

use bevy_egui::egui::{self, Align, Align2, Pos2, Vec2};
use egui_phosphor::fill as icon;

use crate::app::board::{BoardCamera, colours, token};
use crate::app::ui::theme;
use crate::app::ui::widgets::{aside, styled};
use crate::client::{ClickPlan, Pointing};
use crate::content::DoorKind;
use crate::engine::commands::Refusal;
use crate::engine::plans::Preview;
use crate::engine::state::DoorState;
use crate::engine::view::{Fixture, View};
use crate::grid::{Feet, Square, Terrain};

/// Shows what a command would do, in words.
pub fn preview(ui: &mut egui::Ui, preview: &Preview) {
    if !preview.headline.is_empty() {
        ui.label(styled(&preview.headline, theme::bold(15.0), theme::CREAM));
    }
    preview.lines.iter().for_each(|line| _ = ui.label(aside(line)));
    for warning in &preview.warnings {
        ui.label(styled(format!("{} {warning}", icon::WARNING), theme::text(13.5), theme::BAD));
    }
}

fn fixture_name(fixture: &Fixture) -> String {
    match fixture {
        Fixture::Door(_, DoorState::Open) => "An open door".into(),
        Fixture::Door(_, DoorState::Broken) => "Broken door".into(),
        Fixture::Door(DoorKind::Plain, _) => "Door".into(),
        Fixture::Door(kind, _) => format!("{kind:?} door"),
        Fixture::Chest { open: true, .. } => "Empty chest".into(),
        Fixture::Chest { locked: true, .. } => "Locked chest".into(),
        Fixture::Chest { .. } => "Chest".into(),
        Fixture::Trap(name, state) => format!("{name} ({} trap)", format!("{state:?}").to_lowercase()),
    }
}

/// Describes a square's fixtures, zones, pit, terrain and ceiling height, a line each.
fn ground_in_words(view: &View, square: Square, is_empty: bool) -> Vec<String> {
    let cell = view.map.cell(square);
    let fixtures =
        view.fixtures.iter().filter(|it| it.1.squares().contains(&square)).map(|it| fixture_name(&it.2));
    let pit = cell.is_pit().then(|| format!("A pit, {} deep", cell.ground - cell.floor));
    let rough = match cell.terrain {
        Terrain::Plain => None,
        Terrain::Sheer => Some("Too smooth to climb".into()),
        Terrain::Conjured => Some("Difficult terrain".into()),
        Terrain::DeepWater => Some("Deep water: it has to be swum".into()),
        Terrain::Rubble | Terrain::Water => Some(format!("{:?}: difficult terrain", cell.terrain)),
    };
    let headroom = cell.ceiling - cell.ground;
    let tall = (is_empty && (Feet(20)..Feet(1000)).contains(&headroom))
        .then(|| format!("Floor at {}, roof {headroom} above", cell.ground));
    let zones_seen = view
        .zones_seen
        .iter()
        .filter(|zone| zone.squares.contains(&square))
        .map(|zone| zone.name.to_string());
    fixtures.chain(zones_seen).chain(pit).chain(rough).chain(tall).collect()
}

/// Shows the hover card beside the `cursor`. `actor` is the screen position of the acting creature.
pub fn show(
    ctx: &egui::Context,
    (cursor, actor): (Pos2, Option<Pos2>),
    camera: &BoardCamera,
    view: &View,
    at: Pointing,
    click_plan: Option<&Result<ClickPlan, Refusal>>,
) {
    let (token, ground) =
        (at.creature.and_then(|id| view.token(id)), ground_in_words(view, at.square, at.creature.is_none()));
    if token.is_none() && ground.is_empty() && click_plan.is_none() {
        return;
    }
    // The card stays within the board, on the side of the cursor away from the acting creature.
    let (gap, room) = (camera.scale * 0.75 + 6.0, camera.clear);
    let fits = |way: f32| room.x_range().contains(cursor.x + way * (gap + 230.0));
    let away = if actor.is_some_and(|it| it.x > cursor.x + camera.scale / 2.0) { -1.0 } else { 1.0 };
    let is_low = cursor.y > room.center().y;
    let upright = if is_low { Align::Max } else { Align::Min };
    let (pivot, offset) = match fits(away) {
        true => (Align2([if away > 0.0 { Align::Min } else { Align::Max }, upright]), Vec2::X * away),
        false => (Align2([Align::Center, upright]), if is_low { Vec2::UP } else { Vec2::DOWN }),
    };
    let card =
        egui::Area::new("preview".into()).order(egui::Order::Tooltip).interactable(false).fade_in(false);
    card.pivot(pivot).constrain_to(room).fixed_pos(cursor + offset * gap).show(ctx, |ui| {
        theme::panel().inner_margin(7).show(ui, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            ui.spacing_mut().item_spacing.y = 1.0;
            if let Some(token) = token {
                ui.label(styled(&*token.name, theme::bold(15.0), colours::side_colours(token.side).0));
                let conditions = token.conditions.iter().map(|it| it.name.clone());
                ui.label(aside(
                    [token::health_in_words(token)]
                        .into_iter()
                        .chain(conditions)
                        .collect::<Vec<_>>()
                        .join(", "),
                ));
            }
            match click_plan {
                Some(Ok(click_plan)) => preview(ui, &click_plan.preview),
                Some(Err(refusal)) => {
                    _ = ui.label(styled(refusal.to_string(), theme::text(14.0), theme::BAD))
                }
                None => {}
            }
            ground.into_iter().for_each(|line| _ = ui.label(aside(line)));
        });
    });
}
