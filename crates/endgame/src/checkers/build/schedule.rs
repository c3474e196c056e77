//! In what order a build solves slices and reads tables back, and what that takes.

use super::{distances, king_moves::KingMoves, survey::Survey, verdicts};
use crate::checkers::{
    format::{SliceFile, slots},
    material::{Material, Slice},
    value::Detail,
};

/// About so many positions take a byte, where the sides differ by 0, 1, and more pieces.
const POSITIONS_PER_BYTE: [u64; 3] = [28, 70, 400];
/// What the smallest file of verdicts takes.
const LEAST_FILE_BYTES: u64 = 4096;

/// A table that is whole in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Held {
    Distances(Slice),
    Verdicts(Material),
}

#[derive(Debug)]
pub enum Action {
    Load(Held),
    /// For verdicts, with the files that its crownings lead to.
    Solve(Vec<SliceFile>),
}

#[derive(Debug)]
pub struct Step {
    pub file: SliceFile,
    pub action: Action,
    /// The tables that it reads, and the one that it adds.
    uses: Vec<Held>,
    /// The tables that no later step needs.
    pub frees: Vec<Held>,
}

impl Held {
    fn slice(self) -> Slice {
        match self {
            Held::Distances(slice) => slice,
            Held::Verdicts(material) => Slice::of(material),
        }
    }

    fn bytes(self) -> u64 {
        match self {
            Held::Distances(slice) => distances::held_bytes(slice),
            Held::Verdicts(material) => verdicts::held_bytes(material),
        }
    }
}

impl Step {
    /// The step's share of the work, in about the nanoseconds that it takes.
    pub fn work(&self) -> u64 {
        match (&self.action, self.file.detail) {
            (Action::Solve(_), Detail::Distances) => 70 * self.file.slice.positions(),
            (Action::Solve(_), Detail::Verdicts) => 20 * self.file.slice.positions(),
            (Action::Load(Held::Verdicts(material)), _) => 10 * material.positions(),
            (Action::Load(Held::Distances(slice)), _) => 5 * slice.positions(),
        }
    }

    /// The table that is in memory from this step on.
    fn adds(&self) -> Option<Held> {
        match (&self.action, self.file.detail) {
            (Action::Load(held), _) => Some(*held),
            (Action::Solve(_), Detail::Distances) => Some(Held::Distances(self.file.slice)),
            (Action::Solve(_), Detail::Verdicts) => None,
        }
    }

    /// The memory that it takes for its own time.
    fn scratch_bytes(&self, threads: usize) -> u64 {
        let slice = self.file.slice;
        // A file with slots is read whole. Version 1 was in practice for up to six pieces.
        let slots = |file: &SliceFile| {
            if file.slice.pieces() <= 6 { file.slice.first().slots() } else { 0 }
        };
        match (&self.action, self.file.detail) {
            (Action::Load(Held::Distances(_)), _) | (Action::Solve(_), Detail::Distances) => {
                distances::scratch_bytes(slice, threads)
            }
            (Action::Load(Held::Verdicts(_)), _) => {
                verdicts::scratch_bytes(slice, threads) + slots(&self.file)
            }
            (Action::Solve(crowned), Detail::Verdicts) => {
                let slices = crowned.iter().map(|file| file.slice).chain([slice]);
                let workers = slices.map(|slice| verdicts::scratch_bytes(slice, threads)).max();
                verdicts::window_bytes(slice)
                    + workers.unwrap_or(0)
                    + crowned.iter().map(slots).sum::<u64>()
            }
        }
    }
}

/// The size of a file: exact for distances, and an estimate for verdicts.
pub fn file_bytes(file: &SliceFile) -> u64 {
    let split = file.slice.split();
    match file.detail {
        Detail::Distances => slots::file_bytes(file),
        Detail::Verdicts => {
            LEAST_FILE_BYTES
                + file.slice.positions()
                    / POSITIONS_PER_BYTE[(split.stronger - split.weaker).min(2)]
        }
    }
}

#[derive(Debug, Default)]
pub struct Schedule {
    pub steps: Vec<Step>,
}

impl Schedule {
    /// Solves `files` in turn. A table is read back just before its first use, and kept to its last.
    pub fn new<'a>(survey: &Survey, files: impl Iterator<Item = &'a SliceFile>) -> Schedule {
        let mut schedule = Schedule::default();
        let mut held = Vec::new();
        for file in files {
            let slice = file.slice;
            let mut crowned = Vec::new();
            let needs: Vec<Held> = match file.detail {
                Detail::Distances => slice.successors().map(Held::Distances).collect(),
                Detail::Verdicts => {
                    crowned.extend(
                        verdicts::crowned(slice).map(|it| survey.file(Slice::of(it)).clone()),
                    );
                    let materials = slice.materials().chain(verdicts::crowned(slice));
                    materials.flat_map(Material::after_capture).map(Held::Verdicts).collect()
                }
            };
            schedule.push(survey, file, Action::Solve(crowned), needs, &mut held);
        }

        let mut freed = Vec::new();
        for step in schedule.steps.iter_mut().rev() {
            for &table in &step.uses {
                if !freed.contains(&table) {
                    freed.push(table);
                    step.frees.push(table);
                }
            }
        }
        schedule
    }

    fn push(
        &mut self,
        survey: &Survey,
        file: &SliceFile,
        action: Action,
        needs: Vec<Held>,
        held: &mut Vec<Held>,
    ) {
        for &table in &needs {
            if !held.contains(&table) {
                let needs = match table {
                    Held::Distances(_) => Vec::new(),
                    Held::Verdicts(material) => {
                        material.after_capture().map(Held::Verdicts).collect()
                    }
                };
                self.push(survey, survey.file(table.slice()), Action::Load(table), needs, held);
            }
        }
        let mut step = Step { file: file.clone(), action, uses: needs, frees: Vec::new() };
        step.uses.extend(step.adds());
        held.extend(step.adds());
        self.steps.push(step);
    }

    /// The finished files that the steps read, with repeats.
    pub fn inputs(&self) -> impl Iterator<Item = &SliceFile> {
        self.steps.iter().flat_map(|step| match &step.action {
            Action::Load(_) => std::slice::from_ref(&step.file),
            Action::Solve(crowned) => crowned,
        })
    }

    /// The most that the steps hold at once.
    pub fn memory_bytes(&self, threads: usize) -> u64 {
        let mut held = 0;
        let mut most = 0;
        for step in &self.steps {
            held += step.adds().map_or(0, Held::bytes);
            most = most.max(held + step.scratch_bytes(threads));
            held -= step.frees.iter().copied().map(Held::bytes).sum::<u64>();
        }
        let kings = self.steps.iter().map(|step| step.file.slice.split().stronger).max();
        // The allocator keeps some of what is freed.
        most + most / 8 + kings.map_or(0, KingMoves::bytes)
    }
}
