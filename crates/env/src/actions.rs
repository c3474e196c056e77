//! The legal actions of many games, as lists.

use board_batch::{Batch, Batchable, Successors};
use board_core::{Action, Position};

use crate::{Learnable, State};

/// The games that are listed at a time, such that their successors stay in the cache.
pub(crate) const RUN: usize = 128;

/// For each of some games, its legal actions, in an order that is the same on every machine.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LegalActions {
    actions: Vec<Action>,
    /// Where each game's end.
    ends: Vec<usize>,
}

impl LegalActions {
    /// Each game's actions. One that has ended has none.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[Action]> {
        let mut start = 0;
        self.ends.iter().map(move |&end| &self.actions[std::mem::replace(&mut start, end)..end])
    }

    /// Writes each game's mask, one after the other.
    ///
    /// # Panics
    /// If `masks` has not the same length for each game, with room for its actions.
    pub fn write_masks(&self, masks: &mut [u8]) {
        /// So many are cleared at once, and marked while they are in the nearest cache.
        const TOGETHER: usize = 4;
        let Some(length) = masks.len().checked_div(self.ends.len()) else { return };
        let mut games = self.iter();
        for masks in masks.chunks_mut(TOGETHER * length) {
            masks.fill(0);
            for (mask, actions) in masks.chunks_exact_mut(length).zip(&mut games) {
                actions.iter().for_each(|action| mask[action.index()] = 1);
            }
        }
    }

    /// Each action, after the index of its game. No loop ends with a game, which no CPU could
    /// predict. `endings` is overwritten.
    #[inline(always)]
    pub(crate) fn flat(&self, endings: &mut Vec<u32>) -> impl Iterator<Item = (usize, Action)> {
        endings.clear();
        endings.resize(self.actions.len() + 1, 0);
        self.ends.iter().for_each(|&end| endings[end] += 1);
        let mut game = 0;
        self.actions.iter().zip(&*endings).map(move |(&action, &ended)| {
            game += ended as usize;
            (game, action)
        })
    }

    pub(crate) fn clear(&mut self) {
        self.actions.clear();
        self.ends.clear();
    }

    pub(crate) fn append(&mut self, other: &LegalActions) {
        let before = self.actions.len();
        self.actions.extend_from_slice(&other.actions);
        self.ends.extend(other.ends.iter().map(|end| before + end));
    }

    #[inline(always)]
    fn push<P: Learnable>(&mut self, state: &State<P>, moves: &[P::Move]) {
        if state.outcome.is_none() {
            self.actions.extend(moves.iter().map(|&mv| state.position.action_for(mv)));
        }
        self.ends.push(self.actions.len());
    }
}

/// The memory in which a game's legal actions are found.
#[derive(Debug)]
pub struct Lister<P: Position> {
    batch: Batch,
    positions: Vec<P>,
    successors: Successors<P>,
}

impl<P: Learnable> Lister<P> {
    pub(crate) fn new() -> Self {
        Lister { batch: Batch::new(), positions: Vec::new(), successors: Successors::new() }
    }

    /// Appends the actions of `states` through the game's own generator.
    pub(crate) fn list_singly(&mut self, states: &[&State<P>], lists: &mut LegalActions) {
        states.iter().for_each(|state| lists.push(state, &state.position.legal_moves()));
    }

    /// The same in vector lanes.
    #[inline(always)]
    pub(crate) fn list_in_lanes(&mut self, states: &[&State<P>], lists: &mut LegalActions)
    where
        P: Batchable,
    {
        self.positions.clear();
        self.positions.extend(states.iter().map(|state| state.position));
        self.batch.successors(&self.positions, &mut self.successors);
        for (index, state) in states.iter().enumerate() {
            lists.push(state, &self.successors.moves()[self.successors.of(index)]);
        }
    }
}
