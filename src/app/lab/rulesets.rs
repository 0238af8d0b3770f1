//! The ruleset editor: switches, settings, the file and the handout.

use std::path::Path;

use bevy_egui::egui::{Rect, TextEdit, Ui};
use egui_phosphor::fill as icon;

use super::setup::Setup;
use super::{PageContext, rule_settings};
use crate::app::panels::rule_switches;
use crate::app::state::files;
use crate::app::ui::widgets::{Button, aside, styled};
use crate::app::ui::{fields, keys, landmarks, layout, theme, widgets};
use crate::content::{FileError, Source};
use crate::engine::ruleset::{Rule, Ruleset};
use crate::rules::{self, wording, written};

#[derive(Default)]
pub struct Page {
    /// The index of the setup's ruleset that the page edits.
    which: usize,
    /// The rule whose settings are shown.
    open: Option<&'static Rule>,
    typed_path: String,
    /// The status message about the last file that was written.
    status: String,
}

impl Page {
    /// Opens the settings of a rule of the first ruleset.
    pub fn turn_to(&mut self, rule: &'static Rule) {
        (self.which, self.open) = (0, Some(rule));
    }

    fn switches(&mut self, ui: &mut Ui, rules: &mut Ruleset) -> bool {
        widgets::heading(ui, "Start from");
        let mut is_changed = rule_switches::presets(ui, rules);
        layout::scrolling(ui, "switches", |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            for (topic, of_it) in rules::by_topic(rules) {
                widgets::heading(ui, &format!("{topic:?}"));
                for rule in of_it {
                    if rule_switches::switch(ui, rules, rule) {
                        (is_changed, self.open) = (true, Some(rule));
                    }
                }
            }
        });
        is_changed
    }

    fn settings(&mut self, ui: &mut Ui, rules: &mut Ruleset) -> bool {
        widgets::heading(ui, "DCs, dice and tables");
        let tunable: Vec<&'static Rule> =
            rules.rules.iter().copied().filter(|rule| !rule.fields.is_empty()).collect();
        let Some(&open) =
            tunable.iter().find(|rule| self.open.is_some_and(|it| it.id == rule.id)).or(tunable.first())
        else {
            ui.label(aside("No rule that is on has a setting."));
            return false;
        };
        layout::scrolling(ui, "settings", |ui| {
            ui.horizontal_wrapped(|ui| {
                for rule in tunable {
                    let shown = Button::new(icon::SLIDERS, rule.name)
                        .size(0.0, 24.0)
                        .lit(rule.id == open.id)
                        .with_tooltip(ui, |ui| _ = ui.label(wording::worded(rules, rule, rule.summary)));
                    landmarks::note(
                        ui.ctx(),
                        format_args!("Settings of {}", rule.id),
                        shown.response.rect.center(),
                    );
                    self.open = shown.used.then_some(rule).or(self.open);
                }
            });
            ui.separator();
            ui.label(styled(wording::worded(rules, open, open.summary), theme::story(15.0), theme::CREAM));
            rule_settings::form(ui, rules, open)
        })
    }

    fn file(&mut self, ui: &mut Ui, rules: &mut Ruleset, frame: &mut PageContext) -> bool {
        let width = ui.available_width();
        widgets::heading(ui, "Your ruleset");
        let mut is_changed = fields::text(ui, "Its name", &mut rules.name, width - 8.0).changed();
        let about = TextEdit::multiline(&mut rules.about)
            .hint_text("A few words for the players")
            .char_limit(600)
            .desired_rows(3);
        is_changed |= ui.add(about.desired_width(width)).changed();
        let unnamed = rules.name.trim().is_empty().then_some("It needs a name.");
        for (folder, ending, icon, names, key) in [
            ("rulesets", "ron", icon::FLOPPY_DISK, ["Save", "Replace the saved one"], Some(keys::SAVE)),
            ("handouts", "html", icon::PRINTER, ["Export the handout", "Replace the handout"], None),
        ] {
            let path = files::path_for(folder, &rules.name, ending);
            if Button::new(icon, names[usize::from(path.exists())])
                .key(key)
                .size(width, 32.0)
                .disabled(unnamed)
                .used(ui)
            {
                let text = if key.is_some() { written::file(rules) } else { Ok(written::handout(rules)) };
                self.status =
                    frame.opener.file_errors.write(&path, text.map_err(|it| FileError::new(&path, it)));
            }
        }
        ui.label(aside(&self.status).color(theme::GOOD));
        ui.label(aside("A saved ruleset is listed beside the presets, in a new game too, and --rules takes its file. The handout is a page to print from a browser."));

        widgets::heading(ui, "Open a file");
        let field = fields::text(ui, "A ruleset's path, and Enter", &mut self.typed_path, width - 8.0);
        if field.lost_focus() && keys::CONFIRM.pressed(ui.ctx()) && !self.typed_path.trim().is_empty() {
            let read = Source::read(Path::new(self.typed_path.trim().trim_matches('"')))
                .and_then(|file| rules::from_file(&file));
            is_changed |= frame.opener.file_errors.ok_or_show(read).map(|read| *rules = read).is_some();
        }
        widgets::heading(
            ui,
            &format!("{} house rule{}", rules.rules.len(), if rules.rules.len() == 1 { "" } else { "s" }),
        );
        let list = written::list(rules).join(", ");
        layout::scrolling(ui, "list", |ui| ui.label(aside(list)));
        is_changed
    }

    pub fn show(&mut self, ui: &mut Ui, rect: Rect, setup: &mut Setup, frame: &mut PageContext) {
        let (left, rest) = layout::cut_left(rect, 320.0);
        let (right, middle) = layout::cut_right(rest, 300.0);
        let (top, left) = layout::cut_top(left, 42.0);
        let (shelf, middle) =
            if setup.has_set_aside() { layout::cut_top(middle, 42.0) } else { (Rect::NOTHING, middle) };
        if setup.has_set_aside() {
            layout::bar(ui, "set aside", shelf, |ui| setup.way_back(ui));
        }
        let which = layout::bar(ui, "which", top, |ui| {
            fields::choice(ui, &self.which, &[(0, "Edit Rules A"), (1, "Edit Rules B")])
        });
        self.which = which.unwrap_or(self.which);
        setup.change_rules(self.which, |rules| {
            layout::panel(ui, "switches", left, |ui| self.switches(ui, rules))
                | layout::panel(ui, "settings", middle, |ui| self.settings(ui, rules))
                | layout::panel(ui, "file", right, |ui| self.file(ui, rules, frame))
        });
    }
}
