//! Game records of checkers and Ugolki: a streaming PDN reader and a PDN 3.0 writer.
//!
//! A [`Reader`] takes files as people and other programs save them, and checks every move. A
//! [`Record`] is one game with its tags, comments, variations and marks, and displays as PDN.
//!
//! ```
//! use board_pdn::{Reader, Record, board_core::Checkers};
//!
//! let pasted = "1. 11–15 22–18 2. 15×22 (the only move) 25×18";
//! let game = Reader::new(pasted.as_bytes()).games::<Checkers>().next().unwrap()?;
//!
//! let record = Record::new(&game).with_tag("Event", "Club night")?;
//! assert_eq!(
//!     record.to_string(),
//!     "[Event \"Club night\"]\n[Result \"*\"]\n[GameType \"21\"]\n\n\
//!      1. 11-15 22-18 2. 15x22 25x18 *\n"
//! );
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Tree`] is a record to walk and edit, variations and all; the `serde` feature stores one.
//! A [`Writer`] saves records so that no game of the earlier file is lost.

#![forbid(unsafe_code)]

mod checkerboard;
mod error;
mod escape;
mod format;
mod item;
mod read;
mod record;
mod recordable;
mod remark;
mod result;
mod tags;
mod tree;
#[cfg(not(target_os = "unknown"))]
mod writer;

pub use board_core;
pub use board_host::Encoding;
pub use error::{BadGame, EditError, Fault, ReadError, Warning};
pub use item::{Item, Mark};
pub use read::{GoodGame, MAX_GAME_BYTES, MAX_ITEMS, MAX_NESTING, MAX_TAGS, Reader};
pub use record::{AnyRecord, Record};
pub use recordable::Recordable;
pub use remark::Remark;
pub use tree::{Node, NodeId, Note, Tree};
#[cfg(not(target_os = "unknown"))]
pub use writer::Writer;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
