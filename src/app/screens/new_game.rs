//! The new-game screen: the dungeon, the house rules, and the party in marching order.

use std::path::Path;

use bevy::prelude::{Local, ResMut, Result};
use bevy_egui::EguiContexts;
use bevy_egui::egui::{Align, Align2, Color32, Layout, ScrollArea, Sense, TextEdit, Ui, Vec2, vec2};
use egui_phosphor::fill as icon;

use super::Draft;
use crate::app::board::token;
use crate::app::files::Opener;
use crate::app::panels::Dialog;
use crate::app::widgets::{self, Button, aside, styled};
use crate::app::{Screen, keys, landmarks, theme};
use crate::content::Side;
use crate::engine::Ruleset;
use crate::engine::ask::Seat;
use crate::lab;
use crate::rules::{self, CATALOGUE, PRESETS};

const COLUMN: f32 = 330.0;
const HEIGHT: f32 = 500.0;

pub fn show(
    mut contexts: EguiContexts,
    mut opener: Opener,
    mut dialog: ResMut<Dialog>,
    mut presets: Local<Vec<(&'static str, Ruleset)>>,
) -> Result {
    let ctx = contexts.ctx_mut()?;
    if presets.is_empty() {
        presets.extend(
            PRESETS.into_iter().filter_map(|id| Some((id, rules::choose(&[id.into()], Path::new("")).ok()?))),
        );
    }
    super::backdrop(ctx, Color32::from_gray(130));
    widgets::float(ctx, "new game", Align2::CENTER_CENTER, Vec2::ZERO, |ui| {
        theme::panel().inner_margin(16).show(ui, |ui| {
            ui.label(styled("A new delve", theme::display(26.0), theme::BRASS));
            ui.horizontal_top(|ui| {
                ui.spacing_mut().item_spacing.x = 22.0;
                column(ui, "Dungeon", |ui| dungeons(ui, &mut opener.draft, &mut dialog));
                column(ui, "House rules", |ui| house_rules(ui, &mut opener.draft.start.rules, &presets));
                column(ui, "Marching order", |ui| party(ui, &mut opener.draft));
            });
            ui.allocate_ui_with_layout(
                vec2(3.0 * COLUMN + 44.0, 40.0),
                Layout::right_to_left(Align::Center),
                |ui| {
                    let unready = opener.draft.seed().is_none().then_some("The seed must be a whole number.");
                    if Button::new(icon::SWORD, "Begin")
                        .key(keys::CONFIRM)
                        .size(204.0, 40.0)
                        .lit(true)
                        .barred(unready)
                        .used(ui)
                        && let Some(game) = opener.draft.game().and_then(|game| opener.trouble.unless(game))
                    {
                        opener.play(game);
                    }
                    if Button::new("", "Back").key(keys::CANCEL).size(120.0, 40.0).used(ui) {
                        opener.screen.set(Screen::Title);
                    }
                },
            );
        });
    });
    Ok(())
}

fn column(ui: &mut Ui, title: &str, add: impl FnOnce(&mut Ui)) {
    ui.vertical(|ui| {
        ui.set_width(COLUMN);
        ui.spacing_mut().item_spacing.x = 5.0;
        widgets::heading(ui, title);
        let scroll = ScrollArea::vertical()
            .id_salt(title)
            .max_height(HEIGHT - 30.0)
            .min_scrolled_height(HEIGHT - 30.0);
        scroll.auto_shrink(false).show(ui, add);
    });
}

fn dungeons(ui: &mut Ui, draft: &mut Draft, dialog: &mut Dialog) {
    for index in 0..draft.dungeons.len() {
        let button =
            Button::new("", &draft.dungeons[index].level.name).size(COLUMN, 36.0).lit(index == draft.chosen);
        if button.used(ui) && index != draft.chosen {
            draft.choose(index);
        }
    }
    if Button::new(icon::FOLDER_OPEN, "Open a level file").key(keys::LOAD).size(COLUMN, 28.0).used(ui) {
        *dialog = Dialog::Load(String::new());
    }
    if let Some(level) = draft.dungeons.get(draft.chosen).map(|it| &it.level) {
        ui.add_space(8.0);
        ui.label(styled(&level.about, theme::story(16.0), theme::CREAM));
        ui.label(styled(format!("{} {}", icon::FLAG_PENNANT, level.quest), theme::text(15.0), theme::BRASS));
    }
    ui.add_space(6.0);
    widgets::heading(ui, "Seed");
    ui.horizontal(|ui| {
        let field =
            ui.add(TextEdit::singleline(&mut draft.seed).char_limit(19).margin(5).desired_width(200.0));
        landmarks::note(ui.ctx(), "Seed", field.rect.center());
        if Button::new(icon::DICE_FIVE, "Another").used(ui) {
            draft.seed = lab::fresh_seed().to_string();
        }
    });
    ui.label(aside("The same seed and the same choices give the same delve."));
}

fn house_rules(ui: &mut Ui, chosen: &mut Ruleset, presets: &[(&'static str, Ruleset)]) {
    let mut matched = false;
    ui.horizontal_wrapped(|ui| {
        for (id, preset) in presets {
            let is_it = !matched && CATALOGUE.iter().all(|rule| preset.has(rule) == chosen.has(rule));
            matched |= is_it;
            if Button::new("", id).size(0.0, 26.0).lit(is_it).used(ui) {
                *chosen = preset.clone();
            }
        }
    });
    ui.add_space(4.0);
    ui.spacing_mut().item_spacing.y = 4.0;
    for rule in CATALOGUE {
        let mut is_on = chosen.has(rule);
        let switch = ui.checkbox(&mut is_on, rule.name).on_hover_ui(|ui| {
            ui.label(rule.summary);
            rule.clauses.iter().for_each(|clause| _ = ui.label(aside(*clause)));
            rule.sets.iter().for_each(|set| _ = ui.label(aside(set.name()).color(theme::BRASS)));
        });
        landmarks::note(ui.ctx(), rule.name, switch.rect.center());
        if switch.changed() {
            rules::toggle(chosen, rule, is_on);
        }
    }
}

fn seat(ui: &mut Ui, seat: &mut Seat, whose: &str) {
    let (icon, name, other) = match seat {
        Seat::Person => (icon::USER, "Person", Seat::Computer),
        Seat::Computer | Seat::Script => (icon::CPU, "Computer", Seat::Person),
    };
    let shown = Button::new(icon, name).size(96.0, 30.0).lit(*seat == Seat::Person).explained(ui, |ui| {
        ui.label(format!("Who plays {whose}. Click to change."));
    });
    landmarks::note(ui.ctx(), format_args!("Player of {whose}"), shown.response.rect.center());
    if shown.used {
        *seat = other;
    }
}

fn party(ui: &mut Ui, draft: &mut Draft) {
    let Some(dungeon) = draft.dungeons.get(draft.chosen) else { return };
    let portrait = |ui: &mut Ui, side: Side, emblem, name: &str, about: &str| {
        let (rect, _) = ui.allocate_exact_size(vec2(196.0, 56.0), Sense::hover());
        let (painter, text) = (ui.painter_at(rect), rect.left_center() + vec2(54.0, 0.0));
        token::disc(&painter, rect.left_center() + vec2(26.0, 0.0), 22.0, side, emblem);
        painter.text(text, Align2::LEFT_BOTTOM, name, theme::bold(16.0), theme::CREAM);
        painter.text(text + vec2(0.0, 2.0), Align2::LEFT_TOP, about, theme::text(11.5), theme::FADED);
    };
    let marching = &mut draft.start.marching;
    for place in 0..marching.len() {
        let Some(hero) = dungeon.heroes.get(marching[place].0) else { continue };
        ui.horizontal(|ui| {
            portrait(ui, Side::Party, hero.emblem.as_ref(), &hero.name, &hero.about);
            seat(ui, &mut marching[place].1, &hero.name);
            let forward = Button::new(icon::CARET_UP, "")
                .size(26.0, 30.0)
                .barred((place == 0).then_some("They lead already."));
            if forward.explained(ui, |ui| _ = ui.label("One place nearer the front")).used {
                marching.swap(place - 1, place);
            }
        });
    }
    widgets::heading(ui, "Against them");
    ui.horizontal(|ui| {
        portrait(ui, Side::Foes, None, "The monsters", "and whatever wanders in");
        seat(ui, &mut draft.start.monsters, "the monsters");
    });
    ui.label(aside(
        "People take turns at one keyboard. The computer's heroes follow a person's lead between fights.",
    ));
}
