//! A game in which moves that lead to the same position are one move.

use board_core::{Key, Outcome, Position, Side};

/// Of the moves to one position, it keeps the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Merged<P>(pub P);

impl<P: Position> Merged<P> {
    /// In checkers, only a king can take the same pieces by two paths.
    #[inline(always)]
    fn may_have_twins(&self) -> bool {
        let Some(position) = self.0.as_checkers() else { return true };
        let side = position.side_to_move();
        !(position.capturers(side) & position.kings(side)).is_empty()
    }

    #[inline(never)]
    fn for_each_first_move(&self, visit: &mut dyn FnMut(P::Move)) {
        let moves = self.0.legal_moves();
        for (index, &mv) in moves.iter().enumerate() {
            let next = self.0.play_unchecked(mv);
            if moves[..index].iter().all(|&earlier| self.0.play_unchecked(earlier) != next) {
                visit(mv);
            }
        }
    }
}

impl<P: Position> Position for Merged<P> {
    type Move = P::Move;

    fn side_to_move(&self) -> Side {
        self.0.side_to_move()
    }

    #[inline(always)]
    fn for_each_move(&self, mut visit: impl FnMut(P::Move)) {
        if self.may_have_twins() {
            self.for_each_first_move(&mut visit);
        } else {
            self.0.for_each_move(visit);
        }
    }

    #[inline(always)]
    fn count_moves(&self) -> usize {
        if !self.may_have_twins() {
            return self.0.count_moves();
        }
        let mut count = 0;
        self.for_each_first_move(&mut |_| count += 1);
        count
    }

    #[inline(always)]
    fn play_unchecked(&self, mv: P::Move) -> Self {
        Merged(self.0.play_unchecked(mv))
    }

    fn outcome(&self) -> Option<Outcome> {
        self.0.outcome()
    }

    fn key(&self) -> Key {
        self.0.key()
    }
}
