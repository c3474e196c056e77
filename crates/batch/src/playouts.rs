//! Random games in a pool of lanes, each of which takes the next game when its own has ended.

use board_core::{Key, Outcome, Position, Side};
use bytemuck::Zeroable;

use crate::lanes::{Lanes, Simd, Word};

/// The games under way. Their vectors are independent, which hides each one's latency.
const POOL: usize = u128::BITS as usize;

/// A game that [`Batch::playouts`](crate::Batch::playouts) has played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RandomGame<P> {
    pub(crate) end: P,
    pub(crate) plies: u32,
}

impl<P: Position> RandomGame<P> {
    /// Its last position, which an evaluation can judge if the game was cut off.
    #[inline]
    pub fn end(&self) -> &P {
        &self.end
    }

    /// Its length.
    #[inline]
    pub fn plies(&self) -> u32 {
        self.plies
    }

    /// Its result; `None` if it was cut off.
    #[inline]
    pub fn outcome(&self) -> Option<Outcome> {
        self.end.outcome()
    }

    /// The winner; `None` in a draw, and if it was cut off.
    #[inline]
    pub fn winner(&self) -> Option<Side> {
        self.outcome()?.winner()
    }
}

/// What the games of one part of a call share.
#[derive(Clone, Copy)]
pub(crate) struct Course {
    pub seed: u64,
    /// The index, in the call, of the part's first game.
    pub first: usize,
    pub max_plies: u32,
}

impl Course {
    #[inline(always)]
    pub fn seed_of(self, game: usize) -> u64 {
        Key::of([self.seed, (self.first + game) as u64]).get()
    }
}

/// A game's random play, in `N` words. The pool keeps the last two for its random numbers.
pub(crate) trait Player<S: Simd, W: Word, const N: usize> {
    type Position;

    fn words(&self, start: &Self::Position, max_plies: u32) -> [W; N];

    /// Plays on in each lane, by the random bits `roll`. The lanes that it cannot play it leaves as
    /// they are, and returns as bits.
    fn advance(&self, rows: &mut [Lanes<S, W>; N], roll: Lanes<S, W>) -> u32;

    /// Plays on in a lane that was left, or else returns its last position and the plies to spare.
    fn attend(&self, words: &mut [W; N], roll: u32) -> Option<(Self::Position, u32)>;
}

/// The next numbers of a xoroshiro64+ generator in each 32 bits. Their high bits are the best.
#[inline(always)]
fn roll<S: Simd, W: Word, const N: usize>(rows: &mut [Lanes<S, W>; N]) -> Lanes<S, W> {
    let (a, b) = (rows[N - 2].cast::<u32>(), rows[N - 1].cast::<u32>());
    let mixed = a ^ b;
    rows[N - 2] = (a.rotated(26) ^ mixed ^ mixed.shifted(9)).cast();
    rows[N - 1] = mixed.rotated(13).cast();
    (a + b).cast()
}

/// A number below `bound`, which is below 2^`BOUND_BITS` where lanes have 32 bits.
#[inline(always)]
pub(crate) fn below<S: Simd, W: Word>(bound: Lanes<S, W>, roll: Lanes<S, W>) -> Lanes<S, W> {
    const BOUND_BITS: i32 = 6;
    match size_of::<W>() {
        4 => (roll.shifted(-BOUND_BITS) * bound).shifted(BOUND_BITS - 32),
        _ => (roll * bound).shifted(-32),
    }
}

struct Pool<W, const N: usize> {
    columns: [Column<W>; N],
    rolls: Column<W>,
    /// The index of each lane's game.
    games: [usize; POOL],
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Column<W>([W; POOL]);

impl<W: Word, const N: usize> Pool<W, N> {
    #[inline(always)]
    fn words(&self, lane: usize) -> [W; N] {
        std::array::from_fn(|column| self.columns[column].0[lane])
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, words: [W; N]) {
        for (column, word) in self.columns.iter_mut().zip(words) {
            column.0[lane] = word;
        }
    }

    /// Plays on in the first `lanes`, and returns those that were left.
    #[inline(always)]
    fn advance<S: Simd>(&mut self, cpu: S, player: &impl Player<S, W, N>, lanes: usize) -> u128 {
        let mut left = 0;
        for vector in (0..lanes.min(POOL).div_ceil(Lanes::<S, W>::COUNT)).rev() {
            let at = vector * Lanes::<S, W>::COUNT;
            let mut rows = [Lanes::splat(cpu, W::zeroed()); N];
            for (row, column) in rows.iter_mut().zip(&self.columns) {
                *row = Lanes::load(cpu, &column.0[at..]);
            }
            let roll = roll(&mut rows);
            roll.store(&mut self.rolls.0[at..]);
            left = left << Lanes::<S, W>::COUNT | u128::from(player.advance(&mut rows, roll));
            for (row, column) in rows.iter().zip(&mut self.columns) {
                row.store(&mut column.0[at..]);
            }
        }
        left & u128::MAX >> (POOL - lanes)
    }
}

/// Plays each of `games` on from its `end`.
#[inline(always)]
pub(crate) fn play<S: Simd, W: Word + From<u32>, const N: usize, G: Player<S, W, N>>(
    cpu: S,
    player: &G,
    games: &mut [RandomGame<G::Position>],
    course: Course,
) {
    let empty = Column([Zeroable::zeroed(); POOL]);
    let mut pool = Pool { columns: [empty; N], rolls: empty, games: [0; POOL] };
    let seat = |pool: &mut Pool<W, N>, lane: usize, game: usize, start: &G::Position| {
        let (mut words, seed) = (player.words(start, course.max_plies), course.seed_of(game));
        // The generator's state must not be all zeroes.
        words[N - 2..].copy_from_slice(&[seed as u32 | 1, (seed >> 32) as u32].map(W::from));
        pool.set(lane, words);
        pool.games[lane] = game;
    };
    let mut lanes = games.len().min(POOL);
    (0..lanes).for_each(|lane| seat(&mut pool, lane, lane, &games[lane].end));
    let mut next = lanes;
    while lanes > 0 {
        let mut left = pool.advance(cpu, player, lanes);
        while left != 0 {
            // From the top, so that a lane which moves down has been attended to.
            let lane = left.ilog2() as usize;
            left ^= 1 << lane;
            let mut words = pool.words(lane);
            let Some((end, spare)) = player.attend(&mut words, pool.rolls.0[lane].into() as u32)
            else {
                pool.set(lane, words);
                continue;
            };
            games[pool.games[lane]] = RandomGame { end, plies: course.max_plies - spare };
            if let Some(game) = games.get(next) {
                seat(&mut pool, lane, next, &game.end);
                next += 1;
            } else {
                lanes -= 1;
                pool.set(lane, pool.words(lanes));
                pool.games[lane] = pool.games[lanes];
            }
        }
    }
}
