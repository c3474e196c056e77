//! The steps or first jumps of one position in each lane, whichever side is to move there.
//!
//! A hop has one end empty, so it is open in one direction only. It is known by its diagonal and by
//! its end on Black's side, which is called the low one.

use crate::lanes::{Lanes, Simd, Word, union};

/// How a lane holds the board.
pub trait Layout {
    type Word: Word;

    /// For each diagonal, the squares that are the low end of a step, and of a jump.
    const STEPS: [Self::Word; 2];
    const JUMPS: [Self::Word; 2];

    /// Moves each square `steps` towards White's side. One that would leave the board lands anywhere.
    fn shift<S: Simd>(
        squares: Lanes<S, Self::Word>,
        diagonal: usize,
        steps: i32,
    ) -> Lanes<S, Self::Word>;
}

pub struct Hops<S: Simd, L: Layout> {
    /// The jumps along each diagonal or, where there are none, the steps.
    pub sets: [Lanes<S, L::Word>; 2],
    /// The squares on which a jump starts or lands.
    pub jumping: Lanes<S, L::Word>,
    /// The pieces that may rise, towards White's side, and those that may fall.
    pub movers: [Lanes<S, L::Word>; 2],
    /// For each diagonal, the squares from which a rising jump is open, and a falling one.
    up: [Lanes<S, L::Word>; 2],
    down: [Lanes<S, L::Word>; 2],
    empty: Lanes<S, L::Word>,
}

impl<S: Simd, L: Layout> Hops<S, L> {
    /// The hops of `pieces`, with Black to move where `black` is not zero.
    #[inline(always)]
    pub fn new([pieces, prey, kings, empty, black]: [Lanes<S, L::Word>; 5]) -> Self {
        let kings = kings & pieces;
        let movers @ [rising, falling] = [kings | pieces.when(black), kings | pieces.unless(black)];
        let mut jumping = empty.zeroed();
        let [mut steps, mut jumps, mut up, mut down] = [[jumping; 2]; 4];
        for diagonal in 0..2 {
            let step =
                rising & L::shift(empty, diagonal, -1) | empty & L::shift(falling, diagonal, -1);
            steps[diagonal] = step.masked(L::STEPS[diagonal]);
            let facing = L::shift(prey, diagonal, -1).masked(L::JUMPS[diagonal]);
            up[diagonal] = facing & L::shift(empty, diagonal, -2);
            down[diagonal] = L::shift(facing & empty, diagonal, 2);
            jumps[diagonal] =
                rising & up[diagonal] | facing & empty & L::shift(falling, diagonal, -2);
            jumping = jumping | jumps[diagonal] | L::shift(jumps[diagonal], diagonal, 2);
        }
        let sets = [jumps[0] | steps[0].unless(jumping), jumps[1] | steps[1].unless(jumping)];
        Hops { sets, jumping, movers, up, down, empty }
    }

    /// The squares from which one of `pieces` could jump on after its first jump. The way back is
    /// shut, as its origin is not empty, and no other way has changed.
    #[inline(always)]
    pub fn onward(&self, pieces: Lanes<S, L::Word>) -> Lanes<S, L::Word> {
        let [rising, falling] = self.movers;
        union(self.up).when(pieces & rising) | union(self.down).when(pieces & falling)
    }

    /// Not zero where some jump may go on. With a king among the jumpers, it may be so in vain.
    #[inline(always)]
    pub fn chains(&self) -> Lanes<S, L::Word> {
        self.jumping & self.empty & self.onward(self.jumping)
    }

    /// Zero where each jump surely begins one move: no chain forks, or has a third jump.
    #[inline(always)]
    pub fn forks(&self) -> Lanes<S, L::Word> {
        let (mut up, mut down) = (self.up, self.down);
        for diagonal in 0..2 {
            up[diagonal] = up[diagonal].when(self.jumping & self.movers[0]);
            down[diagonal] = down[diagonal].when(self.jumping & self.movers[1]);
        }
        let landings = self.jumping & self.empty;
        let mut forks = landings & (up[0] & up[1] | down[0] & down[1] | union(up) & union(down));
        for diagonal in 0..2 {
            let across = up[1 - diagonal] | down[1 - diagonal];
            forks = forks
                | L::shift(landings & up[diagonal], diagonal, 2) & (across | up[diagonal])
                | L::shift(landings & down[diagonal], diagonal, -2) & (across | down[diagonal]);
        }
        forks
    }
}
