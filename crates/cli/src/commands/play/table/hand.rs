//! A move that is being entered square by square.

use board_core::{Bitboard, Board, MoveError, Square};

/// The piece in hand: its origin, and each hop so far.
#[derive(Default)]
pub struct Hand(Vec<Square>);

impl Hand {
    pub fn squares(&self) -> &[Square] {
        &self.0
    }

    /// Where the piece has got to.
    pub fn at(&self) -> Option<Square> {
        self.0.last().copied()
    }

    pub fn step_back(&mut self) {
        self.0.pop();
    }

    /// The pieces that can move or, with one in hand, its next hops and all of its destinations.
    pub fn open_squares<P: Board>(&self, position: &P) -> Bitboard {
        let next = position.enter(&self.0).map_or(Bitboard::EMPTY, |entry| entry.next());
        next | self.endings(position).map(|(_, end)| end).collect()
    }

    /// The moves that go on from the squares so far, each with its last square.
    fn endings<P: Board>(&self, position: &P) -> impl Iterator<Item = (P::Move, Square)> {
        self.at().map(|_| position.completions(&self.0)).into_iter().flatten()
    }

    /// Takes the next square, and returns the move once it is whole.
    pub fn choose<P: Board>(
        &mut self,
        position: &P,
        square: Square,
    ) -> Result<Option<P::Move>, MoveError> {
        if self.at() == Some(square) {
            let stopped = position.enter(&self.0)?.finished();
            if self.0.len() == 1 {
                self.0.clear();
            }
            return Ok(stopped);
        }
        let route = [self.squares(), &[square]].concat();
        let refusal = match position.enter(&route) {
            Ok(entry) if entry.next().is_empty() => return Ok(entry.finished()),
            Ok(_) => {
                self.0 = route;
                return Ok(None);
            }
            Err(refusal) => refusal,
        };
        if position.piece_at(square).is_some_and(|piece| piece.side == position.side_to_move()) {
            position.enter(&[square])?;
            self.0 = vec![square];
            return Ok(None);
        }

        // The hops on the way to a destination may be left out.
        let ending_here = self.endings(position).filter(|&(_, end)| end == square);
        match *ending_here.map(|(mv, _)| mv).collect::<Vec<_>>() {
            [] => Err(refusal),
            [mv] => Ok(Some(mv)),
            ref moves => Err(MoveError::Ambiguous(moves.iter().map(ToString::to_string).collect())),
        }
    }

    /// What the player can do next.
    pub fn advice<P: Board>(&self, position: &P) -> String {
        let may_stop = position.enter(&self.0).is_ok_and(|entry| entry.finished().is_some());
        let Some(name) = self.at().and_then(P::square_name) else { return String::new() };
        match self.0.len() {
            1 => format!("Choose where the piece on {name} goes. Esc puts it down."),
            _ if may_stop => format!("Jump on, or choose {name} again to stop there."),
            _ => "The capture must go on: choose the next square.".into(),
        }
    }
}
