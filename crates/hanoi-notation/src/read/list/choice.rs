//! Which of a part's lists is the answer, and what could make its failure wrong.

use super::{Candidate, Certainty, Content, List, Part};
use crate::read::line::{Alike, Form, Grammar, Mode, Said, Wording};
use crate::read::refusal::{Doubt, Problem, Refusal};
use crate::read::written::{Label, Notation, Place, Quote, Written};

/// Fewer moves than this may be mentioned in passing.
const FEWEST_ALONE: usize = 3;

/// A number of moves that a text states.
#[derive(Clone, Debug)]
pub struct Count {
    /// The number.
    pub moves: u64,
    /// How it is stated.
    pub wording: Wording,
    /// Where it is stated.
    pub quote: Quote,
    /// Whether it surely speaks of the list.
    pub certainty: Certainty,
    /// How many unread lines came before it.
    unread: u64,
}

impl Count {
    pub(in crate::read) fn new(moves: u64, wording: Wording, quote: Quote, unread: u64) -> Self {
        Self { moves, wording, quote, certainty: Certainty::Sure, unread }
    }
}

/// The list that is the answer, and what stands around it.
#[derive(Debug, Default)]
pub struct Chosen {
    /// `None` if the answer is empty, which is right for a puzzle that is solved already.
    pub list: Option<List>,
    /// The counts before and after it.
    pub counts: Vec<Count>,
    /// Why a failure must be withheld, whatever the board shows.
    pub doubt: Option<(Doubt, Quote)>,
    /// The nearest unread text before it.
    pub before: Option<Quote>,
    /// The nearest unread text after it.
    pub after: Option<Quote>,
    /// Whether that text looks like more of it.
    pub may_go_on: bool,
    /// The line of its first move, if a prompt stands before that move.
    pub prompt: Option<Quote>,
    /// The dots with which it breaks off.
    pub dots: Option<Quote>,
    /// The half of a move with which the text ends.
    pub cut: Option<Quote>,
    /// Under the fixed contract, the first line that is no move. The list is what came before.
    pub unread: Option<Quote>,
    /// Whether the text ends with its bracket or its last move left open.
    pub is_cut_off: bool,
    /// The moves of the other lists, which quote it.
    pub repeats: Vec<Place>,
}

/// How the text ends.
#[derive(Clone, Copy)]
pub(in crate::read) struct Ending {
    /// The end of its last line that is not blank.
    pub(in crate::read) offset: u64,
    pub(in crate::read) has_line_end: bool,
    pub(in crate::read) is_mark_open: bool,
}

impl Part<'_> {
    pub(in crate::read) fn choose(mut self, ending: Ending) -> Result<Chosen, Box<Refusal>> {
        self.end_stacks();
        if self.is_overfull {
            return Err(Problem::TooLarge("a text has at most 10,000 separate lists").into());
        }
        let is_open = ending.is_mark_open || self.is_in_brackets;
        let last = self.last_unread.clone().filter(|last| last.place.bytes.end >= ending.offset);
        let Some(mut answer) = self.take_longest() else { return self.without_list(is_open) };
        let cut = last.filter(|last| {
            answer.after.as_ref() == Some(last)
                && !last.text.trim_end().ends_with(']')
                && (is_open || !ending.has_line_end && is_half_of_a_move(last, &answer.list))
        });
        let mut chosen = Chosen { is_cut_off: cut.is_some(), ..Chosen::default() };
        chosen.is_cut_off |= self.is_in_brackets && answer.after.is_none();
        chosen.is_cut_off |= self.step.is_some() && !ending.has_line_end;
        // In a marked list, whatever follows the dots is part of what they leave out.
        let dots_end = answer.dots.as_ref().map_or(u64::MAX, |dots| dots.place.bytes.end);
        let first_unread = self
            .first_unread
            .clone()
            .filter(|first| Some(first) != cut.as_ref() && first.place.bytes.start < dots_end);
        match (first_unread, self.reader.mode) {
            (Some(first), _) if self.is_contract() => chosen.unread = Some(first),
            (Some(first), Mode::Strict) => return Err(Problem::NotStrict.at(first)),
            (Some(first), Mode::Marked) => return Err(Problem::NotAMove.at(first)),
            (_, Mode::Free) if cut.is_none() => {
                chosen.before.clone_from(&answer.before);
                chosen.after.clone_from(&answer.after);
                chosen.may_go_on = self.may_go_on(&answer);
            }
            _ => {}
        }
        chosen.doubt = self.other_lists(&answer, &mut chosen.repeats)?;
        if cut.is_none() && answer.dots.is_none() {
            self.check_the_end(&answer)?;
        }
        chosen.doubt = chosen.doubt.or_else(|| self.doubt(&answer));
        chosen.counts = self.counts_around(&answer);
        answer.list.doubt_a_lone_position();
        chosen.cut = cut;
        chosen.prompt = answer.prompt.take();
        chosen.dots = answer.dots.take();
        Ok(Chosen { list: Some(answer.list), ..chosen })
    }

    /// Of equally long lists, the one with most to check is taken, and then the last.
    fn take_longest(&mut self) -> Option<Candidate> {
        self.candidates.iter_mut().for_each(|one| one.list.settle());
        let moves = self.candidates.iter().filter(|one| one.list.form.is_some());
        let most_moves = moves.map(Candidate::moves).max().unwrap_or(0);
        // A text that is one position and nothing else gives it as the result of one move.
        if self.candidates.len() > 1 || self.unread > 0 {
            self.candidates.retain(|one| one.list.form.is_some() || one.moves() > most_moves);
        }
        let rank = |index: &usize| {
            let one = &self.candidates[*index];
            let has_disks = one.list.moves().any(|written| written.disk.is_some());
            (one.moves(), !one.follows_dots, one.list.entries.len(), has_disks)
        };
        let longest = (0..self.candidates.len()).max_by_key(rank)?;
        Some(self.candidates.remove(longest))
    }

    fn without_list(self, is_open: bool) -> Result<Chosen, Box<Refusal>> {
        let problem = match self.reader.grammar {
            _ if is_open && self.reader.mode != Mode::Free => Problem::CutOff("its first move"),
            Grammar::Contract if self.unread > 0 => Problem::NotAMove,
            _ if self.unread > 0 => Problem::NoMoves,
            _ => return Ok(Chosen { counts: self.counts, ..Chosen::default() }),
        };
        Err(Box::new(Refusal { problem, quote: self.first_unread }))
    }

    /// Each other list must quote the answer, or be one or two moves that come before it.
    fn other_lists(
        &self,
        answer: &Candidate,
        repeats: &mut Vec<Place>,
    ) -> Result<Option<(Doubt, Quote)>, Box<Refusal>> {
        let own = Vec::from_iter(answer.list.moves());
        let mut doubt = None;
        for other in &self.candidates {
            let is_before = other.list.bytes.start < answer.list.bytes.start;
            if answer.dots.is_some() && other.follows_dots && !is_before {
                continue;
            }
            let [first, second] = if is_before { [other, answer] } else { [answer, other] };
            let is_inside = second.list.bytes.start < first.list.bytes.end;
            let between = first
                .ending
                .as_ref()
                .filter(|ending| !is_inside && ending.place.bytes.start <= second.list.bytes.start);
            let moves = Vec::from_iter(other.list.moves());
            let agrees = |stretch: &[&Written]| {
                stretch.iter().zip(&moves).all(|(own, other)| own.agrees_with(other))
            };
            let mut stretches = own.windows(moves.len().max(1));
            // With no text between them, it would be more moves unless it repeats that end.
            let is_apart = between.is_some() || second.list.lines.first > first.list.lines.last + 1;
            let is_quote = match (is_apart || is_inside, is_before) {
                _ if moves.is_empty() || !other.list.is_whole || !answer.list.is_whole => false,
                (true, _) => stretches.any(agrees),
                (false, true) => stretches.next().is_some_and(agrees),
                (false, false) => stretches.next_back().is_some_and(agrees),
            };
            let is_in_passing = is_before
                && is_apart
                && other.moves() < FEWEST_ALONE
                && self.reader.mode == Mode::Free
                && !answer.list.begins_late();
            if !is_quote && !is_in_passing {
                return Err(self.two_lists(first, second, between));
            }
            if is_quote {
                repeats.extend(other.list.entries.iter().map(|entry| entry.place.clone()));
            }
            if doubt.is_none() && (!is_quote || moves.len() < own.len()) {
                doubt = Some(match between {
                    Some(between) => (Doubt::Parted, between.clone()),
                    None => (Doubt::OtherList, other.list.first_quote()),
                });
            }
        }
        Ok(doubt)
    }

    fn two_lists(
        &self,
        first: &Candidate,
        second: &Candidate,
        between: Option<&Quote>,
    ) -> Box<Refusal> {
        let next =
            self.candidates.iter().filter(|other| other.list.bytes.start > first.list.bytes.end);
        let second =
            next.chain([second]).min_by_key(|other| other.list.bytes.start).unwrap_or(second);
        let lines = [first, second].map(|one| one.list.lines);
        let others = self
            .candidates
            .iter()
            .filter(|one| ![first, second].iter().any(|own| own.list.bytes == one.list.bytes));
        let texts = [first, second].into_iter().chain(others).take(20).flat_map(|one| {
            let moves =
                one.list.entries.iter().filter(|entry| matches!(entry.content, Content::Move(_)));
            moves.take(20).map(|entry| one.list.quote(entry).text)
        });
        let texts = Vec::from_iter(texts);
        let alike =
            Alike::among(&Vec::from_iter(texts.iter().map(String::as_str)), self.reader.setting);
        let template = alike.and_then(|alike| alike.template().ok());
        match between.filter(|between| between.place.line <= lines[1].first) {
            Some(between) => Problem::Parted(lines[0], lines[1], template).at(between.clone()),
            None => Problem::TwoLists(lines[0], lines[1], template).at(second.list.first_quote()),
        }
    }

    /// A line that touches a list may be a broken move, its next step, or hold a move that it lacks.
    fn check_the_end(&self, answer: &Candidate) -> Result<(), Box<Refusal>> {
        if let Some(step) = &answer.next_step {
            return Err(Problem::Continued.at(step.clone()));
        }
        let before = answer
            .before
            .as_ref()
            .filter(|before| before.place.line + 1 == answer.list.lines.first);
        let opening =
            |text: &str| Vec::from_iter(text.split_whitespace().take(2).map(str::to_lowercase));
        let own = opening(&answer.list.last_quote().unwrap_or_default().text);
        let is_sentence = matches!(answer.list.notation(), Notation::Sentences | Notation::Shape);
        if let Some(end) =
            before.into_iter().chain(answer.next_line()).find(|end| opening(&end.text) == own)
            && is_sentence
        {
            return Err(Problem::Continued.at(end.clone()));
        }
        let Some(next) = answer.next_line() else { return Ok(()) };
        let is_new = |inside: &Said| {
            answer.names(inside.written.to)
                && !answer.list.moves().any(|own| own.agrees_with(&inside.written))
        };
        match self.reader.moves_inside(&next.text).iter().any(is_new) {
            true => Err(Problem::Continued.at(next.clone())),
            false => Ok(()),
        }
    }

    fn holds_a_move_like(&self, answer: &Candidate, text: &Quote) -> bool {
        self.reader.moves_inside(&text.text).iter().any(|said| Some(said.form) == answer.list.form)
    }

    /// Whether the text after a list looks like more of it.
    fn may_go_on(&self, answer: &Candidate) -> bool {
        let resembles = |next: &Quote| {
            let first_word = |text: &str| text.split_whitespace().next().map(String::from);
            self.is_in_brackets
                || matches!(answer.list.notation(), Notation::Table | Notation::Objects)
                || self
                    .reader
                    .labels_inside(&next.text)
                    .into_iter()
                    .any(|label| answer.names(label))
                || answer
                    .list
                    .last_quote()
                    .is_some_and(|last| first_word(&last.text) == first_word(&next.text))
        };
        answer.next_line().is_some_and(resembles)
            || answer.after.as_ref().is_some_and(|after| self.holds_a_move_like(answer, after))
    }

    fn doubt(&self, answer: &Candidate) -> Option<(Doubt, Quote)> {
        if self.reader.mode != Mode::Free || self.is_contract() {
            return answer.list.doubt().filter(|(doubt, _)| *doubt != Doubt::Unlike);
        }
        if let (Some(before), None) = (&answer.before, &answer.prompt)
            && self.holds_a_move_like(answer, before)
        {
            return Some((Doubt::Text, before.clone()));
        }
        let is_lost = self.unread > answer.moves() as u64 || answer.list.form.is_none();
        if answer.moves() < FEWEST_ALONE && is_lost && answer.dots.is_none() {
            return Some((Doubt::Few, answer.list.first_quote()));
        }
        answer.list.doubt()
    }

    fn counts_around(&mut self, answer: &Candidate) -> Vec<Count> {
        let mut counts = std::mem::take(&mut self.counts);
        counts.retain_mut(|count| {
            let is_before = count.quote.place.bytes.start < answer.list.bytes.start;
            let beside = if is_before { answer.unread_before } else { answer.unread_at_end };
            let is_bare = count.wording == Wording::Bare;
            // A number alone is surely a count only where contests have it, above bare pairs.
            let is_contest =
                is_before && count.unread == 0 && answer.list.form.is_some_and(Form::is_bare);
            if count.unread != beside || is_bare && !is_contest {
                count.certainty = Certainty::Unsure;
            }
            // A terminal shows the number of disks that was typed.
            let is_size = is_before && count.moves == self.reader.setting.disks as u64;
            // A counter that is shown as it runs begins at 0, and a function may return 0.
            let is_counter = (is_before || is_bare) && count.moves == 0;
            !is_counter && (!is_bare || count.unread == beside && !is_size)
        });
        counts
    }
}

impl Candidate {
    /// The unread text that touches its end.
    fn next_line(&self) -> Option<&Quote> {
        self.after.as_ref().filter(|after| after.place.line <= self.list.lines.last + 1)
    }

    fn names(&self, label: Label) -> bool {
        self.list.moves().any(|own| own.from == label || own.to == label)
    }
}

/// Whether a text is the beginning of a list's last move, but for its pegs and numbers.
fn is_half_of_a_move(text: &Quote, list: &List) -> bool {
    let is_slot = |c: char| c.is_ascii_uppercase() || c.is_ascii_digit();
    let half = text.text.trim_start_matches(|c: char| c.is_ascii_digit() || ". ".contains(c));
    list.last_quote().is_some_and(|last| {
        let mut pairs = half.chars().zip(last.text.chars());
        half.len() < last.text.len() && pairs.all(|(a, b)| a == b || is_slot(a) && is_slot(b))
    })
}
