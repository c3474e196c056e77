//! Self-play, and fitting the network to it.
//!
//! Training is on cross-entropy, with a small linear term that keeps won positions apart. It
//! uses the symmetry of the colours, and in Ugolki the a1-h8 mirror.

mod fit;
mod model;
mod policy;
mod recipe;
mod sample;
mod self_play;
mod soap;
mod sparse;

use std::{fs, io::Write, path::Path};

use anyhow::Context;

pub use fit::{TrainArgs, train};
pub use recipe::{RebuildArgs, Recipe, rebuild};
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
