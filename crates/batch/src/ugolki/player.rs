//! Random Ugolki.
//!
//! The moves come in sets: for each direction the men with one hop that way, and then the
//! destinations of one chaining man in each quarter, until none is left.

use board_core::{Bitboard, Position, Rng, Ugolki, ugolki::Rules};

use super::{
    endings::Endings,
    layout::{self, DIRECTIONS, Squares},
    paths::{Paths, for_each_way, one_of_each_quarter},
};
use crate::{
    Backend, RandomGame, kernels,
    lanes::{Simd, Twice, on_backend},
    playouts::{self, Course, Player},
};

/// The squares of a quarter, and so the most men in one.
const QUARTER: usize = 16;

pub fn play(backend: Backend, games: &mut [RandomGame<Ugolki>], mut course: Course) {
    for games in games.chunk_by_mut(|a, b| a.end.rules() == b.end.rules()) {
        let rules = games[0].end.rules();
        match Endings::of(rules, layout::lane) {
            Some(endings) if rules.diagonal() => {
                let player = &UgolkiPlayer::<8> { rules, endings };
                on_backend!(backend, |cpu| playouts::play(Twice(cpu), player, games, course));
            }
            Some(endings) => {
                let player = &UgolkiPlayer::<4> { rules, endings };
                on_backend!(backend, |cpu| playouts::play(Twice(cpu), player, games, course));
            }
            None => kernels::play(backend, games, course),
        }
        course.first += games.len();
    }
}

/// A game is the mover's men, the opponent's, the turn as [`Ugolki::words`] has it, and the plies to spare.
struct UgolkiPlayer<const WAYS: usize> {
    rules: Rules,
    endings: Endings,
}

impl<S: Simd, const WAYS: usize> Player<S, u64, 6> for UgolkiPlayer<WAYS> {
    type Position = Ugolki;

    #[inline(always)]
    fn words(&self, start: &Ugolki, max_plies: u32) -> [u64; 6] {
        let [ours, theirs, turn, spare] = words(start, max_plies);
        [ours, theirs, turn, spare, 0, 0]
    }

    #[inline(always)]
    fn advance(&self, rows: &mut [Squares<S>; 6], roll: Squares<S>) -> u32 {
        let [ours, theirs, turn, spare, ..] = *rows;
        let men = ours.when(spare).unless(self.endings.doubts([ours, theirs, turn]));
        let ends = random_move::<S, WAYS>(men, ours | theirs, roll);
        let has_moved = ends.filled(1).when(ends);
        let swap = (ours ^ ends ^ theirs).when(ends);
        rows[..4].copy_from_slice(&[
            ours ^ ends ^ swap,
            theirs ^ swap,
            turn + has_moved,
            spare - has_moved,
        ]);
        ends.zero_lanes()
    }

    #[inline(always)]
    fn attend(&self, words: &mut [u64; 6], roll: u32) -> Option<(Ugolki, u32)> {
        attend(&mut words[..4], self.rules, roll)
    }
}

fn words(position: &Ugolki, spare: u32) -> [u64; 4] {
    let [ours, theirs, _, turn] = position.words();
    let [ours, theirs] = [ours, theirs].map(|bits| layout::lane(Bitboard::from_bits(bits)));
    [ours, theirs, turn, spare.into()]
}

#[inline(never)]
fn attend(lane: &mut [u64], rules: Rules, roll: u32) -> Option<(Ugolki, u32)> {
    let (turn, spare) = (lane[2], lane[3] as u32);
    let [ours, theirs] = [lane[0], lane[1]].map(|men| layout::bitboard(men).bits());
    let words_of_start = Ugolki::new(rules).words();
    let position = Ugolki::from_words_unchecked([ours, theirs, words_of_start[2], turn % 2]);
    let position = position.at_move(u16::try_from(turn / 2).unwrap_or(u16::MAX));
    let mv = (spare > 0).then(|| position.random_move(&mut Rng::new(roll.into()))).flatten();
    let Some(mv) = mv else { return Some((position, spare)) };
    lane.copy_from_slice(&words(&position.play_unchecked(mv), spare - 1));
    None
}

/// The two squares of one of the moves of `men`; zero where they have none.
#[inline(always)]
fn random_move<S: Simd, const WAYS: usize>(
    men: Squares<S>,
    occupied: Squares<S>,
    roll: Squares<S>,
) -> Squares<S> {
    let paths = Paths::<S, WAYS>::new(occupied);
    let (single_jumps, chaining) = paths.single_and_chaining();
    let zero = men.zeroed();

    // Each set, with the number of moves before it.
    let (mut hoppers, mut total) = ([(zero, zero); WAYS], zero);
    for_each_way!(|way, _direction| {
        hoppers[way] = (men & (paths.steppers(way) | single_jumps[way]), total);
        total = total + hoppers[way].0.ones().widened();
    });
    let mut chains = [None; QUARTER];
    let mut waiting = men & chaining;
    for chain in &mut chains {
        let origins = one_of_each_quarter(waiting);
        let destinations = paths.flood(paths.jumps(origins));
        *chain = Some((destinations, total, origins));
        total = total + destinations.ones().widened();
        waiting = waiting ^ origins;
        if !waiting.any() {
            break;
        }
    }

    // The move is in the last set that begins at or before its index.
    let index = playouts::below(total, roll);
    let (mut set, mut before, mut origins) = (zero, zero, zero);
    let mut is_later = [zero; WAYS];
    for_each_way!(|way, _direction| {
        is_later[way] = hoppers[way].1.greater(index);
        set = is_later[way].select(set, hoppers[way].0);
        before = is_later[way].select(before, hoppers[way].1);
    });
    for (destinations, first, men) in chains.iter().map_while(|chain| *chain) {
        let is_later = first.greater(index);
        set = is_later.select(set, destinations);
        before = is_later.select(before, first);
        origins = is_later.select(origins, men);
    }
    let square = set.nth::<8>(index - before);

    let (mut step, mut leap) = (zero, zero);
    for_each_way!(|way, direction| {
        step = is_later[way].select(step, direction.step(square));
        leap = is_later[way].select(leap, direction.leap(square, 1));
    });
    let hop_end = step & !occupied | leap.when(step & occupied);
    let chain_start = origins.cast::<u16>().when(square.cast()).cast();
    square | chain_start | hop_end.unless(origins)
}
