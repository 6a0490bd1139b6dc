//! How to read a list of moves, in every command that judges one.

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use hanoi_judge::{Location, Options, Report};
use hanoi_notation::read::AnswerPattern;
use hanoi_notation::{Labels, PegNames, Template};

#[derive(Args, Debug)]
#[command(next_help_heading = "Reading")]
pub(crate) struct ReadingOptions {
    /// Allow no text around the moves
    #[arg(long)]
    strict: bool,

    /// Read only the <answer> block that ends the text, as show --format prompt asks
    #[arg(long, conflicts_with_all = ["strict", "answer", "template"])]
    #[allow(rustdoc::invalid_html_tags, reason = "this is help text")]
    tagged: bool,

    /// How the list writes pegs, if it should not be inferred
    #[arg(long, ignore_case = true, value_parser = labels())]
    labels: Option<Labels>,

    /// What the list calls the pegs, from A on
    #[arg(long, value_name = "LEFT,MIDDLE,RIGHT", conflicts_with = "labels")]
    names: Option<PegNames>,

    /// Read only lines with this wording, in which {step}, {disk}, {from} and {to} stand for a move's
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, value_parser = Template::for_reading)]
    template: Option<Template>,

    /// Where the answer is: the last match, or its first group; (?s) lets . match a line end
    #[arg(long, value_name = "REGEX", allow_hyphen_values = true)]
    answer: Option<AnswerPattern>,
}

impl ReadingOptions {
    pub(crate) fn options(&self) -> Options {
        Options {
            location: Location::of(self.strict, self.tagged, self.answer.clone())
                .expect("the flags that contradict each other are refused together"),
            labels: self.labels,
            names: self.names.clone(),
            template: self.template.clone(),
        }
    }
}

pub(crate) fn labels() -> impl TypedValueParser<Value = Labels> {
    PossibleValuesParser::new(["letters", "0", "1"]).try_map(|name| name.parse::<Labels>())
}

/// A report whose advice names this command's flags.
pub(crate) fn with_flags(report: Report) -> Report {
    report.advised(|advice| format!("--{} {}", advice.field(), advice.quoted_value()))
}
