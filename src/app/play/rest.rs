//! The rest dialog: spending hit dice, tending the injured, using healing magic, and then the results.

use bevy_egui::egui::{Context, ScrollArea, Sense, Ui, vec2};
use egui_phosphor::fill as icon;

use crate::app::board::disc;
use crate::app::panels::log;
use crate::app::state::{Dialog, RestDialog, Session};
use crate::app::ui::widgets::{Button, aside, styled};
use crate::app::ui::{fields, keys, theme, widgets};
use crate::client::{Carer, Client, RestView, RestingHero};
use crate::content::{Rest, Side};
use crate::engine::commands::{Answer, Care, Command, RestPlan};
use crate::engine::questions::AnswerKind;
use crate::engine::state::Id;
use crate::engine::text::Tone;

const WIDTH: f32 = 1000.0;

const LEFT: f32 = 660.0;

/// Shows a row of heroes who could give care, and returns the one that is picked, if any.
fn pick(ui: &mut Ui, caption: &str, carers: &[Carer], picked: Option<Id>) -> Option<Id> {
    let option = |it: &Carer| {
        (
            it.id,
            format!("{} {:+}", widgets::shortened(&it.name, 10), it.medicine),
            "Their Medicine bonus.".into(),
        )
    };
    let mut picked = Vec::from_iter(picked);
    if !carers.is_empty() {
        fields::captioned(ui, caption, 70.0, |ui| {
            fields::several(ui, &mut picked, 1, carers.iter().map(option))
        });
    }
    picked.pop()
}

fn nursing(ui: &mut Ui, patient: Id, rest: &RestView, plan: &mut RestPlan) {
    let before = plan.care.iter().find(|it| it.patient == patient).copied();
    let healer = pick(ui, "Tended by", &rest.healers, before.map(|it| it.healer));
    let can_be_helped = |healer: &Id| rest.helpers.iter().any(|it| it.id != *healer && it.id != patient);
    let helper = healer
        .filter(can_be_helped)
        .and_then(|_| pick(ui, "Helped by", &rest.helpers, before.and_then(|it| it.helper)));
    let now = healer.map(|healer| Care {
        healer,
        patient,
        helper: helper.filter(|&it| it != healer && it != patient),
    });
    if now != before {
        // A hero who is picked as healer or helper stops caring for any other patient.
        let is_taken = |id: Id| now.is_some_and(|it| it.healer == id || it.helper == Some(id));
        plan.care.retain(|it| it.patient != patient && !is_taken(it.healer));
        plan.care.iter_mut().for_each(|it| it.helper = it.helper.filter(|&id| !is_taken(id)));
        plan.care.extend(now);
    }
}

/// Shows the healing spells and potions that could be used on a hero, and returns the command of one that is picked.
fn remedies(ui: &mut Ui, client: Client, patient: &RestingHero) -> Option<Command> {
    let mut taken = None;
    ui.horizontal_wrapped(|ui| {
        for remedy in &patient.remedies {
            let name = format!("{}: {}", widgets::shortened(&remedy.healer, 10), remedy.power);
            let button = Button::new(icon::SPARKLE, &name)
                .size(0.0, 24.0)
                .disabled(client.check(&remedy.command).err());
            if button
                .with_tooltip(ui, |ui| _ = ui.label("Use it now, on the worst injury that it can help."))
                .used
            {
                taken = Some(remedy.command.clone());
            }
        }
    });
    taken
}

fn hero(
    ui: &mut Ui,
    client: Client,
    who: &RestingHero,
    rest: &RestView,
    resting: &mut RestDialog,
) -> Option<Command> {
    let (plan, left, is_open) = (&mut resting.plan, who.hit_dice_left, resting.began.is_none());
    ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(300.0, 36.0), Sense::hover());
        disc::disc(ui.painter(), rect.left_center() + vec2(18.0, 0.0), 16.0, Side::Party, &who.face);
        let left_centre = bevy_egui::egui::Align2::LEFT_CENTER;
        ui.painter().text(
            rect.left_center() + vec2(42.0, 0.0),
            left_centre,
            widgets::shortened(&who.name, 14),
            theme::bold(15.0),
            theme::CREAM,
        );
        let (bar, share) =
            (rect.with_min_x(rect.left() + 170.0).shrink2(vec2(0.0, 9.0)), who.hp as f32 / who.max_hp as f32);
        widgets::meter(ui.painter(), bar, share, theme::health(share).gamma_multiply(0.5));
        widgets::outlined(
            ui.painter(),
            bar.center(),
            &format!("{} / {}", who.hp, who.max_hp),
            theme::bold(12.0),
            theme::CREAM,
        );
        ui.label(aside(&who.hit_dice_text));
        if plan.kind == Rest::Short && is_open && who.hp < who.max_hp && left > 0 {
            ui.label(aside("Spend"));
            let most = plan.hit_dice.get(&who.id).copied();
            let words = most.map_or("enough".into(), |it| it.to_string());
            match (
                fields::stepper(
                    ui,
                    &format!("{}'s hit dice to spend", who.name),
                    &words,
                    [most != Some(0), most.is_some()],
                ),
                most,
            ) {
                (0, _) => {}
                (1, Some(most)) if most >= left => _ = plan.hit_dice.remove(&who.id),
                (change, most) => {
                    _ = plan.hit_dice.insert(who.id, most.map_or(left, |it| it.saturating_add_signed(change)))
                }
            }
        }
    });
    if let Some(why) = who.benefits.as_ref().err().filter(|_| is_open) {
        ui.label(aside(why.to_string()).color(theme::BAD));
    }
    who.ailments.iter().for_each(|it| widgets::entry(ui, &it.name, &it.text));
    if is_open && who.needs_care {
        nursing(ui, who.id, rest, plan);
    }
    (is_open && !who.remedies.is_empty()).then(|| remedies(ui, client, who))?
}

fn account(ui: &mut Ui, client: Client, since: usize) {
    ui.spacing_mut().item_spacing.y = 0.0;
    for (_, line) in
        client.log_from(since).into_iter().filter(|it| !matches!(it.1.tone, Tone::Heading | Tone::Turn))
    {
        let (font, colour, space) = log::style(line.tone);
        ui.add_space(space);
        ui.label(styled(line.text, font, colour));
        if !line.working.is_empty() {
            ui.label(aside(line.working).size(12.0));
        }
    }
}

/// Shows the rest dialog, and returns the next dialog once it closes.
pub fn show(ctx: &Context, resting: &mut RestDialog, session: &mut Session) -> Option<Dialog> {
    let (client, mut command, mut is_closed) = (session.client(), None, false);
    // The dialog closes if a fight has interrupted the rest, or an undo has gone back past it.
    let Some(rest) = client.rest(resting.plan.kind, resting.began) else { return Some(Dialog::None) };
    let since = *resting.since.get_or_insert(client.event_count());
    let height = (ctx.content_rect().height() - 230.0).min(470.0);
    widgets::dialog(
        ctx,
        if resting.plan.kind == Rest::Short { "A short rest" } else { "A long rest" },
        WIDTH,
        |ui| {
            ui.label(styled(
                format!("{} {}", icon::HOURGLASS_MEDIUM, rest.time),
                theme::story(16.0),
                theme::CREAM,
            ));
            ui.horizontal_top(|ui| {
                let scroll = |name| {
                    ScrollArea::vertical()
                        .id_salt(name)
                        .max_height(height)
                        .min_scrolled_height(height)
                        .auto_shrink([false, true])
                };
                ui.vertical(|ui| {
                    ui.set_width(LEFT);
                    scroll("heroes").show(ui, |ui| {
                        for who in &rest.heroes {
                            ui.separator();
                            command = ui
                                .push_id(who.id, |ui| hero(ui, client, who, &rest, resting))
                                .inner
                                .or(command.take());
                        }
                    });
                });
                ui.vertical(|ui| {
                    scroll("account").stick_to_bottom(resting.began.is_none()).show(ui, |ui| {
                        match client.event_count() > since {
                            true => account(ui, client, since),
                            false => _ = ui.label(aside("The rolls and their results will be here.")),
                        }
                    })
                });
            });
            ui.add_space(8.0);
            ui.horizontal(|ui| {
                let (rest_command, is_open) =
                    (Command::RestBy(resting.plan.clone()), resting.began.is_none());
                let button = |icon, name| Button::new(icon, name).size(150.0, 34.0);
                if is_open
                    && button(icon::CAMPFIRE, "Rest")
                        .key(keys::CONFIRM)
                        .lit(true)
                        .disabled(client.check(&rest_command).err())
                        .used(ui)
                {
                    (command, resting.began) = (Some(rest_command), Some(rest.clock));
                } else if !is_open {
                    is_closed =
                        button("", "Done").key(keys::CONFIRM).lit(true).used(ui) || keys::CANCEL.pressed(ctx);
                    if client.is_in_camp()
                        && button(icon::CAMPFIRE, "Rest again")
                            .key(keys::Shortcut::Plain(bevy_egui::egui::Key::R))
                            .used(ui)
                    {
                        *resting = RestDialog::new(client.suggested_rest(resting.plan.kind));
                    }
                }
                is_closed |= is_open && button("", "Cancel").key(keys::CANCEL).used(ui);
            });
        },
    );
    if let Some(command) = command {
        let is_magic = matches!(command, Command::Use { .. });
        _ = session.submit_now(command);
        // Healing magic used here is meant for the injury, so that choice is answered at once. With several
        // injuries to choose from, the player is asked.
        if is_magic
            && session
                .client()
                .question()
                .is_some_and(|it| matches!(&it.answers, AnswerKind::Option(options, _) if options.len() == 2))
        {
            _ = session.submit_now(Command::Answer(Answer::Option(1)));
        }
    }
    is_closed.then_some(Dialog::None)
}
