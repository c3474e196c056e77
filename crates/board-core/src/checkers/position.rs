//! A checkers position.

use core::{fmt, hint::select_unpredictable};

use arrayvec::ArrayVec;

use super::{
    Bitboard, Move, Setup, Square,
    movegen::Mover,
    square::{BOARD, crowning_row},
};
use crate::{
    DrawRules, Key, MoveError, MoveList, Outcome, Piece, Position, Reason, Rng, SetupError, Side,
};

/// A position of American checkers. It parses from and displays as a PDN FEN.
///
/// The FEN's `:H` and `:F` counters belong to a game's history, so a position drops them;
/// [`Notation::new_game`](crate::Notation::new_game) keeps them.
///
/// ```
/// use board_core::{Checkers, Notation, Position};
///
/// let position: Checkers = "W:W22:B11,18".parse()?;
/// let after = position.play(position.parse_move("22x8")?)?;
/// assert_eq!(after.to_string(), "B:W8:B");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Checkers {
    ours: u64,
    theirs: u64,
    kings: u64,
    /// The side to move, as a whole word, so that a position has no padding.
    turn: u64,
}

/// Evaluates `$body` with the generator for `$side`, whose pieces are `$ours`.
macro_rules! with_mover {
    ($side:expr, ($ours:expr, $theirs:expr, $kings:expr), |$mover:ident| $body:expr) => {
        match $side {
            Side::Black => {
                let $mover = Mover::<true>::new($ours, $theirs, $kings);
                $body
            }
            Side::White => {
                let $mover = Mover::<false>::new($ours, $theirs, $kings);
                $body
            }
        }
    };
    ($position:expr, |$mover:ident| $body:expr) => {{
        let Checkers { ours, theirs, kings, .. } = *$position;
        with_mover!($position.side_to_move(), (ours, theirs, kings), |$mover| $body)
    }};
}

impl Checkers {
    /// The start of a game.
    pub const START: Checkers = Checkers {
        ours: 0x1fff & BOARD,
        theirs: 0x1fff << 22 & BOARD,
        kings: 0,
        turn: Side::Black as u64,
    };

    /// The position with these pieces, of which those on `kings` are crowned.
    ///
    /// # Errors
    /// A square used twice, more than twelve pieces a side, or a man on its crowning row.
    #[inline]
    pub fn from_bitboards(
        white: Bitboard,
        black: Bitboard,
        kings: Bitboard,
        side_to_move: Side,
    ) -> Result<Checkers, SetupError> {
        if let Some(square) = (white & black).iter().next() {
            return Err(SetupError::SquareUsedTwice(square.into()));
        }
        for (side, pieces) in [(Side::White, white), (Side::Black, black)] {
            if pieces.len() > 12 {
                return Err(SetupError::TooManyPieces { side, count: pieces.len() });
            }
            let uncrowned = pieces & !kings & Bitboard::from_bits(crowning_row(side));
            if let Some(square) = uncrowned.iter().next() {
                return Err(SetupError::Uncrowned { side, square });
            }
        }
        let (ours, theirs) = match side_to_move {
            Side::White => (white.bits(), black.bits()),
            Side::Black => (black.bits(), white.bits()),
        };
        Ok(Checkers {
            ours,
            theirs,
            kings: kings.bits() & (ours | theirs),
            turn: side_to_move as u64,
        })
    }

    /// The [bits](Bitboard::bits) of the mover's pieces, the opponent's and all kings; and 1 if
    /// Black is to move, or else 0. Vector code loads and stores these whole.
    #[inline(always)]
    pub const fn words(&self) -> [u64; 4] {
        [self.ours, self.theirs, self.kings, self.turn]
    }

    /// The inverse of [`words`](Self::words). Words that no position has give a meaningless one,
    /// but are never unsafe.
    #[inline(always)]
    pub const fn from_words_unchecked([ours, theirs, kings, turn]: [u64; 4]) -> Checkers {
        Checkers { ours, theirs, kings, turn }
    }

    /// The kings of both sides.
    #[inline(always)]
    pub const fn all_kings(&self) -> Bitboard {
        Bitboard::from_bits(self.kings)
    }

    /// The men and kings of `side`.
    #[inline(always)]
    pub fn pieces(&self, side: Side) -> Bitboard {
        Bitboard::from_bits(if side == self.side_to_move() { self.ours } else { self.theirs })
    }

    /// The men of `side`.
    #[inline(always)]
    pub fn men(&self, side: Side) -> Bitboard {
        Bitboard::from_bits(self.pieces(side).bits() & !self.kings)
    }

    /// The kings of `side`.
    #[inline(always)]
    pub fn kings(&self, side: Side) -> Bitboard {
        Bitboard::from_bits(self.pieces(side).bits() & self.kings)
    }

    /// The squares with a piece on them.
    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        Bitboard::from_bits(self.ours | self.theirs)
    }

    /// The pieces of `side` that could capture if it were to move.
    #[inline(always)]
    pub fn capturers(&self, side: Side) -> Bitboard {
        let [south, north] = self.movers(side);
        let prey = self.occupied().bits() ^ (south | north);
        let empty = (!self.occupied()).bits();
        let southwards = (empty >> 4 & prey) >> 4 | (empty >> 5 & prey) >> 5;
        let northwards = (empty << 4 & prey) << 4 | (empty << 5 & prey) << 5;
        Bitboard::from_bits(south & southwards | north & northwards)
    }

    /// The pieces of `side` that move to higher numbers, and those that move to lower ones.
    ///
    /// The generator has code for each side. For a short test, the choice of that costs more than
    /// it saves, since it is often mispredicted.
    #[inline(always)]
    fn movers(&self, side: Side) -> [u64; 2] {
        let pieces = select_unpredictable(side == self.side_to_move(), self.ours, self.theirs);
        let kings = pieces & self.kings;
        let is_black = side == Side::Black;
        [
            select_unpredictable(is_black, pieces, kings),
            select_unpredictable(is_black, kings, pieces),
        ]
    }

    #[inline(never)]
    fn is_legal_capture(&self, mv: Move) -> bool {
        with_mover!(self, |mover| mover.is_legal_capture(mv))
    }

    /// The legal moves, listed one at a time.
    #[inline(never)]
    fn walked(&self) -> MoveList<Move> {
        let mut few = ArrayVec::new();
        let mut fits = true;
        self.for_each_move(|mv| fits &= few.try_push(mv).is_ok());
        if fits {
            return MoveList::short(few);
        }
        let mut moves = MoveList::new();
        self.walk_into(&mut moves);
        moves
    }

    #[inline(never)]
    fn walk_into(&self, moves: &mut MoveList<Move>) {
        moves.refill(|moves| self.for_each_move(|mv| moves.push(mv)));
    }

    pub(super) fn piece_on(&self, square: Square) -> Option<Piece> {
        Setup::from(*self).piece_at(square)
    }

    #[inline(always)]
    pub(super) fn turned_round(&self) -> Checkers {
        let turn = |bits| Bitboard::from_bits(bits).turned().bits();
        let Checkers { ours, theirs, kings, .. } = *self;
        Checkers { ours: turn(ours), theirs: turn(theirs), kings: turn(kings), turn: self.turn ^ 1 }
    }
}

impl Position for Checkers {
    type Move = Move;

    const DRAW_RULES: DrawRules = DrawRules::CHECKERS;

    #[inline(always)]
    fn as_checkers(&self) -> Option<&Checkers> {
        Some(self)
    }

    #[inline(always)]
    fn side_to_move(&self) -> Side {
        Side::of_turn(self.turn)
    }

    #[inline(always)]
    fn for_each_move(&self, visit: impl FnMut(Move)) {
        with_mover!(self, |mover| mover.for_each_move(visit));
    }

    #[inline]
    fn legal_moves(&self) -> MoveList<Move> {
        with_mover!(self, |mover| mover.list(
            (),
            |(), few| MoveList::short(few),
            |()| self.walked()
        ))
    }

    #[inline]
    fn legal_moves_into(&self, moves: &mut MoveList<Move>) {
        with_mover!(self, |mover| mover.list(moves, MoveList::set_short, |it| self.walk_into(it)));
    }

    #[inline(always)]
    fn nth_move(&self, index: usize) -> Option<Move> {
        with_mover!(self, |mover| mover.nth_move(index))
    }

    #[inline(always)]
    fn random_move(&self, rng: &mut Rng) -> Option<Move> {
        with_mover!(self, |mover| mover.random_move(rng))
    }

    #[inline]
    fn is_legal(&self, mv: Move) -> bool {
        if mv.is_capture() {
            return self.is_legal_capture(mv);
        }
        let [south, north] = self.movers(self.side_to_move());
        let movers = select_unpredictable(mv.to().mask() > mv.from().mask(), south, north);
        (movers & mv.from().mask() != 0)
            & !self.occupied().contains(mv.to())
            & self.capturers(self.side_to_move()).is_empty()
    }

    #[inline(always)]
    fn count_moves(&self) -> usize {
        with_mover!(self, |mover| mover.count_moves()) as usize
    }

    #[inline(always)]
    fn play_unchecked(&self, mv: Move) -> Checkers {
        let (from, to, captured) = (mv.from().mask(), mv.to().mask(), mv.captured_bits());
        // Only a king reaches its own back row, so both far rows can crown.
        let far_rows = crowning_row(Side::White) | crowning_row(Side::Black);
        let king = if self.kings & from != 0 { to } else { to & far_rows };
        Checkers {
            ours: self.theirs & !captured,
            theirs: self.ours & !from | to,
            kings: self.kings & !(from | captured) | king,
            turn: self.turn ^ 1,
        }
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        let reason = if self.ours == 0 { Reason::NoPieces } else { Reason::NoMoves };
        let [south, north] = self.movers(self.side_to_move());
        let steps = (south << 4 | south << 5 | north >> 4 | north >> 5) & (!self.occupied()).bits();
        let is_stuck = steps == 0 && self.capturers(self.side_to_move()).is_empty();
        is_stuck.then_some(Outcome::win(!self.side_to_move(), reason))
    }

    #[inline(always)]
    fn key(&self) -> Key {
        let side = self.turn << 63;
        Key::of([self.ours | self.kings << 35, self.theirs | self.kings >> 29 << 35 | side])
    }

    fn objection(&self, mv: Move) -> MoveError {
        self.objection_to(&mv.path().collect::<ArrayVec<Square, { Move::LONGEST_PATH }>>())
    }

    #[inline(always)]
    fn is_irreversible(&self, mv: Move) -> bool {
        mv.is_capture() || self.kings & mv.from().mask() == 0
    }
}

impl Default for Checkers {
    fn default() -> Checkers {
        Checkers::START
    }
}

impl fmt::Debug for Checkers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Checkers({self})")
    }
}
