//! Ugolki at the table.

use std::cmp::Reverse;

use board_book::Book;
use board_core::{Board, Game, Guide, Position, Reason, Side, Square, Ugolki};
use board_endgame::RaceGuide;

use crate::{Deadline, Margins, Stall, TableGame, Tally, WonRace, teaching::Goal};

/// A deadline is mentioned from so many moves before it.
const NOTICE_MOVES: u16 = 10;
/// Copying is harmless until shortly before it is judged.
const COPYING_NOTICE_MOVES: u16 = 3;

/// A side may make no headway at home for this many plies before it is said to stall.
const PATIENCE_PLIES: usize = 6;
/// Ample time to bring a man out. With one man to spare, nine get the 40 moves of a tournament.
const MOVES_A_MAN: usize = 4;
/// The least time that the offered rule gives.
const GRACE_MOVES: usize = 10;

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
        copying_deadline(self).or_else(|| race_deadline(self))
    }

    fn is_end_in_sight(&self) -> bool {
        race_deadline(self).is_some()
    }

    fn won_race(&self, known: &mut Margins) -> Option<WonRace> {
        known.of_ugolki(self)
    }

    fn is_late(&self) -> bool {
        Side::BOTH.into_iter().all(|side| 2 * self.arrived(side).len() >= self.men(side).len())
    }

    fn stall(game: &Game<Ugolki>) -> Option<Stall> {
        let position = game.position();
        // An offer would take the place of the more urgent warning.
        if position.rules().leave_by().is_some() || copying_deadline(position).is_some() {
            return None;
        }
        let move_number = game.move_number(game.moves().len());
        let side = Side::BOTH.into_iter().find(|&side| {
            let idle = since_last_headway(game, side);
            let is_overdue = move_number > MOVES_A_MAN * (position.men(side).len() + 1);
            // The other side must move meanwhile, and so goes in and out of its goal.
            let is_awaited = is_overdue || idle.iter().any(|then| then.holds_up_the_end(side));
            idle.len() > PATIENCE_PLIES && is_awaited && keeps_goal_from_filling(position, side)
        })?;
        let is_walled_in = !position.can_leave(side);
        let most_at_home = position.at_home(side).len().max(position.at_home(!side).len());
        let leave_by = move_number + GRACE_MOVES.max(MOVES_A_MAN * most_at_home);
        let offered = position.rules().with_leave_by(Some(leave_by.try_into().ok()?)).ok()?;
        Some(Stall { side, is_walled_in, leave_by: offered.leave_by()? })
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

fn race_deadline(position: &Ugolki) -> Option<Deadline> {
    let horizon = position.move_number()?.saturating_add(NOTICE_MOVES);
    let is_at_home = !position.at_home(position.side_to_move()).is_empty();
    let leave_by = position.rules().leave_by().filter(|&number| is_at_home && number <= horizon);
    let limit = position.rules().limit().filter(|&number| number <= horizon);
    leave_by.map(Deadline::LeaveHome).or(limit.map(Deadline::LastMove))
}

/// The warning is for Black's turn, while there is still another move to choose.
fn copying_deadline(position: &Ugolki) -> Option<Deadline> {
    let judged = position.rules().no_copying()?;
    let moves_left = judged.checked_sub(position.move_number()?)?;
    let copy = position.copying_move().filter(|_| moves_left <= COPYING_NOTICE_MOVES)?;
    match position.play_unchecked(copy).outcome().map(|outcome| outcome.reason()) {
        None => Some(Deadline::StopCopying(judged)),
        Some(Reason::Copied) => Some(Deadline::LosingCopy(copy.from(), copy.to())),
        Some(_) => None,
    }
}

/// Under `blockade` a man at home fills its square for the enemy, and only an empty square that the
/// enemy cannot enter holds the game up.
fn keeps_goal_from_filling(position: &Ugolki, side: Side) -> bool {
    let rules = position.rules();
    if !rules.blockade() {
        return !position.at_home(side).is_empty();
    }
    let leads_to = |hole: Square, from: Square| {
        let (files, ranks) = (hole.file().abs_diff(from.file()), hole.rank().abs_diff(from.rank()));
        let is_in_line = files == 0 || ranks == 0 || (rules.diagonal() && files == ranks);
        is_in_line && matches!(files.max(ranks), 1 | 2)
    };
    let holes = rules.home().squares(side) & !position.occupied();
    holes.iter().any(|hole| {
        let mut ways_in = Square::all().filter(|&from| leads_to(hole, from));
        ways_in.all(|from| position.men(side).contains(from))
    })
}

/// The positions from the one in which `side` first came as near to leaving home as it ever has.
/// Going to and fro is no headway.
fn since_last_headway(game: &Game<Ugolki>, side: Side) -> &[Ugolki] {
    let left_to_do = |at: &Ugolki| (at.at_home(side).len(), Reverse(at.advance_at_home(side)));
    let positions = game.positions();
    let best = (0..positions.len()).min_by_key(|&index| left_to_do(&positions[index]));
    &positions[best.unwrap_or(0)..]
}
