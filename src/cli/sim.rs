//! `rushlight sim`

use std::io::Write;
use std::num::NonZeroUsize;

use super::output::print_log;
use super::subject_args::SubjectArgs;
use super::{Failure, GlobalChoices, print_json, progress};
use crate::content::SideTactics;
use crate::lab::sim::{
    CreatureTotals, Experiment, FAIR_WINS, MOST_RUNS, Measure, Plan, Results, Sweep, Swept, row,
};

#[derive(clap::Args)]
#[command(mut_arg("subject", |it| it.required(true)))]
pub struct Args {
    #[command(flatten)]
    bench: SubjectArgs,
    /// Leaves each rule out in turn, and ranks them by their effect on a measure
    #[arg(long, value_name = "MEASURE", num_args = 0..=1, require_equals = true, default_missing_value = "wins", group = "plan", conflicts_with = "vs")]
    rank: Option<Measure>,
    /// Tries each value of a setting, a count or a level: flanking.bonus=0..4, count.ogre=1..8, party-level=3..7 or fights=1..5
    #[arg(long, value_name = "RULE.SETTING=VALUES", group = "plan", conflicts_with = "vs")]
    sweep: Option<Sweep>,
    /// How well the computer plays: plain or sharp, or the party's and then the foes' [default: sharp, or a save's own]
    #[arg(long, value_name = "TACTICS")]
    tactics: Option<SideTactics>,
    /// How often it is played under each ruleset
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..=i64::from(MOST_RUNS)))]
    runs: u32,
    /// Stops before that many runs, once the wins are settled
    #[arg(long)]
    until_clear: bool,
    /// The percentage of fights that the party must win, for a sweep of a count or a level to name the hardest
    #[arg(long, value_name = "PERCENT", default_value_t = FAIR_WINS, requires = "sweep", value_parser = clap::value_parser!(u8).range(1..=100))]
    wins: u8,
    /// The first run's seed; each further run has the next [default: a scenario's own, or 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many threads play, which changes no result [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
    /// Prints the log of the first run, in place of any results
    #[arg(long, conflicts_with_all = ["json", "csv", "plan", "vs"])]
    log: bool,
    /// Prints the results as JSON
    #[arg(long)]
    json: bool,
    /// Prints the results as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Prints the results as one page of HTML, with plots
    #[arg(long, conflicts_with_all = ["json", "csv", "log"])]
    html: bool,
}

fn print_table(rows: impl IntoIterator<Item = Vec<String>>, out: &mut impl Write) -> std::io::Result<()> {
    let rows: Vec<_> = rows.into_iter().collect();
    let width = |column: usize| {
        rows.iter().filter_map(|row| row.get(column)).map(|it| it.chars().count()).max().unwrap_or(0)
    };
    writeln!(out)?;
    rows.iter().try_for_each(|row| {
        let line: String =
            row.iter().enumerate().map(|(column, cell)| format!("{cell:0$}   ", width(column))).collect();
        writeln!(out, "{}", line.trim_end())
    })
}

/// Prints who gains under the last ruleset, and how each of its fights in a row goes.
fn print_further_tables(results: &Results, out: &mut impl Write) -> std::io::Result<()> {
    results
        .totals
        .last()
        .into_iter()
        .flat_map(|it| it.further_tables(results.runs))
        .try_for_each(|it| print_table(it.1, out))
}

/// Prints the results with a column for each of one or two rulesets.
fn print_measures(experiment: &Experiment, results: &Results, out: &mut impl Write) -> std::io::Result<()> {
    let both = || experiment.variants.iter().zip(&results.totals);
    let (labels, other) = (|| both().map(|it| it.0.label.clone()), results.totals.get(1));
    let measures = results.telling().map(|measure| {
        let figures = both().map(|it| measure.in_words(it.1.figure(measure), false));
        let change = other
            .map(|it| it.change(measure))
            .map(|it| [measure.in_words(it.by, true), experiment.verdict(results, 1, it).into()]);
        row(measure.name(), figures.chain(change.into_iter().flatten()))
    });
    print_table(
        [row("", labels().chain(other.map(|_| "difference".into())))].into_iter().chain(measures),
        out,
    )?;

    let heads = CreatureTotals::HEADS.map(String::from);
    for (variant, totals) in both().filter(|_| !experiment.is_delve) {
        let rows = totals.creature_rows(results.runs).map(|it| row(&it.name, it.cells));
        print_table([row(&format!("Under {}", variant.label), heads.clone())].into_iter().chain(rows), out)?;
    }
    print_further_tables(results, out)?;
    let rules = experiment.rules();
    let fired = rules.into_iter().map(|rule| {
        let times = both().map(|(variant, totals)| totals.firings(variant).find(|it| it.0.id == rule.id));
        row(
            rule.id.as_ref(),
            times.map(|it| it.map_or("off".into(), |it| Measure::Rounds.in_words(it.1, false))),
        )
    });
    if both().any(|it| !it.0.rules.rules.is_empty()) {
        print_table([row("Firings in a run", labels())].into_iter().chain(fired), out)?;
    }
    let tactics = experiment
        .tactics
        .map(|it| format!(" --tactics {},{}", it.party.name(), it.foes.name()))
        .unwrap_or_default();
    writeln!(out, "\nSeeds to watch, with `rushlight lab FILE --rules RULES{tactics} --watch SEED`:")?;
    both().try_for_each(|(variant, totals)| {
        let seeds: Vec<_> =
            totals.notable().map(|(it, seed)| format!("{} {seed}", it.name().to_lowercase())).collect();
        writeln!(out, "  {}: {}", variant.label, seeds.join(", "))
    })
}

/// Prints a ranking, with a row for each rule.
fn print_ranking(
    experiment: &Experiment,
    results: &Results,
    by: Measure,
    out: &mut impl Write,
) -> std::io::Result<()> {
    let mut shown = vec![by];
    shown.extend([Measure::Wins, Measure::HeroDeaths].into_iter().filter(|&it| it != by));
    let rules = results.ranked(by).into_iter().map(|place| {
        let effects = shown.iter().flat_map(|&measure| {
            let effect = results.totals[place].change(measure).reversed();
            [measure.in_words(effect.by, true), experiment.verdict(results, place, effect).into()]
        });
        row(&experiment.variants[place].label.replace(",-", ", with ")[1..], effects)
    });
    let head = row("The effect of", shown.iter().flat_map(|it| [it.name().into(), String::new()]));
    let whole =
        shown.iter().flat_map(|&it| [it.in_words(results.totals[0].figure(it), false), String::new()]);
    print_table([head, row("(all of them)", whole)].into_iter().chain(rules), out)?;
    writeln!(
        out,
        "\nThe intervals are widened for the number of rules, so that all of them hold together 19 times in 20."
    )
}

/// Prints a sweep, with a row for each value.
fn print_sweep(
    experiment: &Experiment,
    results: &Results,
    sweep: &Sweep,
    out: &mut impl Write,
) -> std::io::Result<()> {
    let shown = [Measure::Wins, Measure::HeroDeaths, Measure::Rounds];
    let values = sweep.values.iter().zip(&results.totals).enumerate().map(|(place, (value, totals))| {
        let verdict = match experiment.plan.changes_the_sides() {
            true => Some(experiment.rating(results, place)),
            false => {
                (place > 0).then(|| experiment.verdict(results, place, totals.change(Measure::Wins)).into())
            }
        };
        row(value, shown.map(|it| it.in_words(totals.figure(it), false)).into_iter().chain(verdict))
    });
    let (first, last) = match &sweep.of {
        Swept::Setting(_, field) => (field.clone(), "Wins, against the first"),
        other => (other.to_string(), "It is"),
    };
    let names = shown.map(Measure::name).into_iter().chain([last]);
    print_table([row(&first, names.map(String::from))].into_iter().chain(values), out)?;
    if sweep.of == Swept::Fights { print_further_tables(results, out) } else { Ok(()) }
}

pub fn run(args: Args, chosen: GlobalChoices, out: &mut impl Write) -> Result<(), Failure> {
    let (subject, rules, other) = args.bench.read(&chosen)?;
    let plan = other
        .map(Plan::Versus)
        .or(args.rank.map(Plan::Rank))
        .or(args.sweep.map(|it| Plan::Sweep(Sweep { least_wins: args.wins, ..it })));
    let seed = args.seed.unwrap_or(subject.seed());
    let experiment = Experiment::new(subject, &rules, plan.unwrap_or(Plan::Alone), args.runs, seed)?;

    let experiment = args.tactics.into_iter().fold(experiment, Experiment::with_tactics);
    let experiment = if args.until_clear { experiment.until_clear() } else { experiment };
    let experiment = if args.html { experiment.with_heat_map() } else { experiment };
    if args.log {
        return Ok(print_log(out, &experiment.play(seed)?)?);
    }
    let jobs =
        args.jobs.and_then(|it| NonZeroUsize::new(it.into())).or(std::thread::available_parallelism().ok());
    let bar = progress(args.runs.into());

    let ran = experiment.run(jobs.unwrap_or(NonZeroUsize::MIN), || bar.inc(1));
    bar.finish_and_clear();
    let results = ran.map(|()| experiment.results())?;

    if args.json {
        return Ok(print_json(out, &experiment.json(&results))?);
    } else if args.csv {
        return Ok(out.write_all(&experiment.csv(&results)?)?);
    } else if args.html {
        return Ok(out.write_all(experiment.html(&results).as_bytes())?);
    }
    let (name, unit, seconds) = (experiment.subject.name(), experiment.unit(), results.took.as_secs_f32());
    writeln!(
        out,
        "{name}: {} {unit} under each ruleset, from seed {seed}, in {seconds:.1} s.",
        results.runs
    )?;
    let stopped = experiment.why_it_stopped(&results).map(|it| format!("{it} ")).unwrap_or_default();
    writeln!(out, "{}\n{stopped}In brackets are 95% intervals.", experiment.finding(&results, None))?;
    Ok(match &experiment.plan {
        Plan::Alone | Plan::Versus(_) => print_measures(&experiment, &results, out),
        &Plan::Rank(by) => print_ranking(&experiment, &results, by, out),
        Plan::Sweep(sweep) => print_sweep(&experiment, &results, sweep, out),
    }?)
}
