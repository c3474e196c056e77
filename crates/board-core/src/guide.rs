//! Best plans, as a solver gives them and a search takes them.

use crate::Position;

/// A solver that knows the best plan in some kinds of position, such as an Ugolki race.
///
/// A plan is advice and no proof: it may suppose that the opponent does not interfere.
pub trait Guide<P: Position>: Send {
    /// The first move of the best plan in `position`, if the solver covers it and finds one within
    /// `nodes` of work. It asks `should_stop` often, and gives up at once on `true`.
    fn advise(
        &mut self,
        position: &P,
        nodes: u64,
        should_stop: &mut dyn FnMut() -> bool,
    ) -> Option<P::Move>;
}
