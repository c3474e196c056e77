//! CheckerBoard's Fischer clock, in the two integers that `getmove` takes. A match writes it for a
//! library, and our own library reads it.

use std::{ffi::c_int, time::Duration};

const UNIT_SHIFT: u32 = 2;
const UNIT_MASK: c_int = 0b11;
/// The code of each unit, and its milliseconds.
const UNITS: [(c_int, u32); 3] = [(1, 1), (2, 10), (3, 100)];

/// The bits of `info`, and `more_info`, in the finest unit that holds the `time`.
pub fn pack(time: Duration, increment: Duration) -> (c_int, c_int) {
    let units = |time: Duration, unit: u32| u16::try_from((time / unit).as_millis()).ok();
    let fits = |&(_, unit): &(c_int, u32)| units(time, unit).is_some();
    let (code, unit) = UNITS.into_iter().find(fits).unwrap_or(UNITS[2]);
    let [high, low] = [time, increment].map(|it| u32::from(units(it, unit).unwrap_or(u16::MAX)));
    (code << UNIT_SHIFT, (high << u16::BITS | low).cast_signed())
}

/// The time and the increment, if `info` tells of a clock.
pub fn unpack(info: c_int, more_info: c_int) -> Option<[Duration; 2]> {
    let (_, unit) = UNITS.into_iter().find(|&(code, _)| code == info >> UNIT_SHIFT & UNIT_MASK)?;
    let halves = [(more_info >> u16::BITS) as u16, more_info as u16];
    Some(halves.map(|units| Duration::from_millis(units.into()) * unit))
}
