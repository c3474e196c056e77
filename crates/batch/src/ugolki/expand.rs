//! The successors of Ugolki positions.

use std::sync::LazyLock;

use board_core::{MoveList, Position, Square, Ugolki, ugolki::Move};

use super::{
    endings::Endings,
    layout::{self, DIRECTIONS, Squares},
    paths::{Paths, for_each_way, one_of_each_quarter, sum_of_quarters},
    runs::{CHUNK, count_plainly, load, runs},
};
use crate::{
    Backend, kernels,
    lanes::{Compress, Lanes, Rows, bits, on_backend},
    successors::Room,
};

// A move's code has, from the low end: a square's bit; a step's direction, or else `JUMPS` plus the
// bit of a jump's origin within its quarter; the lane; and its place among that lane's moves.
const KIND_SHIFT: i32 = 6;
const JUMPS: u64 = 16;
const LANE_SHIFT: i32 = 11;
const PLACE_SHIFT: i32 = 16;

/// The most positions in a vector.
const LANES: usize = 8;

/// It changes nothing but the turn.
const PASS: Move = Move::new(A1, A1);
const A1: Square = Square::new(0, 0).unwrap();

/// The move of each kind and square. A step has its origin there, and a jump its destination.
static MOVES: LazyLock<[Move; 1 << LANE_SHIFT]> = LazyLock::new(|| {
    let square = |bits: u64| layout::bitboard(bits).iter().next();
    let of = |code: usize| {
        let (bit, kind) = (code % 64, code >> KIND_SHIFT);
        if let Some(origin) = kind.checked_sub(JUMPS as usize) {
            return Some(Move::new(square(1 << (bit / 16 * 16 + origin))?, square(1 << bit)?));
        }
        let (from, direction): (Square, _) = (square(1 << bit)?, DIRECTIONS.get(kind)?);
        let step = direction.step(Lanes::splat(board_host::cpu::Baseline, 1 << bit));
        Some(Move::new(from, square(step.words()[0])?))
    };
    std::array::from_fn(|code| of(code).unwrap_or(PASS))
});

/// The codes of the moves of one vector of positions.
struct List<S: Compress> {
    codes: Vec<u64>,
    len: usize,
    /// Each lane's number and its moves so far, in their places in a code.
    labels: Squares<S>,
}

impl<S: Compress> List<S> {
    #[inline(always)]
    fn push(&mut self, kind: Squares<S>, square: Squares<S>) {
        let bit = (square - square.filled(1)).ones().widened();
        let ([codes], kept) = Lanes::compress([self.labels | kind | bit], square);
        square.with(codes).store(&mut self.codes[self.len..]);
        self.len += kept;
        self.labels = self.labels + square.filled(1 << PLACE_SHIFT).when(square);
    }

    #[inline(always)]
    fn fill<const WAYS: usize>(&mut self, [men, occupied]: [Squares<S>; 2]) {
        let paths = Paths::<S, WAYS>::new(occupied);
        for_each_way!(|way, _direction| {
            let mut steppers = men & paths.steppers(way);
            while steppers.any() {
                let from = steppers.lowest();
                steppers = steppers ^ from;
                self.push(men.filled((way as u64) << KIND_SHIFT), from);
            }
        });
        let mut jumpers = men & paths.takeoffs();
        while jumpers.any() {
            let origins = one_of_each_quarter(jumpers);
            jumpers = jumpers ^ origins;
            let quarters = origins.cast::<u16>();
            let kinds =
                (quarters - quarters.filled(1)).ones().widened() + quarters.filled(JUMPS as u16);
            let mut destinations = paths.flood(paths.jumps(origins));
            while destinations.any() {
                let to = destinations.lowest();
                destinations = destinations ^ to;
                let kind = sum_of_quarters(kinds.when(to.cast()));
                self.push(kind.shifted(KIND_SHIFT), to);
            }
        }
    }
}

pub fn expand(backend: Backend, parents: &[Ugolki], room: &mut dyn Room<Ugolki>) {
    for (run, endings) in runs(parents) {
        match endings {
            Some(endings) if run[0].rules().diagonal() => {
                on_backend!(backend, |cpu| expand_run::<_, 8>(cpu, run, endings, room));
            }
            Some(endings) => {
                on_backend!(backend, |cpu| expand_run::<_, 4>(cpu, run, endings, room))
            }
            None => kernels::expand(backend, run, room),
        }
    }
}

#[inline(always)]
fn expand_run<S: Compress, const WAYS: usize>(
    cpu: S,
    run: &[Ugolki],
    endings: Endings,
    room: &mut dyn Room<Ugolki>,
) {
    let (table, lanes) = (&*MOVES, Squares::<S>::COUNT);
    let labels = Squares::indices(cpu).shifted(LANE_SHIFT);
    let mut list =
        List { codes: vec![0; (MoveList::<Move>::INLINE_CAPACITY + 1) * lanes], len: 0, labels };
    let mut rows = Rows::<CHUNK>::EMPTY;
    rows.fill(run, Ugolki::words);
    for (parents, rows) in run.chunks(lanes).zip(rows.0.chunks(lanes)) {
        let (mut boards, doubtful) = load(cpu, rows, parents.len(), endings);
        boards[0] = boards[0] & labels.filled((parents.len() as u64) << LANE_SHIFT).greater(labels);
        (list.len, list.labels) = (0, labels);
        list.fill::<WAYS>(boards);

        let mut counts = [0; LANES];
        list.labels.shifted(-PLACE_SHIFT).store_narrowed(&mut counts);
        bits(doubtful).for_each(|lane| counts[lane] = count_plainly(&parents[lane]));
        let mut starts = [0; LANES + 1];
        (0..LANES).for_each(|lane| starts[lane + 1] = starts[lane] + counts[lane] as usize);
        let slots = room.take(parents, &counts[..parents.len()]);
        for &code in &list.codes[..list.len] {
            let start = starts[(code >> LANE_SHIFT) as usize % LANES];
            slots.moves[start + (code >> PLACE_SHIFT) as usize] =
                table[code as usize % table.len()];
        }
        for lane in bits(doubtful) {
            slots.moves[starts[lane]..starts[lane + 1]]
                .copy_from_slice(&legal_moves(&parents[lane]));
        }
        for (parent, range) in parents.iter().zip(starts.windows(2)) {
            let range = range[0]..range[1];
            play_each(parent, &slots.moves[range.clone()], &mut slots.positions[range]);
        }
    }
}

/// Only one word differs among the successors, which lets the compiler write them as vectors.
#[inline(always)]
fn play_each(parent: &Ugolki, moves: &[Move], children: &mut [Ugolki]) {
    let [ours, theirs, rules, turn] = parent.play_unchecked(PASS).words();
    for (child, mv) in children.iter_mut().zip(moves) {
        let ends = 1 << mv.from().index() ^ 1 << mv.to().index();
        *child = Ugolki::from_words_unchecked([ours, theirs ^ ends, rules, turn]);
    }
}

#[inline(never)]
fn legal_moves(position: &Ugolki) -> MoveList<Move> {
    position.legal_moves()
}
