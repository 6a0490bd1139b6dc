//! Walks through running text, finding its phrases and weighing the words around them.

mod between;

use super::leads;
use super::phrases::{self, Context, Lead, Phrase, Within, is_pause};
use crate::read::segment::{Block, Class, Edge, MOST_TOKENS, indentation};
use crate::read::source::{Window, count_line_ends, split_line};
use crate::read::token::{Kind, Token, kind_at, kinds};
use crate::read::words::Word;
use crate::read::{
    DiskName, Finding, Form, Found, Label, Mark, Notation, Options, Said, Standing, Tone, Written,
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

impl Pass<'_, '_> {
    fn add(&mut self, finding: Finding, tokens: std::ops::Range<usize>) {
        let last = &self.tokens[tokens.end.min(self.tokens.len()) - 1];
        self.found.push(Found {
            finding,
            span: self.tokens[tokens.start].start..last.end(),
            line: 0,
        });
    }

    fn standing(&self) -> Standing {
        let line = &self.window.text[self.block.start..self.block.end];
        let next = split_line(split_line(&self.window.text[self.block.end..]).1).0;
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
        let (brackets, stacks, pegs) = Default::default();
        Self {
            options,
            lead: Lead::None,
            brackets,
            step: None,
            after: None,
            is_named: false,
            stacks,
            pegs,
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
                    self.phrase(&mut pass, phrase, at, (at + length).min(tokens.len()))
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
            if self.pegs.len() < 2 * self.options.pegs && !self.pegs.contains(&label) {
                self.pegs.push(label);
            }
        }
    }

    /// Reports a phrase as the words before it allow, and returns the index past it.
    fn phrase(&mut self, pass: &mut Pass<'_, '_>, phrase: Phrase, at: usize, end: usize) -> usize {
        let is_plain = self.lead == Lead::None || self.context().within == Within::List;
        let is_cut = pass.block.edge == Edge::InputEnd
            && end == pass.tokens.len()
            && (pass.block.end == pass.window.text.len() || self.is_in_list());
        let is_aside = matches!(self.lead, Lead::Topic | Lead::Remark);
        let finding = match phrase {
            Phrase::Words => {
                self.lead = leads::after_word(self.lead, Word::Unknown);
                return end;
            }
            Phrase::Text => Some(Finding::Text),
            Phrase::Step(step) => {
                self.step = Some(step);
                self.flush(pass, at, false);
                pass.loose = end;
                return end;
            }
            Phrase::Move(written, form) => {
                return self.played(pass, written, form, Tone::Plain, at..end);
            }
            Phrase::Description(written) => {
                return self.played(pass, written, Form::SENTENCE, Tone::Loose, at..end);
            }
            Phrase::MoveAndPosition(written, stacks) => {
                self.played(pass, written, Form::Other(Notation::Objects), Tone::Plain, at..end);
                Some(Finding::Position(stacks))
            }
            Phrase::Problem(_) if is_plain && is_cut => Some(Finding::Cut),
            Phrase::Problem(problem) if is_plain => Some(Finding::Problem(problem)),
            // Among other words, half a move is only words.
            Phrase::Problem(_) => return self.token(pass, at),
            Phrase::Mention if !is_aside => Some(Finding::Mention),
            Phrase::Mention | Phrase::Remark | Phrase::Plan(_)
                if self.after.is_some() && !is_plain =>
            {
                None
            }
            Phrase::Mention | Phrase::Remark => Some(Finding::Remark),
            Phrase::Plan(from) => Some(Finding::Plan(from, pass.standing())),
            Phrase::Position(_) if is_aside || self.lead == Lead::Prose && self.after.is_none() => {
                Some(Finding::Text)
            }
            Phrase::Position(stacks) => {
                if self.lead == Lead::State {
                    pass.loose = at;
                }
                Some(Finding::Position(stacks))
            }
            Phrase::Stack(label, disks) => self.stack(label, disks),
        };
        let follows_number = pass.tokens[pass.loose.min(at)..at]
            .iter()
            .any(|token| matches!(token.kind, Kind::Number(_)));
        self.flush(pass, at, false);
        if matches!(finding, Some(Finding::Plan(..) | Finding::Remark)) {
            self.lead = Lead::Topic;
        }
        if let Some(finding) = finding {
            let is_read = matches!(
                finding,
                Finding::Position(_) | Finding::Drawing(_) | Finding::Text | Finding::Plan(..)
            );
            pass.sureness = if is_read && !follows_number {
                pass.sureness.or(Some(Sureness::Sure))
            } else {
                Some(Sureness::Unsure)
            };
            // A message quotes the whole clause.
            let rest = pass.tokens[end..].iter().take(8).take_while(|token| !is_pause(token.kind));
            let rest = if matches!(finding, Finding::Problem(_)) { rest.count() } else { 0 };
            pass.add(finding, at..end + rest);
        }
        self.is_named = false;
        pass.loose = end;
        end
    }

    fn stack(&mut self, label: Label, disks: Vec<u32>) -> Option<Finding> {
        if self.stacks.iter().any(|(known, _)| *known == label) {
            self.stacks.clear();
        }
        self.stacks.push((label, disks));
        self.begin_sentence();
        if self.stacks.len() < self.options.pegs {
            return Some(Finding::Text);
        }
        Some(Finding::Drawing(self.stacks.drain(..).map(|(_, disks)| disks).collect()))
    }

    fn played(
        &mut self,
        pass: &mut Pass<'_, '_>,
        mut written: Written,
        form: Form,
        tone: Tone,
        phrase: std::ops::Range<usize>,
    ) -> usize {
        let (at, mut end) = (phrase.start, phrase.end);
        let (before, rest) = (&pass.tokens[pass.loose.min(at)..at], &pass.tokens[end..]);
        if let Some(finding) = leads::demotion(self.lead, form, before, rest) {
            let phrase = if finding == Finding::Mention { Phrase::Mention } else { Phrase::Remark };
            return self.phrase(pass, phrase, at, end);
        }
        if let Some((disk, length)) = trailing_disk(rest).filter(|_| written.disk.is_none()) {
            written.disk = Some(disk);
            end += length;
        }
        let is_foreign =
            |token: &Token<'_>| matches!(token.kind, Kind::Word(Word::Unknown) | Kind::Number(_));
        pass.sureness = pass.sureness.filter(|&sureness| sureness != Sureness::Sure).or(Some(
            match self.lead {
                _ if form.notation() != Notation::Pairs => Sureness::Sure,
                Lead::Label => Sureness::Labelled,
                _ if self.after.is_none()
                    && before.iter().chain(pass.tokens[end..].iter().take(4)).any(is_foreign) =>
                {
                    Sureness::Unsure
                }
                _ => Sureness::Sure,
            },
        ));
        if form == Form::SENTENCE {
            pass.loose = at;
        }
        self.flush(pass, at, false);
        let is_paragraph = at == 0 || !before.is_empty() && self.after.is_none();
        let is_paragraph =
            is_paragraph && count_line_ends(&pass.window.text[..pass.block.start]) > 1;
        let tone = match (tone, pass.tokens[at].kind) {
            (Tone::Plain, _) if pass.block.class == Class::Heading => Tone::Heading,
            // "Disk 3 goes from A to C", as a paragraph of its own.
            (_, Kind::Word(Word::Disk))
                if is_paragraph && form == Form::SENTENCE && self.step.is_none() =>
            {
                Tone::Loose
            }
            _ => tone,
        };
        let long_step =
            matches!(pass.tokens[at].kind, Kind::Number(1000..)).then(|| pass.tokens[at].label());
        let step = self.step.take().or(match long_step.flatten() {
            Some(Label::Number(step)) => Some(step),
            _ => None,
        });
        let is_listed = form.notation() == Notation::Pairs && self.is_in_list();
        let listed = if is_listed { Form::Other(Notation::Lists) } else { form };
        pass.add(Finding::Move(Said { written, form: listed, tone, step }), at..end);
        self.has_seen(written);
        self.stacks.clear();
        self.lead = Lead::None;
        self.after = Some(form);
        self.is_named = false;
        pass.loose = end;
        end
    }
}

/// `(disk 2)` or `: disk 2` after a move.
fn trailing_disk(rest: &[Token<'_>]) -> Option<(DiskName, usize)> {
    let lead = match kinds(rest) {
        [Kind::Open(_) | Kind::Colon | Kind::Comma | Kind::Dash | Kind::Word(Word::Filler), _] => 1,
        _ => 0,
    };
    let (disk, length) = phrases::disk(&rest[lead..])?;
    let (end, next) = (lead + length, kind_at(rest, lead + length));
    let is_closed = next == Kind::Close && matches!(kind_at(rest, 0), Kind::Open(_));
    (is_pause(next) && next != Kind::Comma).then_some((disk, end + usize::from(is_closed)))
}
