//! The crate's tests, in one program.

mod books;
mod databases;
mod files;
mod folders;
mod on_demand;
mod races;
