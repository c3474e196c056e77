//! The puzzles of a race game, which are exact and need no engine.

use std::ops::RangeInclusive;

use board_core::{Game, Square};

use crate::{Grade, Puzzle, StudyGame, Task, material::jumps};

const LEAST_JUMPS: usize = 4;
const FINISH_MOVES: RangeInclusive<usize> = 3..=7;
/// The moves of a race can often be made in another order.
const MOST_FIRST_MOVES: usize = 2;

/// One move makes more headway and has more jumps than any other, so that "longest" has one meaning.
pub(super) fn ladder<P: StudyGame>(game: &Game<P>) -> Option<Puzzle<P>> {
    let position = game.position();
    let moves = position.legal_moves();
    let best = moves.iter().copied().max_by_key(|&mv| position.headway(mv))?;
    let length = jumps(position, best);
    let is_shorter = |&mv: &P::Move| {
        position.headway(mv) < position.headway(best) && jumps(position, mv) < length
    };
    if length < LEAST_JUMPS || !moves.iter().filter(|&&mv| mv != best).all(is_shorter) {
        return None;
    }
    // The longest jump may be the copy that `no-copying` forbids, or complete the enemy's blockade.
    let winner = position.play_unchecked(best).outcome().and_then(|it| it.winner());
    if winner == Some(!position.side_to_move()) {
        return None;
    }
    // A jump makes two squares of headway, unless it goes back: those are the hard ones to see.
    let jumps_back =
        (2 * length).saturating_sub(position.headway(best).unsigned_abs() as usize) / 4;
    let grade = Grade::by(length + jumps_back + turns(&position.route(best).ok()?), 7, 8);
    Some(Puzzle::new(game, Task::Ladder, grade, vec![best]))
}

fn turns(route: &[Square]) -> usize {
    let is_straight = |it: &[Square]| it[0].index() + it[2].index() == 2 * it[1].index();
    route.windows(3).filter(|squares| !is_straight(squares)).count()
}

/// Few moves begin a shortest way to the goal, and none of those that make most headway does.
pub(super) fn finish<P: StudyGame>(game: &Game<P>) -> Option<Puzzle<P>> {
    let start = game.position();
    let race = start.is_pure_race().then(|| start.race())??;
    let first = race.first_moves.iter().copied().max_by_key(|&mv| start.headway(mv))?;
    let is_greedy = start.legal_moves().iter().all(|&mv| start.headway(mv) <= start.headway(first));
    let is_narrow = race.first_moves.len() <= MOST_FIRST_MOVES;
    if is_greedy || !is_narrow || !FINISH_MOVES.contains(&race.length) {
        return None;
    }

    let mut solution = vec![first];
    let mut position = start.play_unchecked(first);
    while solution.len() < 2 * race.length - 1 {
        let race = position.is_pure_race().then(|| position.race())??;
        let mv = race.first_moves.into_iter().max_by_key(|&mv| position.headway(mv))?;
        position = position.play_unchecked(mv);
        solution.push(mv);
    }
    let is_lost = position.outcome().and_then(|it| it.winner()) == Some(!start.side_to_move());
    let grade = Grade::by(race.length, 4, 6);
    (!is_lost).then(|| Puzzle::new(game, Task::Finish, grade, solution))
}
