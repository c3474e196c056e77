//! Time management: how much time a move gets.

use std::time::{Duration, Instant};

use crate::{
    Clock, Limits,
    tuning::{
        LAST_RESORT_PARTS, MOST_QUARTERS, MOST_QUARTERS_BEFORE_REFILL, MOVE_OVERHEAD, MOVES_TO_GO,
        OVERRUN, STABILITY_PERCENT, STABLE_ITERATIONS, UNSTABLE_PERCENT,
    },
};

/// The time limits of a running search.
#[derive(Clone, Copy, Debug)]
pub struct Timer {
    started: Instant,
    /// The hard limit: the search ends here, wherever it is.
    deadline: Duration,
    /// The soft limit: what a usual move takes from a game clock.
    share: Option<Duration>,
}

impl Timer {
    /// `None`, without reading the clock, if no limit is a time.
    pub fn start(limits: &Limits) -> Option<Timer> {
        let budget = limits.clock.map(budget);
        let deadline =
            [limits.move_time, budget.map(|(_, most)| most)].into_iter().flatten().min()?;
        Some(Timer { started: Instant::now(), deadline, share: budget.map(|(share, _)| share) })
    }

    pub fn is_up(&self) -> bool {
        self.started.elapsed() >= self.deadline
    }

    pub fn is_half_used(&self) -> bool {
        self.started.elapsed() >= self.share.unwrap_or(self.deadline).min(self.deadline) / 2
    }

    /// Whether time that is not used now can be used later.
    pub fn can_save(&self) -> bool {
        self.share.is_some()
    }

    /// Whether another iteration is worth starting, when the best move has stood for
    /// `stable_iterations`.
    pub fn allows_iteration(&self, stable_iterations: u32) -> bool {
        let percent =
            UNSTABLE_PERCENT - STABILITY_PERCENT * stable_iterations.min(STABLE_ITERATIONS);
        self.share
            .is_none_or(|share| self.started.elapsed() < (share / 100).saturating_mul(percent))
    }
}

/// A move's usual share of the clock, and the most that it may take.
pub(crate) fn budget(clock: Clock) -> (Duration, Duration) {
    let usable =
        clock.remaining.saturating_sub(MOVE_OVERHEAD).max(clock.remaining / LAST_RESORT_PARTS);
    let moves = clock.moves_to_go.map_or(MOVES_TO_GO, |moves| moves.clamp(1, MOVES_TO_GO));
    let share = (usable / moves).saturating_add(clock.increment);
    let quarters = if moves == 1 { MOST_QUARTERS_BEFORE_REFILL } else { MOST_QUARTERS };
    let most = share.saturating_mul(OVERRUN).min(usable / 4 * quarters);
    (share.min(most), most)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_never_takes_the_whole_clock() {
        let times = [1, 10, 30, 1_000, 600_000].map(Duration::from_millis);
        for remaining in times.into_iter().chain([Duration::MAX]) {
            for increment in [Duration::ZERO, Duration::from_secs(5), Duration::MAX] {
                for moves in [0, 1, 2, 40] {
                    let clock = Clock::new(remaining).with_increment(increment);
                    let (share, most) = budget(clock.with_moves_to_go(moves));
                    assert!(Duration::ZERO < share && share <= most && most < remaining);
                }
            }
        }
    }

    #[test]
    fn a_small_increment_does_not_wear_the_reserve_away() {
        let increment = Duration::from_millis(1);
        let mut remaining = Duration::from_secs(1);
        for _ in 0..500 {
            remaining += increment;
            remaining -= budget(Clock::new(remaining).with_increment(increment)).1;
        }
        assert!(remaining >= MOVE_OVERHEAD, "{remaining:?}");
    }

    #[test]
    fn depth_and_node_limits_need_no_timer() {
        assert!(Timer::start(&Limits::nodes(1).with_depth(crate::Depth::MAX)).is_none());
    }
}
