//! The replay player: a playback on one board, or on two under two rulesets, with controls to play, step and
//! rewind.

use bevy_egui::egui::{Align, Align2, Key, Layout, Rect, Sense, Ui, vec2};
use egui_phosphor::fill as icon;

use super::viewport::{OverlayChoice, Viewport};
use super::{Navigation, PageContext, setup, viewport};
use crate::app::board::marks;
use crate::app::panels::log;
use crate::app::ui::keys::Shortcut::{Plain, Shift};
use crate::app::ui::widgets::{Button, aside};
use crate::app::ui::{keys, landmarks, layout, theme, widgets};
use crate::client::{ClauseLook, Client};
use crate::content::FileError;
use crate::engine::events::Viewer;
use crate::lab::sim::Variant;
use crate::lab::{Difference, Outcome, Playback, Replay, first_difference};

/// The pause in seconds before a replay's first beat, and between the beats of a script.
const PAUSE: f32 = 0.7;

struct Board {
    label: String,
    replay: Replay,
    viewport: Viewport,
}

/// A player for one replay, or for two side by side.
pub struct ReplayPlayer {
    boards: Vec<Board>,
    pub difference: Option<Difference>,
    /// The looks that clauses take in the whole of the last board's replay.
    pub looks: Vec<ClauseLook>,
    /// How many beats the longer replay has.
    length: usize,
    is_scripted: bool,
    is_playing: bool,
    /// The seconds until the next beat.
    wait: f32,
}

impl ReplayPlayer {
    /// Creates a player with a board for each variant. It starts playing at once.
    pub fn new(playback: &Playback, variants: &[Variant]) -> Result<ReplayPlayer, FileError> {
        let difference =
            if let [a, b] = variants { first_difference(playback, [&a.rules, &b.rules])? } else { None };
        let (mut boards, mut looks, mut length) = (Vec::new(), Vec::new(), 0);
        for (place, Variant { label, rules }) in variants.iter().enumerate() {
            let mut replay = Replay::new(playback.clone(), rules.clone())?;
            replay.seek_to(usize::MAX)?;
            length = length.max(replay.beat());
            looks = Client::new(replay.game(), Viewer::BothSides).clause_looks().to_vec();
            replay.seek_to(0)?;
            let mut viewport = Viewport::new(replay.game(), Viewer::BothSides);
            viewport.animator.marked =
                difference.as_ref().and_then(|it| Some(it.sights[place].as_ref()?.entry));
            boards.push(Board { label: label.clone(), replay, viewport });
        }
        Ok(ReplayPlayer {
            boards,
            difference,
            looks,
            length,
            is_scripted: matches!(playback, Playback::Script(_)),
            is_playing: true,
            wait: PAUSE,
        })
    }

    fn beat(&self) -> usize {
        self.boards.iter().map(|it| it.replay.beat()).max().unwrap_or(0)
    }

    /// Whether the first difference has been played.
    pub fn has_diverged(&self) -> bool {
        self.difference.as_ref().is_some_and(|it| it.beat() <= self.beat())
    }

    fn step(&mut self) {
        self.boards
            .iter_mut()
            .for_each(|board| _ = board.replay.advance().then(|| board.viewport.revision.advance()));
        self.wait = if self.is_scripted { PAUSE } else { 0.0 };
        // Playback stops at the first difference, so that nobody misses it.
        self.is_playing &=
            self.beat() < self.length && self.difference.as_ref().is_none_or(|it| it.beat() != self.beat());
    }

    fn seek_to(&mut self, beat: usize, frame: &mut PageContext) {
        for board in &mut self.boards {
            frame.opener.file_errors.ok_or_show(board.replay.seek_to(beat));
            board.viewport.cut_to(board.replay.game());
        }
        (self.is_playing, self.wait) = (false, PAUSE);
    }

    /// Animates the beat in which the replays first differ.
    pub fn show_difference(&mut self, frame: &mut PageContext) {
        if let Some(beat) = self.difference.as_ref().map(Difference::beat) {
            self.seek_to(beat.saturating_sub(1), frame);
            (beat > 0).then(|| self.step());
        }
    }

    /// Draws the boards, with their logs under them and the playback controls at the bottom.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        overlay_choice: &mut OverlayChoice,
        frame: &mut PageContext,
    ) {
        if self.is_playing && self.boards.iter().all(|it| it.viewport.is_still(it.replay.game())) {
            self.wait -= frame.seconds.0;
            (self.wait <= 0.0).then(|| self.step());
        }
        frame.is_moving |= self.is_playing;
        let is_wide = rect.width() > 1000.0;
        let (controls, rest) = layout::cut_bottom(rect, if is_wide { 42.0 } else { 76.0 });
        let (logs, boards) = layout::cut_bottom(rest, (rest.height() * 0.26).round());
        let count = self.boards.len();
        let size = vec2(boards.width() / count as f32, boards.height());
        let wanted = self.boards.iter().fold(Rect::NOTHING, |all, it| all.union(it.viewport.wanted(size)));
        for (place, (board, log)) in
            layout::columns(boards, count).zip(layout::columns(logs, count)).enumerate()
        {
            // When the boards' action is far apart, each camera follows its own board.
            let own = self.boards[place].viewport.wanted(size);
            self.board(
                ui,
                place,
                (board, if wanted.area() > 2.0 * own.area() { own } else { wanted }),
                overlay_choice,
                frame,
            );
            let Board { replay, viewport, .. } = &self.boards[place];
            layout::panel(ui, &format!("log {place}"), log, |ui| {
                log::lines(ui, &viewport.animator, viewport.client(replay.game()))
            });
        }
        layout::bar(ui, "controls", controls, |ui| {
            if is_wide {
                overlay_choice.buttons(ui);
                ui.separator();
                return self.controls(ui, frame);
            }
            ui.vertical(|ui| {
                ui.horizontal(|ui| self.controls(ui, frame));
                ui.horizontal(|ui| overlay_choice.buttons(ui));
            });
        });
    }

    fn board(
        &mut self,
        ui: &mut Ui,
        place: usize,
        (rect, wanted): (Rect, Rect),
        overlay_choice: &mut OverlayChoice,
        frame: &mut PageContext,
    ) {
        let parting = self
            .difference
            .as_ref()
            .filter(|it| it.beat() == self.beat())
            .and_then(|it| it.sights[place].as_ref());
        self.boards[place].viewport.animator.is_at_mark = parting.is_some();
        let parting = parting.and_then(|it| it.who);
        let is_pair = self.boards.len() > 1;
        let Board { label, replay, viewport } = &mut self.boards[place];
        let response = viewport.update(ui, (rect, wanted), replay.game(), true, frame);
        let painter = viewport.paint(ui, &response, replay.game(), overlay_choice);
        if let Some(around) = parting.and_then(|who| marks::around(&viewport.animator, &viewport.camera, who))
        {
            marks::brackets(&painter, around.expand(6.0), theme::BRASS);
            widgets::outlined(&painter, around.expand(6.0).right_top(), "≠", theme::bold(22.0), theme::BRASS);
        }
        if viewport.is_still(replay.game()) {
            viewport.show_movement_left(&painter, replay.game());
        }
        let end =
            replay.outcome().filter(|_| viewport.is_still(replay.game())).map(|outcome| match outcome {
                Outcome::Stalled => "Stalemate".into(),
                other => format!("{other:?}"),
            });
        end.iter().for_each(|end| landmarks::note(ui.ctx(), end, rect.center()));
        let letter = if is_pair { format!("{}: ", setup::LETTERS[place]) } else { String::new() };
        let heading = format!(
            "{letter}{}  ·  {}",
            widgets::shortened(label, 40),
            end.as_ref().unwrap_or(&viewport.animator.period)
        );
        viewport::caption(&painter, rect, Align2::LEFT_TOP, &heading, theme::BRASS);
        if let Some(refused) = replay.last_refusal().filter(|_| overlay_choice.overlay.is_none()) {
            viewport::caption(
                &painter,
                rect,
                Align2::CENTER_BOTTOM,
                &format!(
                    "Refused: {refused}{}",
                    if replay.has_improvised() { " It does the nearest thing that it may." } else { "" }
                ),
                theme::BAD,
            );
        }
        let mut corner = ui.new_child(
            bevy_egui::egui::UiBuilder::new()
                .max_rect(rect.shrink(6.0))
                .layout(Layout::right_to_left(Align::Min)),
        );
        let key = [Plain(Key::P), Shift(Key::P)][place.min(1)];
        let button = Button::new(icon::HAND, "Play from here")
            .key(key)
            .size(0.0, 26.0)
            .disabled(replay.outcome().map(|_| "It is over. Step back first."));
        if button.used(&mut corner) {
            (frame.navigation, self.is_playing) =
                (Some(Navigation::Play(replay.game().handed_over().into())), false);
        }
    }

    fn controls(&mut self, ui: &mut Ui, frame: &mut PageContext) {
        let (beat, length) = (self.beat(), self.length);
        let control = |ui: &mut Ui, icon, name: &str, key, disabled: Option<&str>| {
            let shown = Button::new(icon, "")
                .key(key)
                .unmarked()
                .size(34.0, 28.0)
                .disabled(disabled)
                .with_tooltip(ui, |ui| _ = ui.label(name));
            landmarks::note(ui.ctx(), name, shown.response.rect.center());
            keys::ListedKeys::add(ui.ctx(), key, name);
            shown.used
        };
        let (at_start, at_end) =
            ((beat == 0).then_some("It is at its start."), (beat == length).then_some("It is at its end."));
        let mut wind = control(ui, icon::SKIP_BACK, "Rewind", Plain(Key::R), at_start).then_some(0);
        wind = control(ui, icon::CARET_LEFT, "Step back", Plain(Key::ArrowLeft), at_start)
            .then(|| beat - 1)
            .or(wind);
        let (sign, name) = if self.is_playing { (icon::PAUSE, "Pause") } else { (icon::PLAY, "Play") };
        if control(ui, sign, name, keys::END_TURN, (length == 0).then_some("It has no steps.")) {
            let starts = !self.is_playing;
            at_end.into_iter().for_each(|_| self.seek_to(0, frame));
            (self.is_playing, self.wait) = (starts, if at_end.is_some() { PAUSE } else { 0.0 });
        }
        if control(ui, icon::CARET_RIGHT, "Step", Plain(Key::ArrowRight), at_end) {
            self.is_playing = false;
            self.step();
        }
        wind =
            control(ui, icon::SKIP_FORWARD, "To the end", Plain(Key::End), at_end).then_some(length).or(wind);

        let (track, response) =
            ui.allocate_exact_size(vec2(ui.available_width() - 84.0, 28.0), Sense::CLICK | Sense::DRAG);
        let (track, share) =
            (track.shrink2(vec2(6.0, 10.0)), |beat: usize| beat as f32 / length.max(1) as f32);
        let held = response.interact_pointer_pos().map(|at| {
            (((at.x - track.left()) / track.width()).clamp(0.0, 1.0) * length as f32).round() as usize
        });
        widgets::meter(ui.painter(), track, share(held.unwrap_or(beat)), theme::FADED);
        for difference in self.difference.iter() {
            widgets::outlined(
                ui.painter(),
                track.lerp_inside([share(difference.beat()), 0.5]),
                "≠",
                theme::bold(20.0),
                theme::BRASS,
            );
        }
        let count = ui.label(aside(format!("{} of {length}", held.unwrap_or(beat))));
        landmarks::note(ui.ctx(), format_args!("Beat {beat} of {length}"), count.rect.center());
        // Seeking in a long delve takes a moment, so the seek waits until the mouse button is released.
        held.filter(|_| response.clicked() || response.drag_stopped())
            .or(wind)
            .into_iter()
            .for_each(|beat| self.seek_to(beat, frame));
    }
}
