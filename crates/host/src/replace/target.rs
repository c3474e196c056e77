//! What a path to be written really names.

use std::{
    fs::{self, File},
    io::{self, ErrorKind},
    path::{self, Component, Path, PathBuf, Prefix},
};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// Opens `path` to be added to, if it is a pipe, a device or a name for an open file, such as
/// `/dev/stdout`. None of those can be replaced. A named pipe opens only once a program reads it.
///
/// # Errors
/// A folder, or a path that cannot be followed or opened.
pub fn open_stream(path: impl AsRef<Path>) -> io::Result<Option<File>> {
    let path = path.as_ref();
    match plain_file(path)? {
        Some(_) => Ok(None),
        None => File::options().write(true).append(!is_windows_device(path)).open(path).map(Some),
    }
}

/// The name, which is no link, of the plain file that `path` stands for or would make.
pub(super) fn plain_file(path: &Path) -> io::Result<Option<PathBuf>> {
    if is_windows_device(path) {
        return Ok(None);
    }
    match fs::metadata(path) {
        Ok(found) if !found.is_file() => Ok(None),
        Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
        _ => final_name(path),
    }
}

/// Such as `NUL` or a named pipe, for which Windows has no metadata.
fn is_windows_device(path: &Path) -> bool {
    path::absolute(path).is_ok_and(|path| match path.components().next() {
        // A drive, as in `\\.\C:\games.pdn`, holds plain files.
        Some(Component::Prefix(prefix)) => {
            matches!(prefix.kind(), Prefix::DeviceNS(name) if !name.as_encoded_bytes().ends_with(b":"))
        }
        _ => false,
    })
}

/// Where the links from `path` end, even if no file is there yet; `None` if they lead through an
/// open descriptor, as `/dev/stdout` does.
fn final_name(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = path::absolute(path)?;
    for _ in 0..=MAX_LINKS {
        let folder = path.parent().unwrap_or(&path).canonicalize()?;
        if folder == Path::new("/dev/fd") || folder.starts_with("/proc") && folder.ends_with("fd") {
            return Ok(None);
        }
        if !path.is_symlink() {
            return Ok(Some(path));
        }
        path = folder.join(fs::read_link(&path)?);
    }
    Err(io::Error::other("there are too many symbolic links"))
}
