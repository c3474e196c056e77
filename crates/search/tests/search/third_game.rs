//! A game from outside the crates: noughts and crosses.

use crate::common::{depth, small_engine};
use search::{
    Evaluator, Limits, Score,
    board_core::{Game, Key, Outcome, Position, Reason, Side},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Noughts {
    mover: u16,
    waiter: u16,
}

impl Position for Noughts {
    type Move = u8;

    fn side_to_move(&self) -> Side {
        Side::BOTH[(self.mover | self.waiter).count_ones() as usize % 2]
    }

    fn for_each_move(&self, visit: impl FnMut(u8)) {
        let is_free = |cell: &u8| (self.mover | self.waiter) >> cell & 1 == 0;
        (0..9).filter(|_| self.outcome().is_none()).filter(is_free).for_each(visit);
    }

    fn play_unchecked(&self, cell: u8) -> Noughts {
        Noughts { mover: self.waiter, waiter: self.mover | 1 << cell }
    }

    fn outcome(&self) -> Option<Outcome> {
        let lines = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];
        if lines.iter().any(|line| line & !self.waiter == 0) {
            return Some(Outcome::win(!self.side_to_move(), Reason::Other));
        }
        (self.mover | self.waiter == 0o777).then_some(Outcome::draw(Reason::Other))
    }

    fn key(&self) -> Key {
        Key::of([self.mover.into(), self.waiter.into()])
    }
}

#[derive(Clone)]
struct NoIdea;

impl Evaluator<Noughts> for NoIdea {
    fn evaluate(&mut self, _: &Noughts) -> i32 {
        0
    }
}

fn after(cells: &[u8]) -> Game<Noughts> {
    let mut game = Game::<Noughts>::default();
    cells.iter().for_each(|&cell| game.play(cell).unwrap());
    game
}

#[test]
fn only_the_centre_answers_a_corner() {
    let report = small_engine(NoIdea).search(&after(&[0]), &Limits::NONE);
    assert_eq!((report.best(), report.score().hundredths()), (Some(4), 0));
}

#[test]
fn an_edge_in_answer_to_a_corner_loses_in_five() {
    let report = small_engine(NoIdea).search(&after(&[0, 1]), &depth(9));
    assert_eq!(report.score(), Score::Win { plies: 5 });
}

#[test]
fn a_blocked_board_is_a_proven_draw() {
    let report = small_engine(NoIdea).search(&after(&[4, 0, 2, 6, 3, 5]), &depth(9));
    assert_eq!(report.score(), Score::Draw);
}
