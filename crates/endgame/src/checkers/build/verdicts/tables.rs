//! The solver's working tables: two bits for each position, laid out as the files' grids are.

use crate::checkers::{
    cells::Cells,
    error::{self, DatabaseError},
    grid::{self, Grid},
    king_sets::STRIP,
    layers::{Layers, Section},
    material::{Material, Slice},
};

/// The cells of those sections of one material that are in memory.
struct Table {
    layers: Layers,
    side: usize,
    row_cells: usize,
    block_cells: usize,
    sections: Vec<Vec<Cells>>,
}

/// The tables, by [`Material::id`].
pub struct Tables(Vec<Option<Box<Table>>>);

/// The positions with one placement of the men: a row for each set of the kings of the side that
/// has just moved, and a cell for each set of the mover's.
#[derive(Clone, Copy)]
pub struct Block<'a> {
    pub cells: &'a [Cells],
    pub start: usize,
    pub row_cells: usize,
}

impl Block<'_> {
    #[inline(always)]
    pub fn add_row_to(self, row: usize, out: &mut [Cells]) {
        let start = self.start + row * self.row_cells;
        if let [only] = out {
            *only |= Cells::read(self.cells, start, self.row_cells);
        } else {
            let cells = &self.cells[start / STRIP..][..out.len()];
            out.iter_mut().zip(cells).for_each(|(out, &cells)| *out |= cells);
        }
    }
}

/// The words that a section takes.
pub fn section_length(slice: Slice, layers: &Layers, section: Section) -> u64 {
    let grid = Grid::new(slice.material(section.side));
    grid.bands(layers.placements(section.layer)) as u64 * grid.width() as u64
}

pub fn blank(slice: Slice, layers: &Layers, section: Section) -> Result<Vec<Cells>, DatabaseError> {
    error::filled(section_length(slice, layers, section), Cells::NONE)
}

impl Tables {
    pub fn new() -> Tables {
        Tables((0..Material::IDS).map(|_| None).collect())
    }

    pub fn set(&mut self, slice: Slice, section: Section, cells: Vec<Cells>) {
        let material = slice.material(section.side);
        let table = self.0[material.id()].get_or_insert_with(|| {
            Box::new(Table {
                layers: Layers::new(slice),
                side: section.side,
                row_cells: grid::padded(material.ours.kings),
                block_cells: grid::block_cells(material),
                sections: Section::all(slice).map(|_| Vec::new()).collect(),
            })
        });
        table.sections[section.number()] = cells;
    }

    pub fn remove(&mut self, material: Material) {
        self.0[material.id()] = None;
    }

    /// The block in which the side to move has the men `ours`, and its opponent `theirs`.
    #[inline(always)]
    pub fn block(&self, material: Material, ours: u32, theirs: u32) -> Block<'_> {
        let table = self.0[material.id()].as_deref().expect("the schedule has loaded it");
        let (section, placement) = table.layers.locate(table.side, ours, theirs);
        Block {
            cells: &table.sections[section.number()],
            start: placement * table.block_cells,
            row_cells: table.row_cells,
        }
    }
}
