//! Calling a library's two functions.

#![allow(unsafe_code, reason = "the interface is C's")]

use std::{
    error::Error,
    ffi::{CString, c_char, c_int},
    mem,
    path::Path,
};

use super::{Cells, timing::Allowance};

/// The interface promises 1,024 bytes. The rest is for an engine that takes no notice.
const TEXT_BYTES: usize = 16 << 10;
/// The size of `CBmove`, which means nothing in English checkers but may be written to.
const MOVE_INTS: usize = 67;

type GetMove = unsafe extern "system" fn(
    board: *mut Cells,
    colour: c_int,
    seconds: f64,
    status: *mut c_char,
    play_now: *mut c_int,
    info: c_int,
    more_info: c_int,
    mv: *mut [c_int; MOVE_INTS],
) -> c_int;
type EngineCommand = unsafe extern "system" fn(command: *const c_char, reply: *mut c_char) -> c_int;

/// A library that stays loaded until the process ends.
pub struct Library {
    get_move: GetMove,
    engine_command: EngineCommand,
}

impl Library {
    pub fn load(path: &Path) -> Result<Library, String> {
        // SAFETY: the user has named this file as an engine, which vouches for its initialisers and
        // for the types of its exports. If it is none, only this process suffers.
        let loaded = unsafe {
            libloading::Library::new(path).and_then(|library| {
                let get_move = *library.get::<GetMove>("getmove")?;
                let engine_command = *library.get::<EngineCommand>("enginecommand")?;
                // It is never unloaded, so the pointers stay valid.
                mem::forget(library);
                Ok(Library { get_move, engine_command })
            })
        };
        loaded.map_err(|error| {
            let cause = error.source().map_or(error.to_string(), ToString::to_string);
            format!("the library cannot be loaded: {cause}")
        })
    }

    /// The reply, if the command is handled.
    pub fn command(&self, command: &str) -> Option<String> {
        let (command, mut reply) = (CString::new(command).ok()?, [0_u8; TEXT_BYTES]);
        // SAFETY: the command is a C string, and the reply has more room than is promised.
        let is_handled =
            unsafe { (self.engine_command)(command.as_ptr(), reply.as_mut_ptr().cast()) };
        (is_handled != 0).then(|| text(&reply))
    }

    /// Has the engine make its move on `board`, and returns its status line. Its claim of a result
    /// is passed over, since nothing is adjudicated.
    pub fn get_move(&self, board: &mut Cells, colour: c_int, allowance: Allowance) -> String {
        let Allowance { seconds, info, more_info } = allowance;
        let (mut status, mut play_now, mut mv) = ([0_u8; TEXT_BYTES], 0, [0; MOVE_INTS]);
        let line = status.as_mut_ptr().cast();
        // SAFETY: each pointer is valid for the whole call, for at least the size that is promised.
        unsafe {
            (self.get_move)(board, colour, seconds, line, &mut play_now, info, more_info, &mut mv)
        };
        text(&status)
    }
}

fn text(buffer: &[u8]) -> String {
    String::from_utf8_lossy(buffer.split(|&byte| byte == 0).next().unwrap_or_default()).into_owned()
}
