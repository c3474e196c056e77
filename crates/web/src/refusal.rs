//! Errors as JavaScript gets them: an `Error` named `Refusal`, with a code and a message in words.

use std::fmt::Display;

use board_core::{MoveError, StartError};
use board_play::{
    AssemblyError, CorrespondenceError, TimeControlError,
    board_pdn::{EditError, ReadError},
    say,
};
use wasm_bindgen::prelude::*;

use crate::words::words;

pub type Result<T, E = Refusal> = std::result::Result<T, E>;

#[wasm_bindgen(typescript_custom_section)]
const REFUSAL: &str = r#"
/** What a refused call throws. The call has then changed nothing. */
export interface Refusal extends Error {
    name: "Refusal";
    /** The same in every release and language, unlike the message. */
    code: string;
}
"#;

pub struct Refusal {
    code: &'static str,
    pub message: String,
}

impl Refusal {
    pub fn new(code: &'static str, message: impl Display) -> Refusal {
        Refusal { code, message: message.to_string() }
    }

    /// A refusal whose message is the one named after its code.
    pub fn coded(code: &'static str) -> Refusal {
        Refusal::new(code, say!(words(), &format!("refusal-{code}")))
    }

    /// A caller's mistake that the TypeScript declarations would have shown.
    pub fn bad_argument(cause: impl Display) -> Refusal {
        Refusal::new("bad-argument", cause)
    }

    pub fn bad_store(cause: impl Display) -> Refusal {
        Refusal::new("bad-store", say!(words(), "refusal-bad-store", cause = cause.to_string()))
    }
}

impl From<Refusal> for JsValue {
    fn from(refusal: Refusal) -> JsValue {
        let error = js_sys::Error::new(&refusal.message);
        error.set_name("Refusal");
        // Setting a property of a new object cannot fail.
        _ = js_sys::Reflect::set(&error, &"code".into(), &refusal.code.into());
        error.into()
    }
}

macro_rules! from_coded_errors {
    ($($error:ty),+) => {$(
        impl From<$error> for Refusal {
            fn from(error: $error) -> Refusal {
                Refusal::new(error.code(), words().phrase(&error))
            }
        }
    )+};
}

from_coded_errors!(board_play::Refusal, CorrespondenceError, MoveError, StartError);

impl From<TimeControlError> for Refusal {
    fn from(error: TimeControlError) -> Refusal {
        Refusal::new("bad-clock", words().phrase(&error))
    }
}

impl From<ReadError> for Refusal {
    fn from(error: ReadError) -> Refusal {
        match error {
            ReadError::Game(bad) => Refusal::new("bad-game", words().phrase(&*bad)),
            _ => Refusal::coded("not-text"),
        }
    }
}

impl From<EditError> for Refusal {
    fn from(error: EditError) -> Refusal {
        match error {
            EditError::Move(error) => error.into(),
            EditError::Start(error) => error.into(),
            EditError::NoSuchNode | EditError::NotAMove => board_play::Refusal::NoSuchMove.into(),
            EditError::TooDeep => Refusal::coded("too-deep"),
            _ => Refusal::new("bad-edit", error),
        }
    }
}

impl From<AssemblyError> for Refusal {
    fn from(error: AssemblyError) -> Refusal {
        Refusal::new("no-engine", error)
    }
}
