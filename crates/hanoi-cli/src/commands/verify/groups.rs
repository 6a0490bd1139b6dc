//! `hanoi verify --by`: a summary for each value of one field, or of several together.

use std::collections::{BTreeMap, HashMap};
use std::io;

use hanoi_class::spreadsheet::write_row;
use hanoi_engine::Puzzle;
use hanoi_engine::text::escaped;
use hanoi_judge::{FaultKind, Report, Verdict};

use super::Style;
use crate::output::Output;

/// Each figure's name in CSV, and in a table.
const COLUMNS: [(&str, &str); 13] = [
    ("records", "Records"),
    ("solved", "Solved"),
    ("optimal", "Optimal"),
    ("median_first_illegal", "Median first illegal"),
    ("median_first_mistake", "Median first mistake"),
    ("cut_off", "Cut off"),
    ("unreadable", "Unreadable"),
    ("solved_low", "Solved, low"),
    ("solved_high", "Solved, high"),
    ("no_answer", "No answer"),
    ("puzzles", "Puzzles"),
    ("illegal", "Illegal"),
    ("unfinished", "Unfinished"),
];

/// A record's value for each of the fields.
type Values = Vec<Option<String>>;

/// How many lists had each move as the first of some kind.
#[derive(Default)]
struct Firsts(BTreeMap<u128, u64>);

impl Firsts {
    fn add(&mut self, first: Option<u128>) {
        if let Some(number) = first {
            *self.0.entry(number).or_default() += 1;
        }
    }

    fn median(&self) -> Option<f64> {
        let count: u64 = self.0.values().sum();
        let nth = |index: u64| {
            let mut seen = 0;
            let (number, _) = self.0.iter().find(|(_, lists)| {
                seen += *lists;
                seen > index
            })?;
            Some(*number as f64)
        };
        Some(nth(count.checked_sub(1)? / 2)?.midpoint(nth(count / 2)?))
    }
}

#[derive(Default)]
struct Group {
    records: u64,
    verdicts: BTreeMap<Verdict, u64>,
    cut_off: u64,
    /// How many records each puzzle has. Broken records have none.
    puzzles: HashMap<Option<Puzzle>, u64>,
    /// These are not among its records.
    no_answer: u64,
    illegal: Firsts,
    mistakes: Firsts,
}

#[derive(serde::Serialize)]
struct Figures {
    records: u64,
    solved: Option<f64>,
    optimal: Option<f64>,
    median_first_illegal: Option<f64>,
    median_first_mistake: Option<f64>,
    cut_off: Option<f64>,
    unreadable: Option<f64>,
    solved_low: Option<f64>,
    solved_high: Option<f64>,
    no_answer: u64,
    puzzles: usize,
    illegal: Option<f64>,
    unfinished: Option<f64>,
}

#[derive(serde::Serialize)]
struct Summary<'a> {
    #[serde(flatten)]
    figures: Figures,
    values: BTreeMap<&'a String, &'a Option<String>>,
}

impl Group {
    fn add(&mut self, report: &Report) {
        if report.error.as_ref().is_some_and(|fault| fault.kind == FaultKind::NoAnswer) {
            self.no_answer += 1;
            return;
        }
        self.records += 1;
        *self.verdicts.entry(report.verdict).or_default() += 1;
        *self.puzzles.entry(report.puzzle).or_default() += 1;
        if report.read.cut_off {
            self.cut_off += 1;
        }
        let illegal = (report.verdict == Verdict::Illegal).then_some(report.moves + 1);
        self.illegal.add(illegal);
        self.mistakes.add(report.first_wasted.or(illegal));
    }

    /// Replies to one puzzle are not separate trials. This is the number of puzzles if each has as many
    /// records as any other, and less if some weigh more.
    fn trials(&self) -> f64 {
        let squares: f64 = self.puzzles.values().map(|&records| (records as f64).powi(2)).sum();
        (self.records as f64).powi(2) / squares
    }

    fn figures(&self) -> Figures {
        let share = |count: u64| (self.records > 0).then(|| count as f64 / self.records as f64);
        let count = |verdict| self.verdicts.get(&verdict).copied().unwrap_or(0);
        let solved = share(count(Verdict::Optimal) + count(Verdict::Solved));
        let interval = solved.map(|solved| wilson(solved, self.trials()));
        Figures {
            records: self.records,
            solved,
            optimal: share(count(Verdict::Optimal)),
            median_first_illegal: self.illegal.median(),
            median_first_mistake: self.mistakes.median(),
            cut_off: share(self.cut_off),
            unreadable: share(count(Verdict::Unreadable)),
            solved_low: interval.map(|interval| interval.low),
            solved_high: interval.map(|interval| interval.high),
            no_answer: self.no_answer,
            puzzles: self.puzzles.keys().flatten().count(),
            illegal: share(count(Verdict::Illegal)),
            unfinished: share(count(Verdict::Unfinished)),
        }
    }

    /// The names, and then the figures.
    fn row(&self, mut names: Vec<String>, share: fn(f64) -> String) -> Vec<String> {
        let figures = self.figures();
        let median =
            |median: Option<f64>| median.map(|number| number.to_string()).unwrap_or_default();
        let share = |figure: Option<f64>| figure.map(share).unwrap_or_default();
        names.extend([
            figures.records.to_string(),
            share(figures.solved),
            share(figures.optimal),
            median(figures.median_first_illegal),
            median(figures.median_first_mistake),
            share(figures.cut_off),
            share(figures.unreadable),
            share(figures.solved_low),
            share(figures.solved_high),
            figures.no_answer.to_string(),
            figures.puzzles.to_string(),
            share(figures.illegal),
            share(figures.unfinished),
        ]);
        names
    }
}

#[derive(Clone, Copy)]
struct Interval {
    low: f64,
    high: f64,
}

/// The 95% Wilson interval for a share of so many trials.
fn wilson(share: f64, trials: f64) -> Interval {
    const Z: f64 = 1.959_963_984_540_054;
    let spread = Z * (share * (1.0 - share) / trials + Z * Z / (4.0 * trials * trials)).sqrt();
    let end = |spread: f64| (share + Z * Z / (2.0 * trials) + spread) / (1.0 + Z * Z / trials);
    // Rounding must not leave a share of 0 or 1 outside its own interval.
    Interval { low: end(-spread).clamp(0.0, share), high: end(spread).clamp(share, 1.0) }
}

pub(super) struct Groups<'a> {
    fields: &'a [String],
    by_values: BTreeMap<Values, Group>,
    all: Group,
}

impl<'a> Groups<'a> {
    pub(super) fn new(fields: &'a [String]) -> Self {
        Self { fields, by_values: BTreeMap::new(), all: Group::default() }
    }

    pub(super) fn add(&mut self, value_of: impl Fn(&str) -> Option<String>, report: &Report) {
        let values = self.fields.iter().map(|field| value_of(field)).collect();
        self.by_values.entry(values).or_default().add(report);
        self.all.add(report);
    }

    /// A field that no record has.
    pub(super) fn missing_field(&self) -> Option<&str> {
        let is_missing =
            |&index: &usize| self.by_values.keys().all(|values| values[index].is_none());
        (0..self.fields.len()).find(is_missing).map(|index| self.fields[index].as_str())
    }

    pub(super) fn write(&self, style: Style, out: &mut Output) -> io::Result<()> {
        let mut groups: Vec<_> = self.by_values.iter().collect();
        groups.sort_by(|(one, _), (other, _)| {
            let orders = one.iter().zip(*other).map(|(one, other)| compare(one, other));
            orders.fold(std::cmp::Ordering::Equal, std::cmp::Ordering::then)
        });
        let names = |values: &Values, absent: &str| {
            values
                .iter()
                .map(|value| escaped(value.as_deref().unwrap_or(absent)))
                .collect::<Vec<_>>()
        };
        let fields = self.fields.iter().map(|field| escaped(field));
        match style {
            Style::Json => {
                groups.iter().try_for_each(|(values, group)| out.json(&self.summary(values, group)))
            }
            Style::Csv => {
                write_row(out, fields.chain(COLUMNS.map(|(name, _)| name.into())))?;
                groups.iter().try_for_each(|(values, group)| {
                    write_row(out, group.row(names(values, ""), |share| format!("{share:.4}")))
                })
            }
            Style::Text => {
                let percent = |share| format!("{:.1}%", 100.0 * share);
                let heading: Vec<_> = fields.chain(COLUMNS.map(|(_, name)| name.into())).collect();
                let rows = groups
                    .iter()
                    .map(|(values, group)| group.row(names(values, "(none)"), percent));
                let mut rows: Vec<_> = rows.collect();
                let mut total = vec!["Total".to_owned()];
                total.resize(self.fields.len(), String::new());
                rows.push(self.all.row(total, percent));
                out.table(&heading, &rows)
            }
        }
    }

    fn summary<'b>(&'b self, values: &'b Values, group: &Group) -> Summary<'b> {
        Summary { figures: group.figures(), values: self.fields.iter().zip(values).collect() }
    }
}

/// Numbers come first, by their size, then other text, and then what is missing.
fn compare(one: &Option<String>, other: &Option<String>) -> std::cmp::Ordering {
    let number = |value: &Option<String>| {
        value.as_ref().and_then(|value| value.parse().ok()).unwrap_or(f64::INFINITY)
    };
    one.is_none()
        .cmp(&other.is_none())
        .then(number(one).total_cmp(&number(other)))
        .then(one.cmp(other))
}
