//! Counting the moves of Ugolki positions.

use std::mem;

use board_core::Ugolki;

use super::{
    endings::Endings,
    paths::{Paths, Unfinished},
    runs::{CHUNK, count_plainly, load, runs},
};
use crate::{
    Backend, kernels,
    lanes::{Compress, Lanes, Queue, Rows, Twice, bits, on_backend, vectors},
};

pub fn count(backend: Backend, positions: &[Ugolki], counts: &mut [u32]) {
    on_backend!(backend, |cpu| count_on(cpu, positions, counts), else kernels::count(backend, positions, counts));
}

#[inline(always)]
fn count_on<S: Compress>(cpu: S, positions: &[Ugolki], mut counts: &mut [u32]) {
    let queues = [Queue::new(cpu), Queue::new(cpu)];
    let mut counter = Counter { cpu, rows: Rows::EMPTY, found: [0; CHUNK], queues };
    for (run, endings) in runs(positions) {
        match endings {
            Some(endings) if run[0].rules().diagonal() => counter.count::<8>(run, endings),
            Some(endings) => counter.count::<4>(run, endings),
            None => kernels::count(Backend::Scalar, run, &mut counter.found),
        }
        let of_run;
        (of_run, counts) = counts.split_at_mut(run.len());
        of_run.copy_from_slice(&counter.found[..run.len()]);
    }
}

struct Counter<S: Compress> {
    cpu: S,
    rows: Rows<CHUNK>,
    found: [u32; CHUNK],
    /// Positions that are [`Unfinished`], each with its index; and a spare.
    queues: [Queue<S, u64, 5>; 2],
}

impl<S: Compress> Counter<S> {
    #[inline(always)]
    fn count<const WAYS: usize>(&mut self, run: &[Ugolki], endings: Endings) {
        self.rows.fill(run, Ugolki::words);
        let [waiting, spare] = &mut self.queues;
        let mut left = waiting.overwrite();
        for at in vectors::<Twice<S>, u64>(run.len()) {
            let ([men, occupied], doubtful) =
                load(Twice(self.cpu), &self.rows.0[at..], run.len() - at, endings);
            let (moves, rest): (_, Unfinished<_>) = Paths::<_, WAYS>::begin_count(occupied, men);
            let indices = Lanes::indices(Twice(self.cpu)) + men.filled(at as u64);
            for half in 0..2 {
                let rows = [rest[0], rest[1], rest[2], rest[3], indices].map(
                    #[inline(always)]
                    |row| row.halves()[half],
                );
                left.push(rows, rows[2]);
            }
            moves.store_narrowed(&mut self.found[at..]);
            for lane in bits(doubtful) {
                self.found[at + lane] = count_plainly(&run[at + lane]);
            }
        }
        left.close();
        while waiting.len() > 0 {
            let mut left = spare.overwrite();
            for [unfinished @ .., indices] in waiting.iter() {
                let (moves, [occupied, men, entrances, flooded]) =
                    Paths::<S, WAYS>::go_on_counting(unfinished);
                left.push([occupied, men, entrances, flooded, indices], entrances);
                for (&index, &moves) in indices.words().iter().zip(moves.words()) {
                    self.found[index as usize % CHUNK] += moves as u32;
                }
            }
            left.close();
            mem::swap(waiting, spare);
        }
    }
}
