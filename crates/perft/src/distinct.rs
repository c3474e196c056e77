//! The different positions at each ply, by breadth-first search.

use std::{
    collections::HashSet,
    hash::BuildHasher,
    sync::{Mutex, PoisonError},
};

use board_core::{Checkers, Position};
use foldhash::{fast, quality};

use crate::{MIB, Perft, PerftError, Progress, Shard, packed, table::Identity, workers::Workers};

/// A ply is kept in this many sets, so that threads seldom meet and sets grow in small steps.
const SETS: usize = 256;

/// The limit where the system does not say how much memory is free.
const ASSUMED_MIB: usize = 4096;

/// Smaller plies grow too unevenly to foretell more than the next one.
const LEAST_TO_FORETELL: f64 = 500_000.0;

/// How fast a forecast lets growth die down at each ply. The trees of both games slow down less,
/// so a forecast errs on the side of trying.
const SLOWING: f64 = 0.85;

/// The number of different positions at each ply of a tree.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Distinct {
    by_ply: Vec<u64>,
    needed_mib: usize,
}

impl Distinct {
    /// The positions after exactly 0, 1, 2, ... moves, up to the depth.
    pub fn by_ply(&self) -> &[u64] {
        &self.by_ply
    }

    /// The most memory that two neighbouring plies could take.
    pub fn needed_mib(&self) -> usize {
        self.needed_mib
    }
}

impl Perft {
    /// Counts the different positions at each ply up to `depth`. `on_progress` is given the ply
    /// that is being made. Table and back end play no part.
    ///
    /// Two plies are in memory at a time, at up to 30 bytes for each position of checkers.
    ///
    /// ```
    /// use perft::{Perft, board_core::Checkers};
    ///
    /// let distinct = Perft::new().distinct(&Checkers::START, 4, |_, _| ())?;
    /// assert_eq!(distinct.by_ply(), [1, 7, 49, 216, 805]);
    /// # Ok::<(), perft::PerftError>(())
    /// ```
    ///
    /// # Errors
    /// A bad setting, a shard, or a ply that will not fit in memory, as soon as that is foreseen.
    pub fn distinct<P: Position>(
        &self,
        position: &P,
        depth: u32,
        on_progress: impl Fn(u32, Progress) + Sync,
    ) -> Result<Distinct, PerftError> {
        self.check(depth)?;
        if self.shard != Shard::WHOLE {
            return Err(PerftError::DistinctShard);
        }
        match position.as_checkers() {
            Some(checkers) => self.distinct_checkers(checkers, depth, &on_progress),
            None => self.search(position, depth, &on_progress, |it| *it, |it, _| it),
        }
    }

    fn distinct_checkers(
        &self,
        root: &Checkers,
        depth: u32,
        on_progress: &(dyn Fn(u32, Progress) + Sync),
    ) -> Result<Distinct, PerftError> {
        let sides = [root.side_to_move(), !root.side_to_move()];
        let unpack = |packed, ply| packed::unpack_checkers(packed, sides[ply as usize % 2]);
        self.search(root, depth, on_progress, packed::pack_checkers, unpack)
    }

    fn search<P: Position, K: Identity>(
        &self,
        root: &P,
        depth: u32,
        on_progress: &(dyn Fn(u32, Progress) + Sync),
        pack: impl Fn(&P) -> K + Sync,
        unpack: impl Fn(K, u32) -> P + Sync,
    ) -> Result<Distinct, PerftError> {
        let limits = [self.distinct_mib, board_host::available_mib()];
        let available_mib = limits.into_iter().flatten().min().unwrap_or(ASSUMED_MIB);
        let workers = Workers::new(self.threads, &self.stop)?;
        let mut distinct = Distinct { by_ply: vec![1], needed_mib: 0 };
        let mut parents: Vec<HashSet<K, fast::FixedState>> =
            vec![[pack(root)].into_iter().collect()];

        for ply in 1..=depth {
            for (ply, needed_mib) in (ply..=depth).zip(forecast(&distinct.by_ply).map(mib::<K>)) {
                if needed_mib > available_mib {
                    return Err(PerftError::DistinctTooLarge { ply, needed_mib, available_mib });
                }
            }
            let sets: Vec<Mutex<HashSet<K, _>>> = (0..SETS).map(|_| Mutex::default()).collect();
            workers.share(parents.len(), &|progress| on_progress(ply, progress), || {
                // Sorting successors by set first takes each lock once, and stays in the cache.
                let mut sorted = vec![Vec::new(); SETS];
                let (parents, sets, pack, unpack) = (&parents, &sets, &pack, &unpack);
                move |index| {
                    for parent in parents[index].iter().map(|&it| unpack(it, ply - 1)) {
                        parent.for_each_move(|mv| {
                            let child = pack(&parent.play_unchecked(mv));
                            let hash = quality::FixedState::with_seed(1).hash_one(child);
                            sorted[hash as usize % SETS].push(child);
                        });
                    }
                    for (set, children) in sets.iter().zip(&mut sorted) {
                        let mut set = set.lock().unwrap_or_else(PoisonError::into_inner);
                        children.drain(..).for_each(|child| _ = set.insert(child));
                    }
                }
            })?;
            let sets = sets.into_iter();
            parents =
                sets.map(|set| set.into_inner().unwrap_or_else(PoisonError::into_inner)).collect();

            let count = parents.iter().map(HashSet::len).sum::<usize>() as u64;
            let held = count + distinct.by_ply[ply as usize - 1];
            distinct.needed_mib = distinct.needed_mib.max(mib::<K>(held as f64));
            distinct.by_ply.push(count);
        }
        Ok(distinct)
    }
}

/// A hash set has a control byte for each slot, and is at least 7/16 full.
fn mib<K>(positions: f64) -> usize {
    (positions * (size_of::<K>() + 1) as f64 * 16.0 / 7.0 / MIB as f64).ceil() as usize
}

/// The positions that will be held while each of the coming plies is made.
fn forecast(by_ply: &[u64]) -> impl Iterator<Item = f64> {
    // Growth is taken over two plies, since the sides may differ in their number of moves.
    let (mut size, mut growth) = match *by_ply {
        [.., earlier, _, last] => (last as f64, (last as f64 / earlier.max(1) as f64).sqrt()),
        _ => (1.0, 1.0),
    };
    let plies = if size < LEAST_TO_FORETELL { 1 } else { usize::MAX };
    let held = std::iter::repeat_with(move || {
        let held = size + size * growth;
        (size, growth) = (size * growth, 1.0 + (growth - 1.0) * SLOWING);
        held
    });
    held.take(plies)
}
