//! Walks through running text, finding its phrases and weighing the words around them.

mod between;
mod moves;

use std::ops::Range;

use super::leads;
use super::phrases::{self, Context, Lead, Phrase, Within, is_pause};
use crate::read::segment::{Block, Class, Edge, MOST_TOKENS, indentation};
use crate::read::source::{Window, split_line};
use crate::read::token::{Kind, Token, has_word, kind_at};
use crate::read::words::Word;
use crate::read::{
    Doubt, Finding, Form, Found, Label, Mark, Notation, Options, Problem, Said, Stacks, Standing,
    Tone, Written,
};

pub(crate) const DEEPEST: usize = 16;
/// No phrase is longer than this many tokens.
pub(super) const LOOKAHEAD: usize = MOST_TOKENS / 4;

/// How well the known notations account for a line.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sureness {
    Sure,
    /// It has a pair of pegs after words that mean nothing here.
    Labelled,
    Unsure,
}

#[derive(Clone, Copy, PartialEq)]
enum Bracket {
    /// `moves = [`.
    Named,
    List,
    /// A list that is given as an example.
    Example,
    Object,
    /// Any other, with the lead that holds again when it closes.
    Aside(Lead),
    /// An aside in square brackets, where that lead also holds for each item.
    Row(Lead),
}

pub(super) struct Scanner<'a> {
    options: Options<'a>,
    lead: Lead,
    brackets: Vec<Bracket>,
    step: Option<u32>,
    /// The form of the last move, if it is on this line.
    after: Option<Form>,
    /// Whether the last move had no words before it in its sentence.
    was_bare: bool,
    /// Whether the text so far ends in `moves =`.
    is_named: bool,
    /// The pegs of a position that is listed peg by peg.
    stacks: Vec<(Label, Vec<u32>)>,
    /// The names that moves have used.
    pegs: Vec<Label>,
}

/// One block, as far as it has been scanned.
struct Pass<'p, 't> {
    block: &'p Block<'t>,
    window: Window<'t>,
    tokens: &'p [Token<'t>],
    /// Where the words begin that are in no phrase yet.
    loose: usize,
    found: &'p mut Vec<Found>,
    sureness: Option<Sureness>,
}

impl<'p, 't> Pass<'p, 't> {
    /// The words before `at` that are in no phrase.
    fn loose_words(&self, at: usize) -> &'p [Token<'t>] {
        &self.tokens[self.loose.min(at)..at]
    }

    fn add(&mut self, finding: Finding, tokens: Range<usize>) {
        let last = &self.tokens[tokens.end.min(self.tokens.len()) - 1];
        self.found.push(Found {
            finding,
            span: self.tokens[tokens.start].start..last.end(),
            line: 0,
        });
    }

    fn standing(&self) -> Standing {
        let line = &self.window.text[self.block.start..self.block.end];
        let rest = &self.window.text[self.block.end..];
        let next = split_line(split_line(&rest[..rest.len().min(256)]).1).0;
        match kind_at(self.tokens, 0) {
            _ if self.block.class == Class::Heading || indentation(next) > indentation(line) => {
                Standing::Heading
            }
            Kind::Number(_) | Kind::Dash | Kind::Symbol | Kind::Word(Word::Step) => Standing::Item,
            _ if line.trim_ascii().starts_with(b"* ") => Standing::Item,
            _ => Standing::Alone,
        }
    }
}

impl<'a> Scanner<'a> {
    pub(super) fn new(options: Options<'a>) -> Self {
        Self {
            options,
            lead: Lead::None,
            brackets: Vec::new(),
            step: None,
            after: None,
            was_bare: false,
            is_named: false,
            stacks: Vec::new(),
            pegs: Vec::new(),
        }
    }

    pub(super) fn is_in_list(&self) -> bool {
        self.brackets.iter().any(|bracket| matches!(bracket, Bracket::Named | Bracket::List))
    }

    pub(super) fn settled_depth(&self) -> Option<usize> {
        (self.lead == Lead::None).then_some(self.brackets.len())
    }

    pub(super) fn leave_brackets(&mut self) -> Option<Finding> {
        std::mem::take(&mut self.brackets)
            .contains(&Bracket::Named)
            .then_some(Finding::Mark(Mark::ListCloses))
    }

    /// Takes note of a line that was read in another way.
    pub(super) fn follows_line(&mut self, finding: &Finding) {
        self.begin_line();
        if let Finding::Move(said) = finding {
            self.has_seen(said.written);
        }
    }

    pub(super) fn names_two_pegs(&self, tokens: &[Token<'_>]) -> bool {
        leads::names_two_pegs(tokens, &self.pegs, self.options.pegs)
    }

    /// Returns how far it got, which is short of the end if the line goes on.
    pub(super) fn scan<'t>(
        &mut self,
        block: &Block<'t>,
        window: Window<'t>,
        found: &mut Vec<Found>,
    ) -> (usize, Sureness) {
        let tokens = &block.tokens[..];
        let mut pass = Pass { block, window, tokens, loose: 0, found, sureness: None };
        if block.begins_line {
            self.begin_line();
        }
        let goes_on = block.edge == Edge::More && tokens.len() > 2 * LOOKAHEAD;
        let mut at = 0;
        while at < tokens.len() {
            let left = tokens.len() - at;
            if goes_on
                && (left <= LOOKAHEAD
                    || left <= 2 * LOOKAHEAD
                        && pass.loose == at
                        && (self.step.is_none() || self.after.is_none())
                        && !matches!(tokens[at - 1].kind, Kind::Comma))
            {
                break;
            }
            at = match phrases::read(&tokens[at..], self.context()) {
                Some((phrase, length)) => {
                    self.phrase(&mut pass, phrase, at..(at + length).min(tokens.len()))
                }
                None => self.token(&mut pass, at),
            };
        }
        self.flush(&mut pass, at, block.edge != Edge::More);
        let end = if at < tokens.len() { tokens[at - 1].end() } else { block.end };
        (end, pass.sureness.unwrap_or(Sureness::Unsure))
    }

    fn begin_line(&mut self) {
        self.brackets.retain(|bracket| !matches!(bracket, Bracket::Aside(_) | Bracket::Row(_)));
        self.begin_sentence();
        self.step = None;
        self.after = None;
    }

    fn begin_sentence(&mut self) {
        self.lead =
            if self.brackets.contains(&Bracket::Example) { Lead::Remark } else { Lead::None };
    }

    fn context(&self) -> Context {
        let within = match self.brackets.last() {
            Some(Bracket::Named | Bracket::List) => Within::List,
            Some(Bracket::Object) => Within::Object,
            _ => Within::Text,
        };
        Context {
            pegs: self.options.pegs,
            lead: self.lead,
            within,
            step: self.step,
            after: self.after,
        }
    }

    fn has_seen(&mut self, written: Written) {
        for label in [written.from, written.to] {
            if label.is_name()
                && self.pegs.len() < 2 * self.options.pegs
                && !self.pegs.contains(&label)
            {
                self.pegs.push(label);
            }
        }
    }

    /// Reports a phrase as the words before it allow, and returns the index past it.
    fn phrase(&mut self, pass: &mut Pass<'_, '_>, phrase: Phrase, tokens: Range<usize>) -> usize {
        let said = |written, form, tone| Said { written, form, tone, step: None };
        match phrase {
            Phrase::Words => {
                self.lead = leads::after_word(self.lead, Word::Unknown);
                tokens.end
            }
            Phrase::Step(step) => {
                self.step = Some(step);
                self.flush(pass, tokens.start, false);
                pass.loose = tokens.end;
                tokens.end
            }
            Phrase::Text => self.report(pass, Finding::Text, tokens),
            Phrase::Move(written, form) => {
                self.weigh_move(pass, said(written, form, Tone::Plain), tokens)
            }
            Phrase::Description(written) => {
                self.weigh_move(pass, said(written, Form::SENTENCE, Tone::Loose), tokens)
            }
            Phrase::MoveAndPosition(written, stacks) => {
                let form = Form::Other(Notation::Objects);
                self.weigh_move(pass, said(written, form, Tone::Plain), tokens.clone());
                self.report(pass, Finding::Position(stacks), tokens)
            }
            Phrase::Problem(problem) => self.damaged(pass, problem, tokens),
            Phrase::Mention(written) => self.doubt(pass, Doubt::Mention, written, tokens),
            Phrase::Remark(written @ Some(Written { from: Label::Unsaid, .. })) => {
                self.doubt(pass, Doubt::Aside, written, tokens)
            }
            Phrase::Remark(written) => self.doubt(pass, Doubt::Remark, written, tokens),
            Phrase::Plan(from) => {
                self.doubt(pass, Doubt::Plan(from, pass.standing()), None, tokens)
            }
            Phrase::Position(stacks) => {
                if self.lead == Lead::State {
                    pass.loose = tokens.start;
                }
                let is_spoken_of =
                    self.is_remark() || self.lead == Lead::Prose && self.after.is_none();
                self.report(
                    pass,
                    if is_spoken_of { Finding::Text } else { Finding::Position(stacks) },
                    tokens,
                )
            }
            Phrase::Stack(label, disks) => {
                let finding = self.stack(label, disks);
                self.report(pass, finding, tokens)
            }
        }
    }

    /// Whether no words lead up to this place.
    fn is_plain(&self) -> bool {
        self.lead == Lead::None || self.context().within == Within::List
    }

    fn is_remark(&self) -> bool {
        matches!(self.lead, Lead::Topic | Lead::Remark)
    }

    fn damaged(
        &mut self,
        pass: &mut Pass<'_, '_>,
        problem: Problem,
        tokens: Range<usize>,
    ) -> usize {
        // Among other words, half a move is only words.
        if !self.is_plain() {
            return self.token(pass, tokens.start);
        }
        let is_cut = pass.block.edge == Edge::InputEnd
            && tokens.end == pass.tokens.len()
            && (pass.block.end == pass.window.text.len() || self.is_in_list());
        self.report(pass, if is_cut { Finding::Cut } else { Finding::damaged(problem) }, tokens)
    }

    fn doubt(
        &mut self,
        pass: &mut Pass<'_, '_>,
        doubt: Doubt,
        written: Option<Written>,
        tokens: Range<usize>,
    ) -> usize {
        let is_of_many = has_word(pass.loose_words(tokens.start), &[Word::Many, Word::Tower]);
        let doubt = match doubt {
            _ if is_of_many
                && self.after.is_none()
                && let Some(Written { disk: None, from, .. }) = written =>
            {
                Doubt::Plan(Some(from), pass.standing())
            }
            Doubt::Mention if !self.is_remark() => Doubt::Mention,
            _ if self.after.is_some() && !self.is_plain() => Doubt::Aside,
            Doubt::Mention => Doubt::Remark,
            _ => doubt,
        };
        let end = self.report(pass, Finding::Doubt(doubt, written), tokens);
        if matches!(doubt, Doubt::Plan(..) | Doubt::Remark) {
            self.lead = Lead::Topic;
        }
        end
    }

    /// Adds a finding that is no move, after the loose words before it.
    fn report(&mut self, pass: &mut Pass<'_, '_>, finding: Finding, tokens: Range<usize>) -> usize {
        let Range { start, end } = tokens;
        let follows_number =
            pass.loose_words(start).iter().any(|token| matches!(token.kind, Kind::Number(_)));
        pass.sureness = match finding {
            Finding::Doubt(Doubt::Aside, _) => pass.sureness,
            Finding::Position(_)
            | Finding::Drawing(_)
            | Finding::Text
            | Finding::Doubt(Doubt::Plan(..), _)
                if !follows_number =>
            {
                pass.sureness.or(Some(Sureness::Sure))
            }
            _ => Some(Sureness::Unsure),
        };
        self.flush(pass, start, false);
        let mut quoted_end = end;
        if let Finding::Doubt(Doubt::Damaged(_), _) = finding {
            // A message quotes the whole clause.
            quoted_end +=
                pass.tokens[end..].iter().take(8).take_while(|token| !is_pause(token.kind)).count();
        }
        pass.add(finding, start..quoted_end);
        self.is_named = false;
        pass.loose = end;
        end
    }

    fn stack(&mut self, label: Label, disks: Vec<u32>) -> Finding {
        if self.stacks.iter().any(|(known, _)| *known == label) {
            self.stacks.clear();
        }
        self.stacks.push((label, disks));
        self.begin_sentence();
        if self.stacks.len() < self.options.pegs {
            return Finding::Text;
        }
        let (labels, disks) = self.stacks.drain(..).unzip();
        Finding::Drawing(Stacks { disks, labels })
    }
}
