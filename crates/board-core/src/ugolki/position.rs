//! An Ugolki position, and its moves.

mod ending;

use core::fmt;

use arrayvec::ArrayVec;

use super::{Move, Rules, listing, movegen::Paths};
use crate::{
    Bitboard, Key, MoveError, MoveList, Outcome, Position, Rng, SetupError, Side, Square,
    bitboard::{nth_bit, single_bits},
    move_list::INLINE,
};

/// A position of Ugolki, with its rule options.
///
/// It displays as a FEN. With `{:#}`, a semicolon and the rule list follow where there are
/// options, and that form parses back to an equal position.
///
/// ```
/// use board_core::{Notation, Position, Ugolki, ugolki::Rules};
///
/// let start = Ugolki::new(Rules::TOURNAMENT);
/// let after = start.play(start.parse_move("b3-d3")?)?;
/// assert_eq!(after.count_moves(), 12);
/// assert_eq!(format!("{after:#}").parse(), Ok(after));
/// # Ok::<(), board_core::MoveError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Ugolki {
    ours: u64,
    theirs: u64,
    rules: Rules,
    /// Twice the move number, plus 1 if Black is to move. The number stays 1 unless a rule needs
    /// it, so that positions that play alike are equal.
    turn: u64,
}

const fn turn(move_number: u16, side: Side) -> u64 {
    2 * move_number as u64 + side as u64
}

/// Evaluates `$body` with the position's open steps and jumps.
macro_rules! with_paths {
    ($position:expr, |$paths:ident| $body:expr) => {{
        let occupied = $position.occupied().bits();
        if $position.rules().diagonal() {
            let $paths = Paths::<true>::new(occupied);
            $body
        } else {
            let $paths = Paths::<false>::new(occupied);
            $body
        }
    }};
}
pub(super) use with_paths;

impl Ugolki {
    /// The start of a game under the basic rules.
    pub const START: Ugolki = Ugolki::new(Rules::BASIC);

    /// The start of a game under `rules`.
    pub const fn new(rules: Rules) -> Ugolki {
        let ours = rules.home().squares(Side::White).bits();
        let theirs = rules.home().squares(Side::Black).bits();
        Ugolki { ours, theirs, rules, turn: turn(1, Side::White) }
    }

    /// The position with these men, at the first move.
    ///
    /// # Errors
    /// A square used twice, or a side without one man for each square of its home.
    #[inline]
    pub fn from_bitboards(
        white: Bitboard,
        black: Bitboard,
        side_to_move: Side,
        rules: Rules,
    ) -> Result<Ugolki, SetupError> {
        if let Some(square) = (white & black).iter().next() {
            return Err(SetupError::SquareUsedTwice(square.into()));
        }
        for (side, men) in [(Side::White, white), (Side::Black, black)] {
            let (count, needed) = (men.len(), rules.home().squares(side).len());
            if count != needed {
                return Err(SetupError::WrongArmy { side, count, needed });
            }
        }
        let (ours, theirs) = match side_to_move {
            Side::White => (white.bits(), black.bits()),
            Side::Black => (black.bits(), white.bits()),
        };
        Ok(Ugolki { ours, theirs, rules, turn: turn(1, side_to_move) })
    }

    /// The same position at move `move_number`, which counts from 1. It is kept only where a rule
    /// needs it.
    #[must_use]
    pub fn at_move(self, move_number: u16) -> Ugolki {
        let move_number = if self.rules.counts_moves() { move_number.max(1) } else { 1 };
        Ugolki { turn: turn(move_number, self.side_to_move()), ..self }
    }

    /// The [bits](Bitboard::bits) of the mover's men and the opponent's; a word that is equal for
    /// equal rules; and twice the move number, plus 1 if Black is to move. Vector code loads and
    /// stores these whole.
    #[inline(always)]
    pub const fn words(&self) -> [u64; 4] {
        [self.ours, self.theirs, self.rules.packed(), self.turn]
    }

    /// The inverse of [`words`](Self::words). Words that no position has give a meaningless one,
    /// but are never unsafe.
    #[inline(always)]
    pub const fn from_words_unchecked([ours, theirs, rules, turn]: [u64; 4]) -> Ugolki {
        Ugolki { ours, theirs, rules: Rules::from_packed(rules), turn }
    }

    /// The rule options.
    #[inline(always)]
    pub const fn rules(&self) -> Rules {
        self.rules
    }

    /// The number of the move about to be played, where a rule needs it.
    #[inline(always)]
    pub const fn move_number(&self) -> Option<u16> {
        if self.rules.counts_moves() { Some((self.turn / 2) as u16) } else { None }
    }

    /// The men of `side`.
    #[inline(always)]
    pub fn men(&self, side: Side) -> Bitboard {
        Bitboard::from_bits(if side == self.side_to_move() { self.ours } else { self.theirs })
    }

    /// The squares with a man on them.
    #[inline(always)]
    pub const fn occupied(&self) -> Bitboard {
        Bitboard::from_bits(self.ours | self.theirs)
    }

    /// The men of `side` that are in its goal.
    #[inline(always)]
    pub fn arrived(&self, side: Side) -> Bitboard {
        self.men(side) & self.rules.home().goal(side)
    }

    /// The men of `side` that are in their own home.
    #[inline(always)]
    pub fn at_home(&self, side: Side) -> Bitboard {
        self.men(side) & self.rules.home().squares(side)
    }

    /// The squares that a step or a chain of jumps reaches from any of `origins`, whoever is to
    /// move and whatever `must-leave` says.
    #[inline(always)]
    pub fn reach(&self, origins: Bitboard) -> Bitboard {
        Bitboard::from_bits(with_paths!(self, |paths| paths.destinations(origins.bits())))
    }

    /// The same game reflected in the a1-h8 diagonal, with its [home](super::Home::mirrored).
    #[must_use]
    pub fn mirrored(&self) -> Ugolki {
        let [ours, theirs] =
            [self.ours, self.theirs].map(|men| Bitboard::from_bits(men).mirrored().bits());
        Ugolki { ours, theirs, rules: self.rules.with_home(self.rules.home().mirrored()), ..*self }
    }

    pub(super) fn turned_round(&self) -> Ugolki {
        let (ours, theirs) = (self.ours.reverse_bits(), self.theirs.reverse_bits());
        Ugolki { ours, theirs, turn: self.turn ^ 1, ..*self }
    }

    /// Whether `must-leave` may bar some move: it takes at most two men outside the goal.
    #[inline(always)]
    fn is_held_to_leave(&self) -> bool {
        self.rules.must_leave() && {
            let (side, home) = (self.side_to_move(), self.rules.home());
            (self.men(side) & !home.goal(side)).len() <= 2
                && !(self.reach(self.at_home(side)) & !home.squares(side)).is_empty()
        }
    }

    /// Takes the position in parts: a reference to it would keep a playout's position out of the
    /// registers on every move, which halves its speed.
    #[cold]
    #[inline(never)]
    fn random_held_move(men: [u64; 2], rules: Rules, side: Side, rng: &mut Rng) -> Option<Move> {
        // No deadline has passed, so the first move has the same choice.
        let held = Ugolki { ours: men[0], theirs: men[1], rules, turn: turn(1, side) };
        held.nth_move(rng.below(held.count_by_walking()))
    }

    /// The destinations from `from` that would leave one man at home and the rest in the goal.
    fn stalling_destinations(&self, from: u64) -> u64 {
        let home = self.rules.home().squares(self.side_to_move()).bits();
        let goal = self.rules.home().goal(self.side_to_move()).bits();
        match self.ours & !from & !goal {
            0 => home,
            outside if outside.is_power_of_two() && outside & home != 0 => goal,
            _ => 0,
        }
    }

    /// Calls `visit` with each man's square and its legal destinations.
    #[inline(always)]
    fn for_each_man(&self, mut visit: impl FnMut(Square, u64)) {
        let is_held = self.is_held_to_leave();
        with_paths!(self, |paths| for from in single_bits(self.ours) {
            let barred = if is_held { self.stalling_destinations(from) } else { 0 };
            visit(Square::from_bit(from.trailing_zeros()), paths.destinations(from) & !barred);
        });
    }

    #[inline(always)]
    fn for_each_open_move(&self, mut visit: impl FnMut(Move)) {
        self.for_each_man(
            #[inline(always)]
            |from, destinations| {
                for to in Bitboard::from_bits(destinations) {
                    visit(Move::new(from, to));
                }
            },
        );
    }

    #[inline(always)]
    fn list(&self, moves: &mut ArrayVec<Move, INLINE>) {
        if self.is_decided() {
            return;
        }
        if self.rules.diagonal() || self.is_held_to_leave() {
            self.for_each_man(|from, to| listing::append_destinations(moves, from, to));
        } else {
            listing::append_orthogonal(moves, self.ours, self.occupied().bits());
        }
    }

    #[inline(never)]
    fn count_by_walking(&self) -> usize {
        let mut count = 0;
        self.for_each_open_move(|_| count += 1);
        count
    }

    #[inline(always)]
    fn can_move(&self) -> bool {
        if self.is_held_to_leave() {
            return self.count_by_walking() != 0;
        }
        with_paths!(self, |paths| paths.steps(self.ours) | paths.jumps(self.ours) != 0)
    }
}

impl Position for Ugolki {
    type Move = Move;

    #[inline(always)]
    fn as_ugolki(&self) -> Option<&Ugolki> {
        Some(self)
    }

    #[inline(always)]
    fn side_to_move(&self) -> Side {
        Side::of_turn(self.turn)
    }

    #[inline(always)]
    fn for_each_move(&self, visit: impl FnMut(Move)) {
        if !self.is_decided() {
            self.for_each_open_move(visit);
        }
    }

    #[inline]
    fn legal_moves(&self) -> MoveList<Move> {
        let mut moves = ArrayVec::new();
        self.list(&mut moves);
        MoveList::long(moves)
    }

    #[inline]
    fn legal_moves_into(&self, moves: &mut MoveList<Move>) {
        moves.refill(|moves| self.list(moves));
    }

    #[inline]
    fn nth_move(&self, index: usize) -> Option<Move> {
        if self.is_decided() {
            return None;
        }
        let is_held = self.is_held_to_leave();
        let mut rest = index;
        with_paths!(self, |paths| for from in single_bits(self.ours) {
            let barred = if is_held { self.stalling_destinations(from) } else { 0 };
            match nth_bit(paths.destinations(from) & !barred, rest) {
                Ok(to) => return Some(Move::between(from.trailing_zeros(), to)),
                Err(fewer) => rest = fewer,
            }
        });
        None
    }

    #[inline(always)]
    fn random_move(&self, rng: &mut Rng) -> Option<Move> {
        if self.is_decided() {
            None
        } else if self.is_held_to_leave() {
            Ugolki::random_held_move([self.ours, self.theirs], self.rules, self.side_to_move(), rng)
        } else {
            with_paths!(self, |paths| paths.random_move(self.ours, rng))
        }
    }

    #[inline]
    fn is_legal(&self, mv: Move) -> bool {
        let from = self.ours & 1 << mv.from().index();
        let barred = if self.is_held_to_leave() { self.stalling_destinations(from) } else { 0 };
        let destinations = self.reach(Bitboard::from_bits(from)) & !Bitboard::from_bits(barred);
        destinations.contains(mv.to()) && !self.is_decided()
    }

    #[inline(always)]
    fn count_moves(&self) -> usize {
        if self.is_decided() {
            0
        } else if self.is_held_to_leave() {
            self.count_by_walking()
        } else {
            with_paths!(self, |paths| paths.count_moves(self.ours)) as usize
        }
    }

    #[inline(always)]
    fn play_unchecked(&self, mv: Move) -> Ugolki {
        let is_counted = self.rules.counts_moves() & (self.turn < turn(u16::MAX, Side::Black));
        Ugolki {
            ours: self.theirs,
            theirs: self.ours ^ 1 << mv.from().index() ^ 1 << mv.to().index(),
            rules: self.rules,
            turn: if is_counted { self.turn + 1 } else { self.turn ^ 1 },
        }
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        self.ending()
    }

    #[inline(always)]
    fn key(&self) -> Key {
        let state = self.turn << 63 | (self.turn / 2) << 40;
        Key::of([state ^ self.rules.keyed(), self.ours, self.theirs])
    }

    fn move_number(&self) -> Option<u16> {
        Ugolki::move_number(self)
    }

    fn objection(&self, mv: Move) -> MoveError {
        self.objection_to(mv)
    }
}

impl Default for Ugolki {
    fn default() -> Ugolki {
        Ugolki::START
    }
}

impl fmt::Debug for Ugolki {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Ugolki({self:#})")
    }
}
