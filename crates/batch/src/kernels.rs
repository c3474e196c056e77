//! What a game brings to a batch: its kernels, or else the plain path through `Position`.

use std::fmt;

use board_core::{Position, Rng};

use crate::{Backend, RandomGame, playouts::Course, successors::Room};

/// A game that a [`Batch`](crate::Batch) can work on. With an empty `impl`, the calls go through
/// [`Position`], one position at a time.
pub trait Batchable: Position {
    /// The code behind the three calls.
    const KERNELS: Kernels<Self> = Kernels { count, expand, play };
}

/// The code behind a game's batch calls. Only the built-in games have their own.
pub struct Kernels<P: Position> {
    pub(crate) count: fn(Backend, &[P], &mut [u32]),
    pub(crate) expand: fn(Backend, &[P], &mut dyn Room<P>),
    /// Plays each game on from its `end`, which is its start so far.
    pub(crate) play: fn(Backend, &mut [RandomGame<P>], Course),
}

impl<P: Position> fmt::Debug for Kernels<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Kernels").finish_non_exhaustive()
    }
}

pub(crate) fn count<P: Position>(_: Backend, positions: &[P], counts: &mut [u32]) {
    for (position, count) in positions.iter().zip(counts) {
        *count = position.count_moves() as u32;
    }
}

pub(crate) fn expand<P: Position>(_: Backend, parents: &[P], room: &mut dyn Room<P>) {
    for parent in parents {
        let moves = parent.legal_moves();
        let slots = room.take(std::slice::from_ref(parent), &[moves.len() as u32]);
        slots.moves.copy_from_slice(&moves);
        for (child, &mv) in slots.positions.iter_mut().zip(&moves) {
            *child = parent.play_unchecked(mv);
        }
    }
}

pub(crate) fn play<P: Position>(_: Backend, games: &mut [RandomGame<P>], course: Course) {
    for (index, game) in games.iter_mut().enumerate() {
        let mut rng = Rng::new(course.seed_of(index));
        for (_, end) in game.end.playout(&mut rng).take(course.max_plies as usize) {
            *game = RandomGame { end, plies: game.plies + 1 };
        }
    }
}
