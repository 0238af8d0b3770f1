//! Aiming a strike at a part of the body, with the odds on each.

use bevy_egui::egui::{Align2, Context, Key, Stroke, vec2};

use super::body::Figure;
use super::{Dialog, bar};
use crate::ai::orders::{self, Pointing, Tool};
use crate::app::keys::{self, Shortcut};
use crate::app::session::Session;
use crate::app::widgets::{self, Button, aside};
use crate::app::{fields, theme};
use crate::content::words::capitalised;
use crate::content::{Half, Part, Spot};
use crate::engine::combat::attack;
use crate::engine::query::budget;
use crate::engine::state::Id;

/// The target and the weapon, once they have been changed from the nearest and the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Aim(Option<Id>, Option<usize>);

fn spot_of(part: Part) -> Spot {
    match part {
        Part::Head | Part::Hair | Part::Eye(_) => Spot::Head,
        Part::Torso => Spot::Torso,
        Part::Arm(_) | Part::Hand(_) => Spot::Arm,
        Part::Leg(_) => Spot::Leg,
    }
}

pub fn show(ctx: &Context, aim: &mut Aim, session: &mut Session) -> Option<Dialog> {
    let Some(who) = session.chosen() else { return Some(Dialog::None) };
    let mut enemies: Vec<_> =
        who.enemies().filter(|it| it.is_known_to(who.side()) && !it.is_down()).collect();
    enemies.sort_by_key(|&it| who.distance_to(it));
    let Some(target) = enemies.iter().find(|it| Some(it.id) == aim.0).or(enemies.first()).copied() else {
        return Some(Dialog::None);
    };
    let order = |with: usize, spot: Spot| {
        let at = Pointing { square: target.space.at, creature: Some(target.id), thing: None };
        orders::order(who, &Tool::Weapon(with), &[&session.declared[..], &[spot.tag()]].concat(), at, false)
    };
    let weapons: Vec<usize> = (0..who.sheet.attacks.len())
        .filter(|&with| budget::attack_payment(who, Some(with)).is_ok())
        .collect();
    let with =
        aim.1.or_else(|| weapons.iter().copied().find(|&it| order(it, Spot::Torso).is_ok())).unwrap_or(0);
    let (orders, declarations) = (Spot::ALL.map(|spot| order(with, spot)), attack::declarations(who));
    let odds = |spot: Spot| {
        orders[spot as usize]
            .as_ref()
            .ok()
            .and_then(|it| it.preview.chance)
            .map_or("–".into(), |it| it.to_string())
    };

    let (picked, is_closed) = widgets::dialog(ctx, "Aim a strike", 760.0, |ui| {
        let (mut targets, mut arms) = (vec![target.id], vec![with]);
        fields::several(
            ui,
            &mut targets,
            1,
            enemies.iter().take(8).map(|it| (it.id, it.name().to_string(), String::new())),
        );
        fields::several(
            ui,
            &mut arms,
            1,
            weapons.iter().map(|&it| (it, capitalised(&who.sheet.attacks[it].name), String::new())),
        );
        *aim = Aim(targets.pop(), arms.pop().filter(|&it| it != with).or(aim.1));
        let row = ui.horizontal_top(|ui| {
            let figure = Figure::new(ui);
            let heart = figure.centre(Part::Torso) + vec2(13.0, -30.0);
            let is_on_heart = figure.response.hover_pos().is_some_and(|it| it.distance(heart) < 21.0);
            let mut hovered = if is_on_heart { Some(Spot::Heart) } else { figure.hovered().map(spot_of) };
            let mut picked = hovered.filter(|_| figure.response.clicked());
            let key = ui.id().with("hovered");
            let lit = hovered.or(ui.data(|data| data.get_temp(key)).flatten());
            figure.paint(ui.painter(), target, |part| {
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
                    let Some(declaration) = declarations.iter().find(|it| it.id == spot.tag()) else {
                        continue;
                    };
                    ui.horizontal(|ui| {
                        let (order, name) =
                            (&orders[spot as usize], format!("{} {}", declaration.name, odds(spot)));
                        let button = Button::new("", &name)
                            .key(Shortcut::Plain(key))
                            .size(130.0, 52.0)
                            .barred(order.as_ref().err());
                        let shown = button
                            .lit(lit == Some(spot))
                            .explained(ui, |ui| order.iter().for_each(|it| bar::preview(ui, &it.preview)));
                        crate::app::landmarks::note(ui.ctx(), declaration.name, shown.response.rect.center());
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
    let order = picked.and_then(|spot| orders.into_iter().nth(spot as usize)?.ok());
    order.map(|it| session.give(it)).or(is_closed.then_some(())).map(|()| Dialog::None)
}
