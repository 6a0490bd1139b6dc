//! Which list is the answer, and every reason to refuse a text for how its lists stand.

use super::answer::{Answer, End, Neighbour, OtherList};
use super::gather::Gathered;
use super::{List, quoting};
use crate::Template;
use crate::read::infer;
use crate::read::line::{Grammar, Mode, Reader};
use crate::read::locate::{Ending, Located, Mark};
use crate::read::quote::{Lines, Quote};
use crate::read::refusal::{HOW_TO_WRITE, Refusal};
use crate::read::written::{Label, Notation, WrittenMove};

/// Fewer moves than this may be mentioned in passing.
const FEWEST_ALONE: usize = 3;

/// Why no list of a text is surely its answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each has its message")]
pub enum NoList {
    #[error("The text was cut off before this thought ended.")]
    OpenThought,
    #[error("The text was cut off before the first move of its answer.")]
    OpenAnswer,
    #[error("No moves were found. {HOW_TO_WRITE}")]
    NoMoves,
    #[error("No line holds the template.")]
    NoTemplateLine,
    #[error("This stands in the answer, and is not a move. {HOW_TO_WRITE}")]
    NotAMove,
    #[error("Only moves, counts and positions are allowed here. {HOW_TO_WRITE}")]
    NotStrict,
    /// The template is that of the moves, if they have one. It has not been tried.
    #[error(
        "This is not a move, and it stands between the moves on {0} and those on {1}. {HOW_TO_WRITE}"
    )]
    Parted(Lines, Lines, Option<Template>),
    #[error(
        "The moves on {0} and those on {1} are two different lists. Leave only one. {HOW_TO_WRITE}"
    )]
    TwoLists(Lines, Lines, Option<Template>),
    #[error(
        "This holds runs for several sizes, from {0} to {1} disks. Leave only the one for the puzzle."
    )]
    SeveralSizes(u32, u32),
    #[error("This may be one more move of the list, but it cannot be read as one. {HOW_TO_WRITE}")]
    Continued,
}

/// The place of the last marked part, or else of the first part. Tags count whatever they hold, and the
/// other marks only if they hold a move.
pub(in crate::read) fn answering_part(parts: &[Gathered<'_>]) -> usize {
    let counts = |part: &Gathered<'_>| {
        part.mark == Mark::Tags || part.mark != Mark::None && part.has_moves()
    };
    parts.iter().rposition(counts).unwrap_or(0)
}

pub(in crate::read) fn choose<'t>(
    mut parts: Vec<Gathered<'t>>,
    located: &Located<'t>,
    reader: &Reader<'_>,
) -> Result<Answer<'t>, Refusal<'t>> {
    let place = answering_part(&parts);
    if let Some(marker) = located.open_thought
        && (!parts[place].mark.is_enclosure() || located.is_open())
    {
        return Err(Refusal::at(NoList::OpenThought, marker));
    }
    if let Some(last) = parts.last().filter(|last| located.is_open() && !last.has_moves()) {
        return Err(Refusal::at(NoList::OpenAnswer, last.marker));
    }
    let part = parts.remove(place);
    let mode = if part.mark.is_enclosure() { Mode::Marked } else { reader.mode };
    let choice =
        Choice { part, reader, mode, ending: located.ending, is_mark_open: located.is_open() };
    let mut answer = choice.answer()?;
    let has_a_template = matches!(reader.grammar, Grammar::Given(_));
    if has_a_template && answer.list.is_none() && located.filled_lines > 0 {
        return Err(Refusal::of(NoList::NoTemplateLine));
    }
    if mode == Mode::Free {
        // The later marks hold no move, so they are no marks, and their text follows the answer.
        answer.add_later_text(&parts[place..]);
    }
    answer.outside = parts.into_iter().flat_map(|part| part.lists).collect();
    Ok(answer)
}

/// The part that holds the answer.
struct Choice<'t, 'r> {
    part: Gathered<'t>,
    reader: &'r Reader<'r>,
    mode: Mode,
    ending: Ending,
    is_mark_open: bool,
}

impl<'t> Choice<'t, '_> {
    fn answer(mut self) -> Result<Answer<'t>, Refusal<'t>> {
        let Some(mut list) = self.take_longest() else { return self.without_list() };
        let end = self.end_of(&list)?;
        let others = self.other_lists(&list)?;
        let [before, after] = self.part.neighbours(&list, self.reader);
        if end == End::Whole {
            self.check_the_ends(&list, before, after)?;
        }
        list.doubt_a_lone_position();
        let is_cut_off = self.is_mark_open
            || matches!(end, End::HalfAMove(_))
            || self.part.is_in_brackets && after.is_none()
            || self.part.ends_in_a_step && !self.ending.has_line_end;
        Ok(Answer {
            mark: self.part.mark,
            end,
            is_cut_off,
            counts: self.part.counts_around(&list, self.reader.setting.disks),
            before,
            after,
            unread: self.part.unread.iter().map(|unread| unread.quote).collect(),
            others,
            list: Some(list),
            ..Answer::default()
        })
    }

    fn is_open(&self) -> bool {
        self.is_mark_open || self.part.is_in_brackets
    }

    fn is_contract(&self) -> bool {
        matches!(self.reader.grammar, Grammar::Contract)
    }

    /// Of equally long lists, the one with most to check is taken, and then the last.
    fn take_longest(&mut self) -> Option<List<'t>> {
        let lists = &mut self.part.lists;
        // A text that is one position and nothing else gives it as the result of one move.
        if lists.len() > 1 || !self.part.unread.is_empty() {
            let most_moves = lists.iter().map(|list| list.moves().count()).max().unwrap_or(0);
            lists.retain(|list| list.form.is_some() || list.length() > most_moves);
        }
        let rank = |list: &List<'_>| {
            let has_disks = list.moves().any(|written| written.disk.is_some());
            (list.length(), !list.follows_dots, list.items.len(), has_disks)
        };
        let longest = (0..lists.len()).max_by_key(|&index| rank(&lists[index]))?;
        Some(lists.remove(longest))
    }

    fn without_list(self) -> Result<Answer<'t>, Refusal<'t>> {
        let quote = self.part.unread.first().map(|unread| unread.quote);
        let problem = if self.is_open() && self.mode != Mode::Free {
            NoList::OpenAnswer
        } else if quote.is_none() {
            return Ok(Answer { counts: self.part.counts, ..Answer::default() });
        } else if self.is_contract() {
            NoList::NotAMove
        } else {
            NoList::NoMoves
        };
        Err(Refusal { quote, ..Refusal::of(problem) })
    }

    /// Between a mark's two ends, and in a strict reading, an unread line is refused.
    fn end_of(&self, list: &List<'t>) -> Result<End<'t>, Refusal<'t>> {
        let half = self.half_a_move(list);
        // Whatever follows the dots is part of what they leave out.
        let is_left_out =
            |quote: &Quote<'_>| list.dots.is_some_and(|dots| dots.end() <= quote.start);
        let first_unread = self.part.unread.first().map(|unread| unread.quote);
        if let Some(unread) =
            first_unread.filter(|first| Some(*first) != half && !is_left_out(first))
        {
            if self.is_contract() {
                return Ok(End::NotAMove(unread));
            }
            match self.mode {
                Mode::Strict => return Err(Refusal::at(NoList::NotStrict, unread)),
                Mode::Marked => return Err(Refusal::at(NoList::NotAMove, unread)),
                Mode::Free => {}
            }
        }
        Ok(list.dots.map(End::Dots).or(half.map(End::HalfAMove)).unwrap_or_default())
    }

    /// The unread text after a list, if the text was cut off within it.
    fn half_a_move(&self, list: &List<'t>) -> Option<Quote<'t>> {
        let last = self.part.unread_after(list)?.quote;
        if last.end() < self.ending.offset || last.text.trim_end().ends_with(']') {
            return None;
        }
        let is_cut = self.is_open()
            || !self.ending.has_line_end && is_beginning_of(list.last().text, last.text);
        is_cut.then_some(last)
    }

    /// Each other list must quote the answer, or be one or two moves that stand apart before it.
    fn other_lists(&mut self, answer: &List<'t>) -> Result<Vec<OtherList<'t>>, Refusal<'t>> {
        let is_before = |other: &List<'_>| other.first().start < answer.first().start;
        // What follows the dots is the end of what they leave out.
        self.part
            .lists
            .retain(|other| answer.dots.is_none() || !other.follows_dots || is_before(other));
        let own: Vec<&WrittenMove> = answer.moves().collect();
        let quotes: Vec<Vec<&WrittenMove>> =
            self.part.lists.iter().map(|other| other.moves().collect()).collect();
        let stands_in_answer = quoting::stand_in(&own, &quotes);
        let mut findings = Vec::new();
        for (index, other) in self.part.lists.iter().enumerate() {
            let (first, second) = if is_before(other) { (other, answer) } else { (answer, other) };
            let is_inside = second.first().start < first.end;
            let between =
                self.part.ending(first).filter(|ending| ending.start <= second.first().start);
            let is_apart = between.is_some() || second.lines.first > first.lines.last + 1;
            let moves = &quotes[index];
            // With no text between them, it would be more moves unless it repeats that very end.
            let is_quote = if moves.is_empty() {
                false
            } else if is_apart || is_inside {
                stands_in_answer[index]
            } else if is_before(other) {
                quoting::begins_with(&own, moves)
            } else {
                quoting::begins_with(&own[own.len().saturating_sub(moves.len())..], moves)
            };
            let is_in_passing =
                is_before(other) && is_apart && self.may_be_in_passing(other, answer);
            if !is_quote && !is_in_passing {
                let all: Vec<&List<'_>> = self.part.lists.iter().chain([answer]).collect();
                return Err(match sizes_of_runs(&all).as_deref() {
                    Some(&[least, .., most]) => {
                        Refusal::at(NoList::SeveralSizes(least, most), second.first())
                    }
                    _ => self.two_lists(first, second, between),
                });
            }
            findings.push((is_quote, between));
        }
        let lists = std::mem::take(&mut self.part.lists).into_iter().zip(findings);
        Ok(lists.map(|(list, (is_quote, between))| OtherList { list, is_quote, between }).collect())
    }

    fn may_be_in_passing(&self, other: &List<'_>, answer: &List<'_>) -> bool {
        other.length() < FEWEST_ALONE && self.mode == Mode::Free && !answer.begins_late()
    }

    /// It names the first list, and whichever comes next after that.
    fn two_lists(
        &self,
        first: &List<'t>,
        second: &List<'t>,
        between: Option<Quote<'t>>,
    ) -> Refusal<'t> {
        let later = self.part.lists.iter().filter(|other| other.first().start > first.end);
        let next = later.chain([second]).min_by_key(|other| other.first().start).unwrap_or(second);
        let is_another =
            |other: &&List<'_>| other.first() != first.first() && other.first() != next.first();
        let lists = [first, next].into_iter().chain(self.part.lists.iter().filter(is_another));
        let template = infer::template_of_lists(lists, self.reader.setting);
        match between.filter(|between| between.line <= next.lines.first) {
            Some(between) => {
                Refusal::at(NoList::Parted(first.lines, next.lines, template), between)
            }
            None => Refusal::at(NoList::TwoLists(first.lines, next.lines, template), next.first()),
        }
    }

    /// A line at an end of a list may be its next step, a broken move, or hold a move that it lacks.
    fn check_the_ends(
        &self,
        list: &List<'t>,
        before: Option<Neighbour<'t>>,
        after: Option<Neighbour<'t>>,
    ) -> Result<(), Refusal<'t>> {
        let continued = |quote| Err(Refusal::at(NoList::Continued, quote));
        if let Some(next) = self.part.unread_after(list)
            && list.numbering.is_continued_by(next.step)
        {
            return continued(next.quote);
        }
        let before = before.filter(|before| before.quote.line + 1 == list.lines.first);
        let after = after.filter(|after| after.touches);
        for end in before.iter().chain(&after) {
            if begins_like_its_sentences(list, end.quote.text)
                || is_a_move_to_the_same_peg(list, end.quote)
            {
                return continued(end.quote);
            }
        }
        if let Some(after) = after
            && self.holds_a_new_move(list, after.quote.text)
        {
            return continued(after.quote);
        }
        self.afterthought(list).map_or(Ok(()), continued)
    }

    /// The next unread line, or the text's last, if it ends with a move of the disk that was just put down.
    fn afterthought(&self, list: &List<'_>) -> Option<Quote<'t>> {
        let last_peg = list.moves().next_back()?.to;
        let lines = [self.part.unread_after(list)?.quote, self.part.unread.last()?.quote];
        lines.into_iter().find(|line| {
            self.reader.move_at_the_end(line.text).is_some_and(|next| next.from == last_peg)
        })
    }

    fn holds_a_new_move(&self, list: &List<'_>, text: &str) -> bool {
        self.reader.moves_inside(text).iter().any(|inside| {
            let has_its_peg = list.moves().any(|own| own.from == inside.to || own.to == inside.to);
            has_its_peg && !list.moves().any(|own| own.agrees_with(inside))
        })
    }
}

fn begins_like_its_sentences(list: &List<'_>, text: &str) -> bool {
    let two_words =
        |text: &str| text.split_whitespace().take(2).map(str::to_lowercase).collect::<Vec<_>>();
    matches!(list.notation(), Notation::Sentences | Notation::Shape)
        && two_words(text) == two_words(list.last().text)
}

/// With two disks, `CC` may be a tower and may be a move. Before the list, the start's tower is expected.
fn is_a_move_to_the_same_peg(list: &List<'_>, line: Quote<'_>) -> bool {
    let text = line.text.trim_matches(|c: char| !c.is_alphanumeric()).to_ascii_uppercase();
    let &[peg @ b'A'..=b'I', again] = text.as_bytes() else { return false };
    let is_the_start = line.start < list.first().start
        && list.moves().next().is_some_and(|first| first.from == Label::Letter(peg.into()));
    peg == again && list.notation() == Notation::Pairs && !is_the_start
}

/// How many disks each list is for, if they are whole solutions for different sizes, as far as their
/// lengths and their first and last pegs show.
fn sizes_of_runs(lists: &[&List<'_>]) -> Option<Vec<u32>> {
    let ends = |list: &List<'_>| Some((list.moves().next()?.from, list.moves().next_back()?.to));
    let mut sizes = Vec::new();
    for list in lists {
        if !(list.length() + 1).is_power_of_two() || ends(list)? != ends(lists[0])? {
            return None;
        }
        sizes.push((list.length() + 1).ilog2());
    }
    sizes.sort_unstable();
    sizes.dedup();
    (sizes.len() > 1).then_some(sizes)
}

/// Whether `half` is the beginning of a move, but for its pegs and numbers.
fn is_beginning_of(whole_move: &str, half: &str) -> bool {
    let is_slot = |c: char| c.is_ascii_uppercase() || c.is_ascii_digit();
    let half = half.trim_start_matches(|c: char| c.is_ascii_digit() || ". ".contains(c));
    let mut pairs = half.chars().zip(whole_move.chars());
    half.len() < whole_move.len() && pairs.all(|(a, b)| a == b || is_slot(a) && is_slot(b))
}
