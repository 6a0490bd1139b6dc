//! All the readings of a document.

use super::{Action, Candidate, Ending, doubts};
use crate::read::select::{Marking, Part, Selection, remote_parts, select};
use crate::read::{Content, Document, Item, Mark, Options, Place, Problem, Run};

/// Another reading than the main one.
pub(crate) struct Rival {
    pub(crate) candidate: Candidate,
    /// Where the two part.
    pub(crate) doubt: Place,
}

pub(crate) struct Readings<'d> {
    pub(crate) main: Candidate,
    /// Those that are as plausible as the main one.
    pub(crate) rivals: Vec<Rival>,
    selection: Selection<'d>,
}

impl<'d> Readings<'d> {
    pub(crate) fn of(document: &'d Document, options: Options<'d>) -> Self {
        let selection = select(document, options);
        let Selection { passage, grouping, earlier, thoughts } = &selection;
        let mut main = Candidate::of(passage, &grouping.main);
        main.passed_over = doubts::passed_over(passage, grouping);
        if let Some(place) = doubts::unread_list(passage, &grouping.main) {
            main.actions.insert(0, Action::Refuse(Problem::Doubtful, place));
        }
        if thoughts.is_open && main.notation.is_none() {
            main.ending = Ending::Cut;
        }
        let mut rivals = Vec::from_iter(grouping.rivals.iter().map(|part| rival(&selection, part)));
        if let Some((earlier, part)) = earlier {
            rivals.push(Rival { candidate: Candidate::of(earlier, part), doubt: passage.place });
        }
        Self { main, rivals, selection }
    }

    /// Readings that nothing in the text speaks for, such as the part after a blank line, or the
    /// list past its `...`. All that matters of them is whether their moves are a solution.
    pub(crate) fn remote_rivals(&self) -> impl Iterator<Item = Rival> {
        let dots = self.main.actions.iter().find_map(|action| match action {
            Action::GiveUp(place) => Some(Rival { candidate: self.main.clone(), doubt: *place }),
            _ => None,
        });
        let parts = remote_parts(&self.selection.passage, &self.selection.grouping);
        dots.into_iter().chain(parts.map(|part| rival(&self.selection, &part))).map(|mut rival| {
            let is_move = |action: &Action| {
                matches!(action, Action::Resume | Action::Play(_) | Action::Reach(..))
            };
            rival.candidate.actions.retain(is_move);
            rival.candidate.counts.clear();
            rival
        })
    }

    /// Where the moves stand that are not played because they are said twice.
    pub(crate) fn repeats(&self) -> impl Iterator<Item = Place> {
        let items = &self.selection.passage.items;
        let twice = self.selection.grouping.told_twice.iter().map(|&at| &items[at]);
        items
            .iter()
            .filter(|item| item.content == Content::Repeat)
            .chain(twice)
            .map(|item| item.place)
    }

    pub(crate) fn thoughts(&self) -> &[Place] {
        &self.selection.thoughts.places
    }

    /// What stands for all the items once the main reading has been replayed: one run that holds no
    /// moves, under the marks that its moves stood under.
    pub(crate) fn summary(&self, replayed: usize) -> Vec<Item> {
        let Selection { passage, thoughts, .. } = &self.selection;
        let (opening, closing) = match passage.marking {
            Marking::None => (None, None),
            Marking::Heading => (Some(Mark::Heading), Some(Mark::Section)),
            Marking::List => (Some(Mark::ListOpens), Some(Mark::ListCloses)),
            Marking::Tags => (Some(Mark::TagOpens), Some(Mark::TagCloses)),
        };
        let mut contents = Vec::from_iter(opening.map(Content::Mark));
        if let Some(run) = &self.main.last_run {
            contents.push(Content::Run(Run {
                moves: 0..0,
                replayed,
                first_step: None,
                ..run.clone()
            }));
        }
        if passage.has_ended {
            contents.extend(closing.map(Content::Mark));
        }
        if thoughts.is_open {
            contents.push(Content::Mark(Mark::ThoughtBegins));
        }
        let place = Place { line: self.main.last_line, start: 0, end: 0 };
        contents.into_iter().map(|content| Item::new(content, place)).collect()
    }
}

fn rival(selection: &Selection<'_>, part: &Part) -> Rival {
    let passage = &selection.passage;
    let main = &selection.grouping.main;
    let shared = part.iter().zip(main).take_while(|(one, other)| one == other).count();
    let parting = match shared {
        0 => part[0],
        _ => *part.get(shared).into_iter().chain(main.get(shared)).min().expect("the two differ"),
    };
    let item = &passage.items[parting];
    let first_move = item.run().and_then(|run| passage.document.moves[run.moves.clone()].first());
    Rival {
        candidate: Candidate::of(passage, part),
        doubt: first_move.map_or(item.place, |first| first.place),
    }
}
