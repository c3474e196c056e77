//! Numbering a slice's placements of the men, layer by layer.
//!
//! A set's advance is the sum of its men's rows, and a placement's layer is the sum of both
//! advances. A man's step leads to the next layer, so a build needs only two at a time.

use std::sync::OnceLock;

use super::{
    MAX_PIECES,
    material::{LAST_MAN_ROW, Slice},
    pieces,
    sets::{self, MAN_SQUARES},
};

/// The sets of one number of men.
pub struct MenSets {
    /// For each advance, the sets in order of rank.
    pub by_advance: Vec<Vec<u32>>,
    /// By rank, each set's advance and its index among those.
    places: Vec<(u8, u32)>,
}

impl MenSets {
    pub fn of(men: usize) -> &'static MenSets {
        static ALL: [OnceLock<MenSets>; MAX_PIECES] = [const { OnceLock::new() }; MAX_PIECES];
        ALL[men].get_or_init(|| {
            let mut by_advance = vec![Vec::new(); LAST_MAN_ROW * men + 1];
            let place = |set: u32| {
                let advance: u32 = pieces::squares(set).map(|man| man.trailing_zeros() / 4).sum();
                let group: &mut Vec<u32> = &mut by_advance[advance as usize];
                group.push(set);
                (advance as u8, group.len() as u32 - 1)
            };
            let places = sets::all(MAN_SQUARES, men).into_iter().map(place).collect();
            MenSets { by_advance, places }
        })
    }

    #[inline(always)]
    fn place(&self, set: u32) -> (usize, usize) {
        let (advance, index) = self.places[sets::size_and_rank(set).1];
        (advance.into(), index as usize)
    }

    fn count(&self, advance: usize) -> usize {
        self.by_advance.get(advance).map_or(0, Vec::len)
    }
}

/// The positions of one layer with one force to move: 0 for the slice's first, 1 for its second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Section {
    pub layer: usize,
    pub side: usize,
}

impl Section {
    pub fn all(slice: Slice) -> impl Iterator<Item = Section> {
        (0..slice.layers()).flat_map(|layer| [0, 1].map(|side| Section { layer, side }))
    }

    /// Its place among [`all`](Self::all).
    #[inline(always)]
    pub fn number(self) -> usize {
        2 * self.layer + self.side
    }
}

/// The placements of a slice's men. Where the forces are equal, the two sets come in one order.
pub struct Layers {
    men: [&'static MenSets; 2],
    is_symmetric: bool,
    /// For each layer, a row with where each advance of the first force begins, and then the end.
    starts: Vec<usize>,
    row_length: usize,
}

impl Layers {
    pub fn new(slice: Slice) -> Layers {
        let men = [slice.first().ours, slice.first().theirs].map(|force| MenSets::of(force.men));
        let is_symmetric = slice.is_symmetric();
        let row_length = men[0].by_advance.len() + 1;
        let mut starts = Vec::new();
        for layer in 0..slice.layers() {
            let mut start = 0;
            for first in 0..row_length {
                starts.push(start);
                let Some(second) = layer.checked_sub(first) else { continue };
                let count = men[0].count(first);
                if !is_symmetric || first < second {
                    start += count * men[1].count(second);
                } else if first == second {
                    start += triangle(count);
                }
            }
        }
        Layers { men, is_symmetric, starts, row_length }
    }

    #[inline(always)]
    fn starts(&self, layer: usize) -> &[usize] {
        &self.starts[layer * self.row_length..][..self.row_length]
    }

    /// The number of placements, with those in which two men share a square.
    pub fn placements(&self, layer: usize) -> usize {
        self.starts(layer)[self.row_length - 1]
    }

    /// The section and the placement's number there, where the force `side` is to move with the
    /// men `ours`.
    #[inline(always)]
    pub fn locate(&self, mut side: usize, ours: u32, theirs: u32) -> (Section, usize) {
        let [first, second] = if side == 0 { [ours, theirs] } else { [theirs, ours] };
        let mut first = self.men[0].place(first);
        let mut second = self.men[1].place(second);
        if self.is_symmetric && first > second {
            std::mem::swap(&mut first, &mut second);
            side = 1 - side;
        }
        let layer = first.0 + second.0;
        let within = if self.is_symmetric && first.0 == second.0 {
            triangle(second.1) + first.1
        } else {
            first.1 * self.men[1].count(second.0) + second.1
        };
        (Section { layer, side }, self.starts(layer)[first.0] + within)
    }

    /// The men of the first and the second force in a layer's placement `number`.
    #[inline]
    pub fn men(&self, layer: usize, number: usize) -> [u32; 2] {
        let starts = self.starts(layer);
        let advance = starts.partition_point(|&start| start <= number) - 1;
        let within = number - starts[advance];
        let firsts = &self.men[0].by_advance[advance];
        let seconds = &self.men[1].by_advance[layer - advance];
        if self.is_symmetric && 2 * advance == layer {
            let second = ((8 * within + 1).isqrt() - 1) / 2;
            [firsts[within - triangle(second)], seconds[second]]
        } else {
            [firsts[within / seconds.len()], seconds[within % seconds.len()]]
        }
    }
}

#[inline(always)]
fn triangle(side: usize) -> usize {
    side * (side + 1) / 2
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_placement_has_one_number() {
        for slice in (2..=4).flat_map(Slice::all) {
            let layers = Layers::new(slice);
            let mut ordered_pairs = 0;
            for layer in 0..slice.layers() {
                for number in 0..layers.placements(layer) {
                    let [first, second] = layers.men(layer, number);
                    assert_eq!(
                        layers.locate(0, first, second),
                        (Section { layer, side: 0 }, number)
                    );
                    assert_eq!(
                        layers.locate(1, second, first),
                        (Section { layer, side: 1 }, number)
                    );
                    ordered_pairs += 1 + usize::from(slice.is_symmetric() && first != second);
                }
            }
            assert_eq!(ordered_pairs, slice.first().men_placements(), "{slice}");
        }
    }
}
