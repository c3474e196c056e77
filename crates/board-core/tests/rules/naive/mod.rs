//! Slow, plain move generators to compare with. The fuzz targets use them too.

pub mod checkers;
pub mod ugolki;
