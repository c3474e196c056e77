//! Help for a learner.

use board_core::Game;
use board_play::{TableGame, keyboard, teaching, with_session};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::Session;
use crate::{
    board::Move,
    convert::{JsSide, to_js},
    refusal::Result,
    words::words,
};

/// A warning that a move hands pieces over.
#[derive(Serialize, Tsify)]
pub struct Gift {
    text: String,
    /// The opponent's capture.
    reply: Move,
}

#[wasm_bindgen]
impl Session {
    /// The first small goal that `side` has not met yet.
    #[wasm_bindgen(js_name = nextGoal)]
    pub fn next_goal(&self, side: &JsSide) -> Result<Option<String>> {
        let side = side.read()?;
        let goal = with_session!(&self.inner, it => teaching::next_goal(it.game(), side));
        Ok(goal.map(|goal| words().phrase(&goal)))
    }

    /// Praise for a goal that the last move met for the first time.
    pub fn praise(&self) -> Option<String> {
        let goal = with_session!(&self.inner, it => teaching::goal_just_reached(it.game()));
        goal.map(|goal| goal.praise(words()))
    }

    /// What a move would lose to the captures after it, if another move loses less.
    pub fn gift(&self, notation: &str) -> Result<Option<Ts<Gift>>> {
        Ok(with_session!(&self.inner, it => gift(it.game(), notation))?.as_ref().map(to_js))
    }

    /// The longest chain of the game, and the last man to arrive.
    #[wasm_bindgen(js_name = closingNote)]
    pub fn closing_note(&self) -> Option<String> {
        let note = with_session!(&self.inner, it => teaching::closing_note(it.game()));
        Some(words().phrase(&note)).filter(|text| !text.is_empty())
    }
}

fn gift<P: TableGame>(game: &Game<P>, notation: &str) -> Result<Option<Gift>> {
    let mv = keyboard::parse_move(game.position(), notation)?;
    teaching::gift(game.position(), mv).map(|gift| Gift::new(game.clone(), mv, &gift)).transpose()
}

impl Gift {
    pub fn new<P: TableGame>(
        mut game: Game<P>,
        mv: P::Move,
        gift: &teaching::Gift<P::Move>,
    ) -> Result<Gift> {
        game.play(mv)?;
        Ok(Gift { text: words().phrase(gift), reply: Move::next(&game, gift.reply) })
    }
}
