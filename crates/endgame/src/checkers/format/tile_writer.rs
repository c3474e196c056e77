//! Writing verdicts of version 2, a section at a time.

use board_host::cpu::with_bit_instructions;
use rayon::prelude::*;

use super::{
    tile::{Counts, Model, Outline, Tile, VERDICTS},
    tiles::{Entry, TILES_PER_BLOCK},
    unfinished::Unfinished,
};
use crate::checkers::{
    cells::Cells,
    error::DatabaseError,
    grid::{BAND, Band, Grid},
    king_sets::STRIP,
    layers::{Layers, Section},
};

/// About so many tiles are coded by one thread at a time.
const TILES_PER_TASK: usize = 128;
/// A model is fitted to about so many tasks, spread over the section.
const SAMPLED_TASKS: usize = 48;

pub struct TileWriter {
    out: Unfinished,
    directory: Vec<Entry>,
    /// For each side to move, the latest model and its entry.
    models: [(Model, Entry); 2],
}

/// The cells of a section, in tasks of whole bands.
struct Tasks<'a> {
    grid: Grid,
    layers: &'a Layers,
    section: Section,
    cells: &'a [Cells],
}

impl Tasks<'_> {
    fn bands_per_task(&self) -> usize {
        TILES_PER_TASK.div_ceil(self.grid.strips())
    }

    fn count(&self) -> usize {
        (self.cells.len() / self.grid.width()).div_ceil(self.bands_per_task())
    }

    #[inline(always)]
    fn for_each_tile(&self, task: usize, mut visit: impl FnMut(Outline<'_>, &Tile)) {
        let width = self.grid.width();
        let bands = self.cells.chunks(width).enumerate().skip(task * self.bands_per_task());
        with_bit_instructions(
            #[inline(always)]
            || {
                let mut lines = Vec::with_capacity(BAND);
                let mut tile = [Cells::NONE; BAND];
                for (number, cells) in bands.take(self.bands_per_task()) {
                    let band = Band::new(self.grid, self.layers, self.section, number);
                    for strip in 0..self.grid.strips() {
                        band.describe(strip, &mut lines);
                        for line in &lines {
                            tile[line.number] = Cells::read(
                                cells,
                                line.number * width + strip * STRIP,
                                width.min(STRIP),
                            );
                        }
                        visit(Outline { lines: &lines, strip: band.strip(strip) }, &tile);
                    }
                }
            },
        );
    }

    fn counted(&self, task: usize) -> Counts {
        let mut counts = Counts::new();
        self.for_each_tile(
            task,
            #[inline(always)]
            |outline, tile| {
                if outline.uniform(tile).is_none() {
                    outline.count(tile, &mut counts);
                }
            },
        );
        counts
    }

    /// Each tile's number in its block, and the codes.
    fn encoded(&self, task: usize, model: &Model) -> (Vec<u16>, Vec<u8>) {
        let mut numbers = Vec::new();
        let mut codes = Vec::new();
        self.for_each_tile(
            task,
            #[inline(always)]
            |outline, tile| {
                let before = codes.len();
                numbers.push(match outline.uniform(tile) {
                    Some(verdict) => verdict as u16,
                    None => {
                        outline.encode(tile, model, &mut codes);
                        (VERDICTS.len() + codes.len() - before) as u16
                    }
                });
            },
        );
        (numbers, codes)
    }
}

impl TileWriter {
    pub fn new(out: Unfinished) -> TileWriter {
        let directory = Section::all(out.file().slice).map(|_| Entry::default()).collect();
        TileWriter { out, directory, models: [(); 2].map(|()| (Model::even(), Entry::default())) }
    }

    pub fn write(
        &mut self,
        layers: &Layers,
        section: Section,
        cells: &[Cells],
    ) -> Result<(), DatabaseError> {
        if cells.is_empty() {
            return Ok(());
        }
        let grid = Grid::new(self.out.file().slice.material(section.side));
        let tasks = Tasks { grid, layers, section, cells };
        self.choose_model(&tasks)?;
        let (model, entry) = &self.models[section.side];
        let encoded: Vec<_> =
            (0..tasks.count()).into_par_iter().map(|task| tasks.encoded(task, model)).collect();

        let checksum = entry.checksum(self.out.file(), section);
        let mut tiles =
            encoded.iter().flat_map(|(numbers, codes)| split(numbers, codes)).peekable();
        let mut index = vec![self.out.length()];
        while tiles.peek().is_some() {
            let block = assemble(tiles.by_ref().take(TILES_PER_BLOCK));
            self.out.append(&block)?;
            self.out.append(&checksum.of(index.len() - 1, &block))?;
            index.push(self.out.length());
        }
        self.directory[section.number()] = Entry { index_at: self.out.length(), ..*entry };
        index.into_iter().try_for_each(|offset| self.out.append(&offset.to_le_bytes()))
    }

    /// Writes a new model if that saves more than its own size.
    fn choose_model(&mut self, tasks: &Tasks<'_>) -> Result<(), DatabaseError> {
        // An odd stride does not keep step with the rows of a placement.
        let stride = (tasks.count() / SAMPLED_TASKS).max(6) | 1;
        let sampled = (0..tasks.count()).into_par_iter().step_by(stride);
        let counts = sampled.map(|task| tasks.counted(task)).reduce(Counts::new, Counts::merged);
        let scale = tasks.count() as f64 / tasks.count().div_ceil(stride) as f64;
        let fitted = Model::fitted(&counts);
        let latest = &mut self.models[tasks.section.side];
        if (latest.0.cost(&counts) - fitted.cost(&counts)) * scale > 2.0 * Model::BYTES as f64 {
            let bytes = fitted.to_bytes();
            let entry = Entry {
                index_at: 0,
                model_at: self.out.length(),
                model_checksum: crc32fast::hash(&bytes),
            };
            *latest = (fitted, entry);
            self.out.append(&bytes)?;
        }
        Ok(())
    }

    pub fn finish(self, census: [u64; 3]) -> Result<(), DatabaseError> {
        let directory: Vec<u8> = self.directory.into_iter().flat_map(Entry::to_bytes).collect();
        self.out.finish(census, &directory)
    }
}

/// Each tile's number, with its code.
fn split<'a>(numbers: &'a [u16], mut codes: &'a [u8]) -> impl Iterator<Item = (u16, &'a [u8])> {
    numbers.iter().map(move |&number| {
        let code;
        (code, codes) = codes.split_at(usize::from(number).saturating_sub(VERDICTS.len()));
        (number, code)
    })
}

fn assemble<'a>(tiles: impl Iterator<Item = (u16, &'a [u8])>) -> Vec<u8> {
    let mut block = Vec::new();
    let mut codes = Vec::new();
    for (number, code) in tiles {
        match number {
            ..128 => block.push(number as u8),
            _ => block.extend([number as u8 | 128, (number / 128) as u8]),
        }
        codes.extend_from_slice(code);
    }
    block.append(&mut codes);
    block
}
