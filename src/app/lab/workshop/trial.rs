//! The right half of the Rules page: the draft in English, and a scene that is replayed with it.

use bevy_egui::egui::{Key, Label, Rect, ScrollArea, Ui};
use egui_phosphor::fill as icon;

use crate::app::lab::replay_player::ReplayPlayer;
use crate::app::lab::setup::Setup;
use crate::app::lab::viewport::OverlayChoice;
use crate::app::lab::{PageContext, compare};
use crate::app::ui::keys::Shortcut::Plain;
use crate::app::ui::widgets::{Button, aside, styled};
use crate::app::ui::{landmarks, layout, theme};
use crate::client::ClauseLook;
use crate::content::language::Clause;
use crate::content::words::capitalised;
use crate::lab::sim::Variant;
use crate::lab::{Draft, DraftKind, Drafted, Playback, Subject};
use crate::rules::{toggle, written};

#[derive(Default)]
pub struct Trial {
    /// Whether the scene has to be played again.
    pub is_stale: bool,
    /// The [`Setup::version`] that the page last saw.
    pub seen: u64,
    /// The seed that the computer plays with, or `None` for the scene's own script or seed.
    seed: Option<u64>,
    sentences: Vec<String>,
    /// What the draft's clauses did in the scene.
    finding: String,
    player: Option<ReplayPlayer>,
    overlay_choice: OverlayChoice,
}

/// Returns each finished clause in a value, in English.
fn sentences(value: &serde_json::Value) -> Vec<String> {
    match serde_json::from_value::<Clause>(value.clone()) {
        Ok(clause) => vec![clause.words().sentence.into()],
        Err(_) => {
            let fields = value.as_object().into_iter().flat_map(|it| it.values());
            value.as_array().into_iter().flatten().chain(fields).flat_map(sentences).collect()
        }
    }
}

/// Says how often some clauses applied in a scene or, if they never did, what stopped the one that came nearest.
fn finding(looks: &[ClauseLook], sentences: &[String]) -> String {
    let own = || looks.iter().filter(|it| sentences.iter().any(|own| own == it.sentence));
    let nearest = own().max_by_key(|it| it.met).and_then(|it| it.stopped_by.as_ref());
    match (own().filter(|it| it.stopped_by.is_none()).count(), nearest) {
        (0, Some(why)) => format!("In this scene it never applies. {why}"),
        (0, None) => String::new(),
        (1, _) => "In this scene it applies once.".into(),
        (times, _) => format!("In this scene it applies {times} times."),
    }
}

impl Trial {
    fn replay(&mut self, made: &Drafted, setup: &Setup, frame: &mut PageContext) {
        let mut rules = setup.rules(0).clone();
        let subject = match made {
            Drafted::Rule(rule) => {
                toggle(&mut rules, rule, true);
                rules.name.clear();
                setup.subject().clone()
            }
            Drafted::Pack(_, scene) => Subject::Scenario(scene.clone()),
        };
        let script = compare::script(&subject).filter(|_| self.seed.is_none());
        let seed = self.seed.unwrap_or(subject.seed());
        let playback = script.unwrap_or(Playback::Computer(subject.into(), seed, None));
        let player = ReplayPlayer::new(&playback, &[Variant { label: written::label(&rules), rules }]);
        (self.finding, self.player) = match player {
            Ok(player) => (finding(&player.looks, &self.sentences), Some(player)),
            Err(error) => (format!("The scene cannot be played: {}.", error.cause), None),
        };
        frame.is_moving = true;
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        (draft, made): (&Draft, &Result<Drafted, String>),
        setup: &Setup,
        frame: &mut PageContext,
    ) {
        // A scene is not replayed under a dialog or during a drag, which may change it many times.
        let is_settled =
            ui.memory(|it| it.is_above_modal_layer(ui.layer_id())) && !ui.input(|it| it.pointer.any_down());
        if self.is_stale && is_settled {
            (self.sentences, self.is_stale) = (sentences(&draft.value), false);
            made.iter().for_each(|made| self.replay(made, setup, frame));
        }
        frame.is_moving |= self.is_stale;
        let whose = if draft.kind == DraftKind::Rule { "a creature" } else { "its owner" };
        let text = made
            .iter()
            .flat_map(Drafted::figures)
            .chain(self.sentences.iter().map(|it| it.replace("a creature", whose)))
            .collect::<Vec<_>>()
            .join("\n");
        let lines = ui.painter().layout(text.clone(), theme::story(15.0), theme::CREAM, rect.width() - 36.0);
        let (top, rest) = layout::cut_top(rect, lines.size().y.min(130.0) + 64.0);
        layout::panel(ui, "readback", top, |ui| {
            let scroll = ScrollArea::vertical().max_height(top.height() - 62.0).min_scrolled_height(0.0);
            let label = scroll.show(ui, |ui| ui.label(lines)).inner;
            landmarks::note(ui.ctx(), &text, label.rect.center());
            ui.horizontal(|ui| {
                if Button::new(icon::DICE_FIVE, "Other luck").key(Plain(Key::N)).size(0.0, 26.0).used(ui) {
                    (self.seed, self.is_stale) = (Some(self.seed.map_or(1, |it| it.wrapping_add(1))), true);
                }
                let (words, colour) = match made {
                    Ok(_) => (self.finding.clone(), theme::BRASS),
                    Err(cause) => (capitalised(&format!("{}.", cause.replace('`', ""))), theme::BAD),
                };
                let label = ui.add(Label::new(styled(&words, theme::text(13.0), colour)).wrap());
                landmarks::note(ui.ctx(), words, label.rect.center());
            });
        });
        match self.player.as_mut().filter(|_| made.is_ok()) {
            Some(player) => player.show(ui, rest, &mut self.overlay_choice, frame),
            None => {
                layout::panel(ui, "waiting", rest, |ui| {
                    ui.label(styled("When, if, then", theme::display(22.0), theme::BRASS));
                    ui.label("Click the words after When to pick a moment. The + after If adds what has to be so, and the + after Then adds what happens.");
                    ui.label(aside("As soon as it is sound, a fight is played with it here, and again after each change."));
                })
            }
        }
    }
}
