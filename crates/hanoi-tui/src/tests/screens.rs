use std::collections::HashSet;

use hanoi_engine::Rules;
use insta::assert_snapshot;
use ratatui::style::Color;

use super::{playing, tower};

#[test]
fn snapshots() {
    let goal = tower(5).goal("ABCAB".parse().unwrap()).rules(Rules::Adjacent);
    for (name, setup, keys, (width, height)) in [
        ("start", tower(3), "", (80, 24)),
        ("held", tower(10), "13122", (80, 24)),
        ("hint", tower(5), "13hhh", (80, 24)),
        ("won", tower(2), "13321323", (80, 24)),
        ("goal", goal, "12", (80, 24)),
        ("watch", tower(8), "sj77⏎", (80, 24)),
        ("watch_64", tower(64), "sj123456789012⏎", (80, 24)),
        ("calls", tower(4), "st⇤→→→→→→", (80, 24)),
        ("narrow_stack", tower(6), "sj9⏎", (50, 15)),
        ("patterns", tower(3), "12132312313212v", (80, 24)),
        ("method", tower(3), "?m", (80, 24)),
        ("form", tower(3), "n6↓→", (80, 24)),
        ("keys", tower(3), "?", (80, 24)),
        ("large", tower(4), "1312", (120, 36)),
        ("compact", tower(100).pegs(9), "1219", (60, 16)),
        ("too_small", tower(3), "", (24, 6)),
    ] {
        assert_snapshot!(name, playing(setup).press(keys).wait(400).screen(width, height));
    }
}

#[test]
fn a_disk_flies_over_the_pegs_and_the_move_does_not_wait_for_it() {
    let mut ui = playing(tower(10));
    ui.press("13").is_at("AAAAAAAAAC", 1);
    let mut places = Vec::new();
    while ui.is_moving() {
        let screen = ui.wait(16).screen(80, 24);
        let mut rows = screen.split_inclusive('\n').enumerate().skip(2);
        let place = rows.find_map(|(y, row)| {
            Some((row.replace(" 1\n", " 1 ").split_once(" 1 ")?.0.chars().count(), y))
        });
        places.push(place.unwrap());
    }
    assert!(places.is_sorted() && HashSet::<&_>::from_iter(&places).len() > 10, "{places:?}");
}

#[test]
fn neighbours_differ_in_colour_even_eight_sizes_apart() {
    let ui = playing(tower(17).start("ABBBBBBBACCCCCCCA".parse().unwrap()));
    let buffer = ui.buffer(120, 30, true);
    let column = (0..120).find(|&x| (0..30).any(|y| buffer[(x, y)].symbol() == "┃")).unwrap();
    let numbers = (2..30).map(|y| &buffer[(column, y)]).filter(|cell| cell.symbol() != "┃");
    let colours: Vec<_> =
        numbers.map(|cell| cell.bg).filter(|&back| back != Color::Reset).collect();
    assert!(matches!(colours[..], [one, nine, seventeen] if one != nine && nine != seventeen));
}

#[test]
fn no_colour_means_none() {
    for keys in ["1", "1313", "s", "n0", "?"] {
        let buffer = playing(tower(4)).press(keys).buffer(80, 24, false);
        assert!(buffer.content.iter().all(|cell| [cell.fg, cell.bg] == [Color::Reset; 2]));
    }
}

#[test]
fn numbers_never_run_together() {
    for (disks, width) in (20..=100).step_by(4).flat_map(|disks| [(disks, 50), (disks, 80)]) {
        let screen = playing(tower(disks)).screen(width, 24);
        let numbers =
            screen.lines().skip(3).flat_map(|row| row.split(|c: char| !c.is_ascii_digit()));
        assert!(numbers.flat_map(str::parse).all(|number: usize| number <= disks), "{screen}");
    }
}
