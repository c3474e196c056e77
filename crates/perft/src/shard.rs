//! Cutting a tree into subtrees, for threads and for machines.

use std::{fmt, str::FromStr};

use board_core::{Position, excerpt};

use crate::{PerftError, scalar};

/// Enough subtrees to even out shards and threads, and to show progress.
const SUBTREES_PER_SHARD: u64 = 1000;

/// Smaller subtrees than this would not fill the vectors.
const LEAST_SUBTREE_DEPTH: u32 = 5;

/// One of several parts of a tree, written `I/N` with `I` from 1 to `N`.
///
/// The parts sum to the whole. They do not depend on the machine, threads, table or back end.
///
/// ```
/// use perft::{Perft, Shard, board_core::Checkers};
///
/// let mut leaves = 0;
/// for part in 1..=3 {
///     let perft = Perft::new().with_shard(Shard::new(part, 3)?);
///     leaves += perft.count(&Checkers::START, 8)?.leaves();
/// }
/// assert_eq!(leaves, 845_931);
/// # Ok::<(), perft::PerftError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    part: u32,
    parts: u32,
}

/// The subtrees of one shard.
pub(crate) struct Subtrees<P> {
    pub roots: Vec<P>,
    /// For each of `roots`, the index of the first move on the way there.
    pub first_moves: Vec<usize>,
    /// The plies that are left below each root.
    pub depth: u32,
}

impl Shard {
    /// The whole tree: `1/1`.
    pub const WHOLE: Shard = Shard { part: 1, parts: 1 };

    /// The most parts that a tree is cut into.
    pub const MAX: u32 = 10_000;

    /// Part `part` of `parts`, counted from 1.
    ///
    /// # Errors
    /// A part outside 1 to `parts`, or more parts than [`Shard::MAX`].
    pub fn new(part: u32, parts: u32) -> Result<Shard, PerftError> {
        let shard = Shard { part, parts };
        let is_valid = (1..=parts).contains(&part) && parts <= Shard::MAX;
        is_valid.then_some(shard).ok_or_else(|| PerftError::BadShard(shard.to_string()))
    }

    pub(crate) fn parts(self) -> u32 {
        self.parts
    }

    pub(crate) fn is_first(self) -> bool {
        self.part == 1
    }

    /// Deals out the nodes of the first ply that is wide enough. `depth` is at least 1.
    pub(crate) fn subtrees<P: Position>(self, root: &P, depth: u32) -> Subtrees<P> {
        let deepest = depth.saturating_sub(LEAST_SUBTREE_DEPTH).max(1);
        let wanted = SUBTREES_PER_SHARD * u64::from(self.parts);
        let ply = (1..deepest).find(|&ply| scalar::count(root, ply) >= wanted).unwrap_or(deepest);

        let mut subtrees = Subtrees { roots: vec![], first_moves: vec![], depth: depth - ply };
        let mut turn = 0;
        for (index, mv) in root.legal_moves().into_iter().enumerate() {
            for_each_node(&root.play_unchecked(mv), ply - 1, &mut |node| {
                turn = turn % self.parts + 1;
                if turn == self.part {
                    subtrees.roots.push(*node);
                    subtrees.first_moves.push(index);
                }
            });
        }
        subtrees
    }
}

fn for_each_node<P: Position>(position: &P, ply: u32, visit: &mut impl FnMut(&P)) {
    match ply {
        0 => visit(position),
        _ => {
            position.for_each_move(|mv| for_each_node(&position.play_unchecked(mv), ply - 1, visit))
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.part, self.parts)
    }
}

impl FromStr for Shard {
    type Err = PerftError;

    fn from_str(text: &str) -> Result<Shard, PerftError> {
        let number = |digits: &str| digits.trim().parse().ok();
        let numbers = text.split_once('/').and_then(|(i, n)| number(i).zip(number(n)));
        let (part, parts) = numbers.ok_or_else(|| PerftError::BadShard(excerpt(text)))?;
        Shard::new(part, parts)
    }
}
