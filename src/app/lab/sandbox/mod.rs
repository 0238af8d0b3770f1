//! The Lab's sandbox, in which the user arranges the setup's scenario and plays it by hand.

mod actions;
mod palette;
mod stat_block;

use std::sync::Arc;

use bevy_egui::egui::{Align2, Key, Painter, PointerButton, Rect, Response, Ui};
use egui_phosphor::fill as icon;
use stat_block::StatBlockDialog;

use super::setup::Setup;
use super::viewport::{OverlayChoice, Viewport};
use super::{Navigation, PageContext, viewport};
use crate::app::board::marks;
use crate::app::panels::{hover_card, log};
use crate::app::state::files;
use crate::app::ui::keys::Shortcut::Plain;
use crate::app::ui::memo::Memo;
use crate::app::ui::widgets::{Button, aside};
use crate::app::ui::{keys, layout, theme, widgets};
use crate::client::{ClickPlan, Client, Pointing, Selection, Tool};
use crate::content::{CreatureDef, Pack, Placed, Side};
use crate::engine::commands::{Command, Refusal};
use crate::engine::events::Viewer;
use crate::grid::Square;
use crate::host::Revision;
use crate::lab::{Edit, LoadedScenario, Playback, Replay, Subject};

/// How many changes can be undone.
const DEPTH: usize = 200;

/// What a click on the board does.
#[derive(Clone, Debug, Default, PartialEq)]
enum Brush {
    /// Plays the creature whose turn it is, after the steps so far. Every other brush edits the starting
    /// position.
    #[default]
    Play,
    Arrange,
    Erase,
    Ground(char),
    Ledge,
    /// Lists the creatures that can be added.
    Add,
    Creature(Arc<CreatureDef>, Side),
}

/// The replay of the scenario that is on the board, with its viewport.
struct Shown {
    replay: Replay,
    viewport: Viewport,
    /// The [`Setup::version`] that is shown, and whether the script's steps have been played.
    of: (u64, bool),
}

#[derive(Default)]
pub struct Page {
    brush: Brush,
    shown: Option<Shown>,
    past: Vec<LoadedScenario>,
    /// The [`Setup::subject_version`] that the page last showed.
    seen: u64,
    /// The scenario that the sandbox last made the subject, and the resulting [`Setup::subject_version`].
    own: Option<(LoadedScenario, u64)>,
    /// Whether the current drag has already painted, so that the rest of the drag joins the same undo step.
    is_mid_stroke: bool,
    /// The index in the scenario of the creature that is being arranged.
    held: Option<usize>,
    /// Why the last change was refused.
    refusal: String,
    overlay_choice: OverlayChoice,
    /// The creature in play, and the action that it is aiming.
    selection: Option<Selection>,
    plan: Memo<(Revision, Selection, Pointing), Result<ClickPlan, Refusal>>,
    stat_block: Option<StatBlockDialog>,
    palette: palette::Palette,
}

impl Page {
    fn edit(&mut self, setup: &mut Setup, loaded: &LoadedScenario, edit: Edit) {
        let goes_on = matches!(edit, Edit::Do(_) | Edit::Force(..));
        self.selection.iter_mut().for_each(Selection::put_down);
        match loaded.edited(setup.rules(0), edit) {
            Ok(edited) => {
                self.replace(setup, edited);
                // The edit only added to the script, so the board animates the new events.
                if let Some((shown, Subject::Scenario(now))) =
                    self.shown.as_mut().zip(Some(setup.subject())).filter(|it| goes_on && it.0.of.1)
                {
                    now.played(setup.rules(0))
                        .into_iter()
                        .for_each(|replay| (shown.replay, shown.of.0) = (replay, setup.version));
                    shown.viewport.revision.advance();
                }
            }
            Err(cause) => self.refusal = crate::content::words::capitalised(&cause),
        }
    }

    fn replace(&mut self, setup: &mut Setup, loaded: LoadedScenario) {
        if let (Subject::Scenario(before), false) = (setup.subject(), self.is_mid_stroke) {
            self.past.drain(..self.past.len().saturating_sub(DEPTH - 1));
            self.past.push(LoadedScenario::clone(before));
        }
        self.put(setup, loaded);
        self.refusal.clear();
    }

    fn put(&mut self, setup: &mut Setup, loaded: LoadedScenario) {
        setup.set_subject(Subject::Scenario(loaded.clone().into()));
        self.own = Some((loaded, setup.subject_version));
    }

    /// Checks whether another page has replaced the subject. If so, Undo restores the scenario that was made
    /// here, and that scenario's name does not pass to the new one.
    fn notice_a_new_subject(&mut self, setup: &Setup) {
        if self.seen != setup.subject_version
            && self.own.as_ref().is_none_or(|it| it.1 != setup.subject_version)
        {
            self.past.extend(self.own.take().map(|it| it.0));
            self.palette.forget_name();
        }
        self.seen = setup.subject_version;
    }

    /// Adds the content of the player's packs to the scenario's, since some may have been saved after it was opened.
    fn take_in_packs(&mut self, setup: &mut Setup, loaded: &LoadedScenario, frame: &mut PageContext) {
        let Some(at_home) = frame.opener.file_errors.ok_or_show(files::content(&frame.opener.launch)) else {
            return;
        };
        let own = at_home.beyond(&frame.opener.launch.content);
        if let Ok(content) = loaded.content.clone().with(&own)
            && content.beyond(&loaded.content) != Pack::default()
        {
            self.put(setup, LoadedScenario { content, ..loaded.clone() });
        }
    }

    fn catch_up(&mut self, setup: &Setup, loaded: &LoadedScenario) {
        let of = (setup.version, self.brush == Brush::Play);
        if self.shown.as_ref().is_some_and(|it| it.of == of) {
            return;
        }
        let rules = setup.rules(0);
        match if of.1 {
            loaded.played(rules)
        } else {
            Replay::new(Playback::Script(loaded.clone().into()), rules.clone())
        } {
            Ok(replay) => {
                let mut viewport = self
                    .shown
                    .take()
                    .map_or_else(|| Viewport::new(replay.game(), Viewer::Dm), |it| it.viewport);
                viewport.cut_to(replay.game());
                self.shown = Some(Shown { replay, viewport, of });
            }
            Err(error) => (self.shown, self.refusal) = (None, error.cause),
        }
    }

    /// Previews what a click would have a creature do, and returns that as an edit on a click.
    fn play(&mut self, response: &Response, painter: &Painter) -> Option<Edit> {
        let Shown { replay, viewport: Viewport { animator, camera, revision, .. }, .. } =
            self.shown.as_ref().filter(|it| it.viewport.is_still(it.replay.game()))?;
        let (client, cursor) = (
            Client::new(replay.game(), animator.viewer),
            response.hover_pos().filter(|_| !response.dragged())?,
        );
        let selection = self.selection.as_mut()?;
        let who = animator.view.token(selection.creature?)?;
        let at = animator
            .pointing(camera, cursor, client.aims_at_walls(selection))
            .filter(|at| at.creature != Some(who.id) || selection.tool != Tool::Hand)?;
        let plan = self.plan.get((*revision, selection.clone(), at), || client.sandbox_click(selection, at));
        plan.iter().flat_map(|it| &it.preview.marks).for_each(|mark| {
            painter.add(marks::on_the_floor(&animator.view, camera, mark));
            marks::paint(painter, animator, camera, mark)
        });
        let hovered = hover_card::Hovered {
            at,
            subject: camera.square(at.square),
            others: vec![camera.spot(who.space)],
            click_plan: Some(plan),
            known: &[],
            vantage: None,
        };
        hover_card::show(&response.ctx, animator, response.ctx.content_rect(), hovered);
        let plan = plan.as_ref().ok().filter(|_| response.clicked())?;
        if let (true, Tool::Power { picked, .. }) =
            (client.wants_more_targets(selection, plan), &mut selection.tool)
        {
            picked.extend(at.creature);
            return None;
        }
        Some(Edit::Do(plan.commands.clone()))
    }

    /// Draws the actions of the creature in play.
    fn actions(&mut self, ui: &mut Ui) -> Option<Edit> {
        let Shown { replay, viewport, .. } = self.shown.as_ref()?;
        let client = viewport.client(replay.game());
        let actor = client.sandbox_actor(self.overlay_choice.who.or(viewport.animator.current));
        let selection = self
            .selection
            .get_or_insert_with(|| Selection { party_follows: false, ..Selection::new(client) });
        (selection.creature != actor).then(|| selection.choose(actor));
        actions::show(ui, client, &viewport.animator.view, selection)
    }

    /// Handles the mouse for the brushes that edit the starting position, and returns this frame's edit.
    fn set_up(&mut self, response: &Response, painter: &Painter, loaded: &LoadedScenario) -> Option<Edit> {
        let Viewport { animator, camera, .. } = &self.shown.as_ref()?.viewport;
        // The DM's view lists the creatures in the scenario's own order.
        let tokens = &animator.view.tokens;
        let at_place = |square: Square| tokens.iter().position(|it| it.space.footprint().contains(square));
        let held = self.held.and_then(|place| tokens.get(place)).filter(|_| self.brush == Brush::Arrange);
        held.and_then(|it| marks::around(animator, camera, it.id))
            .into_iter()
            .for_each(|it| marks::brackets(painter, it.expand(4.0), theme::BRASS));
        let square = camera.square_at(response.interact_pointer_pos().or(response.hover_pos())?);
        marks::brackets(painter, camera.square(square).shrink(2.0), theme::CREAM);
        let start = response
            .ctx
            .input(|it| it.pointer.press_origin())
            .filter(|_| response.drag_started_by(PointerButton::Primary));
        match &self.brush {
            &Brush::Ground(character)
                if response.clicked() || response.dragged_by(PointerButton::Primary) =>
            {
                let squares = start.map(|it| camera.square_at(it)).into_iter().chain([square]);
                { squares }
                    .find(|&at| {
                        loaded.scenario.clone().draw(at, character)
                            || loaded.scenario.heights.iter().any(|it| (it.from, it.to) == (at, at))
                    })
                    .map(|at| Edit::Paint(at, character))
            }
            Brush::Ledge if response.clicked() || response.dragged_by(PointerButton::Primary) => {
                let is_new = |&at: &Square| {
                    animator.view.map.is_open(at) && animator.view.map.cell(at).floor != self.palette.ledge
                };
                let mut squares = start.map(|it| camera.square_at(it)).into_iter().chain([square]);
                squares.find(is_new).map(|at| Edit::Ledge(at, self.palette.ledge))
            }
            Brush::Creature(def, side) if response.clicked() => Some(Edit::Drop(def.clone(), *side, square)),
            Brush::Erase if response.clicked() => at_place(square).map(Edit::Remove),
            Brush::Arrange if start.is_some() || response.clicked() => {
                self.held = at_place(start.map_or(square, |it| camera.square_at(it)));
                None
            }
            Brush::Arrange if response.drag_stopped_by(PointerButton::Primary) => {
                let (place, placed) =
                    self.held.and_then(|place| Some((place, loaded.scenario.creatures.get(place)?)))?;
                Some(Edit::Change(place, Placed { at: square, ..placed.clone() }.into()))
            }
            _ => None,
        }
    }

    fn board(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        loaded: &LoadedScenario,
        frame: &mut PageContext,
    ) -> Option<(Edit, bool)> {
        let Shown { replay, viewport, .. } = self.shown.as_mut()?;
        let (wanted, pans) =
            (viewport.whole(), !matches!(self.brush, Brush::Ground(_) | Brush::Ledge | Brush::Arrange));
        let wanted = if (rect.size() / wanted.size()).min_elem() < 15.0 {
            viewport.wanted(rect.size())
        } else {
            wanted
        };
        let response = viewport.update(ui, (rect, wanted), replay.game(), pans, frame);
        let painter = viewport.paint(ui, &response, replay.game(), &mut self.overlay_choice);
        let turn = viewport
            .animator
            .current
            .and_then(|id| viewport.animator.view.token(id))
            .map(|token| format!("  ·  {}'s turn", token.name));
        let heading = if self.brush == Brush::Play {
            viewport.animator.period.clone() + &turn.unwrap_or_default()
        } else {
            "The set-up, before any step".into()
        };
        viewport::caption(&painter, rect, Align2::LEFT_TOP, &heading, theme::BRASS);
        if !self.refusal.is_empty() {
            viewport::caption(
                &painter,
                rect.with_min_y(rect.top() + 34.0),
                Align2::CENTER_TOP,
                &self.refusal,
                theme::BAD,
            );
        }
        let edit = if self.brush == Brush::Play {
            self.play(&response, &painter)
        } else {
            self.set_up(&response, &painter, loaded)
        };
        self.is_mid_stroke &= response.dragged();
        edit.map(|edit| (edit, response.dragged()))
    }

    fn controls(&mut self, ui: &mut Ui, loaded: &LoadedScenario, frame: &mut PageContext) -> Option<Edit> {
        let (game, mut edit) = (self.shown.as_ref()?.replay.game(), None);
        let dm = Client::new(game, Viewer::Dm).dm()?;
        let is_setting_up = (self.brush != Brush::Play).then_some("Take up Play first.");
        ui.vertical(|ui| {
            ui.horizontal(|ui| {
                if Button::new(icon::CHECK_FAT, "End turn")
                    .key(keys::END_TURN)
                    .disabled(is_setting_up)
                    .used(ui)
                {
                    edit = Some(Edit::Do(vec![Command::EndTurn]));
                }
                let suggest =
                    Button::new(icon::CPU, "Computer's move").key(keys::SUGGEST).disabled(is_setting_up);
                edit = suggest.used(ui).then(|| Edit::Do(dm.computers_commands())).or(edit.take());
                let steps = loaded.scenario.script.len();
                let name = format!("Clear {steps} step{}", if steps == 1 { "" } else { "s" });
                let has_none = (steps == 0 && loaded.scenario.dice.is_empty()).then_some("There are none.");
                edit = Button::new(icon::SKIP_BACK, &name)
                    .key(Plain(Key::R))
                    .disabled(has_none)
                    .used(ui)
                    .then_some(Edit::ClearSteps)
                    .or(edit.take());
                let button = Button::new(icon::HAND, "Play from here").key(Plain(Key::P));
                if button
                    .with_tooltip(ui, |ui| _ = ui.label("Go on in the full game, against the computer."))
                    .used
                {
                    frame.navigation = Some(Navigation::Play(game.handed_over().into()));
                }
            });
            ui.horizontal(|ui| self.overlay_choice.buttons(ui));
        });
        edit
    }

    /// Draws the offer to convert a level or a game's checkpoint to a scenario, since only a scenario can be
    /// edited.
    fn invite(&mut self, ui: &mut Ui, setup: &mut Setup, frame: &mut PageContext) {
        widgets::heading(ui, &format!("{} is not a scenario", setup.subject().name()));
        ui.label("The sandbox can make one of it, with the map as it is, and the creatures' places, wounds, gear and conditions.");
        ui.label(aside("Spent slots, spells in progress and the goal are left behind. Side by side and Measure take it whole, as it is."));
        ui.horizontal(|ui| {
            if Button::new(icon::PAINT_BRUSH, "Make a scenario of it")
                .key(keys::CONFIRM)
                .size(0.0, 34.0)
                .lit(true)
                .used(ui)
            {
                let game = setup.subject().under(setup.rules(0)).and_then(|it| it.start(0, None));
                frame
                    .opener
                    .file_errors
                    .ok_or_show(game)
                    .into_iter()
                    .for_each(|game| self.replace(setup, LoadedScenario::of(&game)));
            }
            self.new_room(ui, setup, frame, 34.0);
        });
    }

    fn new_room(&mut self, ui: &mut Ui, setup: &mut Setup, frame: &mut PageContext, height: f32) {
        if Button::new(icon::SQUARE, "A bare room").size(0.0, height).used(ui) {
            self.palette.forget_name();
            let content = files::content(&frame.opener.launch);
            frame
                .opener
                .file_errors
                .ok_or_show(content)
                .into_iter()
                .for_each(|content| self.replace(setup, LoadedScenario::blank(content)));
        }
    }

    pub fn show(&mut self, ui: &mut Ui, rect: Rect, setup: &mut Setup, frame: &mut PageContext) {
        self.notice_a_new_subject(setup);
        let Subject::Scenario(loaded) = setup.subject().clone() else {
            return layout::panel(ui, "invitation", layout::cut_top(rect, 140.0).0, |ui| {
                self.invite(ui, setup, frame)
            });
        };
        if self.brush != Brush::Play && widgets::has_keys(ui) && keys::CANCEL.pressed(ui.ctx()) {
            self.brush = Brush::Play;
        }
        self.catch_up(setup, &loaded);
        let was_adding = matches!(self.brush, Brush::Add | Brush::Arrange);
        let (left, rest) = layout::cut_left(rect, 240.0);
        let (right, rest) = layout::cut_right(rest, 262.0);
        let (controls, board) = layout::cut_bottom(rest, 76.0);
        let (dice, right) = layout::cut_top(right, 176.0);
        let (file, lines) = layout::cut_bottom(right, 128.0);

        let mut edit = layout::panel(ui, "brushes", left, |ui| {
            let edit = self.palette.brushes(ui, &mut self.brush, self.held, &loaded);
            match self.held.filter(|_| self.brush == Brush::Arrange) {
                Some(place)
                    if Button::new(icon::IDENTIFICATION_CARD, "Stat block, gear, conditions")
                        .size(ui.available_width(), 28.0)
                        .used(ui) =>
                {
                    self.stat_block = StatBlockDialog::new(&loaded, setup.rules(0), place)
                }
                _ if self.brush == Brush::Play => return self.actions(ui).or(edit),
                _ => {}
            }
            edit
        });
        if !was_adding && matches!(self.brush, Brush::Add | Brush::Arrange) {
            self.take_in_packs(setup, &loaded, frame);
        }
        let stroke = self.board(ui, board, &loaded, frame);
        edit = layout::bar(ui, "controls", controls, |ui| self.controls(ui, &loaded, frame)).or(edit);
        if let Some(Shown { replay, viewport, .. }) = &self.shown {
            let client = viewport.client(replay.game());
            edit = layout::panel(ui, "dice", dice, |ui| self.palette.dice(ui, client.dm()?)).or(edit);
            layout::panel(ui, "log", lines, |ui| log::lines(ui, &viewport.animator, client));
        }
        layout::panel(ui, "file", file, |ui| {
            ui.horizontal(|ui| {
                let undo = Button::new(icon::ARROW_U_UP_LEFT, "Undo")
                    .key(keys::UNDO)
                    .disabled(self.past.is_empty().then_some("There is nothing to undo."));
                if let Some(before) = undo.used(ui).then(|| self.past.pop()).flatten() {
                    self.put(setup, before);
                }
                self.new_room(ui, setup, frame, 28.0);
            });
            self.palette.saving(ui, &loaded, setup.rules(0), frame);
        });
        let edit = StatBlockDialog::show(&mut self.stat_block, ui.ctx(), &loaded, setup.rules(0)).or(edit);
        if let Some((edit, is_dragged)) = stroke.or(edit.map(|it| (it, false))) {
            self.brush = if matches!(edit, Edit::Force(..)) { Brush::Play } else { self.brush.clone() };
            self.held = self.held.filter(|_| !matches!(edit, Edit::Remove(_)));
            let before = setup.version;
            self.edit(setup, &loaded, edit);
            self.is_mid_stroke |= is_dragged && before != setup.version;
            frame.is_moving = true;
        }
    }
}
