//! One slice of a build, for a scheduler to run.

use std::path::{Path, PathBuf};

use super::{schedule::Schedule, survey::Survey};
use crate::{Bytes, checkers::format::SliceFile};

/// The solving of one slice, as [`Builder::jobs`](crate::Builder::jobs) lists it.
///
/// ```
/// use board_endgame::{Builder, Databases};
///
/// let folder = tempfile::tempdir()?;
/// let builder = Builder::new(3);
/// for job in builder.jobs(folder.path())? {
///     assert!(job.inputs().iter().all(|input| input.exists()));
///     builder.plan_job(folder.path(), job.name())?.run(|_| {})?;
///     assert!(job.output().exists());
/// }
/// assert_eq!(Databases::open(folder.path())?.pieces(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Job {
    name: String,
    output: PathBuf,
    inputs: Vec<PathBuf>,
    memory: Bytes,
}

impl Job {
    pub(super) fn new(survey: &Survey, file: &SliceFile, threads: usize) -> Job {
        let schedule = Schedule::new(survey, [file].into_iter());
        let mut inputs: Vec<PathBuf> = schedule.inputs().map(|input| input.path.clone()).collect();
        inputs.sort();
        inputs.dedup();
        Job {
            name: file.slice.to_string(),
            output: file.path.clone(),
            inputs,
            memory: Bytes(schedule.memory_bytes(threads)),
        }
    }

    /// The slice's name, such as `1m2k-2m0k`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The file that it writes.
    pub fn output(&self) -> &Path {
        &self.output
    }

    /// The files that it reads, each the output of an earlier job.
    pub fn inputs(&self) -> &[PathBuf] {
        &self.inputs
    }

    /// The most memory that its tables and buffers take at once.
    pub fn memory(&self) -> Bytes {
        self.memory
    }
}
