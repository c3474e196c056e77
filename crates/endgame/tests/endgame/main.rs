//! The crate's tests, in one program.

mod books;
mod databases;
mod draw_rules;
mod files;
mod folders;
mod on_demand;
mod races;
