//! Every tunable number of the search.

use crate::value::Value;

/// How boldly a search prunes and reduces.
///
/// None of them costs a proof its soundness: a side that is about to be proven lost has all its
/// moves tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Selectivity {
    /// Whether anything but plain alpha-beta is allowed.
    pub(crate) is_selective: bool,
    /// Half the width of the first window around the last iteration's value.
    pub(crate) aspiration: Value,
    /// A node this far above beta, for each ply left, is not searched...
    pub(crate) standing_margin: Value,
    /// ...at up to this depth.
    pub(crate) standing_depth: i32,
    /// A shallow search this far above beta, plus `probe_slope` a ply, stands for a full one...
    pub(crate) probe_margin: Value,
    pub(crate) probe_slope: Value,
    /// ...from this depth on.
    pub(crate) probe_depth: i32,
    /// Late moves lose ln(depth) x ln(number) x this many hundredths of a ply...
    pub(crate) reduction: i32,
    /// ...and this many more...
    pub(crate) base_reduction: i32,
    /// ...after so many moves at full depth.
    pub(crate) unreduced_moves: usize,
    /// So many moves, and `late_growth` times the depth squared, are tried...
    pub(crate) late_moves: usize,
    pub(crate) late_growth: usize,
    /// ...at up to this depth.
    pub(crate) late_depth: i32,
    /// How much a move's hinted gain counts against its history.
    pub(crate) gain_weight: i32,
}

const NEVER: i32 = i32::MAX;

impl Selectivity {
    /// Plain alpha-beta: exactly the minimax value of the tree to the depth asked for, with
    /// forced moves followed to their end.
    pub const NONE: Selectivity = Selectivity {
        is_selective: false,
        aspiration: 50,
        standing_margin: 0,
        standing_depth: 0,
        probe_margin: 0,
        probe_slope: 0,
        probe_depth: NEVER,
        reduction: 0,
        base_reduction: 0,
        unreduced_moves: usize::MAX,
        late_moves: 0,
        late_growth: 0,
        late_depth: 0,
        gain_weight: 32,
    };

    /// Mild reductions, which assume nothing about the scale of the evaluation.
    pub const CAUTIOUS: Selectivity =
        Selectivity { is_selective: true, reduction: 30, unreduced_moves: 4, ..Selectivity::NONE };

    /// For few moves and sharp tactics, as in checkers.
    pub const TACTICAL: Selectivity = Selectivity {
        aspiration: 10,
        standing_margin: 12,
        standing_depth: 6,
        probe_margin: 8,
        probe_slope: 1,
        probe_depth: 3,
        reduction: 70,
        base_reduction: 50,
        unreduced_moves: 2,
        late_moves: 2,
        late_growth: 1,
        late_depth: 3,
        ..Selectivity::CAUTIOUS
    };

    /// For many moves and no captures, as in Ugolki.
    pub const RACING: Selectivity = Selectivity {
        aspiration: 25,
        standing_margin: 15,
        standing_depth: 8,
        probe_margin: 20,
        probe_slope: 2,
        probe_depth: 4,
        reduction: 70,
        base_reduction: 50,
        unreduced_moves: 2,
        late_moves: 3,
        late_growth: 1,
        late_depth: 5,
        gain_weight: 24,
        ..Selectivity::CAUTIOUS
    };

    /// The plies by which to shorten the search of a node's move `number`, counted from 0.
    #[inline]
    pub(crate) fn reduction(&self, depth: i32, number: usize) -> i32 {
        let product = log(depth as usize) * log(number + 1) / (LOG_ONE * LOG_ONE / 16);
        (product * self.reduction / 16 + self.base_reduction) / 100
    }

    /// The number of moves worth trying at `depth`.
    #[inline]
    pub(crate) fn move_quota(&self, depth: i32) -> usize {
        match depth <= self.late_depth {
            true => self.late_moves + self.late_growth * (depth * depth) as usize,
            false => usize::MAX,
        }
    }
}

const LOG_ONE: i32 = 256;

/// The natural logarithm in 256ths, in integers so that every machine searches the same tree.
#[inline]
fn log(number: usize) -> i32 {
    static LOGS: [u16; 64] = {
        let (mut logs, mut sum, mut n) = ([0; 64], 0, 2);
        while n < 64 {
            // ln(n) - ln(n - 1) is close to 2 / (2n - 1).
            sum += 2 * 65_536 / (2 * n - 1);
            logs[n] = (sum / 256) as u16;
            n += 1;
        }
        logs
    };
    LOGS[number.min(63)].into()
}
