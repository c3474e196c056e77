//! The `board` command, run as a script would.

mod analyse;
mod book;
mod check;
mod common;
mod compatibility;
mod databases;
mod endgames;
mod hub;
mod limits;
mod matches;
mod moves;
mod perft;
mod play;
mod playouts;
mod printable;
mod race;
mod replay;
mod review;
mod saving;
mod study;
mod verify;
