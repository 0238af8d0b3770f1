//! An experiment's results on the screen: the finding, the plots, the tables, and the runs to watch.

use bevy_egui::egui::{Color32, Grid, Label, Rect, RichText, Ui};
use egui_phosphor::fill as icon;

use super::heat_board::HeatBoard;
use super::plots::COLOURS;
use super::setup::{LETTERS, title};
use super::{Navigation, PageContext, plots};
use crate::app::ui::widgets::{Button, aside, styled};
use crate::app::ui::{fields, landmarks, layout, theme, widgets};
use crate::engine::ruleset::Rule;
use crate::lab::sim::{Change, CreatureTotals, Estimate, Experiment, Measure, Plan, Results};
use crate::rules::wording;

/// An experiment's results so far, and the user's choices of what to show.
pub struct Report {
    pub results: Results,
    /// Each variant's win rate, sampled at increasing numbers of runs.
    history: Vec<(u32, Vec<Estimate>)>,
    /// The measure that a ranking or a sweep shows.
    measure: Measure,
    /// The variant whose runs are offered for watching.
    chosen: usize,
    /// The heat map, while it is shown in place of the plots and tables.
    heat_board: Option<HeatBoard>,
}

fn plain(words: impl Into<String>) -> RichText {
    styled(words, theme::text(13.5), theme::CREAM)
}

fn figure(ui: &mut Ui, measure: Measure, figure: Estimate, is_change: bool) {
    ui.horizontal(|ui| {
        ui.label(styled(measure.number(figure.value, is_change), theme::bold(13.5), theme::CREAM));
        ui.label(aside(measure.interval(figure, is_change)).size(12.0));
    })
    .response
    .on_hover_text("In brackets is the 95% interval: it holds the true figure 19 times in 20.");
}

fn change(ui: &mut Ui, measure: Measure, change: Change, verdict: &str) {
    figure(ui, measure, change.by, true);
    let sign = if change.is_noise() {
        ""
    } else if change.by.value > 0.0 {
        "▲ "
    } else {
        "▼ "
    };
    ui.label(styled(
        format!("{sign}{verdict}"),
        theme::text(13.5),
        if change.is_noise() { theme::FADED } else { theme::BRASS },
    ));
}

fn heads(ui: &mut Ui, heads: impl IntoIterator<Item = (String, Color32)>) {
    heads.into_iter().for_each(|(words, colour)| _ = ui.label(styled(words, theme::bold(13.5), colour)));
    ui.end_row();
}

/// Draws the rows of a grid, the first of which is its head.
fn text_table(ui: &mut Ui, title: &str, mut rows: Vec<Vec<String>>) {
    landmarks::note(ui.ctx(), title, ui.next_widget_position());
    heads(ui, rows.remove(0).into_iter().map(|it| (it, theme::BRASS)));
    for row in rows {
        row.into_iter().for_each(|it| _ = ui.label(plain(it)).on_hover_text(title));
        ui.end_row();
    }
}

impl Report {
    pub fn new(experiment: &Experiment) -> Report {
        let chosen = if matches!(experiment.plan, Plan::Versus(_)) { 1 } else { 0 };
        Report {
            results: experiment.results().clone(),
            history: Vec::new(),
            measure: Measure::Wins,
            chosen,
            heat_board: None,
        }
    }

    /// Copies the experiment's latest results, and adds a sample of the win rates to the history if one is
    /// due.
    pub fn take_in(&mut self, experiment: &Experiment) {
        self.results = experiment.results().clone();
        let (runs, last) = (self.results.runs, self.history.last().map_or(0, |it| it.0));
        if runs > last + experiment.runs / 400 || (runs == experiment.runs && runs > last) {
            self.history
                .push((runs, self.results.totals.iter().map(|it| it.figure(Measure::Wins)).collect()));
        }
    }

    /// Draws the table of measures, with a column for each of one or two rulesets.
    fn measures(&self, ui: &mut Ui, experiment: &Experiment) {
        let (both, other) =
            (|| experiment.variants.iter().zip(&self.results.totals), self.results.totals.get(1));
        let labels = || {
            (0..).zip(both()).map(|(place, it)| {
                (format!("{}: {}", LETTERS[place], widgets::shortened(&it.0.label, 20)), COLOURS[place])
            })
        };
        let difference = other.map(|_| ("B less A".into(), theme::CREAM));
        heads(ui, [(String::new(), theme::CREAM)].into_iter().chain(labels()).chain(difference));
        for measure in self.results.telling() {
            ui.label(plain(measure.name())).on_hover_text(measure.text());
            both().for_each(|it| figure(ui, measure, it.1.figure(measure), false));
            if let Some(by) = other.map(|it| it.change(measure)) {
                change(ui, measure, by, experiment.verdict(&self.results, 1, by));
            }
            ui.end_row();
        }
        for rule in experiment.rules() {
            let owner =
                experiment.variants.iter().find(|it| it.rules.has(rule)).unwrap_or(&experiment.variants[0]);
            ui.label(plain(format!("{} fired", rule.name)))
                .on_hover_ui(|ui| _ = ui.label(wording::worded(&owner.rules, rule, rule.summary)));
            for found in both().map(|(variant, totals)| totals.firings(variant).find(|it| it.0.id == rule.id))
            {
                match found {
                    Some((_, times, _)) if times.value > 0.0 => figure(ui, Measure::Rounds, times, false),
                    other => _ = ui.label(aside(if other.is_some() { "never" } else { "off" })),
                }
            }
            ui.end_row();
        }
    }

    /// Draws a row for each creature, under the variant that is chosen.
    fn creatures(&self, ui: &mut Ui, experiment: &Experiment) {
        let title = format!("Under {}", widgets::shortened(&experiment.variants[self.chosen].label, 24));
        let names = [title].into_iter().chain(CreatureTotals::HEADS.map(String::from));
        heads(ui, names.map(|it| (it, theme::BRASS)));
        for row in self.results.totals[self.chosen].creature_rows(self.results.runs) {
            let label = ui
                .label(plain(row.name.as_ref()).color(crate::app::board::colours::side_colours(row.side).0));
            landmarks::note(ui.ctx(), format_args!("Figures of {}", row.name), label.rect.center());
            for cell in row.cells {
                // The lists of powers and rules would push each other out of sight.
                let short = widgets::shortened(&cell, 30);
                let label = ui.label(plain(&*short));
                (short != cell).then(|| label.on_hover_text(cell));
            }
            ui.end_row();
        }
    }

    /// Draws a table row for each rule of a ranking or each value of a sweep. Clicking a row chooses its
    /// variant.
    fn rows(&mut self, ui: &mut Ui, experiment: &Experiment) {
        let (measure, is_ranking) = (self.measure, matches!(experiment.plan, Plan::Rank(_)));
        let names = if is_ranking {
            ["", "Without it", "Its effect", "", "Fired"]
        } else {
            [
                "",
                measure.name(),
                if experiment.plan.changes_the_sides() { "It is" } else { "Less the first" },
                "",
                "",
            ]
        };
        heads(ui, names.map(|it| (it.into(), theme::BRASS)));
        let places =
            if is_ranking { self.results.ranked(measure) } else { (1..experiment.variants.len()).collect() };
        for place in [0].into_iter().chain(places) {
            let (totals, label) = (&self.results.totals[place], &experiment.variants[place].label);
            let name = if !is_ranking {
                label
            } else if place == 0 {
                "(with every rule)"
            } else {
                experiment.left_out(place).name
            };
            let shown =
                Button::new("", name).size(190.0, 21.0).lit(self.chosen == place).with_tooltip(ui, |ui| {
                    ui.label(format!("Choose the runs under {label}, to watch one."));
                });
            self.chosen = if shown.used { place } else { self.chosen };
            figure(ui, measure, totals.figure(measure), false);
            if experiment.plan.changes_the_sides() {
                ui.label(plain(experiment.rating(&self.results, place)));
            } else if place > 0 {
                let by = if is_ranking { totals.change(measure).reversed() } else { totals.change(measure) };
                change(ui, measure, by, experiment.verdict(&self.results, place, by));
                let fired = self.results.totals[0]
                    .firings(&experiment.variants[0])
                    .nth(place - 1)
                    .filter(|_| is_ranking);
                fired
                    .into_iter()
                    .for_each(|it| _ = ui.label(plain(Measure::Rounds.number(it.1.value, false))));
            }
            ui.end_row();
        }
    }

    fn tables(&mut self, ui: &mut Ui, experiment: &Experiment) {
        bevy_egui::egui::ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            Grid::new("figures").striped(true).spacing([14.0, 2.0]).min_row_height(20.0).show(ui, |ui| {
                match experiment.plan {
                    Plan::Alone | Plan::Versus(_) => self.measures(ui, experiment),
                    Plan::Rank(_) | Plan::Sweep(_) => self.rows(ui, experiment),
                }
            });
            ui.add_space(8.0);
            let (shown, runs) =
                (if let Plan::Versus(_) = experiment.plan { 1 } else { self.chosen }, self.results.runs);
            for (title, rows) in self.results.totals[shown].further_tables(runs) {
                Grid::new(title)
                    .striped(true)
                    .spacing([14.0, 2.0])
                    .show(ui, |ui| text_table(ui, title, rows));
                ui.add_space(8.0);
            }
            Grid::new("creatures")
                .striped(true)
                .spacing([14.0, 2.0])
                .show(ui, |ui| self.creatures(ui, experiment));
        });
    }

    /// Draws the plots, and returns the variant and the seed of a run that is clicked.
    fn plots(&mut self, ui: &mut Ui, rect: Rect, experiment: &Experiment) -> Option<(usize, u64)> {
        if let Plan::Alone | Plan::Versus(_) = experiment.plan {
            let [wins, rounds, deaths] =
                [0, 1, 2].map(|place| layout::columns(rect, 3).nth(place).unwrap_or(rect));
            let (totals, runs) = (&self.results.totals, self.results.runs);
            layout::panel(ui, "wins", wins, |ui| plots::win_rate_history(ui, &self.history, experiment.runs));
            let rounds = layout::panel(ui, "rounds", rounds, |ui| {
                plots::spread(ui, "Rounds", totals.iter().map(|it| &it.rounds), runs)
            });
            return layout::panel(ui, "deaths", deaths, |ui| {
                plots::spread(ui, "Hero deaths", totals.iter().map(|it| &it.deaths), runs)
            })
            .or(rounds);
        }
        layout::panel(ui, "plot", rect, |ui| {
            ui.horizontal_wrapped(|ui| {
                for measure in self.results.telling().collect::<Vec<_>>() {
                    let button = Button::new("", measure.name()).size(0.0, 22.0).lit(self.measure == measure);
                    self.measure = if button.with_tooltip(ui, |ui| _ = ui.label(measure.text())).used {
                        measure
                    } else {
                        self.measure
                    };
                }
            });
            let picked = match &experiment.plan {
                Plan::Sweep(sweep) => plots::sweep(ui, &self.results, sweep, self.measure),
                _ => plots::ranking(ui, &self.results, experiment, self.measure),
            };
            self.chosen = picked.unwrap_or(self.chosen);
        });
        None
    }

    /// Draws a ranking's "Adjust this rule" button, and returns the chosen rule if the button is used.
    fn adjusted(&self, ui: &mut Ui, experiment: &Experiment) -> Option<&'static Rule> {
        let rule = (self.chosen > 0).then(|| experiment.left_out(self.chosen));
        let disabled = rule
            .map_or(Some("Click a rule first."), |it| it.fields.is_empty().then_some("It has no settings."));
        let button = Button::new(icon::SLIDERS, "Adjust this rule").size(ui.available_width(), 26.0);
        button.disabled(disabled).used(ui).then_some(rule).flatten()
    }

    /// Draws the list of notable runs, and returns the seed of one that is picked.
    fn runs(&mut self, ui: &mut Ui, experiment: &Experiment) -> Option<u64> {
        let (name, why_not) =
            ("Where it happened", (!experiment.has_heat_map).then_some("A campaign has many maps."));
        if Button::new(icon::MAP_TRIFOLD, name)
            .size(ui.available_width(), 26.0)
            .lit(self.heat_board.is_some())
            .disabled(why_not)
            .used(ui)
        {
            self.heat_board = self.heat_board.is_none().then(HeatBoard::default);
        }
        widgets::heading(ui, "Watch a run");
        if let Plan::Versus(_) = experiment.plan {
            self.chosen =
                fields::choice(ui, &self.chosen, &[(0, "Under A"), (1, "Under B")]).unwrap_or(self.chosen);
        } else {
            ui.add(Label::new(aside(format!("Under {}", experiment.variants[self.chosen].label))).truncate());
        }
        layout::scrolling(ui, "runs", |ui| {
            let mut picked = None;
            for (notable, seed) in self.results.totals[self.chosen].notable() {
                let button = Button::new(icon::PLAY, notable.name()).size(ui.available_width(), 26.0);
                picked = button
                    .with_tooltip(ui, |ui| _ = ui.label(format!("Seed {seed}")))
                    .used
                    .then_some(seed)
                    .or(picked);
            }
            picked
        })
    }

    /// Draws the report. `is_stale` is whether the setup has changed since the experiment started.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        (experiment, is_stale): (&Experiment, bool),
        frame: &mut PageContext,
    ) {
        let finding = if self.results.runs == 0 {
            "Playing the first run…".into()
        } else {
            experiment.finding(&self.results, Some(self.measure))
        };
        // Any warning comes at the end of the finding, so the finding wraps and is never truncated.
        let lines =
            ui.painter().layout(finding.clone(), theme::display(17.0), theme::CREAM, rect.width() - 48.0);
        let (top, rest) = layout::cut_top(rect, 38.0 + lines.size().y);
        layout::bar(ui, "finding", top, |ui| {
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                let words = ui.add(Label::new(lines));
                landmarks::note(ui.ctx(), &finding, words.rect.center());
                let stale = if is_stale { " The bar above has changed since: run it again." } else { "" };
                let stopped =
                    experiment.why_it_stopped(&self.results).map(|it| format!("{it} ")).unwrap_or_default();
                let about = format!(
                    "{}, {} {} under each ruleset. {stopped}In brackets are 95% intervals.{stale}",
                    title(&experiment.subject.name()),
                    self.results.runs,
                    experiment.unit()
                );
                ui.add(
                    Label::new(aside(about).color(if is_stale { theme::BRASS } else { theme::FADED }))
                        .truncate(),
                );
            });
        });
        if self.results.runs == 0 {
            return;
        }
        let (runs, clicked) = if let Some(heat_board) = &mut self.heat_board {
            let (runs, board) = layout::cut_right(rest, 190.0);
            heat_board.show(ui, board, (experiment, &self.results), self.chosen, frame);
            (runs, None)
        } else {
            let (plots, rest) = layout::cut_top(rest, (rest.height() * 0.44).round());
            let (runs, table) = layout::cut_right(rest, 190.0);
            layout::panel(ui, "table", table, |ui| self.tables(ui, experiment));
            (runs, self.plots(ui, plots, experiment))
        };
        let picked = layout::panel(ui, "runs", runs, |ui| {
            if let Plan::Rank(_) = experiment.plan {
                frame.navigation =
                    self.adjusted(ui, experiment).map(Navigation::Adjust).or(frame.navigation.take());
            }
            self.runs(ui, experiment)
        });
        if let Some((place, seed)) = picked.map(|seed| (self.chosen, seed)).or(clicked) {
            // The run is shown beside the run that it was compared with.
            let other = if let Plan::Versus(_) = experiment.plan { 1 } else { place };
            let places =
                [0].into_iter().chain((other > 0 && !experiment.plan.changes_the_sides()).then_some(other));
            let variants = places.map(|it| {
                experiment.variants[if experiment.plan.changes_the_sides() { place } else { it }].clone()
            });
            let subject = experiment.plan.subject(&experiment.subject, place).ok();
            frame.navigation =
                subject.map(|it| Navigation::Watch(it.into(), variants.collect(), seed, experiment.tactics));
        }
    }
}
