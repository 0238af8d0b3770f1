//! The action buttons: their keys, and what pressing one does.

use bevy_egui::egui::{Key, Ui};

use crate::app::board::icons;
use crate::app::panels::hover_card;
use crate::app::state::{Dialog, Notice, RestDialog, Session};
use crate::app::ui::keys::Shortcut::{self, Ctrl, Plain, Shift};
use crate::app::ui::widgets::{Button, styled};
use crate::app::ui::{art, theme, widgets};
use crate::client::{Action, ActionKind, Basic, OnPress, Page, Tool};
use crate::engine::commands::{Command, Interaction};

/// Returns the default key of a basic action.
pub fn basic_key(action: Basic) -> Shortcut {
    match action {
        Basic::Dash => Plain(Key::D),
        Basic::Disengage => Plain(Key::E),
        Basic::Dodge => Plain(Key::Q),
        Basic::Help => Plain(Key::H),
        Basic::Shove => Plain(Key::V),
        Basic::Trip => Plain(Key::T),
        Basic::Grapple => Shift(Key::G),
        Basic::LetGo => Shift(Key::H),
        Basic::Escape => Shift(Key::X),
        Basic::Hide => Plain(Key::Z),
        Basic::Ready | Basic::ReadyMove => Plain(Key::W),
        Basic::Break => Shift(Key::D),
        Basic::FirstAid => Plain(Key::A),
        Basic::Jump => Plain(Key::J),
        Basic::Climb => Plain(Key::L),
        Basic::Stand | Basic::DropProne => Plain(Key::P),
        Basic::FlyUp => Plain(Key::U),
        Basic::FlyDown => Plain(Key::N),
        Basic::Search => Plain(Key::X),
        Basic::ShortRest => Plain(Key::R),
        Basic::LongRest => Shift(Key::R),
        Basic::Leave => Shift(Key::Q),
        Basic::ReadyInteraction | Basic::Interact(Interaction::Open) => Plain(Key::O),
        Basic::Interact(Interaction::Close) => Shift(Key::O),
        Basic::Interact(Interaction::Pick) => Plain(Key::K),
        Basic::Interact(Interaction::Force) => Plain(Key::B),
        Basic::Interact(Interaction::Smash) => Plain(Key::M),
        Basic::Interact(Interaction::Disarm) => Shift(Key::K),
    }
}

/// Pairs each action of a row with its key. With `numbers_rules`, a house rule's action that asks for no
/// letter gets Ctrl and a digit.
pub fn with_keys(row: Vec<Action>, numbers_rules: bool) -> impl Iterator<Item = (Action, Option<Shortcut>)> {
    let mut digits = (1..=9).filter(move |_| numbers_rules).filter_map(|it| Key::from_name(&it.to_string()));
    row.into_iter().enumerate().map(move |(index, action)| {
        let key = match action.kind {
            ActionKind::Basic(basic) => Some(basic_key(basic)),
            ActionKind::Own { .. } => Shortcut::numbered(index),
            ActionKind::Rule { key } => key
                .and_then(|it| Key::from_name(&it.to_string()))
                .map(Plain)
                .or_else(|| digits.next().map(Ctrl)),
        };
        (action, key)
    })
}

/// The state that pressing an action button can change.
pub struct Controls<'a> {
    pub session: &'a mut Session,
    pub notice: &'a mut Notice,
    pub dialog: &'a mut Dialog,
}

impl Controls<'_> {
    /// Handles the key of an action whose button is not showing.
    pub fn hear(&mut self, ui: &Ui, (action, key): (Action, Option<Shortcut>)) {
        if widgets::has_keys(ui) && key.is_some_and(|it| it.pressed(ui.ctx())) {
            let is_selected = action.is_selected(&self.session.selection);
            let is_refused =
                action.verdict.is_err() && !(is_selected && matches!(action.on_press, OnPress::Toggle(_)));
            self.press(action, is_selected, is_refused);
        }
    }

    /// Shows an action's button, as a tile if given a `tile_width`, and handles a press on it. Returns whether it was used.
    pub fn button(
        &mut self,
        ui: &mut Ui,
        (action, key): (Action, Option<Shortcut>),
        tile_width: Option<f32>,
    ) -> bool {
        let is_selected = action.is_selected(&self.session.selection);
        let is_toggle = matches!(action.on_press, OnPress::Toggle(_));
        let icon = match &action.kind {
            ActionKind::Own { icon, .. } => icons::glyph(icon),
            _ if is_toggle && is_selected => "☑",
            _ if is_toggle => "☐",
            _ => "",
        };
        let refusal = action.verdict.as_ref().err().filter(|_| !(is_toggle && is_selected));
        let button = Button::new(icon, &action.name)
            .key(key)
            .lit(is_selected || matches!(action.on_press, OnPress::FormUp))
            .disabled(refusal);
        let pictures = if let ActionKind::Own { pictures, .. } = &action.kind { &pictures[..] } else { &[] };
        let picture =
            || pictures.iter().find_map(|it| art::texture(ui.ctx(), &format!("icons/{it}"), [64; 2]));
        let button = match tile_width {
            Some(width) => button.tile(&action.note).picture(picture()).size(width, 54.0),
            None if matches!(key, Some(Ctrl(_))) => button.unmarked().size(0.0, 25.0),
            None => button.size(0.0, 25.0),
        };
        let shown = button.with_tooltip(ui, |ui| {
            ui.label(styled(&action.name, theme::bold(15.0), theme::BRASS));
            ui.label(&action.text);
            if let (OnPress::Send(command), Ok(())) = (&action.on_press, &action.verdict) {
                let mut preview = self.session.client().preview(command);
                if preview.headline == action.name {
                    preview.headline.clear();
                }
                hover_card::preview(ui, &preview);
            }
        });
        if shown.used || shown.refused {
            self.press(action, is_selected, shown.refused);
        }
        shown.used
    }

    fn press(&mut self, action: Action, is_selected: bool, is_refused: bool) {
        let (is_dm, is_open) = (self.session.is_dm(), self.session.host.awaits_command());
        let selection = &mut self.session.selection;
        match (action.on_press, action.verdict) {
            // The DM may select a disabled action, and is asked to overrule the refusal on using it.
            (OnPress::PickTarget(tool), _) if is_refused && is_dm && is_open => selection.tool = tool,
            // A page of actions can be opened even when all of them are disabled.
            (OnPress::ShowPage(page), _) if !is_refused || page != Page::Ready => {
                (selection.page, selection.tool) = (if is_selected { Page::Top } else { page }, Tool::Hand)
            }
            (on_press, Err(refusal)) if is_refused => {
                let command = match on_press {
                    OnPress::Send(command) => Some(command),
                    OnPress::PlanRest(plan) => Some(Command::RestBy(plan)),
                    _ => None,
                };
                self.notice.refuse(format!("{}: {refusal}", action.name), command, self.session)
            }
            _ if !is_open => {}
            (OnPress::PickTarget(tool), _) => selection.tool = if is_selected { Tool::Hand } else { tool },
            (OnPress::Send(command), _) => self.session.queue(command),
            (OnPress::FormUp, _) => self
                .session
                .client()
                .form_up(&self.session.selection)
                .into_iter()
                .for_each(|it| self.session.queue_plan(it)),
            (OnPress::PlanRest(plan), _) => *self.dialog = Dialog::Rest(RestDialog::new(plan)),
            (OnPress::AimStrike, _) => *self.dialog = Dialog::Aim(Default::default()),
            (OnPress::Toggle(tag), _) if is_selected => selection.declared.retain(|it| *it != tag),
            (OnPress::Toggle(tag), _) => selection.declared.push(tag),
            (OnPress::ShowPage(_), _) => {}
        }
    }
}
