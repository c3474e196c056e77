//! What the engine knows about Ugolki.

mod features;
mod hand_written;
mod ladders;
mod levels;
mod manners;
mod tricks;

use std::sync::{Arc, LazyLock};

use board_core::{
    Board, Position, Ugolki,
    ugolki::{Move, geometry},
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

/// Judges Ugolki positions, in hundredths of about one move. The default is the trained network,
/// which knows every rule option.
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
pub struct UgolkiEvaluator(Judge);

#[derive(Clone, Debug)]
enum Judge {
    Trained(Nnue),
    HandWritten(Weights),
}

impl UgolkiEvaluator {
    /// The hand-written evaluation, against which the trained one is measured.
    pub const fn hand_written() -> UgolkiEvaluator {
        UgolkiEvaluator(Judge::HandWritten(Weights::TUNED))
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
        UgolkiEvaluator(Judge::Trained(Nnue::new(networks)))
    }
}

#[doc(hidden)]
impl From<Weights> for UgolkiEvaluator {
    fn from(weights: Weights) -> UgolkiEvaluator {
        UgolkiEvaluator(Judge::HandWritten(weights))
    }
}

impl Playable for Ugolki {
    type Evaluator = UgolkiEvaluator;
}

impl Evaluator<Ugolki> for UgolkiEvaluator {
    const ROOT_POLICY: RootPolicy<Ugolki, Self> =
        RootPolicy::new(levels::handicap, Some(levels::first_sight), None, run)
            .with_manners(manners::judge)
            .with_penalty(tricks::penalty);

    #[inline(always)]
    fn evaluate(&mut self, position: &Ugolki) -> i32 {
        match &mut self.0 {
            Judge::Trained(network) => network.evaluate(position) + position.known_score(),
            Judge::HandWritten(weights) => weights.evaluate(position),
        }
    }

    #[inline(always)]
    fn hint(&self, position: &Ugolki, mv: Move) -> MoveHint {
        MoveHint::new(Ugolki::action(mv).index(), plain_gain(position, mv))
    }

    #[inline(always)]
    fn hints(&mut self, position: &Ugolki) -> impl Fn(Move) -> MoveHint {
        let policy = match &mut self.0 {
            Judge::Trained(network) => Some(network.policy(position)),
            Judge::HandWritten(_) => None,
        };
        #[inline(always)]
        move |mv| {
            let gain = match &policy {
                Some(policy) => policy.log_chance(position.choice(mv)),
                None => plain_gain(position, mv),
            };
            MoveHint::new(Ugolki::action(mv).index(), gain)
        }
    }

    fn selectivity(&self, root: &Ugolki) -> Selectivity {
        match self.0 {
            _ if is_near_the_limit(root) => Selectivity::FULL_WIDTH,
            Judge::Trained(_) => Selectivity::UGOLKI,
            Judge::HandWritten(_) => Selectivity::RACING,
        }
    }
}

#[inline(never)]
fn run(engine: &mut Engine<Ugolki>, request: Request<'_, Ugolki>) -> Report<Move> {
    engine.run(request)
}

#[inline(always)]
fn plain_gain(position: &Ugolki, mv: Move) -> i16 {
    GAIN_PER_SQUARE * geometry::headway(position.side_to_move(), mv)
}

fn is_near_the_limit(root: &Ugolki) -> bool {
    hand_written::moves_to_limit(root).is_some_and(|moves| moves <= FULL_WIDTH_MOVES)
}
