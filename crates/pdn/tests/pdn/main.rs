//! Reading and writing game records.

mod common;
mod corpus;
mod faults;
mod habits;
mod other_game;
mod reading;
mod rule_lists;
mod tree;
mod writing;
