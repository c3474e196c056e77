//! `checkers_ugolki._native`: the libraries, translated for Python.
//!
//! What users read is in `_native.pyi`. Plain results are the dataclasses of `values.py`.

#![allow(missing_debug_implementations, reason = "no Rust code can depend on this crate")]

mod arguments;
mod arrays;
mod batch;
mod book;
mod check;
mod databases;
mod engine;
mod env_options;
mod errors;
mod game;
mod interrupt;
mod kind;
mod labels;
mod layout;
mod lease;
mod legal_moves;
mod matches;
mod moves;
mod pdn_files;
mod position;
mod record;
mod rules;
mod states;
mod threaded;
mod values;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        batch::Batch,
        book::{Book, ballots},
        check::{check, divide, perft_count},
        databases::Databases,
        engine::Engine,
        game::Game,
        layout::{action_permutation, layout},
        legal_moves::LegalMoves,
        matches::{play_match, serve_library},
        moves::Move,
        pdn_files::{Reader, write_pdn},
        position::Position,
        record::Record,
        rules::rule_options,
        states::NativeStates,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
