//! Elo and the sequential probability ratio test, over pairs of games.

use std::{fmt, str::FromStr};

use board_core::Verdict;

use crate::SprtError;

/// The log-likelihood ratio at the ends of a 95% range: half of 1.96 squared.
const RATIO_AT_ENDS: f64 = 1.9208;
const BISECTIONS: usize = 40;
/// The normal approximation needs some pairs before it can be trusted with a verdict.
const SPRT_LEAST_PAIRS: u32 = 20;
const SPRT_MOST_ELO: f64 = 1000.0;
/// A pair's score when one of its games gives half a point.
const HALF_POINT: f64 = 0.25;

pub(crate) const fn half_points(verdict: Verdict) -> usize {
    match verdict {
        Verdict::Loss => 0,
        Verdict::Draw => 1,
        Verdict::Win => 2,
    }
}

fn elo(score: f64) -> f64 {
    400.0 * (score.clamp(0.0, 1.0) / (1.0 - score.clamp(0.0, 1.0))).log10()
}

fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

/// The point between `inside` and `outside` at which `holds` ceases to.
fn boundary(mut inside: f64, mut outside: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..BISECTIONS {
        let middle = inside.midpoint(outside);
        *if holds(middle) { &mut inside } else { &mut outside } = middle;
    }
    inside
}

/// A difference in strength, with its 95% range.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Elo {
    /// Always finite: a clean sweep counts as if a quarter of a point had gone the other way.
    pub estimate: f64,
    /// The low end of the range, which may be infinite.
    pub low: f64,
    /// The high end, likewise.
    pub high: f64,
}

/// One player's results, with the two games of an opening counted together, so that a lopsided
/// opening adds no noise. It displays as the score and the Elo.
///
/// ```
/// use board_arena::{Pairs, board_core::Verdict::{Loss, Win}};
///
/// let mut pairs = Pairs::default();
/// for _ in 0..50 {
///     pairs.add([Win, Loss]);
///     pairs.add([Win, Win]);
/// }
/// assert_eq!(pairs.to_string(), "75.0%, +191 Elo (+148 to +239)");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pairs([u32; 5]);

impl Pairs {
    /// Counts the results of an opening's two games.
    pub fn add(&mut self, verdicts: [Verdict; 2]) {
        self.0[half_points(verdicts[0]) + half_points(verdicts[1])] += 1;
    }

    /// The number of pairs that gave 0, 1, 2, 3 and 4 half points.
    pub const fn by_half_points(&self) -> [u32; 5] {
        self.0
    }

    /// The number of pairs.
    pub fn count(&self) -> u32 {
        self.0.iter().sum()
    }

    fn per_pair(&self, total: f64) -> f64 {
        total / f64::from(self.count().max(1))
    }

    fn average(&self, of: impl Fn(f64) -> f64) -> f64 {
        let term = |(&n, halves)| f64::from(n) * of(f64::from(halves) * HALF_POINT);
        self.per_pair(self.0.iter().zip(0_u8..).filter(|(n, _)| **n > 0).map(term).sum())
    }

    /// The share of the points, from 0 to 1; a half before any pair.
    pub fn score(&self) -> f64 {
        if self.count() == 0 { 0.5 } else { self.average(|score| score) }
    }

    fn variance_of_score(&self) -> f64 {
        let mean = self.score();
        // Where all pairs ended alike, one pair in all of them is supposed not to have.
        let least = self.per_pair(HALF_POINT).powi(2);
        self.per_pair(self.average(|score| (score - mean).powi(2))).max(least)
    }

    /// The log-likelihood ratio of these results' own frequencies, against the likeliest chances
    /// whose mean is `score`. Unlike the normal approximation, it holds for a few pairs too.
    fn evidence_against(&self, score: f64) -> f64 {
        let slope = |tilt: f64| self.average(|it| (it - score) / (1.0 + tilt * (it - score)));
        let tilt = boundary(1.0 / (score - 1.0), 1.0 / score, |tilt| slope(tilt) > 0.0);
        f64::from(self.count()) * self.average(|it| (tilt * (it - score)).ln_1p())
    }

    /// The lead in Elo; `None` before any pair.
    pub fn elo(&self) -> Option<Elo> {
        let score = self.score();
        let end =
            |limit| elo(boundary(score, limit, |it| self.evidence_against(it) < RATIO_AT_ENDS));
        let least = self.per_pair(HALF_POINT / 2.0);
        let estimate = elo(score.clamp(least, 1.0 - least));
        (self.count() > 0).then(|| Elo { estimate, low: end(0.0), high: end(1.0) })
    }
}

impl fmt::Display for Pairs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(Elo { estimate, low, high }) = self.elo() else { return f.write_str("no result") };
        write!(f, "{:.1}%, {estimate:+.0} Elo ({low:+.0} to {high:+.0})", 100.0 * self.score())
    }
}

/// Tests whether a player is `high` Elo stronger, against only `low`. It parses from `low,high`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    low: f64,
    high: f64,
}

/// What an [`Sprt`] says. It displays as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SprtVerdict {
    /// The higher figure is accepted.
    Passed,
    /// The lower one is.
    Failed,
    /// More games are needed.
    Undecided,
}

impl fmt::Display for SprtVerdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            SprtVerdict::Passed => "passed",
            SprtVerdict::Failed => "failed",
            SprtVerdict::Undecided => "undecided",
        })
    }
}

impl Sprt {
    /// The ratio that decides. It is ln(0.95 / 0.05): each kind of error has a chance of 5%.
    pub const BOUND: f64 = 2.944;

    /// A test between two leads in Elo.
    ///
    /// # Errors
    /// `low` is not the lower, or either is more than 1000 from zero.
    pub fn new(low: f64, high: f64) -> Result<Sprt, SprtError> {
        let is_usable = -SPRT_MOST_ELO <= low && low < high && high <= SPRT_MOST_ELO;
        if is_usable { Ok(Sprt { low, high }) } else { Err(SprtError) }
    }

    /// The two leads.
    pub const fn low_and_high(&self) -> (f64, f64) {
        (self.low, self.high)
    }

    /// The log-likelihood ratio, by the normal approximation.
    pub fn ratio(&self, pairs: &Pairs) -> f64 {
        let (low, high) = (expected_score(self.low), expected_score(self.high));
        (high - low) * (2.0 * pairs.score() - low - high) / (2.0 * pairs.variance_of_score())
    }

    /// What `pairs` show. Fewer than 20 decide nothing.
    pub fn verdict(&self, pairs: &Pairs) -> SprtVerdict {
        match self.ratio(pairs) {
            _ if pairs.count() < SPRT_LEAST_PAIRS => SprtVerdict::Undecided,
            ratio if ratio >= Sprt::BOUND => SprtVerdict::Passed,
            ratio if ratio <= -Sprt::BOUND => SprtVerdict::Failed,
            _ => SprtVerdict::Undecided,
        }
    }
}

impl FromStr for Sprt {
    type Err = SprtError;

    fn from_str(text: &str) -> Result<Sprt, SprtError> {
        let figure = |text: &str| text.trim().parse().map_err(|_| SprtError);
        let (low, high) = text.split_once(',').ok_or(SprtError)?;
        Sprt::new(figure(low)?, figure(high)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clean_sweep_has_a_finite_estimate_above_any_other() {
        let [sweep, nearly] =
            [[0, 0, 0, 0, 10], [0, 0, 0, 1, 9]].map(|it| Pairs(it).elo().unwrap());
        assert!(sweep.estimate.is_finite() && sweep.estimate > nearly.estimate);
        assert!(sweep.low < sweep.estimate && sweep.high == f64::INFINITY);
        assert_eq!(Pairs::default().elo(), None);
    }

    #[test]
    fn few_pairs_give_a_wide_range_and_many_the_normal_one() {
        let range = |pairs| Pairs(pairs).elo().map(|it| [it.low, it.high].map(f64::round));
        // A player who scores 14.6% can win a pair with that chance, which is e^-1.92.
        assert_eq!(range([0, 0, 0, 0, 1]), Some([-306.0, f64::INFINITY]));
        assert_eq!(range([0, 0, 1, 0, 0]), Some([-441.0, 441.0]));
        // 1.96 standard errors of 0.25 / 100, at 695 Elo for the whole of the score.
        assert_eq!(range([0, 5000, 0, 5000, 0]), Some([-3.0, 3.0]));
    }

    #[test]
    fn the_test_waits_for_evidence_and_then_goes_either_way() {
        let sprt: Sprt = "0,10".parse().unwrap();
        assert_eq!(sprt.verdict(&Pairs([0, 4, 20, 6, 0])), SprtVerdict::Undecided);
        assert_eq!(sprt.verdict(&Pairs([0, 40, 400, 90, 0])), SprtVerdict::Passed);
        assert_eq!(sprt.verdict(&Pairs([0, 150, 1200, 150, 0])), SprtVerdict::Failed);
        assert_eq!(sprt.verdict(&Pairs([0, 0, 0, 0, 3])), SprtVerdict::Undecided);
        for bounds in ["10,0", "0", "0,inf", "nan,1"] {
            assert_eq!(bounds.parse::<Sprt>(), Err(SprtError));
        }
    }
}
