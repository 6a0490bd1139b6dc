//! Remembers what a line was read as, since a long list repeats a few lines over and over.

use std::rc::Rc;

use hashbrown::HashMap;

use super::item::{Kind, Span};

const MOST_LINES: usize = 4096;
const LONGEST_LINE: usize = 256;
/// A number of this many digits is no disk, so lines that differ only in it are kept as one.
const STEP_DIGITS: usize = 4;

#[derive(Default)]
pub(super) struct Cache {
    lines: HashMap<Box<[u8]>, Rc<[Span]>>,
    key: Vec<u8>,
}

impl Cache {
    /// The items of a line, if it has been seen.
    #[inline]
    pub(super) fn recall(&mut self, line: &str) -> Option<Rc<[Span]>> {
        let (key, step) = without_step(line.as_bytes(), &mut self.key);
        let spans = self.lines.get_mut(key)?;
        if let Some(step) = step
            && let [Span { kind: Kind::Move(written), .. }, ..] = Rc::make_mut(spans)
        {
            written.number = written.number.map(|number| number.with_value(step));
        }
        Some(Rc::clone(spans))
    }

    pub(super) fn keep(&mut self, line: &str, spans: &Rc<[Span]>) {
        if self.lines.len() == MOST_LINES {
            self.clear();
        }
        let (key, step) = without_step(line.as_bytes(), &mut self.key);
        let own = spans.first().and_then(|first| first.as_move()?.step());
        if line.len() <= LONGEST_LINE && (step.is_none() || step == own) {
            self.lines.insert(key.into(), Rc::clone(spans));
        }
    }

    pub(super) fn clear(&mut self) {
        self.lines.clear();
    }
}

/// The line with nines for its first number, if that is long, and that number.
#[inline]
fn without_step<'a>(line: &'a [u8], key: &'a mut Vec<u8>) -> (&'a [u8], Option<u64>) {
    let start = line.iter().position(u8::is_ascii_digit).unwrap_or(line.len());
    let digits = line[start..].iter().take_while(|byte| byte.is_ascii_digit());
    let length = digits.clone().count();
    if !(STEP_DIGITS..=u64::MAX.ilog10() as usize).contains(&length) {
        return (line, None);
    }
    key.clear();
    key.extend_from_slice(line);
    key[start..start + length].fill(b'9');
    (key, Some(digits.fold(0, |number, digit| 10 * number + u64::from(digit - b'0'))))
}

#[cfg(test)]
mod tests {
    use super::super::{Grammar, Mode, Parser, Reader, Setting};

    #[test]
    fn a_line_reads_the_same_from_the_cache_as_afresh() {
        let setting = Setting { pegs: 3, disks: 3, names: None };
        let mut parser =
            Parser::new(Reader { setting, grammar: Grammar::Listed, mode: Mode::Free });
        for form in [
            "N. A->C",
            "N: A C",
            "Move disk N from A to C",
            "N",
            "N. AB 9999. AC",
            "A->N",
            "Step N:",
        ] {
            for number in [1, 2, 999, 1000, 1001, 9999, 1000, 123_456, u64::MAX] {
                let line = form.replace('N', &number.to_string());
                let recalled = parser.line(&line);
                assert_eq!(
                    format!("{recalled:?}"),
                    format!("{:?}", parser.parse(&line, false)),
                    "{line}"
                );
            }
        }
    }
}
