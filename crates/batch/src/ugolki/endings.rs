//! Finding the lanes in which a rule may end the game or bar a move. The kernels judge none of
//! those themselves, but leave them to the position.

use board_core::{Bitboard, Side, ugolki::Rules};

use super::{
    layout::Squares,
    options::{KNOWN_RULES, blockades, unopposed},
};
use crate::lanes::Simd;

#[derive(Clone, Copy)]
pub struct Endings {
    /// White's and Black's.
    homes: [u64; 2],
    must_leave: bool,
    blockade: bool,
    /// The last turn before each deadline, as [`Ugolki::words`](board_core::Ugolki::words) has it.
    leave_by: u64,
    limit: u64,
    /// The turn at which `no-copying` is judged.
    no_copying: Option<u64>,
}

impl Endings {
    /// For lanes that hold a bitboard as `layout` gives it. `None` if an option is not known.
    pub fn of(rules: Rules, layout: fn(Bitboard) -> u64) -> Option<Endings> {
        let last_turn =
            |deadline: Option<u16>| deadline.map_or(1 << 62, |it| 2 * u64::from(it) + 1);
        rules.uses_only(KNOWN_RULES).then(|| Endings {
            homes: [Side::White, Side::Black].map(|side| layout(rules.home().squares(side))),
            must_leave: rules.must_leave(),
            blockade: rules.blockade(),
            leave_by: last_turn(rules.leave_by()),
            limit: last_turn(rules.limit()),
            no_copying: rules.no_copying().map(|check| last_turn(Some(check)) + 1),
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
        let mut doubts =
            turn.filled(1).unless(is_racing) | stayers | turn.greater(turn.filled(self.limit));
        if self.blockade {
            let occupied = ours | theirs;
            doubts = doubts | blockades(ours, goal, occupied) | blockades(theirs, home, occupied);
        }
        if let Some(check) = self.no_copying {
            let is_judged = turn.filled(1).unless(turn ^ turn.filled(check));
            if is_judged.any() {
                doubts = doubts | is_judged.unless(unopposed([ours, theirs]));
            }
        }
        doubts
    }
}
