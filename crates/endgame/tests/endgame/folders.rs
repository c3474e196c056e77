//! Small folders of databases to test on.

use std::{collections::BTreeMap, ffi::OsString, fs, path::Path};

use board_endgame::Builder;
use tempfile::TempDir;

pub const DISTANCES: &str = "0m1k-0m1k.dtw";
pub const VERDICTS: &str = "1m1k-1m0k.wld";

/// Both kinds of file, quickly.
pub fn builder() -> Builder {
    Builder::new(3).with_distances(2).with_threads(1)
}

pub fn build(builder: Builder, dir: &Path) {
    builder.plan(dir).unwrap().run(|_| {}).unwrap();
}

pub fn built(builder: Builder) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    build(builder, folder.path());
    folder
}

/// A copy of the files that af3ac32 wrote for `builder`.
pub fn first_version() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let golden = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/golden")).unwrap();
    for entry in golden.map(Result::unwrap).filter(|entry| entry.path().is_file()) {
        fs::write(folder.path().join(entry.file_name()), fs::read(entry.path()).unwrap()).unwrap();
    }
    folder
}

pub fn contents(folder: &TempDir) -> BTreeMap<OsString, Vec<u8>> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    entries.map(|entry| (entry.file_name(), fs::read(entry.path()).unwrap())).collect()
}
