//! Help for a learner: short goals, a warning before a gift, and a closing note.
//!
//! All of it follows from the game's moves, so it has no state to keep, and a front end switches it
//! off by not asking. [`Words::phrase`](crate::Words::phrase) says each finding.
//!
//! ```
//! use board_play::{board_core::{Game, Side, Ugolki}, teaching::{self, Goal}};
//!
//! let mut game = Game::new(Ugolki::START);
//! assert_eq!(teaching::next_goal(&game, Side::White), Some(Goal::BringOut));
//! game.play_text("c3-d3")?;
//! assert_eq!(teaching::goal_just_reached(&game), Some(Goal::BringOut));
//! assert_eq!(teaching::next_goal(&game, Side::White), Some(Goal::Chain));
//! # Ok::<(), board_play::board_core::MoveError>(())
//! ```

use board_core::{Board, Game, Role, Side, Square};
use search::Level;

use crate::{Seat, TableGame};

/// Whether teaching is on, unless the player says otherwise: against the two lowest levels.
pub fn is_usual_against(opponent: Seat) -> bool {
    opponent.level().is_some_and(|level| level <= Level::Easy)
}

/// Something small for a learner to do on the way to a win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// Bring one man out.
    BringOut,
    /// Make a chain of two jumps.
    Chain,
    /// Capture a piece.
    Capture,
    /// Crown a man.
    Crown,
    /// Bring a man into the opponent's home.
    Arrive,
    /// Have no man left at home.
    EmptyHome,
}

impl Goal {
    fn is_met_by<P: TableGame>(self, before: &P, mv: P::Move) -> bool {
        let side = before.side_to_move();
        let after = before.play_unchecked(mv);
        let route = before.route(mv).unwrap_or_default();
        let (Some(&from), Some(&to)) = (route.first(), route.last()) else { return false };
        match self {
            Goal::BringOut => before.home_at(to) != Some(side),
            Goal::Chain => jumps(&route) >= 2,
            Goal::Capture => captures(before, mv) > 0,
            Goal::Crown => before.piece_at(from) != after.piece_at(to),
            Goal::Arrive => before.home_at(to) == Some(!side),
            Goal::EmptyHome => squares_of(&after, side).all(|man| after.home_at(man) != Some(side)),
        }
    }

    /// Whether this was still ahead of `side` at the start of the game, which may be a set-up.
    fn was_ahead<P: TableGame>(self, game: &Game<P>, side: Side) -> bool {
        let start = game.start();
        let mut own = squares_of(start, side);
        match self {
            Goal::BringOut => P::new_game(None, &game.rules())
                .is_ok_and(|usual| own.eq(squares_of(usual.start(), side))),
            Goal::Chain | Goal::Capture => true,
            Goal::Crown => own.all(|at| start.piece_at(at).is_some_and(|it| it.role == Role::Man)),
            Goal::Arrive => own.all(|man| start.home_at(man) != Some(!side)),
            Goal::EmptyHome => own.any(|man| start.home_at(man) == Some(side)),
        }
    }

    /// The index of the first move with which `side` met this goal.
    fn first_met<P: TableGame>(self, game: &Game<P>, side: Side) -> Option<usize> {
        let mut turns = game.positions().iter().zip(game.moves());
        turns.position(|(before, &mv)| before.side_to_move() == side && self.is_met_by(before, mv))
    }
}

fn goals<P: TableGame>(game: &Game<P>, side: Side) -> impl DoubleEndedIterator<Item = Goal> {
    P::GOALS.iter().copied().filter(move |goal| goal.was_ahead(game, side))
}

/// The first goal that `side` has not met yet, and still can.
pub fn next_goal<P: TableGame>(game: &Game<P>, side: Side) -> Option<Goal> {
    let can_chain = squares_of(game.position(), !side).count() >= 2;
    let mut possible = goals(game, side).filter(|&goal| goal != Goal::Chain || can_chain);
    possible.find(|goal| goal.first_met(game, side).is_none())
}

/// A goal that the last move met for the first time; of several, the latest in their order.
pub fn goal_just_reached<P: TableGame>(game: &Game<P>) -> Option<Goal> {
    let last = game.moves().len().checked_sub(1)?;
    let side = game.positions()[last].side_to_move();
    goals(game, side).rfind(|goal| goal.first_met(game, side) == Some(last))
}

/// Pieces that a move hands over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Gift<M> {
    /// How many more pieces the mover loses than it takes.
    pub pieces: usize,
    /// The opponent's capture.
    pub reply: M,
}

/// What `mv` loses once all the captures that follow are played out, if another move loses less.
/// An even exchange is no gift.
///
/// ```
/// use board_play::{board_core::{Checkers, Notation}, teaching};
///
/// let position: Checkers = "B:W23,32:B1,14".parse()?;
/// let gift = teaching::gift(&position, position.parse_move("14-18")?).unwrap();
/// assert_eq!((gift.pieces, gift.reply.to_string()), (1, "23x14".into()));
/// assert_eq!(teaching::gift(&position, position.parse_move("14-17")?), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn gift<P: TableGame>(position: &P, mv: P::Move) -> Option<Gift<P::Move>> {
    let after = position.play(mv).ok()?;
    let gain = net_gain(position, mv);
    if gain >= 0 || position.legal_moves().iter().all(|&other| net_gain(position, other) <= gain) {
        return None;
    }
    let reply = after.legal_moves().into_iter().max_by_key(|&reply| net_gain(&after, reply))?;
    Some(Gift { pieces: gain.unsigned_abs(), reply })
}

/// The pieces that the mover is up after `mv` and the compulsory captures that follow.
fn net_gain<P: TableGame>(position: &P, mv: P::Move) -> isize {
    let after = position.play_unchecked(mv);
    let replies = (!after.must_capture().is_empty()).then(|| after.legal_moves());
    let lost = replies.into_iter().flatten().map(|reply| net_gain(&after, reply)).max();
    captures(position, mv) as isize - lost.unwrap_or(0)
}

fn captures<P: Board>(position: &P, mv: P::Move) -> usize {
    let enemies = |at: &P| squares_of(at, !position.side_to_move()).count();
    enemies(position).saturating_sub(enemies(&position.play_unchecked(mv)))
}

fn squares_of<P: Board>(position: &P, side: Side) -> impl Iterator<Item = Square> {
    Square::all().filter(move |&square| position.piece_at(square).is_some_and(|it| it.side == side))
}

/// The number of jumps along a route; 0 for a step.
fn jumps(route: &[Square]) -> usize {
    let is_jump = |hop: &&[Square]| {
        hop[0].file().abs_diff(hop[1].file()) > 1 || hop[0].rank().abs_diff(hop[1].rank()) > 1
    };
    route.windows(2).filter(is_jump).count()
}

/// What is worth remembering of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ClosingNote {
    /// The first of the longest chains, if there was any jump.
    pub best_jump: Option<BestJump>,
    /// The last man to enter its goal: one of the winner's, if there is a winner.
    pub last_arrival: Option<Arrival>,
}

/// The longest chain of jumps in a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BestJump {
    /// The side that made it.
    pub side: Side,
    /// Its number on the score sheet.
    pub move_number: usize,
    /// The move with every landing square.
    pub route: String,
    /// The number of jumps.
    pub jumps: usize,
}

/// A man's way into the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Arrival {
    /// Whose man it is.
    pub side: Side,
    /// Where it stood at the start of the game.
    pub from: Square,
    /// Where it entered the goal.
    pub to: Square,
    /// The moves that it took.
    pub moves: usize,
}

/// The best jump and the last arrival of the game so far.
pub fn closing_note<P: TableGame>(game: &Game<P>) -> ClosingNote {
    let turns = game.positions().iter().zip(game.moves());
    let routes: Vec<_> = turns.map(|(before, &mv)| before.route(mv).unwrap_or_default()).collect();
    ClosingNote { best_jump: best_jump(game, &routes), last_arrival: last_arrival(game, &routes) }
}

fn best_jump<P: TableGame>(game: &Game<P>, routes: &[Vec<Square>]) -> Option<BestJump> {
    let counts = routes.iter().map(|route| jumps(route)).enumerate();
    let (index, jumps) = counts.rev().max_by_key(|&(_, jumps)| jumps)?;
    let before = game.positions()[index];
    (jumps > 0).then(|| BestJump {
        side: before.side_to_move(),
        move_number: game.move_number(index),
        route: before.spelled_out(game.moves()[index]),
        jumps,
    })
}

fn last_arrival<P: TableGame>(game: &Game<P>, routes: &[Vec<Square>]) -> Option<Arrival> {
    let winner = game.outcome().and_then(|outcome| outcome.winner());
    let ends = |index: usize| routes[index].first().copied().zip(routes[index].last().copied());
    let (index, side, to) = (0..routes.len()).rev().find_map(|index| {
        let side = game.positions()[index].side_to_move();
        let is_in_goal = |square| game.start().home_at(square) == Some(!side);
        let (from, to) = ends(index)?;
        let counts = winner.is_none_or(|winner| winner == side);
        (counts && is_in_goal(to) && !is_in_goal(from)).then_some((index, side, to))
    })?;

    // Going backwards, the move that ends on the man's square is always its own.
    let mut arrival = Arrival { side, from: to, to, moves: 0 };
    for (from, to) in (0..=index).rev().filter_map(ends) {
        if to == arrival.from {
            arrival.from = from;
            arrival.moves += 1;
        }
    }
    Some(arrival)
}
