//! Keeps the Lab's rulesets up to date with the rule files on disk.

use bevy_egui::egui::{Label, Rect, Ui};
use egui_phosphor::fill as icon;

use super::setup::Setup;
use crate::app::ui::widgets::{Button, aside};
use crate::app::ui::{landmarks, layout, theme};
use crate::engine::ruleset::Rule;
use crate::rules::files::{self, RuleOnDisk};
use crate::rules::toggle;

/// The player's rule files, as they were in the last frame.
#[derive(Default)]
pub struct Watcher {
    pub files: Vec<RuleOnDisk>,
    /// The last sound version of each file's rule.
    sound: Vec<&'static Rule>,
    /// The copies that the user has chosen to keep, though their files differ.
    kept: Vec<&'static Rule>,
}

fn is_in_use(setup: &Setup, test: impl Fn(&'static Rule) -> bool) -> Option<&'static Rule> {
    [0, 1].into_iter().flat_map(|which| setup.rules(which).rules.iter().copied()).find(|it| test(it))
}

/// Puts a rule in place of one version of it, in both rulesets.
fn replace(setup: &mut Setup, old: &Rule, new: &'static Rule) {
    for which in [0, 1] {
        setup.change_rules(which, |rules| {
            rules.rules.iter().any(|it| std::ptr::eq(*it, old)).then(|| toggle(rules, new, true)).is_some()
        });
    }
}

impl Watcher {
    /// Reads the files that have changed, and puts their rules in place of the earlier versions.
    pub fn update(&mut self, setup: &mut Setup) {
        self.files = files::watched();
        let mut now: Vec<&'static Rule> = self.files.iter().filter_map(|it| it.rule.clone().ok()).collect();
        let mut ids = std::collections::BTreeSet::new();
        // Two files may hold two versions of one rule, to be compared.
        let twice: Vec<_> = now.iter().filter(|it| !ids.insert(&it.id)).map(|it| it.id.clone()).collect();
        now.retain(|it| !twice.contains(&it.id));
        for new in now {
            match self.sound.iter_mut().find(|it| it.id == new.id) {
                Some(old) if !std::ptr::eq(*old, new) => replace(setup, std::mem::replace(old, new), new),
                Some(_) => {}
                None => self.sound.push(new),
            }
        }
    }

    /// Draws a bar about a file that cannot be read, or about an older copy of a rule. Returns the rest of `rect`.
    pub fn bar(&mut self, ui: &mut Ui, rect: Rect, setup: &mut Setup) -> Rect {
        let is_known = |rule: &Rule| {
            self.kept
                .iter()
                .copied()
                .chain(self.files.iter().filter_map(|it| it.rule.clone().ok()))
                .any(|it| std::ptr::eq(it, rule))
        };
        let older = self.sound.iter().find_map(|&new| {
            Some((is_in_use(setup, |it| it.id == new.id && !std::ptr::eq(it, new) && !is_known(it))?, new))
        });
        let error = self.files.iter().find_map(|it| it.rule.as_ref().err());
        if older.is_none() && error.is_none() {
            return rect;
        }
        let (bar, rest) = layout::cut_top(rect, 42.0);
        layout::bar(ui, "rule files", bar, |ui| {
            if let Some(error) = error {
                let name = error.file.file_name().unwrap_or_default().to_string_lossy();
                let line = error.line.map(|it| format!(", line {it}")).unwrap_or_default();
                let label = ui.add(
                    Label::new(
                        aside(format!("{} {name}{line}: {}", icon::WARNING, error.cause)).color(theme::BAD),
                    )
                    .truncate(),
                );
                landmarks::note(ui.ctx(), "A rule file has an error", label.rect.center());
            } else if let Some((old, new)) = older {
                ui.label(
                    aside(format!(
                        "This scene holds its own copy of {}, which differs from your file.",
                        old.name
                    ))
                    .color(theme::BRASS),
                );
                Button::new(icon::ARROWS_CLOCKWISE, "Use the new one")
                    .lit(true)
                    .used(ui)
                    .then(|| replace(setup, old, new));
                self.kept.extend(Button::new("", "Keep the copy").used(ui).then_some(old));
            }
        });
        rest
    }
}
