//! How to read a list of moves, in every command that judges one.

use clap::Args;
use hanoi_notation::{AnswerPattern, Labels, PegNames, Verifier};

use crate::commands::labels;

#[derive(Args, Debug)]
#[command(next_help_heading = "Reading")]
pub(crate) struct ReadingOptions {
    /// Allow no text around the moves
    #[arg(long)]
    strict: bool,

    /// Read only the last <answer> block, with one move on each line, as show --format prompt asks
    #[arg(long, conflicts_with_all = ["strict", "answer"])]
    #[allow(rustdoc::invalid_html_tags, reason = "this is help text")]
    tagged: bool,

    /// How the list writes pegs, if it should not be inferred
    #[arg(long, ignore_case = true, value_parser = labels())]
    labels: Option<Labels>,

    /// What the list calls the pegs, from A on
    #[arg(long, value_name = "LEFT,MIDDLE,RIGHT", conflicts_with = "labels")]
    names: Option<PegNames>,

    /// Where the answer is: the last match, or its first group; (?s) lets . match a line end
    #[arg(long, value_name = "REGEX", allow_hyphen_values = true)]
    answer: Option<AnswerPattern>,
}

impl ReadingOptions {
    pub(crate) fn verifier(&self) -> Verifier {
        let mut verifier = Verifier::default();
        verifier.strict = self.strict;
        verifier.tagged = self.tagged;
        verifier.labels = self.labels;
        verifier.names = self.names.clone();
        verifier.answer = self.answer.clone();
        verifier
    }
}
