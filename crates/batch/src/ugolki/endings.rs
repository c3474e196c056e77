//! Finding the lanes in which a rule may end the game or bar a move. The kernels judge none of
//! those themselves, but leave them to the position.

use board_core::{
    Bitboard, Side,
    ugolki::{Rule, Rules},
};

use super::layout::Squares;
use crate::lanes::Simd;

const KNOWN_RULES: &[Rule] =
    &[Rule::Home, Rule::Diagonal, Rule::MustLeave, Rule::Equalize, Rule::LeaveBy, Rule::Limit];

#[derive(Clone, Copy)]
pub struct Endings {
    /// White's and Black's.
    homes: [u64; 2],
    must_leave: bool,
    /// The last turn before each deadline, as [`Ugolki::words`](board_core::Ugolki::words) has it.
    leave_by: u64,
    limit: u64,
}

impl Endings {
    /// For lanes that hold a bitboard as `layout` gives it. `None` if an option is not known.
    pub fn of(rules: Rules, layout: fn(Bitboard) -> u64) -> Option<Endings> {
        let last_turn =
            |deadline: Option<u16>| deadline.map_or(1 << 62, |it| 2 * u64::from(it) + 1);
        rules.uses_only(KNOWN_RULES).then(|| Endings {
            homes: [Side::White, Side::Black].map(|side| layout(rules.home().squares(side))),
            must_leave: rules.must_leave(),
            leave_by: last_turn(rules.leave_by()),
            limit: last_turn(rules.limit()),
        })
    }

    /// Not zero where the moves may be other than all the steps and jumps that are open.
    #[inline(always)]
    pub fn doubts<S: Simd>(self, [ours, theirs, turn]: [Squares<S>; 3]) -> Squares<S> {
        let [white, black] = self.homes;
        let home = turn.filled(white) ^ turn.filled(white ^ black).when(turn.masked(1));
        let goal = home ^ turn.filled(white ^ black);
        let mut outside = ours & !goal;
        if self.must_leave {
            for _ in 0..2 {
                outside = outside ^ outside.lowest();
            }
        }
        let is_racing = outside.when(theirs & !home);
        let stayers = (ours & home | theirs & goal) & turn.greater(turn.filled(self.leave_by));
        turn.filled(1).unless(is_racing) | stayers | turn.greater(turn.filled(self.limit))
    }
}
