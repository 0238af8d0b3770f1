//! The dialog that shows a creature's sheet, wounds and gear.

use bevy_egui::egui::{Align2, Context, Key, Label, ScrollArea, Sense, Stroke, StrokeKind, Ui, vec2};

use super::{body_figure, inventory};
use crate::app::board::disc;
use crate::app::panels::{level_up_form, log};
use crate::app::state::{Dialog, Session, SheetTab};
use crate::app::ui::keys::Shortcut;
use crate::app::ui::widgets::{Button, aside};
use crate::app::ui::{keys, theme, widgets};
use crate::client::{Entry, Figure, Section, SheetView};
use crate::content::Side;
use crate::engine::state::Id;

pub fn show(ctx: &Context, session: &mut Session, id: Id, tab: &mut SheetTab) -> Option<Dialog> {
    let (client, mut command) = (session.client(), None);
    let Some(sheet) = client.sheet(id) else { return Some(Dialog::None) };
    let next = widgets::dialog(ctx, &sheet.name, if sheet.is_complete { 900.0 } else { 620.0 }, |ui| {
        ui.horizontal(|ui| {
            let (rect, _) = ui.allocate_exact_size(vec2(72.0, 66.0), Sense::hover());
            disc::disc(ui.painter(), rect.center(), 29.0, sheet.side, &sheet.face);
            sheet.figures.iter().for_each(|it| figure(ui, it));
            (!sheet.is_complete).then(|| ui.label(&sheet.summary));
        });
        if sheet.is_complete {
            tabs(ui, &sheet, tab);
        }
        let room = ctx.content_rect().height() - 290.0;
        let scroll = ScrollArea::vertical().id_salt(*tab as u8).max_height(room);
        let filling = scroll.clone().min_scrolled_height(room).auto_shrink(false);
        match tab {
            _ if !sheet.is_complete => _ = scroll.show(ui, |ui| what_is_known(ui, &sheet)),
            SheetTab::Stats => _ = filling.show(ui, |ui| stat_block(ui, &sheet)),
            SheetTab::Wounds => _ = filling.show(ui, |ui| body_figure::wounds(ui, &sheet.wounds)),
            SheetTab::Gear => {
                let is_ours = sheet.side == Side::Party || client.is_played_by_a_person(id);
                command = inventory::show(ui, client, id, session.host.awaits_command() && is_ours, room);
            }
        }
        ui.add_space(6.0);
        let row = ui.horizontal(|ui| {
            let button = |name, key| Button::new("", name).key(key).size(140.0, 32.0);
            let is_closed = button("Close", keys::CANCEL).used(ui) || keys::SHEET.pressed(ctx);
            let next = sheet.next_hero.filter(|_| button("Next hero", keys::NEXT_HERO).used(ui));
            let prepares = client.prepares_spells(id)
                && Button::new("", "Prepare spells").key(Shortcut::Plain(Key::P)).size(170.0, 32.0).used(ui);
            if prepares {
                return Some(Dialog::Prepare(id, level_up_form::prepared(&client.hero_preparations(id))));
            }
            if *tab == SheetTab::Gear {
                log::latest(ui, client);
            }
            next.map(|it| Dialog::Sheet(it, *tab)).or(is_closed.then_some(Dialog::None))
        });
        row.inner
    });
    command.into_iter().for_each(|it| _ = session.submit_now(it));
    next
}

fn tabs(ui: &mut Ui, sheet: &SheetView, current: &mut SheetTab) {
    let wounds = match sheet.wounds.injuries.len() {
        0 => "Wounds".into(),
        count => format!("Wounds ({count})"),
    };
    let tabs = [(SheetTab::Stats, "Figures"), (SheetTab::Wounds, &wounds), (SheetTab::Gear, "Gear")];
    ui.horizontal(|ui| {
        for (index, (tab, name)) in tabs.into_iter().enumerate() {
            if Button::new("", name)
                .key(keys::Shortcut::numbered(index))
                .size(120.0, 26.0)
                .lit(tab == *current)
                .used(ui)
            {
                *current = tab;
            }
        }
        ui.label(aside(format!("  {}", sheet.summary)));
    });
}

/// Shows what the party can tell of a monster.
fn what_is_known(ui: &mut Ui, sheet: &SheetView) {
    sheet.columns.iter().flatten().for_each(|it| section(ui, it));
    if !sheet.wounds.injuries.is_empty() {
        body_figure::wounds(ui, &sheet.wounds);
    }
}

fn stat_block(ui: &mut Ui, sheet: &SheetView) {
    ui.columns(2, |columns| {
        for (ui, sections) in columns.iter_mut().zip(&sheet.columns) {
            ui.vertical(|ui| sections.iter().for_each(|it| section(ui, it)));
        }
    });
}

fn section(ui: &mut Ui, section: &Section) {
    widgets::heading(ui, &section.title);
    if !section.is_compact {
        return section.entries.iter().for_each(|it| widgets::entry(ui, &it.name, &it.text));
    }
    ui.horizontal_wrapped(|ui| {
        for Entry { name, text } in &section.entries {
            ui.add(Label::new(aside(format!("{name}  ")).color(theme::CREAM)).extend()).on_hover_text(text);
        }
    });
}

fn figure(ui: &mut Ui, Figure { name, number, caption, explanation }: &Figure) {
    let (rect, response) = ui.allocate_exact_size(vec2(76.0, 66.0), Sense::hover());
    let painter = ui.painter();
    painter.rect(rect, 6, theme::LEATHER, Stroke::new(1.0, theme::EDGE), StrokeKind::Inside);
    painter.text(
        rect.center_top() + vec2(0.0, 4.0),
        Align2::CENTER_TOP,
        name,
        theme::bold(12.0),
        theme::BRASS,
    );
    painter.text(rect.center(), Align2::CENTER_CENTER, number, theme::display(22.0), theme::CREAM);
    painter.text(
        rect.center_bottom() - vec2(0.0, 3.0),
        Align2::CENTER_BOTTOM,
        caption,
        theme::text(12.0),
        theme::FADED,
    );
    response.on_hover_text(explanation);
}
