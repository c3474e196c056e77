//! Backing values up from the book's edge to its roots, through transpositions.

use board_core::Position;

use crate::graph::{Graph, NodeId, Value};

/// A position's minimax value, and the length of the book line that gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Backed {
    pub value: Value,
    pub plies: u16,
}

impl Backed {
    /// What a line is worth that comes back to one of its own positions.
    pub const REPETITION: Backed = Backed { value: 0, plies: 0 };

    pub fn seen_by_parent(self) -> Backed {
        Backed { value: -self.value, plies: self.plies.saturating_add(1) }
    }
}

/// The search keeps its own stack, since a book's lines have no limit on their length.
enum Step {
    Enter(NodeId),
    /// All of the node's children have been entered.
    Leave(NodeId, Vec<NodeId>),
}

pub fn minimax<P: Position>(book: &Graph<P>) -> Vec<Backed> {
    let mut backed = vec![Backed::REPETITION; book.nodes.len()];
    let mut is_entered = vec![false; book.nodes.len()];
    let mut steps: Vec<Step> = book.roots.iter().rev().copied().map(Step::Enter).collect();
    while let Some(step) = steps.pop() {
        match step {
            Step::Enter(id) if is_entered[id] => {}
            Step::Enter(id) => {
                is_entered[id] = true;
                let children = book.children(&book.nodes[id].position);
                let children: Vec<NodeId> = children.map(|(_, child)| child).collect();
                steps.push(Step::Leave(id, children.clone()));
                steps.extend(children.into_iter().map(Step::Enter));
            }
            Step::Leave(id, children) => {
                let inside = children.iter().map(|&child| backed[child].seen_by_parent());
                let exit = book.open_exit(&book.nodes[id]);
                let outside = exit.map(|exit| Backed { value: exit.value, plies: 0 });
                backed[id] = inside.chain(outside).max().unwrap_or(Backed::REPETITION);
            }
        }
    }
    backed
}
