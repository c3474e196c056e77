//! Makes the example in the README a test. This package is the one that has every library.

#![cfg_attr(doctest, doc = include_str!("../README.md"))]
