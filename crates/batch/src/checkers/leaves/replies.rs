//! The replies to all of a position's steps, added up with none of the steps made.
//!
//! A step empties one square and fills another, so it changes the opponent's moves only there.
//! If it leaves them a capture, the replies are the first jumps: over the square filled, onto the
//! square emptied, and one that was threatened before. If not, the replies are the steps that they
//! had, with those onto the square emptied and without those onto the square filled. Each of these
//! terms is a set of steps, and so a population count.

use super::boards::Boards;
use crate::checkers::layout::Squares;
use crate::lanes::{Compress, union};

/// What the opponent's pieces can do in one of their two forward directions.
#[derive(Clone, Copy)]
struct Line<S: Compress> {
    /// The squares next to one of them.
    next: Squares<S>,
    /// Those of `next` that have an empty square behind them.
    exposed: Squares<S>,
    /// The squares behind one of our pieces in `next`.
    behind: Squares<S>,
}

impl<S: Compress, const BLACK: bool, const WAYS: usize> Boards<S, BLACK, WAYS> {
    /// The leaves two plies below the steps of `pieces`, and those of `pieces` whose lanes are too
    /// tangled for this and have no count.
    #[inline(always)]
    pub fn count_replies(self, pieces: Squares<S>) -> (Squares<S>, Squares<S>) {
        let empty = !(self.ours | self.theirs);
        let origins = self.able(pieces, self.openings().0);
        let mut targets = origins;
        for (way, targets) in targets.iter_mut().enumerate() {
            *targets = Self::DIRECTIONS[way].shift(*targets, 1);
        }
        let lines = [self.line(0), self.line(1)];
        let threatened = (lines[0].exposed | lines[1].exposed) & self.ours;
        let threat_landings = [lines[0].behind & empty, lines[1].behind & empty];
        let threat_landing = union(threat_landings);

        let mut steps = (lines[0].next & empty).ones() + (lines[1].next & empty).ones();
        let mut tangles = self.forks(origins, targets, threat_landing)
            | threatened ^ threatened.lowest()
            | threat_landing.when(lines[0].exposed & lines[1].exposed & self.ours);
        let their_kings = self.theirs & self.kings;
        let mut king_steps = [empty.zeroed(); 2];
        if their_kings.any() {
            for (way, next) in king_steps.iter_mut().enumerate() {
                *next = Self::DIRECTIONS[way].step(their_kings);
                steps = steps + (*next & empty).ones();
            }
            tangles = tangles | self.king_tangles(origins, targets, king_steps);
        }

        let mut replies = empty.zeroed().ones();
        let mut quiet_steps = replies;
        for way in 0..WAYS {
            let direction = Self::DIRECTIONS[way];
            let (from, to) = (origins[way], targets[way]);
            let mut jumps_over = [to; 2];
            let mut jumps_onto = [from; 2];
            for (index, line) in lines.into_iter().enumerate() {
                // Head on, the landing square is the one that the step has just left.
                let is_head_on = index == way;
                jumps_over[index] = to & if is_head_on { line.next } else { line.exposed };
                jumps_onto[index] = if is_head_on { from.zeroed() } else { from & line.behind };
            }
            let parried = threatened | direction.shift(threat_landing & to, -1);
            let still_threatened = (from & !parried).when(threatened);
            let loud = direction.shift(union(jumps_over), -1) | union(jumps_onto);
            let quiet_from = from & !(loud | still_threatened);
            let quiet_to = direction.shift(quiet_from, 1);

            // A quiet step's loss is counted as a gain where there is none, and 2 taken off below.
            for (index, line) in lines.into_iter().enumerate() {
                replies = replies
                    + (jumps_onto[index] | quiet_from & line.next).ones()
                    + (jumps_over[index] | quiet_to & !line.next).ones();
            }
            replies = replies + still_threatened.ones();
            quiet_steps = quiet_steps + quiet_from.ones();
        }
        let quiet_steps = quiet_steps.widened();
        let leaves =
            replies.widened() + quiet_steps.times(steps.widened()) - quiet_steps.shifted(1);
        (leaves.unless(tangles), pieces.when(tangles))
    }

    /// The line that runs against our direction `way`.
    #[inline(always)]
    fn line(self, way: usize) -> Line<S> {
        let direction = Self::DIRECTIONS[way + 2];
        let next = direction.step(self.theirs);
        let jumpable = next.masked(direction.can_step);
        let exposed = jumpable & !direction.shift(self.ours | self.theirs, -1);
        Line { next, exposed, behind: direction.shift(jumpable & self.ours, 1) }
    }

    /// Not zero where a man's capture may fork after some step, or a threatened one goes on.
    ///
    /// A forward step alters nothing beyond the first landing of a capture that it allows. A
    /// king's backward step may, so the board is taken to be as both before and after those.
    #[inline(always)]
    fn forks(
        self,
        origins: [Squares<S>; WAYS],
        targets: [Squares<S>; WAYS],
        threat_landing: Squares<S>,
    ) -> Squares<S> {
        let [_, _, left, right] = Self::DIRECTIONS;
        let empty = !(self.ours | self.theirs);
        let (mut prey, mut holes) = (self.ours, empty);
        for way in 2..WAYS {
            prey = prey | targets[way];
            holes = holes | origins[way];
        }
        let (to_left, to_right) = (left.takeoffs(prey, holes), right.takeoffs(prey, holes));
        let mut tangles = threat_landing & (to_left | to_right);
        let forks = to_left & to_right & (empty | union(origins));
        if forks.any() {
            let before = left.shift(forks, -2) & to_left | right.shift(forks, -2) & to_right;
            let landings = (forks | before) & (empty | union(origins));
            let prey = self.ours | union(targets);
            let takeoffs = left.takeoffs(prey, landings) | right.takeoffs(prey, landings);
            tangles = tangles | takeoffs & (self.theirs | threat_landing);
        }
        tangles
    }

    /// Not zero where one of their kings may capture after some step, or have its steps back
    /// altered by one.
    #[inline(always)]
    fn king_tangles(
        self,
        origins: [Squares<S>; WAYS],
        targets: [Squares<S>; WAYS],
        king_steps: [Squares<S>; 2],
    ) -> Squares<S> {
        let (origins, targets) = (union(origins), union(targets));
        let holes = !(self.ours | self.theirs) | origins;
        let mut takeoffs = holes.zeroed();
        for direction in Self::DIRECTIONS {
            takeoffs = takeoffs | direction.takeoffs(self.ours | targets, holes);
        }
        takeoffs & self.theirs & self.kings | union(king_steps) & (origins | targets)
    }
}
