//! The numbers that shape the search's tree, all where a tuner can reach them.
//!
//! What each step gained in checkers when it was tuned, in Elo against the same engine without it, at
//! 6,000 to 8,000 nodes a move over 300 to 600 games:
//!
//! | Step | Gain |
//! |---|---|
//! | History and continuation history | +91 (+70 to +114) |
//! | Late move reductions | +29 (+10 to +49) |
//! | Late move pruning | +17 (-3 to +37) |
//! | Reverse futility pruning | +28 (+10 to +46) |
//! | ProbCut | +10 (-4 to +24) |
//! | Aspiration windows | +14 (-5 to +33) |
//!
//! The other steps were tuned together by SPSA, at 20,000 nodes a move. Against `TACTICAL` they gain
//! +15 (+6 to +23) in 1,000 games at 30,000 nodes. Reducing a hash move that is not singular gained +8
//! (+2 to +13) in 1,800 games of checkers, together with retuned pruning and a history for each
//! tension, which is left out because it costs 9% of the speed. Correction history, multi-cut,
//! razoring and an extension for threats showed no gain there.
//!
//! In Ugolki the network's policy does most of that work. In duels of 220 to 240 games at 20,000
//! nodes, pruning and reducing by it gained +43 (+21 to +65), and trusting it further +22 (+5 to +40).
//! In 900 pairs at 8,000 nodes, and allowing for the time that they cost, these showed no gain: IIR,
//! correction history for each army, pruning by the table's value, and leaving the last ply out of the table.

#[cfg(feature = "unstable-training")]
pub mod self_play;

/// Declares the struct, and the list through which a tuner reads and sets its numbers.
macro_rules! tunable {
    ($($(#[$doc:meta])* $name:ident,)+) => {
        /// How boldly a search prunes, reduces and extends.
        ///
        /// None of that costs a proof its soundness: a side that is about to be proven lost has
        /// all its moves tried.
        ///
        /// ```
        /// use search::board_core::{Checkers, Game};
        /// use search::{Engine, Limits, Selectivity};
        ///
        /// let game = Game::new(Checkers::START);
        /// let limits = Limits::depth("8".parse()?);
        /// let mut engine = Engine::<Checkers>::default();
        /// let pruned = engine.search(&game, &limits).nodes();
        /// engine.set_selectivity(Selectivity::NONE);
        /// assert!(engine.search(&game, &limits).nodes() > pruned);
        /// # Ok::<(), Box<dyn std::error::Error>>(())
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Selectivity {
            /// Whether anything but plain alpha-beta is allowed.
            pub(crate) is_selective: bool,
            $($(#[$doc])* pub(crate) $name: i32,)+
        }

        /// Each number in `selectivity`, with its name.
        #[cfg(feature = "unstable-training")]
        pub fn tunable_numbers(selectivity: &mut Selectivity) -> Vec<(&'static str, &mut i32)> {
            vec![$((stringify!($name), &mut selectivity.$name)),+]
        }
    };
}

// Margins are in the evaluation's units, and reductions and move counts in hundredths.
tunable! {
    /// Half the width of the first aspiration window around the last iteration's value.
    aspiration,
    /// Reverse futility pruning: a node this far above beta is not searched...
    reverse_futility_base,
    /// ...with this much more for each ply left...
    reverse_futility_margin,
    /// ...and this much more under a threat...
    threat_margin,
    /// ...and this much more unless the evaluation is improving...
    worsening_margin,
    /// ...at up to this depth.
    reverse_futility_depth,
    /// Margins grow by so many hundredths for each 100 that beta is from 0.
    margin_growth,
    /// Futility pruning: a node this far below alpha, for each ply left, tries only one move...
    futility_margin,
    /// ...at up to this depth.
    futility_depth,
    /// ProbCut: a shallow search this far above beta stands for a full one...
    probcut_margin,
    /// ...with so many hundredths more for each ply left...
    probcut_slope,
    /// ...where it has this share of the depth, in hundredths...
    probcut_percent,
    /// ...from this depth on.
    probcut_depth,
    /// Internal iterative reduction (IIR): from this depth on, a node with no hash move loses a ply.
    iir_depth,
    /// Late move reductions (LMR): this times ln(depth) x ln(number)...
    lmr_scale,
    /// ...and this much more...
    lmr_base,
    /// ...this much less on the principal variation...
    lmr_pv,
    /// ...this much more at an expected cut node...
    lmr_cut_node,
    /// ...this much more unless the evaluation is improving...
    lmr_worsening,
    /// ...this much more for each 100 that the evaluation is below alpha...
    lmr_deficit,
    /// ...and this much less for each `PRIORITY_UNIT` of the move's priority...
    lmr_history,
    /// ...which at the root is this times the move's hinted gain...
    lmr_root,
    /// ...after so many whole moves at full depth.
    unreduced_moves,
    /// Late move pruning (LMP): so many moves are tried...
    lmp_moves,
    /// ...and this times the depth squared...
    lmp_growth,
    /// ...and so many more if the evaluation is improving...
    lmp_improving,
    /// ...at up to this depth.
    lmp_depth,
    /// Policy pruning: a move is not tried if its priority is this far below 0...
    policy_margin,
    /// ...with this much more for each ply left...
    policy_slope,
    /// ...at up to this depth.
    policy_depth,
    /// Up to this depth, the only forced move costs no ply.
    forced_extension_depth,
    /// Singular extension: from this depth on, a hash move gains a ply...
    singular_depth,
    /// ...if all others fall short of it by so many hundredths for each ply left.
    singular_margin,
    /// If this is above 0, a hash move that should reach beta, but is not singular, loses a ply.
    negative_extension,
    /// How much a move's hinted gain counts in its priority...
    gain_weight,
    /// ...and how much its history does, in sixteenths.
    history_weight,
    /// The history bonus for a cutoff is so much for each ply of depth...
    history_bonus,
    /// ...and at most this.
    history_bonus_limit,
}

/// The least that makes sense for the number called `name`.
#[cfg(feature = "unstable-training")]
pub fn least_tunable_value(name: &str) -> i32 {
    match name {
        "lmr_base" | "reverse_futility_base" => i32::MIN,
        // A window with no width would never widen.
        "aspiration" => 1,
        _ => 0,
    }
}

/// The priority for which a move gets `lmr_history` off its reduction.
const PRIORITY_UNIT: i32 = 2048;
const NEVER: i32 = i32::MAX;

impl Selectivity {
    /// Plain alpha-beta: exactly the minimax value of the tree to the depth asked for, with
    /// forced moves followed to their end.
    pub const NONE: Selectivity = Selectivity {
        is_selective: false,
        aspiration: 50,
        reverse_futility_base: 0,
        reverse_futility_margin: 0,
        threat_margin: 0,
        worsening_margin: 0,
        reverse_futility_depth: 0,
        margin_growth: 0,
        futility_margin: 0,
        futility_depth: 0,
        probcut_margin: 0,
        probcut_slope: 0,
        probcut_percent: 40,
        probcut_depth: NEVER,
        iir_depth: NEVER,
        lmr_scale: 0,
        lmr_base: 0,
        lmr_pv: 100,
        lmr_cut_node: 0,
        lmr_worsening: 0,
        lmr_deficit: 0,
        lmr_history: 0,
        lmr_root: 0,
        unreduced_moves: NEVER,
        lmp_moves: 0,
        lmp_growth: 0,
        lmp_improving: 0,
        lmp_depth: 0,
        policy_margin: 0,
        policy_slope: 0,
        policy_depth: 0,
        forced_extension_depth: 0,
        singular_depth: NEVER,
        singular_margin: 0,
        negative_extension: 0,
        gain_weight: 32,
        history_weight: 16,
        history_bonus: 140,
        history_bonus_limit: 1500,
    };

    /// Every move to the full depth, but with the table and the manners of a selective search.
    pub(crate) const FULL_WIDTH: Selectivity =
        Selectivity { is_selective: true, ..Selectivity::NONE };

    /// Mild reductions, which assume nothing about the scale of the evaluation.
    pub const CAUTIOUS: Selectivity =
        Selectivity { lmr_scale: 30, unreduced_moves: 4, ..Selectivity::FULL_WIDTH };

    /// For few moves and sharp tactics, as in checkers.
    pub const TACTICAL: Selectivity = Selectivity {
        aspiration: 10,
        reverse_futility_margin: 12,
        threat_margin: 1000,
        reverse_futility_depth: 6,
        probcut_margin: 8,
        probcut_slope: 100,
        probcut_depth: 3,
        lmr_scale: 70,
        lmr_base: 50,
        unreduced_moves: 2,
        lmp_moves: 200,
        lmp_growth: 100,
        lmp_depth: 3,
        ..Selectivity::CAUTIOUS
    };

    /// For many moves and no captures, as in Ugolki.
    pub const RACING: Selectivity = Selectivity {
        aspiration: 25,
        reverse_futility_margin: 15,
        reverse_futility_depth: 8,
        probcut_margin: 20,
        probcut_slope: 200,
        probcut_depth: 4,
        lmr_scale: 70,
        lmr_base: 50,
        unreduced_moves: 2,
        lmp_moves: 300,
        lmp_growth: 100,
        lmp_depth: 5,
        gain_weight: 24,
        ..Selectivity::CAUTIOUS
    };

    /// Tuned by SPSA for the checkers network.
    pub(crate) const CHECKERS: Selectivity = Selectivity {
        reverse_futility_base: 9,
        reverse_futility_margin: 9,
        worsening_margin: 6,
        futility_margin: 20,
        futility_depth: 5,
        probcut_margin: 5,
        probcut_slope: 150,
        probcut_percent: 48,
        iir_depth: 8,
        lmr_scale: 78,
        lmr_base: 45,
        lmr_pv: 150,
        lmr_cut_node: 50,
        lmr_worsening: 25,
        lmr_deficit: 80,
        lmp_moves: 280,
        lmp_improving: 110,
        lmp_depth: 5,
        forced_extension_depth: 11,
        singular_depth: 9,
        singular_margin: 110,
        negative_extension: 1,
        ..Selectivity::TACTICAL
    };

    /// Tuned by SPSA and duels for the Ugolki network, whose hints are the logarithms of its policy.
    pub(crate) const UGOLKI: Selectivity = Selectivity {
        aspiration: 9,
        reverse_futility_base: -4,
        reverse_futility_margin: 10,
        worsening_margin: 4,
        margin_growth: 7,
        futility_margin: 25,
        futility_depth: 3,
        probcut_margin: 7,
        probcut_slope: 200,
        probcut_percent: 43,
        probcut_depth: 3,
        lmr_scale: 45,
        lmr_base: -45,
        lmr_pv: 110,
        lmr_cut_node: 60,
        lmr_worsening: 30,
        lmr_deficit: 130,
        lmr_history: 128,
        lmr_root: 10,
        unreduced_moves: 1,
        lmp_moves: 245,
        lmp_growth: 72,
        policy_margin: 1500,
        policy_slope: 850,
        policy_depth: 12,
        singular_depth: 8,
        singular_margin: 200,
        history_weight: 10,
        history_bonus: 157,
        ..Selectivity::RACING
    };

    /// `margin` for a test against `bound`. Evaluations far from 0 are the less certain.
    #[inline(always)]
    pub(crate) fn widened(&self, margin: i32, bound: i32) -> i32 {
        margin + margin * (bound.abs().min(400) * self.margin_growth / 100) / 100
    }

    /// The hundredths of a ply by which to shorten the search of a node's move `number`, counted
    /// from 0, for its lateness and its `priority`.
    #[inline(always)]
    pub(crate) fn reduction(&self, depth: i32, number: usize, priority: i32) -> i32 {
        let product = log(depth as usize) * log(number + 1) / (LOG_ONE * LOG_ONE / PRODUCT_ONE);
        product * self.lmr_scale / PRODUCT_ONE + self.lmr_base
            - priority * self.lmr_history / PRIORITY_UNIT
    }

    /// The priority below which a move is not worth trying at `depth`.
    #[inline(always)]
    pub(crate) fn least_priority(&self, depth: i32) -> i32 {
        if depth > self.policy_depth {
            return i32::MIN;
        }
        -(self.policy_margin + self.policy_slope * depth)
    }

    /// The number of moves worth trying at `depth`.
    #[inline(always)]
    pub(crate) fn move_quota(&self, depth: i32, is_improving: bool) -> usize {
        if depth > self.lmp_depth {
            return usize::MAX;
        }
        let extra = if is_improving { self.lmp_improving } else { 0 };
        ((self.lmp_moves + self.lmp_growth * depth * depth + extra) / 100).max(1) as usize
    }
}

/// The integers that stand for 1.0 in a logarithm, and in a product of two.
const LOG_ONE: i32 = 256;
const PRODUCT_ONE: i32 = 16;
/// Larger numbers have the logarithm of the last of these.
const LOG_COUNT: usize = 64;

/// The natural logarithm in 256ths, in integers so that every machine searches the same tree.
#[inline(always)]
fn log(number: usize) -> i32 {
    static LOGS: [u16; LOG_COUNT] = {
        const ONE: usize = LOG_ONE as usize;
        let mut logs = [0; LOG_COUNT];
        let mut sum = 0;
        let mut n = 2;
        while n < LOG_COUNT {
            // ln(n) - ln(n - 1) is close to 2 / (2n - 1).
            sum += 2 * ONE * ONE / (2 * n - 1);
            logs[n] = (sum / ONE) as u16;
            n += 1;
        }
        logs
    };
    LOGS[number.min(LOG_COUNT - 1)].into()
}
