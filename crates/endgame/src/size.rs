//! Amounts of memory and disk.

use std::fmt;

/// An amount of memory or disk. It displays in the largest binary unit that fits.
///
/// ```
/// assert_eq!(board_endgame::Bytes::mib(1536).to_string(), "1.5 GiB");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bytes(pub(crate) u64);

impl Bytes {
    /// A size in mebibytes.
    pub const fn mib(count: u64) -> Bytes {
        Bytes(count.saturating_mul(1 << 20))
    }

    /// This much, or what the system has free if that is less.
    pub(crate) fn or_what_is_free(self) -> Bytes {
        board_host::available_mib().map_or(self, |free| self.min(Bytes::mib(free as u64)))
    }

    /// The number of bytes.
    pub const fn get(self) -> u64 {
        self.0
    }
}

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let units = [("TiB", 40), ("GiB", 30), ("MiB", 20), ("KiB", 10)];
        match units.into_iter().find(|&(_, shift)| self.0 >> shift != 0) {
            Some((unit, shift)) => write!(f, "{:.1} {unit}", self.0 as f64 / 2f64.powi(shift)),
            None => write!(f, "{} bytes", self.0),
        }
    }
}
