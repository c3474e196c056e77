//! The work that board-batch is measured on, and the best single-position code for the same.

use board_batch::{Batch, Batchable, RandomGame, Successors};
use board_core::{Position, Rng};

/// Too many for a branch predictor to learn.
const POSITIONS: usize = 1 << 16;

/// The positions of one call, such that their successors stay in the cache, as a caller's would.
const PARENTS: usize = 1024;

const GAMES: usize = 1 << 14;
const MAX_PLIES: u32 = 200;

#[derive(Clone, Copy)]
pub enum Call {
    Count,
    Successors,
    Playouts,
}

pub const CALLS: [Call; 3] = [Call::Count, Call::Successors, Call::Playouts];

type Singly<P> = (&'static str, fn(&mut Work<P>) -> usize);

impl Call {
    pub fn name(self) -> &'static str {
        ["counts", "successors", "playouts"][self as usize]
    }

    /// The ways to do it with single-position calls.
    pub fn singly<P: Batchable>(self) -> &'static [Singly<P>] {
        match self {
            Call::Count => &[("count_moves", Work::count_singly)],
            Call::Successors => {
                &[("legal_moves", Work::expand_by_list), ("for_each_move", Work::expand_by_visit)]
            }
            Call::Playouts => &[("playout", Work::play_singly)],
        }
    }

    pub fn run<P: Batchable>(self, work: &mut Work<P>, batch: &Batch) -> usize {
        [Work::count, Work::expand, Work::play][self as usize](work, batch)
    }
}

/// Some positions from whole games, and the buffers that a caller keeps.
pub struct Work<P: Position> {
    positions: Vec<P>,
    counts: Vec<u32>,
    successors: Successors<P>,
    games: Vec<RandomGame<P>>,
    children: Vec<P>,
    moves: Vec<P::Move>,
    ends: Vec<usize>,
}

/// Each method returns the positions, successors or plies that it has done.
impl<P: Batchable> Work<P> {
    pub fn new(start: P) -> Self {
        let (mut rng, mut positions) = (Rng::new(2), Vec::new());
        while positions.len() < POSITIONS {
            positions.push(start);
            positions.extend(start.playout(&mut rng).take(MAX_PLIES as usize).map(|(_, it)| it));
        }
        positions.truncate(POSITIONS);
        let (counts, games, children, moves, ends) = Default::default();
        Work { positions, counts, successors: Successors::new(), games, children, moves, ends }
    }

    fn count_singly(&mut self) -> usize {
        self.counts.clear();
        self.counts.extend(self.positions.iter().map(|it| it.count_moves() as u32));
        self.counts.len()
    }

    fn count(&mut self, batch: &Batch) -> usize {
        batch.count_moves(&self.positions, &mut self.counts);
        self.counts.len()
    }

    fn expand_by_list(&mut self) -> usize {
        self.expand_singly(|parent, children, moves| {
            let legal = &parent.legal_moves();
            children.extend(legal.iter().map(|&mv| parent.play_unchecked(mv)));
            moves.extend_from_slice(legal);
        })
    }

    fn expand_by_visit(&mut self) -> usize {
        self.expand_singly(|parent, children, moves| {
            parent.for_each_move(|mv| {
                children.push(parent.play_unchecked(mv));
                moves.push(mv);
            });
        })
    }

    fn expand_singly(&mut self, expand: impl Fn(&P, &mut Vec<P>, &mut Vec<P::Move>)) -> usize {
        let call = |parents: &[P]| {
            self.children.clear();
            self.moves.clear();
            self.ends.clear();
            for parent in parents {
                expand(parent, &mut self.children, &mut self.moves);
                self.ends.push(self.children.len());
            }
            std::hint::black_box(&self.children).len()
        };
        self.positions.chunks(PARENTS).map(call).sum()
    }

    fn expand(&mut self, batch: &Batch) -> usize {
        let call = |parents| {
            batch.successors(parents, &mut self.successors);
            self.successors.len()
        };
        self.positions.chunks(PARENTS).map(call).sum()
    }

    fn play_singly(&mut self) -> usize {
        let (mut rng, mut plies) = (Rng::new(1), 0);
        for start in &self.positions[..GAMES] {
            let game = start.playout(&mut rng).take(MAX_PLIES as usize);
            std::hint::black_box(game.inspect(|_| plies += 1).last());
        }
        plies
    }

    fn play(&mut self, batch: &Batch) -> usize {
        batch.playouts(&self.positions[..GAMES], 1, MAX_PLIES, &mut self.games);
        self.games.iter().map(|game| game.plies() as usize).sum()
    }
}
