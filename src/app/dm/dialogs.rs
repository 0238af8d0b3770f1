//! The DM's dialogs: changing a result, switching rules, and the DM's keys.

use bevy_egui::egui::{Context, Ui};

use super::toolbar::{ToolButton, every_tool};
use crate::app::panels::key_page::KeyLabel;
use crate::app::panels::{key_page, rule_switches};
use crate::app::state::{Dialog, Notice, Session};
use crate::app::ui::keys::Keymap;
use crate::app::ui::widgets::{Button, aside, styled};
use crate::app::ui::{fields, keys, theme, widgets};
use crate::engine::commands::{Amendment, Command};
use crate::engine::dice::amendments;

fn close(ui: &mut Ui, name: &str) -> bool {
    Button::new("", name).key(keys::CANCEL).size(140.0, 32.0).used(ui)
}

/// Shows the dialog in which the DM overrules a result. `typed` is the new total, as typed so far.
pub fn amend(
    ctx: &Context,
    entry: usize,
    typed: &mut Option<String>,
    session: &mut Session,
    notice: &mut Notice,
) -> Option<Dialog> {
    let Some(result) = session.client().dm().and_then(|dm| dm.result(entry)) else {
        return Some(Dialog::None);
    };
    let line = result.line;
    let (to, is_closed) = widgets::dialog(ctx, "Overrule a result", 480.0, |ui| {
        ui.label(styled(line.text, theme::text(16.0), theme::CREAM));
        ui.label(aside(line.working));
        let opposite =
            result.opposite.filter(|it| Button::new("", it.0).size(200.0, 32.0).lit(true).used(ui));
        let mut to = opposite.map(|it| it.1);
        ui.horizontal(|ui| {
            let typed = typed.get_or_insert_default();
            fields::text(ui, "A new total", typed, 192.0).request_focus();
            let figure = typed.trim().parse().ok().filter(|&figure| figure <= amendments::MOST);
            let unready =
                figure.is_none().then(|| format!("Type a whole number from 0 to {}.", amendments::MOST));
            if Button::new("", "Set it").key(keys::CONFIRM).size(140.0, 28.0).disabled(unready).used(ui) {
                to = figure.map(Amendment::Figure);
            }
        });
        ui.label(aside(
            "The game goes back to this moment and follows the new result. Undo brings back what came after.",
        ));
        (to, close(ui, "Cancel"))
    });
    to.into_iter().for_each(|to| notice.show_refusal(session.submit_now(Command::Amend { entry, to })));
    (is_closed || to.is_some()).then_some(Dialog::None)
}

/// Shows the dialog that switches house rules during a game.
pub fn rules(ctx: &Context, session: &mut Session, notice: &mut Notice) -> Option<Dialog> {
    widgets::dialog(ctx, "House rules", 360.0, |ui| {
        let mut rules = (**session.host.game().rules()).clone();
        let is_free = !session.client().has_question();
        let list = bevy_egui::egui::ScrollArea::vertical().max_height(ctx.content_rect().height() - 190.0);
        let shown = list
            .show(ui, |ui| ui.add_enabled_ui(is_free, |ui| rule_switches::house_rules(ui, &mut rules)).inner);
        if shown.inner {
            notice.show_refusal(session.switch_rules(rules));
        }
        ui.label(aside(if is_free {
            "Each switch counts at once."
        } else {
            "Answer the open question first."
        }));
        close(ui, "Close").then_some(Dialog::None)
    })
}

/// Shows the page that lists the DM's keys.
pub fn keys(ctx: &Context, map: &mut Keymap) -> Option<Dialog> {
    let board = [
        (KeyLabel::Words("Click"), "Play the chosen creature by the rules."),
        (KeyLabel::Words("Drag a token"), "Move it freely."),
        (KeyLabel::Words("Right-click"), "Edit a creature, a door, a trap, a template or a room."),
        (KeyLabel::Words("Shift+click"), "Select several creatures."),
        (KeyLabel::Words("Right-drag"), "Pan, whatever is in your hand."),
        (KeyLabel::Words("F3 to F7"), "The tabs: Log, Edit, Add, Game and Table."),
        (KeyLabel::Words("F10, F11"), "The tabs Draw and Maps."),
        (KeyLabel::Words("Enter"), "Overrule the refusal that is showing."),
        (KeyLabel::Key(keys::SUGGEST), "Take the computer's suggestion for a monster."),
        (KeyLabel::Key(keys::HAND_OVER), "Hand the monster to the computer."),
    ];
    key_page::page(ctx, ("The DM's keys", 760.0), map, Some(("Everybody's keys", Dialog::Help)), |ui, map| {
        key_page::list(ui, "The board", map, board);
        key_page::list(
            ui,
            "The tools",
            map,
            every_tool().map(|it: ToolButton| (KeyLabel::Key(it.2), format!("{}. {}", it.1, it.3))),
        );
    })
}
