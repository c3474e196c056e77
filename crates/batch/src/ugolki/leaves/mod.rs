//! The Ugolki kernel, on 64-bit lanes.

mod layout;
mod paths;
mod ply;

use std::{mem, ops::Range};

use board_core::{Position, Ugolki};

use self::{
    layout::Squares,
    paths::{Components, Paths, sum_of_quarters},
    ply::{Ply, may_be_held_to_leave},
};
use super::{Batches, Kernel, lanes::Simd, queue::Queue};
use crate::{descent::Walker, scalar};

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

pub(super) struct UgolkiKernel<S: Simd> {
    cpu: S,
    leaves: u64,
    /// Positions of the last ply with components left: the occupied squares, the men, and the [`Components`].
    unfinished: Queue<S, u64, 4>,
    spare: Queue<S, u64, 4>,
}

impl<S: Simd> UgolkiKernel<S> {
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
                let reached;
                (replies, reached) = paths.count(ply.next().movers([theirs, ours]));
                zone = paths.surroundings(theirs, reached) | ply.decisive_squares(ours);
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
            let (occupied, men) = (ours | theirs, ply.movers(position));
            let paths = Paths::<S, WAYS>::new(occupied);
            let (hops, mut components) = paths.count_hops(men);
            moves = moves + sum_of_quarters(hops + paths.count_components(men, &mut components));
            unfinished.push(
                [occupied, men, components.entrances, components.flooded],
                components.entrances,
            );
        }
        unfinished.close();
        while self.unfinished.len() > 0 {
            let mut left = self.spare.overwrite();
            for [occupied, men, entrances, flooded] in self.unfinished.iter() {
                let mut components = Components { entrances, flooded };
                let counted =
                    Paths::<S, WAYS>::new(occupied).count_components(men, &mut components);
                moves = moves + sum_of_quarters(counted);
                left.push(
                    [occupied, men, components.entrances, components.flooded],
                    components.entrances,
                );
            }
            left.close();
            mem::swap(&mut self.unfinished, &mut self.spare);
        }
        self.leaves += moves.total();
    }
}

impl<S: Simd> Kernel<S, u64, 2> for UgolkiKernel<S> {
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

impl<S: Simd> Batches<UgolkiKernel<S>, S, u64, 2> {
    /// The kernel does not know `must-leave`, so the few plies that it may touch are made singly.
    fn count_below(&mut self, root: &Ugolki, depth: u32) -> u64 {
        if !may_be_held_to_leave(root, depth) {
            let side = root.side_to_move();
            let words = [root.men(side), root.men(!side)].map(layout::lane);
            self.walk([words].into_iter(), Ply::of(root), depth);
            mem::take(&mut self.kernel.leaves)
        } else if depth <= 2 {
            scalar::count(root, depth)
        } else {
            let below = |mv| self.count_below(&root.play_unchecked(mv), depth - 1);
            root.legal_moves().into_iter().map(below).sum()
        }
    }
}

impl<S: Simd> Walker<Ugolki> for Batches<UgolkiKernel<S>, S, u64, 2> {
    fn least_hashed(&self) -> u32 {
        3
    }

    fn count_each(&mut self, roots: &[Ugolki], depth: u32) -> Vec<u64> {
        roots.iter().map(|root| self.count_below(root, depth)).collect()
    }
}
