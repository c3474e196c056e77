//! Growing a book.

use std::num::NonZeroU64;

use board_core::Game;
use board_host::Pool;
use rayon::prelude::*;
use search::{Engine, Evaluator, Limits, Playable, Stop};

use crate::{
    Book, BookError, BookGame, Shard,
    back_up::Backed,
    drop_out,
    error::MAX_THREADS,
    graph::{Exit, Graph, Links, Node, NodeId, PROVEN, Value},
};

const DEFAULT_NODES: u64 = 100_000;
const DEFAULT_DROP_OUT: u16 = 5;

/// A round adds a fiftieth to the book: enough to keep many threads busy, and too little to stray
/// far from the best order. Each round scans the whole book, so a position's share of that is fixed.
const ROUND_SHARE: usize = 50;
const SMALLEST_ROUND: usize = 8;
/// The searches for each thread between two reports of progress.
const BATCH: usize = 32;

const TABLE_BYTES_A_NODE: u64 = 16;
const LARGEST_TABLE_MIB: u64 = 64;

/// Grows a [`Book`] by drop-out expansion.
///
/// The result is the same on every machine, on any number of threads, and however often the work
/// is stopped and taken up again.
///
/// ```
/// use board_book::{Book, Builder, Stop, board_core::Ugolki};
///
/// let mut book = Book::new();
/// let builder = Builder::<Ugolki>::default().with_nodes(500.try_into()?);
/// builder.grow(&mut book, &[Ugolki::START], 20, &Stop::new(), |_| {})?;
/// assert_eq!(book.len(), 20);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Builder<P: BookGame, E = <P as Playable>::Evaluator> {
    evaluator: E,
    nodes: u64,
    drop_out: u16,
    threads: usize,
    shard: Option<(Shard, Book<P>)>,
}

impl<P: Playable + BookGame> Default for Builder<P> {
    fn default() -> Self {
        Builder::new(P::Evaluator::default())
    }
}

impl<P: BookGame, E: Evaluator<P>> Builder<P, E> {
    /// A builder whose searches judge positions with `evaluator`.
    pub fn new(evaluator: E) -> Self {
        Builder {
            evaluator,
            nodes: DEFAULT_NODES,
            drop_out: DEFAULT_DROP_OUT,
            threads: 0,
            shard: None,
        }
    }

    /// Sets the size of each search, which is 100,000 nodes by default. A position takes about two.
    #[must_use]
    pub fn with_nodes(self, nodes: NonZeroU64) -> Self {
        Builder { nodes: nodes.get(), ..self }
    }

    /// Sets how many hundredths a move may give up for each ply that its line is cut short by. The
    /// default is 5; less makes the book deep and narrow, and more makes it wide.
    #[must_use]
    pub fn with_drop_out(self, hundredths: u16) -> Self {
        Builder { drop_out: hundredths, ..self }
    }

    /// Sets the number of threads, at most 1,024. The default, 0, is one for each core.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Builder { threads, ..self }
    }

    /// Grows only the share of `shard` among the lines that leave `base`, and only by its share of
    /// the missing positions. Each shard starts from a copy of `base`; [`Book::merge`] joins them.
    #[must_use]
    pub fn with_shard(self, shard: Shard, mut base: Book<P>) -> Self {
        base.make_symmetric();
        Builder { shard: Some((shard, base)), ..self }
    }

    /// The size to which this builder grows a book that is to have `positions`: all of them, but
    /// for a shard.
    pub fn goal(&self, positions: usize) -> usize {
        self.shard.as_ref().map_or(positions, |(shard, base)| shard.goal(base.len(), positions))
    }
}

impl<P: BookGame, E: Evaluator<P> + Sync> Builder<P, E> {
    /// Adds the unfinished positions among `starts` to `book`, and grows it until it has
    /// `positions`, no undecided line is left, or `stop` is set. `progress` sees the book at first
    /// and after every few searches, when it can be saved; its scores are those of the last round.
    ///
    /// # Errors
    /// More than 1,024 threads, or threads or memory that cannot be had. As after a stop, the book
    /// keeps every search that was finished.
    pub fn grow(
        &self,
        book: &mut Book<P>,
        starts: &[P],
        positions: usize,
        stop: &Stop,
        mut progress: impl FnMut(&Book<P>),
    ) -> Result<(), BookError> {
        if self.threads > MAX_THREADS {
            return Err(BookError::ThreadCount(self.threads));
        }
        let pool = board_host::pool("book", self.threads).map_err(BookError::Threads)?;
        book.make_symmetric();
        let unfinished = starts.iter().filter(|start| start.outcome().is_none());
        unfinished.for_each(|&start| book.graph.add_root(start));
        book.back_up();
        progress(book);
        loop {
            let searched = self.search_round(book, &pool, stop, &mut progress);
            let links = book.back_up();
            searched?;
            let round = self.next_round(book, &links, self.goal(positions));
            if round.is_empty() || stop.is_stopped() {
                return Ok(());
            }
            round.into_iter().for_each(|position| _ = book.graph.add(position));
            book.backed.resize(book.len(), Backed::REPETITION);
        }
    }

    fn next_round(&self, book: &Book<P>, links: &Links, goal: usize) -> Vec<P> {
        let count = (book.len() / ROUND_SHARE).max(SMALLEST_ROUND);
        let count = count.min(goal.saturating_sub(book.len()));
        drop_out::next_positions(book, links, count, self.drop_out, |position| {
            self.shard.as_ref().is_none_or(|(shard, base)| {
                shard.has(position) || base.graph.id(position).is_none()
            })
        })
    }

    /// Searches the new positions, and then those whose exits they have taken, so that a stop leaves
    /// no move without a value. A search depends only on which positions the book has, and that is
    /// fixed for the round: so a round can be taken up again at any point.
    fn search_round(
        &self,
        book: &mut Book<P>,
        pool: &Pool,
        stop: &Stop,
        progress: &mut impl FnMut(&Book<P>),
    ) -> Result<(), BookError> {
        for is_due in [Graph::is_unsearched, Graph::is_stale] {
            let due = (0..book.len()).filter(|&id| is_due(&book.graph, &book.graph.nodes[id]));
            for batch in due.collect::<Vec<_>>().chunks(BATCH * pool.current_num_threads()) {
                let search = |&id: &NodeId| self.search(&book.graph, id, stop);
                let nodes: Vec<_> =
                    pool.install(|| batch.par_iter().with_max_len(1).map(search).collect());
                for (&id, node) in batch.iter().zip(nodes) {
                    node?.into_iter().for_each(|node| book.graph.nodes[id] = node);
                }
                if stop.is_stopped() {
                    return Ok(());
                }
                progress(book);
            }
        }
        Ok(())
    }

    /// The node with its best exit; `None` if the search was stopped.
    fn search(
        &self,
        graph: &Graph<P>,
        id: NodeId,
        stop: &Stop,
    ) -> Result<Option<Node<P>>, BookError> {
        if stop.is_stopped() {
            return Ok(None);
        }
        // A new engine each time keeps the result from depending on the order of the work.
        let mib = (self.nodes.saturating_mul(TABLE_BYTES_A_NODE) >> 20).clamp(1, LARGEST_TABLE_MIB);
        let mut engine = Engine::with_table_mib(self.evaluator.clone(), mib as usize)?;
        let position = graph.nodes[id].position;
        let (game, exits) = (Game::new(position), Vec::from_iter(graph.exits(&position)));
        let search = engine.prepare(&game, &Limits::nodes(self.nodes)).only(&exits).ok();
        let exit = search.and_then(|search| {
            let report = search.stop_when(|| stop.is_stopped()).run();
            let value = report.score().hundredths().clamp(-i32::from(PROVEN), PROVEN.into());
            Some(Exit { mv: report.best()?, value: value as Value })
        });
        Ok((!stop.is_stopped()).then_some(Node { position, exit }))
    }
}
