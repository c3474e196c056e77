//! How much time a move gets.

use std::time::{Duration, Instant};

use crate::{Clock, Limits};

/// Kept on the clock for the way to the opponent, and for a busy machine.
const RESERVE: Duration = Duration::from_millis(50);
/// The moves that a clock is spread over, where nothing says how many are left.
const HORIZON: u32 = 24;
/// How far one move may overrun its share.
const OVERRUN: u32 = 4;

/// The time limits of a running search.
#[derive(Clone, Copy, Debug)]
pub struct Timer {
    started: Instant,
    /// The search ends here, wherever it is.
    deadline: Duration,
    /// What a usual move takes from a game clock.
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
        let percent = 110 - 10 * stable_iterations.min(6);
        self.share
            .is_none_or(|share| self.started.elapsed() < (share / 100).saturating_mul(percent))
    }
}

/// A move's usual share of the clock, and the most that it may take.
fn budget(clock: Clock) -> (Duration, Duration) {
    let usable = clock.remaining.saturating_sub(RESERVE).max(clock.remaining / 32);
    let moves = clock.moves_to_go.map_or(HORIZON, |moves| moves.clamp(1, HORIZON));
    let share = (usable / moves).saturating_add(clock.increment);
    let most = share.saturating_mul(OVERRUN).min(usable / 4 * if moves == 1 { 3 } else { 2 });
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
        assert!(remaining >= RESERVE, "{remaining:?}");
    }

    #[test]
    fn depth_and_node_limits_need_no_timer() {
        assert!(Timer::start(&Limits::nodes(1).with_depth(crate::Depth::MAX)).is_none());
    }
}
