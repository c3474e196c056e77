//! A game between people and computers.

mod margin;
mod teaching;
mod view;

use std::time::Duration;

use board_core::{GameKind, Position, Side};
use board_play::{
    AnySession, Level, Seats,
    board_pdn::{AnyRecord, Reader},
    keyboard, with_session,
};
use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{
    board::{Entry, Move},
    convert::{BySide, JsSide, JsSquare, SeatName, all_to_js, from_js, to_js},
    refusal::{Refusal, Result},
};
pub use teaching::Gift;
pub use view::SessionView;

/// How a game begins. By default two people play from the usual start, with no clock.
#[derive(Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct SessionOptions {
    game: GameKind,
    #[tsify(optional, type = "string | undefined")]
    fen: Option<String>,
    /// Options such as `home=3x4,diagonal`.
    #[tsify(optional, type = "string | undefined")]
    rules: Option<String>,
    #[tsify(optional, type = "SeatNames | undefined")]
    seats: Option<SeatNames>,
    /// Minutes for the game and seconds gained after each move, such as `5+3`.
    #[tsify(optional, type = "string | undefined")]
    clock: Option<String>,
    /// A whole number that varies the computer's play. Give each game another.
    #[tsify(optional, type = "number | undefined")]
    seed: Option<u64>,
}

/// Who plays each side.
#[derive(Deserialize, Tsify)]
pub struct SeatNames(#[tsify(type = "BySide<Seat>")] BySide<SeatName>);

impl From<SeatNames> for Seats {
    fn from(SeatNames(names): SeatNames) -> Seats {
        Seats::PEOPLE.with(Side::White, names.white.0).with(Side::Black, names.black.0)
    }
}

/// One game: its seats, moves, draw offer and clocks. A refused request throws a `Refusal`.
#[wasm_bindgen]
pub struct Session {
    pub(crate) inner: AnySession,
    entry: Entry,
}

impl From<AnySession> for Session {
    fn from(inner: AnySession) -> Session {
        Session { inner, entry: Entry::default() }
    }
}

#[wasm_bindgen]
impl Session {
    /// A new game.
    #[wasm_bindgen(constructor)]
    pub fn new(options: &Ts<SessionOptions>) -> Result<Session> {
        let SessionOptions { game, fen, rules, seats, clock, seed } = from_js(options)?;
        let mut inner = AnySession::new(game, fen.as_deref(), &rules.unwrap_or_default())?;
        inner.set_seats(seats.map(Seats::from).unwrap_or_default());
        inner.set_seed(seed.unwrap_or_default());
        let mut session = Session::from(inner);
        session.set_clock(clock)?;
        Ok(session)
    }

    /// All of the session as a string, which every later release can `restore`.
    pub fn store(&self) -> String {
        serde_json::to_string(&self.inner).expect("a session is plain data")
    }

    /// The session that `store` wrote. Every move is checked.
    pub fn restore(stored: &str) -> Result<Session> {
        serde_json::from_str::<AnySession>(stored).map(Session::from).map_err(Refusal::bad_store)
    }

    /// The first game of a PDN text, at its last move.
    #[wasm_bindgen(js_name = fromPdn)]
    pub fn from_pdn(text: &str) -> Result<Session> {
        Ok(AnySession::from_record(&first_record(text)?).into())
    }

    /// The game as PDN. Undone moves become a variation.
    #[wasm_bindgen(js_name = toPdn)]
    pub fn to_pdn(&self) -> Result<String> {
        Ok(self.inner.to_record()?.to_string())
    }

    /// Sets a PDN tag, such as `Event` or `White`.
    #[wasm_bindgen(js_name = setTag)]
    pub fn set_tag(&mut self, name: &str, value: &str) -> Result<()> {
        Ok(with_session!(&mut self.inner, it => it.edit(|tree| tree.set_tag(name, value)))?)
    }

    /// The game as it stands.
    pub fn view(&self) -> Ts<SessionView> {
        to_js(&with_session!(&self.inner, session => SessionView::new(session, &self.entry)))
    }

    /// The moves that can be played; none once the game is over.
    #[wasm_bindgen(js_name = legalMoves)]
    pub fn legal_moves(&self) -> Vec<Ts<Move>> {
        if self.inner.outcome().is_some() {
            return Vec::new();
        }
        with_session!(&self.inner, session => {
            let moves = session.position().legal_moves();
            all_to_js(moves.iter().map(|&mv| Move::next(session.game(), mv)))
        })
    }

    /// Takes the next square that the player taps. A whole move is returned, and not yet played.
    pub fn choose(&mut self, square: &JsSquare) -> Result<Option<Ts<Move>>> {
        self.inner.check_turn(self.inner.side_to_move())?;
        let square = square.read()?;
        let chosen = with_session!(&self.inner, it => self.entry.choose(it.game(), square))?;
        Ok(chosen.as_ref().map(to_js))
    }

    /// Takes back the last hop or, before the first one, puts the piece down.
    #[wasm_bindgen(js_name = stepBack)]
    pub fn step_back(&mut self) {
        self.entry.builder.step_back();
    }

    /// Puts the piece in hand back where it was.
    #[wasm_bindgen(js_name = clearEntry)]
    pub fn clear_entry(&mut self) {
        self.entry.builder.clear();
    }

    /// The move that `text` names, without playing it.
    #[wasm_bindgen(js_name = parseMove)]
    pub fn parse_move(&self, text: &str) -> Result<Ts<Move>> {
        self.inner.check_turn(self.inner.side_to_move())?;
        with_session!(&self.inner, session => {
            let mv = keyboard::parse_move(session.position(), text)?;
            Ok(to_js(&Move::next(session.game(), mv)))
        })
    }

    /// Plays a move for the side to move, at the time of the last `tick`.
    pub fn play(&mut self, text: &str) -> Result<Ts<Move>> {
        self.change(|session| session.play_text(session.side_to_move(), text))?;
        let played = with_session!(&self.inner, session => self.entry.last_move(session.game()));
        Ok(to_js(&played.expect("a move was just played")))
    }

    /// Takes back a declared end, or else the moves to a person's last turn. Returns the plies.
    pub fn undo(&mut self) -> Result<usize> {
        self.change(AnySession::undo)
    }

    /// Plays undone moves again, up to a person's next turn. Returns the plies.
    pub fn redo(&mut self) -> Result<usize> {
        self.change(AnySession::redo)
    }

    /// Takes the game back or on to the position after `ply` plies. To look at one, use a `Table`.
    #[wasm_bindgen(js_name = goToPly)]
    pub fn go_to_ply(&mut self, ply: usize) -> Result<()> {
        self.change(|session| session.go_to_ply(ply))
    }

    /// Makes a game that goes on from here: later moves become a variation, and a resignation or
    /// another result that the board does not show is dropped.
    pub fn reopen(&mut self) -> Result<()> {
        self.change(|session| with_session!(session, it => it.reopen()))
    }

    /// Changes who plays, at any point of the game.
    #[wasm_bindgen(js_name = setSeats)]
    pub fn set_seats(&mut self, seats: &Ts<SeatNames>) -> Result<()> {
        self.inner.set_seats(from_js(seats)?.into());
        self.clear_entry();
        Ok(())
    }

    /// `side` gives up, on either side's turn.
    pub fn resign(&mut self, side: &JsSide) -> Result<()> {
        let side = side.read()?;
        self.change(|session| session.resign(side))
    }

    /// `side` offers a draw, which stands until the other side answers or moves.
    #[wasm_bindgen(js_name = offerDraw)]
    pub fn offer_draw(&mut self, side: &JsSide) -> Result<()> {
        Ok(self.inner.offer_draw(side.read()?)?)
    }

    /// `side` takes the draw that the other side has offered.
    #[wasm_bindgen(js_name = acceptDraw)]
    pub fn accept_draw(&mut self, side: &JsSide) -> Result<()> {
        Ok(self.inner.accept_draw(side.read()?)?)
    }

    /// `side` turns down the draw that the other side has offered.
    #[wasm_bindgen(js_name = declineDraw)]
    pub fn decline_draw(&mut self, side: &JsSide) -> Result<()> {
        Ok(self.inner.decline_draw(side.read()?)?)
    }

    /// Takes up the rule that the view's `stall` offers.
    #[wasm_bindgen(js_name = forbidStalling)]
    pub fn forbid_stalling(&mut self) -> Result<()> {
        self.change(AnySession::forbid_stalling).map(drop)
    }

    /// Gives both sides a full clock, such as `5+3`, or none. It runs from the next `tick`.
    #[wasm_bindgen(js_name = setClock)]
    pub fn set_clock(&mut self, control: Option<String>) -> Result<()> {
        self.inner.set_time_control(control.map(|text| text.parse()).transpose()?);
        Ok(())
    }

    /// Tells the clocks the time, such as `Date.now()`. Returns whether a flag has just fallen.
    pub fn tick(&mut self, milliseconds: f64) -> bool {
        self.inner.tick(Duration::from_millis(milliseconds as u64)).is_some()
    }

    /// Stops the clocks until the next `tick`.
    pub fn pause(&mut self) {
        self.inner.pause();
    }
}

impl Session {
    /// Makes a request after which a move that was half entered no longer fits.
    fn change<T>(
        &mut self,
        request: impl FnOnce(&mut AnySession) -> Result<T, board_play::Refusal>,
    ) -> Result<T> {
        let answer = request(&mut self.inner)?;
        self.clear_entry();
        Ok(answer)
    }
}

pub fn first_record(text: &str) -> Result<AnyRecord> {
    let first = Reader::new(text.as_bytes()).next().ok_or_else(|| Refusal::coded("no-game"))?;
    Ok(first?.into_record())
}

/// The computer's levels, the weakest first.
#[wasm_bindgen(unchecked_return_type = "Level[]")]
pub fn levels() -> Vec<String> {
    Level::ALL.iter().map(Level::to_string).collect()
}

/// The side that the lots give to the player who draws them. The same seed gives the same side.
#[wasm_bindgen(js_name = drawLots, unchecked_return_type = "Side")]
pub fn draw_lots(seed: f64) -> String {
    board_play::draw_lots(seed.to_bits()).to_string().to_lowercase()
}
