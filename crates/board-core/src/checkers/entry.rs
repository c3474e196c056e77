//! Taking a checkers move from a player, and saying which rule a refused one breaks.

use alloc::{
    string::{String, ToString},
    vec::Vec,
};

use super::{
    Checkers, Move, Square, action,
    square::{Direction, crowning_row},
};
use crate::{Action, Bitboard, Board, Entry, MoveError, Piece, Position, Role, Side};

impl Board for Checkers {
    const FIRST_TO_MOVE: Side = Side::Black;
    const ACTIONS: usize = action::COUNT;

    fn piece_at(&self, square: crate::Square) -> Option<Piece> {
        self.piece_on(square.try_into().ok()?)
    }

    fn square_name(square: crate::Square) -> Option<String> {
        Square::try_from(square).ok().map(|square| square.to_string())
    }

    fn route(&self, mv: Move) -> Result<Vec<crate::Square>, MoveError> {
        self.play(mv).map(|_| mv.path().map(Into::into).collect())
    }

    fn enter(&self, squares: &[crate::Square]) -> Result<Entry<Move>, MoveError> {
        let path = squares.iter().map(|&square| square.try_into());
        let path: Vec<Square> = path.collect::<Result<_, _>>()?;
        let (mut next, mut finished) = (Bitboard::EMPTY, None);
        for mv in self.moves_beginning(&path) {
            match mv.path().nth(path.len()) {
                Some(square) => next |= crate::Square::from(square).into(),
                None => finished = Some(mv),
            }
        }
        if next.is_empty() && finished.is_none() {
            return Err(self.objection_to(&path));
        }
        Ok(Entry::new(next, finished))
    }

    fn action(mv: Move) -> Action {
        action::index(mv)
    }

    fn action_move(action: Action) -> Option<Move> {
        action::lookup(action)
    }

    #[inline(always)]
    fn turned(&self) -> Checkers {
        self.turned_round()
    }

    fn turned_move(mv: Move) -> Move {
        mv.turned()
    }
}

impl Checkers {
    fn moves_beginning(&self, path: &[Square]) -> impl Iterator<Item = Move> {
        let moves = self.legal_moves().into_iter();
        moves.filter(move |mv| mv.path().take(path.len()).eq(path.iter().copied()))
    }

    /// The rule that `path` breaks, given that it is no legal move.
    pub(super) fn objection_to(&self, path: &[Square]) -> MoveError {
        if let Some(outcome) = self.outcome() {
            return MoveError::GameOver(outcome);
        }
        let to_move = self.side_to_move();
        let Some(&from) = path.first() else { return MoveError::Illegal(String::new()) };
        let role = match self.piece_on(from) {
            None => return MoveError::NoPiece(from.into()),
            Some(piece) if piece.side != to_move => {
                return MoveError::WrongSide { square: from.into(), to_move };
            }
            Some(piece) => piece.role,
        };

        let written = |path| self.moves_beginning(path).map(|mv| mv.to_string()).collect();
        let endings: Vec<String> = written(path);
        if !endings.is_empty() {
            return MoveError::MustContinue(endings);
        }
        let must_capture = !self.capturers(to_move).is_empty();
        match Move::along(path) {
            Ok(mv) if mv.is_capture() || !must_capture => match self.check_hops(path, role) {
                Ok(()) => MoveError::Blocked(from.into()),
                Err(objection) => objection,
            },
            Err(objection) if path.len() > 2 || !must_capture => objection,
            _ => MoveError::MustCapture(written(&[])),
        }
    }

    /// Checks each step or jump of `path` against the pieces on the board.
    fn check_hops(&self, path: &[Square], role: Role) -> Result<(), MoveError> {
        let side = self.side_to_move();
        for (&at, &to) in path.iter().zip(&path[1..]) {
            if role == Role::Man && at.mask() & crowning_row(side) != 0 {
                return Err(MoveError::EndsOnCrowning(at.into()));
            }
            if role == Role::Man && (to > at) != (side == Side::Black) {
                return Err(MoveError::Backward);
            }
            if to != path[0] && self.occupied().contains(to) {
                return Err(MoveError::Occupied(to.into()));
            }
            let mut jumps = Direction::ALL.into_iter().filter_map(|direction| at.jump(direction));
            if let Some((over, _)) = jumps.find(|&(_, landing)| landing == to)
                && !self.pieces(!side).contains(over)
            {
                let square = over.into();
                return Err(MoveError::NothingToJump { square, needed: "enemy piece" });
            }
        }
        Ok(())
    }
}
