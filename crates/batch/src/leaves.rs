//! The kernels on which perft stands. They count whole subtrees, and mostly without making the
//! moves of the last two plies. For a count of your own, `perft::Perft` is simpler.

use board_core::{Checkers, Side, Ugolki};

use crate::{
    Backend, checkers::leaves::CheckersKernel, lanes::with_vectors, ugolki::leaves::UgolkiKernel,
    walk::Walk,
};

/// A checkers position without its side to move, in the layout of the tree that packed it.
#[derive(Clone, Copy, Debug, Default, Eq, PartialOrd, Ord)]
#[allow(missing_docs, reason = "each is a set of pieces")]
pub struct Packed {
    pub waiter: u32,
    pub mover: u32,
    pub kings: u32,
}

/// With no branch, since whether two positions are equal cannot be predicted.
impl PartialEq for Packed {
    #[inline]
    fn eq(&self, other: &Packed) -> bool {
        (self.waiter ^ other.waiter) | (self.mover ^ other.mover) | (self.kings ^ other.kings) == 0
    }
}

impl std::hash::Hash for Packed {
    #[inline]
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (self.waiter, self.mover, self.kings).hash(state);
    }
}

/// One thread's work on the checkers positions of a ply.
pub trait CheckersTree {
    /// The form in which the other methods take `position`.
    fn pack(&self, position: &Checkers) -> Packed;

    /// The successors of `parents`, as columns: the mover's pieces, the waiter's, the kings, and
    /// the parent's index. The same parents give the same order.
    fn expand(&mut self, parents: &[Packed], side: Side) -> [&[u32]; 4];

    /// The leaves `depth` plies below each of `roots`. `depth` is from 1 to 10.
    fn count(&mut self, roots: &[Packed], side: Side, depth: u32) -> Vec<u64>;
}

/// One thread's work on Ugolki positions.
pub trait UgolkiTree {
    /// The leaves `depth` plies below `root`, where `depth` is from 1 to 7. `None` if a rule option
    /// that the kernel does not know may bear on them.
    fn count(&mut self, root: &Ugolki, depth: u32) -> Option<u64>;
}

/// The checkers kernel of a [resolved](Backend::resolve) back end; `None` if that has no vectors.
pub fn checkers(backend: Backend) -> Option<Box<dyn CheckersTree>> {
    with_vectors!(backend, |cpu| Some(Box::new(Walk::new(cpu, CheckersKernel::new(cpu)))), else None)
}

/// The same for Ugolki.
pub fn ugolki(backend: Backend) -> Option<Box<dyn UgolkiTree>> {
    with_vectors!(backend, |cpu| Some(Box::new(Walk::new(cpu, UgolkiKernel::new(cpu)))), else None)
}
