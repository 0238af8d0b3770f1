//! The sandbox's list of what the creature in play can do, and of the questions that its last step raised.

use bevy_egui::egui::Ui;

use crate::app::panels::hover_card;
use crate::app::ui::widgets::{Button, aside};
use crate::app::ui::{fields, layout, theme, widgets};
use crate::client::{Action, Client, OnPress, Page, Selection, Tool};
use crate::content::Spot;
use crate::engine::commands::Command;
use crate::engine::questions::AnswerKind;
use crate::engine::view::View;
use crate::lab::Edit;

fn button(ui: &mut Ui, client: Client, selection: &mut Selection, action: Action) -> Option<Command> {
    if action.on_press == OnPress::AimStrike {
        let spots = Spot::ALL.map(|it| {
            (it.tag(), format!("At the {}", format!("{it:?}").to_lowercase()), action.text.clone())
        });
        fields::several(ui, &mut selection.declared, 1, spots);
        return None;
    }
    let is_selected = action.is_selected(selection);
    let button = Button::new("", &action.name)
        .size(0.0, 23.0)
        .lit(is_selected)
        .disabled(action.verdict.as_ref().err().filter(|_| !is_selected));
    let shown = button.with_tooltip(ui, |ui| {
        ui.label(&action.text);
        if let (OnPress::Send(command), Ok(())) = (&action.on_press, &action.verdict) {
            hover_card::preview(ui, &client.preview(command));
        }
    });
    match action.on_press {
        _ if !shown.used => {}
        OnPress::Send(command) => return Some(command),
        OnPress::PlanRest(plan) => return Some(Command::Rest(plan.kind)),
        OnPress::PickTarget(tool) => selection.tool = if is_selected { Tool::Hand } else { tool },
        OnPress::ShowPage(page) => selection.page = if is_selected { Page::Top } else { page },
        OnPress::Toggle(tag) if is_selected => selection.declared.retain(|it| *it != tag),
        OnPress::Toggle(tag) => selection.declared.push(tag),
        OnPress::AimStrike | OnPress::FormUp => {}
    }
    None
}

/// Draws each question of the last step, with the answer that was taken lit.
fn questions(ui: &mut Ui, client: Client) -> Option<Edit> {
    let mut edit = None;
    for question in client.script_questions() {
        let AnswerKind::Option(options, taken) = question.answers else { continue };
        ui.label(aside(question.sentence).color(theme::BRASS));
        let labels: Vec<String> = options.iter().map(|it| it.label.to_string()).collect();
        ui.horizontal_wrapped(|ui| {
            for (place, label) in labels.iter().enumerate() {
                if Button::new("", label).size(0.0, 23.0).lit(place == taken).used(ui) && place != taken {
                    edit = Some(Edit::Answer(label.clone(), labels.clone()));
                }
            }
        });
    }
    edit
}

/// Draws the choices that are left while a power is being aimed.
fn casting(ui: &mut Ui, client: Client, selection: &mut Selection) -> Option<Command> {
    let casting = client.casting(selection)?;
    if let Some((level, next)) = casting.slot
        && Button::new("", &format!("Slot: level {level}")).size(0.0, 23.0).used(ui)
    {
        selection.tool = next;
    }
    if let (Tool::Power { ring, .. }, true) = (&mut selection.tool, casting.can_be_a_ring) {
        fields::switch(ui, "As a ring", ring);
    }
    casting.cast_now.filter(|_| Button::new("", "Cast now").size(0.0, 23.0).lit(true).used(ui))
}

/// Draws the panel, and returns the edit that a click in it makes.
pub fn show(ui: &mut Ui, client: Client, board: &View, selection: &mut Selection) -> Option<Edit> {
    layout::scrolling(ui, "actions", |ui| {
        let answer = questions(ui, client);
        widgets::heading(ui, &widgets::shortened(&client.turn(selection)?.name, 20));
        client.aiming_advice(selection).into_iter().for_each(|advice| _ = ui.label(aside(advice)));
        let mut command = casting(ui, client, selection);
        for row in [
            client.own_actions(selection),
            client.rule_actions(selection),
            client.basic_actions(selection, board),
        ] {
            ui.horizontal_wrapped(|ui| {
                row.into_iter().for_each(|it| command = button(ui, client, selection, it).or(command.take()))
            });
            ui.add_space(4.0);
        }
        command.map(|it| Edit::Do(vec![it])).or(answer)
    })
}
