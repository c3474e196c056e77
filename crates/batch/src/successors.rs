//! The buffers that successors are written to.

use std::{mem, ops::Range};

use board_core::Position;

/// The successors of some parents, as [`Batch::successors`](crate::Batch::successors) gives them.
/// Keep one for many calls, and it need not grow again.
///
/// ```
/// use board_batch::board_core::{Position, Ugolki};
/// use board_batch::{Batch, Successors};
///
/// let parents = [Ugolki::START; 2];
/// let mut successors = Successors::new();
/// Batch::new().successors(&parents, &mut successors);
/// assert_eq!(successors.of(1), 12..24);
/// for (parent, mv, position) in successors.iter() {
///     assert_eq!(parents[parent].play(mv).as_ref(), Ok(position));
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Successors<P: Position> {
    /// These two never shrink, so that a kernel finds them filled. The last end is their length.
    positions: Vec<P>,
    moves: Vec<P::Move>,
    /// For each parent, where its successors end.
    ends: Vec<usize>,
}

/// The places of some successors.
pub(crate) struct Slots<'a, P: Position> {
    pub positions: &'a mut [P],
    pub moves: &'a mut [P::Move],
}

/// Where a kernel writes.
pub(crate) trait Room<P: Position> {
    /// The places for the next `parents`, which have `counts` moves.
    fn take(&mut self, parents: &[P], counts: &[u32]) -> Slots<'_, P>;
}

impl<P: Position> Successors<P> {
    /// Empty buffers.
    pub const fn new() -> Self {
        Successors { positions: Vec::new(), moves: Vec::new(), ends: Vec::new() }
    }

    /// The number of successors.
    pub fn len(&self) -> usize {
        self.ends.last().copied().unwrap_or(0)
    }

    /// Whether no parent had a move.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Each successor.
    pub fn positions(&self) -> &[P] {
        &self.positions[..self.len()]
    }

    /// The move that leads to each of the [`positions`](Self::positions).
    pub fn moves(&self) -> &[P::Move] {
        &self.moves[..self.len()]
    }

    /// The indices of the successors of the parent at this index; none past the last parent.
    #[inline]
    pub fn of(&self, parent: usize) -> Range<usize> {
        let Some(&end) = self.ends.get(parent) else { return 0..0 };
        parent.checked_sub(1).map_or(0, |before| self.ends[before])..end
    }

    /// Each successor, after its parent's index and its move.
    pub fn iter(&self) -> impl Iterator<Item = (usize, P::Move, &P)> {
        (0..self.ends.len()).flat_map(move |parent| {
            self.of(parent).map(move |index| (parent, self.moves[index], &self.positions[index]))
        })
    }

    pub(crate) fn emptied(&mut self) -> &mut Self {
        self.ends.clear();
        self
    }

    /// Starts again, with the places for each `part` of `parents`.
    pub(crate) fn parted(
        &mut self,
        parents: &[P],
        counts: &[u32],
        part: usize,
    ) -> Vec<Slots<'_, P>> {
        let mut rest = self.emptied().take(parents, counts);
        counts.chunks(part).map(|counts| rest.split_off(counts)).collect()
    }

    #[cold]
    fn grow(&mut self, len: usize, parents: &[P]) {
        let filler = parents.iter().find_map(|parent| Some((*parent, parent.nth_move(0)?)));
        if let Some((position, mv)) = filler {
            self.positions.resize(len, position);
            self.moves.resize(len, mv);
        }
    }
}

impl<P: Position> Default for Successors<P> {
    fn default() -> Self {
        Successors::new()
    }
}

impl<P: Position> Room<P> for Successors<P> {
    fn take(&mut self, parents: &[P], counts: &[u32]) -> Slots<'_, P> {
        let start = self.len();
        let mut end = start;
        self.ends.extend(counts.iter().map(|&count| {
            end += count as usize;
            end
        }));
        if end > self.positions.len() {
            self.grow(end, parents);
        }
        Slots { positions: &mut self.positions[start..end], moves: &mut self.moves[start..end] }
    }
}

impl<'a, P: Position> Slots<'a, P> {
    fn split_off(&mut self, counts: &[u32]) -> Slots<'a, P> {
        let len = counts.iter().map(|&count| count as usize).sum();
        let (positions, moves);
        (positions, self.positions) = mem::take(&mut self.positions).split_at_mut(len);
        (moves, self.moves) = mem::take(&mut self.moves).split_at_mut(len);
        Slots { positions, moves }
    }
}

impl<P: Position> Room<P> for Slots<'_, P> {
    fn take(&mut self, _: &[P], counts: &[u32]) -> Slots<'_, P> {
        self.split_off(counts)
    }
}
