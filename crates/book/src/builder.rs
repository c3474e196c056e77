//! Growing a book.

use std::num::NonZeroU64;

use board_core::{Game, Position};
use rayon::prelude::*;
use search::{Engine, Evaluator, Limits, Playable, Stop};

use crate::{
    Book, BookError, Job,
    book::{Exit, Node, PROVEN, Value},
    drop_out,
};

const DEFAULT_NODES: u64 = 100_000;
const DEFAULT_DROP_OUT: u16 = 5;

/// A round adds a fiftieth to the book, within these bounds: enough to keep many threads busy, and
/// too little to stray far from the best order.
const ROUND_SHARE: usize = 50;
const SMALLEST_ROUND: usize = 8;
const LARGEST_ROUND: usize = 512;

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
pub struct Builder<P: Position, E = <P as Playable>::Evaluator> {
    evaluator: E,
    nodes: u64,
    drop_out: u16,
    threads: usize,
    job: Option<(Job, Book<P>)>,
}

impl<P: Playable> Default for Builder<P> {
    fn default() -> Self {
        Builder::new(P::Evaluator::default())
    }
}

impl<P: Position, E: Evaluator<P>> Builder<P, E> {
    /// A builder whose searches judge positions with `evaluator`.
    pub fn new(evaluator: E) -> Self {
        Builder {
            evaluator,
            nodes: DEFAULT_NODES,
            drop_out: DEFAULT_DROP_OUT,
            threads: 0,
            job: None,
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

    /// Sets the number of threads. The default, 0, is one for each core.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Builder { threads, ..self }
    }

    /// Grows only the share of `job` among the lines that leave `base`, and only by its share of
    /// the missing positions. Each job starts from a copy of `base`; [`Book::merge`] joins them.
    #[must_use]
    pub fn with_job(self, job: Job, base: Book<P>) -> Self {
        Builder { job: Some((job, base)), ..self }
    }

    /// The size to which this builder grows a book that is to have `positions`: all of them, but
    /// for a job.
    pub fn goal(&self, positions: usize) -> usize {
        self.job.as_ref().map_or(positions, |(job, base)| job.goal(base.len(), positions))
    }
}

impl<P: Position, E: Evaluator<P> + Sync> Builder<P, E> {
    /// Adds the unfinished positions among `starts` to `book`, and grows it until it has
    /// `positions`, no undecided line is left, or `stop` is set. `progress` sees the book after each
    /// round of searches, which is when to save it.
    ///
    /// # Errors
    /// Threads or memory that cannot be had. The book keeps the rounds that were finished.
    pub fn grow(
        &self,
        book: &mut Book<P>,
        starts: &[P],
        positions: usize,
        stop: &Stop,
        mut progress: impl FnMut(&Book<P>),
    ) -> Result<(), BookError> {
        let pool = board_host::pool("book", self.threads).map_err(BookError::Threads)?;
        let goal = self.goal(positions);
        loop {
            starts.iter().for_each(|start| book.make_root(start));
            book.back_up();
            progress(book);
            let round = self.next_round(book, starts, goal);
            let nodes = pool.install(|| self.search_all(book, &round, stop))?;
            if nodes.is_empty() || stop.is_stopped() {
                return Ok(());
            }
            nodes.into_iter().for_each(|node| book.store(node));
        }
    }

    /// New starts and stale positions come first, since the values depend on them.
    fn next_round(&self, book: &Book<P>, starts: &[P], goal: usize) -> Vec<P> {
        let is_new = |start: &&P| start.outcome().is_none() && !book.ids.contains_key(start);
        let stale = book.nodes.iter().filter(|node| book.is_stale(node)).map(|node| &node.position);
        let overdue: Vec<P> = starts.iter().filter(is_new).chain(stale).copied().collect();
        if !overdue.is_empty() {
            return overdue;
        }
        let count = (book.len() / ROUND_SHARE).clamp(SMALLEST_ROUND, LARGEST_ROUND);
        let count = count.min(goal.saturating_sub(book.len()));
        drop_out::next_positions(book, count, self.drop_out, |position| {
            let job = self.job.as_ref();
            job.is_none_or(|(job, base)| job.has(position) || !base.ids.contains_key(position))
        })
    }

    fn search_all(
        &self,
        book: &Book<P>,
        round: &[P],
        stop: &Stop,
    ) -> Result<Vec<Node<P>>, BookError> {
        let mib = (self.nodes.saturating_mul(TABLE_BYTES_A_NODE) >> 20).clamp(1, LARGEST_TABLE_MIB);
        let search = |&position: &P| {
            // A new engine each time keeps the result from depending on the order of the work.
            let mut engine = Engine::with_table_mib(self.evaluator.clone(), mib as usize)?;
            Ok(Node { position, exit: self.best_exit(&mut engine, book, position, stop) })
        };
        round.par_iter().with_max_len(1).map(search).collect()
    }

    fn best_exit(
        &self,
        engine: &mut Engine<P, E>,
        book: &Book<P>,
        position: P,
        stop: &Stop,
    ) -> Option<Exit<P::Move>> {
        let moves = position.legal_moves().into_iter();
        let exits: Vec<P::Move> = moves.filter(|&mv| book.leaves_book(&position, mv)).collect();
        let game = Game::new(position);
        let search = engine.prepare(&game, &Limits::nodes(self.nodes)).only(&exits).ok()?;
        let report = search.stop_when(|| stop.is_stopped()).run();
        let value = report.score().hundredths().clamp(-i32::from(PROVEN), PROVEN.into());
        Some(Exit { mv: report.best()?, value: value as Value })
    }
}
