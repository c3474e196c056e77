//! Checkers for learning code.

use std::{array, hint::select_unpredictable, sync::LazyLock};

use board_core::{
    Action, Board, Checkers, Game, Position, Side,
    checkers::{Bitboard, Move},
};

use crate::{
    DirtyBlocks, Learnable, Plane, State,
    plane::{count_bounds, write_count},
};

/// What a king adds to its worth as a piece, in men.
const CROWN: f32 = 0.5;
const ARMY: f32 = 12.0;
/// Few positions have more pieces that can step.
const USUAL_STEPPERS: usize = 6;

/// For each set of eight squares in a run of numbers, the bytes of their two ranks: as they are, and
/// turned. The higher numbers are on the lower rank, which starts on the a-file.
static RANK_PAIRS: [[[u8; 16]; 256]; 2] = {
    let mut pairs = [[[0; 16]; 256]; 2];
    let mut entry = 0;
    while entry < 256 * 8 {
        let (set, square) = (entry / 8, entry % 8);
        let byte = if square < 4 { 9 + 2 * square } else { 2 * (square - 4) };
        pairs[0][set][byte] = (set >> square & 1) as u8;
        pairs[1][set][15 - byte] = (set >> square & 1) as u8;
        entry += 1;
    }
    pairs
};

/// Moves and actions, looked up for one side. [`Board::action`] searches a list for them.
struct ActionTable {
    moves: Vec<Move>,
    /// By the bits of origin and destination, for the moves that take one piece at most.
    by_ends: [[u16; 64]; 64],
    /// By the number of the square as the mover sees it, counted from 0.
    origins: [Origin; 32],
}

/// A square's steps are its first actions, so one word of the mask has them all.
struct Origin {
    bit: u8,
    first_action: u16,
    /// That word, for each set of open [`STEPS`].
    words: [[u8; 4]; 16],
}

/// The shifts of a bitboard: two to higher numbers, and two to lower.
const STEPS: [i32; 4] = [4, 5, -4, -5];

/// For the board as it is, and turned.
static TABLES: LazyLock<[ActionTable; 2]> = LazyLock::new(|| {
    [|mv| mv, Checkers::turned_move].map(|see| {
        let actions = (0..Checkers::ACTIONS).map(Action::new);
        let moves: Vec<Move> = actions.filter_map(Checkers::action_move).map(see).collect();
        let mut by_ends = [[0; 64]; 64];
        for (mv, action) in moves.iter().zip(0..).filter(|(mv, _)| mv.captured().len() <= 1) {
            by_ends[mv.from().index()][mv.to().index()] = action;
        }
        let origins = array::from_fn(|number| Origin::new(&moves, number));
        ActionTable { moves, by_ends, origins }
    })
});

impl Origin {
    /// For the square whose moves come at `place` among the squares' in `moves`.
    fn new(moves: &[Move], place: usize) -> Origin {
        let earlier = moves.chunk_by(|a, b| a.from() == b.from()).take(place);
        let first_action: usize = earlier.map(<[Move]>::len).sum();
        let bit = moves[first_action].from().index();
        let is_open = |open: usize, mv: Move| {
            let step = mv.to().index() as i32 - bit as i32;
            STEPS.iter().position(|&it| it == step).is_some_and(|way| open >> way & 1 != 0)
                && !mv.is_capture()
        };
        let word = |open| array::from_fn(|byte| is_open(open, moves[first_action + byte]).into());
        Origin { bit: bit as u8, first_action: first_action as u16, words: array::from_fn(word) }
    }
}

#[inline(always)]
fn write_pieces(pieces: Bitboard, is_turned: bool, plane: &mut Plane) {
    // Square 1 is on the last rank.
    let runs = select_unpredictable(is_turned, pieces.packed(), pieces.packed().swap_bytes());
    let pairs = &RANK_PAIRS[usize::from(is_turned)];
    for (ranks, run) in plane.as_chunks_mut().0.iter_mut().zip(runs.to_le_bytes()) {
        *ranks = pairs[usize::from(run)];
    }
}

/// For each of the [`STEPS`], the mover's pieces that can take it; `None` where a capture is due.
///
/// The generator has code for each side, and in a batch the choice of that is mispredicted.
#[inline(always)]
fn steppers(position: &Checkers) -> Option<[u64; 4]> {
    let mover = position.side_to_move();
    let pieces = position.pieces(mover).bits();
    let kings = position.kings(mover).bits();
    let south = select_unpredictable(mover == Side::Black, pieces, kings);
    let north = select_unpredictable(mover == Side::Black, kings, pieces);
    let empty = (!position.occupied()).bits();
    let enemies = position.occupied().bits() ^ pieces;
    let mut steppers = [south, south, north, north];
    let mut jumpers = 0;
    for (movers, step) in steppers.iter_mut().zip(STEPS) {
        let before = |squares: u64| squares.rotate_right(step as u32);
        jumpers |= *movers & before(before(empty) & enemies);
        *movers &= before(empty);
    }
    (jumpers == 0).then_some(steppers)
}

impl Learnable for Checkers {
    const PLANES: &[&str] = &[
        "own_men",
        "own_kings",
        "opponent_men",
        "opponent_kings",
        "second_player",
        "quiet_plies",
        "quiet_plies_256",
        "repetitions",
    ];

    #[inline(always)]
    fn write_planes(state: &State<Checkers>, planes: &mut [Plane]) {
        let [men, kings, their_men, their_kings, second, quiet, quiet_256, repetitions] = planes
        else {
            panic!("an observation of checkers has {} planes", Self::PLANES.len());
        };
        let position = state.position();
        let mover = position.side_to_move();
        let is_turned = position.is_seen_turned();
        write_pieces(position.men(mover), is_turned, men);
        write_pieces(position.kings(mover), is_turned, kings);
        write_pieces(position.men(!mover), is_turned, their_men);
        write_pieces(position.kings(!mover), is_turned, their_kings);
        second.fill(is_turned.into());
        write_count(state.quiet_plies(), quiet, quiet_256);
        repetitions.fill(state.repetitions().try_into().unwrap_or(u8::MAX));
    }

    fn plane_bounds(game: &Game<Checkers>) -> Vec<u8> {
        let rules = game.draw_rules();
        let [quiet, quiet_256] = count_bounds(rules.quiet_plies().unwrap_or(0));
        let [repetitions, _] = count_bounds(rules.repetitions().map_or(0, |count| count - 1));
        vec![1, 1, 1, 1, 1, quiet, quiet_256, repetitions]
    }

    /// The lead in material, as a share of twelve men. A king is worth a man and a half.
    #[inline]
    fn lead(&self) -> f32 {
        let worth = |side| self.pieces(side).len() as f32 + CROWN * self.kings(side).len() as f32;
        (worth(self.side_to_move()) - worth(!self.side_to_move())) / ARMY
    }

    #[inline(always)]
    fn decode(&self, action: Action) -> Option<Move> {
        TABLES[usize::from(self.is_seen_turned())].moves.get(action.index()).copied()
    }

    #[inline(always)]
    fn action_for(&self, mv: Move) -> Action {
        let table = &TABLES[usize::from(self.is_seen_turned())];
        match mv.captured().len() {
            0 | 1 => Action::new(table.by_ends[mv.from().index()][mv.to().index()].into()),
            _ => Checkers::action(if self.is_seen_turned() { Self::turned_move(mv) } else { mv }),
        }
    }

    /// A fixed count of squares, since the end of a loop over them would be mispredicted.
    #[inline(always)]
    fn prefetch_mask(mask: &[u8], earlier: DirtyBlocks) {
        let origins = &TABLES[0].origins;
        let mut squares = earlier.squares();
        for _ in 0..USUAL_STEPPERS {
            let origin = &origins[squares.trailing_zeros() as usize % origins.len()];
            squares &= squares.wrapping_sub(1);
            board_host::prefetch(&mask[usize::from(origin.first_action)]);
        }
    }

    /// The dirty blocks are those of the captures, and apart from them the squares with steps.
    #[inline(always)]
    fn update_mask(&self, mask: &mut [u8], earlier: DirtyBlocks) -> DirtyBlocks {
        let is_turned = self.is_seen_turned();
        let origins = &TABLES[usize::from(is_turned)].origins;
        let open = steppers(self);
        let steppers = open.unwrap_or_default();
        let squares =
            Bitboard::from_bits(steppers.into_iter().fold(0, |all, some| all | some)).packed();
        let squares = select_unpredictable(is_turned, squares.reverse_bits(), squares);

        earlier.clear::<Checkers>(mask);
        let mut changed = squares | earlier.squares();
        while changed != 0 {
            let origin = &origins[changed.trailing_zeros() as usize % origins.len()];
            changed &= changed - 1;
            let ways = steppers
                .iter()
                .rev()
                .fold(0, |ways, movers| ways << 1 | (movers >> origin.bit & 1) as usize);
            mask[origin.first_action.into()..][..4].copy_from_slice(&origin.words[ways]);
        }
        let mut dirty = DirtyBlocks::of_squares(squares);
        if open.is_none() {
            self.for_each_move(
                #[inline(always)]
                |mv| {
                    let action = self.action_for(mv);
                    mask[action.index()] = 1;
                    dirty = dirty.with::<Checkers>(action);
                },
            );
        }
        dirty
    }
}
