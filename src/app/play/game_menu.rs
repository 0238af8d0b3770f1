//! The in-game menu, and the buttons in the top right corner.

use bevy::prelude::{AppExit, MessageWriter};
use bevy_egui::egui::{Align2, Context, vec2};
use egui_phosphor::fill as icon;

use crate::app::panels::edges;
use crate::app::panels::edges::GAP;
use crate::app::state::{Dialog, Opener, Playtest, Screen, Session, Settings};
use crate::app::ui::widgets::{Button, aside};
use crate::app::ui::{keys, widgets};
use crate::client::{CompendiumTopic, Page, Tool};
use crate::engine::commands::{Command, DmCommand, Refusal};
use crate::engine::state::{Dm, Seat, Seats};
use crate::host::UndoDirection;
use crate::lab::Subject;

/// Returns the dialog for saving. A game with one life has only its autosave.
fn saving(session: &Session) -> Dialog {
    let status = session.client().status();
    if status.has_one_life { Dialog::Menu } else { Dialog::Save(status.title) }
}

/// Shows the Undo, Redo, Log, Keys and Menu buttons, and handles the keys for cancel, save, load and
/// settings.
pub fn corner(ctx: &Context, session: &mut Session, settings: &mut Settings, dialog: &mut Dialog) {
    if *dialog == Dialog::None && !ctx.text_edit_focused() {
        if (session.selection.tool != Tool::Hand || session.selection.page != Page::Top)
            && keys::CANCEL.pressed(ctx)
        {
            session.selection.put_down();
        } else if keys::SAVE.pressed(ctx) {
            *dialog = saving(session);
        } else if keys::SETTINGS.pressed(ctx) {
            *dialog = Dialog::Settings;
        } else if keys::COMPENDIUM.pressed(ctx) {
            *dialog = Dialog::Compendium(CompendiumTopic::Spells, 0);
        } else if keys::LOAD.pressed(ctx) {
            *dialog = Dialog::Load(String::new());
        } else if keys::INVITE.pressed(ctx) {
            *dialog = Dialog::Invite;
        }
    }
    widgets::float(ctx, "corner", Align2::RIGHT_TOP, vec2(-GAP, GAP), |ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.horizontal(|ui| {
            for (way, icon, key, name) in [
                (UndoDirection::Back, icon::ARROW_U_UP_LEFT, keys::UNDO, "Undo"),
                (UndoDirection::Forward, icon::ARROW_U_UP_RIGHT, keys::REDO, "Redo"),
            ] {
                let disabled = (!session.host.can_go(way))
                    .then(|| format!("There is nothing to {}.", name.to_lowercase()));
                let button = Button::new(icon, "").key(key).unmarked().size(32.0, 28.0).disabled(disabled);
                button.with_tooltip(ui, |ui| _ = ui.label(name)).used.then(|| session.go(way));
            }
            if Button::new("", "Log").key(keys::LOG).size(56.0, 28.0).used(ui) {
                edges::toggle_log(settings, session.client());
            }
            if Button::new("", "Keys").key(keys::HELP).size(60.0, 28.0).used(ui) {
                *dialog = Dialog::Help;
            }
            if Button::new("", "Menu").key(keys::CANCEL).size(75.0, 28.0).used(ui) {
                *dialog = Dialog::Menu;
            }
        });
    });
}

/// Shows the in-game menu, and returns the next dialog once it closes.
pub fn show(
    ctx: &Context,
    session: &mut Session,
    opener: &mut Opener,
    exit: &mut MessageWriter<AppExit>,
) -> Option<Dialog> {
    const WIDTH: f32 = 400.0;
    let button = |icon, name| Button::new(icon, name).size(WIDTH, 31.0);
    widgets::dialog(ctx, "Menu", WIDTH, |ui| {
        let (mut next, status, rules) = (None, session.client().status(), session.client().rule_names());
        let about =
            format!("{}, seed {}, {} house rules", status.title, session.host.game().seed(), rules.len());
        ui.label(aside(about)).on_hover_text(if rules.is_empty() {
            "The base game alone.".into()
        } else {
            rules.join("\n")
        });
        for (button, dialog) in [
            (button(icon::PLAY, "Back to the game").key(keys::CANCEL), Dialog::None),
            (
                button(icon::FLOPPY_DISK, "Save")
                    .key(keys::SAVE)
                    .disabled(status.has_one_life.then_some(Refusal::OneLife)),
                saving(session),
            ),
            (button(icon::FOLDER_OPEN, "Load").key(keys::LOAD), Dialog::Load(String::new())),
            (
                button(icon::BOOKS, "Compendium").key(keys::COMPENDIUM),
                Dialog::Compendium(CompendiumTopic::Spells, 0),
            ),
            (button(icon::QR_CODE, "Invite players").key(keys::INVITE), Dialog::Invite),
            (button(icon::KEYBOARD, "Keys").key(keys::HELP), Dialog::Help),
            (button(icon::GEAR, "Settings").key(keys::SETTINGS), Dialog::Settings),
            (button(icon::CHATS, "Offers and reactions").key(keys::HABITS), Dialog::Habits),
        ] {
            if button.used(ui) {
                next = Some(dialog);
            }
        }
        ui.add_space(8.0);
        let (name, dm, foes) = match session.is_dm() {
            true => ("Leave the DM's seat", Dm::Absent, Seat::Computer),
            false => ("Take the DM's seat, and see everything", Dm::Asked, Seat::Person),
        };
        let seats = Command::Dm(DmCommand::Seats(Seats { dm, foes, ..session.client().seats().clone() }));
        if button(icon::CROWN_SIMPLE, name).disabled(session.client().check(&seats).err()).used(ui) {
            _ = session.submit_now(seats);
            next = Some(Dialog::None);
        }
        // Giving up a run cannot be undone, so it takes two presses with the menu open between them.
        let (is_final, armed, frame) =
            (status.has_one_life && !status.is_goal_met, ui.id().with("giving up"), ctx.cumulative_pass_nr());
        let is_armed = ui.data(|it| it.get_temp::<u64>(armed)).is_some_and(|it| it + 2 >= frame);
        let retreat = button(
            icon::PERSON_SIMPLE_RUN,
            if is_armed {
                "Yes, end the run"
            } else if is_final {
                "Give up the run"
            } else if status.is_campaign {
                "Leave the dungeon"
            } else {
                "Give up the delve"
            },
        )
        .disabled(session.client().check(&Command::Retreat).err());
        let is_pressed = retreat.used(ui);
        if is_final && (is_armed || is_pressed) {
            ui.data_mut(|it| _ = it.insert_temp(armed, frame));
        }
        if is_pressed && (is_armed || !is_final) {
            session.queue(Command::Retreat);
            next = Some(Dialog::None);
        }
        let lab = ui.horizontal(|ui| {
            let half = |icon, name| {
                Button::new(icon, name)
                    .size(if session.playtest.is_some() { WIDTH / 2.0 - 3.0 } else { WIDTH }, 31.0)
            };
            let sends = half(icon::FLASK, "Send to the Lab").key(keys::LAB).with_tooltip(ui, |ui| {
                ui.label(
                    "Play on from this moment many times, or under other rules. The game waits as it is.",
                );
            });
            (
                sends.used,
                session
                    .playtest
                    .map(Playtest::way_back)
                    .filter(|it| half(icon::ARROW_U_UP_LEFT, it.0).used(ui)),
            )
        });
        match lab.inner {
            (true, _) => {
                opener.open_in_lab(Subject::of(session.host.game()), (**session.host.game().rules()).clone())
            }
            (_, Some((_, screen))) => opener.screen.set(screen),
            _ => {}
        }
        next = if lab.inner == (false, None) { next.clone() } else { Some(Dialog::None) };
        if button(icon::DOOR_OPEN, "Title screen").used(ui) {
            opener.screen.set(Screen::Title);
            next = Some(Dialog::None);
        }
        if button(icon::POWER, "Quit").used(ui) {
            exit.write(AppExit::Success);
        }
        ui.label(aside(if session.playtest.is_some() {
            "A playtest is saved only when you save it."
        } else {
            "The game is saved after every command, and Continue picks it up."
        }));
        next
    })
}
