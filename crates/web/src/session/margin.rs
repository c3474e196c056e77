//! The margin of a game of Ugolki.

use board_play::{Margins, with_session};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::Session;
use crate::{convert::to_js, words::words};

/// The moves that the loser still needed, alone on the board.
#[derive(Serialize, Tsify)]
pub struct Margin {
    least: usize,
    /// Above `least` where the race is too hard to solve at once; `null` if no way was found.
    most: Option<usize>,
    /// Such as `White wins, by 3 moves.`
    text: String,
}

#[wasm_bindgen]
impl Session {
    /// The margin of a game that was won by a filled goal. It takes a short search, so `view` leaves
    /// it out.
    pub fn margin(&self) -> Option<Ts<Margin>> {
        let race = with_session!(&self.inner, it => Margins::default().of(it.position()))?;
        let (least, most) = (race.margin.least, race.margin.most);
        Some(to_js(&Margin { least, most, text: words().phrase(&race) }))
    }
}
