//! The editor's screen: the bar, the tools, the board, the problems and the pages.

use bevy_egui::egui::{Align, Context, Key, Label, Layout, Pos2, Rect, Sense, Ui};
use egui_phosphor::fill as icon;

use super::clipboard::Selection;
use super::document::Document;
use super::file_dialogs::{FileDialog, FileDialogs};
use super::input::EditorInput;
use super::tools::Tool;
use super::{canvas, events, forms, inspector, overview, palette, picture_grid, playtest};
use crate::app::board::gesture::square_at;
use crate::app::board::{BoardCamera, area};
use crate::app::panels::file_picker::FilePicker;
use crate::app::panels::key_page;
use crate::app::state::{Opener, Playtest, Screen};
use crate::app::ui::keys::Shortcut;
use crate::app::ui::widgets::{Button, styled};
use crate::app::ui::{fields, keys, landmarks, layout, theme, widgets};
use crate::content::words::capitalised;
use crate::content::{Ground, PathStep};
use crate::lab::{self, Subject};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Page {
    Square,
    Level,
    Events,
    Picture,
}

/// The editor's screen: the open document, with its dialogs, input and camera.
pub struct Workspace {
    pub document: Document,
    pub file_dialogs: FileDialogs,
    input: EditorInput,
    camera: BoardCamera,
    /// Whether the camera has yet to be fitted to this level.
    is_new: bool,
    page: Page,
    pictures: FilePicker,
    monster_form: super::own_monsters::MonsterForm,
    /// The latest status message, and whether it reports a success.
    status: Option<(String, bool)>,
}

impl Workspace {
    pub fn new(document: Document) -> Workspace {
        let (file_dialogs, input, pictures, monster_form, status) = Default::default();
        let mut camera = BoardCamera::new(Pos2::ZERO);
        camera.least_scale = 2.0;
        Workspace {
            document,
            file_dialogs,
            input,
            camera,
            is_new: true,
            page: Page::Square,
            pictures,
            monster_form,
            status,
        }
    }

    /// Switches to another level. The clipboard is kept, so that it can be pasted there.
    pub fn take_up(&mut self, document: Document) {
        (self.document, self.is_new, self.status, self.input.selection) = (document, true, None, None);
        self.document.needs_recovery_write = true;
    }

    pub fn post_success(&mut self, status: &str) {
        self.status = Some((status.into(), true));
    }

    /// Returns a result's value, or shows its error as the status message.
    fn ok_or_show<T>(&mut self, result: Result<T, String>) -> Option<T> {
        result
            .map_err(|cause| {
                self.status = Some((capitalised(&format!("{}.", cause.trim_end_matches('.'))), false))
            })
            .ok()
    }

    fn bar(&mut self, ui: &mut Ui, opener: &mut Opener) {
        let button = |icon, name, key: Option<Shortcut>| Button::new(icon, name).key(key).size(0.0, 32.0);
        if button(icon::FOLDER_OPEN, "New or open", Some(Shortcut::Ctrl(Key::O))).unmarked().used(ui) {
            self.file_dialogs.asking = Some(FileDialog::Which);
        }
        if button(icon::FLOPPY_DISK, "Save", Some(keys::SAVE))
            .unmarked()
            .lit(self.document.is_changed())
            .used(ui)
        {
            self.file_dialogs.save(&mut self.document, &mut opener.file_errors);
        }
        button("", "Save as", None).used(ui).then(|| self.file_dialogs.save_as(&self.document));
        let steps =
            [(icon::ARROW_U_UP_LEFT, "Undo", keys::UNDO), (icon::ARROW_U_UP_RIGHT, "Redo", keys::REDO)];
        for ((icon, name, key), can) in steps.into_iter().zip(self.document.can_go()) {
            if button(icon, name, Some(key))
                .unmarked()
                .disabled((!can).then_some("There is nothing to go to."))
                .used(ui)
            {
                opener.file_errors.ok_or_show(self.document.go(key == keys::UNDO));
            }
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            button(icon::DOOR_OPEN, "Title screen", None).used(ui).then(|| opener.screen.set(Screen::Title));
            key_page::button(ui);
            let about = "The computer plays it a hundred times, and says how hard it is.";
            if button(icon::FLASK, "Rate it", Some(Shortcut::Plain(Key::F10))).with_tooltip(ui, |ui| _ = ui.label(about)).used
                && let Some(opened) = self.ok_or_show(playtest::opened(&self.document))
            {
                opener.launch.wants_rating = true;
                opener.open_in_lab(Subject::Level(opened.clone(), None), opened.rules);
            }
            let about = "The key plays from the square under the pointer, and brings you back. The button plays from the selected square, or the start.";
            let at = self.input.pointer.map(square_at).or(self.input.square());
            if button(icon::PLAY, "Play from here", Some(keys::PLAYTEST)).with_tooltip(ui, |ui| _ = ui.label(about)).used
                && let Some(game) = self.ok_or_show(playtest::game(&self.document, at, lab::fresh_seed()))
            {
                opener.playtest(game, Playtest::Editor);
            }
            let name = format!("{}{}", self.document.level().name, if self.document.is_changed() { " •" } else { "" });
            let file = self.document.file.as_ref().map_or("It has no file yet.".into(), |it| it.display().to_string());
            ui.centered_and_justified(|ui| ui.add(Label::new(styled(name, theme::display(20.0), theme::BRASS)).truncate()).on_hover_text(file));
        });
    }

    fn problems(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 2.0;
        let line = |ui: &mut Ui, sign: &str, words: &str, colour| {
            let response = ui.add(
                Label::new(styled(format!("{sign} {words}"), theme::text(13.5), colour)).sense(Sense::CLICK),
            );
            landmarks::note(ui.ctx(), words, response.rect.center());
            response.clicked()
        };
        if let Some((status, is_good)) = &self.status {
            line(ui, icon::INFO, status, if *is_good { theme::GOOD } else { theme::BAD });
        }
        if let Some(error) = &self.document.unreadable {
            let place = error.line.map(|it| format!(" at line {it}")).unwrap_or_default();
            line(
                ui,
                icon::FILE_X,
                &format!("The file has an error{place}, so this is the last good level: {}", error.cause),
                theme::BAD,
            );
        }
        let problems = &self.document.analysis.problems;
        if problems.is_empty() {
            line(ui, icon::CHECK_FAT, "No problems.", theme::FADED);
        }
        for problem in problems.iter().take(100) {
            if line(
                ui,
                icon::WARNING,
                &capitalised(&problem.fault.cause),
                if problem.is_fatal { theme::BAD } else { theme::BRASS },
            ) {
                let square = problem.fault.square;
                square.into_iter().for_each(|it| self.camera.centre_on(area(it).center()));
                self.input.selection = square.map(Selection::square);
                self.page = square.map_or(
                    if problem.fault.path.first() == Some(&PathStep::Field("events".into())) {
                        Page::Events
                    } else {
                        Page::Level
                    },
                    |_| Page::Square,
                );
            }
        }
    }

    fn pages(&mut self, ui: &mut Ui) {
        let pages = [
            (Page::Square, "Square"),
            (Page::Level, "Level"),
            (Page::Events, "Events"),
            (Page::Picture, "Picture"),
        ];
        self.page = fields::choice(ui, &self.page, &pages).unwrap_or(self.page);
        if self.page == Page::Square {
            let done = self.input.buttons(ui, &mut self.document);
            self.ok_or_show(done);
        }
        if let Some((id, level)) = self.monster_form.show(ui.ctx(), &self.document) {
            self.input.toolbox.monster = id;
            let changed = self.document.change(level, None);
            self.ok_or_show(changed);
        }
        let (document, mut bare) = (&self.document, None);
        let (mut level, analysis) = (document.level().clone(), &document.analysis);
        layout::scrolling(ui, pages[self.page as usize].1, |ui| {
            ui.set_max_width(ui.available_width() - 8.0);
            match (self.page, self.input.square()) {
                (Page::Square, Some(at)) => {
                    bare = inspector::page(ui, &mut level, analysis, at).then_some(at)
                }
                (Page::Square, None) => self.input.form(ui),
                (Page::Level, _) => overview::page(ui, &mut level, analysis),
                (Page::Events, _) => events::page(ui, &mut level, &analysis.content),
                (Page::Picture, _) => {
                    picture_grid::page(ui, &mut level, document, &mut self.input.toolbox, &mut self.pictures)
                }
            }
        });
        let author = ui.ctx().dragged_id().or(ui.memory(|memory| memory.focused()));
        let changed =
            self.document.change(level, author).and(forms::take_input_error(ui).map_or(Ok(()), Err));
        self.ok_or_show(changed);
        if let Some(at) = bare {
            let built = self.document.build(|edit| edit.paint(&[at].into(), Ground::Floor).map(drop));
            self.ok_or_show(built);
        }
    }

    fn board(&mut self, ui: &mut Ui, rect: Rect, seconds: f32) {
        let response = ui.interact(rect, ui.id().with("board"), Sense::CLICK | Sense::DRAG);
        self.camera.fit(rect, rect);
        let is_new = std::mem::take(&mut self.is_new);
        is_new.then(|| canvas::frame(&mut self.camera, &self.document.analysis));
        canvas::steer(&response, &mut self.camera, &self.document.analysis, widgets::has_keys(ui));
        self.camera.ease(if is_new { 10.0 } else { seconds });
        let is_aligning = self.input.toolbox.tool == Tool::Align;
        if let Some(done) = self.input.handle_mouse(ui, &response, &mut self.camera, &mut self.document) {
            (self.status, self.page, self.is_new) =
                (None, if is_aligning { Page::Picture } else { Page::Square }, is_aligning);
            self.ok_or_show(done);
        }

        let painter = ui.painter_at(rect.shrink(1.0));
        let has_strong_grid =
            self.page == Page::Picture && self.document.level().picture.is_some() && !is_aligning;
        canvas::paint(&painter, &self.camera, &self.document, self.input.square(), has_strong_grid);
        self.input.paint(&painter, &self.camera, &self.document);
    }

    /// Draws the editor's screen, and returns whether the camera is moving.
    pub fn show(&mut self, ctx: &Context, opener: &mut Opener, seconds: f32) -> bool {
        let was_changed = self.document.is_changed();
        if self.document.watch() {
            self.post_success(if was_changed {
                "The file has changed, and is read again. Undo brings your own changes back."
            } else {
                "The file has changed, and is read again."
            });
        }
        if std::mem::take(&mut self.file_dialogs.has_saved) {
            self.post_success("Saved.");
        }
        let ui = &mut layout::whole(ctx, "editor");
        let (top, rest) = layout::cut_top(ctx.content_rect().shrink(layout::GAP), 46.0);
        let (left, rest) = layout::cut_left(rest, 224.0);
        let (right, rest) = layout::cut_right(rest, 316.0);
        let (bottom, board) = layout::cut_bottom(rest, 72.0);
        self.board(ui, board, seconds);
        layout::panel(ui, "tools", left, |ui| {
            palette::show(ui, &mut self.input.toolbox, &self.document.analysis.content)
        });
        layout::panel(ui, "pages", right, |ui| self.pages(ui));
        layout::panel(ui, "problems", bottom, |ui| layout::scrolling(ui, "problems", |ui| self.problems(ui)));
        layout::bar(ui, "bar", top, |ui| self.bar(ui, opener));
        if self.input.is_full() && widgets::has_keys(ui) && keys::CANCEL.pressed(ctx) {
            self.input.put_down();
        }
        if let Some(level) = self
            .pictures
            .show(ctx)
            .and_then(|file| opener.file_errors.ok_or_show(picture_grid::choose(&self.document, &file)))
        {
            let changed = self.document.change(level, None);
            self.ok_or_show(changed);
        }
        !self.camera.is_still() || self.is_new
    }
}
