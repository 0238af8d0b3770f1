//! The gallery: every rule, with its demonstration playing.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy_egui::egui::{Key, Rect, Ui};
use egui_phosphor::fill as icon;

use super::replay_player::ReplayPlayer;
use super::setup::Setup;
use super::viewport::OverlayChoice;
use super::{Navigation, PageContext, Tab, compare, rule_settings};
use crate::app::panels::rule_switches;
use crate::app::ui::keys::Shortcut::{Ctrl, Plain};
use crate::app::ui::widgets::{Button, aside, styled};
use crate::app::ui::{fields, keys, layout, theme, widgets};
use crate::content::{Content, FileError, embedded};
use crate::engine::ruleset::{Rule, RuleSource, RuleTopic};
use crate::lab::sim::Variant;
use crate::lab::{LoadedScenario, Playback, Subject, read_scenario};
use crate::rules::combat::knockback;
use crate::rules::{self, written};

/// A rule's demonstration, under settings that the user may have changed.
struct Demo {
    rule: &'static Rule,
    loaded: LoadedScenario,
    /// The description of the demonstration, from the comment at the top of its file.
    story: String,
    player: ReplayPlayer,
}

#[derive(Default)]
pub struct Page {
    search: String,
    set: Option<RuleSource>,
    demo: Option<Demo>,
    overlay_choice: OverlayChoice,
}

fn player(loaded: &LoadedScenario) -> Result<ReplayPlayer, FileError> {
    let variant = Variant { label: written::label(&loaded.rules), rules: loaded.rules.clone() };
    let subject = Subject::Scenario(loaded.clone().into());
    ReplayPlayer::new(
        &compare::script(&subject).unwrap_or(Playback::Computer(subject.into(), 0, None)),
        &[variant],
    )
}

impl Demo {
    fn of(rule: &'static Rule, content: Arc<Content>) -> Result<Demo, FileError> {
        let Some(source) = embedded::asset("demos", rule.id.as_ref()).filter(|_| rule.own_file().is_none())
        else {
            let fight = embedded::subject_or_file(embedded::FIGHTS[2].as_ref())?;
            let mut loaded = read_scenario(&fight, &content, None)?;
            rules::toggle(&mut loaded.rules, rule, true);
            let story = "A rule of your own. The computer plays one of the Lab's fights with it.".into();
            return Ok(Demo { rule, story, player: player(&loaded)?, loaded });
        };
        let story: Vec<_> =
            source.text.lines().map_while(|line| line.strip_prefix("//")).map(str::trim).collect();
        let loaded = read_scenario(&source, &embedded::content(), None)?;
        Ok(Demo { rule, story: story.join(" "), player: player(&loaded)?, loaded })
    }

    /// Makes the demonstration the setup's subject, with one ruleset that lacks the rule and one that has it.
    fn onto(&self, setup: &mut Setup, with_it_first: bool) {
        let (mut without, with) = (self.loaded.rules.clone(), self.loaded.rules.clone());
        rules::toggle(&mut without, self.rule, false);
        setup.replace_rules(if with_it_first { [with, without] } else { [without, with] });
        setup.set_subject(Subject::Scenario(self.loaded.clone().into()));
    }

    fn text(&mut self, ui: &mut Ui, setup: &mut Setup, frame: &mut PageContext) {
        let rule = self.rule;
        ui.label(styled(rule.name, theme::display(21.0), theme::BRASS));
        let sets: Vec<_> = rule.sets.iter().map(|set| set.name()).collect();
        if rule.file.is_none() {
            ui.label(aside(format!("{}, from {}", rule.id, sets.join(" and "))));
        } else {
            ui.horizontal(|ui| {
                let name = if rule.own_file().is_some() { "Edit it" } else { "Edit a copy" };
                let is_used = Button::new(icon::PENCIL_SIMPLE, name).size(0.0, 24.0).used(ui);
                is_used.then(|| frame.navigation = Some(Navigation::Write(rule)));
                ui.label(aside(format!("{}, a rule file", rule.id)));
            });
        }
        ui.horizontal(|ui| {
            let width = (ui.available_width() - 12.0) / 3.0;
            for (tab, name, text) in [
                (
                    Tab::Compare,
                    "Compare",
                    "Play this demonstration without the rule and with it, side by side.",
                ),
                (Tab::Sandbox, "Tinker", "Take this demonstration to the sandbox."),
                (
                    Tab::Measure,
                    "Measure",
                    "See what adding this rule to Rules A does to the Lab's fight, over many runs.",
                ),
            ] {
                if Button::new("", name).size(width, 28.0).with_tooltip(ui, |ui| _ = ui.label(text)).used {
                    if tab == Tab::Measure {
                        self.to_measure(setup)
                    } else {
                        self.onto(setup, tab == Tab::Sandbox)
                    }
                    frame.navigation = Some(Navigation::Turn(tab));
                }
            }
        });
        layout::scrolling(ui, rule.name, |ui| {
            rule.clauses.iter().for_each(|clause| {
                _ = ui.label(styled(
                    rules::wording::worded(&self.loaded.rules, rule, clause),
                    theme::text(14.0),
                    theme::CREAM,
                ))
            });
            rule_switches::relations(rule).for_each(|line| _ = ui.label(aside(line).color(theme::BRASS)));
            if !rule.fields.is_empty() {
                widgets::heading(ui, "Settings");
                if rule_settings::form(ui, &mut self.loaded.rules, rule) {
                    frame
                        .opener
                        .file_errors
                        .ok_or_show(player(&self.loaded))
                        .into_iter()
                        .for_each(|it| self.player = it);
                }
            }
            if !rule.rulings.is_empty() {
                widgets::heading(ui, "Our rulings");
                rule.rulings.iter().for_each(|ruling| {
                    _ = ui.label(aside(
                        rules::wording::worded(&self.loaded.rules, rule, ruling).replace('`', ""),
                    ))
                });
            }
        });
    }

    /// Sets the setup's two rulesets to Rules A without the rule and Rules A with it.
    fn to_measure(&self, setup: &mut Setup) {
        setup.set_with_and_without(self.rule, false);
        let mut both = [0, 1].map(|which| setup.rules(which).clone());
        both.iter_mut().for_each(|it| it.settings.extend(self.loaded.rules.settings.clone()));
        setup.replace_rules(both);
    }
}

/// Whether each word of `search` is in the rule's id, name, summary, topic or clauses.
fn is_found(rule: &Rule, search: &str) -> bool {
    let text = [&[rule.id.as_ref(), rule.name, rule.summary, &format!("{:?}", rule.topic)], rule.clauses]
        .concat()
        .join(" ");
    let text =
        if search.is_empty() { text } else { rules::wording::worded(&Default::default(), rule, &text) };
    search.to_lowercase().split_whitespace().all(|word| text.to_lowercase().contains(word))
}

impl Page {
    /// Draws the searchable list of rules, and returns the rule that is picked.
    fn list(
        &mut self,
        ui: &mut Ui,
        mut topics: BTreeMap<RuleTopic, Vec<&'static Rule>>,
    ) -> Option<&'static Rule> {
        let search = fields::text(ui, "Search the rules", &mut self.search, ui.available_width() - 10.0);
        Ctrl(Key::F).pressed(ui.ctx()).then(|| search.request_focus());
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            for set in [None].into_iter().chain(RuleSource::ALL.map(Some)) {
                let button =
                    Button::new("", set.map_or("All", RuleSource::tag)).size(32.0, 24.0).lit(self.set == set);
                let shown =
                    button.with_tooltip(ui, |ui| _ = ui.label(set.map_or("Every set", RuleSource::name)));
                self.set = if shown.used { set } else { self.set };
            }
        });

        let is_wanted = |rule: &&Rule| {
            is_found(rule, &self.search) && self.set.is_none_or(|set| rule.sets.contains(&set))
        };
        topics.values_mut().for_each(|rules| rules.retain(is_wanted));
        let found: Vec<&'static Rule> = topics.values().flatten().copied().collect();
        let place = found.iter().position(|rule| self.demo.as_ref().is_some_and(|it| it.rule.id == rule.id));
        let stepped = [(Key::ArrowUp, -1), (Key::ArrowDown, 1)]
            .into_iter()
            .find(|it| widgets::has_keys(ui) && Plain(it.0).pressed(ui.ctx()));
        let stepped =
            stepped.and_then(|(_, way)| found.get(place.map_or(0, |it| it.saturating_add_signed(way))));
        let entered = found.first().filter(|_| search.lost_focus() && keys::CONFIRM.pressed(ui.ctx()));
        let by_key = stepped.or(entered).copied();
        let mut picked = by_key;
        layout::scrolling(ui, "rules", |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            if found.is_empty() {
                ui.label(aside("No rule matches."));
            }
            for (topic, rules) in topics.into_iter().filter(|it| !it.1.is_empty()) {
                widgets::heading(ui, &format!("{topic:?}"));
                for rule in rules {
                    let is_lit = place.is_some_and(|it| found[it].id == rule.id);
                    let button = Button::new("", rule.name).size(ui.available_width(), 26.0).lit(is_lit);
                    let shown = button.with_tooltip(ui, |ui| {
                        _ = ui.label(rules::wording::worded(&Default::default(), rule, rule.summary))
                    });
                    by_key
                        .filter(|it| it.id == rule.id)
                        .into_iter()
                        .for_each(|_| shown.response.scroll_to_me(None));
                    picked = shown.used.then_some(rule).or(picked);
                }
            }
        });
        picked
    }

    pub fn show(&mut self, ui: &mut Ui, rect: Rect, setup: &mut Setup, frame: &mut PageContext) {
        let (list, rest) = layout::cut_left(rect, 240.0);
        let (text, rest) = layout::cut_right(rest, (rect.width() * 0.26).round());
        let topics = rules::by_topic(setup.rules(0));
        let is_newer = |it: &&&Rule| {
            self.demo.as_ref().is_some_and(|demo| demo.rule.id == it.id && !std::ptr::eq(demo.rule, **it))
        };
        let rewritten = topics.values().flatten().find(is_newer).copied();
        let picked = layout::panel(ui, "list", list, |ui| self.list(ui, topics)).or(rewritten);
        if let Some(rule) = picked.or(self.demo.is_none().then_some(&knockback::RULE)) {
            (self.demo, self.overlay_choice.who) = (
                frame.opener.file_errors.ok_or_show(Demo::of(rule, frame.opener.launch.content.clone())),
                None,
            );
        }
        let Some(demo) = &mut self.demo else { return };
        layout::panel(ui, "text", text, |ui| demo.text(ui, setup, frame));
        let story =
            ui.painter().layout(demo.story.clone(), theme::story(15.0), theme::CREAM, rest.width() - 22.0);
        let (top, rest) = layout::cut_top(rest, story.size().y.max(36.0) + 20.0);
        layout::panel(ui, "story", top, |ui| ui.label(story));
        demo.player.show(ui, rest, &mut self.overlay_choice, frame);
    }
}
