//! A book, and the moves that it gives.

use std::{cmp::Reverse, collections::HashMap, fmt, iter, mem};

use board_core::{Game, Position, Rng};
use search::{Line, Score};

use crate::{
    BookGame,
    back_up::{self, Backed},
    graph::{Graph, Links, NodeId, PROVEN, Value},
};

/// Moves within this many hundredths of the best count as equal, whatever has been given up before.
const EQUAL_MARGIN: i32 = 1;

/// Nearer than this to its edge, the book knows less than a full-strength search finds.
const TRUSTED_PLIES: u16 = 4;

/// About as far as the searches behind a book's values have looked past the end of its lines.
const SEARCH_PLIES: u32 = 40;

/// Opening positions that have been searched, with their values backed up by minimax.
///
/// A move is in the book if the position after it is, so transpositions need no care. Nor do
/// symmetries: a position and its [images](BookGame::canonical) are one entry.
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
    pub(crate) graph: Graph<P>,
    /// By node. [`Book::back_up`] brings them up to date.
    pub(crate) backed: Vec<Backed>,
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

impl<P: BookGame> Book<P> {
    /// A book with no positions, for a [`Builder`](crate::Builder) to grow.
    pub fn new() -> Book<P> {
        Book { graph: Graph::new(), backed: Vec::new() }
    }

    /// The number of positions.
    pub fn len(&self) -> usize {
        self.graph.nodes.len()
    }

    /// How many of them a stopped build has yet to search. Until then they count for nothing.
    pub fn unsearched(&self) -> usize {
        self.graph.nodes.iter().filter(|node| self.graph.is_unsearched(node)).count()
    }

    /// Whether there are no positions.
    pub fn is_empty(&self) -> bool {
        self.graph.nodes.is_empty()
    }

    /// The estimate for the side to move, if the book has `position`.
    pub fn score(&self, position: &P) -> Option<Score> {
        self.graph.searched(position).map(|id| Score::Estimate(self.backed[id].value))
    }

    /// The moves from `position` that lead into the book, the best first. A move that is not
    /// among them may be better still: the position's [`score`](Self::score) then says so.
    pub fn moves(&self, position: &P) -> Vec<BookMove<P::Move>> {
        let book_move = |(mv, child): (P::Move, NodeId)| {
            let Backed { value, plies } = self.backed[child].seen_by_parent();
            BookMove { mv, value, plies }
        };
        let mut moves: Vec<_> = self.graph.children(position).map(book_move).collect();
        moves.sort_by_key(|it| Reverse((it.value, it.plies)));
        moves
    }

    /// Best play from `position` for as long as it stays in the book, beginning with `first`.
    pub fn line(&self, position: &P, first: BookMove<P::Move>) -> Line<P::Move> {
        let steps = iter::successors(Some((*position, first.mv)), |&(position, mv)| {
            let next = position.play_unchecked(mv);
            Some((next, self.moves(&next).first()?.mv))
        });
        let replies = steps.take(first.plies.into()).skip(1).map(|(_, mv)| mv);
        Line::new(first.score(), first.mv, replies)
    }

    /// The moves that can be played without a search, the best first.
    ///
    /// Each stays in the book for four plies, and repeats no position of the game. The first is within
    /// 0.01 of the best, and the others may spend what is left of the [`BookGame::ALLOWANCE`].
    /// The book's values know no history and no distance to the end, so there are none where a draw
    /// rule is in sight or the result is proven.
    pub fn trusted_moves(&self, game: &Game<P>) -> Vec<BookMove<P::Move>> {
        let position = game.position();
        let Some(best) = self.score(position).map(Score::hundredths) else { return Vec::new() };
        let mut moves = self.moves(position);
        let longest = moves.iter().map(|it| u32::from(it.plies)).max().unwrap_or(0);
        if best.abs() >= PROVEN.into() || is_draw_in_sight(game, longest + SEARCH_PLIES) {
            return Vec::new();
        }
        let loss = |it: &BookMove<P::Move>| best - i32::from(it.value);
        let most_loss = self.allowance(game).max(EQUAL_MARGIN);
        moves.retain(|it| {
            let repeats = game.positions().contains(&position.play_unchecked(it.mv));
            loss(it) <= most_loss && it.plies >= TRUSTED_PLIES && !repeats
        });
        // Where only worse moves are known well, a search may still find the best.
        if moves.first().is_some_and(|it| loss(it) > EQUAL_MARGIN) {
            moves.clear();
        }
        moves
    }

    /// What the next move may give up, after all that its side has given up in the book so far.
    fn allowance(&self, game: &Game<P>) -> i32 {
        let side = game.position().side_to_move();
        let value = |position| self.score(position).map(Score::hundredths);
        let own_moves = game.positions().windows(2).filter(|it| it[0].side_to_move() == side);
        let losses = own_moves.filter_map(|it| Some((value(&it[0])? + value(&it[1])?).max(0)));
        losses.fold(P::ALLOWANCE.into(), i32::saturating_sub)
    }

    /// The one of the [`trusted_moves`](Self::trusted_moves) that `seed` picks, if there are any.
    /// The more a move gives up, the more rarely it is picked.
    pub fn choose(&self, game: &Game<P>, seed: u64) -> Option<P::Move> {
        let moves = self.trusted_moves(game);
        let best = i32::from(moves.first()?.value);
        let weight = |it: &BookMove<P::Move>| {
            let given_up = (best - i32::from(it.value) - EQUAL_MARGIN).max(0);
            (i32::from(P::ALLOWANCE) + 1 - given_up).max(1).unsigned_abs().pow(2) as usize
        };
        let mut rng = Rng::new(seed ^ game.position().key().get());
        let ticket = rng.below(moves.iter().map(weight).sum());
        moves.iter().flat_map(|it| iter::repeat_n(it.mv, weight(it))).nth(ticket)
    }

    /// Adds the positions of `other`, such as the book that a [`Shard`](crate::Shard) has grown.
    pub fn merge(&mut self, other: &Book<P>) {
        self.make_symmetric();
        let (graph, other) = (&mut self.graph, &other.graph);
        let ids: Vec<_> = other.nodes.iter().map(|node| graph.add(node.position)).collect();
        for (id, theirs) in ids.into_iter().zip(&other.nodes) {
            let ours = &graph.nodes[id];
            if theirs.exit.is_some() && (graph.is_unsearched(ours) || graph.is_stale(ours)) {
                graph.nodes[id] = graph.adopted(theirs);
            }
        }
        other.roots.iter().for_each(|&root| graph.add_root(other.nodes[root].position));
        self.back_up();
    }

    /// Joins the images that a file of version 1 keeps apart.
    pub(crate) fn make_symmetric(&mut self) {
        if !self.graph.is_symmetric {
            let apart = mem::take(self);
            self.merge(&apart);
        }
    }

    pub(crate) fn back_up(&mut self) -> Links {
        let links = self.graph.links();
        self.backed = back_up::minimax(&self.graph.roots, &links);
        links
    }
}

/// Whether the game's history could bring a draw within `plies`.
fn is_draw_in_sight<P: Position>(game: &Game<P>, plies: u32) -> bool {
    let (position, rules) = (game.position(), game.draw_rules());
    if position.legal_moves().iter().all(|&mv| position.is_irreversible(mv)) {
        return false;
    }
    let mut counts = HashMap::<_, usize>::new();
    for seen in game.positions().iter().rev().take(game.quiet_plies() as usize + 1) {
        *counts.entry(seen).or_default() += 1;
    }
    rules.repetitions().is_some_and(|limit| counts.values().any(|count| count + 1 >= limit.into()))
        || rules.quiet_plies().is_some_and(|limit| game.quiet_plies() + plies >= limit.into())
}

impl<P: BookGame> Default for Book<P> {
    fn default() -> Book<P> {
        Book::new()
    }
}

impl<P: BookGame> fmt::Debug for Book<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Book").field("positions", &self.len()).finish_non_exhaustive()
    }
}
