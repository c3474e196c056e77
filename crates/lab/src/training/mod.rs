//! Self-play, and fitting the network to it.
//!
//! Checkers games start with up to four men a side taken off and 3 to 8 random plies, and Ugolki games
//! with 2 to 7. Six Ugolki games of ten are under `tournament`, three under the basic rules, and one
//! under other deadlines. Every other game branches off the one before, and one move in 60 is random.
//!
//! A position's label is a TD(λ) return with λ = 0.85. Each ply discounts it by 0.1%, so that the
//! network learns to make progress. Positions with a compulsory capture are left out, since the search
//! never evaluates them. A checkers game that reaches the databases takes its result from them, and
//! goes on for 20 quick plies, labelled three parts by the databases and one by the search.
//!
//! Training is Adam on cross-entropy, with a small term on the log-odds that keeps won positions
//! apart. It uses the symmetry of the colours, and in Ugolki the a1-h8 mirror.

mod fit;
mod model;
mod recipe;
mod sample;
mod self_play;

use std::{fs, io::Write, path::Path};

use anyhow::Context;

pub use fit::{TrainArgs, train};
pub use recipe::{RebuildArgs, rebuild};
pub use self_play::{SelfPlayArgs, self_play};

/// Writes the whole file or none of it, so that a file that exists is a finished step.
fn save(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let folder = folder.unwrap_or(Path::new("."));
    let write = || {
        fs::create_dir_all(folder)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(bytes)?;
        file.persist(path).map(drop).map_err(|error| error.error)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
