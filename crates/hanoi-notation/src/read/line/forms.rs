//! The grammar. To add a form of a move, add a row to `FORMS` under one of the rules in `MOVES`:
//!
//! ```text
//! (Rule::Sentence, "slide|push DISK off {from} ,? onto {to}"),
//! ```
//!
//! Of a rule's forms, the one that matches most of the text counts. A form is a row of terms with one
//! space between them. They are matched from left to right, and a term never gives back what it has taken.
//!
//! | Term | Matches |
//! | --- | --- |
//! | `to\|onto`, `,` | One of these words or signs, written in lower case. Every arrow is spelled `->`, and every dash `-` |
//! | `DISK`, `VERB` | Another rule, by its name in capitals. It cannot be one of several choices |
//! | `{from}`, `{to}` | The peg that a disk leaves or reaches, with its words, as in "the left rod" |
//! | `{first}`, `{second}` | The same two pegs by their names alone |
//! | `{joined}` | Both pegs in one word, as in `AC` |
//! | `{disk}`, `{numbered}`, `{lettered}` | A disk by a number or a letter, by a number, or by a letter |
//! | `{number}` | A number, which may turn out to be the step or the disk |
//! | `X?`, `X*` | The term `X` or nothing, and `X` any number of times |
//!
//! The other slots serve one rule each, and are explained at `Slot` in `terms.rs`. Markdown, LaTeX, quotes
//! and braces are gone before a form is tried. A test fails if a form has a word that could never match.

use crate::read::written::{Notation, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rule {
    Sentence,
    Pair,
    /// Two pegs with no arrow, which ordinary text has too.
    Bare,
    List,
    Plan,
    Step,
    Number,
    Lead,
    DiskAfter,
    NumberAfter,
    Using,
    Count,
    PositionLead,
    Peg,
    Disk,
    Verb,
    To,
    PegWord,
    DiskWord,
    Role,
    CountWord,
    Sum,
}

pub(super) const MOVES: [(Rule, Notation); 5] = [
    (Rule::Sentence, Notation::Sentences),
    (Rule::List, Notation::Lists),
    (Rule::Plan, Notation::Plan),
    (Rule::Pair, Notation::Pairs),
    (Rule::Bare, Notation::Pairs),
];

#[rustfmt::skip]
pub(super) const FORMS: &[(Rule, &str)] = &[
    (Rule::Sentence, "VERB? :? DISK :|,|-? VERB? from :? {from} ,? TO :? {to}"),
    (Rule::Sentence, "VERB? DISK VERB? TO {to} from {from}"),
    (Rule::Sentence, "VERB? :? DISK :|,|-? VERB? {from} TO {to}"),
    (Rule::Sentence, "VERB? DISK ( {from} TO {to} )"),
    (Rule::Sentence, "VERB {number}? from {from} TO {to}"),
    (Rule::Sentence, "VERB :? {from} TO {to}"),
    (Rule::Sentence, "move {number} {first} TO {second}"),
    (Rule::Sentence, "take|lift|pick up? DISK from|on|off {from} ,? and put|place|move it on|onto|to {to}"),
    (Rule::Sentence, "VERB? DISK VERB? TO {to}"),
    (Rule::Sentence, "put|place DISK on {to}"),

    (Rule::Pair, "{from} ->|> {to}"),
    (Rule::Pair, "{from} to {to}"),
    (Rule::Pair, "from {from} to {to}"),
    (Rule::Pair, "[ {from} -> {to} ]"),
    (Rule::Pair, "( {from} -> {to} )"),
    (Rule::Pair, "{joined}"),
    (Rule::Bare, "{first} ,? {second}"),
    (Rule::Bare, "{first} - {second}"),

    (Rule::List, "move? =|:? [|( {first} ,? {second} ]|)"),
    (Rule::List, "move? =|:? [|( {joined} ]|)"),
    (Rule::List, "move? =|:? [|( {numbered} ,? {first} ,? {second} ]|)"),
    (Rule::List, "move? =|:? [|( {first} , {second} , {numbered} ]|)"),
    (Rule::List, "move? =|:? [|( {numbered} , {from} , {to} ]|)"),
    (Rule::List, "move? =|:? [|( {from} , {to} ]|)"),

    (Rule::Plan, "(? move d|disk|disc {numbered} {under} {onto} )?"),
    (Rule::Plan, "( move {lettered} {under} {onto} )"),

    // Before a move: a number that is surely a step, and one that may be its disk.
    (Rule::Step, "step|turn #|no? .? {number} :|.|)|-|,?"),
    (Rule::Step, "move #|no? .? {number} :|.|)|-"),
    (Rule::Step, "(? {number} .|)"),
    (Rule::Step, "[ {number} ] :?"),
    (Rule::Number, "{number} :|,|-?"),
    (Rule::Lead, "and? first|then|next|now|finally|lastly ,|:?"),

    // After a move.
    (Rule::DiskAfter, ":|-? DISKWORD #? {numbered}"),
    (Rule::DiskAfter, "(|[ DISKWORD #|:? {numbered} )|]"),
    (Rule::NumberAfter, "(|[ {word}? #|:? {number} )|]"),
    (Rule::Using, ",? using|via PEG as? an|the? auxiliary|spare|helper? PEGWORD?"),

    (Rule::Count, "COUNTWORD* SUM? {count} moves|move|steps|step COUNTWORD*"),
    (Rule::Count, "COUNTWORD* disk? moves|steps|movements COUNTWORD* SUM? {count} moves|steps? COUNTWORD*"),
    (Rule::Count, "move|step? total|count :|= {count} .?"),
    (Rule::Sum, "2 ^ {any} - 1 ="),
    (Rule::CountWord, "the|a|this|that|it|i|we|is|are|was|were|in|of|all|only|just|exactly"),
    (Rule::CountWord, "total|number|no|count|puzzle|:|=|.|!|,|(|)"),
    (Rule::CountWord, "made|required|requires|needed|taken|takes|took|used|performed"),
    (Rule::CountWord, "solved|completed|done|did|finished|successfully|solution|has|which"),
    (Rule::CountWord, "for|with {disks} disk|disks|disc|discs"),
    (Rule::CountWord, "{fewest}"),

    (Rule::PositionLead, "next|new|current|final|resulting? state|position|board|pegs|towers|rods :|=?"),
    (Rule::PositionLead, "result|now|after :"),

    (Rule::Peg, "the? {label} st|nd|rd|th? PEGWORD?"),
    (Rule::Peg, "the? ROLE? PEGWORD #|no|number|:? .? {label}"),
    (Rule::Peg, "the? ROLE? PEGWORD? (|[ PEGWORD? {label} )|]"),
    (Rule::Peg, "the? ROLE {label}"),
    (Rule::Peg, "the? PEGWORD? {label} ( ROLE )"),
    (Rule::PegWord, "peg|rod|pole|post|pin|needle|spindle|stick|column|pillar|tower|stack|pile"),
    (Rule::Role, "source|start|destination|target|goal|auxiliary|spare|helper|left|middle|right"),

    (Rule::Disk, "the? top? DISKWORD #|no|number|:? .? {disk}"),
    (Rule::Disk, "the? DISKWORD (|[ {disk} )|]"),
    (Rule::Disk, "the? DISKWORD {disk} ( the? {size} DISKWORD? )"),
    (Rule::Disk, "the? {size} DISKWORD?"),
    (Rule::Disk, "the? {size} DISKWORD (? DISKWORD? {numbered} )?"),
    (Rule::Disk, "the? {numbered} st|nd|rd|th DISKWORD"),
    (Rule::Disk, "the|a|one|1? top|topmost|upper? DISKWORD"),
    (Rule::Disk, "d {numbered}"),
    (Rule::Disk, "it"),
    (Rule::DiskWord, "disk|disc|ring|plate|piece"),

    (Rule::Verb, "i|we? move|moves|moved|moving|transfer|shift|carry|put|place|goes"),
    (Rule::Verb, "is|was moved|transferred|shifted"),
    (Rule::To, "to|onto|->"),
];

/// The words of the slot `{size}`.
pub(super) const SIZES: [(Size, &str); 5] = [
    (Size::Small, "small smallest"),
    (Size::Smaller, "smaller"),
    (Size::Medium, "medium middle"),
    (Size::Larger, "larger bigger"),
    (Size::Large, "large largest big biggest"),
];

/// The words of the slot `{fewest}`.
pub(super) const FEWEST: &str = "fewest minimum minimal optimal least shortest possible";
