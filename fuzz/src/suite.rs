//! A suite is refused, or has cases that can be checked.

use perft::{Perft, Suite};

use crate::assert_printable;

pub fn check(input: &[u8]) {
    match String::from_utf8_lossy(input).parse::<Suite>() {
        Ok(suite) => {
            assert!(!suite.cases().is_empty());
            for case in suite.cases().iter().take(4) {
                assert_printable(case.name());
                let checked = Perft::new().verify(case, 200, |_, _| ()).unwrap();
                assert!(checked.matched() + checked.skipped() > 0 || checked.mismatch().is_some());
            }
        }
        Err(error) => assert_printable(error),
    }
}
