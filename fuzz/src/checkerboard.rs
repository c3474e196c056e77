//! CheckerBoard's options are stored so that they read back, and its history reaches the board.

#[path = "../../crates/checkerboard/src/history.rs"]
pub mod history;
#[path = "../../crates/checkerboard/src/settings.rs"]
pub mod settings;

use board_core::Checkers;
use settings::Settings;

pub fn check(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    let settings = Settings::parse(&text);
    assert_eq!(Settings::parse(&settings.text()), settings);

    let mut settings = Settings::default();
    let (name, value) = text.split_once(' ').unwrap_or_default();
    if settings.set(name, value).is_ok() {
        assert_eq!(Settings::parse(&settings.text()), settings);
    }

    let position: Checkers = "B:WK32:BK1".parse().unwrap();
    assert_eq!(*history::game_at(position, &text).position(), position);
}
