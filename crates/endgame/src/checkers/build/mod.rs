//! Building databases.

mod distances;
mod job;
mod king_moves;
mod monitor;
mod run;
mod schedule;
mod survey;
mod verdicts;

use std::{
    num::NonZeroUsize,
    path::{Path, PathBuf},
    thread,
};

use board_host::Stop;

pub use self::{job::Job, monitor::BuildProgress};
use self::{schedule::Schedule, survey::Survey};
use super::{
    MAX_PIECES,
    error::DatabaseError,
    folder::{self, Sharing},
    material::Slice,
};
use crate::Bytes;

/// With more pieces, a distance may not fit in a byte.
const MAX_DISTANCE_PIECES: usize = 6;
const MAX_THREADS: usize = 1024;

/// The settings of a build.
///
/// ```
/// use board_endgame::Builder;
///
/// let folder = tempfile::tempdir()?;
/// let plan = Builder::new(3).with_threads(1).plan(folder.path())?;
/// println!("{} of disk, {} of memory", plan.disk(), plan.memory());
/// plan.run(|_| {})?;
///
/// assert_eq!(Builder::new(3).plan(folder.path())?.slices_to_build(), 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Builder {
    pieces: usize,
    per_side: usize,
    distances: usize,
    threads: usize,
    memory_limit: Bytes,
}

impl Builder {
    /// A build of every position with up to `pieces`, from 2 to 8.
    pub fn new(pieces: usize) -> Builder {
        let threads = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let threads = threads.min(MAX_THREADS);
        Builder {
            pieces,
            per_side: MAX_PIECES,
            distances: 5,
            threads,
            memory_limit: Bytes::mib(8192),
        }
    }

    /// Leaves out the positions in which a side has more than `pieces`. They are nearly all plain
    /// wins, and with eight pieces they are most of the work.
    #[must_use]
    pub fn with_per_side(self, pieces: usize) -> Builder {
        Builder { per_side: pieces, ..self }
    }

    /// Keeps the distance to the end for up to `pieces`: 5 by default, and at most 6. Beyond
    /// that, only win, loss or draw is kept.
    #[must_use]
    pub fn with_distances(self, pieces: usize) -> Builder {
        Builder { distances: pieces, ..self }
    }

    /// Solves on `threads` threads, in a pool of its own. The default is one for each core.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Builder {
        Builder { threads, ..self }
    }

    /// Refuses a build that needs more memory than `mib` MiB, or than is free. The default is 8192.
    #[must_use]
    pub fn with_memory_mib(self, mib: usize) -> Builder {
        Builder { memory_limit: Bytes::mib(mib as u64), ..self }
    }

    /// Checks the files that `dir` already has, and works out the rest. It writes nothing.
    ///
    /// # Errors
    /// A setting out of range, or a file that is unreadable, foreign or newer.
    pub fn plan(self, dir: impl AsRef<Path>) -> Result<Plan, DatabaseError> {
        self.plan_for(dir.as_ref(), None)
    }

    /// The whole build as one job for each slice, each after those whose files it reads. Jobs that
    /// do not need each other can run at once, on machines that share `dir`.
    ///
    /// # Errors
    /// A setting out of range.
    pub fn jobs(self, dir: impl AsRef<Path>) -> Result<Vec<Job>, DatabaseError> {
        let survey = Survey::new(dir.as_ref(), &self.slices()?, self.distances, |_| false)?;
        Ok(survey
            .targets
            .iter()
            .map(|target| Job::new(&survey, &target.file, self.threads))
            .collect())
    }

    /// Like [`plan`](Self::plan), for just the one of the [`jobs`](Self::jobs) that has this `name`.
    ///
    /// # Errors
    /// Those of [`plan`](Self::plan), an unknown name, or an input that is missing.
    pub fn plan_job(self, dir: impl AsRef<Path>, name: &str) -> Result<Plan, DatabaseError> {
        let job = self.slices()?.into_iter().find(|slice| slice.to_string() == name);
        let job = job.ok_or_else(|| DatabaseError::UnknownJob(name.into()))?;
        let plan = self.plan_for(dir.as_ref(), Some(job))?;
        plan.schedule.inputs().try_for_each(|input| input.open().map(drop))?;
        Ok(plan)
    }

    fn plan_for(self, dir: &Path, job: Option<Slice>) -> Result<Plan, DatabaseError> {
        let is_own = |slice: Slice| job.is_none_or(|job| job == slice);
        let survey = Survey::new(dir, &self.slices()?, self.distances, is_own)?;
        let schedule = Schedule::new(&survey, survey.unfinished());
        Ok(Plan { builder: self, dir: dir.to_owned(), job, survey, schedule, stop: Stop::new() })
    }

    /// The slices that the settings call for, each after those that it leads to.
    fn slices(self) -> Result<Vec<Slice>, DatabaseError> {
        let Builder { pieces, per_side, distances, threads, .. } = self;
        if !(2..=MAX_PIECES).contains(&pieces) {
            return Err(DatabaseError::Pieces(pieces));
        } else if per_side < pieces.div_ceil(2) {
            return Err(DatabaseError::PerSide { pieces, per_side });
        } else if distances > MAX_DISTANCE_PIECES {
            return Err(DatabaseError::Distances { asked: distances, most: MAX_DISTANCE_PIECES });
        } else if !(1..=MAX_THREADS).contains(&threads) {
            let cause = format!("a build takes from 1 to {MAX_THREADS}");
            return Err(DatabaseError::Threads { count: threads, cause });
        }
        let slices = (2..=pieces).flat_map(Slice::all);
        Ok(slices.filter(|slice| slice.split().stronger <= per_side).collect())
    }
}

/// A build that is ready to run, with what it will need.
#[derive(Debug)]
pub struct Plan {
    builder: Builder,
    dir: PathBuf,
    job: Option<Slice>,
    survey: Survey,
    schedule: Schedule,
    stop: Stop,
}

impl Plan {
    /// The number of slices to solve.
    pub fn slices_to_build(&self) -> usize {
        self.survey.unfinished().count()
    }

    /// The number of slices that the folder already has.
    pub fn slices_kept(&self) -> usize {
        let own = if self.job.is_some() { 1 } else { self.survey.targets.len() };
        own - self.slices_to_build()
    }

    /// The refusal of each truncated or damaged file that the build will replace.
    pub fn repairs(&self) -> &[DatabaseError] {
        &self.survey.spoilt
    }

    /// The size of the new files: exact for distances, and an estimate for the compressed rest.
    pub fn disk(&self) -> Bytes {
        Bytes(self.survey.unfinished().map(schedule::file_bytes).sum())
    }

    /// The most memory that the build's tables and buffers take at once.
    pub fn memory(&self) -> Bytes {
        Bytes(self.schedule.memory_bytes(self.builder.threads))
    }

    /// Has [`run`](Self::run) end soon after `stop` is set, with [`DatabaseError::Stopped`]. A wait
    /// for another build is not cut short.
    #[must_use]
    pub fn with_stop(self, stop: Stop) -> Plan {
        Plan { stop, ..self }
    }

    /// Builds the missing slices. Each is safe on disk as soon as it is solved, so a build that
    /// fails, is stopped or is killed goes on from there when it is planned and run again.
    ///
    /// # Errors
    /// Too little memory, a file that cannot be read or written, or a stop.
    pub fn run(self, mut progress: impl FnMut(BuildProgress) + Send) -> Result<(), DatabaseError> {
        self.check_memory()?;
        if self.schedule.steps.is_empty() {
            return Ok(());
        }
        let sharing = if self.job.is_some() { Sharing::AmongJobs } else { Sharing::Alone };
        let (_lock, sharing) =
            folder::lock(&self.dir, sharing, || progress(BuildProgress::Waiting))?;
        // Another build may have added slices before the lock was ours.
        let plan = self.builder.plan_for(&self.dir, self.job)?;
        plan.check_memory()?;
        let count = self.builder.threads;
        let pool = board_host::pool("endgames", count)
            .map_err(|error| DatabaseError::Threads { count, cause: error.to_string() })?;
        pool.install(|| run::run(&plan.schedule, sharing, &self.stop, progress))
    }

    fn check_memory(&self) -> Result<(), DatabaseError> {
        let (needed, limit) = (self.memory(), self.builder.memory_limit.or_what_is_free());
        if needed > limit { Err(DatabaseError::MemoryLimit { needed, limit }) } else { Ok(()) }
    }
}
