//! What the search needs to know about a game beyond its rules.

use board_core::{Board, Position, Side};

use crate::{RootPolicy, Selectivity};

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
    /// The levels and manners of an engine with this evaluator. The search itself never asks.
    const ROOT_POLICY: RootPolicy<P, Self> = RootPolicy::PLAIN;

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

    /// The hints by which the moves of `position` are ordered, for an evaluator that judges them
    /// all at once, as a network does. They have the kinds that [`hint`](Self::hint) gives.
    #[inline(always)]
    fn hints(&mut self, position: &P) -> impl Fn(P::Move) -> MoveHint {
        #[inline(always)]
        move |mv| self.hint(position, mv)
    }

    /// How boldly to prune below `root`.
    fn selectivity(&self, root: &P) -> Selectivity {
        let _ = root;
        Selectivity::CAUTIOUS
    }

    /// How far `winner` has come with a win that an oracle promises, but without a distance.
    fn progress(&mut self, position: &P, winner: Side) -> i32 {
        let eval = self.evaluate(position);
        if position.side_to_move() == winner { eval } else { eval.saturating_neg() }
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

    /// The gain that it was made with.
    pub const fn gain(self) -> i16 {
        self.gain
    }
}

/// A game that comes with an evaluator, so that `Engine::<P>::default()` plays it.
pub trait Playable: Board {
    /// The strongest evaluator for the game.
    type Evaluator: Evaluator<Self> + Default + 'static;
}
