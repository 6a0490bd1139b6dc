//! `hanoi verify --by`: a summary for each value of a field.

use std::collections::BTreeMap;
use std::io;

use hanoi_engine::text::escaped;
use hanoi_notation::{Gradebook, Report, Verdict};

use super::Style;
use crate::output::Output;

#[derive(Clone, Default)]
struct Group {
    records: u64,
    solved: u64,
    optimal: u64,
    /// How many lists broke a rule at each move.
    first_illegal: BTreeMap<u128, u64>,
}

#[derive(serde::Serialize)]
struct Summary<'a> {
    by: &'a str,
    value: Option<&'a str>,
    records: u64,
    solved: f64,
    optimal: f64,
    median_first_illegal: Option<f64>,
}

impl Group {
    fn add(&mut self, report: &Report) {
        self.records += 1;
        self.solved += u64::from(report.is_solved());
        self.optimal += u64::from(report.verdict == Verdict::Optimal);
        if report.verdict == Verdict::Illegal {
            *self.first_illegal.entry(report.moves + 1).or_default() += 1;
        }
    }

    fn median(&self) -> Option<f64> {
        let count: u64 = self.first_illegal.values().sum();
        let nth = |index: u64| {
            let mut seen = 0;
            let (number, _) = self.first_illegal.iter().find(|(_, lists)| {
                seen += *lists;
                seen > index
            })?;
            Some(*number as f64)
        };
        Some(nth(count.checked_sub(1)? / 2)?.midpoint(nth(count / 2)?))
    }

    fn summary<'a>(&self, by: &'a str, value: Option<&'a str>) -> Summary<'a> {
        let share = |count: u64| count as f64 / self.records as f64;
        let (solved, optimal) = (share(self.solved), share(self.optimal));
        Summary {
            by,
            value,
            records: self.records,
            solved,
            optimal,
            median_first_illegal: self.median(),
        }
    }
}

impl Summary<'_> {
    fn cells(&self, name: &str, share: fn(f64) -> String) -> [String; 5] {
        let median = self.median_first_illegal.map(|number| number.to_string());
        [
            escaped(name),
            self.records.to_string(),
            share(self.solved),
            share(self.optimal),
            median.unwrap_or_default(),
        ]
    }
}

pub(super) struct Groups<'a> {
    pub(super) field: &'a str,
    by_value: BTreeMap<Option<String>, Group>,
    all: Group,
}

impl<'a> Groups<'a> {
    pub(super) fn new(field: &'a str) -> Self {
        Self { field, by_value: BTreeMap::new(), all: Group::default() }
    }

    pub(super) fn add(&mut self, value: Option<String>, report: &Report) {
        self.by_value.entry(value).or_default().add(report);
        self.all.add(report);
    }

    pub(super) fn has_values(&self) -> bool {
        self.by_value.keys().any(Option::is_some)
    }

    pub(super) fn write(&self, style: Style, out: &mut Output) -> io::Result<()> {
        let mut summaries = Vec::from_iter(
            self.by_value.iter().map(|(value, group)| group.summary(self.field, value.as_deref())),
        );
        // Numbers come first, by their size; the sort keeps the rest in alphabetical order.
        let number = |summary: &Summary<'_>| {
            summary.value.and_then(|value| value.parse().ok()).unwrap_or(f64::INFINITY)
        };
        summaries.sort_by(|a, b| {
            a.value.is_none().cmp(&b.value.is_none()).then(number(a).total_cmp(&number(b)))
        });
        match style {
            Style::Json => summaries.iter().try_for_each(|summary| out.json(summary)),
            Style::Csv => {
                Gradebook::row(
                    out,
                    [self.field, "records", "solved", "optimal", "median_first_illegal"],
                )?;
                summaries.iter().try_for_each(|summary| {
                    Gradebook::row(
                        out,
                        summary.cells(summary.value.unwrap_or(""), |share| format!("{share:.4}")),
                    )
                })
            }
            Style::Text => {
                let percent = |share| format!("{:.1}%", 100.0 * share);
                let rows = summaries
                    .iter()
                    .map(|summary| summary.cells(summary.value.unwrap_or("(none)"), percent));
                let total = self.all.summary(self.field, None).cells("Total", percent);
                let heading = [
                    &escaped(self.field),
                    "Records",
                    "Solved",
                    "Optimal",
                    "Median first illegal move",
                ];
                out.table(heading, &Vec::from_iter(rows.chain([total])))
            }
        }
    }
}
