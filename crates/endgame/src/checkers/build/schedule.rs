//! Which slices a build solves or reads back, in what order, and what that takes.

use std::path::Path;

use super::{solve, table};
use crate::checkers::{
    error::{DatabaseError, Flaw},
    file::{HEADER, SliceFile},
    material::Slice,
    value::Detail,
};

/// Six-piece verdicts take a byte for about 35 slots. More pieces are noisier.
const SLOTS_PER_BYTE: u64 = 24;

/// One slice whose tables the build needs in memory.
#[derive(Debug)]
pub struct Step {
    pub file: SliceFile,
    /// Whether the file is there and sound, so that it is read and not solved.
    pub is_finished: bool,
    /// The slices that no later step needs.
    pub frees: Vec<Slice>,
}

impl Step {
    /// The slices that must be in memory for this step.
    fn needs(&self) -> Vec<Slice> {
        let slice = self.file.slice;
        match (self.is_finished, self.file.detail) {
            (true, Detail::Distances) => Vec::new(),
            (true, Detail::Verdicts) => slice.after_capture().collect(),
            (false, _) => slice.after_capture().chain(slice.after_crowning()).collect(),
        }
    }

    /// The step's share of the work, in slots to solve.
    pub fn work(&self) -> u64 {
        self.file.slice.slots() / if self.is_finished { 4 } else { 1 }
    }

    fn file_bytes(&self) -> u64 {
        let slots = self.file.slice.slots();
        HEADER as u64
            + match self.file.detail {
                Detail::Distances => slots,
                Detail::Verdicts => slots / SLOTS_PER_BYTE,
            }
    }
}

#[derive(Debug, Default)]
pub struct Schedule {
    pub steps: Vec<Step>,
    /// The truncated and damaged files that the steps replace.
    pub spoilt: Vec<DatabaseError>,
    /// The slices that the folder already has.
    pub finished: usize,
}

impl Schedule {
    /// Checks each file that `dir` has for up to `pieces`, and schedules the rest.
    pub fn new(dir: &Path, pieces: usize, distances: usize) -> Result<Schedule, DatabaseError> {
        let mut schedule = Schedule::default();
        let mut steps = Vec::new();
        for slice in (2..=pieces).flat_map(Slice::all) {
            let found = SliceFile::find(dir, slice);
            // Readers take a file of distances first, so a spoilt one is replaced in kind.
            let has_distances = found.as_ref().is_some_and(|file| file.detail == Detail::Distances);
            let wants_distances = slice.pieces() <= distances || has_distances;
            let detail = if wants_distances { Detail::Distances } else { Detail::Verdicts };
            let is_finished = match found.filter(|file| file.detail == detail) {
                Some(file) => schedule.is_sound(&file)?,
                None => false,
            };
            schedule.finished += usize::from(is_finished);
            let file = SliceFile::new(dir, slice, detail);
            steps.push(Step { file, is_finished, frees: Vec::new() });
        }

        let (mut needed, mut needed_exactly) = (Vec::new(), Vec::new());
        for mut step in steps.into_iter().rev() {
            let slice = step.file.slice;
            // Distances follow only from distances.
            if needed_exactly.contains(&slice) && step.file.detail == Detail::Verdicts {
                step.file = SliceFile::new(dir, slice, Detail::Distances);
                schedule.finished -= usize::from(step.is_finished);
                step.is_finished = false;
            }
            if step.is_finished && !needed.contains(&slice) {
                continue;
            }
            if step.file.detail == Detail::Distances {
                needed_exactly.extend(step.needs());
            }
            for slice in step.needs().into_iter().chain([slice]) {
                if !needed.contains(&slice) {
                    needed.push(slice);
                    step.frees.push(slice);
                }
            }
            schedule.steps.push(step);
        }
        schedule.steps.reverse();
        Ok(schedule)
    }

    /// A file that may be someone else's, or a later version's, is never overwritten.
    fn is_sound(&mut self, file: &SliceFile) -> Result<bool, DatabaseError> {
        match file.read() {
            Ok(_) => Ok(true),
            Err(error @ DatabaseError::Refused { flaw: Flaw::Truncated | Flaw::Damaged, .. }) => {
                self.spoilt.push(error);
                Ok(false)
            }
            Err(error) => Err(error),
        }
    }

    pub fn unfinished(&self) -> impl Iterator<Item = &Step> {
        self.steps.iter().filter(|step| !step.is_finished)
    }

    pub fn disk_bytes(&self) -> u64 {
        self.unfinished().map(Step::file_bytes).sum()
    }

    /// The most that the steps hold at once.
    pub fn memory_bytes(&self, threads: usize) -> u64 {
        let tables = |slice: Slice| slice.materials().map(table::table_length).sum::<u64>();
        let (mut held, mut most) = (0, 0);
        for step in &self.steps {
            let slice = step.file.slice;
            let packing = slice.first().slots() + 2 * step.file_bytes();
            held += tables(slice);
            most = most.max(held + packing.max(solve::scratch_bytes(slice, threads)));
            held -= step.frees.iter().copied().map(tables).sum::<u64>();
        }
        // The allocator keeps some of what is freed.
        most + most / 8
    }
}
