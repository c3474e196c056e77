//! The input names a file of a small set of databases, and changes it. The file is refused unless
//! it is as it was. With its checksum mended it may be believed, but still nothing panics.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::LazyLock,
};

use board_core::{Checkers, Oracle};
use board_endgame::{Builder, Databases, OnDemand};

use crate::assert_printable;

const CHECKSUM: std::ops::Range<usize> = 12..16;
const PROBES: [&str; 4] = ["B:WK32:BK1", "W:W22:B18", "W:W22:B11,18", "B:W30:BK1,5"];

/// Distances for two pieces, and verdicts for three.
fn builder(pieces: usize) -> Builder {
    Builder::new(pieces).with_distances(2).with_threads(1)
}

/// The names and bytes of the sound files, the two-piece ones first.
static SOUND: LazyLock<Vec<(PathBuf, Vec<u8>)>> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    builder(3).plan(&folder).unwrap().run(|_| {}).unwrap();
    let paths = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
    let read = |path: PathBuf| (path.file_name().unwrap().into(), fs::read(path).unwrap());
    let mut files: Vec<(PathBuf, _)> = paths.map(read).collect();
    files.retain(|(_, bytes): &(_, Vec<u8>)| !bytes.is_empty());
    files.sort_by_key(|(name, _)| (name.extension().map(ToOwned::to_owned), name.clone()));
    files
});

const FIRST_VERSION: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/endgame/tests/golden");

pub fn check(input: &[u8]) {
    let [file, mode, edits @ ..] = input else { return };
    let (name, sound) = &SOUND[usize::from(*file) % SOUND.len()];
    let older = (mode & 4 != 0).then(|| fs::read(Path::new(FIRST_VERSION).join(name)).unwrap());
    let sound = older.as_ref().unwrap_or(sound);
    let mut bytes = if mode & 1 == 0 { edited(sound, edits) } else { edits.to_vec() };
    let is_mended = mode & 2 != 0 && bytes.len() >= CHECKSUM.end;
    if is_mended {
        let summed = if older.is_some() { bytes.len() } else { header_length(sound) };
        let checksum = crc32fast::hash(&bytes[CHECKSUM.end..summed.min(bytes.len())]);
        bytes[CHECKSUM].copy_from_slice(&checksum.to_le_bytes());
    }
    let folder = tempfile::tempdir().unwrap();
    for (other, sound) in &*SOUND {
        fs::write(folder.path().join(other), if other == name { &bytes } else { sound }).unwrap();
    }
    match OnDemand::default().open(&folder) {
        Ok(databases) => probe(&databases),
        Err(error) => assert_printable(error),
    }
    match Databases::open(&folder) {
        Ok(databases) => {
            assert!(is_mended || bytes == *sound, "a changed file was believed");
            probe(&databases);
            if mode & 0xf8 == 0xf8 {
                verify_and_build_on(&databases, folder.path());
            }
        }
        Err(error) => assert_printable(error),
    }
}

/// That of version 2, with a directory of two sections a level where there are no distances.
fn header_length(sound: &[u8]) -> usize {
    let levels = 6 * usize::from(sound[16] + sound[18]) + 1;
    56 + if sound[20] == 0 { 40 * levels } else { 0 }
}

/// Each three bytes of `edits` are a place and its new byte. One left over cuts the file short.
fn edited(sound: &[u8], edits: &[u8]) -> Vec<u8> {
    let (mut bytes, (edits, rest)) = (sound.to_vec(), edits.as_chunks());
    for &[low, high, byte] in edits {
        bytes[usize::from(u16::from_le_bytes([low, high])) % sound.len()] = byte;
    }
    if let [cut] = rest {
        bytes.truncate(sound.len().saturating_sub(usize::from(*cut)));
    }
    bytes
}

fn probe(databases: &Databases) {
    for position in PROBES.map(|fen| fen.parse::<Checkers>().unwrap()) {
        databases.probe(&position);
        databases.best_move(&board_core::Game::new(position));
    }
}

/// This is slow, so few inputs ask for it.
fn verify_and_build_on(databases: &Databases, dir: &Path) {
    if let Err(error) = databases.verify(2, |_| {}) {
        assert_printable(error);
    }
    let (last, _) = SOUND.last().unwrap();
    fs::remove_file(dir.join(last)).unwrap();
    if let Err(error) = builder(3).plan(dir).and_then(|plan| plan.run(|_| {})) {
        assert_printable(error);
    }
}
