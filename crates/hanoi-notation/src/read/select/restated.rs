//! Holds back one move, until what follows shows whether it is said again or only talked about.

use crate::read::{Finding, Form, Place, Quote, Said, Standing, Tone, Written};

#[derive(Clone, Copy, Default, PartialEq)]
enum Before {
    #[default]
    Text,
    Move(Tone),
    Plan(Standing),
}

#[derive(Default)]
pub(super) struct Restated {
    held: Option<Said>,
    quote: Quote,
    /// What came before the held move, or last of all if none is held.
    before: Before,
}

impl Restated {
    pub(super) fn take(
        &mut self,
        finding: Finding,
        place: Place<'_>,
        mut pass: impl FnMut(Finding, Place<'_>),
    ) {
        let is_same_line = self.quote.line == place.line;
        match (finding, &mut self.held) {
            (Finding::Move(said), Some(held)) if restates(held, &said, is_same_line) => {
                held.written.disk = held.written.disk.or(said.written.disk);
                if !is_same_line || held.tone == Tone::Loose {
                    *held = Said { written: held.written, ..said };
                    self.quote.set(place);
                }
            }
            (Finding::Move(said), held) => {
                let is_list = held.is_none_or(|held| held.tone != Tone::Loose)
                    || said.tone == Tone::Loose
                    || matches!(self.before, Before::Move(_));
                self.release(is_list, &mut pass);
                self.held = Some(said);
                self.quote.set(place);
            }
            (Finding::Text, Some(_)) if is_same_line => {}
            (finding, _) => {
                // "Move 2 disks to B. Move disk 3 from A to C. Move 2 disks to C" is an outline.
                let is_plan = matches!(finding, Finding::Plan(_, Standing::Item | Standing::Alone));
                if is_plan && self.before == Before::Plan(Standing::Alone) {
                    self.before = Before::Plan(Standing::Item);
                }
                self.release(false, &mut pass);
                self.before = match finding {
                    Finding::Plan(_, standing) => Before::Plan(standing),
                    Finding::Position(_) | Finding::Drawing(_) | Finding::Text
                        if matches!(self.before, Before::Move(_)) =>
                    {
                        self.before
                    }
                    _ => Before::Text,
                };
                pass(finding, place);
            }
        }
    }

    /// Lets go of the held move, which another move of its list may follow.
    pub(super) fn release(&mut self, is_followed: bool, mut pass: impl FnMut(Finding, Place<'_>)) {
        let Some(said) = self.held.take() else { return };
        let finding = match (self.before, said.tone) {
            _ if is_followed => Finding::Move(said),
            (Before::Plan(Standing::Item), _) if said.form == Form::SENTENCE => Finding::Remark,
            (Before::Move(Tone::Loose), _) => Finding::Move(said),
            (_, Tone::Loose) => Finding::Mention,
            _ => Finding::Move(said),
        };
        self.before =
            if finding == Finding::Move(said) { Before::Move(said.tone) } else { Before::Text };
        pass(finding, self.quote.place());
    }
}

/// The same move in another form, on the same line or under a heading.
fn restates(first: &Said, second: &Said, is_same_line: bool) -> bool {
    let (Written { disk, from, to }, other) = (first.written, second.written);
    let agrees = (from, to) == (other.from, other.to)
        && disk.zip(other.disk).is_none_or(|(one, other)| one == other);
    agrees
        && match is_same_line {
            true => first.form.notation() != second.form.notation() || second.tone == Tone::Loose,
            false => first.tone == Tone::Heading && second.tone != Tone::Heading,
        }
}
