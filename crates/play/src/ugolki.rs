//! Ugolki at the table.

use board_book::Book;
use board_core::{Board, Game, Guide, Position, Side, Square, Ugolki};
use board_endgame::RaceGuide;

use crate::{Deadline, Stall, TableGame, Tally, teaching::Goal};

/// A deadline is mentioned from so many moves before it.
const NOTICE_MOVES: u16 = 10;

/// A side may take out no man for so many plies before it is said to stall.
const PATIENCE_PLIES: usize = 6;
/// Ample time to bring a man out. With one man to spare, nine get the 40 moves of a tournament.
const MOVES_A_MAN: usize = 4;
/// The least time that the offered rule gives.
const GRACE_MOVES: usize = 10;
/// The latest move that a rule can name.
const LATEST_DEADLINE: usize = 10_000;

impl TableGame for Ugolki {
    const CLEAR_LEAD: i32 = 300;
    const GOALS: &[Goal] = &[Goal::BringOut, Goal::Chain, Goal::Arrive, Goal::EmptyHome];

    fn tally(&self, side: Side) -> Tally {
        Tally::Race { arrived: self.arrived(side).len(), men: self.men(side).len() }
    }

    fn home_at(&self, square: Square) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.rules().home().squares(side).contains(square))
    }

    fn deadline(&self) -> Option<Deadline> {
        let horizon = self.move_number()?.saturating_add(NOTICE_MOVES);
        let is_at_home = !self.at_home(self.side_to_move()).is_empty();
        let leave_by = self.rules().leave_by().filter(|&number| is_at_home && number <= horizon);
        let limit = self.rules().limit().filter(|&number| number <= horizon);
        leave_by.map(Deadline::LeaveHome).or(limit.map(Deadline::LastMove))
    }

    fn is_late(&self) -> bool {
        Side::BOTH.into_iter().all(|side| 2 * self.arrived(side).len() >= self.men(side).len())
    }

    fn stall(game: &Game<Ugolki>) -> Option<Stall> {
        let position = game.position();
        if position.rules().leave_by().is_some() {
            return None;
        }
        let move_number = game.move_number(game.moves().len());
        let side = Side::BOTH.into_iter().find(|&side| {
            let is_overdue = move_number > MOVES_A_MAN * (position.men(side).len() + 1);
            (is_overdue || holds_up_the_end(position, side)) && chooses_to_stay(game, side)
        })?;
        let most_at_home = position.at_home(side).len().max(position.at_home(!side).len());
        let leave_by = move_number + GRACE_MOVES.max(MOVES_A_MAN * most_at_home);
        (leave_by <= LATEST_DEADLINE).then_some(Stall { side, leave_by: leave_by as u16 })
    }

    fn spelled_out(&self, mv: Self::Move) -> String {
        let route = self.route(mv).unwrap_or_else(|_| vec![mv.from(), mv.to()]);
        route.iter().map(Square::to_string).collect::<Vec<_>>().join("-")
    }

    fn book() -> Option<&'static Book<Ugolki>> {
        Some(Book::ugolki())
    }

    fn guide() -> Option<Box<dyn Guide<Ugolki>>> {
        Some(Box::new(RaceGuide::default()))
    }
}

/// Whether the men that `side` has at home are all that one side or the other is waiting for.
fn holds_up_the_end(position: &Ugolki, side: Side) -> bool {
    let is_waiting = |waiter| {
        let arrived = position.arrived(waiter).len();
        let at_home = position.at_home(side).len();
        arrived > at_home && arrived + at_home == position.men(side).len()
    };
    Side::BOTH.into_iter().any(is_waiting)
}

/// Whether `side` has of late kept men at home that could move, and brought them no nearer to leaving.
fn chooses_to_stay(game: &Game<Ugolki>, side: Side) -> bool {
    let Some(recent) = game.positions().last_chunk::<{ PATIENCE_PLIES + 1 }>() else {
        return false;
    };
    let [earlier, .., now] = recent;
    let could_move = |position: &Ugolki| !position.reach(position.at_home(side)).is_empty();
    let has_left = now.at_home(side).len() < earlier.at_home(side).len();
    // One square is what a man gains by going to and fro.
    let is_leaving = headway_at_home(now, side) > headway_at_home(earlier, side) + 1;
    could_move(now) && could_move(earlier) && !has_left && !is_leaving
}

/// How far the men that `side` has at home are from its corner, in all.
fn headway_at_home(position: &Ugolki, side: Side) -> u8 {
    let as_white = |man: Square| if side == Side::White { man } else { man.turned() };
    position.at_home(side).iter().map(as_white).map(|man| man.file() + man.rank()).sum()
}
