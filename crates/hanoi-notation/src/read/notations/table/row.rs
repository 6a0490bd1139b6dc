//! What one row of a table says.

use super::Role;
use crate::read::notations::phrases::{self, Context, Lead, Phrase, Within, peg};
use crate::read::notations::{brackets, positions};
use crate::read::token::{Kind, Token, has_word, kind_at, kinds};
use crate::read::words::{Name, Word};
use crate::read::{Finding, Form, Label, Problem, Said, Stacks, Tone, Written};

pub(super) struct Row<'r, 't> {
    pub(super) roles: &'r [Role],
    pub(super) cells: Vec<Vec<Token<'t>>>,
    pub(super) pegs: usize,
}

impl<'t> Row<'_, 't> {
    /// The first cell that is not empty.
    pub(super) fn first(&self) -> &[Token<'t>] {
        self.cells.iter().find(|cell| !cell.is_empty()).map_or(&[], Vec::as_slice)
    }

    /// Whether it has words where the pegs should be, and no step number.
    pub(super) fn is_wordy(&self) -> bool {
        let is_wordy = |cell: &[Token<'_>]| {
            cell.iter().any(|token| matches!(token.kind, Kind::Word(_)))
                && peg(cell).is_none()
                && !cell.iter().any(|token| token.kind == Kind::Comment)
        };
        self.cell(Role::From).is_some_and(is_wordy)
            && self.cell(Role::To).is_some_and(|to| to.is_empty() || is_wordy(to))
            && number_in(self.first()).is_none()
    }

    pub(super) fn findings(&self) -> Vec<Finding> {
        if kind_at(self.first(), 0) == Kind::Dots {
            return vec![Finding::Dots];
        }
        self.its_move().into_iter().chain(self.position().map(Finding::Position)).collect()
    }

    fn cell(&self, role: Role) -> Option<&[Token<'t>]> {
        let column = self.roles.iter().position(|&other| other == role)?;
        Some(self.cells.get(column).map_or(&[], Vec::as_slice))
    }

    fn context(&self) -> Context {
        Context { pegs: self.pegs, lead: Lead::None, within: Within::List, step: None, after: None }
    }

    /// `None` if the row has no move, as the one for the start has not.
    fn its_move(&self) -> Option<Finding> {
        let step = self.cell(Role::Step).or(self.cell(Role::Move)).and_then(number_in);
        let disk = self.cell(Role::Disk).filter(|cell| !is_blank(cell));
        let has_no_peg =
            |cell| phrases::read(cell, self.context()).is_none() && peg(cell).is_none();
        let opening = self.cell(Role::From).or(self.cell(Role::Move));
        let names_the_start = |cell: &[Token<'_>]| {
            kind_at(cell, 0) == Kind::Word(Word::Name(Name::Source)) && self.move_in(cell).is_none()
        };
        if self.whole_move().is_some_and(names_the_start)
            || step == Some(0) && disk.is_none() && opening.is_none_or(has_no_peg)
        {
            return None;
        }
        let written = match (self.cell(Role::From), self.cell(Role::To)) {
            (Some(from), Some(to)) if is_blank(from) && is_blank(to) && disk.is_none() => {
                return None;
            }
            (Some(from), Some(to)) => self.pegs_in(from, to),
            (None, Some(to)) if disk.is_some() => {
                self.pegs_in(to, to).map(|written| Written { from: Label::Unsaid, ..written })
            }
            _ => self.move_in(self.whole_move()?),
        };
        let named = disk.and_then(brackets::disk_in);
        let is_sound = |cell| named.is_some() || has_word(cell, &[Word::Size, Word::Filler]);
        // A peg where the step should be shows a caption, such as "Left | Middle | Right".
        let is_caption = self
            .cell(Role::Step)
            .is_some_and(|cell| matches!(kind_at(cell, 0), Kind::Word(Word::Name(_))));
        Some(match written {
            Some(written)
                if disk.is_none_or(is_sound)
                    && !is_caption
                    && (written.from != Label::Unsaid || named.or(written.disk).is_some()) =>
            {
                let written = Written { disk: named.or(written.disk), ..written };
                Finding::Move(Said { written, form: Form::TABLE, tone: Tone::Plain, step })
            }
            _ => Finding::damaged(Problem::NotAMove),
        })
    }

    /// The last column called "Move", since an earlier one holds the move's number.
    fn whole_move(&self) -> Option<&[Token<'t>]> {
        let cell = self.cells.get(self.roles.iter().rposition(|&role| role == Role::Move)?)?;
        let has_stacks = self.roles.iter().any(|role| matches!(role, Role::Stack(_)));
        if is_blank(cell) || has_stacks && number_in(cell).is_some() { None } else { Some(cell) }
    }

    fn pegs_in(&self, from: &[Token<'_>], to: &[Token<'_>]) -> Option<Written> {
        let label = |cell: &[Token<'_>]| {
            let (label, length) = brackets::value(cell, self.context())?;
            matches!(kind_at(cell, length), Kind::End | Kind::Open(b'(')).then_some(label)
        };
        Some(Written { disk: None, from: label(from)?, to: label(to)? })
    }

    fn move_in(&self, cell: &[Token<'_>]) -> Option<Written> {
        match (0..cell.len()).find_map(|at| phrases::read(&cell[at..], self.context()))?.0 {
            Phrase::Move(written, _) | Phrase::Description(written) => Some(written),
            _ => None,
        }
    }

    /// From one cell, or from a column for each peg.
    fn position(&self) -> Option<Stacks> {
        let context = Context { lead: Lead::State, ..self.context() };
        let state = self.cell(Role::State).and_then(|cell| positions::lists(cell, context));
        if let Some((Phrase::Position(stacks), _)) = state {
            return Some(stacks);
        }
        let mut stacks = Stacks::default();
        for (column, role) in self.roles.iter().enumerate() {
            if let Role::Stack(label) = role {
                stacks.labels.push(*label);
                stacks.disks.push(
                    self.cells.get(column).map_or(Vec::new(), |cell| positions::numbers(cell)),
                );
            }
        }
        stacks.disks.iter().any(|stack| !stack.is_empty()).then_some(stacks)
    }
}

fn is_blank(cell: &[Token<'_>]) -> bool {
    cell.iter().all(|token| token.kind == Kind::Dash)
}

fn number_in(cell: &[Token<'_>]) -> Option<u32> {
    match kinds(cell) {
        [Kind::Number(number), Kind::End] => Some(number),
        _ => None,
    }
}
