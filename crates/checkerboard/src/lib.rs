//! The engine as a DLL for CheckerBoard, the usual program for American checkers.
//!
//! Only the two exported functions touch the caller's memory. The rest works on plain values.

mod ansi;
mod commands;
mod exports;
mod folders;
mod history;
mod player;
mod settings;
mod status;
mod time_control;

pub use exports::{enginecommand, getmove};
