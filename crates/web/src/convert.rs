//! Values on their way to and from JavaScript.

use board_core::{GameKind, Side, Square};
use board_play::{Language, Level, Seat, SquareNames};
use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{DeserializeOwned, Error, IntoDeserializer, value},
};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::refusal::{Refusal, Result};

#[wasm_bindgen(typescript_custom_section)]
const NAMES: &str = r#"
export type GameKind = "checkers" | "ugolki";
export type Side = "white" | "black";
export type Role = "man" | "king";
export type Level = "beginner" | "easy" | "normal" | "hard" | "max";
export type Seat = "person" | Level;
export type Language = "en" | "ru";
export type SquareNames = "numbers" | "algebraic";
/** A square of either game. a1 is White's near left corner. */
export type Square = `${"a" | "b" | "c" | "d" | "e" | "f" | "g" | "h"}${1 | 2 | 3 | 4 | 5 | 6 | 7 | 8}`;
"#;

/// Declares arguments that are strings in JavaScript and have a type of their own in Rust.
macro_rules! named_arguments {
    ($($argument:ident: $type:ty = $typescript:literal;)+) => {$(
        #[wasm_bindgen]
        extern "C" {
            #[wasm_bindgen(typescript_type = $typescript)]
            pub type $argument;
        }

        impl $argument {
            pub fn read(&self) -> Result<$type> {
                read_name(self)
            }
        }
    )+};
}

named_arguments! {
    JsGameKind: GameKind = "GameKind";
    JsSeat: SeatName = "Seat";
    JsSide: Side = "Side";
    JsSquare: Square = "Square";
    JsLanguage: Language = "Language";
    JsSquareNames: SquareNames = "SquareNames";
}

fn read_name<T: DeserializeOwned>(argument: &JsValue) -> Result<T> {
    let name = argument.as_string().ok_or_else(|| Refusal::bad_argument("expected a string"))?;
    T::deserialize(name.into_deserializer())
        .map_err(|error: value::Error| Refusal::bad_argument(error))
}

pub fn to_js<T: Tsify + Serialize>(value: &T) -> Ts<T> {
    Ts::from_rust(value).expect("a view is plain data, which JSON can hold")
}

pub fn all_to_js<T: Tsify + Serialize>(values: impl IntoIterator<Item = T>) -> Vec<Ts<T>> {
    values.into_iter().map(|value| to_js(&value)).collect()
}

pub fn from_js<T: Tsify<JsType: Clone> + DeserializeOwned>(argument: &Ts<T>) -> Result<T> {
    // `JSON.stringify` throws on a cycle or a BigInt.
    let json = js_sys::JSON::stringify(&argument.js_value()).ok().and_then(|it| it.as_string());
    let json = json.ok_or_else(|| Refusal::bad_argument("expected plain data"))?;
    serde_json::from_str(&json).map_err(Refusal::bad_argument)
}

/// A value for each side.
#[derive(Clone, Copy, Serialize, Deserialize, Tsify)]
pub struct BySide<T> {
    pub white: T,
    pub black: T,
}

impl<T> BySide<T> {
    pub fn new(of: impl Fn(Side) -> T) -> BySide<T> {
        BySide { white: of(Side::White), black: of(Side::Black) }
    }
}

/// A seat as one word: `person`, or the computer's level.
#[derive(Clone, Copy)]
pub struct SeatName(pub Seat);

const PERSON: &str = "person";

impl Serialize for SeatName {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.level() {
            Some(level) => level.serialize(serializer),
            None => PERSON.serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for SeatName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<SeatName, D::Error> {
        let seat = match String::deserialize(deserializer)?.as_str() {
            PERSON => Seat::Person,
            level => Seat::Computer(level.parse::<Level>().map_err(D::Error::custom)?),
        };
        Ok(SeatName(seat))
    }
}
