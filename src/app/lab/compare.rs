//! The Lab's "Side by side" page: the setup's fight on two boards, or one run of an experiment.

use bevy_egui::egui::{Align, Key, Label, Layout, Rect, Ui};
use egui_phosphor::fill as icon;

use super::replay_player::ReplayPlayer;
use super::setup::{LETTERS, Setup};
use super::viewport::OverlayChoice;
use super::{PageContext, layout, setup};
use crate::app::ui::keys::Shortcut::Plain;
use crate::app::ui::widgets::{Button, aside, styled};
use crate::app::ui::{fields, landmarks, theme, widgets};
use crate::content::SideTactics;
use crate::lab::sim::Variant;
use crate::lab::{Playback, Subject};

#[derive(Default)]
pub struct Page {
    /// The [`Setup::version`] that the page last saw.
    seen: u64,
    /// The subject that is played, and the rulesets that it is played under.
    matchup: Option<(Subject, Vec<Variant>)>,
    /// The seed that the computer plays with, or `None` to play the scenario's script.
    seed: Option<u64>,
    /// Whether the page shows a run of an experiment, whose subject and rules may differ from the setup's.
    is_a_run: bool,
    /// The tactics of the experiment whose run is shown.
    tactics: Option<SideTactics>,
    is_stale: bool,
    player: Option<ReplayPlayer>,
    overlay_choice: OverlayChoice,
}

/// Returns the playback of a subject's script, if it has one.
pub fn script(subject: &Subject) -> Option<Playback> {
    let Subject::Scenario(loaded) = subject else { return None };
    (!loaded.scenario.script.is_empty()).then(|| Playback::Script(loaded.clone()))
}

impl Page {
    /// Shows one run of an experiment, until the setup changes.
    pub fn watch(
        &mut self,
        setup: &Setup,
        subject: Subject,
        variants: Vec<Variant>,
        seed: u64,
        tactics: Option<SideTactics>,
    ) {
        *self = Page {
            seen: setup.version,
            matchup: Some((subject, variants)),
            seed: Some(seed),
            tactics,
            is_a_run: true,
            is_stale: true,
            ..Page::default()
        };
    }

    fn players(&mut self, ui: &mut Ui) {
        let before = self.seed;
        let has_script = self.matchup.as_ref().is_some_and(|it| script(&it.0).is_some());
        if Button::new(icon::DICE_FIVE, "Other luck")
            .key(Plain(Key::N))
            .with_tooltip(ui, |ui| _ = ui.label("The computer plays it, with the next seed."))
            .used
        {
            self.seed = Some(self.seed.map_or(0, |it| it.wrapping_add(1)));
        }
        if let Some(seed) = &mut self.seed {
            *seed = fields::prefilled_text(ui, "Seed", &seed.to_string(), 64.0)
                .and_then(|it| it.trim().parse().ok())
                .unwrap_or(*seed);
            ui.label(aside("Seed"));
        }
        if has_script && Button::new(icon::SCROLL, "Its script").lit(self.seed.is_none()).used(ui) {
            self.seed = None;
        }
        if self.is_a_run
            && Button::new(icon::COLUMNS, "A and B")
                .with_tooltip(ui, |ui| _ = ui.label("Leave this run, for what the bar above shows."))
                .used
        {
            self.matchup = None;
        }
        self.is_stale |= self.seed != before;
    }

    fn verdict(&mut self, ui: &mut Ui, frame: &mut PageContext) {
        let (Some(player), Some((subject, variants))) = (&mut self.player, &self.matchup) else {
            return;
        };
        let Some(difference) = player.difference.clone() else {
            let words = match &variants[..] {
                [one] => format!("{}, under {}.", setup::title(&subject.name()), one.label),
                _ => "With this luck, the two rulesets make no difference at all.".into(),
            };
            let label = ui.add(Label::new(styled(&words, theme::story(15.0), theme::CREAM)).truncate());
            landmarks::note(ui.ctx(), &words, label.rect.center());
            return;
        };
        if Button::new("≠", "First difference").key(Plain(Key::D)).lit(player.has_diverged()).used(ui) {
            player.show_difference(frame);
        }
        let names: Vec<_> = difference.rules.iter().map(|rule| rule.name).collect();
        let name =
            ui.label(styled(widgets::shortened(&names.join(", "), 36), theme::display(17.0), theme::BRASS));
        landmarks::note(ui.ctx(), format_args!("Because of {}", names.join(", ")), name.rect.center());
        name.on_hover_ui(|ui| {
            for rule in &difference.rules {
                let owner = variants
                    .iter()
                    .rfind(|it| it.rules.has(rule))
                    .map(|it| it.rules.clone())
                    .unwrap_or_default();
                ui.label(format!(
                    "{}: {}",
                    rule.name,
                    crate::rules::wording::worded(&owner, rule, rule.summary)
                ));
            }
        });
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (letter, sight) in LETTERS.iter().zip(&difference.sights) {
                let words =
                    format!("{letter}: {}", sight.as_ref().map_or("Nothing more happens.", |it| &it.words));
                ui.add(Label::new(styled(words, theme::text(13.0), theme::CREAM)).truncate());
            }
        });
    }

    pub fn show(&mut self, ui: &mut Ui, rect: Rect, setup: &mut Setup, frame: &mut PageContext) {
        if self.matchup.is_none() || self.seen != setup.version {
            let subject = setup.subject().clone();
            let seed = script(&subject).is_none().then(|| self.seed.unwrap_or(subject.seed()));
            let matchup = Some((subject, vec![setup.variant(0), setup.variant(1)]));
            *self = Page { seen: setup.version, matchup, seed, is_stale: true, ..Page::default() };
        }
        // A rule that is toggled in a dialog does not restart the replay until the dialog closes.
        let is_uncovered = ui.memory(|memory| memory.is_above_modal_layer(ui.layer_id()));
        if let Some((subject, variants)) = self.matchup.as_ref().filter(|_| is_uncovered && self.is_stale) {
            let playback = self
                .seed
                .map(|seed| Playback::Computer(subject.clone().into(), seed, self.tactics))
                .or_else(|| script(subject));
            self.player = playback.and_then(|playback| {
                frame.opener.file_errors.ok_or_show(ReplayPlayer::new(&playback, variants))
            });
            self.is_stale = false;
        }
        let (top, rest) = layout::cut_top(rect, 46.0);
        layout::bar(ui, "verdict", top, |ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                self.players(ui);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| self.verdict(ui, frame));
            })
        });
        self.player.iter_mut().for_each(|it| it.show(ui, rest, &mut self.overlay_choice, frame));
    }
}
