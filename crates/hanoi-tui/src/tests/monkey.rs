//! Random keys, clicks and sizes.

use hanoi_engine::{Game, Rules};
use ratatui::layout::Rect;

use super::{playing, tower};
use crate::controls::Input;
use crate::view::peg_at;

#[test]
fn nothing_panics_and_the_game_always_saves_and_loads() {
    for seed in 0..40 {
        let mut random = fastrand::Rng::with_seed(seed);
        let setup = match seed % 4 {
            0 => tower(random.usize(1..=100)),
            1 => tower(random.usize(1..=4)).pegs(random.usize(3..=9)),
            2 => tower(random.usize(1..=3)).rules(*random.choice(Rules::ALL).unwrap()),
            _ => tower(4).goal("BACA".parse().unwrap()),
        };
        let mut ui = playing(setup);
        for _ in 0..150 {
            let most = if random.u8(..40) == 0 { (500, 160) } else { (90, 30) };
            let area = Rect::new(0, 0, random.u16(..=most.0), random.u16(..=most.1));
            let peg = peg_at(&ui, area, (random.u16(..100), random.u16(..30)).into());
            match random
                .choice("112233abc4 ←→↑↓⏎⎋⎋⌫⇤⇥urhhsvwxjtl+-?nMm".chars().collect::<Vec<_>>())
                .unwrap()
            {
                'M' => assert_eq!(ui.update(Input::Press(peg)), None),
                'm' => assert_eq!(ui.update(Input::Release(peg)), None),
                // The form could ask for a long search, which has its own test.
                'n' => drop(
                    ui.press("⎋⎋n").press(["→", "←⏎", "↓↓→", "↑→⏎"][random.usize(..4)]).press("⎋"),
                ),
                letter => drop(ui.hurry(&letter.to_string())),
            }
            if random.bool() {
                ui.finish_jobs();
            }
            ui.wait(random.u64(..300)).buffer(area.width, area.height, random.bool());
        }
        assert_eq!(Game::load(&ui.app.game().save()).unwrap().position(), ui.app.game().position());
    }
}

#[test]
fn every_size_shows_the_top_disks_and_the_way_out_or_says_that_it_cannot() {
    for (disks, pegs) in [(1, 3), (10, 3), (30, 5), (100, 9)] {
        let mut ui = playing(tower(disks).pegs(pegs));
        ui.press("12").wait(1000);
        for (width, height) in (12..84).step_by(3).flat_map(|x| (6..26).map(move |y| (x, y))) {
            let screen = ui.screen(width, height);
            // The header has a 1 too, so disk 1 is looked for between it and the pegs' names.
            let board = screen.lines().skip_while(|row| !row.contains("Time")).skip(1);
            let mut board = board.take_while(|row| !row.contains('A'));
            let has_disk = board
                .any(|row| row.split(|c: char| !c.is_ascii_digit()).any(|number| number == "1"));
            let is_board = has_disk && screen.contains("q quit");
            assert!(is_board != screen.starts_with("The window"), "{screen}");
            assert!(is_board || width < 80 || height < 24, "{screen}");
        }
    }
}
