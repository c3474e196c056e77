//! Checking a move generator against known counts.

use std::{fmt, sync::Arc};

use board_core::Position;

use crate::{Distinct, Perft, PerftError, Progress, Shard};

/// The ply after one of this many leaves is counted before threads could start or a table be cleared.
const FEW_LEAVES: u128 = 20_000;

/// What the numbers of a [`Case`] count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mode {
    /// Move sequences.
    #[default]
    Leaves,
    /// Move sequences, as [`Perft::with_merge`] counts them.
    Merge,
    /// Different positions, as [`Perft::distinct`] counts them.
    Distinct,
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Mode::Leaves => "leaves",
            Mode::Merge => "merge",
            Mode::Distinct => "distinct",
        })
    }
}

/// A position of any game, with its known counts.
///
/// ```
/// use perft::{Suite, board_core::Checkers};
///
/// let suite = Suite::built_in();
/// let case = &suite.cases()[0];
/// assert_eq!(case.fen(), Some(Checkers::START.to_string().as_str()));
/// assert_eq!(case.counts()[..3], [Some(7), Some(49), Some(302)]);
/// ```
#[derive(Clone, Debug)]
pub struct Case {
    name: String,
    position: Arc<dyn Tree>,
    mode: Mode,
    expected: Vec<Option<u128>>,
    written: Option<Written>,
}

/// What a suite says of a case, besides its counts.
#[derive(Clone, Debug)]
pub(crate) struct Written {
    pub game: &'static str,
    pub rules: String,
    pub fen: String,
    pub source: String,
}

impl Case {
    /// A case with the counts at depth 1, 2, ..., where `None` is one that is not known.
    pub fn new(
        name: impl Into<String>,
        position: impl Position,
        mode: Mode,
        expected: impl IntoIterator<Item = Option<u128>>,
    ) -> Case {
        let mut expected: Vec<_> = expected.into_iter().collect();
        expected.truncate(expected.iter().rposition(Option::is_some).map_or(0, |last| last + 1));
        Case { name: name.into(), position: Arc::new(position), mode, expected, written: None }
    }

    pub(crate) fn written_as(self, written: Written) -> Case {
        Case { written: Some(written), ..self }
    }

    /// What reports call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What its numbers count.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// The counts at depth 1, 2, ..., where `None` is one that is not known.
    pub fn counts(&self) -> &[Option<u128>] {
        &self.expected
    }

    /// The name of its game, if it comes from a [`Suite`](crate::Suite).
    pub fn game(&self) -> Option<&str> {
        Some(self.written.as_ref()?.game)
    }

    /// Its rule list, which is empty for the default rules, if it comes from a suite.
    pub fn rules(&self) -> Option<&str> {
        Some(&self.written.as_ref()?.rules)
    }

    /// Its position as a FEN, even where that is the start, if it comes from a suite.
    pub fn fen(&self) -> Option<&str> {
        Some(&self.written.as_ref()?.fen)
    }

    /// Where its counts come from, if a suite says so.
    pub fn source(&self) -> Option<&str> {
        Some(self.written.as_ref()?.source.as_str()).filter(|source| !source.is_empty())
    }
}

type Divide = Vec<(String, u128)>;
type OnProgress<'a> = &'a (dyn Fn(u32, Progress) + Sync);

/// A position whose type is forgotten, so that one suite can hold several games.
trait Tree: fmt::Debug + Send + Sync {
    fn divide(&self, perft: &Perft, depth: u32, report: OnProgress) -> Result<Divide, PerftError>;
    fn distinct(
        &self,
        perft: &Perft,
        depth: u32,
        report: OnProgress,
    ) -> Result<Distinct, PerftError>;
}

impl<P: Position> Tree for P {
    fn divide(&self, perft: &Perft, depth: u32, report: OnProgress) -> Result<Divide, PerftError> {
        let count = perft.count_with_progress(self, depth, |progress| report(depth, progress))?;
        Ok(count.divide().iter().map(|(mv, leaves)| (format!("{mv:?}"), *leaves)).collect())
    }

    fn distinct(
        &self,
        perft: &Perft,
        depth: u32,
        report: OnProgress,
    ) -> Result<Distinct, PerftError> {
        perft.distinct(self, depth, report)
    }
}

/// The result of checking one [`Case`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verification {
    matched: usize,
    skipped: usize,
    mismatch: Option<Mismatch>,
}

impl Verification {
    /// How many known counts came out right.
    pub fn matched(&self) -> usize {
        self.matched
    }

    /// How many were not tried: past the limit, or deeper than a mismatch.
    pub fn skipped(&self) -> usize {
        self.skipped
    }

    /// The shallowest count that came out wrong.
    pub fn mismatch(&self) -> Option<&Mismatch> {
        self.mismatch.as_ref()
    }
}

/// A count that differs from the known one. It displays with its case, depth and divide.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mismatch {
    /// The name of the case.
    pub case: String,
    /// The depth of the count.
    pub depth: u32,
    /// The count in the case.
    pub expected: u128,
    /// The count that was made.
    pub found: u128,
    /// Each first move with its share of `found`. Distinct positions have no shares.
    pub divide: Vec<(String, u128)>,
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Mismatch { case, depth, expected, found, divide } = self;
        write!(f, "{case}: depth {depth} should have {expected}, but has {found}")?;
        divide.iter().try_for_each(|(mv, leaves)| write!(f, "\n  {mv} {leaves}"))
    }
}

impl Perft {
    /// Checks `case` from depth 1 on, up to its first mismatch or its first count above
    /// `max_leaves`. `on_progress` is given the depth that is being counted.
    ///
    /// ```
    /// use perft::{Case, Mode, Perft, board_core::Checkers};
    ///
    /// let case = Case::new("start", Checkers::START, Mode::Leaves, [7, 49, 300].map(Some));
    /// let verification = Perft::new().verify(&case, u128::MAX, |_, _| ())?;
    /// let mismatch = verification.mismatch().unwrap();
    /// assert_eq!((mismatch.depth, mismatch.found), (3, 302));
    /// # Ok::<(), perft::PerftError>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`count`](Self::count) and [`distinct`](Self::distinct).
    pub fn verify(
        &self,
        case: &Case,
        max_leaves: u128,
        on_progress: impl Fn(u32, Progress) + Sync,
    ) -> Result<Verification, PerftError> {
        self.check(0)?;
        let perft = &self.clone().with_shard(Shard::WHOLE).with_merge(case.mode == Mode::Merge);
        let light = &perft.clone().with_threads(1).with_table_mib(0);
        let suited = |widest| if widest <= FEW_LEAVES { light } else { perft };
        let within = case.expected.iter().take_while(|known| known.unwrap_or(0) <= max_leaves);
        let deepest = within.zip(1..).filter(|(known, _)| known.is_some()).last();
        let deepest = deepest.map_or(0, |(_, depth)| depth);
        let largest = case.expected[..deepest as usize].last().copied().flatten().unwrap_or(0);
        let distinct = (case.mode == Mode::Distinct)
            .then(|| case.position.distinct(suited(largest), deepest, &on_progress))
            .transpose()?;

        let known = case.expected.iter().flatten().count();
        let mut verification = Verification { matched: 0, skipped: known, mismatch: None };
        let mut found = 0;
        let mut widest = 0;
        for (depth, &expected) in (1..=deepest).zip(&case.expected) {
            // Unknown counts are made too, or a gap could hide a tree far past the limit.
            if found > max_leaves {
                break;
            }
            let mut divide = Vec::new();
            if let Some(distinct) = &distinct {
                found = distinct.by_ply()[depth as usize].into();
            } else {
                divide = case.position.divide(suited(widest), depth, &on_progress)?;
                found = divide.iter().map(|(_, leaves)| leaves).sum();
            }
            widest = widest.max(found);
            let Some(expected) = expected else { continue };
            verification.skipped -= 1;
            if found != expected {
                let case = case.name.clone();
                verification.mismatch = Some(Mismatch { case, depth, expected, found, divide });
                break;
            }
            verification.matched += 1;
        }
        Ok(verification)
    }
}
