//! The DM panel's Edit tab for a template: its effect, and whether it stays on the map.

use bevy_egui::egui::Ui;
use egui_phosphor::fill as icon;

use super::{DmPanel, PendingChanges, Sequel};
use crate::app::ui::fields::{self, ROW};
use crate::app::ui::widgets::{self, Button, aside};
use crate::app::ui::{keys, theme};
use crate::client::{DmClient, LONGEST_NAME};
use crate::content::Harm;
use crate::engine::commands::DmCommand;
use crate::engine::state::{Drawing, Figure, Id, KeptTemplate};
use crate::engine::view::View;

/// What is being typed about a template.
#[derive(Default)]
pub struct Form {
    effect: String,
    /// The name of a template that is not on the map yet, whether it lingers, and whether it is secret.
    new: (String, bool, bool),
    /// The template on the map, with its effect, that `effect` was filled in from.
    filled_from: Option<(Id, Option<Harm>)>,
    /// Whether the effect's field takes the keyboard when it is next shown.
    wants_focus: bool,
}

impl Form {
    /// Returns an empty form, ready to be typed in.
    pub fn fresh() -> Form {
        Form { wants_focus: true, ..Form::default() }
    }
}

/// Returns the template on the map that has an id or, with none, the one that has been dragged out. It comes with whether it is secret.
pub fn find(dm: DmClient, id: Option<Id>, panel: &DmPanel, view: &View) -> Option<(KeptTemplate, bool)> {
    let Some(id) = id else {
        let (measure, (name, lingers, is_secret)) = (panel.measure?, panel.template.new.clone());
        let name = if name.is_empty() { format!("{:?}", measure.kind) } else { name };
        return Some((
            KeptTemplate { name, template: measure.template(view)?, effect: None, lingers },
            is_secret,
        ));
    };
    let Drawing { figure: Figure::Template(kept), is_secret } = dm.drawing(id)? else { return None };
    Some((kept.clone(), *is_secret))
}

/// Shows a field for an effect in words. Returns the effect if it can be read, and whether Enter was pressed on it.
pub fn effect_field(
    ui: &mut Ui,
    dm: DmClient,
    (name, typed): (&str, &mut String),
    takes_focus: bool,
) -> (Option<Harm>, bool) {
    let field = fields::text(ui, name, typed, ui.available_width() - 10.0);
    let read = Harm::from_phrase(typed, dm.content());
    let is_entered = field.lost_focus() && keys::CONFIRM.pressed(ui.ctx());
    (takes_focus || (is_entered && read.is_err())).then(|| field.request_focus());
    match &read {
        _ if typed.trim().is_empty() => {}
        Ok(effect) => _ = ui.label(aside(effect.phrase()).color(theme::GOOD)),
        Err(cause) => _ = ui.label(aside(cause).color(theme::BAD)),
    }
    (read.ok(), is_entered)
}

pub fn show(
    ui: &mut Ui,
    pending: &mut PendingChanges,
    (id, before): (Option<Id>, (KeptTemplate, bool)),
    form: &mut Form,
) {
    let ((mut kept, mut is_secret), width) = (before.clone(), ui.available_width());
    if let Some(own) =
        id.map(|it| (it, kept.effect.clone())).filter(|it| form.filled_from.as_ref() != Some(it))
    {
        form.effect = own.1.as_ref().map(Harm::phrase).unwrap_or_default();
        form.filled_from = Some(own);
    }
    widgets::heading(ui, "Everyone in here");
    let (effect, is_entered) = effect_field(
        ui,
        pending.dm,
        ("dex 14, 2d10 radiant, half", &mut form.effect),
        std::mem::take(&mut form.wants_focus),
    );
    let button = Button::new(icon::LIGHTNING, "Apply it now").size(width, 30.0).lit(true);
    let is_applied = button.disabled(effect.is_none().then_some("Type an effect first.")).used(ui)
        || (is_entered && effect.is_some());

    fields::switch(ui, "Also on entering or starting a turn", &mut kept.lingers);
    fields::switch(ui, "Secret", &mut is_secret)
        .on_hover_text("Only you see it. If its effect lingers, the first to enter it sets it off.");
    let name = fields::captioned(ui, "Name", 44.0, |ui| {
        fields::entry(ui, "The template's name", &kept.name, ui.available_width() - 10.0)
    });
    kept.name = name.map_or(kept.name, |it| it.chars().take(LONGEST_NAME).collect());
    let is_changed = (&kept, is_secret) != (&before.0, before.1);
    form.new = (kept.name.clone(), kept.lingers, is_secret);

    let is_unreadable = effect.is_none() && !form.effect.trim().is_empty();
    let has_new_effect = !is_unreadable && effect != kept.effect;
    kept.effect = if is_unreadable { kept.effect } else { effect };
    let drawing = Drawing { figure: Figure::Template(kept), is_secret };
    let Some(id) = id else {
        let keep = Button::new(icon::PUSH_PIN, "Only leave it on the map").size(width, ROW);
        if keep.disabled(is_unreadable.then_some("Its effect cannot be read.")).used(ui) || is_applied {
            pending.commands.push(DmCommand::Draw(drawing));
            pending.sequel = Some(Sequel::TakeUpTemplate(is_applied));
        }
        return;
    };
    let keeps_effect =
        has_new_effect && Button::new(icon::PUSH_PIN, "Keep the new effect").size(width, ROW).used(ui);
    pending.commands.extend(
        (is_changed || keeps_effect || (is_applied && has_new_effect))
            .then_some(DmCommand::Redraw(id, drawing)),
    );
    pending.commands.extend(is_applied.then_some(DmCommand::SetOff(id)));
    pending.button(
        ui,
        Button::new(icon::TRASH, "Take it off the map").size(width, ROW),
        DmCommand::Erase(id),
    );
    ui.label(aside("Drag its handle to move it."));
}
