//! Drop-out expansion (Lincke, 2000): which positions a book should gain next.
//!
//! Each move of a line costs one ply, and more for the value that it gives up. The book grows where
//! the line is cheapest, so good lines run deep, and worse ones drop out the sooner the worse they
//! are.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashSet},
};

use board_core::Position;

use crate::{
    book::Book,
    graph::{NodeId, Value},
};

/// The length of a line, in hundredths of value given up.
type Cost = u64;

/// Beyond this the game is decided, and the engine needs no book.
const DECIDED: Value = 300;

/// Up to `count` positions just outside the book, those on the cheapest lines first. A ply costs
/// `ply_cost`, and only the positions for which `may_grow` holds are expanded.
pub(crate) fn next_positions<P: Position>(
    book: &Book<P>,
    count: usize,
    ply_cost: u16,
    may_grow: impl Fn(&P) -> bool,
) -> Vec<P> {
    let mut candidates: Vec<(Cost, P)> = Vec::new();
    let mut is_reached = vec![false; book.len()];
    let mut queue: BinaryHeap<Reverse<(Cost, NodeId)>> =
        book.graph.roots.iter().map(|&root| Reverse((0, root))).collect();
    // Dijkstra's algorithm, since a transposition counts by its cheapest line.
    while let Some(Reverse((cost, id))) = queue.pop() {
        if std::mem::replace(&mut is_reached[id], true) {
            continue;
        }
        let node = &book.graph.nodes[id];
        let length = if node.position.count_moves() == 1 { 0 } else { Cost::from(ply_cost) };
        let cost_with =
            |value: Value| cost + length + Cost::from(book.backed[id].value.abs_diff(value));
        for (_, child) in book.graph.children(&node.position) {
            queue.push(Reverse((cost_with(-book.backed[child].value), child)));
        }
        if let Some(exit) = book.graph.open_exit(node)
            && exit.value.abs() < DECIDED
            && may_grow(&node.position)
        {
            candidates.push((cost_with(exit.value), node.position.play_unchecked(exit.mv)));
        }
    }

    // Ties go by key, so that the order in which a book was stored does not matter.
    candidates.sort_by_cached_key(|(cost, position)| (*cost, position.key()));
    let mut chosen = HashSet::new();
    let positions = candidates.into_iter().map(|(_, position)| position);
    positions.filter(|it| it.outcome().is_none() && chosen.insert(*it)).take(count).collect()
}
