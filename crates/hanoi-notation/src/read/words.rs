//! Every English word that the reader knows. The other modules know only what the words do.

use std::sync::LazyLock;

use hashbrown::HashMap;

use super::Mark;

/// A peg by its place or its purpose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Name {
    Left,
    Middle,
    Right,
    Source,
    Destination,
    Spare,
    /// "The first peg" is place 0.
    Place(u8),
    /// One of the names that the user gave.
    Given,
}

/// What a word does in a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Word {
    /// A verb, and also a noun as in "Move 3:".
    Move,
    Verb,
    Moves,
    Step,
    Phase,
    Disk,
    Size,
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
    State,
    Answer,
    Final,
    List,
    Summary,
    Section,
    Empty,
    Total,
    Fewest,
    /// As in "move id".
    Index,
    /// A program asks for input.
    Enter,
    /// The sentence is about several disks, so it is not one move.
    Many,
    /// The sentence is about the puzzle as a whole.
    Topic,
    /// The sentence does not say that something was done.
    Unreal,
    Filler,
    /// Two letters that are not two pegs.
    Short,
    Unknown,
}

const WORDS: &[(Word, &str)] = &[
    (Word::Move, "move"),
    (Word::Verb, "moved moving take takes taken taking took put puts place places placed"),
    (Word::Verb, "transfer transfers transferred transferring shift shifts shifted shifting pick"),
    (Word::Verb, "lift go goes went carry bring send sent slide drop relocate remove play"),
    (Word::Moves, "moves steps movements"),
    (Word::Step, "step turn"),
    (Word::Phase, "phase part stage"),
    (Word::Disk, "disk disc ring plate piece"),
    (Word::Size, "largest biggest bottom large big larger bigger smallest small smaller medium"),
    (Word::Peg, "peg rod pole post pin needle spindle stick column pillar"),
    (Word::Tower, "tower stack pile"),
    (Word::From, "from off"),
    (Word::To, "to onto into toward towards"),
    (Word::On, "on at"),
    (Word::Via, "via using through"),
    (Word::And, "and then next finally lastly followed"),
    (Word::Is, "is are was were"),
    (Word::Name(Name::Left), "left leftmost"),
    (Word::Name(Name::Middle), "middle mid center centre"),
    (Word::Name(Name::Right), "right rightmost"),
    (Word::Name(Name::Source), "source src origin start beg begin beginning initial"),
    (Word::Name(Name::Destination), "destination dest dst target end goal finish"),
    (Word::Name(Name::Spare), "auxiliary auxilliary auxillary aux spare temp tmp temporary"),
    (Word::Name(Name::Spare), "helper buffer intermediate"),
    (Word::Ordinal(0), "first 1st"),
    (Word::Ordinal(1), "second 2nd"),
    (Word::Ordinal(2), "third 3rd"),
    (Word::Ordinal(3), "fourth 4th"),
    (Word::Ordinal(4), "fifth 5th"),
    (Word::State, "state position board configuration"),
    (Word::Answer, "answer solution"),
    (Word::Final, "final"),
    (Word::List, "output result sequence list action response"),
    (Word::Summary, "summary recap"),
    (Word::Section, "explanation verification check notes reasoning why analysis conclusion"),
    (Word::Empty, "empty none"),
    (Word::Total, "total count length"),
    (Word::Fewest, "fewest minimum minimal min optimal least shortest best"),
    (Word::Index, "id no num number index"),
    (Word::Enter, "enter how input type"),
    (Word::Many, "disks discs rings plates pieces pegs rods poles towers all them everything"),
    (Word::Many, "rest subtower recursively times both together simultaneously nth"),
    (Word::Topic, "hanoi puzzle problem solve solves solving objective aim task hint example"),
    (Word::Topic, "format rule rules note plan"),
    (Word::Unreal, "not cannot can never if would could instead means must should represents"),
    (Word::Filler, "the an it its we you my let's now also just only performed executed after"),
    (Word::Filler, "successfully again back up over so top topmost of size gets been has will in"),
    (Word::Filler, "for with by this that that's there here here's new current resulting required"),
    (Word::Filler, "requires needed needs made used uses done solved finished complete completed"),
    (Word::Filler, "possible exactly known way full correct corrected"),
    (Word::Short, "am as do me oh ok or us"),
];

/// Words that name a peg only where the shape of a line shows them to be one.
const NAMES_BY_SHAPE: &[(Name, &str)] = &[
    (Name::Place(0), "one i"),
    (Name::Place(1), "two ii"),
    (Name::Place(2), "three iii"),
    (Name::Place(3), "four iv"),
    (Name::Source, "from home"),
    (Name::Destination, "to final"),
    (Name::Spare, "via using by other extra help work inter"),
];

/// Initials that stand for three pegs. No list may mix two rows.
pub(super) const INITIALS: &[[(Name, &str); 3]] = &[
    [(Name::Left, "L"), (Name::Middle, "MC"), (Name::Right, "R")],
    [(Name::Source, "S"), (Name::Spare, "AHTIBMV"), (Name::Destination, "D")],
    [(Name::Source, "S"), (Name::Spare, "AHIBMV"), (Name::Destination, "TG")],
    [(Name::Source, "S"), (Name::Spare, "AHMI"), (Name::Destination, "EF")],
];

/// Tags, by their letters alone: `<|begin_of_thought|>` is `beginofthought`.
const TAGS: &[(Mark, &str)] = &[
    (Mark::ThoughtBegins, "think thinking thought reasoning scratchpad beginofthought"),
    (Mark::ThoughtEnds, "/think /thinking /thought /reasoning /scratchpad endofthought"),
    (Mark::TagOpens, "answer finalanswer solution moves final beginofbox"),
    (Mark::TagCloses, "/answer /finalanswer /solution /moves /final endofbox"),
    (Mark::Final, "beginofsolution"),
];

/// How the channels of a reply begin, with their special tokens or without.
pub(super) const CHANNELS: &[(Mark, &str)] = &[
    (Mark::Final, "<|channel|>final"),
    (Mark::ThoughtBegins, "<|channel|>analysis"),
    (Mark::ThoughtBegins, "<|channel|>commentary"),
    (Mark::Final, "assistantfinal"),
    (Mark::ThoughtBegins, "assistantanalysis"),
];

/// The same at the very beginning, where the next word follows with no space.
pub(super) const FIRST_CHANNELS: &[(Mark, &str)] =
    &[(Mark::ThoughtBegins, "analysis"), (Mark::Final, "final")];

/// The words of a marker such as `BEGIN ANSWER` or `[END OF MOVES]`.
const MARKERS: [(Mark, &str); 2] = [(Mark::TagOpens, "begin start"), (Mark::TagCloses, "end")];
const MARKED: &str = "of the final answer solution moves move list output response";

/// Tags that end a line, and tags that only dress text.
pub(super) const BREAKING_TAGS: &str = "br p li div tr ol ul";
pub(super) const DRESSING_TAGS: &str = "b i em strong code pre span td th u";
/// Tokens with which a model ends its text, other than those like `<|end|>`.
pub(super) const END_TOKENS: &str = "s eos pad end_of_turn endoftext";

/// Words between two moves which say that the second may replace the first.
const CORRECTIONS: &str = "correction corrections corrected correcting mistake mistakes wrong \
    incorrect error oops whoops sorry apologies wait actually retry redo restart revised revising \
    attempt illegal invalid scratch";
/// Words after a move that take it back.
pub(super) const WITHDRAWALS: &str = "illegal invalid wrong ignore oops mistake ❌ ✗";
/// Words that make a list of moves a list of choices.
pub(super) const OPTIONS: &str = "possible available allowed legal";
/// Words that head a part of a list, and words that lead to its next move.
const PHASES: &str = "phase part stage step then next finally";
const SEQUELS: &str = "then next finally lastly now";
/// "Move the other two" is of several disks.
pub(super) const SEVERAL: &str = "two three four five six seven others";
/// Verbs that say where disks are.
pub(super) const STATE_VERBS: &str = "is are was were has have holds hold contains contain sits \
    sit lies lie stands stand rests remains remain stays stay starts begins";

/// Words that begin a line of source code.
pub(super) const KEYWORDS: &str = "def return yield if elif else for while import class void int \
    function const let var public private static fn func print printf println puts cout std \
    console System fmt assert";

/// How this program's own prompts begin, and whether a move may follow.
pub(super) const OWN_PROMPTS: [(&str, bool); 3] =
    [("choice>", false), ("Hint: ", false), ("move (from and to, like AC)>", true)];

/// LaTeX commands that are arrows, and those that only dress or space text.
pub(super) const LATEX_ARROWS: &str =
    "to rightarrow longrightarrow Rightarrow Longrightarrow xrightarrow mapsto";
pub(super) const LATEX_OPERATORS: &str = "cdot times geq leq ge le approx";
pub(super) const LATEX_DOTS: &str = "dots ldots cdots vdots";
pub(super) const LATEX_DRESS: &str =
    "text textbf texttt textit mathrm mathbf boxed fbox left right quad qquad hline newline";

pub(super) fn is_among(words: &str, word: &[u8]) -> bool {
    words.as_bytes().split(|&byte| byte == b' ').any(|known| known == word)
}

fn has_any(words: &str, text: &[u8]) -> bool {
    let mut own = text.split(|byte| !byte.is_ascii_alphanumeric()).filter(|word| word.len() > 2);
    own.any(|word| {
        words.as_bytes().split(|&byte| byte == b' ').any(|known| known.eq_ignore_ascii_case(word))
    })
}

pub(super) fn has_correction(text: &[u8]) -> bool {
    has_any(CORRECTIONS, text)
}

/// Whether a text has a prompt of the menu game, whose moves are all one game's.
pub(super) fn has_own_prompt(text: &[u8]) -> bool {
    memchr::memmem::find(text, OWN_PROMPTS[0].0.as_bytes()).is_some()
}

pub(super) fn has_phase(text: &[u8]) -> bool {
    has_any(PHASES, text)
}

/// Whether the last few words of a text lead to a further move.
pub(super) fn goes_on(text: &[u8]) -> bool {
    has_any(SEQUELS, &text[text.len().saturating_sub(80)..])
}

fn find<T: Copy>(table: &[(T, &str)], word: &[u8]) -> Option<T> {
    table.iter().find(|(_, words)| is_among(words, word)).map(|(meaning, _)| *meaning)
}

pub(super) fn classify(word: &[u8]) -> Word {
    static INDEX: LazyLock<HashMap<&[u8], Word>> = LazyLock::new(|| {
        let row = |&(meaning, words): &(Word, &'static str)| {
            words.split(' ').map(move |word| (word.as_bytes(), meaning))
        };
        WORDS.iter().flat_map(row).collect()
    });
    let mut buffer = [0; 16];
    let Some(lower) = buffer.get_mut(..word.len()) else { return Word::Unknown };
    lower.copy_from_slice(word);
    lower.make_ascii_lowercase();
    match INDEX.get(&*lower) {
        Some(&meaning) => meaning,
        None if lower.ends_with(b"n't") || lower.ends_with("n’t".as_bytes()) => Word::Unreal,
        None => Word::Unknown,
    }
}

/// `word` is in lower case.
pub(super) fn peg_name(word: &str) -> Option<Name> {
    match classify(word.as_bytes()) {
        Word::Name(name) => Some(name),
        Word::Ordinal(place) => Some(Name::Place(place)),
        _ => find(NAMES_BY_SHAPE, word.as_bytes()),
    }
}

/// What the inside of `<...>` or `[...]` marks.
pub(super) fn tag(inside: &[u8]) -> Option<Mark> {
    let letters = inside.iter().filter(|&&byte| byte.is_ascii_alphanumeric() || byte == b'/');
    find(TAGS, &Vec::from_iter(letters.map(u8::to_ascii_lowercase))).or_else(|| marker(inside))
}

/// What text such as `=== START OF MOVES ===` marks.
pub(super) fn marker(text: &[u8]) -> Option<Mark> {
    let words = text.split(|byte| !byte.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut signs = words.map(<[u8]>::to_ascii_lowercase).filter(|word| !is_among(MARKED, word));
    match (signs.next(), signs.next()) {
        (Some(only), None) => find(&MARKERS, &only),
        _ => None,
    }
}
