//! Elo and the sequential probability ratio test, over pairs of games.
//!
//! The two games of an opening are counted together, so that a lopsided opening adds no noise.

use std::{fmt, str::FromStr};

use anyhow::{Context, ensure};

/// Standard deviations for a range of 95%.
const CONFIDENCE: f64 = 1.96;
/// ln(0.95 / 0.05): each kind of error has a chance of 5%.
pub const SPRT_BOUND: f64 = 2.944;
/// The normal approximation needs some pairs before it can be trusted with a verdict.
const SPRT_LEAST_PAIRS: u32 = 20;

/// The number of pairs in which the first engine made 0, 1, 2, 3 and 4 half points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pairs(pub [u32; 5]);

fn elo(score: f64) -> f64 {
    400.0 * (score.clamp(0.0, 1.0) / (1.0 - score.clamp(0.0, 1.0))).log10()
}

fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

impl Pairs {
    pub fn count(&self) -> u32 {
        self.0.iter().sum()
    }

    fn average(&self, of: impl Fn(f64) -> f64) -> f64 {
        let terms =
            self.0.iter().zip(0..).map(|(&n, halves)| f64::from(n) * of(f64::from(halves) / 4.0));
        terms.sum::<f64>() / f64::from(self.count().max(1))
    }

    /// The first engine's share of the points.
    pub fn score(&self) -> f64 {
        self.average(|score| score)
    }

    fn variance_of_score(&self) -> f64 {
        let mean = self.score();
        self.average(|score| (score - mean).powi(2)) / f64::from(self.count().max(1))
    }

    /// The low end of the 95% range, the estimate, and the high end.
    pub fn elo(&self) -> [f64; 3] {
        let margin = CONFIDENCE * self.variance_of_score().sqrt();
        [-margin, 0.0, margin].map(|offset| elo(self.score() + offset))
    }
}

impl fmt::Display for Pairs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [low, elo, high] = self.elo();
        write!(f, "{:.1}%, {elo:+.0} Elo ({low:+.0} to {high:+.0})", 100.0 * self.score())
    }
}

/// Tests whether the first engine is `high` Elo stronger, against only `low`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    pub low: f64,
    pub high: f64,
}

impl Sprt {
    /// The log-likelihood ratio, by the normal approximation.
    pub fn ratio(&self, pairs: &Pairs) -> f64 {
        let (low, high) = (expected_score(self.low), expected_score(self.high));
        // Where all pairs ended alike, one pair in all of them is supposed not to have.
        let least_variance = (0.25 / f64::from(pairs.count().max(1))).powi(2);
        let variance = pairs.variance_of_score().max(least_variance);
        (high - low) * (2.0 * pairs.score() - low - high) / (2.0 * variance)
    }

    /// Whether the gain is accepted, once that is decided.
    pub fn verdict(&self, pairs: &Pairs) -> Option<bool> {
        let ratio = self.ratio(pairs);
        (pairs.count() >= SPRT_LEAST_PAIRS && ratio.abs() >= SPRT_BOUND).then_some(ratio > 0.0)
    }
}

impl FromStr for Sprt {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Sprt> {
        let (low, high) = text.split_once(',').context("write two Elo figures, such as 0,10")?;
        let sprt = Sprt { low: low.trim().parse()?, high: high.trim().parse()? };
        ensure!(sprt.low < sprt.high, "the first figure must be the lower");
        Ok(sprt)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_points_in_four_are_191_elo() {
        // The pairs score 0.5 and 1 equally often: a deviation of 0.25, over 100 pairs.
        let [low, elo, high] = Pairs([0, 0, 50, 0, 50]).elo().map(f64::round);
        assert_eq!([low, elo, high], [148.0, 191.0, 240.0]);
    }

    #[test]
    fn the_test_waits_for_evidence_and_then_goes_either_way() {
        let sprt: Sprt = "0,10".parse().unwrap();
        assert_eq!(sprt.verdict(&Pairs([0, 4, 20, 6, 0])), None);
        assert_eq!(sprt.verdict(&Pairs([0, 40, 400, 90, 0])), Some(true));
        assert_eq!(sprt.verdict(&Pairs([0, 150, 1200, 150, 0])), Some(false));
        assert_eq!(sprt.verdict(&Pairs([0, 0, 0, 0, 3])), None);
        assert!("10,0".parse::<Sprt>().is_err());
    }
}
