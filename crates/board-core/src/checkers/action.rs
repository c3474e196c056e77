//! A fixed index for every move that a piece could ever make.
//!
//! Moves are ordered by origin. A square's steps come first, then its capture paths in the
//! dictionary order of their landing squares.

use super::{Move, Square, square::Direction};
use crate::Action;

pub(super) const COUNT: usize = list(&mut [])[32];

static MOVES: [Move; COUNT] = {
    let mut moves = [Move::step(Square::from_index(0), Square::from_index(0)); COUNT];
    list(&mut moves);
    moves
};

/// Where each square's moves begin in `MOVES`, and where the last square's end.
static STARTS: [usize; 33] = list(&mut []);

pub(super) fn index(mv: Move) -> Action {
    let start = STARTS[usize::from(mv.from().number()) - 1];
    // Every `Move` value is geometrically possible, so the list has it.
    let offset = MOVES[start..].iter().take_while(|&&listed| listed != mv).count();
    Action::new(start + offset)
}

pub(super) fn lookup(action: Action) -> Option<Move> {
    MOVES.get(action.index()).copied()
}

/// Fills `moves` as far as it has room, and returns the starts.
const fn list(moves: &mut [Move]) -> [usize; 33] {
    let mut starts = [0; 33];
    let mut number = 1;
    while let Some(from) = Square::new(number) {
        let mut count = starts[number as usize - 1];
        let mut direction = 0;
        while direction < 4 {
            if let Some(to) = from.towards(Direction::ALL[direction]) {
                count = append(moves, count, Move::step(from, to));
            }
            direction += 1;
        }
        starts[number as usize] = list_captures(moves, count, Move::step(from, from));
        number += 1;
    }
    starts
}

const fn list_captures(moves: &mut [Move], mut count: usize, so_far: Move) -> usize {
    let mut index = 0;
    while index < 4 {
        let direction = Direction::ALL[index];
        if let Some((over, _)) = so_far.to().jump(direction)
            && so_far.captured_bits() & over.mask() == 0
        {
            count = append(moves, count, so_far.then(direction));
            count = list_captures(moves, count, so_far.then(direction));
        }
        index += 1;
    }
    count
}

const fn append(moves: &mut [Move], count: usize, mv: Move) -> usize {
    if count < moves.len() {
        moves[count] = mv;
    }
    count + 1
}
