//! The `level` command.

use std::{str::FromStr, time::Duration};

use search::{Clock, Depth, Limits};

use crate::{HubError, Message};

/// The seconds on a clock that is given without `time`, as in Scan.
const UNNAMED_TIME: f64 = 30.0;

/// `limits`, with those of a `level` line added; `None` if it names no limit that is known.
pub fn add(mut limits: Limits, line: &Message) -> Result<Option<Limits>, HubError> {
    if line.get("infinite").is_some() {
        return Ok(Some(Limits::NONE));
    }
    let depth = number::<i128>(line, "depth", "a number of plies")?;
    let depth =
        depth.and_then(|most| Depth::new(most.clamp(1, Depth::MAX.get().into()) as u32).ok());
    let nodes = number(line, "nodes", "a count")?;
    let move_time = seconds(line, "move-time")?;
    let has_clock = line.get("moves").or(line.get("inc")).is_some();
    let time = seconds(line, "time")?.or(has_clock.then_some(UNNAMED_TIME));
    if depth.is_none() && nodes.is_none() && move_time.is_none() && time.is_none() {
        return Ok(None);
    }
    limits = depth.map_or(limits, |depth| limits.with_depth(depth));
    limits = nodes.map_or(limits, |nodes| limits.with_nodes(nodes));
    if let Some(move_time) = move_time {
        limits = limits.with_move_time(duration("move-time", move_time)?);
    }
    if let Some(time) = time {
        // The increment comes before the move, so clients send a time that lacks it, and may
        // even be negative.
        let increment = seconds(line, "inc")?.unwrap_or(0.0);
        let clock = Clock::new(duration("time", (time + increment).max(0.0))?)
            .with_increment(duration("inc", increment)?);
        let moves = number(line, "moves", "a count")?.filter(|&moves| moves > 0);
        limits = limits.with_clock(moves.map_or(clock, |moves| clock.with_moves_to_go(moves)));
    }
    Ok(Some(limits))
}

const SECONDS: &str = "a time in seconds";

fn number<N: FromStr>(
    line: &Message,
    name: &'static str,
    expected: &'static str,
) -> Result<Option<N>, HubError> {
    let parse = |text: &str| text.parse().map_err(|_| HubError::bad_value(name, expected, text));
    line.get(name).map(parse).transpose()
}

fn seconds(line: &Message, name: &'static str) -> Result<Option<f64>, HubError> {
    match number::<f64>(line, name, SECONDS)? {
        Some(odd) if !odd.is_finite() => Err(HubError::bad_value(name, SECONDS, &odd.to_string())),
        seconds => Ok(seconds),
    }
}

fn duration(name: &'static str, seconds: f64) -> Result<Duration, HubError> {
    Duration::try_from_secs_f64(seconds)
        .map_err(|_| HubError::bad_value(name, SECONDS, &seconds.to_string()))
}
