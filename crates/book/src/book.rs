//! A book, and the moves that it gives.

use std::{cmp::Reverse, collections::HashMap, fmt};

use board_core::{Game, Position, Rng};
use search::Score;

use crate::back_up::{self, Backed};

/// A score in hundredths, for the side to move.
pub(crate) type Value = i16;

/// The index of a position in its book.
pub(crate) type NodeId = usize;

/// A proven result is stored as this, the largest estimate.
pub(crate) const PROVEN: Value = 9_000;

/// Moves within so many hundredths of the best count as equal. A wider margin costs Elo.
const EQUAL_MARGIN: i32 = 1;

/// Nearer than this to its edge, the book knows less than a full-strength search finds.
const TRUSTED_PLIES: u16 = 4;

/// Opening positions that have been searched, with their values backed up by minimax.
///
/// A move is in the book if the position after it is, so transpositions need no care.
///
/// ```
/// use board_book::{Book, board_core::Checkers};
///
/// let moves = Book::checkers().moves(&Checkers::START);
/// assert_eq!(moves.len(), 7);
/// assert!(moves[0].score() >= moves[6].score());
/// ```
#[derive(Clone)]
pub struct Book<P: Position> {
    /// Every other position follows from one of these by book moves.
    pub(crate) roots: Vec<NodeId>,
    pub(crate) nodes: Vec<Node<P>>,
    pub(crate) ids: HashMap<P, NodeId>,
    /// By node. [`Book::back_up`] brings them up to date.
    pub(crate) backed: Vec<Backed>,
}

/// A position, with the best of the moves that left the book when it was last searched.
#[derive(Clone, Copy)]
pub(crate) struct Node<P: Position> {
    pub position: P,
    pub exit: Option<Exit<P::Move>>,
}

/// A move out of the book, and its value by search.
#[derive(Clone, Copy)]
pub(crate) struct Exit<M> {
    pub mv: M,
    pub value: Value,
}

/// A move that stays in the book.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BookMove<M> {
    mv: M,
    value: Value,
    plies: u16,
}

impl<M: Copy> BookMove<M> {
    /// The move.
    pub const fn mv(&self) -> M {
        self.mv
    }

    /// Its estimate, for the side that plays it.
    pub const fn score(&self) -> Score {
        Score::Estimate(self.value)
    }

    /// For how many plies best play stays in the book, this move included.
    pub const fn plies(&self) -> u16 {
        self.plies
    }
}

impl<P: Position> Book<P> {
    /// A book with no positions, for a [`Builder`](crate::Builder) to grow.
    pub fn new() -> Book<P> {
        Book { roots: Vec::new(), nodes: Vec::new(), ids: HashMap::new(), backed: Vec::new() }
    }

    /// The number of positions.
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Whether there are no positions.
    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    /// The estimate for the side to move, if the book has `position`.
    pub fn score(&self, position: &P) -> Option<Score> {
        self.ids.get(position).map(|&id| Score::Estimate(self.backed[id].value))
    }

    /// The moves from `position` that lead into the book, the best first. A move that is not
    /// among them may be better still: the position's [`score`](Self::score) then says so.
    pub fn moves(&self, position: &P) -> Vec<BookMove<P::Move>> {
        let book_move = |(mv, child): (P::Move, NodeId)| {
            let Backed { value, plies } = self.backed[child].seen_by_parent();
            BookMove { mv, value, plies }
        };
        let mut moves: Vec<_> = self.children(position).map(book_move).collect();
        moves.sort_by_key(|it| Reverse((it.value, it.plies)));
        moves
    }

    /// A move to play without a search; `None` where the book has none that it trusts.
    ///
    /// `seed` chooses among the moves within 0.01 of the best. A move is trusted if its line stays
    /// in the book for four plies, and it repeats no position of the game.
    pub fn choose(&self, game: &Game<P>, seed: u64) -> Option<P::Move> {
        let position = game.position();
        let least = self.score(position)?.hundredths() - EQUAL_MARGIN;
        let mut moves = self.moves(position);
        moves.retain(|it| {
            let repeats = game.positions().contains(&position.play_unchecked(it.mv));
            i32::from(it.value) >= least && it.plies >= TRUSTED_PLIES && !repeats
        });
        let index = Rng::new(seed ^ position.key().get()).below(moves.len());
        moves.get(index).map(BookMove::mv)
    }

    /// Adds the positions of `other`, such as the book that a [`Job`](crate::Job) has grown.
    pub fn merge(&mut self, other: &Book<P>) {
        for node in &other.nodes {
            if !self.ids.contains_key(&node.position) {
                self.store(*node);
            }
        }
        for node in &other.nodes {
            if self.is_stale(&self.nodes[self.ids[&node.position]]) {
                self.store(*node);
            }
        }
        other.roots.iter().for_each(|&root| self.make_root(&other.nodes[root].position));
        self.back_up();
    }

    /// The book moves from `position`, each with the node that it reaches.
    pub(crate) fn children(&self, position: &P) -> impl Iterator<Item = (P::Move, NodeId)> {
        let child = |mv| Some((mv, *self.ids.get(&position.play_unchecked(mv))?));
        position.legal_moves().into_iter().filter_map(child)
    }

    pub(crate) fn leaves_book(&self, position: &P, mv: P::Move) -> bool {
        !self.ids.contains_key(&position.play_unchecked(mv))
    }

    /// The node's exit, unless the book has since grown over it.
    pub(crate) fn open_exit(&self, node: &Node<P>) -> Option<Exit<P::Move>> {
        node.exit.filter(|exit| self.leaves_book(&node.position, exit.mv))
    }

    /// Whether the node has to be searched again, for a new exit.
    pub(crate) fn is_stale(&self, node: &Node<P>) -> bool {
        node.exit.is_some() && self.open_exit(node).is_none()
    }

    /// Adds a node, or replaces that of the same position.
    pub(crate) fn store(&mut self, node: Node<P>) {
        let id = *self.ids.entry(node.position).or_insert(self.nodes.len());
        match self.nodes.get_mut(id) {
            Some(stored) => *stored = node,
            None => self.nodes.push(node),
        }
    }

    pub(crate) fn make_root(&mut self, position: &P) {
        let new_root = self.ids.get(position).filter(|id| !self.roots.contains(id));
        self.roots.extend(new_root);
    }

    pub(crate) fn back_up(&mut self) {
        self.backed = back_up::minimax(self);
    }
}

impl<P: Position> Default for Book<P> {
    fn default() -> Book<P> {
        Book::new()
    }
}

impl<P: Position> fmt::Debug for Book<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Book").field("positions", &self.len()).finish_non_exhaustive()
    }
}
