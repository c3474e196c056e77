//! Studying Ugolki, which is lost little by little.

use board_core::{
    Position, Side, Ugolki,
    ugolki::{Move, geometry},
};
use board_endgame::Racer;

use crate::{Race, StudyGame, Task, Thresholds};

/// A race that is any longer takes too long to solve once for every move.
const LONGEST_RACE: usize = 8;
const RACE_NODES: u64 = 200_000;
const RACE_MEMORY_MIB: usize = 32;

impl StudyGame for Ugolki {
    const THRESHOLDS: Thresholds = Thresholds::new(0.08, 0.12, 0.3, 0.7);
    const TASKS: &[Task] = &[Task::Finish, Task::Ladder];

    fn puzzle_records() -> &'static str {
        include_str!("../puzzles/ugolki.pdn")
    }

    fn looks_like(&self, other: &Ugolki) -> bool {
        let look = |it: &Ugolki| {
            let men = Side::BOTH.map(|side| it.men(side));
            (men, it.side_to_move(), it.rules().home(), it.rules().diagonal())
        };
        look(self) == look(other)
    }

    fn headway(&self, mv: Move) -> i32 {
        geometry::headway(self.side_to_move(), mv).into()
    }

    /// With a line of empty squares between them, no man can jump one of the other army.
    fn is_pure_race(&self) -> bool {
        let heights =
            |side| self.men(side).iter().map(|square| geometry::advance(Side::White, square));
        heights(Side::White).min() > heights(Side::Black).max().map(|highest| highest + 1)
    }

    fn race(&self) -> Option<Race<Move>> {
        let side = self.side_to_move();
        let on_the_way = |at: &Ugolki| at.men(side).len() - at.arrived(side).len();
        if on_the_way(self) > LONGEST_RACE {
            return None;
        }
        let mut racer = Racer::new(self.rules()).with_memory_mib(RACE_MEMORY_MIB);
        let mut length_from = |at: &Ugolki| {
            racer.shortest_within(side, at.men(side), RACE_NODES, || false).map(|race| race.len())
        };
        let length = length_from(self).filter(|length| (1..=LONGEST_RACE).contains(length))?;
        let mut first_moves = Vec::new();
        for mv in self.legal_moves() {
            let after = self.play_unchecked(mv);
            if on_the_way(&after) < length && length_from(&after)? < length {
                first_moves.push(mv);
            }
        }
        Some(Race::new(length, first_moves))
    }
}
