//! Checking values against their successors' values.
//!
//! The check goes through the probe and the move generator of the rules, so it shares none of the
//! solvers' moves, un-moves or working tables.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use board_core::{Exact, Key, Position, Rng, Verdict};
use rayon::prelude::*;

use super::{
    Census, Databases,
    databases::{Miss, settle},
    error::{DatabaseError, Flaw},
    format::OpenFile,
    material::Material,
    pieces::{Pieces, Placements},
    value::Detail,
};

/// A sample is taken in patches of so many consecutive sets of each side's kings, since their
/// successors share pages.
const PATCH: usize = 16;

impl Databases {
    /// Checks the value of every position with exactly `pieces` that is covered against its
    /// successors' values, on rayon's current pool. `progress` gets the share that is done, from 0
    /// to 1.
    ///
    /// # Errors
    /// A damaged file, a position whose value does not follow, or a number of pieces that is not
    /// covered.
    pub fn verify(
        &self,
        pieces: usize,
        progress: impl Fn(f64) + Sync,
    ) -> Result<Census, DatabaseError> {
        self.verify_files(pieces, &progress, |open| {
            let censuses = open.file.slice.materials().map(|material| {
                let placements = Placements::new(material);
                self.check_parts(open, material.men_placements(), |men, visit| {
                    placements.for_each(men, |_, pieces| visit(pieces));
                })
            });
            let census =
                censuses.reduce(|a, b| Ok(a?.merged(b?))).unwrap_or(Ok(Census::default()))?;
            if open.census.is_some_and(|stated| Census::of(stated) != census.without_distances()) {
                return Err(DatabaseError::Refused {
                    path: open.file.path.clone(),
                    flaw: Flaw::Damaged,
                });
            }
            Ok(census)
        })
    }

    /// Like [`verify`](Self::verify), but for about so many `positions`, which `seed` chooses from
    /// every slice. Every checksum is still checked. The census is that of the sample.
    ///
    /// # Errors
    /// Those of [`verify`](Self::verify).
    pub fn verify_sample(
        &self,
        pieces: usize,
        positions: u64,
        seed: u64,
        progress: impl Fn(f64) + Sync,
    ) -> Result<Census, DatabaseError> {
        let total: u64 = self.files(pieces).map(|open| open.file.slice.positions()).sum();
        let share = (positions as f64 / total as f64).min(1.0);
        self.verify_files(pieces, &progress, |open| {
            let censuses = open.file.slice.materials().map(|material: Material| {
                let placements = Placements::new(material);
                let patches = (share * placements.patches(PATCH) as f64).ceil() as usize;
                self.check_parts(open, patches, |patch, visit| {
                    let mut rng =
                        Rng::new(Key::of([seed, material.id() as u64, patch as u64]).get());
                    placements.for_each_in_patch(PATCH, &mut rng, visit);
                })
            });
            censuses.reduce(|a, b| Ok(a?.merged(b?))).unwrap_or(Ok(Census::default()))
        })
    }

    /// The results of the positions with exactly `pieces` that are covered, as their files state
    /// them; `None` if there are none, or some are in files of version 1. Only verifying finds
    /// the longest win.
    pub fn census(&self, pieces: usize) -> Option<Census> {
        let censuses = self.files(pieces).map(|open| open.census.map(Census::of));
        censuses.reduce(|a, b| Some(a?.merged(b?)))?
    }

    fn verify_files(
        &self,
        pieces: usize,
        progress: &(dyn Fn(f64) + Sync),
        verify: impl Fn(&OpenFile) -> Result<Census, DatabaseError> + Sync,
    ) -> Result<Census, DatabaseError> {
        if pieces > self.most_pieces() {
            return Err(DatabaseError::NotCovered { asked: pieces, covered: self.most_pieces() });
        }
        let files: Vec<&OpenFile> = self.files(pieces).collect();
        let total: u64 = files.iter().map(|open| open.file.slice.slots()).sum();
        let done = AtomicU64::new(0);
        let censuses = files.into_par_iter().map(|open| {
            open.check()?;
            let census = verify(open)?;
            let slots = open.file.slice.slots();
            progress((done.fetch_add(slots, Relaxed) + slots) as f64 / total as f64);
            Ok(census)
        });
        censuses.try_reduce(Census::default, |a, b| Ok(a.merged(b)))
    }

    /// Checks the positions that `list` gives for each of so many `parts` of a file.
    fn check_parts(
        &self,
        open: &OpenFile,
        parts: usize,
        list: impl Fn(usize, &mut dyn FnMut(Pieces)) + Sync,
    ) -> Result<Census, DatabaseError> {
        let detail = open.file.detail;
        let censuses = (0..parts).into_par_iter().map(|part| {
            let mut census = Census::default();
            let mut fault = None;
            list(part, &mut |pieces| match self.checked_value(pieces, detail) {
                Ok(exact) => census.add(pieces.position(), exact),
                Err(error) => fault = Some(error),
            });
            let census =
                if detail == Detail::Distances { census } else { census.without_distances() };
            fault.map_or(Ok(census), Err)
        });
        censuses.try_reduce(Census::default, |a, b| Ok(a.merged(b)))
    }

    fn checked_value(&self, pieces: Pieces, detail: Detail) -> Result<Exact, DatabaseError> {
        let position = pieces.position();
        let known = |result| settle(result)?.ok_or(DatabaseError::Inconsistent(position));
        let exact: Exact = known(self.look_up(&position, Miss::Read))?;
        let follows = if detail == Detail::Distances {
            known(self.by_successors(&position, Miss::Read))? == exact
        } else if pieces.has_capture() {
            // It is not stored: the probe has just worked it out from its successors.
            true
        } else {
            let mut best = Verdict::Loss;
            for mv in position.legal_moves() {
                best = best
                    .max(-known(self.look_up(&position.play_unchecked(mv), Miss::Read))?.verdict());
                if best == Verdict::Win {
                    break;
                }
            }
            best == exact.verdict()
        };
        if follows { Ok(exact) } else { Err(DatabaseError::Inconsistent(position)) }
    }
}
