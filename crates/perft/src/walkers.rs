//! Checkers and Ugolki on each back end, in the forms that the descent and the sweep take.

use board_batch::leaves::{self, CheckersTree, Packed, UgolkiTree};
use board_core::{Checkers, Position, Side, Ugolki};

use crate::{
    Backend,
    descent::Walker,
    packed::{pack_checkers, unpack_checkers},
    scalar::{self, Scalar},
};

pub(crate) fn checkers(backend: Backend) -> Box<dyn Walker<Checkers>> {
    match leaves::checkers(backend) {
        Some(tree) => Box::new(tree),
        None => Box::new(Scalar { least_hashed: 3 }),
    }
}

pub(crate) fn ugolki(backend: Backend) -> Box<dyn Walker<Ugolki>> {
    match leaves::ugolki(backend) {
        Some(tree) => Box::new(tree),
        None => Box::new(Scalar { least_hashed: 2 }),
    }
}

pub(crate) fn checkers_tree(backend: Backend) -> Box<dyn CheckersTree> {
    leaves::checkers(backend).unwrap_or_else(|| Box::new(ScalarTree::default()))
}

impl Walker<Checkers> for Box<dyn CheckersTree> {
    fn least_hashed(&self) -> u32 {
        5
    }

    fn least_merged(&self) -> u32 {
        4
    }

    fn count_each(&mut self, roots: &[Checkers], depth: u32) -> Vec<u64> {
        let Some(side) = roots.first().map(Checkers::side_to_move) else { return Vec::new() };
        let packed: Vec<Packed> = roots.iter().map(|root| self.pack(root)).collect();
        self.count(&packed, side, depth)
    }
}

impl Walker<Ugolki> for Box<dyn UgolkiTree> {
    fn least_hashed(&self) -> u32 {
        3
    }

    fn count_each(&mut self, roots: &[Ugolki], depth: u32) -> Vec<u64> {
        roots.iter().map(|root| count_ugolki(&mut **self, root, depth)).collect()
    }
}

/// The plies that the kernel declines, as near the end of a race under `must-leave`, are made singly.
fn count_ugolki(tree: &mut dyn UgolkiTree, root: &Ugolki, depth: u32) -> u64 {
    tree.count(root, depth).unwrap_or_else(|| {
        if depth <= 2 {
            return scalar::count(root, depth);
        }
        let below = |mv| count_ugolki(tree, &root.play_unchecked(mv), depth - 1);
        root.legal_moves().into_iter().map(below).sum()
    })
}

/// The scalar back end, with the columns of its last successors.
#[derive(Default)]
struct ScalarTree([Vec<u32>; 4]);

impl CheckersTree for ScalarTree {
    fn pack(&self, position: &Checkers) -> Packed {
        pack_checkers(position)
    }

    fn expand(&mut self, parents: &[Packed], side: Side) -> [&[u32]; 4] {
        self.0.iter_mut().for_each(Vec::clear);
        for (index, &parent) in (0..).zip(parents) {
            let parent = unpack_checkers(parent, side);
            for &mv in &parent.legal_moves() {
                let Packed { waiter, mover, kings } = pack_checkers(&parent.play_unchecked(mv));
                for (column, word) in self.0.iter_mut().zip([mover, waiter, kings, index]) {
                    column.push(word);
                }
            }
        }
        self.0.each_ref().map(Vec::as_slice)
    }

    fn count(&mut self, roots: &[Packed], side: Side, depth: u32) -> Vec<u64> {
        roots.iter().map(|&root| scalar::count(&unpack_checkers(root, side), depth)).collect()
    }
}
