//! The Lab's Measure page: choosing an experiment, and running it on other threads while its results fill in.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::thread::JoinHandle;

use bevy_egui::egui::{ComboBox, Key, Rect, Sense, Ui, vec2};
use egui_phosphor::fill as icon;

use super::PageContext;
use super::report::Report;
use super::setup::Setup;
use crate::app::state::files;
use crate::app::ui::keys::Shortcut::Plain;
use crate::app::ui::widgets::{Button, aside, styled};
use crate::app::ui::{fields, keys, landmarks, layout, theme, widgets};
use crate::content::{FileError, Rest, SideTactics, Tactics, write_atomically};
use crate::engine::ruleset::{Rule, Ruleset, SettingKind};
use crate::lab::sim::{Experiment, FAIR_WINS, MOST_RUNS, Measure, Plan, SimError, Sweep, Swept};
use crate::lab::{Day, MOST_FIGHTS, Subject};
use crate::rules::{self, settings};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Question {
    Versus,
    Alone,
    Rank,
    Sweep,
}

const QUESTIONS: [(Question, &str, &str); 4] = [
    (Question::Versus, "A against B", "Each run is played under both rulesets, with the same luck."),
    (Question::Alone, "A alone", "How the fight goes under Rules A."),
    (Question::Rank, "Rank A's rules", "Each rule of A is left out in turn, to see what it does."),
    (
        Question::Sweep,
        "Sweep a setting",
        "Rules A, with a setting, a count or the party's level at each of some values.",
    ),
];

/// An experiment that has been started. It is cancelled when it is dropped.
struct Running {
    experiment: Arc<Experiment>,
    thread: Option<JoinHandle<Result<(), SimError>>>,
    /// The [`Setup::version`] that the experiment was started from.
    version: u64,
    report: Report,
}

impl Drop for Running {
    fn drop(&mut self) {
        self.experiment.cancel();
    }
}

/// Something that can be swept, and its values as they are typed.
#[derive(Clone)]
struct SweepChoice {
    of: Swept,
    name: String,
    help: &'static str,
    values: String,
}

impl SweepChoice {
    fn of_setting(rule: &Rule, setting: &settings::Setting) -> Option<SweepChoice> {
        Some(SweepChoice {
            of: Swept::Setting(rule.id.clone(), setting.field.into()),
            name: format!("{}: {}", rule.name, setting.field.replace('_', " ")),
            help: setting.help,
            values: suggested(setting)?,
        })
    }

    fn of_party_level() -> SweepChoice {
        let help = "The level of the ready-made heroes.";
        SweepChoice { of: Swept::PartyLevel, name: "The party's level".into(), help, values: "1..6".into() }
    }

    /// Returns the party's level, the count of each foe, and every rule's settings.
    fn all(setup: &Setup, rules: &[&'static Rule]) -> Vec<SweepChoice> {
        let help = "The last are left out, or more are put round the first.";
        let count = |id: String| SweepChoice {
            name: format!("How many: {id}"),
            of: Swept::Count(id),
            help,
            values: "1..6".into(),
        };
        let settings = rules.iter().flat_map(|rule| {
            settings::settings(&Ruleset::default(), rule)
                .into_iter()
                .filter_map(|it| SweepChoice::of_setting(rule, &it))
        });
        let fights = SweepChoice {
            of: Swept::Fights,
            name: "Fights in a row".into(),
            help: "Each is against fresh foes, and a win is a win of them all.",
            values: "1..5".into(),
        };
        [SweepChoice::of_party_level(), fights]
            .into_iter()
            .chain(setup.subject().foes().into_iter().map(count))
            .chain(settings)
            .collect()
    }
}

pub struct Page {
    question: Question,
    sweep: SweepChoice,
    runs: u32,
    seed: u32,
    /// The tactics that the user has chosen, in place of the subject's own.
    tactics: Option<SideTactics>,
    stops_when_clear: bool,
    /// The fights in a row, which start as the first subject's own.
    day: Option<Day>,
    /// The percentage of wins that a sweep of counts or levels looks for.
    least_wins: u8,
    running: Option<Running>,
    /// The status message, which is an error or the path of an export, and whether it reports a success.
    status: (String, bool),
}

impl Default for Page {
    fn default() -> Page {
        let sweep = SweepChoice::of_party_level();
        Page {
            question: Question::Versus,
            sweep,
            runs: 1000,
            seed: 0,
            tactics: None,
            stops_when_clear: false,
            day: None,
            least_wins: FAIR_WINS,
            running: None,
            status: Default::default(),
        }
    }
}

/// Returns values to try around a setting's current value, or `None` if the setting cannot be swept.
fn suggested(setting: &settings::Setting) -> Option<String> {
    match setting.kind {
        SettingKind::Switch => Some("false, true".into()),
        SettingKind::Number { least, most } => Some(match setting.value.parse::<i64>().ok()? {
            own @ 0..=8 => format!("{}..{}", (own - 2).max(0), own + 2),
            own => format!("{}..{}:2", (own - 4).max(least), (own + 4).min(most)),
        }),
        SettingKind::OptionalNumber => Some("0..3".into()),
        SettingKind::Dice => Some("1d4, 1d6, 1d8, 1d10, 1d12".into()),
        SettingKind::Text | SettingKind::Table | SettingKind::List => None,
    }
}

impl Page {
    fn start(&mut self, setup: &Setup) -> Result<Running, SimError> {
        let plan = match self.question {
            Question::Versus => Plan::Versus(setup.rules(1).clone()),
            Question::Alone => Plan::Alone,
            Question::Rank => Plan::Rank(Measure::Wins),
            Question::Sweep => {
                let sweep = Sweep::new(self.sweep.of.clone(), &self.sweep.values).map_err(SimError::Plan)?;
                Plan::Sweep(Sweep { least_wins: self.least_wins, ..sweep })
            }
        };
        let subject =
            self.day.and_then(|it| setup.subject().with_day(it).ok()).unwrap_or(setup.subject().clone());
        let experiment =
            Experiment::new(subject, setup.rules(0), plan, self.runs, self.seed.into())?.with_heat_map();
        let experiment = self.tactics.into_iter().fold(experiment, Experiment::with_tactics);
        let experiment = Arc::new(if self.stops_when_clear { experiment.until_clear() } else { experiment });
        // One core is left for the window.
        let jobs =
            std::thread::available_parallelism().ok().and_then(|cores| NonZeroUsize::new(cores.get() - 1));
        let own = experiment.clone();
        let thread =
            std::thread::Builder::new().spawn(move || own.run(jobs.unwrap_or(NonZeroUsize::MIN), || {}));
        let thread = Some(thread.map_err(|error| SimError::Plan(error.to_string()))?);
        Ok(Running { report: Report::new(&experiment), experiment, thread, version: setup.version })
    }

    fn run(&mut self, setup: &Setup) {
        match self.start(setup) {
            Ok(running) => (self.running, self.status) = (Some(running), Default::default()),
            Err(error) => self.status = (crate::content::words::capitalised(&format!("{error}.")), false),
        }
    }

    /// Starts an experiment of 100 runs to rate the difficulty of the setup's dungeon.
    pub fn rate(&mut self, setup: &Setup) {
        (self.question, self.runs) = (Question::Alone, 100);
        self.run(setup);
    }

    fn setting(&mut self, ui: &mut Ui, setup: &Setup) {
        let list = ComboBox::from_id_salt("setting").width(ui.available_width()).height(380.0).truncate();
        let shown = list.selected_text(&self.sweep.name).show_ui(ui, |ui| {
            let known = rules::known(setup.rules(0));
            let key = ui.id().with(("settings", setup.version, known.len()));
            let all: Vec<SweepChoice> =
                ui.data(|data| data.get_temp(key)).unwrap_or_else(|| SweepChoice::all(setup, &known));
            for choice in &all {
                let shown = ui.selectable_label(false, &choice.name).on_hover_text(choice.help);
                landmarks::note(ui.ctx(), &choice.name, shown.rect.center());
                if shown.clicked() {
                    self.sweep = choice.clone();
                }
            }
            ui.data_mut(|data| data.insert_temp(key, all));
        });
        landmarks::note(ui.ctx(), "Setting", shown.response.rect.center());
        ui.label(aside(self.sweep.help));
        fields::text(ui, "Values: 0..4, or 1d4, 1d6", &mut self.sweep.values, ui.available_width() - 10.0);
        if !matches!(self.sweep.of, Swept::Setting(..)) {
            fields::captioned(ui, "Must win, in %", 110.0, |ui| {
                _ = fields::number(ui, "Must win", &mut self.least_wins, 1..=100)
            });
        }
    }

    /// Shows the number of fights in a row and the rest between them, for a subject that can have several.
    fn day(&mut self, ui: &mut Ui, subject: &Subject) {
        if !subject.is_one_fight() {
            return;
        }
        let day = self.day.get_or_insert(subject.day());
        fields::captioned(ui, "Fights in a row", 110.0, |ui| {
            _ = fields::number(ui, "Fights in a row", &mut day.fights, 1..=MOST_FIGHTS)
        });
        if day.fights > 1 || (self.question == Question::Sweep && self.sweep.of == Swept::Fights) {
            let rests = [(None, "No rest"), (Some(Rest::Short), "Short"), (Some(Rest::Long), "Long")];
            day.rest = fields::choice(ui, &day.rest, &rests).unwrap_or(day.rest);
        }
    }

    fn controls(&mut self, ui: &mut Ui, setup: &Setup, frame: &mut PageContext) {
        let width = ui.available_width();
        for (place, (question, name, _)) in QUESTIONS.into_iter().enumerate() {
            let button = Button::new("", name)
                .key(keys::Shortcut::numbered(place))
                .size(width, 28.0)
                .lit(self.question == question);
            self.question = if button.used(ui) { question } else { self.question };
        }
        if self.question == Question::Sweep {
            self.setting(ui, setup)
        } else {
            _ = ui.label(aside(QUESTIONS[self.question as usize].2))
        }
        ui.separator();
        fields::captioned(ui, "Runs", 40.0, |ui| {
            fields::number(ui, "Runs", &mut self.runs, 1..=MOST_RUNS);
            ui.label(aside("from seed"));
            fields::number(ui, "First seed", &mut self.seed, 0..=u32::MAX);
        });
        self.runs = fields::choice(ui, &self.runs, &[(100, "100"), (1000, "1,000"), (10_000, "10,000")])
            .unwrap_or(self.runs);

        self.day(ui, setup.subject());
        fields::switch(ui, "Stop when it is clear", &mut self.stops_when_clear)
            .on_hover_text("Stops early once the wins are settled. The intervals are a little wider, so that they still hold.");
        let shown = self.tactics.unwrap_or(setup.subject().tactics());
        let mut chosen = shown;
        for (side, own) in [("party", &mut chosen.party), ("foes", &mut chosen.foes)] {
            let names =
                Tactics::ALL.map(|it| format!("{} {side}", crate::content::words::capitalised(it.name())));
            *own = fields::choice(ui, own, &[0, 1].map(|it| (Tactics::ALL[it], names[it].as_str())))
                .unwrap_or(*own);
        }
        self.tactics = Some(chosen).filter(|it| *it != shown).or(self.tactics);
        let under_way = self.running.as_ref().filter(|it| it.thread.is_some());
        if let Some(running) = under_way {
            Button::new(icon::STOP, "Cancel")
                .key(keys::CANCEL)
                .size(width, 38.0)
                .used(ui)
                .then(|| running.experiment.cancel());
        } else if Button::new(icon::PLAY, "Run").key(Plain(Key::Enter)).size(width, 38.0).lit(true).used(ui) {
            self.run(setup);
        }
        if let Some(running) = &self.running {
            let (done, wanted) = (running.report.results.runs, running.experiment.runs);
            let (bar, _) = ui.allocate_exact_size(vec2(width, 20.0), Sense::hover());
            widgets::meter(ui.painter(), bar, done as f32 / wanted as f32, theme::BRASS.gamma_multiply(0.6));
            let words = format!("{done} of {wanted} in {:.1} s", running.report.results.took.as_secs_f32());
            widgets::outlined(ui.painter(), bar.center(), &words, theme::bold(12.0), theme::CREAM);
            landmarks::note(
                ui.ctx(),
                if running.thread.is_some() {
                    "Running"
                } else if done < wanted && running.experiment.was_cancelled() {
                    "Cancelled"
                } else {
                    "Finished"
                },
                bar.center(),
            );
            let picked = fields::choice(ui, &"", &[("json", "Export JSON"), ("csv", "Export CSV")]);
            let picked = picked.or(fields::choice(ui, &"", &[("html", "Export a page with plots")]));
            if let Some(path) =
                picked.and_then(|ending| frame.opener.file_errors.ok_or_show(running.export(ending)))
            {
                self.status = (format!("Written to {}", path.display()), true);
            }
        }
        ui.label(aside(&self.status.0).color(if self.status.1 { theme::GOOD } else { theme::BAD }));
    }

    pub fn show(&mut self, ui: &mut Ui, rect: Rect, setup: &mut Setup, frame: &mut PageContext) {
        if let Some(running) = self.running.as_mut().filter(|it| it.thread.is_some()) {
            let ended = running.thread.take_if(|it| it.is_finished()).map(JoinHandle::join);
            running.report.take_in(&running.experiment);
            frame.is_moving = true;
            match ended {
                Some(Ok(Err(error))) => self.status = (error.to_string(), false),
                Some(Err(_)) => self.status = ("A run broke off, and so did the experiment.".into(), false),
                _ => {}
            }
        }
        let (left, rest) = layout::cut_left(rect, 240.0);
        layout::panel(ui, "controls", left, |ui| {
            layout::scrolling(ui, "controls", |ui| self.controls(ui, setup, frame))
        });
        match &mut self.running {
            Some(running) => {
                running.report.show(ui, rest, (&running.experiment, running.version != setup.version), frame)
            }
            None => layout::panel(ui, "welcome", rest, |ui| {
                ui.label(styled("What does a rule do to your party?", theme::display(22.0), theme::BRASS));
                ui.label("Pick a fight and two rulesets in the bar above, and press Run. The computer plays both sides, by the same rules as in a game.");
                ui.label(aside("The figures are for its tactics: people who play well will win more often. The differences between rulesets say more than the figures themselves."));
            }),
        }
    }
}

impl Running {
    /// Writes the results so far to a new file, and returns its path.
    fn export(&self, ending: &str) -> Result<std::path::PathBuf, FileError> {
        let (name, results) = (self.experiment.subject.name(), &self.report.results);
        let path = files::free_path("results", &name, ending);
        let bytes = match ending {
            "csv" => self.experiment.csv(results),
            "html" => Ok(self.experiment.html(results).into()),
            _ => serde_json::to_vec_pretty(&self.experiment.json(results)).map_err(Into::into),
        };
        write_atomically(&path, &bytes.map_err(|error| FileError::new(&path, error))?).map(|()| path)
    }
}
