//! Choosing the best code for a game: its kernel, and its form in the table.

use std::any::Any;

use board_core::{Checkers, Position, Ugolki};

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
use crate::vector;
use crate::{
    Backend, PerftError,
    descent::{Job, Walker, sweep},
    merged::Merged,
    packed::{pack_checkers, pack_ugolki},
    scalar::Scalar,
};

/// The leaves below each of `roots`, and the back end that found them.
#[allow(clippy::ptr_arg, reason = "a slice cannot be downcast")]
pub(crate) fn count<P: Position>(
    roots: &Vec<P>,
    backend: Backend,
    job: Job,
) -> Result<(Vec<u128>, Backend), PerftError> {
    let any: &dyn Any = roots;
    Ok(if let Some(roots) = any.downcast_ref::<Vec<Checkers>>() {
        (count_checkers(roots, backend, job)?, backend)
    } else if let Some(roots) = any.downcast_ref::<Vec<Ugolki>>() {
        (count_ugolki(roots, backend, job)?, backend)
    } else if let Some(roots) = any.downcast_ref::<Vec<Merged<Checkers>>>() {
        (count_merged_checkers(roots, job)?, Backend::Scalar)
    } else {
        (job.run(roots, |position| *position, &|| scalar(2))?, Backend::Scalar)
    })
}

/// Whether two moves can lead to one position. An Ugolki move is its origin and destination.
pub(crate) fn can_merge<P: Position>(position: &P) -> bool {
    !(position as &dyn Any).is::<Ugolki>()
}

/// The deepest subtree that is walked with no look at the stop handle: some millions of leaves.
pub(crate) fn longest_walk<P: Position>(position: &P) -> u32 {
    if (position as &dyn Any).is::<Checkers>() { 9 } else { 5 }
}

fn scalar<P: Position>(least_hashed: u32) -> Box<dyn Walker<P>> {
    Box::new(Scalar { least_hashed })
}

// These are not generic, so that they are compiled once, here, and not in each dependent.

fn count_checkers(roots: &[Checkers], backend: Backend, job: Job) -> Result<Vec<u128>, PerftError> {
    let walker = || backend.level().and_then(vector::checkers).unwrap_or_else(|| scalar(3));
    sweep::count(roots, job, &walker)?.map_or_else(|| job.run(roots, pack_checkers, &walker), Ok)
}

fn count_merged_checkers(roots: &[Merged<Checkers>], job: Job) -> Result<Vec<u128>, PerftError> {
    job.run(roots, |position| pack_checkers(&position.0), &|| scalar(3))
}

fn count_ugolki(roots: &[Ugolki], backend: Backend, job: Job) -> Result<Vec<u128>, PerftError> {
    let walker = || backend.level().and_then(vector::ugolki).unwrap_or_else(|| scalar(2));
    job.run(roots, pack_ugolki, &walker)
}

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
mod vector {
    pub use no_kernel as checkers;
    pub use no_kernel as ugolki;

    pub fn no_kernel<P>(_: board_host::cpu::InstructionSet) -> Option<Box<dyn super::Walker<P>>> {
        None
    }
}
