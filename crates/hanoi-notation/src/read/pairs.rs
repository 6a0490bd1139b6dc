//! Pegs with only punctuation around them: `AC`, `1 3`, `a->c, a->b`, `2,A,B`.

use super::token::{Kind, Token, kind_at, span};
use super::words::Word;
use super::{Claim, Finding, Found, Label, Problem, Written};

/// Whether there is no word among the tokens but a peg's name or a "then".
pub(super) fn is_bare(tokens: &[Token]) -> bool {
    let is_word = |token: &Token| matches!(token.kind, Kind::Word(word) if !matches!(word, Word::Name(_) | Word::And));
    !tokens.iter().any(is_word)
}

#[derive(Clone, Copy)]
struct Atom {
    label: Label,
    token: Token,
    before: Gap,
}

/// What lies between two atoms. The greater overrides the lesser.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Gap {
    Space,
    Comma,
    Link,
    /// Something that may stand between moves, but not within one.
    Break,
    Odd,
}

pub(super) fn read(tokens: &[Token], found: &mut Vec<Found>) {
    let (atoms, last_gap) = atoms(tokens);
    let fault = |problem| Found { finding: Finding::Problem(problem), span: span(tokens) };
    if atoms.is_empty() {
        return;
    }
    // "A,C" is one move, but in "A C, A B" the comma ends one.
    let spaced_apart = atoms[1..].iter().any(|atom| matches!(atom.before, Gap::Space | Gap::Link));
    let is_row = atoms.len() <= 4 && !is_pair(&atoms[..2.min(atoms.len())], spaced_apart);
    let ends_group = |gap| gap >= Gap::Break || gap == Gap::Comma && spaced_apart && !is_row;
    for group in atoms.chunk_by(|_, next| !ends_group(next.before)) {
        let read = read_group(group, found);
        if let Err(problem) = read {
            let tokens = Vec::from_iter(group.iter().map(|atom| atom.token));
            let is_alone = group.len() == atoms.len() || atoms.len() <= 3;
            return found.push(if is_alone {
                fault(problem)
            } else {
                Found { span: span(&tokens), ..fault(problem) }
            });
        }
    }
    match last_gap {
        Gap::Link if tokens.last().is_some_and(|last| last.kind == Kind::Arrow) => {
            found.push(fault(Problem::MissingPeg));
        }
        Gap::Odd => found.push(fault(Problem::NotAMove)),
        _ => {}
    }
}

/// Whether a line's first two atoms are a move of their own, and not a row's leading numbers.
fn is_pair(atoms: &[Atom], spaced_apart: bool) -> bool {
    matches!(atoms, [_, second] if spaced_apart && second.before != Gap::Comma)
}

fn atoms(tokens: &[Token]) -> (Vec<Atom>, Gap) {
    let (mut atoms, mut gap) = (Vec::<Atom>::with_capacity(tokens.len() + 1), Gap::Space);
    for (index, &token) in tokens.iter().enumerate() {
        let (next, later) = (kind_at(tokens, index + 1), &tokens[tokens.len().min(index + 2)..]);
        let is_list_number = matches!(token.kind, Kind::Number(_))
            && matches!(next, Some(Kind::Stop | Kind::Colon | Kind::Close))
            && atoms.len() % 2 == 0
            && gap != Gap::Link
            && later.first().is_some_and(|later| later.kind.is_atom());
        let mut push = |label, before| atoms.push(Atom { label, token, before });
        gap = match (token.kind, token.kind.label()) {
            _ if is_list_number => {
                if gap == Gap::Odd {
                    gap
                } else {
                    Gap::Break
                }
            }
            (_, Some(label)) => {
                push(label, gap);
                Gap::Space
            }
            (Kind::Pair(from, to), _) => {
                push(Label::letter(from), gap);
                push(Label::letter(to), Gap::Link);
                Gap::Space
            }
            (kind, _) => {
                let more = match kind {
                    Kind::Quote(_) => Gap::Space,
                    // An empty cell with more to come.
                    Kind::Comma
                        if next == Some(Kind::Comma)
                            && later.iter().any(|t| t.kind.is_atom())
                            && !atoms.is_empty() =>
                    {
                        Gap::Odd
                    }
                    Kind::Comma => Gap::Comma,
                    Kind::Odd => Gap::Odd,
                    _ if kind.is_link() => Gap::Link,
                    _ => Gap::Break,
                };
                if more > gap { more } else { gap }
            }
        };
    }
    (atoms, gap)
}

fn read_group(group: &[Atom], found: &mut Vec<Found>) -> Result<(), Problem> {
    let number = |atom: &Atom| match atom.label {
        Label::Number(number) => Some(number),
        _ => None,
    };
    if group[0].before == Gap::Odd {
        return Err(Problem::NotAMove);
    }
    let (disk, pegs) = match group {
        [step, disk, from, _]
            if number(step).is_some() && number(disk).is_some() && number(from).is_none() =>
        {
            (number(disk).map(Claim::Disk), &group[2..])
        }
        // "1 -> 2 -> 3" and "1 -> 2 3" are not a disk and two pegs, but "1 - A -> C" is.
        [first, from, _] if from.before != Gap::Link || number(from).is_none() => {
            match number(first) {
                Some(first) => (Some(Claim::DiskOrStep(first)), &group[1..]),
                None => (None, group),
            }
        }
        _ => (None, group),
    };
    for (index, pair) in pegs.chunks(2).enumerate() {
        let [from, to] = pair else { return Err(Problem::MissingPeg) };
        if pegs.get(2 * index + 2).is_some_and(|next| next.before == Gap::Link) {
            return Err(Problem::ExtraPeg);
        }
        if pegs.len() == 3 {
            return Err(Problem::ExtraPeg);
        }
        let first = if disk.is_some() { group[0] } else { *from };
        let finding = Finding::Move(Written { disk, from: from.label, to: to.label });
        found.push(Found { finding, span: first.token.start..to.token.end });
    }
    Ok(())
}
