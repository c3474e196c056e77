//! One thread's search below the root.
//!
//! The recursive functions are compiled twice, with and without POPCNT and the bit scans, and
//! choose at each step. Whatever they call for every node is inlined into them to share in that.

mod move_loop;
mod node;
mod oracle;
mod ordering;
mod pruning;
mod quiescence;

use std::sync::atomic::Ordering::Relaxed;

use board_core::{Position, Verdict};

use crate::{
    Evaluator, MoveHint, Selectivity,
    draws::DrawTracker,
    eval_cache::EvalCache,
    history::History,
    task::Task,
    value::{self, DRAW, INFINITE, MAX_ESTIMATE, MAX_PLY, Ply, Value},
};
use move_loop::MovePlan;
use ordering::MoveStack;

/// Nodes between two looks at the limits: about a tenth of a millisecond.
const POLL_INTERVAL: u64 = 1024;
/// Room for the moves along a usual line.
const MOVE_STACK: usize = 1024;
/// A node looks back at the frames of so many plies.
const LOOK_BACK: usize = 2;

/// What a thread keeps between searches, aligned so that no two threads share a cache line.
#[derive(Clone)]
#[repr(align(128))]
pub struct ThreadData<E> {
    pub evaluator: E,
    history: History,
    evals: EvalCache,
}

impl<E> ThreadData<E> {
    pub fn new(evaluator: E) -> ThreadData<E> {
        ThreadData { evaluator, history: History::default(), evals: EvalCache::default() }
    }

    pub fn clear(&mut self) {
        self.history.clear();
        self.evals.clear();
    }
}

/// A limit was reached, and the values on the way up mean nothing.
#[derive(Debug)]
pub struct Aborted;

/// Only values strictly between alpha and beta need to be exact.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub alpha: Value,
    pub beta: Value,
}

impl Window {
    pub const FULL: Window = Window { alpha: -INFINITE, beta: INFINITE };

    /// The null window, which only asks whether a value reaches `beta`.
    fn below(beta: Value) -> Window {
        Window { alpha: beta - 1, beta }
    }

    /// The same window, for the opponent.
    fn flipped(self) -> Window {
        Window { alpha: -self.beta, beta: -self.alpha }
    }
}

/// What a node on the current line leaves for those below it.
#[derive(Clone, Copy, Default)]
struct Frame {
    /// The kind of the move that was made.
    kind: u16,
    static_eval: Option<Value>,
}

pub struct Worker<'a, P: Position, E> {
    pub task: &'a Task<'a, P>,
    data: &'a mut ThreadData<E>,
    should_stop: &'a mut dyn FnMut() -> bool,
    selectivity: Selectivity,
    pub draws: DrawTracker,
    ply: Ply,
    /// The depth of the current iteration.
    root_depth: i32,
    stack: MoveStack<P::Move>,
    /// One for each ply, after blanks for those before the root.
    frames: [Frame; LOOK_BACK + MAX_PLY],
    /// The triangular PV table: for each ply, the principal variation from there.
    pv_table: Vec<Vec<P::Move>>,
    unpublished_nodes: u64,
    next_poll: u64,
}

impl<'a, P: Position, E: Evaluator<P>> Worker<'a, P, E> {
    pub fn new(
        task: &'a Task<'a, P>,
        data: &'a mut ThreadData<E>,
        should_stop: &'a mut dyn FnMut() -> bool,
    ) -> Self {
        data.history.allocate();
        data.evals.allocate();
        let mut draws = DrawTracker::new(task.game);
        if task.root_verdict == Some(Verdict::Win) && task.selectivity.is_selective {
            draws.shun_repetition(task.game);
        }
        Worker {
            task,
            data,
            should_stop,
            selectivity: task.selectivity,
            draws,
            ply: 0,
            root_depth: 0,
            stack: MoveStack::with_capacity(MOVE_STACK),
            frames: [Frame::default(); LOOK_BACK + MAX_PLY],
            pv_table: vec![Vec::new(); MAX_PLY + 2],
            unpublished_nodes: 0,
            next_poll: 0,
        }
    }

    pub fn evaluator(&self) -> &E {
        &self.data.evaluator
    }

    pub fn evaluator_mut(&mut self) -> &mut E {
        &mut self.data.evaluator
    }

    /// The value of the root's move `number`, counted from 0 in the order of search.
    pub fn search_root_move(
        &mut self,
        mv: P::Move,
        hint: MoveHint,
        number: usize,
        window: Window,
        depth: i32,
    ) -> Result<Value, Aborted> {
        let mut reduction = 0;
        if number as i32 > self.selectivity.unreduced_moves {
            let priority = self.selectivity.lmr_root * i32::from(hint.gain);
            reduction = (self.selectivity.reduction(depth, number, priority)
                - self.selectivity.lmr_pv)
                / 100;
        }
        self.root_depth = depth;
        let plan =
            MovePlan { depth: depth - 1, reduction, is_first: number == 0, meets_cutoff: true };
        self.with_move(self.task.game.position(), mv, hint.kind, |worker, next| {
            worker.search_move::<true>(next, window, plan)
        })
    }

    pub fn pv_after_root_move(&self) -> &[P::Move] {
        &self.pv_table[1]
    }

    /// Makes `mv`, runs `search` on the position after it, and takes it back.
    #[inline(always)]
    fn with_move(
        &mut self,
        position: &P,
        mv: P::Move,
        kind: u16,
        search: impl FnOnce(&mut Self, &P) -> Result<Value, Aborted>,
    ) -> Result<Value, Aborted> {
        if self.unpublished_nodes >= self.next_poll {
            self.poll()?;
        }
        self.unpublished_nodes += 1;
        let next = position.play_unchecked(mv);
        let key = next.key();
        self.data.evals.prefetch(key);
        self.draws.push(key, position.is_irreversible(mv));
        self.frame_mut().kind = kind;
        self.ply += 1;
        let value = search(self, &next);
        self.ply -= 1;
        self.draws.pop();
        value
    }

    /// The value of a position whose only move is `mv`, from `search` of the position after it.
    #[inline(always)]
    fn follow<const PV: bool>(
        &mut self,
        position: &P,
        mv: P::Move,
        search: impl FnOnce(&mut Self, &P) -> Result<Value, Aborted>,
    ) -> Result<Value, Aborted> {
        let kind = self.evaluator().hint(position, mv).kind;
        let value = -self.with_move(position, mv, kind, search)?;
        if PV {
            self.update_pv(mv);
        }
        Ok(value)
    }

    /// The frame of the node so many plies up the line.
    #[inline(always)]
    fn frame(&self, plies_back: usize) -> Frame {
        self.frames[LOOK_BACK + self.ply - plies_back]
    }

    #[inline(always)]
    fn frame_mut(&mut self) -> &mut Frame {
        &mut self.frames[LOOK_BACK + self.ply]
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Aborted> {
        self.publish_nodes();
        let task = self.task;
        let nodes_left = task.limits.nodes.unwrap_or(u64::MAX).saturating_sub(task.nodes_so_far());
        self.next_poll = nodes_left.min(POLL_INTERVAL);
        let is_over = nodes_left == 0
            || task.finished.is_stopped()
            || task.timer.is_some_and(|timer| timer.is_up())
            || (self.should_stop)();
        if is_over { Err(Aborted) } else { Ok(()) }
    }

    pub fn publish_nodes(&mut self) {
        self.task.nodes.fetch_add(self.unpublished_nodes, Relaxed);
        self.unpublished_nodes = 0;
        self.next_poll = 0;
    }

    /// The static evaluation of the line's last position, with the task's noise.
    #[inline(always)]
    pub fn static_eval(&mut self, position: &P) -> Value {
        let ThreadData { evaluator, evals, .. } = &mut *self.data;
        let mut eval = evals.get(
            self.draws.key(),
            #[inline(always)]
            || evaluator.evaluate(position).clamp(-MAX_ESTIMATE, MAX_ESTIMATE),
        );
        if self.task.noise > 0 {
            eval += self.task.noise_at(position);
        }
        eval.clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
    }

    /// The value of a position at which the game, or the room to search it, has ended.
    #[inline(always)]
    fn terminal_value(&mut self, position: &P) -> Option<Value> {
        if let Some(outcome) = position.outcome() {
            Some(value::of_outcome(outcome, position.side_to_move(), self.ply))
        } else if self.draws.is_drawn(self.selectivity.is_selective) {
            Some(DRAW)
        } else {
            (self.ply >= MAX_PLY).then(|| self.static_eval(position))
        }
    }

    /// Makes `mv` and the line after it the principal variation of the current ply.
    #[inline(always)]
    fn update_pv(&mut self, mv: P::Move) {
        if let [line, rest, ..] = &mut self.pv_table[self.ply..] {
            line.clear();
            line.push(mv);
            line.extend_from_slice(rest);
        }
    }
}
