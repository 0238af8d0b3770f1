//! The editor's screen: the bar, the tools, the board, the problems and the pages.

use bevy_egui::egui::{
    Align, Color32, Context, Key, Label, Layout, Pos2, Rect, Sense, Stroke, StrokeKind, Ui,
};
use egui_phosphor::fill as icon;

use super::clipboard::Selection;
use super::document::Document;
use super::file_dialogs::{Asking, Filing};
use super::input::Hand;
use super::tools::{Tool, square_at};
use super::{canvas, events, forms, inspector, overview, palette, picture_grid, playtest};
use crate::app::board::{Lens, area};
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

pub struct Workshop {
    pub document: Document,
    pub filing: Filing,
    hand: Hand,
    lens: Lens,
    /// The lens has yet to be set for this level.
    is_new: bool,
    page: Page,
    pictures: FilePicker,
    /// What has just happened, and whether that is good.
    news: Option<(String, bool)>,
}

impl Workshop {
    pub fn new(document: Document) -> Workshop {
        let (filing, hand, pictures, news) = Default::default();
        let mut lens = Lens::new(Pos2::ZERO);
        lens.least_scale = 2.0;
        Workshop { document, filing, hand, lens, is_new: true, page: Page::Square, pictures, news }
    }

    /// Turns to another level. What has been copied can be pasted into it.
    pub fn take_up(&mut self, document: Document) {
        (self.document, self.is_new, self.news, self.hand.selection) = (document, true, None, None);
        self.document.is_at_risk = true;
    }

    pub fn cheer(&mut self, news: &str) {
        self.news = Some((news.into(), true));
    }

    /// The value, if there is one. A cause is shown.
    fn unless<T>(&mut self, result: Result<T, String>) -> Option<T> {
        result
            .map_err(|cause| {
                self.news = Some((capitalised(&format!("{}.", cause.trim_end_matches('.'))), false))
            })
            .ok()
    }

    fn bar(&mut self, ui: &mut Ui, opener: &mut Opener) {
        let button = |icon, name, key: Option<Shortcut>| Button::new(icon, name).key(key).size(0.0, 32.0);
        if button(icon::FOLDER_OPEN, "New or open", Some(Shortcut::Ctrl(Key::O))).unmarked().used(ui) {
            self.filing.asking = Some(Asking::Which);
        }
        if button(icon::FLOPPY_DISK, "Save", Some(keys::SAVE))
            .unmarked()
            .lit(self.document.is_changed())
            .used(ui)
        {
            self.filing.save(&mut self.document, &mut opener.trouble);
        }
        button("", "Save as", None).used(ui).then(|| self.filing.save_as(&self.document));
        let steps =
            [(icon::ARROW_U_UP_LEFT, "Undo", keys::UNDO), (icon::ARROW_U_UP_RIGHT, "Redo", keys::REDO)];
        for ((icon, name, key), can) in steps.into_iter().zip(self.document.can_go()) {
            if button(icon, name, Some(key))
                .unmarked()
                .barred((!can).then_some("There is nothing to go to."))
                .used(ui)
            {
                opener.trouble.unless(self.document.go(key == keys::UNDO));
            }
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            button(icon::DOOR_OPEN, "Title screen", None).used(ui).then(|| opener.screen.set(Screen::Title));
            key_page::button(ui);
            let about = "The computer plays it a hundred times, and says how hard it is.";
            if button(icon::FLASK, "Rate it", Some(Shortcut::Plain(Key::F10))).explained(ui, |ui| _ = ui.label(about)).used
                && let Some(opened) = self.unless(playtest::opened(&self.document))
            {
                opener.launch.wants_rating = true;
                opener.examine(Subject::Level(opened.clone(), None), opened.rules);
            }
            let about = "The key plays from the square under the pointer, and brings you back. The button plays from the selected square, or the start.";
            let at = self.hand.pointer.map(square_at).or(self.hand.square());
            if button(icon::PLAY, "Play from here", Some(keys::TRY_OUT)).explained(ui, |ui| _ = ui.label(about)).used
                && let Some(game) = self.unless(playtest::game(&self.document, at, lab::fresh_seed()))
            {
                opener.try_out(game, Playtest::Editor);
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
        if let Some((news, is_good)) = &self.news {
            line(ui, icon::INFO, news, if *is_good { theme::GOOD } else { theme::BAD });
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
        let problems = &self.document.survey.problems;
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
                square.into_iter().for_each(|it| self.lens.centre_on(area(it).center()));
                self.hand.selection = square.map(Selection::square);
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
            let done = self.hand.buttons(ui, &mut self.document);
            self.unless(done);
        }
        let (document, mut bare) = (&self.document, None);
        let (mut level, survey) = (document.level().clone(), &document.survey);
        layout::scrolling(ui, pages[self.page as usize].1, |ui| {
            ui.set_max_width(ui.available_width() - 8.0);
            match (self.page, self.hand.square()) {
                (Page::Square, Some(at)) => bare = inspector::page(ui, &mut level, survey, at).then_some(at),
                (Page::Square, None) => self.hand.form(ui),
                (Page::Level, _) => overview::page(ui, &mut level, survey),
                (Page::Events, _) => events::page(ui, &mut level, &survey.content),
                (Page::Picture, _) => {
                    picture_grid::page(ui, &mut level, document, &mut self.hand.kit, &mut self.pictures)
                }
            }
        });
        let author = ui.ctx().dragged_id().or(ui.memory(|memory| memory.focused()));
        let changed = self.document.change(level, author).and(forms::complaint(ui).map_or(Ok(()), Err));
        self.unless(changed);
        if let Some(at) = bare {
            let built = self.document.build(|works| works.paint(&[at].into(), Ground::Floor).map(drop));
            self.unless(built);
        }
    }

    fn board(&mut self, ui: &mut Ui, rect: Rect, seconds: f32) {
        let response = ui.interact(rect, ui.id().with("board"), Sense::CLICK | Sense::DRAG);
        self.lens.fit(rect, rect);
        let is_new = std::mem::take(&mut self.is_new);
        is_new.then(|| canvas::frame(&mut self.lens, &self.document.survey));
        canvas::steer(&response, &mut self.lens, &self.document.survey, widgets::has_keys(ui));
        self.lens.ease(if is_new { 10.0 } else { seconds });
        let is_aligning = self.hand.kit.tool == Tool::Align;
        if let Some(done) = self.hand.work(ui, &response, &mut self.lens, &mut self.document) {
            (self.news, self.page, self.is_new) =
                (None, if is_aligning { Page::Picture } else { Page::Square }, is_aligning);
            self.unless(done);
        }
        ui.painter().rect(
            rect,
            7,
            Color32::from_rgb(33, 22, 15),
            Stroke::new(1.0, theme::EDGE),
            StrokeKind::Inside,
        );
        let painter = ui.painter_at(rect.shrink(1.0));
        let has_strong_grid =
            self.page == Page::Picture && self.document.level().picture.is_some() && !is_aligning;
        canvas::paint(&painter, &self.lens, &self.document, self.hand.square(), has_strong_grid);
        self.hand.paint(&painter, &self.lens, &self.document);
    }

    /// Says whether anything is moving.
    pub fn show(&mut self, ctx: &Context, opener: &mut Opener, seconds: f32) -> bool {
        let was_changed = self.document.is_changed();
        if self.document.watch() {
            self.cheer(if was_changed {
                "The file has changed, and is read again. Undo brings your own changes back."
            } else {
                "The file has changed, and is read again."
            });
        }
        if std::mem::take(&mut self.filing.has_saved) {
            self.cheer("Saved.");
        }
        let ui = &mut layout::whole(ctx, "editor");
        let (top, rest) = layout::cut_top(ctx.content_rect().shrink(layout::GAP), 46.0);
        let (left, rest) = layout::cut_left(rest, 224.0);
        let (right, rest) = layout::cut_right(rest, 316.0);
        let (bottom, board) = layout::cut_bottom(rest, 72.0);
        self.board(ui, board, seconds);
        layout::panel(ui, "tools", left, |ui| {
            palette::show(ui, &mut self.hand.kit, &self.document.survey.content)
        });
        layout::panel(ui, "pages", right, |ui| self.pages(ui));
        layout::panel(ui, "problems", bottom, |ui| layout::scrolling(ui, "problems", |ui| self.problems(ui)));
        layout::bar(ui, "bar", top, |ui| self.bar(ui, opener));
        if self.hand.is_full() && widgets::has_keys(ui) && keys::CANCEL.pressed(ctx) {
            self.hand.put_down();
        }
        if let Some(level) = self
            .pictures
            .show(ctx)
            .and_then(|file| opener.trouble.unless(picture_grid::choose(&self.document, &file)))
        {
            let changed = self.document.change(level, None);
            self.unless(changed);
        }
        !self.lens.is_still() || self.is_new
    }
}
