//! A session as a PDN record: its seats and clocks go into tags.

use std::time::Duration;

use board_core::Side;
use board_pdn::{EditError, Record, Tree};
use search::Level;

use super::Session;
use crate::{Clocks, Seat, Seats, TableGame, TimeControl, clock::parse_duration};

pub(super) const PLY_COUNT: &str = "PlyCount";
const LEVEL: &str = "Level";
const TIME_CONTROL: &str = "TimeControl";
/// For fractions of a second, which the standard's tag does not allow.
const EXACT_TIME_CONTROL: &str = "ExactTimeControl";

// The values of `WhiteType` and `BlackType`, and the names of players who have none.
const HUMAN: &str = "human";
const PROGRAM: &str = "program";
const PLAYER: &str = "Player";
const COMPUTER: &str = "Computer";

impl<P: TableGame> Session<P> {
    /// A session at the end of the record's main line, with its notes and variations, and with the
    /// seats, clocks and end that its tags give.
    pub fn from_record(record: &Record<P>) -> Session<P> {
        let mut session = Session::from_tree(Tree::from(record));
        session.seats = session.recorded_seats().unwrap_or(Seats::PEOPLE);
        session.clocks = recorded_clocks(record);
        session
    }

    /// The seats that the tags give; `None` unless they name both.
    pub fn recorded_seats(&self) -> Option<Seats> {
        let level = |tag: &str| self.tree.tag(tag)?.parse::<Level>().ok();
        Side::BOTH.into_iter().try_fold(Seats::PEOPLE, |seats, side| {
            match self.tree.tag(&format!("{side}Type"))? {
                HUMAN => Some(seats),
                PROGRAM => {
                    let level = level(&format!("{side}{LEVEL}")).or(level(LEVEL));
                    Some(seats.with(side, Seat::Computer(level.unwrap_or(Level::Normal))))
                }
                _ => None,
            }
        })
    }

    /// The game as far as the current position, with all notes. Undone moves become a variation.
    ///
    /// # Errors
    /// Variations that are nested deeper than a reader takes.
    pub fn to_record(&self) -> Result<Record<P>, EditError> {
        let mut ended = self.clone();
        ended.end_main_line_here();
        let mut record = ended.tree.to_record()?;
        if self.outcome().is_some() && record.result() != self.outcome() {
            record.set_result(self.outcome());
        }
        // Nobody knows whether the named players of someone else's game were people.
        let is_named = Side::BOTH.iter().any(|side| record.tag(&side.to_string()).is_some());
        let is_unseated = self.seats == Seats::PEOPLE && self.recorded_seats().is_none();
        if !(self.is_finished() && is_named && is_unseated) {
            write_seats(&mut record, self.seats)?;
        }
        write_clocks(&mut record, self.clocks)?;
        Ok(record)
    }
}

fn write_seats<P: TableGame>(record: &mut Record<P>, seats: Seats) -> Result<(), EditError> {
    let sides = [P::FIRST_TO_MOVE, !P::FIRST_TO_MOVE];
    for side in sides {
        let (name, kind) = match seats[side] {
            Seat::Person => (PLAYER, HUMAN),
            Seat::Computer(_) => (COMPUTER, PROGRAM),
        };
        let tag = side.to_string();
        if record.tag(&tag).is_none_or(|name| [PLAYER, COMPUTER].contains(&name)) {
            record.set_tag(&tag, name)?;
        }
        record.set_tag(&format!("{side}Type"), kind)?;
    }
    for side in sides {
        let own_tag = format!("{side}{LEVEL}");
        let has_own_tag = Side::BOTH.iter().all(|&side| seats[side] != Seat::Person);
        if !has_own_tag {
            record.remove_tag(&own_tag);
        }
        if let Some(level) = seats[side].level() {
            record.set_tag(if has_own_tag { &own_tag } else { LEVEL }, &level.to_string())?;
        }
    }
    Ok(())
}

fn clock_tag(side: Side) -> String {
    format!("{side}Clock")
}

/// `[TimeControl "300+3"]` is PDN's, in whole seconds. PDN has no tag for the time that is left, so
/// `[WhiteClock "0:04:58"]` is PGN's.
fn write_clocks<P: TableGame>(
    record: &mut Record<P>,
    clocks: Option<Clocks>,
) -> Result<(), EditError> {
    let Some(clocks) = clocks else {
        if recorded_clocks(record).is_some() {
            Side::BOTH.into_iter().for_each(|side| record.remove_tag(&clock_tag(side)));
        }
        return Ok(());
    };
    let seconds = |time: Duration| time.as_millis() as f64 / 1000.0;
    let initial = seconds(clocks.control().initial());
    let increment = seconds(clocks.control().increment());
    let exact = format!("{initial}+{increment}");
    let whole = format!("{}+{}", initial.ceil(), increment.ceil());
    record.set_tag(TIME_CONTROL, &whole)?;
    match exact == whole {
        true => record.remove_tag(EXACT_TIME_CONTROL),
        false => record.set_tag(EXACT_TIME_CONTROL, &exact)?,
    }
    for side in [P::FIRST_TO_MOVE, !P::FIRST_TO_MOVE] {
        record.remove_tag(&format!("{TIME_CONTROL}{side}"));
        let left = clocks.remaining(side);
        let whole = left.as_secs();
        let mut text = format!("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
        if left.subsec_millis() > 0 {
            text += &format!(".{:03}", left.subsec_millis());
        }
        record.set_tag(&clock_tag(side), &text)?;
    }
    Ok(())
}

/// A time control alone tells how a game was once played, and starts no clock.
fn recorded_clocks<P: TableGame>(record: &Record<P>) -> Option<Clocks> {
    let control = record.tag(EXACT_TIME_CONTROL).or(record.tag(TIME_CONTROL))?;
    let (initial, increment) = control.split_once('+').unwrap_or((control, "0"));
    let control = TimeControl::new(parse_duration(initial, 1)?, parse_duration(increment, 1)?)?;
    let remaining = |side| -> Option<Duration> {
        let parts: Vec<&str> = record.tag(&clock_tag(side))?.split(':').collect();
        let [hours, minutes, seconds] = *parts else { return None };
        Some(
            parse_duration(hours, 3600)?
                + parse_duration(minutes, 60)?
                + parse_duration(seconds, 1)?,
        )
    };
    Some(Clocks::resumed(control, [remaining(Side::White)?, remaining(Side::Black)?]))
}
