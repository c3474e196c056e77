//! What the engine knows about Ugolki.

mod features;
mod hand_written;
mod ladders;
mod levels;
mod manners;

use std::sync::{Arc, LazyLock};

use board_core::{
    Board, Position, Side, Ugolki,
    ugolki::{Home, Move, geometry},
};

use crate::{
    Engine, Evaluator, MoveHint, Playable, Report, RootPolicy, Selectivity,
    network::{Networks, Nnue, Trainable},
    search::Request,
};
pub use hand_written::Weights;

/// What a move is expected to gain for each file or rank that it advances.
const GAIN_PER_SQUARE: i16 = 40;

/// In the last so many moves before `limit`, a step backwards may decide the count, and the tree
/// is small enough to search whole.
const FULL_WIDTH_MOVES: i32 = 3;

/// Past this score the network hardly tells a good move from an idle one.
const DECIDED: i32 = 150;
/// About the network's highest score, so that no arrival is put off to stay in its care.
const HELD_UP: i32 = 500;

/// Judges Ugolki positions, in hundredths of about one move. The default is the trained networks.
///
/// ```
/// use search::board_core::Ugolki;
/// use search::{Evaluator, UgolkiEvaluator};
///
/// let far_ahead: Ugolki = "W:Wd6,g6,h6,f7,g7,h7,f8,g8,h8:Ba8,b8,a7,b7,a6,h1,g1,h2,g2".parse()?;
/// assert!(UgolkiEvaluator::default().evaluate(&far_ahead) > 100);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct UgolkiEvaluator {
    network: Option<Nnue>,
    weights: Weights,
}

impl UgolkiEvaluator {
    /// The hand-written evaluation alone, against which the trained one is measured.
    pub const fn hand_written() -> UgolkiEvaluator {
        UgolkiEvaluator { network: None, weights: Weights::TUNED }
    }
}

impl Default for UgolkiEvaluator {
    fn default() -> UgolkiEvaluator {
        static SHARED: LazyLock<Arc<Networks>> = LazyLock::new(|| {
            let file = include_bytes!("../../weights/ugolki.weights");
            Networks::read(file, Ugolki::SHAPE).expect("the weights are built for this crate")
        });
        Arc::clone(&SHARED).into()
    }
}

#[doc(hidden)]
impl From<Arc<Networks>> for UgolkiEvaluator {
    fn from(networks: Arc<Networks>) -> UgolkiEvaluator {
        UgolkiEvaluator { network: Some(Nnue::new(networks)), weights: Weights::TUNED }
    }
}

#[doc(hidden)]
impl From<Weights> for UgolkiEvaluator {
    fn from(weights: Weights) -> UgolkiEvaluator {
        UgolkiEvaluator { network: None, weights }
    }
}

impl Playable for Ugolki {
    type Evaluator = UgolkiEvaluator;
}

impl Evaluator<Ugolki> for UgolkiEvaluator {
    const ROOT_POLICY: RootPolicy<Ugolki, Self> =
        RootPolicy::new(levels::handicap, Some(levels::first_sight), Some(for_levels), run)
            .with_manners(manners::judge);

    #[inline(always)]
    fn evaluate(&mut self, position: &Ugolki) -> i32 {
        let rules = position.rules();
        let race = match &mut self.network {
            None => self.weights.evaluate(position),
            Some(network) if rules.leave_by().is_some() => network.evaluate(position),
            Some(network) => without_deadline(network, &self.weights, position),
        };
        race + position.known_score()
    }

    #[inline(always)]
    fn hint(&self, position: &Ugolki, mv: Move) -> MoveHint {
        let gain = GAIN_PER_SQUARE * geometry::headway(position.side_to_move(), mv);
        MoveHint::new(Ugolki::action(mv).index(), gain)
    }

    fn selectivity(&self, root: &Ugolki) -> Selectivity {
        near_the_limit(root).unwrap_or(Selectivity::UGOLKI)
    }
}

#[inline(never)]
fn run(engine: &mut Engine<Ugolki>, request: Request<'_, Ugolki>) -> Report<Move> {
    engine.run(request)
}

/// The levels are tuned with the network on the usual board, and without it on the others.
fn for_levels(evaluator: &UgolkiEvaluator, root: &Ugolki) -> (UgolkiEvaluator, Selectivity) {
    let is_usual_board = root.rules().home() == Home::ThreeByThree && !root.rules().diagonal();
    let network = evaluator.network.clone().filter(|_| is_usual_board);
    (UgolkiEvaluator { network, ..*evaluator }, near_the_limit(root).unwrap_or(Selectivity::RACING))
}

/// The network has learnt the game with a deadline, where a decided game ends by itself. Without
/// one, it takes the hand-written evaluation to keep both sides racing.
#[inline(always)]
fn without_deadline(network: &mut Nnue, weights: &Weights, position: &Ugolki) -> i32 {
    let side = position.side_to_move();
    let is_late = position.is_awaited(side);
    let is_held_up = position.is_awaited(!side);
    if (is_late || is_held_up) && !is_still_crossing(position) {
        return weights.evaluate(position) + HELD_UP * (i32::from(is_held_up) - i32::from(is_late));
    }
    let trained = network.evaluate(position);
    match (trained.abs() - DECIDED).min(DECIDED) {
        share @ 1.. => trained + weights.evaluate(position) * share / DECIDED,
        _ => trained,
    }
}

/// The 4x4 homes touch at a corner. With diagonals, half an army so arrives while the race is open.
#[inline(always)]
fn is_still_crossing(position: &Ugolki) -> bool {
    let home = position.rules().home();
    let is_far_from_done = |side| 4 * position.arrived(side).len() <= 3 * home.goal(side).len();
    home == Home::FourByFour
        && position.rules().diagonal()
        && Side::BOTH.into_iter().all(is_far_from_done)
}

/// The selectivity that the last moves before `limit` call for.
fn near_the_limit(root: &Ugolki) -> Option<Selectivity> {
    (hand_written::moves_to_limit(root)? <= FULL_WIDTH_MOVES).then_some(Selectivity::FULL_WIDTH)
}
