//! A game between two people who send each other links.

use board_core::Side;
use board_play::{Arrival, GameLink};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{
    convert::{BySide, from_js, to_js},
    refusal::{Refusal, Result},
    session::Session,
};

/// How a game by links begins.
#[derive(Deserialize, Tsify)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Invitation {
    /// A random whole number.
    id: u64,
    /// The side of the player who invites.
    side: Side,
    /// It may be empty, as the next one may.
    own_name: String,
    opponent_name: String,
}

/// What a player's copy adds to its session.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct CorrespondenceView {
    /// The same for both players.
    id: String,
    /// The side of this copy's player.
    side: Side,
    /// Empty where none was given.
    names: BySide<String>,
    /// The whole game, in digits and small letters.
    link: String,
    is_own_turn: bool,
    /// Whether the game waits for `link` to be sent.
    must_send: bool,
    can_undo: bool,
    /// The move number of a rule against stalling that either player has taken up.
    adopted_deadline: Option<u16>,
}

/// One player's copy of a game by links. What has been sent or received is never taken back.
#[wasm_bindgen]
pub struct Correspondence {
    inner: board_play::Correspondence,
    departed: Option<board_play::Correspondence>,
}

impl From<board_play::Correspondence> for Correspondence {
    fn from(inner: board_play::Correspondence) -> Correspondence {
        Correspondence { inner, departed: None }
    }
}

#[wasm_bindgen]
impl Correspondence {
    /// A game from the position and rules of `start`.
    #[wasm_bindgen(constructor)]
    pub fn new(start: &Session, invitation: &Ts<Invitation>) -> Result<Correspondence> {
        let Invitation { id, side, own_name, opponent_name } = from_js(invitation)?;
        let names = [own_name.as_str(), &opponent_name];
        Ok(board_play::Correspondence::new(&start.inner, id, side, names)?.into())
    }

    /// The copy of the player who is sent `link`, and has no copy yet.
    pub fn join(link: &str) -> Result<Correspondence> {
        Ok(board_play::Correspondence::join(&link.parse()?)?.into())
    }

    /// All of this copy as a string, which every later release can `restore`.
    pub fn store(&self) -> String {
        serde_json::to_string(&self.inner).expect("a correspondence is plain data")
    }

    /// The copy that `store` wrote. Every move is checked.
    pub fn restore(stored: &str) -> Result<Correspondence> {
        let inner = serde_json::from_str::<board_play::Correspondence>(stored);
        inner.map(Correspondence::from).map_err(Refusal::bad_store)
    }

    /// A copy of the game as it stands.
    pub fn session(&self) -> Session {
        self.inner.session().clone().into()
    }

    /// Who plays, and what the game waits for.
    pub fn view(&self) -> Ts<CorrespondenceView> {
        let link: &GameLink = self.inner.link();
        to_js(&CorrespondenceView {
            id: format!("{:016x}", link.id()),
            side: self.inner.side(),
            names: BySide::new(|side| link.name(side).into()),
            link: link.to_string(),
            is_own_turn: self.inner.is_own_turn(),
            must_send: self.inner.must_send(),
            can_undo: self.inner.can_undo(),
            adopted_deadline: self.inner.adopted_deadline(),
        })
    }

    /// Takes in whatever `link` has that is new. One that `departs` changes nothing here.
    #[wasm_bindgen(
        unchecked_return_type = "'ahead' | 'ahead-on-both-sides' | 'offer-crossed' | 'same' | 'behind' | 'own' | 'departs'"
    )]
    pub fn receive(&mut self, link: &str) -> Result<String> {
        let name = match self.inner.receive(&link.parse()?)? {
            Arrival::Ahead => "ahead",
            Arrival::AheadOnBothSides => "ahead-on-both-sides",
            Arrival::OfferCrossed => "offer-crossed",
            Arrival::Behind => "behind",
            Arrival::Own => "own",
            Arrival::Departs(other) => {
                self.departed = Some(*other);
                "departs"
            }
            _ => "same",
        };
        Ok(name.into())
    }

    /// The version of the last link that departed, once, to be kept beside this one.
    #[wasm_bindgen(js_name = takeDeparted)]
    pub fn take_departed(&mut self) -> Option<Correspondence> {
        self.departed.take().map(Correspondence::from)
    }

    /// Notes that the view's link has left, after which nothing in it can be undone.
    #[wasm_bindgen(js_name = markSent)]
    pub fn mark_sent(&mut self) {
        self.inner.mark_sent();
    }

    /// Plays a move of this copy's player, which declines a draw offer.
    pub fn play(&mut self, text: &str) -> Result<()> {
        Ok(self.inner.play_text(text)?)
    }

    /// Takes back all that has been done since the last link.
    pub fn undo(&mut self) -> Result<()> {
        Ok(self.inner.undo()?)
    }

    /// Gives up, on either side's turn.
    pub fn resign(&mut self) -> Result<()> {
        Ok(self.inner.resign()?)
    }

    /// Offers a draw along with the move just made, or takes the one that the opponent has offered.
    #[wasm_bindgen(js_name = offerDraw)]
    pub fn offer_draw(&mut self) -> Result<()> {
        Ok(self.inner.offer_draw()?)
    }

    /// Takes up the rule that the session's `stall` offers, on the player's own turn.
    #[wasm_bindgen(js_name = forbidStalling)]
    pub fn forbid_stalling(&mut self) -> Result<()> {
        Ok(self.inner.forbid_stalling()?)
    }

    /// The next game, with the sides changed. Both players get the same one.
    #[wasm_bindgen(js_name = returnGame)]
    pub fn return_game(&self) -> Result<Correspondence> {
        Ok(self.inner.return_game()?.into())
    }
}
