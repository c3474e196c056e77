//! Making and counting the moves of one board in each lane, by flood fill.

use super::layout::{DIRECTIONS, Squares};
use crate::lanes::{Compress, Lanes, Simd, Writer, union};

/// The steps and jumps that are open. `WAYS` is 8 with diagonals, and else 4.
#[derive(Clone, Copy)]
pub struct Paths<S: Simd, const WAYS: usize> {
    empty: Squares<S>,
    /// For each direction, the squares whose neighbour that way is a man.
    facing: [Squares<S>; WAYS],
    /// For each direction, the squares from which a jump is open.
    takeoffs: [Squares<S>; WAYS],
}

/// A number for each quarter.
type Quarters<S> = Lanes<S, u16>;

/// Jumps join empty squares into connected components, and a man that can enter one can reach all
/// of it. These are the ones that are still to be counted.
#[derive(Clone, Copy)]
struct Components<S: Simd> {
    /// The squares on which men can enter them.
    entrances: Squares<S>,
    /// Part of at most one of them in each quarter.
    flooded: Squares<S>,
}

/// A count under way: the occupied squares, the men, and their [`Components`].
pub type Unfinished<S> = [Squares<S>; 4];

/// Runs `$body` for each direction, written out so that its shifts and masks are constants.
macro_rules! for_each_way {
    (|$way:ident, $direction:ident| $body:block) => {
        for_each_way!(|$way, $direction| $body, 0 1 2 3 4 5 6 7)
    };
    (|$way:ident, $direction:ident| $body:block, $($index:literal)+) => {$(
        if $index < WAYS {
            let $way = $index % WAYS;
            let $direction = DIRECTIONS[$way];
            $body
        }
    )+};
}
pub(super) use for_each_way;

/// The lowest square in each quarter.
#[inline(always)]
pub fn one_of_each_quarter<S: Simd>(squares: Squares<S>) -> Squares<S> {
    squares.cast::<u16>().lowest().cast()
}

/// The sum of the four quarters of each lane, which must be below 2^16.
#[inline(always)]
pub fn sum_of_quarters<S: Simd>(numbers: Quarters<S>) -> Squares<S> {
    let numbers: Squares<S> = numbers.cast();
    let halves = numbers + numbers.shifted(32);
    (halves + halves.shifted(16)).shifted(-48)
}

impl<S: Simd, const WAYS: usize> Paths<S, WAYS> {
    #[inline(always)]
    pub fn new(occupied: Squares<S>) -> Self {
        let (mut facing, mut takeoffs) = ([occupied; WAYS], [occupied; WAYS]);
        for_each_way!(|way, direction| {
            facing[way] = DIRECTIONS[way ^ 1].step(occupied);
            takeoffs[way] = facing[way].masked(direction.can_jump) & !direction.leap(occupied, -1);
        });
        Paths { empty: !occupied, facing, takeoffs }
    }

    #[inline(always)]
    pub fn steppers(self, way: usize) -> Squares<S> {
        (!self.facing[way]).masked(DIRECTIONS[way].can_step)
    }

    /// The squares that one jump from `men` reaches.
    #[inline(always)]
    pub fn jumps(self, men: Squares<S>) -> Squares<S> {
        let mut reached = men.zeroed();
        for_each_way!(|way, direction| {
            reached = reached | direction.leap(men & self.takeoffs[way], 1);
        });
        reached
    }

    /// The squares from which one jump reaches any of `targets`.
    #[inline(always)]
    fn sources(self, targets: Squares<S>) -> Squares<S> {
        let mut sources = targets.zeroed();
        for_each_way!(|way, direction| {
            sources = sources | direction.leap(targets, -1) & self.takeoffs[way];
        });
        sources
    }

    /// Spreads `reached` by a jump along each line in turn, so that it can go round corners.
    #[inline(always)]
    fn spread(self, mut reached: Squares<S>) -> Squares<S> {
        let mut before = reached;
        for_each_way!(|way, direction| {
            before = if way.is_multiple_of(2) { reached } else { before };
            reached = reached | direction.leap(before & self.takeoffs[way], 1);
        });
        reached
    }

    /// The empty squares `seeds`, and all that chains of jumps reach from them.
    #[inline(always)]
    pub fn flood(self, seeds: Squares<S>) -> Squares<S> {
        let mut reached = self.spread(seeds);
        loop {
            let further = self.spread(reached);
            if !(further ^ reached).any() {
                return reached;
            }
            reached = further;
        }
    }

    /// The squares from which some jump is open.
    #[inline(always)]
    pub fn takeoffs(self) -> Squares<S> {
        union(self.takeoffs)
    }

    /// For each direction, the squares from which a jump is open and can go no further; and then
    /// the squares from which one may go on.
    #[inline(always)]
    pub fn single_and_chaining(self) -> ([Squares<S>; WAYS], Squares<S>) {
        let chaining = self.sources(union(self.takeoffs) & self.empty);
        let mut single = self.takeoffs;
        for takeoffs in &mut single {
            *takeoffs = *takeoffs & !chaining;
        }
        (single, chaining)
    }

    /// Begins to count the moves of `men`: their steps, and their jumps that can go no further.
    #[inline(always)]
    fn count_hops(self, men: Squares<S>) -> (Quarters<S>, Components<S>) {
        let in_components = union(self.takeoffs) & self.empty;
        let mut hops = men.zeroed().cast().ones();
        let mut landings = men.zeroed();
        for_each_way!(|way, direction| {
            let reached = direction.leap(men & self.takeoffs[way], 1);
            hops = hops + (men & self.steppers(way) | reached & !in_components).cast().ones();
            landings = landings | reached;
        });
        (hops.widened(), Components { entrances: landings & in_components, flooded: men.zeroed() })
    }

    /// Floods one component in each quarter some way further, and counts the moves of `men` into
    /// those that are then full. It has no loop, since no CPU could predict its end.
    #[inline(always)]
    fn count_components(self, men: Squares<S>, components: &mut Components<S>) -> Quarters<S> {
        let new = components.entrances.cast::<u16>().lowest().unless(components.flooded.cast());
        let flooded = self.spread(self.spread(components.flooded | new.cast()));
        let shores = self.sources(flooded);
        let further = shores & self.empty & !flooded;
        let full = flooded.cast::<u16>().unless(further.cast());
        components.entrances = components.entrances & !full.cast();
        components.flooded = flooded ^ full.cast() | further;
        full.ones().widened().times((men & shores).cast().ones().widened())
    }

    /// Most of the moves of `men`, with no loop.
    #[inline(always)]
    pub fn begin_count(occupied: Squares<S>, men: Squares<S>) -> (Squares<S>, Unfinished<S>) {
        let paths = Self::new(occupied);
        let (hops, mut rest) = paths.count_hops(men);
        let moves = sum_of_quarters(hops + paths.count_components(men, &mut rest));
        (moves, [occupied, men, rest.entrances, rest.flooded])
    }

    /// Some more of them. A lane is done when it has no entrances left.
    #[inline(always)]
    pub fn go_on_counting(
        [occupied, men, entrances, flooded]: Unfinished<S>,
    ) -> (Squares<S>, Unfinished<S>) {
        let mut rest = Components { entrances, flooded };
        let moves = sum_of_quarters(Self::new(occupied).count_components(men, &mut rest));
        (moves, [occupied, men, rest.entrances, rest.flooded])
    }

    /// The number of moves of `men`.
    #[inline(always)]
    pub fn count(self, men: Squares<S>) -> Squares<S> {
        let (mut moves, mut components) = self.count_hops(men);
        while components.entrances.any() {
            moves = moves + self.count_components(men, &mut components);
        }
        sum_of_quarters(moves)
    }

    /// The squares on which the moves of `men` depend, given those that their jumps have `reached`.
    #[inline(always)]
    pub fn surroundings(self, men: Squares<S>, reached: Squares<S>) -> Squares<S> {
        let mut around = men.zeroed();
        for_each_way!(|way, direction| {
            let may_jump = (men | reached).masked(direction.can_jump) & !direction.leap(men, -1);
            let landings = direction.leap(may_jump & self.facing[way], 1);
            around = around | direction.step(men | may_jump) | landings;
        });
        around
    }

    /// Queues each move of `movers` that starts or ends in `zone`, and counts the others.
    #[inline(always)]
    pub fn expand(
        self,
        [ours, theirs]: [Squares<S>; 2],
        movers: Squares<S>,
        zone: Squares<S>,
        children: &mut Writer<S, u64, 2>,
    ) -> Squares<S>
    where
        S: Compress,
    {
        let mut others = ours.zeroed().ones();
        for_each_way!(|way, direction| {
            let steppers = movers & self.steppers(way);
            let mut inside = steppers & (zone | DIRECTIONS[way ^ 1].step(zone));
            others = others + (steppers ^ inside).ones();
            while inside.any() {
                let from = inside.lowest();
                inside = inside ^ from;
                children.push([theirs, ours ^ from ^ direction.step(from)], from);
            }
        });
        // Men of different quarters cannot meet, so one of each is flooded at a time.
        let mut jumpers = movers & self.takeoffs();
        while jumpers.any() {
            let batch = one_of_each_quarter(jumpers);
            jumpers = jumpers ^ batch;
            let all = self.flood(self.jumps(batch));
            let outside = (all & !zone).cast::<u16>().unless((batch & zone).cast()).cast();
            others = others + outside.ones();
            let mut inside = all ^ outside;
            while inside.any() {
                let to = inside.lowest();
                inside = inside ^ to;
                let from = batch.cast::<u16>().when(to.cast()).cast();
                children.push([theirs, ours ^ from ^ to], to);
            }
        }
        others.widened()
    }
}
