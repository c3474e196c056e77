//! Move ordering, in stages: the hash move before any other is generated, and then by history and
//! hinted gain.

use board_core::Position;

use super::{ThreadData, Worker};
use crate::{Evaluator, Selectivity, history::Context, tuning::HISTORY_BONUS_OFFSET};

/// Ranks are compared so many at a time, in one vector.
const RANK_GROUP: usize = 8;
/// The rank of a move that has been tried.
const TRIED: Rank = Rank::MIN;

/// A move's priority above its inverted place, so that one maximum finds the first of the best.
type Rank = i32;

#[derive(Clone, Copy)]
pub struct Candidate<M> {
    pub mv: M,
    pub kind: u16,
    pub priority: i16,
    /// The move's place in the order of generation, by which the table knows it.
    pub place: u16,
}

/// The moves of every node on the current line, end to end.
pub struct MoveStack<M> {
    moves: Vec<(M, u16)>,
    ranks: Vec<Rank>,
}

impl<M> MoveStack<M> {
    pub fn with_capacity(moves: usize) -> MoveStack<M> {
        MoveStack { moves: Vec::with_capacity(moves), ranks: Vec::with_capacity(moves) }
    }
}

/// One node's progress through its moves.
pub struct MovePicker<M> {
    hash_move: Option<Candidate<M>>,
    stage: Stage,
    /// Where the node's part of the stack begins.
    first_move: usize,
    first_rank: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    HashMove,
    Generate,
    Pick,
}

impl<M> MovePicker<M> {
    pub fn skip_hash_move(&mut self) {
        self.stage = Stage::Generate;
    }
}

impl<P: Position, E: Evaluator<P>> Worker<'_, P, E> {
    #[inline(always)]
    fn context(&self, position: &P) -> Context {
        Context::new(position.side_to_move(), [self.frame(1).kind, self.frame(2).kind])
    }

    #[inline(always)]
    pub(super) fn picker(&self, position: &P, hash_place: Option<u16>) -> MovePicker<P::Move> {
        let mut hash_move = None;
        if let Some(place) = hash_place
            && let Some(mv) = position.nth_move(place.into())
        {
            let kind = self.evaluator().hint(position, mv).kind;
            hash_move = Some(Candidate { mv, kind, priority: 0, place });
        }
        MovePicker {
            hash_move,
            stage: if hash_move.is_some() { Stage::HashMove } else { Stage::Generate },
            first_move: self.stack.moves.len(),
            first_rank: self.stack.ranks.len(),
        }
    }

    /// The most promising move that has not been tried. Most nodes need only the first few.
    #[inline(always)]
    pub(super) fn next_move(
        &mut self,
        picker: &mut MovePicker<P::Move>,
        position: &P,
    ) -> Option<Candidate<P::Move>> {
        if picker.stage == Stage::HashMove {
            picker.stage = Stage::Generate;
            return picker.hash_move;
        } else if picker.stage == Stage::Generate {
            picker.stage = Stage::Pick;
            self.generate(picker, position);
        }
        let ranks = &mut self.stack.ranks[picker.first_rank..];
        let mut best = [TRIED; RANK_GROUP];
        for group in ranks.as_chunks::<RANK_GROUP>().0 {
            for (best, &rank) in best.iter_mut().zip(group) {
                *best = rank.max(*best);
            }
        }
        let rank = best.into_iter().fold(TRIED, Rank::max);
        if rank == TRIED {
            return None;
        }
        let place = !(rank as u16);
        ranks[usize::from(place)] = TRIED;
        let (mv, kind) = self.stack.moves[picker.first_move + usize::from(place)];
        Some(Candidate { mv, kind, priority: (rank >> u16::BITS) as i16, place })
    }

    #[inline(always)]
    fn generate(&mut self, picker: &MovePicker<P::Move>, position: &P) {
        let context = self.context(position);
        let Selectivity { gain_weight, history_weight, .. } = self.selectivity;
        let hash_move = picker.hash_move.map(|candidate| candidate.mv);
        let ThreadData { evaluator, history, .. } = &mut *self.data;
        let hints = evaluator.hints(position);
        let MoveStack { moves, ranks } = &mut self.stack;
        let mut inverted_place = u16::MAX;
        position.for_each_move(
            #[inline(always)]
            |mv| {
                let hint = hints(mv);
                let learnt = (history_weight * history.score(context, hint.kind)) >> 4;
                let merit = learnt + gain_weight * i32::from(hint.gain);
                let priority = (merit >> 1).clamp(-i32::from(i16::MAX), i16::MAX.into());
                let rank = priority << u16::BITS | i32::from(inverted_place);
                moves.push((mv, hint.kind));
                ranks.push(if Some(mv) == hash_move { TRIED } else { rank });
                inverted_place = inverted_place.wrapping_sub(1);
            },
        );
        let padded = ranks.len().next_multiple_of(RANK_GROUP);
        ranks.extend_from_slice(&[TRIED; RANK_GROUP]);
        ranks.truncate(padded);
    }

    /// Takes the node's moves off the stack.
    #[inline(always)]
    pub(super) fn release(&mut self, picker: &MovePicker<P::Move>) {
        self.stack.moves.truncate(picker.first_move);
        self.stack.ranks.truncate(picker.first_rank);
    }

    /// Credits the kind `cutter` with a cutoff, and blames those that `failed` before it.
    #[inline(always)]
    pub(super) fn update_history(&mut self, position: &P, cutter: u16, failed: &[u16], depth: i32) {
        let context = self.context(position);
        let bonus = self.selectivity.history_bonus * depth - HISTORY_BONUS_OFFSET;
        let bonus = bonus.min(self.selectivity.history_bonus_limit);
        self.data.history.learn(context, cutter, bonus);
        for &kind in failed {
            self.data.history.learn(context, kind, -bonus);
        }
    }
}

/// The legal move, if there is just one.
#[inline(always)]
pub fn only_move<P: Position>(position: &P) -> Option<P::Move> {
    let mut count = 0;
    let mut last = None;
    position.for_each_move(
        #[inline(always)]
        |mv| {
            count += 1;
            last = Some(mv);
        },
    );
    last.filter(|_| count == 1)
}
