//! Reading a finished table back, with the captures that its file leaves out worked out again.

use board_host::cpu::with_bit_instructions;
use rayon::prelude::*;

use super::{
    chunks::{Chunks, Workers},
    matrix::Matrix,
    seeds::Seeder,
    tables::{self, Tables},
};
use crate::checkers::{
    build::king_moves::KingMoves,
    cells::Cells,
    error::DatabaseError,
    format::{Contents, OpenBlock, SliceFile, Tiles},
    grid::{self, Grid},
    layers::{Layers, Section},
    material::{Material, Slice},
    pieces::Placements,
    sets::{self, KING_SQUARES, MAN_SQUARES},
    value::Value,
};

/// Which positions of a table are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    All,
    /// Those that can follow a crowning. The others may be wrong.
    AfterCrowning,
}

enum Stored {
    Tiles(Box<Tiles>),
    Slots(Vec<Value>, Placements),
}

/// One material of a finished file.
pub struct Loader {
    material: Material,
    slice: Slice,
    layers: Layers,
    stored: Stored,
    wanted: Wanted,
}

impl Loader {
    pub fn new(
        file: &SliceFile,
        material: Material,
        wanted: Wanted,
    ) -> Result<Loader, DatabaseError> {
        let slice = file.slice;
        let stored = match file.open()?.contents {
            Contents::Tiles(tiles) => Stored::Tiles(tiles.into()),
            Contents::Slots(slots) => Stored::Slots(
                slots.table(usize::from(material != slice.first()))?,
                Placements::new(material),
            ),
        };
        Ok(Loader { material, slice, layers: Layers::new(slice), stored, wanted })
    }

    pub fn material(&self) -> Material {
        self.material
    }

    /// Adds one layer to `tables`, which has those that its captures lead to.
    pub fn load(
        &self,
        layer: usize,
        tables: &mut Tables,
        moves: &KingMoves,
    ) -> Result<(), DatabaseError> {
        for side in self.slice.sides_with(self.material) {
            let section = Section { layer, side };
            let mut cells = tables::blank(self.slice, &self.layers, section)?;
            if let Stored::Tiles(tiles) = &self.stored {
                self.decode(tiles, section, &mut cells)?;
            }
            self.complete(section, &mut cells, tables, moves);
            tables.set(self.slice, section, cells);
        }
        Ok(())
    }

    fn decode(
        &self,
        tiles: &Tiles,
        section: Section,
        cells: &mut [Cells],
    ) -> Result<(), DatabaseError> {
        let grid = Grid::new(self.material);
        let bands = cells.par_chunks_mut(grid.width()).enumerate();
        let bands =
            bands.filter(|&(band, _)| self.wanted == Wanted::All || grid.may_follow_crowning(band));
        bands.try_for_each_init(OpenBlock::default, |block, (band, cells)| {
            tiles.read_band(section, band, cells, block)
        })
    }

    fn complete(&self, section: Section, cells: &mut [Cells], tables: &Tables, moves: &KingMoves) {
        let chunks = Chunks::new(self.slice, &self.layers, section.layer);
        let row_cells = grid::padded(self.material.ours.kings);
        let workers = Workers::new(|| {
            let seeder = Seeder::new(tables, moves, self.material);
            (Matrix::new(seeder.values.columns, seeder.values.rows), seeder)
        });
        cells.par_chunks_mut(chunks.words()).enumerate().for_each(|(chunk, cells)| {
            workers.with(|(captures, seeder)| {
                for (start, men) in chunks.placements(chunk) {
                    let men = [men[section.side], men[1 - section.side]];
                    self.add_slots(men, cells, start);
                    with_bit_instructions(
                        #[inline(always)]
                        || {
                            seeder.seed_captures(men);
                            captures.transpose_from(&seeder.values);
                            captures.add_to(cells, start, row_cells);
                        },
                    );
                }
            });
        });
    }

    /// Adds the quiet positions of one placement, where the file has slots.
    fn add_slots(&self, men: [u32; 2], cells: &mut [Cells], start: usize) {
        let Stored::Slots(slots, placements) = &self.stored else { return };
        let Material { ours, theirs } = self.material;
        let [our_rank, their_rank] = men.map(|set| sets::size_and_rank(set).1);
        let number = our_rank * sets::count(MAN_SQUARES, theirs.men) + their_rank;
        let mut slots = slots[number * self.material.king_placements()..].iter();
        let their_sets = sets::count(KING_SQUARES, theirs.kings) as u32;
        let row_cells = grid::padded(ours.kings);
        placements.for_each(number, |kings, pieces| {
            let verdict = slots.next().map_or(Cells::NONE, |value| Cells::all(value.verdict()));
            let column = (kings as u32 / their_sets) as usize;
            let row = (kings as u32 % their_sets) as usize;
            (verdict & u64::from(!pieces.has_capture()))
                .add_to(cells, start + row * row_cells + column);
        });
    }
}
