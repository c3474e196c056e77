//! Checkers and Ugolki for JavaScript: the WebAssembly module behind the page and the npm package.
//!
//! This crate only translates. Each class wraps a type of the libraries, and its `view` is a plain
//! object with all that a screen shows, already in the player's words. The comments on exported
//! items become the documentation of the TypeScript declarations.

#![allow(missing_debug_implementations, reason = "only JavaScript holds these types")]

mod analysis;
mod board;
mod collection;
mod computer;
mod convert;
mod correspondence;
mod puzzle;
mod refusal;
mod review;
mod rules;
mod session;
mod setup;
mod table;
mod text;
mod words;
