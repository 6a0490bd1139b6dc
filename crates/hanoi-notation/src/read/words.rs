//! The vocabulary of move lists.

use super::Name;

/// What a word does in a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Word {
    /// A verb, and also a noun as in "Move 3:".
    Move,
    Verb,
    Moves,
    Step,
    Disk,
    Peg,
    /// A peg if a label goes with it, and otherwise many disks.
    Tower,
    From,
    To,
    On,
    Via,
    And,
    Is,
    Name(Name),
    Ordinal(u8),
    Largest,
    State,
    /// Introduces the moves: "Solution:".
    Answer,
    /// Introduces the moves once more: "Summary:".
    Recap,
    Total,
    Fewest,
    /// A program asks for input.
    Enter,
    /// The sentence is about several disks, so it is not one move.
    Many,
    /// Several disks are taken in one move.
    Together,
    /// The sentence is about the puzzle as a whole.
    Topic,
    /// The sentence does not say that something was done.
    Unreal,
    Filler,
    Unknown,
}

/// `word` is in lower case.
pub(super) fn classify(word: &str) -> Word {
    match word {
        "move" => Word::Move,
        "moved" | "moving" | "take" | "takes" | "taken" | "taking" | "took" | "put" | "puts"
        | "place" | "places" | "placed" | "transfer" | "transfers" | "transferred"
        | "transferring" | "shift" | "shifts" | "shifted" | "shifting" | "pick" | "lift" | "go"
        | "goes" | "went" | "carry" | "bring" | "send" | "sent" | "slide" | "drop" | "relocate"
        | "remove" | "play" => Word::Verb,
        "moves" | "steps" | "movements" => Word::Moves,
        "step" | "turn" => Word::Step,
        "disk" | "disc" | "ring" | "plate" | "piece" => Word::Disk,
        "peg" | "rod" | "pole" | "post" | "pin" | "needle" | "spindle" | "stick" | "column" => {
            Word::Peg
        }
        "tower" | "stack" | "pile" => Word::Tower,
        "from" | "off" => Word::From,
        "to" | "onto" | "into" | "toward" | "towards" => Word::To,
        "on" | "at" => Word::On,
        "via" | "using" | "through" => Word::Via,
        "and" | "then" | "next" | "finally" | "lastly" => Word::And,
        "is" | "are" | "was" | "were" => Word::Is,
        "left" | "leftmost" => Word::Name(Name::Left),
        "middle" | "mid" | "center" | "centre" => Word::Name(Name::Middle),
        "right" | "rightmost" => Word::Name(Name::Right),
        "source" | "src" | "origin" => Word::Name(Name::Source),
        "destination" | "dest" | "dst" | "target" => Word::Name(Name::Destination),
        "auxiliary" | "aux" | "spare" | "temp" | "tmp" | "temporary" | "helper" | "buffer"
        | "intermediate" => Word::Name(Name::Spare),
        "first" => Word::Ordinal(0),
        "second" => Word::Ordinal(1),
        "third" => Word::Ordinal(2),
        "fourth" => Word::Ordinal(3),
        "fifth" => Word::Ordinal(4),
        "largest" | "biggest" | "bottom" | "nth" | "last" | "remaining" => Word::Largest,
        "state" | "position" | "board" | "configuration" => Word::State,
        "answer" | "solution" | "output" | "result" | "sequence" | "list" | "action"
        | "response" => Word::Answer,
        "summary" | "recap" => Word::Recap,
        "total" | "count" | "num" | "length" => Word::Total,
        "fewest" | "minimum" | "minimal" | "min" | "optimal" | "least" | "shortest" | "best" => {
            Word::Fewest
        }
        "enter" | "how" | "input" | "type" => Word::Enter,
        "disks" | "discs" | "rings" | "plates" | "pieces" | "pegs" | "rods" | "poles"
        | "towers" | "all" | "them" | "everything" | "rest" | "subtower" | "recursively"
        | "times" => Word::Many,
        "both" => Word::Together,
        "hanoi" | "puzzle" | "problem" | "solve" | "solves" | "solving" | "goal" | "objective"
        | "aim" | "task" | "hint" | "example" | "format" | "rule" | "rules" | "note" | "plan" => {
            Word::Topic
        }
        "not" | "cannot" | "never" | "if" | "would" | "could" | "instead" | "means" | "must"
        | "should" => Word::Unreal,
        _ if word.ends_with("n't") || word.ends_with("n’t") => Word::Unreal,
        "the" | "an" | "it" | "its" | "we" | "you" | "let's" | "now" | "also" | "just" | "only"
        | "performed" | "executed" | "successfully" | "smaller" | "larger" | "after" | "again"
        | "back" | "up" | "over" | "so" | "top" | "topmost" | "smallest" | "small" | "medium"
        | "large" | "of" | "number" | "no" | "size" | "index" | "gets" | "been" | "has"
        | "will" | "in" | "for" | "with" | "this" | "that" | "that's" | "there" | "here"
        | "new" | "current" | "final" | "resulting" | "required" | "requires" | "needed"
        | "needs" | "made" | "used" | "uses" | "done" | "solved" | "finished" | "complete"
        | "completed" | "possible" | "exactly" | "known" | "way" => Word::Filler,
        _ => Word::Unknown,
    }
}

/// The phrase that `text` begins with, if it means more than its words, and its length.
pub(super) fn phrase(text: &str) -> Option<(Word, usize)> {
    const PHRASES: [(&str, Word); 9] = [
        ("start with", Word::And),
        ("begin with", Word::And),
        ("finish with", Word::And),
        ("followed by", Word::And),
        ("final answer", Word::Recap),
        ("final solution", Word::Recap),
        ("at once", Word::Together),
        ("together", Word::Together),
        ("simultaneously", Word::Together),
    ];
    let (phrase, word) = PHRASES.into_iter().find(|(phrase, _)| begins_with(text, phrase))?;
    (!text[phrase.len()..].starts_with(char::is_alphabetic)).then_some((word, phrase.len()))
}

/// In either case.
pub(super) fn begins_with(text: &str, start: &str) -> bool {
    let head = text.as_bytes().get(..start.len());
    head.is_some_and(|head| head.eq_ignore_ascii_case(start.as_bytes()))
}

/// Two-letter words that are not meant as a pair of pegs. Those that could be one, such as
/// "BE" and "he", count as English only with a single capital.
pub(super) fn is_english(word: &str) -> bool {
    const NEVER_PEGS: &[u8] =
        b"to of on am an as at by do go in is it me my no oh ok or so up us we";
    NEVER_PEGS.chunks(3).any(|english| english[..2].eq_ignore_ascii_case(word.as_bytes()))
        || ["Ah", "Be", "Eh", "Ha", "He", "Hi", "If"].contains(&word)
}
