//! Making and counting the moves of one position in each lane.

use crate::checkers::layout::{Direction, FAR_ROWS, Squares};
use crate::lanes::{Compress, Writer, union};

/// Positions: the words of [`Boards`].
pub type Positions<'a, S> = Writer<'a, S, u32, 4>;
/// Captures in progress: a position, and the pieces that may jump next.
pub type Captures<'a, S> = Writer<'a, S, u32, 5>;

/// One position in each lane, with `BLACK` or White to move. Where no lane's mover has a king,
/// `WAYS` is 2, for the forward directions alone; otherwise it is 4.
#[derive(Clone, Copy)]
pub struct Boards<S: Compress, const BLACK: bool, const WAYS: usize> {
    pub ours: Squares<S>,
    pub theirs: Squares<S>,
    pub kings: Squares<S>,
    /// The index of the root that each position's leaves count for.
    pub roots: Squares<S>,
}

impl<S: Compress, const BLACK: bool, const WAYS: usize> Boards<S, BLACK, WAYS> {
    pub const DIRECTIONS: [Direction; 4] = Direction::all(BLACK);

    #[inline(always)]
    pub fn words(self) -> [Squares<S>; 4] {
        [self.ours, self.theirs, self.kings, self.roots]
    }

    #[inline(always)]
    pub fn capturing_with(self, jumpers: Squares<S>) -> [Squares<S>; 5] {
        [self.ours, self.theirs, self.kings, self.roots, jumpers]
    }

    /// For each direction, the squares whose neighbour is empty, and those with a jump open.
    #[inline(always)]
    pub fn openings(self) -> ([Squares<S>; WAYS], [Squares<S>; WAYS]) {
        let occupied = self.ours | self.theirs;
        let (mut steps, mut jumps) = ([occupied; WAYS], [occupied; WAYS]);
        for way in 0..WAYS {
            let direction = Self::DIRECTIONS[way];
            let open = !direction.shift(occupied, -1);
            steps[way] = open.masked(direction.can_step);
            jumps[way] = direction.shift(open & self.theirs, -1).masked(direction.can_jump);
        }
        (steps, jumps)
    }

    /// For each direction, those of `pieces` that may use its opening.
    #[inline(always)]
    pub fn able(self, pieces: Squares<S>, mut openings: [Squares<S>; WAYS]) -> [Squares<S>; WAYS] {
        for (way, open) in openings.iter_mut().enumerate() {
            *open = *open & if way < 2 { pieces } else { pieces & self.kings };
        }
        openings
    }

    /// Takes one move in each lane out of `movers`: its origin, and the next two squares in line.
    #[inline(always)]
    fn pick(movers: &mut [Squares<S>; WAYS]) -> [Squares<S>; 3] {
        let [mut from, mut next, mut beyond] = [movers[0].zeroed(); 3];
        for (way, movers) in movers.iter_mut().enumerate() {
            let piece = movers.lowest().unless(from);
            *movers = *movers ^ piece;
            from = from | piece;
            next = next | Self::DIRECTIONS[way].shift(piece, 1);
            beyond = beyond | Self::DIRECTIONS[way].shift(piece, 2);
        }
        [from, next, beyond]
    }

    /// Moves our piece, with its crown if it has one.
    #[inline(always)]
    fn moved(self, from: Squares<S>, to: Squares<S>) -> Self {
        let both = from | to;
        let kings = if WAYS == 2 { self.kings } else { self.kings ^ both.when(self.kings & from) };
        Boards { ours: self.ours ^ both, kings, ..self }
    }

    /// The words for the opponent, after a move that ends on `to`.
    #[inline(always)]
    fn handed_over(self, to: Squares<S>) -> [Squares<S>; 4] {
        [self.theirs, self.ours, self.kings | to.masked(FAR_ROWS), self.roots]
    }

    /// Queues the positions that must capture, and returns the pieces of the others.
    #[inline(always)]
    pub fn sort(self, jumping: &mut Captures<S>) -> Squares<S> {
        let jumpers = union(self.able(self.ours, self.openings().1));
        jumping.push(self.capturing_with(self.ours), jumpers);
        self.ours.unless(jumpers)
    }

    #[inline(always)]
    pub fn step(self, children: &mut Positions<S>) {
        let mut movers = self.able(self.ours, self.openings().0);
        loop {
            let [from, to, _] = Self::pick(&mut movers);
            children.push(self.moved(from, to).handed_over(to), from);
            if !union(movers).any() {
                break;
            }
        }
    }

    /// Makes each single jump of `jumpers`. A capture that must go on joins `unfinished`.
    #[inline(always)]
    pub fn jump(
        self,
        jumpers: Squares<S>,
        children: &mut Positions<S>,
        unfinished: &mut Captures<S>,
    ) {
        let (_, openings) = self.openings();
        let mut movers = self.able(jumpers, openings);
        loop {
            let [from, over, to] = Self::pick(&mut movers);
            let moved = self.moved(from, to);
            let after = Self { theirs: moved.theirs ^ over, kings: moved.kings & !over, ..moved };
            // The old openings still hold: the way back was shut, and no other way has changed.
            let goes_on = union(after.able(to, openings));
            children.push(after.handed_over(to), to ^ goes_on);
            unfinished.push(after.capturing_with(to), goes_on);
            if !union(movers).any() {
                break;
            }
        }
    }

    /// The number of moves. A capture that never forks is counted by its first jump; positions
    /// that may have any other join `tangled` instead.
    #[inline(always)]
    pub fn count(self, tangled: &mut Captures<S>) -> Squares<S> {
        let (step_openings, jump_openings) = self.openings();
        let steppers = self.able(self.ours, step_openings);
        let jumpers = self.able(self.ours, jump_openings);
        let must_jump = union(jumpers);

        // A man jumps at most three times, so it can fork after the first or the second.
        let first = Self::landings(self.ours, jump_openings, 2);
        let later = first | Self::landings(first, jump_openings, 2);
        let mut tangles = later & jump_openings[0] & jump_openings[1];
        if WAYS == 4 {
            let by_kings = Self::landings(self.ours & self.kings, jump_openings, 4);
            tangles = tangles | by_kings & union(jump_openings);
        }
        if tangles.any() {
            tangled.push(self.capturing_with(self.ours), tangles);
        }

        let mut moves = self.ours.zeroed().ones();
        for way in 0..WAYS {
            moves = moves + (jumpers[way] | steppers[way].unless(must_jump)).ones();
        }
        moves.widened().unless(tangles)
    }

    /// Where `pieces` land by a jump in one of the first `ways` directions.
    #[inline(always)]
    fn landings(pieces: Squares<S>, openings: [Squares<S>; WAYS], ways: usize) -> Squares<S> {
        let mut landings = pieces.zeroed();
        for (direction, open) in Self::DIRECTIONS.into_iter().zip(openings).take(ways) {
            landings = landings | direction.shift(pieces & open, 2);
        }
        landings
    }
}
