//! Stage 5, Infer: a template from unread lines that are alike but for a few slots. That reads a
//! program's output in any language.

use std::ops::Range;

use hanoi_engine::text::quoted;
use hashbrown::HashMap;

use super::Findings;
use super::line::{Grammar, Key, Line, Reader, Setting, number};
use super::list::{Gathered, List, answering_part};
use super::name::NoNaming;
use super::quote::Quote;
use super::refusal::{Problem, Refusal};
use super::written::Label;
use crate::Template;

/// This many lines that are alike give a template.
const FEWEST_ALIKE: usize = 3;
const MOST_SLOTS: usize = 8;
/// So many unread lines are compared, if they are no longer than this.
const MOST_LINES: usize = 400;
const LONGEST_LINE: usize = 300;

/// Why lines that are alike give no template that is surely right.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("Several lines are worded like this one, but {reason}.")]
pub struct NoTemplate {
    /// What is in doubt.
    pub reason: Unclear,
    /// The template to try.
    pub template: Option<Template>,
}

/// What is in doubt about some lines that are alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each has its message")]
pub enum Unclear {
    #[error("more than two of their slots could be the pegs")]
    Pegs,
    #[error("a number in them is not the step, the disk or a peg")]
    Number,
    #[error("a third peg or word varies in them")]
    Word,
    #[error("their first peg seems to be the one that is reached")]
    Direction,
}

/// What comes of more unread lines that are alike than the forms found moves.
pub(super) enum Inference<'t> {
    /// The forms found no list to speak of, so the text is read again with this.
    Template(Template),
    /// The forms found nothing, and this is why these lines cannot be read either.
    Refused(Refusal<'t>),
    /// The forms found a list, but the real one may begin at this line.
    UnreadList(Quote<'t>),
}

pub(super) fn infer<'t>(parts: &[Gathered<'t>], reader: &Reader<'_>) -> Option<Inference<'t>> {
    let answer = &parts[answering_part(parts)];
    let moves = answer.longest();
    if !matches!(reader.grammar, Grammar::Listed) || answer.mark.is_enclosure() && moves > 0 {
        return None;
    }
    let unread = parts.iter().flat_map(|part| &part.unread).map(|unread| unread.quote);
    let unread: Vec<Quote<'t>> =
        unread.filter(|line| line.text.len() <= LONGEST_LINE).take(MOST_LINES).collect();
    if unread.len() <= moves {
        return None;
    }
    let alike = Alike::among(unread.iter().map(|line| line.text), reader.setting)?;
    if alike.lines.len() <= moves {
        return None;
    }
    let first = unread[alike.first];
    Some(match alike.template() {
        Ok(template) if moves < FEWEST_ALIKE => Inference::Template(template),
        Err(problem) if moves == 0 => Inference::Refused(Refusal::at(problem, first)),
        _ => Inference::UnreadList(first),
    })
}

impl<'t> Inference<'t> {
    pub(super) fn add_to(self, findings: &mut Findings<'t>) {
        match (self, &mut findings.answer) {
            (Self::Refused(refusal), Err(_)) if !findings.is_cut_off => {
                findings.answer = Err(refusal)
            }
            (Self::UnreadList(first), Ok(answer)) => answer.unread_list = Some(first),
            _ => {}
        }
    }
}

/// The template that the first moves of some lists share.
pub(super) fn template_of_lists<'l, 't: 'l>(
    lists: impl Iterator<Item = &'l List<'t>>,
    setting: Setting<'_>,
) -> Option<Template> {
    const SAMPLE: usize = 20;
    let moves = |list: &'l List<'t>| {
        list.items.iter().filter(|item| item.kind.as_move().is_some()).take(SAMPLE)
    };
    let lines: Vec<&str> = lists.take(SAMPLE).flat_map(moves).map(|item| item.quote.text).collect();
    Alike::among(lines.into_iter(), setting)?.template().ok()
}

/// The largest group of lines that are alike but for a few slots.
struct Alike<'a> {
    /// The index of the first among all the lines.
    first: usize,
    lines: Vec<Line<'a>>,
}

impl<'a> Alike<'a> {
    /// Pegs with names that mean nothing are tried last, since any words could be those.
    fn among(lines: impl Iterator<Item = &'a str>, setting: Setting<'a>) -> Option<Self> {
        let mut lines: Vec<_> = lines.map(|line| Line::new(line.trim(), setting)).collect();
        let group = [false, true].into_iter().find_map(|is_any_word_a_slot| {
            let mut groups = HashMap::<Vec<Option<Key>>, Vec<usize>>::new();
            for (index, line) in lines.iter().enumerate() {
                let outline = line.tokens.iter().map(|token| {
                    let is_slot = token.label.is_some() || is_any_word_a_slot && !token.is_sign;
                    if is_slot { None } else { Some(token.key) }
                });
                groups.entry(outline.collect()).or_default().push(index);
            }
            let has_pegs = |group: &Vec<usize>| {
                let columns =
                    columns(&group.iter().map(|&index| &lines[index]).collect::<Vec<_>>());
                group.len() >= FEWEST_ALIKE && peg_pairs(&columns, setting.pegs).next().is_some()
            };
            let groups = groups.into_values().filter(has_pegs);
            groups.max_by_key(|group| (group.len(), group[0]))
        })?;
        let mut indices = 0..;
        lines.retain(|_| indices.next().is_some_and(|index| group.contains(&index)));
        Some(Self { first: group[0], lines })
    }

    /// The template of these lines, if all that varies in them is a step, a disk or a peg.
    fn template(&self) -> Result<Template, Problem> {
        let columns = columns(&self.lines.iter().collect::<Vec<_>>());
        let pairs: Vec<_> = peg_pairs(&columns, self.lines[0].setting.pegs).collect();
        let [from, to] = pairs[0];
        if columns[from].labels.iter().chain(&columns[to].labels).any(Option::is_none) {
            return Err(
                NoNaming::Names(quoted(&names(&columns[from], &columns[to]).join(", "))).into()
            );
        }
        let mut slots = vec![(from, "{from}"), (to, "{to}")];
        let mut spare = Vec::new();
        let mut doubt = (pairs.len() > 1).then_some(Unclear::Pegs);
        for (at, column) in columns.iter().enumerate().filter(|(at, _)| ![from, to].contains(at)) {
            let has = |slot| slots.iter().any(|(_, own)| *own == slot);
            match (column.numbers(), column.varies()) {
                (None, false) => {}
                (Some(numbers), _) if counts_up(&numbers) && !has("{step}") => {
                    slots.push((at, "{step}"));
                }
                (Some(_), true) if !has("{disk}") => slots.push((at, "{disk}")),
                (numbers, varies) => {
                    doubt = Some(match numbers {
                        Some(_) => Unclear::Number,
                        None => Unclear::Word,
                    });
                    if varies {
                        spare.push(at);
                    }
                }
            }
        }
        let line = &self.lines[0];
        let between = &line.text[line.tokens[from].end..line.tokens[to].start];
        if between.contains(['<', '←']) || between.split_whitespace().any(|word| word == "from") {
            let reversed = self.spelled(&slots, &spare).map(|template| template.reversed());
            return Err(NoTemplate { reason: Unclear::Direction, template: reversed }.into());
        }
        let template = self.spelled(&slots, &spare);
        match (doubt, template) {
            (None, Some(template)) => Ok(template),
            (doubt, template) => {
                Err(NoTemplate { reason: doubt.unwrap_or(Unclear::Word), template }.into())
            }
        }
    }

    /// The first line with its slots, cut short of the `spare` tokens, which vary and have no slot.
    fn spelled(&self, slots: &[(usize, &str)], spare: &[usize]) -> Option<Template> {
        let line = &self.lines[0];
        let [(from, _), (to, _), ..] = slots[..] else { unreachable!("the pegs come first") };
        if spare.iter().any(|at| (from..to).contains(at)) {
            return None;
        }
        let first = spare.iter().rfind(|&&at| at < from).map_or(0, |&at| line.tokens[at].end);
        let last =
            spare.iter().find(|&&at| at > to).map_or(line.text.len(), |&at| line.tokens[at].start);
        let literal = |bytes: Range<usize>| line.text[bytes].replace('{', "{{").replace('}', "}}");
        let mut text = String::new();
        let mut done = first;
        for (at, token) in line.tokens.iter().enumerate() {
            if let Some((_, slot)) = slots.iter().find(|slot| slot.0 == at)
                && (first..last).contains(&token.start)
            {
                text += &(literal(done..token.start) + slot);
                done = token.end;
            }
        }
        (text + &literal(done..last)).trim().parse().ok()
    }
}

/// One token of each of several lines.
struct Column<'a> {
    words: Vec<&'a str>,
    labels: Vec<Option<Label>>,
}

impl Column<'_> {
    fn varies(&self) -> bool {
        self.words.iter().any(|word| !word.eq_ignore_ascii_case(self.words[0]))
    }

    fn numbers(&self) -> Option<Vec<u64>> {
        self.words.iter().map(|word| number(word)).collect()
    }
}

fn columns<'a>(lines: &[&Line<'a>]) -> Vec<Column<'a>> {
    let column = |at: usize| Column {
        words: lines.iter().map(|line| line.word(&line.tokens[at])).collect(),
        labels: lines.iter().map(|line| line.tokens[at].label).collect(),
    };
    (0..lines[0].tokens.len()).map(column).collect()
}

fn counts_up(numbers: &[u64]) -> bool {
    numbers.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]))
}

/// The columns that could be a move's pegs: they vary, and share no more names than there are pegs.
/// Numbers could as well be disks, so two columns of them must also differ in every line.
fn peg_pairs<'a>(columns: &'a [Column<'_>], pegs: usize) -> impl Iterator<Item = [usize; 2]> + 'a {
    let varying: Vec<_> = (0..columns.len())
        .filter(|&at| {
            columns[at].varies()
                && !columns[at].numbers().is_some_and(|numbers| counts_up(&numbers))
        })
        .collect();
    let has_letters = varying.iter().any(|&at| columns[at].numbers().is_none());
    let mut pairs = Vec::new();
    // A wrong recursion may take every disk to the same peg.
    if let [from] =
        varying.iter().filter(|&&at| columns[at].numbers().is_none()).collect::<Vec<_>>()[..]
    {
        let is_peg = |at: &usize| matches!(columns[*at].words[0].as_bytes(), [b'A'..=b'Z']);
        pairs.extend((from + 1..columns.len()).filter(is_peg).map(|to| [*from, to]));
    }
    if varying.len() <= MOST_SLOTS {
        for (place, &from) in varying.iter().enumerate() {
            pairs.extend(varying[place + 1..].iter().map(|&to| [from, to]));
        }
    }
    pairs.into_iter().filter(move |pair| {
        let [from, to] = pair.map(|at| &columns[at]);
        let is_alike = match (from.numbers(), to.numbers()) {
            (Some(from), Some(to)) => !has_letters && from.iter().zip(&to).all(|(a, b)| a != b),
            (from, to) => from.is_none() && to.is_none(),
        };
        is_alike && names(from, to).len() <= pegs
    })
}

/// Each word of two columns, once.
fn names<'a>(from: &Column<'a>, to: &Column<'a>) -> Vec<&'a str> {
    let mut names = [&from.words[..], &to.words[..]].concat();
    names.sort_unstable();
    names.dedup();
    names
}
