//! Reading verdicts of version 2: for each section a model, blocks of coded tiles, and their index.

use std::{ops::Range, sync::OnceLock};

use board_core::Verdict;
use board_host::cpu::with_bit_instructions;

use super::{
    SliceFile,
    header::{BlockChecksum, DIRECTORY_ENTRY},
    source::Source,
    tile::{Model, Outline, Tile, VERDICTS},
};
use crate::checkers::{
    cells::Cells,
    error::DatabaseError,
    grid::{BAND, Band, Grid},
    king_sets::STRIP,
    layers::{Layers, Section},
};

pub const TILES_PER_BLOCK: usize = 32;
/// An index has where each block begins, and where the last ends.
const INDEX_ENTRY: usize = size_of::<u64>();
/// No digit takes more than two bytes, and no tile's length more than two.
const LONGEST_BLOCK: u64 = (TILES_PER_BLOCK * (2 * BAND * STRIP + 3) + BlockChecksum::BYTES) as u64;

/// A section's entry in the directory.
#[derive(Clone, Copy, Default)]
pub struct Entry {
    pub index_at: u64,
    /// 0 for even odds in every context.
    pub model_at: u64,
    pub model_checksum: u32,
}

impl Entry {
    pub fn to_bytes(self) -> Vec<u8> {
        [
            &self.index_at.to_le_bytes()[..],
            &self.model_at.to_le_bytes(),
            &self.model_checksum.to_le_bytes(),
        ]
        .concat()
    }

    fn from_bytes(bytes: &[u8; DIRECTORY_ENTRY]) -> Entry {
        let [.., a, b, c, d] = *bytes;
        let offset = |number: usize| u64::from_le_bytes(bytes.as_chunks().0[number]);
        Entry {
            index_at: offset(0),
            model_at: offset(1),
            model_checksum: u32::from_le_bytes([a, b, c, d]),
        }
    }

    pub fn checksum(self, file: &SliceFile, section: Section) -> BlockChecksum {
        BlockChecksum { label: file.label(), part: section.number(), model: self.model_checksum }
    }
}

pub struct Tiles {
    file: SliceFile,
    source: Source,
    directory: Vec<Entry>,
    layers: OnceLock<Layers>,
    /// Each at the first section that has it.
    models: Vec<OnceLock<Model>>,
}

enum Code {
    Uniform(Verdict),
    /// The range of its block that it takes.
    Coded(Range<usize>),
}

/// The block that was read last, which neighbouring tiles share.
#[derive(Default)]
pub struct OpenBlock {
    place: Option<(Section, usize)>,
    bytes: Vec<u8>,
    codes: Vec<Code>,
}

impl Tiles {
    pub fn new(file: SliceFile, source: Source, directory: &[u8]) -> Tiles {
        let directory: Vec<Entry> = directory.as_chunks().0.iter().map(Entry::from_bytes).collect();
        let models = directory.iter().map(|_| OnceLock::new()).collect();
        Tiles { file, source, directory, layers: OnceLock::new(), models }
    }

    #[inline(always)]
    pub fn layers(&self) -> &Layers {
        self.layers.get_or_init(|| Layers::new(self.file.slice))
    }

    fn grid(&self, section: Section) -> Grid {
        Grid::new(self.file.slice.material(section.side))
    }

    fn tile_count(&self, section: Section) -> usize {
        let grid = self.grid(section);
        grid.bands(self.layers().placements(section.layer)) * grid.strips()
    }

    fn model(&self, section: Section) -> Result<&Model, DatabaseError> {
        let Entry { model_at, model_checksum, .. } = self.directory[section.number()];
        let is_same =
            |other: &Entry| (other.model_at, other.model_checksum) == (model_at, model_checksum);
        let shared =
            &self.models[self.directory.iter().position(is_same).unwrap_or(section.number())];
        if let Some(model) = shared.get() {
            return Ok(model);
        } else if model_at == 0 {
            return Ok(shared.get_or_init(Model::even));
        }
        let bytes = self.source.read(model_at, Model::BYTES)?;
        let model = Model::from_bytes(&bytes).filter(|_| crc32fast::hash(&bytes) == model_checksum);
        let model = model.ok_or_else(|| self.source.damage())?;
        Ok(shared.get_or_init(|| model))
    }

    fn open_block(
        &self,
        section: Section,
        number: usize,
        block: &mut OpenBlock,
    ) -> Result<(), DatabaseError> {
        if block.place == Some((section, number)) {
            return Ok(());
        }
        block.place = None;
        let entry = self.directory[section.number()];
        let bounds = self
            .source
            .read(entry.index_at.saturating_add((number * INDEX_ENTRY) as u64), 2 * INDEX_ENTRY)?;
        let [start, end] = [0, 1].map(|number| u64::from_le_bytes(bounds.as_chunks().0[number]));
        let length = end.checked_sub(start).filter(|&length| length <= LONGEST_BLOCK);
        block.bytes = self
            .source
            .read(start, length.ok_or_else(|| self.source.damage())? as usize)?
            .into_owned();

        let tiles = (self.tile_count(section) - number * TILES_PER_BLOCK).min(TILES_PER_BLOCK);
        let bytes = entry.checksum(&self.file, section).verify(number, &block.bytes);
        block.codes = bytes
            .and_then(|bytes| parse_block(bytes, tiles))
            .ok_or_else(|| self.source.damage())?;
        block.place = Some((section, number));
        Ok(())
    }

    /// One tile. Its cells that are not stored have no meaning.
    pub fn tile(&self, section: Section, tile: usize) -> Result<Tile, DatabaseError> {
        let mut block = OpenBlock::default();
        self.open_block(section, tile / TILES_PER_BLOCK, &mut block)?;
        let code = match &block.codes[tile % TILES_PER_BLOCK] {
            Code::Uniform(verdict) => return Ok([Cells::all(*verdict); BAND]),
            Code::Coded(range) => &block.bytes[range.clone()],
        };
        let model = self.model(section)?;
        let grid = self.grid(section);
        let strip = tile % grid.strips();
        Ok(with_bit_instructions(
            #[inline(always)]
            || {
                let band = Band::new(grid, self.layers(), section, tile / grid.strips());
                let mut lines = Vec::with_capacity(BAND);
                band.describe(strip, &mut lines);
                Outline { lines: &lines, strip: band.strip(strip) }.decode(code, model)
            },
        ))
    }

    /// Adds the stored cells of the band `number` to `cells`, which has its lines end to end.
    pub fn read_band(
        &self,
        section: Section,
        number: usize,
        cells: &mut [Cells],
        block: &mut OpenBlock,
    ) -> Result<(), DatabaseError> {
        let model = self.model(section)?;
        let grid = self.grid(section);
        with_bit_instructions(
            #[inline(always)]
            || {
                let band = Band::new(grid, self.layers(), section, number);
                let mut lines = Vec::with_capacity(BAND);
                for strip in 0..grid.strips() {
                    let tile = number * grid.strips() + strip;
                    self.open_block(section, tile / TILES_PER_BLOCK, block)?;
                    band.describe(strip, &mut lines);
                    let outline = Outline { lines: &lines, strip: band.strip(strip) };
                    let tile = match &block.codes[tile % TILES_PER_BLOCK] {
                        Code::Uniform(verdict) => [Cells::all(*verdict); BAND],
                        Code::Coded(range) => outline.decode(&block.bytes[range.clone()], model),
                    };
                    for line in &lines {
                        (tile[line.number] & line.stored)
                            .add_to(cells, line.number * grid.width() + strip * STRIP);
                    }
                }
                Ok(())
            },
        )
    }

    pub fn check(&self) -> Result<(), DatabaseError> {
        let mut block = OpenBlock::default();
        for section in Section::all(self.file.slice) {
            self.model(section)?;
            let blocks = self.tile_count(section).div_ceil(TILES_PER_BLOCK);
            (0..blocks).try_for_each(|number| self.open_block(section, number, &mut block))?;
        }
        Ok(())
    }
}

/// A block has a number for each tile, and then the codes. Numbers below 3 are uniform verdicts,
/// and the others are 3 more than a code's length.
fn parse_block(bytes: &[u8], tiles: usize) -> Option<Vec<Code>> {
    let mut rest = bytes.iter().map(|&byte| usize::from(byte));
    let mut next_number = |_| match rest.next()? {
        low @ ..128 => Some(low),
        low => Some(low - 128 + 128 * rest.next()?),
    };
    let numbers: Vec<usize> = (0..tiles).map(&mut next_number).collect::<Option<_>>()?;
    let mut end = bytes.len() - rest.len();
    let code = |number: usize| match VERDICTS.get(number) {
        Some(&verdict) => Code::Uniform(verdict),
        None => {
            let start = end;
            end += number - VERDICTS.len();
            Code::Coded(start..end)
        }
    };
    let codes = numbers.into_iter().map(code).collect();
    (end == bytes.len()).then_some(codes)
}

#[cfg(test)]
mod tests {
    use board_core::Rng;

    use super::*;
    use crate::checkers::material::Slice;

    /// A fuzzer cannot get past the checksums to here.
    #[test]
    fn any_bytes_under_a_right_checksum_decode_without_a_panic() {
        let slice = Slice::all(4)[4];
        let band = Band::new(
            Grid::new(slice.first()),
            &Layers::new(slice),
            Section { layer: 6, side: 0 },
            0,
        );
        let mut lines = Vec::new();
        band.describe(0, &mut lines);
        let outline = Outline { lines: &lines, strip: band.strip(0) };
        let mut rng = Rng::new(1);
        let mut decoded = 0;
        for _ in 0..20_000 {
            let mut byte = || [rng.below(12), rng.below(256), 255][rng.below(3)] as u8;
            let bytes: Vec<u8> = (0..byte() % 12).map(|_| byte()).collect();
            for code in parse_block(&bytes, 2).into_iter().flatten() {
                if let Code::Coded(range) = code {
                    let tile = outline.decode(&bytes[range], &Model::even());
                    assert!(tile.iter().all(|cells| cells.lost & !cells.not_won == 0));
                    decoded += 1;
                }
            }
        }
        assert!(decoded > 20, "{decoded}");
    }
}
