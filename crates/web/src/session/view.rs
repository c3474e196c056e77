//! A session as a screen shows it.

use board_core::{Game, Outcome, Side};
use board_play::{Session, TableGame};
use serde::Serialize;
use tsify::Tsify;

use crate::{
    board::{BoardView, Entry, Move, OutcomeView, status},
    convert::{BySide, SeatName},
    words::words,
};

/// A game as it stands.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SessionView {
    board: BoardView,
    #[tsify(type = "BySide<Seat>")]
    seats: BySide<SeatName>,
    /// The person's side, where one plays against the computer.
    lone_person: Option<Side>,
    /// The side that opens a game of this kind.
    first_to_move: Side,
    start_fen: String,
    /// The whole main line, with the moves that were undone.
    moves: Vec<Move>,
    /// How many of `moves` lead to the board.
    ply: usize,
    /// Whose turn it is, or how the game ended.
    status: String,
    outcome: Option<OutcomeView>,
    /// Whether the computer owes a move, or an answer to a draw offer.
    computer_to_move: bool,
    can_undo: bool,
    can_redo: bool,
    /// The side whose offer is waiting for an answer.
    draw_offer: Option<Side>,
    /// The pieces left, or the men that have arrived.
    tallies: BySide<String>,
    /// A rule's deadline that is near, such as that for a side to move that is copying.
    deadline: Option<String>,
    stall: Option<StallView>,
    clocks: Option<ClocksView>,
    opening: Option<String>,
}

/// An Ugolki side that stalls at home, and the rule that would end it.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct StallView {
    side: Side,
    leave_by: u16,
    text: String,
}

/// The clocks at the last tick. Times are in milliseconds.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ClocksView {
    control: String,
    white: u64,
    black: u64,
    running: Option<Side>,
    /// The time, as `tick` counts it, at which the running clock runs out.
    flag_fall: Option<u64>,
}

impl SessionView {
    pub fn new<P: TableGame>(session: &Session<P>, entry: &Entry) -> SessionView {
        SessionView::at(session, session.game(), session.outcome(), entry)
    }

    /// The session with `game`, a part of its main line, on the board.
    pub fn at<P: TableGame>(
        session: &Session<P>,
        game: &Game<P>,
        outcome: Option<Outcome>,
        entry: &Entry,
    ) -> SessionView {
        let position = game.position();
        let seats = session.seats();
        let deadline = position.deadline().filter(|_| outcome.is_none());
        SessionView {
            board: entry.board(game, outcome.is_none()),
            seats: BySide::new(|side| SeatName(seats[side])),
            lone_person: seats.lone_person(),
            first_to_move: P::FIRST_TO_MOVE,
            start_fen: P::start_fen(game),
            moves: main_line(session),
            ply: game.moves().len(),
            status: status(position, outcome),
            outcome: outcome.map(OutcomeView::from),
            computer_to_move: session.awaits_computer(),
            can_undo: session.clone().undo().is_ok(),
            can_redo: !session.game().undone_moves().is_empty(),
            draw_offer: session.draw_offer(),
            tallies: BySide::new(|side| words().phrase(&position.tally(side))),
            deadline: deadline.map(|deadline| words().phrase(&deadline)),
            stall: session.stall().map(|stall| StallView {
                side: stall.side,
                leave_by: stall.leave_by,
                text: words().phrase(&stall),
            }),
            clocks: clocks(session),
            opening: P::opening(game).map(|opening| words().phrase(&opening)),
        }
    }
}

fn main_line<P: TableGame>(session: &Session<P>) -> Vec<Move> {
    let mut start = session.game().clone();
    while start.undo().is_some() {}
    Move::line(&start, start.undone_moves())
}

fn clocks<P: TableGame>(session: &Session<P>) -> Option<ClocksView> {
    let clocks = session.clocks()?;
    let flag_fall = session.flag_fall();
    Some(ClocksView {
        control: clocks.control().to_string(),
        white: clocks.remaining(Side::White).as_millis() as u64,
        black: clocks.remaining(Side::Black).as_millis() as u64,
        running: flag_fall.map(|_| session.side_to_move()),
        flag_fall: flag_fall.map(|time| time.as_millis() as u64),
    })
}
