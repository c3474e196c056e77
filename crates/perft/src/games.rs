//! Choosing the best code for a game: its kernel, and its form in the table.

use board_core::{Checkers, Position, Ugolki};

use crate::{
    Backend, PerftError,
    descent::{Traversal, Walker},
    merged::Merged,
    packed::{PACKED_RULES, pack_checkers, pack_ugolki},
    scalar::Scalar,
    sweep, walkers,
};

/// The leaves below each of some roots, and the back end that found them.
pub(crate) type Counted = Result<(Vec<u128>, Backend), PerftError>;

/// Counts below `roots`, which come from `origin`.
pub(crate) fn count<P: Position>(
    origin: &P,
    roots: &[P],
    backend: Backend,
    traversal: Traversal,
) -> Counted {
    Ok(if origin.as_checkers().is_some() {
        let roots: Vec<_> = roots.iter().filter_map(P::as_checkers).copied().collect();
        (count_checkers(&roots, backend, traversal)?, backend)
    } else if origin.as_ugolki().is_some_and(|it| it.rules().uses_only(PACKED_RULES)) {
        let roots: Vec<_> = roots.iter().filter_map(P::as_ugolki).copied().collect();
        (count_ugolki(&roots, backend, traversal)?, backend)
    } else {
        (traversal.run(roots, |position| *position, &|| scalar(2))?, Backend::Scalar)
    })
}

/// Like [`count`], where moves to one position are one move.
pub(crate) fn count_merged<P: Position>(
    origin: &Merged<P>,
    roots: &[Merged<P>],
    backend: Backend,
    traversal: Traversal,
) -> Counted {
    if origin.0.as_checkers().is_none() {
        return count(origin, roots, backend, traversal);
    }
    let roots: Vec<_> =
        roots.iter().filter_map(|it| it.0.as_checkers()).copied().map(Merged).collect();
    Ok((count_merged_checkers(&roots, traversal)?, Backend::Scalar))
}

/// Whether two moves can lead to one position. An Ugolki move is its origin and destination.
pub(crate) fn can_merge<P: Position>(position: &P) -> bool {
    position.as_ugolki().is_none()
}

/// The deepest subtree that is walked with no look at the stop handle: some millions of leaves.
pub(crate) fn longest_walk<P: Position>(position: &P) -> u32 {
    if position.as_checkers().is_some() { 9 } else { 5 }
}

fn scalar<P: Position>(least_hashed: u32) -> Box<dyn Walker<P>> {
    Box::new(Scalar { least_hashed })
}

// These are not generic, so that they are compiled once, here, and not in each dependent.

fn count_checkers(
    roots: &[Checkers],
    backend: Backend,
    traversal: Traversal,
) -> Result<Vec<u128>, PerftError> {
    let walker = || walkers::checkers(backend);
    sweep::count(roots, traversal, &|| walkers::checkers_tree(backend))?
        .map_or_else(|| traversal.run(roots, pack_checkers, &walker), Ok)
}

fn count_merged_checkers(
    roots: &[Merged<Checkers>],
    traversal: Traversal,
) -> Result<Vec<u128>, PerftError> {
    traversal.run(roots, |position| pack_checkers(&position.0), &|| scalar(3))
}

fn count_ugolki(
    roots: &[Ugolki],
    backend: Backend,
    traversal: Traversal,
) -> Result<Vec<u128>, PerftError> {
    traversal.run(roots, pack_ugolki, &|| walkers::ugolki(backend))
}
