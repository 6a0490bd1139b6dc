//! Several tabs that keep one game in one place.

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
            let legal = Vec::from_iter(alone.position().legal_moves(alone.puzzle().rules()));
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
            assert_eq!(Vec::from_iter(kept.values()), [&alone.save()], "seed {seed}");
        }
    }
}

#[test]
fn tabs_that_move_at_once_keep_a_line_each_until_one_has_the_others() {
    let ([mut one, mut other], mut kept) = two_tabs("AC");
    one.play("AB CB").keep(&mut kept);
    other.play("CB").take_up(&kept).keep(&mut kept);
    one.take_up(&kept).play("AC").keep(&mut kept);
    assert_eq!(Vec::from_iter(games(&kept).iter().map(Game::moves_made)), [4, 2]);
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
