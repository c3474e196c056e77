//! Backing values up from the book's edge to its roots, through transpositions.

use crate::graph::{Links, NodeId, Value};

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
    Leave(NodeId),
}

pub fn minimax(roots: &[NodeId], links: &Links) -> Vec<Backed> {
    let mut backed = vec![Backed::REPETITION; links.exits.len()];
    let mut is_entered = vec![false; backed.len()];
    let mut steps: Vec<Step> = roots.iter().rev().copied().map(Step::Enter).collect();
    while let Some(step) = steps.pop() {
        match step {
            Step::Enter(id) if is_entered[id] => {}
            Step::Enter(id) => {
                is_entered[id] = true;
                steps.push(Step::Leave(id));
                steps.extend(links.children(id).iter().copied().map(Step::Enter));
            }
            Step::Leave(id) => {
                let inside = links.children(id).iter().map(|&child| backed[child].seen_by_parent());
                let outside = links.exits[id].map(|value| Backed { value, plies: 0 });
                backed[id] = inside.chain(outside).max().unwrap_or(Backed::REPETITION);
            }
        }
    }
    backed
}
