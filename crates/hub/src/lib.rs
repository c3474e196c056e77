//! The Hub engine protocol of Scan, for checkers and Ugolki.
//!
//! [`Server`] puts an engine behind the protocol. [`Message`] and [`HubGame`] read and write its
//! lines, positions and moves, for either end.
//!
//! ```
//! use board_hub::{HubGame, Message, board_core::Checkers};
//!
//! let line = Message::new("pos").with("pos", Checkers::START.to_hub()).with("moves", "11-15 22-18");
//! assert_eq!(line.to_string(), r#"pos pos=Bbbbbbbbbbbbbeeeeeeeewwwwwwwwwwww moves="11-15 22-18""#);
//! ```

pub use board_core;
pub use search;

mod codec;
mod engine;
mod error;
mod inbox;
mod level;
mod message;
mod server;

pub use codec::HubGame;
pub use engine::{Choice, HubEngine, Parameter};
pub use error::HubError;
pub use message::Message;
pub use server::Server;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
