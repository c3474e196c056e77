//! Counting the leaves below Ugolki positions, on 64-bit lanes.

mod ply;

use std::{mem, ops::Range};

use board_core::{Position, Ugolki};

use self::ply::Ply;
use super::{
    layout::{self, Squares},
    paths::Paths,
};
use crate::{
    lanes::{Compress, Queue},
    leaves::UgolkiTree,
    walk::{Kernel, Walk},
};

/// A position is the mover's men and the opponent's.
type Positions<S> = Queue<S, u64, 2>;

/// Calls a method for the directions in play, compiled for the kernel's CPU.
macro_rules! for_rules {
    ($ply:expr, $kernel:ident.$method:ident($($argument:expr),*)) => {
        match $ply.is_diagonal() {
            true => $kernel.cpu.run(#[inline(always)] || $kernel.$method::<8>($($argument),*)),
            false => $kernel.cpu.run(#[inline(always)] || $kernel.$method::<4>($($argument),*)),
        }
    };
}

pub struct UgolkiKernel<S: Compress> {
    cpu: S,
    leaves: u64,
    /// Positions of the last ply that are [`Unfinished`](super::paths::Unfinished).
    unfinished: Queue<S, u64, 4>,
    spare: Queue<S, u64, 4>,
}

impl<S: Compress> UgolkiKernel<S> {
    pub fn new(cpu: S) -> Self {
        UgolkiKernel { cpu, leaves: 0, unfinished: Queue::new(cpu), spare: Queue::new(cpu) }
    }

    /// Two plies from the leaves, a move that touches no square on which the replies depend
    /// leaves their number as it is. Such moves are multiplied out, and only the rest are queued.
    #[inline(always)]
    fn play<const WAYS: usize>(
        &mut self,
        (parents, batch): (&Positions<S>, Range<usize>),
        ply: Ply,
        depth: usize,
        children: &mut Positions<S>,
    ) {
        let mut children = children.overwrite();
        for position @ [ours, theirs] in parents.part(batch) {
            let paths = Paths::<S, WAYS>::new(ours | theirs);
            let (mut replies, mut zone) = (ours.zeroed(), ours.filled(!0));
            if depth == 2 {
                let repliers = ply.next().movers([theirs, ours]);
                let reached = paths.flood(paths.jumps(repliers));
                replies = paths.count(repliers);
                zone = paths.surroundings(theirs, reached) | ply.decisive_squares(position);
            }
            let far_moves = paths.expand(position, ply.movers(position), zone, &mut children);
            let products = replies.words().iter().zip(far_moves.words()).map(|(a, b)| a * b);
            self.leaves += products.sum::<u64>();
        }
        children.close();
    }

    #[inline(always)]
    fn count_moves<const WAYS: usize>(&mut self, positions: &Positions<S>, ply: Ply) {
        let mut moves = Squares::splat(self.cpu, 0);
        let mut unfinished = self.unfinished.overwrite();
        for position @ [ours, theirs] in positions.iter() {
            let (counted, rest @ [.., entrances, _]) =
                Paths::<S, WAYS>::begin_count(ours | theirs, ply.movers(position));
            moves = moves + counted;
            unfinished.push(rest, entrances);
        }
        unfinished.close();
        while self.unfinished.len() > 0 {
            let mut left = self.spare.overwrite();
            for unfinished in self.unfinished.iter() {
                let (counted, rest @ [.., entrances, _]) =
                    Paths::<S, WAYS>::go_on_counting(unfinished);
                moves = moves + counted;
                left.push(rest, entrances);
            }
            left.close();
            mem::swap(&mut self.unfinished, &mut self.spare);
        }
        self.leaves += moves.total();
    }
}

impl<S: Compress> Kernel<S, u64, 2> for UgolkiKernel<S> {
    type Ply = Ply;

    const BATCH: usize = 16;

    fn after(ply: Ply) -> Ply {
        ply.next()
    }

    fn expand(
        &mut self,
        parents: (&Positions<S>, Range<usize>),
        ply: Ply,
        depth: usize,
        children: &mut Positions<S>,
    ) {
        for_rules!(ply, self.play(parents, ply, depth, children));
    }

    fn count(&mut self, positions: &Positions<S>, ply: Ply) {
        for_rules!(ply, self.count_moves(positions, ply));
    }
}

impl<S: Compress> UgolkiTree for Walk<UgolkiKernel<S>, S, u64, 2> {
    fn count(&mut self, root: &Ugolki, depth: u32) -> Option<u64> {
        let (ply, side) = (Ply::of(root, depth)?, root.side_to_move());
        let words = [root.men(side), root.men(!side)].map(layout::lane);
        self.walk([words].into_iter(), ply, depth);
        Some(mem::take(&mut self.kernel.leaves))
    }
}
