//! The time that `getmove` is given.

use std::{ffi::c_int, time::Duration};

use board_play::packed_clock;
use search::{Clock, Limits};

const IS_STRICT: c_int = 1 << 1;

/// What a strict limit leaves for the answer to arrive in.
const STRICT_SHARE: f64 = 0.95;
const SHORTEST: Duration = Duration::from_millis(1);

/// A Fischer clock if `info` has one, or else `seconds` for this move.
pub fn limits(seconds: f64, info: c_int, more_info: c_int) -> Limits {
    if let Some([remaining, increment]) = packed_clock::unpack(info, more_info) {
        return Limits::clock(Clock::new(remaining).with_increment(increment));
    }
    let share = if info & IS_STRICT == 0 { 1.0 } else { STRICT_SHARE };
    let time = match Duration::try_from_secs_f64(seconds * share) {
        Ok(time) => time.max(SHORTEST),
        Err(_) if seconds > 0.0 => return Limits::NONE,
        Err(_) => SHORTEST,
    };
    Limits::move_time(time)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_is_unsigned_and_in_its_unit() {
        let clock = Clock::new(Duration::from_secs(6_000)).with_increment(Duration::from_secs(3));
        assert_eq!(limits(1.0, 3 << 2, (60_000_u32 << 16 | 30) as c_int), Limits::clock(clock));
    }

    #[test]
    fn any_number_of_seconds_gives_a_limit() {
        assert_eq!(limits(2.0, 1, 0), Limits::move_time(Duration::from_secs(2)));
        assert_eq!(limits(2.0, 2, 0), Limits::move_time(Duration::from_millis(1_900)));
        for seconds in [0.0, -1.0, f64::NAN] {
            assert_eq!(limits(seconds, 0, 0), Limits::move_time(SHORTEST));
        }
        assert_eq!(limits(f64::INFINITY, 0, 0), Limits::NONE);
    }
}
