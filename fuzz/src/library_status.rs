//! A library's status line gives no speed, or a usable one.

#[path = "../../crates/arena/src/checkerboard/status.rs"]
mod status;

pub fn check(input: &[u8]) {
    let speed = status::nodes_per_second(&String::from_utf8_lossy(input));
    assert!(speed.is_none_or(|speed| speed.is_finite() && speed >= 0.0));
}
