//! What the engine knows about checkers.

mod features;
mod hand_written;
mod levels;

use std::sync::{Arc, LazyLock};

use board_core::{Checkers, Position, Side, checkers::Move};

use crate::{
    Engine, Evaluator, MoveHint, Playable, Report, RootPolicy, Selectivity, Tension,
    network::{Networks, Nnue, Trainable},
    search::Request,
};

/// The bits of a board, with the gaps between its squares.
const SQUARE_INDICES: usize = 35;
/// What a move is expected to gain for each piece that it captures.
const GAIN_PER_CAPTURE: i16 = 100;

/// Judges checkers positions, in hundredths of a man. The default is the trained network.
///
/// ```
/// use search::board_core::Checkers;
/// use search::{CheckersEvaluator, Evaluator};
///
/// let a_man_up: Checkers = "B:W21-31:B1-12".parse()?;
/// assert!(CheckersEvaluator::default().evaluate(&a_man_up) > 50);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct CheckersEvaluator(Option<Nnue>);

impl CheckersEvaluator {
    /// The hand-written evaluation, against which the trained one is measured.
    pub const fn hand_written() -> CheckersEvaluator {
        CheckersEvaluator(None)
    }
}

impl Default for CheckersEvaluator {
    fn default() -> CheckersEvaluator {
        static SHARED: LazyLock<Arc<Networks>> = LazyLock::new(|| {
            let file = include_bytes!("../../weights/checkers.weights");
            Networks::read(file, Checkers::SHAPE).expect("the weights are built for this crate")
        });
        Arc::clone(&SHARED).into()
    }
}

#[doc(hidden)]
impl From<Arc<Networks>> for CheckersEvaluator {
    fn from(networks: Arc<Networks>) -> CheckersEvaluator {
        CheckersEvaluator(Some(Nnue::new(networks)))
    }
}

impl Playable for Checkers {
    type Evaluator = CheckersEvaluator;
}

impl Evaluator<Checkers> for CheckersEvaluator {
    const ROOT_POLICY: RootPolicy<Checkers, Self> =
        RootPolicy::new(levels::handicap, None, Some(Selectivity::TACTICAL), run);

    #[inline(always)]
    fn evaluate(&mut self, position: &Checkers) -> i32 {
        match &mut self.0 {
            Some(network) => network.evaluate(position),
            None => hand_written::evaluate(position),
        }
    }

    #[inline(always)]
    fn tension(&self, position: &Checkers) -> Tension {
        let side = position.side_to_move();
        if !position.capturers(side).is_empty() {
            Tension::Forced
        } else if !position.capturers(!side).is_empty() {
            Tension::Threatened
        } else {
            Tension::Quiet
        }
    }

    #[inline(always)]
    fn hint(&self, position: &Checkers, mv: Move) -> MoveHint {
        let is_king = position.kings(position.side_to_move()).contains(mv.from());
        let piece = usize::from(is_king) * SQUARE_INDICES + mv.from().index();
        let gain = if mv.is_capture() { GAIN_PER_CAPTURE * mv.captured().len() as i16 } else { 0 };
        MoveHint::new(piece * SQUARE_INDICES + mv.to().index(), gain)
    }

    fn selectivity(&self, _: &Checkers) -> Selectivity {
        Selectivity::CHECKERS
    }

    fn progress(&mut self, position: &Checkers, winner: Side) -> i32 {
        hand_written::progress(position, winner)
    }
}

#[inline(never)]
fn run(engine: &mut Engine<Checkers>, request: Request<'_, Checkers>) -> Report<Move> {
    engine.run(request)
}
