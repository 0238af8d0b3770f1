//! What the Lab's pages work on: one subject and two rulesets, and the bar and dialogs that choose them.

use std::path::Path;

use bevy_egui::egui::{Context, ScrollArea, Ui};
use egui_phosphor::fill as icon;

use super::{Navigation, PageContext, Tab};
use crate::app::panels::rule_switches;
use crate::app::state::files;
use crate::app::ui::widgets::{Button, aside, styled};
use crate::app::ui::{fields, keys, landmarks, theme, widgets};
use crate::content::{FileError, Source, embedded};
use crate::engine::ruleset::{Rule, Ruleset};
use crate::lab::sim::Variant;
use crate::lab::{Request, Subject};
use crate::rules::{self, written};

/// The letters that name the two rulesets.
pub const LETTERS: [&str; 2] = ["A", "B"];

const WIDTH: f32 = 780.0;

/// The width of the button that restores edited rulesets.
const WAY_BACK: f32 = 120.0;

/// The setup dialog that is open.
enum Choosing {
    /// The dialog that chooses the subject, with the path typed so far.
    Subject(String),
    Rules(usize),
}

/// The subject and the two rulesets that the Lab's pages share.
pub struct Setup {
    subject: Subject,
    rules: [Ruleset; 2],
    /// The display names of the rulesets.
    labels: [String; 2],
    /// Whether the user has edited each ruleset.
    is_edited: [bool; 2],
    /// The edited rulesets that have been replaced, each with its index in `rules`.
    set_aside: Vec<(usize, Ruleset)>,
    /// A counter that goes up each time the subject is replaced.
    pub subject_version: u64,
    /// A counter that goes up with each change to the setup, so that the pages know when to start again.
    pub version: u64,
    /// The last checkpoint that was sent to the Lab from a game.
    moment: Option<Subject>,
    choosing: Option<Choosing>,
}

/// Applies any pending Lab request to the setup, and returns the setup. With no setup or request yet, opens
/// the first built-in fight.
pub fn take_requests<'b>(
    setup: &'b mut Option<Setup>,
    tab: &mut Tab,
    frame: &mut PageContext,
) -> Option<&'b mut Setup> {
    if setup.is_none() && frame.opener.launch.lab.is_none() {
        frame.opener.open_file_in_lab(embedded::subject_or_file(Path::new(embedded::FIGHTS[0])));
        frame.opener.launch.lab.iter_mut().for_each(|request| request.is_named = false);
    }
    if let Some(Request { subject, rules, other, watch, tactics, is_named }) = frame.opener.launch.lab.take()
    {
        let second = other.as_ref().unwrap_or(&rules);
        let labels =
            if other.is_some() { written::labels(&rules, second) } else { [&rules; 2].map(written::label) };
        let both = [&rules].into_iter().chain(&other).zip(labels);
        let variants = both.map(|(rules, label)| Variant { label, rules: rules.clone() }).collect();
        frame.navigation =
            watch.map(|seed| Navigation::Watch(subject.clone().into(), variants, seed, tactics));
        if is_named && !matches!(*tab, Tab::Compare | Tab::Sandbox | Tab::Rules) {
            *tab = Tab::Measure;
        }
        let is_moment = matches!(subject, Subject::Moment(..));
        let was_chosen = setup.as_mut().is_some_and(|it| it.choosing.take().is_some());
        match setup {
            // A user who picks another fight is still asking about the same rules, so the rulesets stay.
            Some(setup) if was_chosen && !is_moment => setup.set_subject(subject),
            _ => {
                let opposite = if rules.rules.is_empty() { "house" } else { "core" };
                let other = other
                    .or_else(|| rules::presets().iter().find(|it| it.0 == opposite).map(|it| it.1.clone()));
                let setup = setup.get_or_insert_with(|| Setup::new(subject.clone()));
                setup.moment = is_moment.then(|| subject.clone()).or(setup.moment.take());
                setup.set_subject(subject);
                setup.replace_rules([rules, other.unwrap_or_default()]);
            }
        }
    }
    setup.as_mut()
}

impl Setup {
    fn new(subject: Subject) -> Setup {
        let (rules, labels, is_edited, set_aside, moment, choosing) = Default::default();
        Setup {
            subject,
            rules,
            labels,
            is_edited,
            set_aside,
            subject_version: 0,
            version: 0,
            moment,
            choosing,
        }
    }

    pub fn subject(&self) -> &Subject {
        &self.subject
    }

    pub fn set_subject(&mut self, subject: Subject) {
        self.subject = subject;
        self.subject_version += 1;
        self.version += 1;
    }

    pub fn rules(&self, which: usize) -> &Ruleset {
        &self.rules[which]
    }

    fn set_rules(&mut self, which: usize, rules: Ruleset, is_edited: bool) {
        (self.rules[which], self.is_edited[which]) = (rules, is_edited);
        self.labels = written::labels(&self.rules[0], &self.rules[1]);
        self.version += 1;
    }

    /// Replaces a ruleset, and sets the old one aside if the user has edited it.
    fn displace(&mut self, which: usize, rules: Ruleset, is_edited: bool) {
        if self.is_edited[which] {
            self.set_aside.push((which, self.rules[which].clone()));
        }
        self.set_rules(which, rules, is_edited);
    }

    /// Replaces both rulesets. Edited ones are set aside, and [`Setup::restore_edited`] restores them.
    pub fn replace_rules(&mut self, both: [Ruleset; 2]) {
        both.into_iter().enumerate().for_each(|(which, rules)| self.displace(which, rules, false));
    }

    /// Makes the two rulesets Rules A without a rule and Rules A with it, or the other way round.
    pub fn set_with_and_without(&mut self, rule: &'static Rule, is_with_first: bool) {
        let mut rules = Ruleset { name: String::new(), ..self.rules[0].clone() };
        self.replace_rules([is_with_first, !is_with_first].map(|is_on| {
            rules::toggle(&mut rules, rule, is_on);
            rules.clone()
        }));
    }

    /// Restores the rulesets that were set aside. Unless `is_asked`, a ruleset that has been edited since
    /// keeps its place.
    pub fn restore_edited(&mut self, is_asked: bool) {
        for which in [0, 1] {
            let oldest = self.set_aside.iter().position(|it| it.0 == which);
            if let Some(place) = oldest.filter(|_| is_asked || !self.is_edited[which]) {
                let (_, rules) = self.set_aside.remove(place);
                self.displace(which, rules, true);
            }
        }
    }

    pub fn has_set_aside(&self) -> bool {
        !self.set_aside.is_empty()
    }

    /// Draws a button that restores the edited rulesets, if any is set aside.
    pub fn way_back(&mut self, ui: &mut Ui) {
        if self.set_aside.is_empty() {
            return;
        }
        let names: Vec<_> = self.set_aside.iter().map(|it| written::label(&it.1)).collect();
        let button = Button::new(icon::ARROW_U_UP_LEFT, "Your rules").size(WAY_BACK - 8.0, 28.0).lit(true);
        if button
            .with_tooltip(ui, |ui| _ = ui.label(format!("Bring back what you edited: {}", names.join("; "))))
            .used
        {
            self.restore_edited(true);
        }
    }

    /// Edits a ruleset with `change`, which returns whether it changed anything.
    pub fn change_rules(&mut self, which: usize, change: impl FnOnce(&mut Ruleset) -> bool) {
        let mut rules = self.rules[which].clone();
        if change(&mut rules) {
            self.set_rules(which, rules, true);
        }
    }

    /// Returns a ruleset with its label.
    pub fn variant(&self, which: usize) -> Variant {
        Variant { label: self.labels[which].clone(), rules: self.rules[which].clone() }
    }

    /// Draws the bar that shows the subject and the rulesets. Without `both`, it shows only the first
    /// ruleset.
    pub fn bar(&mut self, ui: &mut Ui, both: bool) {
        let taken = if self.set_aside.is_empty() { 230.0 } else { 230.0 + WAY_BACK };
        let width = ((ui.available_width() - taken) / 3.0).floor();
        let pick = |ui: &mut Ui, caption: &str, icon, words: &str| {
            ui.label(styled(format!(" {caption}"), theme::bold(14.0), theme::BRASS));
            let name =
                format!("{} {}", widgets::shortened(words, (width / 7.5) as usize - 6), icon::CARET_DOWN);
            let shown = Button::new(icon, &name)
                .size(width, 28.0)
                .with_tooltip(ui, |ui| _ = ui.label(words.replace(',', ", ")));
            landmarks::note(ui.ctx(), caption, shown.response.rect.center());
            shown.used
        };
        if pick(ui, "Fight", icon::SWORD, &title(&self.subject.name())) {
            self.choosing = Some(Choosing::Subject(String::new()));
        }
        for (which, letter) in LETTERS.iter().enumerate().take(1 + usize::from(both)) {
            if pick(ui, &format!("Rules {letter}"), icon::SCROLL, &self.labels[which]) {
                self.choosing = Some(Choosing::Rules(which));
            }
        }
        let swap = Button::new(icon::ARROWS_LEFT_RIGHT, "").size(30.0, 28.0);
        if both && swap.with_tooltip(ui, |ui| _ = ui.label("Swap the two rulesets")).used {
            let ([a, b], [is_a_edited, is_b_edited]) = (self.rules.clone(), self.is_edited);
            self.set_rules(0, b, is_b_edited);
            self.set_rules(1, a, is_a_edited);
            self.set_aside.iter_mut().for_each(|(place, _)| *place = 1 - *place);
        }
        self.way_back(ui);
    }

    /// Shows the dialog that chooses the subject or a ruleset's rules, if one is open.
    pub fn dialog(&mut self, ctx: &Context, frame: &mut PageContext) {
        let Some(mut choosing) = self.choosing.take() else { return };
        let is_closed = match &mut choosing {
            Choosing::Subject(typed) => {
                widgets::dialog(ctx, "What to play", WIDTH, |ui| self.subjects(ui, typed, frame))
            }
            &mut Choosing::Rules(which) => widgets::dialog(
                ctx,
                &format!("Rules {}", LETTERS[which]),
                (ctx.content_rect().width() - 70.0).min(1200.0),
                |ui| self.switches(ui, which),
            ),
        };
        self.choosing = (!is_closed).then_some(choosing);
    }

    fn switches(&mut self, ui: &mut Ui, which: usize) -> bool {
        let other = self.rules[1 - which].clone();
        self.change_rules(which, |rules| {
            let mut is_changed = rule_switches::presets(ui, rules);
            let topics: Vec<_> =
                rules::by_topic(&Ruleset { rules: rules::in_either(rules, &other), ..Ruleset::default() })
                    .into_iter()
                    .collect();
            ScrollArea::vertical().max_height(ui.ctx().content_rect().height() - 200.0).show(ui, |ui| {
                let (mut listed, count) = (0, topics.iter().map(|it| it.1.len() + 2).sum::<usize>());
                ui.columns(5, |columns| {
                    for (topic, of_it) in topics {
                        let ui = &mut columns[(5 * (listed + of_it.len() / 2) / count).min(4)];
                        listed += of_it.len() + 2;
                        ui.spacing_mut().item_spacing.y = 3.0;
                        widgets::heading(ui, &format!("{topic:?}"));
                        of_it
                            .into_iter()
                            .for_each(|rule| is_changed |= rule_switches::switch(ui, rules, rule));
                    }
                });
            });
            is_changed
        });
        let row = ui.horizontal(|ui| {
            let is_closed = Button::new("", "Done").key(keys::CANCEL).size(140.0, 32.0).lit(true).used(ui);
            if Button::new(icon::COPY, &format!("Start from {}", LETTERS[1 - which]))
                .size(140.0, 32.0)
                .used(ui)
            {
                self.displace(which, Ruleset { name: String::new(), ..other }, true);
            }
            ui.label(aside("DCs, dice and tables are under Rulesets."));
            is_closed
        });
        row.inner
    }

    /// Draws the "What to play" dialog, and returns whether to close it. A chosen file comes back as a Lab
    /// request, which closes the dialog then.
    fn subjects(&mut self, ui: &mut Ui, typed: &mut String, frame: &mut PageContext) -> bool {
        let (mut chosen, mut party, mut is_closed) = (None, None, false);
        let own = |folder: &str, ending| {
            files::listed(folder, ending).into_iter().map(|path| (files::stem(&path), Err(path)))
        };
        let ours =
            |sources: Vec<Source>| sources.into_iter().map(|it| (title(&files::stem(&it.path)), Ok(it)));
        let is_a_fight = matches!(self.subject, Subject::Scenario(_));
        let saved_parties =
            own("saves", "json").filter(|_| is_a_fight).map(|(name, file)| (format!("As in {name}"), file));
        let lists: [(&str, Vec<_>); 4] = [
            ("Fights", ours(embedded::fights()).chain(own("scenarios", "ron")).collect()),
            ("Whole dungeons", ours(embedded::levels()).chain(own("levels", "ron")).collect()),
            ("Saved games", own("saves", "json").collect()),
            ("With your own party", own("parties", "ron").chain(saved_parties).collect()),
        ];
        ScrollArea::vertical().max_height(340.0).show(ui, |ui| {
            ui.columns(4, |columns| {
                for (place, (ui, (heading, list))) in columns.iter_mut().zip(lists).enumerate() {
                    widgets::heading(ui, heading);
                    let button = |ui: &mut Ui, name: &str| {
                        Button::new("", &widgets::shortened(name, 24)).size(WIDTH / 4.0 - 8.0, 30.0).used(ui)
                    };
                    if let Some(moment) =
                        self.moment.clone().filter(|it| place == 2 && button(ui, &it.name()))
                    {
                        self.set_subject(moment);
                        is_closed = true;
                    }
                    if list.is_empty() {
                        ui.label(aside(if place == 3 {
                            "Enter one under New game, and it is listed here."
                        } else {
                            "None yet."
                        }));
                    }
                    for (_, file) in list.into_iter().filter(|it| button(ui, &it.0)) {
                        *(if place == 3 { &mut party } else { &mut chosen }) =
                            Some(file.or_else(|path| Source::read(&path)));
                    }
                }
            });
        });
        ui.add_space(8.0);
        fields::text(ui, "Or type the path of a scenario, a level or a save", typed, WIDTH - 8.0);
        ui.horizontal(|ui| {
            if Button::new("", "Open")
                .key(keys::CONFIRM)
                .size(140.0, 32.0)
                .disabled(typed.trim().is_empty().then_some("Type a path first."))
                .used(ui)
            {
                chosen = Some(Source::read(Path::new(typed.trim().trim_matches('"'))));
            }
            is_closed |= Button::new("", "Cancel").key(keys::CANCEL).size(140.0, 32.0).used(ui);
        });
        chosen.into_iter().for_each(|source| _ = frame.opener.open_file_in_lab(source));
        let seat = |file: Result<Source, FileError>| {
            self.subject.with_party_of(&file?, &*files::content(&frame.opener.launch)?)
        };
        let seated = party.map(seat).and_then(|it| frame.opener.file_errors.ok_or_show(it));
        is_closed | seated.map(|subject| self.set_subject(subject)).is_some()
    }
}

/// Returns a file's name as a title: capitalised, with spaces for hyphens.
pub fn title(name: &str) -> String {
    crate::content::words::capitalised(&name.replace('-', " "))
}
