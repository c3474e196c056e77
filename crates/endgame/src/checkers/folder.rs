//! Where databases are kept, and who may write there.

use std::{
    env,
    fs::{self, File, TryLockError},
    path::{Path, PathBuf},
};

use super::error::DatabaseError;

/// The folder for databases when the user names none. It need not exist.
///
/// This is the variable `BOARD_ENDGAMES` if it is set, or else `board/endgames` in the user's data
/// folder: `%LOCALAPPDATA%` on Windows, `~/Library/Application Support` on macOS, and
/// `$XDG_DATA_HOME` or `~/.local/share` elsewhere.
pub fn default_dir() -> Option<PathBuf> {
    let named = env::var_os("BOARD_ENDGAMES").filter(|name| !name.is_empty()).map(PathBuf::from);
    named.or_else(|| Some(dirs::data_local_dir()?.join("board").join("endgames")))
}

/// Whom a build shares its folder with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sharing {
    Alone,
    AmongJobs,
    /// With anyone, since the file system has no locks.
    Unlocked,
}

/// Makes `dir` and takes its lock, calling `on_wait` first if another build has it. The system
/// frees the lock when the file is closed, so a killed build leaves none behind.
pub fn lock(
    dir: &Path,
    sharing: Sharing,
    on_wait: impl FnOnce(),
) -> Result<(File, Sharing), DatabaseError> {
    fs::create_dir_all(dir).map_err(DatabaseError::io("create", dir))?;
    let path = dir.join("build.lock");
    let file = File::options().create(true).truncate(false).read(true).write(true).open(&path);
    let file = file.map_err(DatabaseError::io("write", &path))?;
    let is_alone = sharing == Sharing::Alone;
    match if is_alone { file.try_lock() } else { file.try_lock_shared() } {
        Ok(()) => Ok((file, sharing)),
        // Cluster file systems refuse with various codes.
        Err(TryLockError::Error(_)) => Ok((file, Sharing::Unlocked)),
        Err(TryLockError::WouldBlock) => {
            on_wait();
            let locked = if is_alone { file.lock() } else { file.lock_shared() };
            locked.map(|()| (file, sharing)).map_err(DatabaseError::io("lock", &path))
        }
    }
}
