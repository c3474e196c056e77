//! One slice's file, in either version. docs/formats.md has the layouts.

mod first_version;
mod header;
mod range_coder;
mod runs;
pub mod slots;
mod source;
mod tile;
mod tile_writer;
mod tiles;
mod unfinished;

use std::path::{Path, PathBuf};

use self::{
    first_version::FirstVersion,
    header::{Header, Label},
    slots::Slots,
    source::Source,
};
pub use self::{
    tile::{Tile, VERDICTS},
    tile_writer::TileWriter,
    tiles::{OpenBlock, Tiles},
    unfinished::Unfinished,
};
use super::{
    error::{DatabaseError, Flaw},
    material::Slice,
    value::{Detail, Value},
};

/// The slots in a block.
pub const BLOCK: usize = 1024;

pub type Block = [Value; BLOCK];

/// The file of one slice in one folder.
#[derive(Clone, Debug)]
pub struct SliceFile {
    pub slice: Slice,
    pub detail: Detail,
    pub path: PathBuf,
}

/// A file whose header is sound.
pub struct OpenFile {
    pub file: SliceFile,
    /// Its losses, draws and wins, which version 1 does not state.
    pub census: Option<[u64; 3]>,
    pub contents: Contents,
}

pub enum Contents {
    Slots(Slots),
    Tiles(Tiles),
}

impl SliceFile {
    pub fn new(dir: &Path, slice: Slice, detail: Detail) -> SliceFile {
        let extension = match detail {
            Detail::Verdicts => "wld",
            Detail::Distances => "dtw",
        };
        SliceFile { slice, detail, path: dir.join(format!("{slice}.{extension}")) }
    }

    /// The most detailed file that `dir` has for `slice`.
    pub fn find(dir: &Path, slice: Slice) -> Option<SliceFile> {
        let files = [Detail::Distances, Detail::Verdicts].map(|kind| Self::new(dir, slice, kind));
        files.into_iter().find(|file| file.path.exists())
    }

    fn label(&self) -> Label {
        header::label(self.slice, self.detail)
    }

    /// Reads the header alone.
    pub fn open(&self) -> Result<OpenFile, DatabaseError> {
        self.open_from(Source::on_disk(self.path.clone())?)
    }

    /// Reads the whole file into memory, and checks it.
    pub fn load(&self) -> Result<OpenFile, DatabaseError> {
        // What is no database at all is refused before it takes memory.
        self.open()?;
        let file = self.open_from(Source::in_memory(self.path.clone())?)?;
        file.check().map(|()| file)
    }

    fn open_from(&self, mut source: Source) -> Result<OpenFile, DatabaseError> {
        let (header, label) = header::read(&source)?;
        source.close();
        let file = self.clone();
        let (census, contents) = match header {
            Header::First { checksum, table_lengths } => {
                let first = FirstVersion::new(checksum, table_lengths);
                if label != self.label() {
                    first.check(&source)?;
                    return Err(source.refusal(Flaw::Misnamed));
                }
                (None, Contents::Slots(Slots::new(file, source, Some(first))?))
            }
            Header::Second { .. } if label != self.label() => {
                return Err(source.refusal(Flaw::Misnamed));
            }
            Header::Second { census, .. }
                if census.into_iter().fold(0, u64::saturating_add) != self.slice.positions() =>
            {
                return Err(source.damage());
            }
            Header::Second { census, directory } => match self.detail {
                Detail::Distances => {
                    (Some(census), Contents::Slots(Slots::new(file, source, None)?))
                }
                Detail::Verdicts => {
                    (Some(census), Contents::Tiles(Tiles::new(file, source, &directory)))
                }
            },
        };
        Ok(OpenFile { file: self.clone(), census, contents })
    }
}

impl OpenFile {
    /// Reads every byte, and checks it against its checksum.
    pub fn check(&self) -> Result<(), DatabaseError> {
        match &self.contents {
            Contents::Slots(slots) => slots.check(),
            Contents::Tiles(tiles) => tiles.check(),
        }
    }
}
