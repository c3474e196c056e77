//! A session that people are playing at one board.

use std::time::Duration;

use board_core::{Checkers, PerGame, Ugolki, map_game, with_game};
use board_play::{AnySession, Attempt, TableGame, keyboard, teaching};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{
    board::{Entry, Move},
    computer::Reply,
    convert::{JsSeat, JsSide, JsSquare, from_js, to_js},
    refusal::Result,
    session::{Gift, SeatNames, Session, SessionView},
    words::words,
};

/// A game as its players see it. The board, the status and `ply` are of the position in view.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct TableView {
    #[serde(flatten)]
    session: SessionView,
    /// Whether the position in view is another than the one where the game stands.
    is_looking: bool,
    /// Whether the game has ended, whatever is in view.
    is_finished: bool,
    is_persons_turn: bool,
    is_teaching: bool,
    /// While teaching, what to try next.
    goal: Option<String>,
    /// While teaching, what was notable in a finished game.
    closing_note: Option<String>,
}

/// What came of a person's move.
#[derive(Serialize, Tsify)]
pub struct Attempted {
    /// Teaching's warning, if the move was held back. It is played at the second attempt.
    held: Option<Gift>,
    /// For a learner's goal that it reached.
    praise: Option<String>,
}

/// A `Session` at a board: what is being looked at, when the clocks run, and teaching. Looking
/// never changes the game. Times are in milliseconds, such as `Date.now()`.
#[wasm_bindgen]
pub struct Table {
    inner: PerGame<board_play::Table<Checkers>, board_play::Table<Ugolki>>,
    entry: Entry,
}

fn time(milliseconds: f64) -> Duration {
    Duration::from_millis(milliseconds as u64)
}

#[wasm_bindgen]
impl Table {
    /// A table for a copy of `session`. Its clocks wait for a move, unless they are running.
    #[wasm_bindgen(constructor)]
    pub fn new(session: &Session, now: f64) -> Table {
        let inner =
            map_game!(PerGame::from(session.inner.clone()), it => board_play::Table::new(it));
        let mut table = Table { inner, entry: Entry::default() };
        table.follow(session, now);
        table
    }

    /// Takes over what another table has made of this game.
    pub fn follow(&mut self, session: &Session, now: f64) {
        let before = self.fen();
        match map_game!(&mut self.inner, it => it).zip(session.inner.clone().into()) {
            Some(both) => with_game!(both, (table, it) => table.follow(it, time(now))),
            None => *self = Table::new(session, now),
        }
        if self.fen() != before {
            self.clear_entry();
        }
    }

    /// A copy of the game as it stands.
    pub fn session(&self) -> Session {
        with_game!(&self.inner, it => AnySession::from(it.session().clone())).into()
    }

    /// A copy that stands at the position in view, for a hint.
    #[wasm_bindgen(js_name = sessionInView)]
    pub fn session_in_view(&self) -> Session {
        with_game!(&self.inner, it => AnySession::from(it.session_in_view())).into()
    }

    /// The next game from the same start, with the same seats and clock and the rules as agreed.
    #[wasm_bindgen(js_name = nextGame)]
    pub fn next_game(&self, seed: f64) -> Result<Session> {
        Ok(with_game!(&self.inner, it => AnySession::from(next_game(it, seed as u64)?)).into())
    }

    /// What the screen shows.
    pub fn view(&self) -> Ts<TableView> {
        to_js(&with_game!(&self.inner, table => view(table, &self.entry)))
    }

    /// Shows the main line after `ply` plies or, with none, the game as it stands.
    #[wasm_bindgen(js_name = lookAt)]
    pub fn look_at(&mut self, ply: Option<usize>) -> Result<()> {
        with_game!(&mut self.inner, table => match ply {
            Some(ply) => table.look_at(ply)?,
            None => table.stop_looking(),
        });
        self.clear_entry();
        Ok(())
    }

    /// Lets the game go on from the position in view. From a finished game this starts another.
    #[wasm_bindgen(js_name = playOn)]
    pub fn play_on(&mut self) {
        with_game!(&mut self.inner, table => table.play_on());
    }

    /// The finished game that was played on from, once, to be kept beside the new one.
    #[wasm_bindgen(js_name = takeFinished)]
    pub fn take_finished(&mut self) -> Option<Session> {
        with_game!(&mut self.inner, it => it.take_finished().map(AnySession::from))
            .map(Session::from)
    }

    /// As `Session.choose`, in the position in view.
    pub fn choose(&mut self, square: &JsSquare) -> Result<Option<Ts<Move>>> {
        let square = square.read()?;
        with_game!(&self.inner, table => {
            table.check_is_open()?;
            Ok(self.entry.choose(table.in_view(), square)?.as_ref().map(to_js))
        })
    }

    /// As `Session.stepBack`.
    #[wasm_bindgen(js_name = stepBack)]
    pub fn step_back(&mut self) {
        self.entry.builder.step_back();
    }

    /// As `Session.clearEntry`.
    #[wasm_bindgen(js_name = clearEntry)]
    pub fn clear_entry(&mut self) {
        self.entry.builder.clear();
    }

    /// The move that `text` names in the position in view, without playing it.
    #[wasm_bindgen(js_name = parseMove)]
    pub fn parse_move(&self, text: &str) -> Result<Ts<Move>> {
        with_game!(&self.inner, it => Ok(to_js(&Move::next(it.in_view(), parse_move(it, text)?))))
    }

    /// Plays a person's move in the position in view, unless teaching holds it back.
    pub fn attempt(&mut self, text: &str) -> Result<Ts<Attempted>> {
        let attempted = with_game!(&mut self.inner, table => attempt(table, text))?;
        self.clear_entry();
        Ok(to_js(&attempted))
    }

    /// Carries out `Computer.reply` in the game as it stands, whatever is in view.
    #[wasm_bindgen(js_name = takeReply)]
    pub fn take_reply(&mut self, reply: &Ts<Reply>) -> Result<()> {
        let reply = from_js(reply)?;
        with_game!(&mut self.inner, table => {
            Ok(table.take_reply(reply.read(table.session().position())?)?)
        })
    }

    /// As `Session.undo`. The clocks then wait for a move.
    pub fn undo(&mut self) -> Result<usize> {
        self.clear_entry();
        Ok(with_game!(&mut self.inner, table => table.undo())?)
    }

    /// As `Session.redo`.
    pub fn redo(&mut self) -> Result<usize> {
        self.clear_entry();
        Ok(with_game!(&mut self.inner, table => table.redo())?)
    }

    /// Changes who plays, unless the game is finished.
    #[wasm_bindgen(js_name = setSeats)]
    pub fn set_seats(&mut self, seats: &Ts<SeatNames>) -> Result<()> {
        let seats = from_js(seats)?.into();
        self.clear_entry();
        Ok(with_game!(&mut self.inner, table => table.set_seats(seats))?)
    }

    /// Switches the goals and warnings for a learner.
    #[wasm_bindgen(js_name = setTeaching)]
    pub fn set_teaching(&mut self, is_on: bool) {
        with_game!(&mut self.inner, table => table.set_teaching(is_on));
    }

    /// `side` gives up.
    pub fn resign(&mut self, side: &JsSide) -> Result<()> {
        let side = side.read()?;
        self.clear_entry();
        Ok(with_game!(&mut self.inner, table => table.resign(side))?)
    }

    /// Offers a draw for the person who plays the computer, or else for the one who has just moved.
    #[wasm_bindgen(js_name = offerDraw)]
    pub fn offer_draw(&mut self) -> Result<()> {
        self.clear_entry();
        Ok(with_game!(&mut self.inner, table => table.offer_draw().map(drop))?)
    }

    /// Accepts or declines the offer that stands.
    #[wasm_bindgen(js_name = answerDraw)]
    pub fn answer_draw(&mut self, is_accepted: bool) -> Result<()> {
        Ok(with_game!(&mut self.inner, table => table.answer_draw(is_accepted).map(drop))?)
    }

    /// Takes up the rule that the view's `stall` offers.
    #[wasm_bindgen(js_name = forbidStalling)]
    pub fn forbid_stalling(&mut self) -> Result<()> {
        Ok(with_game!(&mut self.inner, table => table.forbid_stalling().map(drop))?)
    }

    /// Tells the time, before each request. Returns whether a flag has just fallen.
    pub fn tick(&mut self, now: f64) -> bool {
        with_game!(&mut self.inner, table => table.tick(time(now))).is_some()
    }

    /// Stops the clocks while the board is hidden. Returns whether a flag has just fallen.
    pub fn pause(&mut self, now: f64) -> bool {
        with_game!(&mut self.inner, table => table.pause(time(now))).is_some()
    }

    /// Ends a pause at the time `from`, which may be still to come.
    pub fn resume(&mut self, from: f64) -> bool {
        with_game!(&mut self.inner, table => table.resume(time(from))).is_some()
    }

    fn fen(&self) -> String {
        with_game!(&self.inner, table => table.in_view().fen())
    }
}

fn view<P: TableGame>(table: &board_play::Table<P>, entry: &Entry) -> TableView {
    let session = table.session();
    let note = table.closing_note().map(|note| words().phrase(&note));
    TableView {
        session: SessionView::at(session, table.in_view(), table.outcome_in_view(), entry),
        is_looking: table.is_looking(),
        is_finished: session.is_finished(),
        is_persons_turn: table.is_persons_turn(),
        is_teaching: table.is_teaching(),
        goal: table.goal().map(|goal| words().phrase(&goal)),
        closing_note: note.filter(|note| !note.is_empty()),
    }
}

fn next_game<P: TableGame>(
    table: &board_play::Table<P>,
    seed: u64,
) -> Result<board_play::Session<P>> {
    let start = P::start_fen(table.session().game());
    Ok(table.next_game(Some(&start), seed)?.session().clone())
}

fn parse_move<P: TableGame>(table: &board_play::Table<P>, text: &str) -> Result<P::Move> {
    table.check_is_open()?;
    Ok(keyboard::parse_move(table.in_view().position(), text)?)
}

fn attempt<P: TableGame>(table: &mut board_play::Table<P>, text: &str) -> Result<Attempted> {
    let mv = parse_move(table, text)?;
    Ok(match table.attempt(mv)? {
        Attempt::Played(goal) => {
            Attempted { held: None, praise: goal.map(|it| it.praise(words())) }
        }
        Attempt::Held(gift) => {
            Attempted { held: Some(Gift::new(table.in_view().clone(), mv, &gift)?), praise: None }
        }
    })
}

/// Whether teaching is on against this opponent, unless the player says otherwise.
#[wasm_bindgen(js_name = teachesByDefault)]
pub fn teaches_by_default(opponent: &JsSeat) -> Result<bool> {
    Ok(teaching::is_usual_against(opponent.read()?.0))
}
