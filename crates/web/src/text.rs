//! The library's words as JavaScript asks for them.

use std::{collections::BTreeMap, time::Duration};

use board_play::Argument;
use serde::Deserialize;
use serde_json::Value;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{
    convert::{JsLanguage, JsSquareNames, from_js},
    refusal::Result,
    words::{self, words},
};

/// Chooses the language of every later text, and the names of the squares of checkers.
#[wasm_bindgen(js_name = setWords)]
pub fn set_words(
    language: &JsLanguage,
    #[wasm_bindgen(js_name = squareNames)] square_names: &JsSquareNames,
) -> Result<()> {
    words::choose(language.read()?, square_names.read()?);
    Ok(())
}

/// The values that a message mentions.
#[derive(Deserialize, Tsify)]
pub struct MessageArguments(
    #[tsify(type = "Record<string, string | number>")] BTreeMap<String, Value>,
);

/// The library's message `id`, such as `how-to-play-ugolki`. An unknown one comes back as its id.
#[wasm_bindgen]
pub fn say(id: &str, values: Option<Ts<MessageArguments>>) -> Result<String> {
    let values = values.as_ref().map(from_js).transpose()?.map(|it| it.0).unwrap_or_default();
    let argument = |value: &Value| match (value.as_u64(), value.as_str()) {
        (Some(number), _) => Argument::from(number),
        (_, Some(text)) => Argument::from(text),
        _ => Argument::from(value.to_string()),
    };
    let arguments: Vec<_> = values.iter().map(|(name, it)| (name.as_str(), argument(it))).collect();
    Ok(words().message(id, &arguments))
}

/// A time as a clock shows it.
#[wasm_bindgen(js_name = clockText)]
pub fn clock_text(milliseconds: f64) -> String {
    words().phrase(&Duration::from_millis(milliseconds as u64))
}
