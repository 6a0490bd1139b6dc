//! Several tabs that keep one game in one place.

use std::time::Duration;

use hanoi_engine::{Filing, Game, Keeper, Kept, Move};

use crate::plain::tower;

struct Tab {
    game: Game,
    keeper: Keeper,
}

impl Tab {
    fn play(&mut self, moves: &str) -> &mut Self {
        for written in moves.split_whitespace() {
            self.game.play(Move::parse(written).unwrap()).unwrap();
        }
        self
    }

    fn take_up(&mut self, kept: &Kept) -> &mut Self {
        self.keeper.take_up(&mut self.game, kept);
        self
    }

    fn keep(&mut self, kept: &mut Kept) {
        let Filing { game, name, outdated } = self.keeper.filing(&self.game, kept);
        kept.retain(|name, _| !outdated.contains(name));
        kept.insert(name, game.save());
        self.keeper.note(&game);
    }
}

fn two_tabs(moves: &str) -> ([Tab; 2], Kept) {
    let tab = || Tab { game: Game::seeded(tower(3, 3), 1).unwrap(), keeper: Keeper::default() };
    let (mut tabs, mut kept) = ([tab(), tab()], Kept::new());
    tabs.iter_mut().for_each(|tab| tab.play(moves).keep(&mut kept));
    (tabs, kept)
}

fn games(kept: &Kept) -> Vec<Game> {
    kept.values().map(|text| Game::load(text).unwrap()).collect()
}

#[test]
fn tabs_that_take_turns_play_one_game() {
    for seed in 0..200 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (mut tabs, mut kept) = two_tabs("AC");
        let mut alone = tabs[0].game.clone();
        for _ in 0..60 {
            let tab = tabs[random.usize(..2)].take_up(&kept);
            let legal: Vec<_> = alone.position().legal_moves(alone.puzzle().rules()).collect();
            let (action, attempt) = (random.u8(..40), legal[random.usize(..legal.len())]);
            for game in [&mut alone, &mut tab.game] {
                match action {
                    0 => drop(game.adviser()),
                    1 => game.restart(),
                    2..12 => drop(game.undo()),
                    12..16 => drop(game.redo()),
                    _ => drop(game.play(attempt)),
                }
            }
            tab.keep(&mut kept);
            assert_eq!(kept.values().collect::<Vec<_>>(), [&alone.save()], "seed {seed}");
        }
    }
}

#[test]
fn tabs_that_move_at_once_keep_a_line_each_until_one_has_the_others() {
    let ([mut one, mut other], mut kept) = two_tabs("AC");
    one.play("AB CB").keep(&mut kept);
    other.play("CB").take_up(&kept).keep(&mut kept);
    one.take_up(&kept).play("AC").keep(&mut kept);
    assert_eq!(games(&kept).iter().map(Game::moves_made).collect::<Vec<_>>(), [4, 2]);
    other.game.undo();
    other.play("AB CB AC").take_up(&kept).keep(&mut kept);
    assert!(games(&kept)[0].continues(&one.game) && kept.len() == 1);
}

#[test]
fn a_win_is_no_best_if_another_tab_has_had_help() {
    let ([mut one, mut other], mut kept) = two_tabs("AC AB CB AC BA BC");
    other.game.adviser();
    other.keep(&mut kept);
    one.play("AC");
    for _ in 0..2 {
        one.keep(&mut kept);
        let [game] = &games(&kept)[..] else { panic!("it forked") };
        assert_eq!((game.is_solved(), game.is_helped(), game.best()), (true, true, None));
    }
}

#[test]
fn a_game_continues_a_copy_unless_that_would_lose_a_move_or_a_hint() {
    let [first, further, forked, mut helped] =
        ["AC", "AC AB", "AC CB", "AC"].map(|moves| games(&two_tabs(moves).1).remove(0));
    helped.adviser();
    assert!(first.continues(&first) && further.continues(&first) && !first.continues(&further));
    assert!(!forked.continues(&further) && !further.continues(&forked));
    assert!(helped.continues(&first) && !further.continues(&helped));
}

#[test]
fn a_removed_game_is_kept_again_after_a_move_but_not_after_time_or_a_new_game() {
    let ([mut tab, _], mut kept) = two_tabs("AC AB");
    tab.game.undo();
    tab.keep(&mut kept);
    assert!(!tab.keeper.should_keep(&tab.game, &kept));
    tab.game.add_time(Duration::from_secs(1));
    tab.game.new_game(tower(4, 3)).unwrap();
    tab.game.undo();
    assert!(tab.keeper.should_keep(&tab.game, &kept));
    assert!(!tab.keeper.should_keep(&tab.game, &Kept::new()));
    tab.play("CB");
    assert!(tab.keeper.should_keep(&tab.game, &Kept::new()));
}

#[test]
fn a_chosen_puzzle_resumes_its_latest_game_unless_that_is_helped_and_at_its_start() {
    let [mut helped, latest, older] =
        ["AC", "AB", "AC AB"].map(|moves| games(&two_tabs(moves).1).remove(0));
    helped.adviser();
    helped.restart();
    let all = [("helped", helped), ("latest", latest), ("older", older)];
    let resumed = |chosen| Keeper::game_to_resume(all.clone(), chosen).map(|(name, _)| name);
    let (three, four) = (tower(3, 3), tower(4, 3));
    assert_eq!(resumed(Some(&three)), Some("latest"));
    assert_eq!(resumed(Some(&four)), None);
    assert_eq!(resumed(None), Some("helped"));
}

#[test]
fn resuming_an_earlier_game_moves_it_to_the_end_with_its_moves() {
    let first = games(&two_tabs("AC AB").1).remove(0);
    let mut game = first.clone();
    game.new_game(tower(4, 3)).unwrap();
    let second = game.id();
    game.resume(&first);
    assert_eq!(game.ids().collect::<Vec<_>>(), [second, first.id()]);
    assert!(game.undo_resume());
    let mut reloaded = Game::load(&game.save()).unwrap();
    assert_eq!(reloaded.id(), second);
    assert!(reloaded.redo());
    assert_eq!(reloaded.moves_made(), 2);
}

#[test]
fn only_an_idle_keeper_is_overtaken_by_another() {
    let ([mut first, mut second], mut kept) = two_tabs("AC AB");
    assert!(!second.keeper.is_overtaken(&second.game, &kept));
    first.play("CB AC BA BC AC").keep(&mut kept);
    assert!(second.keeper.is_overtaken(&second.game, &kept));
    second.play("CA");
    assert!(!second.keeper.is_overtaken(&second.game, &kept));
}
