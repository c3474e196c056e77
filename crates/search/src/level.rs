//! Playing strengths.

use std::{fmt, str::FromStr};

use crate::LevelError;

/// How well the engine plays. Ask for one with [`Limits::level`](crate::Limits::level).
///
/// The levels below `Max` look a fixed distance ahead, misjudge positions, and at the lowest
/// levels often move without thinking. A seed decides all of that, so they play alike on every
/// machine.
///
/// ```
/// use search::board_core::{Game, Ugolki};
/// use search::{Engine, Level, Limits, UgolkiEvaluator};
///
/// // Below `Max`, an engine needs no table of its own.
/// let mut bot = Engine::with_table_mib(UgolkiEvaluator::default(), 0)?;
/// let game = Game::new(Ugolki::START);
/// let limits = Limits::level("beginner".parse()?, 7);
/// assert_eq!(bot.search(&game, &limits), bot.search(&game, &limits));
/// assert!(Level::Beginner < Level::Easy);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Level {
    /// For a child's first games.
    Beginner,
    /// A match for a child who knows the game: it sees no combinations, and has lapses.
    Easy,
    /// Sees short combinations.
    Normal,
    /// A strong club player.
    Hard,
    /// Full strength, within the other limits.
    #[default]
    Max,
}

impl Level {
    /// Every level, the weakest first. New levels take their place in it, so store a level by its
    /// name and not by its index.
    pub const ALL: &[Level] =
        &[Level::Beginner, Level::Easy, Level::Normal, Level::Hard, Level::Max];

    const fn name(self) -> &'static str {
        match self {
            Level::Beginner => "beginner",
            Level::Easy => "easy",
            Level::Normal => "normal",
            Level::Hard => "hard",
            Level::Max => "max",
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Level {
    type Err = LevelError;

    fn from_str(name: &str) -> Result<Level, LevelError> {
        let level = Level::ALL.iter().find(|level| level.name().eq_ignore_ascii_case(name));
        level.copied().ok_or(LevelError)
    }
}
