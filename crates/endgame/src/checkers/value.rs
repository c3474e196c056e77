//! A position's result in one byte.

use board_core::{Exact, Verdict};

/// What a slice records.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// Win, loss or draw. Every win is then [`Value::WIN`] and every loss [`Value::LOSS`].
    Verdicts,
    /// The plies to the end of the game.
    Distances,
}

/// A result for the side to move, ordered from worst to best: a loss in 0, 2, ... 252 plies, a
/// draw, a win in 253, ... 3, 1 plies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Value(pub u8);

impl Value {
    pub const LOSS: Value = Value(0);
    pub const DRAW: Value = Value(127);
    pub const WIN: Value = Value(254);
    /// No position. As the greatest value, it drops out of a minimum over successors, so a step
    /// onto an occupied square needs no test.
    pub const NONE: Value = Value(255);

    /// Every distance is below this.
    pub const PLIES: usize = 254;

    /// The end of the game in `plies`: a win if they are odd, a loss if even.
    #[inline]
    pub fn ending_in(plies: usize) -> Value {
        let moves = (plies / 2) as u8;
        Value(if plies % 2 == 1 { Value::WIN.0 - moves } else { moves })
    }

    /// The plies to the end of a win or a loss.
    #[inline]
    pub fn plies(self) -> usize {
        let Value(byte) = self;
        usize::from(if self < Value::DRAW { 2 * byte } else { 2 * (Value::WIN.0 - byte) + 1 })
    }

    /// The value of a position whose least successor this is. [`Value::NONE`] gives a loss.
    #[inline]
    pub fn backed_up(self) -> Value {
        Value(Value::WIN.0.wrapping_sub(self.0).wrapping_add((self > Value::DRAW).into()))
    }

    #[inline]
    pub fn of(verdict: Verdict) -> Value {
        match verdict {
            Verdict::Loss => Value::LOSS,
            Verdict::Draw => Value::DRAW,
            Verdict::Win => Value::WIN,
        }
    }

    #[inline]
    pub fn verdict(self) -> Verdict {
        match self.cmp(&Value::DRAW) {
            std::cmp::Ordering::Less => Verdict::Loss,
            std::cmp::Ordering::Equal => Verdict::Draw,
            std::cmp::Ordering::Greater => Verdict::Win,
        }
    }

    /// The result with its distance; `None` for no position.
    #[inline]
    pub fn exact(self) -> Option<Exact> {
        match self {
            Value::NONE => None,
            Value::DRAW => Some(Exact::new(Verdict::Draw, None)),
            _ => Some(Exact::new(self.verdict(), Some(self.plies() as u16))),
        }
    }
}
