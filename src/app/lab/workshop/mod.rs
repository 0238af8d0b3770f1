//! The Lab's Rules page, where a rule, a monster, a spell, a feature or an item is built from menus and tried at
//! once.

mod trial;

use std::path::PathBuf;
use std::sync::Arc;

use bevy_egui::egui::{Rect, Ui};
use egui_phosphor::fill as icon;

use super::setup::Setup;
use super::{Navigation, PageContext, Tab};
use crate::app::panels::forms::{Form, Menu, MenuOption};
use crate::app::state::files;
use crate::app::ui::widgets::{Button, aside};
use crate::app::ui::{fields, keys, layout, theme};
use crate::content::{Content, FileError, write_atomically};
use crate::engine::ruleset::Rule;
use crate::lab::{Draft, DraftKind, Drafted, Subject};
use crate::rules::files::RuleOnDisk;

/// How many changes can be undone.
const DEPTH: usize = 200;

/// A draft, and the file that it is saved in.
#[derive(Clone, PartialEq)]
struct Work {
    draft: Draft,
    path: Option<PathBuf>,
}

impl From<Draft> for Work {
    fn from(draft: Draft) -> Work {
        Work { draft, path: None }
    }
}

pub struct Page {
    work: Work,
    past: Vec<Work>,
    /// The latest work of each other kind.
    others: Vec<Work>,
    /// The rule that the work's file held when the page last looked.
    on_disk: Option<&'static Rule>,
    /// The content that the draft builds on, and what the draft makes. They are worked out after each change.
    checked: Option<(Arc<Content>, Result<Drafted, String>)>,
    form: Form,
    starts: Option<Menu<Work>>,
    trial: trial::Trial,
    /// The status message that says where the work was last saved.
    status: String,
}

impl Default for Page {
    fn default() -> Page {
        let (past, others, on_disk, checked, form, starts, trial, status) = Default::default();
        Page {
            work: Draft::blank(DraftKind::Rule).into(),
            past,
            others,
            on_disk,
            checked,
            form,
            starts,
            trial,
            status,
        }
    }
}

/// Returns the work that edits a rule of the player's, or else starts from a copy of it.
fn work_on(rule: &Rule, files: &[RuleOnDisk]) -> Option<Work> {
    let path = files
        .iter()
        .find(|it| it.rule.as_ref().is_ok_and(|it| std::ptr::eq(*it, rule)))
        .map(|it| it.path.clone());
    Some(match rule.own_file() {
        Some(file) => Work { draft: Draft::editing(file), path },
        None => Draft::copy_of(DraftKind::Rule, serde_json::json!(rule.file?)).into(),
    })
}

impl Page {
    /// Whether the draft is tried in the setup's fight, and not in one of its own.
    pub fn uses_the_setup(&self) -> bool {
        self.work.draft.kind == DraftKind::Rule
    }

    /// Opens a rule that is written in the rule language.
    pub fn open(&mut self, rule: &Rule, files: &[RuleOnDisk]) {
        work_on(rule, files).into_iter().for_each(|work| self.replace(work));
    }

    fn replace(&mut self, work: Work) {
        self.past.drain(..self.past.len().saturating_sub(DEPTH - 1));
        self.past.push(self.work.clone());
        self.put(work);
    }

    fn put(&mut self, work: Work) {
        if work.draft.kind != self.work.draft.kind {
            self.others.retain(|it| it.draft.kind != self.work.draft.kind);
            self.others.push(self.work.clone());
        }
        self.on_disk = self.on_disk.filter(|_| work.path == self.work.path);
        (self.work, self.checked) = (work, None);
        self.status.clear();
    }

    /// Takes in a change that another program has made to the work's file. Undo brings back the draft.
    fn reload(&mut self, files: &[RuleOnDisk]) {
        let Some(&Ok(rule)) =
            files.iter().find(|it| Some(&it.path) == self.work.path.as_ref()).map(|it| &it.rule)
        else {
            return;
        };
        if self.on_disk.replace(rule).is_some_and(|old| !std::ptr::eq(old, rule)) {
            self.open(rule, files);
            self.status = "The file has changed, and was read again.".into();
        }
    }

    fn start_menu(&self, setup: &Setup, content: &Content, files: &[RuleOnDisk]) -> Menu<Work> {
        let kind = self.work.draft.kind;
        let option =
            |name: &str, help: &str, value| MenuOption { name: name.into(), help: help.into(), value };
        let mut rules: Vec<&Rule> = files.iter().filter_map(|it| it.rule.clone().ok()).collect();
        let in_use = [0, 1]
            .into_iter()
            .flat_map(|it| setup.rules(it).rules.clone())
            .filter(|it| it.own_file().is_some());
        in_use.for_each(|rule| rules.extend(rules.iter().all(|it| it.id != rule.id).then_some(rule)));
        let own = rules.into_iter().filter(|_| kind == DraftKind::Rule);
        let own = own.filter_map(|it| Some(option(it.name, "Edit this rule of yours.", work_on(it, files)?)));
        let models = kind
            .models(content)
            .into_iter()
            .map(|(name, it)| option(&name, "Start from a copy.", Draft::copy_of(kind, it).into()));
        Menu::new(
            "Start from",
            [option("An empty page", "", Draft::blank(kind).into())].into_iter().chain(own).chain(models),
        )
    }

    fn path(&self) -> PathBuf {
        let folder = if self.uses_the_setup() { "rules" } else { "packs" };
        self.work.path.clone().unwrap_or_else(|| files::path_for(folder, self.work.draft.name(), "ron"))
    }

    fn save(&mut self, made: &Drafted, files: &[RuleOnDisk]) -> Result<String, FileError> {
        let same_id = |rule: &Rule| files.iter().find(|it| it.rule.as_ref().is_ok_and(|it| it.id == rule.id));
        let mut path = self.path();
        if let Drafted::Rule(rule) = made {
            path = same_id(rule).filter(|_| self.work.path.is_none()).map_or(path, |it| it.path.clone());
        }
        // The form has no place for a file's comments, or for the rest of a pack, so the earlier text is kept.
        let earlier = std::fs::read_to_string(&path)
            .ok()
            .filter(|text| self.work.path.is_none() || text.contains("//") || text.contains("/*"));
        let mut status = format!("Written to {}", path.display());
        if let Some(text) = earlier {
            let copy = files::free_path("replaced", &files::stem(&path), "ron");
            write_atomically(&copy, text.as_bytes())?;
            status += ". What it held is in the folder \"replaced\".";
        }
        write_atomically(&path, made.to_file().map_err(|it| FileError::new(&path, it))?.as_bytes())?;
        (self.work.path, self.work.draft.keeps_id) = (Some(path), true);
        self.on_disk = if let Drafted::Rule(rule) = made { Some(rule) } else { None };
        Ok(status)
    }

    /// Draws the buttons that save what the draft makes, or take it to another page.
    fn uses(&mut self, ui: &mut Ui, setup: &mut Setup, files: &[RuleOnDisk], frame: &mut PageContext) {
        let Some((_, made)) = self.checked.clone() else { return };
        let (unsound, width) =
            (made.is_err().then_some("It is not sound yet."), (ui.available_width() / 3.0 - 6.0).floor());
        let button = |icon, name| Button::new(icon, name).size(width, 30.0).disabled(unsound);
        let name = if self.work.path.is_none() && self.path().exists() { "Replace" } else { "Save" };
        if let (true, Ok(made)) = (button(icon::FLOPPY_DISK, name).key(keys::SAVE).used(ui), &made) {
            self.status = frame.opener.file_errors.ok_or_show(self.save(made, files)).unwrap_or_default();
        }
        for (tab, icon, name) in [
            (Tab::Sandbox, icon::PAINT_BRUSH, "Try it by hand"),
            (Tab::Measure, icon::CHART_BAR, "Measure it"),
        ] {
            match (button(icon, name).used(ui), &made) {
                (true, Ok(Drafted::Rule(rule))) => setup.set_with_and_without(rule, tab == Tab::Sandbox),
                (true, Ok(Drafted::Pack(_, scene))) => setup.set_subject(Subject::Scenario(scene.clone())),
                _ => continue,
            }
            frame.navigation = Some(Navigation::Turn(tab));
        }
    }

    fn top(&mut self, ui: &mut Ui, setup: &Setup, content: &Content, files: &[RuleOnDisk]) {
        if Button::new(icon::FOLDER_OPEN, "Start from…").size(0.0, 26.0).used(ui) {
            self.starts = Some(self.start_menu(setup, content, files));
        }
        let undo = Button::new(icon::ARROW_U_UP_LEFT, "Undo").key(keys::UNDO).unmarked().size(0.0, 26.0);
        if let Some(before) = undo
            .disabled(self.past.is_empty().then_some("There is nothing to undo."))
            .used(ui)
            .then(|| self.past.pop())
            .flatten()
        {
            self.put(before);
        }
        let names = DraftKind::ALL.map(|it| format!("{it:?}"));
        let kinds: Vec<_> = DraftKind::ALL.into_iter().zip(names.iter().map(String::as_str)).collect();
        if let Some(kind) = fields::choice(ui, &self.work.draft.kind, &kinds) {
            self.replace(
                self.others
                    .iter()
                    .find(|it| it.draft.kind == kind)
                    .cloned()
                    .unwrap_or(Draft::blank(kind).into()),
            );
        }
    }

    fn edit(&mut self, ui: &mut Ui, content: &Content) {
        let Draft { kind, value, .. } = &self.work.draft;
        layout::scrolling(ui, kind.schema(), |ui| self.form.of(value, content).draft(ui, *kind));
        if let Some(value) = self.form.finish(ui.ctx(), value) {
            let mut work = self.work.clone();
            work.draft.value = value;
            work.draft.complete();
            self.replace(work);
        }
    }

    /// Checks the draft, unless that has been done since it last changed. Returns the content that it builds on.
    fn check(&mut self, setup: &Setup, frame: &mut PageContext) -> Arc<Content> {
        let (content, _) = self.checked.get_or_insert_with(|| {
            let built_in = frame.opener.launch.content.clone();
            let content = files::content(&frame.opener.launch)
                .ok()
                .filter(|_| self.work.draft.kind != DraftKind::Rule)
                .unwrap_or(built_in);
            (self.trial.is_stale, frame.is_moving) = (true, true);
            (content.clone(), self.work.draft.made(&content))
        });
        self.trial.is_stale |= std::mem::replace(&mut self.trial.seen, setup.version) != setup.version;
        content.clone()
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        setup: &mut Setup,
        files: &[RuleOnDisk],
        frame: &mut PageContext,
    ) {
        self.reload(files);
        let (left, right) = layout::cut_left(rect, (rect.width() * 0.46).round());
        let (top, left) = layout::cut_top(left, 40.0);
        let (bottom, form) = layout::cut_bottom(left, if self.status.is_empty() { 50.0 } else { 88.0 });
        let content = self.check(setup, frame);
        layout::panel(ui, "form", form, |ui| self.edit(ui, &content));
        layout::bar(ui, "kinds", top, |ui| self.top(ui, setup, &content, files));
        Menu::show(&mut self.starts, ui.ctx()).into_iter().for_each(|work| self.replace(work));
        self.check(setup, frame);
        layout::panel(ui, "uses", bottom, |ui| {
            ui.horizontal(|ui| self.uses(ui, setup, files, frame));
            ui.label(aside(&self.status).size(12.0).color(theme::GOOD));
        });
        if let Some((_, made)) = &self.checked {
            self.trial.show(ui, right, (&self.work.draft, made), setup, frame);
        }
    }
}
