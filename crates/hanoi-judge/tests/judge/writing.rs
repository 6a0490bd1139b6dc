//! Copying blocks of text against formatting every move.

use fastrand::Rng;
use hanoi_engine::{Puzzle, Rules};
use hanoi_notation::{Format, Listing, Template};

use crate::{random_puzzle, solve, tower, written};

#[test]
fn every_slice_is_what_formatting_each_move_gives() {
    let mut rng = Rng::with_seed(1);
    let cyclic = Puzzle::setup().disks(10).rules(Rules::Cyclic).build().unwrap();
    let four_pegs = Puzzle::setup().disks(70).pegs(4).build().unwrap();
    let small: Vec<_> = (0..40).map(|_| random_puzzle(&mut rng)).collect();
    for puzzle in [tower(15), tower(15), cyclic, four_pegs].iter().chain(&small) {
        let route = solve(puzzle);
        let total = route.count().moves as usize;
        let (skip, limit) = (rng.usize(..total / 3 + 2), rng.usize(total / 3..total + 2));
        let lines = |line: &dyn Fn(usize, usize, usize, usize) -> String| {
            let steps = route.steps().zip(1..).skip(skip).take(limit);
            steps
                .map(|(s, number)| line(number, s.disk.size(), s.from.index(), s.to.index()))
                .collect::<Vec<_>>()
        };
        let text = |format| {
            let mut listing = Listing::default();
            (listing.format, listing.skip, listing.limit) =
                (format, skip as u128, Some(limit as u128));
            written(&route, &listing)
        };
        let letter = |peg: usize| char::from(b'A' + peg as u8);
        let template = |text: &str| Format::Template(text.parse().unwrap());

        assert_eq!(
            text(Format::Arrows),
            lines(&|_, _, a, b| format!("{}->{}\n", letter(a), letter(b))).concat()
        );
        let pairs = lines(&|_, _, a, b| format!("{} {}\n", a + 1, b + 1));
        assert_eq!(text(Format::Pairs), format!("{}\n{}", pairs.len(), pairs.concat()));
        let triples = lines(&|_, disk, a, b| format!("[{disk}, {a}, {b}]"));
        assert_eq!(text(Format::Json), format!("[{}]\n", triples.join(", ")));
        assert_eq!(
            text(template("{step}:{disk}")),
            lines(&|n, disk, _, _| format!("{n}:{disk}\n")).concat()
        );
        assert_eq!(
            text(template("é{to}")),
            lines(&|_, _, _, b| format!("é{}\n", letter(b))).concat()
        );
        let tree = text(Format::Tree(None));
        let leaves = tree.lines().map(str::trim_start).filter(|line| !line.starts_with("Take"));
        assert!(leaves.eq(lines(&|n, disk, a, b| format!(
            "{n}. Move disk {disk} from {} to {}",
            letter(a),
            letter(b)
        ))));
    }
}

#[test]
fn a_slice_of_the_boards_is_part_of_the_whole() {
    let (route, mut listing) = (solve(&tower(4)), Listing::default());
    listing.format = Format::Boards;
    let whole = written(&route, &listing);
    let boards: Vec<_> = whole.split_inclusive("=\n\n").collect();
    for skip in 0..18 {
        listing.skip = skip as u128;
        listing.limit = Some(2);
        assert_eq!(written(&route, &listing), boards[skip.min(16)..(skip + 3).min(16)].concat());
    }
}

#[test]
fn braces_in_a_template() {
    let mut listing = Listing::default();
    for (template, line) in
        [(r#"{"to": "{to}"}"#, r#"{"to": "C"}"#), ("{{{from}}} {{to}} {", "{A} {to} {")]
    {
        listing.format = Format::Template(template.parse().unwrap());
        assert_eq!(written(&solve(&tower(1)), &listing), format!("{line}\n"));
    }
    assert!("{peg}".parse::<Template>().unwrap_err().to_string().starts_with("there is no {peg}"));
}
