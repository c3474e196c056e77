//! The evidence that the rules are right, through the public API alone.

mod agreement;
mod cases;
mod choosing;
mod endings;
mod entry;
mod history;
mod naive;
mod notation;
mod refusals;
mod robustness;
#[cfg(feature = "serde")]
mod serde;
mod stability;
mod strategies;
mod symmetry;
mod worst_case;
