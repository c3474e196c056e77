//! Games from outside the workspace get every feature through `Position` alone.

use perft::{
    Backend, Case, Mode, Perft, PerftError, Shard,
    board_core::{Key, Outcome, Position, Reason, Side},
};

/// Noughts and crosses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Grid {
    ours: u16,
    theirs: u16,
}

impl Position for Grid {
    type Move = u8;

    fn side_to_move(&self) -> Side {
        Side::BOTH[(self.ours | self.theirs).count_ones() as usize % 2]
    }

    fn for_each_move(&self, visit: impl FnMut(u8)) {
        if self.outcome().is_none() {
            (0..9).filter(|cell| (self.ours | self.theirs) >> cell & 1 == 0).for_each(visit);
        }
    }

    fn play_unchecked(&self, cell: u8) -> Grid {
        Grid { ours: self.theirs, theirs: self.ours | 1 << cell }
    }

    fn outcome(&self) -> Option<Outcome> {
        let lines = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];
        if lines.iter().any(|line| line & !self.theirs == 0) {
            return Some(Outcome::win(!self.side_to_move(), Reason::Other));
        }
        (self.ours | self.theirs == 0o777).then_some(Outcome::draw(Reason::Other))
    }

    /// The worst key there is: no count may depend on it.
    fn key(&self) -> Key {
        Key::of([])
    }
}

/// Three moves that change nothing but the turn, so that depth `n` has 3^n leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Passing(Side);

impl Position for Passing {
    type Move = u8;

    fn side_to_move(&self) -> Side {
        self.0
    }

    fn for_each_move(&self, visit: impl FnMut(u8)) {
        (0..3).for_each(visit);
    }

    fn play_unchecked(&self, _: u8) -> Passing {
        Passing(!self.0)
    }

    fn outcome(&self) -> Option<Outcome> {
        None
    }

    fn key(&self) -> Key {
        Key::of([self.0 as u64])
    }
}

const GRID_LEAVES: [u128; 10] = [9, 72, 504, 3024, 15_120, 54_720, 148_176, 200_448, 127_872, 0];

#[test]
fn noughts_and_crosses_has_its_known_counts() {
    let case = Case::new("grid", Grid::default(), Mode::Leaves, GRID_LEAVES.map(Some));
    for perft in [Perft::new(), Perft::new().with_threads(2).with_table_mib(1)] {
        let verification = perft.verify(&case, u128::MAX, |_, _| ()).unwrap();
        assert_eq!((verification.matched(), verification.mismatch()), (10, None));
    }
    assert_eq!(Perft::new().count(&Grid::default(), 2).unwrap().backend(), Backend::Scalar);
}

#[test]
fn noughts_and_crosses_has_5478_positions() {
    let distinct = Perft::new().distinct(&Grid::default(), 10, |_, _| ()).unwrap();
    assert_eq!(distinct.by_ply(), [1, 9, 72, 252, 756, 1260, 1520, 1140, 390, 78, 0]);
}

#[test]
fn its_shards_sum_to_the_whole() {
    let part = |part| Perft::new().with_shard(Shard::new(part, 7).unwrap());
    let parts = (1..=7).map(|index| part(index).count(&Grid::default(), 8).unwrap().leaves());
    assert_eq!(parts.sum::<u128>(), GRID_LEAVES[7]);
}

#[test]
fn counts_are_exact_up_to_128_bits_and_refused_beyond() {
    let count = |depth| Perft::new().with_table_mib(1).count(&Passing(Side::White), depth);
    for depth in [33, 34, 40, 41, 67, 80] {
        assert_eq!(count(depth).unwrap().leaves(), 3_u128.pow(depth));
    }
    assert_eq!(count(81), Err(PerftError::Overflow(81)));
    assert_eq!(count(128), Err(PerftError::Overflow(128)));
}

#[test]
fn merging_keeps_the_first_of_equal_moves() {
    let count = Perft::new().with_merge(true).count(&Passing(Side::White), 128).unwrap();
    assert_eq!(count.divide(), [(0, 1)]);
}
