//! Exact results, as a database gives them and a search takes them.

use core::{fmt, ops::Neg};

/// A result for one side: the side to move, unless another is named.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Verdict {
    /// The side loses.
    Loss,
    /// Neither side wins.
    Draw,
    /// The side wins.
    Win,
}

impl Neg for Verdict {
    type Output = Verdict;

    /// The same result, for the other side.
    fn neg(self) -> Verdict {
        match self {
            Verdict::Loss => Verdict::Win,
            Verdict::Draw => Verdict::Draw,
            Verdict::Win => Verdict::Loss,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Verdict::Loss => "loss",
            Verdict::Draw => "draw",
            Verdict::Win => "win",
        })
    }
}

/// A [`Verdict`] with, where it is known, the distance to the end of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Exact {
    verdict: Verdict,
    plies: Option<u16>,
}

impl Exact {
    /// A result that ends the game in `plies`, if the winner hurries and the loser holds out.
    pub const fn new(verdict: Verdict, plies: Option<u16>) -> Exact {
        Exact { verdict, plies }
    }

    /// Win, loss or draw, for the side to move.
    pub const fn verdict(self) -> Verdict {
        self.verdict
    }

    /// The plies to the end of the game, where known.
    pub const fn plies(self) -> Option<u16> {
        self.plies
    }
}

/// A source of exact results, such as endgame databases.
///
/// Results are those of the position alone: they take no account of [`crate::DrawRules`].
pub trait Oracle<P>: Send + Sync {
    /// The result of `position`, or `None` where it is not covered.
    ///
    /// A search calls this at most nodes and from many threads, so a miss should be cheap.
    fn probe(&self, position: &P) -> Option<Exact>;

    /// Like [`probe`](Self::probe), but `None` too where the answer would be slow, as from a disk.
    /// A search with a time limit asks this first, and waits only where that is worth it.
    #[inline]
    fn probe_cached(&self, position: &P) -> Option<Exact> {
        self.probe(position)
    }
}
