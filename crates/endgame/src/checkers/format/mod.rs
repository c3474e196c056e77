//! One slice's file, in either version. FORMAT.md has the layouts.

mod first_version;
mod header;
mod open_file;
mod range_coder;
mod runs;
mod slice_file;
pub mod slots;
mod source;
mod tile;
mod tile_writer;
mod tiles;
mod unfinished;

pub use self::{
    header::{BLOCK, Block},
    open_file::{Contents, OpenFile},
    slice_file::SliceFile,
    tile::{Tile, VERDICTS},
    tile_writer::TileWriter,
    tiles::{OpenBlock, Tiles},
    unfinished::Unfinished,
};
