//! The functions that CheckerBoard calls.

#![allow(unsafe_code, reason = "the interface is C's")]

use std::{
    ffi::{CStr, c_char, c_int, c_void},
    panic::{self, AssertUnwindSafe},
    ptr,
    sync::{
        LazyLock, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicI32, Ordering::Relaxed},
    },
};

use board_core::Position;
use board_play::cells::{self, Cells};

use crate::{
    ansi,
    commands::Orders,
    history,
    player::Player,
    status::{self, UNKNOWN},
    time_control,
};

/// The interface promises 1,024 bytes for a reply, but the program passes as few as 250.
const REPLY_BYTES: usize = 250;
const STATUS_BYTES: usize = 1024;

const HANDLED: c_int = 1;
const UNHANDLED: c_int = 0;

// Two locks, so that a command is answered while a search holds the player.
static ORDERS: LazyLock<Mutex<Orders>> = LazyLock::new(|| Mutex::new(Orders::load()));
static PLAYER: Mutex<Option<Player>> = Mutex::new(None);

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Plays a move on `board` for `colour`, and returns 0, 1 or 2 for a proven draw, win or loss, or
/// else 3. A board that is no position, or has no move, is left as it is.
///
/// # Safety
/// Each pointer is null or valid for the whole call: `board` for 64 integers, `status` for 1,024
/// bytes, and `play_now` for one integer, which another thread may set.
#[unsafe(no_mangle)]
pub unsafe extern "system" fn getmove(
    board: *mut Cells,
    colour: c_int,
    seconds: f64,
    status: *mut c_char,
    play_now: *mut c_int,
    info: c_int,
    more_info: c_int,
    _move: *mut c_void,
) -> c_int {
    // SAFETY: the caller has given `status` so many bytes.
    let show =
        |text: &str| unsafe { write_text(status, STATUS_BYTES, &text.replace(['{', '}'], "")) };
    // SAFETY: the caller has promised an integer, which others only store to, whole, during the call.
    let play_now = (!play_now.is_null()).then(|| unsafe { AtomicI32::from_ptr(play_now) });
    let must_move_now = || play_now.is_some_and(|flag| flag.load(Relaxed) != 0);
    if board.is_null() {
        return UNKNOWN;
    }
    // SAFETY: the caller has promised the cells. They are copied, since it may draw them meanwhile.
    let mut cells = unsafe { board.read() };

    let played = panic::catch_unwind(AssertUnwindSafe(|| {
        let position = cells::read(&cells, colour)?;
        let Orders { settings, history, store_error } = locked(&ORDERS).clone();
        let show = |text: &str| show(&(store_error.clone().unwrap_or_default() + text));
        let mut kept = locked(&PLAYER);
        // A panic drops the player, and with it any threads.
        let player = kept.take().filter(|it| it.has(&settings));
        let mut player = player.map_or_else(|| Player::new(&settings), Ok)?;
        let game = history::game_at(position, &history);
        let limits = time_control::limits(seconds, info, more_info);
        let chosen = player.choose(&game, limits, must_move_now, show);
        *kept = Some(player);
        let (mv, score) = chosen.ok_or("there is no legal move".to_owned())?;
        cells::write(&position.play_unchecked(mv), &mut cells);
        Ok(status::result_code(score))
    }));
    match played.unwrap_or_else(|_| Err(String::from("the engine has failed"))) {
        Ok(code) => {
            // SAFETY: as for the read.
            unsafe { board.write(cells) };
            code
        }
        Err(cause) => {
            show(&format!("Error: {cause}."));
            UNKNOWN
        }
    }
}

/// Answers `command` in `reply`, and returns 1; for an unknown command, `?` and 0.
///
/// # Safety
/// Each pointer is null or valid: `command` as a C string, and `reply` for 250 bytes.
#[unsafe(no_mangle)]
pub unsafe extern "system" fn enginecommand(command: *const c_char, reply: *mut c_char) -> c_int {
    // SAFETY: the caller has promised a C string. It is copied, since `reply` may be the same buffer.
    let command =
        (!command.is_null()).then(|| ansi::decode(unsafe { CStr::from_ptr(command) }.to_bytes()));
    let answer = panic::catch_unwind(|| locked(&ORDERS).obey(&command?)).ok().flatten();
    // SAFETY: the caller has given `reply` so many bytes.
    unsafe { write_text(reply, REPLY_BYTES, answer.as_deref().unwrap_or("?")) };
    if answer.is_some() { HANDLED } else { UNHANDLED }
}

/// Writes as many whole characters of `text` as fit, with a closing zero.
///
/// # Safety
/// `buffer` is null, or valid for writes of `capacity` bytes, which is not 0.
unsafe fn write_text(buffer: *mut c_char, capacity: usize, text: &str) {
    if buffer.is_null() {
        return;
    }
    let bytes = ansi::encode(text, capacity - 1);
    // SAFETY: the bytes and a zero fit. The zero goes first, for a thread that reads meanwhile.
    unsafe {
        buffer.add(bytes.len()).write_volatile(0);
        ptr::copy_nonoverlapping(bytes.as_ptr().cast(), buffer, bytes.len());
    }
}
