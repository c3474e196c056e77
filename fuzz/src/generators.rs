//! The input sets up a position and plays on from it. The bitboards agree with the naive
//! generators, hop-by-hop entry and action indices with the moves, and perft's back ends with the
//! generator.

use board_core::{
    Board, Checkers, Piece, Side, Square, Ugolki, checkers,
    ugolki::{self, Home, Rules},
};
use perft::{Backend, Perft};

use crate::naive;

pub fn check(input: &[u8]) {
    let Some(([options, deadlines, rest @ ..], choices)) = input.split_first_chunk::<34>() else {
        return;
    };
    let side = Side::BOTH[usize::from(options >> 1 & 1)];
    if options & 1 == 0 {
        play(checkers_from(side, rest), choices, 4, naive::checkers::assert_agree);
    } else {
        let endings = choices.last().copied().unwrap_or(0);
        let position = ugolki_from(side, rules_from(options >> 2, *deadlines, endings), rest);
        play(position, choices, 3, |position| _ = naive::ugolki::assert_agree(position));
    }
}

/// A byte for each square. A piece that would make no position is left out.
fn checkers_from(side: Side, squares: &[u8; 32]) -> Checkers {
    let pieces = [Piece::man, Piece::king].map(|role| Side::BOTH.map(role));
    let mut setup = checkers::Setup::empty(side);
    for (square, byte) in checkers::Square::all().zip(squares) {
        let placed = setup.with(square, pieces.as_flattened().get(usize::from(byte % 8)).copied());
        setup = if placed.position().is_ok() { placed } else { setup };
    }
    setup.position().unwrap()
}

fn rules_from(options: u8, deadlines: u8, endings: u8) -> Rules {
    let deadline = |nibble: u8| (1..8).contains(&nibble).then_some(nibble.into());
    let home = usize::from(options & 3 | options >> 3 & 4) % Home::ALL.len();
    let rules = Rules::BASIC.with_home(Home::ALL[home]);
    let rules = rules.with_diagonal(options & 4 != 0).with_must_leave(options & 8 != 0);
    let rules = rules.with_blockade(endings & 16 != 0);
    let rules = rules.with_no_copying(deadline(endings & 15)).unwrap();
    let rules = rules.with_equalize(options & 16 != 0).with_leave_by(deadline(deadlines & 15));
    rules.unwrap().with_limit(deadline(deadlines >> 4)).unwrap()
}

/// A byte for each man. Half of all bytes mean a square of its goal, so that games end.
fn ugolki_from(side: Side, rules: Rules, men: &[u8; 32]) -> Ugolki {
    let mut setup = ugolki::Setup::empty(side);
    let army = rules.home().goal(side).len();
    for (&byte, side) in men[..2 * army].iter().zip(Side::BOTH.into_iter().cycle()) {
        let taken = setup.men(Side::White) | setup.men(Side::Black);
        let in_goal = rules.home().goal(side) & !taken;
        let free = if byte >= 128 && !in_goal.is_empty() { in_goal } else { !taken };
        let square = free.iter().nth(usize::from(byte) % free.len()).unwrap();
        setup = setup.with(square, Some(side));
    }
    setup.position(rules).unwrap()
}

fn play<P: Board>(mut position: P, choices: &[u8], depth: u32, assert_agree: fn(&P)) {
    let scalar = Perft::new().with_backend(Backend::Scalar).count(&position, depth).unwrap();
    for backend in Backend::available().skip(1) {
        let count = Perft::new().with_backend(backend).count(&position, depth).unwrap();
        assert_eq!(count.divide(), scalar.divide(), "{backend}: {position:?}");
    }
    assert_agree(&position);
    for &choice in choices.iter().take(16) {
        let moves = position.legal_moves();
        assert!(moves.iter().all(|&mv| position.is_legal(mv)), "{position:?}");
        for index in 0..=moves.len() {
            assert_eq!(position.nth_move(index), moves.get(index).copied(), "{position:?}");
        }
        let Some(&mv) = moves.get(usize::from(choice) % moves.len().max(1)) else { return };
        let route: Vec<Square> = position.route(mv).unwrap();
        assert_eq!(position.enter(&route).unwrap().finished(), Some(mv), "{position:?}");
        assert_eq!(P::action_move(P::action(mv)), Some(mv));
        position = position.play_unchecked(mv);
        assert_agree(&position);
    }
}
