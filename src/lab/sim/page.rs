//! An experiment's results as one page of HTML, which needs no other file.

use std::collections::BTreeMap;

use html_escape::encode_text;

use super::heat_map::{Happening, HeatMap};
use super::{CreatureTotals, Experiment, Measure, Results};
use crate::engine::state::WorldExt;
use crate::grid::{Map, Square};

const STYLE: &str = include_str!("page.css");
/// The width of a plot, and of the labels at its left.
const WIDTH: f64 = 720.0;
const LABELS: f64 = 220.0;
/// The height of one bar's row.
const ROW: f64 = 24.0;

/// A bar of a plot: its label, its share from 0 to 1, and the ends of any interval.
struct Bar(String, f64, Option<[f64; 2]>);

fn plot(title: &str, bars: impl Iterator<Item = Bar>) -> String {
    let along = |share: f64| LABELS + share * (WIDTH - LABELS - 60.0);
    let rows: Vec<String> = (0..)
        .zip(bars)
        .map(|(row, Bar(label, share, interval))| {
            let (middle, end) = (ROW * (f64::from(row) + 0.5), along(interval.map_or(share, |it| it[1])) + 6.0);
            let whisker = interval.map(|it| format!(r#"<path d="M{:.1} {middle}H{:.1}"/>"#, along(it[0]), along(it[1])));
            format!(
                r#"<text x="{}" y="{middle}" text-anchor="end">{}</text><rect x="{LABELS}" y="{}" width="{:.1}" height="16"/>{}<text x="{end:.1}" y="{middle}">{:.1}%</text>"#,
                LABELS - 8.0,
                encode_text(&label),
                middle - 8.0,
                along(share) - LABELS,
                whisker.unwrap_or_default(),
                100.0 * share
            )
        })
        .collect();
    let (title, height) = (encode_text(title), ROW * rows.len() as f64);
    format!(
        "<h2>{title}</h2>\n<svg viewBox=\"0 0 {WIDTH} {height}\" role=\"img\"><title>{title}</title>{}</svg>\n",
        rows.concat()
    )
}

/// Returns a table whose first row is its head.
fn table(title: &str, rows: impl Iterator<Item = Vec<String>>) -> String {
    let row = |(place, cells): (usize, Vec<String>)| {
        let tag = if place == 0 { "th" } else { "td" };
        format!(
            "<tr>{}</tr>\n",
            cells.iter().map(|it| format!("<{tag}>{}</{tag}>", encode_text(it))).collect::<String>()
        )
    };
    format!(
        "<h2>{}</h2>\n<div><table>\n{}</table></div>\n",
        encode_text(title),
        rows.enumerate().map(row).collect::<String>()
    )
}

/// Returns a small map for each thing that has happened anywhere.
fn heat_maps(title: &str, map: &Map, heat_map: &HeatMap) -> String {
    let square = |at: Square| format!("M{} {}h1v1h-1z", at.x, at.y);
    let floor = |is_pit| {
        String::from_iter(
            map.squares().filter(|&it| map.is_open(it) && map.cell(it).is_pit() == is_pit).map(square),
        )
    };
    let ground =
        format!(r#"<path class="floor" d="{}"/><path class="pit" d="{}"/>"#, floor(false), floor(true));
    let figure = |(happening, name, counted): (Happening, &str, &str)| {
        let heat = |(at, count, heat)| {
            format!(r#"<path opacity="{heat:.2}" d="{}"><title>{count}</title></path>"#, square(at))
        };
        let squares: String = heat_map.squares(happening).into_iter().map(heat).collect();
        let (width, height) = (map.width(), map.height());
        (!squares.is_empty()).then(|| {
            format!("<figure title=\"{counted}\"><svg viewBox=\"0 0 {width} {height}\">{ground}{squares}</svg><figcaption>{name}</figcaption></figure>\n")
        })
    };
    format!(
        "<h2>{}</h2>\n<p>The brighter a square, the more often. Point at one for its count.</p>\n{}",
        encode_text(title),
        String::from_iter(Happening::ALL.into_iter().filter_map(figure))
    )
}

/// Returns the cells of a table's row.
pub fn row(first: &str, rest: impl IntoIterator<Item = String>) -> Vec<String> {
    [first.into()].into_iter().chain(rest).collect()
}

impl Experiment {
    /// Returns the results as `sim --html` prints them.
    pub fn html(&self, results: &Results) -> String {
        let both = || self.variants.iter().zip(&results.totals);
        let wins = both().map(|(variant, totals)| {
            let it = totals.figure(Measure::Wins);
            Bar(variant.label.clone(), it.value, Some([it.low, it.high]))
        });
        let figures = both()
            .map(|it| row(&it.0.label, results.telling().map(|of| of.in_words(it.1.figure(of), false))));
        let changes = both().skip(1).map(|it| {
            row(
                &it.0.label,
                results.telling().map(|of| {
                    format!("{}, {}", of.in_words(it.1.change(of).by, true), it.1.change(of).verdict())
                }),
            )
        });
        let head = || [row("", results.telling().map(|it| it.name().into()))].into_iter();
        let mut body = plot("Party wins", wins) + &table("Figures", head().chain(figures));
        if self.variants.len() > 1 {
            body += &table(&format!("Differences from {}", self.variants[0].label), head().chain(changes));
        }
        for (title, rows) in results.totals.last().into_iter().flat_map(|it| it.further_tables(results.runs))
        {
            body += &table(title, rows.into_iter());
        }
        // A ranking or a sweep has too many rulesets to give each its own plots.
        for (variant, totals) in both().take(if self.variants.len() > 2 { 1 } else { 2 }) {
            let spread = |counts: &BTreeMap<i64, (u32, u64)>| {
                let share = |count: u32| f64::from(count) / f64::from(results.runs.max(1));
                counts
                    .iter()
                    .map(|(figure, it)| Bar(figure.to_string(), share(it.0), None))
                    .collect::<Vec<_>>()
                    .into_iter()
            };
            let creatures = totals.creature_rows(results.runs).map(|it| row(&it.name, it.cells));
            let head = row("", CreatureTotals::HEADS.map(String::from));
            body +=
                &table(&format!("Creatures under {}", variant.label), [head].into_iter().chain(creatures));
            if let Some(game) = self.start(0, self.seed).ok().filter(|_| self.has_heat_map) {
                body += &heat_maps(
                    &format!("Where it happened under {}", variant.label),
                    game.world().map(),
                    &totals.heat_map,
                );
            }
            body += &plot(&format!("Rounds under {}", variant.label), spread(&totals.rounds));
            body += &plot(&format!("Hero deaths under {}", variant.label), spread(&totals.deaths));
        }
        let (name, finding) = (self.subject.name(), self.finding(results, None));
        let (name, finding, runs, unit) =
            (encode_text(&name), encode_text(&finding), results.runs, self.unit());
        format!(
            "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>{name}</title>\n<style>\n{STYLE}</style>\n<h1>{name}</h1>\n\
             <p><strong>{finding}</strong></p>\n<p>{runs} {unit} under each ruleset, from seed {}. Brackets and lines are 95% intervals.</p>\n{body}</html>\n",
            self.seed
        )
    }
}
