//! Which other lists only quote the answer.

use crate::read::written::WrittenMove;

/// Whether the moves of a quote agree with those at the front of a list.
pub(super) fn begins_with(list: &[&WrittenMove], quote: &[&WrittenMove]) -> bool {
    quote.len() <= list.len() && list.iter().zip(quote).all(|(own, quoted)| own.agrees_with(quoted))
}

/// Some quotes that have their first moves in common, and the places in the list where those stand.
struct Group {
    quotes: Vec<usize>,
    moves_in_common: usize,
    starts: Vec<usize>,
}

/// For each quote, whether it stands anywhere in the list. Quotes that begin alike are looked for
/// together, so that many short ones cost no more than a few.
pub(super) fn stand_in(list: &[&WrittenMove], quotes: &[Vec<&WrittenMove>]) -> Vec<bool> {
    let mut is_found = vec![false; quotes.len()];
    let mut groups = vec![Group {
        quotes: (0..quotes.len()).collect(),
        moves_in_common: 0,
        starts: (0..list.len()).collect(),
    }];
    while let Some(Group { quotes: mut members, moves_in_common: at, starts }) = groups.pop() {
        if let [only] = members[..] {
            is_found[only] = starts.iter().any(|&start| begins_with(&list[start..], &quotes[only]));
            continue;
        }
        for whole in members.extract_if(.., |member| quotes[*member].len() == at) {
            is_found[whole] = true;
        }
        while let Some(&first) = members.first() {
            let next = quotes[first][at];
            let alike =
                members.extract_if(.., |member| quotes[*member][at].says_the_same(next)).collect();
            let fits =
                |start: &usize| list.get(start + at).is_some_and(|own| own.agrees_with(next));
            let starts: Vec<usize> = starts.iter().copied().filter(fits).collect();
            if !starts.is_empty() {
                groups.push(Group { quotes: alike, moves_in_common: at + 1, starts });
            }
        }
    }
    is_found
}

#[test]
fn looking_for_quotes_together_finds_what_looking_for_each_does() {
    use crate::read::written::{DiskName, Label, Notation};

    let mut rng = fastrand::Rng::with_seed(36);
    let mut moves = |count: std::ops::Range<usize>| -> Vec<WrittenMove> {
        let count = rng.usize(count);
        let mut one = || {
            let disk = rng.bool().then(|| DiskName::Number(rng.u32(1..3)));
            let from = if rng.u8(..5) == 0 { Label::Unsaid } else { Label::Number(rng.u32(..2)) };
            WrittenMove::new(disk, from, Label::Number(rng.u32(..2)), Notation::Pairs)
        };
        (0..count).map(|_| one()).collect()
    };
    for _ in 0..300 {
        let (list, quotes) = (moves(1..30), [(); 20].map(|()| moves(1..5)));
        let list: Vec<&WrittenMove> = list.iter().collect();
        let quotes: Vec<Vec<&WrittenMove>> =
            quotes.iter().map(|quote| quote.iter().collect()).collect();
        let alone =
            |quote: &Vec<_>| (0..list.len()).any(|start| begins_with(&list[start..], quote));
        assert_eq!(stand_in(&list, &quotes), quotes.iter().map(alone).collect::<Vec<_>>());
    }
}
