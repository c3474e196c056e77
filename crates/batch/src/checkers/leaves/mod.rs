//! Counting the leaves below checkers positions, on 32-bit lanes.

mod boards;
mod replies;

use std::{mem, ops::Range};

use board_core::{Checkers, Side};

use self::boards::{Boards, Positions};
use super::layout::{self, Squares};
use crate::{
    lanes::{Compress, Queue},
    leaves::{CheckersTree, Packed},
    walk::{Kernel, Walk},
};

type PositionQueue<S> = Queue<S, u32, 4>;
type CaptureQueue<S> = Queue<S, u32, 5>;

/// Evaluates `$body` with the cheapest [`Boards`] that can move `$movers`.
macro_rules! with_boards {
    ($words:expr, $movers:expr, |$boards:ident| $body:expr) => {{
        let [ours, theirs, kings, roots, ..] = $words;
        if ($movers & kings).any() {
            let $boards = Boards::<S, BLACK, 4> { ours, theirs, kings, roots };
            $body
        } else {
            let $boards = Boards::<S, BLACK, 2> { ours, theirs, kings, roots };
            $body
        }
    }};
}

/// Calls a method for the side to move, compiled for the kernel's CPU.
macro_rules! for_side {
    ($side:expr, $kernel:ident.$method:ident($($argument:expr),*)) => {
        match $side {
            Side::Black => $kernel.cpu.run(#[inline(always)] || $kernel.$method::<true>($($argument),*)),
            Side::White => $kernel.cpu.run(#[inline(always)] || $kernel.$method::<false>($($argument),*)),
        }
    };
}

/// The leaves below each root. Neighbouring lanes mostly have one root, so each root has several
/// counters, and an addition need not wait for the one before.
#[derive(Default)]
struct Tally(Vec<[u64; 4]>);

impl Tally {
    #[inline(always)]
    fn add<S: Compress>(&mut self, roots: Squares<S>, leaves: Squares<S>) {
        match &mut *self.0 {
            [only] => only[0] += leaves.total(),
            counters => {
                for (lane, (&root, &leaves)) in roots.words().iter().zip(leaves.words()).enumerate()
                {
                    counters[root as usize][lane % 4] += u64::from(leaves);
                }
            }
        }
    }
}

pub struct CheckersKernel<S: Compress> {
    cpu: S,
    tally: Tally,
    stepping: PositionQueue<S>,
    jumping: CaptureQueue<S>,
    unfinished: CaptureQueue<S>,
    /// Positions of the last ply whose captures must be played out, saved up to fill vectors.
    tangled: CaptureQueue<S>,
    untangled: PositionQueue<S>,
}

impl<S: Compress> CheckersKernel<S> {
    pub fn new(cpu: S) -> Self {
        CheckersKernel {
            cpu,
            tally: Tally::default(),
            stepping: Queue::new(cpu),
            jumping: Queue::new(cpu),
            unfinished: Queue::new(cpu),
            tangled: Queue::new(cpu),
            untangled: Queue::new(cpu),
        }
    }

    /// Parts the positions that must capture from those that step.
    #[inline(always)]
    fn sort<const BLACK: bool>(&mut self, (parents, batch): (&PositionQueue<S>, Range<usize>)) {
        let (mut stepping, mut jumping) = (self.stepping.overwrite(), self.jumping.overwrite());
        for words @ [ours, ..] in parents.part(batch) {
            stepping.push(words, with_boards!(words, ours, |it| it.sort(&mut jumping)));
        }
        stepping.close();
        jumping.close();
    }

    /// Counts two plies below most of the stepping positions, and leaves the others there.
    #[inline(always)]
    fn count_replies<const BLACK: bool>(&mut self) {
        let mut left = self.untangled.overwrite();
        for words @ [ours, ..] in self.stepping.iter() {
            with_boards!(words, ours, |it| {
                let (leaves, tangled) = it.count_replies(ours);
                self.tally.add(it.roots, leaves);
                left.push(it.words(), tangled);
            });
        }
        left.close();
        mem::swap(&mut self.stepping, &mut self.untangled);
    }

    #[inline(always)]
    fn play<const BLACK: bool>(&mut self, children: &mut PositionQueue<S>) {
        let mut children = children.overwrite();
        for words @ [ours, ..] in self.stepping.iter() {
            with_boards!(words, ours, |it| it.step(&mut children));
        }
        Self::play_out::<BLACK>(&mut self.jumping, &mut self.unfinished, &mut children);
        children.close();
    }

    /// Empties `jumping`, one jump of each capture at a time.
    #[inline(always)]
    fn play_out<'a, const BLACK: bool>(
        mut jumping: &'a mut CaptureQueue<S>,
        mut spare: &'a mut CaptureQueue<S>,
        children: &mut Positions<S>,
    ) {
        while jumping.len() > 0 {
            let mut unfinished = spare.overwrite();
            for words @ [.., jumpers] in jumping.iter() {
                with_boards!(words, jumpers, |it| it.jump(jumpers, children, &mut unfinished));
            }
            unfinished.close();
            jumping.clear();
            mem::swap(&mut jumping, &mut spare);
        }
    }

    #[inline(always)]
    fn count_moves<const BLACK: bool>(&mut self, positions: &PositionQueue<S>) {
        let mut tangled = self.tangled.append();
        for words @ [ours, _, _, roots] in positions.iter() {
            self.tally.add(roots, with_boards!(words, ours, |it| it.count(&mut tangled)));
        }
        tangled.close();
    }

    #[inline(always)]
    fn untangle<const BLACK: bool>(&mut self) {
        let mut untangled = self.untangled.overwrite();
        Self::play_out::<BLACK>(&mut self.tangled, &mut self.unfinished, &mut untangled);
        untangled.close();
        for [_, capturers, _, roots] in self.untangled.iter() {
            self.tally.add(roots, roots.filled(1).when(capturers));
        }
    }
}

impl<S: Compress> Kernel<S, u32, 4> for CheckersKernel<S> {
    type Ply = Side;

    const BATCH: usize = 512;

    fn after(side: Side) -> Side {
        !side
    }

    fn expand(
        &mut self,
        parents: (&PositionQueue<S>, Range<usize>),
        side: Side,
        depth: usize,
        children: &mut PositionQueue<S>,
    ) {
        for_side!(side, self.sort(parents));
        if depth == 2 {
            for_side!(side, self.count_replies());
        }
        for_side!(side, self.play(children));
    }

    fn count(&mut self, positions: &PositionQueue<S>, side: Side) {
        for_side!(side, self.count_moves(positions));
        if self.tangled.len() >= Self::BATCH {
            for_side!(side, self.untangle());
        }
    }
}

fn numbered(positions: &[Packed]) -> impl ExactSizeIterator<Item = [u32; 4]> {
    let with_index = |(index, it): (usize, &Packed)| [it.mover, it.waiter, it.kings, index as u32];
    positions.iter().enumerate().map(with_index)
}

impl<S: Compress> CheckersTree for Walk<CheckersKernel<S>, S, u32, 4> {
    fn pack(&self, position: &Checkers) -> Packed {
        let [mover, waiter, kings] = layout::pack(position);
        Packed { mover, waiter, kings }
    }

    fn expand(&mut self, parents: &[Packed], side: Side) -> [&[u32]; 4] {
        let (kernel, [queue, children, ..]) = self.queues(2) else { unreachable!() };
        queue.set(numbered(parents));
        kernel.expand((queue, 0..queue.vectors()), side, usize::MAX, children);
        [0, 1, 2, 3].map(|word| children.column(word))
    }

    fn count(&mut self, roots: &[Packed], side: Side, depth: u32) -> Vec<u64> {
        self.kernel.tally.0.resize(roots.len(), [0; 4]);
        self.walk(numbered(roots), side, depth);
        let kernel = &mut self.kernel;
        for_side!(if depth % 2 == 1 { side } else { !side }, kernel.untangle());
        kernel.tally.0.drain(..).map(|counters| counters.iter().sum()).collect()
    }
}
