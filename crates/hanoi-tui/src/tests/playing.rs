use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use hanoi_engine::{Peg, Rules};
use ratatui::layout::Rect;

use super::{key, playing, tower};
use crate::controls::Input;
use crate::driver::inputs;

const BEST: &str = "13123213212313";

#[test]
fn digits_letters_and_arrows_make_the_same_moves() {
    for keys in ["1312", "acab", "ACAB", " →→ → → ", "↑←↓→↑→↓", "⏎←⏎←←⏎→⏎"]
    {
        playing(tower(3)).press(keys).is_at("ABC", 2);
    }
    playing(tower(1).pegs(9)).press("aH").is_at("H", 1).press("h").shows("belongs on I");
}

#[test]
fn a_refused_move_says_why_and_still_takes_two_keys() {
    let mut ui = playing(tower(3));
    ui.press("2").shows("Peg B is empty.").press("4").shows("There is no peg D.");
    ui.press("1313").shows("Disk 2 cannot go on disk 1.").press("12").is_at("ABC", 2);
    ui.press("33").press("3⎋").press("3u").is_at("ABC", 2).press("1").shows("nowhere to go");
    playing(tower(3).rules(Rules::Cyclic)).press("13").shows("A->C is not allowed");
}

#[test]
fn the_mouse_clicks_or_drags() {
    let [a, b, c] = [0, 1, 2].map(Peg::new);
    let down = Input::Press;
    let up = Input::Release;
    for (gestures, position) in [
        (vec![down(a), up(a), down(c), up(c)], "AAC"),
        (vec![down(a), Input::Hover(Peg::A), up(b)], "AAB"),
        (vec![down(a), up(None), down(c), up(c)], "AAA"),
        (vec![down(a), up(a), down(c), up(b)], "AAC"),
    ] {
        let mut ui = playing(tower(3));
        gestures.into_iter().for_each(|input| assert_eq!(ui.update(input), None));
        assert_eq!((&*ui.app.game().position().to_string(), ui.app.view().held), (position, None));
    }
}

#[test]
fn only_presses_count_and_a_quick_escape_loses_no_key() {
    let meaning = |modifiers, kind| {
        let event = KeyEvent::new_with_kind(KeyCode::Char('1'), modifiers, kind);
        inputs(Event::Key(event), &playing(tower(3)), Rect::ZERO)
    };
    assert_eq!(meaning(KeyModifiers::NONE, KeyEventKind::Press), [key('1')]);
    assert_eq!(meaning(KeyModifiers::NONE, KeyEventKind::Release), []);
    assert_eq!(meaning(KeyModifiers::ALT, KeyEventKind::Press), [key('⎋'), key('1')]);
}

#[test]
fn a_hint_comes_by_degrees_and_begins_again_after_a_move() {
    let mut ui = playing(tower(3));
    ui.press("h").shows("First get disks 1-2 onto B.").shows("Helped");
    assert_eq!(ui.app.view().targets, []);
    ui.press("h").shows("Move disk 1, from A.").press("h").shows("Hint: A->C - then 6 more");
    ui.press("h13h").shows("Press h for more.");
}

#[test]
fn keys_work_during_a_search_and_its_late_answer_is_dropped() {
    let mut ui = playing(tower(3));
    ui.hurry("hhh").shows("Searching...").hurry("s12").is_at("AAB", 1).finish_jobs();
    ui.shows("pick up").press("hhh").shows("Hint: B->C");
}

#[test]
fn a_win_is_reviewed_and_leads_back_to_the_first_slip() {
    let mut ui = playing(tower(3));
    ui.press("1332")
        .press("23")
        .press(&BEST[2..])
        .shows("Solved in 9 moves; the fewest possible is 7");
    ui.shows("Move 2, C->B, cost 2").shows("A new personal best!");
    assert!(!ui.app.game().is_helped());
    ui.press("w").is_at("AAC", 1).shows("Back before move 2").shows("Helped");
    ui.press(&BEST[2..]).shows("Solved in 7 moves").shows("Your best 9");
}

#[test]
fn the_clock_runs_only_during_play() {
    let mut ui = playing(tower(3));
    ui.wait(5000)
        .press("13")
        .wait(61_000)
        .press("?")
        .wait(5000)
        .press("⎋n")
        .wait(5000)
        .press("⎋s")
        .wait(5000);
    ui.press("⎋").shows("Time 1:01").press("u").press(BEST).wait(5000).shows("Time 1:01");
}

#[test]
fn the_form_sets_up_any_game_and_undo_leads_back() {
    let mut ui = playing(tower(3));
    ui.press("13n101").shows("1 to 100 disks, not 101").press("⏎⌫⌫⌫5↓→↓←↓7⏎");
    ui.shows("Fewest 7 ").shows("5 disks, 4 pegs, adjacent").press("u").is_at("AAC", 1);
}

#[test]
fn an_impossible_scramble_is_refused_and_a_cancelled_one_never_begins() {
    let mut ui = playing(tower(3));
    ui.press("n↑8⏎").shows("the largest possible is 7").hurry("⌫5⏎⎋").finish_jobs().is_at("AAA", 0);
}

#[test]
fn a_failure_to_save_stays_on_the_screen_until_a_save_succeeds() {
    let mut ui = playing(tower(3));
    ui.press("13").save_changes(|_| Err("No room.".into()));
    ui.press("1").shows("No room.");
    ui.press("2").save_changes(|_| Ok(()));
    assert_eq!(ui.warning, None);
}

#[test]
fn the_form_starts_from_the_present_settings() {
    let mut ui = playing(tower(4).goal("B".parse().unwrap()));
    ui.press("n↑9⏎").shows(" to B").press("n").shows("9 moves").press("⏎").shows("Fewest 9 ");
}

#[test]
fn a_win_offers_the_next_rung() {
    playing(tower(3)).press(BEST).shows("Press l for").press("l").shows("Rung 3 of 20.");
}
