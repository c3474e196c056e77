//! What the search needs to know about a game beyond its rules.

use board_core::{Board, Game, Position, Side};

use crate::{
    Level, Selectivity,
    handicap::{FirstSight, Handicap},
};

/// Judges the positions of one game. Only [`evaluate`](Self::evaluate) is required.
///
/// Each search thread has its own clone, so an evaluator can keep state from one call to the
/// next, such as the sums of a network. Its answers must depend on the position alone.
///
/// ```
/// use search::board_core::{Checkers, Game, Position};
/// use search::{Engine, Evaluator, Limits};
///
/// #[derive(Clone)]
/// struct Material;
///
/// impl Evaluator<Checkers> for Material {
///     fn evaluate(&mut self, position: &Checkers) -> i32 {
///         let side = position.side_to_move();
///         100 * (position.pieces(side).len() as i32 - position.pieces(!side).len() as i32)
///     }
/// }
///
/// let report = Engine::new(Material).search(&Game::new(Checkers::START), &Limits::nodes(1000));
/// assert!(report.best().is_some());
/// ```
pub trait Evaluator<P: Position>: Clone + Send {
    /// How well the side to move stands in an unfinished position, in hundredths of a man or the
    /// like. The search caps it at 9,000 either way.
    fn evaluate(&mut self, position: &P) -> i32;

    /// Whether the position is too unsettled to be judged as it stands.
    fn tension(&self, position: &P) -> Tension {
        let _ = position;
        Tension::Quiet
    }

    /// What can be told about a legal move without playing it.
    fn hint(&self, position: &P, mv: P::Move) -> MoveHint {
        let _ = (position, mv);
        MoveHint::default()
    }

    /// How boldly to prune below `root`.
    fn selectivity(&self, root: &P) -> Selectivity {
        let _ = root;
        Selectivity::CAUTIOUS
    }

    /// Whether a sporting player would consider the legal move `mv`. A search for a single line
    /// plays another move only for a better result that it can prove, or when every sporting move
    /// is proven to lose.
    fn is_sporting(&self, game: &Game<P>, mv: P::Move) -> bool {
        let _ = (game, mv);
        true
    }

    // The rest tunes the built-in games, and is outside the compatibility promise.

    /// Whether the unsporting move `mv` could put off a loss for ever. Such a move is played for a
    /// proven win or draw, but not because every other move loses.
    #[doc(hidden)]
    fn is_stalling(&self, game: &Game<P>, mv: P::Move) -> bool {
        let _ = (game, mv);
        false
    }

    /// How far `winner` has come with a win that an oracle promises, but without a distance.
    #[doc(hidden)]
    fn progress(&mut self, position: &P, winner: Side) -> i32 {
        let eval = self.evaluate(position);
        if position.side_to_move() == winner { eval } else { eval.saturating_neg() }
    }

    /// The evaluator for which the levels below the highest are tuned at `root`.
    #[doc(hidden)]
    fn for_levels(&self, root: &P) -> Self {
        let _ = root;
        self.clone()
    }

    /// The selectivity for which they are tuned.
    #[doc(hidden)]
    fn selectivity_for_levels(&self, root: &P) -> Selectivity {
        self.selectivity(root)
    }

    /// What holds `level` back at `root`; `None` is full strength.
    #[doc(hidden)]
    fn handicap(&self, level: Level, root: &P) -> Option<Handicap> {
        let _ = root;
        Handicap::usual(level)
    }

    /// How the legal move `mv` strikes a person who does not look ahead.
    #[doc(hidden)]
    fn first_sight(&self, position: &P, mv: P::Move) -> FirstSight {
        FirstSight { gain: self.hint(position, mv).gain.into(), jumps: 0, urgency: 0 }
    }
}

/// How unsettled a position is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tension {
    /// The evaluation can be trusted.
    Quiet,
    /// The opponent threatens something, so a good evaluation alone does not end the search here.
    Threatened,
    /// Every legal move is forcing, as when a capture is compulsory. The search follows them all
    /// past its depth, so such lines must come to an end.
    Forced,
}

/// An [`Evaluator`]'s first impression of a move.
///
/// ```
/// use search::MoveHint;
/// use search::board_core::checkers::Move;
///
/// /// Long captures are tried first, and moves to one square learn from each other.
/// fn hint(mv: Move) -> MoveHint {
///     MoveHint::new(mv.to().index(), 100 * mv.captured().len() as i16)
/// }
/// assert_eq!(hint("11-15".parse()?), hint("10-15".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MoveHint {
    pub(crate) kind: u16,
    pub(crate) gain: i16,
}

impl MoveHint {
    /// The number of kinds that are told apart.
    pub const KINDS: usize = 4096;

    /// Moves of one `kind`, such as the same origin and destination, share what the search learns
    /// about them. Moves with a larger `gain`, in the evaluation's units, are tried first.
    #[inline]
    pub const fn new(kind: usize, gain: i16) -> MoveHint {
        MoveHint { kind: (kind % MoveHint::KINDS) as u16, gain }
    }
}

/// A game that comes with an evaluator, so that `Engine::<P>::default()` plays it.
pub trait Playable: Board {
    /// The strongest evaluator for the game.
    type Evaluator: Evaluator<Self> + Default + 'static;
}
