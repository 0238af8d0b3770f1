//! The hover card beside the cursor: what is on the square, and what a click would do.

use bevy_egui::egui::{self, Pos2, Rect, Vec2, pos2};
use egui_phosphor::fill as icon;

use crate::app::board::{Animator, colours, token};
use crate::app::ui::widgets::{aside, styled};
use crate::app::ui::{theme, widgets};
use crate::client::{ClickPlan, Pointing, Suggestion, Vantage};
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

/// What the pointer is on.
pub struct Hovered<'a> {
    pub at: Pointing,
    /// The part of the screen that the card is about, and must not cover.
    pub subject: Rect,
    /// The points of the screen that the card had better leave in view.
    pub others: Vec<Pos2>,
    pub click_plan: Option<&'a Result<ClickPlan, Refusal>>,
    /// What is known of the enemy there.
    pub known: &'a [String],
    /// What standing there would gain.
    pub vantage: Option<&'a Vantage>,
}

/// Returns the corner for a card of a size: on the side of its subject where it hides the fewest `others`.
fn place(size: Vec2, subject: Rect, others: &[Pos2], room: Rect) -> Pos2 {
    let (around, middle) = (subject.expand(10.0), subject.center() - size / 2.0);
    let corners = [
        pos2(around.right(), middle.y),
        pos2(around.left() - size.x, middle.y),
        pos2(middle.x, around.bottom()),
        pos2(middle.x, around.top() - size.y),
    ];
    let inside = corners.map(|it| it.min(room.max - size).max(room.min));
    let flaws = |corner: &Pos2| {
        let card = Rect::from_min_size(*corner, size);
        (
            card.intersect(subject).size().max(Vec2::ZERO).min_elem() as i32,
            others.iter().filter(|&&it| card.expand(20.0).contains(it)).count(),
        )
    };
    inside.into_iter().min_by_key(flaws).unwrap_or(room.min)
}

/// Shows a card on the side of its subject where it hides the fewest `others`.
fn card(
    ctx: &egui::Context,
    (id, order): (&'static str, egui::Order),
    (subject, others, room): (Rect, &[Pos2], Rect),
    contents: impl FnOnce(&mut egui::Ui),
) {
    let card = egui::Area::new(id.into()).order(order).interactable(false).fade_in(false);
    let size = ctx.memory(|it| it.area_rect(id)).map_or(Vec2::splat(200.0), |it| it.size());
    card.constrain(false)
        .fixed_pos(place(size, subject, others, room))
        .show(ctx, |ui| theme::panel().inner_margin(7).show(ui, contents));
}

/// Shows a hint's move, with its odds and its reason, clear of the `subject` that it is about.
pub fn hint(ctx: &egui::Context, hint: &Suggestion, subject: Rect, others: &[Pos2], room: Rect) {
    card(ctx, ("hint", egui::Order::Middle), (subject, others, room), |ui| {
        ui.set_width(290.0);
        ui.spacing_mut().item_spacing.y = 1.0;
        if hint.summary != hint.plan.preview.headline {
            ui.label(styled(&hint.summary, theme::display(15.0), theme::BRASS));
        }
        preview(ui, &hint.plan.preview);
        ui.label(styled(&hint.reason, theme::text(14.0), theme::SKY));
    });
}

pub fn show(
    ctx: &egui::Context,
    animator: &Animator,
    room: Rect,
    Hovered { at, subject, others, click_plan, known, vantage }: Hovered,
) {
    let view = &animator.view;
    let (token, ground) = (
        at.creature.and_then(|id| Some(&animator.pieces.get(&id)?.token)),
        ground_in_words(view, at.square, at.creature.is_none()),
    );
    if token.is_none() && ground.is_empty() && click_plan.is_none() {
        return;
    }
    card(ctx, ("preview", egui::Order::Tooltip), (subject, &others, room), |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ui.spacing_mut().item_spacing.y = 1.0;
        if let Some(token) = token {
            ui.label(styled(&*token.name, theme::bold(15.0), colours::side_colours(token.stance).0));
            let markers = token.markers.iter().map(|it| {
                if it.left.is_empty() { it.name.clone() } else { format!("{} ({})", it.name, it.left) }
            });
            let conditions = token.conditions.iter().map(|it| it.name.clone()).chain(markers);
            ui.label(aside(
                [token::health_in_words(token)]
                    .into_iter()
                    .chain((token.height.0 > 0).then(|| format!("{} above the floor", token.height)))
                    .chain(conditions)
                    .collect::<Vec<_>>()
                    .join(", "),
            ));
            known.iter().for_each(|line| _ = ui.label(aside(widgets::shortened(line, 56))));
            ui.add_space(3.0);
        }
        match click_plan {
            Some(Ok(click_plan)) => preview(ui, &click_plan.preview),
            Some(Err(refusal)) => _ = ui.label(styled(refusal.to_string(), theme::text(14.0), theme::BAD)),
            None => {}
        }
        vantage
            .into_iter()
            .flat_map(Vantage::lines)
            .for_each(|line| _ = ui.label(styled(line, theme::text(13.5), theme::GOOD)));
        ground.into_iter().for_each(|line| _ = ui.label(aside(line)));
    });
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::vec2;

    use super::*;

    #[test]
    fn a_card_stays_on_the_board_and_off_its_subject() {
        let (room, size) = (Rect::from_min_size(Pos2::ZERO, vec2(1100.0, 560.0)), vec2(300.0, 200.0));
        for (x, y) in (0..=10).flat_map(|x| (0..=5).map(move |y| (x, y))) {
            let subject = Rect::from_min_size(pos2(95.0 * x as f32, 80.0 * y as f32), Vec2::splat(150.0));
            let card = Rect::from_min_size(place(size, subject, &[room.center()], room), size);
            assert!(room.contains_rect(card) && !card.intersects(subject), "{card:?} and {subject:?}");
        }
    }
}
