//! Errors as one line, for a front end that has only that.

use std::{error::Error, iter};

/// The message of `error`, and after it those of its causes.
pub fn with_causes(error: &dyn Error) -> String {
    let chain = iter::successors(Some(error), |&error| error.source());
    chain.map(ToString::to_string).collect::<Vec<_>>().join(": ")
}
