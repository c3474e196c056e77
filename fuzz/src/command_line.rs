//! A player's command line is refused, or its words read back once quoted. So for an SPRT's bounds.

#[path = "../../crates/arena/src/command_line.rs"]
mod words;

use board_arena::{Pairs, Sprt};

use crate::assert_printable;

pub fn check(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    match words::split(&text) {
        Ok(words) => {
            let quoted = |word: &String| format!("'{}' ", word.replace('\'', r#"'"'"'"#));
            assert_eq!(words::split(&words.iter().map(quoted).collect::<String>()).unwrap(), words);
        }
        Err(error) => assert_printable(error),
    }
    if let Ok(sprt) = text.parse::<Sprt>() {
        assert!(sprt.ratio(&Pairs::default()).is_finite());
    }
}
