//! The new-game screen: the dungeon, the difficulty and the party. The house rules are one click further.

use bevy::prelude::{Res, ResMut, Result};
use bevy_egui::EguiContexts;
use bevy_egui::egui::{
    Align, Align2, Color32, Key, Label, Layout, Rect, Sense, TextEdit, Ui, UiBuilder, Vec2, vec2,
};
use egui_phosphor::fill as icon;

use crate::app::board::disc;
use crate::app::panels::recipe_form::recipe_form;
use crate::app::panels::rule_switches::house_rules;
use crate::app::state::new_game_draft::AdventureKind;
use crate::app::state::{Dialog, NewGameDraft, Opener, Scores, Screen, files};
use crate::app::ui::art::backdrop;
use crate::app::ui::fields::Search;
use crate::app::ui::layout::column;
use crate::app::ui::widgets::{Button, aside, styled};
use crate::app::ui::{fields, keys, landmarks, theme, widgets};
use crate::content::{Difficulty, Face, Side};
use crate::engine::state::{Dm, Seat};
use crate::lab;

const COLUMN: f32 = 330.0;

pub fn show(
    mut contexts: EguiContexts,
    mut opener: Opener,
    mut dialog: ResMut<Dialog>,
    scores: Res<Scores>,
) -> Result {
    let ctx = contexts.ctx_mut()?;
    backdrop(ctx, Color32::from_gray(130));
    widgets::float(ctx, "new game", Align2::CENTER_CENTER, Vec2::ZERO, |ui| {
        theme::panel().inner_margin(16).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.add_sized(
                    [COLUMN + 16.0, 30.0],
                    Label::new(styled("A new game", theme::display(26.0), theme::BRASS)).halign(Align::Min),
                );
                tabs(ui, &mut opener.draft);
            });
            ui.horizontal_top(|ui| {
                ui.spacing_mut().item_spacing.x = 22.0;
                column(ui, "Dungeon or campaign", COLUMN, |ui| dungeons(ui, &mut opener, &mut dialog));
                if opener.draft.shows_rules {
                    column(ui, "House rules", COLUMN, |ui| {
                        _ = house_rules(ui, &mut opener.draft.start.rules)
                    });
                } else {
                    column(ui, "Play", COLUMN, |ui| adventure(ui, &mut opener, &scores));
                }
                column(ui, "Marching order", COLUMN, |ui| {
                    party(ui, &mut opener.draft);
                    ui.horizontal_wrapped(|ui| {
                        if Button::new(icon::USER_PLUS, "Make a hero").size(158.0, 28.0).used(ui) {
                            opener.draft.keeps_seed = true;
                            opener.screen.set(Screen::HeroMaker);
                        }
                        if Button::new(icon::USERS_THREE, "Your own party").size(158.0, 28.0).used(ui) {
                            opener.draft.keeps_seed = true;
                            opener.screen.set(Screen::Party);
                        }
                        if opener.draft.start.party.is_some()
                            && Button::new("", "The dungeon's own").size(158.0, 28.0).used(ui)
                        {
                            opener.draft.bring(None);
                        }
                    });
                    if !opener.draft.is_endless() {
                        monsters(ui, &mut opener.draft);
                    }
                });
            });
            ui.allocate_ui_with_layout(
                vec2(3.0 * COLUMN + 44.0, 40.0),
                Layout::right_to_left(Align::Center),
                |ui| {
                    let unready = opener.draft.seed().is_none().then_some("The seed must be a whole number.");
                    if Button::new(icon::SWORD, "Begin")
                        .key(keys::CONFIRM)
                        .size(160.0, 40.0)
                        .lit(true)
                        .disabled(unready)
                        .used(ui)
                        && let Some(game) =
                            opener.draft.game().and_then(|game| opener.file_errors.ok_or_show(game))
                    {
                        opener.launch.table = Some(opener.draft.table);
                        opener.play(game);
                    }
                    let blank = Button::new(icon::GRID_FOUR, "Blank battle").key(keys::Shortcut::Plain(Key::B)).size(150.0, 40.0).disabled(unready);
if blank.with_tooltip(ui, |ui| _ = ui.label("Run this party as the DM, on an empty grid. More maps can be added in the game.")).used
    && let Some(game) = opener.draft.blank_battle().and_then(|game| opener.file_errors.ok_or_show(game)) {
    opener.launch.table = Some(opener.draft.table);
    opener.play(game);
}
if Button::new("", "Back").key(keys::CANCEL).size(90.0, 40.0).used(ui) {
                        opener.screen.set(Screen::Title);
                    }
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        at_the_table(ui, &mut opener.draft)
                    });
                },
            );
        });
    });
    Ok(())
}

/// Shows the random dungeon's recipe form. The dungeon is regenerated whenever the recipe, seed or party
/// changes.
fn recipe(ui: &mut Ui, opener: &mut Opener) {
    let mut recipe = opener.draft.fitted(&opener.draft.recipe);
    recipe_form(ui, &mut recipe);
    if recipe != opener.draft.recipe {
        let rolled = opener.draft.roll(recipe, &opener.launch);
        opener.file_errors.ok_or_show(rolled);
    }
}

fn dungeons(ui: &mut Ui, opener: &mut Opener, dialog: &mut Dialog) {
    let (random, draft) = (opener.draft.random(), &mut *opener.draft);
    let search =
        Search::if_long(ui, "Search the dungeons", draft.dungeons.len() + draft.unfinished.len(), 14);
    let found: Vec<usize> = (0..draft.dungeons.len())
        .filter(|&it| Some(it) != random && search.finds(&draft.dungeons[it].level.name))
        .collect();
    for index in found {
        let sign = match AdventureKind::of(&draft.dungeons[index]) {
            AdventureKind::Dungeon => "",
            AdventureKind::Campaign => icon::MAP_TRIFOLD,
            AdventureKind::Endless => icon::STAIRS,
        };
        let button = Button::new(sign, &draft.dungeons[index].level.name)
            .size(COLUMN, 25.0)
            .lit(index == draft.chosen);
        if button.used(ui) && index != draft.chosen {
            draft.choose(index);
        }
    }
    for error in draft.unfinished.iter().filter(|it| search.finds(&files::stem(&it.file))) {
        let name = widgets::shortened(&files::stem(&error.file), 40);
        Button::new(icon::WARNING, &name).size(COLUMN, 27.0).disabled(Some(error)).used(ui);
    }
    let is_random = random == Some(draft.chosen);
    ui.horizontal(|ui| {
        let button = |icon, name| Button::new(icon, name).size(COLUMN / 2.0 - 3.0, 28.0);
        if button(icon::DICE_FIVE, "Random dungeon")
            .key(keys::Shortcut::Plain(Key::R))
            .lit(is_random)
            .used(ui)
        {
            if is_random {
                opener.draft.seed = lab::fresh_seed().to_string();
            }
            let recipe = opener.draft.fitted(&opener.draft.recipe);
            let rolled = opener.draft.roll(recipe, &opener.launch);
            opener.file_errors.ok_or_show(rolled);
        }
        if button(icon::FOLDER_OPEN, "Open a file").key(keys::LOAD).used(ui) {
            *dialog = Dialog::Load(String::new());
        }
    });
}

fn tabs(ui: &mut Ui, draft: &mut NewGameDraft) {
    for (sign, name, shows_rules) in [(icon::PLAY, "Play", false), (icon::TOGGLE_RIGHT, "House rules", true)]
    {
        let key = (shows_rules != draft.shows_rules).then_some(keys::Shortcut::Plain(Key::H));
        if Button::new(sign, name)
            .key(key)
            .size(COLUMN / 2.0 - 3.0, 28.0)
            .lit(shows_rules == draft.shows_rules)
            .used(ui)
        {
            draft.shows_rules = shows_rules;
        }
    }
}

/// Shows what the chosen dungeon or campaign is, and how hard it is to be.
fn adventure(ui: &mut Ui, opener: &mut Opener, scores: &Scores) {
    let difficulty = &mut opener.draft.start.difficulty;
    ui.horizontal(|ui| {
        for (place, it) in Difficulty::ALL.into_iter().enumerate() {
            if Button::new("", &format!("{it:?}"))
                .key(keys::Shortcut::numbered(place))
                .size(COLUMN / 3.0 - 4.0, 34.0)
                .lit(it == *difficulty)
                .used(ui)
            {
                *difficulty = it;
            }
        }
    });
    ui.label(aside(difficulty.text()));
    (opener.draft.random() == Some(opener.draft.chosen)).then(|| recipe(ui, opener));
    let draft = &mut *opener.draft;
    if let Some(level) = draft.dungeons.get(draft.chosen).map(|it| &it.level) {
        widgets::heading(ui, &level.name);
        ui.label(styled(&level.about, theme::story(14.5), theme::CREAM));
        ui.label(styled(format!("{} {}", icon::FLAG_PENNANT, level.quest), theme::text(15.0), theme::BRASS));
    }
    if draft.is_endless() {
        let today = lab::seed_of_the_day().to_string();
        let button = Button::new(icon::CALENDAR, "Seed of the day")
            .key(keys::Shortcut::Plain(Key::D))
            .size(COLUMN, 28.0)
            .lit(draft.seed == today);
        if button
            .with_tooltip(ui, |ui| _ = ui.label("Everybody gets the same floors today, until midnight UTC."))
            .used
        {
            draft.seed = today;
        }
        for run in scores.at(draft.start.difficulty) {
            widgets::entry(
                ui,
                &run.score.to_string(),
                &format!("{} floors won, with seed {}", run.floors, run.seed),
            );
        }
    }
}

fn seed(ui: &mut Ui, draft: &mut NewGameDraft) {
    ui.label(aside("Seed"));
    let field = ui.add(TextEdit::singleline(&mut draft.seed).char_limit(19).margin(5).desired_width(110.0));
    let field = fields::selected_by_tab(field, &draft.seed);
    landmarks::note(ui.ctx(), "Seed", field.rect.center());
    field.on_hover_text("The same seed and the same choices give the same game.");
    if Button::new(icon::DICE_FIVE, "Another").size(0.0, 34.0).used(ui) {
        draft.seed = lab::fresh_seed().to_string();
    }
}

/// Shows the switches for a DM and for the players' table, and the seed field.
fn at_the_table(ui: &mut Ui, draft: &mut NewGameDraft) {
    let toggle = |ui: &mut Ui, icon, name, is_on: bool, text: &str| {
        Button::new(icon, name).size(0.0, 34.0).lit(is_on).with_tooltip(ui, |ui| _ = ui.label(text)).used
    };
    let has_dm = draft.start.dm != Dm::Absent;
    if !draft.is_endless()
        && toggle(
            ui,
            icon::CROWN_SIMPLE,
            "Run it as the DM",
            has_dm,
            "See everything, play the monsters, and overrule anything.",
        )
    {
        (draft.start.dm, draft.start.monsters) =
            if has_dm { (Dm::Absent, Seat::Computer) } else { (Dm::Asked, Seat::Person) };
        draft.table = !has_dm;
    }
    let text = "A second window, for a TV, that shows only what the party knows.";
    draft.table ^= toggle(ui, icon::MONITOR, "Open the players' table", draft.table, text);
    seed(ui, draft);
}

fn seat(ui: &mut Ui, seat: &mut Seat, whose: &str) {
    let (icon, name, other) = match seat {
        Seat::Person => (icon::USER, "Person", Seat::Computer),
        Seat::Computer | Seat::Script => (icon::CPU, "Computer", Seat::Person),
    };
    let shown = Button::new(icon, name).size(96.0, 30.0).lit(*seat == Seat::Person).with_tooltip(ui, |ui| {
        ui.label(format!("Who plays {whose}. Click to change."));
    });
    landmarks::note(ui.ctx(), format_args!("Player of {whose}"), shown.response.rect.center());
    if shown.used {
        *seat = other;
    }
}

fn portrait(ui: &mut Ui, side: Side, face: &Face, name: &str, about: &str) -> Rect {
    let (rect, _) = ui.allocate_exact_size(vec2(196.0, 56.0), Sense::hover());
    let (painter, text) = (ui.painter_at(rect), rect.left_center() + vec2(54.0, 0.0));
    disc::disc(&painter, rect.left_center() + vec2(26.0, 0.0), 22.0, side, face);
    painter.text(text, Align2::LEFT_BOTTOM, name, theme::bold(16.0), theme::CREAM);
    let about = painter.layout(about.into(), theme::text(11.5), theme::FADED, rect.right() - text.x);
    painter.galley(text + vec2(0.0, 1.0), about, theme::FADED);
    rect
}

fn level(ui: &mut Ui, level: &mut u8, top: u8) {
    *level = (*level).clamp(1, top);
    ui.horizontal(|ui| {
        let button = |name, is_end: bool| {
            Button::new("", name)
                .size(30.0, 26.0)
                .disabled(is_end.then(|| format!("Levels run from 1 to {top}.")))
        };
        *level -= u8::from(button("−", *level == 1).used(ui));
        ui.add_sized(
            [80.0, 26.0],
            Label::new(styled(format!("Level {level}"), theme::bold(15.0), theme::CREAM)),
        );
        *level += u8::from(button("+", *level == top).used(ui));
    });
}

fn party(ui: &mut Ui, draft: &mut NewGameDraft) {
    let heroes = draft.heroes();
    if let Some(top) = draft.top_level() {
        ui.horizontal(|ui| {
            if !draft.is_endless() {
                let before = draft.level.clamp(1, top);
                level(ui, &mut draft.level, top);
                (draft.level != before).then(|| draft.own_levels.clear());
            }
            let is_full =
                draft.newcomer().is_none().then_some("The party is full. Make your own for a larger one.");
            if Button::new(icon::USER_PLUS, "Add a hero").size(158.0, 26.0).disabled(is_full).used(ui) {
                draft.add_hero();
            }
        });
    }
    let mut left_out = None;
    for place in 0..draft.start.marching.len() {
        let listed = draft.start.marching[place].0;
        let Some(hero) = heroes.get(listed) else { continue };
        ui.horizontal(|ui| {
            let shown = portrait(ui, Side::Party, &hero.face(), &hero.name, &hero.about_and_level());
            let mut corner_button = |inset: f32, icon, tooltip: &str, landmark: &str| {
                let button = Rect::from_min_size(shown.right_top() + vec2(-inset, 4.0), vec2(26.0, 22.0));
                let ui = &mut ui.new_child(UiBuilder::new().max_rect(button));
                landmarks::note(ui.ctx(), format_args!("{landmark} {}", hero.name), button.center());
                Button::new(icon, "").size(26.0, 22.0).with_tooltip(ui, |ui| _ = ui.label(tooltip))
            };
            if draft.is_ready_made() {
                let swap = corner_button(26.0, icon::SWAP, "Another ready-made hero", "Swap").response;
                bevy_egui::egui::Popup::menu(&swap)
                    .close_behavior(bevy_egui::egui::PopupCloseBehavior::CloseOnClickOutside)
                    .show(|ui| {
                        ui.set_max_width(200.0);
                        let stand_ins = draft.stand_ins();
                        let search = Search::if_long(ui, "Search the heroes", stand_ins.len(), 8);
                        for (id, name) in stand_ins.into_iter().filter(|it| search.finds(&it.1)) {
                            if Button::new("", &name).size(190.0, 24.0).used(ui) {
                                draft.swap(listed, id);
                                ui.close();
                            }
                        }
                    });
            }
            if draft.is_ready_made()
                && heroes.len() > 1
                && corner_button(54.0, icon::USER_MINUS, "Leave this hero out", "Leave out").used
            {
                left_out = Some(listed);
            }
            seat(ui, &mut draft.start.marching[place].1, &hero.name);
            let forward = Button::new(icon::CARET_UP, "")
                .size(26.0, 30.0)
                .disabled((place == 0).then_some("They lead already."));
            if forward.with_tooltip(ui, |ui| _ = ui.label("One place nearer the front")).used {
                draft.start.marching.swap(place - 1, place);
            }
        });
    }
    left_out.into_iter().for_each(|place| draft.leave_out(place));
}

fn monsters(ui: &mut Ui, draft: &mut NewGameDraft) {
    widgets::heading(ui, "Against them");
    ui.horizontal(|ui| {
        portrait(ui, Side::Foes, &Face::default(), "The monsters", "and whatever wanders in");
        seat(ui, &mut draft.start.monsters, "the monsters");
    });
    ui.label(aside(
        "People take turns at one keyboard. The computer's heroes follow a person's lead between fights.",
    ));
}
