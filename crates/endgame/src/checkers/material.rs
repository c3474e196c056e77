//! How many men and kings each side has, and the slices into which that cuts the databases.

use std::fmt;

use super::sets::{self, KING_SQUARES, MAN_SQUARES};

/// One side's numbers of men and kings, each below 8.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Force {
    pub men: usize,
    pub kings: usize,
}

impl Force {
    pub fn pieces(self) -> usize {
        self.men + self.kings
    }

    /// This force after one of its men is crowned.
    pub fn crowned(self) -> Option<Force> {
        Some(Force { men: self.men.checked_sub(1)?, kings: self.kings + 1 })
    }

    /// What can be left of this force after a capture, if anything is.
    fn remnants(self) -> impl Iterator<Item = Force> {
        let parts = (0..=self.men)
            .flat_map(move |men| (0..=self.kings).map(move |kings| Force { men, kings }));
        parts.filter(move |&part| part != self && part.pieces() > 0)
    }
}

/// The forces of the side to move and of its opponent. Each material has one table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Material {
    pub ours: Force,
    pub theirs: Force,
}

impl Material {
    /// Every [`id`](Self::id) is below this.
    pub const IDS: usize = 1 << 12;

    #[inline]
    pub fn id(self) -> usize {
        self.counts().into_iter().fold(0, |id, count| id << 3 | count)
    }

    #[inline]
    pub fn counts(self) -> [usize; 4] {
        [self.ours.men, self.ours.kings, self.theirs.men, self.theirs.kings]
    }

    /// The same forces, with the other one to move.
    pub fn swapped(self) -> Material {
        Material { ours: self.theirs, theirs: self.ours }
    }

    /// The placements of the men, with those in which two share a square.
    pub fn men_placements(self) -> usize {
        sets::count(MAN_SQUARES, self.ours.men) * sets::count(MAN_SQUARES, self.theirs.men)
    }

    /// The placements of the kings on the squares that the men leave free.
    pub fn king_placements(self) -> usize {
        let free = KING_SQUARES - self.ours.men - self.theirs.men;
        sets::count(free, self.ours.kings) * sets::count(free - self.ours.kings, self.theirs.kings)
    }

    /// The length of the stored table.
    pub fn slots(self) -> u64 {
        self.men_placements() as u64 * self.king_placements() as u64
    }
}

/// Two forces, with either to move: the unit that is solved at once and kept in one file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slice(Material);

impl Slice {
    pub fn of(material: Material) -> Slice {
        let strength = |force: Force| (force.pieces(), force.kings);
        let is_in_order = strength(material.ours) >= strength(material.theirs);
        Slice(if is_in_order { material } else { material.swapped() })
    }

    /// The slices with so many `pieces`, each after those that it leads to.
    pub fn all(pieces: usize) -> Vec<Slice> {
        let force = |pieces: usize, men: usize| Force { men, kings: pieces - men };
        let mut slices = Vec::new();
        for weaker in (1..=pieces / 2).rev() {
            let stronger = pieces - weaker;
            for our_men in 0..=stronger {
                for their_men in 0..=weaker {
                    let (ours, theirs) = (force(stronger, our_men), force(weaker, their_men));
                    let slice = Slice::of(Material { ours, theirs });
                    if !slices.contains(&slice) {
                        slices.push(slice);
                    }
                }
            }
        }
        slices
    }

    /// The material with the stronger force to move.
    pub fn first(self) -> Material {
        self.0
    }

    /// The first material, then the swapped one unless the forces are equal.
    pub fn materials(self) -> impl Iterator<Item = Material> {
        [self.0, self.0.swapped()].into_iter().take(if self.is_symmetric() { 1 } else { 2 })
    }

    pub fn is_symmetric(self) -> bool {
        self.0.ours == self.0.theirs
    }

    pub fn pieces(self) -> usize {
        self.0.ours.pieces() + self.0.theirs.pieces()
    }

    pub fn slots(self) -> u64 {
        self.materials().map(Material::slots).sum()
    }

    /// The slices that a capture leads to, with repeats.
    pub fn after_capture(self) -> impl Iterator<Item = Slice> {
        self.materials().flat_map(|Material { ours, theirs }| {
            let movers = [Some(ours), ours.crowned()].into_iter().flatten();
            movers.flat_map(move |ours| {
                theirs.remnants().map(move |theirs| Slice::of(Material { ours, theirs }))
            })
        })
    }

    /// The slices that a step onto the last row leads to.
    pub fn after_crowning(self) -> impl Iterator<Item = Slice> {
        self.materials().filter_map(|material| {
            Some(Slice::of(Material { ours: material.ours.crowned()?, ..material }))
        })
    }
}

impl fmt::Display for Slice {
    /// Men and kings of each force, such as `1m2k-2m0k`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [our_men, our_kings, their_men, their_kings] = self.0.counts();
        write!(f, "{our_men}m{our_kings}k-{their_men}m{their_kings}k")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::checkers::MAX_PIECES;

    #[test]
    fn each_slice_comes_after_those_it_leads_to() {
        let slices: Vec<Slice> = (2..=MAX_PIECES).flat_map(Slice::all).collect();
        for (place, slice) in slices.iter().enumerate() {
            for next in slice.after_capture().chain(slice.after_crowning()) {
                assert!(slices[..place].contains(&next), "{slice} needs {next}");
            }
        }
    }
}
