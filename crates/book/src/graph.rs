//! A book's positions, and the moves between them.

use std::collections::HashMap;

use board_core::Position;

use crate::BookGame;

/// A score in hundredths, for the side to move.
pub type Value = i16;

/// The index of a position in its book.
pub type NodeId = usize;

/// A proven result is stored as this, the largest estimate.
pub const PROVEN: Value = 9_000;

#[derive(Clone)]
pub struct Graph<P: Position> {
    /// Every other position follows from one of these by book moves.
    pub roots: Vec<NodeId>,
    pub nodes: Vec<Node<P>>,
    ids: HashMap<P, NodeId>,
    /// Whether a position and its images are one node, as in every book but a file of version 1.
    pub is_symmetric: bool,
}

/// A position, with the best of the moves that left the book when it was last searched.
#[derive(Clone, Copy)]
pub struct Node<P: Position> {
    pub position: P,
    /// `None` before its first search, and where no move leaves the book.
    pub exit: Option<Exit<P::Move>>,
}

/// A move out of the book, and its value by search.
#[derive(Clone, Copy)]
pub struct Exit<M> {
    pub mv: M,
    pub value: Value,
}

/// The moves of a graph, by node.
pub struct Links {
    starts: Vec<usize>,
    children: Vec<NodeId>,
    /// The value of its exit, unless the position after that has since got a value of its own.
    pub exits: Vec<Option<Value>>,
}

impl Links {
    pub fn children(&self, id: NodeId) -> &[NodeId] {
        &self.children[self.starts[id]..self.starts[id + 1]]
    }
}

impl<P: BookGame> Graph<P> {
    pub fn new() -> Graph<P> {
        Graph { roots: Vec::new(), nodes: Vec::new(), ids: HashMap::new(), is_symmetric: true }
    }

    /// The position that a node holds for `position`.
    pub fn as_stored(&self, position: &P) -> P {
        if self.is_symmetric { position.canonical() } else { *position }
    }

    /// The node of `position`, if there is one.
    pub fn id(&self, position: &P) -> Option<NodeId> {
        self.ids.get(&self.as_stored(position)).copied()
    }

    /// The node that `mv` leads to from `position`, if there is one.
    pub fn id_after(&self, position: &P, mv: P::Move) -> Option<NodeId> {
        self.id(&position.play_unchecked(mv))
    }

    /// A node of another graph as this one would hold it: an image has the image of the exit.
    pub fn adopted(&self, node: &Node<P>) -> Node<P> {
        let position = self.as_stored(&node.position);
        if position == node.position {
            return *node;
        }
        let exit = node.exit.and_then(|exit| {
            let target = self.as_stored(&node.position.play_unchecked(exit.mv));
            let leads_there =
                |&mv: &P::Move| self.as_stored(&position.play_unchecked(mv)) == target;
            Some(Exit { mv: position.legal_moves().into_iter().find(leads_there)?, ..exit })
        });
        Node { position, exit }
    }

    /// The node of `position`, if it has a value.
    pub fn searched(&self, position: &P) -> Option<NodeId> {
        self.id(position).filter(|&id| !self.is_unsearched(&self.nodes[id]))
    }

    /// The book moves from `position`, each with the node that it reaches.
    pub fn children(&self, position: &P) -> impl Iterator<Item = (P::Move, NodeId)> {
        let child = |mv| Some((mv, self.searched(&position.play_unchecked(mv))?));
        position.legal_moves().into_iter().filter_map(child)
    }

    /// The moves from `position` that lead to no node.
    pub fn exits(&self, position: &P) -> impl Iterator<Item = P::Move> {
        let leaves = |&mv: &P::Move| self.id_after(position, mv).is_none();
        position.legal_moves().into_iter().filter(leaves)
    }

    /// Every node's moves. A scan of a large book is bound by its cache misses, so they are looked up
    /// once, in the order of the nodes.
    pub fn links(&self) -> Links {
        let is_searched: Vec<_> = self.nodes.iter().map(|node| !self.is_unsearched(node)).collect();
        let mut links = Links { starts: vec![0], children: Vec::new(), exits: Vec::new() };
        for &Node { position, mut exit } in &self.nodes {
            position.for_each_move(|mv| {
                if let Some(child) = self.id_after(&position, mv).filter(|&it| is_searched[it]) {
                    links.children.push(child);
                    exit.take_if(|exit| exit.mv == mv);
                }
            });
            links.starts.push(links.children.len());
            links.exits.push(exit.map(|exit| exit.value));
        }
        links
    }

    /// Whether the node waits for its first search.
    pub fn is_unsearched(&self, node: &Node<P>) -> bool {
        node.exit.is_none() && self.exits(&node.position).next().is_some()
    }

    /// Whether the book has grown over the node's exit, so that it needs a new one.
    pub fn is_stale(&self, node: &Node<P>) -> bool {
        node.exit.is_some_and(|exit| self.id_after(&node.position, exit.mv).is_some())
    }

    /// The node of `position`, which is added if there is none.
    pub fn add(&mut self, position: P) -> NodeId {
        let position = self.as_stored(&position);
        *self.ids.entry(position).or_insert_with(|| {
            self.nodes.push(Node { position, exit: None });
            self.nodes.len() - 1
        })
    }

    pub fn add_root(&mut self, position: P) {
        let id = self.add(position);
        if !self.roots.contains(&id) {
            self.roots.push(id);
        }
    }
}
