//! Puzzles in which exactly one move wins or saves the game.

use std::num::NonZeroUsize;

use board_core::Game;
use search::{Engine, Limits, Line, Report};

use crate::{
    Grade, Puzzle, StudyGame, Task,
    analyst::Analyst,
    material::{is_capture_due, lead},
    standing,
};

/// Most positions are turned down by the first of these searches, and most others by the second.
const SIEVES: [Limits; 2] = [Limits::nodes(8_000), Limits::nodes(80_000)];
const TWO_LINES: NonZeroUsize = NonZeroUsize::new(2).unwrap();
const NOVICE: Limits = Limits::nodes(30_000);

/// With fewer moves to choose from, guessing is as good as thinking.
const LEAST_CHOICE: usize = 4;
/// A quiet move that a search of fewer plies finds is obvious.
const LEAST_DEPTH: usize = 4;
const MOST_CHOICES: usize = 5;
/// How far past the limit of a lost game a puzzle's win, or its other moves' loss, must be.
const MARGIN: f64 = 0.15;

pub(super) fn find<P: StudyGame>(
    game: &Game<P>,
    tasks: &[Task],
    analyst: &mut Analyst<'_, P>,
    novice: &mut Engine<P>,
    limits: &Limits,
) -> Option<Puzzle<P>> {
    let position = game.position();
    if position.count_moves() < LEAST_CHOICE {
        return None;
    }
    let mut only_move = |limits: &Limits, margin| {
        let report = analyst.search(game, &limits.with_lines(TWO_LINES))?;
        only_move::<P>(&report, margin).filter(|(task, _)| tasks.contains(task))
    };
    only_move(&SIEVES[0], -MARGIN)?;
    let (task, first) = only_move(&SIEVES[1], MARGIN / 2.0)?;

    let depth = depth_to_see(game, first, novice);
    let is_sacrifice = !is_capture_due(position) && is_capture_due(&position.play_unchecked(first));
    let is_obvious = depth < LEAST_DEPTH && !(task == Task::Win && is_sacrifice);
    if is_obvious || only_move(limits, MARGIN)? != (task, first) {
        return None;
    }
    let mut puzzle = Puzzle::new(game, task, Grade::Easy, vec![first]);
    let choices = play_out(&mut puzzle, analyst, limits)?;
    puzzle.grade = Grade::by(depth + 2 * choices + 2 * usize::from(!is_sacrifice), 7, 13);
    Some(puzzle)
}

/// The task and the move, if the best move and the next are on either side of a decided game.
fn only_move<P: StudyGame>(report: &Report<P::Move>, margin: f64) -> Option<(Task, P::Move)> {
    let [best, next] = report.lines() else { return None };
    let [best_standing, next_standing] = [best, next].map(|line| standing::<P>(line.score()));
    let decided = P::THRESHOLDS.lost() + margin;
    let holdable = P::THRESHOLDS.holdable() + (MARGIN - margin) / 2.0;
    let task = if best_standing >= decided && next_standing <= holdable {
        Task::Win
    } else if best_standing.abs() <= holdable && next_standing <= -decided {
        Task::Save
    } else {
        return None;
    };
    Some((task, best.moves()[0]))
}

/// The depth from which a search that knows nothing yet keeps choosing `mv`.
fn depth_to_see<P: StudyGame>(game: &Game<P>, mv: P::Move, novice: &mut Engine<P>) -> usize {
    let mut depth = 1;
    novice.clear();
    let note = |report: &Report<P::Move>| {
        if report.best() != Some(mv) {
            depth = report.depth() as usize + 1;
        }
    };
    novice.prepare(game, &NOVICE).on_progress(note).run();
    depth
}

/// Adds to the solution until its point is made, and counts the solver's real choices. It is `None`
/// if the line does not keep its promise, or is too long.
fn play_out<P: StudyGame>(
    puzzle: &mut Puzzle<P>,
    analyst: &mut Analyst<'_, P>,
    limits: &Limits,
) -> Option<usize> {
    let side = puzzle.side();
    let lead_at_start = lead(puzzle.start.position(), side);
    let mut game = puzzle.start.clone();
    let mut choices = 1;
    loop {
        game.play(*puzzle.solution.last()?).ok()?;
        if game.outcome().is_some() {
            return Some(choices);
        }
        let reply = analyst.search(&game, &SIEVES[1].with_only_move_at_once(true))?.best()?;
        game.play(reply).ok()?;
        let gain = lead(game.position(), side) - lead_at_start;
        let is_midway = gain < 0 || is_capture_due(game.position());
        if !is_midway && (puzzle.task == Task::Save || gain > 0) {
            return Some(choices);
        }

        let good = good_moves(&game, puzzle.task, analyst, limits)?;
        let (&best, others) = good.split_first()?;
        if !is_midway && (!others.is_empty() || choices == MOST_CHOICES) {
            return Some(choices);
        }
        choices += usize::from(good.len() < game.position().count_moves());
        if choices > MOST_CHOICES {
            return None;
        }
        puzzle.solution.extend([reply, best]);
        if !others.is_empty() {
            puzzle.other_endings = others.to_vec();
            return Some(choices);
        }
    }
}

/// The moves that still carry out the task, the best first.
fn good_moves<P: StudyGame>(
    game: &Game<P>,
    task: Task,
    analyst: &mut Analyst<'_, P>,
    limits: &Limits,
) -> Option<Vec<P::Move>> {
    let moves = game.position().legal_moves();
    if moves.len() < 2 {
        return Some(moves.to_vec());
    }
    let lost = P::THRESHOLDS.lost();
    let least = if task == Task::Win { lost - MARGIN / 2.0 } else { MARGIN / 2.0 - lost };
    let is_good = |line: &&Line<P::Move>| standing::<P>(line.score()) > least;
    let mut among = |lines| {
        let report = analyst.search(game, &limits.with_lines(lines))?;
        Some(report.lines().iter().filter(is_good).map(|line| line.moves()[0]).collect::<Vec<_>>())
    };
    match among(TWO_LINES)? {
        good if good.len() < 2 || moves.len() == 2 => Some(good),
        _ => among(NonZeroUsize::new(moves.len())?),
    }
}
