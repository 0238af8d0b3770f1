//! The plots of an experiment.

use std::collections::BTreeMap;

use bevy_egui::egui::{Color32, Stroke, Ui};
use egui_plot::{
    Bar, BarChart, FilledArea, GridInput, GridMark, Line, LineStyle, MarkerShape, Plot, PlotPoint, PlotUi,
    Points, VLine,
};

use super::setup::LETTERS;
use crate::app::ui::widgets::styled;
use crate::app::ui::{landmarks, theme};
use crate::lab::sim::{Estimate, Experiment, Measure, Results, Sweep};

/// The colours of the first and second rulesets. The second's lines are also dashed, and its bars come
/// second.
pub const COLOURS: [Color32; 2] = [theme::SKY, theme::BRASS];

/// The most rules that the ranking's plot has room for.
const MOST_RANKED: usize = 8;

/// The most bars in a histogram, for each ruleset.
const MOST_BARS: i64 = 24;

/// Returns a plot that cannot be dragged, zoomed or scrolled.
fn plot<'p>(name: &str) -> Plot<'p> {
    let still = Plot::new(name)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false);
    still
        .show_background(false)
        .show_crosshair(false)
        .show_x(false)
        .show_y(false)
        .grid_color(theme::EDGE)
        .y_axis_min_width(30.0)
}

fn title(ui: &mut Ui, words: &str) {
    ui.label(styled(words, theme::bold(13.5), theme::CREAM));
}

/// Returns the point of a plot that is clicked, in plot coordinates.
fn clicked(plot: &PlotUi) -> Option<PlotPoint> {
    plot.pointer_coordinate().filter(|_| plot.response().clicked())
}

/// Returns a grid spacer with a labelled mark at each whole number below `count`.
fn each_of(count: usize) -> impl Fn(GridInput) -> Vec<GridMark> {
    move |_| (0..count).map(|place| GridMark { value: place as f64, step_size: count as f64 * 4.0 }).collect()
}

/// Draws a line through some estimates, in a band that shows their confidence intervals.
fn band(plot: &mut PlotUi, points: &[(f64, Estimate)], scale: f64, place: usize) {
    let sure: Vec<_> = points.iter().filter(|it| it.1.high.is_finite()).collect();
    let column = |of: fn(&(f64, Estimate)) -> f64, scale: f64| {
        sure.iter().map(|it| of(it) * scale).collect::<Vec<_>>()
    };
    if sure.len() > 1 {
        let area = FilledArea::new(
            "",
            &column(|it| it.0, 1.0),
            &column(|it| it.1.low, scale),
            &column(|it| it.1.high, scale),
        );
        plot.add(area.fill_color(COLOURS[place].gamma_multiply(0.2)).allow_hover(false));
    }
    let line: Vec<_> = points.iter().map(|(x, figure)| [*x, figure.value * scale]).collect();
    let style = [LineStyle::Solid, LineStyle::dashed_dense()][place];
    plot.points(
        Points::new("", line[line.len().saturating_sub(1)..].to_vec()).radius(3.5).color(COLOURS[place]),
    );
    plot.line(Line::new("", line).color(COLOURS[place]).width(2.0).style(style));
}

/// Plots the win rates, which converge as the runs come in.
pub fn win_rate_history(ui: &mut Ui, history: &[(u32, Vec<Estimate>)], runs: u32) {
    title(ui, "Party wins, as the runs come in");
    let chart = plot("settling").include_x(0.0).include_x(runs).include_y(0.0).include_y(100.0);
    chart
        .y_axis_formatter(|mark, _| format!("{}%", mark.value))
        .y_grid_spacer(|_| {
            [0, 25, 50, 75, 100].map(|it| GridMark { value: it.into(), step_size: 100.0 }).into()
        })
        .show(ui, |plot| {
            for place in 0..history.first().map_or(0, |it| it.1.len()) {
                band(
                    plot,
                    &history.iter().map(|(runs, rates)| (f64::from(*runs), rates[place])).collect::<Vec<_>>(),
                    100.0,
                    place,
                );
            }
        });
}

/// Plots a histogram of the share of runs that had each value. Returns the variant of a bar that is clicked,
/// and the seed of one of its runs.
pub fn spread<'s>(
    ui: &mut Ui,
    name: &str,
    spreads: impl Iterator<Item = &'s BTreeMap<i64, (u32, u64)>>,
    runs: u32,
) -> Option<(usize, u64)> {
    title(ui, &format!("{name}: click a bar to watch one"));
    let spreads: Vec<_> = spreads.collect();
    let figures = || spreads.iter().flat_map(|it| it.keys().copied());
    let (least, most) = (figures().min()?, figures().max()?);
    let (span, count) = ((most - least) / MOST_BARS + 1, spreads.len() as f64);
    let width = 0.84 * span as f64 / count;
    let mut bars = BTreeMap::new();
    for (place, spread) in spreads.iter().enumerate() {
        for (figure, &(count, seed)) in *spread {
            bars.entry((place, figure - figure % span)).or_insert((0, seed)).0 += count;
        }
    }
    let middle = |(place, from): (usize, i64)| {
        from as f64 + (span - 1) as f64 / 2.0 + (place as f64 - (count - 1.0) / 2.0) * width
    };
    let stride = ((most - least) / 6 + 1) as usize;
    let marks = move |_| {
        (least..=most)
            .step_by(stride)
            .map(|it| GridMark { value: it as f64, step_size: 4.0 * (most - least + 1) as f64 })
            .collect()
    };
    // The plot fades the labels of marks that it has chosen itself.
    let tallest = bars.values().map(|it| 100 * u64::from(it.0) / u64::from(runs.max(1))).max().unwrap_or(0);
    let every = if tallest > 40 {
        20
    } else if tallest > 16 {
        10
    } else {
        5
    };
    let shares = move |_| {
        (0..=tallest as u32)
            .step_by(every)
            .map(|it| GridMark { value: it.into(), step_size: 100.0 })
            .collect()
    };
    let chart = plot(name)
        .y_grid_spacer(shares)
        .x_grid_spacer(marks)
        .show_grid([false, true])
        .include_y(0.0)
        .y_axis_formatter(|mark, _| format!("{}%", mark.value));
    let shown = chart.show(ui, |plot| {
        for place in 0..spreads.len() {
            let own = bars.iter().filter(|it| it.0.0 == place).map(|(&key, &(count, _))| {
                Bar::new(middle(key), 100.0 * f64::from(count) / f64::from(runs))
                    .width(width)
                    .fill(COLOURS[place].gamma_multiply(0.8))
                    .stroke(Stroke::NONE)
            });
            plot.bar_chart(BarChart::new(LETTERS[place], own.collect()).allow_hover(false));
        }
        (plot.pointer_coordinate(), clicked(plot).is_some())
    });
    let (pointer, is_clicked) = shown.inner;
    if let Some(&key) = bars.keys().next() {
        landmarks::note(
            ui.ctx(),
            format_args!("A bar of {name}"),
            shown.transform.position_from_point(&PlotPoint::new(middle(key), 0.5)),
        );
    }
    let (&(place, from), &(count, seed)) =
        bars.iter().find(|it| pointer.is_some_and(|at| (at.x - middle(*it.0)).abs() <= width / 2.0))?;
    let range = if span == 1 { from.to_string() } else { format!("{from} to {}", from + span - 1) };
    shown.response.on_hover_text_at_pointer(format!(
        "{name} under {}: {range} in {count} of {runs} runs",
        LETTERS[place]
    ));
    is_clicked.then_some((place, seed))
}

fn scale(measure: Measure) -> f64 {
    if measure.is_share() { 100.0 } else { 1.0 }
}

/// Plots the rules with the biggest effects, each with its confidence interval. Returns the variant of a bar
/// that is clicked.
pub fn ranking(ui: &mut Ui, results: &Results, experiment: &Experiment, measure: Measure) -> Option<usize> {
    let mut places: Vec<usize> = results.ranked(measure).into_iter().take(MOST_RANKED).collect();
    places.reverse();
    let name = |mark: GridMark| {
        places.get(mark.value as usize).map_or("", |&it| experiment.left_out(it).name).to_string()
    };
    let chart = plot("ranking")
        .y_grid_spacer(each_of(places.len()))
        .y_axis_formatter(|mark, _| name(mark))
        .y_axis_min_width(170.0);
    let unit = if measure.is_share() { " points" } else { "" };
    let chart =
        chart.x_axis_formatter(|mark, _| format!("{}{unit}", egui_plot::format_number(mark.value, 3)));
    let shown = chart
        .show_grid([true, false])
        .include_x(0.0)
        .include_y(-0.5)
        .include_y(places.len() as f64 - 0.5)
        .show(ui, |plot| {
            plot.vline(VLine::new("", 0.0).color(theme::FADED));
            for (row, &place) in places.iter().enumerate() {
                let (effect, row) = (results.totals[place].change(measure).reversed(), row as f64);
                let [value, low, high] =
                    [effect.by.value, effect.by.low, effect.by.high].map(|it| it * scale(measure));
                let colour = if effect.is_noise() { theme::DULL } else { theme::BRASS };
                plot.bar_chart(
                    BarChart::new(
                        "",
                        vec![Bar::new(row, value).width(0.62).fill(colour).stroke(Stroke::NONE)],
                    )
                    .horizontal()
                    .allow_hover(false),
                );
                if high.is_finite() {
                    plot.line(Line::new("", vec![[low, row], [high, row]]).color(theme::CREAM).width(1.5));
                }
            }
            clicked(plot)
        });
    places.get(shown.inner?.y.round() as usize).copied()
}

/// Plots a measure at each value of a setting. Returns the variant of a value that is clicked.
pub fn sweep(ui: &mut Ui, results: &Results, sweep: &Sweep, measure: Measure) -> Option<usize> {
    let points: Vec<_> =
        results.totals.iter().enumerate().map(|(place, it)| (place as f64, it.figure(measure))).collect();
    let name = |mark: GridMark| {
        sweep
            .values
            .get(mark.value as usize)
            .filter(|_| (mark.value as usize).is_multiple_of(points.len() / 16 + 1))
            .cloned()
            .unwrap_or_default()
    };
    let chart = plot("sweep")
        .x_grid_spacer(each_of(points.len()))
        .x_axis_formatter(|mark, _| name(mark))
        .include_x(-0.2)
        .include_x(points.len() as f64 - 0.8);
    let unit = if measure.is_share() { "%" } else { "" };
    let shown = chart
        .y_axis_formatter(|mark, _| format!("{}{unit}", egui_plot::format_number(mark.value, 3)))
        .show(ui, |plot| {
            band(plot, &points, scale(measure), 0);
            let dots: Vec<_> = points.iter().map(|it| [it.0, it.1.value * scale(measure)]).collect();
            plot.points(Points::new("", dots).shape(MarkerShape::Circle).radius(4.0).color(theme::SKY));
            clicked(plot)
        });
    Some(shown.inner?.x.round() as usize).filter(|&it| it < points.len())
}
