//! The successors of checkers positions.
//!
//! The lanes give each hop a code, and a table says what that changes. No loop runs over one
//! parent's moves, since no CPU could predict its end.

use std::sync::LazyLock;

use board_core::{
    Checkers, Position,
    checkers::{Bitboard, Move, Square},
};

use super::{
    gapped::{CHUNK, Gapped, joined, load},
    hops::Layout,
};
use crate::{
    Backend,
    lanes::{Lanes, Rows, Simd, bits, on_backend, vectors},
    successors::Room,
};

/// The hops that are coded for each parent. One with more, or with a chain, makes its own moves.
const RUN: usize = 12;

/// The codes in a word.
const FOUR: usize = 4;

// A code has, from the low end: the hop's bit in a lane, these flags, and the parent's index.
const FALLS: u16 = 1 << 6;
const JUMPS: u16 = 1 << 7;
const BY_KING: u16 = 1 << 8;
const TAKES_KING: u16 = 1 << 9;
const CODES: usize = 1 << 10;

/// A hop, and the bits that it changes in the words of the position after it.
#[derive(Clone, Copy)]
struct Change {
    words: [u64; 4],
    mv: Move,
}

impl Change {
    fn of(code: u16) -> Option<Change> {
        let square = |index: u16| Square::all().find(|square| square.index() == usize::from(index));
        let (low, stride) = (code % 32, 4 + code / 32 % 2);
        let high = low + stride * if code & JUMPS == 0 { 1 } else { 2 };
        let (from, to) = if code & FALLS == 0 { (low, high) } else { (high, low) };
        let mv: Move = format!("{}-{}", square(from)?, square(to)?).parse().ok()?;
        let ends = Bitboard::from_bits(1 << from | 1 << to);
        let is_crowned = !(5..=28).contains(&mv.to().number());
        let crown = Bitboard::from_bits(u64::from(is_crowned) << to);
        let kings = if code & BY_KING == 0 { crown } else { ends };
        let kings = if code & TAKES_KING == 0 { kings } else { kings | mv.captured() };
        Some(Change { words: [mv.captured().bits(), ends.bits(), kings.bits(), 1], mv })
    }
}

static CHANGES: LazyLock<[Change; CODES]> = LazyLock::new(|| {
    let none = Change { words: [0; 4], mv: Checkers::START.legal_moves()[0] };
    std::array::from_fn(|code| Change::of(code as u16).unwrap_or(none))
});

/// The hops of a chunk of parents.
struct Codes {
    parents: Rows<CHUNK>,
    /// For each parent, four of its codes in each row.
    rows: [[u64; CHUNK]; RUN / FOUR],
    counts: [u32; CHUNK],
    /// A bit for each parent whose codes are not its moves.
    uncoded: u64,
}

impl Codes {
    #[inline(always)]
    fn find<S: Simd>(&mut self, cpu: S, parents: &[Checkers]) {
        self.uncoded = 0;
        for at in vectors::<S, u64>(parents.len()) {
            let (hops, [ours, kings]) = load(cpu, &self.parents.0[at..]);
            let [mut falls, mut by_king, mut takes_king] = [hops.sets; 3];
            for diagonal in 0..2 {
                let [next, beyond] =
                    [Gapped::shift(kings, diagonal, -1), Gapped::shift(kings, diagonal, -2)];
                let set = hops.sets[diagonal];
                falls[diagonal] = set & !ours;
                takes_king[diagonal] = (set & next).when(hops.jumping);
                by_king[diagonal] =
                    set & (kings | next.unless(hops.jumping) | beyond.when(hops.jumping));
            }
            let flags = [
                (joined(falls), FALLS),
                (joined(by_king), BY_KING),
                (joined(takes_king), TAKES_KING),
            ];
            let mut left = joined(hops.sets);
            left.ones().widened().store_narrowed(&mut self.counts[at..]);

            let indices = Lanes::<S, u64>::indices(cpu) + ours.filled(at as u64);
            let shared = indices.shifted(CODES.ilog2() as i32)
                | ours.filled(JUMPS.into()).when(hops.jumping);
            let mut uncoded = hops.chains();
            for (number, row) in self.rows.iter_mut().enumerate() {
                // Only the first row has room for jumps.
                let flags = &flags[..if number == 0 { 3 } else { 2 }];
                let mut four = ours.zeroed();
                for place in 0..FOUR {
                    let below = left - left.filled(1);
                    let hop = left & !below;
                    let mut code = shared | (below & !left).ones().widened();
                    for &(set, flag) in flags {
                        code = code | ours.filled(flag.into()).when(hop & set);
                    }
                    four = four | code.shifted(16 * place as i32);
                    left = left & below;
                }
                four.store(&mut row[at..]);
                uncoded = uncoded | left.when(hops.jumping);
            }
            self.uncoded |= u64::from((left | uncoded).nonzero_lanes()) << at;
        }
        self.uncoded &= u64::MAX >> (CHUNK - parents.len());
    }
}

pub fn expand(backend: Backend, parents: &[Checkers], room: &mut dyn Room<Checkers>) {
    on_backend!(backend, |cpu| expand_on(cpu, parents, room));
}

#[inline(always)]
fn expand_on<S: Simd>(cpu: S, parents: &[Checkers], room: &mut dyn Room<Checkers>) {
    let changes = &*CHANGES;
    let mut codes = Codes {
        parents: Rows::EMPTY,
        rows: [[0; CHUNK]; RUN / FOUR],
        counts: [0; CHUNK],
        uncoded: 0,
    };
    let (mut list, mut others, mut starts) = (Vec::new(), Vec::new(), [0; CHUNK]);
    for first in (0..parents.len()).step_by(CHUNK) {
        codes.parents.fill(&parents[first..], Checkers::words);
        let parents = &parents[first..parents.len().min(first + CHUNK)];
        codes.find(cpu, parents);
        others.clear();
        for index in bits(codes.uncoded) {
            let before = others.len();
            parents[index].for_each_move(|mv| others.push(mv));
            codes.counts[index] = (others.len() - before) as u32;
        }
        let slots = room.take(parents, &codes.counts[..parents.len()]);

        list.resize(list.len().max(slots.moves.len() + RUN), 0_u16);
        let mut at = 0;
        for index in 0..parents.len() {
            for (codes, row) in list[at..at + RUN].chunks_exact_mut(FOUR).zip(&codes.rows) {
                codes.copy_from_slice(&[0, 16, 32, 48].map(|shift| (row[index] >> shift) as u16));
            }
            // From here on, a row is what its successors would be with no move.
            let [ours, theirs, kings, turn] = parents[index].words();
            codes.parents.0[index] = [theirs, ours, kings, turn];
            starts[index] = at;
            at += codes.counts[index] as usize;
        }
        for ((child, mv), &code) in slots.positions.iter_mut().zip(&mut *slots.moves).zip(&list) {
            let (parent, change) =
                (&codes.parents.0[usize::from(code) / CODES], &changes[usize::from(code) % CODES]);
            *child = Checkers::from_words_unchecked(std::array::from_fn(|word| {
                parent[word] ^ change.words[word]
            }));
            *mv = change.mv;
        }

        let mut others = others.iter();
        for index in bits(codes.uncoded) {
            for (slot, &mv) in
                (starts[index]..).zip(others.by_ref().take(codes.counts[index] as usize))
            {
                (slots.positions[slot], slots.moves[slot]) =
                    (parents[index].play_unchecked(mv), mv);
            }
        }
    }
}
