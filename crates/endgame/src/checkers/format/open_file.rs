//! Opening a slice's file, in either version.

use super::{
    first_version::FirstVersion,
    header::{self, Header},
    slice_file::SliceFile,
    slots::Slots,
    source::Source,
    tiles::Tiles,
};
use crate::checkers::{
    error::{DatabaseError, Flaw},
    value::Detail,
};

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
