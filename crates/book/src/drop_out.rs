//! Drop-out expansion (Lincke, 2000): which positions a book should gain next.
//!
//! Each move of a line costs one ply, and more for the value that it gives up. The book grows where
//! the line is cheapest, so good lines run deep, and worse ones drop out the sooner the worse they
//! are.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashSet},
};

use crate::{
    BookGame,
    book::Book,
    graph::{Links, Node, NodeId, Value},
};

/// The length of a line, in hundredths of value given up.
type Cost = u64;

/// Beyond this the game is decided, and the engine needs no book.
const DECIDED: Value = 300;

/// Up to `count` positions just outside the book, those on the cheapest lines first. A ply costs
/// `ply_cost`, and only the positions for which `may_grow` holds are expanded.
pub(crate) fn next_positions<P: BookGame>(
    book: &Book<P>,
    links: &Links,
    count: usize,
    ply_cost: u16,
    may_grow: impl Fn(&P) -> bool,
) -> Vec<P> {
    let nodes = &book.graph.nodes;
    let is_forced: Vec<_> = nodes.iter().map(|node| node.position.count_moves() == 1).collect();
    let move_cost = |id: NodeId, value: Value| {
        let length = if is_forced[id] { 0 } else { Cost::from(ply_cost) };
        length + Cost::from(book.backed[id].value.abs_diff(value))
    };

    // Dijkstra's algorithm, since a transposition counts by its cheapest line.
    let mut costs = vec![Cost::MAX; book.len()];
    let mut queue: BinaryHeap<_> =
        book.graph.roots.iter().map(|&root| Reverse((0, root))).collect();
    while let Some(Reverse((cost, id))) = queue.pop() {
        if costs[id] == Cost::MAX {
            costs[id] = cost;
            let step =
                |&child: &NodeId| Reverse((cost + move_cost(id, -book.backed[child].value), child));
            queue.extend(links.children(id).iter().map(step));
        }
    }

    let candidate = |(id, node): (NodeId, &Node<P>)| {
        let value = links.exits[id].filter(|value| value.abs() < DECIDED)?;
        let next = node.position.play_unchecked(node.exit?.mv).canonical();
        let is_open =
            costs[id] != Cost::MAX && may_grow(&node.position) && next.outcome().is_none();
        is_open.then(|| (costs[id] + move_cost(id, value), next.key(), next))
    };
    let mut candidates: Vec<_> = nodes.iter().enumerate().filter_map(candidate).collect();
    // Ties go by key, so that the order in which a book was stored does not matter.
    candidates.sort_unstable_by_key(|&(cost, key, _)| (cost, key));
    let mut chosen = HashSet::new();
    let positions = candidates.into_iter().map(|(.., position)| position);
    positions.filter(|&position| chosen.insert(position)).take(count).collect()
}
