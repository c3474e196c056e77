//! A game of your own: four in a row. `Position` gives it history and perft, and an `Evaluator`
//! gives it the search.

use std::error::Error;

use perft::Perft;
use search::{
    Engine, Evaluator, Limits,
    board_core::{Game, Key, Outcome, Position, Reason, Side},
};

/// Each of the seven columns has seven bits: its six cells from the bottom, and a gap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct FourInARow {
    mover: u64,
    waiter: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Column(u8);

impl FourInARow {
    fn height(&self, Column(column): Column) -> u32 {
        ((self.mover | self.waiter) >> (7 * column) & 0x3f).count_ones()
    }

    fn discs(&self) -> u32 {
        (self.mover | self.waiter).count_ones()
    }
}

/// The rows of `length` discs, in all four directions.
fn rows(discs: u64, length: u32) -> u32 {
    let starts = |step: u32| (0..length).fold(discs, |starts, n| starts & discs >> (n * step));
    [1, 6, 7, 8].map(|step| starts(step).count_ones()).iter().sum()
}

impl Position for FourInARow {
    type Move = Column;

    fn side_to_move(&self) -> Side {
        Side::BOTH[self.discs() as usize % 2]
    }

    fn for_each_move(&self, visit: impl FnMut(Column)) {
        // A finished position must have no moves.
        if self.outcome().is_none() {
            (0..7).map(Column).filter(|&column| self.height(column) < 6).for_each(visit);
        }
    }

    fn play_unchecked(&self, column: Column) -> FourInARow {
        let disc = 1 << (7 * u32::from(column.0) + self.height(column));
        FourInARow { mover: self.waiter, waiter: self.mover | disc }
    }

    fn outcome(&self) -> Option<Outcome> {
        if rows(self.waiter, 4) > 0 {
            return Some(Outcome::win(!self.side_to_move(), Reason::Other));
        }
        (self.discs() == 42).then_some(Outcome::draw(Reason::Other))
    }

    fn key(&self) -> Key {
        Key::of([self.mover, self.waiter])
    }
}

#[derive(Clone)]
struct CountRows;

impl Evaluator<FourInARow> for CountRows {
    fn evaluate(&mut self, position: &FourInARow) -> i32 {
        let worth = |discs| (5 * rows(discs, 2) + 30 * rows(discs, 3)) as i32;
        worth(position.mover) - worth(position.waiter)
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut game = Game::new(FourInARow::default());
    let distinct = Perft::new().distinct(game.position(), 7, |_, _| ())?;
    // OEIS A212693.
    assert_eq!(distinct.by_ply(), [1, 7, 49, 238, 1120, 4263, 16_422, 54_859]);

    let mut engine = Engine::new(CountRows);
    while let Some(column) = engine.search(&game, &Limits::nodes(20_000)).best() {
        game.play(column)?;
    }
    println!("{:?}\n{}", game.moves(), game.outcome().ok_or("no moves, yet no outcome")?);
    Ok(())
}
