//! Rule 2: a marked answer is the whole answer, and the last one counts.

use std::ops::Range;

use super::passage::{Marking, Passage};
use crate::read::{Content, Document, Doubt, Form, Item, Mark, Options, Wording};

pub(super) struct Answer<'d> {
    pub(super) passage: Passage<'d>,
    /// The answer in tags before it, if its own tags never close.
    pub(super) earlier: Option<Passage<'d>>,
}

/// The items under a mark, which is the one before them.
#[derive(Clone)]
struct Marked {
    marking: Marking,
    items: Range<usize>,
    is_closed: bool,
}

pub(super) fn answer<'d>(
    document: &'d Document,
    items: Vec<Item>,
    options: Options<'d>,
) -> Answer<'d> {
    let text = Text::new(document, &items);
    let mut chosen = None::<Marked>;
    let mut earlier = None;
    for marked in text.marked() {
        if text.counts(&marked, chosen.as_ref()) {
            earlier = chosen.replace(marked);
        }
    }
    let Some(chosen) = chosen else {
        return Answer { passage: Passage::whole(document, items, options), earlier: None };
    };
    let is_left_open = chosen.marking == Marking::Tags && !chosen.is_closed && !document.has_more;
    let earlier = earlier.filter(|earlier| is_left_open && earlier.marking == Marking::Tags);
    Answer {
        passage: text.passage(&chosen, options),
        earlier: earlier.map(|earlier| text.passage(&earlier, options)),
    }
}

struct Text<'d, 'i> {
    document: &'d Document,
    items: &'i [Item],
    /// The indices of the first and of the last run.
    first_run: Option<usize>,
    last_run: Option<usize>,
}

impl<'d, 'i> Text<'d, 'i> {
    fn new(document: &'d Document, items: &'i [Item]) -> Self {
        let first_run = items.iter().position(|item| item.run().is_some());
        let last_run = items.iter().rposition(|item| item.run().is_some());
        Self { document, items, first_run, last_run }
    }

    fn marked(&self) -> Vec<Marked> {
        let mut all = Vec::new();
        let mut open = None::<Marked>;
        for (at, item) in self.items.iter().enumerate() {
            let Content::Mark(mark) = item.content else { continue };
            let within = open.as_ref().map(|open| open.marking);
            let begins = match (within, mark) {
                (_, Mark::TagOpens) if self.opens_tags(at) => Some(Marking::Tags),
                (Some(Marking::Tags), Mark::TagCloses) => None,
                (Some(Marking::Tags), _) => continue,
                (_, Mark::ListOpens) => Some(Marking::List),
                (_, Mark::Heading | Mark::Box) => Some(Marking::Heading),
                (_, Mark::Summary) if self.moves_follow(at) => Some(Marking::Heading),
                (Some(Marking::List), Mark::ListCloses) => None,
                (Some(Marking::Heading), Mark::Section) if self.ends_heading(at) => None,
                _ => continue,
            };
            if let Some(ended) = open.take() {
                let items = ended.items.start..at;
                all.push(Marked { items, is_closed: begins.is_none(), ..ended });
            }
            let items = at + 1..self.items.len();
            open = begins.map(|marking| Marked { marking, items, is_closed: false });
        }
        all.extend(open);
        all
    }

    /// A tag that never closes may only be spoken of, as in "I will use `<answer>` tags".
    fn opens_tags(&self, at: usize) -> bool {
        let is_tag =
            |item: &&Item| matches!(item.content, Content::Mark(Mark::TagOpens | Mark::TagCloses));
        match self.items[at + 1..].iter().find(is_tag) {
            Some(next) => next.content == Content::Mark(Mark::TagCloses),
            None => {
                let ends_line = |next: &Item| next.place.line > self.items[at].place.line;
                let is_alone = self.items.get(at + 1).is_none_or(ends_line);
                is_alone || self.moves_follow(at) || self.document.has_more
            }
        }
    }

    fn moves_follow(&self, at: usize) -> bool {
        let is_layout = |item: &&Item| {
            matches!(item.content, Content::Fence | Content::Mark(Mark::Afresh | Mark::ListOpens))
        };
        let next = self.items[at + 1..].iter().find(|item| !is_layout(item));
        next.is_some_and(|next| matches!(next.content, Content::Run(_) | Content::Cut))
    }

    /// "Explanation:" ends an answer, unless it comes before the moves or after each of them.
    fn ends_heading(&self, at: usize) -> bool {
        let is_sign =
            |item: &&Item| item.run().is_some() || matches!(item.content, Content::Mark(_));
        let before = self.items[..at].iter().rev().find(is_sign).and_then(Item::run);
        let after = self.items[at + 1..].iter().find(is_sign).and_then(Item::run);
        match (before, after) {
            (Some(before), Some(after)) => before.len() > 1 || before.style != after.style,
            (before, _) => before.is_some(),
        }
    }

    /// Whether it is an answer, and so replaces the `earlier` one.
    fn counts(&self, marked: &Marked, earlier: Option<&Marked>) -> bool {
        let inside = &self.items[marked.items.clone()];
        let told = || inside.iter().take_while(|item| item.content != Content::Dots);
        let moves: usize = told().filter_map(Item::run).map(|run| run.len()).sum();
        let is_drawn =
            |item: &&Item| matches!(item.content, Content::Position(_) | Content::Drawing(_));
        let follows_moves = self.first_run.is_some_and(|first| first < marked.items.start);
        let has_list = moves > 0 || told().filter(is_drawn).count() > 1 && !follows_moves;
        let is_last = self.last_run.is_none_or(|last| last < marked.items.start);
        let is_cut = !marked.is_closed && marked.items.end == self.items.len() && earlier.is_none();
        // "Between <answer> and </answer>" only speaks of the tags.
        let is_blank = inside
            .iter()
            .all(|item| [&b"and"[..], b"..."].contains(&self.document.text_at(item.place)));
        match marked.marking {
            Marking::Tags if marked.is_closed && is_blank => is_last && earlier.is_none(),
            Marking::Tags => has_list || is_last && marked.is_closed || is_cut,
            Marking::List => has_list || is_cut || is_last && self.has_damaged_move(inside),
            Marking::Heading | Marking::None => {
                let first_run = inside.iter().find(|item| item.run().is_some());
                let is_sentence = first_run
                    .and_then(Item::run)
                    .is_some_and(|run| run.style.form == Form::SENTENCE);
                let is_summary = moves == 1 && is_sentence && follows_moves;
                // After an enclosed answer, a heading has to be followed by its list at once.
                let is_late = earlier.is_some_and(|earlier| earlier.marking != Marking::Heading)
                    && prose_lines(inside.iter().take_while(|item| item.run().is_none())) > 1;
                has_list && !is_summary && !is_late
            }
        }
    }

    /// `[1, 0]` may be a damaged move, but `[disk, from, to]` only shows the format.
    fn has_damaged_move(&self, items: &[Item]) -> bool {
        let has_digit =
            |item: &Item| self.document.text_at(item.place).iter().any(u8::is_ascii_digit);
        !items.iter().any(|item| item.content == Content::Dots)
            && items.iter().any(|item| {
                matches!(item.content, Content::Doubt(Doubt::Damaged(_), _)) && has_digit(item)
            })
    }

    /// With the counts that belong to it from outside: one that announces a heading, and a field.
    fn passage(&self, marked: &Marked, options: Options<'d>) -> Passage<'d> {
        let mark = marked.items.start - 1;
        let belongs = |&(at, item): &(usize, &Item)| match item.content {
            _ if marked.items.contains(&at) => true,
            Content::Count(stated) if stated.wording == Wording::Field => true,
            Content::Count(_) => at + 1 == mark && marked.marking == Marking::Heading,
            Content::Mark(Mark::Box) => at == mark,
            _ => false,
        };
        let items = self.items.iter().enumerate().filter(belongs).map(|(_, item)| item.clone());
        Passage {
            marking: marked.marking,
            place: self.items[mark].place,
            has_ended: marked.items.end < self.items.len(),
            ..Passage::whole(self.document, items.collect(), options)
        }
    }
}

fn prose_lines<'i>(items: impl Iterator<Item = &'i Item>) -> u64 {
    let prose = items.filter(|item| matches!(item.content, Content::Prose | Content::Doubt(..)));
    prose.map(|item| item.last_line - item.place.line + 1).sum()
}
