//! How many men and kings each side has, and the slices into which that cuts the databases.

use std::fmt;

use super::sets::{self, KING_SQUARES, MAN_SQUARES};

/// The row from which a man is crowned, counted from 0.
pub const LAST_MAN_ROW: usize = 6;

/// The number of layers of a slice with so many `men` in all.
pub fn layer_count(men: usize) -> usize {
    LAST_MAN_ROW * men + 1
}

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

    /// The number of positions.
    pub fn positions(self) -> u64 {
        // Our men on our back row, where theirs cannot stand, leave them more room.
        let with_at_home = |home: usize| {
            let away = self.ours.men - home;
            let ours = sets::count(4, home) * sets::count(MAN_SQUARES - 4, away);
            ours as u64 * sets::count(MAN_SQUARES - away, self.theirs.men) as u64
        };
        (0..=self.ours.men).map(with_at_home).sum::<u64>() * self.king_placements() as u64
    }

    /// The materials that a capture by the mover leads to.
    pub fn after_capture(self) -> impl Iterator<Item = Material> {
        let movers = [Some(self.ours), self.ours.crowned()].into_iter().flatten();
        movers.flat_map(move |theirs| {
            self.theirs.remnants().map(move |ours| Material { ours, theirs })
        })
    }

    /// The material after a step onto the last row.
    pub fn after_crowning(self) -> Option<Material> {
        Some(Material { ours: self.theirs, theirs: self.ours.crowned()? })
    }
}

/// The numbers of pieces of the stronger and the weaker side. Databases cover whole splits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Split {
    pub stronger: usize,
    pub weaker: usize,
}

impl Split {
    /// The splits of so many `pieces`, the most even first.
    pub fn all(pieces: usize) -> impl Iterator<Item = Split> {
        (1..=pieces / 2).rev().map(move |weaker| Split { stronger: pieces - weaker, weaker })
    }

    /// The splits with one piece fewer, in which both sides still have some.
    pub fn after_capture(self) -> impl Iterator<Item = Split> {
        let Split { stronger, weaker } = self;
        let pairs = [[stronger - 1, weaker], [stronger, weaker - 1]].into_iter();
        pairs
            .map(|[a, b]| Split { stronger: a.max(b), weaker: a.min(b) })
            .filter(|it| it.weaker > 0)
    }

    /// Its slices, each after those that it leads to.
    pub fn slices(self) -> Vec<Slice> {
        let force = |pieces: usize, men: usize| Force { men, kings: pieces - men };
        let mut slices = Vec::new();
        for our_men in 0..=self.stronger {
            for their_men in 0..=self.weaker {
                let ours = force(self.stronger, our_men);
                let slice = Slice::of(Material { ours, theirs: force(self.weaker, their_men) });
                if !slices.contains(&slice) {
                    slices.push(slice);
                }
            }
        }
        slices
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
        Split::all(pieces).flat_map(Split::slices).collect()
    }

    /// The material with the stronger force to move.
    pub fn first(self) -> Material {
        self.0
    }

    /// The first material, then the swapped one unless the forces are equal.
    pub fn materials(self) -> impl Iterator<Item = Material> {
        [self.0, self.0.swapped()].into_iter().take(if self.is_symmetric() { 1 } else { 2 })
    }

    /// The material in which the first force is to move for `side` 0, and the second for 1.
    #[inline(always)]
    pub fn material(self, side: usize) -> Material {
        if side == 0 { self.0 } else { self.0.swapped() }
    }

    /// The sides that have `material`: both, if the forces are equal.
    pub fn sides_with(self, material: Material) -> impl Iterator<Item = usize> {
        (0..2).filter(move |&side| self.material(side) == material)
    }

    pub fn split(self) -> Split {
        Split { stronger: self.0.ours.pieces(), weaker: self.0.theirs.pieces() }
    }

    pub fn layers(self) -> usize {
        layer_count(self.0.ours.men + self.0.theirs.men)
    }

    pub fn positions(self) -> u64 {
        self.materials().map(Material::positions).sum()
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

    /// The slices that a capture or a crowning leads to, with repeats.
    pub fn successors(self) -> impl Iterator<Item = Slice> {
        let after = |material: Material| material.after_capture().chain(material.after_crowning());
        self.materials().flat_map(after).map(Slice::of)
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
    fn the_positions_are_as_many_as_chinook_counted() {
        let positions = |slices: Vec<Slice>| slices.into_iter().map(Slice::positions).sum::<u64>();
        let of_one_colour = |pieces| -> u64 {
            let count = |men| {
                sets::count(MAN_SQUARES, men) as u64
                    * sets::count(KING_SQUARES - men, pieces - men) as u64
            };
            2 * (0..=pieces).map(count).sum::<u64>()
        };
        assert_eq!(positions(Slice::all(7)) + of_one_colour(7), 34_779_531_480);
        assert_eq!(positions(Slice::all(8)) + of_one_colour(8), 406_309_208_481);
    }

    #[test]
    fn each_slice_comes_after_those_it_leads_to() {
        let slices: Vec<Slice> = (2..=MAX_PIECES).flat_map(Slice::all).collect();
        for (place, slice) in slices.iter().enumerate() {
            for next in slice.successors() {
                assert!(slices[..place].contains(&next), "{slice} needs {next}");
            }
        }
    }
}
