//! Which part of a text is the answer: thoughts go, and the last mark wins.

use super::line::{Grammar, LineReader, Mode, Setting};
use super::list::{Chosen, Ending, List, Part};
use super::locate::{Enclosure, Marker};
use super::refusal::{Doubt, Problem, Refusal};
use super::written::Quote;

/// Fewer moves than this, in a box or under a heading, may be only the last of a list.
const FEWEST_ALONE: usize = 3;

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    None,
    Heading,
    Enclosure(Enclosure),
}

struct Marked<'a> {
    part: Part<'a>,
    mark: Mark,
    /// The marker that began it.
    sign: Quote,
}

/// Of the parts that are over: how many have moves, and the most moves in one of their lists.
#[derive(Default)]
struct Lengths {
    parts: usize,
    /// Those in brackets may be the pieces of one list.
    in_brackets: usize,
    longest: usize,
}

/// The parts of one reply, or of one thought.
pub(super) struct Parts<'a> {
    setting: Setting<'a>,
    grammar: Grammar<'a>,
    mode: Mode,
    /// The last marked part that is over or, failing that, the unmarked one.
    answer: Option<Marked<'a>>,
    /// The text outside any enclosure.
    outer: Marked<'a>,
    enclosed: Option<Marked<'a>>,
    lengths: Lengths,
}

impl<'a> Parts<'a> {
    pub(super) fn new(setting: Setting<'a>, grammar: Grammar<'a>, mode: Mode) -> Self {
        let part = Part::new(LineReader::new(setting, grammar, mode));
        let outer = Marked { part, mark: Mark::None, sign: Quote::default() };
        Self {
            setting,
            grammar,
            mode,
            answer: None,
            outer,
            enclosed: None,
            lengths: Lengths::default(),
        }
    }

    pub(super) fn current(&mut self) -> &mut Part<'a> {
        &mut self.enclosed.as_mut().unwrap_or(&mut self.outer).part
    }

    pub(super) fn has_moves(&self) -> bool {
        self.lengths.parts > 0 || self.outer.part.moves > 0
    }

    /// Takes a marker of the answer. Inside tags, any but their own is only dress.
    pub(super) fn mark(&mut self, marker: Marker, sign: Quote) {
        let open = self.enclosed.as_ref().map(|enclosed| enclosed.mark);
        let is_in_tags = open == Some(Mark::Enclosure(Enclosure::Tags));
        match marker {
            Marker::Closes(enclosure) if open == Some(Mark::Enclosure(enclosure)) => self.close(),
            Marker::Opens(Enclosure::Brackets) | Marker::Heading if is_in_tags => {}
            Marker::Opens(enclosure) => {
                self.close();
                self.enclosed = Some(self.begin(Mark::Enclosure(enclosure), sign));
            }
            Marker::Heading => {
                self.close();
                self.renew_outer(Mark::Heading, sign);
            }
            _ => {}
        }
    }

    fn begin(&self, mark: Mark, sign: Quote) -> Marked<'a> {
        let mode = if matches!(mark, Mark::Enclosure(_)) { Mode::Marked } else { self.mode };
        Marked { part: Part::new(LineReader::new(self.setting, self.grammar, mode)), mark, sign }
    }

    /// Tags are the answer whatever they hold. Brackets with no move in them are just text.
    fn close(&mut self) {
        let Some(enclosed) = self.enclosed.take() else { return };
        if enclosed.mark == Mark::Enclosure(Enclosure::Tags) || enclosed.part.moves > 0 {
            self.renew_outer(Mark::None, Quote::default());
            self.note_length(&enclosed);
            self.answer = Some(enclosed);
        } else {
            self.outer.part.add_other(None, enclosed.sign);
        }
    }

    fn renew_outer(&mut self, mark: Mark, sign: Quote) {
        let next = self.begin(mark, sign);
        let ended = std::mem::replace(&mut self.outer, next);
        self.note_length(&ended);
        if self.answer.is_none() || ended.mark == Mark::Heading && ended.part.moves > 0 {
            self.answer = Some(ended);
        }
    }

    fn note_length(&mut self, ended: &Marked<'_>) {
        if ended.part.moves > 0 {
            self.lengths.parts += 1;
            if ended.mark == Mark::Enclosure(Enclosure::Brackets) {
                self.lengths.in_brackets += 1;
            }
            self.lengths.longest = self.lengths.longest.max(ended.part.longest());
        }
    }

    pub(super) fn make_room(&mut self, follow: impl FnMut(&List)) {
        self.current().make_room(follow);
    }

    pub(super) fn choose(mut self, mut ending: Ending) -> (Result<Chosen, Box<Refusal>>, Standing) {
        let is_open = self.enclosed.is_some();
        if self.enclosed.as_ref().is_some_and(|enclosed| enclosed.part.moves == 0) {
            let sign = self.enclosed.map(|enclosed| enclosed.sign).unwrap_or_default();
            let standing = Standing { longest: 0, is_enclosed: true, is_open };
            return (Err(Problem::CutOff("the first move of its answer").at(sign)), standing);
        }
        self.close();
        self.renew_outer(Mark::None, Quote::default());
        let Marked { part, mark, sign } = self.answer.expect("the first part always counts");
        ending.is_mark_open = is_open;
        let longest = part.longest();
        let is_outdone = self.lengths.longest > longest
            || self.lengths.in_brackets > 1
            || longest < FEWEST_ALONE && self.lengths.parts > 1;
        let is_enclosed = matches!(mark, Mark::Enclosure(_));
        let mut chosen = part.choose(ending);
        if let Ok(chosen) = &mut chosen
            && is_outdone
            && mark != Mark::Enclosure(Enclosure::Tags)
        {
            chosen.doubt = Some((Doubt::Mark, sign));
        }
        (chosen, Standing { longest, is_enclosed, is_open })
    }
}

/// How sure the part that was chosen is of having found the list.
#[derive(Clone, Copy)]
pub(super) struct Standing {
    /// The most moves in one of its lists.
    pub(super) longest: usize,
    pub(super) is_enclosed: bool,
    /// Whether the text ends before its enclosure does.
    pub(super) is_open: bool,
}
