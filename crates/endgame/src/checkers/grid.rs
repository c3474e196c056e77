//! A section's positions as a grid of cells, in memory and in the files alike.
//!
//! The columns are the sets of the mover's kings or, if it has none, of the opponent's. A line has
//! one placement of all the other pieces. 64 lines are a band, and a band's part in one strip of
//! the columns is a tile.

use super::{
    king_sets::{Jumps, KingSets, STRIP, Setting, Strip},
    layers::{Layers, Section},
    material::Material,
    pieces::{facing, widen},
    sets::{self, KING_SQUARES},
};

/// The lines in a band.
pub const BAND: usize = 64;

/// The room that the sets of so many `kings` take: 1, 32, or whole strips.
#[inline(always)]
pub fn padded(kings: usize) -> usize {
    let count = sets::count(KING_SQUARES, kings);
    if count < STRIP { count } else { count.next_multiple_of(STRIP) }
}

/// The cells for one placement of the men.
#[inline(always)]
pub fn block_cells(material: Material) -> usize {
    padded(material.ours.kings) * padded(material.theirs.kings)
}

#[derive(Clone, Copy, Debug)]
pub struct Grid {
    has_mover_in_columns: bool,
    column_kings: usize,
    line_kings: usize,
}

/// Where a position's cell is in its section.
pub struct Address {
    pub tile: usize,
    pub line: usize,
    pub column: usize,
}

impl Grid {
    #[inline(always)]
    pub fn new(Material { ours, theirs }: Material) -> Grid {
        match ours.kings {
            0 => Grid { has_mover_in_columns: false, column_kings: theirs.kings, line_kings: 0 },
            kings => {
                Grid { has_mover_in_columns: true, column_kings: kings, line_kings: theirs.kings }
            }
        }
    }

    /// The cells in a line, which is also the words that a band takes.
    #[inline(always)]
    pub fn width(self) -> usize {
        padded(self.column_kings)
    }

    #[inline(always)]
    pub fn strips(self) -> usize {
        self.width().div_ceil(STRIP)
    }

    pub fn bands(self, placements: usize) -> usize {
        (placements * padded(self.line_kings)).div_ceil(BAND)
    }

    /// The cell of a `placement` of the men with the kings of these ranks.
    #[inline(always)]
    pub fn address(self, placement: usize, our_rank: usize, their_rank: usize) -> Address {
        let [column, row] =
            if self.has_mover_in_columns { [our_rank, their_rank] } else { [their_rank, 0] };
        let line = placement * padded(self.line_kings) + row;
        Address {
            tile: line / BAND * self.strips() + column / STRIP,
            line: line % BAND,
            column: column % STRIP,
        }
    }

    /// Whether the opponent has a king on the far row in any line of `band`, as after a crowning.
    pub fn may_follow_crowning(self, band: usize) -> bool {
        let rows = padded(self.line_kings);
        rows < BAND || band * BAND % rows + BAND > sets::count(sets::MAN_SQUARES, self.line_kings)
    }
}

/// What the rules say of the lines of one band.
pub struct Band {
    grid: Grid,
    columns: &'static KingSets,
    /// Those lines that have positions.
    lines: Vec<Line>,
}

struct Line {
    number: u8,
    alike: [u8; 2],
    setting: Setting,
    /// The captures of the columns' side, and of the other.
    jumps: [Jumps; 2],
}

/// One line's part in a tile.
#[derive(Clone, Copy)]
pub struct TileLine {
    pub number: usize,
    /// The two earlier lines that are most like it, or else itself.
    pub alike: [u8; 2],
    /// The positions in which no capture is due.
    pub stored: u64,
    /// Those in which the opponent could capture if it were to move.
    pub threatened: u64,
}

impl Band {
    #[inline(always)]
    pub fn new(grid: Grid, layers: &Layers, section: Section, band: usize) -> Band {
        let line_sets = KingSets::of(grid.line_kings);
        let rows = padded(grid.line_kings);
        let own = if grid.has_mover_in_columns { section.side } else { 1 - section.side };
        let mut lines = Vec::with_capacity(BAND);
        let mut placement = band * BAND / rows;
        let mut row = band * BAND % rows;
        let mut setting = Setting::default();
        for number in 0..BAND as u8 {
            if row == rows {
                (placement, row) = (placement + 1, 0);
            }
            if placement >= layers.placements(section.layer) || row >= line_sets.sets.len() {
                break;
            } else if number == 0 || row == 0 {
                let men = layers.men(section.layer, placement);
                setting.own_men = widen(men[own]);
                setting.other_men = facing(men[1 - own]);
            }
            setting.other_kings = line_sets.facing[row];
            if setting.is_legal() {
                let alike = match rows {
                    1 => [1, 2].map(|back| number.checked_sub(back).unwrap_or(number)),
                    _ => line_sets.strips[row / STRIP].alike[row % STRIP]
                        .map(|it| number - (row % STRIP) as u8 + it),
                };
                lines.push(Line {
                    number,
                    alike,
                    setting,
                    jumps: [setting.own_jumps(), setting.other_jumps()],
                });
            }
            row += 1;
        }
        Band { grid, columns: KingSets::of(grid.column_kings), lines }
    }

    #[inline(always)]
    pub fn strip(&self, strip: usize) -> &'static Strip {
        &self.columns.strips[strip]
    }

    /// Replaces `tile` by the lines of the tile in `strip`.
    #[inline(always)]
    pub fn describe(&self, strip: usize, tile: &mut Vec<TileLine>) {
        let strip = self.strip(strip);
        let mover = usize::from(!self.grid.has_mover_in_columns);
        tile.clear();
        for line in &self.lines {
            let room = line.setting.room(strip);
            if room != 0 {
                tile.push(TileLine {
                    number: line.number.into(),
                    alike: line.alike,
                    stored: room & !line.jumps[mover].open(strip),
                    threatened: line.jumps[1 - mover].open(strip),
                });
            }
        }
    }
}
