//! The time that `getmove` is given.

use std::{ffi::c_int, time::Duration};

use board_play::packed_clock;
use search::Clock;

use crate::TimeControl;

const IS_NEW_GAME: c_int = 1;
const LEAST_CLOCK: Duration = Duration::from_millis(5);

/// Time that was saved or overspent is made up over about so many moves.
const CATCH_UP_MOVES: f64 = 8.0;
/// The least and the most that this adds to a move's time, as shares of it.
const MOST_CUT: f64 = -0.75;
const MOST_BONUS: f64 = 1.0;

/// The arguments of `getmove` that tell the time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Allowance {
    pub seconds: f64,
    pub info: c_int,
    pub more_info: c_int,
}

pub struct Timing {
    pub control: TimeControl,
    pub is_new_game: bool,
    /// The share that is added to a move time. To an engine that is only an average, which it may
    /// miss by far, so CheckerBoard steers it too.
    correction: f64,
}

impl Timing {
    pub fn new(control: TimeControl) -> Timing {
        Timing { control, is_new_game: true, correction: 0.0 }
    }

    pub fn allowance(&self) -> Allowance {
        let info = if self.is_new_game { IS_NEW_GAME } else { 0 };
        // The library expects its increment after the move, so it is told of all that it may spend.
        let time = self.control.patience(Duration::ZERO);
        let TimeControl::Clock { increment, .. } = self.control else {
            let seconds = time.as_secs_f64() * (1.0 + self.correction);
            return Allowance { seconds, info, more_info: 0 };
        };
        let time = time.max(LEAST_CLOCK);
        let (unit, more_info) = packed_clock::pack(time, increment);
        Allowance {
            seconds: Clock::new(time).with_increment(increment).share().as_secs_f64(),
            info: info | unit,
            more_info,
        }
    }

    pub fn note_move(&mut self, spent: Duration, was_forced: bool) {
        self.is_new_game = false;
        if let TimeControl::MoveTime(time) = self.control
            && !was_forced
            && !time.is_zero()
        {
            let saved = 1.0 - spent.div_duration_f64(time);
            self.correction =
                (self.correction + saved / CATCH_UP_MOVES).clamp(MOST_CUT, MOST_BONUS);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_is_sent_in_the_finest_unit_that_holds_it() {
        let sent = |seconds| {
            let (time, increment) = (Duration::from_secs(seconds), Duration::from_secs(1));
            let it = Timing::new(TimeControl::Clock { time, increment }).allowance();
            (it.info, it.more_info.cast_unsigned() >> 16, it.more_info & 0xffff)
        };
        assert_eq!(sent(59), (0b0101, 60_000, 1_000));
        assert_eq!(sent(99), (0b1001, 10_000, 100));
        assert_eq!(sent(9_999), (0b1101, 65_535, 10));
    }

    #[test]
    fn an_engine_that_misses_its_time_is_steered_to_it() {
        for habit in [0.6, 2.0] {
            let mut timing = Timing::new(TimeControl::MoveTime(Duration::from_secs(1)));
            let mut spent = 0.0;
            for _ in 0..100 {
                spent = habit * timing.allowance().seconds;
                timing.note_move(Duration::from_secs_f64(spent), false);
            }
            assert!((spent - 1.0).abs() < 0.01, "{habit}: {spent}");
        }
    }
}
