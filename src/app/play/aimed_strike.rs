//! The dialog for aiming a strike at a body part, with the chance to hit each.

use bevy_egui::egui::{Align2, Context, Key, Stroke, vec2};

use super::body_figure::Figure;
use crate::app::panels::hover_card;
use crate::app::state::{Dialog, Session};
use crate::app::ui::keys::Shortcut;
use crate::app::ui::widgets::{Button, aside};
use crate::app::ui::{fields, keys, landmarks, theme, widgets};
use crate::client::AimChoice;
use crate::content::{Half, Part, Spot};

fn spot_of(part: Part) -> Spot {
    match part {
        Part::Head | Part::Hair | Part::Eye(_) => Spot::Head,
        Part::Torso => Spot::Torso,
        Part::Arm(_) | Part::Hand(_) => Spot::Arm,
        Part::Leg(_) => Spot::Leg,
    }
}

pub fn show(ctx: &Context, aim: &mut AimChoice, session: &mut Session) -> Option<Dialog> {
    let Some(strike) = session.client().aimed_strike(&session.selection, *aim) else {
        return Some(Dialog::None);
    };
    let plan = |spot: Spot| strike.spots.iter().find(|it| it.spot == spot)?.plan.as_ref().ok();
    let odds =
        |spot: Spot| plan(spot).and_then(|it| it.preview.chance).map_or("–".into(), |it| it.to_string());
    let (picked, is_closed) = widgets::dialog(ctx, "Aim a strike", 760.0, |ui| {
        let (mut targets, mut arms) = (vec![strike.target], vec![strike.weapon]);
        let enemies = strike.enemies.iter().map(|(id, name)| (*id, name.clone(), String::new()));
        fields::several(ui, &mut targets, 1, enemies);
        fields::several(
            ui,
            &mut arms,
            1,
            strike.weapons.iter().map(|(it, name)| (*it, name.clone(), String::new())),
        );
        *aim = AimChoice {
            target: targets.pop(),
            weapon: arms.pop().filter(|&it| it != strike.weapon).or(aim.weapon),
        };
        let row = ui.horizontal_top(|ui| {
            let figure = Figure::new(ui);
            let heart = figure.centre(Part::Torso) + vec2(13.0, -30.0);
            let is_on_heart = figure.response.hover_pos().is_some_and(|it| it.distance(heart) < 21.0);
            let mut hovered = if is_on_heart { Some(Spot::Heart) } else { figure.hovered().map(spot_of) };
            let mut picked = hovered.filter(|_| figure.response.clicked());
            let key = ui.id().with("hovered");
            let lit = hovered.or(ui.data(|data| data.get_temp(key)).flatten());
            figure.paint(ui.painter(), &strike.missing, |part| {
                (lit == Some(spot_of(part)) && !matches!(part, Part::Eye(_))).then_some(theme::BRASS)
            });
            ui.painter().circle(
                heart,
                19.0,
                if lit == Some(Spot::Heart) { theme::BRASS } else { theme::RAISED },
                Stroke::new(2.0, theme::INK),
            );
            let places = [
                figure.centre(Part::Head) + vec2(0.0, 15.0),
                heart,
                figure.centre(Part::Arm(Half::Right)),
                figure.centre(Part::Leg(Half::Right)),
                figure.centre(Part::Torso) + vec2(0.0, 26.0),
            ];
            for (spot, at) in Spot::ALL.into_iter().zip(places) {
                widgets::outlined(ui.painter(), at, &odds(spot), theme::bold(14.0), theme::CREAM);
            }
            ui.painter().text(
                figure.rect.left_top(),
                Align2::LEFT_TOP,
                "To hit",
                theme::text(12.0),
                theme::FADED,
            );
            ui.add_space(12.0);
            ui.vertical(|ui| {
                for (spot, key) in Spot::ALL.into_iter().zip([Key::H, Key::E, Key::A, Key::L, Key::T]) {
                    let Some(declaration) = strike.spots.iter().find(|it| it.spot == spot) else {
                        continue;
                    };
                    ui.horizontal(|ui| {
                        let (click_plan, name) =
                            (&declaration.plan, format!("{} {}", declaration.name, odds(spot)));
                        let button = Button::new("", &name)
                            .key(Shortcut::Plain(key))
                            .size(130.0, 52.0)
                            .disabled(click_plan.as_ref().err());
                        let shown = button.lit(lit == Some(spot)).with_tooltip(ui, |ui| {
                            click_plan.iter().for_each(|it| hover_card::preview(ui, &it.preview))
                        });
                        landmarks::note(ui.ctx(), declaration.name, shown.response.rect.center());
                        hovered = hovered.or(shown.response.hovered().then_some(spot));
                        picked = picked.or(shown.used.then_some(spot));
                        ui.add(bevy_egui::egui::Label::new(aside(&declaration.text)).wrap());
                    });
                }
            });
            ui.data_mut(|data| data.insert_temp(key, hovered));
            picked
        });
        (row.inner, Button::new("", "Cancel").key(keys::CANCEL).size(140.0, 32.0).used(ui))
    });
    picked
        .and_then(plan)
        .cloned()
        .map(|it| session.queue_plan(it))
        .or(is_closed.then_some(()))
        .map(|()| Dialog::None)
}
