//! The engine: its settings, and what it keeps from one search to the next.

use std::{
    fmt,
    sync::{Arc, Mutex, PoisonError, atomic::AtomicU64},
};

use board_core::{Exact, Game, Guide, Oracle, Position};

use crate::{
    Depth, EngineError, Evaluator, Limits, Playable, Report, Score, Search, Selectivity, Stop,
    lazy_smp::Helpers, preference, search::Request, table::TranspositionTable, task::Task,
    timer::Timer, value, worker::ThreadData,
};

const DEFAULT_TABLE_MIB: usize = 16;

/// Searches games of `P`, judged by `E`. It starts with one thread and a table of 16 MiB.
///
/// Where the system refuses that memory, [`new`](Self::new) and `default` give an engine with next
/// to no table, which plays much worse; [`table_mib`](Self::table_mib) is then 0.
/// [`try_new`](Self::try_new) gives an error instead.
///
/// ```
/// use std::time::Duration;
/// use search::board_core::{Game, Ugolki};
/// use search::{Clock, Engine, Limits};
///
/// let mut engine = Engine::<Ugolki>::default();
/// engine.set_table_mib(32)?;
///
/// let mut game = Game::new(Ugolki::START);
/// let limits = Limits::clock(Clock::new(Duration::from_millis(200)));
/// if let Some(mv) = engine.search(&game, &limits).best() {
///     game.play(mv)?;
/// }
/// assert_eq!(game.moves().len(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Engine<P: Position, E = <P as Playable>::Evaluator> {
    /// One for each thread, the leader's first.
    thread_data: Vec<ThreadData<E>>,
    helpers: Helpers,
    table: TranspositionTable,
    oracle: Option<Arc<dyn Oracle<P>>>,
    /// Never locked: the mutex only makes the engine `Sync`, which a guide need not be.
    guide: Option<Mutex<Box<dyn Guide<P>>>>,
    selectivity: Option<Selectivity>,
}

impl<P: Playable> Default for Engine<P> {
    fn default() -> Self {
        Engine::new(P::Evaluator::default())
    }
}

impl<P: Position, E: Evaluator<P>> Engine<P, E> {
    /// An engine that judges positions with `evaluator`. Its table has 16 MiB or, if that is
    /// refused, 0.
    pub fn new(evaluator: E) -> Self {
        let table = TranspositionTable::new(DEFAULT_TABLE_MIB)
            .unwrap_or_else(|_| TranspositionTable::for_nodes(0));
        Engine::with_table(evaluator, table)
    }

    /// Like [`new`](Self::new), but never with a smaller table.
    ///
    /// # Errors
    /// [`EngineError::OutOfMemory`].
    pub fn try_new(evaluator: E) -> Result<Self, EngineError> {
        Engine::with_table_mib(evaluator, DEFAULT_TABLE_MIB)
    }

    /// Like [`try_new`](Self::try_new), with a table of `mib` MiB from the start.
    ///
    /// # Errors
    /// Those of [`set_table_mib`](Self::set_table_mib).
    pub fn with_table_mib(evaluator: E, mib: usize) -> Result<Self, EngineError> {
        TranspositionTable::new(mib).map(|table| Engine::with_table(evaluator, table))
    }

    fn with_table(evaluator: E, table: TranspositionTable) -> Self {
        Engine {
            thread_data: vec![ThreadData::new(evaluator)],
            helpers: Helpers::default(),
            table,
            oracle: None,
            guide: None,
            selectivity: None,
        }
    }

    /// Searches on `threads` threads: the caller's, and a private pool for the rest.
    ///
    /// # Errors
    /// A count outside 1 to 256, or threads that cannot be started.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), EngineError> {
        self.helpers = Helpers::new(threads)?;
        self.thread_data.resize(threads, self.thread_data[0].clone());
        Ok(())
    }

    /// The number of search threads.
    pub fn threads(&self) -> usize {
        self.thread_data.len()
    }

    /// The size of the transposition table, in MiB.
    pub fn table_mib(&self) -> usize {
        self.table.mib()
    }

    /// Replaces the transposition table by an empty one of `mib` MiB; 0 is next to none.
    ///
    /// # Errors
    /// A size above 1 TiB, or above the free memory.
    pub fn set_table_mib(&mut self, mib: usize) -> Result<(), EngineError> {
        self.table.resize(mib)
    }

    /// Takes exact results from `oracle`, such as endgame databases, or from nowhere.
    pub fn set_oracle(&mut self, oracle: Option<Arc<dyn Oracle<P>>>) {
        self.oracle = oracle;
        self.clear();
    }

    /// Follows the plans of `guide`, such as shortest Ugolki races, where it finds one in half of
    /// a search's time, unless the search proves a better result. It is asked only for a single
    /// line, at full strength.
    pub fn set_guide(&mut self, guide: Option<Box<dyn Guide<P>>>) {
        self.guide = guide.map(Mutex::new);
    }

    /// Prunes by `selectivity`, whatever the evaluator asks for.
    pub fn set_selectivity(&mut self, selectivity: Selectivity) {
        self.selectivity = Some(selectivity);
        self.clear();
    }

    /// Forgets all earlier searches, as before a new game.
    pub fn clear(&mut self) {
        self.table.clear();
        self.thread_data.iter_mut().for_each(ThreadData::clear);
    }

    /// Searches the current position of `game`, with its history and draw rules.
    ///
    /// A draw that could be claimed now does not end the search: the report is then for playing on,
    /// and the count that allowed the claim starts again.
    pub fn search(&mut self, game: &Game<P>, limits: &Limits) -> Report<P::Move> {
        self.prepare(game, limits).run()
    }

    /// Like [`search`](Self::search), but ends early on `stop`, and calls `progress` on the
    /// caller's thread after each iteration.
    ///
    /// However early it is stopped, the report has a legal move if there is one.
    pub fn search_with(
        &mut self,
        game: &Game<P>,
        limits: &Limits,
        stop: &Stop,
        progress: impl FnMut(&Report<P::Move>),
    ) -> Report<P::Move> {
        self.prepare(game, limits).stop_when(|| stop.is_stopped()).on_progress(progress).run()
    }

    /// Like [`search`](Self::search), but the [`Search`] can be limited to some moves, and given
    /// callbacks, before it is run.
    pub fn prepare<'a>(&'a mut self, game: &'a Game<P>, limits: &Limits) -> Search<'a, P, E> {
        Search::new(self, game, *limits)
    }

    pub(crate) fn run(&mut self, request: Request<'_, P>) -> Report<P::Move> {
        let Request { game, mut limits, root_moves, is_restricted, mut should_stop, mut progress } =
            request;
        let root = game.position();
        if let Some(outcome) = root.outcome() {
            let value = value::of_outcome(outcome, root.side_to_move(), 0);
            let score = outcome.winner().map_or(Score::Draw, |_| Score::from_value(value));
            return Report { lines: Vec::new(), score, depth: 0, nodes: 0 };
        }
        let is_immediate = limits.only_move_at_once && root_moves.len() == 1;
        if is_immediate {
            limits = limits.with_depth(Depth(1));
        }
        let is_single_line = limits.lines.get() == 1;

        self.table.begin_search();
        let evaluator = &mut self.thread_data[0].evaluator;
        let known = self.oracle.as_ref().and_then(|oracle| oracle.probe(root));
        let mut task = Task {
            game,
            root_moves,
            ranks: Vec::new(),
            penalties: Vec::new(),
            falls_back: true,
            seeks_mates: true,
            limits,
            selectivity: self.selectivity.unwrap_or_else(|| evaluator.selectivity(root)),
            table: &self.table,
            oracle: self.oracle.as_deref(),
            root_verdict: known.map(Exact::verdict),
            noise: 0,
            timer: Timer::start(&limits),
            finished: Stop::new(),
            nodes: AtomicU64::new(0),
            waits: AtomicU64::new(0),
        };
        if is_single_line && !is_restricted && task.selectivity.is_selective {
            task.penalties = preference::penalties::<P, E>(&task);
        }
        let Some(handicap) = preference::handicap(limits.level, game, evaluator) else {
            if is_single_line {
                let advised = self.guide.as_mut().filter(|_| !is_immediate).and_then(|guide| {
                    let guide = guide.get_mut().unwrap_or_else(PoisonError::into_inner);
                    preference::advised(guide.as_mut(), &task, &mut should_stop)
                });
                let favoured = preference::keeping_the_verdict(advised, &task);
                task.ranks = preference::ranks::<P, E>(&task, &favoured);
            }
            let threads = &mut self.thread_data;
            return self.helpers.search(&task, threads, &mut should_stop, &mut progress);
        };

        // A level starts from nothing on one thread, so that only the seed varies its play.
        let table = TranspositionTable::for_nodes(handicap.nodes);
        let selectivity = E::ROOT_POLICY.for_levels.unwrap_or(task.selectivity);
        let mut task = Task {
            falls_back: handicap.impulse == 0,
            seeks_mates: false,
            limits: handicap.restrict(limits),
            selectivity: self.selectivity.unwrap_or(selectivity),
            table: &table,
            oracle: None,
            root_verdict: None,
            noise: handicap.noise,
            ..task
        };
        if is_single_line {
            let noticed = preference::noticed(handicap, &task, evaluator);
            task.ranks = preference::ranks::<P, E>(&task, &noticed);
        }
        let threads = &mut [ThreadData::new(evaluator.clone())];
        Helpers::default().search(&task, threads, &mut should_stop, &mut progress)
    }
}

impl<P: Position, E> fmt::Debug for Engine<P, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine")
            .field("threads", &self.thread_data.len())
            .field("table_mib", &self.table.mib())
            .finish_non_exhaustive()
    }
}
