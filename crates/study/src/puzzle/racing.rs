//! The puzzles of a race game, which are exact and need no engine.

use board_core::Game;

use crate::{Grade, Puzzle, StudyGame, Task, material::jumps};

const LEAST_JUMPS: usize = 4;
const FINISH_MOVES: std::ops::RangeInclusive<usize> = 3..=6;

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
    // A jump makes two squares of headway, unless it goes back: those are the hard ones to see.
    let detour = length.saturating_sub(position.headway(best).unsigned_abs() as usize / 2);
    let grade = Grade::by(length + detour, LEAST_JUMPS + 1, LEAST_JUMPS + 2);
    Some(Puzzle::new(game, Task::Ladder, grade, vec![best]))
}

/// Only one move begins a shortest way to the goal, and another makes more headway.
pub(super) fn finish<P: StudyGame>(game: &Game<P>) -> Option<Puzzle<P>> {
    let start = game.position();
    let race = start.is_pure_race().then(|| start.race())??;
    let [first] = race.first_moves[..] else { return None };
    let is_greedy = start.legal_moves().iter().all(|&mv| start.headway(mv) <= start.headway(first));
    if is_greedy || !FINISH_MOVES.contains(&race.length) {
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
    let grade = Grade::by(race.length, 5, 6);
    (!is_lost).then(|| Puzzle::new(game, Task::Finish, grade, solution))
}
