//! What self-play searches with. These numbers stand apart, so that tuning the engine does not change
//! what a recipe makes.

use super::Selectivity;

/// For self-play by the checkers networks.
pub const CHECKERS_SELF_PLAY: Selectivity = Selectivity {
    reverse_futility_base: 9,
    reverse_futility_margin: 9,
    worsening_margin: 6,
    futility_margin: 20,
    futility_depth: 5,
    probcut_margin: 4,
    probcut_percent: 48,
    lmr_pv: 150,
    lmr_cut_node: 50,
    lmr_deficit: 80,
    lmp_moves: 280,
    lmp_improving: 110,
    lmp_depth: 5,
    forced_extension_depth: 11,
    ..Selectivity::TACTICAL
};

/// For self-play by the Ugolki network.
pub const UGOLKI_SELF_PLAY: Selectivity = Selectivity {
    reverse_futility_margin: 15,
    futility_margin: 45,
    futility_depth: 3,
    lmr_scale: 55,
    lmr_base: -30,
    lmr_history: 60,
    lmr_root: 4,
    lmp_moves: 200,
    lmp_growth: 70,
    policy_margin: 2500,
    policy_slope: 1000,
    policy_depth: 6,
    history_weight: 4,
    ..Selectivity::RACING
};
