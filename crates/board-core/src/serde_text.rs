//! Serde support: values are written as their notation, and validated on reading.

use alloc::{
    string::{String, ToString},
    vec::Vec,
};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::{Checkers, Game, Notation, Square, Ugolki, checkers, ugolki};

macro_rules! as_text {
    ($format:literal: $($type:ty),+) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(&format_args!($format, self))
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
            }
        }
    )+};
}

as_text!("{}": Square, checkers::Square, checkers::Move, Checkers, ugolki::Move, ugolki::Rules);
as_text!("{:#}": Ugolki);

#[derive(Serialize, Deserialize)]
struct GameText {
    fen: String,
    #[serde(default)]
    rules: String,
    /// Only where `rules` cannot say them, as in Ugolki.
    #[serde(default)]
    draw_rules: Option<String>,
    moves: Vec<String>,
    #[serde(default)]
    undone: Vec<String>,
}

impl<P: Notation> Serialize for Game<P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let written = |moves: &[P::Move]| moves.iter().map(ToString::to_string).collect();
        let (moves, undone) = (written(self.moves()), written(self.undone_moves()));
        let (fen, rules) = (P::start_fen(self), P::rule_list(self));
        let listed = P::new_game(Some(&fen), &rules).ok().map(|game| game.draw_rules());
        let draw_rules = (listed != Some(self.draw_rules())).then(|| self.draw_rules().to_list());
        GameText { fen, rules, draw_rules, moves, undone }.serialize(serializer)
    }
}

impl<'de, P: Notation> Deserialize<'de> for Game<P> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = GameText::deserialize(deserializer)?;
        let mut game = P::new_game(Some(&text.fen), &text.rules).map_err(D::Error::custom)?;
        if let Some(list) = text.draw_rules {
            game = game.with_draw_rules(list.parse().map_err(D::Error::custom)?);
        }
        for (mv, ply) in text.moves.iter().chain(&text.undone).zip(1_usize..) {
            let refuse = |cause| D::Error::custom(format_args!("ply {ply}: {cause}"));
            game.play_text(mv).map_err(refuse)?;
        }
        for _ in &text.undone {
            game.undo();
        }
        Ok(game)
    }
}
